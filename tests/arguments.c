/* Bad arguments get a status and a message, with or without a context. */
#include "plain/results.h"
#include "suites.h"

#define BAD(call, phrases) REFUSED(call, ARGUMENT, phrases)

/* A handle to be returned starts as garbage, and must end as NULL. */
#define NOT_MADE(kind, error, phrases, function, ...)                                              \
    do {                                                                                           \
        anticlust_##kind *made = (anticlust_##kind *)context, *unheard = made;                     \
        REFUSED(function(context, __VA_ARGS__, &made), error, phrases);                            \
        REQUIRE(function(NULL, __VA_ARGS__, &unheard) && !made && !unheard, "a handle is left");   \
    } while (0)

static const double NUMBERS[16] = {0, 1, 1, 0};
static const int32_t PAIR[] = {0, 1};
static const int32_t TOO_MANY = ANTICLUST_MAX_ITEMS + 1;

static anticlust_distance *twelve_items(void)
{
    return distance_of_array(12, 1, random_reals(12));
}

static double unit_distance(void *user, int32_t first, int32_t second)
{
    return !user && first < second;
}

static double size_of_group(void *user, int32_t group, int32_t count, const int32_t *items)
{
    return user || group < 0 || !items ? 0 : count;
}

START_TEST(contexts)
{
    BAD(anticlust_set_item_names(context, -1, NULL), "");
    BAD(anticlust_set_item_names(context, 2, NULL), "");
    BAD(anticlust_set_item_names(context, 2, (const char *[]){"a", NULL}), "2");
    ck_assert_ptr_null(anticlust_option_field(-1, 0));
    ck_assert_ptr_null(anticlust_option_field(anticlust_option_count(), 0));
    ck_assert_ptr_null(anticlust_option_field(0, ANTICLUST_OPTION_HELP + 1));
    ck_assert_ptr_null(anticlust_option_field(0, -1));
}

START_TEST(tables)
{
    NOT_MADE(table, ARGUMENT, "-1", anticlust_table_new, -1);
    NOT_MADE(table, LIMIT, "100000001", anticlust_table_new, TOO_MANY);
    BAD(anticlust_table_new(context, 2, NULL), "");
    anticlust_table *table = new_table(2);
    BAD(anticlust_table_add_column(context, NULL, "x", 0, NUMBERS, 1), "");
    BAD(anticlust_table_add_column(context, table, "x", 0, NULL, 1), "");
    BAD(anticlust_table_add_column(context, table, "x", 4, NUMBERS, 1), "4");
    BAD(anticlust_table_add_column(context, table, "x", -1, NUMBERS, 1), "-1");
    BAD(anticlust_table_add_column(context, table, "x", 0, NUMBERS, -1), "weight");
    BAD(anticlust_table_add_column(context, table, "x", 0, NUMBERS, NAN), "weight");
    BAD(anticlust_table_add_column(context, table, "x", 0, NUMBERS, INFINITY), "weight");
    REFUSED(anticlust_table_add_column(context, table, "x", 0, (double[]){0, 2e100}, 1), DATA,
            "row 2");
    REFUSED(
        anticlust_table_add_column(context, table, "x", ANTICLUST_ASYMMETRIC, (double[]){2, 0}, 1),
        DATA, "row 1");
    NOT_MADE(distance, DATA, "column", anticlust_distance_from_table, table);
    OK(anticlust_table_add_column(context, table, "x", 0, NUMBERS, 1));
    ck_assert_double_eq(matrix_of(distance_of_table(table))[1], 1);
}

