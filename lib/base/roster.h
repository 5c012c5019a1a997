/* The members of each group, listed together. */
#ifndef AC_ROSTER_H
#define AC_ROSTER_H

#include "base/pool.h"

/* Group g has members[first[g]] up to members[first[g + 1]], in rising order when just filled. */
typedef struct {
    int32_t groups;
    int32_t *first, *members;
} ac_roster;

ac_roster ac_roster_take(ac_pool *pool, int32_t items, int32_t groups);

/* Leaves out the items whose label is not one of the groups. */
void ac_roster_fill(ac_roster *roster, const int32_t *labels, int32_t items);

/* For each number below `count`, the groups that list it, each once and in rising order. A member
 * of -1 is passed over. */
ac_roster ac_roster_transposed(ac_pool *pool, const ac_roster *roster, int32_t count);

ac_roster ac_roster_copy(ac_pool *pool, const ac_roster *roster);

/* Its groups one after another, so many times over. */
ac_roster ac_roster_repeated(ac_pool *pool, const ac_roster *roster, int32_t times);

static inline int32_t ac_roster_size(const ac_roster *roster, int32_t group)
{
    return roster->first[group + 1] - roster->first[group];
}

static inline int32_t *ac_roster_of(const ac_roster *roster, int32_t group)
{
    return roster->members + roster->first[group];
}

#endif
