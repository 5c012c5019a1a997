/* Annealing along the front. Each run takes a point, demands some dispersion, heats and cools. Runs
 * come in rounds that are planned from the front alone, so threads cannot change the result. */
#include "search/interchange.h"
#include "search/pattern.h"
#include "search/plan.h"

enum { MOST_RUNS = 64, FRONT_RUNS = 8, SINGLE_RUNS = 2, FEWEST_SWEEPS = 30 };
static const double LEAST_POLISH = 2e7, LEAST_WORK = 5e7;

typedef struct {
    ac_repair repair;
    ac_pending pending;
    ac_annealer annealer;
    ac_interchange interchange;
    bool prepared;
} sweeper;

typedef struct {
    ac_plan plan;
    ac_budget budget;
    anticlust_archive found;
} trial;

typedef struct {
    ac_search *search;
    ac_budget *budget;
    ac_pool pool;
    sweeper **workers;
    int32_t worker_count;
    trial runs[MOST_RUNS];
    int32_t run_count;
    double run_seconds; /* the most that one run may take, under a time limit */
    double started, last_gain;
} sweep;

/* The floats are blind to the smallest gains, and a neighbour may be on the front too. */
static anticlust_status polish(const sweep *job, sweeper *self, trial *run)
{
    int32_t separated = run->plan.cooling.separated;
    double floor = separated ? job->search->close->distance[separated] : 0;
    int32_t best = ac_front_reaching(&run->found, floor);
    ac_budget budget = ac_budget_within(job->budget, fmax(run->budget.used / 4, LEAST_POLISH));
    if (best == run->found.size || !ac_spend(&budget, 0) ||
        ac_archive_covers(&job->search->front, run->found.entries[best]->values))
        return ANTICLUST_OK;
    ac_partition_load(&self->repair.partition, run->found.entries[best]->labels);
    ac_interchange_run(&self->interchange, 1, floor, &budget);
    AC_TRY(ac_pending_commit(&self->pending, &run->found, run->plan.number, &budget));
    run->budget.used += budget.used;
    return ANTICLUST_OK;
}

static anticlust_status carry_out(void *user, int64_t index, int32_t worker)
{
    sweep *job = user;
    const ac_search *search = job->search;
    sweeper *self = job->workers[worker];
    trial *run = &job->runs[index];
    ac_plan *plan = &run->plan;
    if (!self->prepared)
        ac_landscape_prepare(&self->annealer.land, search->run);
    self->prepared = true;
    if (!ac_spend(&run->budget, 0))
        return ANTICLUST_OK;
    run->budget.deadline = fmin(run->budget.deadline, ac_now() + job->run_seconds);
    ac_partition_load(&self->repair.partition, plan->from->labels);
    double loss = ac_typical_loss(&self->annealer, plan->cooling.separated, &plan->random);
    if (plan->afresh && ac_sizes_need_choosing(search->model))
        AC_TRY(ac_draw_pattern(search->model, &self->repair.partition, plan->from->values[0],
                               &plan->random, &run->budget));
    else if (plan->afresh)
        ac_draw_start(search, &self->repair, &plan->random, &run->budget);
    ac_anneal(&self->annealer, plan->cooling, loss, &plan->random, &run->budget);
    AC_TRY(ac_pending_commit(&self->pending, &run->found, plan->number, &run->budget));
    return polish(job, self, run);
}

/* The work that remains. Under a time limit it is estimated from the pace so far. */
static double work_left(const sweep *job)
{
    const ac_budget *budget = job->budget;
    if (isfinite(budget->limit) || !isfinite(budget->deadline))
        return budget->limit - budget->used;
    double now = ac_now(), spent = now - job->started;
    double pace = budget->used > 0 ? budget->used / spent : 1e9 * job->worker_count;
    return pace * (budget->deadline - now);
}

static int64_t runs_left(const ac_search *search)
{
    const ac_options *options = search->run->options;
    if (!options->restarts || options->objective == AC_DISPERSION)
        return INT64_MAX;
    ac_shard shard = options->shard;
    return (options->restarts + shard.count - 1 - shard.index) / shard.count - search->restarts;
}

/* Each round is longer than all before it: long runs find more, and short ones end easy problems.
 */
static double work_of_a_run(const sweep *job, int32_t count)
{
    const ac_search *search = job->search;
    double growth = search->close ? 1.3 : 2, left = work_left(job);
    double work =
        fmax(FEWEST_SWEEPS * ac_sweep_work(search->model), job->budget->used * growth / count);
    /* A small problem has nothing more to give to a longer run. */
    work = fmin(work, (FEWEST_SWEEPS + 10.0 * pow(search->model->units, 2)) *
                          ac_sweep_work(search->model));
    if (search->run->options->restarts)
        work = fmin(work, ac_default_work(search->model->units) / 16);
    if (search->restarts == 0)
        return fmin(work / 2, left / 6);
    return (growth + 0.5) * count * work > left ? left / count : work;
}

