#include "report/page_data.h"

#include "base/memory.h"
#include "base/text.h"
#include "report/statistics.h"
#include "report/wishes.h"

#include <math.h>
#include <string.h>

enum {
    MOST_FINDINGS = 100,
    EXCERPT_BYTES = 300,
    MOST_NAMED = 300,
    MOST_SHARING = 1000,
    MOST_WISHING_POINTS = 50,
    MOST_PAIRED_GROUPS = 40
};

json_t *json_excerpt(const char *text)
{
    if (strnlen(text, EXCERPT_BYTES + 1) <= EXCERPT_BYTES)
        return json_string(text);
    return json_sprintf("%.*s…", (int)text_valid_length(text, EXCERPT_BYTES), text);
}

static json_t *json_measures(const double *values)
{
    json_t *measures = json_object();
    for (int32_t measure = 0; measure < MEASURES; measure++)
        if (isfinite(values[measure]))
            json_object_set_new(measures, measure_key(measure), json_real(values[measure]));
    return measures;
}

/* The share of each bound that a point falls short of. It is 0 only where the two are equal, which
 * the script could not tell from rounded values. */
static json_t *json_gaps(const front_point *point, const double *bounds)
{
    double gaps[MEASURES];
    for (int32_t measure = 0; measure < MEASURES; measure++) {
        double value = point->values[measure], bound = bounds[measure];
        gaps[measure] = value >= bound ? 0 : (bound - value) / fabs(bound);
    }
    return json_measures(gaps);
}

static json_t *json_points(const outcome *found)
{
    json_t *points = json_array();
    for (const front_point *point = found->front; point < found->front + found->points; point++)
        json_array_append_new(points,
                              json_pack("{so so so}", "values", json_measures(point->values),
                                        "estimates", json_measures(point->estimates), "gaps",
                                        json_gaps(point, found->bounds)));
    return points;
}

static json_t *json_rule_set(const outcome *found, rule_set set)
{
    bool *seen = NEW(bool, set.count);
    int32_t broken = 0;
    for (int32_t i = 0; outcome_breaks_rules(found) && i < found->finding_count; i++) {
        int32_t rule = found->findings[i].rule - set.first;
        if (found->findings[i].rule >= set.first && rule < set.count && !seen[rule]) {
            seen[rule] = true;
            broken++;
        }
    }
    release(seen);
    return json_pack("{so si si sb}", "text", json_any_text(set.text), "count", set.count, "broken",
                     broken, "wish", set.wish != NO_WISH);
}

/* The findings that are about no rule are notes, or else about sizes. */
static json_t *json_sizes_rule(const grouping *plan, const outcome *found)
{

    const char *text = plan->sizes_text ? plan->sizes_text : "the input's size limits";
    int32_t broken = 0;
    for (int32_t i = 0; outcome_breaks_rules(found) && i < found->finding_count; i++)
        broken += found->findings[i].rule < 0 && outcome_finding_breaks(found, i);
    return json_pack("{so si si}", "text", json_any_text(text), "count", found->groups, "broken",
                     broken);
}

static void add_rules(json_t *report, const grouping *plan, const outcome *found)
{
    json_t *rules = json_array(), *findings = json_array();
    if (plan->sizes_text || plan->data->format == INPUT_MDGP)
        json_array_append_new(rules, json_sizes_rule(plan, found));
    for (int32_t set = 0; set < plan->rule_set_count; set++)
        if (plan->rule_sets[set].wish <= WISH_AVOID)
            json_array_append_new(rules, json_rule_set(found, plan->rule_sets[set]));
    for (int32_t i = 0; i < found->finding_count && i < MOST_FINDINGS; i++)
        json_array_append_new(findings, json_any_text(found->findings[i].text));
    json_object_update_new(report, json_pack("{so so si}", "rules", rules, "findings", findings,
                                             "findingCount", found->finding_count));
}

static void add_run(json_t *report, const report_source *from, const dataset *data,
                    const outcome *found)
{
    json_object_update_new(
        report,
        json_pack("{so ss ss ss ss so sI ss sb}", "file", json_any_text(basename(data->name)),
                  "distance", data->distance_name, "objective", found->objective, "outcome",
                  outcome_key(found->kind), "stop", stop_key(found->stop), "command",
                  json_any_text(from->command), "seed", (json_int_t)found->seed, "version",
                  anticlust_version(), "timed", from->timed));
}

