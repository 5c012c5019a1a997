/* Annealing on a whole model. Each run takes a point of the front and a threshold on dispersion,
 * heats the partition and cools it. Runs come in rounds that are planned from the front alone, so
 * threads cannot change the result. */
#include "search/interchange.h"
#include "search/loose.h"
#include "search/pattern.h"
#include "search/plan.h"
#include "search/tuning.h"

enum { MOST_RUNS = 64, TRIALS = 4 };

typedef struct {
    ac_repair repair;
    ac_pending pending;
    ac_annealer annealer;
    ac_interchange interchange;
    ac_loose loose;
    bool prepared;
} worker;

typedef struct {
    ac_plan plan;
    bool loose; /* its sizes are */
    ac_budget budget;
    double seconds; /* the most that it may take, under a time limit */
    anticlust_archive found;
    double reached; /* its best value, or minus infinity if that is below the front's */
} run;

typedef struct {
    ac_search *search;
    ac_budget *budget;
    double longest;
    ac_pool pool;
    worker **workers;
    int32_t worker_count;
    run runs[MOST_RUNS];
    int32_t run_count;
    double started, last_gain;
    bool loose_wins; /* in runs without a threshold */
} rounds;

static double sweep_work(const ac_search *search)
{
    const ac_rules *rules = search->rules;
    return ac_sweep_work(search->objective, rules->movable, rules->slots, rules->target[0]);
}

/* Floats miss the smallest gains, so an interchange in doubles finishes a run that found something
 * new. It also tries the partitions one swap away, which may belong to the front too. */
static anticlust_status polish(const rounds *job, worker *self, run *trial)
{
    double threshold = trial->plan.cooling.threshold;
    int32_t best = ac_front_reaching(&trial->found, threshold);
    ac_budget budget = ac_budget_within(job->budget, fmax(trial->budget.used / 4, LEAST_POLISH));
    if (best == trial->found.size || !ac_spend(&budget, 0) ||
        ac_archive_covers(&job->search->front, trial->found.entries[best]->values))
        return ANTICLUST_OK;
    ac_partition_load(&self->repair.partition, trial->found.entries[best]->labels);
    ac_interchange_run(&self->interchange, 1, threshold, &budget);
    AC_TRY(ac_pending_commit(&self->pending, &trial->found, trial->plan.number, &budget));
    trial->budget.used += budget.used;
    return ANTICLUST_OK;
}

static anticlust_status carry_out(void *user, int64_t index, int32_t number)
{
    rounds *job = user;
    const ac_search *search = job->search;
    worker *self = job->workers[number];
    run *trial = &job->runs[index];
    ac_plan *plan = &trial->plan;
    ac_partition *partition = &self->repair.partition;
    if (!ac_spend(&trial->budget, 0))
        return ANTICLUST_OK;
    if (!self->prepared) {
        ac_partition_load(partition, search->start);
        ac_annealer_prepare(&self->annealer);
        self->prepared = true;
    }
    trial->budget.deadline = fmin(trial->budget.deadline, ac_now() + trial->seconds);
    self->annealer.work = 0;
    ac_partition_load(partition, plan->from->labels);
    plan->cooling.loss = ac_typical_loss(&self->annealer, plan->cooling.threshold, &plan->random);
    if (plan->afresh && ac_sizes_need_choosing(search))
        AC_TRY(ac_draw_pattern(search, partition, ac_merit_of(plan->from).value, &plan->random,
                               &trial->budget));
    else if (plan->afresh)
        ac_draw_start(search, &self->repair, &plan->random, &trial->budget);
    ac_heat(&plan->cooling, trial->budget.limit / sweep_work(search));
    if (trial->loose)
        ac_anneal_loosely(&self->loose, partition, &self->pending, &plan->random, &trial->budget);
    else
        ac_anneal(&self->annealer, &plan->cooling, &plan->random, &trial->budget);
    trial->reached = ac_front_best_at(&self->pending.waiting, 0);
    AC_TRY(ac_pending_commit(&self->pending, &trial->found, plan->number, &trial->budget));
    AC_TRY(polish(job, self, trial));
    ac_search_report(search, &trial->found);
    return ANTICLUST_OK;
}

/* The work that remains. Under a time limit it is estimated from the pace so far. */
static double work_left(const rounds *job)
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
    if (!options->restarts || search->objective->goal == AC_BEST_DISPERSION)
        return INT64_MAX;
    ac_shard shard = options->shard;
    return (options->restarts + shard.count - 1 - shard.index) / shard.count - search->restarts;
}

