/* Outcomes, bounds and best values against enumeration, on small random problems. */
#include "plain/claims.h"
#include "suites.h"

static puzzle *small_puzzle(int32_t seed)
{
    seed_random(seed);
    int32_t items = random_between(3, 10);
    puzzle *problem = random_puzzle(items,
                                    items <= 7   ? 5
                                    : items <= 8 ? 4
                                                 : 3,
                                    (objective)(seed % OBJECTIVES));
    if (random_chance(0.75))
        add_random_rules(problem, random_between(1, 6),
                         random_chance(0.5) ? random_partition(problem) : NULL);
    set_options("seed=%d threads=1", seed);
    return problem;
}

START_TEST(the_exact_method_proves_the_true_answer)
{
    puzzle *problem = small_puzzle(_i);
    set_options("method=exact");
    solve_and_compare(problem, A_PROOF);
}

START_TEST(the_default_method_finds_the_true_answer)
{
    solve_and_compare(small_puzzle(1000000 + _i), THE_BEST);
}

/* One restart often misses the best, so that a false claim shows. */
START_TEST(a_weak_search_claims_only_what_is_true)
{
    static const char *const methods[] = {"mbpi", "bils", "anneal", "auto"};
    puzzle *problem = small_puzzle(2000000 + _i);
    set_options("method=%s restarts=1", methods[random_between(0, 3)]);
    solve_and_compare(problem, TRUE_CLAIMS);
}

/* A budget that holds the matrix but not the tables of enumeration leaves the work to the
 * heuristics and the SAT solver, as on a large problem. */
START_TEST(without_enumeration_it_claims_only_what_is_true)
{
    puzzle *problem = small_puzzle(4000000 + _i);
    while (problem->items < 9)
        problem = small_puzzle(random_between(0, INT32_MAX - 1));
    set_options("memory=11K restarts=2");
    solve_and_compare(problem, TRUE_CLAIMS);
}

START_TEST(without_a_matrix_it_claims_only_what_is_true)
{
    puzzle *problem = small_puzzle(5000000 + _i);
    set_options("memory=1 restarts=1");
    solve_and_compare(problem, TRUE_CLAIMS);
}

START_TEST(scoring_agrees_with_the_plain_checker)
{
    score_and_compare(small_puzzle(3000000 + _i));
}

Suite *proofs_suite(void)
{
    Suite *suite = suite_create("proofs");
    add_seeded_test(add_case(suite, "exact"), the_exact_method_proves_the_true_answer, 200);
    add_seeded_test(add_case(suite, "auto"), the_default_method_finds_the_true_answer, 150);
    add_seeded_test(add_case(suite, "weak"), a_weak_search_claims_only_what_is_true, 200);
    add_seeded_test(add_case(suite, "unenumerated"),
                    without_enumeration_it_claims_only_what_is_true, 120);
    add_seeded_test(add_case(suite, "matrix_free"), without_a_matrix_it_claims_only_what_is_true,
                    200);
    add_seeded_test(add_case(suite, "score"), scoring_agrees_with_the_plain_checker, 150);
    return suite;
}
