#include "report/schedule.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Places as rows ------------------------------------------------------------------------- */

static const column **repeat_all(const column *const *list, int32_t count, int32_t rows,
                                 int32_t times)
{
    const column **copies = NEW(const column *, count);
    for (int32_t i = 0; i < count; i++)
        copies[i] = column_repeated(list[i], rows, times);
    return copies;
}

static const grouping *grouping_of_places(const grouping *plan, int32_t each)
{
    grouping *places = NEW(grouping, 1);
    dataset *data = NEW(dataset, 1);
    int32_t rows = plan->data->rows;
    *places = *plan;
    *data = *plan->data;
    places->data = data;
    data->rows *= each;
    data->features = (column **)repeat_all((const column *const *)data->features,
                                           data->feature_count, rows, each);
    places->compared = repeat_all(plan->compared, plan->compared_count, rows, each);
    places->rule_sets = NEW(rule_set, plan->rule_set_count);
    for (int32_t i = 0; i < plan->rule_set_count; i++) {
        places->rule_sets[i] = plan->rule_sets[i];
        if (plan->rule_sets[i].shared)
            places->rule_sets[i].shared = column_repeated(plan->rule_sets[i].shared, rows, each);
    }
    return places;
}

static void take_places(outcome *places, const outcome *found)
{
    size_t rows = (size_t)found->rows;
    places->rows *= found->several.count;
    int32_t *labels = NEW(int32_t, places->rows);
    const char **ids = NEW(const char *, places->rows);
    for (size_t place = 0; place < (size_t)places->rows; place++) {
        labels[place] = found->front[place / rows].labels[place % rows];
        ids[place] = found->ids[place % rows];
    }
    places->ids = ids;
    places->front = NEW(front_point, 1);
    places->front[0] = found->front[0];
    places->front[0].labels = labels;
}

report_view view_for_reports(const grouping *plan, const outcome *found)
{
    if (!is_schedule(found->several))
        return (report_view){plan, found};
    outcome *seen = NEW(outcome, 1);
    *seen = *found;
    if (found->several.kind == ROUNDS) {
        seen->points = found->several.count;
        return (report_view){plan, seen};
    }
    take_places(seen, found);
    return (report_view){grouping_of_places(plan, found->several.count), seen};
}

/* ---- Pairings ------------------------------------------------------------------------------- */

typedef struct {
    int32_t first, second;
} pairing;

static int by_groups(const void *first, const void *second)
{
    const pairing *a = first, *b = second;
    return a->first != b->first ? a->first - b->first : a->second - b->second;
}

json_t *json_pairings(const outcome *found)
{
    size_t each = (size_t)found->several.count, listed = 0;
    pairing *list = allocate((size_t)found->rows, each * (each - 1) / 2 * sizeof *list);
    for (int32_t row = 0; row < found->rows; row++)
        for (size_t k = 0; k < each; k++)
            for (size_t other = 0; other < each; other++) {
                pairing one = {found->front[k].labels[row], found->front[other].labels[row]};
                if (one.first >= 0 && one.first < one.second)
                    list[listed++] = one;
            }
    qsort(list, listed, sizeof *list, by_groups);
    json_t *pairings = json_array();
    for (size_t from = 0, to = 0; from < listed; from = to) {
        while (to < listed && by_groups(&list[from], &list[to]) == 0)
            to++;
        json_array_append_new(pairings, json_pack("[iiI]", list[from].first, list[from].second,
                                                  (json_int_t)(to - from)));
    }
    release(list);
    return pairings;
}

/* ---- Words ---------------------------------------------------------------------------------- */

static const char *pairings_text(const outcome *found)
{
    double sets = found->figures[ANTICLUST_FIGURE_LINKED_SETS];
    double most = found->figures[ANTICLUST_FIGURE_MOST_SHARED];
    if (found->several.count == 1)
        return "Each row has one group, so no two groups share a row.";
    return format_text(
        "Of the %.0f pairs of groups, %.0f share rows, and no pair shares more than %.0f. %s",
        0.5 * found->groups * (found->groups - 1), found->figures[ANTICLUST_FIGURE_PAIRINGS], most,
        sets == 1 ? "Shared rows link all the groups, so their scores can be compared."
                  : format_text("The groups fall into %.0f sets with no row in common, so scores "
                                "cannot be compared between those sets.",
                                sets));
}

static const char *proof_text(const outcome *found)
{
    double least = found->figures[ANTICLUST_FIGURE_LEAST_REPEATS];
    if (least >= found->figures[ANTICLUST_FIGURE_REPEATS])
        return ", which is proved the fewest for these sizes.";
    if (least > 0)
        return format_text("; the fewest possible for these sizes is at least %.0f.", least);
    return found->stop == ANTICLUST_STOP_SCORED
               ? "."
               : ". A schedule with none may not exist; more --time or fewer rounds may find one.";
}

static const char *repeats_text(const outcome *found)
{
    double pairs = found->figures[ANTICLUST_FIGURE_REPEATED_PAIRS];
    double repeats = found->figures[ANTICLUST_FIGURE_REPEATS];
    double most = found->figures[ANTICLUST_FIGURE_MOST_MEETINGS];
    if (repeats == 0)
        return "No pair meets twice.";
    return format_text("%.0f %s again, and no pair more than %s. That makes %.0f repeat%s%s", pairs,
                       pairs == 1 ? "pair meets" : "pairs meet",
                       most == 2 ? "twice" : format_text("%.0f times", most), repeats,
                       repeats == 1 ? "" : "s", proof_text(found));
}

const char *schedule_text(const outcome *found)
{
    return found->several.kind == EACH ? pairings_text(found) : repeats_text(found);
}

bool schedule_has_flaw(const outcome *found)
{
    return found->several.kind == EACH
               ? found->several.count > 1 && found->figures[ANTICLUST_FIGURE_LINKED_SETS] > 1
               : found->figures[ANTICLUST_FIGURE_REPEATS] > 0;
}
