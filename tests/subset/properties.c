/* What must hold on any data, through the public calls. */
#include "plain/table.h"
#include "support.h"

/* A radius that is itself one of the distances, so that ties are tried. */
static double some_distance(int32_t items, const double *matrix)
{
    double radius = INFINITY;
    for (int32_t draws = random_between(1, 8); draws > 0; draws--) {
        int32_t i = random_between(0, items - 1), j = (i + random_between(1, items - 1)) % items;
        radius = fmin(radius, matrix[i * items + j]);
    }
    return radius;
}

START_TEST(the_subset_equals_brute_force_for_every_distance)
{
    seed_random(_i);
    int32_t n = random_between(2, 70);
    plain_table table = random_table((metric)(_i % METRICS), n, random_between(2, 12));
    anticlust_distance *distance = distance_for(&table);
    const double *matrix = matrix_of(distance), *scores = random_integers(n, 0, 9);
    double radius = some_distance(n, matrix), cutoff = random_between(0, 2);
    bool strict = random_chance(0.5), *allowed = SCRATCH(bool, n);
    for (int32_t i = 0; i < n; i++)
        allowed[i] = scores[i] >= cutoff;
    /* These tables have no distances that differ by little and yet by more than rounding. */
    radius = radius < 1e-13 ? 0 : radius;
    double limit = strict ? radius * (1 + 1e-11) + 1e-14 : radius * (1 - 1e-11);
    int32_t largest = plain_largest(n, matrix, limit, allowed);
    set_options("strict=%s", strict ? "yes" : "no");
    for (int32_t stored = 0; stored < 2; stored++) {
        anticlust_subset *subset = diverse(distance, scores, cutoff, radius);
        ck_assert_int_eq(anticlust_subset_size(subset), largest);
        ck_assert_int_eq(anticlust_subset_bound(subset), largest);
        ck_assert_double_ge(smallest_distance(subset, n, matrix), limit);
        for (int32_t i = 0; i < largest; i++)
            REQUIRE(allowed[anticlust_subset_items(subset)[i]], "an item is below the cutoff");
        OK(anticlust_distance_store(context, distance));
    }
}

START_TEST(the_size_is_the_same_in_any_row_order)
{
    seed_random(_i);
    int32_t n = random_between(100, 400), columns = random_between(1, 3);
    double *points = random_integers((int64_t)n * columns, 0, 40), radius = random_between(1, 15);
    double *shuffled = SCRATCH(double, n *columns);
    const int32_t *order = random_order(n);
    for (int32_t i = 0; i < n * columns; i++)
        shuffled[i] = points[order[i / columns] * columns + i % columns];
    anticlust_subset *first = diverse(euclidean_of(n, columns, points), NULL, 0, radius);
    anticlust_subset *second = diverse(euclidean_of(n, columns, shuffled), NULL, 0, radius);
    ck_assert_int_eq(anticlust_subset_stop(first), ANTICLUST_STOP_PROVED);
    ck_assert_int_eq(anticlust_subset_size(first), anticlust_subset_size(second));
}

START_TEST(adding_a_row_adds_one_or_nothing)
{
    seed_random(_i);
    enum { ROWS = 150 };
    double *points = random_reals(3L * ROWS), radius = 0.2 + 0.4 * random_real();
    for (int32_t n = 1, before = 0; n <= ROWS; n++) {
        int32_t size = anticlust_subset_size(diverse(euclidean_of(n, 3, points), NULL, 0, radius));
        REQUIRE(size == before || size == before + 1, "row %d took %d to %d", n, before, size);
        before = size;
    }
}

/* With almost no time the result is a greedy pick or a short search, by chance. */
START_TEST(a_start_keeps_an_unproved_size_from_falling)
{
    seed_random(_i);
    enum { ROWS = 1200 };
    double *points = random_reals(4L * ROWS);
    anticlust_subset *earlier = NULL, *later;
    for (int32_t n = ROWS - 5; n <= ROWS; n++, earlier = own_subset(later)) {
        anticlust_distance *distance = euclidean_of(n, 4, points);
        set_options("time=%s", !earlier ? "0.1" : n % 2 ? "1e-6" : "0.01");
        OK(anticlust_diverse(context, distance, NULL, 0, 0.35, anticlust_subset_size(earlier),
                             anticlust_subset_items(earlier), &later));
        ck_assert_int_ge(anticlust_subset_size(later), anticlust_subset_size(earlier));
        ck_assert_int_gt(anticlust_subset_bound(later), anticlust_subset_size(later));
        ck_assert_int_eq(anticlust_subset_stop(later), ANTICLUST_STOP_TIME);
        if (n >= ROWS - 1)
            ck_assert_double_ge(smallest_distance(later, n, matrix_of(distance)), 0.35);
    }
}

START_TEST(a_start_that_no_longer_qualifies_does_no_harm)
{
    seed_random(_i);
    double *matrix = random_matrix(40, 0, 9), *scores = random_reals(40);
    anticlust_distance *distance = distance_of_matrix(40, matrix);
    int32_t start[60];
    for (int32_t i = 0; i < COUNT(start); i++)
        start[i] = random_between(0, 39);
    anticlust_subset *subset;
    OK(anticlust_diverse(context, distance, scores, 0.2, 3, COUNT(start), start, &subset));
    ck_assert_int_eq(anticlust_subset_size(own_subset(subset)),
                     anticlust_subset_size(diverse(distance, scores, 0.2, 3)));
    ck_assert_double_ge(smallest_distance(subset, 40, matrix), 3);
}

