/* Solving without rules: awkward data, sizes, effort and repeatability. */
#include "plain/results.h"
#include "suites.h"

static const char *const METHODS[] = {"auto", "mbpi", "bils", "anneal", "exact"};
enum { HEURISTICS = 4 };

static puzzle *even_puzzle(int32_t items, int32_t columns, const double *values, int32_t groups)
{
    puzzle *problem = SCRATCH(puzzle, 1);
    problem->items = items;
    problem->groups = groups;
    problem->distance = distance_of_array(items, columns, values);
    problem->matrix = matrix_of(problem->distance);
    for (int32_t g = 0; g < groups; g++) {
        problem->least[g] = items / groups;
        problem->greatest[g] = (items + groups - 1) / groups;
    }
    set_options("diversity=sum");
    return problem;
}

static anticlust_result *solve_soundly(const puzzle *problem)
{
    anticlust_result *result = solve(problem_for(problem));
    require_sound_points(problem, result);
    return result;
}

START_TEST(rounding_drift_does_not_cycle)
{
    const double values[] = {.5, .1, .5, .1, .4, .5, .1, .2, .3, .1, .3, .2};
    set_options("distance=euclidean method=%s restarts=5", METHODS[_i]);
    for (int32_t seed = 0; seed < 10; seed++) {
        set_options("seed=%d", seed);
        solve_soundly(even_puzzle(12, 1, values, 3));
    }
}

START_TEST(ties_give_one_entry_for_each_point)
{
    seed_random(_i);
    double *twins = random_reals(100);
    memcpy(twins + 50, twins, 50 * sizeof *twins);
    set_options("distance=euclidean method=%s restarts=5", METHODS[_i]);
    solve_soundly(even_puzzle(60, 1, random_integers(60, 1, 5), 3));
    solve_soundly(even_puzzle(100, 1, twins, 2));
    ck_assert_int_eq(
        anticlust_result_points(solve_soundly(even_puzzle(12, 1, SCRATCH(double, 12), 3))), 1);
}

static const struct {
    int32_t items, groups, sizes[12];
} SIZE_CASES[] = {{12, 3, {2, 4, 6}}, {12, 3, {6, 2, 4}},
                  {5, 2, {1, 4}},     {12, 1, {12}},
                  {1, 1, {1}},        {12, 12, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}}};

START_TEST(each_group_has_its_own_size)
{
    int32_t n = SIZE_CASES[_i].items, groups = SIZE_CASES[_i].groups;
    anticlust_distance *distance = distance_of_array(n, 2, random_reals(2 * n));
    anticlust_problem *problem = sized_problem(distance, groups, SIZE_CASES[_i].sizes);
    for (int32_t run = 0; run < OBJECTIVES * COUNT(METHODS); run++) {
        set_options("objective=%s method=%s restarts=2", OBJECTIVE_NAMES[run % OBJECTIVES],
                    METHODS[run / OBJECTIVES]);
        anticlust_result *result = solve(problem);
        REQUIRE_SAME(sizes_of(n, groups, knee_labels(result)), SIZE_CASES[_i].sizes, groups);
        ck_assert_int_eq(!!isnan(anticlust_result_value(result, 0, ANTICLUST_DISPERSION)),
                         groups == n);
    }
}

static double is_averaged(const anticlust_problem *problem)
{
    return anticlust_result_figure(solve(problem), ANTICLUST_FIGURE_AVERAGED);
}

START_TEST(diversity_is_averaged_when_given_sizes_differ)
{
    anticlust_distance *distance = distance_of_array(6, 1, random_reals(6));
    anticlust_problem *limited = new_problem(distance);
    OK(anticlust_problem_set_size_limits(context, limited, 2, (int32_t[]){1, 1},
                                         (int32_t[]){2, 5}));
    ck_assert_double_eq(is_averaged(even_problem(distance, 2)), 0);
    ck_assert_double_eq(is_averaged(even_problem(distance, 4)), 1);
    ck_assert_double_eq(is_averaged(limited), 0);
}

START_TEST(the_unit_of_the_data_does_not_matter)
{
    seed_random(_i);
    int32_t n = 36;
    double *values = random_reals(2 * n), *scaled = SCRATCH(double, (2 * n));
    set_options("distance=euclidean restarts=4 objective=%s method=%s",
                OBJECTIVE_NAMES[_i % OBJECTIVES], METHODS[_i / OBJECTIVES]);
    const int32_t *expected = knee_labels(solve(even_problem(distance_of_array(n, 2, values), 4)));
    for (int32_t exponent = -40; exponent <= 40; exponent += 80) {
        for (int32_t i = 0; i < 2 * n; i++)
            scaled[i] = ldexp(values[i], exponent);
        REQUIRE_SAME(knee_labels(solve(even_problem(distance_of_array(n, 2, scaled), 4))), expected,
                     n);
    }
}

