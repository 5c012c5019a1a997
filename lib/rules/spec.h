/* Groups and rules as the caller gave them. */
#ifndef AC_SPEC_H
#define AC_SPEC_H

#include "base/roster.h"
#include "base/text.h"

/* The most that the magnitudes of a rule's amounts may add up to. */
enum { AC_LARGEST_SUM = 1000000000 };

enum ac_sizing {
    AC_NO_GROUPS,
    AC_EVEN,
    AC_GIVEN_SIZES,
    AC_SIZE_RANGE,
    AC_CAPACITY,
    AC_SIZE_LIMITS
};

typedef struct {
    int32_t kind, count;
    int32_t *members;        /* items, or for a placement groups */
    const int32_t *amounts;  /* for each item of a sum; else NULL */
    int32_t item;            /* of a placement */
    int32_t least, greatest; /* of a quota or a sum */
    const char *name;        /* or NULL */
    bool bends;              /* it may be missed, by as little as possible */
    ac_roster by_level;      /* of SAME: the items that have each value */
    int32_t rows;            /* if its members are all the places of some rows, how many; else 0 */
    int32_t rank;            /* of FRIENDS: its place among the wishes */
} ac_rule;

typedef struct ac_spec {
    int32_t items, groups, sizing;
    int32_t places; /* if above 1, item k * rows + i stands for row i's k-th place in a group */
    bool subset;
    bool groups_differ; /* a term may value the same members differently in different groups */
    int32_t *least, *greatest;         /* the sizes that no result may pass */
    const struct ac_spec *sizes_asked; /* if the sizes may bend, those to aim for; else NULL */
    ac_names group_names;
    ac_rule *rules;
    int32_t rule_count;
    int32_t avoid_rank; /* the place of AVOID rules among the wishes */
    int32_t open_rank;  /* the wishes of later ranks are not yet compiled */
} ac_spec;

static inline bool ac_leaves_out(const ac_spec *spec)
{
    return spec->subset && spec->sizing != AC_EVEN;
}

static inline const ac_spec *ac_sizes_asked(const ac_spec *spec)
{
    return spec->sizes_asked ? spec->sizes_asked : spec;
}

static inline int64_t ac_pairs_among(int64_t count)
{
    return count * (count - 1) / 2;
}

/* Gives the spec its own copy of the rules, with room for so many more. */
anticlust_status ac_spec_make_room(ac_spec *spec, ac_pool *pool, int32_t more);

/* In a forest whose roots are their own parents. It shortens the path on the way. */
static inline int32_t ac_root_of(int32_t *parent, int32_t node)
{
    while (parent[node] != node)
        node = parent[node] = parent[parent[node]];
    return node;
}

/* Writes for each item the first of those that it must stay together with. */
void ac_find_blocks(const ac_spec *spec, int32_t *first);

bool ac_spec_has(const ac_spec *spec, int32_t kind);
ac_name ac_group_name(const ac_spec *spec, int32_t group);

/* Opens a finding that states a rule, without a full stop. */
void ac_state_rule(ac_findings *findings, const anticlust_context *context, const ac_spec *spec,
                   int32_t index);

/* Writes each group's share of the items rounded down, rounded up, and rounded so that they add
 * up. */
anticlust_status ac_share_out(const ac_spec *spec, int32_t *down, int32_t *up, int32_t *rounded);

#endif
