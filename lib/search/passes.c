/* One annealing run, window by window. Each pass cuts the units into regions, which threads take in
 * turn, and each region into windows of near units, since nearly all good swaps are between those.
 * The first pass only descends, and measures the losses that set the temperature. */
#include "search/nearness.h"
#include "search/tuning.h"
#include "search/window.h"

/* How a run's work is laid out. */
typedef struct {
    int32_t window_units, window_slots, region_units;
    int32_t sets; /* of slots: a region has one set */
    bool partial; /* each set's units make several regions */
    bool
        single; /* one window holds all the units, so after the first pass one more does the rest */
    double sweeps, sweep_work, pass_work; /* the last two over all the windows */
} layout;

typedef struct {
    ac_region region;
    double work;
    double windows, logarithms; /* of each window's loss or last temperature, added up */
} task;

typedef struct {
    const ac_search *search;
    ac_partition *partition;
    ac_random *random;
    ac_budget *budget;
    layout plan;
    ac_cooling cooling; /* of the pass in hand; its loss is 0 in the first */
    bool scattered;     /* its windows are of random units, and not of near ones */
    ac_pool pool;
    ac_window *windows;
    int32_t workers;
    int32_t *slots, *set_of, *ranked;
    ac_roster roster; /* each set's units */
    task *tasks;
    int32_t task_count;
} annealing;

/* Of those left out, a pass takes as many as are placed, or enough to fill a window. */
static double units_in_a_pass(const ac_rules *rules, double window)
{
    double placed = rules->units * (1 - (double)rules->target[rules->groups] / rules->items);
    return ac_has_outside(rules) ? fmin(rules->units, fmax(window, 2 * placed)) : rules->units;
}

/* What a window costs for each of its units, in a region of so many. */
static double opening_work(const ac_search *search, const layout *plan, double region, double size)
{
    const ac_rules *rules = search->rules;
    double units = plan->window_units, slots = fmin(plan->window_slots, fmax(1, region / size));
    double items = fmin(region, units * size) * rules->items / rules->units;
    return 400 + 0.8 * (units + slots) + 10 * region / units +
           ac_compile_work(search->objective, units, units + slots, items) / units;
}

/* In small groups a unit needs many partners more than near ones, so a window is of whole groups.
 */
static bool needs_wide_windows(const ac_search *search)
{
    return ac_has_small_groups(search->rules) && !ac_has_outside(search->rules);
}

static int32_t widest_window(const ac_search *search)
{
    return needs_wide_windows(search) || !ac_only_mixes(search->objective) ? WINDOW_UNITS
                                                                           : CACHED_WINDOW;
}

/* Such a window is opened only twice, so it takes less work to pay for it. */
static bool fits_one_window(const ac_search *search, double work)
{
    const ac_rules *rules = search->rules;
    double units = rules->movable;
    return rules->movable <= widest_window(search) && !ac_has_outside(rules) &&
           work / units >= WORK_PER_PARTNER_IN_ONE * (units + 2 * rules->slots) &&
           ac_window_bytes(search->objective, units, rules->slots) <= search->run->memory / 2;
}

/* A larger window offers more swaps, but is dearer to open and to sweep. */
static int32_t units_in_a_window(const ac_search *search, double work)
{
    const ac_rules *rules = search->rules;
    int32_t units = rules->movable;
    if (fits_one_window(search, work))
        return units;
    while (units > widest_window(search))
        units -= units / 2;
    double each = work / units_in_a_pass(rules, units);
    each *= ac_is_of_sparse_flags(search->objective) ? SPARSE_WINDOW_FACTOR : 1;
    for (; units / 2 >= SMALLEST_WINDOW; units -= units / 2) {
        bool wide = needs_wide_windows(search);
        double slots = wide ? (double)rules->slots * units / rules->movable
                            : (double)AC_MIN(rules->slots, units);
        double needed = (wide ? WORK_PER_PARTNER_IN_ONE : WORK_PER_PARTNER) * (units + 2 * slots);
        if ((units <= CHEAP_WINDOW || each >= needed) &&
            ac_window_bytes(search->objective, units, slots) <= search->run->memory / 2)
            break;
    }
    return units;
}

