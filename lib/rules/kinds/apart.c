/* No two of the rows share a group. */
#include "rules/kind.h"

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    (void)spec;
    counter->range = (ac_range){0, 1};
    return rule->count > 1;
}

const ac_rule_kind ac_apart_kind = {.name = "apart",
                                    .form = AC_COUNTS,
                                    .words = "must stay apart",
                                    .names_rows = true,
                                    .limit = limit};
