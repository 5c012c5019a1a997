/* A few units from each of some groups, laid out so that one product scores all their swaps for the
 * between-group sum of squares. A group's residual is the sum of its centred rows. */
#ifndef AC_BATCH_H
#define AC_BATCH_H

#include "search/tuning.h"
#include "search/variance/variance.h"

typedef struct {
    const ac_variance *search;
    int32_t width;
    float *vectors;    /* each unit's features */
    double *residuals; /* for each slot */
    ac_roster members; /* the movable units of each slot, those nearest the centre first */
} ac_group_sums;

static inline double ac_variance_coefficient(const ac_variance *search, int32_t slot)
{
    return ac_slot_coefficient(search->objective, search->rules, slot,
                               search->partition.size[slot]);
}

static inline float *ac_vector(const ac_group_sums *sums, int32_t unit)
{
    return sums->vectors + (size_t)unit * (size_t)sums->width;
}

static inline double *ac_residual(const ac_group_sums *sums, int32_t slot)
{
    return sums->residuals + (size_t)slot * (size_t)sums->width;
}

/* For a problem without rules: replaces the labels and writes the residuals, if the budget allows.
 */
anticlust_status ac_assign_in_batches(const ac_group_sums *sums, const int32_t *by_norm,
                                      ac_random *random, ac_budget *budget, bool *assigned);

typedef struct {
    const ac_group_sums *sums;
    const ac_kernels *kernels;
    ac_partition partition;
    const int32_t *slots;
    int32_t slot_count, count, stride;
    int32_t *first;         /* each slot's first entry */
    int32_t *place, *owner; /* each entry's place among the members, and its slot in this list */
    float *columns, *bias, *zeros, *score, *point;
    double *aim;
    int32_t *swaps, swap_count; /* pairs of entries, to undo */
    ac_budget *budget;
} ac_swap_batch;

ac_swap_batch ac_swap_batch_take(ac_pool *pool, const ac_group_sums *sums, int32_t entries,
                                 int32_t slots);

/* Takes up to `each` members of each slot: the most central, or with `random` an even sample. */
void ac_swap_batch_fill(ac_swap_batch *batch, const int32_t *slots, int32_t count, int32_t each,
                        ac_random *random);

/* Gives each entry its best swap with a later slot, if that gains. */
void ac_batch_descend(ac_swap_batch *batch);

/* Settles the slots one by one at the cost of the later ones, and undoes it all if nothing gained.
 */
void ac_batch_chain(ac_swap_batch *batch);

/* A slot's part of the between-group sum of squares. */
double ac_slot_imbalance(const ac_group_sums *sums, int32_t slot);

#endif
