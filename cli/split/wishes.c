/* The wishes that single rows have: to stay, to be with a friend, or to get a choice. */
#include "split/grouping.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const option_group wish_options = {
    "Wishes, which are met as far as the rules allow, in the order given",
    (const option[]){
        {"keep", "COL", "Let as few rows as possible leave the group named in COL.", ONCE},
        {"friends", "A,B,C", "Put as many rows as possible with one of the ids in these cells.",
         ONCE},
        {"prefer", "A,B,C", "Give the rows the groups named in these cells, the first if possible.",
         ONCE},
        {"avoid", "COL", "Let as few pairs as possible who share a value meet again.", REPEATABLE},
        {0}}};

/* The group or the row that a cell names, or -1. */
static int32_t entry_of(grouping *plan, const rule_set *set, const column *read, int32_t row)
{
    const sheet *table = plan->data->sheet;
    const char *cell = sheet_cell(table, row, read->position);
    if (set->wish == WISH_FRIENDS)
        return isnan(read->values[row]) && grouping_row_named(plan, cell) < 0
                   ? -1
                   : grouping_find_row(plan, table, row, read->position);
    int32_t group = names_find(plan->group_names, cell);
    if (group >= 0 || isnan(read->values[row]) || set->wish == WISH_KEEP)
        return group;
    return grouping_find_group(plan, table, row, read->position);
}

static void note_gone_groups(const grouping *plan, const column *read)
{
    const char **gone = NEW(const char *, read->levels);
    int32_t count = 0;
    for (int32_t level = 0; level < read->levels; level++)
        if (names_find(plan->group_names, read->level_names[level]) < 0)
            gone[count++] = read->level_names[level];
    if (count > 0)
        warn("%s names %d group%s that %s gone, whose rows may go anywhere: %s", SHOWN(read->name),
             count, plural(count), count == 1 ? "is" : "are", text_list(gone, count, 8));
}

static void add_wish(grouping *plan, anticlust_context *context, const given_option *given,
                     rule_set *set, int32_t rank)
{
    const dataset *data = plan->data;
    int32_t *positions = dataset_columns(data, given->option->name, given->value, &set->width);
    if (set->width > (set->wish == WISH_KEEP ? 1 : ANTICLUST_MAX_LISTED))
        fail(EXIT_USAGE, "--%s names too many columns", given->option->name);
    int32_t *lists = allocate((size_t)data->rows, (size_t)set->width * sizeof *lists);
    for (int32_t i = 0; i < set->width; i++) {
        const column *read = column_read_names(data->sheet, positions[i], &data->how);
        describe_missing(read);
        for (int32_t row = 0; row < data->rows; row++)
            lists[(size_t)row * set->width + i] = entry_of(plan, set, read, row);
        if (set->wish == WISH_KEEP)
            note_gone_groups(plan, read);
    }
    set->lists = lists;
    set->term = plan->term_count++;
    check_in(
        data->name, context,
        (set->wish == WISH_FRIENDS ? anticlust_problem_add_friends : anticlust_problem_add_choices)(
            context, plan->problem, set->text, set->width, lists, rank));
}

void grouping_add_wishes(grouping *plan, const arguments *args)
{
    static const wish_kind kinds[] = {WISH_KEEP, WISH_FRIENDS, WISH_PREFER};
    int32_t rank = 0;
    bool avoids = false;
    for (const given_option *given = args->given; given < args->given + args->given_count;
         given++) {
        int kind = text_position(given->option->name, "keep|friends|prefer");
        if (!avoids && strcmp(given->option->name, "avoid") == 0) {
            check(args->context, anticlust_problem_rank_avoid(args->context, plan->problem, rank));
            plan->avoid_after = rank;
            avoids = true;
        } else if (kind >= 0) {
            rule_set *set = grouping_open_set(plan, given);
            set->wish = kinds[kind];
            add_wish(plan, args->context, given, set, ++rank);
        }
    }
}

void grouping_add_similar(grouping *plan, const arguments *args)
{
    const dataset *data = plan->data;
    anticlust_context *context = args->context;
    const char *objective = objective_asked(args);
    if (data->similar_distance) {
        check(context, anticlust_problem_add_similar(context, plan->problem, "--similar",
                                                     data->similar_distance, 1));
        plan->term_count++;
    } else if (argument(args, "similar")) {
        if (!text_among(objective, "diversity|variance"))
            fail(EXIT_USAGE,
                 "--similar names every feature, so the objective must be diversity or variance: "
                 "%s has nothing left to mix",
                 objective);
        check(context, anticlust_problem_weigh_objective(context, plan->problem, -1));
    }
}
