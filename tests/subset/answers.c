/* Known answers, and the stated result of each edge case. */
#include "support.h"

#include <stdio.h>

typedef struct {
    int32_t items[8], count;
    double average, diversity;
} top_rows;

static top_rows top(const anticlust_distance *distance, const double *scores, int32_t k)
{
    top_rows best;
    OK(anticlust_top(context, distance, scores, k, best.items, &best.count, &best.average,
                     &best.diversity));
    return best;
}

static int32_t proved_size(const anticlust_subset *subset)
{
    ck_assert_int_eq(anticlust_subset_stop(subset), ANTICLUST_STOP_PROVED);
    ck_assert_int_eq(anticlust_subset_bound(subset), anticlust_subset_size(subset));
    return anticlust_subset_size(subset);
}

START_TEST(the_better_optimiser_run_has_less_top_diversity_and_a_larger_subset)
{
    sheet run = read_sheet("jobs/optimiser_%c.csv", "ab"[_i]);
    anticlust_distance *distance = euclidean_of(run.rows, 1, sheet_column(&run, "x"));
    top_rows best = top(distance, sheet_column(&run, "y"), 5);
    ck_assert_double_eq_tol(best.average, _i ? 0.9790732 : 0.9232922, 5e-8);
    ck_assert_double_eq_tol(best.diversity, _i ? 0.103 : 0.333, 5e-4);
    ck_assert_int_eq(proved_size(diverse(distance, sheet_column(&run, "y"), 0.9, 0.05)),
                     _i ? 5 : 3);
}

START_TEST(ties_at_the_kth_score_go_to_the_earlier_row)
{
    anticlust_distance *line = euclidean_of(5, 1, (double[]){0, 1, 2, 4, 8});
    const double scores[] = {1, 3, 2, 2, 2};
    top_rows best = top(line, scores, 3);
    REQUIRE_SAME(best.items, ((int32_t[]){1, 2, 3}), 3);
    REQUIRE_CLOSE(best.average, 7.0 / 3);
    REQUIRE_CLOSE(best.diversity, 2);
    set_options("minimise=yes");
    best = top(line, scores, 2);
    REQUIRE_SAME(best.items, ((int32_t[]){0, 2}), 2);
    REQUIRE_CLOSE(best.average, 1.5);
}

START_TEST(the_top_is_shorter_than_k_if_few_rows_have_a_score)
{
    anticlust_distance *line = euclidean_of(3, 1, (double[]){0, 1, 5});
    top_rows best = top(line, (double[]){1, NAN, -INFINITY}, 8);
    ck_assert(mentions(anticlust_warnings(context), "row 2 has no score"));
    ck_assert_int_eq(best.count, 2);
    ck_assert(best.average == -INFINITY && best.diversity == 5);
    best = top(line, (double[]){NAN, 4, NAN}, 2);
    ck_assert(mentions(anticlust_warnings(context), "row 1 and 1 more"));
    ck_assert(best.count == 1 && best.average == 4 && isnan(best.diversity));
    best = top(line, (double[]){NAN, NAN, NAN}, 2);
    ck_assert(best.count == 0 && isnan(best.average) && isnan(best.diversity));
}

START_TEST(a_score_equal_to_the_cutoff_counts_and_a_missing_one_does_not)
{
    anticlust_distance *line = euclidean_of(4, 1, (double[]){0, 1, 2, 3});
    const double scores[] = {0.9, NAN, 0.5, 2};
    anticlust_subset *subset = diverse(line, scores, 0.9, 1);
    ck_assert(mentions(anticlust_warnings(context), "row 2 has no score"));
    ck_assert_int_eq(anticlust_subset_candidates(subset), 2);
    REQUIRE_SAME(anticlust_subset_items(subset), ((int32_t[]){0, 3}), 2);
    ck_assert_int_eq(proved_size(diverse(line, scores, 3, 1)), 0);
    set_options("minimise=yes");
    REQUIRE_SAME(anticlust_subset_items(diverse(line, scores, 0.9, 1)), ((int32_t[]){0, 2}), 2);
}

START_TEST(of_rows_that_could_stand_in_for_each_other_the_best_scored_is_given)
{
    anticlust_distance *line = euclidean_of(6, 1, (double[]){0, 0.1, 0.2, 5, 5.1, 5.2});
    anticlust_subset *subset = diverse(line, (double[]){1, 3, 2, 1, 2, 3}, 0, 1);
    REQUIRE_SAME(anticlust_subset_items(subset), ((int32_t[]){1, 5}), 2);
}

START_TEST(three_shared_bits_of_ten_are_exactly_seven_tenths_apart)
{
    anticlust_distance *pair = distance_of_bits(2, 2, (uint8_t[]){0x7F, 0, 0x70, 0x07});
    for (int strict = 0; strict < 2; strict++) {
        set_options("strict=%s", strict ? "yes" : "no");
        ck_assert_int_eq(proved_size(diverse(pair, NULL, 0, 0.7)), 2 - strict);
        ck_assert_int_eq(proved_size(diverse(pair, NULL, 0, nextafter(0.7, strict))), 2 - strict);
        ck_assert_int_eq(proved_size(diverse(pair, NULL, 0, 0.70000000001)), 1);
        ck_assert_int_eq(proved_size(diverse(pair, NULL, 0, 0.69999999999)), 2);
    }
}

