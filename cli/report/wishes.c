#include "report/wishes.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "report/statistics.h"

#include <math.h>
#include <stdlib.h>

/* ---- Wishes --------------------------------------------------------------------------------- */

static int by_falling_loss(const void *first, const void *second)
{
    const row_loss *a = first, *b = second;
    return a->loss != b->loss ? b->loss - a->loss : a->row - b->row;
}

static bool has_lost_a_group(const grouping *plan, const rule_set *set, int32_t rows, int32_t row)
{
    const column *old = set->old_groups;
    for (size_t i = 0; old && !old->starts && i < (size_t)set->old_count; i++) {
        double level = old->values[i * rows + row];
        if (!isnan(level) && names_find(plan->group_names, old->level_names[(int32_t)level]) < 0)
            return true;
    }
    return false;
}

static wish_outcome outcome_of(anticlust_context *context, const grouping *plan,
                               const rule_set *set, const outcome *found, int32_t point)
{
    const front_point *own = &found->front[point];
    bool avoid = set->wish == WISH_AVOID;
    int32_t rows = found->rows / places_for_each(found->several), *losses = NEW(int32_t, rows);
    check(context,
          anticlust_problem_losses(context, plan->problem, avoid ? ANTICLUST_AVOID_TERM : set->term,
                                   own->labels, losses));
    wish_outcome wish = {.kind = set->wish,
                         .text = avoid ? "--avoid" : set->text,
                         .bound = avoid ? NAN : found->term_bounds[set->term],
                         .width = set->width,
                         .lists = set->lists,
                         .labels = own->labels,
                         .of_places = rows < found->rows,
                         .lost = NEW(row_loss, found->rows),
                         .displaced = NEW(const char *, set->old_groups ? found->rows : 0)};
    for (int32_t row = 0; row < rows; row++) {
        if (has_lost_a_group(plan, set, rows, row))
            wish.displaced[wish.displaced_count++] = found->ids[row];
        if (losses[row] > 0)
            wish.lost[wish.lost_count++] = (row_loss){row, losses[row]};
        wish.value += avoid ? losses[row] / 2.0 : losses[row];
    }
    qsort(wish.lost, (size_t)wish.lost_count, sizeof *wish.lost, by_falling_loss);
    release(losses);
    wish.bound = wish.value == 0 ? 0 : wish.bound;
    return wish;
}

const wish_outcome *wishes_of(anticlust_context *context, const grouping *plan,
                              const outcome *found, int32_t point, int32_t *count)
{
    wish_outcome *wishes = NEW(wish_outcome, plan->rule_set_count);
    const rule_set *avoid = NULL;
    *count = 0;
    for (const rule_set *set = plan->rule_sets; set < plan->rule_sets + plan->rule_set_count;
         set++) {
        if (set->wish == WISH_AVOID)
            avoid = set;
        else if (set->wish != NO_WISH)
            wishes[(*count)++] = outcome_of(context, plan, set, found, point);
    }
    /* Rounds count those pairs among their repeats. */
    if (avoid && found->several.kind != ROUNDS) {
        for (int32_t at = (*count)++; at > plan->avoid_after; at--)
            wishes[at] = wishes[at - 1];
        wishes[plan->avoid_after] = outcome_of(context, plan, avoid, found, point);
    }
    return wishes;
}

static const char *proof_text(const wish_outcome *wish, const outcome *found)
{
    const char *least = wish->kind == WISH_PREFER ? "least" : "fewest";
    if (!(wish->bound > 0))
        return "";
    if (wish->value <= wish->bound)
        return format_text(", which is proved the %s%s", least, outcome_proved_for(found));
    return format_text(", and the %s possible%s is at least %.0f", least, outcome_proved_for(found),
                       wish->bound);
}

static const char *choices_text(const wish_outcome *wish)
{
    int32_t *rows = NEW(int32_t, wish->width + 1);
    const char *text = "";
    for (int32_t i = 0; i < wish->lost_count; i++)
        rows[wish->lost[i].loss]++;
    for (int32_t rank = 1; rank <= wish->width; rank++)
        if (rows[rank] > 0)
            text = format_text(
                "%s%s%d get%s %s", text, *text ? ", " : "", rows[rank], rows[rank] == 1 ? "s" : "",
                rank < wish->width ? format_text("choice %d", rank + 1) : "none of their choices");
    return text;
}

static const char *group_text(const outcome *found, int32_t group)
{
    return group < 0 ? "no group" : found->group_names[group];
}

static const char *loser_text(const wish_outcome *wish, const outcome *found, row_loss lost)
{
    const char *id = found->ids[lost.row];
    if (wish->of_places)
        return lost.loss > 1 ? format_text("%s (%d)", id, lost.loss) : id;
    if (wish->kind == WISH_KEEP)
        return format_text("%s (%s to %s)", id, group_text(found, wish->lists[lost.row]),
                           group_text(found, wish->labels[lost.row]));
    if (wish->kind != WISH_PREFER)
        return id;
    return lost.loss < wish->width ? format_text("%s (choice %d)", id, lost.loss + 1)
                                   : format_text("%s (none)", id);
}

