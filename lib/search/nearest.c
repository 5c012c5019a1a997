#include "search/nearest.h"

static const ac_closest NO_PAIR = {INFINITY, {-1, -1}, {NAN, NAN}};

ac_nearest ac_nearest_take(ac_pool *pool, const ac_model *model, const int32_t *label)
{
    return (ac_nearest){.model = model,
                        .label = label,
                        .roster = ac_roster_take(pool, model->units, model->rules->slots),
                        .place = AC_TAKE(pool, int32_t, model->units),
                        .hidden = AC_TAKE(pool, ac_hidden_floor, model->units),
                        .crowd = {AC_TAKE(pool, int32_t, model->rules->slots),
                                  AC_TAKE(pool, int32_t, model->rules->slots)},
                        .floor = AC_TAKE(pool, double, model->units),
                        .closest = AC_TAKE(pool, ac_closest, model->rules->slots + 1)};
}

static bool has_dispersion(const ac_nearest *state, int32_t slot)
{
    return state->model->near && slot < state->model->rules->groups;
}

/* From a unit to a slot's members, but for those at two places. */
static inline double gap_to(const ac_nearest *state, int32_t unit, int32_t slot, int32_t skip,
                            int32_t skip_too)
{
    const double *row = ac_near_of(state->model, unit);
    int32_t *members = state->roster.members, from = state->roster.first[slot];
    int32_t to = state->roster.first[slot + 1], other = from;
    double least = state->model->inner_near[unit], least_too = least;
    other += other == skip || other == skip_too;
    other += other == skip || other == skip_too;
    if (other >= to)
        return least;
    /* Another member stands in for those skipped: one loop of constant length predicts well. */
    int32_t skipped = members[skip], skipped_too = members[skip_too];
    members[skip] = members[skip_too] = members[other];
    for (; from < --to; from++) {
        least = AC_MIN(least, row[members[from]]);
        least_too = AC_MIN(least_too, row[members[to]]);
    }
    least = AC_MIN(least, row[members[from]]);
    members[skip] = skipped;
    members[skip_too] = skipped_too;
    return AC_MIN(least, least_too);
}

static inline double gap_of(const ac_nearest *state, int32_t unit)
{
    return gap_to(state, unit, state->label[unit], state->place[unit], state->place[unit]);
}

/* The member with the lowest floor, or -1 if no floor is finite. */
static inline int32_t lowest_member(const ac_nearest *state, int32_t slot)
{
    int32_t lowest = -1;
    double least = INFINITY;
    for (int32_t at = state->roster.first[slot]; at < state->roster.first[slot + 1]; at++) {
        int32_t unit = state->roster.members[at];
        lowest = state->floor[unit] < least ? unit : lowest;
        least = AC_MIN(state->floor[unit], least);
    }
    return lowest;
}

static void set_closest(ac_nearest *state, int32_t unit)
{
    int32_t slot = state->label[unit];
    const double *row = ac_near_of(state->model, unit);
    ac_closest closest = {state->floor[unit], {unit, unit}, {NAN, NAN}};
    for (int32_t at = state->roster.first[slot]; at < state->roster.first[slot + 1]; at++) {
        int32_t other = state->roster.members[at];
        closest.end[1] = other != unit && row[other] == closest.distance ? other : closest.end[1];
    }
    state->closest[slot] = closest;
}

/* The lowest floor is the group's dispersion, unless the pair that set it has since been separated.
 */
static void find_closest(ac_nearest *state, int32_t slot)
{
    for (int32_t unit; (unit = lowest_member(state, slot)) >= 0;) {
        double floor = state->floor[unit];
        if ((state->floor[unit] = gap_of(state, unit)) == floor) {
            set_closest(state, unit);
            return;
        }
    }
    state->closest[slot] = NO_PAIR;
}

static void rank_slots(ac_nearest *state)
{
    int32_t slots = state->model->rules->slots, *tightest = state->tightest;
    tightest[0] = tightest[1] = tightest[2] = slots;
    for (int32_t slot = 0; slot < slots; slot++)
        for (int rank = 2; rank >= 0; rank--) {
            if (state->closest[slot].distance >= state->closest[tightest[rank]].distance)
                break;
            if (rank < 2)
                tightest[rank + 1] = tightest[rank];
            tightest[rank] = slot;
        }
}

static void count_crowds(ac_nearest *state)
{
    const ac_closest *pair = ac_closest_pair(state);
    for (int end = 0; end < 2 && pair->end[end] >= 0; end++) {
        const double *row = ac_near_of(state->model, pair->end[end]);
        AC_CLEAR(state->crowd[end], state->model->rules->slots);
        for (int32_t u = 0; u < state->model->units; u++)
            if (row[u] <= pair->distance)
                state->crowd[end][state->label[u]]++;
    }
}

