/* Compiles the rules that count rows: their limits, their units, and each unit's part in them. */
#include "rules/rules.h"

#include <math.h>

/* A cell is one stored counter in one group. A search holds 16 bytes for each. */
static const double MOST_CELLS = 3e7, CELLS_ALWAYS_STORED = 2.5e5, CELLS_PER_ROW = 8;

enum storage { SIZED, STORED, SPARSE, STORAGES };

static bool open_counter(const ac_spec *spec, int32_t index, ac_counter *counter)
{
    const ac_rule *rule = &spec->rules[index];
    *counter = (ac_counter){.kind = ac_kind_of(rule->kind),
                            .rule = index,
                            .rows = rule->count,
                            .all_rows = spec->items,
                            .amounts = {0, 1},
                            .excluded = AC_NO_COUNT,
                            .level = -1,
                            .rank = rule->kind == ANTICLUST_AVOID ? spec->avoid_rank : rule->rank};
    counter->weight = rule->bends || counter->kind->cost;
    for (int32_t i = 0; rule->amounts && i < rule->count; i++) {
        counter->amounts.least = AC_MIN(counter->amounts.least, rule->amounts[i]);
        counter->amounts.greatest = AC_MAX(counter->amounts.greatest, rule->amounts[i]);
    }
    return counter->kind->limit && counter->rank <= spec->open_rank &&
           counter->kind->limit(spec, rule, counter);
}

/* Returns how many follow the counter of dissenters. */
static int32_t open_tallies(const ac_spec *spec, ac_counter *dissent)
{
    const ac_roster *by_level = &spec->rules[dissent->rule].by_level;
    for (int32_t level = -1; level < by_level->groups; level++) {
        ac_counter *tally = dissent + AC_FIRST_VALUE + level;
        *tally = *dissent;
        tally->kind = &ac_tally_kind;
        tally->level = level;
        tally->rows = level < 0 ? dissent->rows : ac_roster_size(by_level, level);
        tally->range = (ac_range){0, spec->items};
    }
    dissent->rows = 0;
    return by_level->groups + 1;
}

/* A sparse counter is looked at only in the groups of its rows, so the others must keep it. */
static enum storage storage_of(const ac_rules *rules, const ac_counter *counter, int32_t count,
                               int32_t largest_size)
{
    bool few_cells = (double)rules->groups * count <= CELLS_ALWAYS_STORED ||
                     rules->groups <= CELLS_PER_ROW * counter->rows;
    if (!few_cells && !rules->spec->rules[counter->rule].by_level.first &&
        ac_breach(counter, 0, largest_size) == 0)
        return SPARSE;
    return counter->kind->range_at ? SIZED : STORED;
}

static anticlust_status refuse_too_many(anticlust_context *context, const ac_rules *rules,
                                        const ac_counter *counter)
{
    const char *name = rules->spec->rules[counter->rule].name;
    return AC_FAIL(context, LIMIT,
                   "the %s rule%s%s cannot be kept at this scale: the rules that count rows, "
                   "times the %d groups, pass the limit of %.0f",
                   counter->kind->name, name ? " " : "", name ? name : "", rules->groups,
                   MOST_CELLS);
}

/* What a wish costs if its rows are spread evenly, which is least because its cost is convex. */
static int64_t least_cost_of(const ac_rules *rules, const ac_counter *counter)
{
    if (!counter->kind->cost || ac_has_outside(rules))
        return 0;
    int32_t each = counter->rows / rules->groups, over = counter->rows % rules->groups;
    return (rules->groups - over) * counter->kind->cost(each) +
           over * counter->kind->cost(each + 1);
}

int64_t ac_least_cost(const ac_rules *rules, int32_t rank)
{
    int64_t cost = 0;
    for (const ac_counter *counter = rules->counter; counter < rules->counter + rules->counters;
         counter++)
        cost += counter->rank == rank ? least_cost_of(rules, counter) : 0;
    return cost;
}

/* Lists the counters in the order of their storage, and adds up their rows. */
static anticlust_status list_counters(anticlust_context *context, ac_rules *rules,
                                      const ac_counter *opened, int32_t count, int32_t *rows)
{
    int32_t largest_size = 0;
    for (int32_t g = 0; g < rules->groups; g++)
        largest_size = AC_MAX(largest_size, AC_MIN(rules->items, rules->spec->greatest[g]));
    for (enum storage storage = SIZED; storage < STORAGES; storage++)
        for (const ac_counter *counter = opened; counter < opened + count; counter++) {
            if (storage_of(rules, counter, count, largest_size) != storage)
                continue;
            if (counter->kind->form == AC_SHARES)
                rules->dissent[rules->dissent_count++] = rules->counters;
            rules->counter[rules->counters++] = *counter;
            rules->sized_counters += storage == SIZED;
            rules->stored_counters += storage != SPARSE;
            rules->least_cost += counter->weight * least_cost_of(rules, counter);
            *rows += counter->rows;
            if ((double)rules->stored_counters * rules->groups > MOST_CELLS ||
                *rows > INT32_MAX / 2)
                return refuse_too_many(context, rules, counter);
        }
    return ANTICLUST_OK;
}

