/* The balance table in the terminal. */
#include "base/memory.h"
#include "base/terminal.h"
#include "report/columns.h"
#include "report/report.h"

#include <math.h>
#include <time.h>

enum {
    TABLE_WIDTH = 100,
    CELL_WIDTH = 24,
    GAP = 2,
    TABLE_COLUMNS = 15,
    TABLE_CATEGORIES = 6,
    TABLE_GROUPS = 12,
    MOST_CELLS = TABLE_GROUPS + 4, /* and the name, all rows, and two for imbalance */
    MOST_LINES = 2 + TABLE_COLUMNS * (TABLE_CATEGORIES + 2)
};

/* What a line says of each group: one of these, or the count of the category of that number. */
enum { SIZE = -4, MISSING = -3, SD = -2, MEAN = -1 };

/* The first that fits is used. */
typedef enum {
    FULL,    /* each group's "mean (SD)" or "count (share)" */
    COMPACT, /* each group, with one number in a cell */
    EXTREMES /* the lowest and the highest group, in full */
} table_form;

typedef struct {
    shown_text cells[MOST_CELLS];
    int count;
} table_line;

typedef struct {
    const roster *members;
    table_form form;
    table_line lines[MOST_LINES];
    int line_count;
    int widths[MOST_CELLS];
} balance_table;

typedef struct {
    bool dates;
    description all, *groups;
} column_figures;

/* ---- Cells ---------------------------------------------------------------------------------- */

static const char *percent_text(double share)
{
    if (isnan(share))
        return "-";
    if (share > 0 && share < 1e-6)
        return "<0.0001%";
    return format_text(share < 0.1 ? "%.2g%%" : "%.0f%%", 100 * share);
}

/* With the decimals that show half of `scale` to three digits, so that SDs near 1 all agree. */
static const char *scaled_text(double value, double scale)
{
    if (isnan(value))
        return "-";
    double decimals = 2 - floor(log10(scale / 2));
    if (!(fabs(decimals) <= 6) || fabs(value) >= 1e12)
        return format_text("%.4g", value);
    decimals = fmax(decimals, 0);
    return format_text("%.*f", (int)decimals, fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value);
}

