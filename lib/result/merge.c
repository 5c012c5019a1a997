#include "result/merge.h"

#include "result/proved_sizes.h"
#include "result/select.h"

#include <math.h>

typedef struct {
    anticlust_result *merged;
    const anticlust_result *const *parts;
    int32_t count;
    ac_pool pool;
    ac_point *candidates; /* the points of all the parts */
    int32_t *part_of;     /* each candidate's */
    int32_t candidate_count;
    int32_t *sizes; /* scratch for each group */
} merger;

/* ---- Points --------------------------------------------------------------------------------- */

static bool some_part_keeps_the_rules(const merger *job)
{
    for (int32_t part = 0; part < job->count; part++)
        if (job->parts[part]->count > 0 && job->parts[part]->outcome != ANTICLUST_RELAXED)
            return true;
    return false;
}

/* Points that bend a rule count only if there are no others. */
static anticlust_status list_candidates(merger *job)
{
    int64_t points = 0;
    for (int32_t part = 0; part < job->count; part++)
        points += job->parts[part]->count;
    if (points > INT32_MAX)
        return ANTICLUST_ERROR_LIMIT;
    job->candidates = AC_TAKE(&job->pool, ac_point, points);
    job->part_of = AC_TAKE(&job->pool, int32_t, points);
    job->sizes = AC_TAKE(&job->pool, int32_t, job->merged->groups);
    AC_TRY(ac_pool_status(&job->pool));
    bool strict = some_part_keeps_the_rules(job);
    job->merged->outcome = strict ? ANTICLUST_VALID : ANTICLUST_RELAXED;
    for (int32_t part = 0; part < job->count; part++) {
        if (strict && job->parts[part]->outcome == ANTICLUST_RELAXED)
            continue;
        for (int32_t point = 0; point < job->parts[part]->count; point++) {
            job->part_of[job->candidate_count] = part;
            job->candidates[job->candidate_count++] = job->parts[part]->points[point];
        }
    }
    return ANTICLUST_OK;
}

static bool all_have(const merger *job, int32_t measure)
{
    for (int32_t i = 0; i < job->candidate_count; i++)
        if (isnan(ac_point_known(&job->candidates[i], measure)))
            return false;
    return true;
}

/* Stored points may lack a total. All are then ranked by the measure nearest to it. */
static int32_t ranking_measure(const merger *job)
{
    int32_t objective = job->merged->objective;
    if (all_have(job, ANTICLUST_TOTAL))
        return ANTICLUST_TOTAL;
    if (objective <= AC_DISPERSION) {
        bool averaged = job->merged->figures[ANTICLUST_FIGURE_AVERAGED] == 1;
        return averaged ? ANTICLUST_AVERAGE_DIVERSITY : ANTICLUST_DIVERSITY;
    }
    if (all_have(job, ANTICLUST_IMBALANCE))
        return ANTICLUST_IMBALANCE;
    return objective == AC_KPLUS ? ANTICLUST_KPLUS : ANTICLUST_VARIANCE;
}

/* `finder` receives the part that found the knee. */
static anticlust_status take_points(merger *job, const anticlust_result **finder)
{
    job->merged->figures[ANTICLUST_FIGURE_AVERAGED] =
        job->parts[job->part_of[0]]->figures[ANTICLUST_FIGURE_AVERAGED];
    int32_t measure = ranking_measure(job), knee;
    for (int32_t i = 0; i < job->candidate_count; i++)
        ac_point_rank(&job->candidates[i], measure);
    AC_TRY(ac_result_select(job->merged, job->candidates, job->candidate_count, &knee));
    *finder = job->parts[job->part_of[knee]];
    return ANTICLUST_OK;
}

/* ---- Proofs --------------------------------------------------------------------------------- */

static bool passes_a_bound(const ac_point *point, const double *bounds)
{
    for (int32_t measure = 0; measure < AC_MEASURES; measure++)
        if (point->values[measure] > bounds[measure] + AC_ROUNDING * fabs(bounds[measure]))
            return true;
    return false;
}

