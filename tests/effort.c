/* How long a search goes on: deadlines, targets, and the work that threads can share. */
#include "plain/results.h"
#include "suites.h"

/* The first searches a whole model, and the others go by windows or match means. */
static const char *const SEARCHES[] = {"objective=front", "memory=600K",
                                       "memory=600K objective=variance"};

static anticlust_problem *mixed_problem(int32_t items, int32_t groups)
{
    set_options("distance=euclidean");
    return even_problem(random_points(items), groups);
}

START_TEST(a_far_deadline_changes_nothing)
{
    anticlust_problem *problem = mixed_problem(_i ? 240 : 40, 8);
    set_options("restarts=2 %s", SEARCHES[_i]);
    anticlust_result *usual = solve(problem);
    set_options("deadline=100000");
    anticlust_result *watched = solve(problem);
    require_equal_results(usual, watched, _i ? 240 : 40);
    ck_assert_int_eq(anticlust_result_stop(watched), anticlust_result_stop(usual));
}

/* Neither of the efforts would end by itself. */
START_TEST(a_deadline_ends_the_search_with_a_partition)
{
    anticlust_problem *problem = mixed_problem(240, 8);
    set_options("deadline=0.5 %s %s", SEARCHES[_i / 2],
                _i % 2 ? "time=100000" : "restarts=100000000");
    anticlust_result *result = solve(problem);
    ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_TIME);
    const int32_t *sizes = sizes_of(240, 8, knee_labels(result));
    for (int32_t g = 0; g < 8; g++)
        ck_assert_int_eq(sizes[g], 30);
}

typedef struct {
    double total, dispersion; /* the last that were read */
    bool fell;
} readings;

static int32_t stop_at_any_value(void *user, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    readings *seen = user;
    double total = anticlust_best_so_far(context, ANTICLUST_TOTAL);
    double dispersion = anticlust_best_so_far(context, ANTICLUST_DISPERSION);
    *seen = (readings){total, dispersion,
                       seen->fell || total < seen->total || dispersion < seen->dispersion};
    return !isnan(total) && !isnan(dispersion);
}

static const char *const WATCHED[] = {"method=auto", "method=mbpi", "method=bils"};

START_TEST(the_result_is_as_good_as_the_callback_was_told)
{
    anticlust_problem *problem = mixed_problem(240, 8);
    readings seen = {NAN, NAN, false};
    anticlust_set_progress(context, stop_at_any_value, &seen);
    set_options("threads=2 restarts=100000000 %s", WATCHED[_i]);
    anticlust_result *result = solve(problem);
    int32_t last = anticlust_result_points(result) - 1;
    ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_CANCELLED);
    ck_assert(seen.total > 0 && seen.dispersion > 0 && !seen.fell);
    ck_assert(reaches(anticlust_result_value(result, 0, ANTICLUST_TOTAL), seen.total));
    ck_assert(reaches(anticlust_result_value(result, last, ANTICLUST_DISPERSION), seen.dispersion));
    ck_assert(isnan(anticlust_best_so_far(context, ANTICLUST_TOTAL)));
}

START_TEST(many_restarts_make_work_for_many_threads)
{
    anticlust_problem *problem = mixed_problem(30, 5);
    set_options("method=anneal restarts=200 threads=1 objective=%s", _i ? "front" : "diversity");
    anticlust_result *alone = solve(problem);
    set_options("threads=32");
    anticlust_result *shared = solve(problem);
    require_equal_results(alone, shared, 30);
    double parallelism = anticlust_result_figure(alone, ANTICLUST_FIGURE_PARALLELISM);
    ck_assert_double_eq(anticlust_result_figure(shared, ANTICLUST_FIGURE_PARALLELISM), parallelism);
    ck_assert_double_gt(parallelism, 8);
}

Suite *effort_suite(void)
{
    Suite *suite = suite_create("effort");
    TCase *tests = add_threaded_case(suite, "ending");
    tcase_add_loop_test(tests, a_far_deadline_changes_nothing, 0, COUNT(SEARCHES));
    tcase_add_loop_test(tests, a_deadline_ends_the_search_with_a_partition, 0, 4);
    tcase_add_loop_test(tests, the_result_is_as_good_as_the_callback_was_told, 0, COUNT(WATCHED));
    tcase_add_loop_test(add_threaded_case(suite, "sharing"),
                        many_restarts_make_work_for_many_threads, 0, 2);
    return suite;
}
