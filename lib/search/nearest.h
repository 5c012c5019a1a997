/* Dispersion under swaps, from each group's closest pair. Most updates take O(1). */
#ifndef AC_NEAREST_H
#define AC_NEAREST_H

#include "objective/model.h"

typedef struct {
    double distance;
    int32_t end[2];    /* -1 if there is no pair */
    double without[2]; /* the group's dispersion without that end, or NaN until asked for */
} ac_closest;

typedef struct {
    int32_t unit;
    double floor;
} ac_hidden_floor;

typedef struct {
    const ac_model *model;
    const int32_t *label;
    ac_roster roster; /* of the slots */
    int32_t *place;
    double *floor; /* for each unit: no pair in a group is closer than both its ends' floors */
    ac_hidden_floor *hidden;
    ac_closest *closest; /* for each slot, and an empty one after the last */
    int32_t tightest[3]; /* the slots with the closest pairs */
    int32_t *crowd[2];   /* for each end of the closest pair of all, and each slot: its members that
                            are as close to that end */
} ac_nearest;

ac_nearest ac_nearest_take(ac_pool *pool, const ac_model *model, const int32_t *label);
void ac_nearest_load(ac_nearest *state);

/* Call it once the two labels have changed places, with the gap that each has in its new group. */
void ac_nearest_swapped(ac_nearest *state, int32_t u, int32_t v, const double gaps[2]);

/* The dispersion with u and v taken out, and the least distance that a unit would meet in the
 * place of another. The dispersion after their swap is the least of the three. */
double ac_dispersion_without(ac_nearest *state, int32_t u, int32_t v);
double ac_gap_in_place_of(const ac_nearest *state, int32_t unit, int32_t other);

static inline const ac_closest *ac_closest_pair(const ac_nearest *state)
{
    return &state->closest[state->tightest[0]];
}

/* False if this end of the closest pair would meet a unit just as close in the place of `other`. */
static inline bool ac_end_finds_room(const ac_nearest *state, int end, int32_t other)
{
    const ac_closest *pair = ac_closest_pair(state);
    int32_t slot = state->label[other], crowd = state->crowd[end][slot];
    /* Without branches, which would be hard to predict. */
    int32_t leaving = ac_near_of(state->model, pair->end[end])[other] <= pair->distance;
    return (crowd <= leaving) | (slot == state->model->rules->groups);
}

#endif
