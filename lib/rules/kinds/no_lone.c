/* Each group has none of the rows, or at least two. */
#include "rules/kind.h"

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    counter->range = (ac_range){0, spec->items};
    counter->excluded = 1;
    return rule->count > 0;
}

const ac_rule_kind ac_no_lone_kind = {.name = "no_lone",
                                      .form = AC_COUNTS,
                                      .words = "must not be the lone one of their kind in a group",
                                      .can_bend = true,
                                      .limit = limit};
