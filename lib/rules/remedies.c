/* The moves that may mend each kind of constraint. */
#include "rules/remedies.h"

#include <math.h>

enum { UNITS_TRIED = 2, SLOTS_TRIED = 16, PARTNERS_TRIED = 48 };

static void consider_leaving(ac_repair *repair, int32_t unit, ac_remedy *best)
{
    const ac_rules *rules = repair->partition.rules;
    if (unit < 0 || unit >= rules->movable)
        return;
    for (int32_t i = 0; i < AC_MIN(rules->slots, SLOTS_TRIED); i++) {
        int32_t slot =
            rules->slots > SLOTS_TRIED ? ac_random_below(repair->random, rules->slots) : i;
        ac_consider(repair, ac_relocation(unit, slot), best);
    }
    bool sample = rules->movable > PARTNERS_TRIED;
    for (int32_t i = 0; i < AC_MIN(rules->movable, PARTNERS_TRIED); i++) {
        int32_t partner = sample ? ac_random_below(repair->random, rules->movable) : i;
        ac_consider(repair, ac_exchange(&repair->partition, unit, partner), best);
    }
}

static void consider_joining(ac_repair *repair, int32_t unit, int32_t slot, ac_remedy *best)
{
    ac_partition *partition = &repair->partition;
    ac_consider(repair, ac_relocation(unit, slot), best);
    int32_t first = partition->head[slot];
    for (int32_t i = 0; first >= 0 && i < 8 && (i == 0 || partition->head[slot] != first); i++)
        ac_consider(repair, ac_exchange(partition, unit, ac_next_member(partition, slot)), best);
}

/* A member of the group whose amount has this sign, or -1. Walks the shorter list. */
static int32_t carrier_within(ac_repair *repair, int32_t group, int32_t counter, int sign)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    int32_t count = ac_roster_size(&rules->carriers, counter), size = partition->size[group];
    int32_t at = ac_random_below(repair->random, count);
    for (int32_t seen = 0; seen < AC_MIN(count, size); seen++) {
        int32_t unit = count < size ? ac_roster_of(&rules->carriers, counter)[(at + seen) % count]
                                    : ac_next_member(partition, group);
        repair->work += 5;
        if (unit < rules->movable && partition->label[unit] == group &&
            sign * ac_amount(rules, unit, counter) > 0)
            return unit;
    }
    return -1;
}

/* A move to or from the slot of another unmet constraint may settle both at once. */
static int32_t other_unmet_slot(ac_repair *repair)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t constraint = repair->unmet[ac_random_below(repair->random, repair->unmet_count)];
    if (constraint < rules->slots)
        return constraint;
    int32_t group = constraint < ac_pair_constraint(rules, 0) ? ac_cell_of(rules, constraint).group
                                                              : AC_ANY_GROUP;
    return group == AC_ANY_GROUP ? ac_random_below(repair->random, rules->slots) : group;
}

static void consider_size(ac_repair *repair, int32_t slot, ac_remedy *best)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    bool over = partition->size[slot] > rules->greatest[slot];
    for (int32_t i = 0; i < 4 * UNITS_TRIED; i++) {
        int32_t other = other_unmet_slot(repair),
                unit = ac_next_member(partition, over ? slot : other);
        if (unit >= 0)
            consider_joining(repair, unit, over ? other : slot, best);
        if (!over)
            consider_joining(repair, ac_random_below(repair->random, rules->movable), slot, best);
        else if (i < UNITS_TRIED)
            consider_leaving(repair, unit, best);
    }
}

/* Changes a count in one direction: up if `sign` is 1, and down if it is -1. */
static void consider_direction(ac_repair *repair, ac_counter_cell at, int sign, ac_remedy *best)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t carriers = ac_carrier_count(rules, at.counter);
    bool is_signed = rules->counter[at.counter].amounts.least < 0;
    int32_t members = is_signed ? carriers : ac_count_in(&repair->partition, at.group, at.counter);
    int32_t leaving = -1;
    for (int32_t i = 0; (sign < 0 || is_signed) && i < AC_MIN(members, UNITS_TRIED); i++) {
        leaving = carrier_within(repair, at.group, at.counter, -sign);
        consider_leaving(repair, leaving, best);
    }
    for (int32_t i = 0; (sign > 0 || is_signed) && i < AC_MIN(carriers, 4 * UNITS_TRIED); i++) {
        ac_carrier carrier =
            ac_carrier_at(rules, at.counter, ac_random_below(repair->random, carriers));
        if (sign * carrier.amount > 0)
            consider_joining(repair, carrier.unit, at.group, best);
        /* What is too much here may go to where it is made up for. */
        if (sign * carrier.amount > 0 && leaving >= 0)
            consider_joining(repair, leaving, repair->partition.label[carrier.unit], best);
    }
}

