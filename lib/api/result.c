#include "api/result.h"

#include <math.h>
#include <stdlib.h>

anticlust_result *ac_result_new(void)
{
    anticlust_result *result = calloc(1, sizeof *result);
    if (!result)
        return NULL;
    result->knee = -1;
    for (int32_t measure = 0; measure < AC_MEASURES; measure++)
        result->bounds[measure] = NAN;
    result->figures[ANTICLUST_FIGURE_DIVERSITY_LOSS] = NAN;
    result->figures[ANTICLUST_FIGURE_DISPERSION_LOSS] = NAN;
    return result;
}

void anticlust_result_free(anticlust_result *result)
{
    if (!result)
        return;
    ac_findings_free(&result->findings);
    ac_pool_free(&result->pool);
    free(result);
}

int32_t anticlust_result_outcome(const anticlust_result *result)
{
    return result ? result->outcome : 0;
}

int32_t anticlust_result_stop(const anticlust_result *result)
{
    return result ? result->stop : 0;
}

int32_t anticlust_result_findings(const anticlust_result *result)
{
    return result ? result->findings.count : 0;
}

static bool below(int32_t index, int32_t count)
{
    return index >= 0 && index < count;
}

const char *anticlust_result_finding(const anticlust_result *result, int32_t finding)
{
    return below(finding, anticlust_result_findings(result)) ? result->findings.list[finding].text
                                                             : NULL;
}

int32_t anticlust_result_finding_rule(const anticlust_result *result, int32_t finding)
{
    return below(finding, anticlust_result_findings(result)) ? result->findings.list[finding].rule
                                                             : 0;
}

int32_t anticlust_result_points(const anticlust_result *result)
{
    return result ? result->count : 0;
}

static bool has_point(const anticlust_result *result, int32_t point)
{
    return result && below(point, result->count);
}

const int32_t *anticlust_result_labels(const anticlust_result *result, int32_t point)
{
    return has_point(result, point) ? result->points[point].labels : NULL;
}

int32_t anticlust_result_knee(const anticlust_result *result)
{
    return result ? result->knee : -1;
}

int64_t anticlust_result_origin(const anticlust_result *result, int32_t point)
{
    return has_point(result, point) ? result->points[point].origin : 0;
}

/* Inside, a dispersion with no pair and a bound that is not known are infinite. */
static double finite_or_nan(double value)
{
    return isfinite(value) ? value : NAN;
}

double anticlust_result_value(const anticlust_result *result, int32_t point, int32_t measure)
{
    bool known = has_point(result, point) && below(measure, AC_MEASURES);
    return known ? finite_or_nan(result->points[point].values[measure]) : NAN;
}

double anticlust_result_estimate(const anticlust_result *result, int32_t point, int32_t measure)
{
    bool known = has_point(result, point) && below(measure, AC_MEASURES);
    return known ? finite_or_nan(result->points[point].estimates[measure]) : NAN;
}

double anticlust_result_bound(const anticlust_result *result, int32_t measure)
{
    return result && below(measure, AC_MEASURES) ? finite_or_nan(result->bounds[measure]) : NAN;
}

double anticlust_result_figure(const anticlust_result *result, int32_t figure)
{
    return result && below(figure, AC_FIGURES) ? result->figures[figure] : NAN;
}
