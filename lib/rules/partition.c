#include "rules/partition.h"

ac_partition ac_partition_take(ac_pool *pool, const ac_rules *rules)
{
    ac_partition partition = {
        .rules = rules,
        .label = AC_TAKE(pool, int32_t, rules->units),
        .size = AC_TAKE(pool, int32_t, rules->slots),
        .counts = AC_TAKE(pool, int32_t, (size_t)rules->groups * rules->stored_counters),
        .head = AC_TAKE(pool, int32_t, rules->slots),
        .next = AC_TAKE(pool, int32_t, rules->units),
        .previous = AC_TAKE(pool, int32_t, rules->units)};
    return ac_partition_share(pool, &partition);
}

ac_partition ac_partition_share(ac_pool *pool, const ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    ac_partition shared = *partition;
    shared.touched_count = 0;
    shared.touched = AC_TAKE(pool, int32_t, rules->counters);
    shared.change = AC_TAKE(pool, int32_t, rules->counters);
    shared.listed = AC_TAKE(pool, bool, rules->counters);
    shared.items = AC_TAKE(pool, int32_t, rules->items);
    return shared;
}

void ac_partition_empty(ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    AC_CLEAR(partition->counts, (size_t)rules->groups * rules->stored_counters);
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        partition->size[slot] = rules->held ? rules->held[slot] : 0;
        partition->head[slot] = -1;
    }
    for (int32_t past = 0; past < AC_SLACK; past++)
        partition->label[rules->units + past] = rules->slots;
}

static inline void count_unit(ac_partition *partition, int32_t unit, int32_t slot, int32_t sign)
{
    const ac_rules *rules = partition->rules;
    partition->size[slot] += sign * rules->unit_size[unit];
    if (!rules->stored_counters || slot == rules->groups)
        return;
    int32_t *counts = partition->counts + (size_t)slot * rules->stored_counters;
    AC_EACH_PART (part, rules, unit)
        if (part->counter < rules->stored_counters)
            counts[part->counter] += sign * part->amount;
    for (const int32_t *c = rules->dissent; c < rules->dissent + rules->dissent_count; c++)
        counts[*c] = ac_dissenters(rules, *c, counts);
}

void ac_partition_place(ac_partition *partition, int32_t unit, int32_t slot)
{
    partition->label[unit] = slot;
    count_unit(partition, unit, slot, 1);
    if (partition->head[slot] < 0)
        partition->head[slot] = partition->previous[unit] = unit;
    int32_t head = partition->head[slot], last = partition->previous[head];
    partition->next[last] = partition->previous[head] = unit;
    partition->next[unit] = head;
    partition->previous[unit] = last;
}

static void take_out(ac_partition *partition, int32_t unit)
{
    int32_t slot = partition->label[unit];
    int32_t next = partition->next[unit], previous = partition->previous[unit];
    count_unit(partition, unit, slot, -1);
    partition->head[slot] = next == unit ? -1 : next;
    partition->next[previous] = next;
    partition->previous[next] = previous;
}

void ac_partition_load(ac_partition *partition, const int32_t *labels)
{
    ac_partition_empty(partition);
    for (int32_t u = 0; u < partition->rules->units; u++)
        ac_partition_place(partition, u, labels[u]);
}

void ac_partition_shuffle(ac_partition *partition, const int32_t *sizes, ac_random *random)
{
    int32_t unit = 0;
    for (int32_t slot = 0; slot < partition->rules->slots; slot++)
        for (int32_t i = 0; i < sizes[slot]; i++)
            partition->label[unit++] = slot;
    ac_shuffle(random, partition->label, unit);
    ac_partition_load(partition, partition->label);
}

void ac_partition_apply(ac_partition *partition, const ac_move *move)
{
    for (int32_t i = 0; i < move->count; i++) {
        take_out(partition, move->unit[i]);
        ac_partition_place(partition, move->unit[i], move->to[i]);
    }
    if (partition->whole) {
        ac_move translated = ac_move_in_whole(partition, move);
        ac_partition_apply(partition->whole, &translated);
    }
}

