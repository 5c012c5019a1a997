/* Several groups for each item, against an enumeration of the items' sets of groups. */
#include "plain/results.h"
#include "suites.h"

enum { MOST_ITEMS = 5, MOST_EACH = 3 };

/* An item's groups are the bits of a number. */
typedef struct {
    uint32_t of[MOST_ITEMS];
} group_sets;

static group_sets sets_in(const puzzle *problem, const anticlust_result *result)
{
    group_sets sets = {0};
    for (int32_t k = 0; k < problem->each; k++)
        for (int32_t i = 0; i < problem->items; i++)
            sets.of[i] |= 1U << anticlust_result_labels(result, k)[i];
    return sets;
}

/* One group's list as a partition that leaves the other items out. */
static const int32_t *list_of(const puzzle *problem, const group_sets *sets, int32_t group,
                              int32_t *labels)
{
    for (int32_t i = 0; i < problem->items; i++)
        labels[i] = sets->of[i] >> group & 1 ? group : -1;
    return labels;
}

static bool list_keeps(const puzzle *problem, rule kept, const group_sets *sets, int32_t group)
{
    int32_t labels[MOST_ITEMS];
    list_of(problem, sets, group, labels);
    if (kept.kind == ANTICLUST_FIXED)
        return (sets->of[kept.items[0]] & kept.groups) != 0;
    if (kept.kind == ANTICLUST_REQUIRED)
        return true;
    if (kept.kind == ANTICLUST_ALLOW || kept.kind == ANTICLUST_FORBID)
        return keeps_rule(problem, &kept, labels);
    static puzzle alone = {.groups = 1};
    alone.items = problem->items;
    for (int32_t i = 0; i < problem->items; i++)
        labels[i] = labels[i] < 0 ? -1 : 0;
    return keeps_rule(&alone, &kept, labels);
}

static bool sets_are_valid(const puzzle *problem, const group_sets *sets)
{
    for (int32_t i = 0; i < problem->items; i++)
        if (__builtin_popcount(sets->of[i]) != problem->each)
            return false;
    for (int32_t g = 0; g < problem->groups; g++) {
        int32_t size = 0;
        for (int32_t i = 0; i < problem->items; i++)
            size += (int32_t)(sets->of[i] >> g & 1);
        if (size < problem->least[g] || size > problem->greatest[g])
            return false;
    }
    for (int32_t g = 0; g < problem->groups; g++)
        for (int32_t r = 0; r < problem->rule_count; r++)
            if (!list_keeps(problem, problem->rules[r], sets, g))
                return false;
    return true;
}

static double diversity_of(const puzzle *problem, const group_sets *sets)
{
    double sum = 0;
    for (int32_t i = 0; i < problem->items; i++)
        for (int32_t j = 0; j < i; j++)
            sum += problem->matrix[i * problem->items + j] *
                   __builtin_popcount(sets->of[i] & sets->of[j]);
    return sum;
}

static int32_t ranks_of(const term *wish, int32_t item, uint32_t groups)
{
    const int32_t *list = wish->lists + (size_t)item * wish->width;
    int32_t sum = 0, listed = 0;
    for (int32_t i = 0; i < wish->width; i++)
        listed += list[i] >= 0;
    for (int32_t g = 0; listed > 0 && groups >> g; g++) {
        int32_t rank = 0;
        while (rank < wish->width && list[rank] != g)
            rank++;
        sum += groups >> g & 1 ? rank : 0;
    }
    return sum;
}

/* The ranks beyond those of the best set that each item could have. */
static int32_t loss_of(const puzzle *problem, const group_sets *sets)
{
    int32_t loss = 0;
    for (int32_t i = 0; problem->term_count > 0 && i < problem->items; i++) {
        int32_t least = INT32_MAX;
        for (uint32_t set = 0; set < 1U << problem->groups; set++)
            if (__builtin_popcount(set) == problem->each &&
                ranks_of(problem->terms, i, set) < least)
                least = ranks_of(problem->terms, i, set);
        loss += ranks_of(problem->terms, i, sets->of[i]) - least;
    }
    return loss;
}

/* -1 if no sets are valid. */
static int32_t least_loss(const puzzle *problem, group_sets *sets, int32_t item)
{
    if (item == problem->items)
        return sets_are_valid(problem, sets) ? loss_of(problem, sets) : -1;
    int32_t least = -1;
    for (sets->of[item] = 0; sets->of[item] < 1U << problem->groups; sets->of[item]++) {
        int32_t loss = __builtin_popcount(sets->of[item]) == problem->each
                           ? least_loss(problem, sets, item + 1)
                           : -1;
        least = loss >= 0 && (least < 0 || loss < least) ? loss : least;
    }
    return least;
}

