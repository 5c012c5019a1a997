/* Min-conflicts with breakout: take a demand that is not met, make the best move that bears on it,
 * and raise its urgency when no move helps. */
#include "rules/repair.h"

#include <math.h>

enum { UNITS_TRIED = 2, SLOTS_TRIED = 16, PARTNERS_TRIED = 48 };
static const float WISH_URGENCY = 0.5F;

/* Demands are numbered: the slots' sizes, then the groups' counters, then the close pairs. */
static int32_t counter_demand(const ac_rules *rules, int32_t group, int32_t counter)
{
    return rules->slots + group * rules->counters + counter;
}

static int32_t pair_demand(const ac_rules *rules, int32_t edge)
{
    return counter_demand(rules, rules->groups, edge);
}

static bool is_wish(const ac_rules *rules, int32_t demand)
{
    return demand >= rules->slots && demand < pair_demand(rules, 0) &&
           rules->counter[(demand - rules->slots) % rules->counters].kind == ANTICLUST_AVOID;
}

ac_repair ac_repair_take(ac_pool *pool, const ac_rules *rules, const ac_graph *close)
{
    int32_t demands = pair_demand(rules, close ? close->edge_count : 0);
    return (ac_repair){.partition = ac_partition_take(pool, rules),
                       .close = close,
                       .urgency = AC_TAKE(pool, float, demands),
                       .unmet = AC_TAKE(pool, int32_t, demands),
                       .place = AC_TAKE(pool, int32_t, demands),
                       .order = AC_TAKE(pool, int32_t, rules->units),
                       .open = AC_TAKE(pool, int32_t, rules->slots)};
}

static void mark(ac_repair *repair, int32_t demand, bool unmet)
{
    if (unmet == (repair->place[demand] > 0))
        return;
    if (is_wish(repair->partition.rules, demand))
        repair->wishes_unmet += unmet ? 1 : -1;
    if (unmet) {
        repair->unmet[repair->unmet_count++] = demand;
        repair->place[demand] = repair->unmet_count;
        return;
    }
    int32_t last = repair->unmet[--repair->unmet_count];
    repair->unmet[repair->place[demand] - 1] = last;
    repair->place[last] = repair->place[demand];
    repair->place[demand] = 0;
}

static int32_t size_breach(const ac_rules *rules, int32_t slot, int32_t size)
{
    return ac_distance_outside(size, rules->least[slot], rules->greatest[slot]);
}

static void mark_pair(ac_repair *repair, int32_t edge)
{
    const ac_partition *partition = &repair->partition;
    int32_t slot = partition->label[repair->close->edges[edge].first];
    mark(repair, pair_demand(partition->rules, edge),
         slot < partition->rules->groups &&
             slot == partition->label[repair->close->edges[edge].second]);
}

static void survey(ac_repair *repair)
{
    const ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    while (repair->unmet_count > 0)
        mark(repair, repair->unmet[0], false);
    for (int32_t demand = 0; demand < pair_demand(rules, repair->separated); demand++)
        repair->urgency[demand] = is_wish(rules, demand) ? WISH_URGENCY : 1;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t size = partition->size[slot];
        mark(repair, slot, size_breach(rules, slot, size) > 0);
        for (int32_t c = 0; slot < rules->groups && c < rules->counters; c++)
            mark(repair, counter_demand(rules, slot, c),
                 ac_breach(rules, &rules->counter[c], ac_counts_of(partition, slot)[c], size) > 0);
    }
    for (int32_t edge = 0; edge < repair->separated; edge++)
        mark_pair(repair, edge);
}

/* The rise in cost from one slot's size and counts. With `commit`, marks its demands. */
static inline double price_slot(ac_repair *repair, const ac_move *move, int32_t slot, bool commit)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    int32_t before = partition->size[slot], after = ac_partition_gather(partition, move, slot);
    double price = (double)repair->urgency[slot] *
                   (size_breach(rules, slot, after) - size_breach(rules, slot, before));
    if (commit)
        mark(repair, slot, size_breach(rules, slot, after) > 0);
    for (int32_t i = 0; i < partition->touched_count; i++) {
        int32_t c = partition->touched[i], count = ac_counts_of(partition, slot)[c];
        double breach = ac_breach(rules, &rules->counter[c], count + partition->change[c], after);
        price += repair->urgency[counter_demand(rules, slot, c)] *
                 (breach - ac_breach(rules, &rules->counter[c], count, before));
        if (commit)
            mark(repair, counter_demand(rules, slot, c), breach > 0);
    }
    repair->work += 15 + 8 * partition->touched_count;
    return price;
}

