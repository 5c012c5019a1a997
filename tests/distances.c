/* Distances computed from tables and bits, against their definitions. */
#include "plain/table.h"
#include "suites.h"

static void require_matrix(const double *actual, const double *expected, int32_t n, double slack)
{
    for (int32_t i = 0; i < n * n; i++)
        REQUIRE(fabs(actual[i] - expected[i]) <= 1e-12 * expected[i] + slack,
                "pair %d, %d is %.17g, not %.17g", i / n, i % n, actual[i], expected[i]);
}

/* The plain formulas of these two cancel for rows that nearly agree. */
static double slack_for(metric kind)
{
    return kind == COSINE || kind == JENSEN_SHANNON ? 1e-15 : 0;
}

static void require_every_view(anticlust_distance *distance, const double *expected, double slack)
{
    int32_t n = anticlust_distance_items(distance);
    double *matrix = matrix_of(distance), *rows = SCRATCH(double, (n * n));
    double *condensed = SCRATCH(double, (n * (n - 1) / 2));
    require_matrix(matrix, expected, n, slack);
    for (int32_t i = 0; i < n; i++)
        OK(anticlust_distance_row(context, distance, i, rows + i * n));
    require_matrix(rows, expected, n, slack);
    OK(anticlust_distance_condensed(context, distance, condensed));
    for (int32_t i = 0; i < n; i++)
        for (int32_t j = i + 1; j < n; j++) {
            REQUIRE_CLOSE(*condensed++, matrix[i * n + j]);
            REQUIRE(matrix[i * n + j] == matrix[j * n + i], "pair %d, %d is not symmetric", i, j);
        }
    OK(anticlust_distance_store(context, distance));
    REQUIRE_SAME(matrix_of(distance), matrix, n * n);
}

START_TEST(each_metric_follows_its_definition)
{
    seed_random(_i);
    metric kind = (metric)(_i % METRICS);
    int32_t columns = random_chance(0.3) ? random_between(30, 200) : random_between(1, 9);
    plain_table table = random_table(kind, random_between(2, 70), columns);
    require_every_view(distance_for(&table), plain_matrix(&table), slack_for(kind));
}

START_TEST(every_kernel_and_thread_count_gives_the_same_bits)
{
    seed_random(_i);
    int32_t n = 301;
    plain_table table = random_table((metric)(_i / 2), n, _i % 2 ? 130 : 11);
    const double *first = NULL;
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration++)
        if (use_configuration(configuration)) {
            const double *matrix = matrix_of(distance_for(&table));
            first = first ? first : matrix;
            REQUIRE_SAME(matrix, first, n * n);
        }
}

START_TEST(near_duplicates_far_from_the_origin_keep_their_precision)
{
    seed_random(_i);
    int32_t n = 90, columns = _i % 2 ? 300 : 3;
    double *values = random_reals(n * columns);
    for (int32_t i = 0; i < n * columns; i++) {
        int32_t row = i / columns;
        double nudge = row % 2 ? ldexp(values[i], -row / 4) : 0;
        values[i] = row < 10 ? 1e8 + 100 * values[i] : values[i % (10 * columns)] + nudge;
    }
    plain_table table = numeric_table(_i / 2 ? SQEUCLIDEAN : EUCLIDEAN, n, columns, values);
    double *expected = plain_matrix(&table);
    ck_assert_double_eq(expected[10], 0);
    require_every_view(distance_for(&table), expected, 0);
}

START_TEST(gower_does_not_depend_on_the_order_of_rows)
{
    seed_random(_i);
    int32_t n = 40, *order = random_order(n);
    plain_table table = random_table(GOWER, n, random_between(1, 5));
    const double *before = matrix_of(distance_for(&table));
    for (int32_t c = 0; c < table.columns; c++) {
        const double *cells = SCRATCH_COPY(double, table.cells[c], n);
        for (int32_t row = 0; row < n; row++)
            table.cells[c][row] = cells[order[row]];
    }
    const double *after = matrix_of(distance_for(&table));
    for (int32_t i = 0; i < n * n; i++)
        REQUIRE(after[i] == before[order[i / n] * n + order[i % n]] && after[i] >= 0 &&
                    after[i] <= 1,
                "pair %d, %d is %.17g", i / n, i % n, after[i]);
}

static const struct {
    int32_t type;
    double cells[3], expected[3];
} ONE_COLUMN[] = {{ANTICLUST_NUMERIC, {-9, -8, -5}, {0.25, 1, 0.75}},
                  {ANTICLUST_NUMERIC, {7, 7, 7}, {0, 0, 0}},
                  {ANTICLUST_NUMERIC, {-1e100, 0, 1e100}, {0.5, 1, 0.5}},
                  {ANTICLUST_NUMERIC, {0, 1e-300, 4e-300}, {0.25, 1, 0.75}},
                  {ANTICLUST_NOMINAL, {0.1, 1e-300, 0.1}, {1, 0, 1}},
                  {ANTICLUST_NOMINAL, {0.0, -0.0, -3}, {0, 1, 1}},
                  {ANTICLUST_ORDINAL, {1, 2, 5}, {0.25, 1, 0.75}}};

