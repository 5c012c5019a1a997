/* Pairs of columns. Among many pairs, chance alone leaves some uneven, so a pair draws a warning
 * only if it is as uneven as the worst pair of a random split, and by enough to matter. */
#include "verdict/verdict.h"

#include <math.h>

enum { MOST_LEVELS = 12, FEWEST_TO_CORRELATE = 10, FEWEST_TO_AVERAGE = 5 };

/* Rows times the squared number of columns. */
static const double MOST_WORK = 2e7;

/* The share of random splits in which some pair may look as uneven. */
static const double BY_CHANCE = 0.25;

/* The least that matters: in rows off a share, in a correlation, and in SDs of a mean. */
static const double ROWS_OFF = 2, CORRELATION_GAP = 0.3, MEAN_GAP = 0.5;

anticlust_status ac_keep_for_pairs(anticlust_verdict *verdict, const ac_judged_column *column)
{
    int32_t n = verdict->spec->items, count = verdict->paired_count + 1;
    if (column->levels > MOST_LEVELS || count > AC_MOST_PAIRED ||
        (double)n * count * count > MOST_WORK)
        return ANTICLUST_OK;
    double *values = AC_TAKE(&verdict->pool, double, n);
    ac_name *names = AC_TAKE(&verdict->pool, ac_name, column->levels);
    const char **level_names = AC_TAKE(&verdict->pool, const char *, column->levels);
    AC_TRY(ac_pool_status(&verdict->pool));
    for (int32_t level = 0; level < column->levels; level++) {
        names[level] = ac_format_name("%s", column->level_names ? column->level_names[level] : "");
        level_names[level] = names[level].text;
    }
    ac_judged_column *kept = &verdict->paired[verdict->paired_count++];
    *kept = *column;
    kept->values = AC_COPY(values, column->values, n);
    kept->level_names = column->level_names ? level_names : NULL;
    return ANTICLUST_OK;
}

typedef struct {
    anticlust_verdict *verdict;
    const ac_judged_column *first, *second;
    double tests; /* how many are made on all the pairs together */
} pair;

/* The excess of a random split is about chi-square over its degrees of freedom, and the cube root
 * of that about normal (Wilson and Hilferty 1931). */
static bool stands_out(const pair *both, ac_imbalance imbalance, double freedom)
{
    double variance = 2 / (9 * freedom);
    double z = (cbrt(imbalance.share / imbalance.expected) - (1 - variance)) / sqrt(variance);
    return erfc(z / M_SQRT2) / 2 * both->tests <= BY_CHANCE;
}

static ac_remark remark_on(const pair *both, ac_imbalance imbalance)
{
    return (ac_remark){.column = both->first->number,
                       .aspect = AC_OF_A_PAIR,
                       .name = both->first->name,
                       .other = both->second->name,
                       .excess = imbalance.share / imbalance.expected};
}

static anticlust_status judge_cross_table(const pair *both)
{
    anticlust_verdict *verdict = both->verdict;
    int32_t width = both->second->levels, cells = both->first->levels * width;
    double *codes = verdict->scratch;
    for (int32_t i = 0; i < verdict->spec->items; i++)
        codes[i] = both->first->values[i] * width + both->second->values[i];
    ac_imbalance imbalance;
    ac_off_share off;
    AC_TRY(ac_imbalance_of_levels(&verdict->balance, codes, cells, &imbalance));
    if (!stands_out(both, imbalance, (verdict->spec->groups - 1.0) * (cells - 1)))
        return ANTICLUST_OK;
    AC_TRY(ac_off_share_of(verdict, codes, cells, &off));
    if (off.rows < ROWS_OFF)
        return ANTICLUST_OK;
    for (int32_t i = 0; i < verdict->spec->items; i++)
        codes[i] = codes[i] == off.level;
    ac_remark remark = remark_on(both, imbalance);
    ac_detail(&remark, "%s with %s makes up ", ac_level_name(both->first, off.level / width).text,
              ac_level_name(both->second, off.level % width).text);
    ac_detail_shares(verdict, codes, &remark);
    ac_remarks_add(&verdict->warnings, &remark);
    return ANTICLUST_OK;
}

