#include "search/search.h"

double ac_default_work(int32_t units)
{
    /* About 2 s at 500 units and 12 s at 5,000, on one core. */

    return fmin(2e10, 4e6 * (units <= 500 ? units : 500 * pow(units / 500.0, 0.75)));
}

anticlust_status ac_search_offer(ac_search *search, const int32_t *labels)
{
    ac_pool pool = {0};
    ac_roster roster = ac_roster_take(&pool, search->model->units, search->model->rules->groups);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    double values[2];
    ac_model_evaluate(search->model, labels, &roster, values);
    return ac_pool_end(&pool,
                       ac_archive_insert(&search->front, values, labels, search->restarts, NULL));
}

bool ac_reaches(double value, double bound)
{
    return value >= bound || (isfinite(bound) && value >= bound - AC_ROUNDING * fabs(bound));
}

bool ac_search_proved(const ac_search *search)
{
    if (search->complete || search->front.size == 0)
        return search->complete;
    if (search->run->options->objective == AC_DISPERSION)
        return ac_reaches(ac_front_last(&search->front)->values[1], search->bounds[1]);
    double dispersion = search->bounds[1] * (1 - AC_ROUNDING);
    return ac_reaches(ac_front_best_at(&search->front, dispersion), search->bounds[0]);
}

void ac_shake(ac_partition *partition, int32_t swaps, ac_random *random)
{
    int32_t movable = partition->rules->movable;
    for (int64_t tries = movable ? 16 * (int64_t)swaps : 0; tries > 0 && swaps > 0; tries--) {
        int32_t u = ac_random_below(random, movable), v = ac_random_below(random, movable);
        ac_move move = ac_exchange(partition, u, v);
        if (partition->label[u] != partition->label[v] && ac_partition_permits(partition, &move)) {
            ac_partition_apply(partition, &move);
            swaps--;
        }
    }
}

void ac_draw_start(const ac_search *search, ac_repair *repair, ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = search->model->rules;
    ac_budget little = ac_budget_within(budget, 1e6 + 2e4 * rules->units);
    ac_construct(repair, random, &little);
    if (!rules->plain && !ac_repair_run(repair, 0, rules->most_repeats, random, &little)) {
        ac_partition_load(&repair->partition, search->start);
        ac_shake(&repair->partition, rules->units, random);
    }
    ac_spend(budget, little.used);
}
