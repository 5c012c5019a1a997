/* Evaluating and shuffling partitions. */
#include "plain/objectives.h"
#include "suites.h"

START_TEST(evaluating_equals_the_plain_sums)
{
    seed_random(_i);
    int32_t n = _i % 8 ? random_between(2, 60) : 700, groups = random_between(1, n < 9 ? n : 9);
    plain_table table = random_table((metric)random_between(0, METRICS - 1), n, 5);
    anticlust_distance *distance = distance_for(&table);
    int32_t *labels = SCRATCH(int32_t, n);
    for (int32_t i = 0; i < n; i++)
        labels[i] = random_between(-(_i % 2), groups - 1);
    plain_values expected = plain_evaluate(n, matrix_of(distance), labels), actual;
    for (int32_t stored = 0; stored < 2; stored++) {
        OK(anticlust_evaluate(context, distance, groups, labels, &actual.diversity,
                              &actual.average_diversity, &actual.dispersion));
        REQUIRE_CLOSE(actual.diversity, expected.diversity);
        REQUIRE_CLOSE(actual.average_diversity, expected.average_diversity);
        REQUIRE_CLOSE(actual.dispersion, isinf(expected.dispersion) ? NAN : expected.dispersion);
        OK(anticlust_distance_store(context, distance));
    }
}

START_TEST(without_a_pair_dispersion_is_undefined)
{
    double diversity, dispersion;
    OK(anticlust_evaluate(context, distance_of_array(3, 1, (double[]){1, 2, 3}), 2,
                          (int32_t[]){1, -1, 0}, &diversity, NULL, &dispersion));
    ck_assert_double_eq(diversity, 0);
    ck_assert_double_nan(dispersion);
}

static int32_t code_of_shuffle(uint64_t seed, uint64_t index)
{
    int32_t labels[] = {0, 1, 2, 3};
    anticlust_shuffle(seed, index, 4, labels);
    return labels[0] | labels[1] << 2 | labels[2] << 4 | labels[3] << 6;
}

START_TEST(shuffles_are_uniform_over_seeds_and_over_indices)
{
    int32_t counts[256] = {0}, orders = 0, each = 1000;
    for (int32_t i = 0; i < 24 * each; i++)
        counts[_i ? code_of_shuffle(1, i) : code_of_shuffle(i, 0)]++;
    double chi_square = 0;
    for (int32_t code = 0; code < 256; code++) {
        orders += counts[code] > 0;
        chi_square += counts[code] ? pow(counts[code] - each, 2) / each : 0;
    }
    ck_assert_int_eq(orders, 24);
    ck_assert_double_lt(chi_square, 57); /* p = 0.0001 with 23 degrees of freedom */
}

START_TEST(the_streams_of_neighbouring_seeds_do_not_overlap)
{
    int32_t repeats = 0;
    for (int32_t i = 0; i < 240; i++) {
        repeats += code_of_shuffle(1, i + 1) == code_of_shuffle(2, i);
        REQUIRE(code_of_shuffle(5, i) == code_of_shuffle(5, i), "a shuffle is not repeatable");
    }
    ck_assert_int_lt(repeats, 30);
}

Suite *partitions_suite(void)
{
    Suite *suite = suite_create("partitions");
    TCase *tests = add_case(suite, "shuffle");
    tcase_add_loop_test(tests, shuffles_are_uniform_over_seeds_and_over_indices, 0, 2);
    tcase_add_test(tests, the_streams_of_neighbouring_seeds_do_not_overlap);
    tests = add_threaded_case(suite, "evaluate");
    add_seeded_test(tests, evaluating_equals_the_plain_sums, 24);
    tcase_add_test(tests, without_a_pair_dispersion_is_undefined);
    return suite;
}
