/* The default search without a whole model: one long annealing run for the value, then the largest
 * dispersion, then runs that win value back at some of the thresholds reached. */
#include "exact/exact.h"
#include "objective/evaluate.h"
#include "search/nearness.h"
#include "search/pattern.h"
#include "search/tuning.h"
#include "search/variance/variance.h"
#include "solve/effort.h"

enum { WIDE_ROW = 256 };

typedef struct {
    ac_job *job;
    ac_search *search;
    ac_pool pool;
    ac_budget budget; /* of all the stages */
    ac_partition partition;
    bool build_on; /* the partition is more than a random one */
    ac_random random;
    int32_t points; /* how many the front may keep */
} stages;

/* The objective's features, if it is variance or k-plus and nothing else. */
static const ac_features *only_features(const ac_objective *objective)
{
    return ac_only_mixes(objective) ? objective->terms->features : NULL;
}

/* The search for variance misses the moves that change sizes, and the sparse columns. */
static bool needs_annealing(const ac_search *search)
{
    const ac_features *features = only_features(search->objective);
    const ac_rules *rules = search->rules;
    return !features || features->sparse_count > 0 || !ac_units_of_one_size(rules) ||
           (rules->spec->sizing == AC_SIZE_LIMITS && !ac_sizes_fixed(rules));
}

static double default_work(const ac_search *search)
{
    const ac_features *features = only_features(search->objective);
    int32_t units = search->rules->movable;
    double annealing = units > HUGE_TABLE ? search->run->effort * HUGE_TABLE_WORK
                                          : WINDOW_EFFORT * ac_work_for_units(search->run, units);
    if (!features && units > HUGE_TABLE)
        return annealing;
    if (!features) {
        bool quick = ac_only_mixes(search->objective) && search->rules->plain &&
                     ac_has_small_groups(search->rules);
        return ac_work_for_objective(search->objective, annealing) *
               (quick ? sqrt(fmin(1, units / FEW_SMALL_GROUPS)) : 1);
    }
    double work =
        VARIANCE_WORK + VARIANCE_WORK_PER_ROW * search->rules->items * sqrt(features->width);
    return needs_annealing(search) ? work + fmin(work, annealing) + annealing / 8 : work;
}

/* Exact values of the result may cost half as much as the search, and their time is set aside. */
static void plan_evaluation(stages *self, double work)
{
    ac_job *job = self->job;
    ac_run *run = &job->run;
    double pairs = 0;
    for (int32_t g = 0; g < job->rules.groups; g++)
        pairs += (double)ac_pairs_among(job->rules.target[g]);
    job->exact_work = ac_run_timed(run) ? 2e8 * run->options->time : work / 2;
    /* Whoever asks for balance has little use for an exact diversity. */
    job->exact_work /= run->options->objective == AC_BALANCE ? 8 : 1;
    double each = ac_evaluation_work(&job->distance, pairs);
    /* A search that settles early keeps the exact values that a full one would have paid for. */
    if (!ac_run_timed(run) && !only_features(self->search->objective) &&
        job->rules.movable <= HUGE_TABLE)
        job->exact_work =
            fmax(job->exact_work, fmin(4 * each, WINDOW_EFFORT * ac_default_work(job) / 2));
    double affordable = floor(job->exact_work / each);
    self->points = self->search->objective->goal != AC_WHOLE_FRONT ? 1
                   : affordable < 1                                ? 3
                                    : (int32_t)fmin(WINDOW_FRONT_POINTS, affordable);
    if (affordable > 4)
        self->points = (int32_t)fmin(self->points, fmax(4, affordable / 3));
    double reserved = (affordable < 1 ? ac_estimate_work(job->exact_work / self->points) : each) +
                      job->rules.items * (90.0 + 5 * job->features.width);
    /* Gathering rows this wide misses the cache at every cell. */
    if (job->distance.width > WIDE_ROW)
        reserved += 25.0 * job->rules.items * job->distance.width;
    run->deadline -= fmin(run->options->time / 2, 1e-9 * self->points * reserved);
}

