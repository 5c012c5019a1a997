/* Passes over random sets of groups, which threads take in turn. A pass
 * that gains little gives way to one that weighs four times as many swaps. */
#include "base/order.h"
#include "search/variance/batch.h"

enum { CHUNK = 4096 };

/* Which members of each group a pass weighs: an even sample, or those nearest the centre, the
 * latter either swap by swap or as a chain. */
enum pass_kind { SAMPLED, CENTRAL, CHAIN };

typedef struct {
    ac_variance *search;
    const ac_features *features;
    ac_pool pool;
    ac_group_sums sums;
    ac_budget *budget;
    double *norms, *rows, scale;
    int32_t *by_norm, *ranked, *slots;
    ac_swap_batch *batches;
    int32_t workers, entries;
    /* The pass in hand. */
    enum pass_kind kind;
    int32_t sets, each;
    double *work; /* of each set */
} matcher;

static anticlust_status load_chunk(void *user, int64_t chunk, int32_t worker)
{
    const matcher *job = user;
    const ac_variance *search = job->search;
    int32_t width = job->sums.width,
            end = (int32_t)AC_MIN(search->rules->units, (chunk + 1) * CHUNK);
    double *row = job->rows + (size_t)worker * (width + AC_SLACK);
    for (int32_t u = (int32_t)chunk * CHUNK; u < end; u++) {
        if (u % 64 == 0 && ac_run_cancelled(search->run))
            return ANTICLUST_ERROR_CANCELLED;
        AC_CLEAR(row, width);
        for (int32_t m = 0; m < ac_roster_size(&search->rules->blocks, u); m++)
            ac_features_add(job->features, ac_roster_of(&search->rules->blocks, u)[m], row);
        float *vector = ac_vector(&job->sums, u), norm = 0;
        for (int32_t f = 0; f < width; f++) {
            vector[f] = (float)(row[f] * job->scale);
            norm += vector[f] * vector[f];
        }
        job->norms[u] = norm;
    }
    return ANTICLUST_OK;
}

static void rank_members(matcher *job)
{
    int32_t movable = job->search->rules->movable, *members = job->sums.members.members;
    for (int32_t i = 0; i < movable; i++)
        job->ranked[i] = job->search->partition.label[job->by_norm[i]];
    ac_roster_fill(&job->sums.members, job->ranked, movable);
    for (int32_t i = 0; i < movable; i++)
        members[i] = job->by_norm[members[i]];
    ac_spend(job->budget, 15.0 * movable);
}

static anticlust_status load(matcher *job)
{
    const ac_rules *rules = job->search->rules;
    int32_t width = job->sums.width;
    /* A power of two, so that the data's unit changes nothing. */
    job->scale = ldexp(1, -ilogb(sqrt(job->features->total / rules->items)));
    AC_TRY(ac_parallel(job->search->run, job->workers, (rules->units + CHUNK - 1) / CHUNK,
                       load_chunk, job));
    AC_TRY(ac_order_by(job->norms, rules->movable, job->by_norm));
    /* Where loading alone used the time, a little more still gains far more than it costs. */
    double now = ac_now();
    job->budget->deadline =
        fmax(job->budget->deadline, now + 0.25 * (now - job->search->run->started));
    bool assigned = false;
    if (rules->plain && !ac_has_outside(rules) && !job->search->build_on)
        AC_TRY(ac_assign_in_batches(&job->sums, job->by_norm, &job->search->random, job->budget,
                                    &assigned));
    for (int32_t u = 0; !assigned && u < rules->units; u++)
        for (int32_t f = 0; f < width; f++)
            ac_residual(&job->sums, job->search->partition.label[u])[f] +=
                ac_vector(&job->sums, u)[f];
    rank_members(job);
    ac_count_up(job->slots, rules->slots);
    return ANTICLUST_OK;
}

