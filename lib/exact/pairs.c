/* The front of pairs: both its ends exactly, and points between them while the budget lasts. */
#include "exact/pairs.h"

/* Where those points are sought, as shares of the way from the first one's dispersion. */
static const double BETWEEN[] = {0.7, 0.9, 0.4};

typedef struct {
    ac_pairing pairs;
    int32_t *mate, *widest; /* two matchings */
    int32_t *labels, *sizes;
} pair_front;

bool ac_makes_pairs(const ac_rules *rules, const ac_objective *objective)
{
    if (rules->units < rules->items || rules->groups != (rules->items + 1) / 2 ||
        rules->placements || ac_has_outside(rules) || rules->spec->groups_differ ||
        ac_prices_moves(objective) || rules->keeps_wishes ||
        (rules->most_cost > 0 && rules->most_cost < INT64_MAX))
        return false;
    for (int32_t g = 0; g < rules->groups; g++)
        if (rules->greatest[g] > 2)
            return false;
    return true;
}

static void match_as_labelled(pair_front *self, const int32_t *labels)
{
    const ac_rules *rules = self->pairs.search->rules;
    int32_t *first = memset(self->labels, -1, (size_t)rules->groups * sizeof *first);
    for (int32_t u = 0; u < rules->units; u++) {
        int32_t other = first[labels[u]];
        self->sizes[labels[u]]++;
        first[labels[u]] = u;
        self->mate[u] = other < 0 ? rules->units : other;
        if (other >= 0)
            self->mate[other] = u;
    }
    for (int32_t u = 0; u < rules->units; u++)
        self->mate[self->mate[u]] = u;
}

/* Whoever stays alone takes the group that is the smaller one in the start. */
static anticlust_status offer(const pair_front *self, const int32_t *mate)
{
    const ac_rules *rules = self->pairs.search->rules;
    int32_t next[3] = {0};
    for (int32_t u = 0; u < rules->units; u++) {
        int32_t size = 1 + (mate[u] < rules->units);
        if (mate[u] < u)
            continue;
        while (self->sizes[next[size]] != size)
            next[size]++;
        self->labels[u] = self->labels[mate[u]] = next[size]++;
    }
    return ac_search_offer(self->pairs.search, self->labels);
}

static anticlust_status find_point(pair_front *self, double threshold)
{
    double bound;
    AC_COPY(self->mate, self->widest, self->pairs.count);
    AC_TRY(ac_best_matching(&self->pairs, threshold, self->mate, &bound));
    return offer(self, self->mate);
}

static anticlust_status find_front(pair_front *self, ac_merit *bound)
{
    ac_search *search = self->pairs.search;
    enum ac_goal goal = search->objective->goal;
    match_as_labelled(self, search->start);
    if (goal != AC_BEST_VALUE) {
        AC_COPY(self->widest, self->mate, self->pairs.count);
        AC_TRY(ac_widest_matching(&self->pairs, self->widest, &bound->dispersion));
        AC_TRY(offer(self, self->widest));
    }
    if (goal != AC_BEST_DISPERSION) {
        AC_TRY(ac_best_matching(&self->pairs, 0, self->mate, &bound->value));
        AC_TRY(offer(self, self->mate));
    }
    if (goal == AC_BEST_VALUE)
        return ANTICLUST_OK;
    double first = ac_merit_of(search->front.entries[0]).dispersion;
    double last = ac_dispersion_of_pairs(&self->pairs, self->widest);
    AC_TRY(find_point(self, last));
    for (size_t i = 0; i < sizeof BETWEEN / sizeof *BETWEEN && goal == AC_WHOLE_FRONT; i++)
        if (first < last && self->pairs.budget->used < self->pairs.budget->limit / 8)
            AC_TRY(find_point(self, first + BETWEEN[i] * (last - first)));
    return ANTICLUST_OK;
}

anticlust_status ac_match_pairs(ac_search *search, ac_budget *budget, ac_merit *bound)
{
    const ac_rules *rules = search->rules;
    ac_pool pool = {0};
    int32_t count = 2 * rules->groups;
    pair_front self = {.pairs = {search, budget, count, AC_TAKE(&pool, int32_t, rules->counters)},
                       .mate = AC_TAKE(&pool, int32_t, count),
                       .widest = AC_TAKE(&pool, int32_t, count),
                       .labels = AC_TAKE(&pool, int32_t, count),
                       .sizes = AC_TAKE(&pool, int32_t, rules->groups)};
    *bound = (ac_merit){INFINITY, INFINITY};
    ac_run_stage(search->run, "proof");
    return ac_pool_end(&pool, pool.failed ? ANTICLUST_ERROR_MEMORY : find_front(&self, bound));
}