static anticlust_status load_best_start(stages *self)
{
    const ac_job *job = self->job;
    ac_search *search = self->search;
    for (int32_t i = 0; !search->estimated && i < job->start_count; i++)
        AC_TRY(ac_search_offer(search, job->starts[i]));
    const int32_t *labels = job->start_count > 0 ? job->starts[0] : job->start.labels;
    if (search->front.size > 0)
        labels = (search->objective->goal == AC_BEST_DISPERSION ? ac_front_last(&search->front)
                                                                : search->front.entries[0])
                     ->labels;
    ac_partition_load(&self->partition, labels);
    /* Dealing the units out again would undo the wishes that are no counters. */
    self->build_on = job->start_count > 0 || job->rules.keeps_wishes;
    return ANTICLUST_OK;
}

static anticlust_status order_units(stages *self)
{
    ac_search *search = self->search;
    const ac_rules *rules = search->rules;
    int32_t *order = AC_TAKE(&self->pool, int32_t, rules->units);
    AC_TRY(ac_pool_status(&self->pool));
    ac_count_up(order, rules->units);
    ac_budget budget = ac_budget_share(search->run, INFINITY, 0.5);
    bool gathers =
        search->objective->terms->weight < 0 && search->objective->count == 1 && rules->plain;
    AC_TRY(ac_order_by_nearness(search, order, rules->units,
                                gathers ? 2 : AC_MAX(8, AC_MIN(256, rules->groups)), &self->random,
                                &budget));
    search->order = order;
    if (self->build_on || search->run->cancelled)
        return ANTICLUST_OK;
    if (gathers) {
        ac_gather(search, &self->partition);
        return ANTICLUST_OK;
    }
    if (ac_sizes_need_choosing(search))
        AC_TRY(ac_draw_pattern(search, &self->partition, NAN, &self->random, &self->budget));
    return ac_stratify(search, &self->partition, &self->random);
}

static anticlust_status anneal(stages *self, double threshold, double share)
{
    ac_budget budget = ac_budget_part(&self->budget, share);
    int64_t restarts = self->search->run->options->restarts;
    ac_run_stage(self->search->run, "search");
    anticlust_status status = ac_anneal_by_windows(self->search, &self->partition, threshold,
                                                   &restarts, &self->random, &budget);
    /* Restarts that were asked for take what they take, and the later stages keep their share. */
    self->budget.used += fmin(budget.used, budget.limit);
    self->search->restarts = AC_MAX(self->search->restarts, restarts);
    self->build_on = true;
    return status;
}

static anticlust_status match_means(stages *self, double share)
{
    ac_search *search = self->search;
    int64_t asked = search->run->options->restarts;
    ac_variance variance = {.run = search->run,
                            .rules = search->rules,
                            .objective = search->objective,
                            .features = only_features(search->objective),
                            .partition = self->partition,
                            .random = self->random,
                            .build_on = self->build_on,
                            .asked = asked};
    ac_budget budget = ac_budget_part(&self->budget, share);
    budget.limit = asked > 0 ? INFINITY : budget.limit;
    ac_run_stage(search->run, "search");
    anticlust_status status = ac_match_means(&variance, &budget);
    ac_partition_load(&self->partition, self->partition.label);
    self->budget.used += asked > 0 ? 0 : budget.used;
    search->restarts = AC_MAX(search->restarts, variance.passes);
    self->build_on = true;
    return status;
}

/* Of the two searches for variance, the last must be one that sees every column. */
static anticlust_status raise_value(stages *self, double share)
{
    const ac_features *features = only_features(self->search->objective);
    bool sparse = features && features->sparse_count > 0;
    if (sparse)
        AC_TRY(match_means(self, 0.1));
    if (needs_annealing(self->search)) {
        AC_TRY(order_units(self));
        AC_TRY(anneal(self, 0, features && !sparse ? 0.6 : share));
    }
    return features && !sparse ? match_means(self, 1) : ANTICLUST_OK;
}

