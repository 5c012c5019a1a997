#include "report/columns.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const column *field;
    int32_t order;
    double excess; /* the imbalance over that of random splits */
} candidate;

/* A combination of columns has no position. */
static bool is_listed(const column *const *list, int32_t count, const column *field)
{
    for (int32_t i = 0; i < count && field->position >= 0; i++)
        if (list[i]->position == field->position)
            return true;
    return false;
}

static const column **list_columns(const grouping *plan, int32_t *count)
{
    const dataset *data = plan->data;
    const column **list = NEW(const column *, data->feature_count + plan->rule_set_count + 1);
    for (*count = 0; *count < data->feature_count; ++*count)
        list[*count] = data->features[*count];
    for (int32_t set = 0; set <= plan->rule_set_count; set++) {
        const column *counted =
            set < plan->rule_set_count ? plan->rule_sets[set].counted : plan->strata;
        if (counted && !is_listed(list, *count, counted))
            list[(*count)++] = counted;
    }
    return list;
}

void choose_compared_columns(grouping *plan)
{
    int32_t count;
    const column **list = list_columns(plan, &count);
    size_t room = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t parts = list[i]->starts ? column_indicator_count(list[i]) : 1;
        const column *first =
            list[i]->starts ? column_indicators(list[i], plan->data->rows) : list[i];
        plan->compared = (const column **)make_room(
            (void *)plan->compared, &room, (size_t)plan->compared_count + parts, sizeof(column *));
        for (int32_t part = 0; part < parts; part++)
            plan->compared[plan->compared_count++] = first + part;
    }
}

static candidate *list_candidates(const grouping *plan, int32_t *count)
{
    const column **fields = plan->compared;
    *count = plan->compared_count;
    candidate *list = NEW(candidate, *count);
    for (int32_t i = 0; i < *count; i++)
        list[i] = (candidate){.field = fields[i], .order = i};

    return list;
}

static double excess_of(imbalance found)
{
    return found.expected > 0 ? found.share / found.expected : -1;
}

static int by_order(const void *first, const void *second)
{
    return ((const candidate *)first)->order - ((const candidate *)second)->order;
}

static int by_falling_excess(const void *first, const void *second)
{
    double a = ((const candidate *)first)->excess, b = ((const candidate *)second)->excess;
    return a == b ? by_order(first, second) : a < b ? 1 : -1;
}

static void put_worst_first(candidate *list, int32_t count, int32_t kept, const roster *members)
{
    for (int32_t i = 0; i < count; i++)
        list[i].excess = fmax(excess_of(imbalance_of_values(list[i].field, members)),
                              excess_of(imbalance_of_missing(list[i].field, members)));
    qsort(list, (size_t)count, sizeof *list, by_falling_excess);
    qsort(list, (size_t)kept, sizeof *list, by_order);
}

column_choice choose_columns(const grouping *plan, const roster *members, int32_t most_columns,
                             int32_t most_categories)
{
    column_choice choice;
    candidate *list = list_candidates(plan, &choice.total);
    choice.count = choice.total < most_columns ? choice.total : most_columns;
    if (choice.count < choice.total)
        put_worst_first(list, choice.total, choice.count, members);
    choice.views = NEW(column_view, choice.count);
    for (int32_t i = 0; i < choice.count; i++)
        choice.views[i] = view_of(list[i].field, plan->data->rows, most_categories);
    release(list);
    return choice;
}
