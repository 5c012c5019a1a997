/* Every objective as one stored form. A group's total is the sum of `inner` over its units and of
 * `sums` over its pairs of units; the value adds up the totals, each over its size if averaged.
 * Variance is minus the between-group sum of squares, which has that form with products. */
#ifndef AC_MODEL_H
#define AC_MODEL_H

#include "objective/features.h"
#include "rules/rules.h"

#include <math.h>

typedef struct {
    const ac_rules *rules;
    const ac_kernels *kernels;
    int32_t units;
    bool averaged;
    const double *sums, *inner;
    /* The least distance between two units and within one; NULL if dispersion does not count. */
    const double *near, *inner_near;
} ac_model;

/* May give `distance` a matrix that lives in the pool. */
anticlust_status ac_model_of_distances(ac_run *run, anticlust_distance *distance,
                                       const ac_rules *rules, bool averaged, bool dispersion,
                                       ac_pool *pool, ac_model *model);
anticlust_status ac_model_of_features(ac_run *run, const ac_features *features,
                                      const ac_rules *rules, ac_pool *pool, ac_model *model);

/* Writes the value and the dispersion, with the same bits however the groups are numbered.
 * `roster` is scratch for the groups. Returns the work done. */
double ac_model_evaluate(const ac_model *model, const int32_t *labels, ac_roster *roster,
                         double values[2]);

static inline const double *ac_row(const ac_model *model, const double *matrix, int32_t unit)
{
    return matrix + (size_t)unit * (size_t)model->units;
}

/* Whether every slot has the same coefficient, whatever moves are made. */
bool ac_coefficients_equal(const ac_model *model);

/* What a slot's total is multiplied by. */
static inline double ac_coefficient(const ac_model *model, int32_t slot, int32_t size)
{
    return slot == model->rules->groups ? 0 : model->averaged ? 1.0 / AC_MAX(1, size) : 1;
}

#endif
