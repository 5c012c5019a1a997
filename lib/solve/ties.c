/* With one numeric column, or categories alone, very many partitions share the best diversity and
 * dispersion. Annealing the total plus a little balance finds the best balanced among them. */
#include "objective/evaluate.h"
#include "search/nearness.h"
#include "search/tuning.h"
#include "solve/effort.h"

/* Sums of the same numbers in another order differ by no more than this share. */
static const double SAME_VALUE = 1e-14;

/* Of a typical pair's balance against its distance. A heavy one may cost diversity, and a light one
 * cannot get from one tie to the next, so they are tried in turn. Categories suit the second. */
static const double WEIGHTS[] = {0.1, 30, 0.01, 2, 0.002};
static const double ENUMERATED_WEIGHT = 1e-7;
enum { WEIGHT_COUNT = sizeof WEIGHTS / sizeof *WEIGHTS };

typedef struct {
    ac_job *job;
    ac_pool pool;
    ac_features features;
    ac_objective total, both;
    ac_term *balance;   /* the last term of `both` */
    double full_weight; /* with it, a typical pair's balance counts as much as its distance */
    ac_search search;
    ac_partition partition;
    int32_t *labels; /* scratch for the items */
    ac_random random;
    ac_budget budget;
    double least_run, work_on_finding;
    bool likely; /* that there are ties */
} breaker;

typedef struct {
    ac_merit merit;
    double balance;
} standing;

bool ac_job_breaks_ties(const ac_job *job)
{
    const ac_options *options = job->run.options;
    double preparing = TIE_WORK_PER_CELL * job->spec.items * job->distance.column_count;
    return job->preset->kind == &ac_distance_term && job->distance.columns && !job->draws &&
           !ac_restarts_interchange(options) && job->problem->objective_weight > 0 &&
           job->rules.groups > 1 && job->rules.movable > 1 && job->rules.units <= HUGE_TABLE &&
           preparing < TIE_SHARE * ac_default_work(job);
}

static anticlust_status assess(breaker *self, const int32_t *slots, standing *found)
{
    ac_reading reading;
    ac_labels_of_items(&self->job->rules, slots, self->labels);
    AC_TRY(ac_objective_evaluate(&self->total, self->labels, &found->merit));
    AC_TRY(ac_term_evaluate(self->balance, self->labels, INFINITY, &reading));
    found->balance = reading.value;
    ac_spend(&self->budget, ac_offer_work(&self->search));
    return ANTICLUST_OK;
}

static bool is_better(standing new, standing old)
{
    return new.merit.value >= old.merit.value - SAME_VALUE *fabs(old.merit.value) &&
           new.merit.dispersion >= old.merit.dispersion &&new.balance >
               old.balance + AC_ROUNDING *fabs(old.balance);
}

static anticlust_status anneal_from(breaker *self, const int32_t *slots, double threshold,
                                    double work)
{
    ac_budget budget = ac_budget_within(&self->budget, work);
    ac_partition_load(&self->partition, slots);
    AC_TRY(ac_anneal_by_windows(&self->search, &self->partition,
                                isfinite(threshold) ? threshold : 0, &(int64_t){0}, &self->random,
                                &budget));
    ac_spend(&self->budget, budget.used);
    return ANTICLUST_OK;
}

static void grant_effort(breaker *self)
{
    self->likely = true;
    self->budget.limit = fmax(self->budget.limit, self->work_on_finding);
    self->budget.spent = false;
}

static bool can_go_on(breaker *self)
{
    return ac_work_left(&self->budget) >= self->least_run && !ac_run_over(&self->job->run);
}

static anticlust_status balance_point(breaker *self, int32_t *slots)
{
    standing best, found;
    double perfect = -AC_ROUNDING * AC_ROUNDING * self->features.total;
    int32_t turn = self->features.ranks ? 0 : 1;
    AC_TRY(assess(self, slots, &best));
    for (int32_t misses = 0;
         misses < WEIGHT_COUNT * (1 + self->likely) && best.balance < perfect && can_go_on(self);) {
        self->balance->weight = WEIGHTS[turn % WEIGHT_COUNT] * self->full_weight;
        double work = fmax(self->least_run, self->likely ? self->work_on_finding / TIE_RUNS : 0);
        AC_TRY(anneal_from(self, slots, best.merit.dispersion, work));
        AC_TRY(assess(self, self->partition.label, &found));
        if (is_better(found, best)) {
            AC_COPY(slots, self->partition.label, self->job->rules.units);
            if (ac_reaches(best.merit.value, found.merit.value))
                grant_effort(self);
            best = found;
            misses = 0;
        } else {
            misses++;
            turn++;
        }
    }
    return ANTICLUST_OK;
}

