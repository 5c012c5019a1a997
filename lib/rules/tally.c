#include "rules/tally.h"

ac_tally ac_tally_take(ac_pool *pool, const ac_rules *rules)
{
    ac_tally tally = {.rules = rules,
                      .label = AC_TAKE(pool, int32_t, rules->units),
                      .size = AC_TAKE(pool, int32_t, rules->slots),
                      .counts = AC_TAKE(pool, int32_t, (size_t)rules->groups * rules->counters),
                      .head = AC_TAKE(pool, int32_t, rules->slots),
                      .next = AC_TAKE(pool, int32_t, rules->units),
                      .previous = AC_TAKE(pool, int32_t, rules->units)};
    return ac_tally_share(pool, &tally);
}

ac_tally ac_tally_share(ac_pool *pool, const ac_tally *tally)
{
    ac_tally shared = *tally;
    shared.touched_count = 0;
    shared.touched = AC_TAKE(pool, int32_t, tally->rules->counters);
    shared.change = AC_TAKE(pool, int32_t, tally->rules->counters);
    shared.listed = AC_TAKE(pool, bool, tally->rules->counters);
    return shared;
}

void ac_tally_empty(ac_tally *tally)
{
    const ac_rules *rules = tally->rules;
    AC_CLEAR(tally->size, rules->slots);
    AC_CLEAR(tally->counts, (size_t)rules->groups * rules->counters);
    tally->repeats = 0;
    for (int32_t slot = 0; slot < rules->slots; slot++)
        tally->head[slot] = -1;
    for (int32_t past = 0; past < AC_SLACK; past++)
        tally->label[rules->units + past] = rules->slots;
}

static inline void count_unit(ac_tally *tally, int32_t unit, int32_t slot, int32_t sign)
{
    const ac_rules *rules = tally->rules;
    tally->size[slot] += sign * rules->weight[unit];
    if (!rules->counters || slot == rules->groups)
        return;
    int32_t *counts = ac_counts_of(tally, slot);
    AC_EACH_PART (part, rules, unit) {
        int32_t before = counts[part->counter];
        int32_t after = counts[part->counter] += sign * part->amount;
        if (rules->counter[part->counter].kind == ANTICLUST_AVOID)
            tally->repeats += ac_pairs_among(after) - ac_pairs_among(before);
    }
}

void ac_tally_place(ac_tally *tally, int32_t unit, int32_t slot)
{
    tally->label[unit] = slot;
    count_unit(tally, unit, slot, 1);
    if (tally->head[slot] < 0)
        tally->head[slot] = tally->previous[unit] = unit;
    int32_t head = tally->head[slot], last = tally->previous[head];
    tally->next[last] = tally->previous[head] = unit;
    tally->next[unit] = head;
    tally->previous[unit] = last;
}

static void take_out(ac_tally *tally, int32_t unit)
{
    int32_t slot = tally->label[unit], next = tally->next[unit], previous = tally->previous[unit];
    count_unit(tally, unit, slot, -1);
    tally->head[slot] = next == unit ? -1 : next;
    tally->next[previous] = next;
    tally->previous[next] = previous;
}

void ac_tally_load(ac_tally *tally, const int32_t *labels)
{
    ac_tally_empty(tally);
    for (int32_t u = 0; u < tally->rules->units; u++)
        ac_tally_place(tally, u, labels[u]);
}

void ac_tally_deal(ac_tally *tally, const int32_t *sizes, ac_random *random)
{
    int32_t unit = 0;
    for (int32_t slot = 0; slot < tally->rules->slots; slot++)
        for (int32_t i = 0; i < sizes[slot]; i++)
            tally->label[unit++] = slot;
    ac_shuffle(random, tally->label, unit);
    ac_tally_load(tally, tally->label);
}

void ac_tally_apply(ac_tally *tally, const ac_move *move)
{
    for (int32_t i = 0; i < move->count; i++) {
        take_out(tally, move->unit[i]);
        ac_tally_place(tally, move->unit[i], move->to[i]);
    }
}

