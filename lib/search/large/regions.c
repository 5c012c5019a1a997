/* Diversity without a matrix. A region is some whole groups or, where groups are too large for
 * that, their members in one part of the data. Regions are annealed apart, one window at a time,
 * and the temperature falls from pass to pass. */
#include "search/large/window.h"

enum { FEWEST_SLOTS = 16, LARGEST_REGION = 8192 };
static const double HOT = 0.1, COLD = 0.025;

typedef struct {
    int32_t set, from, to; /* its set of slots, and its places in the roster */
    double work;
} region;

typedef struct {
    ac_large *search;
    ac_budget *budget;
    ac_pool pool;
    int32_t sets, region_size, workers;
    bool whole; /* no group is cut into regions */
    int32_t *slots, *set_of, *ranked;
    ac_roster roster; /* each set's units */
    region *regions;
    int32_t region_count;
    ac_window_cooling cooling;
} annealing;

static int32_t first_slot(const annealing *job, int32_t set)
{
    return (int32_t)((int64_t)job->search->rules->slots * set / job->sets);
}

/* The halves that ac_order_by_nearness makes. */
static void anneal_halves(ac_window *window, int32_t from, int32_t count, ac_window_cooling cooling)
{
    if (count <= AC_WINDOW) {
        ac_window_anneal(window, from, count, cooling);
    } else if (!window->budget->spent) {
        anneal_halves(window, from, count / 2, cooling);
        anneal_halves(window, from + count / 2, count - count / 2, cooling);
    }
}

static anticlust_status anneal_region(void *user, int64_t index, int32_t worker)
{
    (void)worker;
    const annealing *job = user;
    const ac_large *search = job->search;
    region *part = &job->regions[index];
    int32_t *units = job->roster.members + part->from, count = part->to - part->from, items = 0;
    int32_t first = first_slot(job, part->set), slots = first_slot(job, part->set + 1) - first;
    ac_budget budget = ac_budget_of(search->run, INFINITY);
    if (!ac_spend(&budget, 0))
        return AC_ENOUGH;
    for (int32_t i = 0; i < count; i++)
        items += search->rules->unit_size[units[i]];
    ac_pool pool = {0};
    ac_window window = ac_window_take(&pool, search, items, slots);
    window.random = ac_random_for(search->random.state, AC_FOR_SAMPLE, (uint64_t)index);
    window.budget = &budget;
    anticlust_status status = ac_pool_status(&pool);
    if (status == ANTICLUST_OK)
        status = ac_order_by_nearness(search, units, count, AC_WINDOW, &window.random, &budget);
    if (status == ANTICLUST_OK) {
        ac_window_enter(&window, units, count, job->slots + first, slots);
        anneal_halves(&window, 0, count, job->cooling);
    }
    part->work = budget.used + 1e5;
    return ac_pool_end(&pool, status);
}

static void list_regions(annealing *job, int32_t set, int32_t from, int32_t to)
{
    if (job->whole || to - from <= job->region_size) {
        job->regions[job->region_count++] = (region){set, from, to, 0};
    } else {
        list_regions(job, set, from, from + (to - from) / 2);
        list_regions(job, set, from + (to - from) / 2, to);
    }
}

static void form_regions(annealing *job)
{
    ac_large *search = job->search;
    int32_t units = search->rules->units;
    /* Those left out stay last, where a window looks for them. */
    ac_shuffle(&search->random, job->slots, search->rules->groups);
    for (int32_t set = 0; set < job->sets; set++)
        for (int32_t at = first_slot(job, set); at < first_slot(job, set + 1); at++)
            job->set_of[job->slots[at]] = set;
    for (int32_t i = 0; i < units; i++)
        job->ranked[i] = job->set_of[search->partition.label[search->order[i]]];
    ac_roster_fill(&job->roster, job->ranked, units);
    for (int32_t i = 0; i < units; i++)
        job->roster.members[i] = search->order[job->roster.members[i]];
    job->region_count = 0;
    for (int32_t set = 0; set < job->sets; set++)
        list_regions(job, set, job->roster.first[set], job->roster.first[set + 1]);
}

