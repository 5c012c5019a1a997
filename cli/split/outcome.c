#include "split/outcome.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const char *const measure_keys[] = {"diversity", "average_diversity", "dispersion", "variance",
                                    "kplus",     "imbalance",         "repeats",    NULL};
const char *const verdict_keys[] = {"valid", "optimal", "impossible", "not found", "broken", NULL};
const char *const stop_keys[] = {"converged", "restarts", "time", "cancelled",
                                 "proved",    "scored",   NULL};

static const char named_picks[] = "knee|diversity|dispersion";

static void take_points(outcome *found, const anticlust_result *result)
{
    found->points = anticlust_result_points(result);
    found->front = NEW(front_point, found->points);
    for (int32_t i = 0; i < found->points; i++) {
        front_point *point = &found->front[i];
        point->labels = anticlust_result_labels(result, i);
        point->origin = anticlust_result_origin(result, i);
        for (int32_t measure = 0; measure < MEASURES; measure++) {
            point->values[measure] = anticlust_result_value(result, i, measure);
            point->estimates[measure] = anticlust_result_estimate(result, i, measure);
        }
    }
    for (int32_t measure = 0; measure < MEASURES; measure++)
        found->bounds[measure] = anticlust_result_bound(result, measure);
    found->chosen = found->knee = anticlust_result_knee(result);
}

static void take_findings(outcome *found, const anticlust_result *result)
{
    found->finding_count = anticlust_result_findings(result);
    found->findings = NEW(finding, found->finding_count);
    for (int32_t i = 0; i < found->finding_count; i++)
        found->findings[i] = (finding){anticlust_result_finding(result, i),
                                       anticlust_result_finding_rule(result, i)};
}

void outcome_take_settings(outcome *found, const arguments *args)
{
    static const char *const effort[] = {"restarts", "time", "weights"};
    found->objective = library_option(args, "objective");
    found->method = library_option(args, "method");
    found->seed = (int64_t)strtod(library_option(args, "seed"), NULL);
    found->settings = format_text("--method %s --seed %lld", found->method, (long long)found->seed);
    for (size_t i = 0; i < sizeof effort / sizeof *effort; i++)
        if (argument(args, effort[i]))
            found->settings =
                format_text("%s --%s %s", found->settings, effort[i], argument(args, effort[i]));
    char *slash;
    const char *shard = argument(args, "shard"); /* the library has checked it */
    found->shards = NEW(int32_t, 1);
    found->shards[0] = (int32_t)strtol(shard ? shard : "1/1", &slash, 10);
    found->shard_total = (int32_t)strtol(strchr(slash, '/') + 1, NULL, 10);
    found->shard_count = 1;
}

outcome *outcome_from(const arguments *args, const anticlust_result *result)
{
    outcome *found = NEW(outcome, 1);
    *found = (outcome){
        .verdict = anticlust_result_outcome(result),
        .stop = anticlust_result_stop(result),
        .averaged = anticlust_result_figure(result, ANTICLUST_FIGURE_AVERAGED) == 1,
        .matrix_free = anticlust_result_figure(result, ANTICLUST_FIGURE_MATRIX_FREE) == 1,
        .diversity_loss = anticlust_result_figure(result, ANTICLUST_FIGURE_DIVERSITY_LOSS),
        .dispersion_loss = anticlust_result_figure(result, ANTICLUST_FIGURE_DISPERSION_LOSS),
        .restarts = (int64_t)anticlust_result_figure(result, ANTICLUST_FIGURE_RESTARTS),
        .distance_seconds = anticlust_result_figure(result, ANTICLUST_FIGURE_DISTANCE_SECONDS),
        .search_seconds = anticlust_result_figure(result, ANTICLUST_FIGURE_SEARCH_SECONDS)};
    take_points(found, result);
    take_findings(found, result);
    outcome_take_settings(found, args);
    return found;
}

int32_t outcome_diversity(const outcome *found)
{
    return found->averaged ? ANTICLUST_AVERAGE_DIVERSITY : ANTICLUST_DIVERSITY;
}

int32_t outcome_measure(const outcome *found)
{
    for (int32_t measure = ANTICLUST_DISPERSION; measure <= ANTICLUST_KPLUS; measure++)
        if (strcmp(found->objective, measure_keys[measure]) == 0)
            return measure;
    return outcome_diversity(found);
}

bool outcome_is_front(const outcome *found)
{
    return strcmp(found->objective, "front") == 0;
}

void outcome_check_pick(const arguments *args)
{
    const char *pick = argument(args, "pick");
    int32_t number;
    if (pick && !text_among(pick, named_picks) && (!text_to_count(pick, &number) || number < 1))
        fail(EXIT_USAGE,
             "--pick takes knee, diversity, dispersion or a point's number from 1, not '%s'",
             SHOWN(pick));
}

void outcome_pick(outcome *found, const arguments *args)
{
    const char *pick = argument(args, "pick");
    int named = pick ? text_position(pick, named_picks) : 0;
    int32_t number = 0;
    if (named >= 0)
        number = (int32_t[]){found->knee + 1, 1, found->points}[named];
    else
        text_to_count(pick, &number);
    if (number > found->points && found->points > 0)
        fail(EXIT_USAGE, "--pick %d: the front has only %d point%s", number, found->points,
             plural(found->points));
    found->chosen = found->points > 0 ? number - 1 : -1;
}
