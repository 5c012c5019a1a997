/* Simulated annealing. Each unit in turn scans all its swaps at once, and makes the first that
 * passes the Metropolis test, so the rejected ones cost a fraction of a nanosecond each. */
#ifndef AC_ANNEAL_H
#define AC_ANNEAL_H

#include "base/random.h"
#include "search/landscape.h"
#include "search/pending.h"

typedef struct {
    ac_landscape land;
    ac_pending *pending;
    ac_random *random;
    float *noise;
    double *losses;
    bool sizes_vary;
    float temperature;
    int32_t moves, visits, downhill; /* since the last refresh, and the last steering */
} ac_annealer;

typedef struct {
    double hot, cold;  /* the share of visits that end in a move downhill, at first and at last */
    int32_t separated; /* how many close pairs to part */
    double penalty;    /* on each at first, in typical losses; an infinite one stays so */
} ac_cooling;

ac_annealer ac_annealer_take(ac_pool *pool, const ac_model *model, const ac_close_pairs *close,
                             ac_partition *partition, ac_pending *pending);

/* What a typical unit's best swap loses at the partition's partition, among the swaps that keep
 * `separated` pairs separated. It sets the first temperature, and a ceiling on the later ones. */
double ac_typical_loss(ac_annealer *annealer, int32_t separated, ac_random *random);

/* Cools the partition's partition over the budget's work or time, whichever passes faster. */
void ac_anneal(ac_annealer *annealer, ac_cooling cooling, double loss, ac_random *random,
               ac_budget *budget);

/* The work of one visit to every unit, about. */
double ac_sweep_work(const ac_model *model);

#endif
