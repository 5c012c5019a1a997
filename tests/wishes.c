/* Choices, friends and the rules on values, in random mixes that are small enough to enumerate. */
#include "plain/claims.h"
#include "suites.h"

static puzzle *small_puzzle(int32_t seed)
{
    seed_random(seed);
    int32_t items = random_between(3, 9);
    puzzle *problem = random_puzzle(items, items <= 7 ? 4 : 3, (objective)(seed % OBJECTIVES));
    const int32_t *planted = random_chance(0.7) ? random_partition(problem) : NULL;
    if (random_chance(0.5))
        add_random_rules(problem, random_between(1, 3), planted);
    add_rules_on_values(problem, random_between(0, 2), planted);
    if (random_chance(0.4))
        problem->rules[problem->rule_count++] =
            (rule){.kind = ANTICLUST_AVOID, .count = 3, .items = random_order(items)};
    add_random_wishes(problem, random_between(0, 3));
    set_options("seed=%d threads=1", seed);
    return problem;
}

START_TEST(the_exact_method_proves_the_true_answer)
{
    puzzle *problem = small_puzzle(_i);
    set_options("method=exact");
    solve_and_compare(problem, A_PROOF);
}

/* Without enumeration, the claims are those of the transport and of the cheap bounds. */
START_TEST(a_weak_search_claims_only_what_is_true)
{
    static const char *const options[] = {"method=mbpi", "method=anneal", "memory=1", "memory=11K"};
    puzzle *problem = small_puzzle(1000000 + _i);
    set_options("restarts=1 %s", options[random_between(0, COUNT(options) - 1)]);
    solve_and_compare(problem, TRUE_CLAIMS);
}

START_TEST(scoring_agrees_with_the_plain_wishes)
{
    score_and_compare(small_puzzle(2000000 + _i));
}

/* Choices alone are solved exactly, over all the sizes that are allowed. */
START_TEST(choices_are_met_as_well_as_can_be)
{
    seed_random(_i);
    puzzle *problem = random_puzzle(8, 3, DIVERSITY);
    for (int32_t rank = 1; rank <= 1 + _i % 2; rank++) {
        problem->terms[problem->term_count] = random_wish(problem, CHOICES_TERM);
        problem->terms[problem->term_count++].rank = rank;
    }
    set_options("method=anneal restarts=1 threads=1");
    anticlust_result *result = solve(problem_for(problem));
    truth best = enumerate(problem);
    for (int32_t t = 0; t < problem->term_count && !problem->subset; t++) {
        REQUIRE_CLOSE(anticlust_result_term(result, 0, t), best.wished.terms[t]);
        REQUIRE_CLOSE(anticlust_result_term_bound(result, t), best.wished.terms[t]);
    }
    ck_assert(is_valid(problem, knee_labels(result)));
}

START_TEST(the_losses_add_up_to_the_term)
{
    seed_random(_i);
    puzzle *problem = random_puzzle(30, 6, DIVERSITY);
    problem->terms[problem->term_count] =
        random_wish(problem, _i % 2 ? CHOICES_TERM : FRIENDS_TERM);
    problem->terms[problem->term_count++].rank = 1;
    int32_t *labels = random_partition(problem), losses[30], sum = 0;
    OK(anticlust_problem_losses(context, problem_for(problem), 0, labels, losses));
    for (int32_t i = 0; i < 30; i++)
        sum += losses[i];
    REQUIRE_CLOSE(sum, term_value(problem, problem->terms, labels));
}

/* Each of these once had an earlier wish's bound outrun by the sizes that a later one chose. */
START_TEST(a_bound_holds_for_the_sizes_that_later_choices_take)
{
    static const int32_t seeds[] = {673, 712, 1960, 2105};
    puzzle *problem = small_puzzle(seeds[_i]);
    set_options("method=exact");
    solve_and_compare(problem, A_PROOF);
}

START_TEST(friends_from_all_over_a_large_table_are_met)
{
    enum { ROWS = 600, NAMED = 3 };
    seed_random(_i);
    int32_t named[ROWS][NAMED], lonely = 0;
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t i = 0; i < NAMED; i++)
            named[row][i] = (row + random_between(1, ROWS - 1)) % ROWS;
    anticlust_problem *problem = even_problem(random_points(ROWS), 24);
    OK(anticlust_problem_add_friends(context, problem, NULL, NAMED, named[0], 1));
    set_options("threads=1 objective=diversity restarts=1");
    const int32_t *group = knee_labels(solve(problem));
    for (int32_t row = 0; row < ROWS; row++) {
        bool alone = true;
        for (int32_t i = 0; i < NAMED; i++)
            alone &= group[named[row][i]] != group[row];
        lonely += alone;
    }
    ck_assert_int_eq(lonely, 0);
}

START_TEST(bad_lists_are_refused)
{
    anticlust_problem *problem = even_problem(random_points(4), 2);
    const int32_t good[] = {1, 0, -1, 1}, bad[] = {0, 0, 4, 0};
    int32_t losses[4];
    REFUSED(anticlust_problem_add_choices(context, problem, NULL, 1, bad, 1), ARGUMENT, "row 3");
    REFUSED(anticlust_problem_add_friends(context, problem, NULL, 1, bad, 1), ARGUMENT, "row 3");
    REFUSED(anticlust_problem_add_choices(context, problem, NULL, 1, good, 0), ARGUMENT, "rank");
    REFUSED(anticlust_problem_add_choices(context, problem, NULL, 101, good, 1), LIMIT, "100");
    REFUSED(anticlust_problem_add_same(context, problem, NULL, NULL, bad, 2), ARGUMENT, "row 3");
    REFUSED(anticlust_problem_add_same(context, problem, NULL, (int32_t[]){0, 2, 1, 3, 4}, good, 2),
            ARGUMENT, "rise");
    REFUSED(anticlust_problem_add_match(context, problem, NULL, NULL, good, NULL, bad + 1, 2),
            ARGUMENT, "group 2");
    REFUSED(anticlust_problem_add_rule(context, problem, ANTICLUST_SAME, NULL, 1, good), ARGUMENT,
            "anticlust_problem_add_same");
    OK(anticlust_problem_add_friends(context, problem, NULL, 1, good, 1));
    REFUSED(anticlust_problem_add_choices(context, problem, NULL, 1, good, 1), ARGUMENT,
            "themselves");
    REFUSED(anticlust_problem_losses(context, problem, 1, good, losses), ARGUMENT, "term 1");
    REFUSED(anticlust_problem_rank_avoid(context, problem, 8), ARGUMENT, "rank");
    ck_assert_int_eq(anticlust_problem_rules(problem), 0);
}

Suite *wishes_suite(void)
{
    Suite *suite = suite_create("wishes");
    TCase *tests = add_case(suite, "wishes");
    add_seeded_test(tests, the_exact_method_proves_the_true_answer, 150);
    add_seeded_test(tests, a_weak_search_claims_only_what_is_true, 150);
    add_seeded_test(tests, scoring_agrees_with_the_plain_wishes, 40);
    add_seeded_test(tests, choices_are_met_as_well_as_can_be, 100);
    add_seeded_test(tests, the_losses_add_up_to_the_term, 10);
    tcase_add_loop_test(tests, a_bound_holds_for_the_sizes_that_later_choices_take, 0, 4);
    add_seeded_test(tests, friends_from_all_over_a_large_table_are_met, 3);
    tcase_add_test(tests, bad_lists_are_refused);
    return suite;
}
