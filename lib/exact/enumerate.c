/* The whole front by dynamic programming over sets of units: fill one slot, and look up the best
 * way to fill the rest. Each pass asks for more dispersion than the last one gave. */
#include "exact/exact.h"

#include "base/order.h"

enum { MOST_UNITS = 22, MOST_SLOTS = 32, BREAKS_RULES = -1 };
typedef uint32_t unit_set;
static const unit_set KNOWN = 1U << 31;

/* The best way to fill the slots from some level on. It stays the best until a threshold excludes
 * it. */
typedef struct {
    double value, dispersion;
    unit_set first; /* what the first of those slots gets, with KNOWN */
    bool possible;
    double wishes[]; /* for each rank */
} filling;

typedef struct {
    int32_t slot, later_least, later_greatest;
    unit_set allowed, later_allowed;
    bool alike; /* the slots from here on can change places */
    char *memo; /* a filling for each set of units that remain */
} level;

typedef struct {
    double total, dispersion;
    int32_t size;
    int32_t cost; /* of the wishes among the counters, plus 2; or 0 until it is known */
} set_facts;

typedef struct {
    const ac_model *model;
    const ac_rules *rules;
    const ac_wishes *wishes;
    ac_budget *budget;
    bool weighted;    /* the counters hold wishes of several ranks */
    double threshold; /* the dispersion must exceed this */

    set_facts *facts;
    int32_t *counts, *items;
    size_t filling_size;
    filling *nothing;             /* the way to fill no slots */
    level levels[MOST_SLOTS + 1]; /* the one after the last has no memo */
} enumeration;

static void tabulate(enumeration *job)
{
    const ac_model *model = job->model;
    job->facts[0].dispersion = INFINITY;
    for (int32_t u = 0; u < model->units; u++) {
        set_facts *with = job->facts + ((size_t)1 << u);
        with[0] = (set_facts){.total = model->inner[u], .dispersion = model->inner_near[u]};
        for (unit_set set = 1; set < 1U << u; set++) {
            int32_t v = __builtin_ctz(set);
            with[set] = with[set & (set - 1)];
            with[set].total += ac_pairs_of(model, u)[v];
            if (model->near)
                with[set].dispersion = fmin(with[set].dispersion, ac_near_of(model, u)[v]);
        }
        for (unit_set set = 0; set < 1U << u; set++) {
            with[set].total += job->facts[set].total;
            with[set].dispersion = AC_MIN(with[set].dispersion, job->facts[set].dispersion);
            with[set].size = job->facts[set].size + job->rules->unit_size[u];
        }
    }
}

static int32_t count_cost(const enumeration *job, unit_set set, int32_t rank)
{
    int32_t units[MOST_UNITS], count = 0;
    for (; set; set &= set - 1)
        units[count++] = __builtin_ctz(set);
    job->budget->used += 30 + 5.0 * job->rules->counters;
    int64_t cost = ac_cost_of_units(job->rules, units, count, rank, job->counts);
    return (int32_t)AC_MIN(cost, INT32_MAX - 2);
}

static int32_t cost_of(const enumeration *job, unit_set set)
{
    if (!job->rules->counters)
        return 0;
    if (job->facts[set].cost == 0)
        job->facts[set].cost = count_cost(job, set, AC_ALL_RANKS) + 2;
    return job->facts[set].cost - 2;
}

/* Lists the set's items in the job's scratch, and returns its value beyond that of its pairs. */
static double value_in_group(const enumeration *job, unit_set set, int32_t group)
{
    const ac_rules *rules = job->rules;
    int32_t count = 0;
    double cost = 0;
    for (; set; set &= set - 1) {
        int32_t unit = __builtin_ctz(set);
        cost += ac_cost_of(job->model, unit, group);
        AC_COPY(job->items + count, ac_roster_of(&rules->blocks, unit), rules->unit_size[unit]);
        count += rules->unit_size[unit];
    }
    job->budget->used += (20 + 8.0 * count) * (1 + job->wishes->count);
    return ac_priced_value(job->model, group, count, job->items) - cost;
}

/* A wish with no value for a group is one that the counters hold. */
static double wish_in_group(const enumeration *job, const ac_objective *rank, unit_set set,
                            int32_t group)
{
    double value = 0;
    for (const ac_term *term = rank->terms; term < rank->terms + rank->count; term++)
        value += term->weight *
                 (term->kind->of_group
                      ? term->kind->of_group(term, group, job->facts[set].size, job->items)
                  : job->weighted ? count_cost(job, set, term->rank)
                                  : cost_of(job, set));
    return value;
}

