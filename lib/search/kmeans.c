/* Balanced k-means, for groups that are each to be alike in their features. Lloyd's method assigns
 * the rows by transport, so that the sizes hold, and swaps then find what it overlooks. Runs start
 * from spread-out centres, or from the best so far with one centre moved. */
#include "base/transport.h"
#include "search/search.h"
#include "search/tuning.h"

typedef struct {
    int32_t row;
    double loss; /* from moving it, if no centre changed */
} mover;

typedef struct {
    ac_search *search;
    ac_budget *budget;
    const ac_kernels *kernels;
    ac_pool pool;
    int32_t rows, width, groups, stride;
    float *points, *columns, *bias, *scores;
    double *squares; /* each row's squared length */
    double *costs;   /* its squared distance to each centre, less that */
    double *centres, *sums, *best_centres;
    int32_t *label, *size, *best_label, *least, *greatest;
    double best_value;
    double *nearest;
    mover *movers; /* for each pair of groups */
    ac_transport transport;
} clustering;

bool ac_suits_kmeans(const ac_search *search)
{
    const ac_rules *rules = search->rules;
    const ac_term *term = search->objective->terms;
    if (search->objective->count > 1 || !term->features || term->weight >= 0 || !rules->plain ||
        ac_has_outside(rules) || term->features->sparse_count > 0 || !(term->features->total > 0))
        return false;
    for (int32_t g = 0; g < rules->groups; g++)
        if (rules->least[g] < KMEANS_LEAST_SIZE)
            return false;
    double bytes = rules->items * (8.0 * rules->groups + 4.0 * term->features->width);
    return rules->groups <= KMEANS_MOST_GROUPS && bytes <= search->run->memory;
}

static const float *point_of(const clustering *job, int32_t row)
{
    return job->points + (size_t)row * job->width;
}

static double *costs_of(void *user, int32_t row)
{
    const clustering *job = user;
    return job->costs + (size_t)row * job->groups;
}

static double squared_distance(const clustering *job, int32_t u, int32_t v)
{
    const float *first = point_of(job, u), *second = point_of(job, v);
    float sum = 0;
    for (int32_t f = 0; f < job->width; f++)
        sum += (first[f] - second[f]) * (first[f] - second[f]);
    return sum;
}

/* ---- Lloyd's method ------------------------------------------------------------------------- */

static void measure_to_centres(clustering *job)
{
    for (int32_t g = 0; g < job->stride; g++) {
        double square = 0;
        for (int32_t f = 0; g < job->groups && f < job->width; f++) {
            double cell = job->centres[(size_t)g * job->width + f];
            job->columns[(size_t)f * job->stride + g] = (float)(-2 * cell);
            square += cell * cell;
        }
        job->bias[g] = g < job->groups ? (float)square : INFINITY;
    }
    ac_projection onto = {job->columns, job->bias, job->width, job->stride, job->groups};
    for (int32_t row = 0; row < job->rows; row++) {
        job->kernels->project(&onto, point_of(job, row), job->scores);
        for (int32_t g = 0; g < job->groups; g++)
            job->costs[(size_t)row * job->groups + g] = job->scores[g];
    }
    ac_spend(job->budget, job->rows * (8 + job->groups + 0.08 * job->width * job->stride));
}

static void shift(clustering *job, int32_t row, int32_t to)
{
    int32_t from = job->label[row];
    for (int32_t f = 0; f < job->width; f++)
        job->sums[(size_t)to * job->width + f] += point_of(job, row)[f];
    for (int32_t f = 0; from >= 0 && f < job->width; f++)
        job->sums[(size_t)from * job->width + f] -= point_of(job, row)[f];
    if (from >= 0)
        job->size[from]--;
    job->size[to]++;
    job->label[row] = to;
}

