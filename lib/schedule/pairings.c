/* Which groups share rows. Reviewers' scores can be compared where they have read the same papers,
 * so the shared rows should be spread over all pairs of groups, and link them all. The wish's value
 * is the sum over those pairs of the squared number of rows that they share. */
#include "schedule/places.h"
#include "search/tuning.h"

enum { MOST_LINKED_GROUPS = 512, MOST_CHANGES = 2 * AC_MOVE_UNITS * ANTICLUST_MAX_EACH };

/* More than any move changes the squares by, where the groups are so small that it is counted. */
static const double UNLINKED_COST = 1e6;

static int32_t rows_of(const ac_spec *spec)
{
    return spec->items / spec->places;
}

/* ---- Links ---------------------------------------------------------------------------------- */

/* With more shared rows than this, an even spread links the groups by itself. */
static bool links_are_scarce(const ac_spec *spec)
{
    return spec->groups <= MOST_LINKED_GROUPS && spec->items - rows_of(spec) <= 2 * spec->groups;
}

/* Sets of linked groups, as trees. A group that no row has entered yet has the parent -1. */
typedef struct {
    int32_t *parent, sets;
} links;

static links no_links(int32_t *parent, int32_t groups)
{
    return (links){.parent = memset(parent, -1, (size_t)groups * sizeof *parent)};
}

static int32_t set_of(links *known, int32_t group)
{
    if (known->parent[group] < 0) {
        known->parent[group] = group;
        known->sets++;
    }
    return ac_root_of(known->parent, group);
}

static void link_groups(links *known, int32_t first, int32_t second)
{
    if (first < 0 || second < 0)
        return;
    int32_t a = set_of(known, first), b = set_of(known, second);
    known->sets -= a != b;
    known->parent[a] = b;
}

/* ---- From scratch --------------------------------------------------------------------------- */

typedef struct {
    double squares, pairings;
    int32_t most_shared, linked_sets;
} census;

/* `shared` is scratch for each group, and 0 between uses. */
static void count_partners(const ac_spec *spec, const int32_t *labels, const ac_roster *members,
                           int32_t group, int32_t *shared, census *found)
{
    const int32_t *first = ac_roster_of(members, group), *end = ac_roster_of(members, group + 1);
    int32_t rows = rows_of(spec);
    for (const int32_t *place = first; place < end; place++)
        for (int32_t other = *place % rows; other < spec->items; other += rows)
            if (labels[other] > group) {
                int32_t before = shared[labels[other]]++;
                found->squares += 2 * before + 1;
                found->pairings += before == 0;
                found->most_shared = AC_MAX(found->most_shared, before + 1);
            }
    for (const int32_t *place = first; place < end; place++)
        for (int32_t other = *place % rows; other < spec->items; other += rows)
            shared[AC_MAX(0, labels[other])] = 0;
}

