/* No distance sees a missing cell, so a search alone would let missing cells gather in one group.
 * The columns with most of them get a balance rule, which is dropped if it gets in the way. */
#include "solve/job.h"

enum { MOST_COLUMNS = 4, FEWEST_ROWS = 23 };

static bool spreading_applies(const ac_job *job)
{
    const ac_options *options = job->run.options;
    return options->spread_missing && job->spec.items >= FEWEST_ROWS && job->spec.groups > 1 &&
           (options->method == AC_AUTO || options->method == AC_ANNEAL) &&
           job->spec.sizing != AC_SIZE_LIMITS && !ac_spec_has(&job->spec, ANTICLUST_AVOID);
}

/* Returns how many were chosen, those with the most missing cells first. */
static int32_t choose_columns(const anticlust_distance *distance, int32_t *chosen)
{
    int32_t count = 0;
    for (int32_t c = 0; c < distance->column_count; c++) {
        int32_t missing = distance->columns[c].missing, at = count;
        if (missing < AC_MAX(2, distance->items / 50) || missing == distance->items)
            continue;
        for (; at > 0 && distance->columns[chosen[at - 1]].missing < missing; at--)
            chosen[at] = chosen[at - 1];
        chosen[at] = c;
        count = AC_MIN(MOST_COLUMNS, count + 1);
    }
    return count;
}

static anticlust_status add_rules(ac_job *job, const int32_t *columns, int32_t count)
{
    ac_spec *spec = &job->spec;
    ac_rule *rules = AC_TAKE(&job->pool, ac_rule, spec->rule_count + count);
    AC_TRY(ac_pool_status(&job->pool));
    if (spec->rule_count > 0)
        AC_COPY(rules, spec->rules, spec->rule_count);
    spec->rules = rules;
    for (const int32_t *c = columns; c < columns + count; c++) {
        ac_rule *rule = &rules[spec->rule_count++];
        rule->kind = ANTICLUST_BALANCE;
        rule->members = AC_TAKE(&job->pool, int32_t, job->distance.columns[*c].missing);
        AC_TRY(ac_pool_status(&job->pool));
        for (int32_t i = 0; i < spec->items; i++)
            if (isnan(ac_raw_cell(&job->distance, i, *c)))
                rule->members[rule->count++] = i;
    }
    return ANTICLUST_OK;
}

static void note_columns(ac_job *job, const int32_t *columns, int32_t count)
{
    ac_findings *findings = &job->result->findings;
    AC_NOTE(findings, "The missing cells of ");
    for (int32_t i = 0; i < count; i++)
        ac_findings_say(findings, "%s%s",
                        i == 0           ? ""
                        : i == count - 1 ? " and "
                                         : ", ",
                        job->distance.columns[columns[i]].name.text);
    ac_findings_say(findings, " are spread evenly over the groups.");
}

anticlust_status ac_job_start(ac_job *job)
{
    int32_t columns[MOST_COLUMNS + 1];
    int32_t count = spreading_applies(job) ? choose_columns(&job->distance, columns) : 0;
    for (;; count /= 2) {
        job->spec = job->problem->spec;
        job->spec.groups_differ = ac_terms_tell_groups_apart(job);
        AC_TRY(add_rules(job, columns, count));
        ac_pool_free(&job->rules.pool);
        AC_TRY(ac_rules_compile(job->run.context, &job->spec, &job->rules));
        AC_TRY(ac_find_start(&job->run, &job->rules, count > 0, &job->start));
        if (count == 0 || job->start.verdict == AC_FEASIBLE)
            break;
    }
    if (count > 0)
        note_columns(job, columns, count);
    job->narrowed = count > 0 || job->start.widened;
    return ANTICLUST_OK;
}
