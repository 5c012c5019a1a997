/* The fewest repeats. A tabu search from random rounds is enough where there is room to spare, and
 * leaves the most freedom to the objective. Where it is not, the rows are seated in a design. */
#include "base/order.h"
#include "schedule/designs.h"
#include "schedule/rounds.h"
#include "search/tuning.h"

typedef struct {
    ac_job *job;
    ac_schedule *schedule;
    ac_random *random;
    ac_budget *budget;
    ac_pool pool;
    ac_repair repair;
    ac_design design; /* its groups are the slots; it has no room where none could fit */
    int64_t enough, best_cost;
    int32_t *best;             /* each round's labels */
    int32_t *unit_at;          /* each point's */
    double *sizes;             /* scratch for each slot */
    int32_t *ranked, *renamed; /* likewise */
    int32_t *by_target;        /* the slots, the smallest first */
} planner;

/* Where repeats abound, the last few that counting leaves open are worth little effort. */
static bool is_open(planner *self)
{
    const ac_budget *budget = self->budget;
    bool near = (double)(self->best_cost - self->enough) < NEAR_THE_BOUND * (double)self->enough;
    return self->best_cost > self->enough && !(near && budget->used > budget->limit / 10) &&
           ac_spend(self->budget, 0);
}

static void draw_round(planner *self, int32_t round)
{
    const ac_rules *rules = self->schedule->rules;
    const ac_search search = {.rules = rules, .start = self->job->start.labels};
    /* The first rounds are needed however late it is. */
    ac_budget budget = ac_budget_of(&self->job->run, INFINITY);
    ac_draw_start(&search, &self->repair, self->random, &budget);
    ac_spend(self->budget, budget.used + 20.0 * rules->units);
    AC_COPY(self->schedule->rounds[round].label, self->repair.partition.label, rules->units);
}

/* Searches from the rounds in hand, and keeps the result if it is the best so far. */
static anticlust_status attempt(planner *self, double patience)
{
    ac_schedule *schedule = self->schedule;
    size_t units = (size_t)schedule->rules->units;
    ac_spend(self->budget, ac_schedule_load(schedule));
    AC_TRY(ac_tabu_search(schedule, self->enough, patience, self->random, self->budget));
    self->job->result->figures[ANTICLUST_FIGURE_RESTARTS]++;
    if (schedule->cost >= self->best_cost)
        return ANTICLUST_OK;
    self->best_cost = schedule->cost;
    for (int32_t round = 0; round < schedule->count; round++)
        AC_COPY(self->best + round * units, schedule->rounds[round].label, units);
    return ANTICLUST_OK;
}

static anticlust_status attempt_afresh(planner *self, double patience)
{
    for (int32_t round = 0; round < self->schedule->count; round++)
        draw_round(self, round);
    return attempt(self, patience);
}

/* ---- From a design -------------------------------------------------------------------------- */

/* Gives a round's groups to the slots whose targets are their sizes, if there are such. */
static anticlust_status match_sizes(planner *self, int32_t *labels, bool *matched)
{
    const ac_rules *rules = self->schedule->rules;
    AC_CLEAR(self->sizes, rules->slots);
    for (int32_t point = 0; point < rules->units; point++)
        self->sizes[labels[point]]++;
    AC_TRY(ac_order_by(self->sizes, rules->slots, self->ranked));
    *matched = true;
    for (int32_t i = 0; i < rules->slots; i++) {
        *matched &= self->sizes[self->ranked[i]] == rules->target[self->by_target[i]];
        self->renamed[self->ranked[i]] = self->by_target[i];
    }
    for (int32_t point = 0; point < rules->units; point++)
        labels[point] = self->renamed[labels[point]];
    return ANTICLUST_OK;
}

/* Those who sit out are one more group of the design. */
static anticlust_status construct(planner *self)
{
    const ac_rules *rules = self->schedule->rules;
    ac_design *design = &self->design;
    for (int32_t slot = 0; slot < rules->slots; slot++)
        self->sizes[slot] = rules->target[slot];
    AC_TRY(ac_order_by(self->sizes, rules->slots, self->by_target));
    int32_t largest = rules->target[self->by_target[rules->slots - 1]];
    if ((int64_t)rules->slots * (largest - 1) >= rules->items)
        return ANTICLUST_OK;
    AC_TRY(ac_construct_design(design, largest));
    for (int32_t round = 0; round < design->rounds; round++) {
        bool matched;
        AC_TRY(match_sizes(self, ac_design_round(design, round), &matched));
        design->rounds = matched ? design->rounds : round;
    }
    return ANTICLUST_OK;
}

/* The group of each unit that is fixed takes the number that the unit needs. */
static void renumber_for_pins(const ac_rules *rules, int32_t *labels)
{
    for (int32_t pinned = rules->movable; pinned < rules->units; pinned++) {
        int32_t has = labels[pinned], needs = rules->pin[pinned];
        for (int32_t unit = 0; has != needs && unit < rules->units; unit++)
            labels[unit] = labels[unit] == has ? needs : labels[unit] == needs ? has : labels[unit];
    }
}