/* For one unit of a relocation or swap; `partner` goes the other way, or is -1. */
static double price_pairs(ac_repair *repair, int32_t unit, int32_t to, int32_t partner)
{
    const ac_partition *partition = &repair->partition;
    const float *urgency = repair->urgency + pair_demand(partition->rules, 0);
    int32_t outside = partition->rules->groups, from = partition->label[unit], links = 0;
    float joins = to != outside, leaves = from != outside, price = 0;
    AC_EACH_LINK (link, repair->close, unit, repair->separated) {
        int32_t slot = partition->label[link->other];
        bool meets = (slot == to && link->other != partner) || link->other == unit;
        price += urgency[link->edge] * ((float)meets * joins - (float)(slot == from) * leaves);
        links++;
    }
    repair->work += 5 + 2 * links;
    return price;
}

typedef struct {
    ac_move move;
    double price;
    int32_t ties;
} choice;

static void consider(ac_repair *repair, ac_move move, choice *best)
{
    const ac_partition *partition = &repair->partition;
    for (int32_t i = 0; i < move.count; i++)
        if (move.to[i] == partition->label[move.unit[i]] ||
            !ac_may_go(partition->rules, move.unit[i], move.to[i]))
            return;
    double price = price_slot(repair, &move, partition->label[move.unit[0]], false) +
                   price_slot(repair, &move, move.to[0], false);
    for (int32_t i = 0; repair->separated > 0 && i < move.count; i++)
        price +=
            price_pairs(repair, move.unit[i], move.to[i], move.count == 2 ? move.unit[1 - i] : -1);
    if (price < best->price)
        *best = (choice){move, price, 1};
    else if (price == best->price && ac_random_below(repair->random, ++best->ties) == 0)
        best->move = move;
}

static void consider_leaving(ac_repair *repair, int32_t unit, choice *best)
{
    const ac_rules *rules = repair->partition.rules;
    if (unit < 0 || unit >= rules->movable)
        return;
    for (int32_t i = 0; i < AC_MIN(rules->slots, SLOTS_TRIED); i++) {
        int32_t slot =
            rules->slots > SLOTS_TRIED ? ac_random_below(repair->random, rules->slots) : i;
        consider(repair, ac_relocation(unit, slot), best);
    }
    bool sample = rules->movable > PARTNERS_TRIED;
    for (int32_t i = 0; i < AC_MIN(rules->movable, PARTNERS_TRIED); i++) {
        int32_t partner = sample ? ac_random_below(repair->random, rules->movable) : i;
        consider(repair, ac_exchange(&repair->partition, unit, partner), best);
    }
}

static void consider_joining(ac_repair *repair, int32_t unit, int32_t slot, choice *best)
{
    ac_partition *partition = &repair->partition;
    consider(repair, ac_relocation(unit, slot), best);
    int32_t first = partition->head[slot];
    for (int32_t i = 0; first >= 0 && i < 8 && (i == 0 || partition->head[slot] != first); i++)
        consider(repair, ac_exchange(partition, unit, ac_partition_rotate(partition, slot)), best);
}

/* A member of the group that counts towards the counter, or -1. Walks the shorter list. */
static int32_t carrier_within(ac_repair *repair, int32_t group, int32_t counter)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    int32_t count = ac_roster_size(&rules->carriers, counter), size = partition->size[group];
    int32_t at = ac_random_below(repair->random, count);
    for (int32_t seen = 0; seen < AC_MIN(count, size); seen++) {
        int32_t unit = count < size ? ac_roster_of(&rules->carriers, counter)[(at + seen) % count]
                                    : ac_partition_rotate(partition, group);
        repair->work += 5;
        if (unit < rules->movable && partition->label[unit] == group &&
            ac_amount(rules, unit, counter) > 0)
            return unit;
    }
    return -1;
}

/* A move to or from the slot of another unmet demand may settle both at once. */
static int32_t other_unmet_slot(ac_repair *repair)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t demand = repair->unmet[ac_random_below(repair->random, repair->unmet_count)];
    if (demand >= pair_demand(rules, 0))
        return ac_random_below(repair->random, rules->slots);
    return demand < rules->slots ? demand : (demand - rules->slots) / rules->counters;
}

