/* Min-conflicts with breakout: take a constraint that is not met, make the best move that bears on
 * it, and raise its penalty when no move helps. */
#include "rules/remedies.h"

#include "base/self_check.h"

#include <math.h>

static const float WISH_PENALTY = 0.5F, FRIENDS_STEP = 0.02F;

static bool is_wish(const ac_rules *rules, int32_t constraint)
{
    return constraint >= rules->slots && constraint < ac_pair_constraint(rules, 0) &&
           ac_is_wish(&rules->counter[ac_cell_of(rules, constraint).counter]);
}

/* A sparse counter has the same limits at every size that is allowed. */
static inline double breach_of(const ac_rules *rules, int32_t counter, int32_t count, int32_t size)
{
    return ac_breach(&rules->counter[counter], count, counter < rules->stored_counters ? size : 1);
}

ac_repair ac_repair_take(ac_pool *pool, const ac_rules *rules, const ac_graph *close)
{
    int32_t constraints = ac_pair_constraint(rules, close ? close->edge_count : 0);
    return (ac_repair){.partition = ac_partition_take(pool, rules),
                       .close = close,
                       .penalty = AC_TAKE(pool, float, constraints),
                       .unmet = AC_TAKE(pool, int32_t, constraints),
                       .place = AC_TAKE(pool, int32_t, constraints),
                       .broken_groups = AC_TAKE(pool, int32_t, rules->counters),
                       .sums = AC_TAKE(pool, int32_t, rules->slots),
                       .order = AC_TAKE(pool, int32_t, rules->units),
                       .open = AC_TAKE(pool, int32_t, rules->slots)};
}

static void mark(ac_repair *repair, int32_t constraint, bool unmet)
{
    if (unmet == (repair->place[constraint] > 0))
        return;
    if (is_wish(repair->partition.rules, constraint))
        repair->wishes_unmet += unmet ? 1 : -1;
    if (unmet) {
        repair->unmet[repair->unmet_count++] = constraint;
        repair->place[constraint] = repair->unmet_count;
        return;
    }
    int32_t last = repair->unmet[--repair->unmet_count];
    repair->unmet[repair->place[constraint] - 1] = last;
    repair->place[last] = repair->place[constraint];
    repair->place[constraint] = 0;
}

static int32_t size_breach(const ac_rules *rules, int32_t slot, int32_t size)
{
    return ac_distance_outside(size, rules->least[slot], rules->greatest[slot]);
}

static bool shares_a_group(const ac_repair *repair, int32_t edge)
{
    const ac_partition *partition = &repair->partition;
    int32_t slot = partition->label[repair->close->edges[edge].first];
    return slot < partition->rules->groups &&
           slot == partition->label[repair->close->edges[edge].second];
}

static void mark_pair(ac_repair *repair, int32_t edge)
{
    mark(repair, ac_pair_constraint(repair->partition.rules, edge), shares_a_group(repair, edge));
}

static void mark_counter(ac_repair *repair, int32_t group, int32_t counter, bool was_broken,
                         bool broken)
{
    const ac_rules *rules = repair->partition.rules;
    if (counter >= rules->stored_counters) {
        repair->broken_groups[counter] += broken - was_broken;
        broken = repair->broken_groups[counter] > 0;
    }
    mark(repair, ac_counter_constraint(rules, group, counter), broken);
}

int32_t ac_find_broken_groups(ac_repair *repair, int32_t counter, int32_t *picked)
{
    const ac_rules *rules = repair->partition.rules;
    const int32_t *label = repair->partition.label;
    int32_t carriers = ac_carrier_count(rules, counter), broken = 0;
    for (int32_t i = 0; i < carriers; i++) {
        ac_carrier carrier = ac_carrier_at(rules, counter, i);
        repair->sums[label[carrier.unit]] += carrier.amount;
    }
    for (int32_t i = 0; i < carriers; i++) {
        int32_t slot = label[ac_carrier_at(rules, counter, i).unit];
        bool breaks = slot < rules->groups && breach_of(rules, counter, repair->sums[slot], 1) > 0;
        broken += breaks;
        if (breaks && picked && ac_random_below(repair->random, broken) == 0)
            *picked = slot;
        repair->sums[slot] = 0;
    }
    return broken;
}

