#include "rules/rules.h"

static bool unit_tells_apart(const ac_rules *rules, int32_t unit, int32_t first)
{
    if (rules->pin[unit] != AC_UNPINNED)
        return rules->pin[unit] >= first;
    for (int32_t g = first + 1; rules->allowed[unit] && g < rules->groups; g++)
        if (rules->allowed[unit][g] != rules->allowed[unit][first])
            return true;
    return false;
}

bool ac_groups_alike(const ac_rules *rules, int32_t first)
{
    for (int32_t g = first + 1; g < rules->groups; g++)
        if (rules->least[g] != rules->least[first] || rules->greatest[g] != rules->greatest[first])
            return false;
    for (int32_t u = 0; rules->placements && u < rules->units; u++)
        if (unit_tells_apart(rules, u, first))
            return false;
    return true;
}

bool ac_sizes_fixed(const ac_rules *rules)
{
    int64_t least = 0, greatest = 0;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        least += rules->least[slot];
        greatest += rules->greatest[slot];
    }
    return least == rules->items || greatest == rules->items;
}

bool ac_sizes_equal(const ac_rules *rules)
{
    for (int32_t g = 0; g < rules->groups; g++)
        if (rules->least[g] != rules->least[0] || rules->greatest[g] != rules->least[0])
            return false;
    return true;
}

bool ac_units_of_one_size(const ac_rules *rules)
{
    for (int32_t u = 1; u < rules->movable; u++)
        if (rules->unit_size[u] != rules->unit_size[0])
            return false;
    return true;
}

void ac_labels_of_items(const ac_rules *rules, const int32_t *slots, int32_t *labels)
{
    for (int32_t i = 0; i < rules->items; i++) {
        int32_t slot = slots[rules->unit_of[i]];
        labels[i] = slot < rules->groups ? slot : -1;
    }
}

void ac_slots_of_units(const ac_rules *rules, const int32_t *labels, int32_t *slots)
{
    for (int32_t i = 0; i < rules->items; i++)
        slots[rules->unit_of[i]] = labels[i] < 0 ? rules->groups : labels[i];
}

int64_t ac_cost_of_units(const ac_rules *rules, const int32_t *units, int32_t count, int32_t rank,
                         int32_t *counts)
{
    int32_t size = 0;
    int64_t cost = 0;
    AC_CLEAR(counts, rules->counters);
    for (const int32_t *unit = units; unit < units + count; unit++) {
        size += rules->unit_size[*unit];
        AC_EACH_PART (part, rules, *unit)
            counts[part->counter] += part->amount;
    }
    for (const int32_t *c = rules->dissent; c < rules->dissent + rules->dissent_count; c++)
        counts[*c] = ac_dissenters(rules, *c, counts);
    for (int32_t c = 0; c < rules->counters; c++) {
        const ac_counter *counter = &rules->counter[c];
        if (!ac_is_wish(counter) && ac_breach(counter, counts[c], size) > 0)
            return -1;
        if (ac_is_wish(counter) && (rank == AC_ALL_RANKS || rank == counter->rank))
            cost += ac_wish_cost(counter, counts[c], size) /
                    (rank == AC_ALL_RANKS ? 1 : counter->weight);
    }
    return cost;
}
