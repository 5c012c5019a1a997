/* Each group has at least one of the rows. */
#include "rules/kind.h"

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    (void)rule;
    counter->range = (ac_range){1, spec->items};
    return true;
}

const ac_rule_kind ac_cover_kind = {.name = "cover",
                                    .form = AC_COUNTS,
                                    .words = "must give every group at least one",
                                    .can_bend = true,
                                    .limit = limit};