START_TEST(making_distances)
{
    const uint8_t bits[2] = {0};
    NOT_MADE(distance, ARGUMENT, "", anticlust_distance_from_table, NULL);
    NOT_MADE(distance, ARGUMENT, "", anticlust_distance_from_array, 2, 2, NULL);
    NOT_MADE(distance, ARGUMENT, "0", anticlust_distance_from_array, 0, 2, NUMBERS);
    NOT_MADE(distance, ARGUMENT, "-2", anticlust_distance_from_array, 2, -2, NUMBERS);
    NOT_MADE(distance, LIMIT, "", anticlust_distance_from_array, TOO_MANY, 1, NUMBERS);
    NOT_MADE(distance, LIMIT, "", anticlust_distance_from_array, 1, ANTICLUST_MAX_COLUMNS + 1,
             NUMBERS);
    NOT_MADE(distance, DATA, "row 2", anticlust_distance_from_array, 2, 1,
             (double[]){0, -INFINITY});
    NOT_MADE(distance, ARGUMENT, "", anticlust_distance_from_matrix, 2, NULL);
    NOT_MADE(distance, ARGUMENT, "-2", anticlust_distance_from_matrix, -2, NUMBERS);
    NOT_MADE(distance, LIMIT, "", anticlust_distance_from_matrix, TOO_MANY, NUMBERS);
    NOT_MADE(distance, ARGUMENT, "", anticlust_distance_from_condensed, 2, NULL);
    NOT_MADE(distance, LIMIT, "", anticlust_distance_from_condensed, INT32_MAX, NUMBERS);
    NOT_MADE(distance, ARGUMENT, "", anticlust_distance_from_bits, 2, 1, NULL);
    NOT_MADE(distance, ARGUMENT, "0", anticlust_distance_from_bits, 2, 0, bits);
    NOT_MADE(distance, LIMIT, "", anticlust_distance_from_bits, 2, INT32_MAX, bits);
    NOT_MADE(distance, ARGUMENT, "", anticlust_distance_from_callback, 2, NULL, NULL);
    NOT_MADE(distance, ARGUMENT, "-1", anticlust_distance_from_callback, -1, unit_distance, NULL);
    BAD(anticlust_distance_from_table(context, new_table(2), NULL), "");
    BAD(anticlust_distance_from_array(context, 2, 2, NUMBERS, NULL), "");
    BAD(anticlust_distance_from_matrix(context, 2, NUMBERS, NULL), "");
    BAD(anticlust_distance_from_condensed(context, 2, NUMBERS, NULL), "");
    BAD(anticlust_distance_from_bits(context, 2, 1, bits, NULL), "");
    BAD(anticlust_distance_from_callback(context, 2, unit_distance, NULL, NULL), "");
}

START_TEST(reading_distances)
{
    anticlust_distance *distance = twelve_items();
    double out[144];
    BAD(anticlust_distance_store(context, NULL), "");
    BAD(anticlust_distance_row(context, NULL, 0, out), "");
    BAD(anticlust_distance_row(context, distance, 0, NULL), "");
    BAD(anticlust_distance_row(context, distance, 12, out), "12");
    BAD(anticlust_distance_row(context, distance, -1, out), "");
    BAD(anticlust_distance_matrix(context, NULL, out), "");
    BAD(anticlust_distance_matrix(context, distance, NULL), "");
    BAD(anticlust_distance_condensed(context, NULL, out), "");
    BAD(anticlust_distance_condensed(context, distance, NULL), "");
    int32_t labels[12] = {[4] = 7};
    BAD(anticlust_evaluate(context, distance, 3, labels, out, NULL, NULL), "row 5|7|3");
    BAD(anticlust_evaluate(context, distance, 0, labels, out, NULL, NULL), "0");
    BAD(anticlust_evaluate(context, distance, 8, NULL, out, NULL, NULL), "");
    BAD(anticlust_evaluate(context, NULL, 8, labels, out, NULL, NULL), "");
    labels[4] = -2;
    BAD(anticlust_evaluate(context, distance, 3, labels, out, NULL, NULL), "row 5|-2");
}

