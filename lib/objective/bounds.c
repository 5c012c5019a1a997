#include "objective/bounds.h"

#include "base/order.h"

enum { MOST_TO_FACTOR = 700 };

ac_size_range ac_size_range_of(int32_t items, int32_t groups, const int32_t *least,
                               const int32_t *greatest, bool leaves_out)
{
    ac_size_range sizes = {groups, items, 0, 0, !leaves_out};
    for (int32_t g = 0; g < groups; g++) {
        int32_t most = AC_MIN(items, greatest[g]);
        sizes.least = AC_MIN(sizes.least, least[g]);
        sizes.greatest = AC_MAX(sizes.greatest, most);
        sizes.most_placed = AC_MIN(items, sizes.most_placed + most);
    }
    return sizes;
}

typedef struct {
    ac_budget *budget;
    const anticlust_distance *distance;
    ac_size_range sizes;
    bool by_row;
    double *rows;                      /* scratch for each worker */
    double *all, *top, *mean, *needed; /* for each item */
} survey;

static double sum_of(const double *values, int32_t count)
{
    ac_sum sum = {0};
    for (int32_t i = 0; i < count; i++)
        ac_sum_add(&sum, values[i]);
    return ac_sum_total(sum);
}

/* Moves the `top` largest to the end, and returns their sum. */
static double sum_of_largest(double *values, int32_t count, int32_t top)
{
    if (top > 0)
        ac_select(values, count, count - top);
    return sum_of(values + count - top, top);
}

/* At best, an item's fellow members are the ones furthest from it. */
static anticlust_status survey_row(void *user, int64_t item, int32_t worker)
{
    const survey *job = user;
    ac_run *run = job->budget->run;
    if (ac_run_over(run))
        return ANTICLUST_ERROR_CANCELLED;
    int32_t n = job->distance->items, most = job->sizes.greatest - 1;
    int32_t fewest = AC_MAX(1, job->sizes.least - 1);
    double *row = job->rows + worker * (ac_whole_blocks(n) + AC_SLACK);
    ac_packed_rows all = ac_all_rows(job->distance);
    int32_t from = job->by_row ? 0 : (int32_t)item;
    ac_distance_span(run, job->distance, (int32_t)item, &all, from, n, row);
    job->all[item] = sum_of(row + item, n - (int32_t)item);
    if (!job->by_row)
        return ANTICLUST_OK;
    job->top[item] = sum_of_largest(row, n, most);
    job->mean[item] = sum_of_largest(row + n - most, most, fewest) / fewest;
    job->needed[item] = row[n - fewest];
    return ANTICLUST_OK;
}

static void bound_by_rows(const survey *job, ac_values *bounds)
{
    int32_t n = job->distance->items, placed = job->sizes.most_placed, size = job->sizes.greatest;
    bounds->diversity = fmin(bounds->diversity, sum_of_largest(job->top, n, placed) / 2);
    bounds->average =
        fmin(bounds->average, sum_of_largest(job->mean, n, placed) / 2 * (size - 1) / size);
    if (job->sizes.least < 2)
        return;
    /* Of the items placed, one is no better off than the worst of as many best ones. */
    int32_t fewest_placed = job->sizes.all_placed ? n : job->sizes.least * job->sizes.groups;
    bounds->dispersion = ac_select(job->needed, n, n - fewest_placed);
}

static bool known_negative_type(const anticlust_distance *distance)
{
    return distance->metric < AC_MATRIX && !distance->partial;
}

/* Distances are of negative type if d(0,i) + d(0,j) - d(i,j) is positive semidefinite. Tries a
 * Cholesky factorisation of that, with `shift` added to every distance. */
static bool factors(const survey *job, double shift, double *lower)
{
    int32_t n = job->distance->items;
    size_t stride = ac_whole_blocks(n) + AC_SLACK;
    ac_packed_rows all = ac_all_rows(job->distance);
    for (int32_t i = 0; i < n; i++) {
        double *row = lower + i * stride;
        ac_distance_span(job->budget->run, job->distance, i, &all, 0, i ? i + 1 : n, row);
        for (int32_t j = 1; j <= i; j++) {
            const double *other = lower + j * stride;
            double cell = lower[i] + lower[j] - row[j] + shift * (1 + (i == j)), more = 0;
            for (int32_t k = 1; k + 1 < j; k += 2) {
                cell -= row[k] * other[k];
                more += row[k + 1] * other[k + 1];
            }
            cell -= more + (j % 2 ? 0 : row[j - 1] * other[j - 1]);
            if (i == j && !(cell > 0))
                return false;
            row[j] = i == j ? sqrt(cell) : cell / other[j];
        }
    }
    return true;
}

/* For distances of negative type, the groups' totals over their sizes add up to at most the whole
 * total over n. Any distances become so once a large enough constant is added. */
