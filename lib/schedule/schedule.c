#include "schedule/schedule.h"

#include "search/tuning.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* ---- Turns ---------------------------------------------------------------------------------- */

static bool may_sit_out(const ac_rules *rules, int32_t unit)
{
    return !ac_must_be_placed(rules, unit);
}

static int32_t rounds_played(const ac_schedule *schedule, int32_t unit)
{
    const ac_roster *past = schedule->past;
    return past ? ac_roster_size(past, *ac_roster_of(&schedule->rules->blocks, unit)) : 0;
}

/* How many items' absences it takes for all to have had so many. */
static int64_t absences_up_to(const ac_schedule *schedule, int32_t level)
{
    const ac_rules *rules = schedule->rules;
    int64_t absences = 0;
    for (int32_t unit = 0; unit < rules->units; unit++)
        if (may_sit_out(rules, unit))
            absences += (int64_t)rules->unit_size[unit] *
                        AC_MIN(schedule->count, AC_MAX(0, level - schedule->missed[unit]));
    return absences;
}

/* Whoever has had fewer past meetings than others is taken to have missed those rounds. */
static void settle_turns(ac_schedule *schedule)
{
    const ac_rules *rules = schedule->rules;
    int64_t absences = (int64_t)schedule->count * rules->target[rules->groups];
    int32_t most = 0, level = 0;
    for (int32_t unit = 0; unit < rules->units; unit++)
        most = AC_MAX(most, rounds_played(schedule, unit));
    for (int32_t unit = 0; unit < rules->units; unit++)
        schedule->missed[unit] = most - rounds_played(schedule, unit);
    while (level < most + schedule->count && absences_up_to(schedule, level) < absences)
        level++;
    schedule->turn = (ac_range){level - (absences_up_to(schedule, level) > absences), level};
    /* A turn that no schedule can make fair would keep the search from ending. */
    for (int32_t unit = 0; unit < rules->units; unit++)
        schedule->missed[unit] =
            AC_MAX(schedule->turn.least - schedule->count, AC_MIN(level, schedule->missed[unit]));
}

static int64_t turn_cost(const ac_schedule *schedule, int32_t sat_out)
{
    int64_t miss = ac_distance_outside(sat_out, schedule->turn.least, schedule->turn.greatest);
    return AC_TURN_COST * miss * miss;
}

static bool sits_out(const ac_schedule *schedule, int32_t round, int32_t unit)
{
    return schedule->rounds[round].label[unit] == schedule->rules->groups;
}

int64_t ac_absence_cost(const ac_schedule *schedule, int32_t round, int32_t unit)
{
    if (!may_sit_out(schedule->rules, unit))
        return 0;
    int32_t others = schedule->sat_out[unit] - sits_out(schedule, round, unit);
    return turn_cost(schedule, others + 1) - turn_cost(schedule, others);
}

/* ---- Meetings ------------------------------------------------------------------------------- */

int32_t ac_met_in_the_past(const ac_roster *past, int32_t first, int32_t second)
{
    const int32_t *a = ac_roster_of(past, first), *b = ac_roster_of(past, second);
    int32_t shared = 0;
    while (a < ac_roster_of(past, first + 1) && b < ac_roster_of(past, second + 1)) {
        int32_t x = *a, y = *b;
        shared += x == y;
        a += x <= y;
        b += y <= x;
    }
    return shared;
}

static int32_t past_of_units(const ac_schedule *schedule, int32_t u, int32_t v)
{
    const ac_roster *blocks = &schedule->rules->blocks;
    int32_t met = 0;
    for (int32_t i = blocks->first[u]; schedule->past && i < blocks->first[u + 1]; i++)
        for (int32_t j = blocks->first[v]; j < blocks->first[v + 1]; j++)
            met += ac_met_in_the_past(schedule->past, blocks->members[i], blocks->members[j]);
    return met;
}

static inline int32_t pairs_between(const ac_schedule *schedule, int32_t u, int32_t v)
{
    return schedule->rules->unit_size[u] * schedule->rules->unit_size[v];
}

static inline bool meet_in(const ac_schedule *schedule, int32_t round, int32_t u, int32_t v)
{
    const int32_t *label = schedule->rounds[round].label;
    return label[u] == label[v] && label[u] < schedule->rules->groups;
}

static inline int32_t *count_of(const ac_schedule *schedule, int32_t u, int32_t v)
{
    size_t units = (size_t)schedule->rules->units;
    return schedule->met +
           (schedule->orbit ? (size_t)schedule->orbit[u * units + v] : u * units + v);
}

