/* Variance and kplus on a nominal column with hundreds of values, against dense indicators. */
#include "plain/results.h"
#include "suites.h"

enum { N = 400, GROUPS = 8 };

/* Most names occur twice, some once, and one often. */
static puzzle *puzzle_with_names(objective goal, bool subset)
{
    plain_table table = numeric_table(GOWER, N, 2, random_reals(2 * N));
    table.types[0] = ANTICLUST_NOMINAL;
    const int32_t *order = random_order(N);
    for (int32_t i = 0; i < N; i++)
        table.cells[0][order[i]] = i < 24 ? -1 : i < 60 ? N + i : i / 2;
    puzzle *problem = SCRATCH(puzzle, 1);
    problem->items = N;
    problem->groups = GROUPS;
    problem->objective = goal;
    problem->objective_weight = 1;
    problem->features = (goal == KPLUS ? kplus_features : variance_features)(&table);
    problem->distance = distance_for(&table);
    problem->matrix = matrix_of(problem->distance);
    problem->sizing = SIZES;
    problem->subset = subset;
    for (int32_t g = 0; g < GROUPS; g++)
        problem->least[g] = problem->greatest[g] = N / GROUPS - (subset ? g : 0);
    set_options("objective=%s", OBJECTIVE_NAMES[goal]);
    return problem;
}

/* For either objective, with all the rows or a subset, and with or without a matrix. */
START_TEST(the_values_are_those_of_an_indicator_for_each_name)
{
    seed_random(_i);
    puzzle *problem = puzzle_with_names(_i & 1 ? KPLUS : VARIANCE, _i & 2);
    anticlust_problem *handle = problem_for(problem);
    set_options("restarts=1 memory=%s", _i & 4 ? "1M" : "");
    anticlust_result *by_chance = score(handle, random_partition(problem)), *solved = solve(handle);
    require_sound_points(problem, by_chance);
    require_sound_points(problem, solved);
    ck_assert_double_eq(anticlust_result_figure(solved, ANTICLUST_FIGURE_MATRIX_FREE), _i >> 2);
    ck_assert_double_gt(anticlust_result_value(solved, 0, ANTICLUST_TOTAL),
                        anticlust_result_value(by_chance, 0, ANTICLUST_TOTAL));
    if (problem->subset)
        return;
    const int32_t *labels = knee_labels(solved);
    for (int32_t c = 0; c < problem->features.columns; c++) {
        const double *cells = problem->features.cells[c];
        int32_t holders[N], count = 0;
        for (int32_t i = 0; i < N; i++)
            if (cells[i] != 0)
                holders[count++] = i;
        REQUIRE(count != 2 || labels[holders[0]] != labels[holders[1]],
                "the namesakes %d and %d share a group", holders[0], holders[1]);
    }
}

Suite *categories_suite(void)
{
    Suite *suite = suite_create("categories");
    tcase_add_loop_test(add_case(suite, "names"),
                        the_values_are_those_of_an_indicator_for_each_name, 0, 8);
    return suite;
}
