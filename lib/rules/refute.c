/* Counting arguments that the rules cannot be kept. A SAT solver is slow at just these. */
#include "rules/decide.h"

#include "base/random.h"
#include "rules/move.h"

enum { MOST_APART_EDGES = 400000, LARGEST_PIECE = 32, MOST_MASKS = 200 };

typedef struct {
    const ac_rules *rules;
    ac_findings *findings;
    ac_partition pinned;
    int32_t *amounts; /* scratch, for each unit */
} refutation;

#define REFUTE(job, ...) (AC_NOTE((job)->findings, __VA_ARGS__), true)

/* These arguments are about rows. Amounts have one of their own, in amounts_fail. */
static bool has_amounts(const ac_rules *rules, int32_t counter)
{
    return counter != AC_SIZE && rules->spec->rules[rules->counter[counter].rule].amounts;
}

static int32_t most_in(const ac_rules *rules, int32_t counter, int32_t group)
{
    int32_t size = rules->greatest[group];
    if (has_amounts(rules, counter))
        return INT32_MAX;
    return counter == AC_SIZE ? size : ac_range_at(&rules->counter[counter], size).greatest;
}

static int32_t fewest_in(const ac_rules *rules, int32_t counter, int32_t group)
{
    int32_t size = rules->least[group];
    return counter == AC_SIZE ? size : ac_range_at(&rules->counter[counter], size).least;
}

static bool keeps_apart(const ac_rules *rules, int32_t counter)
{
    return counter != AC_SIZE && rules->counter[counter].kind == &ac_apart_kind;
}

static ac_name rows_of(const ac_rules *rules, int32_t counter)
{
    if (counter == AC_SIZE)
        return ac_format_name("rows");
    const char *name = rules->spec->rules[rules->counter[counter].rule].name;
    return name ? ac_format_name("rows of '%s'", name) : ac_format_name("rows of the rule below");
}

static bool group_overflows(refutation *job, int32_t group, int32_t counter)
{
    const ac_rules *rules = job->rules;
    int32_t count =
        counter == AC_SIZE ? job->pinned.size[group] : ac_count_in(&job->pinned, group, counter);
    return count > most_in(rules, counter, group) &&
           REFUTE(job, "%d %s are fixed to %s, which can take at most %d.", count,
                  rows_of(rules, counter).text, ac_group_name(rules->spec, group).text,
                  most_in(rules, counter, group));
}

static bool pins_overflow(refutation *job)
{
    const ac_rules *rules = job->rules;
    ac_partition_empty(&job->pinned);
    for (int32_t u = 0; u < rules->units; u++)
        job->pinned.label[u] = AC_NOWHERE;
    for (int32_t u = rules->movable; u < rules->units; u++) {
        if (rules->pin[u] == AC_NOWHERE)
            return REFUTE(job, "These rules leave a row with no group that it may join.");
        ac_partition_place(&job->pinned, u, rules->pin[u]);
    }
    for (int32_t g = 0; rules->movable < rules->units && g < rules->groups; g++) {
        if (group_overflows(job, g, AC_SIZE))
            return true;
        AC_EACH_MEMBER (unit, &job->pinned, g)
            AC_EACH_PART (part, rules, unit)
                if (group_overflows(job, g, part->counter))
                    return true;
    }
    return false;
}