static const char *date_text(double days)
{
    time_t seconds = (time_t)llround(days * 86400);
    struct tm date = {0};
    gmtime_r(&seconds, &date);
    return format_text("%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

static int32_t count_in(const description *rows, int subject)
{
    return subject == MISSING ? rows->missing : rows->counts[subject];
}

/* What makes a group the lowest or the highest. NaN if it has nothing to say. */
static double level_in(const description *rows, int subject)
{
    if (subject == MEAN || subject == SD)
        return subject == MEAN ? rows->mean : rows->sd;
    if (subject == SIZE)
        return rows->size;
    return rows->size > 0 ? (double)count_in(rows, subject) / rows->size : NAN;
}

static const char *cell_text(const column_figures *figures, const description *rows, int subject,
                             table_form form)
{
    double level = level_in(rows, subject), scale = figures->all.sd;
    if (isnan(level))
        return "-";
    if (subject == SIZE)
        return format_text("%d", rows->size);
    if (subject == SD)
        return scaled_text(level, scale);
    if (subject == MEAN) {
        const char *mean = figures->dates ? date_text(level) : scaled_text(level, scale);
        return form == COMPACT ? mean : format_text("%s (%s)", mean, scaled_text(rows->sd, scale));
    }
    const char *count = format_text("%d", count_in(rows, subject));
    return form == COMPACT ? count : format_text("%s (%.0f%%)", count, 100 * level);
}

/* ---- Lines ---------------------------------------------------------------------------------- */

static void add_cell(balance_table *table, const char *text)
{
    table_line *line = &table->lines[table->line_count - 1];
    shown_text cell = shown(text, CELL_WIDTH);
    if (cell.width > table->widths[line->count])
        table->widths[line->count] = cell.width;
    line->cells[line->count++] = cell;
}

static void add_line(balance_table *table, const char *name)
{
    table->line_count++;
    add_cell(table, name);
}

static int32_t group_cells(const balance_table *table)
{
    return table->form == EXTREMES ? 2 : table->members->groups;
}

/* The lowest group if `sign` is -1, and the highest if it is 1. */
static int32_t extreme_group(const description *groups, int32_t count, int subject, int sign)
{
    int32_t best = 0;
    for (int32_t group = 1; group < count; group++) {
        double held = level_in(&groups[best], subject);
        if (isnan(held) || sign * level_in(&groups[group], subject) > sign * held)
            best = group;
    }
    return best;
}

static void add_figures(balance_table *table, const column_figures *figures, int subject)
{
    add_cell(table, cell_text(figures, &figures->all, subject, table->form));
    for (int32_t cell = 0; cell < group_cells(table); cell++) {
        int32_t group = cell;
        if (table->form == EXTREMES)
            group = extreme_group(figures->groups, table->members->groups, subject, 2 * cell - 1);
        add_cell(table, cell_text(figures, &figures->groups[group], subject, table->form));
    }
}

static void add_imbalance(balance_table *table, imbalance found)
{
    table->lines[table->line_count - 1].count = 2 + group_cells(table);
    add_cell(table, percent_text(found.share));
    add_cell(table, percent_text(found.expected));
}

static void add_column(balance_table *table, const column_view *view)
{
    const column *field = view->field;
    description *groups = describe(view, table->members);
    column_figures figures = {.dates = field->writing == WRITTEN_AS_DATES,
                              .all = groups[table->members->groups],
                              .groups = groups};
    add_line(table, field->name);
    if (field->type == ANTICLUST_NUMERIC)
        add_figures(table, &figures, MEAN);
    add_imbalance(table, imbalance_of_values(field, table->members));
    if (field->type == ANTICLUST_NUMERIC && table->form == COMPACT) {
        add_line(table, "  SD");
        add_figures(table, &figures, SD);
    }
    for (int32_t category = 0; category < view->categories; category++) {
        add_line(table, format_text("  %s", view->names[category]));
        add_figures(table, &figures, category);
    }
    if (figures.all.missing > 0) {
        add_line(table, "  (missing)");
        add_figures(table, &figures, MISSING);
        add_imbalance(table, imbalance_of_missing(field, table->members));
    }
    release(groups);
}

static void add_heading(balance_table *table, const char *const *group_names)
{
    static const char *const extremes[] = {"lowest group", "highest group"};
    add_line(table, "");
    add_cell(table, "all");
    for (int32_t cell = 0; cell < group_cells(table); cell++)
        add_cell(table, table->form == EXTREMES ? extremes[cell] : group_names[cell]);
    add_cell(table, "imbalance");
    add_cell(table, "random");
}

/* ---- The table ------------------------------------------------------------------------------ */

static balance_table *build_table(const roster *members, const char *const *group_names,
                                  column_choice choice, table_form form)
{
    balance_table *table = NEW(balance_table, 1);
    table->members = members;
    table->form = form;
    add_heading(table, group_names);

    column_figures figures = {.all.size = roster_size(members, members->groups),
                              .groups = NEW(description, members->groups)};
    for (int32_t group = 0; group < members->groups; group++)
        figures.groups[group].size = roster_size(members, group);
    add_line(table, "rows");
    add_figures(table, &figures, SIZE);

    for (int32_t i = 0; i < choice.count; i++)
        add_column(table, &choice.views[i]);
    release(figures.groups);
    return table;
}

static int table_width(const balance_table *table)
{
    int width = 0;
    for (int cell = 0; cell < MOST_CELLS && table->widths[cell] > 0; cell++)
        width += GAP + table->widths[cell];
    return width;
}

static balance_table *fitted_table(const roster *members, const char *const *group_names,
                                   column_choice choice)
{
    for (table_form form = members->groups <= TABLE_GROUPS ? FULL : EXTREMES;; form++) {
        balance_table *table = build_table(members, group_names, choice, form);
        if (form == EXTREMES || table_width(table) <= TABLE_WIDTH)
            return table;
        release(table);
    }
}

/* Names are set to the left and figures to the right. */
static void say_table_line(const table_line *line, const int *widths)
{
    const char *text = format_text("%*s%s", GAP, "", line->cells[0].text);
    int spaces = widths[0] - line->cells[0].width;
    for (int cell = 1; cell < line->count; cell++) {
        spaces += GAP + widths[cell] - line->cells[cell].width;
        text = format_text("%s%*s%s", text, spaces, "", line->cells[cell].text);
        spaces = 0;
    }
    say("%s\n", text);
}

static void say_table(const balance_table *table, column_choice choice)
{
    say("\nBalance of %d group%s, as %s:\n", table->members->groups, plural(table->members->groups),
        table->form == COMPACT ? "mean or count" : "mean (SD) or count (share)");
    for (int line = 0; line < table->line_count; line++)
        say_table_line(&table->lines[line], table->widths);
    if (table->form == EXTREMES)
        say("--report has charts by group.\n");
    if (choice.count < choice.total)
        say("These are the %d least balanced of %d columns.\n", choice.count, choice.total);
    say("Imbalance is the share of a column's variation that lies between groups.\n"
        "Beside it is what random splits give on average.\n");
}

void report_balance(const grouping *plan, const outcome *found)
{
    roster members = roster_of(found->rows, found->groups, found->front[found->chosen].labels);
    column_choice choice = choose_columns(plan, &members, TABLE_COLUMNS, TABLE_CATEGORIES);
    if (choice.count > 0)
        say_table(fitted_table(&members, found->group_names, choice), choice);
    roster_release(&members);
}