/* A larger region holds nearer partners, but each window is measured against all of it. */
static layout plan_run(const ac_search *search, double work)
{
    const ac_rules *rules = search->rules;
    layout plan = {.window_units = units_in_a_window(search, work)};
    plan.window_slots = AC_MIN(rules->slots, plan.window_units);
    double units = units_in_a_pass(rules, plan.window_units), size = units / rules->slots;
    double each = work / units, region = fmin(units, LARGEST_REGION);
    plan.single = fits_one_window(search, work);
    if (needs_wide_windows(search) && plan.window_units > CHEAP_WINDOW &&
        ac_only_mixes(search->objective))
        region = plan.window_units;
    while (!plan.single && region > plan.window_units &&
           opening_work(search, &plan, region, size) > each * OPENING_SHARE)
        region = fmax(plan.window_units, region / 1.5);
    double slots = fmin(rules->slots, fmax(FEWEST_SLOTS, floor(region / size + 1e-9)));
    plan.partial = slots * size > fmax(region, LEAST_PARTIAL_REGION) + 1;
    if (plan.partial)
        slots = fmin(rules->slots, fmax(slots, region / 32));
    else
        region = slots * size;
    plan.region_units = (int32_t)region;
    plan.sets =
        (int32_t)fmax(1, fmin(ceil(rules->slots / floor(slots)), floor(rules->slots / 2.0)));
    double opening = opening_work(search, &plan, region, size);
    double sweep =
        ac_sweep_work(search->objective, plan.window_units, fmin(slots, plan.window_slots),
                      (double)rules->items / rules->slots) /
        plan.window_units;
    plan.sweeps = fmax(FEWEST_WINDOW_SWEEPS,
                       fmin(SWEEPING_PER_OPENING * opening, each / 2 - opening) / sweep);
    plan.sweep_work = units * sweep;
    plan.pass_work = units * (opening + plan.sweeps * sweep);
    return plan;
}

double ac_shortest_run_by_windows(const ac_search *search)
{
    return plan_run(search, 1).pass_work;
}

bool ac_windows_see_whole_groups(const ac_search *search, double work)
{
    return !plan_run(search, work).partial;
}

static void anneal_open_window(const annealing *job, ac_window *window, task *part,
                               ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = &window->rules;
    double work = job->plan.sweeps * ac_sweep_work(job->search->objective, rules->units,
                                                   rules->slots, window->partition.size[0]);
    ac_cooling cooling = job->cooling;
    ac_budget share = ac_budget_within(budget, work);
    bool kept = ac_anneal(&window->annealer, &cooling, random, &share);
    part->logarithms +=
        log(cooling.loss > 0 ? cooling.temperature
                             : ac_typical_loss(&window->annealer, cooling.threshold, random));
    part->windows++;
    ac_spend(budget, share.used + window->annealer.work);
    window->annealer.work = 0;
    ac_window_close(window, kept);
}

/* The halves are those that ac_order_by_nearness makes. */
static anticlust_status anneal_halves(const annealing *job, ac_window *window, task *part,
                                      const int32_t *units, int32_t count, ac_random *random,
                                      ac_budget *budget)
{
    if (count < 2 || !ac_spend(budget, 0))
        return ANTICLUST_OK;
    if (count > job->plan.window_units) {
        AC_TRY(anneal_halves(job, window, part, units, count / 2, random, budget));
        return anneal_halves(job, window, part, units + count / 2, count - count / 2, random,
                             budget);
    }
    AC_TRY(ac_window_open(window, &part->region, units, count, random, budget));
    if (window->rules.slots > 1)
        anneal_open_window(job, window, part, random, budget);
    else
        ac_window_close(window, false);
    return ANTICLUST_OK;
}

