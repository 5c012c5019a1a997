/* Shrinks impossible rules to a small set that is still impossible, by leaving chunks out. */
#include "rules/decide.h"

#include "base/random.h"

static const double WORK = 3e9, WORK_PER_PROOF = 1e8;
enum { MOST_STATED = 200 };

typedef struct {
    ac_run *run;
    const ac_spec *whole;
    ac_spec trial;
    int32_t *kept, count;
    ac_budget budget;
} shrinking;

/* Are the kept rules, without those from `from` up to `to`, proved impossible? */
static anticlust_status test_without(shrinking *job, int32_t from, int32_t to, bool use_solver,
                                     ac_findings *findings, bool *impossible)
{
    job->trial.rule_count = 0;
    for (int32_t i = 0; i < job->count; i++)
        if (i < from || i >= to)
            job->trial.rules[job->trial.rule_count++] = job->whole->rules[job->kept[i]];
    ac_rules rules;
    anticlust_status status = ac_rules_compile(NULL, &job->trial, &rules);
    if (status == ANTICLUST_OK)
        status = ac_refute(&rules, &job->budget, findings, impossible);
    if (status == ANTICLUST_OK && use_solver && !*impossible && !rules.plain) {
        enum ac_feasibility feasibility = AC_UNDECIDED;
        ac_budget budget = ac_budget_within(&job->budget, WORK_PER_PROOF);
        status = ac_decide(&rules, NULL, 0, &budget, NULL, &feasibility);
        ac_spend(&job->budget, budget.used);
        *impossible = feasibility == AC_INFEASIBLE;
    }
    return ac_pool_end(&rules.pool, status);
}

static anticlust_status shrink(shrinking *job, bool use_solver)
{
    for (int32_t chunk = (job->count + 1) / 2; chunk > 0; chunk = chunk > 1 ? (chunk + 1) / 2 : 0)
        for (int32_t from = 0; from < job->count && ac_spend(&job->budget, 0);) {
            int32_t to = AC_MIN(job->count, from + chunk);
            bool impossible = false;
            AC_TRY(test_without(job, from, to, use_solver, NULL, &impossible));
            if (impossible) {
                memmove(job->kept + from, job->kept + to, (job->count - to) * sizeof *job->kept);
                job->count -= to - from;
            } else {
                from = to;
            }
        }
    return ANTICLUST_OK;
}

static void state_sizes(const ac_spec *spec, ac_findings *findings)
{
    int32_t least = INT32_MAX, greatest = 0;
    for (int32_t g = 0; g < spec->groups; g++) {
        least = AC_MIN(least, spec->least[g]);
        greatest = AC_MAX(greatest, spec->greatest[g]);
    }
    AC_NOTE(findings, "There %s %d group%s of ", spec->groups == 1 ? "is" : "are", spec->groups,
            spec->groups == 1 ? "" : "s");
    if (least == 0)
        ac_findings_say(findings, "at most ");
    else if (least < greatest)
        ac_findings_say(findings, "%d to ", least);
    ac_findings_say(findings, "%d row%s.", greatest, greatest == 1 ? "" : "s");
}

static anticlust_status explain(shrinking *job, ac_findings *findings)
{
    ac_count_up(job->kept, job->count);
    bool reasoned = false;
    AC_TRY(test_without(job, 0, 0, false, NULL, &reasoned));
    AC_TRY(shrink(job, !reasoned));
    AC_TRY(test_without(job, 0, 0, false, findings, &reasoned));
    if (!reasoned)
        AC_NOTE(findings, "No split into groups of these sizes keeps all of these rules.");
    for (int32_t i = 0; i < AC_MIN(job->count, MOST_STATED); i++) {
        ac_state_rule(findings, job->run->context, job->whole, job->kept[i]);
        ac_findings_say(findings, ".");
    }
    if (job->count > MOST_STATED)
        AC_NOTE(findings, "And %d more rules.", job->count - MOST_STATED);
    state_sizes(job->whole, findings);
    return ANTICLUST_OK;
}

anticlust_status ac_explain_conflict(ac_run *run, const ac_spec *spec, ac_findings *findings)
{
    ac_pool pool = {0};
    shrinking job = {run,
                     spec,
                     *spec,
                     AC_TAKE(&pool, int32_t, spec->rule_count),
                     spec->rule_count,
                     ac_budget_of(run, WORK)};
    job.trial.rules = AC_TAKE(&pool, ac_rule, spec->rule_count);
    return ac_pool_end(&pool, pool.failed ? ANTICLUST_ERROR_MEMORY : explain(&job, findings));
}