bool ac_move_extend(const ac_tally *tally, ac_move *move, int32_t unit, int32_t to)
{
    if (unit < 0 || unit >= tally->rules->movable || move->count == AC_MOVE_UNITS ||
        tally->label[unit] == to)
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

ac_slots ac_move_slots(const ac_tally *tally, const ac_move *move)
{
    ac_slots slots = {2, {tally->label[move->unit[0]], move->to[0]}};
    for (int32_t i = 1; i < move->count; i++) {
        add_slot(&slots, tally->label[move->unit[i]]);
        add_slot(&slots, move->to[i]);
    }
    return slots;
}

static inline void touch(ac_tally *tally, int32_t counter, int32_t change)
{
    tally->touched[tally->touched_count] = counter;
    tally->touched_count += !tally->listed[counter];
    tally->listed[counter] = true;
    tally->change[counter] += change;
}

int32_t ac_tally_gather(ac_tally *tally, const ac_move *move, int32_t slot)
{
    const ac_rules *rules = tally->rules;
    for (int32_t i = 0; i < tally->touched_count; i++) {
        tally->change[tally->touched[i]] = 0;
        tally->listed[tally->touched[i]] = false;
    }
    tally->touched_count = 0;
    int32_t size = ac_size_after(tally, move, slot);
    if (!rules->counters || slot == rules->groups)
        return size;
    for (int32_t i = 0; i < move->count; i++) {
        int32_t sign = ac_move_sign(tally, move, i, slot);
        if (sign)
            AC_EACH_PART (part, rules, move->unit[i])
                touch(tally, part->counter, sign * part->amount);
    }
    /* A new size changes every share. */
    for (int32_t c = 0; size != tally->size[slot] && c < rules->balances; c++)
        touch(tally, c, 0);
    return size;
}

static bool counts_hold(ac_tally *tally, const ac_move *move, int32_t slot, int64_t *repeats)
{
    const ac_rules *rules = tally->rules;
    int32_t size = ac_tally_gather(tally, move, slot);
    for (int32_t i = 0; i < tally->touched_count; i++) {
        int32_t c = tally->touched[i], before = ac_counts_of(tally, slot)[c];
        int32_t after = before + tally->change[c];
        if (rules->counter[c].kind == ANTICLUST_AVOID)
            *repeats += ac_pairs_among(after) - ac_pairs_among(before);
        else if (ac_breach(rules, &rules->counter[c], after, size) > 0)
            return false;
    }
    return true;
}

bool ac_tally_permits(ac_tally *tally, const ac_move *move)
{
    const ac_rules *rules = tally->rules;
    for (int32_t i = 0; i < move->count; i++)
        if (!ac_may_go(rules, move->unit[i], move->to[i]))
            return false;
    ac_slots slots = ac_move_slots(tally, move);
    for (int32_t i = 0; i < slots.count; i++) {
        int32_t slot = slots.slot[i], size = ac_size_after(tally, move, slot);
        if (size < rules->least[slot] || size > rules->greatest[slot])
            return false;
    }
    int64_t repeats = tally->repeats;
    for (int32_t i = 0; rules->counters && i < slots.count; i++)
        if (!counts_hold(tally, move, slots.slot[i], &repeats))
            return false;
    return repeats <= rules->most_repeats;
}

bool ac_tally_valid(const ac_tally *tally)
{
    const ac_rules *rules = tally->rules;
    for (int32_t u = 0; u < rules->units; u++)
        if (!ac_may_go(rules, u, tally->label[u]))
            return false;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t size = tally->size[slot];
        if (size < rules->least[slot] || size > rules->greatest[slot])
            return false;
        for (int32_t c = 0; slot < rules->groups && c < rules->counters; c++)
            if (rules->counter[c].kind != ANTICLUST_AVOID &&
                ac_breach(rules, &rules->counter[c], ac_counts_of(tally, slot)[c], size) > 0)
                return false;
    }
    return tally->repeats <= rules->most_repeats;
}
