/* Rules from a column of codes. */
#include "plain/results.h"
#include "suites.h"

enum { ITEMS = 20, LEVELS = 8 };

static uint64_t fingerprint_of(const anticlust_problem *problem)
{
    uint64_t fingerprint;
    OK(anticlust_problem_fingerprint(context, problem, &fingerprint));
    return fingerprint;
}

START_TEST(they_are_the_rules_added_one_by_one)
{
    seed_random(_i);
    const anticlust_distance *distance = random_points(ITEMS);
    anticlust_problem *at_once = even_problem(distance, 4), *singly = even_problem(distance, 4);
    int32_t kind = _i % (ANTICLUST_AVOID + 1), fewest = random_between(1, 3);
    int32_t codes[ITEMS], added = 0;
    for (int32_t i = 0; i < ITEMS; i++)
        codes[i] = random_between(-1, LEVELS - 1);
    for (int32_t level = 0; level < LEVELS; level++) {
        int32_t items[ITEMS], count = 0;
        for (int32_t i = 0; i < ITEMS; i++)
            if (codes[i] == level)
                items[count++] = i;
        if (count < fewest)
            continue;
        OK(anticlust_problem_add_rule(context, singly, kind, NULL, count, items));
        added++;
    }
    OK(anticlust_problem_add_rules(context, at_once, kind, codes, LEVELS, fewest, NULL, NULL));
    ck_assert_int_eq(anticlust_problem_rules(at_once), added);
    ck_assert_uint_eq(fingerprint_of(at_once), fingerprint_of(singly));
}

START_TEST(each_is_named_after_its_value)
{
    anticlust_problem *problem = even_problem(random_points(4), 2);
    OK(anticlust_problem_add_rules(context, problem, ANTICLUST_TOGETHER, (int32_t[]){1, 1, 0, -1},
                                   2, 2, "site = ", (const char *[]){"north", "south"}));
    const anticlust_result *result = score(problem, (int32_t[]){0, 1, 0, 1});
    ck_assert(mentions(findings_of(result), "site = south: row 1 and row 2"));
    ck_assert_int_eq(anticlust_result_finding_rule(result, 0), 0);
}

START_TEST(bad_arguments_add_nothing)
{
    const anticlust_distance *distance = random_points(2);
    anticlust_problem *problem = even_problem(distance, 2);
    const int32_t codes[] = {0, 1};
    REFUSED(anticlust_problem_add_rules(context, new_problem(distance), 0, codes, 2, 1, "", NULL),
            ARGUMENT, "no groups");
    REFUSED(anticlust_problem_add_rules(context, problem, ANTICLUST_FIXED, codes, 2, 9, "", NULL),
            ARGUMENT, "kind of rule");
    REFUSED(anticlust_problem_add_rules(context, problem, 0, NULL, 2, 1, "", NULL), ARGUMENT,
            "'codes'");
    REFUSED(anticlust_problem_add_rules(context, problem, 0, codes, 1, 1, "", NULL), ARGUMENT,
            "row 2|code 1");
    REFUSED(anticlust_problem_add_rules(context, problem, 0, codes, -1, 1, "", NULL), ARGUMENT,
            "-1 levels");
    REFUSED(anticlust_problem_add_rules(context, problem, 0, codes, 2, 0, "", NULL), ARGUMENT,
            "'fewest'");
    REFUSED(anticlust_problem_add_rules(context, problem, 0, codes, 2, 1, "",
                                        (const char *[]){"a", NULL}),
            ARGUMENT, "name 2");
    OK(anticlust_problem_add_rules(context, problem, 0, (int32_t[]){-1, -1}, 0, 1, "", NULL));
    ck_assert(!anticlust_problem_rules(problem) && !anticlust_problem_rules(NULL));
}

Suite *rule_codes_suite(void)
{
    Suite *suite = suite_create("rule codes");
    TCase *tests = add_case(suite, "rule codes");
    add_seeded_test(tests, they_are_the_rules_added_one_by_one, 24);
    tcase_add_test(tests, each_is_named_after_its_value);
    tcase_add_test(tests, bad_arguments_add_nothing);
    return suite;
}
