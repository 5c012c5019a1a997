/* The start. Under the option "relax", rules that cannot all hold bend: first those that count
 * rows, and the sizes only if that is not enough. */
#include "rules/verify.h"
#include "solve/job.h"

static anticlust_status let_counts_bend(ac_job *job)
{
    ac_spec *spec = &job->spec;
    AC_TRY(ac_spec_make_room(spec, &job->pool, 0));
    for (int32_t r = 0; r < spec->rule_count; r++) {
        ac_rule *rule = &spec->rules[r];
        rule->bends = ac_kind_of(rule->kind)->can_bend;
        job->counts_bend |= rule->bends;
    }
    return ANTICLUST_OK;
}

/* No group becomes empty, and the upper one of two size limits is a capacity. */
static anticlust_status let_sizes_bend(ac_job *job)
{
    ac_spec *spec = &job->spec;
    const ac_spec *asked = spec->sizes_asked = &job->problem->spec;
    spec->least = AC_TAKE(&job->pool, int32_t, spec->groups);
    spec->greatest = AC_TAKE(&job->pool, int32_t, spec->groups);
    AC_TRY(ac_pool_status(&job->pool));
    bool capacities = spec->sizing == AC_CAPACITY || spec->sizing == AC_SIZE_LIMITS;
    for (int32_t g = 0; g < spec->groups; g++) {
        spec->least[g] = AC_MIN(1, asked->least[g]);
        spec->greatest[g] =
            capacities || asked->greatest[g] == 0 ? asked->greatest[g] : spec->items;
    }
    return ANTICLUST_OK;
}

static anticlust_status find_start(ac_job *job, bool last_try)
{
    ac_pool_free(&job->rules.pool);
    AC_TRY(ac_rules_compile(job->run.context, &job->spec, &job->rules));
    return ac_find_start(&job->run, &job->rules, last_try, &job->start);
}

static anticlust_status bend(ac_job *job)
{
    job->relaxed = true;
    job->strict_feasibility = job->start.feasibility;
    AC_TRY(let_counts_bend(job));
    bool sizes_can_bend = job->spec.sizing != AC_CAPACITY;
    if (job->counts_bend || !sizes_can_bend)
        AC_TRY(find_start(job, !sizes_can_bend));
    if (job->start.feasibility != AC_FEASIBLE && sizes_can_bend) {
        AC_TRY(let_sizes_bend(job));
        AC_TRY(find_start(job, true));
    }
    bool to_lower = job->start.feasibility == AC_FEASIBLE && job->counts_bend;
    return to_lower ? ac_lower_cost(&job->run, &job->rules, &job->start) : ANTICLUST_OK;
}

anticlust_status ac_job_start(ac_job *job)
{
    bool relax = job->run.options->relax;
    job->spec.groups_differ = ac_terms_tell_groups_apart(job);
    job->spec.avoid_rank = job->problem->avoid_after + 1;
    job->spec.open_rank = 1;
    AC_TRY(find_start(job, !relax));
    if (relax && job->start.feasibility != AC_FEASIBLE)
        AC_TRY(bend(job));
    job->narrowed = job->start.widened || job->relaxed;
    return ANTICLUST_OK;
}

anticlust_status ac_job_only_bends(ac_job *job, const int32_t *labels, bool *only)
{
    int32_t broken;
    AC_TRY(let_counts_bend(job));
    AC_TRY(let_sizes_bend(job));
    AC_TRY(ac_verify(NULL, &job->spec, labels, NULL, &broken));
    *only = broken == 0;
    return ANTICLUST_OK;
}

static anticlust_status find_bent_point(const ac_job *job, int32_t *bent)
{
    const anticlust_result *result = job->result;
    int32_t broken = 0;
    for (int32_t i = 0; i < result->count && !broken; i++) {
        *bent = (result->knee + i) % result->count;
        AC_TRY(ac_verify(NULL, &job->problem->spec, result->points[*bent].labels, NULL, &broken));
    }
    *bent = broken ? *bent : -1;
    return ANTICLUST_OK;
}

anticlust_status ac_job_note_bends(ac_job *job)
{
    anticlust_result *result = job->result;
    int32_t bent = -1, broken;
    AC_TRY(find_bent_point(job, &bent));
    result->outcome = bent < 0 ? ANTICLUST_VALID : ANTICLUST_RELAXED;
    if (bent < 0)
        return ANTICLUST_OK;
    AC_NOTE(&result->findings, "%s, so these bent",
            job->strict_feasibility == AC_INFEASIBLE
                ? "The sizes and rules cannot all hold"
                : "No split was found that keeps all the rules");
    if (result->count > 1)
        ac_findings_say(&result->findings, " in %s %d", job->draws ? "draw" : "point", bent + 1);
    ac_findings_say(&result->findings, ":");
    return ac_verify(job->run.context, &job->problem->spec, result->points[bent].labels,
                     &result->findings, &broken);
}