/* `place` is scratch: where each unit was last listed, from 1. */
static void list_carriers(ac_rules *rules, int32_t *place)
{
    ac_roster *carriers = &rules->carriers;
    int32_t count = 0;
    for (int32_t c = 0; c < rules->counters; c++) {
        const ac_rule *rule = &rules->spec->rules[rules->counter[c].rule];
        int32_t level = rules->counter[c].level;
        const int32_t *members = level < 0 ? rule->members : ac_roster_of(&rule->by_level, level);
        for (int32_t i = 0; i < rules->counter[c].rows; i++) {
            int32_t unit = rules->unit_of[members[i]];
            if (place[unit] <= carriers->first[c]) {
                carriers->members[count] = unit;
                place[unit] = ++count;
                rules->first_part[unit + 2]++;
            }
            rules->amounts[place[unit] - 1] += rule->amounts ? rule->amounts[i] : 1;
        }
        carriers->first[c + 1] = count;
    }
}

/* The same amounts listed by unit, with a counting sort as in ac_roster_fill. */
static void list_parts(ac_rules *rules)
{
    int32_t *first = rules->first_part;
    for (int32_t u = 2; u <= rules->units; u++)
        first[u] += first[u - 1];
    for (int32_t c = 0; c < rules->counters; c++)
        for (int32_t i = 0; i < ac_carrier_count(rules, c); i++) {
            ac_carrier carrier = ac_carrier_at(rules, c, i);
            rules->parts[first[carrier.unit + 1]++] = (ac_part){c, carrier.amount};
        }
}

static double largest_miss(const ac_counter *counter)
{
    double reach = (double)counter->rows * (counter->amounts.greatest - counter->amounts.least);
    return reach + fmax(0, fmax(counter->range.least, -(double)counter->range.greatest));
}

static double largest_cost(const ac_spec *spec, const ac_counter *counter)
{
    if (!counter->kind->cost)
        return spec->groups * pow(largest_miss(counter), 2);
    return (double)(counter->kind->cost(counter->rows) +
                    counter->kind->cost(-1) * (counter->amounts.least < 0));
}

/* The least step on one rank outweighs all that the later ones can cost, short of an overflow. */
static void weigh_wishes(const ac_spec *spec, ac_counter *counters, int32_t count)
{
    double weight = 1;
    for (int32_t rank = spec->open_rank; rank >= 0; rank--) {
        double most = 0;
        for (const ac_counter *counter = counters; counter < counters + count; counter++)
            most += counter->rank == rank && ac_is_wish(counter) ? largest_cost(spec, counter) : 0;
        weight = fmax(1, fmin(weight, floor(0x1p59 / (most + 1))));
        for (ac_counter *counter = counters; counter < counters + count; counter++)
            if (counter->rank == rank && ac_is_wish(counter))
                counter->weight = (int64_t)weight;
        weight *= most + 1;
    }
}

static anticlust_status compile(anticlust_context *context, ac_rules *rules, ac_pool *scratch)
{
    const ac_spec *spec = rules->spec;
    size_t room = (size_t)spec->rule_count;
    for (int32_t r = 0; r < spec->rule_count; r++)
        room += spec->rules[r].by_level.first ? (size_t)spec->rules[r].by_level.groups + 1 : 0;
    ac_counter *opened = AC_TAKE(scratch, ac_counter, room);
    int32_t *place = AC_TAKE(scratch, int32_t, rules->units), count = 0, rows = 0;
    rules->counter = AC_TAKE(&rules->pool, ac_counter, room);
    rules->dissent = AC_TAKE(&rules->pool, int32_t, room - spec->rule_count);
    if (scratch->failed || rules->pool.failed)
        return ANTICLUST_ERROR_MEMORY;
    for (int32_t r = 0; r < spec->rule_count; r++) {
        ac_counter *counter = &opened[count];
        if (open_counter(spec, r, counter))
            count += 1 + (counter->kind->form == AC_SHARES ? open_tallies(spec, counter) : 0);
    }
    weigh_wishes(spec, opened, count);
    rules->counters = rules->sized_counters = rules->stored_counters = rules->dissent_count = 0;
    rules->least_cost = 0;
    AC_TRY(list_counters(context, rules, opened, count, &rows));
    rules->carriers = ac_roster_take(&rules->pool, rows, rules->counters);
    rules->amounts = AC_TAKE(&rules->pool, int32_t, rows);
    rules->parts = AC_TAKE(&rules->pool, ac_part, rows);
    rules->first_part = AC_TAKE(&rules->pool, int32_t, rules->units + 2);
    AC_TRY(ac_pool_status(&rules->pool));
    list_carriers(rules, place);
    if (rules->counters > 0)
        list_parts(rules);
    return ANTICLUST_OK;
}

anticlust_status ac_counters_compile(anticlust_context *context, ac_rules *rules)
{
    ac_pool scratch = {0};
    return ac_pool_end(&scratch, compile(context, rules, &scratch));
}
