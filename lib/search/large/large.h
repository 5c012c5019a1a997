/* Searches that store no matrix. They swap units of equal weight, so every size stays as it is. */
#ifndef AC_LARGE_H
#define AC_LARGE_H

#include "base/random.h"
#include "objective/features.h"
#include "pareto/archive.h"
#include "rules/partition.h"

typedef struct {
    ac_run *run;
    const ac_rules *rules;
    const anticlust_distance *distance;
    bool averaged;
    bool given;             /* the start is the caller's, and is built on */
    ac_partition partition; /* without counters, only its labels and sizes are kept up */
    ac_random random;
    int64_t passes;
    ac_roster blocks; /* each unit's items; for distances only */
    int32_t *order;   /* the units, with near ones close together; for distances only */
} ac_large;

/* Variance and k-plus. */
anticlust_status ac_match_means(ac_large *search, const ac_features *features, ac_budget *budget);

/* Reorders units so that near ones come together, down to runs of `leaf`. */
anticlust_status ac_order_by_nearness(const ac_large *search, int32_t *units, int32_t count,
                                      int32_t leaf, ac_random *random, ac_budget *budget);

/* Deals the labels of units that the rules cannot tell apart evenly along `order`. */
anticlust_status ac_stratify(ac_large *search);

anticlust_status ac_raise_diversity(ac_large *search, ac_budget *budget);

/* Adds the partition in hand to `front`, then others that trade diversity for dispersion. */
anticlust_status ac_raise_dispersion(ac_large *search, ac_budget *budget, anticlust_archive *front);

static inline double ac_large_coefficient(const ac_large *search, int32_t slot)
{
    if (slot == search->rules->groups)
        return 0;
    return search->averaged ? 1.0 / AC_MAX(1, search->partition.size[slot]) : 1;
}

static inline bool ac_may_swap(ac_partition *partition, int32_t u, int32_t v)
{
    const ac_rules *rules = partition->rules;
    ac_move move = ac_exchange(partition, u, v);
    return rules->plain ||
           (rules->unit_size[u] == rules->unit_size[v] && ac_partition_permits(partition, &move));
}

static inline void ac_make_swap(ac_partition *partition, int32_t u, int32_t v)
{
    ac_move move = ac_exchange(partition, u, v);
    if (partition->rules->counters)
        ac_partition_apply(partition, &move);
    else
        ac_swap(&partition->label[u], &partition->label[v]);
}

/* Whether the passes asked for are done. */
static inline bool ac_passes_done(const ac_large *search)
{
    return search->run->options->restarts && search->passes >= search->run->options->restarts;
}

#endif
