/* Rules in the form that searches use. Rows that stay together are one weighted unit. A slot is a
 * group or, last, the place of those left out. Rules on how many a group may hold are counters. */
#ifndef AC_RULES_H
#define AC_RULES_H

#include "base/roster.h"
#include "rules/spec.h"

#include <stdlib.h>

enum { AC_UNPINNED = -1, AC_NOWHERE = -2 };

typedef struct {
    int32_t kind, rule, total;
    int32_t least, greatest; /* for AVOID, the even spread that it wishes for */
} ac_counter;

/* What a unit adds to a counter. */
typedef struct {
    int32_t counter, amount;
} ac_part;

typedef struct {
    ac_pool pool;
    const ac_spec *spec;
    int32_t items, units, groups, slots;
    int32_t movable; /* the pinned units come last */
    int32_t *unit_of, *unit_size;
    int32_t *pin;
    bool *required;
    bool **allowed; /* for each unit NULL, or a flag for each group */

    int32_t *least, *greatest; /* each slot's sizes now in force */
    int32_t *target;           /* its share, rounded */

    int32_t counters, balances; /* the balances come first */
    ac_counter *counter;
    int32_t *first_part;
    ac_part *parts;
    ac_roster carriers;                   /* each counter's units */
    int64_t most_repeats, fewest_repeats; /* the best found, and a lower bound */

    bool placements; /* some unit may not go to some group */
    bool plain;      /* only sizes matter, and the units are the items */
} ac_rules;

#define AC_EACH_PART(part, rules, unit)                                                            \
    for (const ac_part *(part) = (rules)->parts + (rules)->first_part[unit];                       \
         (part) < (rules)->parts + (rules)->first_part[(unit) + 1]; (part)++)

/* Starts with the widest sizes. Free `rules->pool` afterwards, on failure too. */
anticlust_status ac_rules_compile(anticlust_context *context, const ac_spec *spec, ac_rules *rules);

/* Whether the groups from `first` on can change places without breaking a rule. */
bool ac_groups_alike(const ac_rules *rules, int32_t first);
bool ac_sizes_fixed(const ac_rules *rules);
bool ac_sizes_equal(const ac_rules *rules); /* and fixed */

void ac_labels_of_items(const ac_rules *rules, const int32_t *slots, int32_t *labels);
void ac_slots_of_units(const ac_rules *rules, const int32_t *labels, int32_t *slots);

static inline bool ac_has_outside(const ac_rules *rules)
{
    return rules->slots > rules->groups;
}

static inline bool ac_may_go(const ac_rules *rules, int32_t unit, int32_t slot)
{
    if (rules->pin[unit] != AC_UNPINNED)
        return slot == rules->pin[unit];
    if (slot == rules->groups)
        return !rules->required[unit];
    return !rules->allowed[unit] || rules->allowed[unit][slot];
}

static inline int32_t ac_amount(const ac_rules *rules, int32_t unit, int32_t counter)
{
    AC_EACH_PART (part, rules, unit)
        if (part->counter == counter)
            return part->amount;
    return 0;
}

typedef struct {
    int32_t unit, amount;
} ac_carrier;

/* The units that add to a counter. Counter -1 is the size, to which each adds its weight. */
static inline int32_t ac_carrier_count(const ac_rules *rules, int32_t counter)
{
    return counter < 0 ? rules->units : ac_roster_size(&rules->carriers, counter);
}

static inline ac_carrier ac_carrier_at(const ac_rules *rules, int32_t counter, int32_t index)
{
    if (counter < 0)
        return (ac_carrier){index, rules->unit_size[index]};
    int32_t unit = ac_roster_of(&rules->carriers, counter)[index];
    return (ac_carrier){unit, ac_amount(rules, unit, counter)};
}

static inline int32_t ac_distance_outside(int32_t value, int32_t least, int32_t greatest)
{
    return value > greatest ? value - greatest : value < least ? least - value : 0;
}

/* By about how many items a group of this size breaks a counter; exactly 0 if it does not. */
static inline double ac_breach(const ac_rules *rules, const ac_counter *counter, int32_t count,
                               int32_t size)
{
    if (counter->kind == ANTICLUST_NO_LONE)
        return count == 1;
    if (counter->kind != ANTICLUST_BALANCE)
        return ac_distance_outside(count, counter->least, counter->greatest);
    int64_t off = llabs((int64_t)count * rules->items - (int64_t)counter->total * size);
    return off < rules->items ? 0 : (double)off / rules->items - 0.5;
}

/* The fewest and the most that a group of this size may hold, leaving wishes aside. */
int32_t ac_fewest_held(const ac_rules *rules, const ac_counter *counter, int32_t size);
int32_t ac_most_held(const ac_rules *rules, const ac_counter *counter, int32_t size);

static inline int64_t ac_pairs_among(int64_t count)
{
    return count * (count - 1) / 2;
}

#endif