/* Returns the counter that keeps the unit out, AC_SIZE, or `counters` if it fits. */
static int32_t obstacle(const refutation *job, int32_t unit, int32_t group)
{
    const ac_rules *rules = job->rules;
    if (job->pinned.size[group] + rules->unit_size[unit] > rules->greatest[group])
        return AC_SIZE;
    AC_EACH_PART (part, rules, unit)
        if (ac_count_in(&job->pinned, group, part->counter) + part->amount >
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
    if (keeps_apart(rules, last) && ac_amount(rules, unit, last) > 1)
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
        if (ac_must_be_placed(rules, carrier.unit))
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
    for (int32_t g = 0; g < job->rules->groups && room < pieces; g++)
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
    int32_t rows = rules->counter[counter].rows, largest = 0;
    if (rules->counter[counter].excluded != 1)
        return false;
    for (int32_t g = 0; g < rules->groups && largest <= 2; g++)
        largest = AC_MAX(largest, rules->greatest[g]);
    return rows == 1 || (largest <= 2 && rows % 2);
}

/* The groups' sums add up to all the amounts, less any of those that may be left out. */
static bool amounts_fail(refutation *job, int32_t counter)
{
    const ac_rules *rules = job->rules;
    long long lowest = 0, highest = 0, groups = rules->groups;
    for (int32_t i = 0; i < ac_carrier_count(rules, counter); i++) {
        ac_carrier carrier = ac_carrier_at(rules, counter, i);
        bool placed = ac_must_be_placed(rules, carrier.unit);
        lowest += placed || carrier.amount < 0 ? carrier.amount : 0;
        highest += placed || carrier.amount > 0 ? carrier.amount : 0;
    }
    ac_range range = rules->counter[counter].range;
    if (highest < groups * range.least)
        return REFUTE(
            job,
            "The groups need amounts that add up to %lld, but those of the %s reach only %lld.",
            groups * range.least, rows_of(rules, counter).text, highest);
    return lowest > groups * range.greatest &&
           REFUTE(job, "The amounts of the %s add up to %lld, but the groups can take only %lld.",
                  rows_of(rules, counter).text, lowest, groups * range.greatest);
}

static bool sums_fail(refutation *job, int32_t counter)
{
    const ac_rules *rules = job->rules;
    int64_t total = 0, needed = 0;
    int32_t count = list_amounts(job, counter, &total), largest = 0;
    for (int32_t g = 0; counter < rules->stored_counters && g < rules->groups; g++)
        needed += fewest_in(rules, counter, g);
    if (needed > total)
        return REFUTE(job, "The groups need %lld %s, but there are only %lld.", (long long)needed,
                      rows_of(rules, counter).text, (long long)total);
    if (counter != AC_SIZE && count == ac_roster_size(&rules->carriers, counter) &&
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

/* The one tally of a value that the unit has in full; 0 if it has none, and -1 if it has several.
 */
static int32_t only_value_of(const ac_rules *rules, ac_carrier carrier, int32_t dissent)
{
    int32_t only = 0;
    AC_EACH_PART (part, rules, carrier.unit)
        if (part->counter >= dissent + AC_FIRST_VALUE &&
            rules->counter[part->counter].rule == rules->counter[dissent].rule &&
            part->amount == carrier.amount)
            only = only ? -1 : part->counter;
    return only;
}

/* Rows that have one value alone need groups of that value, and can fill only so many. */
static bool values_fail(refutation *job, int32_t dissent)
{
    const ac_rules *rules = job->rules;
    int32_t all = dissent + AC_TALLY_OF_ALL, least = INT32_MAX, greatest = 1;
    int32_t unbound = rules->items - rules->counter[all].rows;
    for (int32_t g = 0; g < rules->groups; g++) {
        least = AC_MIN(least, rules->least[g]);
        greatest = AC_MAX(greatest, rules->greatest[g]);
        if (ac_count_in(&job->pinned, g, dissent) > 0)
            return REFUTE(job, "The rows that are fixed to %s share no value.",
                          ac_group_name(rules->spec, g).text);
    }
    int64_t needed = 0, possible = 0;
    for (int32_t value = dissent + AC_FIRST_VALUE;
         value < dissent + AC_FIRST_VALUE + ac_levels_of(rules, dissent); value++) {
        int32_t tied = 0, open = rules->counter[value].rows + unbound;
        for (int32_t i = 0; i < ac_carrier_count(rules, value); i++) {
            int32_t unit = ac_carrier_at(rules, value, i).unit;
            int32_t only =
                only_value_of(rules, (ac_carrier){unit, ac_amount(rules, unit, all)}, dissent);
            if (only == 0 && ac_must_be_placed(rules, unit))
                return REFUTE(job, "Some rows that must stay together share no value.");
            tied += only == value && ac_must_be_placed(rules, unit) ? rules->unit_size[unit] : 0;
        }
        int32_t fewest = (tied + greatest - 1) / greatest,
                most = least > 0 ? open / least : rules->groups;
        if (fewest > most)
            return REFUTE(job,
                          "%d %s one and the same value and no other, and those who have it "
                          "cannot fill whole groups of %d to %d.",
                          tied, tied == 1 ? "row has" : "rows have", least, greatest);
        needed += fewest;
        possible += most;
    }
    if (needed > rules->groups)
        return REFUTE(job,
                      "With one value in each group of at most %d, the rows need %lld groups, but "
                      "there are %d.",
                      greatest, (long long)needed, rules->groups);
    return possible < rules->groups && REFUTE(job,
                                              "With one value in each group of at least %d, the "
                                              "rows can fill only %lld of the %d groups.",
                                              least, (long long)possible, rules->groups);
}

static bool too_few_units(refutation *job)
{
    int32_t needed = 0;
    for (int32_t g = 0; g < job->rules->groups; g++)
        needed += job->rules->least[g] > 0;
    return needed > job->rules->units && REFUTE(job,
                                                "The rows that stay together leave only %d blocks "
                                                "and single rows to fill %d groups.",
                                                job->rules->units, needed);
}

static bool counting_refutes(refutation *job)
{
    const ac_rules *rules = job->rules;
    if (too_few_units(job) || pins_overflow(job))
        return true;
    for (int32_t u = 0; u < rules->movable; u++)
        if ((rules->unit_size[u] > 1 || rules->allowed[u] || rules->groups < 1000) &&
            fits_nowhere(job, u))
            return true;
    for (int32_t c = AC_SIZE; c < rules->counters; c++)
        if ((c == AC_SIZE ||
             (!ac_is_wish(&rules->counter[c]) && rules->counter[c].kind != &ac_tally_kind)) &&
            (has_amounts(rules, c) ? amounts_fail(job, c) : sums_fail(job, c)))
            return true;
    for (int32_t i = 0; i < rules->dissent_count; i++)
        if (values_fail(job, rules->dissent[i]))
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
        if (!keeps_apart(rules, c) || count + ac_pairs_among(size) > MOST_APART_EDGES)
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
        if (ac_must_be_placed(rules, u))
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
    ac_spend(budget, 2e3 + 60.0 * rules->items + 20.0 * rules->groups * rules->stored_counters);
    if (status == ANTICLUST_OK && !*refuted && ac_spec_has(rules->spec, ANTICLUST_APART))
        status = find_clique(&job, &pool, budget, refuted);
    return ac_pool_end(&pool, status);
}
