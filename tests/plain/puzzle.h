/* A problem as plain data, a rule checker for it, and its true answers by enumeration. */
#ifndef TESTS_PLAIN_PUZZLE_H
#define TESTS_PLAIN_PUZZLE_H

#include "plain/front.h"
#include "plain/objectives.h"

enum { MOST_GROUPS = 32, MOST_RULES = 400, QUOTA = 9, RULE_KINDS };

typedef enum { EVEN, SIZES, SIZE_RANGE, CAPACITIES, SIZE_LIMITS, SIZINGS } sizing;

typedef enum { FRONT, DIVERSITY, DISPERSION, VARIANCE, KPLUS, OBJECTIVES } objective;
extern const char *const OBJECTIVE_NAMES[OBJECTIVES];

typedef struct {
    int32_t kind; /* one of the header's, or QUOTA */
    int32_t count;
    const int32_t *items;
    int32_t least, greatest; /* of a quota */
    uint32_t groups;         /* of a placement, one bit for each */
} rule;

typedef struct {
    int32_t items, groups;
    anticlust_distance *distance;
    const double *matrix;
    objective objective;
    bool averaged;
    plain_table features; /* for variance and kplus */
    sizing sizing;
    bool subset;
    int32_t least[MOST_GROUPS], greatest[MOST_GROUPS]; /* the sizes that are valid */
    int32_t rule_count;
    rule rules[MOST_RULES];
} puzzle;

/* ---- Making one (puzzle.c) ---- */

/* Random data and groups, with no rule yet. Sets the options that define the objective. */
puzzle *random_puzzle(int32_t items, int32_t most_groups, objective goal);

/* A partition with valid sizes. */
int32_t *random_partition(const puzzle *problem);

/* Adds random rules: only those that `planted` keeps, unless it is NULL. */
void add_random_rules(puzzle *problem, int32_t count, const int32_t *planted);

anticlust_problem *problem_for(const puzzle *problem);

/* The puzzle in words, for a failure's message. */
const char *describe(const puzzle *problem);

/* ---- Judging partitions (judge.c) ---- */

bool keeps_sizes(const puzzle *problem, const int32_t *labels);
bool keeps_rule(const puzzle *problem, const rule *kept, const int32_t *labels);
bool is_valid(const puzzle *problem, const int32_t *labels);

/* A value for each of the header's measures; NaN where the puzzle has none. */
enum { MEASURES = ANTICLUST_REPEATS + 1 };
typedef struct {
    double of[MEASURES];
    double drift; /* what variance and kplus minimise: see sums_of_squares */
} measures;

measures measure(const puzzle *problem, const int32_t *labels);

/* The one or two values that the objective maximises. */
plain_point point_for(const puzzle *problem, measures values);

typedef struct {
    int64_t valid;     /* how many partitions are */
    measures greatest; /* over all of them */
    double fewest_repeats;
    plain_front front; /* over those with the fewest repeats */
} truth;

truth enumerate(const puzzle *problem);

/* The same over the partitions with at most this many repeats; NaN allows any number. */
truth enumerate_up_to(const puzzle *problem, double most_repeats);

#endif
