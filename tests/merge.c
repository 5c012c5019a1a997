/* Merging and rebuilding results, their totals, and the sizes that their proofs hold for. */
#include "plain/results.h"
#include "suites.h"

enum { ALL_MEASURES = ANTICLUST_TOTAL + 1, FIGURES = ANTICLUST_FIGURE_DISPERSION_LOSS + 1 };

static anticlust_result *merge(int32_t count, anticlust_result **results)
{
    anticlust_result *merged;
    OK(anticlust_result_merge(context, count, (const anticlust_result *const *)results, &merged));
    return own_result(merged);
}

static anticlust_result *new_result(int32_t items, int32_t groups, int32_t outcome, int32_t stop)
{
    anticlust_result *result;
    OK(anticlust_result_new(context, items, groups, outcome, stop, &result));
    return own_result(result);
}

/* A copy by way of the getters, with the first `kept` measures. */
static anticlust_result *rebuilt(const anticlust_result *from, int32_t items, int32_t groups,
                                 int32_t kept)
{
    anticlust_result *copy =
        new_result(items, groups, anticlust_result_outcome(from), anticlust_result_stop(from));
    for (int32_t p = 0; p < anticlust_result_points(from); p++) {
        double values[ALL_MEASURES];
        for (int32_t m = 0; m < kept; m++)
            values[m] = anticlust_result_value(from, p, m);
        OK(anticlust_result_add_point(context, copy, anticlust_result_labels(from, p),
                                      anticlust_result_origin(from, p), kept, values, NULL));
    }
    for (int32_t m = 0; m < kept; m++)
        OK(anticlust_result_set_bound(context, copy, m, anticlust_result_bound(from, m)));
    for (int32_t f = 0; f < FIGURES; f++)
        OK(anticlust_result_set_figure(context, copy, f, anticlust_result_figure(from, f)));
    for (int32_t f = 0; f < anticlust_result_findings(from); f++)
        OK(anticlust_result_add_finding(context, copy, anticlust_result_finding(from, f),
                                        anticlust_result_finding_rule(from, f)));
    if (anticlust_result_proved_least(from))
        OK(anticlust_result_set_proved_sizes(context, copy, anticlust_result_proved_least(from),
                                             anticlust_result_proved_greatest(from)));
    return copy;
}

static puzzle *solvable_puzzle(int32_t seed, int32_t items)
{
    puzzle *problem = random_puzzle(items, 3, (objective)(seed % OBJECTIVES));
    if (random_chance(0.5))
        add_random_rules(problem, random_between(1, 4), random_partition(problem));
    set_options("seed=%d threads=1", seed);
    return problem;
}

/* Labels that keep the rules, with any of the sizes allowed; NULL if none turns up. */
static const int32_t *valid_partition(const puzzle *problem)
{
    for (int32_t tries = 0; tries < 50; tries++) {
        int32_t *labels = random_partition(problem);
        if (problem->subset && random_chance(0.3))
            labels[random_between(0, problem->items - 1)] = -1;
        if (is_valid(problem, labels))
            return labels;
    }
    return NULL;
}

/* The puzzle, cut down to the sizes that a result's proofs name. */
static const puzzle *at_proved_sizes(const puzzle *problem, const anticlust_result *result)
{
    const int32_t *least = anticlust_result_proved_least(result);
    const int32_t *greatest = anticlust_result_proved_greatest(result);
    if (!least)
        return problem;
    puzzle *narrowed = SCRATCH_COPY(puzzle, problem, 1);
    const int32_t *sizes = sizes_of(problem->items, problem->groups, knee_labels(result));
    for (int32_t g = 0; g < problem->groups; g++) {
        REQUIRE_OF(problem, least[g] <= sizes[g] && sizes[g] <= greatest[g],
                   "group %d is outside its proved sizes", g);
        /* A puzzle cannot fix how many are placed in any other way. */
        narrowed->least[g] =
            problem->subset ? sizes[g] : (int32_t)fmax(least[g], problem->least[g]);
        narrowed->greatest[g] =
            problem->subset ? sizes[g] : (int32_t)fmin(greatest[g], problem->greatest[g]);
    }
    return narrowed;
}

