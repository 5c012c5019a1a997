/* A group's sum grows with the square of its size, so the best sizes lie at their limits, and no
 * search passes from one such pattern to another. A knapsack on an estimate of each size's worth
 * finds the best patterns, and noise lets the runs try the near-best ones too. */
#include "search/pattern.h"

static const double MOST_STEPS = 3e7;

/* What a search adds to a random group's sum grows about like this with its size. */
static double selection_gain(int32_t size)
{
    return size * pow(AC_MAX(0, size - 1), 0.6);
}

static int32_t spare_items(const ac_rules *rules)
{
    int32_t spare = rules->items;
    for (int32_t g = 0; g < rules->groups; g++)
        spare -= rules->least[g];
    return spare;
}

static double knapsack_steps(const ac_rules *rules)
{
    double choices = 0;
    for (int32_t g = 0; g < rules->groups; g++)
        choices += rules->greatest[g] - rules->least[g] + 1;
    return choices * spare_items(rules);
}

bool ac_sizes_need_choosing(const ac_search *search)
{
    const ac_rules *rules = search->rules;
    const ac_objective *objective = search->objective;
    bool sum_of_distances = objective->count == 1 && objective->terms->distance &&
                            objective->terms->weight > 0 && !objective->averaged;
    return sum_of_distances && rules->spec->sizing == AC_SIZE_LIMITS && rules->plain &&
           !ac_has_outside(rules) && !ac_sizes_fixed(rules) && knapsack_steps(rules) < MOST_STEPS;
}

typedef struct {
    double pair, selection, noise;
} worth;

static worth estimate_worth(const ac_model *model, const ac_partition *partition, double value,
                            ac_random *random)
{
    double mean = 0, pairs = 0, selection = 0;
    for (int32_t u = 0; u < model->units; u++)
        for (int32_t v = u + 1; v < model->units; v++)
            mean += ac_pairs_of(model, u)[v];
    mean /= (double)ac_pairs_among(model->units);
    for (int32_t g = 0; g < model->rules->groups; g++) {
        pairs += (double)ac_pairs_among(partition->size[g]);
        selection += selection_gain(partition->size[g]);
    }
    return (worth){mean, fmax(0, value - mean * pairs) / fmax(1, selection),
                   3 * mean * ac_random_real(random)};
}

/* `best` holds, for each number of spare items used, the worth of the groups so far. */
static void add_group(const ac_rules *rules, int32_t group, worth of, ac_random *random,
                      double *best, double *next, int32_t *taken)
{
    int32_t spare = spare_items(rules);
    for (int32_t used = 0; used <= spare; used++)
        next[used] = -INFINITY;
    for (int32_t size = rules->least[group]; size <= rules->greatest[group]; size++) {
        int32_t extra = size - rules->least[group];
        double value = of.pair * (double)ac_pairs_among(size) +
                       of.selection * selection_gain(size) + of.noise * ac_random_real(random);
        for (int32_t used = extra; used <= spare; used++)
            if (best[used - extra] + value > next[used]) {
                next[used] = best[used - extra] + value;
                taken[used] = extra;
            }
    }
    AC_COPY(best, next, spare + 1);
}

anticlust_status ac_draw_pattern(const ac_search *search, ac_partition *partition, double value,
                                 ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = search->rules;
    ac_pool pool = {0};
    size_t states = (size_t)spare_items(rules) + 1;
    double *best = AC_TAKE(&pool, double, 2 * states);
    int32_t *taken = AC_TAKE(&pool, int32_t, states * rules->groups);
    int32_t *sizes = AC_TAKE(&pool, int32_t, rules->groups);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    worth of =
        isnan(value) ? (worth){.pair = 1} : estimate_worth(search->model, partition, value, random);
    for (size_t used = 1; used < states; used++)
        best[used] = -INFINITY;
    for (int32_t g = 0; g < rules->groups; g++)
        add_group(rules, g, of, random, best, best + states, taken + g * states);
    for (int32_t g = rules->groups - 1, used = (int32_t)states - 1; g >= 0; g--) {
        sizes[g] = rules->least[g] + taken[g * states + used];
        used -= sizes[g] - rules->least[g];
    }
    ac_partition_shuffle(partition, sizes, random);
    ac_spend(budget,
             knapsack_steps(rules) + (isnan(value) ? 0 : 0.5 * rules->units * rules->units));
    return ac_pool_end(&pool, ANTICLUST_OK);
}