/* Each round is longer than all before it: long runs find more, and short ones end easy problems.
 * `count` is the round's length in ordinary runs. */
static double work_of_a_run(const rounds *job, double count)
{
    const ac_search *search = job->search;
    double growth = search->close ? FRONT_GROWTH : SINGLE_GROWTH, left = work_left(job);
    double work = fmax(FEWEST_SWEEPS * sweep_work(search), job->budget->used * growth / count);
    /* A small problem has nothing more to give to a longer run. */
    work = fmin(work, (FEWEST_SWEEPS + 10.0 * pow(search->rules->units, 2)) * sweep_work(search));
    work = fmin(work, job->longest);
    if (job->loose_wins && !search->close)
        work = fmin(work, LONGEST_LOOSE_RUN * pow(search->rules->units, 3));
    if (search->restarts == 0)
        return fmin(work / 2, left / 6);
    bool last = (growth + 0.5) * count * work > left;
    return last ? left / count : work;
}

/* Once runs are as long as they may be, rounds grow in number instead, which threads can share. */
static bool is_wide(const rounds *job)
{
    const ac_search *search = job->search;
    double length = search->close ? FRONT_RUNS + LONG_RUN - 1 : SINGLE_RUNS;
    return job->budget->used > length * job->longest;
}

/* On a front, each round but the first begins with a long run for its most valuable end. A wide
 * round has several ordinary ones for that. */
static void plan_round(rounds *job)
{
    const ac_search *search = job->search;
    bool wide = is_wide(job), front = search->objective->goal == AC_WHOLE_FRONT;
    int32_t count = wide            ? WIDE_ROUND
                    : search->close ? FRONT_RUNS
                                    : SINGLE_RUNS,
            workers = job->worker_count;
    if (isfinite(job->budget->deadline))
        count = (count + workers - 1) / workers * workers;
    count = search->restarts == 0 ? 1 : count;
    bool with_long_run = front && count > 1 && !wide;
    double length = count + (with_long_run ? LONG_RUN - 1 : 0), work = work_of_a_run(job, length);
    double seconds = (job->budget->deadline - ac_now()) / ceil(length / workers);
    job->run_count = (int32_t)AC_MIN(count, runs_left(search));
    for (int32_t i = 0; i < job->run_count; i++) {
        run *trial = &job->runs[i];
        double factor = with_long_run && i == 0 ? LONG_RUN : 1;
        bool value_alone = !search->close || factor > 1 || (front && wide && i % FRONT_RUNS == 0);
        trial->plan = ac_plan_run(search, search->restarts + i, value_alone);
        trial->loose = job->loose_wins && value_alone;
        trial->budget = ac_budget_within(job->budget, INFINITY);
        trial->budget.limit = factor * work;
        trial->seconds = factor * seconds;
    }
}

static anticlust_status carry_out_all(rounds *job)
{
    ac_search *search = job->search;
    AC_TRY(ac_parallel(search->run, job->worker_count, job->run_count, carry_out, job));
    double before = job->budget->used, longest = 0;
    for (run *trial = job->runs; trial < job->runs + job->run_count; trial++) {
        ac_spend(job->budget, trial->budget.used);
        longest = fmax(longest, trial->budget.used);
        for (int32_t i = 0; i < trial->found.size; i++)
            if (!ac_archive_covers(&search->front, trial->found.entries[i]->values))
                job->last_gain = job->budget->used;
        AC_TRY(ac_archive_merge(&search->front, &trial->found));
        trial->found.size = 0;
    }
    ac_run_note_annealing(search->run, job->budget->used - before, longest);
    return ANTICLUST_OK;
}

/* Short runs from the start, every second one with loose sizes. They do not count as restarts. */
static anticlust_status try_loose_sizes(rounds *job)
{
    const ac_search *search = job->search;
    double cells = (double)search->rules->units * search->rules->groups;
    double work = fmin(fmin(LOOSE_TRIAL_SHARE * work_left(job), job->longest / TRIALS),
                       MOST_TRIAL_PER_CELL * cells);
    if (work < LEAST_TRIAL_PER_CELL * cells)
        return ANTICLUST_OK;
    job->run_count = TRIALS;
    for (int32_t i = 0; i < TRIALS; i++) {
        run *trial = &job->runs[i];
        trial->plan = ac_plan_run(search, 0, true);
        trial->plan.random = ac_random_for(trial->plan.random.state, AC_FOR_PLAN, (uint64_t)i);
        trial->plan.afresh = true;
        trial->loose = i % 2 == 1;
        trial->budget = ac_budget_within(job->budget, work);
        trial->seconds = INFINITY;
        trial->reached = -INFINITY;
    }
    AC_TRY(carry_out_all(job));
    double best[2] = {-INFINITY, -INFINITY};
    for (const run *trial = job->runs; trial < job->runs + TRIALS; trial++)
        best[trial->loose] = fmax(best[trial->loose], trial->reached);
    job->loose_wins = best[1] > best[0];
    return ANTICLUST_OK;
}

