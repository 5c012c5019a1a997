/* A start for variance: rows are assigned in batches from the outermost inwards, each batch matched
 * to the groups whose residuals it cancels best (Baumann, Goldschmidt, Hochbaum and Yang 2026). */
#include "base/order.h"
#include "search/variance/batch.h"

typedef struct {
    const ac_group_sums *sums;
    const ac_kernels *kernels;
    ac_random *random;
    ac_budget *budget;
    double started, deadline;
    int32_t widest, stride, left;
    int32_t rows, count; /* of the batch in hand, and of the groups that it may go to */
    float *columns, *costs, *prices, *score;
    int32_t *winner, *bidders;
    int32_t *sizes; /* so far */
} assignment;

/* Returns the mean of what each row's best group saves. */
static float price_rows(assignment *job, const int32_t *units, const int32_t *slots)
{
    const ac_group_sums *sums = job->sums;
    int32_t width = sums->width;
    for (int32_t j = 0; j < job->count; j++) {
        double c = ac_variance_coefficient(sums->search, slots[j]);
        for (int32_t f = 0; f < width; f++)
            job->columns[f * job->stride + j] = (float)(2 * c * ac_residual(sums, slots[j])[f]);
        __builtin_prefetch(ac_vector(sums, units[AC_MIN(j, job->rows - 1)]));
    }
    for (int32_t j = 0; j < job->stride; j++)
        job->prices[j] = j < job->count ? 0 : INFINITY;
    ac_projection onto = {job->columns, job->prices, width, job->stride, job->count};
    float saving = 0;
    for (int32_t i = 0; i < job->rows; i++) {
        float *costs = job->costs + (size_t)i * job->stride;
        float least = job->kernels->project(&onto, ac_vector(sums, units[i]), costs);
        saving += costs[i] - least;
    }
    job->budget->used += job->rows * (60 + 4 * width + 0.055 * width * job->count);
    return saving / (float)job->rows;
}

/* An auction, which ends within `slack` a row of the best matching. Long bidding raises the slack.
 */
static void match_rows(assignment *job, float slack)
{
    const float one = 1;
    ac_count_up(job->bidders, job->rows);
    for (int32_t j = 0; j < job->count; j++)
        job->winner[j] = job->rows;
    for (int32_t waiting = job->rows, bids = 1; waiting > 0; bids++) {
        int32_t bidder = job->bidders[--waiting];
        ac_projection row = {job->costs + (size_t)bidder * job->stride, job->prices, 1, 0,
                             job->count};
        float least = job->kernels->project(&row, &one, job->score);
        int32_t best = job->kernels->first_at_most(job->score, job->count, least);
        job->score[best] = INFINITY;
        ac_projection others = {job->score, job->score, 0, 0, job->count};
        job->prices[best] += job->kernels->project(&others, &one, job->score) - least + slack;
        if (job->winner[best] < job->rows)
            job->bidders[waiting++] = job->winner[best];
        job->winner[best] = bidder;
        slack *= bids % (8 * job->count) ? 1 : 2;
        job->budget->used += 25 + 0.2 * job->count;
    }
}

static void assign_batch(assignment *job, const int32_t *units, const int32_t *slots)
{
    bool match = job->rows > 0 && job->count > 1 && ac_spend(job->budget, 0);
    float saving = match ? price_rows(job, units, slots) : 0;
    ac_count_up(job->winner, job->count);
    if (saving > 0)
        match_rows(job, (float)AUCTION_SLACK * saving);
    for (int32_t j = 0; j < job->count; j++) {
        if (job->winner[j] >= job->rows)
            continue;
        int32_t unit = units[job->winner[j]];
        job->sums->search->partition.label[unit] = slots[j];
        job->sizes[slots[j]]++;
        for (int32_t f = 0; f < job->sums->width; f++)
            ac_residual(job->sums, slots[j])[f] += ac_vector(job->sums, unit)[f];
    }
}

/* The widest batch that this much work for each row pays for. */
static double width_for(double work, int32_t columns)
{
    return (work - 200 - 4 * columns) / (1.5 + 0.055 * columns);
}

/* The last batches matter most, so under a time limit the first must not use it up. */
static int32_t width_now(const assignment *job)
{
    if (!isfinite(job->deadline))
        return job->widest;
    double now = ac_now(), used = job->budget->used,
           pace = used > 1e6 ? used / (now - job->started) : 5e8;
    double thrift = 3.0 * job->left > job->sums->search->rules->units ? 0.7 : 1;
    double width =
        width_for(thrift * pace * (job->deadline - now) / AC_MAX(1, job->left), job->sums->width);
    return (int32_t)fmin(job->widest, fmax(NARROWEST_ASSIGNMENT, width));
}

/* `turns` lists groups, each of which takes at most one of these rows. They are cut into batches
 * that are narrow enough. */
static void assign_round(assignment *job, const int32_t *units, int64_t rows, int32_t *turns,
                         int64_t count)
{
    if (count > width_now(job))
        ac_shuffle(job->random, turns, (int32_t)count);
    for (int64_t to = count, from; to > 0; to = from) {
        from = to -
               to / ((to - 1) / (count > NARROWEST_ASSIGNMENT ? width_now(job) : job->widest) + 1);
        job->count = (int32_t)(to - from);
        job->rows = (int32_t)(rows * to / count - rows * from / count);
        assign_batch(job, units + rows * from / count, turns + from);
        job->left -= job->rows;
    }
}

