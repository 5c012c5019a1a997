#include "plain/puzzle.h"

static int32_t size_of(const puzzle *problem, const int32_t *labels, int32_t group)
{
    int32_t size = 0;
    for (int32_t i = 0; i < problem->items; i++)
        size += labels[i] == group;
    return size;
}

static int32_t members_in(const rule *counted, const int32_t *labels, int32_t group)
{
    int32_t members = 0;
    for (int32_t i = 0; i < counted->count; i++)
        members += labels[counted->items[i]] == group;
    return members;
}

bool keeps_sizes(const puzzle *problem, const int32_t *labels)
{
    int32_t placed = 0;
    for (int32_t g = 0; g < problem->groups; g++) {
        int32_t size = size_of(problem, labels, g);
        if (size < problem->least[g] || size > problem->greatest[g])
            return false;
        placed += size;
    }
    return placed + (problem->subset ? size_of(problem, labels, -1) : 0) == problem->items;
}

static bool group_keeps(const puzzle *problem, const rule *kept, const int32_t *labels,
                        int32_t group)
{
    int32_t members = members_in(kept, labels, group), n = problem->items;
    switch (kept->kind) {
    case ANTICLUST_TOGETHER:
        return members == 0 || members == kept->count;
    case ANTICLUST_APART:
        return members <= 1;
    case ANTICLUST_BALANCE:
        return abs(members * n - kept->count * size_of(problem, labels, group)) < n;
    case ANTICLUST_NO_LONE:
        return members != 1;
    case ANTICLUST_FIXED:
    case ANTICLUST_ALLOW:
        return members == 0 || kept->groups >> group & 1;
    case ANTICLUST_FORBID:
        return members == 0 || !(kept->groups >> group & 1);
    case QUOTA:
        return members >= kept->least && members <= kept->greatest;
    default:
        return true;
    }
}

bool keeps_rule(const puzzle *problem, const rule *kept, const int32_t *labels)
{
    for (int32_t g = 0; g < problem->groups; g++)
        if (!group_keeps(problem, kept, labels, g))
            return false;
    bool needs_a_group = kept->kind == ANTICLUST_REQUIRED || kept->kind == ANTICLUST_FIXED;
    return !needs_a_group || members_in(kept, labels, -1) == 0;
}

bool is_valid(const puzzle *problem, const int32_t *labels)
{
    for (int32_t r = 0; r < problem->rule_count; r++)
        if (!keeps_rule(problem, &problem->rules[r], labels))
            return false;
    return keeps_sizes(problem, labels);
}

static double repeats_in(const puzzle *problem, const int32_t *labels)
{
    double repeats = NAN;
    for (const rule *r = problem->rules; r < problem->rules + problem->rule_count; r++)
        for (int32_t g = 0; r->kind == ANTICLUST_AVOID && g < problem->groups; g++) {
            double members = members_in(r, labels, g);
            repeats = (isnan(repeats) ? 0 : repeats) + members * (members - 1) / 2;
        }
    return repeats;
}

measures measure(const puzzle *problem, const int32_t *labels)
{
    plain_values plain = plain_evaluate(problem->items, problem->matrix, labels);
    measures values = {{plain.diversity, plain.average_diversity, plain.dispersion, NAN, NAN, NAN,
                        repeats_in(problem, labels)},
                       NAN};
    if (problem->objective >= VARIANCE) {
        sums_of_squares squares = plain_squares(&problem->features, problem->groups, labels);
        values.of[problem->objective == KPLUS ? ANTICLUST_KPLUS : ANTICLUST_VARIANCE] =
            squares.within;
        values.drift = squares.drift;
        values.of[ANTICLUST_IMBALANCE] = squares.between / (squares.within + squares.between);
    }
    return values;
}

plain_point point_for(const puzzle *problem, measures values)
{
    double diversity =
        values.of[problem->averaged ? ANTICLUST_AVERAGE_DIVERSITY : ANTICLUST_DIVERSITY];
    double dispersion = values.of[ANTICLUST_DISPERSION];
    /* With 1 added, a drift that is 0 but for rounding compares as equal to 0. */
    double first[] = {diversity, diversity, dispersion, -1 - values.drift, -1 - values.drift};
    return (plain_point){
        .values = {first[problem->objective], problem->objective == FRONT ? dispersion : 0}};
}

static void record(const puzzle *problem, measures values, truth *found)
{
    for (int32_t m = 0; m < MEASURES; m++)
        found->greatest.of[m] =
            found->valid ? fmax(found->greatest.of[m], values.of[m]) : values.of[m];
    found->valid++;
    double repeats = fmax(0, values.of[ANTICLUST_REPEATS]);
    if (repeats < found->fewest_repeats) {
        found->fewest_repeats = repeats;
        found->front.size = 0;
    }
    if (repeats == found->fewest_repeats)
        plain_insert(&found->front, point_for(problem, values));
}

typedef struct {
    const puzzle *problem;
    int32_t *labels, *room; /* room[-1] is for the items left out */
    double most_repeats;
    truth found;
} enumeration;

static void place_from(enumeration *state, int32_t item)
{
    if (item == state->problem->items) {
        if (is_valid(state->problem, state->labels) &&
            !(repeats_in(state->problem, state->labels) > state->most_repeats))
            record(state->problem, measure(state->problem, state->labels), &state->found);
        return;
    }
    for (int32_t g = -1; g < state->problem->groups; g++) {
        state->labels[item] = g;
        if (state->room[g]-- > 0)
            place_from(state, item + 1);
        state->room[g]++;
    }
}

truth enumerate(const puzzle *problem)
{
    return enumerate_up_to(problem, NAN);
}

truth enumerate_up_to(const puzzle *problem, double most_repeats)
{
    int32_t room[MOST_GROUPS + 1] = {problem->subset ? problem->items : 0};
    for (int32_t g = 0; g < problem->groups; g++) {
        room[g + 1] = problem->greatest[g];
        room[0] -= problem->subset ? problem->least[g] : 0;
    }
    enumeration state = {problem,
                         SCRATCH(int32_t, problem->items),
                         room + 1,
                         most_repeats,
                         {.fewest_repeats = INFINITY, .front = new_plain_front(2, 0)}};
    place_from(&state, 0);
    return state.found;
}
