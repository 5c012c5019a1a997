/* What a result may claim: its bounds, and whether they prove it the best possible. */
#include "base/order.h"
#include "solve/job.h"

enum { PAIRS_SAMPLED = 63 };

/* A value within rounding of its bound reaches it only if that rounding is far below a typical
 * distance. Beside one huge distance it is not, and would hide how the other rows are grouped. */
static const double ROUNDING_PER_DISTANCE = 0.01;

anticlust_status ac_job_typical_distance(ac_job *job, double *typical)
{
    const anticlust_distance *distance = &job->distance;
    ac_pool pool = {0};
    ac_packed_rows packed = ac_packed_take(&pool, distance, 1);
    double *row = AC_TAKE(&pool, double, AC_BLOCK), sample[PAIRS_SAMPLED];
    ac_random random = {0};
    int32_t count = 0;
    for (int32_t i = 0; !pool.failed && i < PAIRS_SAMPLED; i++) {
        int32_t item = ac_random_below(&random, distance->items),
                other = ac_random_below(&random, distance->items);
        ac_pack(&packed, distance, &other, 1);
        ac_distance_span(&job->run, distance, item, &packed, 0, 1, row);
        sample[count] = row[0];
        count += row[0] > 0;
    }
    *typical = count > 0 ? ac_select(sample, count, count / 2) : INFINITY;
    return ac_pool_end(&pool, ac_pool_status(&pool));
}

anticlust_status ac_job_resolution(ac_job *job, const ac_objective *objective, double *resolution)
{
    const ac_term *first = objective->terms;
    *resolution = INFINITY;
    if (first->distance == &job->distance && first->weight != 0) {
        AC_TRY(ac_job_typical_distance(job, resolution));
        *resolution *= ROUNDING_PER_DISTANCE * fabs(first->weight);
    }
    return ANTICLUST_OK;
}

/* Makes a bound that the value reaches equal to it, and returns whether it did.  */
static bool settle(double *bound, double value, bool proved, double resolution)
{
    if (isnan(value) || !(proved || ac_reaches(value, *bound)))
        return false;
    double rounding = AC_ROUNDING * fabs(value);
    bool trusted = rounding <= resolution || !isfinite(value);
    *bound = trusted ? value : (proved ? value : fmax(value, *bound)) + rounding;
    return trusted;
}

/* An imbalance far too small to show in the variance can still be told from none at all. */
static bool conclude_variance(ac_job *job)
{
    const double *values = job->result->points[0].values;
    double *bounds = job->result->bounds;
    int32_t measure = job->preset->measure;
    bool placed = !ac_leaves_out(&job->spec);
    bool proved =
        job->complete || (placed && values[ANTICLUST_IMBALANCE] <= AC_ROUNDING * AC_ROUNDING);
    if (placed && measure != ANTICLUST_IMBALANCE)
        bounds[measure] = proved ? values[measure]
                                 : fmax(job->features.total, nextafter(values[measure], INFINITY));
    bounds[ANTICLUST_TOTAL] = proved ? values[ANTICLUST_TOTAL] : 0;
    return proved;
}

static void copy_bounds(ac_job *job, const ac_objective *total)
{
    double *bounds = job->result->bounds;
    const ac_term_bounds *preset = &job->bounds[total->terms - job->terms];
    AC_COPY(bounds, preset->measures, AC_TERM_MEASURES);
    bounds[ANTICLUST_DISPERSION] = fmin(bounds[ANTICLUST_DISPERSION], job->dispersion_bound);
    bounds[ANTICLUST_TOTAL] = fmin(ac_job_bound_of(job, total).value, job->value_bound);
}

static bool conclude_front(ac_job *job, bool diversity_alone, double resolution)
{
    anticlust_result *result = job->result;
    enum ac_goal goal = job->preset->goal;
    double *bounds = result->bounds;
    const double *first = result->points[0].values,
                 *last = result->points[result->count - 1].values;
    /* Enumeration compares whole sums, and so needs fewer digits to spare than a bound does. */
    bool enumerated = job->complete && goal != AC_BEST_DISPERSION;
    bool valuable = settle(&bounds[ANTICLUST_TOTAL], first[ANTICLUST_TOTAL], enumerated,
                           job->rules.slots == 1 ? INFINITY : resolution);
    if (diversity_alone)
        bounds[job->averaged ? ANTICLUST_AVERAGE_DIVERSITY : ANTICLUST_DIVERSITY] =
            bounds[ANTICLUST_TOTAL];
    bool dispersed = settle(&bounds[ANTICLUST_DISPERSION], last[ANTICLUST_DISPERSION],
                            job->complete && goal != AC_BEST_VALUE, INFINITY);
    for (const ac_point *point = result->points; point < result->points + result->count; point++)
        for (int32_t measure = 0; measure < AC_TERM_MEASURES; measure++)
            if (measure != ANTICLUST_DISPERSION && point->values[measure] != bounds[measure])
                settle(&bounds[measure], point->values[measure], false, resolution);
    if (bounds[ANTICLUST_DISPERSION] == 0 && bounds[ANTICLUST_DIVERSITY] != 0 &&
        goal != AC_BEST_VALUE && result->stop != ANTICLUST_STOP_SCORED)
        AC_NOTE(&result->findings,
                "Duplicates force a dispersion of 0: some rows at distance 0 must share a group.");
    if (goal == AC_BEST_DISPERSION)
        return dispersed || job->complete;
    return valuable &&
           (goal == AC_BEST_VALUE || job->complete || (dispersed && result->count == 1));
}

anticlust_status ac_job_conclude(ac_job *job, bool *proved)
{
    ac_objective total = ac_job_objective(job, AC_IN_TOTAL);
    bool preset_alone = total.count == 1 && total.terms->weight == 1;
    copy_bounds(job, &total);
    if (preset_alone && total.terms->features) {
        *proved = conclude_variance(job);
    } else {
        double resolution;
        AC_TRY(ac_job_resolution(job, &total, &resolution));
        *proved = conclude_front(job, preset_alone && total.terms->distance, resolution);
    }
    *proved &= job->complete || job->wishes_proved;
    return ANTICLUST_OK;
}

void ac_job_conclude_wishes(ac_job *job)
{
    for (int32_t rank = 1; rank <= AC_MOST_WISHES; rank++) {
        ac_objective wishes = ac_job_objective(job, rank);
        const ac_term *term = wishes.terms;
        if (wishes.count != 1 || term->number < 0 || term->weight == 0)
            continue;
        double bound = job->complete && job->enumerated ? job->result->points->wishes[rank - 1]
                                                        : job->wish_bounds[rank];
        if (isfinite(bound))
            job->result->term_bounds[term->number] = bound / term->weight + term->offset + 0.0;
    }
}
