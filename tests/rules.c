/* Rules that are hard to meet, and the words for those that cannot be met. */
#include "plain/results.h"
#include "suites.h"

static void add_rule(anticlust_problem *problem, int32_t kind, const char *name, int32_t first,
                     int32_t count)
{
    OK(anticlust_problem_add_rule(context, problem, kind, name, count, items_from(first, count)));
}

static void fix(anticlust_problem *problem, int32_t item, int32_t group)
{
    OK(anticlust_problem_add_placement(context, problem, ANTICLUST_FIXED, NULL, item, 1, &group));
}

static anticlust_problem *problem_with_capacities(int32_t items, int32_t groups,
                                                  const int32_t *capacities)
{
    anticlust_problem *problem = new_problem(random_points(items));
    OK(anticlust_problem_set_capacities(context, problem, groups, capacities));
    return problem;
}

static const struct {
    int32_t groups, group_size, each, blocks[3];
} PACKINGS[] = {{5, 6, 6, {2, 3}}, {10, 16, 10, {7, 5, 4}}, {4, 5, 4, {5}}};

START_TEST(blocks_that_barely_fit_are_packed)
{
    seed_random(_i);
    int32_t which = _i % COUNT(PACKINGS), groups = PACKINGS[which].groups;
    int32_t n = groups * PACKINGS[which].group_size, *block_of = SCRATCH(int32_t, n), first = 0;
    anticlust_problem *problem = even_problem(random_points(n), groups);
    for (const int32_t *size = PACKINGS[which].blocks; first < n; size++)
        for (int32_t b = 0; b < PACKINGS[which].each; b++, first += *size) {
            add_rule(problem, ANTICLUST_TOGETHER, NULL, first, *size);
            for (int32_t i = first; i < first + *size; i++)
                block_of[i] = first;
        }
    set_options("seed=%d restarts=1 objective=%s", _i, OBJECTIVE_NAMES[_i % OBJECTIVES]);
    const int32_t *labels = knee_labels(solve(problem)), *sizes = sizes_of(n, groups, labels);
    for (int32_t i = 0; i < n; i++)
        REQUIRE(labels[i] == labels[block_of[i]] && sizes[labels[i]] == n / groups,
                "item %d is misplaced", i);
}

static void require_conflict(const anticlust_problem *problem, const char *phrases,
                             const char *innocent)
{
    anticlust_result *result = solve(problem);
    const char *text = findings_of(result);
    ck_assert_int_eq(anticlust_result_outcome(result), ANTICLUST_IMPOSSIBLE);
    REQUIRE(mentions(text, phrases) && !strstr(text, innocent), "the findings are: %s", text);
}

static anticlust_problem *named_problem(void)
{
    static const char *const names[] = {"Ann", "Bob", "Cid", "Dee", "Eve", "Fay",
                                        "Gus", "Hal", "Ida", "Jon", "Kim", "Lou"};
    OK(anticlust_set_item_names(context, 12, names));
    anticlust_problem *problem = even_problem(random_points(12), 3);
    OK(anticlust_problem_set_group_names(context, problem,
                                         (const char *[]){"red", "green", "blue"}));
    add_rule(problem, ANTICLUST_APART, "harmless", 10, 2);
    return problem;
}

START_TEST(a_block_larger_than_any_group_is_named)
{
    anticlust_problem *problem = named_problem();
    add_rule(problem, ANTICLUST_TOGETHER, "family = Lee", 0, 5);
    require_conflict(problem, "family = Lee|Ann", "harmless");
}

START_TEST(more_rows_apart_than_groups_are_named)
{
    anticlust_problem *problem = named_problem();
    add_rule(problem, ANTICLUST_APART, "rivals", 1, 4);
    require_conflict(problem, "rivals|Bob|Eve", "harmless");
    problem = named_problem();
    for (int32_t pair = 0; pair < 16; pair++)
        if (pair / 4 < pair % 4)
            OK(anticlust_problem_add_rule(context, problem, ANTICLUST_APART, NULL, 2,
                                          (int32_t[]){pair / 4, pair % 4}));
    require_conflict(problem, "Ann|Bob|Cid|Dee", "harmless");
}