static anticlust_status work_on_set(void *user, int64_t set, int32_t worker)
{
    const matcher *job = user;
    const ac_variance *search = job->search;
    ac_swap_batch *batch = &job->batches[worker];
    int64_t slots = search->rules->slots;
    int32_t from = (int32_t)(slots * set / job->sets),
            to = (int32_t)(slots * (set + 1) / job->sets);
    ac_budget budget =
        ac_budget_within(job->budget, (job->budget->limit - job->budget->used) / job->sets);
    ac_random random = ac_random_for(search->random.state, AC_FOR_SAMPLE, (uint64_t)set);
    batch->budget = &budget;
    if (ac_spend(&budget, 0)) {
        ac_swap_batch_fill(batch, job->slots + from, to - from, job->each,
                           job->kind == SAMPLED ? &random : NULL);
        (job->kind == CHAIN ? ac_batch_chain : ac_batch_descend)(batch);
    }
    batch->budget = NULL;
    job->work[set] = budget.used;
    return ANTICLUST_OK;
}

static double imbalance_of(const matcher *job)
{
    double sum = 0;
    for (int32_t slot = 0; slot < job->search->rules->slots; slot++)
        sum += ac_slot_imbalance(&job->sums, slot);
    return sum;
}

/* `effort` is the number of swaps weighed for each group. Many groups with a few central members
 * each give closer matches than a few groups with many. */
static void plan_pass(matcher *job, enum pass_kind kind, double effort)
{
    const ac_rules *rules = job->search->rules;
    double size = ceil((double)rules->movable / rules->slots),
           fewest = fmin(size, kind == SAMPLED ? 4 : 3);
    double most_slots = rules->slots < 64 ? rules->slots : ceil(rules->slots / 2.0);
    double slots =
        fmax(2, fmin(fmin(most_slots, job->entries / fewest), 2 * effort / (fewest * fewest)));

    job->kind = kind;
    job->sets = (int32_t)fmin(ceil(rules->slots / floor(slots)), floor(rules->slots / 2.0));
    slots = ceil((double)rules->slots / job->sets);
    job->each = (int32_t)fmax(1, fmin(job->entries / slots, sqrt(2 * effort / (slots - 1))));
}

/* Returns in `gain` the share of the imbalance that it removed. */
static anticlust_status run_pass(matcher *job, enum pass_kind kind, double effort, double *gain)
{
    ac_variance *search = job->search;
    double before = imbalance_of(job);
    *gain = 0;
    if (!ac_budget_poll(job->budget))
        return ANTICLUST_OK;
    plan_pass(job, kind, effort);
    /* Those left out stay last, where a chain ends. */
    ac_shuffle(&search->random, job->slots, search->rules->groups);
    AC_TRY(ac_parallel(search->run,
                       ac_workers_for(search->run, effort * search->rules->slots) > 1 ? job->workers
                                                                                      : 1,
                       job->sets, work_on_set, job));
    for (int32_t set = 0; set < job->sets; set++)
        ac_spend(job->budget, job->work[set]);
    ac_spend(job->budget, search->rules->slots * (20.0 + 2 * job->sums.width));
    ac_run_progress(search->run, job->budget->used / job->budget->limit);
    *gain = before > 0 ? 1 - imbalance_of(job) / before : 0;
    return ANTICLUST_OK;
}

static bool goes_on(matcher *job)
{
    /* Below this, floats cannot tell one swap from another. */
    double floor = 1e-12 * job->search->rules->groups * ac_variance_coefficient(job->search, 0);
    return ac_budget_poll(job->budget) &&
           !(job->search->asked && job->search->passes >= job->search->asked) &&
           imbalance_of(job) > floor;
}

/* Repeats a pass on sampled members while that gains much, as it does from a random start. */
static anticlust_status descend(matcher *job, double effort)
{
    bool cheap = effort * job->search->rules->slots < 1e5;
    for (int32_t idle = 0; idle < (cheap ? 8 : 1) && goes_on(job);) {
        double gain;
        AC_TRY(run_pass(job, SAMPLED, effort, &gain));
        idle += gain < (cheap ? 0.01 : 0.2);
    }
    return ANTICLUST_OK;
}

/* A chain that is cut short is undone, so the last one is sized to what is left. */
static double next_effort(const matcher *job, double effort, double work, double seconds)
{
    const ac_budget *budget = job->budget;
    const ac_rules *rules = job->search->rules;
    double left =
        0.85 * fmin((budget->limit - budget->used) / work, (budget->deadline - ac_now()) / seconds);
    double entries = AC_MIN(rules->movable, job->entries);
    return fmin(effort * (left > 3 * SWAPS_GROWTH ? SWAPS_GROWTH : left),
                fmax(FIRST_SWAPS_PER_GROUP, entries * entries / rules->slots));
}

