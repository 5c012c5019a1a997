#include "result/balance.h"

#include "api/check.h"
#include "data/table.h"

#include <math.h>

anticlust_status anticlust_balance_new(anticlust_context *context, int32_t items, int32_t groups,
                                       const int32_t *labels, anticlust_balance **balance)
{
    AC_BEGIN_NEW(context, balance);
    AC_TRY(ac_check_count(context, "rows", items, ANTICLUST_MAX_ITEMS));
    AC_TRY(ac_check_labels(context, items, groups, labels));
    ac_pool pool = {0};
    anticlust_balance *made = AC_TAKE(&pool, anticlust_balance, 1);
    ac_roster roster = ac_roster_take(&pool, items, groups);
    if (pool.failed)
        return ac_finish(context, ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY));
    ac_roster_fill(&roster, labels, items);
    *made = (anticlust_balance){.pool = pool, .items = items, .roster = roster};
    *balance = made;
    return ANTICLUST_OK;
}

void anticlust_balance_free(anticlust_balance *balance)
{
    if (balance)
        ac_pool_free(&balance->pool);
}

int32_t anticlust_balance_size(const anticlust_balance *balance, int32_t group)
{
    bool known = balance && group >= 0 && group <= balance->roster.groups;
    return known ? ac_members_of(balance, group).count : 0;
}

static anticlust_status check_numbers(anticlust_context *context, const double *values,
                                      int32_t items)
{
    for (int32_t i = 0; i < items; i++)
        if (fabs(values[i]) > AC_LARGEST_VALUE)
            return AC_FAIL(context, DATA,
                           "%s has %g, but a value must be finite and at most 1e100 in size",
                           ac_item_name(context, i).text, values[i]);
    return ANTICLUST_OK;
}

static anticlust_status check_levels(anticlust_context *context, const double *values,
                                     int32_t items, int32_t levels)
{
    AC_TRY(ac_check_count(context, "levels", levels, ANTICLUST_MAX_ITEMS));
    for (int32_t i = 0; i < items; i++) {
        double level = values[i];
        if (!isnan(level) && !(level >= 0 && level < levels && level == (int32_t)level))
            return AC_FAIL(context, DATA,
                           "%s has %g, but the levels are the whole numbers from 0 to %d",
                           ac_item_name(context, i).text, level, levels - 1);
    }
    return ANTICLUST_OK;
}

anticlust_status ac_check_column(anticlust_context *context, const double *values, int32_t items,
                                 int32_t levels)
{
    AC_NEED(context, values);
    return levels == 0 ? check_numbers(context, values, items)
                       : check_levels(context, values, items, levels);
}

static anticlust_status begin_with_column(anticlust_context *context,
                                          const anticlust_balance *balance, const double *values,
                                          int32_t levels)
{
    ac_begin(context);
    AC_NEED(context, balance);
    return ac_check_column(context, values, balance->items, levels);
}

anticlust_status anticlust_balance_statistic(anticlust_context *context,
                                             const anticlust_balance *balance, const double *values,
                                             int32_t statistic, double *figures)
{
    AC_TRY(begin_with_column(context, balance, values, 0));
    AC_NEED(context, figures);
    if (statistic < ANTICLUST_STATISTIC_MISSING || statistic > ANTICLUST_STATISTIC_SD)
        return AC_FAIL(context, ARGUMENT, "%d is not a statistic", statistic);
    ac_balance_statistic(balance, values, statistic, figures);
    return ANTICLUST_OK;
}

anticlust_status anticlust_balance_quantiles(anticlust_context *context,
                                             const anticlust_balance *balance, const double *values,
                                             int32_t count, const double *shares, double *quantiles)
{
    AC_TRY(begin_with_column(context, balance, values, 0));
    AC_TRY(ac_check_count(context, "shares", count, ANTICLUST_MAX_ITEMS));
    AC_NEED(context, shares);
    AC_NEED(context, quantiles);
    for (int32_t q = 0; q < count; q++)
        if (!(shares[q] >= 0 && shares[q] <= 1))
            return AC_FAIL(context, ARGUMENT, "a quantile's share is from 0 to 1, not %g",
                           shares[q]);
    return ac_finish(context, ac_balance_quantiles(balance, values, count, shares, quantiles));
}

anticlust_status anticlust_balance_counts(anticlust_context *context,
                                          const anticlust_balance *balance, const double *values,
                                          int32_t levels, int32_t *counts)
{
    AC_TRY(begin_with_column(context, balance, values, levels));
    AC_TRY(ac_check_count(context, "levels", levels, ANTICLUST_MAX_ITEMS));
    AC_NEED(context, counts);
    ac_balance_counts(balance, values, levels, counts);
    return ANTICLUST_OK;
}

anticlust_status anticlust_balance_imbalance(anticlust_context *context,
                                             const anticlust_balance *balance, const double *values,
                                             int32_t levels, int32_t aspect, double *imbalance,
                                             double *expected)
{
    AC_TRY(begin_with_column(context, balance, values, levels));
    ac_imbalance found;
    if (aspect == ANTICLUST_ASPECT_MISSING)
        found = ac_imbalance_of_missing(balance, values);
    else if (aspect != ANTICLUST_ASPECT_VALUES)
        return AC_FAIL(context, ARGUMENT, "%d is not an aspect of a column", aspect);
    else if (levels == 0)
        found = ac_imbalance_of_numbers(balance, values);
    else
        AC_TRY(ac_finish(context, ac_imbalance_of_levels(balance, values, levels, &found)));
    if (imbalance)
        *imbalance = found.share;
    if (expected)
        *expected = found.expected;
    return ANTICLUST_OK;
}

anticlust_status anticlust_balance_difference(anticlust_context *context,
                                              const anticlust_balance *balance,
                                              const double *values, double *difference)
{
    AC_TRY(begin_with_column(context, balance, values, 0));
    AC_NEED(context, difference);
    *difference = ac_difference_of(balance, values);
    return ANTICLUST_OK;
}
