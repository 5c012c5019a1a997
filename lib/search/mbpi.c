/* MBPI and BILS (Brusco, Cradit and Steinley 2020). */
#include "search/interchange.h"
#include "search/search.h"

/* BILS perturbs the front as it stood when a round began, so that threads cannot change it. */
enum { ROUND = 16 };
static const double LEAST_SHAKE = 0.05, MOST_SHAKE = 0.1;

typedef struct {
    ac_repair repair;
    ac_pending pending;
    ac_interchange interchange;
    anticlust_archive front;
    int64_t done;
} restart_worker;

typedef struct {
    ac_search *search;
    ac_pool pool;
    restart_worker **workers;
    int32_t worker_count;
    int64_t first, all; /* counted within this shard */
    double deadline;
    bool perturb;
} restarts_job;

static void perturb(const ac_search *search, ac_partition *partition, ac_random *random)
{
    ac_partition_load(partition,
                      search->front.entries[ac_random_below(random, search->front.size)]->labels);
    double share = LEAST_SHAKE + (MOST_SHAKE - LEAST_SHAKE) * ac_random_real(random);
    ac_shake(partition, 2 + (int32_t)(share * search->model->units), random);
}

static anticlust_status restart(void *user, int64_t index, int32_t worker)
{
    const restarts_job *job = user;
    const ac_search *search = job->search;
    const ac_options *options = search->run->options;
    restart_worker *self = job->workers[worker];
    index += job->first;
    if (index > 0 && (ac_run_cancelled(search->run) || ac_now() >= job->deadline))
        return AC_ENOUGH;
    ac_run_progress(search->run, (double)index / (double)job->all);
    int64_t number = options->shard.index + index * options->shard.count;
    ac_random random = ac_random_for((uint64_t)options->seed, AC_FOR_RESTART, (uint64_t)number);
    ac_budget budget = ac_budget_of(search->run, INFINITY);
    if (job->perturb)
        perturb(search, &self->repair.partition, &random);
    else
        ac_draw_start(search, &self->repair, &random, &budget);
    double weight = options->weights.values[ac_random_below(&random, options->weights.count)];
    ac_interchange_run(&self->interchange, search->model->near ? weight : 1, 0, &budget);
    self->done++;
    AC_TRY(ac_pending_commit(&self->pending, &self->front, number, &budget));
    ac_search_report(search, &self->front);
    return ANTICLUST_OK;
}

static anticlust_status take_workers(restarts_job *job)
{
    const ac_model *model = job->search->model;
    ac_run *run = job->search->run;
    int32_t count = ac_workers_for(run, (double)job->all * 20 * model->units * model->units);
    double each = 8.0 * model->units * model->rules->slots;
    count = (int32_t)fmax(1, fmin(fmin(count, (double)job->all), run->memory / 4 / each));
    job->workers = AC_TAKE(&job->pool, restart_worker *, count);
    for (; !job->pool.failed && job->worker_count < count; job->worker_count++) {
        restart_worker *self = job->workers[job->worker_count] =
            AC_TAKE(&job->pool, restart_worker, 1);
        if (!self)
            break;
        self->front = ac_front_of(model->units);
        self->repair = ac_repair_take(&job->pool, model->rules, NULL);
        self->pending = ac_pending_take(&job->pool, model, &self->front);
        self->interchange =
            ac_interchange_take(&job->pool, model, &self->repair.partition, &self->pending);
    }
    return ac_pool_status(&job->pool);
}

static anticlust_status run_up_to(restarts_job *job, int64_t last)
{
    ac_search *search = job->search;
    AC_TRY(ac_parallel(search->run, job->worker_count, last - job->first, restart, job));
    job->first = 0;
    for (int32_t w = 0; w < job->worker_count; w++) {
        AC_TRY(ac_archive_merge(&search->front, &job->workers[w]->front));
        job->first += job->workers[w]->done;
    }
    search->restarts = job->first;
    return ANTICLUST_OK;
}

static anticlust_status run_all(restarts_job *job, bool iterate)
{
    ac_run *run = job->search->run;
    AC_TRY(take_workers(job));
    ac_run_stage(run, "search");
    job->deadline = iterate ? ac_budget_share(run, 0, 0.5).deadline : run->deadline;
    AC_TRY(run_up_to(job, iterate ? job->all - job->all / 2 : job->all));
    job->deadline = run->deadline;
    job->perturb = true;
    while (iterate && job->first < job->all && !ac_run_over(run))
        AC_TRY(run_up_to(job, AC_MIN(job->all, job->first + ROUND)));
    return ANTICLUST_OK;
}

static anticlust_status run_restarts(ac_search *search, int64_t restarts, bool iterate)
{
    ac_shard shard = search->run->options->shard;
    if (restarts < shard.count)
        return AC_FAIL(search->run->context, OPTION, "%d shards cannot share %d restarts",
                       shard.count, (int32_t)restarts);
    restarts_job job = {.search = search, .all = (restarts - shard.index - 1) / shard.count + 1};
    anticlust_status status = run_all(&job, iterate);
    for (int32_t w = 0; w < job.worker_count; w++) {
        ac_archive_free(&job.workers[w]->front);
        ac_archive_free(&job.workers[w]->pending.waiting);
    }
    return ac_pool_end(&job.pool, status);
}

anticlust_status ac_mbpi(ac_search *search, int64_t restarts)
{
    return run_restarts(search, restarts, false);
}

anticlust_status ac_bils(ac_search *search, int64_t restarts)
{
    return run_restarts(search, restarts, true);
}