/* Returns the between-group sum of squares, which is what is maximised. */
static double move_centres(clustering *job)
{
    double value = 0;
    for (size_t g = 0, cell = 0; g < (size_t)job->groups; g++)
        for (int32_t f = 0; f < job->width; f++, cell++) {
            job->centres[cell] = job->sums[cell] / job->size[g];
            value += job->centres[cell] * job->sums[cell];
        }
    return value;
}

/* ---- Swaps ---------------------------------------------------------------------------------- */

static mover *movers_of(const clustering *job, int32_t from, int32_t to)
{
    return job->movers + ((size_t)from * job->groups + to) * KMEANS_MOVERS;
}

static void list_movers(clustering *job)
{
    for (mover *each = job->movers; each < movers_of(job, job->groups, 0); each++)
        *each = (mover){-1, INFINITY};
    for (int32_t row = 0; row < job->rows; row++) {
        const double *costs = costs_of(job, row);
        for (int32_t from = job->label[row], to = 0; to < job->groups; to++) {
            mover *list = movers_of(job, from, to), own = {row, costs[to] - costs[from]};
            int32_t at = KMEANS_MOVERS - 1;
            if (own.loss >= list[at].loss)
                continue;
            for (; at > 0 && list[at - 1].loss > own.loss; at--)
                list[at] = list[at - 1];
            list[at] = own;
        }
    }
    ac_spend(job->budget, 2.0 * job->rows * job->groups);
}

/* A move also shifts both centres, which is the gain that Lloyd's method does not see. */
static bool relocate(clustering *job, int32_t from, int32_t to)
{
    if (job->size[from] == job->least[from] || job->size[to] == job->greatest[to])
        return false;
    int32_t row = movers_of(job, from, to)->row;
    const double *costs = costs_of(job, row);
    double leaving = (costs[from] + job->squares[row]) * job->size[from] / (job->size[from] - 1);
    if ((costs[to] + job->squares[row]) * job->size[to] / (job->size[to] + 1) >= leaving)
        return false;
    shift(job, row, to);
    return true;
}

static bool swap_between(clustering *job, int32_t a, int32_t b)
{
    const mover *out = movers_of(job, a, b), *in = movers_of(job, b, a);
    double pull = 1.0 / job->size[a] + 1.0 / job->size[b], most = 0;
    int32_t first = -1, second = -1;
    for (const mover *u = out; u < out + KMEANS_MOVERS && u->row >= 0; u++)
        for (const mover *v = in; v < in + KMEANS_MOVERS && v->row >= 0; v++) {
            double gain = pull * squared_distance(job, u->row, v->row) - u->loss - v->loss;
            if (gain > most) {
                most = gain;
                first = u->row;
                second = v->row;
            }
        }
    job->budget->used += KMEANS_MOVERS * KMEANS_MOVERS * (5.0 + job->width);
    if (first >= 0) {
        shift(job, first, b);
        shift(job, second, a);
    }
    return first >= 0;
}

/* The costs must be those of the centres. Each group changes once at most, so the gains add up. */
static void swap_rows(clustering *job)
{
    bool changed[KMEANS_MOST_GROUPS] = {false};
    list_movers(job);
    for (int32_t a = 0; a < job->groups; a++)
        for (int32_t b = a + 1; b < job->groups && !changed[a]; b++)
            if (!changed[b] &&
                (swap_between(job, a, b) || relocate(job, a, b) || relocate(job, b, a)))
                changed[a] = changed[b] = true;
}

/* ---- Runs ----------------------------------------------------------------------------------- */

static bool assign_rows(clustering *job, bool *moved)
{
    *moved = false;
    if (!ac_transport_solve(&job->transport, job->budget))
        return false;
    for (int32_t row = 0; row < job->rows; row++)
        if (job->transport.label[row] != job->label[row]) {
            shift(job, row, job->transport.label[row]);
            *moved = true;
        }
    return true;
}