START_TEST(a_result_depends_on_the_seed_alone)
{
    seed_random(_i);
    int32_t n = random_between(30, 70);
    puzzle *problem = random_puzzle(n, 6, (objective)(_i % OBJECTIVES));
    add_random_rules(problem, _i % 2 * 5, random_partition(problem));
    anticlust_problem *handle = problem_for(problem);
    set_options("restarts=6 method=%s", METHODS[_i % HEURISTICS]);
    anticlust_result *first = solve(handle);
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration += 2)
        if (use_configuration(configuration))
            require_equal_results(solve(handle), first, n);
}

START_TEST(so_does_a_search_that_stops_by_itself)
{
    anticlust_problem *problem = even_problem(random_points(40), 4);
    set_options("objective=%s threads=1", OBJECTIVE_NAMES[_i]);
    anticlust_result *first = solve(problem);
    int32_t stop = anticlust_result_stop(first);
    ck_assert(stop == ANTICLUST_STOP_CONVERGED || stop == ANTICLUST_STOP_PROVED);
    set_options("threads=3 kernel=portable");
    require_equal_results(solve(problem), first, 40);
}

START_TEST(effort_is_as_asked)
{
    anticlust_problem *problem = even_problem(random_points(120), 6);
    set_options("method=%s restarts=3", METHODS[_i]);
    anticlust_result *result = solve(problem);
    ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_RESTARTS);
    ck_assert_double_eq(anticlust_result_figure(result, ANTICLUST_FIGURE_RESTARTS), 3);
    ck_assert_double_eq(anticlust_result_figure(result, ANTICLUST_FIGURE_MATRIX_FREE), 0);
    set_options("restarts= time=0.05");
    result = solve(problem);
    ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_TIME);
    ck_assert(has_partition(result));
}

START_TEST(shards_of_mbpi_merge_into_the_single_run)
{
    seed_random(_i);
    int32_t n = 50;
    anticlust_problem *problem = even_problem(random_points(n), 5);
    if (_i % 2)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, 3,
                                      items_from(0, 3)));
    set_options("method=mbpi restarts=20");
    anticlust_archive *fronts[] = {new_archive(2, n), new_archive(2, n)};
    for (int32_t shard = 0; shard <= 3; shard++) {
        if (shard)
            set_options("shard=%d/3", 4 - shard);
        anticlust_result *result = solve(problem);
        for (int32_t p = 0; p < anticlust_result_points(result); p++) {
            double values[] = {anticlust_result_value(result, p, ANTICLUST_DIVERSITY),
                               anticlust_result_value(result, p, ANTICLUST_DISPERSION)};
            OK(anticlust_archive_insert(context, fronts[shard > 0], values,
                                        anticlust_result_labels(result, p),
                                        anticlust_result_origin(result, p), NULL));
        }
    }
    OK(anticlust_archive_thin(context, fronts[1]));
    require_equal_archives(fronts[0], fronts[1], 2, n);
}

START_TEST(a_start_is_never_lost)
{
    anticlust_problem *problem = even_problem(random_points(90), 9);
    set_options("objective=%s method=%s restarts=6", OBJECTIVE_NAMES[1 + _i / 2],
                _i % 2 ? "anneal" : "auto");
    int32_t measured =
        (int32_t[]){ANTICLUST_DIVERSITY, ANTICLUST_DISPERSION, ANTICLUST_VARIANCE}[_i / 2];
    anticlust_result *earlier = solve(problem);
    OK(anticlust_problem_add_start(context, problem, SCRATCH(int32_t, 90)));
    OK(anticlust_problem_add_start(context, problem, knee_labels(earlier)));
    set_options("seed=2 restarts=1");
    ck_assert(reaches(anticlust_result_value(solve(problem), 0, measured),
                      anticlust_result_value(earlier, 0, measured)));
}

START_TEST(split_writes_the_knee)
{
    const double *values = random_reals(3 * 31);
    int32_t labels[31];
    set_options("restarts=3 seed=5 distance=manhattan");
    OK(anticlust_split(context, 31, 3, values, 4, labels));
    REQUIRE_SAME(labels, knee_labels(solve(even_problem(distance_of_array(31, 3, values), 4))), 31);
    OK(anticlust_split(NULL, 4, 1, (double[]){1, 1, 5, 5}, 2, labels));
    ck_assert(labels[0] != labels[1] && labels[2] != labels[3]);
}

