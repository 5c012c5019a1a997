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

static int32_t amount_in(const rule *summed, const int32_t *labels, int32_t group)
{
    int32_t amount = 0;
    for (int32_t i = 0; i < summed->count; i++)
        amount += labels[summed->items[i]] == group ? summed->amounts[i] : 0;
    return amount;
}

static int32_t values_shared_in(const rule *same, const int32_t *labels, int32_t group)
{
    int32_t shared = -1;
    for (int32_t i = 0; i < same->count; i++)
        shared &= labels[same->items[i]] == group ? same->amounts[i] : -1;
    return shared;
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
    case ANTICLUST_SUM:
        return amount_in(kept, labels, group) >= kept->least &&
               amount_in(kept, labels, group) <= kept->greatest;
    case ANTICLUST_COVER:
        return members > 0;
    case ANTICLUST_SAME:
        return values_shared_in(kept, labels, group) != 0;
    case ANTICLUST_QUOTA:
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

static void measure_terms(const puzzle *problem, const int32_t *labels, measures *values)
{
    double own = values->of[problem->averaged ? ANTICLUST_AVERAGE_DIVERSITY : ANTICLUST_DIVERSITY];
    double *total = &values->of[ANTICLUST_TOTAL];
    *total = problem->objective_weight * (problem->objective >= VARIANCE ? -values->drift : own);
    values->wishes[problem->avoid_after] = -fmax(0, values->of[ANTICLUST_REPEATS]);
    for (int32_t t = 0; t < problem->term_count; t++) {
        const term *valued = &problem->terms[t];
        values->terms[t] = term_value(problem, valued, labels);
        *(valued->rank ? &values->wishes[valued->rank - (valued->rank <= problem->avoid_after)]
                       : total) += valued->weight * values->terms[t];
    }
}

measures measure(const puzzle *problem, const int32_t *labels)
{
    plain_values plain = plain_evaluate(problem->items, problem->matrix, labels);
    measures values = {.of = {plain.diversity, plain.average_diversity, plain.dispersion, NAN, NAN,
                              NAN, repeats_in(problem, labels)},
                       .drift = NAN};
    if (problem->objective >= VARIANCE) {
        sums_of_squares squares = plain_squares(&problem->features, problem->groups, labels);
        values.of[problem->objective == KPLUS ? ANTICLUST_KPLUS : ANTICLUST_VARIANCE] =
            squares.within;
        values.drift = squares.drift;
        values.of[ANTICLUST_IMBALANCE] = squares.between / (squares.within + squares.between);
    }
    measure_terms(problem, labels, &values);
    return values;
}

int32_t compare_wishes(const measures *first, const measures *second)
{
    for (int32_t rank = 0; rank <= ANTICLUST_MAX_RANK; rank++)
        if (fabs(first->wishes[rank] - second->wishes[rank]) > SUM_ROUNDING)
            return first->wishes[rank] > second->wishes[rank] ? 1 : -1;
    return 0;
}

bool meets_wishes_of(const measures *first, const measures *second)
{
    for (int32_t rank = 0; rank <= ANTICLUST_MAX_RANK; rank++)
        if (first->wishes[rank] < second->wishes[rank] - SUM_ROUNDING)
            return false;
    return true;
}

plain_point point_for(const puzzle *problem, measures values)
{
    double total = values.of[ANTICLUST_TOTAL], dispersion = values.of[ANTICLUST_DISPERSION];
    /* With 1 added, a drift that is 0 but for rounding compares as equal to 0. */
    double first[] = {total, total, dispersion, total - 1, total - 1};
    return (plain_point){
        .values = {first[problem->objective], problem->objective == FRONT ? dispersion : 0}};
}

static void record(const puzzle *problem, measures values, truth *found)
{
    for (int32_t m = 0; m < MEASURES; m++)
        found->greatest.of[m] =
            found->valid ? fmax(found->greatest.of[m], values.of[m]) : values.of[m];
    int32_t order = found->valid++ ? compare_wishes(&values, &found->wished) : 1;
    if (order > 0) {
        found->wished = values;
        found->front.size = 0;
    }
    if (order >= 0)
        plain_insert(&found->front, point_for(problem, values));
}

typedef struct {
    const puzzle *problem;
    int32_t *labels, *room; /* room[-1] is for the items left out */
    const measures *to_meet;
    truth found;
} enumeration;

static void place_from(enumeration *state, int32_t item)
{
    if (item == state->problem->items) {
        if (!is_valid(state->problem, state->labels))
            return;
        measures values = measure(state->problem, state->labels);
        if (!state->to_meet || meets_wishes_of(&values, state->to_meet))
            record(state->problem, values, &state->found);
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
    return enumerate_up_to(problem, NULL);
}

truth enumerate_up_to(const puzzle *problem, const int32_t *labels)
{
    int32_t room[MOST_GROUPS + 1] = {problem->subset ? problem->items : 0};
    for (int32_t g = 0; g < problem->groups; g++) {
        room[g + 1] = problem->greatest[g];
        room[0] -= problem->subset ? problem->least[g] : 0;
    }
    measures to_meet = labels ? measure(problem, labels) : (measures){0};
    enumeration state = {problem,
                         SCRATCH(int32_t, problem->items),
                         room + 1,
                         labels ? &to_meet : NULL,
                         {.front = new_plain_front(2, 0)}};
    place_from(&state, 0);
    return state.found;
}
