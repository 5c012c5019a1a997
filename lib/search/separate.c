#include "search/separate.h"

#include "search/tuning.h"

ac_separation ac_separation_take(ac_pool *pool, const ac_search *search, ac_partition *partition,
                                 ac_random *random, ac_budget *budget)
{
    int32_t units = search->rules->units;
    ac_seats seats = ac_seats_take(pool, search->objective->distance, partition);
    return (ac_separation){.search = search,
                           .seats = seats,
                           .random = random,
                           .budget = budget,
                           .gap = AC_TAKE(pool, double, units),
                           .inner_near = AC_TAKE(pool, double, units),
                           .weight = AC_TAKE(pool, int32_t, units),
                           .queued = AC_TAKE(pool, bool, units),
                           .queue = AC_TAKE(pool, int32_t, units),
                           .row = AC_TAKE(pool, double, seats.count),
                           .survey = AC_TAKE(pool, double, seats.count)};
}

static void measure(ac_separation *job, int32_t item, int32_t from, int32_t to, double *row)
{
    ac_distance_span(job->search->run, job->seats.distance, item, &job->seats.packed, from, to,
                     row);
    ac_spend(job->budget,
             40 + (to - from + AC_BLOCK) * (1 + ac_distance_work(job->seats.distance)));
}

/* A unit among the members of a slot. A conflict costs the weights of both its ends. */
typedef struct {
    double sum, least;
    int32_t nearest; /* a unit */
    int64_t cost;
} meeting;

static void meet_item(ac_separation *job, int32_t unit, int32_t slot, meeting *met)
{
    const double *row = job->row;
    for (int32_t seat = job->seats.first[slot]; seat < ac_seats_end(&job->seats, slot); seat++) {
        if (isnan(row[seat]))
            continue;
        met->sum += row[seat];
        if (row[seat] >= job->threshold && row[seat] >= met->least)
            continue;
        int32_t other = ac_unit_at(&job->seats, seat);
        met->cost += row[seat] < job->threshold ? job->weight[unit] + job->weight[other] : 0;
        met->nearest = row[seat] < met->least ? other : met->nearest;
        met->least = AC_MIN(met->least, row[seat]);
    }
}

/* The units of `move` are left out of the slot's members. */
static meeting meet(ac_separation *job, int32_t unit, int32_t slot, const ac_move *move)
{
    const ac_rules *rules = job->search->rules;
    const ac_seats *seats = &job->seats;
    if (slot == rules->groups)
        return (meeting){.least = INFINITY, .nearest = unit};
    meeting met = {.least = job->inner_near[unit], .nearest = unit};
    met.cost = met.least < job->threshold ? 2 * job->weight[unit] : 0;
    for (int32_t m = 0; m < rules->unit_size[unit]; m++) {
        measure(job, ac_roster_of(&rules->blocks, unit)[m], seats->first[slot],
                ac_seats_end(seats, slot), job->row);
        for (const int32_t *moved = move->unit; moved < move->unit + move->count; moved++)
            for (int32_t i = 0; i < rules->unit_size[*moved]; i++)
                job->row[seats->seat_of[ac_roster_of(&rules->blocks, *moved)[i]]] = NAN;
        meet_item(job, unit, slot, &met);
    }
    return met;
}

static meeting meet_at_home(ac_separation *job, int32_t unit)
{
    int32_t home = job->seats.partition->label[unit];
    ac_move staying = ac_relocation(unit, home);
    return meet(job, unit, home, &staying);
}

static void enqueue(ac_separation *job, int32_t unit)
{
    if (!job->queued[unit] && job->gap[unit] < job->threshold) {
        job->queued[unit] = true;
        job->queue[job->queue_length++] = unit;
    }
}

/* The search for the best move of one unit. */
typedef struct {
    int32_t unit;
    meeting now;
    ac_move move;
    int64_t change; /* in the cost of conflicts */
    double gain;
} choice;

static double coefficient_of(const ac_separation *job, int32_t slot)
{
    return ac_slot_coefficient(job->search->objective, job->search->rules, slot,
                               job->seats.partition->size[slot]);
}