START_TEST(archives)
{
    NOT_MADE(archive, ARGUMENT, "0", anticlust_archive_new, 0, 2);
    NOT_MADE(archive, ARGUMENT, "-1", anticlust_archive_new, 2, -1);
    BAD(anticlust_archive_new(context, 2, 2, NULL), "");
    anticlust_archive *two = new_archive(2, 2), *three = new_archive(3, 2);
    double area;
    BAD(anticlust_archive_insert(context, NULL, NUMBERS, PAIR, 0, NULL), "");
    BAD(anticlust_archive_insert(context, two, NULL, PAIR, 0, NULL), "");
    BAD(anticlust_archive_insert(context, two, NUMBERS, NULL, 0, NULL), "");
    BAD(anticlust_archive_insert(context, two, (double[]){1, NAN}, PAIR, 0, NULL), "NaN");
    BAD(anticlust_archive_merge(context, two, three), "2|3");
    BAD(anticlust_archive_merge(context, two, new_archive(2, 5)), "2|5");
    BAD(anticlust_archive_merge(context, two, NULL), "");
    BAD(anticlust_archive_merge(context, NULL, two), "");
    BAD(anticlust_archive_hypervolume(context, three, NUMBERS, &area), "");
    BAD(anticlust_archive_hypervolume(context, NULL, NUMBERS, &area), "");
    BAD(anticlust_archive_hypervolume(context, two, NULL, &area), "");
    BAD(anticlust_archive_hypervolume(context, two, NUMBERS, NULL), "");
    BAD(anticlust_archive_thin(context, three), "");
    BAD(anticlust_archive_thin(context, NULL), "");
    ck_assert(!anticlust_archive_size(two) && !anticlust_archive_covers(two, NULL));
    OK(anticlust_archive_insert(NULL, two, NUMBERS, PAIR, 5, NULL));
    for (int32_t entry = -1; entry <= 1; entry += 2)
        ck_assert(!anticlust_archive_values(two, entry) && !anticlust_archive_labels(two, entry) &&
                  !anticlust_archive_origin(two, entry));
}

START_TEST(one_call_searches)
{
    anticlust_distance *distance = twelve_items();
    const double *matrix = matrix_of(distance);
    int32_t labels[12] = {1, 1, 1}, halves[] = {6, 6};
    BAD(anticlust_interchange(context, NULL, 2, labels, 0.5, NULL), "");
    BAD(anticlust_interchange(context, distance, 2, NULL, 0.5, NULL), "");
    BAD(anticlust_interchange(context, distance, 1, labels, 0.5, NULL), "row 1");
    BAD(anticlust_interchange(context, distance, 2, labels, 1.5, NULL), "1.5");
    BAD(anticlust_interchange(context, distance, 2, labels, NAN, NULL), "weight");
    BAD(anticlust_interchange(context, distance, 2, labels, 0.5, new_archive(3, 12)), "");
    BAD(anticlust_interchange(context, distance, 2, labels, 0.5, new_archive(2, 11)), "12");
    NOT_MADE(archive, ARGUMENT, "10|12", anticlust_mbpi, 12, matrix, 2, (int32_t[]){5, 5}, 1);
    NOT_MADE(archive, ARGUMENT, "-1", anticlust_mbpi, 12, matrix, 2, (int32_t[]){13, -1}, 1);
    NOT_MADE(archive, ARGUMENT, "restarts|0", anticlust_mbpi, 12, matrix, 2, halves, 0);
    set_options("shard=1/5");
    anticlust_archive *archive;
    REFUSED(anticlust_mbpi(context, 12, matrix, 2, halves, 4, &archive), OPTION, "5|4");
    set_options("shard=");
    NOT_MADE(archive, ARGUMENT, "0", anticlust_mbpi, 12, matrix, 0, halves, 1);
    NOT_MADE(archive, ARGUMENT, "", anticlust_mbpi, 12, NULL, 2, halves, 1);
    NOT_MADE(archive, ARGUMENT, "", anticlust_mbpi, 12, matrix, 2, NULL, 1);
    BAD(anticlust_mbpi(context, 12, matrix, 2, halves, 1, NULL), "");
    BAD(anticlust_split(context, 12, 1, matrix, 13, labels), "12|13");
    BAD(anticlust_split(context, 12, 1, NULL, 2, labels), "");
    BAD(anticlust_split(context, 12, 1, matrix, 2, NULL), "");
}