/* Listing the close pairs pays where they are few, as they are in large groups. */
static double close_pairs_to_list(const stages *self, double work)
{
    const ac_search *search = self->search;
    double n = search->rules->items, all = 0.5 * n * n,
           wanted = ac_close_pairs_wanted(search->rules);
    double affordable = ac_close_pairs_affordable(search->run, work);
    if (search->run->options->method == AC_EXACT)
        return fmin(wanted, ac_close_pairs_affordable(search->run, INFINITY));
    bool fits = wanted <= affordable && ac_close_pairs_bytes(wanted) <= search->run->memory;
    bool pays = !search->estimated && fits && wanted <= fmax(5e4, SPARSE_CLOSE_PAIRS * all) &&
                all * (1.5 + ac_distance_work(search->objective->distance)) < work / 2;
    return pays ? wanted : 0;
}

static anticlust_status prove(stages *self, double pairs, ac_budget *budget)
{
    ac_search *search = self->search;
    const anticlust_distance *distance = search->objective->distance;
    double n = search->rules->items;
    ac_pool pool = {0};
    ac_close_pairs close;
    anticlust_status status =
        ac_close_pairs_find(search->run, distance, search->rules, pairs, &pool, &close);
    ac_spend(budget,
             0.5 * n * n * (1.5 + ac_distance_work(distance)) + WORK_PER_CLOSE_PAIR / 3 * pairs);
    search->close = &close;
    if (status == ANTICLUST_OK)
        status = ac_bound_by_cliques(search);
    if (status == ANTICLUST_OK)
        status = ac_proof_stage(self->job, search, budget);
    search->close = NULL;
    return ac_pool_end(&pool, status);
}

static anticlust_status raise_dispersion(stages *self, double value, double share)
{
    ac_search *search = self->search;
    ac_budget budget = ac_budget_part(&self->budget, share);
    double pairs = close_pairs_to_list(self, ac_work_left(&budget));
    bool exact = search->run->options->method == AC_EXACT,
         to_the_end = ac_run_timed(search->run) && share > 0.9;
    double patience = pairs > 0 && 20 * search->rules->groups < search->rules->units
                          ? 4 * FIRST_PATIENCE
                      : to_the_end ? INFINITY
                                   : PATIENCE_PER_UNIT * search->rules->units;
    ac_budget swaps = ac_budget_part(&budget, pairs > 0 ? 0.4 : 1);
    AC_TRY(ac_separation_stage(search, &self->partition, value, patience, self->points, &swaps));
    budget.used = swaps.used;
    budget.limit = exact && !ac_run_timed(search->run) ? EXACT_WORK : budget.limit;
    bool open = search->front.size > 0 &&
                ac_merit_of(ac_front_last(&search->front)).dispersion < search->bound.dispersion;
    if (pairs > 0 && open && !ac_run_over(search->run))
        AC_TRY(prove(self, pairs, &budget));
    self->budget.used += fmin(budget.used, share * (self->budget.limit - self->budget.used));
    return ANTICLUST_OK;
}

static anticlust_status anneal_point(stages *self, const ac_entry *point, double threshold,
                                     double share)
{
    if (ac_search_proved(self->search) && self->search->objective->goal == AC_WHOLE_FRONT)
        return ANTICLUST_OK;
    ac_partition_load(&self->partition, point->labels);
    AC_TRY(anneal(self, isfinite(threshold) ? threshold : 0, share));
    return ac_search_offer(self->search, self->partition.label);
}

/* The dispersion at this share of the way from the front's first point to its last. */
static double dispersion_along(const anticlust_archive *front, double share)
{
    double first = ac_merit_of(front->entries[0]).dispersion;
    double last = ac_merit_of(ac_front_last(front)).dispersion;
    return isfinite(last) ? first + share * (last - first) : first;
}

/* The first steps of separation differ from the first point by a few swaps. They offer no real
 * choice, yet on a nearly straight front one of them would be the knee. A start always stays. */
static void drop_first_steps(const stages *self)
{
    anticlust_archive *front = &self->search->front;
    double least = dispersion_along(front, FIRST_STEPS_DROPPED);
    while (self->job->start_count == 0 && front->size > 2 &&
           ac_merit_of(front->entries[1]).dispersion < least)
        ac_archive_drop(front, 1);
}