/* The partners come first, since most moves fail on where those must go. A partner seldom has a
 * conflict to be rid of, so that is looked for only in a move that is not ruled out without it. */
static void rate_move(ac_separation *job, const ac_move *move, int64_t least_cost, choice *best)
{
    const int32_t *label = job->seats.partition->label;
    int64_t change = -best->now.cost;
    double gain = 0;
    for (int32_t i = move->count - 1; i >= 0; i--) {
        meeting then = meet(job, move->unit[i], move->to[i], move);
        change += then.cost;
        gain += coefficient_of(job, move->to[i]) * then.sum;
        if (change + (i > 0 ? least_cost : 0) > best->change)
            return;
    }
    gain -= coefficient_of(job, label[best->unit]) * best->now.sum;
    for (int32_t i = 1; i < move->count; i++) {
        meeting now = meet(job, move->unit[i], label[move->unit[i]], move);
        change -= now.cost;
        gain -= coefficient_of(job, label[move->unit[i]]) * now.sum;
    }
    if (change < best->change || gain > best->gain) {
        best->move = *move;
        best->change = change;
        best->gain = gain;
    }
}

static bool is_permitted(ac_separation *job, const ac_move *move)
{
    const ac_rules *rules = job->search->rules;
    if (rules->plain && move->count == 2)
        return true;
    ac_spend(job->budget, 30 + (rules->counters ? 50 : 0) + rules->wish_work);
    return ac_move_permitted(job->seats.partition, move) && ac_seats_suffice(&job->seats, move);
}

/* A near partner changes the groups least. The blur lets a second try take another. */
static int32_t choose_partner(ac_separation *job, int32_t unit, int32_t slot)
{
    int32_t partner = -1;
    double least = INFINITY;
    for (int32_t seat = job->seats.first[slot]; seat < ac_seats_end(&job->seats, slot); seat++) {
        if (job->survey[seat] + job->threshold >= least)
            continue;
        double blurred = (job->survey[seat] + job->threshold) * (1 + ac_random_real(job->random));
        ac_move swap = ac_exchange(job->seats.partition, unit, ac_unit_at(&job->seats, seat));
        if (blurred < least && is_permitted(job, &swap)) {
            least = blurred;
            partner = swap.unit[1];
        }
    }
    return partner;
}

static void try_partner(ac_separation *job, int32_t partner, int64_t least_cost, choice *best)
{
    ac_partition *partition = job->seats.partition;
    if (partner < 0 || partner >= partition->rules->movable)
        return;
    ac_move move = ac_exchange(partition, best->unit, partner);
    if (is_permitted(job, &move))
        rate_move(job, &move, least_cost, best);
    else if (ac_move_complete(partition, &move, job->random, NULL, NULL) &&
             ac_seats_suffice(&job->seats, &move))
        rate_move(job, &move, 0, best);
}

/* `survey` holds the unit's distances to the group. If it is close to some members, the one whose
 * conflict would cost most has to be its partner. */
static void try_group(ac_separation *job, int32_t group, choice *best)
{
    ac_partition *partition = job->seats.partition;
    int32_t partner = -1, unit = best->unit;
    int64_t cost = 0, dearest = 0;
    for (int32_t seat = job->seats.first[group]; seat < ac_seats_end(&job->seats, group); seat++) {
        if (job->survey[seat] >= job->threshold)
            continue;
        int32_t other = ac_unit_at(&job->seats, seat), one = job->weight[unit] + job->weight[other];
        cost += one;
        partner = one > dearest ? other : partner;
        dearest = AC_MAX(dearest, one);
    }
    if (cost - dearest - best->now.cost > best->change)
        return;
    ac_move alone = ac_relocation(unit, group);
    if (partition->size[group] < partition->rules->greatest[group] && is_permitted(job, &alone))
        rate_move(job, &alone, 0, best);
    if (partner < 0)
        partner = choose_partner(job, unit, group);
    try_partner(job, partner < 0 ? ac_next_member(partition, group) : partner, cost - dearest,
                best);
}