static int32_t count_by_carriers(const ac_partition *partition, int32_t group, int32_t counter)
{
    int32_t count = 0;
    for (int32_t i = 0; i < ac_carrier_count(partition->rules, counter); i++) {
        ac_carrier carrier = ac_carrier_at(partition->rules, counter, i);
        count += partition->label[carrier.unit] == group ? carrier.amount : 0;
    }
    return count;
}

int32_t ac_count_afresh(const ac_partition *partition, int32_t group, int32_t counter)
{
    if (ac_carrier_count(partition->rules, counter) <= 4 * (int64_t)partition->size[group])
        return count_by_carriers(partition, group, counter);
    int32_t count = 0;
    AC_EACH_MEMBER (unit, partition, group)
        count += ac_amount(partition->rules, unit, counter);
    return count;
}

static int64_t cost_in(const ac_partition *partition, int32_t group, int32_t c)
{
    const ac_counter *counter = &partition->rules->counter[c];
    if (!ac_is_wish(counter))
        return 0;
    return ac_wish_cost(counter, ac_count_in(partition, group, c), partition->size[group]);
}

/* A sparse counter's cost is taken once, at the first of its carriers in the group. */
static int64_t cost_of_group(const ac_partition *partition, int32_t group)
{
    const ac_rules *rules = partition->rules;
    int64_t cost = 0;
    for (int32_t c = 0; c < rules->stored_counters; c++)
        cost += cost_in(partition, group, c);
    AC_EACH_MEMBER (unit, partition, group)
        AC_EACH_PART (part, rules, unit) {
            if (part->counter >= rules->stored_counters && !partition->listed[part->counter])
                cost += cost_in(partition, group, part->counter);
            partition->listed[part->counter] = true;
        }
    AC_EACH_MEMBER (unit, partition, group)
        AC_EACH_PART (part, rules, unit)
            partition->listed[part->counter] = false;
    return cost;
}

int64_t ac_partition_cost(const ac_partition *partition)
{
    int64_t cost = 0;
    for (int32_t g = 0; partition->rules->counters && g < partition->rules->groups; g++)
        cost += cost_of_group(partition, g);
    return cost;
}

static bool keeps_counter(const ac_partition *partition, int32_t group, int32_t c)
{
    const ac_counter *counter = &partition->rules->counter[c];
    return ac_is_wish(counter) ||
           ac_breach(counter, ac_count_in(partition, group, c), partition->size[group]) == 0;
}

bool ac_partition_valid(const ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    bool valid = true;
    for (int32_t u = 0; u < rules->units; u++) {
        int32_t slot = partition->label[u];
        valid &= ac_may_go(rules, u, slot);
        AC_EACH_PART (part, rules, u)
            valid &= slot == rules->groups || keeps_counter(partition, slot, part->counter);
    }
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        valid &=
            !ac_distance_outside(partition->size[slot], rules->least[slot], rules->greatest[slot]);
        for (int32_t c = 0; slot < rules->groups && c < rules->stored_counters; c++)
            valid &= keeps_counter(partition, slot, c);
    }
    return valid;
}

bool ac_partition_consistent(const ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    int32_t units = 0;
    bool consistent = true;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t size = rules->held ? rules->held[slot] : 0;
        AC_EACH_MEMBER (unit, partition, slot) {
            consistent &= partition->label[unit] == slot;
            size += rules->unit_size[unit];
            units++;
        }
        consistent &= size == partition->size[slot];
        const int32_t *counts = partition->counts + (size_t)slot * rules->stored_counters;
        for (int32_t c = 0; slot < rules->groups && c < rules->stored_counters; c++)
            consistent &= counts[c] == (rules->counter[c].kind->form == AC_SHARES
                                            ? ac_dissenters(rules, c, counts)
                                            : ac_count_afresh(partition, slot, c));
    }
    return consistent && units == rules->units;
}
