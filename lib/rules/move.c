#include "rules/move.h"

enum { MEMBERS_RATED = 3, TRIES_PER_SHAKE = 16 };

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
    if (!partition->listed[counter]) {
        partition->listed[counter] = true;
        partition->touched[partition->touched_count++] = counter;
        partition->change[counter] = 0;
    }
    partition->change[counter] += change;
}

/* Once the changes to its tallies are listed. */
static void touch_dissent(ac_partition *partition, int32_t dissent, int32_t slot)
{
    const ac_rules *rules = partition->rules;
    const int32_t *counts = partition->counts + (size_t)slot * rules->stored_counters;
    int32_t all = dissent + AC_TALLY_OF_ALL, first = dissent + AC_FIRST_VALUE, most = 0;
    if (!partition->listed[all])
        return;
    for (int32_t c = first, end = first + ac_levels_of(rules, dissent); c < end; c++) {
        int32_t count = counts[c] + partition->listed[c] * partition->change[c];
        most = AC_MAX(most, count);
    }
    touch(partition, dissent, counts[all] + partition->change[all] - most - counts[dissent]);
}

int32_t ac_move_touch(ac_partition *partition, const ac_move *move, int32_t slot)
{
    const ac_rules *rules = partition->rules;
    int32_t size = ac_size_after(partition, move, slot);
    partition->touched_count = 0;
    if (!rules->counters || slot == rules->groups)
        return size;
    for (int32_t i = 0; i < move->count; i++) {
        int32_t sign = ac_move_sign(partition, move, i, slot);
        if (sign)
            AC_EACH_PART (part, rules, move->unit[i])
                touch(partition, part->counter, sign * part->amount);
    }
    for (int32_t c = 0; size != partition->size[slot] && c < rules->sized_counters; c++)
        touch(partition, c, 0);
    for (int32_t i = 0; i < rules->dissent_count; i++)
        touch_dissent(partition, rules->dissent[i], slot);
    for (int32_t i = 0; i < partition->touched_count; i++)
        partition->listed[partition->touched[i]] = false;
    return size;
}

static int32_t add_items(ac_partition *partition, int32_t unit, int32_t count)
{
    const ac_rules *rules = partition->rules;
    for (int32_t m = 0; m < rules->unit_size[unit]; m++)
        partition->items[count++] = ac_roster_of(&rules->blocks, unit)[m];
    return count;
}

int32_t ac_items_after(ac_partition *partition, const ac_move *move, int32_t slot)
{
    int32_t count = 0;
    AC_EACH_MEMBER (unit, partition, slot)
        if (!ac_is_moved(move, unit))
            count = add_items(partition, unit, count);
    for (int32_t i = 0; i < move->count; i++)
        if (move->to[i] == slot)
            count = add_items(partition, move->unit[i], count);
    return count;
}

/* Adds to `rise` what the slot's wishes would cost more. */
static bool counts_hold(ac_partition *partition, const ac_move *move, int32_t slot, int64_t *rise)
{
    int32_t size = ac_move_touch(partition, move, slot);
    for (int32_t i = 0; i < partition->touched_count; i++) {
        int32_t c = partition->touched[i], before = ac_count_in(partition, slot, c);
        int32_t after = before + partition->change[c];
        const ac_counter *counter = &partition->rules->counter[c];
        if (ac_is_wish(counter))
            *rise += ac_wish_cost(counter, after, size) -
                     ac_wish_cost(counter, before, partition->size[slot]);
        else if (ac_breach(counter, after, size) > 0)
            return false;
    }
    return true;
}

static bool may_go(const ac_partition *partition, int32_t unit, int32_t slot)
{
    if (partition->whole)
        return ac_may_go(partition->whole->rules, partition->whole_unit[unit],
                         partition->whole_slot[slot]);
    return ac_may_go(partition->rules, unit, slot);
}