typedef struct {
    int32_t level, least, greatest;
    unit_set remaining;
    filling *best;
} choice;

static const filling *fill_from(enumeration *job, int32_t at, unit_set remaining);

static void try_set(enumeration *job, choice *pick, unit_set set)
{
    int32_t slot = job->levels[pick->level].slot, ranks = job->wishes->count;
    bool outside = slot == job->rules->groups;
    if (!outside && cost_of(job, set) == BREAKS_RULES)
        return;
    const filling *rest = fill_from(job, pick->level + 1, pick->remaining & ~set);
    if (!rest->possible)
        return;
    const set_facts *facts = &job->facts[set];
    double value = rest->value + facts->total * ac_coefficient(job->model, slot, facts->size);
    if ((job->rules->spec->groups_differ || job->rules->keeps_wishes) && !outside)
        value += value_in_group(job, set, slot);
    double wishes[AC_RANKS] = {0};
    for (int32_t r = 0; r < ranks; r++)
        wishes[r] =
            rest->wishes[r] + (outside ? 0 : wish_in_group(job, &job->wishes->ranks[r], set, slot));
    filling *best = pick->best;
    int order = best->possible ? ac_compare_in_order(wishes, best->wishes, ranks) : 1;
    if (order < 0 || (order == 0 && value <= best->value))
        return;
    best->value = value;
    best->dispersion = outside ? rest->dispersion : AC_MIN(rest->dispersion, facts->dispersion);
    best->first = set | KNOWN;
    best->possible = true;
    AC_COPY(best->wishes, wishes, ranks);
}

static void grow_set(enumeration *job, choice *pick, unit_set set, unit_set candidates)
{
    const set_facts *facts = &job->facts[set];
    bool outside = job->levels[pick->level].slot == job->rules->groups;
    job->budget->used += 12;
    if (facts->size > pick->greatest || (!outside && facts->dispersion <= job->threshold))
        return;
    if (facts->size >= pick->least)
        try_set(job, pick, set);
    while (facts->size < pick->greatest && candidates && !job->budget->spent &&
           facts->size + job->facts[candidates].size >= pick->least) {
        unit_set lowest = candidates & -candidates;
        candidates ^= lowest;
        grow_set(job, pick, set | lowest, candidates);
    }
}

static filling *memo_of(const enumeration *job, const level *here, unit_set remaining)
{
    return (filling *)(here->memo + remaining * job->filling_size);
}

static const filling *fill_from(enumeration *job, int32_t at, unit_set remaining)
{
    const ac_rules *rules = job->rules;
    const level *here = &job->levels[at];
    if (!here->memo)
        return job->nothing;
    filling *memo = memo_of(job, here, remaining);
    if (memo->first && memo->dispersion > job->threshold)
        return memo;
    memo->dispersion = INFINITY;
    memo->first = KNOWN;
    memo->possible = false;
    int32_t size = job->facts[remaining].size;
    choice pick = {.level = at,
                   .least = AC_MAX(rules->least[here->slot], size - here->later_greatest),
                   .greatest = AC_MIN(rules->greatest[here->slot], size - here->later_least),
                   .remaining = remaining,
                   .best = memo};
    /* Of groups that can change places, the first may as well take the lowest unit. */
    unit_set forced =
        (remaining & ~here->later_allowed) | (here->alike ? remaining & -remaining : 0);
    if (!(forced & ~here->allowed) && ac_spend(job->budget, 40))
        grow_set(job, &pick, forced, remaining & here->allowed & ~forced);
    return memo;
}

/* With sizes that are fixed and above 0, the units that remain tell the level. */
static bool one_memo_serves(const ac_rules *rules)
{
    for (int32_t slot = 0; slot < rules->slots; slot++)
        if (rules->least[slot] == 0 || rules->least[slot] < rules->greatest[slot])
            return false;
    return true;
}

