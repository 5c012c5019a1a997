/* Solving and scoring where each row has several groups: one job on the places, told by rows. */
#include "result/proved_sizes.h"
#include "schedule/places.h"
#include "search/tuning.h"

/* A rule that stands once for each place would be stated as often. */
static anticlust_status take_findings(const ac_places *places, const ac_findings *findings,
                                      anticlust_result *result)
{
    for (int32_t i = 0; i < findings->count; i++) {
        const ac_finding *said = &findings->list[i];
        if (i == 0 || strcmp(said->text, said[-1].text) != 0)
            AC_TRY(ac_result_add_finding(result, said->text,
                                         said->rule < 0 ? -1 : places->source[said->rule]));
    }
    if (result->outcome == ANTICLUST_IMPOSSIBLE)
        AC_NOTE(&result->findings,
                "Those counts are of places: each row has %d groups, and counts once for each.",
                places->each);
    return result->findings.failed ? ANTICLUST_ERROR_MEMORY : ANTICLUST_OK;
}

/* The wishes are met before the pairings, so their bounds hold. That of the objective would hold
 * only among equally good pairings, and is dropped. */
static anticlust_status tell_by_rows(const ac_places *places, const anticlust_result *found,
                                     const int32_t *scored, anticlust_result *result)
{
    result->outcome = found->outcome == ANTICLUST_OPTIMAL ? ANTICLUST_VALID : found->outcome;
    result->stop = found->stop == ANTICLUST_STOP_PROVED && found->count > 0
                       ? ANTICLUST_STOP_CONVERGED
                       : found->stop;
    AC_COPY(result->figures, found->figures, ANTICLUST_FIGURE_DIVERSITY_LOSS);
    AC_COPY(result->term_bounds, found->term_bounds, ANTICLUST_MAX_TERMS);
    AC_TRY(take_findings(places, &found->findings, result));
    if (found->count == 0)
        return ANTICLUST_OK;
    if (found->least)
        AC_TRY(ac_proved_sizes_set(result, found->least, found->greatest));
    ac_point point = found->points[found->knee];
    const int32_t *labels = scored ? scored : point.labels;
    for (int32_t k = 0; k < places->each; k++) {
        point.labels = (int32_t *)labels + (size_t)k * places->rows;
        AC_TRY(ac_result_add_point(result, &point));
    }
    result->assignments = places->each;
    return ac_report_pairings(&places->problem.spec, labels, result);
}

static anticlust_status run(anticlust_context *context, const anticlust_problem *given,
                            const int32_t *labels, ac_pool *pool, anticlust_result *result)
{
    ac_places *places;
    AC_TRY(ac_places_make(given, pool, &places));
    ac_request request = {.labels = labels ? ac_places_arrange(places, pool, labels) : NULL,
                          .values_only = true,
                          .effort = PLACES_EFFORT};
    AC_TRY(ac_pool_status(pool));
    const ac_term pairings = ac_pairings_wish(&places->problem.spec);
    places->problem.last_wish = places->each > 1 ? &pairings : NULL;
    anticlust_result *found;
    AC_TRY(ac_run_job(context, &places->problem, &request, &found));
    anticlust_status status = tell_by_rows(places, found, labels, result);
    anticlust_result_free(found);
    return status;
}

anticlust_status ac_run_places(anticlust_context *context, const anticlust_problem *given,
                               const int32_t *labels, anticlust_result **result)
{
    anticlust_context defaults = {.options = ac_default_options};
    context = context ? context : &defaults;
    anticlust_result *made =
        ac_result_new(given->spec.items, given->spec.groups, context->options.objective);
    ac_pool pool = {0};
    context->rows = given->spec.items;
    anticlust_status status =
        made ? run(context, given, labels, &pool, made) : ANTICLUST_ERROR_MEMORY;
    context->rows = 0;
    if (status == ANTICLUST_OK)
        *result = made;
    else
        anticlust_result_free(made);
    return ac_finish(context, ac_pool_end(&pool, status));
}
