/* A swap can raise dispersion only by moving an end of the closest pair. Any other swap that gains
 * no value is dominated by the partition in hand, so a vector scan for gains misses nothing. */
#include "search/interchange.h"

#include "base/self_check.h"

ac_interchange ac_interchange_take(ac_pool *pool, const ac_model *model, ac_partition *partition,
                                   ac_pending *pending)
{
    ac_interchange search = {.gains = ac_gains_take_double(pool, model, partition),
                             .nearest = ac_nearest_take(pool, model, partition->label),
                             .pending = pending};
    search.gains.numbers = ac_numbers_of(model);
    return search;
}

static void load(ac_interchange *search)
{
    ac_gains_double *gains = &search->gains;
    const ac_model *model = gains->model;
    ac_gains_load_double(gains);
    double magnitude = 0;
    /* Its sum to another group keeps the margin above 0 when the value itself is 0. */
    for (int32_t u = 0; u < model->units; u++)
        magnitude +=
            fabs(gains->own[u]) +
            gains->coefficient[0] * fabs(ac_sums_of_double(gains, u % model->rules->groups)[u]);
    for (int32_t g = 0; model->priced && g < model->rules->groups; g++) {
        int32_t count = ac_items_after(gains->partition, &(ac_move){0}, g);
        double value = ac_priced_value(model, g, count, gains->partition->items);
        gains->value += value;
        magnitude += 4 * fabs(value);
    }
    search->pending->margin = AC_ROUNDING * magnitude / 4;
    ac_nearest_load(&search->nearest);
    search->work = 0.5 * model->units * (double)model->units * (1 + 2.0 / model->rules->slots);
}

static inline void update_own(ac_interchange *search, int32_t slot)
{
    const ac_roster *roster = &search->nearest.roster;
    const double *sums = ac_sums_of_double(&search->gains, slot),
                 coefficient = search->gains.coefficient[slot];
    for (int32_t at = roster->first[slot]; at < roster->first[slot + 1]; at++)
        search->gains.own[roster->members[at]] = coefficient * sums[roster->members[at]];
}

static void apply(ac_interchange *search, const ac_move *swap, const ac_effect *effect,
                  const double gaps[2])
{
    const ac_model *model = search->gains.model;
    /* Where two groups hold much of the table, a vector pass over all units is the quicker way. */
    bool few_groups = model->rules->slots <= 8;
    ac_gains_apply_double(&search->gains, swap, effect, few_groups);
    ac_nearest_swapped(&search->nearest, swap->unit[0], swap->unit[1], gaps);
    if (!few_groups) {
        update_own(search, swap->to[0]);
        update_own(search, swap->to[1]);
    }
    search->work += 150 + model->units * (0.5 + 8.0 / model->rules->slots);
}

static inline bool raises(const ac_interchange *search, double gain, double dispersion)
{
    double before = ac_closest_pair(&search->nearest)->distance;
    double rise = dispersion == before ? 0 : dispersion - before, w = search->weight;
    return dispersion >= search->threshold &&
           w * (gain - search->pending->margin) + (w < 1 ? (1 - w) * rise : 0) > 0;
}

/* Whether a swap whose dispersion is at most this might be made, or might enter the front. */
__attribute__((always_inline)) static inline bool matters(const ac_interchange *search, double gain,
                                                          double dispersion)
{
    if (gain <= search->pending->margin &&
        dispersion <= ac_closest_pair(&search->nearest)->distance)
        return false;
    return raises(search, gain, dispersion) ||
           ac_pending_wants(search->pending, (ac_merit){search->gains.value + gain, dispersion});
}

