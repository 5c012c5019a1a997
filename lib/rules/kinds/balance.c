/* Each group has its share of the rows, in proportion to its size and rounded up or down. */
#include "rules/kind.h"

#include <stdlib.h>

static bool limit(const ac_spec *spec, const ac_rule *rule, ac_counter *counter)
{
    counter->range = (ac_range){0, rule->count};
    return rule->count > 0 && rule->count < spec->items;
}

static ac_range range_at(const ac_counter *counter, int32_t size)
{
    int64_t product = (int64_t)counter->rows * size, all = counter->all_rows;
    return (ac_range){(int32_t)(product / all), (int32_t)((product + all - 1) / all)};
}

/* The fraction lets a repair see that a change of size brings the share nearer. */
static double breach(const ac_counter *counter, int32_t count, int32_t size)
{
    int64_t off = llabs((int64_t)count * counter->all_rows - (int64_t)counter->rows * size);
    return off < counter->all_rows ? 0 : (double)off / counter->all_rows - 0.5;
}

static double ideal(const ac_counter *counter, int32_t size)
{
    return (double)counter->rows * size / counter->all_rows;
}

const ac_rule_kind ac_balance_kind = {.name = "balance",
                                      .form = AC_COUNTS,
                                      .words = "must be balanced over the groups",
                                      .can_bend = true,
                                      .limit = limit,
                                      .range_at = range_at,
                                      .breach = breach,
                                      .ideal = ideal};