/* At the largest dispersion, and then at a good part of it. */
static anticlust_status win_value_back(stages *self)
{
    const anticlust_archive *front = &self->search->front;
    bool alone = self->search->objective->goal == AC_BEST_DISPERSION;
    if (alone)
        self->budget = ac_budget_of(self->search->run, ac_default_work(self->job) / 200);
    if (!ac_windows_see_whole_groups(self->search, ac_work_left(&self->budget) / 2))
        return alone || !ac_run_timed(self->search->run)
                   ? ANTICLUST_OK
                   : anneal_point(self, front->entries[0], 0, 1);
    const ac_entry *point = ac_front_last(front);
    AC_TRY(anneal_point(self, point, ac_merit_of(point).dispersion, alone ? 1 : TOP_SHARE));
    if (alone)
        return ANTICLUST_OK;
    double threshold = dispersion_along(front, MIDDLE_THRESHOLD);
    return anneal_point(self, front->entries[ac_front_reaching(front, threshold)], threshold, 1);
}

/* The more units there are, the later the value settles beside the dispersion. */
static double first_run_share(const ac_search *search)
{
    if (search->objective->goal == AC_BEST_VALUE)
        return 1;
    if (search->estimated)
        return 0.65;
    double share = ac_has_small_groups(search->rules) ? FIRST_RUN_IF_SMALL : FIRST_RUN_SHARE;
    return share + FIRST_RUN_RISE * fmax(0, fmin(1, log2(search->rules->units / 2000.0)));
}

static anticlust_status run_stages(stages *self)
{
    ac_search *search = self->search;
    enum ac_goal goal = search->objective->goal;
    AC_TRY(load_best_start(self));
    bool small = ac_has_small_groups(search->rules);
    if (goal == AC_BEST_DISPERSION) {
        AC_TRY(order_units(self));
    } else {
        anticlust_status status = raise_value(self, first_run_share(search));
        AC_COPY(self->job->start.labels, self->partition.label, search->rules->units);
        AC_TRY(status);
    }
    if (goal == AC_BEST_VALUE && search->front.size == 0)
        return ANTICLUST_OK;
    ac_merit merit = {0};
    if (!search->estimated)
        AC_TRY(ac_search_evaluate(search, self->partition.label, &merit));
    AC_TRY(ac_front_add(&search->front, merit, self->partition.label, search->restarts));
    ac_search_report(search, &search->front);
    if (goal == AC_BEST_VALUE || ac_run_over(search->run))
        return ANTICLUST_OK;
    self->job->kept.frozen = true;
    AC_TRY(raise_dispersion(self, merit.value,
                            search->estimated            ? 1
                            : goal == AC_BEST_DISPERSION ? 0.95
                            : small                      ? DISPERSION_IF_SMALL
                                                         : DISPERSION_SHARE));
    drop_first_steps(self);
    return search->estimated || ac_run_over(search->run) ? ANTICLUST_OK : win_value_back(self);
}

anticlust_status ac_search_by_windows(ac_job *job, ac_search *search, double share)
{
    const ac_options *options = job->run.options;
    stages self = {.job = job,
                   .search = search,
                   .random =
                       ac_random_for((uint64_t)options->seed, AC_FOR_PLAN, options->shard.index)};
    double work = share * default_work(search);
    plan_evaluation(&self, work);
    self.budget = ac_budget_share(&job->run, work, 1);
    search->estimated =
        ac_offer_work(search) > EVALUATION_SHARE * fmax(2.5e8, ac_work_left(&self.budget));
    self.partition = ac_partition_take(&self.pool, &job->rules);
    anticlust_status status = self.pool.failed ? ANTICLUST_ERROR_MEMORY : run_stages(&self);
    if (search->objective->goal == AC_WHOLE_FRONT)
        ac_thin_front(&search->front, self.points);
    search->order = NULL;
    return ac_pool_end(&self.pool, status);
}
