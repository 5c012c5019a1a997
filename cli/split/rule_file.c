/* The file of --rules: rule,id,target. */
#include "split/grouping.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

/* One id's allow lines are one rule: any of their groups will do. */
typedef struct {
    int32_t *groups;
    size_t room;
    int32_t count, first_line;
} allowance;

typedef struct {
    grouping *plan;
    anticlust_context *context;
    const sheet *table;
    int32_t rule, id, target; /* the columns */
    allowance *allowed;       /* for each row of the dataset */
} rule_reader;

static int32_t find_column(const sheet *table, const char *name)
{
    int32_t position = sheet_find_column(table, name, false);
    if (position < 0)
        fail(EXIT_INPUT, "%s, line %d: there is no column '%s'; the header must be rule,id,target",
             table->name, table->header.line, name);
    return position;
}

static int32_t kind_of(const rule_reader *reader, int32_t row)
{
    static const int32_t kinds[] = {ANTICLUST_TOGETHER, ANTICLUST_APART, ANTICLUST_ALLOW,
                                    ANTICLUST_FORBID};
    enum { KINDS = sizeof kinds / sizeof *kinds };
    const char *word = sheet_cell(reader->table, row, reader->rule), *names[KINDS];
    for (int i = 0; i < KINDS; i++) {
        names[i] = anticlust_name(ANTICLUST_NAMES_RULE_KINDS, kinds[i]);
        if (text_same(word, names[i], false))
            return kinds[i];
    }
    sheet_fail(reader->table, row, reader->rule, "'%s' is not together, apart, allow or forbid%s",
               SHOWN(word), text_suggestion(word, names, KINDS));
}

static const char *rule_name(const rule_reader *reader, int32_t line)
{
    return format_text("%s line %d", shown(reader->table->name, 100).text, line);
}

static void note_added(const rule_reader *reader, anticlust_status status)
{
    check_in(reader->table->name, reader->context, status);
    reader->plan->rule_count = anticlust_problem_rules(reader->plan->problem);
}

static void add_pair(const rule_reader *reader, int32_t row, int32_t item, int32_t kind)
{
    int32_t pair[] = {item, grouping_find_row(reader->plan, reader->table, row, reader->target)};
    if (pair[1] < 0)
        return;
    if (pair[0] == pair[1])
        sheet_fail(reader->table, row, reader->target, "the rule names '%s' twice",
                   SHOWN(reader->plan->data->ids[item]));
    note_added(reader, anticlust_problem_add_rule(reader->context, reader->plan->problem, kind,
                                                  rule_name(reader, sheet_line(reader->table, row)),
                                                  2, pair));
}

static void allow(allowance *allowed, int32_t group, int32_t line)
{
    for (int32_t i = 0; i < allowed->count; i++)
        if (allowed->groups[i] == group)
            return;
    allowed->groups =
        make_room(allowed->groups, &allowed->room, (size_t)allowed->count + 1, sizeof group);
    allowed->first_line = allowed->count == 0 ? line : allowed->first_line;
    allowed->groups[allowed->count++] = group;
}

static void add_placement(const rule_reader *reader, int32_t kind, int32_t line, int32_t item,
                          int32_t count, const int32_t *groups)
{
    note_added(reader,
               anticlust_problem_add_placement(reader->context, reader->plan->problem, kind,
                                               rule_name(reader, line), item, count, groups));
}

static void read_row(const rule_reader *reader, int32_t row)
{
    int32_t kind = kind_of(reader, row);
    int32_t item = grouping_find_row(reader->plan, reader->table, row, reader->id);
    if (item < 0)
        return;
    if (kind == ANTICLUST_TOGETHER || kind == ANTICLUST_APART) {
        add_pair(reader, row, item, kind);
        return;
    }
    int32_t group = grouping_find_group(reader->plan, reader->table, row, reader->target);
    if (kind == ANTICLUST_ALLOW)
        allow(&reader->allowed[item], group, sheet_line(reader->table, row));
    else
        add_placement(reader, ANTICLUST_FORBID, sheet_line(reader->table, row), item, 1, &group);
}

void grouping_add_rule_file(grouping *plan, anticlust_context *context, const sheet *rules)
{
    rule_reader reader = {plan, context, rules, .rule = find_column(rules, "rule")};
    reader.id = find_column(rules, "id");
    reader.target = find_column(rules, "target");
    reader.allowed = NEW(allowance, plan->data->rows);
    for (int32_t row = 0; row < rules->rows; row++)
        read_row(&reader, row);
    for (int32_t item = 0; item < plan->data->rows; item++) {
        const allowance *allowed = &reader.allowed[item];
        if (allowed->count > 0)
            add_placement(&reader, ANTICLUST_ALLOW, allowed->first_line, item, allowed->count,
                          allowed->groups);
    }
    release(reader.allowed);
}
