/* The search that stores no matrix, forced by a memory budget below the matrix's 8 n^2 bytes. */
#include "plain/results.h"
#include "suites.h"

enum { N = 600 };
static const char *const TIGHT = "memory=2M";

/* Pairs and pins that a random partition keeps, and two balanced classes. */
static void add_large_scale_rules(puzzle *problem)
{
    const int32_t *planted = random_partition(problem), *order = random_order(N);
    for (int32_t at = 0; at < N - 2; at += 2) {
        rule made = {.kind = ANTICLUST_TOGETHER, .count = 2, .items = order + at};
        if (at % 20 == 0 && planted[order[at]] >= 0)
            made = (rule){ANTICLUST_FIXED, 1, order + at, 0, 0, 1u << planted[order[at]], NULL};
        if (keeps_rule(problem, &made, planted))
            problem->rules[problem->rule_count++] = made;
    }
    problem->rules[problem->rule_count++] =
        (rule){.kind = ANTICLUST_BALANCE, .count = 30, .items = order + 100};
    problem->rules[problem->rule_count++] =
        (rule){.kind = ANTICLUST_BALANCE, .count = 200, .items = order + 130};
}

static anticlust_result *solve_without_a_matrix(const anticlust_problem *problem)
{
    anticlust_result *result = solve(problem);
    ck_assert_double_eq(anticlust_result_figure(result, ANTICLUST_FIGURE_MATRIX_FREE), 1);
    return result;
}

static anticlust_result *solve_with_a_matrix(const anticlust_problem *problem)
{
    anticlust_result *result = solve(problem);
    ck_assert_double_eq(anticlust_result_figure(result, ANTICLUST_FIGURE_MATRIX_FREE), 0);
    return result;
}

static puzzle *large_puzzle(int32_t seed)
{
    puzzle *problem;
    seed_random(seed);
    do
        problem = random_puzzle(N, 12, (objective)(seed % OBJECTIVES));
    while (problem->groups == 1);
    if (seed % 3 == 1)
        add_large_scale_rules(problem);
    if (seed % 3 == 2)
        add_random_rules(problem, 12, random_partition(problem));
    set_options("seed=%d restarts=1 %s", seed, TIGHT);
    return problem;
}

START_TEST(its_results_are_valid_and_exactly_valued)
{
    puzzle *problem = large_puzzle(_i);
    anticlust_result *result = solve_without_a_matrix(problem_for(problem));
    REQUIRE_OF(problem, has_partition(result), "the outcome is %d",
               anticlust_result_outcome(result));
    require_sound_points(problem, result);
}

START_TEST(it_depends_on_the_seed_alone)
{
    puzzle *problem = large_puzzle(_i);
    anticlust_problem *handle = problem_for(problem);
    anticlust_result *first = solve_without_a_matrix(handle);
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration += 5)
        if (use_configuration(configuration))
            require_equal_results(solve(handle), first, N);
}

/* With many groups, threads work on several sets of them at once. */
START_TEST(so_it_does_with_many_groups)
{
    int32_t n = 3000, *order = random_order(n);
    anticlust_problem *problem = even_problem(distance_of_array(n, 3, random_reals(3 * n)), 300);
    if (_i % 2)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_BALANCE, NULL, n / 3, order));
    for (int32_t first = 0; _i % 2 && first < n; first += 100)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_AVOID, NULL, 20, order + first));
    set_options("%s restarts=2 threads=1 objective=%s", TIGHT, _i / 2 ? "kplus" : "diversity");
    anticlust_result *first = solve_without_a_matrix(problem);
    set_options("threads=4");
    require_equal_results(solve(problem), first, n);
}

START_TEST(it_gains_nearly_as_much_over_chance_as_the_stored_search)
{
    static const int32_t MEASURED[] = {ANTICLUST_DIVERSITY, ANTICLUST_DIVERSITY, ANTICLUST_VARIANCE,
                                       ANTICLUST_KPLUS};
    seed_random(_i);
    set_options("%s",
                (const char *[]){"objective=diversity", "objective=diversity distance=euclidean",
                                 "objective=variance", "objective=kplus"}[_i]);
    anticlust_problem *problem = even_problem(distance_of_array(N, 5, random_reals(5 * N)), 30);
    int32_t *labels = SCRATCH(int32_t, N);
    for (int32_t i = 0; i < N; i++)
        labels[i] = i % 30;
    set_options("restarts=1");
    double chance = anticlust_result_value(score(problem, labels), 0, MEASURED[_i]);
    double stored = anticlust_result_value(solve(problem), 0, MEASURED[_i]);
    set_options("%s", TIGHT);
    double unstored = anticlust_result_value(solve_without_a_matrix(problem), 0, MEASURED[_i]);
    ck_assert_double_gt(unstored - chance, 0.9 * (stored - chance));
}