static bool try_swap(ac_interchange *search, int32_t u, int32_t v)
{
    ac_partition *partition = search->gains.partition;
    if (partition->label[u] == partition->label[v])
        return false;
    ac_move swap = ac_exchange(partition, u, v);
    ac_effect effect;
    ac_price_double(&search->gains, &swap, &effect);
    double dispersion = ac_dispersion_without(&search->nearest, u, v), gaps[2];
    search->work += search->gains.model->priced ? 100 + 16.0 * partition->size[0] : 30;
    if (!matters(search, effect.gain, dispersion) ||
        (!partition->rules->plain && !ac_move_permitted(partition, &swap)))
        return false;
    for (int side = 0; side < 2; side++) {
        gaps[side] = ac_gap_in_place_of(&search->nearest, side ? v : u, side ? u : v);
        search->work += partition->size[swap.to[side]];
        if (gaps[side] < dispersion) {
            dispersion = gaps[side];
            if (!matters(search, effect.gain, dispersion))
                return false;
        }
    }
    ac_merit merit = {search->gains.value + effect.gain, dispersion};
    if (ac_pending_wants(search->pending, merit)) {
        ac_swap(&partition->label[u], &partition->label[v]);
        ac_pending_add(search->pending, merit, partition->label);
        ac_swap(&partition->label[u], &partition->label[v]);
    }
    if (!raises(search, effect.gain, dispersion))
        return false;
    apply(search, &swap, &effect, gaps);
    return true;
}

/* The next partner from v on that must be tried whatever the scan makes of it. */
static inline int32_t next_forced(const ac_interchange *search, int32_t u, int32_t v)
{
    const int32_t *end = ac_closest_pair(&search->nearest)->end;
    const ac_model *model = search->gains.model;
    const ac_rules *rules = model->rules;
    /* Blocks of different sizes change the coefficients, which the scan cannot see. */
    if (model->priced || (model->averaged && rules->units < rules->items))
        return v;
    int32_t next = rules->movable;
    for (int i = 0; i < 2; i++) {
        if (end[i] == u) {
            while (v < rules->movable && !ac_end_finds_room(&search->nearest, i, v))
                v++;
            return v;
        }
        if (end[i] >= v && end[i] < next && ac_end_finds_room(&search->nearest, i, u))
            next = end[i];
    }
    return next;
}

static bool try_partners(ac_interchange *search, int32_t u)
{
    const ac_model *model = search->gains.model;
    int32_t end = model->rules->movable;
    double level = search->pending->margin / 2;
    bool improved = false;
    ac_scan_double scan = ac_scan_of_double(&search->gains, u, level);
    for (int32_t v = u + 1; v < end; v++) {
        int32_t forced = next_forced(search, u, v);
        if (v < forced) {
            int32_t gaining = model->kernels->scan_double(&scan, v, forced);
            v = AC_MIN(gaining, forced);
        }
        if (v < end && try_swap(search, u, v)) {
            scan = ac_scan_of_double(&search->gains, u, level);
            improved = true;
        }
    }
    search->work += 20 + scan.slots + 0.4 * (end - u);
    return improved;
}

/* For self-checks: whether the value and the dispersion that were kept up are the partition's. */
static bool is_consistent(ac_interchange *search)
{
    const ac_gains_double *gains = &search->gains;
    ac_merit fresh = ac_pending_evaluate(search->pending, gains->partition->label);
    double magnitude = search->pending->margin / AC_ROUNDING + fabs(fresh.value);
    return ac_gains_consistent_double(gains, 1e-10) &&
           (ac_run_cancelled(gains->model->objective->terms->run) ||
            (fabs(fresh.value - gains->value) <= 1e-7 * magnitude + 1e-13 &&
             fresh.dispersion == ac_closest_pair(&search->nearest)->distance));
}

void ac_interchange_run(ac_interchange *search, double weight, double threshold, ac_budget *budget)
{
    search->weight = weight;
    search->threshold = threshold;
    load(search);
    ac_merit merit = {search->gains.value, ac_closest_pair(&search->nearest)->distance};
    if (ac_pending_wants(search->pending, merit))
        ac_pending_add(search->pending, merit, search->gains.partition->label);
    /* After a full circle with no swap, every pair has been tried on the partition in hand. */
    int32_t units = search->gains.model->rules->movable;
    for (int32_t u = 0, quiet = 0; quiet < units && ac_spend(budget, search->work);
         u = u + 1 < units ? u + 1 : 0) {
        search->work = 0;
        quiet = try_partners(search, u) ? 0 : quiet + 1;
    }
    AC_SELF_CHECK(is_consistent(search));
}