static void require_true_claims(const puzzle *problem, const anticlust_result *result)
{
    const puzzle *rivals = at_proved_sizes(problem, result);
    truth found = enumerate_up_to(rivals, knee_labels(result));
    require_sound_points(rivals, result);
    require_bounds_above(rivals, result, found.greatest);
    if (anticlust_result_outcome(result) != ANTICLUST_OPTIMAL)
        return;
    for (int32_t p = 0; p < found.front.size; p++)
        REQUIRE_OF(problem, front_reaches(problem, result, found.front.points[p]),
                   "the optimal result misses %.17g", found.front.points[p].values[0]);
}

START_TEST(claims_hold_for_the_sizes_that_they_name)
{
    seed_random(_i);
    const puzzle *problem = solvable_puzzle(_i, random_between(4, 8));
    anticlust_problem *handle = problem_for(problem);
    anticlust_result *results[4] = {solve(handle)};
    int32_t count = 1;
    for (const int32_t *labels; count < COUNT(results) && (labels = valid_partition(problem));)
        results[count++] = score(handle, labels);
    for (int32_t i = 0; i < count; i++)
        require_true_claims(problem, results[i]);
    anticlust_result *merged = merge(count, results);
    require_true_claims(problem, merged);
    if (problem->sizing == EVEN || problem->sizing == SIZES)
        ck_assert_ptr_null(anticlust_result_proved_least(merged));
}

START_TEST(the_total_is_what_was_maximised)
{
    seed_random(_i);
    const puzzle *problem = solvable_puzzle(_i, random_between(4, 9));
    anticlust_problem *handle = problem_for(problem);
    const anticlust_result *results[] = {solve(handle), score(handle, random_partition(problem))};
    for (int32_t i = 0; i < COUNT(results); i++) {
        measures plain = measure(problem, anticlust_result_labels(results[i], 0));
        double total = anticlust_result_value(results[i], 0, ANTICLUST_TOTAL);
        int32_t diversity = problem->averaged ? ANTICLUST_AVERAGE_DIVERSITY : ANTICLUST_DIVERSITY;
        if (problem->objective >= VARIANCE)
            REQUIRE_WITHIN(1 - total, 1 + plain.drift, 1e-10);
        else
            REQUIRE_WITHIN(total, plain.of[diversity], 1e-10);
    }
}

/* Whole-numbered distances make ties, which both ways must break alike. */
START_TEST(merged_shards_are_the_single_run)
{
    enum { ITEMS = 14, SHARDS = 3 };
    seed_random(_i);
    anticlust_problem *problem =
        even_problem(distance_of_matrix(ITEMS, random_matrix(ITEMS, 1, 4)), 7);
    set_options("objective=%s method=mbpi restarts=9 seed=%d", OBJECTIVE_NAMES[_i % VARIANCE], _i);
    const anticlust_result *whole = solve(problem);
    anticlust_result *shards[SHARDS], *copies[SHARDS];
    for (int32_t i = 0; i < SHARDS; i++) {
        set_options("shard=%d/%d", SHARDS - i, SHARDS);
        shards[i] = solve(problem);
        copies[i] = rebuilt(shards[i], ITEMS, 7, ALL_MEASURES - (i == _i % 5));
    }
    const anticlust_result *merged[] = {merge(SHARDS, shards), merge(SHARDS, copies)};
    for (int32_t i = 0; i < COUNT(merged); i++) {
        ck_assert_int_eq(anticlust_result_points(merged[i]), anticlust_result_points(whole));
        for (int32_t p = 0; p < anticlust_result_points(whole); p++)
            REQUIRE_SAME(anticlust_result_labels(merged[i], p), anticlust_result_labels(whole, p),
                         ITEMS);
        ck_assert_int_eq(anticlust_result_knee(merged[i]), anticlust_result_knee(whole));
        for (int32_t f = 0; f < FIGURES; f++)
            if (f != ANTICLUST_FIGURE_DISTANCE_SECONDS && f != ANTICLUST_FIGURE_SEARCH_SECONDS)
                REQUIRE_CLOSE(anticlust_result_figure(merged[i], f),
                              anticlust_result_figure(whole, f));
    }
}

