/* A wish: a row shares its group with one of its friends. The row counts -1 and each friend 1. */
#include "rules/kind.h"

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    (void)rule;
    counter->range = (ac_range){0, spec->items};
    return true;
}

static int64_t cost(int32_t count)
{
    return count < 0;
}

const ac_rule_kind ac_friends_kind = {.name = "friends",
                                      .form = AC_COUNTS,
                                      .words = "would like to be together",
                                      .has_own_function = true,
                                      .limit = limit,
                                      .cost = cost,
                                      .costless = {0, AC_LARGEST_SUM}};
