/* --balance-table: the first table of a paper, with a column for each group. */
#include "base/memory.h"
#include "report/columns.h"
#include "report/parts.h"

#include <math.h>

typedef struct {
    csv_writer csv;
    roster members;
    const char *round; /* or NULL */
} balance_sheet;

/* `figures` has one for each group, and the last for all. */
static void write_line(balance_sheet *out, const char *name, const char *value,
                       const char *statistic, const double *figures, double difference)
{
    if (out->round)
        csv_cell(&out->csv, out->round);
    csv_cell(&out->csv, name);
    csv_cell(&out->csv, value);
    csv_cell(&out->csv, statistic);
    csv_number(&out->csv, figures[out->members.groups]);
    for (int32_t group = 0; group < out->members.groups; group++)
        csv_number(&out->csv, figures[group]);
    csv_number(&out->csv, difference);
    csv_end_row(&out->csv);
}

static void write_numbers(balance_sheet *out, const column *field)
{
    double *means = statistic_of(field->values, &out->members, ANTICLUST_STATISTIC_MEAN);
    double *sds = statistic_of(field->values, &out->members, ANTICLUST_STATISTIC_SD);
    const char *unit = field->writing == WRITTEN_AS_DATES ? "days since 1970" : "";
    write_line(out, field->name, unit, "mean", means, difference_of(field->values, &out->members));
    write_line(out, field->name, *unit ? "days" : "", "sd", sds, NAN);
    release(sds);
    release(means);
}

static void write_levels(balance_sheet *out, const column *field, const double *present)
{
    double *indicator = NEW(double, out->members.rows);
    for (int32_t level = 0; level < field->levels; level++) {
        for (int32_t row = 0; row < out->members.rows; row++)
            indicator[row] =
                isnan(field->values[row]) ? NAN : (double)(field->values[row] == level);
        double *counts = statistic_of(indicator, &out->members, ANTICLUST_STATISTIC_MEAN);
        for (int32_t group = 0; group <= out->members.groups; group++)
            counts[group] = present[group] > 0 ? fabs(round(counts[group] * present[group])) : 0;
        write_line(out, field->name, field->level_names[level], "count", counts,
                   difference_of(indicator, &out->members));
        release(counts);
    }
    release(indicator);
}

static void write_column(balance_sheet *out, const column *field)
{
    double *present = statistic_of(field->values, &out->members, ANTICLUST_STATISTIC_MISSING);
    for (int32_t group = 0; group <= out->members.groups; group++)
        present[group] = roster_size(&out->members, group) - present[group];
    write_line(out, field->name, "", "n", present, NAN);
    if (field->type == ANTICLUST_NUMERIC)
        write_numbers(out, field);
    else
        write_levels(out, field, present);
    release(present);
}

static void write_point(balance_sheet *out, const grouping *plan, const outcome *found,
                        int32_t point)
{
    out->members = roster_of(found->rows, found->groups, found->front[point].labels);
    double *sizes = NEW(double, found->groups + 1);
    for (int32_t group = 0; group <= found->groups; group++)
        sizes[group] = roster_size(&out->members, group);
    write_line(out, "", "", "rows", sizes, NAN);
    for (int32_t i = 0; i < plan->compared_count; i++)
        write_column(out, plan->compared[i]);
    release(sizes);
    roster_release(&out->members);
}

void report_balance_csv(FILE *file, const report_source *from)
{
    const grouping *plan = from->seen.plan;
    const outcome *found = from->seen.found;
    static const char *const headings[] = {"round", "column", "value", "statistic", "all"};
    bool in_rounds = found->several.kind == ROUNDS;
    balance_sheet out = {.csv = csv_begin(file, NULL, from->verbatim)};
    for (size_t i = !in_rounds; i < sizeof headings / sizeof *headings; i++)
        csv_cell(&out.csv, headings[i]);
    for (int32_t group = 0; group < found->groups; group++)
        csv_cell(&out.csv, found->group_names[group]);
    csv_cell(&out.csv, "standardised_difference");
    csv_end_row(&out.csv);
    if (!in_rounds)
        write_point(&out, plan, found, found->chosen);
    for (int32_t round = 0; in_rounds && round < found->several.count; round++) {
        out.round = format_text("%d", round + 1);
        write_point(&out, plan, found, round);
    }
}
