#include "search/seats.h"

ac_seats ac_seats_take(ac_pool *pool, const anticlust_distance *distance, ac_partition *partition)
{
    const ac_rules *rules = partition->rules;
    ac_seats seats = {.distance = distance,
                      .partition = partition,
                      .first = AC_TAKE(pool, int32_t, rules->slots + 1)};
    bool fixed = ac_sizes_fixed(rules);
    for (int32_t slot = 0; seats.first && slot < rules->slots; slot++) {
        int32_t size = partition->size[slot];
        seats.count += fixed ? size : AC_MIN(rules->greatest[slot], size + size / 4 + 2);
        seats.first[slot + 1] = seats.count;
    }
    seats.item_at = AC_TAKE(pool, int32_t, seats.count);
    seats.seat_of = AC_TAKE(pool, int32_t, rules->items);
    seats.packed = ac_packed_take(pool, distance, seats.count);
    return seats;
}

anticlust_status ac_seats_fill(ac_seats *seats, const int32_t *order)
{
    const ac_rules *rules = seats->partition->rules;
    ac_pool pool = {0};
    int32_t *next = AC_TAKE(&pool, int32_t, rules->slots);
    AC_TRY(ac_pool_status(&pool));
    AC_COPY(next, seats->first, rules->slots);
    for (int32_t i = 0; i < rules->units; i++) {
        int32_t unit = order ? order[i] : i, slot = seats->partition->label[unit];
        for (int32_t m = 0; m < rules->unit_size[unit]; m++) {
            int32_t item = ac_roster_of(&rules->blocks, unit)[m];
            seats->seat_of[item] = next[slot];
            seats->item_at[next[slot]++] = item;
        }
    }
    ac_pack(&seats->packed, seats->distance, seats->item_at, seats->count);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

bool ac_seats_suffice(const ac_seats *seats, const ac_move *move)
{
    for (const int32_t *slot = move->to; slot < move->to + move->count; slot++)
        if (seats->first[*slot] + ac_size_after(seats->partition, move, *slot) >
            seats->first[*slot + 1])
            return false;
    return true;
}

static void sit(ac_seats *seats, int32_t item, int32_t seat)
{
    seats->item_at[seat] = item;
    seats->seat_of[item] = seat;
    ac_repack(&seats->packed, seats->distance, seat);
}

/* All leave before any arrives, and the last item of a slot fills each seat that is given up. */
void ac_seats_apply(ac_seats *seats, const ac_move *move)
{
    ac_partition *partition = seats->partition;
    const ac_rules *rules = partition->rules;
    ac_slots slots = ac_move_slots(partition, move);
    for (const int32_t *slot = slots.slot; slot < slots.slot + slots.count; slot++) {
        int32_t end = ac_seats_end(seats, *slot);
        for (int32_t i = 0; i < move->count; i++)
            for (int32_t m = 0;
                 partition->label[move->unit[i]] == *slot && m < rules->unit_size[move->unit[i]];
                 m++)
                sit(seats, seats->item_at[--end],
                    seats->seat_of[ac_roster_of(&rules->blocks, move->unit[i])[m]]);
    }
    for (const int32_t *slot = slots.slot; slot < slots.slot + slots.count; slot++) {
        int32_t end = seats->first[*slot] + ac_size_after(partition, move, *slot);
        for (int32_t i = 0; i < move->count; i++)
            for (int32_t m = 0; move->to[i] == *slot && m < rules->unit_size[move->unit[i]]; m++)
                sit(seats, ac_roster_of(&rules->blocks, move->unit[i])[m], --end);
    }
    ac_partition_apply(partition, move);
}