static double descend(clustering *job)
{
    AC_CLEAR(job->sums, (size_t)job->groups * job->width);
    AC_CLEAR(job->size, job->groups);
    memset(job->label, -1, (size_t)job->rows * sizeof *job->label);
    for (double value = -INFINITY;;) {
        bool moved;
        measure_to_centres(job);
        if (!assign_rows(job, &moved))
            return value;
        if (!moved)
            swap_rows(job);
        double before = value;
        value = move_centres(job);
        /* A run that creeps along far below the best will not catch up. */
        if (!(value > before + 1e-9 * value) ||
            value + KMEANS_HOPE * (value - before) < job->best_value)
            return value;
    }
}

static void centre_on(clustering *job, int32_t group, int32_t row)
{
    for (int32_t f = 0; f < job->width; f++)
        job->centres[(size_t)group * job->width + f] = point_of(job, row)[f];
}

/* As k-means++: a row is drawn in proportion to its squared distance from the centres so far. */
static void spread_centres(clustering *job, ac_random *random)
{
    int32_t row = ac_random_below(random, job->rows);
    for (int32_t g = 0; g < job->groups; g++) {
        centre_on(job, g, row);
        double total = 0;
        for (int32_t other = 0; other < job->rows; other++) {
            double distance = squared_distance(job, row, other);
            total += job->nearest[other] =
                g > 0 && job->nearest[other] < distance ? job->nearest[other] : distance;
        }
        total *= ac_random_real(random);
        for (row = 0; row < job->rows - 1 && total > job->nearest[row]; row++)
            total -= job->nearest[row];
    }
    AC_CLEAR(job->transport.price, job->groups + 1);
    ac_spend(job->budget, job->groups * (double)job->rows * (4 + job->width));
}

/* Returns whether it beat the best so far. */
static bool run_once(clustering *job, int64_t number)
{
    const ac_options *options = job->search->run->options;
    size_t cells = (size_t)job->groups * job->width;
    ac_random random =
        ac_random_for((uint64_t)options->seed, AC_FOR_RESTART,
                      (uint64_t)(options->shard.index + number * options->shard.count));
    if (number < KMEANS_FRESH_RUNS || number % 2 == 0) {
        spread_centres(job, &random);
    } else {
        AC_COPY(job->centres, job->best_centres, cells);
        AC_CLEAR(job->transport.price, job->groups + 1);
        centre_on(job, ac_random_below(&random, job->groups), ac_random_below(&random, job->rows));
    }
    double value = descend(job);
    if (!(value * (1 - 1e-9) > job->best_value))
        return false;
    job->best_value = value;
    AC_COPY(job->best_centres, job->centres, cells);
    AC_COPY(job->best_label, job->label, job->rows);
    return true;
}

/* Where sizes differ by one, any group may be a larger one until the end. */
static bool sizes_are_even(const ac_rules *rules)
{
    int32_t size = rules->items / rules->groups;
    for (int32_t g = 0; g < rules->groups; g++)
        if (ac_distance_outside(rules->target[g], size, size + 1) ||
            rules->least[g] < rules->greatest[g])
            return false;
    return true;
}

static void renumber_by_size(clustering *job)
{
    const int32_t *target = job->search->rules->target;
    int32_t *number = job->least;
    AC_CLEAR(job->size, job->groups);
    for (int32_t row = 0; row < job->rows; row++)
        job->size[job->best_label[row]]++;
    ac_count_up(number, job->groups);
    for (int32_t g = 0, other = 0; g < job->groups; g++) {
        if (job->size[g] <= target[g])
            continue;
        while (job->size[other] >= target[other])
            other++;
        ac_swap(&number[g], &number[other++]);
    }
    for (int32_t row = 0; row < job->rows; row++)
        job->best_label[row] = number[job->best_label[row]];
}

