/* Rounds: against enumeration where they are small, and against counting where they are known. */
#include "plain/results.h"
#include "suites.h"

enum { MOST_ITEMS = 7, MOST_PARTITIONS = 2200 };

static anticlust_result *plan(const anticlust_problem *problem, int32_t rounds)
{
    anticlust_result *result;
    OK(anticlust_plan_rounds(context, problem, rounds, &result));
    return own_result(result);
}

static anticlust_distance *names_alone(int32_t items)
{
    return distance_of_array(items, 1, SCRATCH(double, items));
}

static double figure(const anticlust_result *result, int32_t which)
{
    return anticlust_result_figure(result, which);
}

/* How often each pair meets in the rounds. */
static int32_t *meetings_in(const anticlust_result *result, int32_t items)
{
    int32_t *met = SCRATCH(int32_t, items * items);
    for (int32_t round = 0; round < anticlust_result_assignments(result); round++) {
        const int32_t *labels = anticlust_result_labels(result, round);
        for (int32_t i = 0; i < items; i++)
            for (int32_t j = 0; j < i; j++)
                met[i * items + j] += labels[i] >= 0 && labels[i] == labels[j];
    }
    return met;
}

static int32_t most_meetings(const anticlust_result *result, int32_t items)
{
    int32_t most = 0, *met = meetings_in(result, items);
    for (int32_t pair = 0; pair < items * items; pair++)
        most = met[pair] > most ? met[pair] : most;
    return most;
}

/* ---- Enumeration ---------------------------------------------------------------------------- */

typedef struct {
    const puzzle *problem;
    int32_t count;
    int32_t labels[MOST_PARTITIONS][MOST_ITEMS];
    int32_t met[MOST_ITEMS][MOST_ITEMS]; /* in the past and the rounds so far */
    int32_t block[MOST_ITEMS];
} schedules;

static void count_the_rules(schedules *all)
{
    const puzzle *problem = all->problem;
    for (int32_t i = 0; i < problem->items; i++)
        all->block[i] = i;
    for (const rule *r = problem->rules; r < problem->rules + problem->rule_count; r++)
        for (int32_t a = 0; a < r->count; a++)
            for (int32_t b = 0; b < r->count; b++) {
                int32_t from = all->block[r->items[a]], to = all->block[r->items[b]];
                all->met[r->items[a]][r->items[b]] += r->kind == ANTICLUST_AVOID;
                for (int32_t i = 0; r->kind == ANTICLUST_TOGETHER && i < problem->items; i++)
                    all->block[i] = all->block[i] == from ? to : all->block[i];
            }
}

/* Adds a round, or with a sign of -1 takes it away, and returns its repeats. */
static int32_t add_round(schedules *all, const int32_t *labels, int32_t sign)
{
    int32_t repeats = 0;
    for (int32_t i = 0; i < all->problem->items; i++)
        for (int32_t j = 0; j < i; j++)
            if (labels[i] >= 0 && labels[i] == labels[j] && all->block[i] != all->block[j]) {
                repeats += all->met[i][j];
                all->met[i][j] += sign;
            }
    return repeats;
}

static bool has_sizes_of_a_round(const puzzle *problem, const int32_t *labels,
                                 const anticlust_result *result)
{
    for (int32_t round = 0; round < anticlust_result_assignments(result); round++) {
        int32_t excess[MOST_GROUPS + 1] = {0}, differing = 0;
        for (int32_t i = 0; i < problem->items; i++) {
            excess[labels[i] + 1]++;
            excess[anticlust_result_labels(result, round)[i] + 1]--;
        }
        for (int32_t slot = 0; slot <= problem->groups; slot++)
            differing += excess[slot] != 0;
        if (differing == 0)
            return true;
    }
    return false;
}

static bool same_pairs(const int32_t *first, const int32_t *second, int32_t items)
{
    for (int32_t i = 0; i < items; i++)
        for (int32_t j = 0; j < i; j++)
            if ((first[i] >= 0 && first[i] == first[j]) !=
                (second[i] >= 0 && second[i] == second[j]))
                return false;
    return true;
}

