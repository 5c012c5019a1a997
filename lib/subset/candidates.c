/* Ranking items by score, and the mean distance among the best. */
#include "subset/subset.h"

#include "base/order.h"
#include "base/random.h"
#include "subset/close.h"

static void warn_of_missing(anticlust_context *context, const double *scores, int32_t items)
{
    int32_t missing = 0, first = 0;
    for (int32_t i = items; i-- > 0;)
        if (isnan(scores[i])) {
            missing++;
            first = i;
        }
    if (missing == 1)
        ac_warn(context, "%s has no score, and is passed over", ac_item_name(context, first).text);
    if (missing > 1)
        ac_warn(context, "%s and %d more have no score, and are passed over",
                ac_item_name(context, first).text, missing - 1);
}

anticlust_status ac_find_candidates(anticlust_context *context, const anticlust_distance *distance,
                                    const double *scores, double cutoff, ac_pool *pool,
                                    ac_candidates *found)
{
    int32_t n = distance->items, count = 0;
    *found = (ac_candidates){distance, AC_TAKE(pool, int32_t, n), n};
    int32_t *reaching = AC_TAKE(pool, int32_t, scores ? n : 0);
    double *keys = AC_TAKE(pool, double, scores ? n : 0);
    AC_TRY(ac_pool_status(pool));
    if (!scores) {
        ac_count_up(found->items, n);
        return ANTICLUST_OK;
    }
    double sign = ac_options_of(context)->minimise ? 1 : -1;
    for (int32_t i = 0; i < n; i++)
        if (sign * scores[i] <= sign * cutoff) {
            keys[count] = sign * scores[i];
            reaching[count++] = i;
        }
    AC_TRY(ac_order_by(keys, count, found->items));
    for (int32_t i = 0; i < count; i++)
        found->items[i] = reaching[found->items[i]];
    found->count = count;
    warn_of_missing(context, scores, n);
    return ANTICLUST_OK;
}

typedef struct {
    ac_run *run;
    const ac_candidates *among;
    ac_packed_rows packed;
    double *rows; /* one for each worker */
    double *sums; /* from each item to the earlier ones */
} summing;

static anticlust_status sum_row(void *user, int64_t index, int32_t worker)
{
    const summing *self = user;
    const ac_candidates *among = self->among;
    double *row = self->rows + ac_whole_blocks(among->count) * (size_t)worker;
    ac_budget budget = ac_budget_until(self->run, INFINITY);
    if (!ac_span_within(&budget, among->distance, among->items[index], &self->packed, 0,
                        (int32_t)index, row))
        return ANTICLUST_ERROR_CANCELLED;
    double sum = 0;
    for (int64_t j = 0; j < index; j++)
        sum += row[j];
    self->sums[index] = sum;
    ac_run_progress(self->run, pow((double)index / among->count, 2));
    return ANTICLUST_OK;
}

anticlust_status ac_mean_distance(ac_run *run, const ac_candidates *among, double *mean)
{
    int32_t k = among->count;
    double pairs = 0.5 * k * (k - 1);
    int32_t workers = ac_workers_for(run, pairs * ac_distance_work(among->distance));
    ac_pool pool = {0};
    summing self = {run, among, ac_packed_take(&pool, among->distance, k),
                    AC_TAKE(&pool, double, ac_whole_blocks(k) * workers),
                    AC_TAKE(&pool, double, k)};
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_pack(&self.packed, among->distance, among->items, k);
    ac_run_stage(run, "distance");
    anticlust_status status = ac_parallel(run, workers, k, sum_row, &self);
    ac_sum total = {0};
    for (int32_t i = 0; i < k; i++)
        ac_sum_add(&total, self.sums[i]);
    *mean = k > 1 ? ac_sum_total(total) / pairs : NAN;
    return ac_pool_end(&pool, status);
}