static void add_point(anticlust_result *result, int64_t origin, double total, double dispersion,
                      double repeats)
{
    double values[ALL_MEASURES] = {[ANTICLUST_TOTAL] = total,
                                   [ANTICLUST_DISPERSION] = dispersion,
                                   [ANTICLUST_REPEATS] = repeats};
    OK(anticlust_result_add_point(context, result, (int32_t[]){0, 1}, origin, ALL_MEASURES, values,
                                  NULL));
}

START_TEST(the_front_is_that_of_the_points_with_the_fewest_repeats)
{
    seed_random(_i);
    anticlust_result *parts[3];
    plain_front plain = new_plain_front(2, 0);
    for (int32_t i = 0; i < COUNT(parts); i++)
        parts[i] = new_result(2, 2, ANTICLUST_VALID, ANTICLUST_STOP_TIME);
    for (int32_t origin = 0; origin < 30; origin++) {
        plain_point point = {{random_between(-20, -1), random_between(1, 20)}, origin, NULL};
        int32_t repeats = origin == 0 ? 2 : random_between(2, 3);
        add_point(parts[origin % 3], origin, point.values[0], point.values[1], repeats);
        if (repeats == 2)
            plain_insert(&plain, point);
    }
    const anticlust_result *merged = merge(COUNT(parts), parts);
    ck_assert_int_eq(anticlust_result_points(merged), plain.size);
    double best = -INFINITY, worst = INFINITY;
    for (const plain_point *point = plain.points; point < plain.points + plain.size; point++) {
        int32_t rank = 0;
        for (int32_t other = 0; other < plain.size; other++)
            rank += plain.points[other].values[0] > point->values[0];
        ck_assert_int_eq(anticlust_result_origin(merged, rank), point->origin);
        best = fmax(best, point->values[0]);
        worst = fmin(worst, point->values[0]);
    }
    REQUIRE_CLOSE(anticlust_result_figure(merged, ANTICLUST_FIGURE_DIVERSITY_LOSS),
                  (worst - best) / best);
}

START_TEST(the_outcome_that_says_most_is_kept_with_its_findings)
{
    anticlust_result *lost = new_result(2, 2, ANTICLUST_NOT_FOUND, ANTICLUST_STOP_CANCELLED);
    anticlust_result *refuted = new_result(2, 2, ANTICLUST_IMPOSSIBLE, ANTICLUST_STOP_PROVED);
    anticlust_result *found = new_result(2, 2, ANTICLUST_VALID, ANTICLUST_STOP_TIME);
    char *essay = memset(SCRATCH(char, 5001), 'x', 5000);
    OK(anticlust_result_add_finding(context, refuted, essay, 4));
    add_point(found, 0, 1, 1, NAN);

    const anticlust_result *merged = merge(2, (anticlust_result *[]){lost, refuted});
    ck_assert_int_eq(anticlust_result_outcome(merged), ANTICLUST_IMPOSSIBLE);
    ck_assert_int_eq(anticlust_result_stop(merged), ANTICLUST_STOP_PROVED);
    ck_assert(strcmp(anticlust_result_finding(merged, 0), essay) == 0);
    ck_assert_int_eq(anticlust_result_finding_rule(merged, 0), 4);
    ck_assert_int_eq(anticlust_result_knee(merged), -1);

    merged = merge(2, (anticlust_result *[]){lost, found});
    ck_assert_int_eq(anticlust_result_outcome(merged), ANTICLUST_VALID);
    ck_assert_int_eq(anticlust_result_stop(merged), ANTICLUST_STOP_CANCELLED);
}

static void require_no_merge(const anticlust_result *first, const anticlust_result *second,
                             const char *phrases)
{
    anticlust_result *merged = (anticlust_result *)first;
    REFUSED(
        anticlust_result_merge(context, 2, (const anticlust_result *[]){first, second}, &merged),
        ARGUMENT, phrases);
    ck_assert_ptr_null(merged);
}