static anticlust_status anneal_region(void *user, int64_t index, int32_t worker)
{
    const annealing *job = user;
    const ac_search *search = job->search;
    task *part = &job->tasks[index];
    int32_t *units = part->region.units, movable = 0;
    for (int32_t i = 0; i < part->region.count; i++)
        if (units[i] < search->rules->movable)
            ac_swap(&units[movable++], &units[i]);
    ac_random random = ac_random_for(job->random->state, AC_FOR_SAMPLE, (uint64_t)index);
    ac_budget budget = ac_budget_of(search->run, INFINITY);
    budget.deadline = job->plan.single ? job->budget->deadline : budget.deadline;
    anticlust_status status = ANTICLUST_OK;
    if (job->scattered)
        ac_shuffle(&random, units, movable);
    else
        status =
            ac_order_by_nearness(search, units, movable, job->plan.window_units, &random, &budget);
    if (status == ANTICLUST_OK)
        status = anneal_halves(job, &job->windows[worker], part, units, movable, &random, &budget);
    part->work = budget.used + 1e4;
    return status;
}

static int32_t first_slot(const annealing *job, int32_t set)
{
    return (int32_t)((int64_t)job->search->rules->slots * set / job->plan.sets);
}

static void list_regions(annealing *job, int32_t set, int32_t from, int32_t to)
{
    if (job->plan.partial && to - from > job->plan.region_units) {
        list_regions(job, set, from, from + (to - from) / 2);
        list_regions(job, set, from + (to - from) / 2, to);
        return;
    }
    job->tasks[job->task_count++] =
        (task){.region = {.units = job->roster.members + from,
                          .count = to - from,
                          .slots = job->slots + first_slot(job, set),
                          .slot_count = first_slot(job, set + 1) - first_slot(job, set),
                          .partial = job->plan.partial}};
}

/* Shares the groups out among the sets at random. The outside stays last, in the last set. */
static void form_regions(annealing *job)
{
    const ac_search *search = job->search;
    const ac_rules *rules = search->rules;
    double placed = rules->units * (1 - (double)rules->target[rules->groups] / rules->items);
    double taken =
        (units_in_a_pass(rules, job->plan.window_units) - placed) / (rules->units - placed);
    ac_shuffle(job->random, job->slots, rules->groups);
    for (int32_t set = 0; set < job->plan.sets; set++)
        for (int32_t at = first_slot(job, set); at < first_slot(job, set + 1); at++)
            job->set_of[job->slots[at]] = set;
    for (int32_t i = 0; i < rules->units; i++) {
        int32_t slot = job->partition->label[search->order[i]];
        bool passed_over = slot == rules->groups && ac_random_real(job->random) > taken;
        job->ranked[i] = passed_over ? -1 : job->set_of[slot];
    }
    ac_roster_fill(&job->roster, job->ranked, rules->units);
    for (int32_t i = 0; i < job->roster.first[job->plan.sets]; i++)
        job->roster.members[i] = search->order[job->roster.members[i]];
    job->task_count = 0;
    for (int32_t set = 0; set < job->plan.sets; set++)
        list_regions(job, set, job->roster.first[set], job->roster.first[set + 1]);
}

/* Regions of the same groups would change the same counts. */
static bool regions_are_independent(const ac_search *search, const layout *plan)
{
    bool linked = !search->rules->plain || ac_prices_moves(search->objective);
    return !(plan->partial && linked) && ac_groups_are_independent(search->rules);
}

/* Returns in `mean` the geometric mean of the windows' losses or temperatures, if there were any.
 */
static anticlust_status run_pass(annealing *job, double *mean)
{
    form_regions(job);
    ac_random_bits(job->random);
    anticlust_status status =
        ac_parallel(job->search->run, job->workers, job->task_count, anneal_region, job);
    ac_partition_load(job->partition, job->partition->label);
    double windows = 0, logarithms = 0, work = 0, longest = 0;
    for (const task *part = job->tasks; part < job->tasks + job->task_count; part++) {
        work += part->work;
        longest = fmax(longest, part->work);
        windows += part->windows;
        logarithms += part->logarithms;
    }
    double forming = 25.0 * job->search->rules->units;
    job->budget->used += forming + work;
    ac_run_note_annealing(job->search->run, forming + work,
                          forming +
                              (regions_are_independent(job->search, &job->plan) ? longest : work));
    *mean = windows > 0 ? exp(logarithms / windows) : *mean;
    return status;
}

