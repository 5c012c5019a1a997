/* Counting arguments that the rules cannot be kept. A SAT solver is slow at just these. */
#include "rules/decide.h"

#include "base/random.h"
#include "rules/partition.h"

enum { MOST_APART_EDGES = 400000, LARGEST_PIECE = 32, MOST_MASKS = 200 };

typedef struct {
    const ac_rules *rules;
    ac_findings *findings;
    ac_partition pinned;
    int32_t *amounts; /* scratch, for each unit */
} refutation;

#define REFUTE(job, ...) (AC_NOTE((job)->findings, __VA_ARGS__), true)

/* Counter -1 is the size. */
static int32_t most_in(const ac_rules *rules, int32_t counter, int32_t group)
{
    int32_t size = rules->greatest[group];
    return counter < 0 ? size : ac_most_held(rules, &rules->counter[counter], size);
}

static int32_t fewest_in(const ac_rules *rules, int32_t counter, int32_t group)
{
    int32_t size = rules->least[group];
    return counter < 0 ? size : ac_fewest_held(rules, &rules->counter[counter], size);
}

static ac_name rows_of(const ac_rules *rules, int32_t counter)
{
    if (counter < 0)
        return ac_format_name("rows");
    const char *name = rules->spec->rules[rules->counter[counter].rule].name;
    return name ? ac_format_name("rows of '%s'", name) : ac_format_name("rows of the rule below");
}

static bool pins_overflow(refutation *job)
{
    const ac_rules *rules = job->rules;
    ac_partition_empty(&job->pinned);
    for (int32_t u = rules->movable; u < rules->units; u++) {
        if (rules->pin[u] == AC_NOWHERE)
            return REFUTE(job, "These rules leave a row with no group that it may join.");
        ac_partition_place(&job->pinned, u, rules->pin[u]);
    }
    for (int32_t g = 0; rules->movable < rules->units && g < rules->groups; g++)
        for (int32_t c = -1; c < rules->counters; c++) {
            int32_t count = c < 0 ? job->pinned.size[g] : ac_counts_of(&job->pinned, g)[c];
            if (count > most_in(rules, c, g))
                return REFUTE(job, "%d %s are fixed to %s, which can take at most %d.", count,
                              rows_of(rules, c).text, ac_group_name(rules->spec, g).text,
                              most_in(rules, c, g));
        }
    return false;
}

/* Returns the counter that keeps the unit out, -1 for the size, or `counters` if it fits. */
static int32_t obstacle(const refutation *job, int32_t unit, int32_t group)
{
    const ac_rules *rules = job->rules;
    if (job->pinned.size[group] + rules->unit_size[unit] > rules->greatest[group])
        return -1;
    AC_EACH_PART (part, rules, unit)
        if (ac_counts_of(&job->pinned, group)[part->counter] + part->amount >
            most_in(rules, part->counter, group))
            return part->counter;
    return rules->counters;
}

static bool fits_nowhere(refutation *job, int32_t unit)
{
    const ac_rules *rules = job->rules;
    if (ac_has_outside(rules) && !rules->required[unit] &&
        rules->unit_size[unit] <= rules->greatest[rules->groups])
        return false;
    int32_t last = rules->counters;
    for (int32_t g = 0; g < rules->groups; g++)
        if (ac_may_go(rules, unit, g) && (last = obstacle(job, unit, g)) == rules->counters)
            return false;
    if (last == rules->counters)
        return REFUTE(job, "These rules leave a row with no group that it may join.");
    if (last >= 0 && rules->counter[last].kind == ANTICLUST_APART &&
        ac_amount(rules, unit, last) > 1)
        return REFUTE(job, "Some rows must be both together and apart.");
    if (rules->unit_size[unit] == 1)
        return REFUTE(job, "A row finds no group open to it with room for more %s.",
                      rows_of(rules, last).text);
    return REFUTE(job, "%d rows must stay together, but no group open to them can take so many %s.",
                  rules->unit_size[unit], rows_of(rules, last).text);
}