START_TEST(gower_copes_with_an_odd_column)
{
    anticlust_table *table = new_table(3);
    OK(anticlust_table_add_column(context, table, "x", ONE_COLUMN[_i].type, ONE_COLUMN[_i].cells,
                                  1));
    double actual[3];
    OK(anticlust_distance_condensed(context, distance_of_table(table), actual));
    for (int32_t pair = 0; pair < 3; pair++)
        REQUIRE_CLOSE(actual[pair], ONE_COLUMN[_i].expected[pair]);
}

START_TEST(rows_with_nothing_in_common_get_the_mean_and_a_warning)
{
    OK(anticlust_set_item_names(context, 4, (const char *[]){"left", "right", "full", "blank"}));
    anticlust_distance *distance =
        distance_of_array(4, 2, (double[]){0, NAN, NAN, 5, 1, 5, NAN, NAN});
    const char *warnings = anticlust_warnings(context);
    ck_assert(mentions(warnings, "left|right|blank") && warnings[strlen(warnings) - 1] == '\n');
    double actual[6];
    OK(anticlust_distance_condensed(context, distance, actual));
    REQUIRE_SAME(actual, ((double[]){0.5, 1, 0.5, 0, 0.5, 0.5}), 6);
    ck_assert_str_eq(anticlust_warnings(context), "");
}

START_TEST(a_square_one_hot_array_is_a_table)
{
    set_options("distance=manhattan");
    const double *matrix =
        matrix_of(distance_of_array(3, 3, (double[]){1, 0, 0, 0, 1, 0, 0, 0, 1}));
    REQUIRE_SAME(matrix, ((double[]){0, 2, 2, 2, 0, 2, 2, 2, 0}), 9);
}

START_TEST(a_column_that_swamps_the_others_gets_a_warning)
{
    const double values[] = {1, 1000, 2, 5000, 3, 2000};
    set_options("distance=euclidean");
    distance_of_array(3, 2, values);
    ck_assert(mentions(anticlust_warnings(context), "column 2|scale"));
    set_options("scale=sd");
    distance_of_array(3, 2, values);
    ck_assert_str_eq(anticlust_warnings(context), "");
}

static const struct {
    const char *metric;
    int32_t type;
    double last_cell;
    const char *phrases;
} UNUSABLE[] = {{"euclidean", ANTICLUST_NUMERIC, NAN, "row 3|size|euclidean"},
                {"manhattan", ANTICLUST_NOMINAL, 2, "size|nominal"},
                {"jensen-shannon", ANTICLUST_NUMERIC, -1, "row 3|size|negative"},
                {"jensen-shannon", ANTICLUST_NUMERIC, 2, "row 2|zero"},
                {"tanimoto", ANTICLUST_NUMERIC, 2, "row 3|size|tanimoto"}};

START_TEST(a_cell_that_the_metric_cannot_use_is_named)
{
    anticlust_table *table = new_table(3);
    const double cells[] = {1, UNUSABLE[_i].last_cell < 0, UNUSABLE[_i].last_cell};
    OK(anticlust_table_add_column(context, table, "size", UNUSABLE[_i].type, cells, 1));
    set_options("distance=%s", UNUSABLE[_i].metric);
    anticlust_distance *distance;
    REFUSED(anticlust_distance_from_table(context, table, &distance), DATA, UNUSABLE[_i].phrases);
}

START_TEST(packed_bits_equal_columns_of_bits)
{
    seed_random(_i);
    int32_t n = 37, bytes = (int32_t[]){1, 7, 8, 9, 65, 256}[_i];
    uint8_t *bits = SCRATCH(uint8_t, (n * bytes));
    double *cells = SCRATCH(double, (n * bytes * 8));
    /* The first two rows stay empty. */
    for (int32_t bit = 2 * bytes * 8; bit < n * bytes * 8; bit++)
        if ((cells[bit] = random_chance(_i % 2 ? 0.9 : 0.2)) != 0)
            bits[bit / 8] |= (uint8_t)(1 << bit % 8);
    plain_table table = numeric_table(TANIMOTO, n, bytes * 8, cells);
    const double *expected = plain_matrix(&table);
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration += 3)
        if (use_configuration(configuration)) {
            anticlust_distance *distance;
            OK(anticlust_distance_from_bits(context, n, bytes, bits, &distance));
            require_every_view(own_distance(distance), expected, 0);
        }
}

Suite *distances_suite(void)
{
    Suite *suite = suite_create("distances");
    TCase *tests = add_case(suite, "definitions");
    add_seeded_test(tests, each_metric_follows_its_definition, 12 * METRICS);
    tcase_add_loop_test(tests, near_duplicates_far_from_the_origin_keep_their_precision, 0, 4);
    add_seeded_test(tests, gower_does_not_depend_on_the_order_of_rows, 20);
    tcase_add_loop_test(tests, gower_copes_with_an_odd_column, 0, COUNT(ONE_COLUMN));
    tcase_add_test(tests, rows_with_nothing_in_common_get_the_mean_and_a_warning);
    tcase_add_test(tests, a_square_one_hot_array_is_a_table);
    tcase_add_test(tests, a_column_that_swamps_the_others_gets_a_warning);
    tcase_add_loop_test(tests, a_cell_that_the_metric_cannot_use_is_named, 0, COUNT(UNUSABLE));
    tcase_add_loop_test(tests, packed_bits_equal_columns_of_bits, 0, 6);
    tests = add_threaded_case(suite, "kernels");
    tcase_add_loop_test(tests, every_kernel_and_thread_count_gives_the_same_bits, 0, 2 * METRICS);
    return suite;
}
