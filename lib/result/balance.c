#include "result/balance.h"

#include "base/order.h"

/* ---- Moments -------------------------------------------------------------------------------- */

/* Sums of deviations from `origin`. With one of the cells as the origin, a constant column sums to
 * exactly 0 and a large offset costs no digits. */
typedef struct {
    int32_t count;
    double sum, squares;
} moments;

static moments moments_of(const double *values, ac_members members, double origin)
{
    moments found = {0};
    for (int32_t i = 0; i < members.count; i++) {
        double deviation = values[members.items[i]] - origin;
        if (isnan(deviation))
            continue;
        found.count++;
        found.sum += deviation;
        found.squares += deviation * deviation;
    }
    return found;
}

static double first_value(const double *values, ac_members members)
{
    for (int32_t i = 0; i < members.count; i++)
        if (!isnan(values[members.items[i]]))
            return values[members.items[i]];
    return NAN;
}

double ac_statistic_of(const double *values, ac_members members, int32_t statistic)
{
    double origin = first_value(values, members);
    moments found = moments_of(values, members, origin);
    if (statistic == ANTICLUST_STATISTIC_MISSING)
        return members.count - found.count;
    if (statistic == ANTICLUST_STATISTIC_MEAN)
        return found.count > 0 ? origin + found.sum / found.count : NAN;
    if (found.count < 2)
        return NAN;
    return sqrt(fmax(0, found.squares - found.sum * found.sum / found.count) / (found.count - 1));
}

void ac_balance_statistic(const anticlust_balance *balance, const double *values, int32_t statistic,
                          double *figures)
{
    for (int32_t g = 0; g <= balance->roster.groups; g++)
        figures[g] = ac_statistic_of(values, ac_members_of(balance, g), statistic);
}

double ac_range_of(const double *figures, int32_t count)
{
    double least = NAN, greatest = NAN;
    for (int32_t i = 0; i < count; i++) {
        least = fmin(least, figures[i]);
        greatest = fmax(greatest, figures[i]);
    }
    return greatest - least;
}

double ac_difference_of(const anticlust_balance *balance, const double *values)
{
    int32_t groups = balance->roster.groups;
    double least = NAN, greatest = NAN;
    for (int32_t g = 0; g < groups; g++) {
        double mean = ac_statistic_of(values, ac_members_of(balance, g), ANTICLUST_STATISTIC_MEAN);
        least = fmin(least, mean);
        greatest = fmax(greatest, mean);
    }
    double sd = ac_statistic_of(values, ac_members_of(balance, groups), ANTICLUST_STATISTIC_SD);
    double difference = sd > 0 ? (greatest - least) / sd : NAN;
    return difference < AC_ROUNDING ? 0 : difference;
}

/* ---- Quantiles and counts ------------------------------------------------------------------- */

/* Interpolates between the two nearest ranks. It reorders the cells. */
static double quantile_of(double *cells, int32_t count, double share)
{
    if (count == 0)
        return NAN;
    double position = share * (count - 1);
    int32_t rank = (int32_t)position;
    double value = ac_select(cells, count, rank);
    if (rank == position)
        return value;
    double next = ac_select(cells + rank + 1, count - rank - 1, 0);
    return value + (position - rank) * (next - value);
}

anticlust_status ac_balance_quantiles(const anticlust_balance *balance, const double *values,
                                      int32_t count, const double *shares, double *quantiles)
{
    ac_pool pool = {0};
    double *cells = AC_TAKE(&pool, double, balance->items);
    AC_TRY(ac_pool_status(&pool));
    for (int32_t g = 0; g <= balance->roster.groups; g++) {
        ac_members members = ac_members_of(balance, g);
        int32_t present = 0;
        for (int32_t i = 0; i < members.count; i++)
            if (!isnan(values[members.items[i]]))
                cells[present++] = values[members.items[i]];
        for (int32_t q = 0; q < count; q++)
            quantiles[(size_t)g * count + q] = quantile_of(cells, present, shares[q]);
    }
    return ac_pool_end(&pool, ANTICLUST_OK);
}

