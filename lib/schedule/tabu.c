/* Tabu search over all the rounds at once. A seat is a unit in a round. Each step takes the best
 * move from a seat that costs something, even if it loses, and bars the way back for a while. */
#include "base/self_check.h"
#include "schedule/schedule.h"
#include "search/tuning.h"

enum { COMPLETIONS_PER_SEAT = 4, SLOTS_PER_SEAT = 16 };

typedef struct {
    int32_t slot;
    int64_t until;
} ban;

typedef struct {
    ac_schedule *schedule;
    ac_random *random;
    ban *bans;     /* for each seat */
    int32_t *best; /* for each seat, its label in the best schedule so far */
    bool unsaved;  /* that is the schedule in hand, and has not been copied */
    bool sizes_vary;
    int64_t step, best_cost, cursor;
    double work, work_per_move;
} searcher;

typedef struct {
    int32_t round;
    ac_move move;
    int64_t price;
    int32_t ties, weighed;
} choice;

static size_t seat_of(const searcher *self, int32_t round, int32_t unit)
{
    return (size_t)round * self->schedule->rules->units + unit;
}

static bool is_banned(const searcher *self, int32_t round, const ac_move *move)
{
    for (int32_t i = 0; i < move->count; i++) {
        const ban *own = &self->bans[seat_of(self, round, move->unit[i])];
        if (own->slot == move->to[i] && own->until > self->step)
            return true;
    }
    return false;
}

/* Returns whether only the rules stood in the move's way. */
static bool consider(searcher *self, int32_t round, const ac_move *move, choice *best)
{
    ac_schedule *schedule = self->schedule;
    int64_t price = ac_schedule_price(schedule, round, move);
    best->weighed++;
    self->work += self->work_per_move;
    if (price > best->price ||
        (is_banned(self, round, move) && schedule->cost + price >= self->best_cost))
        return false;
    bool needs_no_test = schedule->rules->plain && move->count == 2;
    self->work += needs_no_test ? 0 : 70;
    if (!needs_no_test && !ac_move_permitted(&schedule->rounds[round], move))
        return true;
    best->ties = price < best->price ? 1 : best->ties + 1;
    if (ac_random_below(self->random, best->ties) == 0) {
        best->round = round;
        best->move = *move;
        best->price = price;
    }
    return false;
}

static bool has_seen_enough(const choice *best)
{
    return best->weighed >= (best->price < 0 ? SWAPS_BEFORE_A_GAIN : SWAPS_PER_STEP);
}

static void consider_seat(searcher *self, int32_t round, int32_t unit, choice *best)
{
    ac_partition *partition = &self->schedule->rounds[round];
    const ac_rules *rules = partition->rules;
    int32_t other = ac_random_below(self->random, rules->movable), completions = 0;
    for (int32_t i = 0; self->sizes_vary && i < AC_MIN(rules->slots, SLOTS_PER_SEAT); i++) {
        ac_move move = ac_relocation(unit, (other + i) % rules->slots);
        if (move.to[0] != partition->label[unit])
            consider(self, round, &move, best);
    }
    for (int32_t i = 0; i < rules->movable && !has_seen_enough(best); i++) {
        other = other + 1 < rules->movable ? other + 1 : 0;
        ac_move move = ac_exchange(partition, unit, other);
        if (move.to[0] == move.to[1])
            continue;
        if (!consider(self, round, &move, best) || completions++ >= COMPLETIONS_PER_SEAT)
            continue;
        self->work += 200;
        if (ac_move_complete(partition, &move, self->random, NULL, NULL))
            consider(self, round, &move, best);
    }
}

/* Goes on through the seats from where the last step stopped. Now and then a seat that costs
 * nothing is tried too, since the rules may keep all the others still. */
static choice choose(searcher *self)
{
    const ac_schedule *schedule = self->schedule;
    int32_t movable = schedule->rules->movable;
    int64_t seats = (int64_t)schedule->count * movable;
    choice best = {.price = INT64_MAX};
    for (int64_t seen = 0; seen < seats && !has_seen_enough(&best); seen++) {
        self->cursor = self->cursor + 1 < seats ? self->cursor + 1 : 0;
        int32_t round = (int32_t)(self->cursor / movable), unit = (int32_t)(self->cursor % movable);
        self->work += self->work_per_move / 4;
        if (ac_seat_cost(schedule, round, unit) > 0)
            consider_seat(self, round, unit, &best);
    }
    if (best.ties == 0)
        consider_seat(self, ac_random_below(self->random, schedule->count),
                      ac_random_below(self->random, movable), &best);
    return best;
}

static void save_best(searcher *self)
{
    const ac_schedule *schedule = self->schedule;
    for (int32_t round = 0; round < schedule->count; round++)
        AC_COPY(self->best + seat_of(self, round, 0), schedule->rounds[round].label,
                schedule->rules->units);
    self->work += 0.2 * schedule->count * schedule->rules->units;
    self->unsaved = false;
}

static void make(searcher *self, const choice *chosen)
{
    const ac_move *move = &chosen->move;
    if (self->unsaved && chosen->price > 0)
        save_best(self);
    int64_t until = self->step + LEAST_TENURE + ac_random_below(self->random, TENURE_RANGE);
    for (int32_t i = 0; i < move->count; i++)
        self->bans[seat_of(self, chosen->round, move->unit[i])] = (ban){
            .slot = self->schedule->rounds[chosen->round].label[move->unit[i]], .until = until};
    ac_schedule_apply(self->schedule, chosen->round, move);
}

static void search(searcher *self, int64_t enough, double patience, ac_budget *budget)
{
    ac_schedule *schedule = self->schedule;
    double gained_at = budget->used;
    while (self->best_cost > enough && budget->used - gained_at < patience &&
           ac_spend(budget, self->work)) {
        self->work = 100;
        self->step++;
        choice chosen = choose(self);
        if (chosen.ties > 0)
            make(self, &chosen);
        if (schedule->cost < self->best_cost) {
            self->best_cost = schedule->cost;
            self->unsaved = true;
            gained_at = budget->used + self->work;
        }
    }
    if (self->unsaved)
        return;
    for (int32_t round = 0; round < schedule->count; round++)
        AC_COPY(schedule->rounds[round].label, self->best + seat_of(self, round, 0),
                schedule->rules->units);
    ac_spend(budget, ac_schedule_load(schedule));
    AC_SELF_CHECK(schedule->cost == self->best_cost);
}

anticlust_status ac_tabu_search(ac_schedule *schedule, int64_t enough, double patience,
                                ac_random *random, ac_budget *budget)
{
    const ac_rules *rules = schedule->rules;
    if (rules->movable == 0)
        return ANTICLUST_OK;
    ac_pool pool = {0};
    size_t seats = (size_t)schedule->count * rules->units;
    searcher self = {.schedule = schedule,
                     .random = random,
                     .bans = AC_TAKE(&pool, ban, seats),
                     .best = AC_TAKE(&pool, int32_t, seats),
                     .unsaved = true,
                     .sizes_vary = !ac_sizes_fixed(rules),
                     .best_cost = schedule->cost,
                     .work_per_move = ac_swap_work(schedule)};
    if (!pool.failed)
        search(&self, enough, patience, budget);
    return ac_pool_end(&pool, ac_pool_status(&pool));
}
