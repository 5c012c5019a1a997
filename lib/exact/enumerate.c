/* The whole front by dynamic programming over sets of units: fill one slot, and look up the best
 * way to fill the rest. Each pass demands more dispersion than the last one gave. */
#include "exact/exact.h"

enum { MOST_UNITS = 22, MOST_SLOTS = 32, BREAKS_RULES = -1 };
typedef uint32_t unit_set;
static const unit_set KNOWN = 1U << 31;

/* The best way to fill the slots from some level on. It stays the best until a demand excludes it.
 */
typedef struct {
    double value, dispersion;
    int32_t repeats; /* INT32_MAX if there is no way */
    unit_set first;
} filling;

typedef struct {
    int32_t slot, later_least, later_greatest;
    unit_set allowed, later_allowed;
    bool alike; /* the slots from here on can change places */
    filling *memo;
} level;

typedef struct {
    double total, dispersion;
    int32_t size;
    int32_t repeats; /* plus 2, or 0 until it is known */
} set_facts;

typedef struct {
    const ac_model *model;
    const ac_rules *rules;
    ac_budget *budget;
    double threshold; /* the dispersion must exceed this */
    set_facts *facts;
    int32_t *counts;
    level levels[MOST_SLOTS + 1]; /* the one after the last has no memo */
} enumeration;

static void tabulate(enumeration *job)
{
    const ac_model *model = job->model;
    job->facts[0].dispersion = INFINITY;
    for (int32_t u = 0; u < model->units; u++) {
        set_facts *with = job->facts + ((size_t)1 << u);
        with[0] = (set_facts){model->inner[u], model->near ? model->inner_near[u] : INFINITY, 0, 0};
        for (unit_set set = 1; set < 1U << u; set++) {
            int32_t v = __builtin_ctz(set);
            with[set] = with[set & (set - 1)];
            with[set].total += ac_row(model, model->sums, u)[v];
            if (model->near)
                with[set].dispersion = fmin(with[set].dispersion, ac_row(model, model->near, u)[v]);
        }
        for (unit_set set = 0; set < 1U << u; set++) {
            with[set].total += job->facts[set].total;
            with[set].dispersion = AC_MIN(with[set].dispersion, job->facts[set].dispersion);
            with[set].size = job->facts[set].size + job->rules->unit_size[u];
        }
    }
}

static int32_t count_repeats(const enumeration *job, unit_set set)
{
    const ac_rules *rules = job->rules;
    int64_t repeats = 0;
    AC_CLEAR(job->counts, rules->counters);
    for (unit_set left = set; left; left &= left - 1)
        AC_EACH_PART (part, rules, __builtin_ctz(left))
            job->counts[part->counter] += part->amount;
    job->budget->used += 30 + 5.0 * rules->counters;
    for (int32_t c = 0; c < rules->counters; c++)
        if (rules->counter[c].kind == ANTICLUST_AVOID)
            repeats += ac_pairs_among(job->counts[c]);
        else if (ac_breach(rules, &rules->counter[c], job->counts[c], job->facts[set].size) > 0)
            return BREAKS_RULES;
    return (int32_t)repeats;
}

static int32_t repeats_in(const enumeration *job, unit_set set)
{
    if (!job->rules->counters)
        return 0;
    if (job->facts[set].repeats == 0)
        job->facts[set].repeats = count_repeats(job, set) + 2;
    return job->facts[set].repeats - 2;
}

typedef struct {
    int32_t level, least, greatest;
    unit_set remaining;
    filling best;
} choice;

static filling fill_from(enumeration *job, int32_t at, unit_set remaining);