/* Lists the amounts of the units that cannot be left out, and adds up those of all. */
static int32_t list_amounts(refutation *job, int32_t counter, int64_t *total)
{
    const ac_rules *rules = job->rules;
    int32_t count = 0;
    for (int32_t i = 0; i < ac_carrier_count(rules, counter); i++) {
        ac_carrier carrier = ac_carrier_at(rules, counter, i);
        *total += carrier.amount;
        if (!ac_has_outside(rules) || !ac_may_go(rules, carrier.unit, rules->groups))
            job->amounts[count++] = carrier.amount;
    }
    return count;
}

/* A group with room for r holds at most r / piece whole pieces. */
static bool pieces_overflow(refutation *job, int32_t counter, int32_t count, int32_t piece)
{
    int64_t pieces = 0, room = 0;
    for (int32_t i = 0; i < count; i++)
        pieces += job->amounts[i] / piece;
    for (int32_t g = 0; g < job->rules->groups; g++)
        room += most_in(job->rules, counter, g) / piece;
    if (pieces <= room)
        return false;
    ac_name rows = rows_of(job->rules, counter);
    if (piece == 1)
        return REFUTE(job, "%lld %s need a place, but the %d groups can take only %lld.",
                      (long long)pieces, rows.text, job->rules->groups, (long long)room);
    return REFUTE(job,
                  "The blocks of %s make %lld pieces of %d, but the groups have room for %lld.",
                  rows.text, (long long)pieces, piece, (long long)room);
}

/* For a set that must all be placed: it is a single row, or an odd number that must form pairs. */
static bool one_is_left_alone(const ac_rules *rules, int32_t counter)
{
    int32_t total = rules->counter[counter].total, largest = 0;
    for (int32_t g = 0; g < rules->groups; g++)
        largest = AC_MAX(largest, rules->greatest[g]);
    return rules->counter[counter].kind == ANTICLUST_NO_LONE &&
           (total == 1 || (largest <= 2 && total % 2));
}

static bool sums_fail(refutation *job, int32_t counter)
{
    const ac_rules *rules = job->rules;
    int64_t total = 0, needed = 0;
    int32_t count = list_amounts(job, counter, &total), largest = 0;
    for (int32_t g = 0; g < rules->groups; g++)
        needed += fewest_in(rules, counter, g);
    if (needed > total)
        return REFUTE(job, "The groups need %lld %s, but there are only %lld.", (long long)needed,
                      rows_of(rules, counter).text, (long long)total);
    if (counter >= 0 && count == ac_roster_size(&rules->carriers, counter) &&
        one_is_left_alone(rules, counter))
        return REFUTE(job, "However the groups are filled, one of the %s is alone.",
                      rows_of(rules, counter).text);
    for (int32_t i = 0; i < count; i++)
        largest = AC_MAX(largest, job->amounts[i]);
    for (int32_t piece = 1; piece <= AC_MIN(largest, LARGEST_PIECE); piece++)
        if (pieces_overflow(job, counter, count, piece))
            return true;
    return largest > LARGEST_PIECE && pieces_overflow(job, counter, count, largest);
}

/* Hall's condition for the groups that one unit may join. */
static bool confined_overflow(refutation *job, const bool *groups)
{
    const ac_rules *rules = job->rules;
    int64_t rows = 0, room = 0;
    for (int32_t g = 0; g < rules->groups; g++)
        room += groups[g] ? rules->greatest[g] - job->pinned.size[g] : 0;
    for (int32_t u = 0; u < rules->movable; u++) {
        bool confined = rules->allowed[u] && (!ac_has_outside(rules) || rules->required[u]);
        for (int32_t g = 0; confined && g < rules->groups; g++)
            confined = groups[g] || !rules->allowed[u][g];
        rows += confined ? rules->unit_size[u] : 0;
    }
    return rows > room &&
           REFUTE(job, "%lld rows may only join groups that have room for %lld of them.",
                  (long long)rows, (long long)room);
}