/* The valid partitions with the result's sizes, but only one of those that make the same pairs. */
static void list_partitions(schedules *all, const anticlust_result *result, int32_t *labels,
                            int32_t item)
{
    const puzzle *problem = all->problem;
    for (int32_t g = -problem->subset; item < problem->items && g < problem->groups; g++) {
        labels[item] = g;
        list_partitions(all, result, labels, item + 1);
    }
    if (item < problem->items || !has_sizes_of_a_round(problem, labels, result) ||
        !is_valid(problem, labels))
        return;
    for (int32_t known = 0; known < all->count; known++)
        if (same_pairs(all->labels[known], labels, problem->items))
            return;
    memcpy(all->labels[all->count++], labels, sizeof *all->labels);
}

static int32_t fewest_repeats(schedules *all, int32_t rounds, int32_t from, int32_t to_beat)
{
    for (int32_t p = from; rounds > 0 && p < all->count && to_beat > 0; p++) {
        int32_t own = add_round(all, all->labels[p], 1);
        if (own < to_beat)
            to_beat = own + fewest_repeats(all, rounds - 1, p, to_beat - own);
        add_round(all, all->labels[p], -1);
    }
    return rounds > 0 ? to_beat : 0;
}

static puzzle *small_puzzle(int32_t seed)
{
    seed_random(seed);
    int32_t items = random_between(3, MOST_ITEMS);
    puzzle *problem = random_puzzle(items, 3, (objective)(seed % OBJECTIVES));
    const int32_t *planted = random_chance(0.8) ? random_partition(problem) : NULL;
    add_random_rules(problem, random_between(0, 2), planted);
    add_rules_on_values(problem, random_chance(0.2), planted);
    if (random_chance(0.3))
        problem->rules[problem->rule_count++] =
            (rule){.kind = ANTICLUST_AVOID, .count = 3, .items = random_order(items)};
    add_random_wishes(problem, random_chance(0.3));
    set_options("seed=%d threads=1 restarts=1", seed);
    return problem;
}

START_TEST(the_repeats_are_the_fewest_and_the_limits_are_true)
{
    puzzle *problem = small_puzzle(_i);
    int32_t rounds = random_between(1, 3), repeats = 0;
    anticlust_result *result = plan(problem_for(problem), rounds);
    bool possible = enumerate(problem).valid > 0;
    ck_assert_int_eq(anticlust_result_outcome(result),
                     possible ? ANTICLUST_VALID : ANTICLUST_IMPOSSIBLE);
    if (!possible)
        return;
    schedules *all = SCRATCH(schedules, 1);
    all->problem = problem;
    count_the_rules(all);
    list_partitions(all, result, SCRATCH(int32_t, MOST_ITEMS), 0);
    int32_t fewest = fewest_repeats(all, rounds, 0, INT32_MAX);
    double free_rounds = figure(result, ANTICLUST_FIGURE_FREE_ROUNDS);
    if (free_rounds < rounds)
        ck_assert_int_gt(fewest_repeats(all, (int32_t)free_rounds + 1, 0, INT32_MAX), 0);
    ck_assert(mentions(findings_of(result), "cannot be avoided") == (free_rounds < rounds));
    for (int32_t round = 0; round < rounds; round++) {
        const int32_t *labels = anticlust_result_labels(result, round);
        int32_t own = add_round(all, labels, 1);
        repeats += own;
        REQUIRE_OF(problem, is_valid(problem, labels), "round %d is not valid", round);
        REQUIRE_CLOSE(anticlust_result_value(result, round, ANTICLUST_REPEATS), own);
        REQUIRE_CLOSE(anticlust_result_value(result, round, ANTICLUST_DIVERSITY),
                      measure(problem, labels).of[ANTICLUST_DIVERSITY]);
    }
    REQUIRE_CLOSE(figure(result, ANTICLUST_FIGURE_REPEATS), repeats);
    REQUIRE_OF(problem, figure(result, ANTICLUST_FIGURE_LEAST_REPEATS) <= fewest,
               "the limit is above %d", fewest);
    /* Taking turns comes before the repeats. */
    REQUIRE_OF(problem, repeats == fewest || problem->subset, "%d repeats in %d rounds, not %d",
               repeats, rounds, fewest);
}

