/* A caller's own terms and wishes, on problems that are small enough to enumerate. */
#include "plain/claims.h"
#include "suites.h"

static puzzle *small_puzzle(int32_t seed, int32_t fewest_items)
{
    seed_random(seed);
    int32_t items = random_between(fewest_items, 9);
    puzzle *problem = random_puzzle(items, items <= 7 ? 4 : 3, (objective)(seed % OBJECTIVES));
    if (random_chance(0.7))
        add_random_rules(problem, random_between(1, 4),
                         random_chance(0.85) ? random_partition(problem) : NULL);
    if (random_chance(0.2))
        problem->rules[problem->rule_count++] =
            (rule){.kind = ANTICLUST_AVOID, .count = 3, .items = random_order(items)};
    add_random_terms(problem, random_chance(0.1) ? 0 : random_between(1, 4));
    set_options("seed=%d threads=1", seed);
    return problem;
}

START_TEST(the_exact_method_proves_the_true_answer)
{
    puzzle *problem = small_puzzle(_i, 3);
    set_options("method=exact");
    solve_and_compare(problem, A_PROOF);
}

START_TEST(the_default_method_finds_the_true_answer)
{
    solve_and_compare(small_puzzle(1000000 + _i, 3), THE_BEST);
}

/* One restart often misses the best, so that a false claim shows. */
START_TEST(a_weak_search_claims_only_what_is_true)
{
    static const char *const methods[] = {"mbpi", "bils", "anneal", "auto"};
    puzzle *problem = small_puzzle(2000000 + _i, 3);
    set_options("method=%s restarts=1", methods[random_between(0, 3)]);
    solve_and_compare(problem, TRUE_CLAIMS);
}

/* The first budget has no room for enumeration, and the second none for a matrix either. */
START_TEST(with_little_memory_it_claims_only_what_is_true)
{
    puzzle *problem = small_puzzle(3000000 + _i, _i % 2 ? 3 : 9);
    set_options("memory=%s restarts=1", _i % 2 ? "1" : "11K");
    solve_and_compare(problem, TRUE_CLAIMS);
}

START_TEST(scoring_agrees_with_the_plain_terms)
{
    score_and_compare(small_puzzle(4000000 + _i, 3));
}

/* Nothing is known of a function but the values that it has given. */
START_TEST(only_enumeration_bounds_a_total_with_a_function)
{
    seed_random(_i);
    puzzle *problem = random_puzzle(8, 3, _i % 2 ? DIVERSITY : VARIANCE);
    while (problem->groups == 1)
        problem = random_puzzle(8, 3, problem->objective);
    problem->terms[problem->term_count++] = random_term(problem, GROUP_TERM);
    problem->terms[0].weight = 1;
    anticlust_problem *handle = problem_for(problem);
    ck_assert_double_nan(
        anticlust_result_bound(score(handle, random_partition(problem)), ANTICLUST_TOTAL));
    set_options("method=mbpi restarts=1");
    ck_assert_double_nan(anticlust_result_bound(solve(handle), ANTICLUST_TOTAL));
    set_options("method=exact restarts=");
    anticlust_result *proved = solve_and_compare(problem, A_PROOF);
    REQUIRE_CLOSE(anticlust_result_bound(proved, ANTICLUST_TOTAL),
                  anticlust_result_value(proved, 0, ANTICLUST_TOTAL));
}

/* Gives the value that `user` points to for a group with the first item. */
static double spoiled(void *user, int32_t group, int32_t count, const int32_t *items)
{
    for (int32_t i = 0; i < count; i++)
        if (items[i] == 0)
            return *(double *)user;
    return group;
}

START_TEST(a_function_without_a_usable_value_fails_the_call)
{
    static const char *const options[] = {"method=auto", "method=exact", "method=anneal threads=2",
                                          "method=mbpi", "method=bils",  "memory=1"};
    double values[] = {NAN, INFINITY, -2e100};
    set_options("restarts=2 %s", options[_i]);
    for (int32_t trial = 0; trial < 2 * COUNT(values); trial++) {
        anticlust_problem *problem = even_problem(random_points(_i == 1 ? 8 : 40), 2);
        OK(anticlust_problem_add_group_term(context, problem, "morale", spoiled, &values[trial / 2],
                                            1, trial % 2));
        anticlust_result *result;
        REFUSED(anticlust_solve(context, problem, &result), DATA, "morale");
        ck_assert_ptr_null(result);
        REFUSED(anticlust_score(context, problem, SCRATCH(int32_t, 40), &result), DATA, "morale");
        ck_assert_ptr_null(result);
    }
}

static uint64_t fingerprint_of(const puzzle *problem)
{
    uint64_t fingerprint;
    OK(anticlust_problem_fingerprint(context, problem_for(problem), &fingerprint));
    return fingerprint;
}