START_TEST(a_pair_both_together_and_apart_is_named)
{
    anticlust_problem *problem = named_problem();
    add_rule(problem, ANTICLUST_TOGETHER, "line 2", 2, 2);
    add_rule(problem, ANTICLUST_APART, "line 3", 2, 2);
    require_conflict(problem, "line 2|line 3|Cid|Dee", "harmless");
}

START_TEST(a_block_fixed_to_two_groups_is_named)
{
    anticlust_problem *problem = named_problem();
    add_rule(problem, ANTICLUST_TOGETHER, "twins", 0, 2);
    fix(problem, 0, 1);
    fix(problem, 1, 2);
    require_conflict(problem, "twins|Ann|Bob|green|blue", "harmless");
}

START_TEST(more_rows_fixed_than_a_capacity_are_named)
{
    anticlust_problem *problem = problem_with_capacities(30, 3, (int32_t[]){10, 15, 15});
    OK(anticlust_problem_set_group_names(context, problem,
                                         (const char *[]){"attic", "barn", "cellar"}));
    for (int32_t item = 0; item < 11; item++)
        fix(problem, item, 0);
    fix(problem, 29, 1);
    require_conflict(problem, "attic|10|row 1", "row 30");
}

START_TEST(an_odd_number_cannot_pair_up)
{
    anticlust_problem *problem = even_problem(random_points(60), 30);
    add_rule(problem, ANTICLUST_APART, "harmless", 58, 2);
    add_rule(problem, ANTICLUST_NO_LONE, "visitors", 0, 21);
    require_conflict(problem, "visitors|21", "harmless");
}

START_TEST(spare_room_is_shared_in_proportion)
{
    set_options("restarts=1 method=mbpi");
    const int32_t plates[] = {88, 88, 88, 88, 88, 88, 88, 88, 88, 88};
    const int32_t *sizes =
        sizes_of(798, 10, knee_labels(solve(problem_with_capacities(798, 10, plates))));
    for (int32_t g = 0; g < 10; g++)
        ck_assert(sizes[g] == 79 || sizes[g] == 80);
    sizes = sizes_of(30, 3,
                     knee_labels(solve(problem_with_capacities(30, 3, (int32_t[]){10, 30, 20}))));
    REQUIRE_SAME(sizes, ((int32_t[]){5, 15, 10}), 3);
}

START_TEST(a_size_leaves_its_share_only_as_far_as_the_rules_need)
{
    anticlust_problem *problem = problem_with_capacities(30, 3, (int32_t[]){20, 20, 20});
    for (int32_t item = 0; item < 14; item++)
        fix(problem, item, 1);
    set_options("restarts=2");
    anticlust_result *result = solve(problem);
    REQUIRE_SAME(sizes_of(30, 3, knee_labels(result)), ((int32_t[]){8, 14, 8}), 3);
    ck_assert(mentions(findings_of(result), "14"));
}

START_TEST(a_second_round_has_no_repeats)
{
    anticlust_problem *problem = even_problem(random_points(25), 5);
    for (int32_t team = 0; team < 5; team++)
        add_rule(problem, ANTICLUST_AVOID, NULL, 5 * team, 5);
    set_options("restarts=2 objective=%s", OBJECTIVE_NAMES[_i]);
    anticlust_result *result = solve(problem);
    for (int32_t p = 0; p < anticlust_result_points(result); p++)
        for (int32_t team = 0; team < 5; team++)
            REQUIRE_SAME(sizes_of(5, 5, anticlust_result_labels(result, p) + 5 * team),
                         ((int32_t[]){1, 1, 1, 1, 1}), 5);
    ck_assert_double_eq(anticlust_result_value(result, 0, ANTICLUST_REPEATS), 0);
}

