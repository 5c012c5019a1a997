#include "api/check.h"
#include "base/random.h"
#include "objective/evaluate.h"

anticlust_status anticlust_evaluate(anticlust_context *context, const anticlust_distance *distance,
                                    int32_t groups, const int32_t *labels, double *diversity,
                                    double *average_diversity, double *dispersion)
{
    ac_begin(context);
    AC_NEED(context, distance);
    AC_TRY(ac_check_labels(context, distance->items, groups, labels));
    ac_run run;
    ac_run_begin(&run, context);
    ac_run_stage(&run, "evaluate");
    ac_values values;
    AC_TRY(ac_run_end(&run, ac_evaluate(&run, distance, groups, labels, &values)));
    if (diversity)
        *diversity = values.diversity;
    if (average_diversity)
        *average_diversity = values.average;
    if (dispersion)
        *dispersion = isinf(values.dispersion) ? NAN : values.dispersion;
    return ANTICLUST_OK;
}

void anticlust_shuffle(uint64_t seed, uint64_t index, int32_t items, int32_t *labels)
{
    ac_random random = ac_random_for(seed, AC_FOR_RESTART, index);
    if (labels)
        ac_shuffle(&random, labels, items);
}
