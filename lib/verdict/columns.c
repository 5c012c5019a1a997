/* One column: its values, spread, ranks and its missing cells, each against a random split. */
#include "base/order.h"
#include "rules/kind.h"
#include "verdict/verdict.h"

/* The least range of the groups' SDs that matters, as a share of the column's. */
static const double SPREAD_GAP = 0.5;

static ac_members placed_in(const anticlust_verdict *verdict)
{
    return ac_members_of(&verdict->balance, verdict->spec->groups);
}

static ac_remark remark_on(const ac_judged_column *column, enum ac_aspect aspect,
                           ac_imbalance imbalance)
{
    return (ac_remark){.column = column->number,
                       .aspect = aspect,
                       .name = column->name,
                       .excess = imbalance.share / imbalance.expected};
}

static bool no_better_than_chance(const ac_remark *remark)
{
    return remark->excess >= 1 - AC_ROUNDING;
}

/* ---- Counts --------------------------------------------------------------------------------- */

static void count_levels(const double *values, ac_members members, int32_t sign, int32_t *counts)
{
    for (int32_t i = 0; i < members.count; i++)
        if (!isnan(values[members.items[i]]))
            counts[(int32_t)values[members.items[i]]] += sign;
}

/* Of two levels that are as far off, the rarer says more. */
static void weigh_level(int32_t level, int32_t count, double part, const int32_t *totals,
                        ac_off_share *off)
{
    double rows = fabs(count - totals[level] * part), rounding = AC_ROUNDING * count + 1e-9;
    if (rows > off->rows + rounding ||
        (rows > off->rows - rounding && totals[level] < totals[off->level]))
        *off = (ac_off_share){.rows = fmax(rows, off->rows), .level = level};
}

/* A level that a group lacks can be a row short only if it is among the commonest. */
anticlust_status ac_off_share_of(const anticlust_verdict *verdict, const double *values,
                                 int32_t levels, ac_off_share *off)
{
    ac_pool pool = {0};
    int32_t *totals = AC_TAKE(&pool, int32_t, levels), *counts = AC_TAKE(&pool, int32_t, levels);
    int32_t *order = AC_TAKE(&pool, int32_t, levels);
    double *keys = AC_TAKE(&pool, double, levels);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    count_levels(values, placed_in(verdict), 1, totals);
    for (int32_t level = 0; level < levels; level++)
        keys[level] = -totals[level];
    anticlust_status status = ac_order_by(keys, levels, order);
    *off = (ac_off_share){0};
    for (int32_t g = 0; status == ANTICLUST_OK && g < verdict->spec->groups; g++) {
        ac_members members = ac_members_of(&verdict->balance, g);
        double part = (double)members.count / AC_MAX(1, placed_in(verdict).count);
        count_levels(values, members, 1, counts);
        for (int32_t i = 0; i < AC_MIN(levels, members.count); i++)
            weigh_level(order[i], counts[order[i]], part, totals, off);
        for (int32_t i = 0; i < members.count; i++) {
            double cell = values[members.items[i]];
            int32_t level = isnan(cell) ? 0 : (int32_t)cell;
            weigh_level(level, counts[level], part, totals, off);
        }
        count_levels(values, members, -1, counts);
    }
    return ac_pool_end(&pool, status);
}

static bool is_within_one(ac_off_share off)
{
    return off.rows < 1 - 1e-9;
}

static const double *indicate(const anticlust_verdict *verdict, const double *values, double level)
{
    for (int32_t i = 0; i < verdict->spec->items; i++)
        verdict->scratch[i] = isnan(level) ? isnan(values[i]) != 0 : values[i] == level;
    return verdict->scratch;
}

