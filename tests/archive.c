/* The Pareto archive against a naive one. */
#include "plain/front.h"
#include "suites.h"

enum { ITEMS = 3, POINTS = 300, GRID = 30 };

/* Small whole numbers near a falling plane, so that many tie and many are not dominated. */
static plain_point random_point(int32_t objectives, int32_t number)
{
    int32_t *labels = SCRATCH(int32_t, ITEMS);
    plain_point point = {.origin = random_between(0, 3), .labels = labels};
    labels[ITEMS - 1] = number;
    double *last = &point.values[objectives - 1];
    *last = GRID - random_between(0, 4);
    for (double *value = point.values; value < last; value++)
        *last -= *value = random_between(0, GRID / objectives);
    return point;
}

static bool insert(anticlust_archive *archive, plain_point point)
{
    int32_t added = -1;
    OK(anticlust_archive_insert(context, archive, point.values, point.labels, point.origin,
                                &added));
    REQUIRE(added == 0 || added == 1, "added is %d", added);
    return added;
}

static anticlust_archive *archive_of(int32_t count, const double *pairs)
{
    anticlust_archive *archive = new_archive(2, 0);
    for (int32_t i = 0; i < count; i++)
        OK(anticlust_archive_insert(context, archive, pairs + 2 * i, NULL, i, NULL));
    return archive;
}

START_TEST(inserting_equals_the_naive_archive)
{
    seed_random(_i);
    int32_t objectives = 1 + _i % MOST_OBJECTIVES;
    anticlust_archive *archive = new_archive(objectives, ITEMS);
    plain_front plain = new_plain_front(objectives, ITEMS);
    for (int32_t i = 0; i < POINTS; i++) {
        plain_point point = random_point(objectives, i);
        REQUIRE(anticlust_archive_covers(archive, point.values) ==
                    plain_covers(&plain, point.values),
                "they differ on whether point %d is covered", i);
        REQUIRE(insert(archive, point) == plain_insert(&plain, point), "they differ on point %d",
                i);
    }
    require_same_archive(archive, &plain);
}

START_TEST(merging_in_any_order_equals_inserting)
{
    seed_random(_i);
    int32_t objectives = 2 + _i % 2, *order = random_order(3);
    anticlust_archive *whole = new_archive(objectives, ITEMS), *parts[3];
    for (int32_t part = 0; part < 3; part++)
        parts[part] = new_archive(objectives, ITEMS);
    for (int32_t i = 0; i < POINTS; i++) {
        plain_point point = random_point(objectives, i);
        point.origin = i;
        insert(whole, point);
        insert(parts[i % 3], point);
    }
    for (int32_t part = 0; part < 3; part++)
        OK(anticlust_archive_merge(context, parts[order[0]], parts[order[part]]));
    require_equal_archives(parts[order[0]], whole, objectives, ITEMS);
}

START_TEST(the_hypervolume_counts_the_dominated_cells)
{
    seed_random(_i);
    anticlust_archive *archive = new_archive(2, ITEMS);
    plain_front plain = new_plain_front(2, ITEMS);
    for (int32_t i = 0; i < _i; i++) {
        plain_point point = random_point(2, i);
        insert(archive, point);
        plain_insert(&plain, point);
    }
    int32_t left = random_between(-3, 8), bottom = random_between(-3, 24), cells = 0;
    for (int32_t x = left + 1; x <= GRID; x++)
        for (int32_t y = bottom + 1; y <= GRID; y++)
            cells += plain_covers(&plain, (double[]){x, y});
    double area;
    OK(anticlust_archive_hypervolume(context, archive, (double[]){left, bottom}, &area));
    ck_assert_double_eq(area, cells);
}

START_TEST(there_is_no_cap_on_the_size)
{
    anticlust_archive *archive = new_archive(2, 0);
    int32_t count = 3000, *order = random_order(count);
    for (int32_t i = 0; i < count; i++)
        insert(archive, (plain_point){.values = {order[i], -order[i]}});
    ck_assert_int_eq(anticlust_archive_size(archive), count);
    ck_assert(insert(archive, (plain_point){.values = {count, INFINITY}}));
    ck_assert_int_eq(anticlust_archive_size(archive), 1);
}

START_TEST(an_entry_may_be_inserted_into_its_own_archive)
{
    anticlust_archive *archive = new_archive(2, ITEMS);
    insert(archive, (plain_point){{1, 2}, 5, (int32_t[]){7, 8, 9}});
    OK(anticlust_archive_insert(context, archive, anticlust_archive_values(archive, 0),
                                anticlust_archive_labels(archive, 0), 4, NULL));
    ck_assert_int_eq(anticlust_archive_origin(archive, 0), 4);
    REQUIRE_SAME(anticlust_archive_labels(archive, 0), ((int32_t[]){7, 8, 9}), ITEMS);
}

START_TEST(the_knee_has_the_largest_scaled_sum)
{
    ck_assert_int_eq(anticlust_archive_knee(archive_of(0, NULL)), -1);
    ck_assert_int_eq(anticlust_archive_knee(archive_of(1, (double[]){3, INFINITY})), 0);
    const double bent[] = {9000, 0.1, 8990, 0.2, 8900, 0.8, 8000, 0.9};
    ck_assert_int_eq(anticlust_archive_knee(archive_of(4, bent)), 2);
    anticlust_archive *archive = new_archive(3, 0);
    const plain_point points[] = {
        {.values = {90, 0, 1}}, {.values = {60, 6, 0.7}}, {.values = {0, 9, 0}}};
    for (int32_t i = 0; i < COUNT(points); i++)
        insert(archive, points[i]);
    ck_assert_int_eq(anticlust_archive_knee(archive), 1);
}

START_TEST(without_a_bend_the_knee_loses_least)
{
    ck_assert_int_eq(anticlust_archive_knee(archive_of(2, (double[]){100, 1, 99, 2})), 1);
    ck_assert_int_eq(anticlust_archive_knee(archive_of(2, (double[]){100, 1.9, 50, 2})), 0);
    ck_assert_int_eq(anticlust_archive_knee(archive_of(3, (double[]){3, 1, 2, 2, 1, 3})), 1);
}

START_TEST(thinning_drops_only_what_rounding_let_in)
{
    const double points[] = {9 + 1e-14, 1, 9, 2, 8, 2 + 1e-15, 7, 3, 7 - 1e-9, 4};
    anticlust_archive *archive = archive_of(5, points);
    ck_assert_int_eq(anticlust_archive_size(archive), 5);
    OK(anticlust_archive_thin(context, archive));
    ck_assert_int_eq(anticlust_archive_size(archive), 3);
    for (int32_t entry = 0; entry < 3; entry++)
        ck_assert_int_eq(anticlust_archive_origin(archive, entry), ((int[]){1, 3, 4})[entry]);
}

Suite *archive_suite(void)
{
    Suite *suite = suite_create("archive");
    TCase *tests = add_case(suite, "archive");
    add_seeded_test(tests, inserting_equals_the_naive_archive, 20);
    add_seeded_test(tests, merging_in_any_order_equals_inserting, 10);
    tcase_add_loop_test(tests, the_hypervolume_counts_the_dominated_cells, 0, 20);
    tcase_add_test(tests, there_is_no_cap_on_the_size);
    tcase_add_test(tests, an_entry_may_be_inserted_into_its_own_archive);
    tcase_add_test(tests, the_knee_has_the_largest_scaled_sum);
    tcase_add_test(tests, without_a_bend_the_knee_loses_least);
    tcase_add_test(tests, thinning_drops_only_what_rounding_let_in);
    return suite;
}
