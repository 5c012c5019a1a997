/* Annealing along the front. Each run takes a point, demands some dispersion, heats and cools. Runs
 * come in rounds that are planned from the front alone, so threads cannot change the result. */
#include "base/tune.h"
#include "search/anneal.h"
#include "search/interchange.h"
#include "search/pattern.h"
#include "search/search.h"

enum { MOST_RUNS = 64 };
static const double LEAST_POLISH = 2e7;

typedef struct {
    ac_repair repair;
    ac_harvest harvest;
    ac_annealer annealer;
    ac_interchange interchange;
    bool prepared;
} sweeper;

typedef struct {
    const ac_entry *from;
    ac_cooling cooling;
    bool afresh; /* start from a new partition, and use the entry only for its temperature */
    int64_t number;
    ac_random random;
    ac_budget budget;
    anticlust_archive found;
} plan;

typedef struct {
    ac_search *search;
    ac_budget *budget;
    ac_pool pool;
    sweeper **workers;
    int32_t worker_count;
    plan runs[MOST_RUNS];
    int32_t run_count;
    double run_seconds; /* the most that one run may take, under a time limit */
    double started, last_gain;
} sweep;

/* The floats are blind to the smallest gains, and a neighbour may be on the front too. */
static anticlust_status polish(const sweep *job, sweeper *self, plan *run)
{
    double floor = run->cooling.parted ? job->search->close->distance[run->cooling.parted] : 0;
    int32_t best = ac_front_reaching(&run->found, floor);
    bool news = best < run->found.size &&
                !ac_archive_covers(&job->search->front, run->found.entries[best]->values);
    if (!news && (job->search->restarts > 0 || self->annealer.land.conflicts > 0))
        return ANTICLUST_OK;
    ac_budget budget = ac_budget_within(job->budget, fmax(run->budget.used / 4, LEAST_POLISH));
    if (news)
        ac_tally_load(&self->repair.tally, run->found.entries[best]->labels);
    ac_interchange_run(&self->interchange, 1, floor, &budget);
    AC_TRY(ac_harvest_commit(&self->harvest, &run->found, run->number, &budget));
    run->budget.used += budget.used;
    return ANTICLUST_OK;
}

static anticlust_status carry_out(void *user, int64_t index, int32_t worker)
{
    sweep *job = user;
    sweeper *self = job->workers[worker];
    plan *run = &job->runs[index];
    if (!self->prepared)
        ac_landscape_prepare(&self->annealer.land, job->search->run);
    self->prepared = true;
    if (!ac_spend(&run->budget, 0))
        return ANTICLUST_OK;
    self->annealer.land.work = 0;
    run->budget.deadline = fmin(run->budget.deadline, ac_now() + job->run_seconds);
    ac_tally_load(&self->repair.tally, run->from->labels);
    double loss = ac_typical_loss(&self->annealer, run->cooling.parted, &run->random);
    if (run->afresh && ac_sizes_need_choosing(job->search->model))
        AC_TRY(ac_draw_pattern(job->search->model, &self->repair.tally, run->from->values[0],
                               &run->random, &run->budget));
    else if (run->afresh)
        ac_draw_start(job->search, &self->repair, &run->random, &run->budget);
    ac_anneal(&self->annealer, &run->cooling, loss, &run->random, &run->budget);
    AC_TRY(ac_harvest_commit(&self->harvest, &run->found, run->number, &run->budget));
    return polish(job, self, run);
}

/* Where on the front to work, from 0 to 1. A shard mostly keeps to its own part. */
static double choose_place(const ac_options *options, ac_random *random)
{
    double place = ac_random_real(random);
    if (ac_random_below(random, 4) > 0)
        place = (options->shard.index + place) / options->shard.count;
    return options->objective == AC_DISPERSION ? 1 - 1e-9 : place;
}

static void choose_demand(const ac_search *search, plan *run)
{
    const anticlust_archive *front = &search->front;
    const ac_options *options = search->run->options;
    double place = choose_place(options, &run->random), top = ac_front_last(front)->values[1];
    double dispersion = 0;
    if (options->objective == AC_DISPERSION || ac_random_below(&run->random, 2)) {
        int32_t entry = (int32_t)(place * (front->size + 1)) - 1;
        dispersion = entry < 0 ? 0 : front->entries[entry]->values[1];
    } else if (isfinite(top)) {
        double bottom = front->entries[0]->values[1];
        dispersion = bottom + (top - bottom) * (1.2 * place - 0.1);
        dispersion = dispersion < bottom ? 0 : dispersion;
        if (dispersion > top)
            dispersion = top < search->bounds[1] ? nextafter(top, INFINITY) : top;
    }
    int32_t entry = AC_MIN(front->size - 1, ac_front_reaching(front, dispersion));
    /* Near the largest dispersion, a run that once breaks the demand seldom meets it again. */
    bool strict = !run->afresh && front->entries[entry]->values[1] >= dispersion &&
                  ac_random_real(&run->random) <
                      (entry == front->size - 1 ? TUNE("ST1", 0.6) : TUNE("ST0", 0.15));
    bool from_below = !strict && entry > 0 && ac_random_real(&run->random) < TUNE("BELOW", 0.15);
    run->from = front->entries[entry - from_below];
    run->cooling.penalty =
        strict ? INFINITY : TUNE("P0", 1.5) * pow(TUNE("P1", 8), ac_random_real(&run->random));
    run->cooling.hot *= pow(TUNE("COOLER", 0.2), ac_random_real(&run->random));
    run->cooling.parted = ac_pairs_below(search->close, dispersion);
}

