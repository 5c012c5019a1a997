/* Each group's count lies in the rule's range. A sum is a quota whose rows have amounts. */
#include "rules/kind.h"

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    (void)spec;
    /* No sum passes AC_LARGEST_SUM, so these limits mean the same and cannot overflow. */
    const int32_t beyond = AC_LARGEST_SUM + 1;
    counter->range = (ac_range){AC_MAX(-beyond, AC_MIN(beyond, rule->least)),
                                AC_MAX(-beyond, AC_MIN(beyond, rule->greatest))};
    return true;
}

const ac_rule_kind ac_quota_kind = {.name = "quota",
                                    .form = AC_COUNTS,
                                    .words = "fill a quota of",
                                    .states_range = true,
                                    .has_own_function = true,
                                    .can_bend = true,
                                    .limit = limit};

const ac_rule_kind ac_sum_kind = {.name = "sum",
                                  .form = AC_COUNTS,
                                  .words = "must add up to",
                                  .states_range = true,
                                  .has_own_function = true,
                                  .can_bend = true,
                                  .limit = limit};
