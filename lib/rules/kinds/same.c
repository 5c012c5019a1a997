/* The rows in a group share a value. Its counter holds the dissenters: those who lack the group's
 * commonest value. That is worked out from the tallies that follow it: one of all the rule's rows,
 * and one for each value. */
#include "rules/kind.h"

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    (void)spec;
    counter->range = (ac_range){0, 0};
    return rule->count > 1;
}

const ac_rule_kind ac_same_kind = {.name = "same",
                                   .form = AC_SHARES,
                                   .words = "must share a value with the others in their group",
                                   .has_own_function = true,
                                   .limit = limit};

const ac_rule_kind ac_tally_kind = {.name = "same", .form = AC_COUNTS};