static bool group_starves(refutation *job, int32_t group)
{
    const ac_rules *rules = job->rules;
    int32_t rows = 0;
    for (int32_t u = 0; u < rules->units && rows < rules->least[group]; u++)
        rows += ac_may_go(rules, u, group) ? rules->unit_size[u] : 0;
    return rows < rules->least[group] &&
           REFUTE(job, "Only %d rows may join %s, which needs %d.", rows,
                  ac_group_name(rules->spec, group).text, rules->least[group]);
}

static bool counting_refutes(refutation *job)
{
    const ac_rules *rules = job->rules;
    if (pins_overflow(job))
        return true;
    for (int32_t u = 0; u < rules->movable; u++)
        if ((rules->unit_size[u] > 1 || rules->allowed[u] || rules->groups < 1000) &&
            fits_nowhere(job, u))
            return true;
    for (int32_t c = -1; c < rules->counters; c++)
        if (sums_fail(job, c))
            return true;
    for (int32_t u = 0, masks = 0; u < rules->movable && masks < MOST_MASKS; u++)
        if (rules->allowed[u] && ++masks && confined_overflow(job, rules->allowed[u]))
            return true;
    for (int32_t g = 0; rules->placements && g < rules->groups; g++)
        if (group_starves(job, g))
            return true;
    return false;
}

/* Counts the edges, and writes them too unless `edges` is NULL. */
static int32_t list_apart_edges(const ac_rules *rules, ac_edge *edges)
{
    int32_t count = 0;
    for (int32_t c = 0; c < rules->counters; c++) {
        const int32_t *units = ac_roster_of(&rules->carriers, c);
        int32_t size = ac_roster_size(&rules->carriers, c);
        if (rules->counter[c].kind != ANTICLUST_APART ||
            count + ac_pairs_among(size) > MOST_APART_EDGES)
            continue;
        for (int32_t i = 0; i < size; i++)
            for (int32_t j = 0; j < i; j++, count++)
                if (edges)
                    edges[count] = (ac_edge){units[j], units[i]};
    }
    return count;
}

anticlust_status ac_apart_graph(const ac_rules *rules, ac_pool *pool, ac_graph *graph)
{
    int32_t count = list_apart_edges(rules, NULL);
    ac_edge *edges = AC_TAKE(pool, ac_edge, count);
    AC_TRY(ac_pool_status(pool));
    list_apart_edges(rules, edges);
    return ac_graph_build(NULL, graph, pool, rules->units, edges, count);
}

static anticlust_status find_clique(refutation *job, ac_pool *pool, ac_budget *budget, bool *found)
{
    const ac_rules *rules = job->rules;
    ac_graph graph;
    AC_TRY(ac_apart_graph(rules, pool, &graph));
    int32_t *placed = job->amounts, count = 0, size;
    for (int32_t u = 0; u < rules->units; u++)
        if (!ac_has_outside(rules) || !ac_may_go(rules, u, rules->groups))
            placed[count++] = u;
    ac_budget little = ac_budget_within(budget, 2e7);
    AC_TRY(ac_graph_clique(&graph, graph.edge_count, placed, count, rules->groups + 1, &little,
                           &size));
    ac_spend(budget, little.used);
    *found =
        size > rules->groups &&
        REFUTE(job, "%d rows must all be apart, but there %s only %d group%s.", size,
               rules->groups == 1 ? "is" : "are", rules->groups, rules->groups == 1 ? "" : "s");
    return ANTICLUST_OK;
}

anticlust_status ac_refute(const ac_rules *rules, ac_budget *budget, ac_findings *findings,
                           bool *refuted)
{
    ac_pool pool = {0};
    refutation job = {rules, findings, ac_partition_take(&pool, rules),
                      AC_TAKE(&pool, int32_t, rules->units)};
    anticlust_status status = ac_pool_status(&pool);
    *refuted = status == ANTICLUST_OK && counting_refutes(&job);
    ac_spend(budget, 2e3 + 60.0 * rules->items + 20.0 * rules->groups * rules->counters);
    if (status == ANTICLUST_OK && !*refuted && ac_spec_has(rules->spec, ANTICLUST_APART))
        status = find_clique(&job, &pool, budget, refuted);
    return ac_pool_end(&pool, status);
}