/* Whether a round of passes gained so little, beside the imbalance of a random split, that no user
 * would notice more. Balance goes on, since its light features count only at that scale. */
static bool has_settled(const matcher *job, double before)
{
    const ac_variance *search = job->search;
    const ac_rules *rules = search->rules;
    double chance =
        job->features->total * job->scale * job->scale * (rules->groups - 1) / rules->items;
    double now = imbalance_of(job);
    return !ac_run_timed(search->run) && !search->asked &&
           search->run->options->objective != AC_BALANCE &&
           job->budget->used > LEAST_WORK_PER_ROW * rules->items * sqrt(job->sums.width) &&
           now > before / 2 && before - now < SETTLED_GAIN * chance;
}

static anticlust_status match(matcher *job)
{
    AC_TRY(load(job));
    const ac_rules *rules = job->search->rules;
    double shares[] = {1, 1};

    AC_TRY(descend(job, FIRST_SWAPS_PER_GROUP));

    bool settled = false;
    for (double effort = 4 * FIRST_SWAPS_PER_GROUP; !settled && goes_on(job);
         job->search->passes++) {
        double work = job->budget->used, started = ac_now(), chained, gain;
        double before = imbalance_of(job);
        if (effort * rules->slots > 30.0 * rules->movable)
            rank_members(job);
        AC_TRY(run_pass(job, CHAIN, effort, &chained));
        /* The other passes get effort as far as they repay it. */
        for (enum pass_kind kind = SAMPLED; kind <= CENTRAL; kind++) {
            AC_TRY(
                run_pass(job, kind, fmax(FIRST_SWAPS_PER_GROUP, shares[kind] * effort / 4), &gain));
            shares[kind] =
                gain > chained * shares[kind] / 2 ? fmin(2, 2 * shares[kind]) : shares[kind] / 3;
        }
        if (gain > 0.2)
            AC_TRY(descend(job, effort / 4));
        settled = job->search->passes >= FEWEST_ROUNDS - 1 && has_settled(job, before);
        effort = fmax(FIRST_SWAPS_PER_GROUP,
                      next_effort(job, effort, job->budget->used - work, ac_now() - started));
    }
    return ANTICLUST_OK;
}

anticlust_status ac_match_means(ac_variance *search, ac_budget *budget)
{
    const ac_features *features = search->features;
    const ac_rules *rules = search->rules;
    int32_t width = features->width;
    if (!(features->total > 0) || width == 0)
        return ANTICLUST_OK;
    matcher job = {.search = search, .features = features, .budget = budget};
    ac_pool *pool = &job.pool;
    /* A sparse counter reads the labels of other threads' groups. */
    job.workers = !ac_groups_are_independent(rules)
                      ? 1
                      : AC_MIN(16, ac_workers_for(search->run, 100.0 * rules->units));
    job.entries = AC_MAX(FEWEST_BATCH_ENTRIES, BATCH_CELLS / (2 * width + 2));
    job.sums = (ac_group_sums){search, width, AC_TAKE(pool, float, ((size_t)rules->units * width)),
                               AC_TAKE(pool, double, ((size_t)rules->slots * width)),
                               ac_roster_take(pool, rules->movable, rules->slots)};
    job.norms = AC_TAKE(pool, double, rules->units);
    job.rows = AC_TAKE(pool, double, ((size_t)job.workers * (width + AC_SLACK)));
    job.by_norm = AC_TAKE(pool, int32_t, rules->movable);
    job.ranked = AC_TAKE(pool, int32_t, rules->movable);
    job.slots = AC_TAKE(pool, int32_t, rules->slots);
    job.work = AC_TAKE(pool, double, rules->slots);
    job.batches = AC_TAKE(pool, ac_swap_batch, job.workers);
    for (int32_t w = 0; job.batches && w < job.workers; w++)
        job.batches[w] =
            ac_swap_batch_take(pool, &job.sums, AC_MIN(rules->movable, job.entries + 1),
                               AC_MIN(rules->slots, job.entries + 1));
    return ac_pool_end(pool, pool->failed ? ANTICLUST_ERROR_MEMORY : match(&job));
}