START_TEST(results_that_do_not_belong_together_are_refused)
{
    anticlust_result *good = new_result(2, 2, ANTICLUST_VALID, 0), *merged;
    anticlust_result *averaged = new_result(2, 2, ANTICLUST_VALID, 0);
    add_point(good, 0, 1, 1, NAN);
    add_point(averaged, 0, 1, 1, NAN);
    OK(anticlust_result_set_figure(context, averaged, ANTICLUST_FIGURE_AVERAGED, 1));
    require_no_merge(NULL, good, "result 1 of 2 is NULL");
    require_no_merge(good, averaged, "result 2|another diversity");
    require_no_merge(good, new_result(3, 2, ANTICLUST_NOT_FOUND, 0), "rows or groups");
    require_no_merge(good, new_result(2, 2, ANTICLUST_BROKEN, 0), "breaks a rule");
    require_no_merge(good, new_result(2, 2, ANTICLUST_OPTIMAL, 0), "no points");
    set_options("objective=kplus");
    require_no_merge(good, new_result(2, 2, ANTICLUST_NOT_FOUND, 0), "another objective");
    REFUSED(anticlust_result_merge(context, 0, NULL, &merged), ARGUMENT, "0 results");
    REFUSED(anticlust_result_merge(context, 1, NULL, &merged), ARGUMENT, "'results'");
}

START_TEST(bad_stored_data_is_refused)
{
    anticlust_result *result = new_result(2, 2, ANTICLUST_VALID, 0), *none;
    const int32_t labels[] = {0, 1};
    const double values[ALL_MEASURES + 1] = {0};
    REFUSED(anticlust_result_new(context, 0, 2, 0, 0, &none), ARGUMENT, "0 rows");
    REFUSED(anticlust_result_new(context, 2, 0, 0, 0, &none), ARGUMENT, "0 groups");
    REFUSED(anticlust_result_new(context, 2, 2, 99, 0, &none), ARGUMENT, "99|outcome");
    REFUSED(anticlust_result_new(context, 2, 2, 0, -1, &none), ARGUMENT, "-1|stop");
    REFUSED(anticlust_result_add_point(context, NULL, labels, 0, 1, values, NULL), ARGUMENT,
            "'result'");
    REFUSED(anticlust_result_add_point(context, result, (int32_t[]){0, 2}, 0, 1, values, NULL),
            ARGUMENT, "row 2|label 2");
    REFUSED(anticlust_result_add_point(context, result, labels, 0, 1, NULL, NULL), ARGUMENT,
            "'values'");
    REFUSED(anticlust_result_add_point(context, result, labels, 0, 99, values, NULL), LIMIT,
            "99 measures");
    REFUSED(anticlust_result_add_point(context, new_result(2, 2, ANTICLUST_IMPOSSIBLE, 0), labels,
                                       0, 1, values, NULL),
            ARGUMENT, "impossible|no points");
    REFUSED(anticlust_result_add_finding(context, result, NULL, 0), ARGUMENT, "'text'");
    REFUSED(anticlust_result_add_finding(context, result, "x", -2), ARGUMENT, "-2");
    REFUSED(anticlust_result_set_bound(context, result, 99, 1), ARGUMENT, "99|measure");
    REFUSED(anticlust_result_set_figure(context, result, -1, 1), ARGUMENT, "-1|figure");
    REFUSED(anticlust_result_set_proved_sizes(context, result, labels, NULL), ARGUMENT,
            "'greatest'");
    REFUSED(anticlust_result_set_proved_sizes(context, result, labels, (int32_t[]){0, 0}), ARGUMENT,
            "1 to 0|group 2");
    ck_assert(!anticlust_result_points(result) && !anticlust_result_findings(result));
    ck_assert(!anticlust_result_proved_least(result) && !anticlust_result_proved_greatest(NULL));
}

Suite *merge_suite(void)
{
    Suite *suite = suite_create("merge");
    TCase *tests = add_case(suite, "merge");
    add_seeded_test(tests, claims_hold_for_the_sizes_that_they_name, 150);
    add_seeded_test(tests, the_total_is_what_was_maximised, 50);
    add_seeded_test(tests, merged_shards_are_the_single_run, 30);
    add_seeded_test(tests, the_front_is_that_of_the_points_with_the_fewest_repeats, 20);
    tcase_add_test(tests, the_outcome_that_says_most_is_kept_with_its_findings);
    tcase_add_test(tests, results_that_do_not_belong_together_are_refused);
    tcase_add_test(tests, bad_stored_data_is_refused);
    return suite;
}