static puzzle *small_puzzle(int32_t seed, int32_t rules)
{
    seed_random(seed);
    puzzle *problem =
        random_puzzle(random_between(3, MOST_ITEMS), 3, (objective)(seed % OBJECTIVES));
    problem->groups = random_between(3, 4);
    problem->each = random_between(2, problem->groups - 1);
    problem->subset = false;
    problem->sizing = random_chance(0.5) ? EVEN : CAPACITIES;
    int32_t places = problem->items * problem->each;
    for (int32_t g = 0; g < problem->groups; g++) {
        bool even = problem->sizing == EVEN;
        problem->least[g] = even ? places / problem->groups : 0;
        problem->greatest[g] =
            (places - 1) / problem->groups + 1 + (even ? 0 : random_between(0, 2));
    }
    add_random_rules(problem, rules, NULL);
    add_rules_on_values(problem, rules > 0 && random_chance(0.2), NULL);
    if (rules == 0 || random_chance(0.5)) {
        problem->terms[problem->term_count] = random_wish(problem, CHOICES_TERM);
        problem->terms[problem->term_count++].rank = 1;
        problem->avoid_after = 1;
    }
    set_options("seed=%d threads=1 restarts=1", seed);
    return problem;
}

static int32_t *labels_in(const anticlust_result *result, int32_t items)
{
    int32_t count = anticlust_result_assignments(result), *labels = SCRATCH(int32_t, count * items);
    for (int32_t place = 0; place < count * items; place++)
        labels[place] = anticlust_result_labels(result, place / items)[place % items];
    return labels;
}

START_TEST(the_groups_keep_the_rules_unless_none_can)
{
    puzzle *problem = small_puzzle(_i, _i % 3);
    anticlust_problem *handle = problem_for(problem);
    anticlust_result *result = solve(handle);
    int32_t least = least_loss(problem, &(group_sets){0}, 0), losses[MOST_ITEMS], sum = 0;
    REQUIRE_OF(problem,
               anticlust_result_outcome(result) ==
                   (least < 0 ? ANTICLUST_IMPOSSIBLE : ANTICLUST_VALID),
               "the outcome is %d", anticlust_result_outcome(result));
    if (least < 0)
        return;
    group_sets sets = sets_in(problem, result);
    REQUIRE_OF(problem, sets_are_valid(problem, &sets), "%s", "the groups are not valid");
    REQUIRE_CLOSE(anticlust_result_value(result, 1, ANTICLUST_DIVERSITY),
                  diversity_of(problem, &sets));
    if (problem->term_count == 0)
        return;
    double bound = anticlust_result_term_bound(result, 0);
    REQUIRE_CLOSE(anticlust_result_term(result, 0, 0), loss_of(problem, &sets));
    REQUIRE_OF(problem, bound <= least || anticlust_result_proved_least(result),
               "the bound %g is above %d", bound, least);
    REQUIRE_OF(problem,
               problem->rule_count > 0 || (loss_of(problem, &sets) == least && bound == least),
               "the least loss is %d", least);
    OK(anticlust_problem_losses(context, handle, 0, labels_in(result, problem->items), losses));
    for (int32_t i = 0; i < problem->items; i++)
        sum += losses[i];
    ck_assert_int_eq(sum, loss_of(problem, &sets));
}

START_TEST(scoring_takes_the_groups_in_any_order)
{
    puzzle *problem = small_puzzle(1000000 + _i, 1);
    anticlust_problem *handle = problem_for(problem);
    anticlust_result *found = solve(handle);
    for (int32_t trial = 0; trial < 6; trial++) {
        int32_t labels[MOST_EACH * MOST_ITEMS];
        for (int32_t i = 0; i < problem->items; i++) {
            bool as_found = has_partition(found) && (trial < 2 || random_chance(0.7));
            const int32_t *order = random_order(as_found ? problem->each : problem->groups);
            for (int32_t k = 0; k < problem->each; k++)
                labels[k * problem->items + i] =
                    as_found ? anticlust_result_labels(found, order[k])[i] : order[k];
        }
        anticlust_result *scored = score(handle, labels);
        group_sets sets = sets_in(problem, scored);
        REQUIRE_SAME(labels_in(scored, problem->items), labels, problem->each * problem->items);
        REQUIRE_OF(problem,
                   (anticlust_result_outcome(scored) == ANTICLUST_VALID) ==
                       sets_are_valid(problem, &sets),
                   "%s", findings_of(scored));
    }
}

static anticlust_problem *reviewing(const anticlust_distance *distance, int32_t each,
                                    int32_t groups)
{
    anticlust_problem *problem = new_problem(distance);
    OK(anticlust_problem_set_each(context, problem, each));
    OK(anticlust_problem_set_groups(context, problem, groups));
    return problem;
}

