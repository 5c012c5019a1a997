#include "rules/start.h"

#include "rules/repair.h"

#include <math.h>

/* In counted work; each grows with the number of units as well. */
static const double FIRST_TRY = 2e6, AT_SHARES = 4e8, AT_ALL = 6e9, NARROWING = 5e8,
                    LOWER_COST = 3e8, PER_UNIT = 3e4, LONGEST_LOWERING = 4e6;

typedef struct {
    ac_run *run;
    ac_rules *rules;
    ac_start *start;
    ac_repair repair;
    ac_random random;
    int32_t *down, *up;        /* each slot's share, rounded */
    int32_t *least, *greatest; /* its widest sizes */
    int32_t *size;             /* its size in the start so far */
    bool *stuck;
} starter;

static ac_budget budget_of(const starter *job, double work, double share)
{
    return ac_budget_share(job->run, work + PER_UNIT * job->rules->units, share);
}

static void keep(starter *job)
{
    AC_COPY(job->start->labels, job->repair.partition.label, job->rules->units);
    AC_COPY(job->size, job->repair.partition.size, job->rules->slots);
}

static bool repair_within(starter *job, ac_budget *parent, double work)
{
    ac_budget budget = ac_budget_within(parent, work);
    bool valid = ac_repair_run(&job->repair, 0, INT64_MAX, &job->random, &budget);
    ac_spend(parent, budget.used);
    if (valid)
        keep(job);
    return valid;
}

static anticlust_status ask_solver(starter *job, ac_budget *parent, double work)
{
    ac_start *start = job->start;
    ac_budget budget = ac_budget_within(parent, work);
    AC_TRY(ac_decide(job->rules, NULL, 0, &budget, start->labels, &start->feasibility));
    ac_spend(parent, budget.used);
    if (start->feasibility == AC_FEASIBLE) {
        ac_partition_load(&job->repair.partition, start->labels);
        keep(job);
    }
    return ANTICLUST_OK;
}

/* Repair and the solver take turns, each twice as long as the last, under the sizes in force. */
static anticlust_status search(starter *job, ac_budget budget)
{
    ac_start *start = job->start;
    bool refuted = false;
    if (!job->rules->plain)
        AC_TRY(ac_refute(job->rules, &budget, NULL, &refuted));
    start->feasibility = refuted ? AC_INFEASIBLE : AC_UNDECIDED;
    double work = FIRST_TRY + PER_UNIT / 4 * job->rules->units;
    for (int turn = 0; start->feasibility == AC_UNDECIDED; turn++, work *= 2) {
        ac_construct(&job->repair, &job->random, &budget);
        if (repair_within(job, &budget, work))
            start->feasibility = AC_FEASIBLE;
        else if (!ac_spend(&budget, 0))
            break;
        else if (turn % 2 == 0)
            AC_TRY(ask_solver(job, &budget, 3 * work));
    }
    return ANTICLUST_OK;
}

/* Each slot may be this far from its share, or as far as it is now if `or_as_now`. */
static void allow_deviation(starter *job, int32_t deviation, bool or_as_now)
{
    ac_rules *rules = job->rules;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t least = job->down[slot] - deviation, greatest = job->up[slot] + deviation;
        if (or_as_now) {
            least = AC_MIN(least, job->size[slot]);
            greatest = AC_MAX(greatest, job->size[slot]);
        }
        rules->least[slot] = AC_MAX(least, job->least[slot]);
        rules->greatest[slot] = AC_MIN(greatest, job->greatest[slot]);
    }
}

static int32_t deviation_of(const starter *job, int32_t slot)
{
    return ac_distance_outside(job->size[slot], job->down[slot], job->up[slot]);
}

static int32_t furthest_slot(const starter *job)
{
    int32_t furthest = -1;
    for (int32_t slot = 0; slot < job->rules->slots; slot++)
        if (!job->stuck[slot] &&
            deviation_of(job, slot) > (furthest < 0 ? 0 : deviation_of(job, furthest)))
            furthest = slot;
    return furthest;
}

static anticlust_status try_sizes(starter *job, ac_budget *budget, bool *valid)
{
    bool refuted;
    AC_TRY(ac_refute(job->rules, budget, NULL, &refuted));
    ac_partition_load(&job->repair.partition, job->start->labels);
    *valid = !refuted && repair_within(job, budget, FIRST_TRY + 1e3 * job->rules->units);
    return ANTICLUST_OK;
}