START_TEST(the_spread_equals_brute_force_for_every_distance)
{
    seed_random(_i);
    int32_t n = random_between(2, 50), count = random_between(2, n < 14 ? n : 14);
    plain_table table = random_table((metric)(_i % METRICS), n, random_between(2, 8));
    anticlust_distance *distance =
        _i % 5 ? distance_for(&table) : distance_of_matrix(n, random_matrix(n, 0, 1 + _i % 300));
    const double *matrix = matrix_of(distance);
    anticlust_subset *subset = spread(distance, count);
    double radius = anticlust_subset_radius(subset);
    ck_assert_int_eq(anticlust_subset_size(subset), count);
    ck_assert_int_eq(anticlust_subset_stop(subset), ANTICLUST_STOP_PROVED);
    ck_assert_double_eq(anticlust_subset_radius_bound(subset), radius);
    ck_assert_double_eq(smallest_distance(subset, n, matrix), radius);
    ck_assert_int_lt(plain_largest(n, matrix, nextafter(radius, INFINITY), NULL), count);
}

/* On a line, taking each point that fits from the left is the best that can be done. */
START_TEST(the_spread_of_many_points_on_a_line_is_the_widest)
{
    seed_random(_i);
    enum { POINTS = 5000 };
    double *x = random_integers(POINTS, 0, 50);
    for (int32_t i = 1; i < POINTS; i++)
        x[i] += x[i - 1];
    int32_t count = random_between(3, 40), fitting = 1;
    anticlust_subset *subset = spread(euclidean_of(POINTS, 1, x), count);
    ck_assert_int_eq(anticlust_subset_stop(subset), ANTICLUST_STOP_PROVED);
    const int32_t *items = anticlust_subset_items(subset);
    for (int32_t i = 1; i < count; i++)
        ck_assert_double_ge(x[items[i]] - x[items[i - 1]], anticlust_subset_radius(subset));
    for (int32_t i = 1, last = 0; i < POINTS; i++)
        if (x[i] - x[last] > anticlust_subset_radius(subset)) {
            last = i;
            fitting++;
        }
    ck_assert_int_lt(fitting, count);
}

START_TEST(the_top_equals_the_plain_means)
{
    seed_random(_i);
    int32_t n = random_between(2, 300), k = random_between(2, n), *items = SCRATCH(int32_t, k);
    plain_table table = random_table((metric)(_i % METRICS), n, 4);
    anticlust_distance *distance = distance_for(&table);
    double *matrix = matrix_of(distance), *scores = random_integers(n, 1, 50), average, diversity;
    OK(anticlust_top(context, distance, scores, k, items, NULL, &average, &diversity));
    double score_sum = 0, distance_sum = 0;
    for (int32_t rank = 0; rank < k; rank++) {
        int32_t best = 0;
        for (int32_t i = 0; i < n; i++)
            best = scores[i] > scores[best] ? i : best;
        REQUIRE(items[rank] == best, "rank %d is item %d, not %d", rank, items[rank], best);
        score_sum += scores[best];
        scores[best] = 0;
        for (int32_t earlier = 0; earlier < rank; earlier++)
            distance_sum += matrix[best * n + items[earlier]];
    }
    REQUIRE_CLOSE(average, score_sum / k);
    REQUIRE_WITHIN(diversity, distance_sum / (k * (k - 1) / 2.0), 1e-11);
}

START_TEST(threads_and_kernels_do_not_change_the_subset)
{
    seed_random(_i);
    enum { ROWS = 330 };
    double *points = random_reals(3L * ROWS);
    anticlust_subset *first[2] = {0};
    for (int32_t index = 0; index < CONFIGURATIONS; index++) {
        if (!use_configuration(index))
            continue;
        anticlust_distance *distance = euclidean_of(ROWS, 3, points);
        anticlust_subset *subsets[] = {diverse(distance, NULL, 0, 0.3), spread(distance, 12)};
        for (int32_t i = 0; i < 2; i++) {
            first[i] = index == 0 ? subsets[i] : first[i];
            ck_assert_int_eq(anticlust_subset_size(subsets[i]), anticlust_subset_size(first[i]));
            REQUIRE_SAME(anticlust_subset_items(subsets[i]), anticlust_subset_items(first[i]),
                         anticlust_subset_size(first[i]));
        }
    }
}

Suite *properties_suite(void)
{
    Suite *suite = suite_create("subset properties");
    TCase *tests = add_case(suite, "diverse");
    add_seeded_test(tests, the_subset_equals_brute_force_for_every_distance, 120);
    add_seeded_test(tests, the_size_is_the_same_in_any_row_order, 12);
    add_seeded_test(tests, adding_a_row_adds_one_or_nothing, 3);
    add_seeded_test(tests, a_start_keeps_an_unproved_size_from_falling, 1);
    add_seeded_test(tests, a_start_that_no_longer_qualifies_does_no_harm, 10);
    tests = add_case(suite, "spread");
    add_seeded_test(tests, the_spread_equals_brute_force_for_every_distance, 80);
    add_seeded_test(tests, the_spread_of_many_points_on_a_line_is_the_widest, 2);
    tests = add_threaded_case(suite, "threads");
    add_seeded_test(tests, the_top_equals_the_plain_means, 16);
    add_seeded_test(tests, threads_and_kernels_do_not_change_the_subset, 1);
    return suite;
}
