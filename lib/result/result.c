#include "result/result.h"

#include <math.h>
#include <stdlib.h>

anticlust_result *ac_result_new(int32_t items, int32_t groups, int32_t objective)
{
    anticlust_result *result = malloc(sizeof *result);
    if (!result)
        return NULL;
    *result =
        (anticlust_result){.items = items, .groups = groups, .objective = objective, .knee = -1};
    for (int32_t measure = 0; measure < AC_MEASURES; measure++)
        result->bounds[measure] = NAN;
    for (int32_t term = 0; term < ANTICLUST_MAX_TERMS; term++)
        result->term_bounds[term] = NAN;
    for (int32_t figure = ANTICLUST_FIGURE_DIVERSITY_LOSS; figure < AC_FIGURES; figure++)
        result->figures[figure] = NAN;
    result->findings.at_fault = AC_TAKE(&result->pool, bool, groups);
    if (result->findings.at_fault)
        return result;
    free(result);
    return NULL;
}

anticlust_status ac_result_add_point(anticlust_result *result, const ac_point *point)
{
    ac_point *points = ac_grow(result->points, result->count, &result->capacity, sizeof *points);
    if (!points)
        return ANTICLUST_ERROR_MEMORY;
    result->points = points;
    result->pool.failed = false; /* an earlier failure lost nothing */
    int32_t *labels = AC_TAKE(&result->pool, int32_t, result->items);
    AC_TRY(ac_pool_status(&result->pool));
    points[result->count] = *point;
    points[result->count++].labels = AC_COPY(labels, point->labels, result->items);
    result->knee = AC_MAX(0, result->knee);
    return ANTICLUST_OK;
}

anticlust_status ac_result_add_finding(anticlust_result *result, const char *text, int32_t rule)
{
    ac_findings *findings = &result->findings;
    ac_finding *list = ac_grow(findings->list, findings->count, &findings->capacity, sizeof *list);
    if (!list)
        return ANTICLUST_ERROR_MEMORY;
    findings->list = list;
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (!copy)
        return ANTICLUST_ERROR_MEMORY;
    list[findings->count++] = (ac_finding){.text = memcpy(copy, text, size), .rule = rule};
    return ANTICLUST_OK;
}

void anticlust_result_free(anticlust_result *result)
{
    if (!result)
        return;
    ac_findings_free(&result->findings);
    ac_pool_free(&result->pool);
    free(result->points);
    free(result);
}
