#include "subset/subset.h"
#include "api/check.h"
#include "base/order.h"

#include <stdlib.h>
#include <string.h>

/* Without a time limit, a search that cannot finish its proof stops after this much work. */
static const double DEFAULT_WORK = 5e9;

static double mean_score(const double *scores, const ac_candidates *among)
{
    ac_sum sum = {0};
    double plain = 0;
    for (int32_t i = 0; i < among->count; i++) {
        ac_sum_add(&sum, scores[among->items[i]]);
        plain += scores[among->items[i]];
    }
    /* An infinite score would turn the carried error into NaN. */
    return among->count == 0 ? NAN : (isfinite(plain) ? ac_sum_total(sum) : plain) / among->count;
}

anticlust_status anticlust_top(anticlust_context *context, const anticlust_distance *distance,
                               const double *scores, int32_t k, int32_t *items, int32_t *count,
                               double *average, double *diversity)
{
    ac_begin(context);
    AC_NEED(context, distance);
    AC_NEED(context, scores);
    if (k < 1)
        return AC_FAIL(context, ARGUMENT, "the top %d were asked for, but k must be at least 1", k);
    ac_run run;
    ac_run_begin(&run, context);
    ac_pool pool = {0};
    ac_candidates best;
    double worst = run.options->minimise ? INFINITY : -INFINITY;
    anticlust_status status = ac_find_candidates(context, distance, scores, worst, &pool, &best);
    best.count = AC_MIN(best.count, k);
    if (status == ANTICLUST_OK && diversity)
        status = ac_mean_distance(&run, &best, diversity);
    if (status == ANTICLUST_OK && items)
        memcpy(items, best.items, (size_t)best.count * sizeof *items);
    if (status == ANTICLUST_OK && count)
        *count = best.count;
    if (status == ANTICLUST_OK && average)
        *average = mean_score(scores, &best);
    return ac_run_end(&run, ac_pool_end(&pool, status));
}

/* One call that returns a subset. */
typedef struct {
    ac_run run;
    ac_pool pool;
    ac_candidates among;
    anticlust_subset *subset;
} call;

static anticlust_status begin(call *self, anticlust_context *context,
                              const anticlust_distance *distance, const double *scores,
                              double cutoff)
{
    ac_run_begin(&self->run, context);
    if (scores && isnan(cutoff))
        return AC_FAIL(context, ARGUMENT, "the cutoff is NaN");
    AC_TRY(ac_find_candidates(context, distance, scores, cutoff, &self->pool, &self->among));
    /* A close pair takes at most 12 bytes in the graph, and as much again in its component. */
    ac_run_heed_limits(&self->run, 12.0 * self->among.count * self->among.count);
    self->subset = calloc(1, sizeof *self->subset);
    if (!self->subset)
        return ANTICLUST_ERROR_MEMORY;
    self->subset->candidates = self->among.count;
    self->subset->items = AC_TAKE(&self->subset->pool, int32_t, self->among.count);
    return ac_pool_status(&self->subset->pool);
}

static int by_number(const void *first, const void *second)
{
    return *(const int32_t *)first - *(const int32_t *)second;
}

static int32_t why_stopped(const call *self)
{
    const anticlust_subset *subset = self->subset;
    if (subset->size == subset->bound && subset->radius == subset->radius_bound)
        return ANTICLUST_STOP_PROVED;
    if (self->run.cancelled)
        return ANTICLUST_STOP_CANCELLED;
    return ac_run_timed(&self->run) ? ANTICLUST_STOP_TIME : ANTICLUST_STOP_CONVERGED;
}

static anticlust_status end(call *self, anticlust_status status, anticlust_subset **subset)
{
    status = ac_run_end(&self->run, ac_pool_end(&self->pool, status));
    if (status != ANTICLUST_OK || !self->subset) {
        anticlust_subset_free(self->subset);
        return status;
    }
    qsort(self->subset->items, (size_t)self->subset->size, sizeof(int32_t), by_number);
    self->subset->stop = why_stopped(self);
    *subset = self->subset;
    return ANTICLUST_OK;
}

static anticlust_status check_start(anticlust_context *context, int32_t items, int32_t count,
                                    const int32_t *start)
{
    if (count < 0)
        return AC_FAIL(context, ARGUMENT, "the start has %d items", count);
    if (count > 0)
        AC_NEED(context, start);
    for (int32_t i = 0; i < count; i++)
        if (start[i] < 0 || start[i] >= items)
            return AC_FAIL(context, ARGUMENT, "the start has item %d, but items run from 0 to %d",
                           start[i], items - 1);
    return ANTICLUST_OK;
}

anticlust_status anticlust_diverse(anticlust_context *context, const anticlust_distance *distance,
                                   const double *scores, double cutoff, double radius,
                                   int32_t start_count, const int32_t *start,
                                   anticlust_subset **subset)
{
    AC_BEGIN_NEW(context, subset);
    AC_NEED(context, distance);
    if (!(radius >= 0 && isfinite(radius)))
        return AC_FAIL(context, ARGUMENT, "the radius is %g, but must be finite and at least 0",
                       radius);
    AC_TRY(check_start(context, distance->items, start_count, start));
    call self = {0};
    anticlust_status status = begin(&self, context, distance, scores, cutoff);
    if (status == ANTICLUST_OK) {
        self.subset->radius = self.subset->radius_bound = radius;
        status = ac_diverse_subset(&self.run, &self.among, start_count, start, DEFAULT_WORK,
                                   self.subset);
    }
    return end(&self, status, subset);
}

anticlust_status anticlust_spread(anticlust_context *context, const anticlust_distance *distance,
                                  const double *scores, double cutoff, int32_t count,
                                  anticlust_subset **subset)
{
    AC_BEGIN_NEW(context, subset);
    AC_NEED(context, distance);
    if (count < 2)
        return AC_FAIL(context, ARGUMENT, "the count is %d, but must be at least 2", count);
    call self = {0};
    anticlust_status status = begin(&self, context, distance, scores, cutoff);
    if (status == ANTICLUST_OK && count > self.among.count)
        status = AC_FAIL(context, ARGUMENT, "cannot pick %d rows from %d%s", count,
                         self.among.count, scores ? " whose score reaches the cutoff" : "");
    if (status == ANTICLUST_OK)
        status = ac_spread_subset(&self.run, &self.among, count, DEFAULT_WORK, self.subset);
    return end(&self, status, subset);
}

void anticlust_subset_free(anticlust_subset *subset)
{
    if (subset)
        ac_pool_free(&subset->pool);
    free(subset);
}

int32_t anticlust_subset_size(const anticlust_subset *subset)
{
    return subset ? subset->size : 0;
}

const int32_t *anticlust_subset_items(const anticlust_subset *subset)
{
    return subset ? subset->items : NULL;
}

int32_t anticlust_subset_candidates(const anticlust_subset *subset)
{
    return subset ? subset->candidates : 0;
}

int32_t anticlust_subset_bound(const anticlust_subset *subset)
{
    return subset ? subset->bound : 0;
}

double anticlust_subset_radius(const anticlust_subset *subset)
{
    return subset ? subset->radius : NAN;
}

double anticlust_subset_radius_bound(const anticlust_subset *subset)
{
    return subset ? subset->radius_bound : NAN;
}

int32_t anticlust_subset_stop(const anticlust_subset *subset)
{
    return subset ? subset->stop : 0;
}