/* Brings the sizes back towards their shares: all at once, then the furthest one by one. */
static anticlust_status narrow(starter *job)
{
    ac_rules *rules = job->rules;
    ac_budget budget = budget_of(job, NARROWING, 0.3);
    bool valid = true;
    for (int32_t slot; valid && (slot = furthest_slot(job)) >= 0;) {
        allow_deviation(job, deviation_of(job, slot) / 2, false);
        AC_TRY(try_sizes(job, &budget, &valid));
    }
    for (int32_t slot; (slot = furthest_slot(job)) >= 0 && ac_spend(&budget, 0);) {
        allow_deviation(job, deviation_of(job, slot) - 1, true);
        if (job->size[slot] > job->up[slot])
            rules->greatest[slot]--;
        else
            rules->least[slot]++;
        AC_TRY(try_sizes(job, &budget, &valid));
        job->stuck[slot] = !valid;
    }
    allow_deviation(job, 0, true);
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        job->start->widened |= deviation_of(job, slot) > 0;
        rules->target[slot] = job->size[slot];
    }
    return ANTICLUST_OK;
}

static anticlust_status find_shares(starter *job)
{
    ac_rules *rules = job->rules;
    AC_COPY(job->least, rules->least, rules->slots);
    AC_COPY(job->greatest, rules->greatest, rules->slots);
    if (rules->spec->sizing == AC_SIZE_LIMITS) {
        AC_COPY(job->down, rules->least, rules->slots);
        AC_COPY(job->up, rules->greatest, rules->slots);
        AC_COPY(job->down, ac_sizes_asked(rules->spec)->least, rules->groups);
        return ANTICLUST_OK;
    }
    AC_TRY(ac_share_out(rules->spec, job->down, job->up, rules->target));
    job->down[rules->groups] = job->up[rules->groups] = rules->target[rules->groups];
    /* Where the shares are alike, it cannot matter which groups are the larger. */
    allow_deviation(job, 0, false);
    if (rules->plain && !rules->spec->groups_differ && ac_groups_alike(rules, 0)) {
        AC_COPY(job->down, rules->target, rules->slots);
        AC_COPY(job->up, rules->target, rules->slots);
    }
    return ANTICLUST_OK;
}

static anticlust_status find(starter *job, bool last_try)
{
    ac_rules *rules = job->rules;
    ac_start *start = job->start;
    AC_TRY(find_shares(job));
    allow_deviation(job, 0, false);
    size_t bytes = (size_t)rules->slots * sizeof(int32_t);
    bool can_widen = memcmp(rules->least, job->least, bytes) != 0 ||
                     memcmp(rules->greatest, job->greatest, bytes) != 0;
    ac_budget brief = budget_of(job, AT_SHARES, 0.3);
    AC_TRY(search(job, last_try && !can_widen ? budget_of(job, AT_ALL, 1) : brief));
    if (start->feasibility != AC_FEASIBLE && can_widen) {
        allow_deviation(job, rules->items, false);
        AC_TRY(search(job, last_try ? budget_of(job, AT_ALL, 1) : budget_of(job, AT_SHARES, 0.3)));
        if (start->feasibility == AC_FEASIBLE)
            AC_TRY(narrow(job));
    }
    return ANTICLUST_OK;
}

anticlust_status ac_find_start(ac_run *run, ac_rules *rules, bool last_try, ac_start *start)
{
    *start = (ac_start){.labels = AC_TAKE(&rules->pool, int32_t, rules->units)};
    AC_TRY(ac_pool_status(&rules->pool));
    ac_pool pool = {0};
    int32_t slots = rules->groups + 1;
    starter job = {.run = run,
                   .rules = rules,
                   .start = start,
                   .repair = ac_repair_take(&pool, rules, NULL),
                   .random = ac_random_for((uint64_t)run->options->seed, AC_FOR_START, 0),
                   .down = AC_TAKE(&pool, int32_t, slots),
                   .up = AC_TAKE(&pool, int32_t, slots),
                   .least = AC_TAKE(&pool, int32_t, slots),
                   .greatest = AC_TAKE(&pool, int32_t, slots),
                   .size = AC_TAKE(&pool, int32_t, slots),
                   .stuck = AC_TAKE(&pool, bool, slots)};
    ac_run_stage(run, "start");
    anticlust_status status = pool.failed ? ANTICLUST_ERROR_MEMORY : find(&job, last_try);
    start->random = job.random;
    return ac_pool_end(&pool, status);
}

