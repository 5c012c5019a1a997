/* Counting the meetings of pairs: what that proves, and what a finished schedule has. It reads the
 * items' labels, and takes no count from the search. */
#include "schedule/rounds.h"

static const double MOST_SEATS = 1e7, MOST_MEETINGS = 2e8;

/* ---- The past ------------------------------------------------------------------------------- */

static int32_t rows_that_met(const ac_rule *rule)
{
    return rule->kind == ANTICLUST_AVOID ? rule->count : 0;
}

static anticlust_status list_past(ac_history *history, ac_pool *pool)
{
    const ac_spec *spec = history->spec;
    int32_t listed = 0;
    for (int32_t r = 0; r < spec->rule_count; r++)
        listed += rows_that_met(&spec->rules[r]);
    if (listed == 0)
        return ANTICLUST_OK;
    ac_roster by_rule = ac_roster_take(pool, listed, spec->rule_count);
    AC_TRY(ac_pool_status(pool));
    for (int32_t r = 0; r < spec->rule_count; r++) {
        int32_t count = rows_that_met(&spec->rules[r]);
        by_rule.first[r + 1] = by_rule.first[r] + count;
        AC_COPY(ac_roster_of(&by_rule, r), spec->rules[r].members, count);
    }
    history->past = ac_roster_transposed(pool, &by_rule, spec->items);
    return ac_pool_status(pool);
}

/* One item's meetings with each of the earlier items. */
typedef struct {
    int32_t item, count;
    int32_t *others; /* those that it has met */
    int32_t *met;    /* for each item */
} circle;

static circle circle_take(ac_pool *pool, int32_t items)
{
    return (circle){.others = AC_TAKE(pool, int32_t, items), .met = AC_TAKE(pool, int32_t, items)};
}

static bool counts_for(const ac_history *history, const circle *known, int32_t other)
{
    return other < known->item && history->block_of[other] != history->block_of[known->item];
}

/* Returns how often they had met before. */
static int32_t meet(circle *known, int32_t other)
{
    if (known->met[other] == 0)
        known->others[known->count++] = other;
    return known->met[other]++;
}

static void start_with_the_past(const ac_history *history, circle *known, int32_t item)
{
    while (known->count > 0)
        known->met[known->others[--known->count]] = 0;
    known->item = item;
    for (int32_t i = 0; history->past.first && i < ac_roster_size(&history->past, item); i++) {
        const ac_rule *rule = &history->spec->rules[ac_roster_of(&history->past, item)[i]];
        for (int32_t m = 0; m < rule->count; m++)
            if (counts_for(history, known, rule->members[m]))
                meet(known, rule->members[m]);
    }
}

static anticlust_status check_limits(anticlust_context *context, const ac_spec *spec,
                                     int32_t rounds, double meetings)
{
    for (int32_t r = 0; r < spec->rule_count; r++)
        meetings += (double)ac_pairs_among(rows_that_met(&spec->rules[r]));
    if ((double)rounds * spec->items > MOST_SEATS)
        return AC_FAIL(context, LIMIT, "%d rounds times %d rows pass the limit of %.0f", rounds,
                       spec->items, MOST_SEATS);
    if (meetings > MOST_MEETINGS)
        return AC_FAIL(
            context, LIMIT,
            "in these rounds pairs of rows would meet %.0f times, and the limit is %.0f: "
            "make the groups smaller, or the rounds fewer",
            meetings, MOST_MEETINGS);
    return ANTICLUST_OK;
}

anticlust_status ac_history_make(anticlust_context *context, const ac_spec *spec, int32_t rounds,
                                 double meetings, ac_pool *pool, ac_history *history)
{
    AC_TRY(check_limits(context, spec, rounds, meetings));
    *history = (ac_history){.spec = spec, .block_of = AC_TAKE(pool, int32_t, spec->items)};
    int32_t *block_size = AC_TAKE(pool, int32_t, spec->items);
    circle known = circle_take(pool, spec->items);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(list_past(history, pool));
    ac_find_blocks(spec, history->block_of);
    for (int32_t item = 0; item < spec->items; item++) {
        int32_t joined = block_size[history->block_of[item]]++;
        start_with_the_past(history, &known, item);
        history->joined += joined;
        history->pairs[0] += item - joined - known.count;
        for (int32_t i = 0; i < known.count; i++)
            history->pairs[AC_MIN(AC_PAST_LEVELS - 1, known.met[known.others[i]])]++;
    }
    return ANTICLUST_OK;
}

