/* Objectives and complete fronts against tests/data/reference. */
#include "plain/results.h"
#include "suites.h"

static int32_t *as_integers(const double *values, int32_t count)
{
    int32_t *integers = SCRATCH(int32_t, count);
    for (int32_t i = 0; i < count; i++)
        integers[i] = (int32_t)values[i];
    return integers;
}

static const struct {
    const char *name, *options;
    int32_t measure;
} VALUES[] = {{"diversity", "", ANTICLUST_DIVERSITY},
              {"dispersion", "", ANTICLUST_DISPERSION},
              {"average_diversity", "", ANTICLUST_AVERAGE_DIVERSITY},
              {"variance", "objective=variance", ANTICLUST_VARIANCE},
              {"diversity_std", "scale=sd", ANTICLUST_DIVERSITY},
              {"dispersion_std", "scale=sd", ANTICLUST_DISPERSION},
              {"variance_std", "scale=sd objective=variance", ANTICLUST_VARIANCE},
              {"kplus_std", "objective=kplus", ANTICLUST_KPLUS}};

static double reference_value(const char *objective_name, const char *labelling)
{
    sheet file = read_sheet("reference/objectives_values.csv");
    for (int32_t row = 0; row < file.rows; row++)
        if (strcmp(file.text[row * file.columns], objective_name) == 0)
            return sheet_column(&file, labelling)[row];
    fail_at(__FILE__, __LINE__, "there is no value for %s", objective_name);
}

START_TEST(objectives_have_the_reference_values)
{
    const char *labelling = _i % 2 ? "unequal" : "equal";
    sheet data = read_sheet("reference/objectives_data.csv");
    const int32_t *labels = as_integers(sheet_column(&data, labelling), data.rows);
    anticlust_table *table = new_table(data.rows);
    for (int32_t c = 0; c < 3; c++)
        OK(anticlust_table_add_column(context, table, NULL, ANTICLUST_NUMERIC,
                                      sheet_column(&data, data.names[c]), 1));
    set_options("distance=euclidean %s", VALUES[_i / 2].options);
    anticlust_problem *problem =
        sized_problem(distance_of_table(table), 3, sizes_of(data.rows, 3, labels));
    REQUIRE_CLOSE(anticlust_result_value(score(problem, labels), 0, VALUES[_i / 2].measure),
                  reference_value(VALUES[_i / 2].name, labelling));
}

static const char *const FRONTS[] = {"pareto1_equal", "pareto2_unequal", "pareto3_singleton",
                                     "pareto4_ties"};

typedef struct {
    int32_t items, groups, points;
    const int32_t *sizes;
    const double *matrix, *diversity, *dispersion;
} known_front;

static known_front read_front(const char *name)
{
    sheet matrix = read_sheet("reference/%s_matrix.csv", name);
    sheet sizes = read_sheet("reference/%s_sizes.csv", name);
    sheet front = read_sheet("reference/%s_front.csv", name);
    return (known_front){matrix.rows,
                         sizes.rows,
                         front.rows,
                         as_integers(sheet_column(&sizes, "size"), sizes.rows),
                         matrix.values,
                         sheet_column(&front, "diversity"),
                         sheet_column(&front, "dispersion")};
}

static void require_point(const known_front *front, int32_t point, const int32_t *labels)
{
    plain_values values = plain_evaluate(front->items, front->matrix, labels);
    REQUIRE_SAME(sizes_of(front->items, front->groups, labels), front->sizes, front->groups);
    REQUIRE_CLOSE(values.diversity, front->diversity[point]);
    REQUIRE_CLOSE(values.dispersion, front->dispersion[point]);
}

START_TEST(mbpi_finds_the_complete_front)
{
    known_front front = read_front(FRONTS[_i]);
    anticlust_archive *archive;
    OK(anticlust_mbpi(context, front.items, front.matrix, front.groups, front.sizes, 1000,
                      &archive));
    ck_assert_int_eq(anticlust_archive_size(own_archive(archive)), front.points);
    for (int32_t p = 0; p < front.points; p++) {
        require_point(&front, p, anticlust_archive_labels(archive, p));
        REQUIRE_CLOSE(anticlust_archive_values(archive, p)[0], front.diversity[p]);
        REQUIRE_CLOSE(anticlust_archive_values(archive, p)[1], front.dispersion[p]);
    }
}

static const char *const SEARCHES[] = {"method=exact", "method=auto", "method=mbpi restarts=1000",
                                       "method=bils restarts=1000", "method=anneal"};

START_TEST(each_method_finds_the_complete_front)
{
    known_front front = read_front(FRONTS[_i % COUNT(FRONTS)]);
    set_options("diversity=sum %s", SEARCHES[_i / COUNT(FRONTS)]);
    anticlust_distance *distance = distance_of_matrix(front.items, front.matrix);
    anticlust_result *result = solve(sized_problem(distance, front.groups, front.sizes));
    ck_assert_int_eq(anticlust_result_points(result), front.points);
    for (int32_t p = 0; p < front.points; p++)
        require_point(&front, p, anticlust_result_labels(result, p));
    int32_t last = front.points - 1;
    REQUIRE_WITHIN(anticlust_result_figure(result, ANTICLUST_FIGURE_DIVERSITY_LOSS),
                   1 - front.diversity[last] / front.diversity[0], 1e-9);
    REQUIRE_WITHIN(anticlust_result_figure(result, ANTICLUST_FIGURE_DISPERSION_LOSS),
                   1 - front.dispersion[0] / front.dispersion[last], 1e-9);
    if (_i < COUNT(FRONTS))
        ck_assert_int_eq(anticlust_result_outcome(result), ANTICLUST_OPTIMAL);
}

Suite *reference_results_suite(void)
{
    Suite *suite = suite_create("reference_results");
    TCase *tests = add_case(suite, "reference");
    tcase_add_loop_test(tests, objectives_have_the_reference_values, 0, 2 * COUNT(VALUES));
    tcase_add_loop_test(tests, mbpi_finds_the_complete_front, 0, COUNT(FRONTS));
    tcase_add_loop_test(tests, each_method_finds_the_complete_front, 0,
                        COUNT(FRONTS) * COUNT(SEARCHES));
    return suite;
}
