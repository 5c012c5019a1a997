#include "split/combine.h"

#include "base/memory.h"
#include "base/terminal.h"

#include <math.h>
#include <string.h>

static bool same_texts(const char *const *first, const char *const *second, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (strcmp(first[i], second[i]) != 0)
            return false;
    return true;
}

static const char *difference_between(const outcome *one, const outcome *other)
{
    if (one->rows != other->rows || !same_texts(one->ids, other->ids, one->rows))
        return "their rows differ";
    if (one->groups != other->groups ||
        !same_texts(one->group_names, other->group_names, one->groups))
        return "their groups differ";
    if (strcmp(one->objective, other->objective) != 0 ||
        (one->points > 0 && other->points > 0 && one->averaged != other->averaged))
        return "their objectives differ";
    if (one->fingerprint != other->fingerprint)
        return "their data, distance, sizes or rules differ";
    return NULL;
}

static void check_one_problem(const run_outcome *runs, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const char *difference = i > 0 ? difference_between(runs[0].found, runs[i].found) : NULL;
        if (difference)
            fail(EXIT_INPUT, "%s and %s are results of different problems: %s", runs[0].name,
                 runs[i].name, difference);
        if (runs[i].found->kind == ANTICLUST_BROKEN)
            fail(EXIT_INPUT, "%s holds an assignment that breaks a rule", runs[i].name);
    }
    if (count > 1 && runs[0].found->fingerprint == 0)
        warn("the results have no fingerprint, so only their rows and groups could be compared");
}

static anticlust_result *merge_results(anticlust_context *context, const run_outcome *runs,
                                       int32_t count)
{
    const anticlust_result **results = NEW(const anticlust_result *, count);
    void **tickets = NEW(void *, count);
    for (int32_t i = 0; i < count; i++)
        results[i] = outcome_rebuild(context, runs[i].found, &tickets[i]);
    anticlust_result *merged;
    check(context, anticlust_result_merge(context, count, results, &merged));
    own_result(merged);
    for (int32_t i = 0; i < count; i++)
        release(tickets[i]);
    return merged;
}

/* The run whose method and seed the merged result gives as its own. */
static const outcome *first_of_kind(const run_outcome *runs, int32_t count, int32_t kind)
{
    for (int32_t i = 0; i < count; i++)
        if (runs[i].found->kind == kind)
            return runs[i].found;
    return runs[0].found;
}

outcome *combine(anticlust_context *context, const run_outcome *runs, int32_t count)
{
    check_one_problem(runs, count);
    const anticlust_result *result = merge_results(context, runs, count);
    outcome *merged = NEW(outcome, 1);
    *merged = *first_of_kind(runs, count, anticlust_result_outcome(result));
    outcome_take_result(merged, result);
    for (int32_t i = 0; i < count; i++)
        merged->read_seconds = fmax(merged->read_seconds, runs[i].found->read_seconds);
    combine_shards(merged, runs, count);
    return merged;
}