static anticlust_status list_terms(breaker *self)
{
    ac_job *job = self->job;
    ac_feature_request request = {.distance = &job->distance, .measure = ANTICLUST_IMBALANCE};
    AC_TRY(ac_features_make(&job->run, &request, &self->pool, &self->features));
    self->total = self->both = ac_job_objective(job, AC_IN_TOTAL);
    ac_term *terms = AC_TAKE(&self->pool, ac_term, ++self->both.count);
    AC_TRY(ac_pool_status(&self->pool));
    self->both.terms = AC_COPY(terms, self->total.terms, self->total.count);
    self->balance = &terms[self->total.count];
    *self->balance = (ac_term){.kind = &ac_variance_term,
                               .number = -1,
                               .run = &job->run,
                               .spec = &job->spec,
                               .units = job->rules.units,
                               .averaged = self->total.averaged,
                               .features = &self->features};
    double distance;
    AC_TRY(ac_job_typical_distance(job, &distance));
    self->full_weight = terms->weight * distance * job->spec.items / self->features.total;
    return ANTICLUST_OK;
}

static anticlust_status prepare_search(breaker *self)
{
    ac_job *job = self->job;
    int32_t *order = AC_TAKE(&self->pool, int32_t, job->rules.units);
    self->labels = AC_TAKE(&self->pool, int32_t, job->rules.items);
    self->partition = ac_partition_take(&self->pool, &job->rules);
    AC_TRY(ac_pool_status(&self->pool));
    ac_count_up(order, job->rules.units);
    self->search = (ac_search){
        .run = &job->run, .rules = &job->rules, .objective = &self->both, .order = order};
    return ANTICLUST_OK;
}

static anticlust_status take_enumerated(breaker *self, const anticlust_archive *best)
{
    const anticlust_archive *front = &self->job->front;
    for (int32_t i = 0; i < front->size; i++) {
        standing old, new;
        AC_TRY(assess(self, front->entries[i]->labels, &old));
        int32_t entry = ac_front_reaching(best, old.merit.dispersion * (1 - AC_ROUNDING));
        if (entry == best->size)
            continue;
        AC_TRY(assess(self, best->entries[entry]->labels, &new));
        if (is_better(new, old))
            AC_COPY(front->entries[i]->labels, best->entries[entry]->labels, front->items);
    }
    return ANTICLUST_OK;
}

/* A small problem's ties may lie far apart, but enumeration sees them all. */
static anticlust_status enumerate_ties(breaker *self, bool *whole)
{
    ac_job *job = self->job;
    ac_model model;
    ac_search search = self->search;
    self->balance->weight = ENUMERATED_WEIGHT * self->full_weight;
    AC_TRY(ac_model_of(&job->run, &self->both, &job->distance, &job->rules, &self->pool, &model));
    search.model = &model;
    search.front = ac_front_of(job->rules.units);
    anticlust_status status = ac_enumeration_stage(job, &search, whole);
    if (status == ANTICLUST_OK && *whole)
        status = take_enumerated(self, &search.front);
    ac_archive_free(&search.front);
    return status;
}

/* The knee comes first, since it is the point that most users take. */
static anticlust_status break_ties(breaker *self)
{
    ac_job *job = self->job;
    AC_TRY(list_terms(self));
    AC_TRY(prepare_search(self));
    if (!isfinite(self->full_weight))
        return ANTICLUST_OK;
    double usual = ac_work_for_objective(&self->total, ac_default_work(job));
    self->least_run = fmax(LEAST_TIE_RUN, ac_shortest_run_by_windows(&self->search));
    bool plentiful = job->preset->goal == AC_BEST_DISPERSION;
    self->work_on_finding = (plentiful ? TIE_SHARE_FOR_DISPERSION : TIE_SHARE_ON_FINDING) * usual;
    self->budget = ac_budget_of(
        &job->run, fmax(LEAST_TIE_WORK, fmin(TIE_SHARE * usual, self->work_on_finding)));
    bool done = false;
    if (job->enumerated && job->rules.units <= MOST_TIES_ENUMERATED)
        AC_TRY(enumerate_ties(self, &done));
    if (done)
        return ANTICLUST_OK;
    /* Most tables have no ties. Effort goes to those with one found, and to those whose total has
     * reached its bound. */
    if (!self->features.ranks || ac_reaches(ac_merit_of(job->front.entries[0]).value,
                                            ac_job_bound_of(job, &self->total).value))
        grant_effort(self);
    if (self->least_run + ac_offer_work(&self->search) > ac_work_left(&self->budget) ||
        !ac_windows_see_whole_groups(&self->search, self->least_run))
        return ANTICLUST_OK;
    int32_t knee = ac_archive_knee(&job->front);
    for (int32_t i = 0; i < job->front.size && can_go_on(self); i++)
        AC_TRY(balance_point(self, job->front.entries[(knee + i) % job->front.size]->labels));
    return ANTICLUST_OK;
}

anticlust_status ac_job_break_ties(ac_job *job)
{
    if (ac_run_over(&job->run))
        return ANTICLUST_OK;
    breaker self = {.job = job,
                    .random = ac_random_for((uint64_t)job->run.options->seed, AC_FOR_TIES, 0)};
    job->kept.frozen = true;
    ac_run_stage(&job->run, "balance");
    anticlust_status status = ac_pool_end(&self.pool, break_ties(&self));
    return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
}
