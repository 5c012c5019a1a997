/* A wish made of costs is a transportation problem, if blocks and the rules that count rows are set
 * aside. Its solution bounds the wish, and meets the bound if it can be made to keep those too. */
#include "base/transport.h"
#include "search/tuning.h"
#include "solve/job.h"

/* Whole numbers up to this are far from where doubles would round them. */
static const double LARGEST_EXACT_COST = 1e11;

typedef struct {
    ac_job *job;
    ac_pool pool;
    ac_objective ranks[AC_RANKS]; /* the one in hand, and then earlier ones */
    double factors[AC_RANKS];     /* each outweighs all that those before it in the list can add */
    int32_t count;
    bool frees_sizes; /* they may leave their shares */
    double *costs;
    int32_t *least, *greatest, *labels;
    ac_transport transport;
} assigner;

bool ac_is_of_costs(const ac_objective *rank)
{
    for (int32_t t = 0; t < rank->count; t++)
        if (!rank->terms[t].kind->cost_of)
            return false;
    return true;
}

static bool is_of_choices(const ac_objective *rank)
{
    return rank->count == 1 && rank->terms->kind == &ac_choices_term;
}

/* Rows would otherwise be moved for this wish in ways that undo the earlier ones. */
static void list_ranks(assigner *self, const ac_objective *rank)
{
    self->ranks[0] = *rank;
    self->factors[0] = 1;
    self->count = 1;
    for (int32_t r = rank->terms->rank - 1; r > 0 && is_of_choices(rank); r--) {
        ac_objective earlier = ac_job_objective(self->job, r);
        double factor =
            self->factors[self->count - 1] * (self->ranks[self->count - 1].terms->offset + 1);
        if (is_of_choices(&earlier) && factor * earlier.terms->offset < LARGEST_EXACT_COST) {
            self->ranks[self->count] = earlier;
            self->factors[self->count++] = factor;
        }
    }
}

static double *costs_of(void *user, int32_t item)
{
    const assigner *self = user;
    const ac_rules *rules = &self->job->rules;
    for (int32_t slot = 0; slot < rules->slots; slot++)
        self->costs[slot] = ac_may_go(rules, rules->unit_of[item], slot) ? 0 : INFINITY;
    for (int32_t r = 0; r < self->count; r++)
        for (const ac_term *term = self->ranks[r].terms;
             term < self->ranks[r].terms + self->ranks[r].count; term++)
            for (int32_t g = 0; g < rules->groups; g++)
                self->costs[g] +=
                    self->factors[r] * term->weight * term->kind->cost_of(term, item, g);
    return self->costs;
}

/* Spare room in capacities or a size range is there to be used, though no more than choices need.
 */
static anticlust_status prepare(assigner *self)
{
    const ac_job *job = self->job;
    const ac_rules *rules = &job->rules;
    self->costs = AC_TAKE(&self->pool, double, rules->slots);
    self->least = AC_TAKE(&self->pool, int32_t, rules->slots);
    self->greatest = AC_TAKE(&self->pool, int32_t, rules->slots);
    self->labels = AC_TAKE(&self->pool, int32_t, rules->items);
    ac_transport *transport = &self->transport;
    *transport = ac_transport_take(&self->pool, rules->items, rules->slots);
    AC_TRY(ac_pool_status(&self->pool));
    self->frees_sizes = is_of_choices(self->ranks) && !job->spec.sizes_asked;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        bool freed = self->frees_sizes && slot < rules->groups;
        self->least[slot] = freed ? job->spec.least[slot] : rules->least[slot];
        self->greatest[slot] =
            freed ? AC_MIN(rules->items, job->spec.greatest[slot]) : rules->greatest[slot];
    }
    transport->costs_of = costs_of;
    transport->user = self;
    transport->rows = job->spec.places > 1 ? rules->items / job->spec.places : 0;
    transport->row_work = rules->slots * (3.0 + 6 * self->count);
    transport->least = self->least;
    transport->greatest = self->greatest;
    transport->down = rules->least;
    transport->up = rules->greatest;
    transport->strain = self->frees_sizes ? 0.25 / rules->items / rules->items : 0;
    return ANTICLUST_OK;
}

