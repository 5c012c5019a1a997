/* One long call: its clock, progress, cancellation, budgets and threads. */
#ifndef AC_RUN_H
#define AC_RUN_H

#include "base/context.h"

#include <pthread.h>

typedef struct {
    anticlust_context *context;
    const ac_options *options;
    int32_t threads;
    double memory;            /* bytes that the call may plan to use */
    double effort;            /* the share of the default work that it may do */
    bool limits_read;         /* `threads` and `memory` already follow the process's limits */
    double started, deadline; /* the deadline is infinite without a time limit */
    double due;               /* when it is cancelled for the option "deadline"; or infinity */
    pthread_t caller;
    double next_report;
    const char *stage;
    _Atomic double fraction;
    atomic_bool cancelled, overdue;
    _Atomic int64_t annealed, chained; /* work in all, and along its longest chain */
    bool finishing;                 /* what is left to do is short, and is done even if cancelled */
    _Atomic int64_t bad_pair;       /* first << 32 | second, once a callback gave no distance */
    _Atomic(const char *) bad_term; /* its name, once a function gave no value */
    atomic_bool lacks_memory;       /* a step that has no status could not allocate */
} ac_run;

double ac_now(void);
void ac_run_begin(ac_run *run, anticlust_context *context);

/* Lowers the threads and the default memory budget to what the process's limits allow. Call it
 * before planning with `memory`. It reads files, so it does so once, and not for a small `need`:
 * the most bytes that the call could use, or infinity if that is not known. */
void ac_run_heed_limits(ac_run *run, double need);

/* For a search, which has something to return when it is cancelled. */
void ac_run_heed_deadline(ac_run *run);

/* Returns `status`, or the error that a callback caused. */
anticlust_status ac_run_end(ac_run *run, anticlust_status status);

/* For the calling thread, between parallel loops. */
void ac_run_stage(ac_run *run, const char *stage);

/* These may be called on any thread. On the calling thread the tests also report progress. */
void ac_run_progress(ac_run *run, double fraction);
bool ac_run_cancelled(ac_run *run);
bool ac_run_over(ac_run *run); /* cancelled, or out of time */
void ac_run_reject_pair(ac_run *run, int32_t first, int32_t second);
void ac_run_reject_term(ac_run *run, const char *name);
void ac_run_lack_memory(ac_run *run);
void ac_run_note_best(ac_run *run, double total, double dispersion);
void ac_run_note_annealing(ac_run *run, double work, double longest_chain);

/* For a loop of very short steps, which looks only now and then. `run` may be NULL. */
static inline anticlust_status ac_run_step(ac_run *run, int32_t step)
{
    return run && step % 65536 == 0 && ac_run_over(run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

static inline bool ac_run_timed(const ac_run *run)
{
    return run->options->time > 0;
}

/* Work is counted, not timed, so that results repeat. A unit is about a nanosecond of one core. */
typedef struct {
    ac_run *run;
    double limit, used, deadline, next_poll;
    bool spent;
} ac_budget;

/* This much work, ending early if the run does. */
ac_budget ac_budget_of(ac_run *run, double work);

/* Under a time limit, this share of the time left; otherwise this much work. */
ac_budget ac_budget_share(ac_run *run, double work, double share);

/* At most this much of what is left. Charge its `used` to the parent afterwards. */
ac_budget ac_budget_within(const ac_budget *parent, double work);

/* This share of the work or the time that is left. Charge its `used` to the parent afterwards. */
ac_budget ac_budget_part(const ac_budget *parent, double share);

/* For planning: the work that is left, or that one core does in the time that is left. */
double ac_work_left(const ac_budget *budget);

/* The share that is used of the work, or of the time since `started`, whichever is larger. */
double ac_budget_progress(const ac_budget *budget, double started);

bool ac_budget_poll(ac_budget *budget);

/* Charges work; false once the budget is spent. */
static inline bool ac_spend(ac_budget *budget, double work)
{
    budget->used += work;
    return budget->used < budget->next_poll || ac_budget_poll(budget);
}

/* Runs task(user, index, worker) for each index below `count`, handed out in rising order, with
 * worker < workers. It stops at the first failure. Tasks watch for cancellation themselves. */
typedef anticlust_status (*ac_task)(void *user, int64_t index, int32_t worker);
anticlust_status ac_parallel(ac_run *run, int32_t workers, int64_t count, ac_task task, void *user);

/* A task's way of ending the loop early without an error. */
enum { AC_ENOUGH = -1 };

/* How many workers pay for themselves on this much work. */
int32_t ac_workers_for(const ac_run *run, double work);

#endif