static void survey(ac_repair *repair)
{
    const ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    while (repair->unmet_count > 0)
        mark(repair, repair->unmet[0], false);
    for (int32_t constraint = 0; constraint < ac_pair_constraint(rules, repair->separated);
         constraint++)
        repair->penalty[constraint] = is_wish(rules, constraint) ? WISH_PENALTY : 1;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t size = partition->size[slot];
        mark(repair, slot, size_breach(rules, slot, size) > 0);
        for (int32_t c = 0; slot < rules->groups && c < rules->stored_counters; c++)
            mark_counter(repair, slot, c, false,
                         breach_of(rules, c, ac_count_in(partition, slot, c), size) > 0);
    }
    for (int32_t c = rules->stored_counters; c < rules->counters; c++) {
        repair->broken_groups[c] = ac_find_broken_groups(repair, c, NULL);
        mark(repair, ac_counter_constraint(rules, 0, c), repair->broken_groups[c] > 0);
    }
    repair->cost = ac_partition_cost(partition);
    for (int32_t edge = 0; edge < repair->separated; edge++)
        mark_pair(repair, edge);
}

/* The rise in penalties from one slot's size and counts. With `commit`, marks its constraints. */
static inline double price_slot(ac_repair *repair, const ac_move *move, int32_t slot, bool commit)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    int32_t before = partition->size[slot], after = ac_move_touch(partition, move, slot);
    double price = (double)repair->penalty[slot] *
                   (size_breach(rules, slot, after) - size_breach(rules, slot, before));
    if (commit)
        mark(repair, slot, size_breach(rules, slot, after) > 0);
    for (int32_t i = 0; i < partition->touched_count; i++) {
        int32_t c = partition->touched[i], count = ac_count_in(partition, slot, c);
        int32_t changed = count + partition->change[c];
        double now = breach_of(rules, c, count, before), then = breach_of(rules, c, changed, after);
        price += repair->penalty[ac_counter_constraint(rules, slot, c)] * (then - now);
        if (!commit)
            continue;
        mark_counter(repair, slot, c, now > 0, then > 0);
        const ac_counter *counter = &rules->counter[c];
        if (ac_is_wish(counter))
            repair->cost +=
                ac_wish_cost(counter, changed, after) - ac_wish_cost(counter, count, before);
    }
    repair->work += 15 + 8 * partition->touched_count;
    return price;
}

/* For one unit of a relocation or swap; `partner` goes the other way, or is -1. */
static double price_pairs(ac_repair *repair, int32_t unit, int32_t to, int32_t partner)
{
    const ac_partition *partition = &repair->partition;
    const float *penalty = repair->penalty + ac_pair_constraint(partition->rules, 0);
    int32_t outside = partition->rules->groups, from = partition->label[unit], links = 0;
    float joins = to != outside, leaves = from != outside, price = 0;
    AC_EACH_LINK (link, repair->close, unit, repair->separated) {
        int32_t slot = partition->label[link->other];
        bool meets = (slot == to && link->other != partner) || link->other == unit;
        price += penalty[link->edge] * ((float)meets * joins - (float)(slot == from) * leaves);
        links++;
    }
    repair->work += 5 + 2 * links;
    return price;
}

