/* Rules in the form that searches use. Rows that stay together are one unit. A slot is a group or,
 * last, the outside: the place of those left out. Rules on what a group may hold are counters. */
#ifndef AC_RULES_H
#define AC_RULES_H

#include "base/roster.h"
#include "rules/kind.h"

#include <stdlib.h>

enum { AC_UNPINNED = -1, AC_NOWHERE = -2 };

/* What a unit adds to a counter. */
typedef struct {
    int32_t counter, amount;
} ac_part;

typedef struct ac_partition ac_partition;
typedef struct ac_move ac_move;

typedef struct {
    ac_pool pool;
    const ac_spec *spec;
    int32_t items, units, groups, slots;
    int32_t movable; /* the pinned units come last */
    int32_t *unit_of, *unit_size;
    ac_roster blocks; /* each unit's items */
    int32_t *pin;
    bool *required;
    bool **allowed; /* for each unit NULL, or a flag for each group */

    int32_t *least, *greatest; /* each slot's sizes now in force */
    int32_t *target;           /* its share, rounded */
    const int32_t *held;       /* in a window, each slot's items that lie beyond it; else NULL */

    /* Counters whose limits change with the size come first, then the other stored ones. The rest
     * are sparse: they have few rows for so many groups, and are counted when asked for. */
    int32_t counters, sized_counters, stored_counters;
    ac_counter *counter;
    int32_t *dissent, dissent_count; /* the counters of dissenters, which are stored */
    int32_t *first_part;
    ac_part *parts;
    ac_roster carriers; /* each counter's units */
    int32_t *amounts;   /* beside the carriers */

    /* Once a wish has been met as far as it can be, no move may set it back. For wishes that are
     * counters, the cost reached, or INT64_MAX before then, and a lower bound on it. */
    int64_t most_cost, least_cost;
    /* For the other wishes, a test of a move, or NULL. */
    bool (*keeps_wishes)(const void *wishes, ac_partition *partition, const ac_move *move);
    const void *wishes;
    double wish_work;        /* the sum of their terms' price_work */
    bool wishes_span_groups; /* some are no sum over the groups, so the test reads any label */

    bool placements; /* some unit may not go to some group */
    bool plain;      /* only sizes matter, and the units are the items */
} ac_rules;

#define AC_EACH_PART(part, rules, unit)                                                            \
    for (const ac_part *(part) = (rules)->parts + (rules)->first_part[unit];                       \
         (part) < (rules)->parts + (rules)->first_part[(unit) + 1]; (part)++)

/* Starts with the widest sizes. Free `rules->pool` afterwards, on failure too. */
anticlust_status ac_rules_compile(anticlust_context *context, const ac_spec *spec, ac_rules *rules);

/* The step of that which makes the counters. Repeat it when the spec has gained such rules. */
anticlust_status ac_counters_compile(anticlust_context *context, ac_rules *rules);

/* The least that the wishes of one rank can cost, without their weight. */
int64_t ac_least_cost(const ac_rules *rules, int32_t rank);

/* What a group of these units costs the wishes of one rank without their weight, or of all with it;
 * -1 if it breaks a counter. `counts` is scratch for each counter. */
enum { AC_ALL_RANKS = -1 };
int64_t ac_cost_of_units(const ac_rules *rules, const int32_t *units, int32_t count, int32_t rank,
                         int32_t *counts);

/* Whether the groups from `first` on can change places without breaking a rule. */
bool ac_groups_alike(const ac_rules *rules, int32_t first);
bool ac_sizes_fixed(const ac_rules *rules);
bool ac_sizes_equal(const ac_rules *rules); /* and fixed */

bool ac_units_of_one_size(const ac_rules *rules); /* those that can move */

void ac_labels_of_items(const ac_rules *rules, const int32_t *slots, int32_t *labels);
void ac_slots_of_units(const ac_rules *rules, const int32_t *labels, int32_t *slots);

/* The tallies of a counter of dissenters follow it: this one of all its rows, and then the values'.
 */
enum { AC_TALLY_OF_ALL = 1, AC_FIRST_VALUE = 2 };

static inline int32_t ac_levels_of(const ac_rules *rules, int32_t dissent)
{
    return rules->spec->rules[rules->counter[dissent].rule].by_level.groups;
}

/* From a group's counts. */
static inline int32_t ac_dissenters(const ac_rules *rules, int32_t dissent, const int32_t *counts)
{
    const int32_t *values = counts + dissent + AC_FIRST_VALUE,
                  levels = ac_levels_of(rules, dissent);
    int32_t most = 0;
    for (int32_t level = 0; level < levels; level++)
        most = AC_MAX(most, values[level]);
    return counts[dissent + AC_TALLY_OF_ALL] - most;
}

/* Whether threads can make moves at the same time, if each keeps to groups of its own. A sparse
 * counter reads any label. */
static inline bool ac_groups_are_independent(const ac_rules *rules)
{
    return rules->stored_counters == rules->counters && !rules->wishes_span_groups;
}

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

static inline bool ac_must_be_placed(const ac_rules *rules, int32_t unit)
{
    return !ac_has_outside(rules) || !ac_may_go(rules, unit, rules->groups);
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

/* Stands for the size in place of a counter: each unit adds its own size to it. */
enum { AC_SIZE = -1 };

static inline int32_t ac_carrier_count(const ac_rules *rules, int32_t counter)
{
    return counter == AC_SIZE ? rules->units : ac_roster_size(&rules->carriers, counter);
}

static inline ac_carrier ac_carrier_at(const ac_rules *rules, int32_t counter, int32_t index)
{
    if (counter == AC_SIZE)
        return (ac_carrier){index, rules->unit_size[index]};
    int32_t at = rules->carriers.first[counter] + index;
    return (ac_carrier){rules->carriers.members[at], rules->amounts[at]};
}

#endif