START_TEST(duplicates_that_cannot_be_parted_are_explained)
{
    set_options("objective=dispersion");
    anticlust_result *result = solve_soundly(even_puzzle(6, 1, (double[]){1, 1, 1, 2, 3, 4}, 2));
    ck_assert_int_eq(anticlust_result_outcome(result), ANTICLUST_OPTIMAL);
    ck_assert_double_eq(anticlust_result_bound(result, ANTICLUST_DISPERSION), 0);
    ck_assert(mentions(findings_of(result), "Duplicates"));
}

START_TEST(a_proof_that_runs_out_of_time_gives_both_bounds)
{
    anticlust_problem *problem =
        even_problem(distance_of_matrix(300, random_matrix(300, 1, 100000)), 10);
    set_options("objective=dispersion method=exact time=0.2");
    anticlust_result *result = solve(problem);
    ck_assert_int_eq(anticlust_result_outcome(result), ANTICLUST_VALID);
    ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_TIME);
    ck_assert_double_lt(anticlust_result_value(result, 0, ANTICLUST_DISPERSION),
                        anticlust_result_bound(result, ANTICLUST_DISPERSION));
}

static uint64_t fingerprint_of(const anticlust_problem *problem)
{
    uint64_t fingerprint;
    OK(anticlust_problem_fingerprint(context, problem, &fingerprint));
    return fingerprint;
}

START_TEST(the_fingerprint_covers_the_problem_and_not_the_effort)
{
    double *values = random_reals(24);
    anticlust_distance *distance = distance_of_array(12, 2, values);
    uint64_t prints[12] = {fingerprint_of(even_problem(distance, 3)),
                           fingerprint_of(even_problem(distance, 4))};
    set_options("seed=9 threads=1 restarts=3 shard=1/2 method=mbpi");
    ck_assert(fingerprint_of(even_problem(distance_of_array(12, 2, values), 3)) == prints[0]);
    for (int32_t i = 2; i < 8; i++) {
        anticlust_problem *problem = even_problem(distance, 3);
        OK(i < 6
               ? anticlust_problem_add_rule(context, problem, i % 2, NULL, 2, items_from(i / 2, 2))
               : anticlust_problem_add_quota(context, problem, NULL, 2, items_from(0, 2), 0,
                                             i - 5));
        prints[i] = fingerprint_of(problem);
    }
    values[23] = nextafter(values[23], 0);
    prints[8] = fingerprint_of(even_problem(distance_of_array(12, 2, values), 3));
    set_options("distance=euclidean");
    prints[9] = fingerprint_of(even_problem(distance_of_array(12, 2, values), 3));
    prints[10] = fingerprint_of(sized_problem(distance, 3, (int32_t[]){3, 4, 5}));
    set_options("objective=kplus");
    prints[11] = fingerprint_of(even_problem(distance, 3));
    for (int32_t i = 0; i < COUNT(prints); i++)
        for (int32_t j = 0; j < i; j++)
            REQUIRE(prints[i] != prints[j], "problems %d and %d have one fingerprint", j, i);
}

Suite *search_suite(void)
{
    Suite *suite = suite_create("search");
    TCase *tests = add_case(suite, "data");
    tcase_add_loop_test(tests, rounding_drift_does_not_cycle, 0, COUNT(METHODS));
    tcase_add_loop_test(tests, ties_give_one_entry_for_each_point, 0, HEURISTICS);
    tcase_add_loop_test(tests, each_group_has_its_own_size, 0, COUNT(SIZE_CASES));
    tcase_add_test(tests, diversity_is_averaged_when_given_sizes_differ);
    tcase_add_loop_test(tests, the_unit_of_the_data_does_not_matter, 0, OBJECTIVES * HEURISTICS);
    tcase_add_test(tests, duplicates_that_cannot_be_parted_are_explained);
    tcase_add_test(tests, the_fingerprint_covers_the_problem_and_not_the_effort);
    tests = add_threaded_case(suite, "effort");
    add_seeded_test(tests, a_result_depends_on_the_seed_alone, OBJECTIVES * HEURISTICS);
    tcase_add_loop_test(tests, so_does_a_search_that_stops_by_itself, 0, OBJECTIVES);
    tcase_add_loop_test(tests, effort_is_as_asked, 0, HEURISTICS);
    add_seeded_test(tests, shards_of_mbpi_merge_into_the_single_run, 4);
    tcase_add_loop_test(tests, a_start_is_never_lost, 0, 6);
    tcase_add_test(tests, split_writes_the_knee);
    tcase_add_test(tests, a_proof_that_runs_out_of_time_gives_both_bounds);
    return suite;
}
