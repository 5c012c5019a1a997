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

ac_roster ac_roster_transposed(ac_pool *pool, const ac_roster *roster, int32_t count)
{
    ac_roster made = ac_roster_take(pool, roster->first[roster->groups], count);
    int32_t *seen = AC_TAKE(pool, int32_t, count);
    for (int pass = 0; pass < 2 && !pool->failed; pass++) {
        AC_CLEAR(seen, count);
        for (int32_t g = 0; g < roster->groups; g++)
            for (const int32_t *member = ac_roster_of(roster, g);
                 member < ac_roster_of(roster, g + 1); member++) {
                if (*member < 0 || seen[*member] > g)
                    continue;
                seen[*member] = g + 1;
                if (pass == 0)
                    made.first[*member + 2]++;
                else
                    made.members[made.first[*member + 1]++] = g;
            }
        for (int32_t number = 2; pass == 0 && number <= count; number++)
            made.first[number] += made.first[number - 1];
    }
    return made;
}

ac_roster ac_roster_copy(ac_pool *pool, const ac_roster *roster)
{
    ac_roster copy = ac_roster_take(pool, roster->first[roster->groups], roster->groups);
    if (!pool->failed) {
        AC_COPY(copy.first, roster->first, roster->groups + 1);
        AC_COPY(copy.members, roster->members, roster->first[roster->groups]);
    }
    return copy;
}

ac_roster ac_roster_repeated(ac_pool *pool, const ac_roster *roster, int32_t times)
{
    int32_t count = roster->first[roster->groups];
    ac_roster copy = ac_roster_take(pool, count * times, roster->groups * times);
    for (int32_t time = 0; time < times && !pool->failed; time++) {
        for (int32_t g = 0; g <= roster->groups; g++)
            copy.first[time * roster->groups + g] = time * count + roster->first[g];
        AC_COPY(copy.members + (size_t)time * count, roster->members, count);
    }
    return copy;
}