static anticlust_status run_round(rounds *job)
{
    ac_search *search = job->search;
    plan_round(job);
    AC_TRY(carry_out_all(job));
    search->restarts += job->run_count;
    double asked = (double)search->run->options->restarts;
    ac_run_progress(search->run, asked > 0 ? (double)search->restarts / asked
                                           : job->budget->used / job->budget->limit);
    return ANTICLUST_OK;
}

/* It also ends once a quarter of the work is used, if the last gain came in the first eighth of
 * that. */
static bool finished(rounds *job)
{
    const ac_search *search = job->search;
    ac_budget *budget = job->budget;
    if (!ac_budget_poll(budget) || runs_left(search) <= 0 || work_left(job) < 1e4)
        return true;
    if (search->objective->goal != AC_BEST_DISPERSION && ac_search_proved(search))
        return true;
    return budget->used > fmax(LEAST_WORK, budget->limit / 4) && budget->used > 8 * job->last_gain;
}

/* Each worker has its own copy of the model, in floats. */
static int32_t workers_that_fit(const rounds *job)
{
    const ac_search *search = job->search;
    double units = search->rules->units;
    double each =
        units * ((4 + 4 * (search->close != NULL) + 4 * ac_sizes_can_loosen(search)) * units +
                 20.0 * search->rules->slots);
    double count = fmin(ac_workers_for(search->run, job->budget->limit / FRONT_RUNS),
                        (search->run->memory - 8 * units * units) / each);
    int32_t useful = isfinite(job->budget->deadline) ? MOST_RUNS
                     : isfinite(job->longest)        ? WIDE_ROUND
                     : search->close                 ? FRONT_RUNS
                                                     : SINGLE_RUNS;
    return (int32_t)fmax(1, fmin(count, useful));
}

static anticlust_status take_workers(rounds *job)
{
    const ac_search *search = job->search;
    const ac_model *model = search->model;
    int32_t count = workers_that_fit(job);
    job->workers = AC_TAKE(&job->pool, worker *, count);
    for (; !job->pool.failed && job->worker_count < count; job->worker_count++) {
        worker *self = job->workers[job->worker_count] = AC_TAKE(&job->pool, worker, 1);
        if (!self)
            break;
        ac_partition *partition = &self->repair.partition;
        self->repair = ac_repair_take(&job->pool, model->rules, NULL);
        self->pending = ac_pending_take(&job->pool, model, &search->front);
        self->interchange = ac_interchange_take(&job->pool, model, partition, &self->pending);
        ac_annealer_take(&self->annealer, &job->pool, model, partition);
        if (ac_sizes_can_loosen(search))
            self->loose = ac_loose_take(&job->pool, model);
        self->annealer.pending = &self->pending;
        self->annealer.close = search->close;
    }
    return ac_pool_status(&job->pool);
}

anticlust_status ac_anneal_front(ac_search *search, double longest, ac_budget *budget)
{
    rounds job = {.search = search, .budget = budget, .longest = longest, .started = ac_now()};
    for (int32_t i = 0; i < MOST_RUNS; i++)
        job.runs[i].found = ac_front_of(search->rules->units);
    anticlust_status status = take_workers(&job);
    if (status == ANTICLUST_OK && ac_sizes_can_loosen(search) &&
        search->objective->goal != AC_BEST_DISPERSION && !finished(&job))
        status = try_loose_sizes(&job);
    while (status == ANTICLUST_OK && !finished(&job))
        status = run_round(&job);
    for (int32_t i = 0; i < MOST_RUNS; i++)
        ac_archive_free(&job.runs[i].found);
    for (int32_t w = 0; w < job.worker_count; w++)
        ac_archive_free(&job.workers[w]->pending.waiting);
    return ac_pool_end(&job.pool, status);
}
