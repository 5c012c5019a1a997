/* Problems too large for the library to enumerate, whose answers are known another way. */
#include "plain/results.h"
#include "suites.h"

static const char *const METHODS[] = {"auto", "mbpi", "bils", "anneal"};

/* Capacities and ranges would let the library settle on other sizes than the planted ones. */
static puzzle *strictly_sized_puzzle(int32_t items, int32_t most_groups, objective goal)
{
    puzzle *problem = random_puzzle(items, most_groups, goal);
    while (problem->sizing == CAPACITIES || problem->sizing == SIZE_RANGE)
        problem = random_puzzle(items, most_groups, goal);
    return problem;
}

START_TEST(rules_that_a_planted_partition_keeps_are_solved)
{
    seed_random(_i);
    int32_t items = random_between(15, 80);
    puzzle *problem = random_puzzle(items, 8, (objective)(_i % OBJECTIVES));
    add_random_rules(problem, random_between(1, items), random_partition(problem));
    set_options("seed=%d restarts=2 method=%s", _i, METHODS[random_between(0, 3)]);
    anticlust_result *result = solve(problem_for(problem));
    REQUIRE_OF(problem, has_partition(result), "the outcome is %d: %s",
               anticlust_result_outcome(result), findings_of(result));
    require_sound_points(problem, result);
}

/* What one search finds must respect the bounds and the claims of another. */
START_TEST(no_search_passes_the_bounds_of_another)
{
    seed_random(_i);
    puzzle *problem =
        strictly_sized_puzzle(random_between(12, 40), 6, (objective)(_i % OBJECTIVES));
    const int32_t *planted = random_partition(problem);
    add_random_rules(problem, _i % 2 * random_between(1, 8), planted);
    anticlust_problem *handle = problem_for(problem);
    set_options("restarts=1 method=mbpi spread-missing=yes");
    anticlust_result *results[] = {score(handle, planted), solve(handle), NULL};
    set_options("restarts=3 method=auto");
    results[2] = solve(handle);
    for (int32_t pair = 0; pair < 9; pair++) {
        const anticlust_result *claimant = results[pair / 3], *rival = results[pair % 3];
        bool optimal = anticlust_result_outcome(claimant) == ANTICLUST_OPTIMAL;
        for (int32_t p = 0; p < anticlust_result_points(rival); p++) {
            measures values = measure(problem, anticlust_result_labels(rival, p));
            /* A scored partition's bounds are for its own sizes. */
            if (claimant != results[0] || problem->sizing != SIZE_LIMITS)
                require_bounds_reach(problem, claimant, values);
            bool worse_wish = values.of[ANTICLUST_REPEATS] >
                              anticlust_result_value(claimant, 0, ANTICLUST_REPEATS);
            REQUIRE_OF(problem,
                       !optimal || worse_wish ||
                           front_reaches(problem, claimant, point_for(problem, values)),
                       "result %d is called optimal, but %d beats it", pair / 3, pair % 3);
        }
    }
}

typedef struct {
    const puzzle *problem;
    double above;
    int32_t *labels, sizes[MOST_GROUPS + 1]; /* the last counts the items left out */
} colouring;

static bool has_room(const colouring *state, int32_t item, int32_t group)
{
    const puzzle *problem = state->problem;
    int32_t needed = 0;
    for (int32_t g = 0; g < problem->groups; g++)
        needed += (int32_t)fmax(0, problem->least[g] - state->sizes[g] - (g == group));
    if (needed >= problem->items - item)
        return false;
    if (group == MOST_GROUPS)
        return problem->subset;
    for (int32_t other = 0; other < item; other++)
        if (state->labels[other] == group &&
            problem->matrix[item * problem->items + other] <= state->above)
            return false;
    return state->sizes[group] < problem->greatest[group];
}

/* Backtracking: can the items from this one on be placed with every distance above a threshold? */
static bool can_colour(colouring *state, int32_t item)
{
    bool done = item == state->problem->items;
    for (int32_t choice = 0; !done && choice <= state->problem->groups; choice++) {
        int32_t group = choice < state->problem->groups ? choice : MOST_GROUPS;
        if (!has_room(state, item, group))
            continue;
        state->labels[item] = group;
        state->sizes[group]++;
        done = can_colour(state, item + 1);
        state->sizes[group]--;
    }
    return done;
}

START_TEST(the_largest_dispersion_is_proved_and_backtracking_agrees)
{
    seed_random(_i);
    int32_t items = random_between(12, 16);
    puzzle *problem = strictly_sized_puzzle(items, items < 14 ? 4 : 3, DISPERSION);
    /* Too little memory for enumeration. */
    set_options("memory=90K method=%s", _i % 2 ? "exact" : "auto");
    anticlust_result *result = solve(problem_for(problem));
    require_sound_points(problem, result);
    double best = anticlust_result_value(result, 0, ANTICLUST_DISPERSION);
    REQUIRE_OF(problem, anticlust_result_outcome(result) == ANTICLUST_OPTIMAL, "%g is not proved",
               best);
    REQUIRE_CLOSE(anticlust_result_bound(result, ANTICLUST_DISPERSION), best);
    colouring state = {problem, best * (1 + 1e-11), SCRATCH(int32_t, items), {0}};
    REQUIRE_OF(problem, isnan(best) || !can_colour(&state, 0), "%.17g can be beaten", best);
}

/* A planted partition has all its distances above 50, and most of the others are below. */
START_TEST(a_planted_dispersion_is_reached)
{
    seed_random(_i);
    int32_t n = random_between(30, 60);
    puzzle *problem = strictly_sized_puzzle(n, 5, DISPERSION);
    const int32_t *planted = random_partition(problem);
    double *matrix = random_matrix(n, 1, random_chance(0.5) ? 100 : 300);
    for (int32_t i = 0; i < n * n; i++)
        matrix[i] += i / n != i % n && planted[i / n] == planted[i % n] && matrix[i] <= 50 ? 50 : 0;
    problem->matrix = matrix;
    problem->distance = distance_of_matrix(n, matrix);
    add_random_rules(problem, _i % 2 * 6, planted);
    anticlust_result *result = solve(problem_for(problem));
    measures values = measure(problem, planted);
    require_sound_points(problem, result);
    require_bounds_reach(problem, result, values);
    REQUIRE_OF(problem,
               !isnan(values.of[ANTICLUST_REPEATS]) ||
                   front_reaches(problem, result, point_for(problem, values)),
               "%g is not reached", values.of[ANTICLUST_DISPERSION]);
}

Suite *planted_suite(void)
{
    Suite *suite = suite_create("planted");
    add_seeded_test(add_case(suite, "rules"), rules_that_a_planted_partition_keeps_are_solved, 60);
    add_seeded_test(add_case(suite, "bounds"), no_search_passes_the_bounds_of_another, 30);
    add_seeded_test(add_case(suite, "backtracking"),
                    the_largest_dispersion_is_proved_and_backtracking_agrees, 40);
    add_seeded_test(add_case(suite, "dispersion"), a_planted_dispersion_is_reached, 10);
    return suite;
}