bool ac_move_permitted(ac_partition *partition, const ac_move *move)
{
    const ac_rules *rules = partition->rules;
    for (int32_t i = 0; i < move->count; i++)
        if (!may_go(partition, move->unit[i], move->to[i]))
            return false;
    ac_slots slots = ac_move_slots(partition, move);
    for (int32_t i = 0; i < slots.count; i++) {
        int32_t slot = slots.slot[i], size = ac_size_after(partition, move, slot);
        if (size < rules->least[slot] || size > rules->greatest[slot])
            return false;
    }
    if (partition->whole) {
        ac_move translated = ac_move_in_whole(partition, move);
        return ac_move_permitted(partition->whole, &translated);
    }
    int64_t rise = 0;
    for (int32_t i = 0; rules->counters && i < slots.count; i++)
        if (!counts_hold(partition, move, slots.slot[i], &rise))
            return false;
    if (rise > 0 && rules->most_cost < INT64_MAX)
        return false;
    return !rules->keeps_wishes || rules->keeps_wishes(rules->wishes, partition, move);
}

typedef struct {
    ac_partition *partition;
    ac_move *move;
    ac_move_rating rate;
    void *user;
} completion;

/* Adds the best rated of a few members of `from`, among those that have at most `room` items. */
static bool add_member(const completion *job, int32_t from, int32_t to, int32_t room)
{
    const ac_rules *rules = job->partition->rules;
    const ac_move shorter = *job->move;
    double best = -INFINITY;
    for (int32_t i = 0; i < MEMBERS_RATED && shorter.count < AC_MOVE_UNITS; i++) {
        int32_t unit = ac_next_member(job->partition, from);
        if (unit < 0 || unit >= rules->movable || ac_is_moved(&shorter, unit) ||
            rules->unit_size[unit] > room || !may_go(job->partition, unit, to))
            continue;
        ac_move longer = shorter;
        longer.unit[longer.count] = unit;
        longer.to[longer.count++] = to;
        double rating = job->rate ? job->rate(job->user, &longer) : 0;
        if (rating > best) {
            best = rating;
            *job->move = longer;
        }
    }
    return best > -INFINITY;
}

/* By how much the move leaves a slot too large, or minus by how much too small. */
static int32_t excess_in(const ac_partition *partition, const ac_move *move, int32_t slot)
{
    const ac_rules *rules = partition->rules;
    int32_t size = ac_size_after(partition, move, slot);
    return size - AC_MAX(rules->least[slot], AC_MIN(rules->greatest[slot], size));
}

static bool even_out(const completion *job, int32_t a, int32_t b)
{
    const ac_move *move = job->move;
    for (;;) {
        int32_t in_a = excess_in(job->partition, move, a),
                in_b = excess_in(job->partition, move, b);
        int32_t excess = abs(in_b) > abs(in_a) ? -in_b : in_a;
        if (excess == 0 && move->count > 2 && ac_move_permitted(job->partition, move))
            return true;
        if (excess == 0 && move->count > 3)
            return false;
        int32_t room = excess ? abs(excess) : INT32_MAX;
        if (!(excess < 0 ? add_member(job, b, a, room) : add_member(job, a, b, room)))
            return false;
    }
}

bool ac_move_complete(ac_partition *partition, ac_move *move, ac_random *random,
                      ac_move_rating rate, void *user)
{
    const completion job = {partition, move, rate, user};
    int32_t a = move->to[1], b = move->to[0];
    int32_t third = ac_random_below(random, partition->rules->slots);
    if (!may_go(partition, move->unit[0], b))
        return false;
    bool ring = third != a && third != b && ac_is_even_swap(partition, move) &&
                (!may_go(partition, move->unit[1], a) || ac_random_below(random, 2));
    if (!ring)
        return even_out(&job, a, b);
    move->to[1] = third;
    return add_member(&job, third, a, INT32_MAX) && ac_move_permitted(partition, move);
}

void ac_shake(ac_partition *partition, int32_t swaps, ac_random *random)
{
    int32_t movable = partition->rules->movable;
    int64_t tries = movable ? TRIES_PER_SHAKE * (int64_t)swaps : 0;
    for (; tries > 0 && swaps > 0; tries--) {
        int32_t u = ac_random_below(random, movable), v = ac_random_below(random, movable);
        ac_move move = ac_exchange(partition, u, v);
        if (partition->label[u] != partition->label[v] && ac_move_permitted(partition, &move)) {
            ac_partition_apply(partition, &move);
            swaps--;
        }
    }
}