/* Renumbers the groups, so that those that came out larger are the ones meant to be. */
static void restore_sizes(assignment *job, int32_t *number)
{
    const ac_variance *search = job->sums->search;
    ac_count_up(number, search->rules->groups);
    for (int32_t g = 0, other = 0; g < search->rules->groups; g++) {
        if (job->sizes[g] <= search->partition.size[g])
            continue;
        while (job->sizes[other] >= search->partition.size[other])
            other++;
        for (int32_t f = 0; f < job->sums->width; f++) {
            double kept = ac_residual(job->sums, g)[f];
            ac_residual(job->sums, g)[f] = ac_residual(job->sums, other)[f];
            ac_residual(job->sums, other)[f] = kept;
        }
        ac_swap(&number[g], &number[other++]);
    }
    for (int32_t u = 0; u < search->rules->units; u++)
        search->partition.label[u] = number[search->partition.label[u]];
}

/* The most central rows come last, and go to whichever groups they suit. */
static void assign_evenly(assignment *job, const int32_t *by_norm, int32_t *turns)
{
    int32_t groups = job->sums->search->rules->groups;
    ac_count_up(turns, groups);
    for (int32_t left = job->sums->search->rules->units; left > 0; left -= groups)
        assign_round(job, by_norm + AC_MAX(0, left - groups), AC_MIN(left, groups), turns, groups);
    restore_sizes(job, turns);
}

/* Each group takes its turns at even intervals. */
static anticlust_status assign_in_proportion(assignment *job, const int32_t *by_norm,
                                             int32_t *turns, ac_pool *pool)
{
    const ac_variance *search = job->sums->search;
    int32_t n = search->rules->units, groups = search->rules->groups, at = 0;
    double *keys = AC_TAKE(pool, double, n);
    int32_t *order = AC_TAKE(pool, int32_t, n);
    AC_TRY(ac_pool_status(pool));
    for (int32_t g = 0; g < groups; g++)
        for (int32_t turn = 0; turn < search->partition.size[g]; turn++, at++) {
            keys[at] = (turn + 0.5) / search->partition.size[g];
            turns[at] = g;
        }
    AC_TRY(ac_order_by(keys, n, order));
    for (int32_t i = 0; i < n; i++)
        order[i] = turns[order[i]];
    for (int32_t start = (n - 1) / groups * groups; start >= 0; start -= groups)
        assign_round(job, by_norm + start, AC_MIN(groups, n - start), order + start,
                     AC_MIN(groups, n - start));
    return ANTICLUST_OK;
}

static bool sizes_even(const ac_variance *search)
{
    int32_t size = search->rules->units / search->rules->groups;
    for (int32_t g = 0; g < search->rules->groups; g++)
        if (ac_distance_outside(search->partition.size[g], size, size + 1))
            return false;
    return true;
}

anticlust_status ac_assign_in_batches(const ac_group_sums *sums, const int32_t *by_norm,
                                      ac_random *random, ac_budget *budget, bool *assigned)
{
    const ac_variance *search = sums->search;
    int32_t n = search->rules->units, groups = search->rules->groups, width = sums->width;
    /* In small groups, swaps add little to a good assignment. */
    double share = n / groups <= SMALL_GROUP && ac_run_timed(search->run) ? 0.9 : ASSIGNMENT_SHARE;
    double now = ac_now(),
           seconds = fmax(LEAST_ASSIGNMENT_SECONDS, share * (search->run->deadline - now));
    double work = fmin(share * budget->limit, 3e9 * seconds);
    double affordable = width_for(work / n, width);
    int32_t widest = (int32_t)fmax(0, fmin(AC_MIN(WIDEST_ASSIGNMENT, groups), affordable));
    *assigned = widest >= AC_MIN(NARROWEST_ASSIGNMENT, groups);
    if (!*assigned)
        return ANTICLUST_OK;
    ac_pool pool = {0};
    size_t stride = ac_whole_blocks(widest) | AC_BLOCK;
    assignment job = {.sums = sums,
                      .kernels = ac_kernels_for(search->run->options->kernel),
                      .random = random,
                      .budget = budget,
                      .started = now,
                      .deadline = now + seconds,
                      .left = n,
                      .widest = widest,
                      .stride = (int32_t)stride,
                      .columns = AC_TAKE(&pool, float, (width * stride)),
                      .costs = AC_TAKE(&pool, float, (widest * stride)),
                      .prices = AC_TAKE(&pool, float, stride),
                      .score = AC_TAKE(&pool, float, stride),
                      .winner = AC_TAKE(&pool, int32_t, widest),
                      .bidders = AC_TAKE(&pool, int32_t, widest),
                      .sizes = AC_TAKE(&pool, int32_t, groups)};
    int32_t *turns = AC_TAKE(&pool, int32_t, AC_MAX(n, groups));
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    if (!sizes_even(search))
        return ac_pool_end(&pool, assign_in_proportion(&job, by_norm, turns, &pool));
    assign_evenly(&job, by_norm, turns);
    return ac_pool_end(&pool, ANTICLUST_OK);
}