/* A part's proofs say nothing of a point with other sizes, and one that passes a bound shows that
 * the part was stored with the wrong sizes. */
static bool proofs_apply(const merger *job, const anticlust_result *part)
{
    if (part->count == 0)
        return false;
    const ac_point *points = job->merged->points;
    for (int32_t i = 0; i < job->merged->count; i++)
        if (!ac_proved_sizes_cover(part, points[i].labels, job->sizes) ||
            passes_a_bound(&points[i], part->bounds))
            return false;
    return true;
}

static anticlust_status take_proofs(merger *job)
{
    anticlust_result *merged = job->merged;
    for (int32_t i = 0; i < job->count; i++) {
        const anticlust_result *part = job->parts[i];
        if (!proofs_apply(job, part))
            continue;
        AC_TRY(ac_proved_sizes_intersect(merged, part));
        for (int32_t measure = 0; measure < AC_MEASURES; measure++)
            merged->bounds[measure] = fmin(merged->bounds[measure], part->bounds[measure]);
        for (int32_t term = 0; term < ANTICLUST_MAX_TERMS; term++)
            if (isnan(merged->term_bounds[term]))
                merged->term_bounds[term] = part->term_bounds[term];
        if (part->outcome == ANTICLUST_OPTIMAL)
            merged->outcome = ANTICLUST_OPTIMAL;
    }
    return ANTICLUST_OK;
}

/* ---- The rest ------------------------------------------------------------------------------- */

static const anticlust_result *first_with(const merger *job, int32_t outcome)
{
    for (int32_t i = 0; i < job->count; i++)
        if (job->parts[i]->outcome == outcome)
            return job->parts[i];
    return NULL;
}

static int32_t stop_reason(const merger *job)
{
    const anticlust_result *alike = first_with(job, job->merged->outcome);
    int32_t stop = alike ? alike->stop : ANTICLUST_STOP_CONVERGED;
    for (int32_t i = 0; i < job->count && stop != ANTICLUST_STOP_PROVED; i++)
        if (job->parts[i]->stop == ANTICLUST_STOP_CANCELLED)
            return ANTICLUST_STOP_CANCELLED;
    return stop;
}

/* The parts are taken to have run side by side. */
static void take_effort(merger *job)
{
    static const int32_t largest[] = {ANTICLUST_FIGURE_MATRIX_FREE,
                                      ANTICLUST_FIGURE_DISTANCE_SECONDS,
                                      ANTICLUST_FIGURE_SEARCH_SECONDS};
    double *figures = job->merged->figures;
    for (int32_t i = 0; i < job->count; i++) {
        const double *own = job->parts[i]->figures;
        figures[ANTICLUST_FIGURE_RESTARTS] += own[ANTICLUST_FIGURE_RESTARTS];
        for (size_t j = 0; j < sizeof largest / sizeof *largest; j++)
            figures[largest[j]] = fmax(figures[largest[j]], own[largest[j]]);
    }
    job->merged->stop = stop_reason(job);
}

static anticlust_status take_findings(anticlust_result *merged, const ac_findings *findings)
{
    for (int32_t i = 0; i < findings->count; i++)
        AC_TRY(ac_result_add_finding(merged, findings->list[i].text, findings->list[i].rule));
    return ANTICLUST_OK;
}

static anticlust_status merge(merger *job)
{
    const anticlust_result *speaker; /* whose findings are kept */
    AC_TRY(list_candidates(job));
    if (job->candidate_count > 0) {
        AC_TRY(take_points(job, &speaker));
        AC_TRY(take_proofs(job));
    } else {
        const anticlust_result *refuted = first_with(job, ANTICLUST_IMPOSSIBLE);
        speaker = refuted ? refuted : job->parts[0];
        job->merged->outcome = speaker->outcome;
    }
    take_effort(job);
    return take_findings(job->merged, &speaker->findings);
}

anticlust_status ac_result_merge(anticlust_result *merged, const anticlust_result *const *parts,
                                 int32_t count)
{
    merger job = {.merged = merged, .parts = parts, .count = count};
    anticlust_status status = merge(&job);
    return ac_pool_end(&job.pool, status);
}
