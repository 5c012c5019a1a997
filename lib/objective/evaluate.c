#include "objective/evaluate.h"

#include "base/order.h"
#include "base/random.h"
#include "base/roster.h"

enum { BAND = 128, TILE = 512, LEAST_REACH = 32 };

typedef struct {
    ac_packed_rows packed;
    double *row, least;
} workspace;

typedef struct {
    ac_run *run;
    const anticlust_distance *distance;
    ac_roster roster; /* groups in the order of their first rows */
    int32_t placed;
    int32_t stride; /* an estimate may take only one band in this many */
    int32_t *end;   /* a member is compared with those after it, up to this place */
    double *sums;   /* for each place */
    double *worth;  /* for each group, how many of its pairs a compared one stands for */
    workspace *spaces;
} evaluation;

static anticlust_status evaluate_band(void *user, int64_t band, int32_t worker)
{
    const evaluation *job = user;
    workspace *space = &job->spaces[worker];
    const int32_t *members = job->roster.members;
    int32_t top = (int32_t)band * job->stride * BAND, bottom = AC_MIN(job->placed, top + BAND);
    double least = space->least;
    ac_run_progress(job->run, (double)top / job->placed);
    for (int32_t left = top; left < job->end[bottom - 1]; left += TILE) {
        if (ac_run_cancelled(job->run))
            return ANTICLUST_ERROR_CANCELLED;
        int32_t width = AC_MIN(TILE, job->end[bottom - 1] - left);
        ac_pack(&space->packed, job->distance, members + left, width);
        for (int32_t at = top; at < bottom; at++) {
            int32_t from = AC_MAX(0, at + 1 - left), to = AC_MIN(width, job->end[at] - left);
            if (from >= to)
                continue;
            ac_distance_span(job->run, job->distance, members[at], &space->packed, from, to,
                             space->row);
            job->sums[at] += ac_sum_and_least(space->row, from, to, &least);
        }
    }
    space->least = least;
    return ANTICLUST_OK;
}

static anticlust_status list_members(evaluation *job, int32_t groups, const int32_t *labels)
{
    int32_t n = job->distance->items, seen = 0;
    ac_pool pool = {0};
    int32_t *rank = AC_TAKE(&pool, int32_t, groups), *ranked = AC_TAKE(&pool, int32_t, n);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    for (int32_t i = 0; i < n; i++) {
        if (labels[i] >= 0 && !rank[labels[i]])
            rank[labels[i]] = ++seen;
        ranked[i] = labels[i] < 0 ? -1 : rank[labels[i]] - 1;
    }
    job->roster.groups = seen;
    ac_roster_fill(&job->roster, ranked, n);
    job->placed = job->roster.first[seen];
    return ac_pool_end(&pool, ANTICLUST_OK);
}

/* Cuts a large group into random parts of about `reach` rows. Returns the pairs to compare. */
static double plan_group(evaluation *job, int32_t group, int32_t reach)
{
    int64_t size = ac_roster_size(&job->roster, group), parts = AC_MAX(1, size / reach);
    int32_t first = job->roster.first[group];
    ac_random random = ac_random_for(0, AC_FOR_SAMPLE, (uint64_t)group);
    if (parts > 1)
        ac_shuffle(&random, ac_roster_of(&job->roster, group), (int32_t)size);
    double pairs = 0;
    for (int64_t part = 0; part < parts; part++) {
        int32_t from = first + (int32_t)(size * part / parts);
        int32_t to = first + (int32_t)(size * (part + 1) / parts);
        for (int32_t at = from; at < to; at++)
            job->end[at] = to;
        pairs += 0.5 * (to - from) * (to - from - 1);
    }
    job->worth[group] = parts > 1 ? 0.5 * (double)(size * (size - 1)) / pairs : 1;
    return pairs;
}

