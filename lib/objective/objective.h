/* What one search maximises: a weighted sum of terms and perhaps, beside it, the dispersion. */
#ifndef AC_OBJECTIVE_H
#define AC_OBJECTIVE_H

#include "objective/term.h"
#include "pareto/archive.h"

enum ac_goal {
    AC_BEST_VALUE,      /* the sum of the terms alone */
    AC_BEST_DISPERSION, /* the dispersion, with ties going to the sum */
    AC_WHOLE_FRONT
};

typedef struct {
    const ac_term *terms;
    int32_t count;
    enum ac_goal goal;
    bool averaged;
    const anticlust_distance *distance; /* the problem's own: it says which rows are near */
} ac_objective;

/* A value of the option "objective", as terms. */
typedef struct {
    const ac_term_kind *kind;
    enum ac_goal goal;
    int32_t measure; /* for a sum of squares, which features it is of; see ac_features */
} ac_preset;

const ac_preset *ac_preset_of(const ac_options *options);

/* Where a partition lies. A front holds these, in this order. */
typedef struct {
    double value;
    double dispersion; /* infinite where there is no pair, or it does not count */
} ac_merit;

static inline ac_merit ac_merit_of(const ac_entry *entry)
{
    return (ac_merit){.value = entry->values[0], .dispersion = entry->values[1]};
}

static inline anticlust_status ac_front_add(anticlust_archive *front, ac_merit merit,
                                            const int32_t *labels, int64_t origin)
{
    return ac_archive_insert(front, (double[]){merit.value, merit.dispersion}, labels, origin,
                             NULL);
}

static inline bool ac_counts_dispersion(const ac_objective *objective)
{
    return objective->goal != AC_BEST_VALUE;
}

/* Whether the groups of a subset are to match each other, and not all the items. */
static inline bool ac_matches_among_placed(const ac_objective *objective)
{
    return objective->terms->features && objective->terms->features->among_placed;
}

/* Whether it matches many columns of 0 and 1 that are mostly 0, such as labels. */
static inline bool ac_is_of_sparse_flags(const ac_objective *objective)
{
    const ac_features *features = objective->terms->features;
    return features && features->sparse_count > 0 && !features->sparse[0].one_each;
}

/* From the items' labels, exactly. */
anticlust_status ac_objective_evaluate(const ac_objective *objective, const int32_t *labels,
                                       ac_merit *merit);

/* Whether some term does not compile, and so has to price each move. */
bool ac_prices_moves(const ac_objective *objective);

/* The work of compiling a model of so many units, blocks and items: see ac_layout. */
double ac_compile_work(const ac_objective *objective, double units, double blocks, double items);

/* The ranks of wishes that have been met as far as they can be, but for those that are counters. */
typedef struct {
    int32_t count;
    ac_objective ranks[AC_RANKS];
    double rounding[AC_RANKS]; /* a change that is no change */
    /* Gains are refused too: one point that met a wish better would oust the rest of a front. */
    bool frozen;
} ac_wishes;

/* Makes the rules refuse each move that would lower one of them. */
void ac_keep_wishes(ac_rules *rules, const ac_wishes *wishes);

/* Whether all that it asks is groups that are each varied in the problem's own data. A good
 * partition then stays good when near rows change places. */
static inline bool ac_only_mixes(const ac_objective *objective)
{
    const ac_term *term = objective->terms;
    return objective->count == 1 && term->weight > 0 &&
           (term->features || term->distance == objective->distance);
}

#endif
