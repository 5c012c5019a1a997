#include "result/result.h"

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