static anticlust_status find_asking_rule(const anticlust_verdict *verdict,
                                         const ac_judged_column *column, int32_t *rule)
{
    ac_pool pool = {0};
    int32_t *totals = AC_TAKE(&pool, int32_t, column->levels);
    AC_TRY(ac_pool_status(&pool));
    for (int32_t i = 0; i < verdict->spec->items; i++)
        if (!isnan(column->values[i]))
            totals[(int32_t)column->values[i]]++;
    *rule = ac_rule_that_asks(verdict, column, totals);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

/* ---- Values --------------------------------------------------------------------------------- */

static void note_values(anticlust_verdict *verdict, const ac_remark *remark, double difference)
{
    if (remark->excess > verdict->least_even.excess)
        verdict->least_even = *remark;
    verdict->largest_difference = fmax(verdict->largest_difference, difference);
    if (no_better_than_chance(remark))
        ac_remarks_add(&verdict->warnings, remark);
}

/* Counts that are their shares, rounded, could be no better, whatever chance would give. */
static anticlust_status judge_levels(anticlust_verdict *verdict, const ac_judged_column *column)
{
    ac_imbalance imbalance;
    ac_off_share off;
    int32_t asking;
    AC_TRY(ac_imbalance_of_levels(&verdict->balance, column->values, column->levels, &imbalance));
    AC_TRY(ac_off_share_of(verdict, column->values, column->levels, &off));
    verdict->varying += !isnan(imbalance.share);
    if (!(imbalance.expected > 0) || is_within_one(off))
        return ANTICLUST_OK;
    ac_remark remark = remark_on(column, AC_OF_VALUES, imbalance);
    const double *indicator = indicate(verdict, column->values, off.level);
    ac_detail(&remark, "%s makes up ", ac_level_name(column, off.level).text);
    ac_detail_shares(verdict, indicator, &remark);
    AC_TRY(find_asking_rule(verdict, column, &asking));
    if (asking < 0) {
        note_values(verdict, &remark, ac_difference_of(&verdict->balance, indicator));
        return ANTICLUST_OK;
    }
    const ac_rule *rule = &verdict->spec->rules[asking];
    remark.other = ac_format_name("%s", rule->name ? rule->name : ac_kind_of(rule->kind)->name);
    ac_remarks_add(&verdict->asked, &remark);
    return ANTICLUST_OK;
}

/* Teams of one size are compared by their totals, where those are whole numbers. */
static void add_totals(const anticlust_verdict *verdict, const double *values, ac_remark *remark)
{
    double least = INFINITY, greatest = 0;
    for (int32_t g = 0; g < verdict->spec->groups; g++) {
        ac_members members = ac_members_of(&verdict->balance, g);
        double total = 0;
        for (int32_t i = 0; i < members.count; i++) {
            double value = values[members.items[i]];
            total += value >= 0 && value == floor(value) ? value : NAN;
        }
        if (!(total < 1e9) || members.count != ac_members_of(&verdict->balance, 0).count)
            return;
        least = fmin(least, total);
        greatest = fmax(greatest, total);
    }
    ac_detail(remark, " (totals %.0f to %.0f)", least, greatest);
}

static anticlust_status write_percentiles(const anticlust_verdict *verdict, const double *values)
{
    ac_pool pool = {0};
    int32_t n = verdict->spec->items, present = 0, *order = AC_TAKE(&pool, int32_t, n);
    AC_TRY(ac_pool_status(&pool));
    double *ranks = verdict->scratch;
    for (int32_t i = 0; i < n; i++) {
        ranks[i] = isnan(values[i]) || verdict->labels[i] < 0 ? INFINITY : values[i];
        present += ranks[i] < INFINITY;
    }
    anticlust_status status = ac_order_by(ranks, n, order);
    for (int32_t from = 0, to = 0; status == ANTICLUST_OK && from < n; from = to) {
        for (to++; to < present && values[order[to]] == values[order[from]];)
            to++;
        for (int32_t i = from; i < to; i++)
            ranks[order[i]] = from < present ? 50.0 * (from + to) / present : NAN;
    }
    return ac_pool_end(&pool, status);
}

/* Equal means can hide that one group has most of the low values and a few very high ones. */
static anticlust_status judge_ranks(anticlust_verdict *verdict, const ac_judged_column *column)
{
    AC_TRY(write_percentiles(verdict, column->values));
    ac_remark remark = remark_on(column, AC_OF_RANKS,
                                 ac_imbalance_of_numbers(&verdict->balance, verdict->scratch));
    if (!no_better_than_chance(&remark))
        return ANTICLUST_OK;
    ac_balance_statistic(&verdict->balance, verdict->scratch, ANTICLUST_STATISTIC_MEAN,
                         verdict->means);
    ac_detail(&remark, "the mean percentile runs ");
    ac_detail_range(verdict, verdict->means, 100, false, &remark);
    ac_remarks_add(&verdict->warnings, &remark);
    return ANTICLUST_OK;
}

/* As in Levene's test, by the distances from the mean. SDs vary much by nature, so it must matter.
 */
static void judge_spread(anticlust_verdict *verdict, const ac_judged_column *column, double sd)
{
    const anticlust_balance *balance = &verdict->balance;
    double mean = ac_statistic_of(column->values, placed_in(verdict), ANTICLUST_STATISTIC_MEAN);
    for (int32_t i = 0; i < verdict->spec->items; i++)
        verdict->scratch[i] = fabs(column->values[i] - mean);
    ac_remark remark =
        remark_on(column, AC_OF_SPREAD, ac_imbalance_of_numbers(balance, verdict->scratch));
    ac_balance_statistic(balance, column->values, ANTICLUST_STATISTIC_SD, verdict->means);
    if (!no_better_than_chance(&remark) ||
        !(ac_range_of(verdict->means, verdict->spec->groups) >= SPREAD_GAP * sd))
        return;
    ac_detail(&remark, "the SD runs ");
    ac_detail_range(verdict, verdict->means, sd, false, &remark);
    ac_remarks_add(&verdict->warnings, &remark);
}

static anticlust_status judge_numbers(anticlust_verdict *verdict, const ac_judged_column *column)
{
    const anticlust_balance *balance = &verdict->balance;
    ac_imbalance imbalance = ac_imbalance_of_numbers(balance, column->values);
    verdict->varying += !isnan(imbalance.share);
    if (!(imbalance.expected > 0 && imbalance.expected < 1))
        return ANTICLUST_OK;
    ac_remark remark = remark_on(column, AC_OF_VALUES, imbalance);
    double sd = ac_statistic_of(column->values, placed_in(verdict), ANTICLUST_STATISTIC_SD);
    ac_balance_statistic(balance, column->values, ANTICLUST_STATISTIC_MEAN, verdict->means);
    ac_detail(&remark, "its mean runs ");
    ac_detail_range(verdict, verdict->means, sd, column->dates, &remark);
    if (!column->dates)
        add_totals(verdict, column->values, &remark);
    note_values(verdict, &remark, ac_difference_of(balance, column->values));
    if (no_better_than_chance(&remark))
        return ANTICLUST_OK;
    judge_spread(verdict, column, sd);
    return judge_ranks(verdict, column);
}

static anticlust_status judge_missing(anticlust_verdict *verdict, const ac_judged_column *column)
{
    ac_remark remark = remark_on(column, AC_OF_MISSING,
                                 ac_imbalance_of_missing(&verdict->balance, column->values));
    if (!no_better_than_chance(&remark))
        return ANTICLUST_OK;
    ac_off_share off;
    AC_TRY(ac_off_share_of(verdict, indicate(verdict, column->values, NAN), 2, &off));
    if (is_within_one(off))
        return ANTICLUST_OK;
    ac_detail(&remark, "they make up ");
    ac_detail_shares(verdict, verdict->scratch, &remark);
    ac_remarks_add(&verdict->warnings, &remark);
    return ANTICLUST_OK;
}

static bool holds_only_0_and_1(const ac_judged_column *column, int32_t items)
{
    for (int32_t i = 0; i < items; i++)
        if (column->values[i] != 0 && column->values[i] != 1 && !isnan(column->values[i]))
            return false;
    return true;
}

anticlust_status ac_judge_column(anticlust_verdict *verdict, const ac_judged_column *given)
{
    static const char *const FLAG_NAMES[] = {"0", "1"};
    ac_judged_column column = *given;
    if (column.levels == 0 && holds_only_0_and_1(&column, verdict->spec->items)) {
        column.levels = 2;
        column.level_names = FLAG_NAMES;
    }
    int32_t remarks = verdict->warnings.total + verdict->asked.total;
    AC_TRY(column.levels > 0 ? judge_levels(verdict, &column) : judge_numbers(verdict, &column));
    if (verdict->warnings.total + verdict->asked.total == remarks)
        AC_TRY(ac_keep_for_pairs(verdict, &column));
    return judge_missing(verdict, &column);
}