static void plan_round(sweep *job)
{
    const ac_search *search = job->search;
    int32_t count = search->close ? FRONT_RUNS : SINGLE_RUNS, workers = job->worker_count;
    if (isfinite(job->budget->deadline))
        count = (count + workers - 1) / workers * workers;
    count = search->restarts == 0 ? 1 : count;
    double work = work_of_a_run(job, count);
    job->run_count = (int32_t)AC_MIN(count, runs_left(search));
    job->run_seconds = (job->budget->deadline - ac_now()) / ceil((double)count / workers);
    for (int32_t i = 0; i < job->run_count; i++) {
        job->runs[i].plan = ac_plan_run(search, search->restarts + i);
        job->runs[i].budget = ac_budget_within(job->budget, INFINITY);
        job->runs[i].budget.limit = work;
    }
}

static anticlust_status run_round(sweep *job)
{
    ac_search *search = job->search;
    plan_round(job);
    AC_TRY(ac_parallel(search->run, job->worker_count, job->run_count, carry_out, job));
    for (trial *run = job->runs; run < job->runs + job->run_count; run++) {
        ac_spend(job->budget, run->budget.used);
        for (int32_t i = 0; i < run->found.size; i++)
            if (!ac_archive_covers(&search->front, run->found.entries[i]->values))
                job->last_gain = job->budget->used;
        AC_TRY(ac_archive_merge(&search->front, &run->found));
        run->found.size = 0;
    }
    search->restarts += job->run_count;
    double asked = (double)search->run->options->restarts;
    ac_run_progress(search->run, asked > 0 ? (double)search->restarts / asked
                                           : job->budget->used / job->budget->limit);
    return ANTICLUST_OK;
}

static bool finished(sweep *job)
{
    const ac_search *search = job->search;
    ac_budget *budget = job->budget;
    if (!ac_budget_poll(budget) || runs_left(search) <= 0 || work_left(job) < 1e4)
        return true;
    if (search->run->options->objective != AC_DISPERSION && ac_search_proved(search))
        return true;
    return budget->used > fmax(LEAST_WORK, budget->limit / 4) && budget->used > 8 * job->last_gain;
}

/* Each worker has its own copy of the matrix, in floats. */
static int32_t workers_that_fit(const sweep *job)
{
    const ac_search *search = job->search;
    double units = search->model->units,
           each = units * (4 * units + 12.0 * search->model->rules->slots);
    double count = fmin(ac_workers_for(search->run, job->budget->limit / FRONT_RUNS),
                        (search->run->memory - 8 * units * units) / each);
    int32_t useful = isfinite(job->budget->deadline) ? MOST_RUNS
                     : search->close                 ? FRONT_RUNS
                                                     : SINGLE_RUNS;
    return (int32_t)fmax(1, fmin(count, useful));
}

static anticlust_status hire(sweep *job)
{
    const ac_search *search = job->search;
    const ac_model *model = search->model;
    int32_t count = workers_that_fit(job);
    job->workers = AC_TAKE(&job->pool, sweeper *, count);
    for (; !job->pool.failed && job->worker_count < count; job->worker_count++) {
        sweeper *self = job->workers[job->worker_count] = AC_TAKE(&job->pool, sweeper, 1);
        if (!self)
            break;
        ac_partition *partition = &self->repair.partition;
        self->repair = ac_repair_take(&job->pool, model->rules, NULL);
        self->pending = ac_pending_take(&job->pool, model, &search->front);
        self->annealer =
            ac_annealer_take(&job->pool, model, search->close, partition, &self->pending);
        self->interchange = ac_interchange_take(&job->pool, model, partition, &self->pending);
    }
    return ac_pool_status(&job->pool);
}

anticlust_status ac_sweep(ac_search *search, ac_budget *budget)
{
    sweep job = {.search = search, .budget = budget, .started = ac_now()};
    for (int32_t i = 0; i < MOST_RUNS; i++)
        job.runs[i].found = ac_front_of(search->model->units);
    anticlust_status status = hire(&job);
    ac_run_stage(search->run, "search");
    while (status == ANTICLUST_OK && !finished(&job))
        status = run_round(&job);
    for (int32_t i = 0; i < MOST_RUNS; i++)
        ac_archive_free(&job.runs[i].found);
    for (int32_t w = 0; w < job.worker_count; w++)
        ac_archive_free(&job.workers[w]->pending.waiting);
    return ac_pool_end(&job.pool, status);
}
