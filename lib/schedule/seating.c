/* Who gets which seat. In a tight schedule every move within a round brings a repeat, but two units
 * can still change seats in all the rounds at once. Those exchanges are annealed. */
#include "schedule/rounds.h"
#include "search/gains.h"
#include "search/tuning.h"

enum { EXCHANGES_SAMPLED = 64, EXCHANGES_PER_COOLING = 64 };
static const double LAST_HEAT = 0.01, TRIES_PER_PAIR = 200;

typedef struct seating seating;

struct seating {
    ac_schedule *schedule;
    ac_random *random;
    int32_t units; /* the first so many may change seats */
    double work;   /* of weighing one exchange */
    /* What an exchange loses, or infinity if it is not allowed; and making it. */
    double (*loss)(seating *self, int32_t u, int32_t v);
    void (*make)(seating *self, int32_t u, int32_t v);
    ac_gains_double *gains; /* for each round, if the totals count */
    double spread;          /* of a random round's total, roughly; or infinity */
    double to_gain;         /* the most that is left to gain, or infinity */
};

static void anneal(seating *self, double heat, ac_budget *parent)
{
    const int32_t *size = self->schedule->rules->unit_size;
    ac_budget budget =
        ac_budget_within(parent, TRIES_PER_PAIR * self->work * self->units * self->units);
    double work = ac_work_left(&budget), temperature = heat;
    for (int64_t tries = 1; self->to_gain > 1e-6 && ac_spend(&budget, self->work); tries++) {
        int32_t u = ac_random_below(self->random, self->units),
                v = ac_random_below(self->random, self->units);
        double loss = u == v || size[u] != size[v] ? INFINITY : self->loss(self, u, v);
        if (loss < -temperature * log(ac_random_real(self->random))) {
            self->make(self, u, v);
            self->to_gain += loss;
        }
        if (tries % EXCHANGES_PER_COOLING == 0)
            temperature = heat * pow(LAST_HEAT, 1 - ac_work_left(&budget) / work);
    }
    ac_spend(parent, budget.used);
}

/* Sets the move that the exchange is in one round, unless the two share a slot there. */
static bool move_in(const seating *self, int32_t round, int32_t u, int32_t v, ac_move *move)
{
    *move = ac_exchange(&self->schedule->rounds[round], u, v);
    return move->to[0] != move->to[1];
}

/* ---- For the rules -------------------------------------------------------------------------- */

/* Units with different fixed groups clash too. The groups get their numbers later. */
static int32_t clashes_in(const ac_schedule *schedule, const ac_partition *round, int32_t slot,
                          int32_t unit, int32_t absent)
{
    const ac_rules *rules = schedule->rules;
    if (slot == rules->groups)
        return ac_must_be_placed(rules, unit);
    int32_t clashes = 0, item = *ac_roster_of(&rules->blocks, unit);
    AC_EACH_MEMBER (other, round, slot) {
        if (other == absent)
            continue;
        clashes += AC_MIN(unit, other) >= rules->movable && rules->pin[unit] != rules->pin[other];
        if (schedule->past)
            clashes +=
                ac_met_in_the_past(schedule->past, item, *ac_roster_of(&rules->blocks, other));
    }
    return clashes;
}

static double breach_in(const ac_partition *round, int32_t slot, int32_t counter, int32_t change)
{
    return ac_breach(&round->rules->counter[counter], ac_count_in(round, slot, counter) + change,
                     round->size[slot]);
}

static double loss_in_rules(seating *self, int32_t u, int32_t v)
{
    const ac_schedule *schedule = self->schedule;
    double loss = 0;
    ac_move move;
    for (int32_t r = 0; r < schedule->count; r++)
        for (int32_t i = 0; i < 2 && move_in(self, r, u, v, &move); i++) {
            ac_partition *round = &schedule->rounds[r];
            int32_t slot = move.to[i], comer = move.unit[i], leaver = move.unit[1 - i];
            loss += clashes_in(schedule, round, slot, comer, leaver) -
                    clashes_in(schedule, round, slot, leaver, leaver);
            ac_move_touch(round, &move, slot);
            for (const int32_t *c = round->touched; c < round->touched + round->touched_count; c++)
                loss +=
                    breach_in(round, slot, *c, round->change[*c]) - breach_in(round, slot, *c, 0);
        }
    return loss;
}

static void make_in_partitions(seating *self, int32_t u, int32_t v)
{
    ac_move move;
    for (int32_t r = 0; r < self->schedule->count; r++)
        if (move_in(self, r, u, v, &move))
            ac_partition_apply(&self->schedule->rounds[r], &move);
}

static double faults_of(const ac_schedule *schedule, const ac_partition *round)
{
    const ac_rules *rules = schedule->rules;
    double faults = 0;
    for (int32_t unit = 0; unit < rules->units; unit++) {
        int32_t slot = round->label[unit];
        faults += clashes_in(schedule, round, slot, unit, unit) * (slot < rules->groups ? 0.5 : 1);
    }
    for (int32_t group = 0; group < rules->groups; group++)
        for (int32_t counter = 0; counter < rules->counters; counter++)
            faults += breach_in(round, group, counter, 0);
    return faults;
}