/* Sizes the regions and the sweeps so that a few passes fit, and returns the work of one. */
static double plan(annealing *job, double work)
{
    const ac_rules *rules = job->search->rules;
    double size = (double)rules->units / rules->slots, weight = (double)rules->items / rules->units;
    double per_unit = work / rules->units,
           per_pair = weight * weight * (0.7 + ac_distance_work(job->search->distance));
    job->region_size = (int32_t)fmax(AC_WINDOW, fmin(LARGEST_REGION, per_unit / 10 / per_pair));
    double slots = fmin(rules->slots, fmax(FEWEST_SLOTS, floor(AC_WINDOW / size)));
    job->whole = slots * size <= job->region_size && !ac_has_outside(rules);
    if (!job->whole)
        slots = fmin(rules->slots, fmax(slots, job->region_size / 32.0));
    job->sets = (int32_t)fmin(ceil(rules->slots / floor(slots)), floor(rules->slots / 2.0));
    double loading = per_pair * fmin(job->region_size, slots * size) + 2 * AC_WINDOW,
           sweep = 0.3 * AC_WINDOW + 60 + slots;
    job->cooling.sweeps = (int32_t)fmax(3, fmin(1.5 * loading, per_unit - loading) / sweep);
    /* Regions of the same groups would change the same counts. */
    job->workers = rules->counters && !job->whole ? 1 : job->search->run->threads;
    return rules->units * (loading + job->cooling.sweeps * sweep);
}

static double heat_at(double progress)
{
    return HOT * pow(COLD / HOT, fmin(1, progress));
}

/* By passes if they were asked for, by the clock under a time limit, and otherwise by work. */
static double progress_of(const annealing *job, double started, double work, double passes)
{
    const ac_budget *budget = job->budget;
    double asked = (double)job->search->run->options->restarts;
    double by_passes = asked > 0 ? passes / asked : 0;
    if (isfinite(budget->deadline))
        return fmax(by_passes, (ac_now() - started) / (budget->deadline - started));
    return asked > 0 ? by_passes : budget->used / work;
}

static anticlust_status run_pass(annealing *job)
{
    ac_large *search = job->search;
    if (job->whole || search->passes == 0)
        form_regions(job);
    ac_random_bits(&search->random);
    AC_TRY(ac_parallel(search->run, job->workers, job->region_count, anneal_region, job));
    for (int32_t i = 0; i < job->region_count; i++)
        job->budget->used += job->regions[i].work;
    search->passes++;
    return ANTICLUST_OK;
}

static anticlust_status anneal(annealing *job, double work, double pass_work)
{
    ac_large *search = job->search;
    double started = ac_now(), progress = 0;
    double step =
        search->run->options->restarts ? progress_of(job, started, work, 1) : pass_work / work;
    ac_count_up(job->slots, search->rules->slots);
    for (bool last = false; !last && progress < 1 && !ac_run_over(search->run);) {
        last = progress + 1.5 * step > 1;
        job->cooling.hot = heat_at(progress);
        job->cooling.cold = last ? heat_at(1) / 4 : heat_at(progress + step);
        AC_TRY(run_pass(job));
        step = progress_of(job, started, work, (double)search->passes) - progress;
        ac_run_progress(search->run, progress += step);
    }
    return ANTICLUST_OK;
}

anticlust_status ac_raise_diversity(ac_large *search, ac_budget *budget)
{
    const ac_rules *rules = search->rules;
    annealing job = {.search = search, .budget = budget};
    double work = isfinite(budget->deadline) ? 1e9 * (budget->deadline - ac_now()) : budget->limit;
    if (!(work > 0))
        return ANTICLUST_OK;
    double pass_work = plan(&job, work);
    job.slots = AC_TAKE(&job.pool, int32_t, rules->slots);
    job.set_of = AC_TAKE(&job.pool, int32_t, rules->slots);
    job.ranked = AC_TAKE(&job.pool, int32_t, rules->units);
    job.roster = ac_roster_take(&job.pool, rules->units, job.sets);
    job.regions = AC_TAKE(&job.pool, region, job.sets + rules->units / (AC_WINDOW / 2));
    return ac_pool_end(&job.pool,
                       job.pool.failed ? ANTICLUST_ERROR_MEMORY : anneal(&job, work, pass_work));
}
