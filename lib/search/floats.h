/* A model in floats, for annealing. The values are centred and scaled so that the differences
 * between moves keep as many digits as they can. */
#ifndef AC_FLOATS_H
#define AC_FLOATS_H

#include "search/gains.h"

typedef struct {
    const ac_model *model;
    size_t stride;
    float *rows;  /* one for each unit, with its pair values; then one for each slot, its base */
    float *costs; /* a row for each slot, or NULL */
    double scale; /* a power of two that makes a typical value about a quarter */
    double *centre, *slot_centre, *common, *sample;
} ac_floats;

ac_floats ac_floats_take(ac_pool *pool, const ac_model *model);

/* Converts the model. The partition only shows how large the terms that price moves are. */
void ac_floats_fill(ac_floats *floats, ac_partition *partition);

/* The numbers for a gain table, from these rows or an altered copy of them. */
static inline ac_numbers_float ac_numbers_in(const ac_floats *floats, const float *rows)
{
    return (ac_numbers_float){.pairs = rows,
                              .costs = floats->costs,
                              .stride = floats->stride,
                              .base = rows + floats->stride * floats->model->units,
                              .base_stride = floats->stride,
                              .scale = floats->scale};
}

#endif
