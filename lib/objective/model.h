/* An objective compiled for the searches, for the whole problem or for one window of it.
 *
 * A group's total is the sum of `inner` over its units and of `pairs` over its pairs of units. The
 * value is the sum of the totals, each divided by its group's size if averaged, less the units'
 * costs, plus the terms that do not compile. */
#ifndef AC_MODEL_H
#define AC_MODEL_H

#include "objective/objective.h"

#include <math.h>

/* The items that a model is compiled from, in blocks. The first blocks are its units. In a window,
 * one block for each slot follows: the items that are held there. A last one may be a sample. */
struct ac_layout {
    const ac_roster *blocks;
    const int32_t *group_of; /* each of the model's groups in the problem; NULL if the same */
    int32_t workers;
};

struct ac_model {
    const ac_objective *objective;
    const ac_rules *rules;
    const ac_kernels *kernels;
    int32_t units;
    bool averaged;
    bool priced; /* some term prices each move itself */

    /* A row for each unit, with a cell for each block of the layout. */
    size_t stride;
    double *pairs, *inner;
    double *near,
        *inner_near; /* the least distances; `near` is NULL if dispersion does not count */

    double *costs;      /* a row for each slot, with a cell for each unit; or NULL */
    double *held_total; /* each slot's total over its held items alone; NULL unless it matters */
};

/* The whole problem. May give `distance`, which is the objective's, a matrix in the pool. */
anticlust_status ac_model_of(ac_run *run, const ac_objective *objective,
                             anticlust_distance *distance, const ac_rules *rules, ac_pool *pool,
                             ac_model *model);

/* What that would take. */
double ac_model_bytes(const ac_objective *objective, const ac_rules *rules);

/* Room for a model of these rules' units and slots, and of so many blocks. */
ac_model ac_model_take(ac_run *run, ac_pool *pool, const ac_objective *objective,
                       const ac_rules *rules, int32_t blocks);

/* Fills that room for the units that the rules have now. */
anticlust_status ac_model_compile(ac_model *model, const ac_layout *layout);

/* For a whole problem. It has the same bits however the groups are numbered, unless a term tells
 * them apart. `roster` is scratch for the groups, `items` for one group's items. */
ac_merit ac_model_evaluate(const ac_model *model, const int32_t *labels, ac_roster *roster,
                           int32_t *items);
double ac_model_evaluation_work(const ac_model *model);

/* The weighted value that the terms which do not compile give a group, or the change in it. */
double ac_priced_value(const ac_model *model, int32_t group, int32_t count, const int32_t *items);
double ac_priced_change(const ac_model *model, ac_partition *partition, const ac_move *move);

/* Whether every slot has the same coefficient, whatever moves are made. */
bool ac_coefficients_equal(const ac_model *model);

static inline const double *ac_pairs_of(const ac_model *model, int32_t unit)
{
    return model->pairs + (size_t)unit * model->stride;
}

static inline const double *ac_near_of(const ac_model *model, int32_t unit)
{
    return model->near + (size_t)unit * model->stride;
}

static inline double ac_cost_of(const ac_model *model, int32_t unit, int32_t slot)
{
    return model->costs ? model->costs[(size_t)slot * model->stride + unit] : 0;
}

/* What a slot's total is multiplied by. Those left out count for nothing, unless the groups are to
 * match each other: centred features that are left out add up to minus those that are placed, so
 * the outside then gives back what the groups lose by their common distance from the centre. A
 * window does not see all of the outside, and so aims at the centre. */
static inline double ac_slot_coefficient(const ac_objective *objective, const ac_rules *rules,
                                         int32_t slot, int32_t size)
{
    if (slot < rules->groups)
        return objective->averaged ? 1.0 / AC_MAX(1, size) : 1;
    return ac_matches_among_placed(objective) && !rules->held
               ? -1.0 / AC_MAX(1, rules->items - size)
               : 0;
}

static inline double ac_coefficient(const ac_model *model, int32_t slot, int32_t size)
{
    return ac_slot_coefficient(model->objective, model->rules, slot, size);
}

#endif