/* ---- Proofs --------------------------------------------------------------------------------- */

/* In another round, a group's members who are not left out share the groups as evenly as they can.
 */
ac_round_shape ac_shape_of(const ac_history *history, const int32_t *sizes)
{
    int32_t groups = history->spec->groups, left_out = history->spec->items, largest = 0;
    double meetings = 0, overlap = 0;
    for (int32_t g = 0; g < groups; g++) {
        meetings += (double)ac_pairs_among(sizes[g]);
        left_out -= sizes[g];
        largest = AC_MAX(largest, sizes[g]);
    }
    for (int32_t g = 0; g < groups; g++) {
        int32_t placed = AC_MAX(0, sizes[g] - left_out), each = placed / groups;
        overlap += (double)(groups * ac_pairs_among(each) + (int64_t)(placed % groups) * each);
    }
    return (ac_round_shape){.meetings = fmax(0, meetings - history->joined),
                            .overlap = fmax(0, overlap - history->joined),
                            .largest = largest};
}

double ac_free_rounds(const ac_history *history, ac_round_shape shape)
{
    double by_pairs = shape.meetings > 0 ? floor(history->pairs[0] / shape.meetings) : INFINITY;
    return shape.overlap > 0 ? fmin(1, by_pairs) : by_pairs;
}

typedef struct {
    double repeats, beyond_second;
} least_counts;

/* At best, each meeting goes to a pair that has had the fewest. */
static least_counts count_least(const ac_history *history, ac_round_shape shape, int32_t rounds)
{
    least_counts least = {0};
    double left = rounds * shape.meetings, pairs = 0;
    for (int32_t met = 0; left > 0 && met < AC_PAST_LEVELS + rounds; met++) {
        pairs += met < AC_PAST_LEVELS ? history->pairs[met] : 0;
        double taken = fmin(left, pairs);
        least.repeats += taken * met;
        least.beyond_second += taken * AC_MAX(0, met - 1);
        left -= taken;
    }
    least.repeats = fmax(least.repeats, shape.overlap * (double)ac_pairs_among(rounds));
    return least;
}

int64_t ac_least_schedule_cost(const ac_history *history, ac_round_shape shape, int32_t rounds)
{
    least_counts least = count_least(history, shape, rounds);
    return AC_REPEAT_COST * (int64_t)least.repeats + (int64_t)least.beyond_second;
}

/* ---- A finished schedule -------------------------------------------------------------------- */

/* `repeated` is scratch for each item: the last item that it had a repeat with, from 1. */
static void count_item(const ac_history *history, const ac_roster *groups, circle *known,
                       int32_t *repeated, anticlust_result *result)
{
    double *figures = result->figures;
    for (int32_t round = 0; round < result->count; round++) {
        int32_t label = result->points[round].labels[known->item];
        for (int32_t i = 0; label >= 0 && i < ac_roster_size(&groups[round], label); i++) {
            int32_t other = ac_roster_of(&groups[round], label)[i];
            if (!counts_for(history, known, other))
                continue;
            int32_t before = meet(known, other);
            result->points[round].values[ANTICLUST_REPEATS] += before;
            figures[ANTICLUST_FIGURE_REPEATS] += before;
            if (before >= figures[ANTICLUST_FIGURE_MOST_MEETINGS])
                figures[ANTICLUST_FIGURE_MOST_MEETINGS] = before + 1;
            if (before > 0 && repeated[other] <= known->item) {
                repeated[other] = known->item + 1;
                figures[ANTICLUST_FIGURE_REPEATED_PAIRS]++;
            }
        }
    }
}

/* What holds for each of the rounds. If they leave out different numbers, no overlap is claimed. */
static ac_round_shape common_shape(const ac_history *history, const ac_roster *groups,
                                   int32_t rounds, int32_t *sizes)
{
    ac_round_shape common = {.meetings = INFINITY, .overlap = INFINITY};
    int32_t count = history->spec->groups;
    for (int32_t round = 0; round < rounds; round++) {
        for (int32_t g = 0; g < count; g++)
            sizes[g] = ac_roster_size(&groups[round], g);
        ac_round_shape own = ac_shape_of(history, sizes);
        bool as_many = groups[round].first[count] == groups[0].first[count];
        common.meetings = fmin(common.meetings, own.meetings);
        common.overlap = fmin(common.overlap, as_many ? own.overlap : 0);
        common.largest = AC_MAX(common.largest, own.largest);
    }
    return common;
}