START_TEST(setting_groups)
{
    NOT_MADE(problem, ARGUMENT, "", anticlust_problem_new, NULL);
    BAD(anticlust_problem_new(context, twelve_items(), NULL), "");
    anticlust_problem *problem = new_problem(twelve_items());
    const int32_t fives[] = {5, 5}, sevens[] = {7, 7}, huge[] = {INT32_MAX, INT32_MAX, 14};
    BAD(anticlust_problem_set_groups(context, problem, 13), "12|13");
    BAD(anticlust_problem_set_groups(context, problem, 0), "0");
    BAD(anticlust_problem_set_sizes(context, problem, 2, fives), "10|12");
    BAD(anticlust_problem_set_sizes(context, problem, 2, sevens), "14|12");
    BAD(anticlust_problem_set_sizes(context, problem, 3, huge), "");
    BAD(anticlust_problem_set_sizes(context, problem, 2, NULL), "");
    BAD(anticlust_problem_set_size_range(context, problem, 5, 5), "5|12");
    BAD(anticlust_problem_set_size_range(context, problem, 4, 3), "4|3");
    BAD(anticlust_problem_set_size_range(context, problem, 0, 0), "0");
    BAD(anticlust_problem_set_capacities(context, problem, 2, fives), "10|12");
    BAD(anticlust_problem_set_capacities(context, problem, 2, (int32_t[]){20, -1}), "-1");
    BAD(anticlust_problem_set_capacities(context, problem, 2, NULL), "");
    BAD(anticlust_problem_set_size_limits(context, problem, 2, sevens, huge), "14|12");
    BAD(anticlust_problem_set_size_limits(context, problem, 2, fives, fives), "10|12");
    BAD(anticlust_problem_set_size_limits(context, problem, 2, fives, (int32_t[]){4, 9}), "5|4");
    BAD(anticlust_problem_set_size_limits(context, problem, 2, NULL, sevens), "");
    BAD(anticlust_problem_set_size_limits(context, problem, 2, fives, NULL), "");
    ck_assert_int_eq(anticlust_problem_groups(problem), 0);
    OK(anticlust_problem_set_capacities(context, problem, 2, huge));
    BAD(anticlust_problem_set_groups(context, problem, 3), "");
    BAD(anticlust_problem_allow_subset(context, problem), "");
    BAD(anticlust_problem_set_group_names(context, problem, (const char *[]){"a", NULL}), "");
    REQUIRE_SAME(sizes_of(12, 2, knee_labels(solve(problem))), ((int32_t[]){6, 6}), 2);
}

/* The first problem is NULL, and the second has no groups yet. */
START_TEST(problems_that_are_not_ready)
{
    anticlust_problem *problem = _i ? new_problem(twelve_items()) : NULL;
    int32_t labels[12] = {0};
    uint64_t fingerprint;
    BAD(anticlust_problem_set_group_names(context, problem, (const char *[]){"a"}), "");
    BAD(anticlust_problem_add_rule(context, problem, ANTICLUST_APART, NULL, 2, PAIR), "");
    BAD(anticlust_problem_add_quota(context, problem, NULL, 2, PAIR, 0, 1), "");
    BAD(anticlust_problem_add_placement(context, problem, ANTICLUST_FIXED, NULL, 0, 1, PAIR), "");
    BAD(anticlust_problem_add_sum(context, problem, NULL, 2, PAIR, PAIR, 0, 1), "");
    BAD(anticlust_problem_add_distance_term(context, problem, NULL, twelve_items(), 1), "");
    BAD(anticlust_problem_add_cost_term(context, problem, NULL, NUMBERS, 1, 0), "");
    BAD(anticlust_problem_add_group_term(context, problem, NULL, size_of_group, NULL, 1, 0), "");
    BAD(anticlust_problem_weigh_objective(context, NULL, 1), "");
    BAD(anticlust_problem_add_start(context, problem, labels), "");
    BAD(anticlust_problem_fingerprint(context, problem, &fingerprint), "");
    NOT_MADE(result, ARGUMENT, "", anticlust_solve, problem);
    NOT_MADE(result, ARGUMENT, "", anticlust_score, problem, labels);
    BAD(anticlust_problem_allow_subset(context, NULL), "");
    BAD(anticlust_problem_set_groups(context, NULL, 2), "");
    BAD(anticlust_problem_set_sizes(context, NULL, 2, PAIR), "");
    BAD(anticlust_problem_set_size_range(context, NULL, 1, 2), "");
    BAD(anticlust_problem_set_capacities(context, NULL, 2, PAIR), "");
    BAD(anticlust_problem_set_size_limits(context, NULL, 2, PAIR, PAIR), "");
}