static void mend_round(planner *self, int32_t round)
{
    const ac_rules *rules = self->schedule->rules;
    int32_t *labels = self->schedule->rounds[round].label;
    renumber_for_pins(rules, labels);
    for (int32_t unit = 0; unit < rules->units; unit++)
        if (!ac_may_go(rules, unit, labels[unit]))
            labels[unit] = self->job->start.labels[unit];
    ac_partition_load(&self->repair.partition, labels);
    ac_budget budget = ac_budget_within(self->budget, 1e6 + 2e4 * rules->units);
    bool valid = ac_repair_run(&self->repair, 0, rules->most_cost, self->random, &budget);
    ac_spend(self->budget, budget.used);
    if (valid)
        AC_COPY(labels, self->repair.partition.label, rules->units);
    else
        draw_round(self, round);
}

/* Past its last round, the design starts again with everyone in a new seat. */
static anticlust_status attempt_design(planner *self, double patience)
{
    ac_schedule *schedule = self->schedule;
    const ac_rules *rules = schedule->rules;
    const ac_design *design = &self->design;
    for (int32_t round = 0; round < schedule->count; round++) {
        if (round % design->rounds == 0)
            ac_shuffle(self->random, self->unit_at, rules->units);
        const int32_t *labels = ac_design_round(design, round % design->rounds);
        ac_partition *partition = &schedule->rounds[round];
        for (int32_t point = 0; point < rules->units; point++)
            partition->label[self->unit_at[point]] = labels[point];
        ac_partition_load(partition, partition->label);
    }
    if (!rules->plain || schedule->past) {
        ac_budget budget = ac_budget_within(self->budget, fmin(SEATING_WORK, 4 * patience));
        ac_seat_for_rules(schedule, self->random, &budget);
        ac_spend(self->budget, budget.used);
    }
    for (int32_t round = 0; round < schedule->count; round++)
        mend_round(self, round);
    return attempt(self, patience);
}

/* ---- The turns that the methods take -------------------------------------------------------- */

/* With more rounds than can be free of repeats, a design lets everyone meet before anyone meets
 * again. With pairs and one row over, it leaves a different row alone each time. */
static bool design_comes_first(const planner *self)
{
    const ac_rules *rules = self->schedule->rules;
    return self->design.room > 1 &&
           (self->design.room < self->schedule->count || rules->items == 2 * rules->slots - 1);
}

/* Each turn is longer than the last. */
static anticlust_status plan(planner *self, double patience)
{
    const ac_design *design = &self->design;
    if (!design_comes_first(self))
        AC_TRY(attempt_afresh(self, patience));
    if (design->room > 1 && self->best_cost > self->enough)
        AC_TRY(construct(self));
    for (; is_open(self); patience *= 1.5) {
        if (design->room > 1)
            AC_TRY(ac_search_design(&self->design, self->schedule->rules->target, 2 * patience,
                                    self->random, self->budget));
        if (design->rounds > 1)
            AC_TRY(attempt_design(self, patience / 4));
        if (is_open(self))
            AC_TRY(attempt_afresh(self, patience));
    }
    return self->best_cost < INT64_MAX ? ANTICLUST_OK : attempt_afresh(self, patience);
}

anticlust_status ac_lower_repeats(ac_job *job, const ac_history *history, ac_schedule *schedule,
                                  ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = schedule->rules;
    size_t units = (size_t)rules->units;
    ac_round_shape shape = ac_shape_of(history, rules->target);
    /* Sizes that are even make the fewest meetings. Others may make fewer than their targets do. */
    bool even =
        (job->spec.sizing == AC_EVEN || job->spec.sizing == AC_SIZE_RANGE) && !job->start.widened;
    ac_round_shape least = even ? shape : ac_shape_of(history, rules->least);
    planner self = {.job = job,
                    .schedule = schedule,
                    .random = random,
                    .budget = budget,
                    .design = {.points = rules->units, .groups = rules->slots},
                    .enough = ac_least_schedule_cost(history, least, schedule->count),
                    .best_cost = INT64_MAX};
    if (rules->units == rules->items)
        self.design.room = (int32_t)fmin(schedule->count, ac_free_rounds(history, shape));
    ac_pool *pool = &self.pool;
    self.repair = ac_repair_take(pool, rules, NULL);
    self.design.labels = AC_TAKE(pool, int32_t, self.design.room * units);
    self.best = AC_TAKE(pool, int32_t, schedule->count * units);
    self.unit_at = AC_TAKE(pool, int32_t, units);
    self.sizes = AC_TAKE(pool, double, rules->slots);
    self.ranked = AC_TAKE(pool, int32_t, rules->slots);
    self.renamed = AC_TAKE(pool, int32_t, rules->slots);
    self.by_target = AC_TAKE(pool, int32_t, rules->slots);
    if (pool->failed)
        return ac_pool_end(pool, ANTICLUST_ERROR_MEMORY);
    ac_count_up(self.unit_at, rules->units);
    anticlust_status status = plan(&self, fmin(FIRST_ATTEMPT_WORK, ac_work_left(budget) / 100));
    for (int32_t round = 0; round < schedule->count; round++)
        AC_COPY(schedule->rounds[round].label, self.best + round * units, units);
    ac_schedule_load(schedule);
    return ac_pool_end(pool, status);
}
