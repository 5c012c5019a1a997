/* A caller's own distances: square, condensed, or from a callback. */
#include "suites.h"

#include <pthread.h>

enum { N = 45 };

static double *good_matrix(void)
{
    seed_random(1);
    return random_matrix(N, 1, 9);
}

START_TEST(square_and_condensed_forms_read_back)
{
    double *matrix = good_matrix(), *condensed = SCRATCH(double, (N * N)), *next = condensed;
    for (int32_t i = 0; i < N; i++)
        for (int32_t j = i + 1; j < N; j++)
            *next++ = matrix[i * N + j];
    anticlust_distance *distance;
    OK(anticlust_distance_from_condensed(context, N, condensed, &distance));
    REQUIRE_SAME(matrix_of(own_distance(distance)), matrix, N * N);
    double *again = SCRATCH(double, next - condensed);
    OK(anticlust_distance_condensed(context, distance_of_matrix(N, matrix), again));
    REQUIRE_SAME(again, condensed, next - condensed);
}

START_TEST(rounding_in_a_matrix_is_forgiven)
{
    double *matrix = good_matrix();
    matrix[40 * N + 2] = nextafter(matrix[40 * N + 2], 10);
    matrix[7 * N + 7] = 3e-16;
    matrix[8 * N + 8] = -3e-16;
    const double *cleaned = matrix_of(distance_of_matrix(N, matrix));
    ck_assert_double_eq(cleaned[40 * N + 2], cleaned[2 * N + 40]);
    ck_assert_double_eq(cleaned[7 * N + 7], 0);
    ck_assert_double_eq(cleaned[8 * N + 8], 0);
}

static const double BAD_CELLS[] = {-1, NAN, INFINITY, -INFINITY};

START_TEST(a_bad_cell_is_named)
{
    double *matrix = good_matrix();
    matrix[16 * N + 42] = matrix[42 * N + 16] = BAD_CELLS[_i];
    anticlust_distance *distance;
    REFUSED(anticlust_distance_from_matrix(context, N, matrix, &distance), DATA, "17|43");
    ck_assert_ptr_null(distance);
    const double condensed[] = {1, 1, 1, 1, BAD_CELLS[_i], 1};
    REFUSED(anticlust_distance_from_condensed(context, 4, condensed, &distance), DATA, "2|4");
}

START_TEST(asymmetry_and_a_diagonal_are_named_in_any_unit)
{
    double *matrix = good_matrix(), unit = ldexp(1, 60 * (_i - 1));
    for (int32_t i = 0; i < N * N; i++)
        matrix[i] *= unit;
    anticlust_distance *distance;
    matrix[36 * N + 36] = 1e-9 * unit;
    REFUSED(anticlust_distance_from_matrix(context, N, matrix, &distance), DATA, "37|diagonal");
    matrix[36 * N + 36] = 0;
    matrix[42 * N + 16] += 1e-9 * unit;
    REFUSED(anticlust_distance_from_matrix(context, N, matrix, &distance), DATA, "17|43|symmetric");
}

typedef struct {
    pthread_t caller;
    _Atomic bool from_elsewhere;
    double special; /* the distance between items 16 and 42 */
} callback_state;

static double gap(void *user, int32_t first, int32_t second)
{
    callback_state *state = user;
    if (!pthread_equal(pthread_self(), state->caller))
        state->from_elsewhere = true;
    return first >= second               ? NAN
           : first == 16 && second == 42 ? state->special
                                         : (double)(second - first);
}

static anticlust_distance *distance_of_gaps(int32_t items, callback_state *state)
{
    anticlust_distance *distance;
    state->caller = pthread_self();
    OK(anticlust_distance_from_callback(context, items, gap, state, &distance));
    return own_distance(distance);
}

START_TEST(a_callback_is_asked_for_ordered_pairs)
{
    int32_t n = 600;
    callback_state state = {.special = 26};
    set_options("threads=%d", _i);
    const double *matrix = matrix_of(distance_of_gaps(n, &state));
    for (int32_t i = 0; i < n * n; i++)
        REQUIRE_CLOSE(matrix[i], abs(i / n - i % n));
    ck_assert(_i > 1 || !state.from_elsewhere);
}

START_TEST(a_bad_value_from_a_callback_fails_the_call)
{
    callback_state state = {.special = BAD_CELLS[_i]};
    anticlust_distance *distance = distance_of_gaps(N, &state);
    double *out = SCRATCH(double, (N * N));
    OK(anticlust_distance_row(context, distance, 0, out));
    REFUSED(anticlust_distance_row(context, distance, 42, out), DATA, "row 17|row 43");
    REFUSED(anticlust_distance_matrix(context, distance, out), DATA, "row 17|row 43");
    REFUSED(anticlust_distance_condensed(context, distance, out), DATA, "row 17|row 43");
    REFUSED(anticlust_distance_store(context, distance), DATA, "row 17|row 43");
    REFUSED(anticlust_evaluate(context, distance, 1, SCRATCH(int32_t, N), out, NULL, NULL), DATA,
            "row 17|row 43");
    state.special = 26;
    ck_assert_double_eq(matrix_of(distance)[16 * N + 42], 26);
}

START_TEST(storing_keeps_to_the_memory_budget)
{
    callback_state state = {.special = 26};
    anticlust_distance *distance = distance_of_gaps(1000, &state);
    set_options("memory=1M");
    REFUSED(anticlust_distance_store(context, distance), LIMIT, "memory");
    set_options("memory=8M");
    OK(anticlust_distance_store(context, distance));
    state.special = NAN;
    ck_assert_double_eq(matrix_of(distance)[16 * 1000 + 42], 26);
}

Suite *given_distances_suite(void)
{
    Suite *suite = suite_create("given_distances");
    TCase *tests = add_case(suite, "matrices");
    tcase_add_test(tests, square_and_condensed_forms_read_back);
    tcase_add_test(tests, rounding_in_a_matrix_is_forgiven);
    tcase_add_loop_test(tests, a_bad_cell_is_named, 0, COUNT(BAD_CELLS));
    tcase_add_loop_test(tests, asymmetry_and_a_diagonal_are_named_in_any_unit, 0, 3);
    tests = add_threaded_case(suite, "callbacks");
    tcase_add_loop_test(tests, a_callback_is_asked_for_ordered_pairs, 1, 4);
    tcase_add_loop_test(tests, a_bad_value_from_a_callback_fails_the_call, 0, COUNT(BAD_CELLS));
    tcase_add_test(tests, storing_keeps_to_the_memory_budget);
    return suite;
}
