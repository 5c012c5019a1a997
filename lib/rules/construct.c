/* Greedy construction: the most awkward units first, each to the slot where it is most lacking. */
#include "rules/repair.h"

#include <math.h>

enum { SLOTS_TRIED = 24, RANKS = 64 };
static const double OVERFLOW_COST = 100;

static int32_t rank_of(const ac_rules *rules, int32_t unit)
{
    if (rules->pin[unit] != AC_UNPINNED)
        return 0;
    /* Sizes from 16 on are ranked by their logarithm. */
    int32_t size = rules->unit_size[unit];
    int32_t bulk = size < 16 ? size : 11 + (32 - __builtin_clz((unsigned)size));
    bool tied = rules->allowed[unit] || rules->required[unit];
    return RANKS - 1 - bulk - (tied ? 16 : 0);
}

static void order_units(ac_repair *repair, ac_random *random)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t first[RANKS + 2], *ranks = repair->partition.label;
    ac_roster by_rank = {RANKS, first, repair->order};
    for (int32_t u = 0; u < rules->units; u++)
        ranks[u] = rank_of(rules, u);
    ac_roster_fill(&by_rank, ranks, rules->units);
    for (int32_t rank = 0; rank < RANKS; rank++)
        ac_shuffle(random, ac_roster_of(&by_rank, rank), ac_roster_size(&by_rank, rank));
}

/* Whether the unit has a value that all the group's rows have. `all` is the tally of those rows. */
static bool shares_a_value(const ac_partition *partition, int32_t unit, int32_t group, int32_t all)
{
    const ac_rules *rules = partition->rules;
    AC_EACH_PART (part, rules, unit)
        if (part->counter > all && rules->counter[part->counter].rule == rules->counter[all].rule &&
            ac_count_in(partition, group, part->counter) == ac_count_in(partition, group, all))
            return true;
    return false;
}

/* How full the slot would be of what the unit brings, against its share. */
static double crowding(const ac_partition *partition, int32_t unit, int32_t slot)
{
    const ac_rules *rules = partition->rules;
    int32_t target = rules->target[slot], size = partition->size[slot] + rules->unit_size[unit];
    double fill = size / (target + 1e-3), terms = 1;
    double over = AC_MAX(0, size - target) + 4 * AC_MAX(0, size - rules->greatest[slot]);
    if (slot == rules->groups)
        return fill + OVERFLOW_COST * over;
    AC_EACH_PART (part, rules, unit) {
        const ac_counter *counter = &rules->counter[part->counter];
        int32_t count = ac_count_in(partition, slot, part->counter) + part->amount;
        if (counter->kind->ideal) {
            double share = counter->kind->ideal(counter, target);
            over += 0.5 * (count >= share + 1);
            fill += (count - 0.5) / (share + 1e-3);
            terms++;
        } else if (counter->kind == &ac_tally_kind) {
            over += counter->level < 0 && !shares_a_value(partition, unit, slot, part->counter);
        } else if (counter->excluded != AC_NO_COUNT) {
            fill += count == counter->excluded ? 0.5 : count == counter->excluded + 1 ? -1 : 0;
        } else if (part->amount > 0) {
            over +=
                0.5 * (count > counter->range.greatest) - 0.25 * (count <= counter->range.least);
        } else if (part->amount < 0) {
            over +=
                0.5 * (count < counter->range.least) - 0.25 * (count >= counter->range.greatest);
        }
    }
    return fill / terms + OVERFLOW_COST * over;
}

/* The slots below their targets come first in `open`. Returns a place in that list. */
static int32_t choose_place(ac_repair *repair, int32_t unit, int32_t open, ac_random *random)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t best = -1;
    double least = INFINITY;
    for (int pass = 0; pass < 2 && best < 0; pass++) {
        int32_t count = pass ? rules->slots : open, at = ac_random_below(random, count);
        for (int32_t seen = 0, tried = 0; seen < count && tried < SLOTS_TRIED; seen++) {
            at = at + 1 < count ? at + 1 : 0;
            if (!ac_may_go(rules, unit, repair->open[at]))
                continue;
            double cost = crowding(&repair->partition, unit, repair->open[at]);
            tried++;
            repair->work += 12;
            if (best < 0 || cost < least) {
                least = cost;
                best = at;
            }
        }
    }
    return best;
}

static int32_t list_open_slots(ac_repair *repair, ac_random *random)
{
    const ac_rules *rules = repair->partition.rules;
    int32_t open = 0;
    ac_count_up(repair->open, rules->slots);
    ac_shuffle(random, repair->open, rules->slots);
    for (int32_t at = 0; at < rules->slots; at++)
        if (repair->partition.size[repair->open[at]] < rules->target[repair->open[at]])
            ac_swap(&repair->open[open++], &repair->open[at]);
    return open;
}

void ac_construct(ac_repair *repair, ac_random *random, ac_budget *budget)
{
    ac_partition *partition = &repair->partition;
    const ac_rules *rules = partition->rules;
    if (rules->plain) {
        ac_partition_shuffle(partition, rules->target, random);
        return;
    }
    order_units(repair, random);
    ac_partition_empty(partition);
    for (int32_t u = 0; u < rules->units; u++)
        partition->label[u] = AC_NOWHERE;
    for (int32_t u = rules->movable; u < rules->units; u++)
        ac_partition_place(partition, u, rules->pin[u]);
    int32_t open = list_open_slots(repair, random);
    for (int32_t i = rules->units - rules->movable; i < rules->units; i++) {
        repair->work = 40;
        int32_t unit = repair->order[i], at = choose_place(repair, unit, open, random);
        int32_t slot = repair->open[at];
        ac_partition_place(partition, unit, slot);
        if (at < open && partition->size[slot] >= rules->target[slot])
            ac_swap(&repair->open[at], &repair->open[--open]);
        ac_spend(budget, repair->work);
    }
}