/* The tally of the group's commonest value; of equals, any. */
static int32_t commonest_value(ac_repair *repair, ac_counter_cell at)
{
    int32_t first = at.counter + AC_FIRST_VALUE, best = first, ties = 1;
    for (int32_t c = first + 1; c < first + ac_levels_of(repair->partition.rules, at.counter);
         c++) {
        int32_t lead = ac_count_in(&repair->partition, at.group, c) -
                       ac_count_in(&repair->partition, at.group, best);
        ties = lead > 0 ? 1 : ties + (lead == 0);
        if (lead > 0 || (lead == 0 && ac_random_below(repair->random, ties) == 0))
            best = c;
    }
    return best;
}

/* A dissenter leaves, best in exchange for a row that has the group's value. */
static void consider_dissent(ac_repair *repair, ac_counter_cell at, ac_remedy *best)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    int32_t value = commonest_value(repair, at), carriers = ac_carrier_count(rules, value);
    for (int32_t seen = 0, tried = 0; seen < partition->size[at.group] && tried < UNITS_TRIED;
         seen++) {
        int32_t unit = ac_next_member(partition, at.group);
        repair->work += 10;
        if (unit >= rules->movable ||
            ac_amount(rules, unit, value) == ac_amount(rules, unit, at.counter + AC_TALLY_OF_ALL))
            continue;
        tried++;
        consider_leaving(repair, unit, best);
        for (int32_t i = 0; i < AC_MIN(carriers, PARTNERS_TRIED); i++) {
            int32_t partner =
                ac_carrier_at(rules, value, ac_random_below(repair->random, carriers)).unit;
            ac_consider(repair, ac_exchange(partition, unit, partner), best);
        }
    }
    /* Fixed rows may dissent, and then the others must go. */
    if (best->ties == 0 || best->price >= 0)
        consider_leaving(repair, ac_next_member(partition, at.group), best);
}

/* A lonely row goes to a friend, or a friend comes to it. No other move can help. */
static void consider_reunion(ac_repair *repair, ac_counter_cell at, ac_remedy *best)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t lonely = carrier_within(repair, at.group, at.counter, -1);
    for (int32_t i = 0; i < ac_carrier_count(rules, at.counter); i++) {
        ac_carrier carrier = ac_carrier_at(rules, at.counter, i);
        if (carrier.amount > 0 && carrier.unit < rules->movable)
            consider_joining(repair, carrier.unit, at.group, best);
        if (carrier.amount > 0 && lonely >= 0)
            consider_joining(repair, lonely, repair->partition.label[carrier.unit], best);
    }
    if (rules->slots > rules->groups && lonely >= 0)
        consider_joining(repair, lonely, rules->groups, best);
}

static void consider_counter(ac_repair *repair, ac_counter_cell at, ac_remedy *best)
{
    ac_partition *partition = &repair->partition;
    const ac_counter *counter = &partition->rules->counter[at.counter];
    if (counter->kind->form == AC_SHARES) {
        consider_dissent(repair, at, best);
        return;
    }
    if (at.group == AC_ANY_GROUP)
        ac_find_broken_groups(repair, at.counter, &at.group);
    if (counter->kind == &ac_friends_kind) {
        consider_reunion(repair, at, best);
        return;
    }
    int32_t count = ac_count_in(partition, at.group, at.counter);
    bool sized = counter->kind->range_at != NULL, excluded = count == counter->excluded;
    ac_range range = ac_aim_at(counter, partition->size[at.group]);
    bool over = count > range.greatest;
    if (over || excluded)
        consider_direction(repair, at, -1, best);
    if (!over)
        consider_direction(repair, at, 1, best);
    /* Limits that follow the size can also be met by changing that. */
    if (sized && over)
        consider_joining(repair, ac_random_below(repair->random, partition->rules->movable),
                         at.group, best);
    else if (sized && best->price >= 0)
        consider_leaving(repair, ac_next_member(partition, at.group), best);
}

ac_remedy ac_best_remedy(ac_repair *repair, int32_t constraint)
{
    const ac_rules *rules = repair->partition.rules;
    ac_remedy best = {.price = INFINITY};
    if (constraint < rules->slots) {
        consider_size(repair, constraint, &best);
    } else if (constraint < ac_pair_constraint(rules, 0)) {
        consider_counter(repair, ac_cell_of(rules, constraint), &best);
    } else {
        ac_edge edge = repair->close->edges[constraint - ac_pair_constraint(rules, 0)];
        consider_leaving(repair, edge.first, &best);
        consider_leaving(repair, edge.second, &best);
    }
    return best;
}