static void say_why_unavoidable(const ac_history *history, ac_round_shape shape, double free_rounds,
                                ac_findings *findings)
{
    int32_t groups = history->spec->groups;
    AC_NOTE(findings, "With these sizes, repeats cannot be avoided: ");
    if (shape.overlap > 0 && free_rounds > 0)
        ac_findings_say(findings,
                        "%d rows who have shared a group cannot all be parted in %d group%s",
                        shape.largest, groups, groups == 1 ? "" : "s");
    else
        ac_findings_say(findings, "%d rows make %.0f pairs%s, and each round uses %.0f",
                        history->spec->items, history->pairs[0],
                        history->past.first || history->joined > 0 ? " that have not met" : "",
                        shape.meetings);
    if (free_rounds == 0)
        ac_findings_say(findings, ", so no round can be free of them.");
    else
        ac_findings_say(findings, ", so at most %.0f round%s can be free of them.", free_rounds,
                        free_rounds == 1 ? "" : "s");
}

static void note_turns(const anticlust_result *result, const ac_roster *groups,
                       ac_findings *findings)
{
    int32_t fewest = result->count, most = 0, least_alone = result->count, most_alone = 0;
    for (int32_t item = 0; item < result->items; item++) {
        int32_t sat_out = 0, alone = 0;
        for (int32_t round = 0; round < result->count; round++) {
            int32_t label = result->points[round].labels[item];
            sat_out += label < 0;
            alone += label >= 0 && ac_roster_size(&groups[round], label) == 1;
        }
        fewest = AC_MIN(fewest, sat_out);
        most = AC_MAX(most, sat_out);
        least_alone = AC_MIN(least_alone, alone);
        most_alone = AC_MAX(most_alone, alone);
    }
    if (most_alone > least_alone + 1)
        AC_NOTE(
            findings,
            "A row is alone in its group in up to %d rounds. Rows that are left out of a subset "
            "instead take turns.",
            most_alone);
    if (most == 0)
        return;
    AC_NOTE(findings, "Each row sits out ");
    if (fewest < most)
        ac_findings_say(findings, "%d to ", fewest);
    ac_findings_say(findings, "%d of these %d rounds.", most, result->count);
}

static anticlust_status report(const ac_history *history, ac_pool *pool, anticlust_result *result)
{
    double *figures = result->figures;
    ac_roster *groups = AC_TAKE(pool, ac_roster, result->count);
    for (int32_t round = 0; groups && round < result->count; round++)
        groups[round] = ac_roster_take(pool, result->items, result->groups);
    circle known = circle_take(pool, result->items);
    int32_t *scratch = AC_TAKE(pool, int32_t, AC_MAX(result->items, result->groups));
    AC_TRY(ac_pool_status(pool));
    for (int32_t round = 0; round < result->count; round++) {
        ac_roster_fill(&groups[round], result->points[round].labels, result->items);
        result->points[round].values[ANTICLUST_REPEATS] = 0;
    }
    figures[ANTICLUST_FIGURE_REPEATS] = figures[ANTICLUST_FIGURE_REPEATED_PAIRS] = 0;
    figures[ANTICLUST_FIGURE_MOST_MEETINGS] = 0;
    for (int32_t item = 0; item < result->items; item++) {
        start_with_the_past(history, &known, item);
        count_item(history, groups, &known, scratch, result);
    }
    ac_round_shape shape = common_shape(history, groups, result->count, scratch);
    double free_rounds = ac_free_rounds(history, shape);
    figures[ANTICLUST_FIGURE_LEAST_REPEATS] = count_least(history, shape, result->count).repeats;
    figures[ANTICLUST_FIGURE_FREE_ROUNDS] = isfinite(free_rounds) ? free_rounds : NAN;
    /* The findings on a broken schedule are all of what it breaks. */
    if (result->outcome == ANTICLUST_BROKEN)
        return ANTICLUST_OK;
    if (free_rounds < result->count)
        say_why_unavoidable(history, shape, free_rounds, &result->findings);
    if (history->joined > 0)
        AC_NOTE(&result->findings,
                "Rows that must stay together meet in every round that they play; "
                "those meetings are not counted.");
    note_turns(result, groups, &result->findings);
    return ANTICLUST_OK;
}

anticlust_status ac_report_meetings(const ac_history *history, anticlust_result *result)
{
    ac_pool pool = {0};
    return ac_pool_end(&pool, report(history, &pool, result));
}