START_TEST(rules)
{
    anticlust_problem *problem = even_problem(twelve_items(), 3);
    BAD(anticlust_problem_add_rule(context, problem, ANTICLUST_FIXED, NULL, 2, PAIR), "6");
    BAD(anticlust_problem_add_rule(context, problem, -1, NULL, 2, PAIR), "-1");
    BAD(anticlust_problem_add_rule(context, problem, 0, NULL, -2, PAIR), "-2");
    BAD(anticlust_problem_add_rule(context, problem, 0, NULL, 2, NULL), "");
    BAD(anticlust_problem_add_rule(context, problem, 0, NULL, 2, (int32_t[]){0, 12}), "12");
    BAD(anticlust_problem_add_rule(context, problem, 0, NULL, 3, (int32_t[]){3, 0, 3}), "row 4");
    BAD(anticlust_problem_add_quota(context, problem, NULL, 2, PAIR, 2, 1), "2|1");
    BAD(anticlust_problem_add_quota(context, problem, NULL, 2, PAIR, -1, 1), "-1");
    BAD(anticlust_problem_add_placement(context, problem, ANTICLUST_APART, NULL, 0, 1, PAIR), "");
    BAD(anticlust_problem_add_placement(context, problem, ANTICLUST_FIXED, NULL, 0, 2, PAIR), "");
    BAD(anticlust_problem_add_placement(context, problem, ANTICLUST_ALLOW, NULL, 12, 2, PAIR),
        "12");
    BAD(anticlust_problem_add_placement(context, problem, ANTICLUST_ALLOW, NULL, 0, 1, NULL), "");
    BAD(anticlust_problem_add_placement(context, problem, ANTICLUST_FORBID, NULL, 0, 1,
                                        (int32_t[]){3}),
        "3");
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, 0, NULL));
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, 5, items_from(0, 5)));
    anticlust_result *result = solve(problem);
    int32_t last_rule = -1;
    for (int32_t f = 0; f < anticlust_result_findings(result); f++)
        last_rule = (int32_t)fmax(last_rule, anticlust_result_finding_rule(result, f));
    ck_assert_msg(last_rule == 1, "a refused rule was given a number");
}

