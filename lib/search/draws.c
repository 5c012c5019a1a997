/* Independent good partitions, for a randomised allocation. Each is a random partition taken to the
 * nearest local optimum: a stronger search would find the same few again and again. */
#include "search/interchange.h"
#include "search/search.h"
#include "search/tuning.h"

typedef struct {
    ac_repair repair;
    ac_pending pending;
    ac_interchange interchange;
} worker;

typedef struct {
    const ac_search *search;
    int32_t count;
    int32_t *slots;
    worker *workers;
} drawing;

static anticlust_status descend(const ac_search *search, worker *self, ac_random *random,
                                ac_budget *budget)
{
    if (search->model) {
        ac_interchange_run(&self->interchange, 1, 0, budget);
        self->pending.waiting.size = 0;
        return self->pending.status;
    }
    ac_budget share = ac_budget_within(budget, DRAW_PASSES * ac_shortest_run_by_windows(search));
    return ac_anneal_by_windows(search, &self->repair.partition, 0, &(int64_t){0}, random, &share);
}

static anticlust_status draw_one(void *user, int64_t index, int32_t number)
{
    const drawing *job = user;
    const ac_search *search = job->search;
    worker *self = &job->workers[number];
    ac_random random =
        ac_random_for((uint64_t)search->run->options->seed, AC_FOR_RESTART, (uint64_t)index);
    ac_budget budget = ac_budget_of(search->run, INFINITY);
    ac_draw_start(search, &self->repair, &random, &budget);
    AC_TRY(descend(search, self, &random, &budget));
    AC_COPY(job->slots + index * search->rules->units, self->repair.partition.label,
            search->rules->units);
    ac_run_progress(search->run, (double)index / job->count);
    return ac_run_cancelled(search->run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

/* Windows have threads of their own. */
static int32_t workers_for(const ac_search *search, int32_t count)
{
    double units = search->rules->units, each = 16 * units * search->rules->slots;
    if (!search->model)
        return 1;
    return (int32_t)fmax(1, fmin(ac_workers_for(search->run, 10 * units * units * count),
                                 search->run->memory / 4 / each));
}

anticlust_status ac_draw_partitions(const ac_search *search, int32_t count, int32_t *slots)
{
    ac_pool pool = {0};
    ac_search ordered = *search;
    int32_t workers = workers_for(search, count);
    int32_t *order = AC_TAKE(&pool, int32_t, search->rules->units);
    drawing job = {.search = &ordered, .count = count, .workers = AC_TAKE(&pool, worker, workers)};
    job.slots = slots;
    for (worker *self = job.workers; !pool.failed && self < job.workers + workers; self++) {
        self->repair = ac_repair_take(&pool, search->rules, NULL);
        if (!search->model)
            continue;
        self->pending = ac_pending_take(&pool, search->model, &search->front);
        self->interchange =
            ac_interchange_take(&pool, search->model, &self->repair.partition, &self->pending);
    }
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_count_up(order, search->rules->units);
    ordered.order = order;
    ac_run_stage(search->run, "search");
    anticlust_status status = ac_parallel(search->run, workers, count, draw_one, &job);
    for (worker *self = job.workers; self < job.workers + workers; self++)
        ac_archive_free(&self->pending.waiting);
    return ac_pool_end(&pool, status);
}
