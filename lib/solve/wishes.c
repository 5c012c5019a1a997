/* Wishes, rank by rank. Each is a search of its own, whose result no later move may set back. */
#include "search/tuning.h"
#include "solve/job.h"

static anticlust_status value_of(const ac_job *job, const ac_objective *rank, const int32_t *slots,
                                 double *value)
{
    ac_pool pool = {0};
    int32_t *labels = AC_TAKE(&pool, int32_t, job->rules.items);
    AC_TRY(ac_pool_status(&pool));
    ac_labels_of_items(&job->rules, slots, labels);
    ac_merit merit;
    anticlust_status status = ac_objective_evaluate(rank, labels, &merit);
    *value = merit.value;
    return ac_pool_end(&pool, status);
}

/* Makes the search's start the best of all the starts on this rank, and returns its value. */
static anticlust_status take_best_start(ac_job *job, const ac_objective *rank, double *best)
{
    AC_TRY(value_of(job, rank, job->start.labels, best));
    for (int32_t i = 0; i < job->start_count; i++) {
        double value;
        AC_TRY(value_of(job, rank, job->starts[i], &value));
        if (value > *best) {
            *best = value;
            AC_COPY(job->start.labels, job->starts[i], job->rules.units);
        }
    }
    return ANTICLUST_OK;
}

static anticlust_status drop_worse_starts(ac_job *job, const ac_objective *rank, double best)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < job->start_count; i++) {
        double value;
        AC_TRY(value_of(job, rank, job->starts[i], &value));
        if (ac_reaches(value, best))
            job->starts[kept++] = job->starts[i];
    }
    int32_t dropped = job->start_count - kept;
    if (dropped > 0)
        AC_NOTE(
            &job->result->findings,
            "%d of the starts met the wishes less well than the search did, and %s passed over.",
            dropped, dropped == 1 ? "was" : "were");
    job->start_count = kept;
    return ANTICLUST_OK;
}

/* Under a time limit, the search is given an earlier deadline. */
static anticlust_status search_for(ac_job *job, const ac_objective *rank, bool *complete)
{
    ac_run *run = &job->run;
    double deadline = run->deadline;
    run->deadline = ac_budget_share(run, 0, WISH_SHARE).deadline;
    ac_search search;
    anticlust_status status = ac_job_search_for(job, rank, WISH_SHARE, &search);
    run->deadline = deadline;
    if (search.front.size > 0)
        AC_COPY(job->start.labels, search.front.entries[0]->labels, job->rules.units);
    *complete = search.complete;
    ac_archive_free(&search.front);
    return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
}

static anticlust_status meet(ac_job *job, const ac_objective *rank)
{
    const ac_term_kind *kind = rank->terms->kind;
    double value;
    bool complete = false;
    AC_TRY(take_best_start(job, rank, &value));
    if (kind->settle) {
        AC_TRY(kind->settle(&job->run, &job->rules, &job->start));
        AC_TRY(ac_job_bound(job, rank, NULL));
    } else {
        AC_TRY(search_for(job, rank, &complete));
    }
    AC_TRY(value_of(job, rank, job->start.labels, &value));
    job->wishes_proved &= complete || value >= ac_job_bound_of(job, rank).value;
    if (!kind->settle) {
        job->kept.rounding[job->kept.count] = AC_ROUNDING / 1000 * fabs(value);
        job->kept.ranks[job->kept.count++] = *rank;
        ac_keep_wishes(&job->rules, &job->kept);
    }
    return drop_worse_starts(job, rank, value);
}

anticlust_status ac_job_meet_wishes(ac_job *job)
{
    job->wishes_proved = true;
    for (int32_t rank = 1; rank <= AC_RANKS; rank++) {
        ac_objective wishes = ac_job_objective(job, rank);
        if (wishes.count > 0)
            AC_TRY(meet(job, &wishes));
    }
    return ANTICLUST_OK;
}