static const char *opening_text(const wish_outcome *wish, int32_t most_named)
{
    int32_t count = wish->displaced_count;
    if (count == 0)
        return format_text("%s:", wish->text);
    return format_text("%s: %d %s a group that is gone: %s. %s,", wish->text, count,
                       count == 1 ? "row leaves" : "rows leave",
                       text_list(wish->displaced, count, most_named),
                       wish->of_places ? "Apart from that" : "Of the others");
}

const char *wish_text(const wish_outcome *wish, const outcome *found, int32_t most_named)
{
    static const char *const met[] = {[WISH_AVOID] = "no pair meets again",
                                      [WISH_KEEP] = "nobody moves",
                                      [WISH_FRIENDS] = "nobody is without a friend",
                                      [WISH_PREFER] = "everyone gets their first choice"};
    static const char *const lost_of_places[] = {
        [WISH_KEEP] = "the moves come to",
        [WISH_FRIENDS] = "the places without a friend come to",
        [WISH_PREFER] = "the ranks beyond each row's first choices add up to"};
    if (wish->lost_count == 0)
        return format_text("%s %s%s.", opening_text(wish, most_named), met[wish->kind],
                           wish->of_places && wish->kind == WISH_PREFER ? "s" : "");
    int32_t named = wish->lost_count < most_named ? wish->lost_count : most_named;
    const char **names = NEW(const char *, wish->lost_count), *proof = proof_text(wish, found);
    for (int32_t i = 0; i < named; i++)
        names[i] = loser_text(wish, found, wish->lost[i]);
    const char *list = text_list(names, wish->lost_count, named);
    bool one = wish->value == 1;
    if (wish->of_places && wish->kind != WISH_AVOID)
        return format_text("%s %s %.0f%s: %s.", opening_text(wish, most_named),
                           lost_of_places[wish->kind], wish->value, proof, list);
    if (wish->kind == WISH_PREFER)
        return format_text(
            "%s: the ranks add up to %.0f%s. Of those who miss their first choice, %s: %s.",
            wish->text, wish->value, proof, choices_text(wish), list);
    const char *what = wish->kind == WISH_KEEP ? (one ? "row moves" : "rows move")
                       : wish->kind == WISH_FRIENDS
                           ? (one ? "row is without a friend" : "rows are without a friend")
                           : (one ? "pair meets again" : "pairs meet again");
    return format_text("%s %.0f %s%s%s: %s.", opening_text(wish, most_named), wish->value, what,
                       proof, wish->kind == WISH_AVOID ? ", among these rows" : "", list);
}

/* ---- What groups share ---------------------------------------------------------------------- */

static common_values common_to_groups(const column *read, const grouping *plan,
                                      const int32_t *labels)
{
    size_t levels = (size_t)read->levels;
    int32_t *counts = allocate((size_t)plan->groups, levels * sizeof *counts),
            *bound = NEW(int32_t, plan->groups);
    for (int32_t row = 0; row < plan->data->rows; row++) {
        if (labels[row] < 0 || isnan(read->values[row]))
            continue;
        int32_t *own = counts + labels[row] * levels;
        bound[labels[row]]++;
        if (!read->starts)
            own[(int32_t)read->values[row]]++;
        for (int32_t at = read->starts ? read->starts[row] : 0;
             read->starts && at < read->starts[row + 1]; at++)
            own[read->codes[at]]++;
    }
    common_values common = {.name = read->name, .of_group = NEW(const char *, plan->groups)};
    for (int32_t group = 0; group < plan->groups; group++) {
        const char *text = "";
        for (size_t level = 0; level < levels && bound[group] > 0; level++)
            if (counts[group * levels + level] == bound[group])
                text = format_text("%s%s%s", text, *text ? ", " : "", read->level_names[level]);
        common.of_group[group] = text;
    }
    release(counts);
    return common;
}

const common_values *common_values_of(const grouping *plan, const int32_t *labels, int32_t *count)
{
    common_values *list = NEW(common_values, plan->rule_set_count);
    *count = 0;
    for (const rule_set *set = plan->rule_sets; set < plan->rule_sets + plan->rule_set_count; set++)
        if (set->shared)
            list[(*count)++] = common_to_groups(set->shared, plan, labels);
    return list;
}

const char *similarity_text(const column *field, const grouping *plan, const int32_t *labels)
{
    if (field->type == ANTICLUST_NOMINAL || field->type == ANTICLUST_ASYMMETRIC) {
        common_values common = common_to_groups(field, plan, labels);
        int32_t sharing = 0;
        for (int32_t group = 0; group < plan->groups; group++)
            sharing += *common.of_group[group] != '\0';
        return format_text("In %d of %d groups, all the members share a value of %s.", sharing,
                           plan->groups, field->name);
    }
    roster members = roster_of(plan->data->rows, plan->groups, labels);
    const double *ends = quantiles_of(field->values, &members, 2, (const double[]){0, 1});
    double widest = 0;
    for (size_t group = 0; group < (size_t)plan->groups; group++)
        widest = fmax(widest, ends[2 * group + 1] - ends[2 * group]);
    roster_release(&members);
    const char *unit = field->type == ANTICLUST_ORDINAL     ? " on its scale"
                       : field->writing == WRITTEN_AS_DATES ? " days"
                                                            : "";
    return format_text("Within a group, %s differs by at most %.6g%s.", field->name, widest, unit);
}