/* The second takes its distances from a matrix, and the third searches by windows on threads. */
START_TEST(every_two_reviewers_share_about_as_many_rows)
{
    enum { ROWS = 90, GROUPS = 6 };
    seed_random(_i);
    anticlust_distance *distance =
        _i == 1 ? distance_of_matrix(ROWS, random_matrix(ROWS, 1, 9)) : random_mixed_rows(ROWS);
    set_options("restarts=1 %s", _i == 2 ? "memory=200K threads=3 objective=balance" : "");
    anticlust_result *result = solve(reviewing(distance, 2, GROUPS));
    int32_t shared[GROUPS][GROUPS] = {0}, *labels = labels_in(result, ROWS);
    for (int32_t row = 0; row < ROWS; row++)
        shared[labels[row]][labels[ROWS + row]]++;
    for (int32_t a = 0; a < GROUPS; a++)
        for (int32_t b = 0; b < a; b++)
            ck_assert_int_eq(shared[a][b] + shared[b][a], 6);
    REQUIRE_CLOSE(anticlust_result_figure(result, ANTICLUST_FIGURE_PAIRINGS), 15);
    REQUIRE_CLOSE(anticlust_result_figure(result, ANTICLUST_FIGURE_MOST_SHARED), 6);
}

/* With two rows for each reviewer, the reviewers form rings, and one ring links them all. */
START_TEST(few_rows_still_link_all_the_reviewers)
{
    enum { ROWS = 14 };
    seed_random(_i);
    set_options("seed=%d restarts=1", _i);
    anticlust_result *result = solve(reviewing(random_points(ROWS), 2, ROWS));
    int32_t *labels = labels_in(result, ROWS);
    uint32_t reached = 1;
    for (int32_t step = 0; step < ROWS * ROWS; step++) {
        uint32_t both = 1U << labels[step % ROWS] | 1U << labels[ROWS + step % ROWS];
        reached |= reached & both ? both : 0;
    }
    ck_assert_uint_eq(reached, (1U << ROWS) - 1);
    REQUIRE_CLOSE(anticlust_result_figure(result, ANTICLUST_FIGURE_LINKED_SETS), 1);
}

static double rows_past_the_first_two(void *user, int32_t group, int32_t count,
                                      const int32_t *items)
{
    (void)user;
    double value = 0;
    for (int32_t i = 0; i < count; i++)
        value += items[i] >= 6 ? NAN : (double)(group == 0 && items[i] > 1);
    return value;
}

START_TEST(a_callers_function_sees_the_rows)
{
    anticlust_problem *problem = reviewing(random_points(6), 2, 3);
    OK(anticlust_problem_add_group_term(context, problem, NULL, rows_past_the_first_two, NULL, 1,
                                        1));
    REQUIRE_CLOSE(anticlust_result_term(solve(problem), 0, 0), 4);
}

START_TEST(what_cannot_exist_is_refused_with_the_numbers)
{
    anticlust_problem *problem = new_problem(random_points(10));
    anticlust_result *result;
    REFUSED(anticlust_problem_set_each(context, problem, 21), LIMIT, "21|20");
    OK(anticlust_problem_set_each(context, problem, 3));
    REFUSED(anticlust_problem_allow_subset(context, problem), ARGUMENT, "subset");
    REFUSED(anticlust_problem_set_groups(context, problem, 2), ARGUMENT, "3 different|only 2");
    REFUSED(anticlust_problem_set_capacities(context, problem, 3, (int32_t[]){50, 50, 9}), ARGUMENT,
            "30 places|29");
    REFUSED(anticlust_problem_set_sizes(context, problem, 3, (int32_t[]){12, 9, 9}), ARGUMENT,
            "12|only once");
    OK(anticlust_problem_set_groups(context, problem, 4));
    REFUSED(anticlust_draw(context, problem, 2, &result), ARGUMENT, "one group");
    REFUSED(anticlust_plan_rounds(context, problem, 2, &result), ARGUMENT, "one group");
    OK(anticlust_problem_add_placement(context, problem, ANTICLUST_FORBID, NULL, 6, 2,
                                       (int32_t[]){0, 1}));
    ck_assert(mentions(findings_of(solve(problem)), "row 7 needs 3 different groups"));
}

Suite *each_suite(void)
{
    Suite *suite = suite_create("each");
    TCase *tests = add_case(suite, "each");
    add_seeded_test(tests, the_groups_keep_the_rules_unless_none_can, 100);
    add_seeded_test(tests, scoring_takes_the_groups_in_any_order, 30);
    add_seeded_test(tests, few_rows_still_link_all_the_reviewers, 4);
    tcase_add_test(tests, a_callers_function_sees_the_rows);
    tcase_add_test(tests, what_cannot_exist_is_refused_with_the_numbers);
    tcase_add_loop_test(add_threaded_case(suite, "threads"),
                        every_two_reviewers_share_about_as_many_rows, 0, 3);
    return suite;
}
