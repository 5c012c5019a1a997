#include "rules/partition.h"

ac_partition ac_partition_take(ac_pool *pool, const ac_rules *rules)
{
    ac_partition partition = {.rules = rules,
                              .label = AC_TAKE(pool, int32_t, rules->units),
                              .size = AC_TAKE(pool, int32_t, rules->slots),
                              .counts =
                                  AC_TAKE(pool, int32_t, (size_t)rules->groups * rules->counters),
                              .head = AC_TAKE(pool, int32_t, rules->slots),
                              .next = AC_TAKE(pool, int32_t, rules->units),
                              .previous = AC_TAKE(pool, int32_t, rules->units)};
    return ac_partition_share(pool, &partition);
}

ac_partition ac_partition_share(ac_pool *pool, const ac_partition *partition)
{
    ac_partition shared = *partition;
    shared.touched_count = 0;
    shared.touched = AC_TAKE(pool, int32_t, partition->rules->counters);
    shared.change = AC_TAKE(pool, int32_t, partition->rules->counters);
    shared.listed = AC_TAKE(pool, bool, partition->rules->counters);
    return shared;
}

void ac_partition_empty(ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    AC_CLEAR(partition->size, rules->slots);
    AC_CLEAR(partition->counts, (size_t)rules->groups * rules->counters);
    partition->repeats = 0;
    for (int32_t slot = 0; slot < rules->slots; slot++)
        partition->head[slot] = -1;
    for (int32_t past = 0; past < AC_SLACK; past++)
        partition->label[rules->units + past] = rules->slots;
}

static inline void count_unit(ac_partition *partition, int32_t unit, int32_t slot, int32_t sign)
{
    const ac_rules *rules = partition->rules;
    partition->size[slot] += sign * rules->unit_size[unit];
    if (!rules->counters || slot == rules->groups)
        return;
    int32_t *counts = ac_counts_of(partition, slot);
    AC_EACH_PART (part, rules, unit) {
        int32_t before = counts[part->counter];
        int32_t after = counts[part->counter] += sign * part->amount;
        if (rules->counter[part->counter].kind == ANTICLUST_AVOID)
            partition->repeats += ac_pairs_among(after) - ac_pairs_among(before);
    }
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
    int32_t slot = partition->label[unit], next = partition->next[unit],
            previous = partition->previous[unit];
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

void ac_partition_deal(ac_partition *partition, const int32_t *sizes, ac_random *random)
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
}

bool ac_move_extend(const ac_partition *partition, ac_move *move, int32_t unit, int32_t to)
{
    if (unit < 0 || unit >= partition->rules->movable || move->count == AC_MOVE_UNITS ||
        partition->label[unit] == to)
        return false;
    for (int32_t i = 0; i < move->count; i++)
        if (move->unit[i] == unit)
            return false;
    move->unit[move->count] = unit;
    move->to[move->count++] = to;
    return true;
}

static inline void add_slot(ac_slots *slots, int32_t slot)
{
    for (int32_t i = 0; i < slots->count; i++)
        if (slots->slot[i] == slot)
            return;
    slots->slot[slots->count++] = slot;
}

ac_slots ac_move_slots(const ac_partition *partition, const ac_move *move)
{
    ac_slots slots = {2, {partition->label[move->unit[0]], move->to[0]}};
    for (int32_t i = 1; i < move->count; i++) {
        add_slot(&slots, partition->label[move->unit[i]]);
        add_slot(&slots, move->to[i]);
    }
    return slots;
}

static inline void touch(ac_partition *partition, int32_t counter, int32_t change)
{
    partition->touched[partition->touched_count] = counter;
    partition->touched_count += !partition->listed[counter];
    partition->listed[counter] = true;
    partition->change[counter] += change;
}

int32_t ac_partition_gather(ac_partition *partition, const ac_move *move, int32_t slot)
{
    const ac_rules *rules = partition->rules;
    for (int32_t i = 0; i < partition->touched_count; i++) {
        partition->change[partition->touched[i]] = 0;
        partition->listed[partition->touched[i]] = false;
    }
    partition->touched_count = 0;
    int32_t size = ac_size_after(partition, move, slot);
    if (!rules->counters || slot == rules->groups)
        return size;
    for (int32_t i = 0; i < move->count; i++) {
        int32_t sign = ac_move_sign(partition, move, i, slot);
        if (sign)
            AC_EACH_PART (part, rules, move->unit[i])
                touch(partition, part->counter, sign * part->amount);
    }
    /* A new size changes every share. */
    for (int32_t c = 0; size != partition->size[slot] && c < rules->balances; c++)
        touch(partition, c, 0);
    return size;
}

static bool counts_hold(ac_partition *partition, const ac_move *move, int32_t slot,
                        int64_t *repeats)
{
    const ac_rules *rules = partition->rules;
    int32_t size = ac_partition_gather(partition, move, slot);
    for (int32_t i = 0; i < partition->touched_count; i++) {
        int32_t c = partition->touched[i], before = ac_counts_of(partition, slot)[c];
        int32_t after = before + partition->change[c];
        if (rules->counter[c].kind == ANTICLUST_AVOID)
            *repeats += ac_pairs_among(after) - ac_pairs_among(before);
        else if (ac_breach(rules, &rules->counter[c], after, size) > 0)
            return false;
    }
    return true;
}

bool ac_partition_permits(ac_partition *partition, const ac_move *move)
{
    const ac_rules *rules = partition->rules;
    for (int32_t i = 0; i < move->count; i++)
        if (!ac_may_go(rules, move->unit[i], move->to[i]))
            return false;
    ac_slots slots = ac_move_slots(partition, move);
    for (int32_t i = 0; i < slots.count; i++) {
        int32_t slot = slots.slot[i], size = ac_size_after(partition, move, slot);
        if (size < rules->least[slot] || size > rules->greatest[slot])
            return false;
    }
    int64_t repeats = partition->repeats;
    for (int32_t i = 0; rules->counters && i < slots.count; i++)
        if (!counts_hold(partition, move, slots.slot[i], &repeats))
            return false;
    return repeats <= rules->most_repeats;
}

bool ac_partition_valid(const ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    for (int32_t u = 0; u < rules->units; u++)
        if (!ac_may_go(rules, u, partition->label[u]))
            return false;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t size = partition->size[slot];
        if (size < rules->least[slot] || size > rules->greatest[slot])
            return false;
        for (int32_t c = 0; slot < rules->groups && c < rules->counters; c++)
            if (rules->counter[c].kind != ANTICLUST_AVOID &&
                ac_breach(rules, &rules->counter[c], ac_counts_of(partition, slot)[c], size) > 0)
                return false;
    }
    return partition->repeats <= rules->most_repeats;
}