/* The repair aims at no miss at all, so where some must remain it overlooks small gains. Random
 * moves that never raise the cost find those. */
static void drift_downhill(ac_rules *rules, ac_partition *partition, ac_start *start,
                           ac_budget budget)
{
    ac_partition_load(partition, start->labels);
    while (ac_spend(&budget, 300)) {
        int32_t u = ac_random_below(&start->random, rules->movable),
                v = ac_random_below(&start->random, rules->movable);
        if (partition->label[u] == partition->label[v])
            continue;
        ac_move swap = ac_exchange(partition, u, v), shift = ac_relocation(u, partition->label[v]);
        if (ac_move_permitted(partition, &shift))
            ac_partition_apply(partition, &shift);
        else if (ac_move_permitted(partition, &swap) ||
                 ac_move_complete(partition, &swap, &start->random, NULL, NULL))
            ac_partition_apply(partition, &swap);
    }
    AC_COPY(start->labels, partition->label, rules->units);
    rules->most_cost = ac_partition_cost(partition);
}

static bool some_rule_bends(const ac_rules *rules)
{
    for (int32_t c = 0; c < rules->counters; c++)
        if (rules->spec->rules[rules->counter[c].rule].bends)
            return true;
    return false;
}

anticlust_status ac_lower_cost(ac_run *run, ac_rules *rules, ac_start *start)
{
    ac_pool pool = {0};
    ac_repair repair = ac_repair_take(&pool, rules, NULL);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    repair.pinned = start->pinned;
    /* A few units are soon tried in every place. */
    double work =
        fmin(run->effort * LOWER_COST, 1e4 * pow(rules->units, 3)) + PER_UNIT * rules->units;
    ac_budget budget = ac_budget_share(run, work, 0.4);
    ac_partition_load(&repair.partition, start->labels);
    rules->most_cost = ac_partition_cost(&repair.partition);
    bool valid = rules->most_cost > rules->least_cost &&
                 ac_repair_run(&repair, 0, rules->most_cost, &start->random, &budget);
    while (valid) {
        AC_COPY(start->labels, repair.partition.label, rules->units);
        rules->most_cost = repair.cost;
        /* A large problem that is still gaining is given more. */
        budget.limit = fmax(budget.limit, fmin(2 * budget.used, LONGEST_LOWERING * rules->units));
        valid =
            repair.cost > rules->least_cost && ac_repair_resume(&repair, repair.cost - 1, &budget);
    }
    if (rules->most_cost > rules->least_cost && rules->movable > 1 && some_rule_bends(rules))
        drift_downhill(rules, &repair.partition, start, ac_budget_share(run, work / 2, 0.2));
    return ac_pool_end(&pool, ANTICLUST_OK);
}

anticlust_status ac_note_sizes(const ac_spec *spec, const int32_t *labels, bool for_wishes,
                               ac_findings *findings)
{
    enum { MOST_NOTED = 8 };
    ac_pool pool = {0};
    int32_t groups = spec->groups, noted = 0;
    int32_t *down = AC_TAKE(&pool, int32_t, 4 * (size_t)groups);
    AC_TRY(ac_pool_status(&pool));
    int32_t *up = down + groups, *share = up + groups, *size = share + groups;
    anticlust_status status = ac_share_out(spec, down, up, share);
    for (int32_t i = 0; i < spec->items; i++)
        if (labels[i] >= 0)
            size[labels[i]]++;
    for (int32_t g = 0; status == ANTICLUST_OK && g < groups; g++) {
        if (!ac_distance_outside(size[g], down[g], up[g]))
            continue;
        if (noted++ == 0)
            AC_NOTE(findings, "To %s, some sizes left their shares:",
                    for_wishes ? "meet the wishes" : "keep the rules");
        if (noted <= MOST_NOTED)
            ac_findings_say(findings, "%s %s has %d rows, not %d", noted > 1 ? ";" : "",
                            ac_group_name(spec, g).text, size[g], share[g]);
    }
    if (noted > MOST_NOTED)
        ac_findings_say(findings, "; and %d more", noted - MOST_NOTED);
    if (noted > 0)
        ac_findings_say(findings, ".");
    return ac_pool_end(&pool, status);
}
