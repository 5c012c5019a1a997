/* A start that breaks a rule is repaired, and built on. */
#include "plain/results.h"
#include "suites.h"

enum { GROUPS = 6 };

static const struct {
    int32_t items;
    const char *options;
} SETTINGS[] = {{60, "method=auto"}, {60, "method=anneal"}, {720, "memory="}, {720, "memory=2M"}};

static int32_t *labels_in_turn(int32_t items)
{
    int32_t *labels = SCRATCH(int32_t, items);
    for (int32_t i = 0; i < items; i++)
        labels[i] = i % GROUPS;
    return labels;
}

/* Labels in turn break each of these, and one swap mends that. */
enum { BREACHES = 4 };
static void add_broken_rule(anticlust_problem *problem, int32_t which)
{
    const int32_t neighbours[] = {0, 1}, teammates[] = {0, GROUPS};
    if (which == 0)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_APART, NULL, 2, teammates));
    else if (which == 1)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, 2, neighbours));
    else if (which == 2)
        OK(anticlust_problem_add_placement(context, problem, ANTICLUST_FIXED, NULL, 0, 1,
                                           (int32_t[]){3}));
    else
        OK(anticlust_problem_add_sum(context, problem, NULL, 2, neighbours, (int32_t[]){2, -1}, 0,
                                     2));
}

/* Only the start knows the way: the function is flat until a group is nearly the start's. */
static double nearly_in_turn(void *user, int32_t group, int32_t count, const int32_t *items)
{
    int32_t strangers = 0;
    for (int32_t i = 0; i < count; i++)
        strangers += items[i] % GROUPS != group;
    return !user && strangers <= 2 ? 1e6 : 0;
}

START_TEST(a_start_that_breaks_one_rule_stays_mostly_the_same)
{
    seed_random(_i);
    int32_t n = SETTINGS[_i / BREACHES].items, *start = labels_in_turn(n);
    anticlust_problem *problem = even_problem(random_points(n), GROUPS);
    add_broken_rule(problem, _i % BREACHES);
    ck_assert(!has_partition(score(problem, start)));
    OK(anticlust_problem_add_group_term(context, problem, NULL, nearly_in_turn, NULL, 1,
                                        ANTICLUST_IN_TOTAL));
    OK(anticlust_problem_add_start(context, problem, start));
    set_options("objective=diversity restarts=1 %s", SETTINGS[_i / BREACHES].options);
    anticlust_result *result = solve(problem);
    const int32_t *labels = knee_labels(result);
    ck_assert(has_partition(score(problem, labels)));
    int32_t moved = 0;
    for (int32_t i = 0; i < n; i++)
        moved += labels[i] != start[i];
    ck_assert_int_le(moved, 2 * GROUPS);
    REQUIRE(mentions(findings_of(result), "Start 1 breaks|was repaired by moving 2 rows"),
            "the findings are: %s", findings_of(result));
}

START_TEST(only_the_start_that_needs_repair_is_named)
{
    anticlust_problem *problem = even_problem(random_points(60), GROUPS);
    add_broken_rule(problem, 0);
    int32_t *valid = labels_in_turn(60);
    valid[0] = 1;
    valid[1] = 0;
    OK(anticlust_problem_add_start(context, problem, valid));
    OK(anticlust_problem_add_start(context, problem, labels_in_turn(60)));
    set_options("restarts=1");
    const char *findings = findings_of(solve(problem));
    REQUIRE(mentions(findings, "Start 2|repaired") && !mentions(findings, "Start 1"),
            "the findings are: %s", findings);
}

Suite *starts_suite(void)
{
    Suite *suite = suite_create("starts");
    TCase *tests = add_case(suite, "starts");
    tcase_add_loop_test(tests, a_start_that_breaks_one_rule_stays_mostly_the_same, 0,
                        BREACHES * COUNT(SETTINGS));
    tcase_add_test(tests, only_the_start_that_needs_repair_is_named);
    return suite;
}
