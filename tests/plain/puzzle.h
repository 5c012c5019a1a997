/* A problem as plain data, a rule checker for it, and its true answers by enumeration. */
#ifndef TESTS_PLAIN_PUZZLE_H
#define TESTS_PLAIN_PUZZLE_H

#include "plain/front.h"
#include "plain/objectives.h"

enum { MOST_GROUPS = 32, MOST_RULES = 400, MOST_TERMS = 8, RULE_KINDS = ANTICLUST_SUM + 1 };

typedef enum { EVEN, SIZES, SIZE_RANGE, CAPACITIES, SIZE_LIMITS, SIZINGS } sizing;

typedef enum { FRONT, DIVERSITY, DISPERSION, VARIANCE, KPLUS, OBJECTIVES } objective;
extern const char *const OBJECTIVE_NAMES[OBJECTIVES];

typedef struct {
    int32_t kind;
    int32_t count;
    const int32_t *items;
    int32_t least, greatest; /* of a quota or a sum */
    uint32_t groups;         /* of a placement, one bit for each */
    const int32_t *amounts;  /* of a sum; or of SAME, one bit for each value */
} rule;

/* The first TERM_KINDS take any weight and rank. */
typedef enum {
    DISTANCE_TERM,
    COST_TERM,
    GROUP_TERM,
    TERM_KINDS,
    CHOICES_TERM = TERM_KINDS,
    FRIENDS_TERM
} term_kind;

typedef struct {
    term_kind kind;
    double weight;
    int32_t rank;
    anticlust_distance *distance;
    double *numbers; /* the distance's matrix, the table of costs, or a trait of each item */
    int32_t width;   /* of the lists of choices or friends */
    const int32_t *lists;
} term;

typedef struct {
    int32_t items, groups;
    anticlust_distance *distance;
    const double *matrix;
    objective objective;
    bool averaged;
    plain_table features; /* for variance and kplus */
    sizing sizing;
    bool subset;
    int32_t each; /* if not 0, an item has so many groups; only tests/each.c can judge that */
    int32_t least[MOST_GROUPS], greatest[MOST_GROUPS]; /* the sizes that are valid */
    int32_t rule_count;
    rule rules[MOST_RULES];
    double objective_weight;
    int32_t avoid_after;
    int32_t term_count;
    term terms[MOST_TERMS];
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

/* ---- Its terms (terms.c) ---- */

term random_term(const puzzle *problem, term_kind kind);

/* Adds terms of any kind, sign and rank, and may weigh the objective. */
void add_random_terms(puzzle *problem, int32_t count);

void add_term_to(anticlust_problem *handle, const term *added);

/* Without its weight. */
double term_value(const puzzle *problem, const term *valued, const int32_t *labels);

/* ---- Its wishes of single items, and its rules on values (wishes.c) ---- */

term random_wish(const puzzle *problem, term_kind kind);

/* Each gets a rank of its own, and the AVOID rules any place among them. */
void add_random_wishes(puzzle *problem, int32_t count);
double wish_value(const puzzle *problem, const term *wish, const int32_t *labels);

void add_rules_on_values(puzzle *problem, int32_t count, const int32_t *planted);
anticlust_status add_same_to(anticlust_problem *handle, int32_t items, const rule *added);

/* ---- Judging partitions (judge.c) ---- */

bool keeps_sizes(const puzzle *problem, const int32_t *labels);
bool keeps_rule(const puzzle *problem, const rule *kept, const int32_t *labels);
bool is_valid(const puzzle *problem, const int32_t *labels);

/* A value for each of the header's measures; NaN where the puzzle has none. */
enum { MEASURES = ANTICLUST_TOTAL + 1 };
typedef struct {
    double of[MEASURES];
    double drift; /* what variance and kplus minimise: see sums_of_squares */
    double terms[MOST_TERMS];
    double wishes[ANTICLUST_MAX_RANK + 1]; /* each rank's weighted terms, and minus the repeats */
} measures;

measures measure(const puzzle *problem, const int32_t *labels);

/* Terms of opposite signs may cancel, so their rounding is not in proportion to their sum. */
#define SUM_ROUNDING 1e-9

/* Above 0 if the first is the better on the earliest wish on which they differ; 0 if on none. */
int32_t compare_wishes(const measures *first, const measures *second);

/* Whether the first is no worse on any wish. */
bool meets_wishes_of(const measures *first, const measures *second);

/* The one or two values that the objective maximises. */
plain_point point_for(const puzzle *problem, measures values);

typedef struct {
    int64_t valid;     /* how many partitions are */
    measures greatest; /* over all of them */
    measures wished;   /* of one that meets the wishes best */
    plain_front front; /* over those that do */
} truth;

truth enumerate(const puzzle *problem);

/* The same over the partitions that are no worse on any wish than these labels, unless NULL. */
truth enumerate_up_to(const puzzle *problem, const int32_t *labels);

#endif
