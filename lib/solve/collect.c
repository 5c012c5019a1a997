/* From what a search found to a result: each point is verified and evaluated from scratch. */
#include "result/select.h"
#include "rules/verify.h"
#include "search/search.h"
#include "solve/job.h"

static const double WORK_ONCE_CANCELLED = 8e7;

static anticlust_status measure_distances(ac_job *job, ac_point *point, double work)
{
    ac_values values;
    bool exact;
    AC_TRY(ac_evaluate_within(&job->run, &job->distance, job->spec.groups, point->labels, work,
                              &values, &exact));
    double *into = exact ? point->values : point->estimates;
    into[ANTICLUST_DIVERSITY] = values.diversity;
    into[ANTICLUST_AVERAGE_DIVERSITY] = values.average;
    into[ANTICLUST_DISPERSION] = values.dispersion;
    if (!ac_by_features(job->run.options))
        into[ANTICLUST_TOTAL] = job->averaged ? values.average : values.diversity;
    return ANTICLUST_OK;
}

/* The drift is the between-group sum of squares about the mean of all the items: that about the
 * mean of those placed, plus what the shift between the two means adds. */
static anticlust_status measure_drift(const ac_job *job, ac_point *point)
{
    ac_pool pool = {0};
    double *sums = AC_TAKE(&pool, double, job->features.width), squares = 0, shift = 0;
    AC_TRY(ac_pool_status(&pool));
    int32_t placed = 0;
    for (int32_t i = 0; i < job->spec.items; i++)
        if (point->labels[i] >= 0) {
            squares += ac_features_add(&job->features, i, sums);
            placed++;
        }
    for (int32_t f = 0; f < job->features.width; f++)
        shift += sums[f] * sums[f] / AC_MAX(1, placed);
    double drift = point->values[ANTICLUST_IMBALANCE] * (squares - shift) + shift;
    point->values[ANTICLUST_TOTAL] = 0 - drift; /* never -0 */
    return ac_pool_end(&pool, ANTICLUST_OK);
}

anticlust_status ac_job_measure(ac_job *job, ac_point *point, double work)
{
    for (int32_t measure = 0; measure < AC_MEASURES; measure++)
        point->values[measure] = point->estimates[measure] = NAN;
    anticlust_status status =
        job->run.cancelled ? ANTICLUST_ERROR_CANCELLED : measure_distances(job, point, work);
    if (status == ANTICLUST_ERROR_CANCELLED) {
        job->run.finishing = true;
        status = measure_distances(job, point,
                                   job->distance.matrix ? work : fmin(work, WORK_ONCE_CANCELLED));
    }
    const ac_options *options = job->run.options;
    if (status != ANTICLUST_OK || !ac_by_features(options))
        return status;
    int32_t measure = options->objective == AC_KPLUS ? ANTICLUST_KPLUS : ANTICLUST_VARIANCE;
    AC_TRY(ac_features_evaluate(&job->features, job->spec.groups, point->labels,
                                &point->values[measure], &point->values[ANTICLUST_IMBALANCE]));
    return measure_drift(job, point);
}

static int32_t maximised(const ac_job *job)
{
    int32_t objective = job->run.options->objective;
    return objective == AC_VARIANCE ? ANTICLUST_VARIANCE
           : objective == AC_KPLUS  ? ANTICLUST_KPLUS
           : job->averaged          ? ANTICLUST_AVERAGE_DIVERSITY
                                    : ANTICLUST_DIVERSITY;
}

static anticlust_status make_point(ac_job *job, const ac_entry *entry, ac_point *point)
{
    point->labels = AC_TAKE(&job->pool, int32_t, job->spec.items);
    AC_TRY(ac_pool_status(&job->pool));
    point->origin = entry->origin;
    ac_labels_of_items(&job->rules, entry->labels, point->labels);
    ac_audit audit;
    AC_TRY(ac_verify(NULL, &job->problem->spec, point->labels, NULL, &audit));
    if (audit.broken)
        return AC_FAIL(job->run.context, INTERNAL,
                       "the search found a partition that breaks a rule");
    AC_TRY(ac_job_measure(job, point, job->exact_work / job->front.size));
    if (ac_spec_has(&job->spec, ANTICLUST_AVOID))
        point->values[ANTICLUST_REPEATS] = (double)audit.repeats;
    ac_point_rank_wishes(point);
    ac_point_rank(point, ANTICLUST_TOTAL);
    return ANTICLUST_OK;
}

