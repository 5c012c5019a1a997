/* Solving, and what must hold of every result. */
#ifndef TESTS_PLAIN_RESULTS_H
#define TESTS_PLAIN_RESULTS_H

#include "plain/puzzle.h"

/* REQUIRE, with the puzzle in the message. */
#define REQUIRE_OF(problem, condition, format, ...)                                                \
    REQUIRE(condition, format ": %s", __VA_ARGS__, describe(problem))

anticlust_problem *new_problem(const anticlust_distance *distance);
anticlust_problem *even_problem(const anticlust_distance *distance, int32_t groups);
anticlust_problem *sized_problem(const anticlust_distance *distance, int32_t groups,
                                 const int32_t *sizes);
anticlust_result *solve(const anticlust_problem *problem);
anticlust_result *score(const anticlust_problem *problem, const int32_t *labels);

/* The items first, first + 1, ... */
int32_t *items_from(int32_t first, int32_t count);

const int32_t *knee_labels(const anticlust_result *result);
bool has_partition(const anticlust_result *result);

/* All the findings, one on each line. */
const char *findings_of(const anticlust_result *result);

/* `value` reaches `target`, but for rounding. */
bool reaches(double value, double target);

/* The values reported are those of the labels, and no bound lies below them. */
void require_true_values(const puzzle *problem, const anticlust_result *result, int32_t point);

/* That, and every point is valid and beaten by no other. */
void require_sound_points(const puzzle *problem, const anticlust_result *result);

/* No bound lies below the values of a valid partition, unless that is worse on a wish. */
void require_bounds_reach(const puzzle *problem, const anticlust_result *result, measures values);

/* The same whatever their wishes. */
void require_bounds_above(const puzzle *problem, const anticlust_result *result, measures values);

/* Whether some point is as good as `target` on the objective. */
bool front_reaches(const puzzle *problem, const anticlust_result *result, plain_point target);

void require_equal_results(const anticlust_result *first, const anticlust_result *second,
                           int32_t items);

#endif
