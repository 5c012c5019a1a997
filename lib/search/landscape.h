/* The annealer's state: the model in floats, less a penalty on each close pair that must be
 * separated. A move is priced in O(1) and made in O(n). */
#ifndef AC_LANDSCAPE_H
#define AC_LANDSCAPE_H

#include "objective/close.h"
#include "rules/partition.h"

typedef struct {
    const ac_model *model;
    const ac_close_pairs *close;
    ac_partition *partition;
    size_t stride;
    bool weighted;         /* the slots' coefficients may differ */
    double scale, *centre; /* the floats are the model's cells, centred and scaled */
    float *matrix, *inner, *zeros;
    float *table;        /* for each slot and unit: what the unit adds to the slot's total */
    float *own, *weight; /* for each unit: that times the coefficient, and the coefficient */
    float *coefficient, *to_group;
    double *total, *fines; /* for each slot: its total with the penalties, and their sum */

    int32_t separated,
        conflicts; /* the close pairs that must be separated, and those that are not */
    float *penalty;
    double value, offset; /* the model's value is offset + value / scale */
    double work, lane_work;
} ac_landscape;

/* What a move does to each slot's total. */
typedef struct {
    ac_slots slots;
    double change[2 * AC_MOVE_UNITS];
    double gain;
} ac_effect;

ac_landscape ac_landscape_take(ac_pool *pool, const ac_model *model, const ac_close_pairs *close,
                               ac_partition *partition);

/* Fills the matrix, unless the run is over first. */
void ac_landscape_prepare(ac_landscape *land, ac_run *run);

/* Starts from the partition's partition, with the same penalty on each of the first `separated`
 * pairs. */
void ac_landscape_load(ac_landscape *land, int32_t separated, float penalty);

/* Computes the tables afresh, which clears their rounding drift. */
void ac_landscape_refresh(ac_landscape *land);

void ac_landscape_penalise(ac_landscape *land, int32_t edge, float penalty);
ac_scan_float ac_landscape_scan(ac_landscape *land, int32_t unit);
ac_effect ac_landscape_price(const ac_landscape *land, const ac_move *move);
void ac_landscape_move(ac_landscape *land, const ac_move *move, const ac_effect *effect);

/* The work of one unit in a scan, which rises once the matrix no longer fits the cache. */
static inline double ac_lane_work(const ac_model *model)
{
    return 0.17 + 0.25 * fmax(0, fmin(1, (model->units - 1000) / 3000.0));
}

static inline bool ac_in_conflict(const ac_landscape *land, int32_t edge)
{
    ac_edge ends = land->close->graph.edges[edge];
    const int32_t *label = land->partition->label;
    return label[ends.first] == label[ends.second] &&
           label[ends.first] < land->model->rules->groups;
}

#endif
