/* Simulated annealing on a model, be it the whole problem or a window. Each unit in turn scans all
 * its swaps at once and makes the first that passes the Metropolis test, so a swap that is rejected
 * costs a fraction of a nanosecond. */
#ifndef AC_ANNEAL_H
#define AC_ANNEAL_H

#include "objective/close.h"
#include "search/penalties.h"
#include "search/pending.h"

/* One annealing run. Temperatures and losses are in the model's units. */
typedef struct {
    double hot, cold; /* the share of visits that end in a move downhill, at first and at last */
    double threshold; /* the dispersion to reach, or 0 */
    double penalty;   /* on a close pair at first, in typical losses; an infinite one stays so */
    double loss;      /* see ac_typical_loss */
    double temperature;
    double from, to; /* the part of the run, from 0 to 1, that one call carries out */
} ac_cooling;

typedef struct {
    const ac_model *model;
    ac_partition *partition;
    ac_floats floats;
    ac_gains_float gains;
    ac_penalties penalties;

    /* Gets the partitions passed that keep the threshold. NULL in a window. */
    ac_pending *pending;
    const ac_close_pairs *close; /* tells their dispersion, if it counts */
    int32_t separated;           /* how many of those pairs lie below the threshold */
    double offset;               /* from the gain table's value to the model's; NaN until needed */

    ac_random *random;
    float *noise;
    double *losses;
    bool sizes_vary;
    float temperature;
    int32_t moves, visits, downhill; /* since the table was loaded, and since the last steering */
    double work, lane_work;
} ac_annealer;

/* The annealer points into itself, so it stays where it is. */
void ac_annealer_take(ac_annealer *annealer, ac_pool *pool, const ac_model *model,
                      ac_partition *partition);

/* Call it once the model has been compiled, and the partition loaded. */
void ac_annealer_prepare(ac_annealer *annealer);

/* What a typical unit's best swap loses at the partition, among the swaps that keep the threshold.
 * At a local optimum it sets the first temperature, and a ceiling on the later ones. */
double ac_typical_loss(ac_annealer *annealer, double threshold, ac_random *random);

/* Sets the first temperature, once the loss is known, for a run of about so many sweeps. */
void ac_heat(ac_cooling *cooling, double sweeps);

/* Cools the partition over the budget's work or time, whichever passes faster, and leaves the last
 * temperature in `cooling`. Returns whether the partition keeps the threshold at the end. */
bool ac_anneal(ac_annealer *annealer, ac_cooling *cooling, ac_random *random, ac_budget *budget);

/* The work of a sweep, which is one visit to each of these units. `size` is that of a group. */
double ac_sweep_work(const ac_objective *objective, double units, double slots, double size);

#endif
