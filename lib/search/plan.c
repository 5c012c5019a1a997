/* No one setting suits all data, so each run draws its own. */
#include "search/plan.h"

#include "search/pattern.h"
#include "search/tuning.h"

/* Evenly on a logarithmic scale. */
static double between(ac_random *random, double least, double most)
{
    return least * pow(most / least, ac_random_real(random));
}

static bool chance(ac_random *random, double probability)
{
    return ac_random_real(random) < probability;
}

/* Where on the front to work, from 0 to 1. A shard mostly keeps to its own part. */
static double draw_place(const ac_options *options, ac_random *random)
{
    double place = ac_random_real(random);
    return chance(random, OWN_PART_CHANCE) ? (options->shard.index + place) / options->shard.count
                                           : place;
}

/* The dispersion of a point, or just above it. Two points are drawn and the one that was found
 * later is taken, because the front is likelier to improve where it last did. */
static double threshold_of_a_point(const ac_search *search, ac_random *random)
{
    const ac_entry *later = NULL;
    for (int draw = 0; draw < 2; draw++) {
        int32_t entry = (int32_t)(draw_place(search->run->options, random) * search->front.size);
        if (!later || search->front.entries[entry]->origin > later->origin)
            later = search->front.entries[entry];
    }
    double dispersion = ac_merit_of(later).dispersion;
    bool beyond = dispersion < search->bound.dispersion && chance(random, BEYOND_A_POINT_CHANCE);
    return beyond ? nextafter(dispersion, INFINITY) : dispersion;
}

/* Any dispersion along the front, so that wide gaps get their share, or now and then one just above
 * the largest. */
static double threshold_in_between(const ac_search *search, ac_random *random)
{
    double bottom = ac_merit_of(search->front.entries[0]).dispersion;
    double top = ac_merit_of(ac_front_last(&search->front)).dispersion;
    double place = 1.1 * draw_place(search->run->options, random);
    if (!isfinite(top))
        return 0;
    if (place < 1)
        return bottom + (top - bottom) * place;
    return top < search->bound.dispersion ? nextafter(top, INFINITY) : top;
}

/* Rules and size limits can wall a partition in, so some runs begin elsewhere. */
static double afresh_chance(const ac_search *search)
{
    if (!ac_counts_dispersion(search->objective))
        return AFRESH_CHANCE;
    return ac_sizes_need_choosing(search) ? AFRESH_WITH_SIZES
           : search->rules->plain         ? 0
                                          : AFRESH_UNDER_RULES;
}

static void aim_along_front(const ac_search *search, int64_t index, ac_plan *plan)
{
    const anticlust_archive *front = &search->front;
    ac_random *random = &plan->random;
    /* The most dispersed point was found with little regard for the value, so it is seen to often.
     */
    bool at_top = search->objective->goal == AC_BEST_DISPERSION || index % 4 == 0;
    double threshold = at_top ? ac_merit_of(ac_front_last(front)).dispersion
                       : chance(random, AT_A_POINT_CHANCE) ? threshold_of_a_point(search, random)
                                                           : threshold_in_between(search, random);
    int32_t entry = AC_MIN(front->size - 1, ac_front_reaching(front, threshold));
    plan->afresh = !at_top && chance(random, afresh_chance(search));
    /* Near the largest dispersion, a run that once breaks the threshold seldom meets it again. */
    bool strict = !plan->afresh && ac_merit_of(front->entries[entry]).dispersion >= threshold &&
                  (index == 0 ||
                   chance(random, entry == front->size - 1 ? STRICT_AT_TOP_CHANCE : STRICT_CHANCE));
    plan->from =
        front->entries[entry - (!strict && entry > 0 && chance(random, FROM_BELOW_CHANCE))];
    plan->cooling.penalty = strict ? INFINITY : between(random, PENALTY_LEAST, PENALTY_MOST);
    if (chance(random, WARM_CHANCE))
        plan->cooling.hot = between(random, WARM_LEAST, WARM_MOST);
    plan->cooling.threshold = threshold;
}

ac_plan ac_plan_run(const ac_search *search, int64_t index, bool for_value)
{
    const ac_options *options = search->run->options;
    ac_plan plan = {.number = options->shard.index + index * options->shard.count,
                    .from = search->front.entries[0]};
    plan.random = ac_random_for((uint64_t)options->seed, AC_FOR_PLAN, (uint64_t)plan.number);
    plan.cooling = (ac_cooling){.hot = between(&plan.random, HOT_LEAST, HOT_MOST),
                                .cold = fmin(COLD, LAST_MOVES_PER_SWEEP / search->rules->movable),
                                .penalty = INFINITY,
                                .to = 1};
    if (for_value)
        plan.afresh = index > 0 && chance(&plan.random, afresh_chance(search));
    else
        aim_along_front(search, index, &plan);
    return plan;
}
