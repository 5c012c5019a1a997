/* The kinds of rule. Compiling, repairing, refuting, encoding and wording know a rule only by its
 * row in the table of kinds.c. The verifier alone has its own check of each. */
#ifndef AC_KIND_H
#define AC_KIND_H

#include "rules/spec.h"

/* What a rule is compiled into. */
enum ac_rule_form {
    AC_JOINS,    /* its items become one unit */
    AC_REQUIRES, /* its items' units may not be left out */
    AC_PINS,     /* its item's unit has one group, and never moves */
    AC_ALLOWS,   /* its item's unit may enter only the groups listed */
    AC_FORBIDS,  /* or only the others */
    AC_COUNTS,   /* a counter: the sum of its items' amounts in each group */
    AC_SHARES    /* a counter of dissenters, and the tallies that it comes from: see kinds/same.c */
};

typedef struct {
    int32_t least, greatest;
} ac_range;

enum { AC_NO_COUNT = INT32_MIN };

typedef struct ac_rule_kind ac_rule_kind;

typedef struct {
    const ac_rule_kind *kind;
    int32_t rule;
    int32_t rows, all_rows; /* those that it counts, and those of the problem */
    ac_range amounts;       /* what one row can add: 0 to 1, unless the rule gives amounts */
    ac_range range;         /* the counts that a group may have, or that a wish aims for */
    int32_t excluded;       /* one more count that it may not have, or AC_NO_COUNT */
    int32_t level;          /* for the tally of a value, that value; else -1 */
    int32_t rank;           /* among the wishes; 0 for a rule, even one that bends */
    int64_t weight; /* of a wish's cost, so that it outweighs the later ones; 0 if it must hold */
} ac_counter;

struct ac_rule_kind {
    const char *name;
    enum ac_rule_form form;
    const char *words; /* follow the names of its rows in a message */
    bool states_range; /* the words go on with the rule's least and greatest */
    bool names_rows;   /* a message lists the rows even if the rule has a name */

    bool has_own_function; /* anticlust_problem_add_rule does not take it */
    bool can_bend;         /* under the option "relax" */

    /* The rest is for counters. Sets `range` and `excluded`; false if the rule binds nothing. */
    bool (*limit)(const ac_spec *spec, const ac_rule *rule, ac_counter *counter);

    /* These three are NULL unless the limits depend on the group's size. A breach is about the
     * number of rows that are amiss, and exactly 0 within the range. */
    ac_range (*range_at)(const ac_counter *counter, int32_t size);
    double (*breach)(const ac_counter *counter, int32_t count, int32_t size);
    double (*ideal)(const ac_counter *counter, int32_t size);

    /* For a wish, which allows any count: what a group with this count costs, and the counts that
     * cost nothing. Those include 0 and 1, and from 0 on the cost must be convex. */
    int64_t (*cost)(int32_t count);
    ac_range costless;
};

const ac_rule_kind *ac_kind_of(int32_t kind);

extern const ac_rule_kind ac_apart_kind, ac_avoid_kind, ac_balance_kind, ac_no_lone_kind,
    ac_quota_kind, ac_sum_kind, ac_cover_kind, ac_same_kind, ac_tally_kind, ac_friends_kind;

/* A placement names one item and lists groups. Every other rule lists items. */
static inline bool ac_is_placement(const ac_rule_kind *kind)
{
    return kind->form == AC_PINS || kind->form == AC_ALLOWS || kind->form == AC_FORBIDS;
}

/* A rule that bends is the first of all wishes. */
static inline bool ac_is_wish(const ac_counter *counter)
{
    return counter->weight > 0;
}

static inline int32_t ac_distance_outside(int32_t value, int32_t least, int32_t greatest)
{
    return value > greatest ? value - greatest : value < least ? least - value : 0;
}

/* By about how many rows a group of this size breaks a counter, or misses a wish's aim. */
static inline double ac_breach(const ac_counter *counter, int32_t count, int32_t size)
{
    if (counter->kind->breach)
        return counter->kind->breach(counter, count, size);
    return ac_distance_outside(count, counter->range.least, counter->range.greatest) +
           (count == counter->excluded);
}

/* The counts that a group of this size may have, or that a wish aims for. */
static inline ac_range ac_aim_at(const ac_counter *counter, int32_t size)
{
    return counter->kind->range_at ? counter->kind->range_at(counter, size) : counter->range;
}

/* What a wish costs in one group. A miss is squared, so that many small ones beat a large one. */
static inline int64_t ac_wish_cost(const ac_counter *counter, int32_t count, int32_t size)
{
    enum { LARGEST_MISS = 20000 };
    if (counter->kind->cost)
        return counter->weight * counter->kind->cost(count);
    ac_range aim = ac_aim_at(counter, size);
    int64_t miss =
        ac_distance_outside(count, aim.least, aim.greatest) + (count == counter->excluded);
    return counter->weight * miss * AC_MIN(miss, LARGEST_MISS);
}

/* The counts that a group of this size can reach and may have. */
ac_range ac_range_at(const ac_counter *counter, int32_t size);

#endif
