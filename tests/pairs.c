/* Groups of two, on more rows than the library enumerates, against a plain recursion on sets. */
#include "plain/results.h"
#include "suites.h"

enum { VERTICES = 24 }; /* of an odd number of rows, the last vertex stands for staying alone */

typedef struct {
    int32_t items;
    const double *matrix;
    bool barred[VERTICES][VERTICES];
    double threshold;
    bool widest;  /* it seeks the largest dispersion, and not the largest sum */
    float *known; /* 2 more than each set's best, which is -1 if there is none; or 0 */
} pairing;

static double best_of(pairing *pairs, uint32_t left)
{
    if (!left)
        return pairs->widest ? INFINITY : 0;
    /* The first vertex is in no set but the whole. */
    float *known = &pairs->known[left & 1 ? 0 : left >> 1];
    if (*known != 0)
        return *known - 2;
    int32_t first = __builtin_ctz(left);
    double best = -1;
    for (int32_t other = first + 1; other < VERTICES; other++) {
        if (!(left >> other & 1) || pairs->barred[first][other])
            continue;
        bool alone = other == pairs->items;
        double gap = alone ? INFINITY : pairs->matrix[first * pairs->items + other];
        double rest =
            gap < pairs->threshold ? -1 : best_of(pairs, left ^ 1U << first ^ 1U << other);
        if (rest >= 0)
            best = fmax(best, pairs->widest ? fmin(gap, rest) : rest + (alone ? 0 : gap));
    }
    *known = (float)best + 2;
    return best;
}

static double best_matching(pairing pairs, bool widest, double threshold)
{
    pairs.widest = widest;
    pairs.threshold = threshold;
    pairs.known = calloc((size_t)1 << (VERTICES - 1), sizeof *pairs.known);
    REQUIRE(pairs.known, "out of memory");
    double best = best_of(&pairs, (1U << VERTICES) - 1);
    free(pairs.known);
    return best;
}

static void bar_some_pairs(pairing *pairs, anticlust_problem *problem)
{
    for (int32_t first = 0; first < pairs->items; first++)
        for (int32_t other = first + 1; other < pairs->items; other++)
            if (random_chance(0.3)) {
                pairs->barred[first][other] = true;
                OK(anticlust_problem_add_rule(context, problem, ANTICLUST_APART, NULL, 2,
                                              (int32_t[]){first, other}));
            }
}

START_TEST(both_ends_of_the_front_are_the_best_and_proved)
{
    seed_random((uint64_t)_i);
    pairing pairs = {.items = VERTICES - _i % 2};
    pairs.matrix = random_matrix(pairs.items, 1, _i % 3 ? 999 : 9);
    anticlust_problem *problem =
        even_problem(distance_of_matrix(pairs.items, pairs.matrix), VERTICES / 2);
    if (_i / 2 % 2)
        bar_some_pairs(&pairs, problem);
    set_options("diversity=sum restarts=1");
    anticlust_result *result = solve(problem);
    int32_t last = anticlust_result_points(result) - 1;
    double diversity = best_matching(pairs, false, 0), dispersion = best_matching(pairs, true, 0);
    REQUIRE_CLOSE(anticlust_result_value(result, 0, ANTICLUST_DIVERSITY), diversity);
    REQUIRE_CLOSE(anticlust_result_bound(result, ANTICLUST_DIVERSITY), diversity);
    REQUIRE_CLOSE(anticlust_result_value(result, last, ANTICLUST_DISPERSION), dispersion);
    REQUIRE_CLOSE(anticlust_result_bound(result, ANTICLUST_DISPERSION), dispersion);
    REQUIRE_CLOSE(anticlust_result_value(result, last, ANTICLUST_DIVERSITY),
                  best_matching(pairs, false, dispersion));
}

Suite *pairs_suite(void)
{
    Suite *suite = suite_create("pairs");
    add_seeded_test(add_case(suite, "matching"), both_ends_of_the_front_are_the_best_and_proved,
                    12);
    return suite;
}