static void consider_size(ac_repair *repair, int32_t slot, choice *best)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    bool over = partition->size[slot] > rules->greatest[slot];
    for (int32_t i = 0; i < 4 * UNITS_TRIED; i++) {
        int32_t other = other_unmet_slot(repair),
                unit = ac_partition_rotate(partition, over ? slot : other);
        if (unit >= 0)
            consider_joining(repair, unit, over ? other : slot, best);
        if (!over)
            consider_joining(repair, ac_random_below(repair->random, rules->movable), slot, best);
        else if (i < UNITS_TRIED)
            consider_leaving(repair, unit, best);
    }
}

static void consider_counter(ac_repair *repair, int32_t group, int32_t c, choice *best)
{
    const ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    const ac_counter *counter = &rules->counter[c];
    int32_t count = ac_counts_of(partition, group)[c],
            carriers = ac_roster_size(&rules->carriers, c);
    bool lone = counter->kind == ANTICLUST_NO_LONE, balance = counter->kind == ANTICLUST_BALANCE;
    bool over = count > (balance ? ac_most_held(rules, counter, partition->size[group])
                                 : counter->greatest);
    for (int32_t i = 0; (over || lone) && i < AC_MIN(count, UNITS_TRIED); i++)
        consider_leaving(repair, carrier_within(repair, group, c), best);
    for (int32_t i = 0; (!over || lone) && i < AC_MIN(carriers, 4 * UNITS_TRIED); i++) {
        int32_t at = ac_random_below(repair->random, carriers);
        consider_joining(repair, ac_roster_of(&rules->carriers, c)[at], group, best);
    }
    /* A share can also be met by changing the size. */
    if (balance && over)
        consider_joining(repair, ac_random_below(repair->random, rules->movable), group, best);
    else if (balance && best->price >= 0)
        consider_leaving(repair, ac_partition_rotate(&repair->partition, group), best);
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

static void step(ac_repair *repair, bool wishes_met)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t demand, tries = 0;
    do
        demand = repair->unmet[ac_random_below(repair->random, repair->unmet_count)];
    while (is_wish(rules, demand) && repair->unmet_count > repair->wishes_unmet &&
           tries++ < (wishes_met ? 1000 : 16));
    choice best = {.price = INFINITY};
    if (demand < rules->slots) {
        consider_size(repair, demand, &best);
    } else if (demand < pair_demand(rules, 0)) {
        int32_t cell = demand - rules->slots;
        consider_counter(repair, cell / rules->counters, cell % rules->counters, &best);
    } else {
        ac_edge edge = repair->close->edges[demand - pair_demand(rules, 0)];
        consider_leaving(repair, edge.first, &best);
        consider_leaving(repair, edge.second, &best);
    }
    if (best.price >= 0)
        repair->urgency[demand] += is_wish(rules, demand) ? WISH_URGENCY : 1;
    if (best.price <= 0)
        make_move(repair, &best.move);
}

/* Old urgencies fade, or they would come to outweigh every new one. */
static void fade(ac_repair *repair)
{
    int32_t demands = pair_demand(repair->partition.rules, repair->separated);
    for (int32_t demand = 0; demand < demands; demand++)
        if (repair->urgency[demand] > 1)
            repair->urgency[demand] = floorf(0.8F * repair->urgency[demand] + 0.2F);
    repair->work += demands;
}

bool ac_repair_resume(ac_repair *repair, int64_t repeats, ac_budget *budget)
{
    int64_t period = 200 + pair_demand(repair->partition.rules, repair->separated) / 4;
    for (int64_t steps = 1;; steps++) {
        bool wishes_met = repair->partition.repeats <= repeats;
        if (repair->unmet_count == repair->wishes_unmet && wishes_met)
            return true;
        if (!repair->unmet_count || !repair->partition.rules->movable ||
            !ac_spend(budget, repair->work))
            return false;
        repair->work = 300;
        step(repair, wishes_met);
        if (steps % period == 0)
            fade(repair);
    }
}

bool ac_repair_run(ac_repair *repair, int32_t separated, int64_t repeats, ac_random *random,
                   ac_budget *budget)
{
    repair->separated = separated;
    repair->random = random;
    repair->work = 4.0 * pair_demand(repair->partition.rules, separated);
    survey(repair);
    return ac_repair_resume(repair, repeats, budget);
}
