/* A table: which column is the id, which are features, and of what type. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"
#include "read/shape.h"

#include <string.h>

/* What the options and the header say about one column. */
typedef struct {
    bool listed, ignored; /* by --columns, by --ignore */
    bool similar, sets;   /* by the options of those names */
    bool reserved;        /* for a rule, the labels or the scores */
    bool unnamed, index;  /* the index is R's or pandas' first column */
    bool distinct_text;   /* could be the id */
    const char *type_option, *levels;
    bool weighted;
    double weight;
} role;

static void mark_list(const dataset *data, const arguments *args, const char *name, role *roles)
{
    const char *list;
    for (int i = 0; (list = argument_at(args, name, i)); i++) {
        int32_t count, *positions = dataset_columns(data, name, list, &count);
        for (int32_t j = 0; j < count; j++) {
            role *marked = &roles[positions[j]];
            marked->listed |= strcmp(name, "columns") == 0;
            marked->ignored |= strcmp(name, "ignore") == 0;
            marked->similar |= strcmp(name, "similar") == 0;
            marked->reserved |= text_among(name, "friends|prefer");
        }
    }
}

static void mark_assignments(const dataset *data, const arguments *args, const char *name,
                             role *roles)
{
    int32_t count, *positions = dataset_assignment_columns(data, args, name, &count);
    for (int32_t i = 0; i < count; i++)
        roles[positions[i]].reserved = true;
}

static void mark_type(const dataset *data, const given_option *given, role *roles)
{
    const char *name = given->option->name, *levels = NULL;
    int32_t position = strcmp(name, "ordinal") == 0
                           ? dataset_column_with_value(data, given, &levels)
                           : dataset_column(data, name, given->value);
    if (roles[position].type_option)
        fail(EXIT_USAGE, "--%s %s: the column has a type already, from --%s", name,
             SHOWN(given->value), roles[position].type_option);
    roles[position].type_option = name;
    roles[position].levels = levels;
    roles[position].sets = strcmp(name, "sets") == 0;
}

static void mark_weight(const dataset *data, const given_option *given, role *roles)
{
    const char *text;
    role *marked = &roles[dataset_column_with_value(data, given, &text)];
    const char *end = number_scan(text_trimmed(text), '.', &marked->weight);
    if (!end || *end || marked->weight < 0)
        fail(EXIT_USAGE, "--weight %s: the weight must be a number, 0 or more",
             SHOWN(given->value));
    marked->weighted = true;
}

static role *mark_roles(const dataset *data, const arguments *args)
{
    role *roles = NEW(role, data->sheet->columns);
    mark_list(data, args, "columns", roles);
    mark_list(data, args, "ignore", roles);
    mark_list(data, args, "similar", roles);
    mark_list(data, args, "friends", roles);
    mark_list(data, args, "prefer", roles);
    for (const given_option *given = args->given; given < args->given + args->given_count;
         given++) {
        const char *name = given->option->name;
        if (text_among(name, "keep|labels"))
            mark_assignments(data, args, name, roles);
        else if (text_among(name, "fixed|allow|forbid|same|together|apart|required|avoid|score|by"))
            roles[dataset_column(data, name, given->value)].reserved = true;
        else if (strcmp(name, "match") == 0)
            roles[dataset_column_with_value(data, given, &(const char *){NULL})].reserved = true;
        else if (text_among(name, "nominal|ordinal|asymmetric|sets"))
            mark_type(data, given, roles);
        else if (strcmp(name, "weight") == 0)
            mark_weight(data, given, roles);
    }
    for (int32_t position = 0; position < data->sheet->columns; position++) {
        roles[position].unnamed = sheet_is_blank(data->sheet, SHEET_HEADER, position);
        /* Saved, read and saved again, an index gets a name. */
        roles[position].index = (position == 0 && roles[0].unnamed) ||
                                text_among(sheet_cell(data->sheet, SHEET_HEADER, position),
                                           "Unnamed: 0|Unnamed: 0.1|...1");
    }
    return roles;
}

static bool is_asked_for(const role *of)
{
    return of->listed || of->type_option || of->weighted || of->similar;
}

static void mark_distinct_texts(const dataset *data, role *roles)
{
    for (int32_t position = 0; position < data->sheet->columns; position++) {
        role *of = &roles[position];
        int32_t earlier;
        of->distinct_text = position != data->id_column && !of->reserved &&
                            (!of->unnamed || of->index) &&
                            column_is_text(data->sheet, position, &data->how) &&
                            find_repeat(data->sheet, position, data->how.keep_case, &earlier) < 0;
    }
}

/* An index of numbers gives way to a column of names, which is what a rules file will use. */
static void choose_ids(dataset *data, const role *roles)
{
    const sheet *table = data->sheet;
    int32_t earlier;
    for (int32_t position = 0; position < table->columns && data->id_column < 0; position++)
        if (roles[position].distinct_text && !roles[position].type_option)
            data->id_column = position;
    if (data->id_column < 0 && roles[0].index &&
        find_repeat(table, 0, data->how.keep_case, &earlier) < 0)
        data->id_column = 0;
    if (data->id_column >= 0)
        ids_take_column(data, table, data->id_column);
    else
        ids_from_numbers(data);
}