/* Steps of 0.05 as they are typed, which no two doubles are apart. */
START_TEST(decimal_steps_of_exactly_the_radius_reach_it_and_do_not_exceed_it)
{
    static const char *const metrics[] = {"euclidean", "manhattan", "sqeuclidean", "gower"};
    static const double radii[] = {0.05, 0.05, 0.0025, 0.005};
    static const int offsets[] = {0, 1000, 5000000};
    enum { STEPS = 201 };
    double typed[STEPS];
    for (int i = 0; i < STEPS; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%d.%02d", offsets[_i / 4] + i / 20, i % 20 * 5);
        typed[i] = strtod(text, NULL);
    }
    set_options("distance=%s", metrics[_i % 4]);
    anticlust_distance *line = distance_of_array(STEPS, 1, typed);
    double radius = radii[_i % 4];
    ck_assert_int_eq(proved_size(diverse(line, NULL, 0, radius)), STEPS);
    ck_assert_int_eq(proved_size(diverse(line, NULL, 0, radius * 1.000001)), STEPS / 2 + 1);
    set_options("strict=yes");
    ck_assert_int_eq(proved_size(diverse(line, NULL, 0, radius)), STEPS / 2 + 1);
    ck_assert_int_eq(proved_size(diverse(line, NULL, 0, radius * 0.999999)), STEPS);
}

START_TEST(a_huge_row_does_not_blur_the_distances_of_the_others)
{
    anticlust_distance *line = euclidean_of(3, 1, (double[]){0, 0.999999999, 1e15});
    ck_assert_int_eq(proved_size(diverse(line, NULL, 0, 1)), 2);
}

START_TEST(a_strict_radius_of_zero_counts_the_distinct_rows)
{
    set_options("distance=%s", (const char *[]){"euclidean", "cosine", "jensen-shannon"}[_i]);
    anticlust_distance *rows =
        distance_of_array(4, 3, (double[]){1, 2, 3, 1, 2, 3, 0.1, 0.2, 0.3, 3, 2, 1});
    ck_assert_int_eq(proved_size(diverse(rows, NULL, 0, 0)), 4);
    set_options("strict=yes");
    ck_assert_int_eq(proved_size(diverse(rows, NULL, 0, 0)), _i ? 2 : 3);
}

START_TEST(bad_arguments_are_refused)
{
    anticlust_distance *line = euclidean_of(3, 1, (double[]){0, 1, 2});
    const double scores[] = {1, 2, 3};
    anticlust_subset *subset;
    REFUSED(anticlust_diverse(context, line, NULL, 0, -1, 0, NULL, &subset), ARGUMENT, "radius|-1");
    REFUSED(anticlust_diverse(context, line, NULL, 0, NAN, 0, NULL, &subset), ARGUMENT, "radius");
    REFUSED(anticlust_diverse(context, line, scores, NAN, 1, 0, NULL, &subset), ARGUMENT, "cutoff");
    REFUSED(anticlust_diverse(context, line, NULL, 0, 1, 1, NULL, &subset), ARGUMENT, "start");
    REFUSED(anticlust_diverse(context, line, NULL, 0, 1, 1, (int32_t[]){3}, &subset), ARGUMENT,
            "item 3|0 to 2");
    REFUSED(anticlust_diverse(context, NULL, NULL, 0, 1, 0, NULL, &subset), ARGUMENT, "distance");
    REFUSED(anticlust_diverse(context, line, NULL, 0, 1, 0, NULL, NULL), ARGUMENT, "subset");
    REFUSED(anticlust_spread(context, line, NULL, 0, 1, &subset), ARGUMENT, "at least 2");
    REFUSED(anticlust_spread(context, line, scores, 2, 3, &subset), ARGUMENT, "3 rows|2|cutoff");
    REFUSED(anticlust_top(context, line, scores, 0, NULL, NULL, NULL, NULL), ARGUMENT,
            "at least 1");
    REFUSED(anticlust_top(context, line, NULL, 1, NULL, NULL, NULL, NULL), ARGUMENT, "scores");
    ck_assert(!subset && !anticlust_subset_items(NULL) && isnan(anticlust_subset_radius(NULL)));
}

START_TEST(the_context_may_be_null)
{
    anticlust_distance *line = euclidean_of(3, 1, (double[]){0, 1, 2});
    anticlust_subset *subset;
    OK(anticlust_diverse(NULL, line, (double[]){1, NAN, 1}, 0, 2, 0, NULL, &subset));
    ck_assert_int_eq(proved_size(own_subset(subset)), 2);
    OK(anticlust_spread(NULL, line, NULL, 0, 2, &subset));
    ck_assert_double_eq(anticlust_subset_radius(own_subset(subset)), 2);
}

Suite *answers_suite(void)
{
    Suite *suite = suite_create("subset answers");
    TCase *tests = add_case(suite, "scores");
    tcase_add_loop_test(tests, the_better_optimiser_run_has_less_top_diversity_and_a_larger_subset,
                        0, 2);
    tcase_add_test(tests, ties_at_the_kth_score_go_to_the_earlier_row);
    tcase_add_test(tests, the_top_is_shorter_than_k_if_few_rows_have_a_score);
    tcase_add_test(tests, a_score_equal_to_the_cutoff_counts_and_a_missing_one_does_not);
    tcase_add_test(tests, of_rows_that_could_stand_in_for_each_other_the_best_scored_is_given);
    tests = add_case(suite, "radius");
    tcase_add_test(tests, three_shared_bits_of_ten_are_exactly_seven_tenths_apart);
    tcase_add_loop_test(tests, decimal_steps_of_exactly_the_radius_reach_it_and_do_not_exceed_it, 0,
                        12);
    tcase_add_test(tests, a_huge_row_does_not_blur_the_distances_of_the_others);
    tcase_add_loop_test(tests, a_strict_radius_of_zero_counts_the_distinct_rows, 0, 3);
    tests = add_case(suite, "arguments");
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, the_context_may_be_null);
    return suite;
}
