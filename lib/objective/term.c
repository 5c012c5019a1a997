#include "objective/term.h"

#include "base/order.h"

static anticlust_status add_up_groups(const ac_term *term, const int32_t *labels, double *value)
{
    const ac_spec *spec = term->spec;
    ac_pool pool = {0};
    ac_roster groups = ac_roster_take(&pool, spec->items, spec->groups);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_roster_fill(&groups, labels, spec->items);
    ac_sum sum = {0};
    for (int32_t g = 0; g < spec->groups; g++)
        ac_sum_add(&sum, term->kind->of_group(term, g, ac_roster_size(&groups, g),
                                              ac_roster_of(&groups, g)));
    *value = ac_sum_total(sum);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

anticlust_status ac_term_evaluate(const ac_term *term, const int32_t *labels, double work,
                                  ac_reading *reading)
{
    *reading = (ac_reading){.value = NAN};
    for (int32_t measure = 0; measure < AC_TERM_MEASURES; measure++)
        reading->measures[measure] = NAN;
    if (term->kind->evaluate)
        return term->kind->evaluate(term, labels, work, reading);
    return add_up_groups(term, labels, &reading->value);
}

void ac_term_unbounded(ac_term_bounds *bounds)
{
    *bounds = (ac_term_bounds){.least = -INFINITY, .greatest = INFINITY};
    for (int32_t measure = 0; measure < AC_TERM_MEASURES; measure++)
        bounds->measures[measure] = INFINITY;
}

anticlust_status ac_term_bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                               ac_term_bounds *bounds)
{
    ac_term_unbounded(bounds);
    return term->kind->bound ? term->kind->bound(term, scope, budget, bounds) : ANTICLUST_OK;
}

static double value_after(const ac_term *term, ac_partition *partition, const ac_move *move,
                          int32_t group)
{
    int32_t count = ac_items_after(partition, move, group);
    return term->kind->of_group(term, group, count, partition->items);
}

double ac_term_price(const ac_term *term, ac_partition *partition, const ac_move *move)
{
    if (partition->whole) {
        ac_move translated = ac_move_in_whole(partition, move);
        return ac_term_price(term, partition->whole, &translated);
    }
    if (term->kind->price)
        return term->kind->price(term, partition, move);
    const ac_move none = {0};
    ac_slots slots = ac_move_slots(partition, move);
    double change = 0;
    for (const int32_t *slot = slots.slot; slot < slots.slot + slots.count; slot++)
        if (*slot < partition->rules->groups)
            change += value_after(term, partition, move, *slot) -
                      value_after(term, partition, &none, *slot);
    return change;
}
