/* A caller's own terms and wishes, on problems too large to enumerate. */
#include "plain/results.h"
#include "suites.h"

enum { N = 720, GROUPS = 12 };

/* The second is too little for a matrix. */
static const char *const BUDGETS[] = {"memory=", "memory=2M"};

static puzzle *puzzle_with_terms(int32_t seed, int32_t items)
{
    puzzle *problem;
    seed_random(seed);
    do
        problem = random_puzzle(items, GROUPS, (objective)(seed % OBJECTIVES));
    while (problem->groups == 1);
    add_random_rules(problem, random_between(0, 8), random_partition(problem));
    add_random_terms(problem, random_between(1, 3));
    set_options("seed=%d restarts=1", seed);
    return problem;
}

static anticlust_result *solve_soundly(const puzzle *problem)
{
    anticlust_result *result = solve(problem_for(problem));
    REQUIRE_OF(problem, has_partition(result), "the outcome is %d",
               anticlust_result_outcome(result));
    require_sound_points(problem, result);
    for (const term *t = problem->terms; t < problem->terms + problem->term_count; t++)
        if (t->kind == GROUP_TERM && t->rank == ANTICLUST_IN_TOTAL && t->weight != 0)
            ck_assert_double_nan(anticlust_result_bound(result, ANTICLUST_TOTAL));
    return result;
}

START_TEST(every_method_gives_valid_and_exactly_valued_results)
{
    static const char *const methods[] = {"auto", "anneal", "mbpi", "bils"};
    puzzle *problem = puzzle_with_terms(_i, 30 + _i % 7);
    set_options("method=%s", methods[_i % COUNT(methods)]);
    solve_soundly(problem);
}

START_TEST(so_does_the_search_by_windows)
{
    puzzle *problem = puzzle_with_terms(_i, N);
    set_options("%s", BUDGETS[_i % 2]);
    solve_soundly(problem);
}

START_TEST(a_result_depends_on_the_seed_alone)
{
    puzzle *problem = puzzle_with_terms(100 + _i, _i % 3 ? N : 40);
    anticlust_problem *handle = problem_for(problem);
    set_options("%s restarts=2 threads=1", BUDGETS[_i % 2]);
    anticlust_result *first = solve(handle);
    set_options("threads=3");
    require_equal_results(solve(handle), first, problem->items);
}

static int32_t *planted_labels(void)
{
    int32_t *labels = random_order(N);
    for (int32_t i = 0; i < N; i++)
        labels[i] %= GROUPS;
    return labels;
}

/* Each item costs from 1 to 9, but nothing in its planted group or, by chance, in another. */
static double *planted_costs(double chance)
{
    const int32_t *planted = planted_labels();
    double *costs = random_integers(N * GROUPS, 1, 9);
    for (int32_t cell = 0; cell < N * GROUPS; cell++)
        if (planted[cell / GROUPS] == cell % GROUPS || random_chance(chance))
            costs[cell] = 0;
    return costs;
}

static double minus_the_costs(void *user, int32_t group, int32_t count, const int32_t *items)
{
    const double *costs = user;
    double value = 0;
    for (int32_t i = 0; i < count; i++)
        value -= costs[items[i] * GROUPS + group];
    return value;
}

static double cost_of(const double *costs, const int32_t *labels)
{
    double cost = 0;
    for (int32_t i = 0; i < N; i++)
        cost += costs[i * GROUPS + labels[i]];
    return cost;
}

static const struct {
    bool by_function;
    int32_t rank, budget;
} WAYS_TO_COST[] = {{false, ANTICLUST_IN_TOTAL, 1}, {false, 1, 0}, {true, ANTICLUST_IN_TOTAL, 1}};

START_TEST(a_partition_that_costs_nothing_is_found)
{
    seed_random(_i);
    bool by_function = WAYS_TO_COST[_i].by_function;
    int32_t rank = WAYS_TO_COST[_i].rank;
    double *costs = planted_costs(0);
    anticlust_problem *problem = even_problem(random_points(N), GROUPS);
    OK(anticlust_problem_weigh_objective(context, problem, rank == ANTICLUST_IN_TOTAL ? 0 : 1));
    OK(by_function ? anticlust_problem_add_group_term(context, problem, NULL, minus_the_costs,
                                                      costs, 1, rank)
                   : anticlust_problem_add_cost_term(context, problem, NULL, costs, 1, rank));
    set_options("objective=diversity %s", BUDGETS[WAYS_TO_COST[_i].budget]);
    double by_chance = 5.0 * N * (GROUPS - 1) / GROUPS;
    ck_assert_double_le(cost_of(costs, knee_labels(solve(problem))),
                        (by_function ? 0.02 : 0.005) * by_chance);
}

/* Half of the places are free, which leaves the objective much to choose from. */
START_TEST(a_wish_that_is_met_leaves_room_for_the_objective)
{
    seed_random(_i);
    double *costs = planted_costs(0.5);
    anticlust_problem *problem = even_problem(random_points(N), GROUPS);
    OK(anticlust_problem_add_cost_term(context, problem, NULL, costs, 1, 1));
    set_options("objective=variance restarts=1 %s", BUDGETS[_i]);
    anticlust_result *result = solve(problem);
    double by_chance = (GROUPS - 1.0) / (N - 1);
    ck_assert_double_eq(cost_of(costs, knee_labels(result)), 0);
    ck_assert_double_lt(anticlust_result_value(result, 0, ANTICLUST_IMBALANCE), by_chance / 100);
}

/* By the objective's own distance with a matrix, and by a term's without one. */
START_TEST(a_negative_weight_finds_planted_clusters)
{
    seed_random(_i);
    const int32_t *planted = planted_labels();
    double *places = random_reals(N * GROUPS);
    for (int32_t i = 0; i < N; i++)
        places[i * GROUPS + planted[i]] += 10;
    set_options("distance=euclidean objective=diversity %s", BUDGETS[_i]);
    anticlust_distance *clustered = distance_of_array(N, GROUPS, places);
    anticlust_problem *problem = even_problem(_i ? random_points(N) : clustered, GROUPS);
    OK(_i ? anticlust_problem_add_distance_term(context, problem, NULL, clustered, -1)
          : anticlust_problem_weigh_objective(context, problem, -1));
    const int32_t *labels = knee_labels(solve(problem));
    for (int32_t i = 0; i < N; i++)
        for (int32_t j = 0; j < i; j++)
            REQUIRE((labels[i] == labels[j]) == (planted[i] == planted[j]),
                    "items %d and %d are misplaced", j, i);
}

Suite *large_terms_suite(void)
{
    Suite *suite = suite_create("large_terms");
    add_seeded_test(add_case(suite, "methods"), every_method_gives_valid_and_exactly_valued_results,
                    40);
    add_seeded_test(add_case(suite, "windows"), so_does_the_search_by_windows, 6);
    add_seeded_test(add_threaded_case(suite, "threads"), a_result_depends_on_the_seed_alone, 5);
    TCase *tests = add_case(suite, "planted");
    tcase_add_loop_test(tests, a_partition_that_costs_nothing_is_found, 0, COUNT(WAYS_TO_COST));
    tcase_add_loop_test(tests, a_wish_that_is_met_leaves_room_for_the_objective, 0, 2);
    tcase_add_loop_test(tests, a_negative_weight_finds_planted_clusters, 0, 2);
    return suite;
}