START_TEST(sums)
{
    anticlust_problem *problem = even_problem(twelve_items(), 3);
    const int32_t largest[] = {500000000, -500000000};
    BAD(anticlust_problem_add_sum(context, problem, NULL, 2, NULL, PAIR, 0, 1), "items");
    BAD(anticlust_problem_add_sum(context, problem, NULL, 2, PAIR, NULL, 0, 1), "amounts");
    BAD(anticlust_problem_add_sum(context, problem, NULL, -2, PAIR, PAIR, 0, 1), "-2");
    BAD(anticlust_problem_add_sum(context, problem, NULL, 2, (int32_t[]){0, 12}, PAIR, 0, 1), "12");
    BAD(anticlust_problem_add_sum(context, problem, NULL, 2, (int32_t[]){3, 3}, PAIR, 0, 1),
        "row 4");
    BAD(anticlust_problem_add_sum(context, problem, NULL, 2, PAIR, PAIR, -1, -2), "-1|-2");
    BAD(anticlust_problem_add_rule(context, problem, ANTICLUST_SUM, NULL, 2, PAIR), "10");
    REFUSED(anticlust_problem_add_sum(context, problem, NULL, 2, PAIR,
                                      (int32_t[]){500000001, -500000000}, 0, 1),
            LIMIT, "1000000001");
    REFUSED(anticlust_problem_add_sum(context, problem, NULL, 2, PAIR,
                                      (int32_t[]){INT32_MIN, INT32_MIN}, 0, 1),
            LIMIT, "4294967296");
    ck_assert_int_eq(anticlust_problem_rules(problem), 0);
    OK(anticlust_problem_add_sum(context, problem, NULL, 2, PAIR, largest, 0, INT32_MAX));
    const int32_t *labels = knee_labels(solve(problem));
    ck_assert_int_eq(labels[0], labels[1]);
}

START_TEST(terms)
{
    anticlust_distance *distance = twelve_items();
    anticlust_problem *problem = even_problem(distance, 3);
    double costs[36] = {0};
    const double too_large[] = {NAN, INFINITY, 2e100, -2e100};
    for (int32_t i = 0; i < COUNT(too_large); i++) {
        double weight = too_large[i] / 1e50;
        BAD(anticlust_problem_weigh_objective(context, problem, weight), "weight");
        BAD(anticlust_problem_add_distance_term(context, problem, NULL, distance, weight),
            "weight");
        BAD(anticlust_problem_add_cost_term(context, problem, NULL, costs, weight, 0), "weight");
        BAD(anticlust_problem_add_group_term(context, problem, NULL, size_of_group, NULL, weight,
                                             0),
            "weight");
        REFUSED(anticlust_problem_add_cost_term(context, problem, NULL,
                                                (double[36]){[13] = too_large[i]}, 1, 0),
                DATA, "row 5|group 2");
    }
    for (int32_t rank = -1; rank <= ANTICLUST_MAX_RANK + 1; rank += ANTICLUST_MAX_RANK + 2) {
        BAD(anticlust_problem_add_cost_term(context, problem, NULL, costs, 1, rank), "rank");
        BAD(anticlust_problem_add_group_term(context, problem, NULL, size_of_group, NULL, 1, rank),
            "rank");
    }
    BAD(anticlust_problem_add_distance_term(context, problem, NULL, NULL, 1), "distance");
    BAD(anticlust_problem_add_distance_term(context, problem, NULL, random_points(11), 1), "11|12");
    BAD(anticlust_problem_add_cost_term(context, problem, NULL, NULL, 1, 0), "costs");
    BAD(anticlust_problem_add_group_term(context, problem, NULL, NULL, NULL, 1, 0), "callback");
    /* No refused term has taken a number. */
    for (int32_t t = 0; t < ANTICLUST_MAX_TERMS; t++) {
        costs[0] = t;
        OK(anticlust_problem_add_cost_term(context, problem, NULL, costs, 1,
                                           t % (ANTICLUST_MAX_RANK + 1)));
    }
    REFUSED(anticlust_problem_add_distance_term(context, problem, NULL, distance, 1), LIMIT, "64");
    anticlust_result *result = score(problem, SCRATCH(int32_t, 12));
    for (int32_t t = 0; t < ANTICLUST_MAX_TERMS; t++)
        REQUIRE_CLOSE(anticlust_result_term(result, 0, t), -t);
    ck_assert_double_nan(anticlust_result_term(result, 0, ANTICLUST_MAX_TERMS));
    ck_assert_double_nan(anticlust_result_term(result, 0, -1));
    ck_assert_double_nan(anticlust_result_term(result, 1, 0));
    ck_assert_int_ne(knee_labels(solve(problem))[0], 0);
}

