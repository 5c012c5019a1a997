/* How a column is spread over the groups of a partition. A missing cell is NaN. */
#ifndef AC_BALANCE_H
#define AC_BALANCE_H

#include "base/roster.h"

struct anticlust_balance {
    ac_pool pool;
    int32_t items;
    ac_roster roster;
};

typedef struct {
    const int32_t *items;
    int32_t count;
} ac_members;

/* The group past the last is all the items that are placed. */
static inline ac_members ac_members_of(const anticlust_balance *balance, int32_t group)
{
    const ac_roster *roster = &balance->roster;
    if (group == roster->groups)
        return (ac_members){roster->members, roster->first[group]};
    return (ac_members){ac_roster_of(roster, group), ac_roster_size(roster, group)};
}

double ac_statistic_of(const double *values, ac_members members, int32_t statistic);

/* The greatest less the least, of those that are not NaN. */
double ac_range_of(const double *figures, int32_t count);

/* See anticlust_balance_difference. */
double ac_difference_of(const anticlust_balance *balance, const double *values);

/* These three write a row for each group, and one for all of them. */
void ac_balance_statistic(const anticlust_balance *balance, const double *values, int32_t statistic,
                          double *figures);
anticlust_status ac_balance_quantiles(const anticlust_balance *balance, const double *values,
                                      int32_t count, const double *shares, double *quantiles);
void ac_balance_counts(const anticlust_balance *balance, const double *values, int32_t levels,
                       int32_t *counts);

/* The between-group share of the sum of squares, and its mean over random partitions. */
typedef struct {
    double share, expected;
} ac_imbalance;

ac_imbalance ac_imbalance_of_numbers(const anticlust_balance *balance, const double *values);
ac_imbalance ac_imbalance_of_missing(const anticlust_balance *balance, const double *values);
anticlust_status ac_imbalance_of_levels(const anticlust_balance *balance, const double *values,
                                        int32_t levels, ac_imbalance *imbalance);

#endif
