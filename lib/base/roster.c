#include "base/roster.h"

ac_roster ac_roster_take(ac_pool *pool, int32_t items, int32_t groups)
{
    return (ac_roster){groups, AC_TAKE(pool, int32_t, groups + 2), AC_TAKE(pool, int32_t, items)};
}

void ac_roster_fill(ac_roster *roster, const int32_t *labels, int32_t items)
{
    /* Counted two places on, each group's start ends up in place once it has been filled. */
    int32_t *first = roster->first, groups = roster->groups;
    AC_CLEAR(first, groups + 2);
    for (int32_t i = 0; i < items; i++)
        if (labels[i] >= 0 && labels[i] < groups)
            first[labels[i] + 2]++;
    for (int32_t g = 2; g <= groups; g++)
        first[g] += first[g - 1];
    for (int32_t i = 0; i < items; i++)
        if (labels[i] >= 0 && labels[i] < groups)
            roster->members[first[labels[i] + 1]++] = i;
}