/* A random group's sum is about 20 from 0, and the range is 2 wide. */
START_TEST(signed_sums_are_kept_on_a_large_problem)
{
    enum { N = 900, GROUPS = 18 };
    seed_random(_i);
    int32_t *items = random_order(N), amounts[N];
    for (int32_t i = 0; i < N; i += 2) {
        amounts[i] = random_between(1, 5);
        amounts[i + 1] = -amounts[i];
    }
    anticlust_problem *problem = even_problem(random_points(N), GROUPS);
    OK(anticlust_problem_add_sum(context, problem, NULL, N, items, amounts, -1, 1));
    set_options("restarts=1 memory=%s objective=%s", _i % 2 ? "2M" : "",
                _i / 2 ? "variance" : "front");
    anticlust_result *result = solve(problem);
    ck_assert(has_partition(result));
    for (int32_t p = 0; p < anticlust_result_points(result); p++) {
        int32_t sums[GROUPS] = {0};
        for (int32_t i = 0; i < N; i++)
            sums[anticlust_result_labels(result, p)[items[i]]] += amounts[i];
        for (int32_t g = 0; g < GROUPS; g++)
            REQUIRE(abs(sums[g]) <= 1, "group %d has the sum %d", g, sums[g]);
    }
}

START_TEST(more_juniors_than_seniors_are_named)
{
    int32_t n = _i ? 900 : 12, *amounts = SCRATCH(int32_t, n);
    for (int32_t i = 0; i < n; i++)
        amounts[i] = i < n / 2 - 1 ? 1 : -1;
    anticlust_problem *problem = even_problem(random_points(n), 3);
    add_rule(problem, ANTICLUST_APART, "harmless", 10, 2);
    OK(anticlust_problem_add_sum(context, problem, "seniors", n, items_from(0, n), amounts, 0, n));
    require_conflict(problem, "seniors", "harmless");
}

START_TEST(missing_cells_are_spread_over_the_groups)
{
    int32_t n = 48;
    double *values = random_reals(3 * n);
    for (int32_t row = 0; row < 12; row++)
        values[3 * row] = values[3 * row + 1] = NAN;
    set_options("restarts=2 seed=%d", _i);
    anticlust_result *result = solve(even_problem(distance_of_array(n, 3, values), 4));
    for (int32_t p = 0; p < anticlust_result_points(result); p++)
        REQUIRE_SAME(sizes_of(12, 4, anticlust_result_labels(result, p)), ((int32_t[]){3, 3, 3, 3}),
                     4);
    anticlust_problem *pinned = even_problem(distance_of_array(n, 3, values), 4);
    add_rule(pinned, ANTICLUST_TOGETHER, NULL, 0, 10);
    ck_assert(has_partition(solve(pinned)));
}

Suite *rules_suite(void)
{
    Suite *suite = suite_create("rules");
    TCase *tests = add_case(suite, "possible");
    add_seeded_test(tests, blocks_that_barely_fit_are_packed, 30);
    tcase_add_test(tests, spare_room_is_shared_in_proportion);
    tcase_add_test(tests, a_size_leaves_its_share_only_as_far_as_the_rules_need);
    tcase_add_loop_test(tests, a_second_round_has_no_repeats, 0, OBJECTIVES);
    add_seeded_test(tests, missing_cells_are_spread_over_the_groups, 3);
    tcase_add_loop_test(add_case(suite, "sums"), signed_sums_are_kept_on_a_large_problem, 0, 4);
    tests = add_case(suite, "impossible");
    tcase_add_loop_test(tests, more_juniors_than_seniors_are_named, 0, 2);
    tcase_add_test(tests, a_block_larger_than_any_group_is_named);
    tcase_add_test(tests, more_rows_apart_than_groups_are_named);
    tcase_add_test(tests, a_pair_both_together_and_apart_is_named);
    tcase_add_test(tests, a_block_fixed_to_two_groups_is_named);
    tcase_add_test(tests, more_rows_fixed_than_a_capacity_are_named);
    tcase_add_test(tests, an_odd_number_cannot_pair_up);
    return suite;
}