START_TEST(one_round_is_as_good_as_one_split)
{
    seed_random(_i);
    puzzle *problem = random_puzzle(8, 3, DIVERSITY);
    add_random_rules(problem, 1, random_partition(problem));
    problem->rule_count -= problem->rule_count > 0 && problem->rules->kind == ANTICLUST_AVOID;
    anticlust_problem *handle = problem_for(problem);
    REQUIRE_CLOSE(anticlust_result_value(plan(handle, 1), 0, ANTICLUST_TOTAL),
                  anticlust_result_value(solve(handle), 0, ANTICLUST_TOTAL));
}

/* ---- Known schedules ------------------------------------------------------------------------ */

/* Each needs another construction, or else a symmetry. */
static const struct {
    int32_t items, groups, rounds;
} KNOWN[] = {{40, 20, 39}, {39, 20, 39}, {49, 7, 8},   {64, 8, 9},   {81, 9, 10},  {80, 9, 10},
             {64, 16, 21}, {59, 8, 8},   {75, 15, 5},  {40, 10, 13}, {65, 13, 16}, {15, 5, 7},
             {24, 6, 7},   {30, 6, 6},   {33, 11, 16}, {14, 5, 7},   {105, 35, 35}};

START_TEST(known_schedules_have_no_repeat)
{
    int32_t items = KNOWN[_i].items, rounds = KNOWN[_i].rounds;
    anticlust_result *result = plan(even_problem(names_alone(items), KNOWN[_i].groups), rounds);
    ck_assert_int_eq(anticlust_result_assignments(result), rounds);
    ck_assert_int_eq(most_meetings(result, items), 1);
}

START_TEST(everyone_meets_before_anyone_meets_again)
{
    anticlust_result *result = plan(even_problem(names_alone(15), 5), 10);
    for (int32_t round = 0; round < 10; round++)
        REQUIRE_CLOSE(anticlust_result_value(result, round, ANTICLUST_REPEATS), round < 7 ? 0 : 15);
    ck_assert_int_eq(most_meetings(result, 15), 2);
    ck_assert(mentions(findings_of(result), "105 pairs|at most 7 rounds"));
}

START_TEST(a_design_is_seated_under_rules)
{
    anticlust_problem *problem = even_problem(random_points(49), 7);
    for (int32_t host = 0; host < 7; host++)
        OK(anticlust_problem_add_placement(context, problem, ANTICLUST_FIXED, NULL, 3 * host, 1,
                                           &host));
    set_options("objective=diversity restarts=1");
    anticlust_result *result = plan(problem, 7);
    ck_assert_int_eq(most_meetings(result, 49), 1);
    for (int32_t seat = 0; seat < 7 * 7; seat++)
        ck_assert_int_eq(anticlust_result_labels(result, seat / 7)[3 * (size_t)(seat % 7)],
                         seat % 7);
}

/* The second has too little memory to store the pairs' meetings. */
START_TEST(people_sit_out_in_turn)
{
    enum { ITEMS = 23, ROUNDS = 4 };
    seed_random(_i);
    anticlust_problem *problem = new_problem(random_points(ITEMS));
    OK(anticlust_problem_allow_subset(context, problem));
    OK(anticlust_problem_set_sizes(context, problem, 5, (int32_t[]){3, 3, 3, 3, 3}));
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_REQUIRED, NULL, 2, items_from(0, 2)));
    set_options("seed=%d objective=diversity restarts=1 memory=%s", _i, _i % 2 ? "2K" : "1G");
    anticlust_result *result = plan(problem, ROUNDS);
    for (int32_t item = 0; item < ITEMS; item++) {
        int32_t sat_out = 0;
        for (int32_t round = 0; round < ROUNDS; round++)
            sat_out += anticlust_result_labels(result, round)[item] < 0;
        ck_assert(item < 2 ? sat_out == 0 : sat_out == 1 || sat_out == 2);
    }
    ck_assert_int_eq(most_meetings(result, ITEMS), 1);
}