static bool solve(assigner *self, ac_budget *budget)
{
    const ac_rules *rules = &self->job->rules;
    if (!ac_transport_solve(&self->transport, budget))
        return false;
    for (int32_t i = 0; i < rules->items; i++)
        self->labels[i] = self->transport.label[i] < rules->groups ? self->transport.label[i] : -1;
    return true;
}

/* If the earlier ranks came out better than they can really be had, this one has paid too much. */
static anticlust_status matches_earlier_ranks(const assigner *self, bool *matches)
{
    *matches = true;
    for (int32_t r = 1; r < self->count; r++) {
        ac_merit merit;
        AC_TRY(ac_objective_evaluate(&self->ranks[r], self->labels, &merit));
        *matches &= merit.value == self->job->reached[self->ranks[r].terms->rank];
    }
    return ANTICLUST_OK;
}

static void allow_sizes(const assigner *self)
{
    ac_job *job = self->job;
    ac_rules *rules = &job->rules;
    const int32_t *size = self->transport.size;
    bool widened = false;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        widened |= ac_distance_outside(size[slot], rules->least[slot], rules->greatest[slot]) > 0;
        rules->least[slot] = AC_MIN(rules->least[slot], size[slot]);
        rules->greatest[slot] = AC_MAX(rules->greatest[slot], size[slot]);
    }
    if (!widened)
        return;
    job->start.widened = job->narrowed = job->widened_for_wishes = true;
    AC_COPY(rules->target, size, rules->slots);
    ac_job_settle_averaging(job, size);
}

anticlust_status ac_job_repair_labels(ac_job *job, const int32_t *labels, int64_t cost,
                                      ac_assignment *result)
{
    ac_pool pool = {0};
    const ac_rules *rules = &job->rules;
    ac_repair repair = ac_repair_take(&pool, rules, NULL);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_budget share = ac_budget_share(&job->run, INFINITY, WISH_SHARE / 2);
    ac_budget budget =
        ac_budget_within(&share, SPREADING_WORK + SPREADING_WORK_PER_UNIT * rules->units);
    repair.pinned = job->start.pinned;
    ac_slots_of_units(rules, labels, result->slots);
    for (int32_t unit = 0; unit < rules->units; unit++)
        if (!ac_may_go(rules, unit, result->slots[unit]))
            result->slots[unit] = job->start.labels[unit];
    ac_partition_load(&repair.partition, result->slots);
    result->found = ac_repair_run(&repair, 0, cost, &job->start.random, &budget);
    AC_COPY(result->slots, repair.partition.label, rules->units);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status assign(assigner *self, ac_assignment *result)
{
    ac_job *job = self->job;
    ac_budget share = ac_budget_share(&job->run, INFINITY, WISH_SHARE);
    ac_budget budget = ac_budget_within(&share, TRANSPORT_WORK);
    AC_TRY(prepare(self));
    bool matches;
    ac_merit merit;
    if (!solve(self, &budget))
        return ANTICLUST_OK;
    allow_sizes(self);
    AC_TRY(ac_job_repair_labels(job, self->labels, job->rules.most_cost, result));
    AC_TRY(matches_earlier_ranks(self, &matches));
    self->count = 1;
    if (!matches && !solve(self, &budget))
        return ANTICLUST_OK;
    AC_TRY(ac_objective_evaluate(self->ranks, self->labels, &merit));
    /* Sizes that had to leave their shares might as well have left them in another way. */
    if (self->frees_sizes || !job->start.widened)
        result->bound = merit.value;
    result->for_any_sizes = self->frees_sizes;
    return ANTICLUST_OK;
}

anticlust_status ac_job_assign(ac_job *job, const ac_objective *rank, ac_assignment *result)
{
    assigner self = {.job = job};
    result->found = false;
    result->bound = INFINITY;
    list_ranks(&self, rank);
    ac_run_stage(&job->run, "proof");
    return ac_pool_end(&self.pool, assign(&self, result));
}