START_TEST(grouped_folds_keep_subjects_together_and_a_rare_class_balanced)
{
    int32_t n = 100000, folds = 5, *rare = random_order(n), *rows = items_from(0, n);
    anticlust_problem *problem = even_problem(distance_of_array(n, 2, random_reals(2 * n)), folds);
    for (int32_t first = 0; first < n; first += 5)
        REQUIRE(!anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, 5,
                                            rows + first),
                "refused");
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_BALANCE, NULL, n / 100, rare));
    set_options("objective=variance");
    anticlust_result *result = solve_without_a_matrix(problem);
    const int32_t *labels = knee_labels(result);
    for (int32_t i = 0; i < n; i++)
        REQUIRE(labels[i] == labels[i - i % 5], "row %d left its subject", i);
    for (int32_t i = 0; i < n / 100; i++)
        rare[i] = labels[rare[i]];
    REQUIRE_SAME(sizes_of(n, folds, labels), ((int32_t[]){20000, 20000, 20000, 20000, 20000}),
                 folds);
    REQUIRE_SAME(sizes_of(n / 100, folds, rare), ((int32_t[]){200, 200, 200, 200, 200}), folds);
    ck_assert_double_lt(anticlust_result_value(result, 0, ANTICLUST_IMBALANCE),
                        0.01 * (folds - 1) / n);
    double diversity = anticlust_result_value(result, 0, ANTICLUST_DIVERSITY);
    if (isnan(diversity))
        diversity = anticlust_result_estimate(result, 0, ANTICLUST_DIVERSITY);
    /* Two uniform numbers differ by a third on average. */
    REQUIRE_WITHIN(diversity, folds * 20000.0 * 19999 / 2 / 3, 0.03);
}

/* No two subjects have as many rows, so swapping one for another would change the sizes. */
START_TEST(a_few_large_subjects_still_give_matching_folds)
{
    int32_t subjects = 199, n = subjects * (subjects + 1) / 2, folds = 5, *rows = items_from(0, n);
    anticlust_problem *problem = even_problem(random_points(n), folds);
    for (int32_t size = 1; size <= subjects; rows += size++)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, size, rows));
    set_options("objective=variance restarts=4");
    anticlust_result *stored = solve_with_a_matrix(problem);
    set_options("memory=1");
    double imbalance =
        anticlust_result_value(solve_without_a_matrix(problem), 0, ANTICLUST_IMBALANCE);
    double by_chance = (folds - 1.0) / n;
    ck_assert_double_lt(imbalance, by_chance / 10);
    ck_assert_double_lt(imbalance,
                        anticlust_result_value(stored, 0, ANTICLUST_IMBALANCE) + by_chance / 100);
}

/* A plain sum of distances is greatest where the sizes are as unequal as they may be. */
START_TEST(sizes_leave_the_even_share_where_that_pays)
{
    const int32_t least[] = {50, 50, 50, 50, 50, 50}, greatest[] = {150, 150, 150, 150, 150, 150};
    anticlust_problem *problem = new_problem(random_points(N));
    OK(anticlust_problem_set_size_limits(context, problem, 6, least, greatest));
    set_options("objective=diversity restarts=1");
    double stored = anticlust_result_value(solve_with_a_matrix(problem), 0, ANTICLUST_DIVERSITY);
    set_options("%s", _i ? "memory=1" : TIGHT);
    anticlust_result *result = solve_without_a_matrix(problem);
    const int32_t *sizes = sizes_of(N, 6, knee_labels(result));
    for (int32_t g = 0; g < 6; g++)
        REQUIRE(sizes[g] == 50 || sizes[g] == 150, "group %d has %d items", g, sizes[g]);
    ck_assert_double_gt(anticlust_result_value(result, 0, ANTICLUST_DIVERSITY), 0.99 * stored);
}

/* The diversity of all the rows but the first. */
static double diversity_of_the_rest(const double *matrix, const int32_t *labels)
{
    int32_t *rest = SCRATCH_COPY(int32_t, labels, N);
    rest[0] = -1;
    return plain_evaluate(N, matrix, rest).diversity;
}

/* Beside that cell's distances, the others are below what single precision can tell apart. */
START_TEST(one_huge_cell_does_not_hide_the_other_rows)
{
    seed_random(1);
    double *values = random_reals(3 * N);
    values[0] = 1e9;
    set_options("distance=euclidean scale=none objective=diversity restarts=1 method=mbpi");
    anticlust_distance *distance = distance_of_array(N, 3, values);
    anticlust_problem *problem = even_problem(distance, 60);
    const double *matrix = matrix_of(distance);
    int32_t *in_turn = SCRATCH(int32_t, N);
    for (int32_t i = 0; i < N; i++)
        in_turn[i] = i % 60;
    double chance = diversity_of_the_rest(matrix, in_turn);
    double by_mbpi = diversity_of_the_rest(matrix, knee_labels(solve(problem)));
    set_options("method=auto restarts= %s", TIGHT);
    anticlust_result *result = solve_without_a_matrix(problem);
    ck_assert_double_gt(by_mbpi, chance);
    ck_assert_double_ge(diversity_of_the_rest(matrix, knee_labels(result)), by_mbpi);
}

Suite *matrix_free_suite(void)
{
    Suite *suite = suite_create("matrix_free");
    TCase *tests = add_case(suite, "results");
    add_seeded_test(tests, its_results_are_valid_and_exactly_valued, 15);
    tcase_add_loop_test(tests, it_gains_nearly_as_much_over_chance_as_the_stored_search, 0, 4);
    tcase_add_test(tests, grouped_folds_keep_subjects_together_and_a_rare_class_balanced);
    tests = add_case(suite, "beside_stored");
    tcase_add_test(tests, a_few_large_subjects_still_give_matching_folds);
    tcase_add_loop_test(tests, sizes_leave_the_even_share_where_that_pays, 0, 2);
    tcase_add_test(tests, one_huge_cell_does_not_hide_the_other_rows);
    tests = add_threaded_case(suite, "threads");
    add_seeded_test(tests, it_depends_on_the_seed_alone, OBJECTIVES);
    tcase_add_loop_test(tests, so_it_does_with_many_groups, 0, 4);
    return suite;
}
