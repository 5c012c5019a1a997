/* Floors under the quality of the default search, on synthetic problems at default effort. */
#include "plain/results.h"
#include "suites.h"

static anticlust_distance *random_pairs(int32_t items)
{
    return distance_of_matrix(items, random_matrix(items, 1, 1000));
}

static anticlust_problem *within_limits(const anticlust_distance *distance, int32_t groups)
{
    int32_t even = anticlust_distance_items(distance) / groups;
    int32_t *least = SCRATCH(int32_t, groups), *greatest = SCRATCH(int32_t, groups);
    for (int32_t g = 0; g < groups; g++) {
        least[g] = even - 2 - g % 3;
        greatest[g] = even + 2 + g % 4;
    }
    anticlust_problem *problem = new_problem(distance);
    OK(anticlust_problem_set_size_limits(context, problem, groups, least, greatest));
    return problem;
}

/* Half the rows are in blocks of two or three, and two classes are balanced. */
static anticlust_problem *with_rules(const anticlust_distance *distance, int32_t groups)
{
    int32_t n = anticlust_distance_items(distance), *order = random_order(n);
    anticlust_problem *problem = even_problem(distance, groups);
    for (int32_t first = 0, size = 2; first < n / 2; first += size, size = 5 - size)
        OK(anticlust_problem_add_rule(context, problem, ANTICLUST_TOGETHER, NULL, size,
                                      items_from(first, size)));
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_BALANCE, NULL, n / 10, order));
    OK(anticlust_problem_add_rule(context, problem, ANTICLUST_BALANCE, NULL, n / 3, order + n / 2));
    return problem;
}

static anticlust_problem *half_left_out(const anticlust_distance *distance, int32_t groups)
{
    int32_t *sizes = SCRATCH(int32_t, groups);
    for (int32_t g = 0; g < groups; g++)
        sizes[g] = anticlust_distance_items(distance) / 2 / groups;
    anticlust_problem *problem = new_problem(distance);
    OK(anticlust_problem_allow_subset(context, problem));
    OK(anticlust_problem_set_sizes(context, problem, groups, sizes));
    return problem;
}

typedef struct {
    const char *name, *options;
    anticlust_distance *(*data)(int32_t items);
    anticlust_problem *(*grouping)(const anticlust_distance *distance, int32_t groups);
    int32_t items, groups;
} trial;

/* Too little for any matrix of these rows. */
#define NO_MATRIX "memory=100K"

/* The gain is the share by which the best diversity passes that of chance. Each floor lies below
 * the worst that release 1.0 reached with seeds 1 to 8, by half the range of those eight or by
 * 0.1%, whichever is more. That leaves room for an equal search that draws other numbers. */
static const struct {
    trial trial;
    double gain, dispersion;
} FRONTS[] = {
    {{"mixed", "", random_mixed_rows, even_problem, 200, 10}, 0.04166, 0.3779},
    {{"Euclidean", "distance=euclidean", random_points, even_problem, 120, 4}, 0.01996, 0.265},
    {{"a random matrix", "", random_pairs, even_problem, 120, 10}, 0.4166, 236},
    {{"size limits", "", random_pairs, within_limits, 120, 10}, 0.5288, 257.5},
    {{"rules", "", random_mixed_rows, with_rules, 180, 6}, 0.0255, 0.2033},
    {{"pairs", "distance=euclidean", random_points, even_problem, 150, 75}, 0.4137, 0.8763},
    {{"fives", "", random_mixed_rows, even_problem, 150, 30}, 0.1599, 0.5089},
    {{"a subset", "", random_mixed_rows, half_left_out, 120, 4}, 0.1039, 0.4294},
    {{"mixed, no matrix", NO_MATRIX, random_mixed_rows, even_problem, 500, 10}, 0.01725, 0.2981},
    {{"fives, no matrix", "distance=euclidean " NO_MATRIX, random_points, even_problem, 300, 60},
     0.1496,
     0.706},
    {{"rules, no matrix", NO_MATRIX, random_mixed_rows, with_rules, 360, 12}, 0.02732, 0.1626},
};

/* Imbalance varies far more with the seed, so each ceiling is 1.5 times the worst of the eight. */
static const struct {
    trial trial;
    double imbalance;
} MEANS[] = {
    {{"kplus", "objective=kplus", random_points, even_problem, 150, 10}, 0.00046},
    {{"kplus, no matrix", "objective=kplus " NO_MATRIX, random_points, even_problem, 400, 20},
     0.00024},
    {{"kplus, rules", "objective=kplus", random_points, with_rules, 120, 6}, 0.0005},
};

static anticlust_distance *prepare(const trial *job)
{
    seed_random(1);
    set_options("threads=1 seed=1 %s", job->options);
    return job->data(job->items);
}

static anticlust_result *attempt(const trial *job, const anticlust_distance *distance)
{
    anticlust_result *result = solve(job->grouping(distance, job->groups));
    REQUIRE(has_partition(result), "%s: no partition", job->name);
    REQUIRE(!mentions(job->options, NO_MATRIX) ||
                anticlust_result_figure(result, ANTICLUST_FIGURE_MATRIX_FREE) == 1,
            "%s: a matrix was stored", job->name);
    return result;
}

/* The mean diversity of random, equal groups of as many rows as `labels` places. */
static double by_chance(const trial *job, const anticlust_distance *distance, const int32_t *labels)
{
    double n = job->items, placed = 0, sum = 0, *matrix = matrix_of(distance);
    for (int32_t i = 0; i < job->items; i++)
        placed += labels[i] >= 0;
    for (int32_t cell = 0; cell < job->items * job->items; cell++)
        sum += matrix[cell];
    return sum / (n * (n - 1)) * placed * (placed / job->groups - 1) / 2;
}

START_TEST(both_ends_of_the_front_reach_their_floors)
{
    const trial *job = &FRONTS[_i].trial;
    const anticlust_distance *distance = prepare(job);
    const anticlust_result *result = attempt(job, distance);
    double chance = by_chance(job, distance, knee_labels(result));
    double gain = anticlust_result_value(result, 0, ANTICLUST_DIVERSITY) / chance - 1;
    double dispersion =
        anticlust_result_value(result, anticlust_result_points(result) - 1, ANTICLUST_DISPERSION);
    REQUIRE(gain >= FRONTS[_i].gain && dispersion >= FRONTS[_i].dispersion,
            "%s: the gain is %.6g for a floor of %g, and the dispersion %.6g for %g", job->name,
            gain, FRONTS[_i].gain, dispersion, FRONTS[_i].dispersion);
}

START_TEST(imbalance_stays_under_its_ceiling)
{
    const trial *job = &MEANS[_i].trial;
    double imbalance = anticlust_result_value(attempt(job, prepare(job)), 0, ANTICLUST_IMBALANCE);
    REQUIRE(imbalance <= MEANS[_i].imbalance, "%s: the imbalance is %.6g for a ceiling of %g",
            job->name, imbalance, MEANS[_i].imbalance);
}

Suite *quality_suite(void)
{
    Suite *suite = suite_create("quality");
    TCase *tests = add_case(suite, "floors");
    tcase_add_loop_test(tests, both_ends_of_the_front_reach_their_floors, 0, COUNT(FRONTS));
    tcase_add_loop_test(tests, imbalance_stays_under_its_ceiling, 0, COUNT(MEANS));
    return suite;
}