/* Estimates are too coarse to rank the points of one search, whose own values then do that. */
static void rank_by_search_unless_exact(const ac_job *job, ac_point *points)
{
    bool exact = true;
    for (int32_t i = 0; i < job->front.size; i++)
        exact &= !isnan(points[i].values[ANTICLUST_DISPERSION]);
    for (int32_t i = 0; i < job->front.size && !exact; i++) {
        points[i].total = job->front.entries[i]->values[0];
        points[i].dispersion = job->front.entries[i]->values[1];
    }
}

anticlust_status ac_job_collect(ac_job *job)
{
    int32_t objective = job->run.options->objective;
    if (objective != AC_FRONT)
        ac_front_keep_only(&job->front, objective == AC_DISPERSION ? job->front.size - 1 : 0);
    ac_point *points = AC_TAKE(&job->pool, ac_point, job->front.size);
    AC_TRY(ac_pool_status(&job->pool));
    ac_run_stage(&job->run, "verify");
    for (int32_t i = 0; i < job->front.size; i++)
        AC_TRY(make_point(job, job->front.entries[i], &points[i]));
    rank_by_search_unless_exact(job, points);
    return ac_result_select(job->result, points, job->front.size, NULL);
}

/* A bound within rounding of a value is that value. Returns whether the point reaches it. */
static bool settle(double *bound, double value, bool proved)
{
    if (isnan(value) || !(proved || ac_reaches(value, *bound)))
        return false;
    *bound = value;
    return true;
}

static bool conclude_features(ac_job *job)
{
    anticlust_result *result = job->result;
    /* In a subset, the sum of squares also depends on which rows were chosen. */
    if (ac_leaves_out(&job->spec))
        return job->complete;
    int32_t measure = maximised(job);

    /* An imbalance far too small to show in the variance can still be told from none at all. */
    const double *values = result->points[0].values;
    bool proved = job->complete || values[ANTICLUST_IMBALANCE] <= AC_ROUNDING * AC_ROUNDING;
    result->bounds[measure] =
        proved ? values[measure] : fmax(job->features.total, nextafter(values[measure], INFINITY));
    return proved;
}

bool ac_job_conclude(ac_job *job)
{
    anticlust_result *result = job->result;
    int32_t objective = job->run.options->objective;
    if (ac_by_features(job->run.options))
        return conclude_features(job);
    double *bounds = result->bounds;
    bounds[ANTICLUST_DIVERSITY] = job->bounds.diversity;
    bounds[ANTICLUST_AVERAGE_DIVERSITY] = job->bounds.average;
    bounds[ANTICLUST_DISPERSION] = job->bounds.dispersion;
    const double *first = result->points[0].values,
                 *last = result->points[result->count - 1].values;
    bool diverse = settle(&bounds[maximised(job)], first[maximised(job)],
                          job->complete && objective != AC_DISPERSION);
    bool dispersed = settle(&bounds[ANTICLUST_DISPERSION], last[ANTICLUST_DISPERSION],
                            job->complete && objective != AC_DIVERSITY);
    for (const ac_point *point = result->points; point < result->points + result->count; point++)
        for (int32_t measure = 0; measure <= ANTICLUST_AVERAGE_DIVERSITY; measure++)
            settle(&bounds[measure], point->values[measure], false);
    if (bounds[ANTICLUST_DISPERSION] == 0 && objective != AC_DIVERSITY &&
        result->stop != ANTICLUST_STOP_SCORED)
        AC_NOTE(&result->findings,
                "Duplicates force a dispersion of 0: some rows at distance 0 must share a group.");
    return job->complete ||
           (objective == AC_DIVERSITY    ? diverse
            : objective == AC_DISPERSION ? dispersed
                                         : diverse && dispersed && result->count == 1);
}