static anticlust_status load(clustering *job)
{
    const ac_rules *rules = job->search->rules;
    const ac_features *features = job->search->objective->terms->features;
    ac_pool *pool = &job->pool;
    size_t rows = (size_t)job->rows, groups = (size_t)job->groups, width = (size_t)job->width;
    job->points = AC_TAKE(pool, float, (rows * width));
    job->columns = AC_TAKE(pool, float, (width * job->stride));
    job->bias = AC_TAKE(pool, float, job->stride);
    job->scores = AC_TAKE(pool, float, job->stride);
    job->squares = AC_TAKE(pool, double, rows);
    job->nearest = AC_TAKE(pool, double, rows);
    job->costs = AC_TAKE(pool, double, (rows * groups));
    job->centres = AC_TAKE(pool, double, (groups * width));
    job->best_centres = AC_TAKE(pool, double, (groups * width));
    job->sums = AC_TAKE(pool, double, (groups * width));
    job->label = AC_TAKE(pool, int32_t, rows);
    job->best_label = AC_TAKE(pool, int32_t, rows);
    job->size = AC_TAKE(pool, int32_t, groups);
    job->least = AC_TAKE(pool, int32_t, groups);
    job->greatest = AC_TAKE(pool, int32_t, groups);
    job->movers = AC_TAKE(pool, mover, (groups * groups * KMEANS_MOVERS));
    job->transport = ac_transport_take(pool, job->rows, job->groups);
    AC_TRY(ac_pool_status(pool));
    /* A power of two, so that the data's unit changes nothing. */
    double scale = ldexp(1, -ilogb(sqrt(features->total / job->rows)));
    for (size_t row = 0; row < rows; row++) {
        AC_CLEAR(job->sums, width);
        job->squares[row] = scale * scale * ac_features_add(features, (int32_t)row, job->sums);
        for (size_t f = 0; f < width; f++)
            job->points[row * width + f] = (float)(scale * job->sums[f]);
    }
    bool even = sizes_are_even(rules);
    for (int32_t g = 0; g < job->groups; g++) {
        job->least[g] = even ? job->rows / job->groups : rules->least[g];
        job->greatest[g] = even ? (job->rows - 1) / job->groups + 1 : rules->greatest[g];
    }
    job->transport.costs_of = costs_of;
    job->transport.user = job;
    job->transport.row_work = 4 + job->groups;
    job->transport.least = job->transport.down = job->least;
    job->transport.greatest = job->transport.up = job->greatest;
    return ANTICLUST_OK;
}

static anticlust_status cluster(clustering *job)
{
    ac_search *search = job->search;
    const ac_options *options = search->run->options;
    AC_TRY(load(job));
    int64_t asked = (options->restarts + options->shard.count - 1 - options->shard.index) /
                    options->shard.count;
    int64_t runs = options->restarts ? AC_MAX(asked, 1) : INT64_MAX, patience = INT64_MAX;
    if (!options->restarts && !ac_run_timed(search->run)) {
        runs = KMEANS_MOST_RUNS;
        patience =
            AC_MIN(KMEANS_MOST_PATIENCE, KMEANS_PATIENCE_PER_GROUP * AC_MAX(1, job->groups - 1));
    }
    for (int64_t idle = 0;
         idle < patience && search->restarts < runs && ac_budget_poll(job->budget);)
        idle = run_once(job, search->restarts++) ? 0 : idle + 1;
    if (job->best_value == -INFINITY)
        return ANTICLUST_OK;
    if (sizes_are_even(search->rules))
        renumber_by_size(job);
    return ac_search_offer(search, job->best_label);
}

anticlust_status ac_kmeans(ac_search *search, ac_budget *budget)
{
    clustering job = {.search = search,
                      .budget = budget,
                      .kernels = ac_kernels_for(search->run->options->kernel),
                      .rows = search->rules->items,
                      .width = search->objective->terms->features->width,
                      .groups = search->rules->groups,
                      .stride = (int32_t)ac_whole_blocks(search->rules->groups),
                      .best_value = -INFINITY};
    ac_run_stage(search->run, "search");
    return ac_pool_end(&job.pool, cluster(&job));
}
