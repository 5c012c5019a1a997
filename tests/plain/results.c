#include "plain/results.h"

anticlust_problem *new_problem(const anticlust_distance *distance)
{
    anticlust_problem *problem;
    OK(anticlust_problem_new(context, distance, &problem));
    return own_problem(problem);
}

anticlust_problem *even_problem(const anticlust_distance *distance, int32_t groups)
{
    anticlust_problem *problem = new_problem(distance);
    OK(anticlust_problem_set_groups(context, problem, groups));
    return problem;
}

anticlust_problem *sized_problem(const anticlust_distance *distance, int32_t groups,
                                 const int32_t *sizes)
{
    anticlust_problem *problem = new_problem(distance);
    OK(anticlust_problem_set_sizes(context, problem, groups, sizes));
    return problem;
}

anticlust_result *solve(const anticlust_problem *problem)
{
    anticlust_result *result;
    OK(anticlust_solve(context, problem, &result));
    return own_result(result);
}

anticlust_result *score(const anticlust_problem *problem, const int32_t *labels)
{
    anticlust_result *result;
    OK(anticlust_score(context, problem, labels, &result));
    return own_result(result);
}

int32_t *items_from(int32_t first, int32_t count)
{
    int32_t *items = SCRATCH(int32_t, count);
    for (int32_t i = 0; i < count; i++)
        items[i] = first + i;
    return items;
}

bool has_partition(const anticlust_result *result)
{
    int32_t outcome = anticlust_result_outcome(result);
    return outcome == ANTICLUST_VALID || outcome == ANTICLUST_OPTIMAL;
}

const int32_t *knee_labels(const anticlust_result *result)
{
    const int32_t *labels = anticlust_result_labels(result, anticlust_result_knee(result));
    REQUIRE(has_partition(result) && labels, "the outcome is %d: %s",
            anticlust_result_outcome(result), findings_of(result));
    return labels;
}

const char *findings_of(const anticlust_result *result)
{
    size_t length = 1;
    for (int32_t f = 0; f < anticlust_result_findings(result); f++)
        length += strlen(anticlust_result_finding(result, f)) + 1;
    char *text = SCRATCH(char, length), *end = text;
    for (int32_t f = 0; f < anticlust_result_findings(result); f++)
        end = stpcpy(stpcpy(end, anticlust_result_finding(result, f)), "\n");
    return text;
}

bool reaches(double value, double target)
{
    return value >= target || value >= target - 1e-10 * fabs(target) - 1e-13;
}

static bool reaches_on(int32_t measure, double value, double target)
{
    return reaches(value + (measure == ANTICLUST_TOTAL ? SUM_ROUNDING : 0), target);
}

void require_bounds_reach(const puzzle *problem, const anticlust_result *result, measures values)
{
    measures reached = measure(problem, anticlust_result_labels(result, 0));
    if (meets_wishes_of(&values, &reached))
        require_bounds_above(problem, result, values);
}

void require_bounds_above(const puzzle *problem, const anticlust_result *result, measures values)
{
    for (int32_t m = 0; m < MEASURES; m++) {
        double bound = anticlust_result_bound(result, m);
        REQUIRE_OF(problem, isnan(bound + values.of[m]) || reaches_on(m, bound, values.of[m]),
                   "the bound %.17g on measure %d is below %.17g", bound, m, values.of[m]);
    }
}

void require_true_values(const puzzle *problem, const anticlust_result *result, int32_t point)
{
    measures expected = measure(problem, anticlust_result_labels(result, point));
    for (int32_t m = 0; m < MEASURES; m++) {
        double actual = anticlust_result_value(result, point, m), wanted = expected.of[m];
        /* The share of a total that is 0 is anyone's to define. */
        bool agree =
            isfinite(wanted)
                ? reaches_on(m, actual, wanted) && reaches_on(m, wanted, actual)
                : isnan(actual) || (m == ANTICLUST_IMBALANCE && problem->objective >= VARIANCE);
        REQUIRE_OF(problem, agree, "measure %d of point %d is %.17g, not %.17g", m, point, actual,
                   wanted);
    }
    for (int32_t t = 0; t < problem->term_count; t++) {
        double actual = anticlust_result_term(result, point, t), wanted = expected.terms[t];
        REQUIRE_OF(problem, fabs(actual - wanted) <= SUM_ROUNDING + 1e-10 * fabs(wanted),
                   "term %d of point %d is %.17g, not %.17g", t, point, actual, wanted);
    }
}

static plain_point point_at(const puzzle *problem, const anticlust_result *result, int32_t point)
{
    return point_for(problem, measure(problem, anticlust_result_labels(result, point)));
}

void require_sound_points(const puzzle *problem, const anticlust_result *result)
{
    int32_t points = anticlust_result_points(result), knee = anticlust_result_knee(result);
    REQUIRE_OF(problem, knee >= 0 && knee < points && (problem->objective == FRONT || points == 1),
               "the knee is %d of %d points", knee, points);
    for (int32_t p = 0; p < points; p++) {
        const int32_t *labels = anticlust_result_labels(result, p);
        REQUIRE_OF(problem, is_valid(problem, labels), "point %d breaks a rule", p);
        require_true_values(problem, result, p);
        measures these = measure(problem, labels), knees = measure(problem, knee_labels(result));
        require_bounds_above(problem, result, these);
        REQUIRE_OF(problem, compare_wishes(&these, &knees) == 0,
                   "point %d and the knee differ on a wish", p);
        plain_point here = point_at(problem, result, p),
                    before = point_at(problem, result, p - (p > 0));
        REQUIRE_OF(problem,
                   !p || (before.values[0] > here.values[0] && before.values[1] < here.values[1]),
                   "point %d is dominated or out of order", p);
    }
}

bool front_reaches(const puzzle *problem, const anticlust_result *result, plain_point target)
{
    for (int32_t p = 0; p < anticlust_result_points(result); p++) {
        plain_point point = point_at(problem, result, p);
        if (reaches(point.values[0] + (problem->term_count ? SUM_ROUNDING : 0), target.values[0]) &&
            reaches(point.values[1], target.values[1]))
            return true;
    }
    return false;
}

void require_equal_results(const anticlust_result *first, const anticlust_result *second,
                           int32_t items)
{
    ck_assert_int_eq(anticlust_result_outcome(first), anticlust_result_outcome(second));
    ck_assert_int_eq(anticlust_result_points(first), anticlust_result_points(second));
    for (int32_t p = 0; p < anticlust_result_points(first); p++) {
        REQUIRE_SAME(anticlust_result_labels(first, p), anticlust_result_labels(second, p), items);
        for (int32_t m = 0; m < MEASURES; m++) {
            REQUIRE_WITHIN(anticlust_result_value(first, p, m),
                           anticlust_result_value(second, p, m), 0);
            REQUIRE_WITHIN(anticlust_result_bound(first, m), anticlust_result_bound(second, m), 0);
        }
    }
}
