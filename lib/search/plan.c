#include "search/plan.h"

#include "search/pattern.h"

/* No one setting suits all data, so each run draws its own from these ranges. */
static const double HOT[] = {0.2, 0.48}, WARM[] = {0.04, 0.2}, PENALTY[] = {1.5, 12};
static const double COLD = 0.01;

static double between(ac_random *random, const double range[2])
{
    return range[0] * pow(range[1] / range[0], ac_random_real(random));
}

static bool chance(ac_random *random, double probability)
{
    return ac_random_real(random) < probability;
}

/* Where on the front to work, from 0 to 1. A shard mostly keeps to its own part. */
static double draw_place(const ac_options *options, ac_random *random)
{
    double place = ac_random_real(random);
    return chance(random, 0.75) ? (options->shard.index + place) / options->shard.count : place;
}

/* That of a point or just above it. Of two points, the one found later: the front still moves
 * there. */
static double demand_of_a_point(const ac_search *search, ac_random *random)
{
    const ac_entry *later = NULL;
    for (int draw = 0; draw < 2; draw++) {
        int32_t entry = (int32_t)(draw_place(search->run->options, random) * search->front.size);
        if (!later || search->front.entries[entry]->origin > later->origin)
            later = search->front.entries[entry];
    }
    if (later == search->front.entries[0] && chance(random, 0.4))
        return 0;
    bool beyond = later->values[1] < search->bounds[1] && chance(random, 0.3);
    return beyond ? nextafter(later->values[1], INFINITY) : later->values[1];
}

/* Any dispersion along the front, or just beyond either end, so that wide gaps get their share. */
static double demand_in_between(const ac_search *search, ac_random *random)
{
    double bottom = search->front.entries[0]->values[1];
    double top = ac_front_last(&search->front)->values[1];
    double place = 1.2 * draw_place(search->run->options, random) - 0.1;
    if (place < 0 || !isfinite(top))
        return 0;
    if (place < 1)
        return bottom + (top - bottom) * place;
    return top < search->bounds[1] ? nextafter(top, INFINITY) : top;
}

static void aim_along_front(const ac_search *search, int64_t index, ac_plan *plan)
{
    const anticlust_archive *front = &search->front;
    ac_random *random = &plan->random;
    /* The most dispersed point was found with no regard for diversity, so it is seen to often. */
    bool at_top = search->run->options->objective == AC_DISPERSION || index % 4 == 0;
    double demand = at_top                ? ac_front_last(front)->values[1]
                    : chance(random, 0.5) ? demand_of_a_point(search, random)
                                          : demand_in_between(search, random);
    int32_t entry = AC_MIN(front->size - 1, ac_front_reaching(front, demand));
    /* Rules and size limits can wall a partition in, so some runs begin elsewhere. */
    double afresh = ac_sizes_need_choosing(search->model) ? 0.4
                    : search->model->rules->plain         ? 0
                                                          : 0.15;
    plan->afresh = !at_top && chance(random, afresh);
    /* Near the largest dispersion, a run that once breaks the demand seldom meets it again. */
    bool strict = !plan->afresh && front->entries[entry]->values[1] >= demand &&
                  (index == 0 || chance(random, entry == front->size - 1 ? 0.5 : 0.15));
    plan->from = front->entries[entry - (!strict && entry > 0 && chance(random, 0.15))];
    plan->cooling.penalty = strict ? INFINITY : between(random, PENALTY);
    /* Most runs melt the partition; some keep its outline, and mend its details. */
    if (chance(random, 0.2))
        plan->cooling.hot = between(random, WARM);
    plan->cooling.separated = ac_pairs_below(search->close, demand);
}

ac_plan ac_plan_run(const ac_search *search, int64_t index)
{
    const ac_options *options = search->run->options;
    ac_plan plan = {.number = options->shard.index + index * options->shard.count,
                    .from = search->front.entries[0]};
    plan.random = ac_random_for((uint64_t)options->seed, AC_FOR_PLAN, (uint64_t)plan.number);
    plan.cooling = (ac_cooling){between(&plan.random, HOT), COLD, 0, INFINITY};
    if (search->close)
        aim_along_front(search, index, &plan);
    else
        plan.afresh = index > 0 && chance(&plan.random, 0.7);
    return plan;
}