static void try_outside(ac_separation *job, choice *best)
{
    const ac_rules *rules = job->search->rules;
    int32_t count = ac_has_outside(rules) ? job->seats.partition->size[rules->groups] : 0;
    for (int32_t i = 0; i < AC_MIN(count, GROUPS_COMPARED); i++) {
        int32_t seat = job->seats.first[rules->groups] + ac_random_below(job->random, count);
        try_partner(job, ac_unit_at(&job->seats, seat), 0, best);
    }
}

/* Goes round the groups, a run of small ones at a time. Once some move ends all the unit's
 * conflicts, a few more groups are compared for their diversity. */
static void try_groups(ac_separation *job, choice *best)
{
    const ac_rules *rules = job->search->rules;
    const ac_seats *seats = &job->seats;
    int32_t group = ac_random_below(job->random, rules->groups), tried = 0, surveyed = 0;
    while (tried < rules->groups && !job->budget->spent) {
        bool resolved = best->change <= -best->now.cost;
        if (resolved ? tried >= GROUPS_COMPARED || surveyed > SEATS_SURVEYED
                     : tried >= GROUPS_COMPARED && surveyed > SEATS_SURVEYED)
            return;
        int32_t end = group + 1;
        while (end < AC_MIN(rules->groups, group + rules->groups - tried) &&
               seats->first[end + 1] - seats->first[group] <= SEATS_PER_SPAN)
            end++;
        measure(job, *ac_roster_of(&rules->blocks, best->unit), seats->first[group],
                seats->first[end], job->survey);
        surveyed += seats->first[end] - seats->first[group];
        for (; group < end; group++, tried++)
            if (group != seats->partition->label[best->unit])
                try_group(job, group, best);
        group %= rules->groups;
    }
}

static void make_move(ac_separation *job, const choice *best)
{
    ac_seats_apply(&job->seats, &best->move);
    job->gain += best->gain;
    for (const int32_t *unit = best->move.unit; unit < best->move.unit + best->move.count; unit++) {
        job->gap[*unit] = meet_at_home(job, *unit).least;
        enqueue(job, *unit);
    }
}

static void step(ac_separation *job, int32_t unit)
{
    int32_t movable = job->search->rules->movable;
    choice best = {.unit = unit, .now = meet_at_home(job, unit), .gain = -INFINITY};
    int32_t other = best.now.nearest;
    job->gap[unit] = best.now.least;
    if (best.now.cost == 0)
        return;
    enqueue(job, unit);
    if (other < movable && (unit >= movable || ac_random_below(job->random, 2))) {
        best.unit = other;
        best.now = meet_at_home(job, other);
    }
    if (best.unit >= movable)
        return;
    try_groups(job, &best);
    try_outside(job, &best);
    if (best.change >= 0) {
        job->weight[unit] += job->weight[unit] < HEAVIEST_UNIT;
        job->weight[other] += job->weight[other] < HEAVIEST_UNIT;
    }
    if (best.move.count > 0)
        make_move(job, &best);
}

bool ac_separate(ac_separation *job, double threshold, double patience)
{
    int32_t units = job->search->rules->units;
    job->threshold = threshold;
    job->queue_length = 0;
    for (int32_t u = 0; u < units; u++) {
        job->queued[u] = false;
        job->weight[u] = FIRST_WEIGHT;
        enqueue(job, u);
    }
    int64_t idle = 0;
    for (int32_t shortest = job->queue_length; job->queue_length > 0; idle++) {
        if (job->queue_length < shortest) {
            shortest = job->queue_length;
            idle = 0;
        }
        if ((double)idle > patience || !ac_spend(job->budget, 50))
            return false;
        ac_swap(&job->queue[ac_random_below(job->random, job->queue_length)],
                &job->queue[job->queue_length - 1]);
        int32_t unit = job->queue[--job->queue_length];
        job->queued[unit] = false;
        step(job, unit);
    }
    return true;
}