static bool is_empty_column(const sheet *table, int32_t position)
{
    for (int32_t row = 0; row < table->rows; row++)
        if (!sheet_is_blank(table, row, position))
            return false;
    return true;
}

static bool is_feature(dataset *data, const role *of, int32_t position, bool have_list)
{
    if (of->listed || have_list)
        return of->listed;
    if (of->ignored || of->reserved || position == data->id_column || of->index)
        return false;
    if (of->unnamed && !is_empty_column(data->sheet, position))
        warn("column %d of %s has no name, and is not used", position + 1, data->name);
    if (of->distinct_text && !is_asked_for(of)) {
        const char *name = text_trimmed(sheet_cell(data->sheet, SHEET_HEADER, position));
        data->passed_over[data->passed_over_count++] = name;
        return false;
    }
    return !of->unnamed;
}

/* Rows added to an earlier output may lack its last columns, but never a feature. */
static void check_rows_reach(const sheet *table, int32_t position)
{
    for (int32_t row = 0; row < table->rows; row++)
        if (table->records[row].cells <= position)
            fail(EXIT_INPUT, "%s, line %d: there %s only %d cell%s, but the header has %d",
                 table->name, sheet_line(table, row), table->records[row].cells == 1 ? "is" : "are",
                 table->records[row].cells, plural(table->records[row].cells), table->columns);
}

static column *read_feature(const dataset *data, const role *of, int32_t position)
{
    column *feature;
    if (of->sets)
        feature = column_read_sets(data->sheet, position, &data->how, NULL);
    else if (of->levels)
        feature = column_read_ordinal(data->sheet, position, &data->how, of->levels);
    else if (!of->type_option)
        feature = column_read(data->sheet, position, &data->how);
    else if (strcmp(of->type_option, "nominal") == 0)
        feature = column_read_nominal(data->sheet, position, &data->how);
    else
        feature = column_read_truth(data->sheet, position, &data->how);
    feature->weight = of->weighted ? of->weight : 1;
    feature->similar = of->similar;
    return feature;
}

static void read_features(dataset *data, const role *roles, bool have_list, bool needs_none)
{
    const sheet *table = data->sheet;
    int32_t *positions = NEW(int32_t, table->columns), count = 0;
    data->passed_over = NEW(const char *, table->columns);
    for (int32_t position = 0; position < table->columns; position++) {
        if (is_feature(data, &roles[position], position, have_list))
            positions[count++] = position;
        else if (roles[position].similar)
            fail(EXIT_USAGE, "--similar names %s, which is not a feature; add it with --columns",
                 SHOWN(sheet_cell(table, SHEET_HEADER, position)));
        else if (is_asked_for(&roles[position]) &&
                 (!roles[position].sets || roles[position].weighted))
            warn("column %s is not a feature, so its type or weight has no effect",
                 SHOWN(sheet_cell(table, SHEET_HEADER, position)));
    }
    if (count == 0 && needs_none)
        return;
    if (count == 0)
        fail(EXIT_INPUT, "%s: no column is left to compare the rows by; name some with --columns%s",
             data->name, table->columns == 1 ? ", or the separator with --separator" : "");
    check_rows_reach(table, positions[count - 1]);
    data->features = NEW(column *, count);
    for (; data->feature_count < count; data->feature_count++) {
        int32_t position = positions[data->feature_count];
        data->features[data->feature_count] = read_feature(data, &roles[position], position);
    }
}

static bool is_any_given(const arguments *args, const char *names)
{
    for (int i = 0; i < args->given_count; i++)
        if (text_among(args->given[i].option->name, names))
            return true;
    return false;
}

void read_table(dataset *data, source file, const arguments *args)
{
    const sheet *table = data->sheet = sheet_parse(file, &data->how);
    data->rows = table->rows;
    if (table->rows == 0)
        fail(EXIT_INPUT, "%s has a header but no rows", data->name);
    check_header(table, data->how.keep_case);
    check_no_totals(table);
    role *roles = mark_roles(data, args);
    if (argument(args, "id")) {
        data->id_column = dataset_column(data, "id", argument(args, "id"));
        ids_from_column(data, table, data->id_column);
    }
    mark_distinct_texts(data, roles);
    if (!data->ids)
        choose_ids(data, roles);
    bool *lists_values = NEW(bool, table->columns);
    for (int32_t position = 0; position < table->columns; position++)
        lists_values[position] = roles[position].sets;
    data->lists_values = lists_values;
    bool have_other_aims = is_any_given(args, "keep|friends|prefer|same|match|allow|forbid");
    /* A header with a bar in it is more likely several columns than one of names. */
    bool may_be_names = is_any_given(args, "groups|sizes|size|capacities|labels|assignment") &&
                        !(table->columns == 1 && strchr(sheet_cell(table, SHEET_HEADER, 0), '|'));
    read_features(data, roles, argument(args, "columns") != NULL, have_other_aims || may_be_names);
    data->names_alone = data->feature_count == 0 && !have_other_aims;
}
