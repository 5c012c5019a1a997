/* Whether the objective balance would do clearly better, found by trying: a few quick draws. */
#include "objective/squares.h"
#include "search/tuning.h"
#include "solve/job.h"

static anticlust_status imbalance_of(anticlust_context *context, const anticlust_problem *problem,
                                     const int32_t *labels, double *imbalance)
{
    ac_run run;
    ac_pool pool = {0};
    ac_features features;
    ac_squares squares = {0};
    ac_feature_request request = {.distance = problem->distance,
                                  .measure = ANTICLUST_IMBALANCE,

                                  .strata = problem->strata};
    ac_run_begin(&run, context);
    anticlust_status status = ac_features_make(&run, &request, &pool, &features);
    if (status == ANTICLUST_OK)
        status = ac_squares_of(&features, problem->spec.groups, labels, &squares);
    *imbalance = squares.imbalance;
    return ac_run_end(&run, ac_pool_end(&pool, status));
}

static anticlust_status compare(anticlust_context *context, const anticlust_problem *problem,
                                const int32_t *labels, bool *better)
{
    double given;
    anticlust_result *result;
    int32_t draws = AC_MAX(1, ADVICE_ROWS_DRAWN / problem->spec.items);
    AC_TRY(imbalance_of(context, problem, labels, &given));
    AC_TRY(ac_run_job(context, problem, &(ac_request){.draws = draws}, &result));
    for (int32_t p = 0; p < result->count; p++)
        *better |= result->points[p].values[ANTICLUST_IMBALANCE] < CLEARLY_BETTER * given;
    anticlust_result_free(result);
    return ANTICLUST_OK;
}

anticlust_status ac_balance_does_better(anticlust_context *context,
                                        const anticlust_problem *problem, const int32_t *labels,
                                        bool *better)
{
    const ac_options asked = context->options;
    const anticlust_distance *distance = problem->distance;
    double cells = (double)problem->spec.items * distance->column_count;
    double affordable = asked.time > 0 ? ADVICE_CELLS_PER_SECOND * asked.time : INFINITY;
    *better = false;
    if (asked.objective == AC_BALANCE || !distance->columns || problem->term_count > 0 ||
        problem->objective_weight != 1 || problem->spec.places > 1 || asked.deadline > 0 ||
        cells > fmin(MOST_ADVICE_CELLS, affordable))
        return ANTICLUST_OK;
    context->options.objective = AC_BALANCE;
    context->options.method = AC_AUTO;
    context->options.restarts = 0;
    context->options.time = fmin(1, asked.time / 20);
    anticlust_status status = compare(context, problem, labels, better);
    context->options = asked;
    /* Advice is not worth a failure. */
    return status == ANTICLUST_ERROR_MEMORY ? status : ANTICLUST_OK;
}