/* No swap within a round is left here, so all of the gain comes from who gets which seat. */
START_TEST(a_tight_schedule_still_serves_the_objective)
{
    seed_random(_i);
    anticlust_distance *distance = random_points(25);
    anticlust_problem *problem = even_problem(distance, 5);
    set_options("objective=variance restarts=1");
    anticlust_result *result = plan(problem, 4);
    double imbalance = 0;
    for (int32_t round = 0; round < 4; round++)
        imbalance += anticlust_result_value(result, round, ANTICLUST_IMBALANCE) / 4;
    ck_assert_int_eq(most_meetings(result, 25), 1);
    ck_assert_double_lt(imbalance, 0.75 * 4 / 24);
}

START_TEST(rounds_do_not_depend_on_the_threads)
{
    anticlust_problem *problem = even_problem(random_points(40), 10);
    set_options("threads=1 restarts=2");
    anticlust_result *first = plan(problem, 3);
    set_options("threads=3");
    require_equal_results(first, plan(problem, 3), 40);
}

START_TEST(a_cancelled_plan_is_valid)
{
    anticlust_problem *problem = even_problem(random_points(32), 8);
    anticlust_cancel(context);
    anticlust_result *result = plan(problem, 10);
    ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_CANCELLED);
    ck_assert_int_eq(anticlust_result_outcome(result), ANTICLUST_VALID);
    ck_assert_int_eq(anticlust_result_assignments(result), 10);
}

START_TEST(scoring_counts_the_meetings_and_names_the_round)
{
    anticlust_problem *problem = even_problem(random_points(4), 2);
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_AVOID, NULL, 2, (int32_t[]){0, 1}));
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_APART, NULL, 2, (int32_t[]){0, 2}));
    anticlust_result *result;
    const int32_t labels[] = {0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 0, 0};
    OK(anticlust_score_rounds(NULL, problem, 3, labels, &result));
    own_result(result);
    ck_assert_int_eq(anticlust_result_outcome(result), ANTICLUST_BROKEN);
    ck_assert(mentions(findings_of(result), "Round 2|must stay apart"));
    ck_assert_int_eq(anticlust_result_finding_rule(result, 0), 1);
    REQUIRE_CLOSE(figure(result, ANTICLUST_FIGURE_REPEATS), 4);
    REQUIRE_CLOSE(figure(result, ANTICLUST_FIGURE_REPEATED_PAIRS), 2);
    REQUIRE_CLOSE(figure(result, ANTICLUST_FIGURE_MOST_MEETINGS), 3);
}

START_TEST(what_is_past_a_limit_is_refused)
{
    anticlust_problem *problem = even_problem(names_alone(60000), 2);
    anticlust_result *result;
    REFUSED(anticlust_plan_rounds(context, problem, 0, &result), ARGUMENT, "0 rounds");
    REFUSED(anticlust_plan_rounds(context, problem, 201, &result), LIMIT, "201 rounds|200");
    REFUSED(anticlust_plan_rounds(context, problem, 200, &result), LIMIT, "60000 rows");
    REFUSED(anticlust_plan_rounds(context, problem, 2, &result), LIMIT, "200000000");
    REFUSED(anticlust_score_rounds(context, problem, 2, NULL, &result), ARGUMENT, "labels");
    set_options("method=mbpi");
    REFUSED(anticlust_plan_rounds(context, problem, 2, &result), OPTION, "mbpi");
}

Suite *rounds_suite(void)
{
    Suite *suite = suite_create("rounds");
    TCase *tests = add_case(suite, "rounds");
    add_seeded_test(tests, the_repeats_are_the_fewest_and_the_limits_are_true, 100);
    add_seeded_test(tests, one_round_is_as_good_as_one_split, 10);
    tcase_add_loop_test(tests, known_schedules_have_no_repeat, 0, COUNT(KNOWN));
    tcase_add_test(tests, everyone_meets_before_anyone_meets_again);
    tcase_add_test(tests, a_design_is_seated_under_rules);
    add_seeded_test(tests, people_sit_out_in_turn, 4);
    add_seeded_test(tests, a_tight_schedule_still_serves_the_objective, 2);
    tcase_add_test(tests, a_cancelled_plan_is_valid);
    tcase_add_test(tests, scoring_counts_the_meetings_and_names_the_round);
    tcase_add_test(tests, what_is_past_a_limit_is_refused);
    tcase_add_test(add_threaded_case(suite, "threads"), rounds_do_not_depend_on_the_threads);
    return suite;
}