/* In the past and in so many of the first rounds. */
static int32_t look_up_meetings(const ac_schedule *schedule, int32_t rounds, int32_t u, int32_t v)
{
    int32_t met = 0;
    for (int32_t round = 0; round < rounds; round++)
        met += meet_in(schedule, round, u, v);
    return met * pairs_between(schedule, u, v) + past_of_units(schedule, u, v);
}

/* Of one more meeting, for so many pairs of items that have had so many between them. */
static inline int64_t next_cost(int32_t met, int32_t pairs)
{
    return (int64_t)AC_REPEAT_COST * met + AC_MAX(0, met - pairs);
}

ALWAYS_INLINE int64_t meeting_cost(const ac_schedule *schedule, int32_t round, int32_t u, int32_t v)
{
    int32_t pairs = pairs_between(schedule, u, v);
    int32_t met = schedule->met ? *count_of(schedule, u, v)
                                : look_up_meetings(schedule, schedule->count, u, v);
    return next_cost(met - pairs * meet_in(schedule, round, u, v), pairs);
}

int64_t ac_meeting_cost(const ac_schedule *schedule, int32_t round, int32_t u, int32_t v)
{
    return meeting_cost(schedule, round, u, v);
}

/* Counts one meeting more, or with a sign of -1 one fewer, and returns the change in cost. */
ALWAYS_INLINE int64_t count_meeting(const ac_schedule *schedule, int32_t u, int32_t v, int32_t sign)
{
    int32_t pairs = pairs_between(schedule, u, v), *met = count_of(schedule, u, v);
    int32_t fewer = sign > 0 ? *met : *met - pairs;
    *met += sign * pairs;
    if (!schedule->orbit)
        *count_of(schedule, v, u) = *met;
    return sign * next_cost(fewer, pairs);
}

int64_t ac_seat_cost(const ac_schedule *schedule, int32_t round, int32_t unit)
{
    const ac_partition *partition = &schedule->rounds[round];
    int64_t absence = ac_absence_cost(schedule, round, unit), cost = AC_MAX(0, -absence);
    if (sits_out(schedule, round, unit))
        return AC_MAX(0, absence);
    AC_EACH_MEMBER (other, partition, partition->label[unit])
        cost += other == unit ? 0 : meeting_cost(schedule, round, unit, other);
    return cost;
}

/* ---- Moves ---------------------------------------------------------------------------------- */

enum action { PRICE, COUNT, UNCOUNT };

typedef struct {
    const ac_schedule *schedule;
    int32_t round;
    const ac_partition *partition;
    const ac_move *move;
} change;

/* Two units come together, or with a sign of -1 part. */
ALWAYS_INLINE int64_t take_pair(const change *of, enum action action, int32_t u, int32_t v,
                                int32_t sign)
{
    if (action == PRICE)
        return sign * meeting_cost(of->schedule, of->round, u, v);
    return count_meeting(of->schedule, u, v, action == COUNT ? sign : -sign);
}

/* A unit joins or leaves those of a slot's members who stay. */
ALWAYS_INLINE int64_t take_slot(const change *of, enum action action, int32_t unit, int32_t slot,
                                int32_t sign)
{
    if (slot == of->schedule->rules->groups)
        return sign * ac_absence_cost(of->schedule, of->round, unit);
    int64_t cost = 0;
    AC_EACH_MEMBER (other, of->partition, slot)
        if (!ac_is_moved(of->move, other))
            cost += take_pair(of, action, unit, other, sign);
    return cost;
}

/* It is compiled once for each action, so that none of the loops tests for that. */
ALWAYS_INLINE int64_t take_move(const change *of, enum action action)
{
    const ac_move *move = of->move;
    const int32_t *label = of->partition->label, groups = of->schedule->rules->groups;
    int64_t cost = 0;
    for (int32_t i = 0; i < move->count; i++) {
        int32_t unit = move->unit[i], from = label[unit], to = move->to[i];
        cost += take_slot(of, action, unit, from, -1);
        cost += take_slot(of, action, unit, to, 1);
        for (int32_t j = 0; j < i; j++) {
            int32_t sign = (move->to[j] == to && to < groups) -
                           (label[move->unit[j]] == from && from < groups);
            cost += sign ? take_pair(of, action, unit, move->unit[j], sign) : 0;
        }
    }
    return cost;
}

int64_t ac_price_in_round(const ac_schedule *schedule, int32_t round, const ac_partition *partition,
                          const ac_move *move)
{
    return take_move(&(change){schedule, round, partition, move}, PRICE);
}

