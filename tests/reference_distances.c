/* Distances against the values of R and SciPy in tests/data/reference. */
#include "plain/table.h"
#include "suites.h"

static const char *const GOWER_CASES[] = {"gower1_numeric", "gower2_ordinal", "gower3_binary",
                                          "gower4_missing", "gower5_weights", "gower6_asymm_only"};

static int32_t type_named(const char *name)
{
    if (strcmp(name, "numeric") == 0)
        return ANTICLUST_NUMERIC;
    if (strcmp(name, "ordinal") == 0)
        return ANTICLUST_ORDINAL;
    return strcmp(name, "asymm") == 0 ? ANTICLUST_ASYMMETRIC : ANTICLUST_NOMINAL;
}

static anticlust_table *gower_table(const char *name)
{
    sheet data = read_sheet("reference/%s_data.csv", name);
    sheet spec = read_sheet("reference/%s_spec.csv", name);
    const double *weights = sheet_column(&spec, "weight");
    anticlust_table *table = new_table(data.rows);
    for (int32_t c = 0; c < spec.rows; c++) {
        char **line = spec.text + c * spec.columns;
        OK(anticlust_table_add_column(context, table, line[0], type_named(line[1]),
                                      sheet_column(&data, line[0]), weights[c]));
    }
    return table;
}

static void require_pairs(const anticlust_distance *distance, const sheet *pairs,
                          const double *expected)
{
    int32_t items = anticlust_distance_items(distance), compared = 0;
    const double *matrix = matrix_of(distance);
    const double *first = sheet_column(pairs, "i"), *second = sheet_column(pairs, "j");
    for (int32_t p = 0; p < pairs->rows; p++) {
        if (second[p] >= items)
            continue;
        double actual = matrix[(int32_t)(first[p] * items + second[p])];
        /* Two rows that are multiples of each other differ only by the rounding of their cells. */
        REQUIRE(is_within(actual, expected[p], 1e-12) || (expected[p] < 1e-16 && actual < 1e-16),
                "pair %g, %g is %.17g, not %.17g", first[p], second[p], actual, expected[p]);
        compared++;
    }
    ck_assert_int_eq(compared, items * (items - 1) / 2);
}

START_TEST(gower_matches_daisy)
{
    sheet pairs = read_sheet("reference/%s_dist.csv", GOWER_CASES[_i]);
    double *expected = sheet_column(&pairs, "gower");
    bool undefined = replace_nan_by_mean(expected, pairs.rows) > 0;
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration++) {
        if (!use_configuration(configuration))
            continue;
        anticlust_distance *distance = distance_of_table(gower_table(GOWER_CASES[_i]));
        ck_assert_int_eq(anticlust_warnings(context)[0] != '\0', undefined);
        require_pairs(distance, &pairs, expected);
    }
}

static const struct {
    const char *file, *distance, *column;
    int32_t rows_dropped;
} SCIPY_CASES[] = {{"scipy1_real", "euclidean", "euclidean_exact", 0},
                   {"scipy1_real", "sqeuclidean", "sqeuclidean_exact", 0},
                   {"scipy1_real", "manhattan", "cityblock_exact", 0},
                   {"scipy1_real", "cosine", "cosine_exact", 1},
                   {"scipy2_offset1e8", "euclidean", "euclidean_exact", 0},
                   {"scipy2_offset1e8", "sqeuclidean", "sqeuclidean_exact", 0},
                   {"scipy2_offset1e8", "manhattan", "cityblock_exact", 0},
                   {"scipy3_binary", "overlap", "hamming_exact", 0},
                   {"scipy3_binary", "tanimoto", "jaccard_exact", 0},
                   {"scipy4_categorical", "overlap", "hamming_exact", 0},
                   {"scipy5_prob", "jensen-shannon", "jensenshannon_exact", 0}};

START_TEST(other_distances_match_exact_arithmetic)
{
    sheet data = read_sheet("reference/%s_data.csv", SCIPY_CASES[_i].file);
    sheet pairs = read_sheet("reference/%s_dist.csv", SCIPY_CASES[_i].file);
    int32_t rows = data.rows - SCIPY_CASES[_i].rows_dropped;
    set_options("distance=%s", SCIPY_CASES[_i].distance);
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration++)
        if (use_configuration(configuration))
            require_pairs(distance_of_array(rows, data.columns, data.values), &pairs,
                          sheet_column(&pairs, SCIPY_CASES[_i].column));
}

START_TEST(cosine_names_a_zero_row)
{
    sheet data = read_sheet("reference/scipy1_real_data.csv");
    anticlust_distance *distance;
    set_options("distance=cosine");
    REFUSED(anticlust_distance_from_array(context, data.rows, data.columns, data.values, &distance),
            DATA, "row 10");
    ck_assert_ptr_null(distance);
}

START_TEST(three_applicants_have_the_published_distances)
{
    static const double expected[][3] = {{0.7866, 0.7889, 0.9960}, {0.7510, 0.7537, 0.9953}};
    sheet file = read_sheet("jobs/three_applicants.csv");
    anticlust_table *table = new_table(3);
    for (int32_t c = _i; c < file.columns; c++) {
        const double *numbers = sheet_column(&file, file.names[c]), all_different[] = {0, 1, 2};
        bool text = isnan(numbers[0]);
        OK(anticlust_table_add_column(context, table, file.names[c],
                                      text ? ANTICLUST_NOMINAL : ANTICLUST_NUMERIC,
                                      text ? all_different : numbers, 1));
    }
    double actual[3];
    OK(anticlust_distance_condensed(context, distance_of_table(table), actual));
    for (int32_t pair = 0; pair < 3; pair++)
        ck_assert_double_eq_tol(actual[pair], expected[_i][pair], 5e-5);
}

Suite *reference_distances_suite(void)
{
    Suite *suite = suite_create("reference_distances");
    TCase *tests = add_case(suite, "reference");
    tcase_add_loop_test(tests, gower_matches_daisy, 0, COUNT(GOWER_CASES));
    tcase_add_loop_test(tests, other_distances_match_exact_arithmetic, 0, COUNT(SCIPY_CASES));
    tcase_add_test(tests, cosine_names_a_zero_row);
    tcase_add_loop_test(tests, three_applicants_have_the_published_distances, 0, 2);
    return suite;
}