/* The pairs compared in a sample of bands stand for all, in proportion. */
static ac_values total(const evaluation *job, int32_t workers)
{
    ac_sum diversity = {0}, average = {0};
    double all[2] = {0, 0}, seen[2] = {0, 0};
    for (int32_t g = 0; g < job->roster.groups; g++) {
        ac_sum group = {0};
        double size = ac_roster_size(&job->roster, g), pairs = 0;
        for (int32_t at = job->roster.first[g]; at < job->roster.first[g + 1]; at++)
            if (job->stride == 1 || at / BAND % job->stride == 0) {
                ac_sum_add(&group, job->sums[at]);
                pairs += job->end[at] - at - 1;
            }
        double sum = ac_sum_total(group) * job->worth[g];
        ac_sum_add(&diversity, sum);
        ac_sum_add(&average, sum / size);
        for (int averaged = 0; averaged < 2; averaged++) {
            all[averaged] += (averaged ? 1 : size) * (size - 1) / 2;
            seen[averaged] += pairs * job->worth[g] / (averaged ? size : 1);
        }
    }
    ac_values values = {ac_sum_total(diversity), ac_sum_total(average), INFINITY};
    if (job->stride > 1 && seen[0] > 0) {
        values.diversity *= all[0] / seen[0];
        values.average *= all[1] / seen[1];
    }
    for (int32_t w = 0; w < workers; w++)
        values.dispersion = fmin(values.dispersion, job->spaces[w].least);
    return values;
}

double ac_evaluation_work(const anticlust_distance *distance, double pairs)
{
    return pairs * (ac_distance_work(distance) + 0.5) +
           distance->items * (30.0 + 5 * distance->width);
}

/* Returns the work that the plan takes. */
static double plan(evaluation *job, double work, bool *exact)
{
    const anticlust_distance *distance = job->distance;
    double pairs = 0;
    for (int32_t g = 0; g < job->roster.groups; g++)
        pairs += plan_group(job, g, INT32_MAX);
    job->stride = 1;
    *exact = ac_evaluation_work(distance, pairs) <= fmax(work, ac_estimate_work(work));
    if (*exact)
        return ac_evaluation_work(distance, pairs);
    work = ac_estimate_work(work);
    double reach = fmax(LEAST_REACH, work / job->placed / (ac_distance_work(distance) + 0.5));
    double sampled = 0;
    for (int32_t g = 0; g < job->roster.groups; g++)
        sampled += plan_group(job, g, (int32_t)reach);
    job->stride = (int32_t)fmax(1, ac_evaluation_work(distance, sampled) / work);
    *exact = sampled == pairs && job->stride == 1;
    return work;
}

static anticlust_status compare(evaluation *job, double work, ac_pool *pool, ac_values *values)
{
    int32_t workers = ac_workers_for(job->run, work), bands = (job->placed + BAND - 1) / BAND;
    job->spaces = AC_TAKE(pool, workspace, workers);
    for (int32_t w = 0; job->spaces && w < workers; w++)
        job->spaces[w] = (workspace){ac_packed_take(pool, job->distance, AC_MIN(TILE, job->placed)),
                                     AC_TAKE(pool, double, TILE), INFINITY};
    AC_TRY(ac_pool_status(pool));
    AC_TRY(ac_parallel(job->run, workers, (bands + job->stride - 1) / job->stride, evaluate_band,
                       job));
    *values = total(job, workers);
    return ANTICLUST_OK;
}

anticlust_status ac_evaluate_within(ac_run *run, const anticlust_distance *distance, int32_t groups,
                                    const int32_t *labels, double work, ac_values *values,
                                    bool *exact)
{
    int32_t n = distance->items, used = AC_MIN(n, groups);
    ac_pool pool = {0};
    evaluation job = {.run = run,
                      .distance = distance,
                      .roster = ac_roster_take(&pool, n, used),
                      .end = AC_TAKE(&pool, int32_t, n),
                      .sums = AC_TAKE(&pool, double, n),
                      .worth = AC_TAKE(&pool, double, used)};
    anticlust_status status = ac_pool_status(&pool);
    if (status == ANTICLUST_OK)
        status = list_members(&job, groups, labels);
    if (status == ANTICLUST_OK)
        status = compare(&job, plan(&job, work, exact), &pool, values);
    return ac_pool_end(&pool, status);
}

anticlust_status ac_evaluate(ac_run *run, const anticlust_distance *distance, int32_t groups,
                             const int32_t *labels, ac_values *values)
{
    bool exact;
    return ac_evaluate_within(run, distance, groups, labels, INFINITY, values, &exact);
}