/* Over the members that have both cells. */
static double correlation_in(const pair *both, ac_members members)
{
    double count = 0, mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
    for (const int32_t *item = members.items; item < members.items + members.count; item++) {
        double x = both->first->values[*item], y = both->second->values[*item];
        if (isnan(x) || isnan(y))
            continue;
        double dx = x - mean_x, dy = y - mean_y;
        count++;
        mean_x += dx / count;
        mean_y += dy / count;
        xx += dx * (x - mean_x);
        yy += dy * (y - mean_y);
        xy += dx * (y - mean_y);
    }
    return count < FEWEST_TO_CORRELATE ? NAN : xy / sqrt(xx) / sqrt(yy);
}

static void judge_correlation(const pair *both)
{
    anticlust_verdict *verdict = both->verdict;
    int32_t groups = verdict->spec->groups;
    ac_members placed = ac_members_of(&verdict->balance, groups);
    const double *x = both->first->values, *y = both->second->values;
    double mean_x = ac_statistic_of(x, placed, ANTICLUST_STATISTIC_MEAN);
    double mean_y = ac_statistic_of(y, placed, ANTICLUST_STATISTIC_MEAN);
    double sd_x = ac_statistic_of(x, placed, ANTICLUST_STATISTIC_SD);
    for (int32_t i = 0; i < verdict->spec->items; i++)
        verdict->scratch[i] = (x[i] - mean_x) / sd_x * (y[i] - mean_y);
    ac_imbalance imbalance = ac_imbalance_of_numbers(&verdict->balance, verdict->scratch);
    if (!stands_out(both, imbalance, groups - 1))
        return;
    for (int32_t g = 0; g < groups; g++)
        verdict->means[g] = correlation_in(both, ac_members_of(&verdict->balance, g));
    if (!(ac_range_of(verdict->means, groups) >= CORRELATION_GAP))
        return;
    ac_remark remark = remark_on(both, imbalance);
    ac_detail(&remark, "their correlation runs ");
    ac_detail_range(verdict, verdict->means, 10, false, &remark);
    ac_remarks_add(&verdict->warnings, &remark);
}

/* The first column holds numbers. Returns whether it drew a warning among the level's rows. */
static bool judge_within_level(const pair *both, int32_t level)
{
    anticlust_verdict *verdict = both->verdict;
    const anticlust_balance *balance = &verdict->balance;
    int32_t groups = verdict->spec->groups;
    double *values = verdict->scratch;
    for (int32_t i = 0; i < verdict->spec->items; i++)
        values[i] = both->second->values[i] == level ? both->first->values[i] : NAN;
    ac_imbalance imbalance = ac_imbalance_of_numbers(balance, values);
    if (!(imbalance.expected <= 1.0 / FEWEST_TO_AVERAGE) ||
        !stands_out(both, imbalance, groups - 1) ||
        !(ac_difference_of(balance, values) >= MEAN_GAP))
        return false;
    ac_remark remark = remark_on(both, imbalance);
    ac_balance_statistic(balance, values, ANTICLUST_STATISTIC_MEAN, verdict->means);
    ac_detail(&remark, "among the rows with %s, the mean runs ",
              ac_level_name(both->second, level).text);
    ac_detail_range(verdict, verdict->means,
                    ac_statistic_of(values, ac_members_of(balance, groups), ANTICLUST_STATISTIC_SD),
                    both->first->dates, &remark);
    ac_remarks_add(&verdict->warnings, &remark);
    return true;
}

static anticlust_status judge_pair(pair both)
{
    if (both.first->levels > 0 && both.second->levels > 0)
        return judge_cross_table(&both);
    if (both.first->levels > 0)
        both = (pair){both.verdict, both.second, both.first, both.tests};
    if (both.second->levels == 0)
        judge_correlation(&both);
    for (int32_t level = 0; level < both.second->levels; level++)
        if (judge_within_level(&both, level))
            break;
    return ANTICLUST_OK;
}

anticlust_status ac_judge_pairs(anticlust_verdict *verdict)
{
    const ac_judged_column *columns = verdict->paired, *end = columns + verdict->paired_count;
    double tests = 0;
    for (const ac_judged_column *a = columns; a < end; a++)
        for (const ac_judged_column *b = a + 1; b < end; b++)
            tests += (a->levels > 0) == (b->levels > 0) ? 1 : a->levels + b->levels;
    for (const ac_judged_column *a = columns; a < end; a++)
        for (const ac_judged_column *b = a + 1; b < end; b++)
            AC_TRY(judge_pair((pair){verdict, a, b, tests}));
    return ANTICLUST_OK;
}
