/* The gain table: for each slot and unit, what the unit adds to the slot's total. It prices a move
 * in O(1), scans all of a unit's swaps with vector instructions, and makes a move in O(n).
 * Interchange keeps it in doubles, and annealing in floats. */
#ifndef AC_GAINS_H
#define AC_GAINS_H

#include "objective/model.h"

/* What a move does to the total of each slot that it touches, and to the value. */
typedef struct {
    ac_slots slots;
    double change[2 * AC_MOVE_UNITS];
    double gain;
} ac_effect;

#define NAMED(name) name##_double
#define REAL double
#include "search/gains_declared.h"

#define NAMED(name) name##_float
#define REAL float
#include "search/gains_declared.h"

/* A table of doubles reads the model as it is. */
static inline ac_numbers_double ac_numbers_of(const ac_model *model)
{
    return (ac_numbers_double){.pairs = model->pairs,
                               .costs = model->costs,
                               .stride = model->stride,
                               .base = model->inner,
                               .scale = 1};
}

#endif