void ac_balance_counts(const anticlust_balance *balance, const double *values, int32_t levels,
                       int32_t *counts)
{
    for (int32_t g = 0; g <= balance->roster.groups; g++) {
        ac_members members = ac_members_of(balance, g);
        int32_t *row = counts + (size_t)g * levels;
        AC_CLEAR(row, levels);
        for (int32_t i = 0; i < members.count; i++)
            if (!isnan(values[members.items[i]]))
                row[(int32_t)values[members.items[i]]]++;
    }
}

/* ---- Imbalance ------------------------------------------------------------------------------ */

/* A one-way analysis of variance, gathered group by group. */
typedef struct {
    int32_t groups, cells; /* a group counts if it has a cell */
    double explained;      /* each group's squared total over its count */
} analysis;

static void analysis_add(analysis *sums, int32_t cells, double squared_total)
{
    if (cells == 0)
        return;
    sums->groups++;
    sums->cells += cells;
    sums->explained += squared_total / cells;
}

static ac_imbalance analysis_end(analysis sums, double squared_total, double squares)
{
    double common = sums.cells > 0 ? squared_total / sums.cells : 0;
    if (!(squares > common))
        return (ac_imbalance){.share = NAN, .expected = NAN};
    double share = (sums.explained - common) / (squares - common);
    return (ac_imbalance){.share = share < AC_ROUNDING ? 0 : fmin(share, 1),
                          .expected = (sums.groups - 1.0) / (sums.cells - 1.0)};
}

ac_imbalance ac_imbalance_of_numbers(const anticlust_balance *balance, const double *values)
{
    int32_t groups = balance->roster.groups;
    double origin = first_value(values, ac_members_of(balance, groups)), total = 0, squares = 0;
    analysis sums = {0};
    for (int32_t g = 0; g < groups; g++) {
        moments found = moments_of(values, ac_members_of(balance, g), origin);
        analysis_add(&sums, found.count, found.sum * found.sum);
        total += found.sum;
        squares += found.squares;
    }
    return analysis_end(sums, total * total, squares);
}

ac_imbalance ac_imbalance_of_missing(const anticlust_balance *balance, const double *values)
{
    analysis sums = {0};
    double total = 0;
    for (int32_t g = 0; g < balance->roster.groups; g++) {
        ac_members members = ac_members_of(balance, g);
        double missing = members.count - moments_of(values, members, 0).count;
        analysis_add(&sums, members.count, missing * missing);
        total += missing;
    }
    return analysis_end(sums, total * total, total);
}

/* `squares` is the sum of the levels' squared counts. `counts` is zero before and after. */
static moments level_moments(const double *values, ac_members members, int32_t *counts)
{
    moments found = {0};
    for (int32_t i = 0; i < members.count; i++) {
        double level = values[members.items[i]];
        if (isnan(level))
            continue;
        found.count++;
        found.squares += 2.0 * counts[(int32_t)level]++ + 1;
    }
    for (int32_t i = 0; i < members.count; i++)
        if (!isnan(values[members.items[i]]))
            counts[(int32_t)values[members.items[i]]] = 0;
    return found;
}

anticlust_status ac_imbalance_of_levels(const anticlust_balance *balance, const double *values,
                                        int32_t levels, ac_imbalance *imbalance)
{
    ac_pool pool = {0};
    int32_t *counts = AC_TAKE(&pool, int32_t, levels), groups = balance->roster.groups;
    AC_TRY(ac_pool_status(&pool));
    analysis sums = {0};
    for (int32_t g = 0; g < groups; g++) {
        moments found = level_moments(values, ac_members_of(balance, g), counts);
        analysis_add(&sums, found.count, found.squares);
    }
    moments all = level_moments(values, ac_members_of(balance, groups), counts);
    *imbalance = analysis_end(sums, all.squares, all.count);
    return ac_pool_end(&pool, ANTICLUST_OK);
}