void ac_seat_for_rules(ac_schedule *schedule, ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = schedule->rules;
    seating self = {.schedule = schedule,
                    .random = random,
                    .units = rules->units,
                    .work = schedule->count * (80 + 20.0 * rules->units / rules->groups),
                    .loss = loss_in_rules,
                    .make = make_in_partitions};
    for (int32_t r = 0; r < schedule->count; r++)
        self.to_gain += faults_of(schedule, &schedule->rounds[r]);
    anneal(&self, SEATING_HEAT, budget);
}

/* ---- For the totals ------------------------------------------------------------------------- */

/* Only with a past does it matter to the schedule's cost who sits where. The exchange is then made
 * twice, which undoes it. */
static bool raises_cost(const seating *self, int32_t u, int32_t v)
{
    ac_schedule *schedule = self->schedule;
    if (!schedule->past)
        return false;
    int64_t before = schedule->cost, after = before;
    ac_move move;
    for (int pass = 0; pass < 2; pass++) {
        after = schedule->cost;
        for (int32_t r = 0; r < schedule->count; r++)
            if (move_in(self, r, u, v, &move))
                ac_schedule_apply(schedule, r, &move);
    }
    return after > before;
}

/* The sum of the totals, less their squared deviations: where every pair meets once, the sum is the
 * same for all seatings, and only a poor round is left to avoid. */
static double loss_in_totals(seating *self, int32_t u, int32_t v)
{
    ac_schedule *schedule = self->schedule;
    double gain = 0, squares = 0, sum = 0;
    ac_move move;
    ac_effect effect;
    for (int32_t r = 0; r < schedule->count; r++) {
        double value = self->gains[r].value - self->gains[0].value;
        sum += value;
        if (!move_in(self, r, u, v, &move))
            continue;
        if (!schedule->rules->plain && !ac_move_permitted(&schedule->rounds[r], &move))
            return INFINITY;
        ac_price_double(&self->gains[r], &move, &effect);
        gain += effect.gain;
        squares += effect.gain * (2 * value + effect.gain);
    }
    double deviations = squares - gain * (2 * sum + gain) / schedule->count;
    return (self->gains->model->priced ? 0 : deviations / (2 * self->spread)) - gain;
}

static void make_in_tables(seating *self, int32_t u, int32_t v)
{
    ac_move move;
    ac_effect effect;
    if (raises_cost(self, u, v))
        return;
    for (int32_t r = 0; r < self->schedule->count; r++)
        if (move_in(self, r, u, v, &move)) {
            ac_price_double(&self->gains[r], &move, &effect);
            ac_schedule_count(self->schedule, r, &move);
            ac_gains_apply_double(&self->gains[r], &move, &effect, true);
        }
}

/* By how much a swap changes one round's total. */
static double typical_change(seating *self)
{
    double sum = 0, count = 0;
    ac_move move;
    ac_effect effect;
    for (int32_t i = 0; i < EXCHANGES_SAMPLED; i++) {
        int32_t u = ac_random_below(self->random, self->units),
                v = ac_random_below(self->random, self->units), round = i % self->schedule->count;
        if (!move_in(self, round, u, v, &move))
            continue;
        ac_price_double(&self->gains[round], &move, &effect);
        sum += fabs(effect.gain);
        count++;
    }
    return sum / fmax(1, count);
}

static anticlust_status seat_for_total(ac_job *job, seating *self, ac_pool *pool, ac_budget *budget)
{
    ac_schedule *schedule = self->schedule;
    const ac_rules *rules = schedule->rules;
    ac_objective total = ac_job_objective(job, AC_IN_TOTAL);
    total.goal = AC_BEST_VALUE;
    double bytes =
        ac_model_bytes(&total, rules) + 8.0 * schedule->count * rules->slots * rules->units;
    if (rules->movable < 2 || rules->items > MOST_SEATED_UNITS || bytes > job->run.memory / 2)
        return ANTICLUST_OK;
    ac_model model;
    AC_TRY(ac_model_of(&job->run, &total, &job->distance, rules, &job->pool, &model));
    self->gains = AC_TAKE(pool, ac_gains_double, schedule->count);
    for (int32_t r = 0; r < schedule->count && !pool->failed; r++) {
        self->gains[r] = ac_gains_take_double(pool, &model, &schedule->rounds[r]);
        self->gains[r].numbers = ac_numbers_of(&model);
        if (!pool->failed)
            ac_gains_load_double(&self->gains[r]);
    }
    AC_TRY(ac_pool_status(pool));
    self->work = 40 + schedule->count * (model.priced ? 400 : rules->plain ? 20 : 60);
    double change = typical_change(self);
    self->spread = change > 0 ? change * sqrt(self->units) : INFINITY;
    anneal(self, SEATING_HEAT_PER_LOSS * change * sqrt(schedule->count), budget);
    return ANTICLUST_OK;
}

anticlust_status ac_seat_for_total(ac_job *job, ac_schedule *schedule, ac_random *random,
                                   ac_budget *budget)
{
    ac_pool pool = {0};
    seating self = {.schedule = schedule,
                    .random = random,
                    .units = schedule->rules->movable,
                    .loss = loss_in_totals,
                    .make = make_in_tables,
                    .to_gain = INFINITY};
    anticlust_status status = ac_pool_end(&pool, seat_for_total(job, &self, &pool, budget));
    return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
}