/* By passes if they were asked for, and otherwise by work; or by the clock, if that is ahead. */
static double progress_of(const annealing *job, double started, int64_t passes, int64_t asked)
{
    const ac_budget *budget = job->budget;
    double done = asked > 0 ? (double)passes / (double)asked : budget->used / budget->limit;
    return fmax(done, (ac_now() - started) / (budget->deadline - started));
}

static anticlust_status anneal(annealing *job, int64_t *passes)
{
    ac_run *run = job->search->run;
    ac_cooling *cooling = &job->cooling;
    int64_t asked = *passes;
    double started = ac_now(), loss = 0;
    ac_count_up(job->slots, job->search->rules->slots);
    AC_TRY(run_pass(job, &loss));
    *passes = 1;
    double first = progress_of(job, started, 1, asked), step = first, progress = first;
    cooling->loss = loss;
    ac_heat(cooling, job->plan.sweeps / first);
    if (job->plan.single && asked == 0) {
        double opening = job->plan.pass_work - job->plan.sweeps * job->plan.sweep_work;
        job->plan.sweeps =
            (job->budget->limit - job->budget->used - opening) / job->plan.sweep_work;
        step = 1 - first;
    }
    while (cooling->to < 1 && progress + step / 2 < 1 && !ac_run_over(run)) {
        cooling->from = (progress - first) / (1 - first);
        cooling->to = progress + 1.5 * step > 1 ? 1 : (progress + step - first) / (1 - first);
        /* Other terms may gain most from swaps between rows that are far apart. */
        job->scattered = !ac_only_mixes(job->search->objective) && *passes % 2 == 1;
        AC_TRY(run_pass(job, &cooling->temperature));
        step = progress_of(job, started, ++*passes, asked) - progress;
        progress += step;
        ac_run_progress(run, progress);
    }
    return ANTICLUST_OK;
}

static int32_t workers_for(const ac_search *search, const layout *plan, int32_t regions)
{
    if (!regions_are_independent(search, plan))
        return 1;
    double each = ac_window_bytes(search->objective, plan->window_units, plan->window_slots);
    return (int32_t)fmax(
        1, fmin(AC_MIN(regions, search->run->threads), search->run->memory / 2 / each));
}

anticlust_status ac_anneal_by_windows(const ac_search *search, ac_partition *partition,
                                      double threshold, int64_t *restarts, ac_random *random,
                                      ac_budget *budget)
{
    const ac_rules *rules = search->rules;
    double work = ac_work_left(budget);
    if (!(work > 0) || rules->movable < 2) {
        *restarts = 0;
        return ANTICLUST_OK;
    }
    annealing job = {
        .search = search,
        .partition = partition,
        .random = random,
        .budget = budget,
        .plan = plan_run(search, work),
        .cooling = {
            .hot = WINDOW_HOT, .cold = WINDOW_COLD, .threshold = threshold, .penalty = INFINITY}};
    ac_pool *pool = &job.pool;
    int32_t regions = job.plan.sets +
                      (job.plan.partial ? rules->units / AC_MAX(1, job.plan.region_units / 2) : 0);
    job.workers = workers_for(search, &job.plan, regions);
    job.windows = AC_TAKE(pool, ac_window, job.workers);
    for (int32_t w = 0; job.windows && w < job.workers; w++) {
        ac_window_take(&job.windows[w], pool, search, partition, job.plan.window_units,
                       job.plan.window_slots);
        job.windows[w].alone = job.workers == 1;
    }
    job.slots = AC_TAKE(pool, int32_t, rules->slots);
    job.set_of = AC_TAKE(pool, int32_t, rules->slots);
    job.ranked = AC_TAKE(pool, int32_t, rules->units);
    job.roster = ac_roster_take(pool, rules->units, job.plan.sets);
    job.tasks = AC_TAKE(pool, task, regions);
    double per_restart = fmax(1, round(work / RESTARTS_PER_RUN / job.plan.pass_work));
    int64_t passes = (int64_t)fmin(1e18, (double)*restarts * per_restart);
    anticlust_status status = pool->failed ? ANTICLUST_ERROR_MEMORY : anneal(&job, &passes);
    *restarts = (int64_t)ceil((double)passes / per_restart);
    return ac_pool_end(pool, status);
}