START_TEST(solving_and_scoring)
{
    anticlust_problem *problem = even_problem(distance_of_matrix(12, random_matrix(12, 1, 9)), 3);
    int32_t labels[12] = {[4] = 7};
    BAD(anticlust_solve(context, problem, NULL), "");
    BAD(anticlust_score(context, problem, SCRATCH(int32_t, 12), NULL), "");
    BAD(anticlust_problem_fingerprint(context, problem, NULL), "");
    BAD(anticlust_problem_add_start(context, problem, NULL), "");
    BAD(anticlust_problem_add_start(context, problem, labels), "7|3");
    NOT_MADE(result, ARGUMENT, "", anticlust_score, problem, NULL);
    NOT_MADE(result, ARGUMENT, "row 5|7|3", anticlust_score, problem, labels);
    anticlust_result *result;
    set_options("objective=variance");
    ck_assert(anticlust_solve(context, problem, &result) && !result);
    ck_assert(mentions(anticlust_message(context), "variance"));
}

/* First with NULL, then with an index below and above the range. */
START_TEST(result_getters)
{
    anticlust_result *result = _i ? solve(even_problem(twelve_items(), 3)) : NULL;
    int32_t index = (int32_t[]){0, -1, 99}[_i];
    ck_assert(!anticlust_result_labels(result, index) && !anticlust_result_origin(result, index));
    ck_assert(!anticlust_result_finding(result, index) &&
              !anticlust_result_finding_rule(result, index));
    ck_assert_double_nan(anticlust_result_value(result, index, 0));
    ck_assert_double_nan(anticlust_result_value(result, 0, index));
    ck_assert_double_nan(anticlust_result_estimate(result, index, 0));
    ck_assert_double_nan(anticlust_result_estimate(result, 0, index));
    ck_assert_double_nan(anticlust_result_term(result, index, 0));
    ck_assert_double_nan(anticlust_result_term(result, 0, index));
    ck_assert_double_nan(anticlust_result_bound(result, index));
    ck_assert_double_nan(anticlust_result_figure(result, index));
}

START_TEST(null_handles)
{
    anticlust_context_free(NULL);
    anticlust_table_free(NULL);
    anticlust_distance_free(NULL);
    anticlust_archive_free(NULL);
    anticlust_problem_free(NULL);
    anticlust_result_free(NULL);
    anticlust_cancel(NULL);
    anticlust_set_progress(NULL, NULL, NULL);
    anticlust_shuffle(1, 1, 5, NULL);
    ck_assert(!anticlust_distance_items(NULL) && !anticlust_problem_groups(NULL));
    ck_assert(!anticlust_archive_size(NULL) && !anticlust_archive_covers(NULL, NUMBERS));
    ck_assert(!anticlust_archive_values(NULL, 0) && !anticlust_archive_labels(NULL, 0));
    ck_assert(!anticlust_result_points(NULL) && !anticlust_result_findings(NULL));
    ck_assert(anticlust_archive_knee(NULL) <= 0 && anticlust_result_knee(NULL) <= 0);
    ck_assert_str_eq(anticlust_message(NULL), "");
    ck_assert_str_eq(anticlust_warnings(NULL), "");
}

Suite *arguments_suite(void)
{
    Suite *suite = suite_create("arguments");
    TCase *tests = add_case(suite, "arguments");
    tcase_add_test(tests, contexts);
    tcase_add_test(tests, tables);
    tcase_add_test(tests, making_distances);
    tcase_add_test(tests, reading_distances);
    tcase_add_test(tests, archives);
    tcase_add_test(tests, one_call_searches);
    tcase_add_test(tests, setting_groups);
    tcase_add_loop_test(tests, problems_that_are_not_ready, 0, 2);
    tcase_add_test(tests, rules);
    tcase_add_test(tests, sums);
    tcase_add_test(tests, terms);
    tcase_add_test(tests, solving_and_scoring);
    tcase_add_loop_test(tests, result_getters, 0, 3);
    tcase_add_test(tests, null_handles);
    return suite;
}
