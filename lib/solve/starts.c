/* The partitions that the caller gave to build on. */
#include "rules/verify.h"
#include "solve/job.h"

/* A unit whose items are split takes its last item's group. One that may not be where it is goes to
 * where the search's own start has it. */
static void load_placeable(const ac_job *job, const int32_t *labels, ac_partition *partition)
{
    const ac_rules *rules = &job->rules;
    ac_slots_of_units(rules, labels, partition->label);
    for (int32_t u = 0; u < rules->units; u++)
        if (partition->label[u] >= rules->slots || !ac_may_go(rules, u, partition->label[u]))
            partition->label[u] = job->start.labels[u];
    ac_partition_load(partition, partition->label);
}

static int32_t rows_moved(const ac_rules *rules, const int32_t *labels, const int32_t *slots)
{
    int32_t moved = 0;
    for (int32_t i = 0; i < rules->items; i++)
        moved += slots[rules->unit_of[i]] != (labels[i] < 0 ? rules->groups : labels[i]);
    return moved;
}

/* `moved` is -1 if it could not be repaired. */
static anticlust_status note_repair(ac_job *job, int32_t index, int32_t moved)
{
    int32_t broken;
    AC_TRY(ac_verify(NULL, &job->problem->spec, job->problem->starts[index], NULL, &broken));
    ac_findings *findings = &job->result->findings;
    AC_NOTE(findings, "Start %d %s", index + 1,
            broken ? "breaks a rule or a size" : "has other sizes than the search keeps to");
    if (moved < 0)
        ac_findings_say(findings, "; it could not be repaired, and was passed over.");
    else
        ac_findings_say(findings, "; it was repaired by moving %d row%s.", moved,
                        moved == 1 ? "" : "s");
    return ANTICLUST_OK;
}

static anticlust_status take_start(ac_job *job, int32_t index, ac_repair *repair)
{
    const ac_rules *rules = &job->rules;
    const int32_t *given = job->problem->starts[index];
    load_placeable(job, given, &repair->partition);
    ac_random random =
        ac_random_for((uint64_t)job->run.options->seed, AC_FOR_START, 1 + (uint64_t)index);
    ac_budget share = ac_budget_share(&job->run, INFINITY, 0.1);
    ac_budget budget = ac_budget_within(&share, 1e7 + 3e4 * rules->units);
    if (!ac_repair_run(repair, 0, rules->most_cost, &random, &budget))
        return note_repair(job, index, -1);
    int32_t *labels = AC_TAKE(&job->pool, int32_t, rules->units);
    AC_TRY(ac_pool_status(&job->pool));
    job->starts[job->start_count++] = AC_COPY(labels, repair->partition.label, rules->units);
    int32_t moved = rows_moved(rules, given, labels);
    return moved > 0 ? note_repair(job, index, moved) : ANTICLUST_OK;
}

anticlust_status ac_job_take_starts(ac_job *job)
{
    int32_t count = job->problem->start_count;
    if (count == 0)
        return ANTICLUST_OK;
    if (ac_restarts_interchange(job->run.options)) {
        AC_NOTE(
            &job->result->findings,
            "The methods mbpi and bils draw their own starts, so those given were passed over.");
        return ANTICLUST_OK;
    }
    job->starts = AC_TAKE(&job->pool, int32_t *, count);
    AC_TRY(ac_pool_status(&job->pool));
    ac_pool pool = {0};
    ac_repair repair = ac_repair_take(&pool, &job->rules, NULL);
    anticlust_status status = ac_pool_status(&pool);
    for (int32_t i = 0; status == ANTICLUST_OK && i < count; i++)
        status = take_start(job, i, &repair);
    return ac_pool_end(&pool, status);
}