void ac_consider(ac_repair *repair, ac_move move, ac_remedy *best)
{
    const ac_partition *partition = &repair->partition;
    for (int32_t i = 0; i < move.count; i++)
        if (move.to[i] == partition->label[move.unit[i]] ||
            (repair->pinned && repair->pinned[move.unit[i]]) ||
            !ac_may_go(partition->rules, move.unit[i], move.to[i]))
            return;
    double price = price_slot(repair, &move, partition->label[move.unit[0]], false) +
                   price_slot(repair, &move, move.to[0], false);
    for (int32_t i = 0; repair->separated > 0 && i < move.count; i++)
        price +=
            price_pairs(repair, move.unit[i], move.to[i], move.count == 2 ? move.unit[1 - i] : -1);
    const ac_rules *rules = partition->rules;
    repair->work += price <= best->price ? rules->wish_work : 0;
    if (price <= best->price && rules->keeps_wishes &&
        !rules->keeps_wishes(rules->wishes, &repair->partition, &move))
        return;
    if (price < best->price)
        *best = (ac_remedy){move, price, 1};
    else if (price == best->price && ac_random_below(repair->random, ++best->ties) == 0)
        best->move = move;
}

static void make_move(ac_repair *repair, const ac_move *move)
{
    price_slot(repair, move, repair->partition.label[move->unit[0]], true);
    price_slot(repair, move, move->to[0], true);
    ac_partition_apply(&repair->partition, move);
    for (int32_t i = 0; repair->separated > 0 && i < move->count; i++)
        AC_EACH_LINK (link, repair->close, move->unit[i], repair->separated)
            mark_pair(repair, link->edge);
}

/* Loneliness is mostly passed on from row to row at no cost, until it ends. Large steps would let
 * each such move break more than it mends. */
static float penalty_step(const ac_rules *rules, int32_t constraint)
{
    if (!is_wish(rules, constraint))
        return 1;
    bool friends = rules->counter[ac_cell_of(rules, constraint).counter].kind == &ac_friends_kind;
    return friends ? FRIENDS_STEP : WISH_PENALTY;
}

static void step(ac_repair *repair, bool wishes_met)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t constraint, tries = 0;
    do
        constraint = repair->unmet[ac_random_below(repair->random, repair->unmet_count)];
    while (is_wish(rules, constraint) && repair->unmet_count > repair->wishes_unmet &&
           tries++ < (wishes_met ? 1000 : 16));
    ac_remedy best = ac_best_remedy(repair, constraint);
    if (best.price >= 0)
        repair->penalty[constraint] += penalty_step(rules, constraint);
    if (best.price <= 0)
        make_move(repair, &best.move);
}

/* Old penalties fade, or they would come to outweigh every new one. */
static void fade(ac_repair *repair)
{
    int32_t constraints = ac_pair_constraint(repair->partition.rules, repair->separated);
    for (int32_t constraint = 0; constraint < constraints; constraint++)
        if (repair->penalty[constraint] > 1)
            repair->penalty[constraint] = floorf(0.8F * repair->penalty[constraint] + 0.2F);
    repair->work += constraints;
}

/* For self-checks: whether a success that was tracked move by move is one. */
static bool is_mended(const ac_repair *repair)
{
    const ac_partition *partition = &repair->partition;
    bool mended = ac_partition_consistent(partition) && ac_partition_valid(partition) &&
                  repair->cost == ac_partition_cost(partition);
    for (int32_t edge = 0; edge < repair->separated; edge++)
        mended &= !shares_a_group(repair, edge);
    return mended;
}

bool ac_repair_resume(ac_repair *repair, int64_t cost, ac_budget *budget)
{
    int64_t period = 200 + ac_pair_constraint(repair->partition.rules, repair->separated) / 4;
    for (int64_t steps = 1;; steps++) {
        bool wishes_met = repair->cost <= cost;
        if (repair->unmet_count == repair->wishes_unmet && wishes_met) {
            AC_SELF_CHECK(is_mended(repair));
            return true;
        }
        if (!repair->unmet_count || !repair->partition.rules->movable ||
            !ac_spend(budget, repair->work))
            return false;
        repair->work = 300;
        step(repair, wishes_met);
        if (steps % period == 0)
            fade(repair);
    }
}

bool ac_repair_run(ac_repair *repair, int32_t separated, int64_t cost, ac_random *random,
                   ac_budget *budget)
{
    repair->separated = separated;
    repair->random = random;
    repair->work = 4.0 * ac_pair_constraint(repair->partition.rules, separated);
    survey(repair);
    return ac_repair_resume(repair, cost, budget);
}
