#include "search/search.h"
#include "search/tuning.h"

#include "objective/evaluate.h"

static anticlust_status evaluate(const ac_search *search, const int32_t *labels, ac_pool *pool,
                                 ac_merit *merit)
{
    const ac_rules *rules = search->rules;
    int32_t *items = AC_TAKE(pool, int32_t, rules->items);
    ac_roster roster = ac_roster_take(pool, search->model ? rules->units : 0, rules->groups);
    AC_TRY(ac_pool_status(pool));
    if (search->model) {
        *merit = ac_model_evaluate(search->model, labels, &roster, items);
        return ANTICLUST_OK;
    }
    ac_labels_of_items(rules, labels, items);
    return ac_objective_evaluate(search->objective, items, merit);
}

anticlust_status ac_search_evaluate(const ac_search *search, const int32_t *labels, ac_merit *merit)
{
    ac_pool pool = {0};
    return ac_pool_end(&pool, evaluate(search, labels, &pool, merit));
}

anticlust_status ac_search_offer(ac_search *search, const int32_t *labels)
{
    ac_merit merit;
    AC_TRY(ac_search_evaluate(search, labels, &merit));
    AC_TRY(ac_front_add(&search->front, merit, labels, search->restarts));
    ac_search_report(search, &search->front);
    return ANTICLUST_OK;
}

void ac_search_report(const ac_search *search, const anticlust_archive *front)
{
    if (!search->reported || search->estimated || front->size == 0)
        return;
    bool valued = search->objective->goal != AC_BEST_DISPERSION;
    ac_run_note_best(search->run, valued ? ac_merit_of(front->entries[0]).value : NAN,
                     ac_merit_of(ac_front_last(front)).dispersion);
}

double ac_offer_work(const ac_search *search)
{
    if (search->model)
        return ac_model_evaluation_work(search->model);
    const ac_objective *objective = search->objective;
    double pairs = 0, work = 0;
    for (int32_t g = 0; g < search->rules->groups; g++)
        pairs += (double)ac_pairs_among(search->rules->target[g]);
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count; term++)
        work += term->distance ? ac_evaluation_work(term->distance, pairs)
                               : 50.0 * search->rules->items;
    return work;
}

bool ac_has_small_groups(const ac_rules *rules)
{
    return rules->items - rules->target[rules->groups] <= (int64_t)SMALL_GROUP_SIZE * rules->groups;
}

bool ac_reaches(double value, double bound)
{
    return value >= bound || (isfinite(bound) && value >= bound - AC_ROUNDING * fabs(bound));
}

bool ac_search_proved(const ac_search *search)
{
    if (search->complete || search->front.size == 0 || search->estimated)
        return search->complete;
    if (search->objective->goal == AC_BEST_DISPERSION)
        return ac_reaches(ac_merit_of(ac_front_last(&search->front)).dispersion,
                          search->bound.dispersion);
    double dispersion = search->bound.dispersion * (1 - AC_ROUNDING);
    return ac_reaches(ac_front_best_at(&search->front, dispersion), search->bound.value);
}

static double gap_around(const anticlust_archive *front, int32_t entry)
{
    return ac_merit_of(front->entries[entry + 1]).dispersion -
           ac_merit_of(front->entries[entry - 1]).dispersion;
}

void ac_thin_front(anticlust_archive *front, int32_t points)
{
    while (front->size > AC_MAX(2, points)) {
        int32_t crowded = 1;
        for (int32_t i = 2; i + 1 < front->size; i++)
            crowded = gap_around(front, i) < gap_around(front, crowded) ? i : crowded;
        ac_archive_drop(front, crowded);
    }
    if (points == 1 && front->size > 1)
        ac_archive_drop(front, 0);
}

void ac_draw_start(const ac_search *search, ac_repair *repair, ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = search->rules;
    ac_budget little = ac_budget_within(budget, 1e6 + 2e4 * rules->units);
    /* Only moves are held to the wishes that are no counters, and a new partition is not. */
    bool valid = !rules->keeps_wishes;
    if (valid) {
        ac_construct(repair, random, &little);
        valid = rules->plain || ac_repair_run(repair, 0, rules->most_cost, random, &little);
    }
    if (!valid) {
        ac_partition_load(&repair->partition, search->start);
        ac_shake(&repair->partition, rules->units, random);
    }
    ac_spend(budget, little.used);
}