double ac_swap_work(const ac_schedule *schedule)
{
    const ac_rules *rules = schedule->rules;
    double size = (double)(rules->items - rules->target[rules->groups]) / rules->groups;
    double per_pair = schedule->orbit ? 9 : schedule->met ? 5 : 6 + 2 * schedule->count;
    return 25 + 4 * size * per_pair;
}

/* Under a symmetry, several of a move's pairs may share a count, so it is made and undone. */
int64_t ac_schedule_price(ac_schedule *schedule, int32_t round, const ac_move *move)
{
    if (!schedule->orbit)
        return ac_price_in_round(schedule, round, &schedule->rounds[round], move);
    const change of = {schedule, round, &schedule->rounds[round], move};
    int64_t cost = take_move(&of, COUNT);
    take_move(&of, UNCOUNT);
    return cost;
}

void ac_schedule_count(ac_schedule *schedule, int32_t round, const ac_move *move)
{
    ac_partition *partition = &schedule->rounds[round];
    schedule->cost += schedule->met ? take_move(&(change){schedule, round, partition, move}, COUNT)
                                    : ac_schedule_price(schedule, round, move);
    for (int32_t i = 0; i < move->count; i++)
        schedule->sat_out[move->unit[i]] +=
            ac_move_sign(partition, move, i, schedule->rules->groups);
}

void ac_schedule_apply(ac_schedule *schedule, int32_t round, const ac_move *move)
{
    ac_schedule_count(schedule, round, move);
    ac_partition_apply(&schedule->rounds[round], move);
}

/* ---- The whole ------------------------------------------------------------------------------ */

ac_schedule ac_schedule_take(ac_pool *pool, const ac_rules *rules, int32_t count,
                             const ac_roster *past, double memory)
{
    size_t cells = (size_t)rules->units * rules->units;
    bool stored = rules->units <= MOST_COUNTED_UNITS && 4.0 * (double)cells <= memory / 2;
    ac_schedule schedule = {.rules = rules,
                            .count = count,
                            .rounds = AC_TAKE(pool, ac_partition, count),
                            .past = past,
                            .met = stored ? AC_TAKE(pool, int32_t, cells) : NULL,
                            .sat_out = AC_TAKE(pool, int32_t, rules->units),
                            .missed = AC_TAKE(pool, int32_t, rules->units)};
    if (!pool->failed)
        settle_turns(&schedule);
    for (int32_t round = 0; round < count && !pool->failed; round++)
        schedule.rounds[round] = ac_partition_take(pool, rules);
    return schedule;
}

/* Orbit 0 is of the pairs that may not meet, which is as if they had. */
static void count_the_past(const ac_schedule *schedule)
{
    int32_t units = schedule->rules->units;
    AC_CLEAR(schedule->met, (size_t)units * units);
    if (schedule->orbit)
        schedule->met[0] = 1;
    for (int32_t u = 0; schedule->past && u < units; u++)
        for (int32_t v = 0; v < u; v++)
            *count_of(schedule, u, v) = *count_of(schedule, v, u) = past_of_units(schedule, u, v);
}

static int64_t count_unit(const ac_schedule *schedule, int32_t round, int32_t u)
{
    const ac_partition *partition = &schedule->rounds[round];
    int64_t cost = 0;
    AC_EACH_MEMBER (v, partition, partition->label[u]) {
        if (v == u)
            break;
        cost += schedule->met ? count_meeting(schedule, u, v, 1)
                              : next_cost(look_up_meetings(schedule, round, u, v),
                                          pairs_between(schedule, u, v));
    }
    return cost;
}

double ac_schedule_load(ac_schedule *schedule)
{
    const ac_rules *rules = schedule->rules;
    double work = schedule->met ? (schedule->past ? 5.0 : 0.2) * rules->units * rules->units : 0;
    schedule->cost = 0;
    AC_COPY(schedule->sat_out, schedule->missed, rules->units);
    if (schedule->met)
        count_the_past(schedule);
    for (int32_t round = 0; round < schedule->count; round++) {
        ac_partition *partition = &schedule->rounds[round];
        ac_partition_load(partition, partition->label);
        for (int32_t unit = 0; unit < rules->units; unit++)
            if (sits_out(schedule, round, unit)) {
                schedule->sat_out[unit]++;
            } else {
                schedule->cost += count_unit(schedule, round, unit);
                work += 20 + 3.0 * partition->size[partition->label[unit]];
            }
    }
    for (int32_t unit = 0; unit < rules->units; unit++)
        schedule->cost +=
            may_sit_out(rules, unit) ? turn_cost(schedule, schedule->sat_out[unit]) : 0;
    return work;
}