static anticlust_status take_census(const ac_spec *spec, const int32_t *labels, census *found)
{
    ac_pool pool = {0};
    ac_roster members = ac_roster_take(&pool, spec->items, spec->groups);
    int32_t *scratch = AC_TAKE(&pool, int32_t, spec->groups);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    *found = (census){0};
    ac_roster_fill(&members, labels, spec->items);
    for (int32_t group = 0; group < spec->groups; group++)
        count_partners(spec, labels, &members, group, scratch, found);
    links known = no_links(scratch, spec->groups);
    for (int32_t place = 0; place < spec->items; place++)
        link_groups(&known, labels[place], labels[place % rows_of(spec)]);
    found->linked_sets = known.sets;
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status evaluate(const ac_term *term, const int32_t *labels, double work,
                                 ac_reading *reading)
{
    (void)work;
    census found;
    AC_TRY(take_census(term->spec, labels, &found));
    reading->value =
        found.squares + (links_are_scarce(term->spec) ? UNLINKED_COST * found.linked_sets : 0);
    return ANTICLUST_OK;
}

anticlust_status ac_report_pairings(const ac_spec *spec, const int32_t *labels,
                                    anticlust_result *result)
{
    census found;
    AC_TRY(take_census(spec, labels, &found));
    result->figures[ANTICLUST_FIGURE_PAIRINGS] = found.pairings;
    result->figures[ANTICLUST_FIGURE_MOST_SHARED] = found.most_shared;
    result->figures[ANTICLUST_FIGURE_LINKED_SETS] = found.linked_sets;
    return ANTICLUST_OK;
}

/* ---- Moves ---------------------------------------------------------------------------------- */

static int32_t group_after(const ac_partition *partition, const ac_move *move, int32_t unit)
{
    for (int32_t i = 0; i < move->count; i++)
        if (move->unit[i] == unit)
            return move->to[i];
    return partition->label[unit];
}

static int32_t linked_sets_after(const ac_partition *partition, const ac_move *move)
{
    const ac_rules *rules = partition->rules;
    int32_t parent[MOST_LINKED_GROUPS], rows = rows_of(rules->spec);
    links known = no_links(parent, rules->groups);
    for (int32_t place = rows; place < rules->items; place++)
        link_groups(&known, group_after(partition, move, rules->unit_of[place]),
                    group_after(partition, move, rules->unit_of[place % rows]));
    return known.sets;
}

/* The place that is the first of a unit's row. */
static int32_t row_of(const ac_rules *rules, int32_t unit)
{
    return *ac_roster_of(&rules->blocks, unit) % rows_of(rules->spec);
}

static int32_t rows_shared(const ac_partition *partition, int32_t first, int32_t second)
{
    const ac_rules *rules = partition->rules;
    int32_t count = 0, rows = rows_of(rules->spec);
    AC_EACH_MEMBER (unit, partition, first)
        for (int32_t place = row_of(rules, unit); place < rules->items; place += rows)
            count += partition->label[rules->unit_of[place]] == second ? rules->unit_size[unit] : 0;
    return count;
}

/* By how many rows a move changes what some pairs of groups share. */
typedef struct {
    int32_t count;
    struct {
        int32_t first, second, rows;
    } pair[MOST_CHANGES];
} changes;

static void note_change(changes *list, int32_t a, int32_t b, int32_t rows)
{
    int32_t first = AC_MIN(a, b), second = AC_MAX(a, b), at = 0;
    while (at < list->count && (list->pair[at].first != first || list->pair[at].second != second))
        at++;
    list->pair[at].rows = (at < list->count ? list->pair[at].rows : 0) + rows;
    list->pair[at].first = first;
    list->pair[at].second = second;
    list->count += at == list->count;
}

static void list_changes(const ac_partition *partition, const ac_move *move, changes *list)
{
    const ac_rules *rules = partition->rules;
    int32_t rows = rows_of(rules->spec);
    list->count = 0;
    for (int32_t i = 0; i < move->count; i++) {
        int32_t unit = move->unit[i], size = rules->unit_size[unit];
        for (int32_t place = row_of(rules, unit); place < rules->items; place += rows) {
            int32_t other = rules->unit_of[place], to = group_after(partition, move, other);
            /* Of two places that both move, the earlier one notes their pair. */
            if (to != partition->label[other] && other <= unit)
                continue;
            note_change(list, partition->label[unit], partition->label[other], -size);
            note_change(list, move->to[i], to, size);
        }
    }
}

static double price(const ac_term *term, ac_partition *partition, const ac_move *move)
{
    changes list;
    double change = 0;
    list_changes(partition, move, &list);
    for (int32_t i = 0; i < list.count; i++) {
        double rows = list.pair[i].rows;
        if (rows != 0 && list.pair[i].first != list.pair[i].second)
            change += rows * (rows + 2.0 * rows_shared(partition, list.pair[i].first,
                                                       list.pair[i].second));
    }
    if (links_are_scarce(term->spec))
        change += UNLINKED_COST * (linked_sets_after(partition, move) -
                                   linked_sets_after(partition, &(ac_move){0}));
    return change;
}

/* Random swaps that lose nothing, until the gains have stopped. */
static void improve(const ac_term *term, ac_partition *partition, ac_random *random,
                    ac_budget *budget)
{
    const ac_rules *rules = partition->rules;
    int32_t movable = rules->movable;
    double work = 100 + term->price_work;
    double patience = fmin(fmax(LEAST_PAIRING_PATIENCE, (double)PAIRING_PATIENCE * movable),
                           100.0 * movable * movable);
    for (int64_t idle = 0; (double)idle < patience && ac_spend(budget, work); idle++) {
        int32_t u = ac_random_below(random, movable), v = ac_random_below(random, movable);
        ac_move move = ac_exchange(partition, u, v);
        if (move.to[0] == move.to[1] || !(ac_move_permitted(partition, &move) ||
                                          ac_move_complete(partition, &move, random, NULL, NULL)))
            continue;
        double change = price(term, partition, &move);
        if (change <= 0)
            ac_partition_apply(partition, &move);
        idle = change < 0 ? 0 : idle;
    }
}

static const ac_term_kind PAIRINGS = {.evaluate = evaluate, .price = price, .improve = improve};

ac_term ac_pairings_wish(const ac_spec *spec)
{
    double size = (double)spec->items / spec->groups, pairs = 4.0 * (spec->places - 1);
    return (ac_term){.kind = &PAIRINGS,
                     .price_work = pairs * (20 + 2 * size * spec->places) +
                                   (links_are_scarce(spec) ? 20.0 * spec->items : 0)};
}