static void plan_run(sweep *job, plan *run, double work)
{
    const ac_search *search = job->search;
    const ac_options *options = search->run->options;
    run->number =
        options->shard.index + (search->restarts + (run - job->runs)) * options->shard.count;
    run->random = ac_random_for((uint64_t)options->seed, AC_FOR_PLAN, (uint64_t)run->number);
    run->budget = ac_budget_within(job->budget, INFINITY);
    run->budget.limit = work;
    run->from = search->front.entries[0];
    double hot = TUNE("HOT0", 0.15) *
                 pow(TUNE("HOT1", 0.3) / TUNE("HOT0", 0.15), ac_random_real(&run->random));
    run->cooling = (ac_cooling){hot, TUNE("COLD", 0.01), 0, 0};
    run->afresh = search->restarts > 0 && ac_random_real(&run->random) <
                                              (!search->close                ? 0.7
                                               : search->model->rules->plain ? 0
                                                                             : TUNE("FRESH", 0.1));
    if (search->close)
        choose_demand(search, run);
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
    int64_t share = (options->restarts + options->shard.count - 1 - options->shard.index) /
                    options->shard.count;
    return share - search->restarts;
}

/* Runs grow with the work done, so that any budget holds both many short runs and a few long. */
static void plan_round(sweep *job)
{
    const ac_search *search = job->search;
    double left = work_left(job), one_sweep = ac_sweep_work(search->model);
    int32_t count = search->close ? (int)TUNE("RUNS", 8) : (int)TUNE("RUNS1", 2);
    if (isfinite(job->budget->deadline))
        count = AC_MIN(MOST_RUNS,
                       (count + job->worker_count - 1) / job->worker_count * job->worker_count);
    double work =
        fmax(TUNE("MINSW", 30) * one_sweep,
             job->budget->used * (search->close ? TUNE("GR", 1.3) : TUNE("GR1", 2)) / count);
    work = fmin(work, TUNE("MAXSW", 1e9) * one_sweep);
    if (search->run->options->restarts)
        work = fmin(work, ac_default_work(search->model->units) / 16);
    if (TUNE("SPLIT", 0))
        work = job->budget->limit / TUNE("SPLIT", 0);
    if (search->restarts == 0) {
        if (TUNE("SPLIT", 0))
            work /= 100;
        count = 1;
        work = fmin(work / 2, left / 6);
    } else if ((search->close ? 1.5 : 2.5) * count * work > left) {
        work = left / count;
    }
    job->run_count = (int32_t)AC_MIN(count, runs_left(search));
    job->run_seconds = (job->budget->deadline - ac_now()) / ceil((double)count / job->worker_count);
    for (int32_t i = 0; i < job->run_count; i++)
        plan_run(job, &job->runs[i], work);
}

static anticlust_status run_round(sweep *job)
{
    ac_search *search = job->search;
    plan_round(job);
    AC_TRY(ac_parallel(search->run, job->worker_count, job->run_count, carry_out, job));
    for (plan *run = job->runs; run < job->runs + job->run_count; run++) {
        ac_spend(job->budget, run->budget.used);
        for (int32_t i = 0; i < run->found.size; i++)
            if (!ac_archive_covers(&search->front, run->found.entries[i]->values))
                job->last_gain = job->budget->used;
        AC_TRY(ac_archive_merge(&search->front, &run->found));
        run->found.size = 0;
    }
    search->restarts += job->run_count;
    ac_run_progress(search->run,
                    search->run->options->restarts
                        ? (double)search->restarts / (double)search->run->options->restarts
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
    return budget->used > budget->limit / 4 && budget->used > 4 * job->last_gain;
}

static anticlust_status hire(sweep *job)
{
    const ac_search *search = job->search;
    const ac_model *model = search->model;
    double cells = (double)model->units * model->units,
           each = 4 * cells + 12.0 * model->units * model->rules->slots;
    double count = fmin(ac_workers_for(search->run, job->budget->limit / 8),
                        (search->run->memory - 8 * cells) / each);
    count = fmax(1, fmin(count, isfinite(job->budget->deadline) ? MOST_RUNS : 8));
    job->workers = AC_TAKE(&job->pool, sweeper *, count);
    for (; !job->pool.failed && job->worker_count < (int32_t)count; job->worker_count++) {
        sweeper *self = job->workers[job->worker_count] = AC_TAKE(&job->pool, sweeper, 1);
        if (!self)
            break;
        ac_tally *tally = &self->repair.tally;
        self->repair = ac_repair_take(&job->pool, model->rules, NULL);
        self->harvest = ac_harvest_take(&job->pool, model, &search->front);
        self->annealer = ac_annealer_take(&job->pool, model, search->close, tally, &self->harvest);
        self->interchange = ac_interchange_take(&job->pool, model, tally, &self->harvest);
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
        ac_archive_free(&job.workers[w]->harvest.waiting);
    return ac_pool_end(&job.pool, status);
}