static void try_set(enumeration *job, choice *pick, unit_set set)
{
    int32_t slot = job->levels[pick->level].slot;
    bool outside = slot == job->rules->groups;
    int32_t repeats = outside ? 0 : repeats_in(job, set);
    if (repeats == BREAKS_RULES)
        return;
    filling rest = fill_from(job, pick->level + 1, pick->remaining & ~set);
    if (rest.repeats == INT32_MAX)
        return;
    const set_facts *facts = &job->facts[set];
    filling all = {rest.value + facts->total * ac_coefficient(job->model, slot, facts->size),
                   outside ? rest.dispersion : AC_MIN(rest.dispersion, facts->dispersion),
                   rest.repeats + repeats, set | KNOWN};
    if (all.repeats < pick->best.repeats ||
        (all.repeats == pick->best.repeats && all.value > pick->best.value))
        pick->best = all;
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

static filling fill_from(enumeration *job, int32_t at, unit_set remaining)
{
    const ac_rules *rules = job->rules;
    const level *here = &job->levels[at];
    if (!here->memo)
        return (filling){0, INFINITY, 0, KNOWN};
    filling *memo = &here->memo[remaining];
    if (memo->first && memo->dispersion > job->threshold)
        return *memo;
    int32_t size = job->facts[remaining].size;
    choice pick = {at, AC_MAX(rules->least[here->slot], size - here->later_greatest),
                   AC_MIN(rules->greatest[here->slot], size - here->later_least), remaining,
                   (filling){-INFINITY, INFINITY, INT32_MAX, KNOWN}};
    unit_set forced =
        (remaining & ~here->later_allowed) | (here->alike ? remaining & -remaining : 0);
    if (!(forced & ~here->allowed) && ac_spend(job->budget, 40))
        grow_set(job, &pick, forced, remaining & here->allowed & ~forced);
    return *memo = pick.best;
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
        here->alike = here->slot < rules->groups && ac_groups_alike(rules, here->slot);
        for (int32_t u = 0; u < rules->units; u++)
            here->allowed |= (unit_set)ac_may_go(rules, u, here->slot) << u;
        if (at == rules->slots - 1 || !one_memo_serves(rules))
            here->memo = later.memo = AC_TAKE(pool, filling, (size_t)1 << rules->units);
        later.later_least += rules->least[here->slot];
        later.later_greatest += rules->greatest[here->slot];
        later.later_allowed |= here->allowed;
    }
}

static void read_labels(const enumeration *job, unit_set remaining, int32_t *labels)
{
    for (const level *here = job->levels; here < job->levels + job->rules->slots; here++) {
        unit_set set = here->memo[remaining].first & ~KNOWN;
        for (remaining &= ~set; set; set &= set - 1)
            labels[__builtin_ctz(set)] = here->slot;
    }
}

static anticlust_status trace_front(enumeration *job, ac_search *search, ac_rules *rules,
                                    int32_t *start, bool *whole)
{
    unit_set all = (1U << rules->units) - 1;
    int32_t labels[MOST_UNITS];
    for (job->threshold = -1; isfinite(job->threshold);) {
        filling best = fill_from(job, 0, all);
        if (job->budget->spent)
            return ANTICLUST_OK;
        if (best.repeats == INT32_MAX || best.repeats > rules->most_repeats)
            break;
        read_labels(job, all, labels);
        if (ac_spec_has(rules->spec, ANTICLUST_AVOID) && best.repeats < rules->most_repeats) {
            AC_COPY(start, labels, rules->units);
            search->front.size = 0;
        }
        rules->most_repeats = rules->fewest_repeats = best.repeats;
        AC_TRY(ac_search_offer(search, labels));
        job->threshold = best.dispersion;
    }
    *whole = true;
    return ANTICLUST_OK;
}

anticlust_status ac_enumerate(ac_search *search, ac_rules *rules, int32_t *start, ac_budget *budget,
                              bool *whole)
{
    *whole = false;
    double memos = one_memo_serves(rules) ? 1 : rules->slots;
    double bytes = ldexp(sizeof(set_facts) + memos * sizeof(filling), AC_MIN(rules->units, 64));
    if (rules->units > MOST_UNITS || rules->slots > MOST_SLOTS || bytes > search->run->memory ||
        bytes > budget->limit || !ac_spend(budget, bytes / 2))
        return ANTICLUST_OK;
    ac_pool pool = {0};
    enumeration job = {.model = search->model,
                       .rules = rules,
                       .budget = budget,
                       .facts = AC_TAKE(&pool, set_facts, (size_t)1 << rules->units),
                       .counts = AC_TAKE(&pool, int32_t, rules->counters)};
    plan_levels(&job, &pool);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_run_stage(search->run, "proof");
    tabulate(&job);
    return ac_pool_end(&pool, trace_front(&job, search, rules, start, whole));
}