START_TEST(the_fingerprint_follows_terms_weights_and_amounts)
{
    seed_random(_i);
    puzzle *base = random_puzzle(9, 3, DIVERSITY);
    base->rules[base->rule_count++] =
        (rule){ANTICLUST_SUM, 2, items_from(0, 2), -1, 2, 0, (int32_t[]){2, -1}};
    for (term_kind kind = 0; kind < TERM_KINDS; kind++)
        base->terms[base->term_count++] = random_term(base, kind);
    int32_t cells = 9 * base->groups, count = 0;
    enum { VARIANTS = 13 };
    puzzle *variants = SCRATCH(puzzle, VARIANTS);
    for (int32_t v = 0; v < VARIANTS; v++)
        variants[v] = *base;
    variants[count++].terms[COST_TERM].numbers =
        SCRATCH_COPY(double, base->terms[COST_TERM].numbers, cells);
    ck_assert_uint_eq(fingerprint_of(&variants[0]), fingerprint_of(base));
    variants[count++].objective_weight = -1;
    variants[count++].term_count--;
    for (term_kind kind = 0; kind < TERM_KINDS; kind++)
        variants[count++].terms[kind].weight += 0.5;
    variants[count++].terms[COST_TERM].rank = 1;
    variants[count++].terms[GROUP_TERM].rank = 1;
    variants[count++].terms[DISTANCE_TERM].distance = distance_of_matrix(9, random_matrix(9, 1, 9));
    double *costs = SCRATCH_COPY(double, base->terms[COST_TERM].numbers, cells);
    costs[cells - 1]++;
    variants[count++].terms[COST_TERM].numbers = costs;
    variants[count++].rules[0].amounts = (int32_t[]){-1, 2};
    variants[count++].rules[0].least--;
    variants[count++].rules[0].greatest++;
    for (int32_t v = 0; v < VARIANTS; v++)
        for (int32_t other = 0; other < v; other++)
            REQUIRE(fingerprint_of(&variants[v]) != fingerprint_of(&variants[other]),
                    "variants %d and %d share a fingerprint", other, v);
}

/* Scored partitions differ on their wishes, which searches of so small a problem would not. */
START_TEST(a_merge_keeps_what_meets_the_wishes_best)
{
    enum { RESULTS = 8 };
    seed_random(_i);
    puzzle *problem = random_puzzle(9, 3, (objective)(_i % OBJECTIVES));
    if (_i % 2)
        problem->rules[problem->rule_count++] =
            (rule){.kind = ANTICLUST_AVOID, .count = 3, .items = random_order(9)};
    add_random_terms(problem, 2);
    for (int32_t rank = 2; rank > 0; rank--) {
        problem->terms[problem->term_count] =
            random_term(problem, rank == 1 ? COST_TERM : GROUP_TERM);
        problem->terms[problem->term_count++].rank = rank;
    }
    anticlust_problem *handle = problem_for(problem);
    const anticlust_result *results[RESULTS];
    for (int32_t r = 0; r < RESULTS; r++)
        results[r] = score(handle, random_partition(problem));
    anticlust_result *merged;
    OK(anticlust_result_merge(context, RESULTS, results, &merged));
    require_sound_points(problem, own_result(merged));
    measures kept = measure(problem, knee_labels(merged));
    for (int32_t r = 0; r < RESULTS; r++) {
        measures offered = measure(problem, knee_labels(results[r]));
        int32_t order = compare_wishes(&kept, &offered);
        REQUIRE_OF(problem,
                   order > 0 ||
                       (order == 0 && front_reaches(problem, merged, point_for(problem, offered))),
                   "result %d is better than the merged one", r);
    }
}

Suite *terms_suite(void)
{
    Suite *suite = suite_create("terms");
    add_seeded_test(add_case(suite, "exact"), the_exact_method_proves_the_true_answer, 150);
    add_seeded_test(add_case(suite, "auto"), the_default_method_finds_the_true_answer, 100);
    add_seeded_test(add_case(suite, "weak"), a_weak_search_claims_only_what_is_true, 150);
    add_seeded_test(add_case(suite, "little_memory"),
                    with_little_memory_it_claims_only_what_is_true, 100);
    add_seeded_test(add_case(suite, "score"), scoring_agrees_with_the_plain_terms, 60);
    add_seeded_test(add_case(suite, "merge"), a_merge_keeps_what_meets_the_wishes_best, 50);
    add_seeded_test(add_case(suite, "fingerprint"),
                    the_fingerprint_follows_terms_weights_and_amounts, 3);
    TCase *tests = add_case(suite, "functions");
    add_seeded_test(tests, only_enumeration_bounds_a_total_with_a_function, 10);
    tcase_add_loop_test(tests, a_function_without_a_usable_value_fails_the_call, 0, 6);
    return suite;
}