static void add_front(json_t *report, const outcome *found)
{
    json_object_update_new(
        report,
        json_pack("{so so ss si ss so so}", "points", json_points(found), "bounds",
                  json_measures(found->bounds), "provedFor", outcome_proved_for(found), "chosen",
                  found->chosen, "diversity", measure_key(outcome_diversity(found)),
                  "diversityLoss", json_number_or_null(found->diversity_loss), "dispersionLoss",
                  json_number_or_null(found->dispersion_loss)));
}

static void enlist(int32_t *order, int32_t *count, bool *listed, int32_t point)
{
    if (!listed[point])
        order[(*count)++] = point;
    listed[point] = true;
}

/* The chosen point, the knee, the ends, and then ever finer steps along the front. */
static int32_t *points_by_interest(const outcome *found)
{
    int32_t *order = NEW(int32_t, found->points), count = 0;
    bool *listed = NEW(bool, found->points);
    enlist(order, &count, listed, found->chosen);
    enlist(order, &count, listed, found->knee);
    enlist(order, &count, listed, found->points - 1);
    for (int32_t step = 1 << 30; step > 0; step /= 2)
        for (int32_t point = 0; point < found->points; point += step)
            enlist(order, &count, listed, point);
    release(listed);
    return order;
}

static void add_wishes(json_t *figures, anticlust_context *context, const grouping *plan,
                       const outcome *found, int32_t point)
{
    int32_t count;
    json_t *sentences = json_array(), *shared = json_array();
    const wish_outcome *wishes = wishes_of(context, plan, found, point, &count);
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(sentences, json_any_text(wish_text(&wishes[i], found, MOST_NAMED)));
    const common_values *common = common_values_of(plan, found->front[point].labels, &count);
    for (int32_t i = 0; i < count; i++) {
        json_t *values = json_array();
        for (int32_t group = 0; group < found->groups && group < MOST_SHARING; group++)
            json_array_append_new(values, json_excerpt(common[i].of_group[group]));
        json_array_append_new(
            shared, json_pack("{so so}", "name", json_excerpt(common[i].name), "values", values));
    }
    json_object_update_new(figures, json_pack("{so so}", "wishes", sentences, "common", shared));
}

static json_t *json_schedule(const outcome *found)
{
    json_t *schedule = json_pack("{ss si si ss sb}", "kind", several_key(found->several.kind),
                                 "count", found->several.count, "rows", found->rows, "text",
                                 schedule_text(found), "flawed", schedule_has_flaw(found));
    if (found->several.kind == EACH && found->several.count > 1 &&
        found->groups <= MOST_PAIRED_GROUPS)
        json_object_set_new(schedule, "pairings", json_pairings(found));
    return schedule;
}

json_t *page_data(const report_source *from)
{
    const grouping *plan = from->seen.plan;
    const outcome *found = from->seen.found;
    roster members = roster_of(found->rows, found->groups, found->front[found->chosen].labels);
    json_t *report = json_pack("{si si si}", "rows", found->rows, "placed",
                               roster_size(&members, found->groups), "groupCount", found->groups);
    roster_release(&members);
    json_object_update_new(report,
                           json_pack("{si sb}", "draws",
                                     found->several.kind == DRAWS ? found->several.count : 0,
                                     "similar", found->similar));
    json_object_set_new(report, "hasFeatures", json_boolean(!found->has_no_features));
    if (is_schedule(found->several))
        json_object_set_new(report, "schedule", json_schedule(from->found));
    add_run(report, from, plan->data, found);
    add_front(report, found);
    add_rules(report, plan, found);
    int32_t *order = points_by_interest(found);
    page_add_balance(report, from->context, plan, found, from->judged, order);
    for (int32_t i = 0; i < found->points && i < MOST_WISHING_POINTS; i++)
        add_wishes(json_array_get(json_object_get(report, "points"), (size_t)order[i]),
                   from->context, plan, found, order[i]);
    page_add_members(report, from, order);
    release(order);
    return report;
}