static void shift_crowds(ac_nearest *state, int32_t u, int32_t v)
{
    const ac_closest *pair = ac_closest_pair(state);
    for (int end = 0; end < 2 && pair->end[end] >= 0; end++) {
        const double *row = ac_near_of(state->model, pair->end[end]);
        int32_t change = (row[u] <= pair->distance) - (row[v] <= pair->distance);
        state->crowd[end][state->label[u]] += change;
        state->crowd[end][state->label[v]] -= change;
    }
}

void ac_nearest_load(ac_nearest *state)
{
    int32_t units = state->model->units, slots = state->model->rules->slots;
    ac_roster_fill(&state->roster, state->label, units);
    for (int32_t at = 0; at < units; at++)
        state->place[state->roster.members[at]] = at;
    for (int32_t u = 0; u < units; u++)
        if (has_dispersion(state, state->label[u]))
            state->floor[u] = gap_of(state, u);
    for (int32_t slot = 0; slot <= slots; slot++) {
        state->closest[slot] = NO_PAIR;
        if (has_dispersion(state, slot))
            find_closest(state, slot);
    }
    rank_slots(state);
    count_crowds(state);
}

/* True if the slot's dispersion changed. */
static inline bool replace(ac_nearest *state, int32_t gone, int32_t come, double gap)
{
    int32_t slot = state->label[come];
    if (!has_dispersion(state, slot))
        return false;
    ac_closest *closest = &state->closest[slot];
    state->floor[come] = gap;
    closest->without[0] = closest->without[1] = NAN;
    if (gap < closest->distance)
        set_closest(state, come);
    else if (closest->end[0] == gone || closest->end[1] == gone)
        find_closest(state, slot);
    else
        return false;
    return true;
}

void ac_nearest_swapped(ac_nearest *state, int32_t u, int32_t v, const double gaps[2])
{
    int32_t place_u = state->place[v], place_v = state->place[u];
    state->roster.members[state->place[u] = place_u] = u;
    state->roster.members[state->place[v] = place_v] = v;
    ac_closest before = *ac_closest_pair(state);
    bool changed = replace(state, u, v, gaps[1]);
    if (replace(state, v, u, gaps[0]) || changed)
        rank_slots(state);
    const int32_t *end = ac_closest_pair(state)->end;
    if (end[0] == before.end[0] && end[1] == before.end[1])
        shift_crowds(state, u, v);
    else
        count_crowds(state);
}

/* Looks at the members from the lowest floor up, hiding each floor meanwhile. */
static double find_without(ac_nearest *state, int32_t slot, int32_t gone)
{
    const double *to_gone = ac_near_of(state->model, gone);
    double least = INFINITY;
    int32_t count = 1, unit;
    state->hidden[0] = (ac_hidden_floor){gone, state->floor[gone]};
    state->floor[gone] = INFINITY;
    while ((unit = lowest_member(state, slot)) >= 0 && state->floor[unit] < least) {
        double gap = gap_to(state, unit, slot, state->place[unit], state->place[gone]);
        least = AC_MIN(least, gap);
        state->hidden[count++] = (ac_hidden_floor){unit, AC_MIN(gap, to_gone[unit])};
        state->floor[unit] = INFINITY;
    }
    while (count-- > 0)
        state->floor[state->hidden[count].unit] = state->hidden[count].floor;
    return least;
}

static inline double group_without(ac_nearest *state, int32_t unit)
{
    ac_closest *closest = &state->closest[state->label[unit]];
    if (unit != closest->end[0] && unit != closest->end[1])
        return closest->distance;
    double *without = &closest->without[unit == closest->end[1]];
    if (isnan(*without))
        *without = find_without(state, state->label[unit], unit);
    return *without;
}

double ac_dispersion_without(ac_nearest *state, int32_t u, int32_t v)
{
    int rank = 0;
    while (state->tightest[rank] == state->label[u] || state->tightest[rank] == state->label[v])
        rank++;
    double others = state->closest[state->tightest[rank]].distance;
    if (rank == 0)
        return others;
    double in_a = group_without(state, u), in_b = group_without(state, v);
    return AC_MIN(others, AC_MIN(in_a, in_b));
}

double ac_gap_in_place_of(const ac_nearest *state, int32_t unit, int32_t other)
{
    int32_t slot = state->label[other], place = state->place[other];
    return has_dispersion(state, slot) ? gap_to(state, unit, slot, place, place) : INFINITY;
}
