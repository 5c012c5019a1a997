/* A wish: as few pairs of the rows as possible share a group. */
#include "rules/kind.h"

/* An even spread has the fewest pairs. In a subset, the rows might all be left out instead. */
static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    int32_t each = rule->count / spec->groups, over = rule->count % spec->groups;
    counter->range = ac_leaves_out(spec) ? (ac_range){0, 1} : (ac_range){each, each + (over > 0)};
    return rule->count > 1;
}

static int64_t cost(int32_t count)
{
    return ac_pairs_among(count);
}

const ac_rule_kind ac_avoid_kind = {.name = "avoid",
                                    .form = AC_COUNTS,
                                    .words = "should not meet again",
                                    .names_rows = true,
                                    .limit = limit,
                                    .cost = cost,
                                    .costless = {0, 1}};