static anticlust_status bound_by_total(const survey *job, ac_pool *pool, ac_values *bounds)
{
    static const double shifts[] = {1e-8, 0.02, 0.1, 0.25, 0.5, 1};
    int32_t n = job->distance->items;
    double total = sum_of(job->all, n), mean = total / (0.5 * n * (n - 1));
    double shift = known_negative_type(job->distance) ? 0 : INFINITY;
    if (shift > 0 && n <= MOST_TO_FACTOR && 0.2 * n * n * n < job->budget->limit) {
        double *lower = AC_TAKE(pool, double, (n * (ac_whole_blocks(n) + AC_SLACK)));
        AC_TRY(ac_pool_status(pool));
        for (size_t i = 0; i < sizeof shifts / sizeof *shifts && isinf(shift); i++)
            if (factors(job, shifts[i] * mean, lower))
                shift = (shifts[i] + 1e-8) * mean;
    }
    if (isfinite(shift))
        bounds->average = fmin(bounds->average, total / n + shift * (job->sizes.groups - 1) / 2);
    return ANTICLUST_OK;
}

/* The fewest pairs among `count` items that share a group. */
static double fewest_pairs(int32_t count, int32_t groups)
{
    int32_t each = count / groups, over = count % groups;
    return 0.5 * groups * each * (each - 1.0) + (double)over * each;
}

/* Dealing the sorted column round the groups is best for every gap and every category at once. */
static double column_optimum(const ac_column_scaling *scaling, const double *cells,
                             const int32_t *order, int32_t n, int32_t groups, bool equality)
{
    ac_sum sum = {0};
    double pairs = fewest_pairs(n, groups), alike = 0;
    for (int32_t i = 1, run = 0; i <= n; i++) {
        double gap = i < n ? cells[order[i]] - cells[order[i - 1]] : 1;
        if (gap == 0)
            continue;
        alike += fewest_pairs(i - run, groups);
        run = i;
        ac_sum_add(&sum, gap * (pairs - fewest_pairs(i, groups) - fewest_pairs(n - i, groups)));
    }
    return equality ? scaling->cap * (pairs - alike) : scaling->factor * ac_sum_total(sum);
}

static anticlust_status bound_by_columns(const anticlust_distance *distance, int32_t groups,
                                         ac_pool *pool, ac_values *bounds)
{
    int32_t n = distance->items, *order = AC_TAKE(pool, int32_t, n);
    double *cells = AC_TAKE(pool, double, n), sum = 0;
    AC_TRY(ac_pool_status(pool));
    for (int32_t c = 0; c < distance->column_count; c++) {
        for (int32_t i = 0; i < n; i++)
            cells[i] = ac_raw_cell(distance, i, c);
        AC_TRY(ac_order_by(cells, n, order));
        bool equality =
            distance->metric == AC_OVERLAP ||
            (distance->metric == AC_GOWER && distance->columns[c].type == ANTICLUST_NOMINAL);
        sum += column_optimum(&distance->scalings[c], cells, order, n, groups, equality);
    }
    bounds->diversity = sum / distance->constant;
    return ANTICLUST_OK;
}

static anticlust_status bound_by_pairs(survey *job, ac_pool *pool, ac_values *bounds)
{
    int32_t n = job->distance->items;
    double pairs = (double)n * n, each = ac_distance_work(job->distance);
    job->by_row = pairs * (each + 8) < job->budget->limit;
    bool by_total = job->sizes.all_placed && pairs * (each + 2) / 2 < job->budget->limit;
    if (!job->by_row && !(by_total && known_negative_type(job->distance)))
        return ANTICLUST_OK;
    int32_t workers = ac_workers_for(job->budget->run, pairs * 4);
    job->rows = AC_TAKE(pool, double, (workers * (ac_whole_blocks(n) + AC_SLACK)));
    job->all = AC_TAKE(pool, double, 4 * (size_t)n);
    AC_TRY(ac_pool_status(pool));
    job->top = job->all + n;
    job->mean = job->top + n;
    job->needed = job->mean + n;
    anticlust_status status = ac_parallel(job->budget->run, workers, n, survey_row, job);
    if (status != ANTICLUST_OK)
        return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
    if (job->by_row)
        bound_by_rows(job, bounds);
    return by_total ? bound_by_total(job, pool, bounds) : ANTICLUST_OK;
}

anticlust_status ac_cheap_bounds(const anticlust_distance *distance, ac_size_range sizes,
                                 ac_budget budget, ac_values *bounds)
{
    double none = sizes.greatest < 2 ? 0 : INFINITY;
    *bounds = (ac_values){none, none, INFINITY};
    if (sizes.greatest < 2 || ac_run_over(budget.run))
        return ANTICLUST_OK;
    ac_pool pool = {0};
    anticlust_status status = ANTICLUST_OK;
    bool by_column = distance->metric == AC_GOWER || distance->metric == AC_MANHATTAN ||
                     distance->metric == AC_OVERLAP;
    if (by_column && !distance->partial && sizes.least == sizes.greatest &&
        sizes.most_placed == distance->items &&
        80.0 * distance->items * distance->column_count < budget.limit)
        status = bound_by_columns(distance, sizes.groups, &pool, bounds);
    survey job = {.budget = &budget, .distance = distance, .sizes = sizes};
    if (status == ANTICLUST_OK)
        status = bound_by_pairs(&job, &pool, bounds);
    bounds->diversity = fmin(bounds->diversity, bounds->average * sizes.greatest);
    bounds->average = fmin(bounds->average, bounds->diversity / AC_MAX(2, sizes.least));
    return ac_pool_end(&pool, status);
}