/* Those left out are chosen first, so that the groups' symmetry is still of use. */
static void plan_levels(enumeration *job, ac_pool *pool)
{
    const ac_rules *rules = job->rules;
    level later = {0};
    for (int32_t at = rules->slots - 1; at >= 0; at--) {
        level *here = &job->levels[at];
        *here = later;
        here->slot = (at + rules->groups) % rules->slots;
        here->alike = !rules->spec->groups_differ && here->slot < rules->groups &&
                      ac_groups_alike(rules, here->slot);
        for (int32_t u = 0; u < rules->units; u++)
            here->allowed |= (unit_set)ac_may_go(rules, u, here->slot) << u;
        if (at == rules->slots - 1 || !one_memo_serves(rules))
            here->memo = later.memo = AC_TAKE(pool, char, job->filling_size << rules->units);
        later.later_least += rules->least[here->slot];
        later.later_greatest += rules->greatest[here->slot];
        later.later_allowed |= here->allowed;
    }
}

static void read_labels(const enumeration *job, unit_set remaining, int32_t *labels)
{
    for (const level *here = job->levels; here < job->levels + job->rules->slots; here++) {
        unit_set set = memo_of(job, here, remaining)->first & ~KNOWN;
        for (remaining &= ~set; set; set &= set - 1)
            labels[__builtin_ctz(set)] = here->slot;
    }
}

static int64_t cost_of_labels(const enumeration *job, const int32_t *labels)
{
    int64_t cost = 0;
    for (int32_t g = 0; g < job->rules->groups; g++) {
        unit_set set = 0;
        for (int32_t u = 0; u < job->rules->units; u++)
            set |= (unit_set)(labels[u] == g) << u;
        cost += cost_of(job, set);
    }
    return cost;
}

/* The first pass meets the wishes best, and the front ends where a threshold would cost some. */
static anticlust_status trace_front(enumeration *job, ac_search *search, ac_rules *rules,
                                    int32_t *start, bool *whole)
{
    unit_set all = (1U << rules->units) - 1;
    int32_t labels[MOST_UNITS] = {0}, ranks = job->wishes->count;
    double wishes[AC_RANKS] = {0};
    for (job->threshold = -1; isfinite(job->threshold);) {
        const filling *best = fill_from(job, 0, all);
        bool first = job->threshold < 0;
        if (job->budget->spent)
            return ANTICLUST_OK;
        if (!best->possible || (!first && ac_compare_in_order(best->wishes, wishes, ranks) < 0))
            break;
        read_labels(job, all, labels);
        if (first && ranks > 0) {
            AC_COPY(wishes, best->wishes, ranks);
            AC_COPY(start, labels, rules->units);
            rules->most_cost =
                rules->most_cost < INT64_MAX ? cost_of_labels(job, labels) : INT64_MAX;
            search->front.size = 0;
        }
        AC_TRY(ac_search_offer(search, labels));
        job->threshold = best->dispersion;
    }
    *whole = true;
    return ANTICLUST_OK;
}

anticlust_status ac_enumerate(ac_search *search, const ac_wishes *wishes, ac_rules *rules,
                              int32_t *start, ac_budget *budget, bool *whole)
{
    *whole = false;
    size_t filling_size = sizeof(filling) + wishes->count * sizeof(double);
    double memos = one_memo_serves(rules) ? 1 : rules->slots;
    double bytes =
        ldexp(sizeof(set_facts) + memos * (double)filling_size, AC_MIN(rules->units, 64));
    if (rules->units > MOST_UNITS || rules->slots > MOST_SLOTS || bytes > search->run->memory ||
        bytes > ac_work_left(budget) || !ac_spend(budget, bytes / 2))
        return ANTICLUST_OK;
    ac_pool pool = {0};
    enumeration job = {.model = search->model,
                       .rules = rules,
                       .wishes = wishes,
                       .budget = budget,

                       .facts = AC_TAKE(&pool, set_facts, (size_t)1 << rules->units),
                       .counts = AC_TAKE(&pool, int32_t, rules->counters),
                       .items = AC_TAKE(&pool, int32_t, rules->items),
                       .filling_size = filling_size,
                       .nothing = (filling *)AC_TAKE(&pool, char, filling_size)};
    for (int32_t c = 0; c < rules->counters; c++)
        job.weighted |= rules->counter[c].weight > 1;
    plan_levels(&job, &pool);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    job.nothing->dispersion = INFINITY;
    job.nothing->possible = true;
    ac_run_stage(search->run, "proof");
    tabulate(&job);
    return ac_pool_end(&pool, trace_front(&job, search, rules, start, whole));
}
