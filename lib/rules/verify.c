#include "rules/verify.h"

enum { MOST_CASES = 6 };

typedef struct {
    const anticlust_context *context;
    const ac_spec *spec;
    const int32_t *labels;
    ac_findings *findings;
    int32_t *sizes, *counts, *sharing; /* all have a place at -1 for those left out */
    int32_t rule, cases; /* the rule in hand, and how often it has been found broken */
} inspection;

static void blame(const inspection *job, int32_t group)
{
    if (job->findings && job->findings->at_fault && group >= 0)
        job->findings->at_fault[group] = true;
}

/* True if this case is to be put into words. */
static bool report(inspection *job, int32_t group)
{
    blame(job, group);
    if (job->cases++ == 0)
        ac_state_rule(job->findings, job->context, job->spec, job->rule);
    if (job->cases <= MOST_CASES)
        ac_findings_say(job->findings, job->cases == 1 ? ", but " : "; ");
    return job->cases <= MOST_CASES;
}

static void report_item(inspection *job, int32_t item)
{
    if (report(job, job->labels[item]))
        ac_findings_say(job->findings, "%s is in %s", ac_item_name(job->context, item).text,
                        ac_group_name(job->spec, job->labels[item]).text);
}

static void check_placement(inspection *job, const ac_rule *rule)
{
    int32_t label = job->labels[rule->item];
    bool listed = false;
    for (int32_t i = 0; i < rule->count; i++)
        listed |= rule->members[i] == label;
    bool kept = rule->kind == ANTICLUST_FORBID  ? !listed
                : rule->kind == ANTICLUST_ALLOW ? listed || label < 0
                                                : listed;
    if (!kept)
        report_item(job, rule->item);
}

static void check_counts(inspection *job, const ac_rule *rule)
{
    for (int32_t g = 0; !rule->bends && g < job->spec->groups; g++) {
        int64_t count = job->counts[g], least = rule->least, greatest = rule->greatest;
        if (rule->kind == ANTICLUST_BALANCE) {
            int64_t share = (int64_t)rule->count * job->sizes[g], n = job->spec->items;
            least = share / n;
            greatest = (share + n - 1) / n;
        }
        bool kept = rule->kind == ANTICLUST_NO_LONE ? count != 1
                    : rule->kind == ANTICLUST_COVER ? count > 0
                                                    : count >= least && count <= greatest;
        if (kept || !report(job, g))
            continue;
        ac_findings_say(job->findings, "%s has %d", ac_group_name(job->spec, g).text, (int)count);
        if (rule->kind == ANTICLUST_BALANCE)
            ac_findings_say(job->findings, ", should have %d", (int)least);
        if (rule->kind == ANTICLUST_BALANCE && greatest > least)
            ac_findings_say(job->findings, " or %d", (int)greatest);
    }
}

/* A group's count is cleared once some value is found that all its rows have. */
static void check_common_values(inspection *job, const ac_rule *rule)
{
    for (int32_t level = 0; level < rule->by_level.groups; level++) {
        const int32_t *first = ac_roster_of(&rule->by_level, level),
                      *end = ac_roster_of(&rule->by_level, level + 1);
        for (const int32_t *item = first; item < end; item++) {
            int32_t label = job->labels[*item];
            if (++job->sharing[label] == job->counts[label])
                job->counts[label] = 0;
        }
        for (const int32_t *item = first; item < end; item++)
            job->sharing[job->labels[*item]] = 0;
    }
    for (int32_t g = 0; g < job->spec->groups; g++)
        if (job->counts[g] > 0 && report(job, g))
            ac_findings_say(job->findings, "%s has none in common",
                            ac_group_name(job->spec, g).text);
}

static void check_members(inspection *job, const ac_rule *rule)
{
    for (int32_t i = 0; i < rule->count; i++) {
        int32_t label = job->labels[rule->members[i]], count = job->counts[label];
        if ((rule->kind == ANTICLUST_TOGETHER && count < rule->count) ||
            (rule->kind == ANTICLUST_APART && label >= 0 && count > 1) ||
            (rule->kind == ANTICLUST_REQUIRED && label < 0))
            report_item(job, rule->members[i]);
    }
}

static void check_set(inspection *job, const ac_rule *rule)
{
    for (int32_t i = 0; i < rule->count; i++) {
        int32_t label = job->labels[rule->members[i]];
        job->counts[label] += rule->kind == ANTICLUST_SUM ? rule->amounts[i] : 1;
    }
    if (rule->kind == ANTICLUST_QUOTA || rule->kind == ANTICLUST_SUM ||
        rule->kind == ANTICLUST_BALANCE || rule->kind == ANTICLUST_NO_LONE ||
        rule->kind == ANTICLUST_COVER)
        check_counts(job, rule);
    else if (rule->kind == ANTICLUST_SAME)
        check_common_values(job, rule);
    else
        check_members(job, rule);
    for (int32_t i = 0; i < rule->count; i++)
        job->counts[job->labels[rule->members[i]]] = 0;
}

static void check_sizes(const inspection *job, int32_t *broken)
{
    const ac_spec *spec = job->spec;
    for (int32_t i = 0; i < spec->items; i++)
        job->sizes[job->labels[i]]++;
    for (int32_t i = 0, named = 0; spec->places > 1 && i < spec->items && named < MOST_CASES; i++)
        if (job->labels[i] < 0 && ++named)
            AC_NOTE(job->findings, "%s needs %d groups, but lacks one.",
                    ac_item_name(job->context, i).text, spec->places);
    if (job->sizes[-1] > 0 && !ac_leaves_out(spec)) {
        ++*broken;
        AC_NOTE(job->findings, "Every %s needs a group, but %d %s none.",
                spec->places > 1 ? "place" : "row", job->sizes[-1],
                job->sizes[-1] == 1 ? "has" : "have");
    }
    for (int32_t g = 0; g < spec->groups; g++) {
        bool large = job->sizes[g] > spec->greatest[g];
        if (!large && job->sizes[g] >= spec->least[g])
            continue;
        ++*broken;
        blame(job, g);
        AC_NOTE(job->findings, "The size of %s is %d, but must be at %s %d.",
                ac_group_name(spec, g).text, job->sizes[g], large ? "most" : "least",
                large ? spec->greatest[g] : spec->least[g]);
    }
}

anticlust_status ac_verify(const anticlust_context *context, const ac_spec *spec,
                           const int32_t *labels, ac_findings *findings, int32_t *broken)
{
    ac_pool pool = {0};
    int32_t *room = AC_TAKE(&pool, int32_t, 3 * (spec->groups + 1));
    AC_TRY(ac_pool_status(&pool));
    inspection job = {.context = context,
                      .spec = spec,
                      .labels = labels,
                      .findings = findings,
                      .sizes = room + 1,
                      .counts = room + spec->groups + 2,
                      .sharing = room + 2 * (size_t)spec->groups + 3};
    *broken = 0;
    check_sizes(&job, broken);
    for (; job.rule < spec->rule_count; job.rule++) {
        const ac_rule *rule = &spec->rules[job.rule];
        job.cases = 0;
        if (rule->kind == ANTICLUST_FIXED || rule->kind == ANTICLUST_ALLOW ||
            rule->kind == ANTICLUST_FORBID)
            check_placement(&job, rule);
        else
            check_set(&job, rule);
        if (job.cases > MOST_CASES)
            ac_findings_say(findings, "; and %d more", job.cases - MOST_CASES);
        if (job.cases > 0)
            ac_findings_say(findings, ".");
        *broken += job.cases > 0;
    }
    return ac_pool_end(&pool, ANTICLUST_OK);
}
