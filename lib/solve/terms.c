/* The job's terms: what the options, the rules and the caller ask to have maximised. */
#include "search/tuning.h"
#include "solve/job.h"

enum { IMPLIED_TERMS = 4 };

bool ac_is_averaged(const ac_options *options, const ac_spec *spec, const int32_t *sizes)
{
    if (options->averaging != AC_AVERAGE_IF_UNEQUAL)
        return options->averaging == AC_AVERAGE;
    for (int32_t g = 1; g < spec->groups; g++)
        if (sizes[g] != sizes[0])
            return spec->sizing != AC_SIZE_LIMITS;
    return false;
}

static bool by_features(const ac_job *job)
{
    return job->preset->kind == &ac_variance_term;
}

/* Pair values of another term would be counted among those left out too. */
static bool may_match_among_placed(const ac_job *job)
{
    for (int32_t t = 0; t < job->problem->term_count; t++)
        if (job->problem->terms[t].distance)
            return false;
    return job->run.options->objective == AC_BALANCE && ac_leaves_out(&job->spec);
}

anticlust_status ac_job_make_features(ac_job *job)
{
    if (!by_features(job) && job->problem->strata.count > 0)
        return AC_FAIL(job->run.context, OPTION,
                       "to match within strata, the objective must be balance, variance or kplus");
    if (!by_features(job))
        return ANTICLUST_OK;
    ac_feature_request request = {.distance = &job->distance,
                                  .measure = job->preset->measure,

                                  .strata = job->problem->strata};
    AC_TRY(ac_features_make(&job->run, &request, &job->pool, &job->features));
    job->features.among_placed = may_match_among_placed(job);
    job->similar = AC_TAKE(&job->pool, ac_features, job->problem->term_count);
    AC_TRY(ac_pool_status(&job->pool));
    for (int32_t t = 0; t < job->problem->term_count; t++) {
        const ac_term *term = &job->problem->terms[t];
        request = (ac_feature_request){.distance = term->distance, .measure = job->preset->measure};
        /* Equal squared deviations would put the two extremes together. */
        request.measure =
            request.measure == ANTICLUST_KPLUS ? ANTICLUST_IMBALANCE : request.measure;
        if (term->similar)
            AC_TRY(ac_features_make(&job->run, &request, &job->pool, &job->similar[t]));
    }
    return ANTICLUST_OK;
}

bool ac_terms_tell_groups_apart(const ac_job *job)
{
    bool apart = job->preset->kind->of_group != NULL;
    for (int32_t t = 0; t < job->problem->term_count; t++)
        apart |= job->problem->terms[t].kind->of_group != NULL;
    return apart;
}

static void add(ac_job *job, ac_term term)
{
    term.run = &job->run;
    term.spec = &job->spec;
    term.units = job->rules.units;

    ac_term_unbounded(&job->bounds[job->term_count]);
    job->terms[job->term_count++] = term;
}

/* Gower's distance is a mean over its columns, so each of two counts by its columns' weights. */
static double weight_of_columns(const anticlust_distance *distance)
{
    double sum = 0;
    for (int32_t c = 0; c < distance->column_count; c++)
        sum += distance->columns[c].weight;
    return sum > 0 && (distance->metric == AC_GOWER || distance->metric == AC_OVERLAP) ? sum : 1;
}

static void measure_as_objective(const ac_job *job, ac_term *term)
{
    if (!by_features(job)) {
        term->weight *=
            -SIMILAR_WEIGHT * weight_of_columns(term->distance) / weight_of_columns(&job->distance);
        return;
    }
    term->kind = &ac_variance_term;
    term->features = &job->similar[term->number];
    term->distance = NULL;
    term->weight *= -1;
}

static void add_callers(ac_job *job, int32_t rank, int32_t as_rank)
{
    for (int32_t t = 0; t < job->problem->term_count; t++) {
        ac_term term = job->problem->terms[t];
        if (term.rank == rank) {
            term.rank = as_rank;
            if (term.similar)
                measure_as_objective(job, &term);
            add(job, term);
        }
    }
}

/* Every result reports diversity and dispersion, whatever was maximised. */
static void add_preset(ac_job *job)
{
    ac_term term = {.kind = job->preset->kind,
                    .weight = job->problem->objective_weight,
                    .number = -1,
                    .gives_dispersion = job->preset->goal != AC_BEST_VALUE};
    if (term.kind == &ac_distance_term)
        term.distance = &job->distance;
    else
        add(job, (ac_term){.kind = &ac_distance_term,
                           .rank = AC_ONLY_REPORTED,
                           .number = -1,
                           .distance = &job->distance});
    if (by_features(job))
        term.features = &job->features;
    add(job, term);
}

static void add_wish(ac_job *job, ac_term term, int32_t rank)
{
    term.weight = -1;
    term.rank = rank;
    term.number = -1;
    add(job, term);
}

anticlust_status ac_job_list_terms(ac_job *job, const int32_t *sizes)
{
    int32_t count = IMPLIED_TERMS + job->problem->term_count;
    job->terms = AC_TAKE(&job->pool, ac_term, count);
    job->bounds = AC_TAKE(&job->pool, ac_term_bounds, count);
    AC_TRY(ac_pool_status(&job->pool));

    add_preset(job);
    add_callers(job, ANTICLUST_IN_TOTAL, AC_IN_TOTAL);
    const anticlust_problem *problem = job->problem;
    for (int32_t after = problem->avoid_after, rank = 1; rank < AC_RANKS; rank++)
        if (rank != after + 1)
            add_callers(job, rank - (rank > after), rank);
        else if (problem->first_wish)
            add_wish(job, *problem->first_wish, rank);
        else if (ac_spec_has(&job->spec, ANTICLUST_AVOID))
            add_wish(job, (ac_term){.kind = &ac_repeats_term}, rank);
    if (problem->last_wish)
        add_wish(job, *problem->last_wish, AC_RANKS);
    ac_job_settle_averaging(job, sizes);
    return ANTICLUST_OK;
}

void ac_job_settle_averaging(ac_job *job, const int32_t *sizes)
{
    job->averaged = ac_is_averaged(job->run.options, &job->spec, sizes);
    for (ac_term *term = job->terms; term < job->terms + job->term_count; term++)
        term->averaged = job->averaged || (by_features(job) && term->rank == AC_IN_TOTAL);
}

ac_objective ac_job_objective(const ac_job *job, int32_t rank)
{
    ac_objective objective = {.terms = job->terms,
                              .distance = &job->distance,
                              .goal = rank == AC_IN_TOTAL ? job->preset->goal : AC_BEST_VALUE};
    for (const ac_term *term = job->terms; term < job->terms + job->term_count; term++) {
        objective.terms += term->rank < rank;
        objective.count += term->rank == rank;
    }
    objective.averaged = rank == AC_IN_TOTAL && objective.terms->averaged;
    return objective;
}

/* Once a size has had to leave its share, a bound must hold for all the sizes that are allowed. */
static ac_scope scope_of_search(const ac_job *job)
{
    bool widened = job->start.widened;
    return (ac_scope){.least = widened ? job->spec.least : job->rules.least,
                      .greatest = widened ? job->spec.greatest : job->rules.greatest,
                      .leaves_out = ac_has_outside(&job->rules),
                      .rules = &job->rules};
}

anticlust_status ac_job_bound(ac_job *job, const ac_objective *objective, const ac_scope *scope)
{
    ac_scope reached = scope ? *scope : scope_of_search(job);
    double work = job->run.effort * BOUND_WORK + (scope ? 0 : 1e3 * job->spec.items);
    if (ac_run_timed(&job->run) && !scope)
        work = fmin(work, 1e8 * job->run.options->time);
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count; term++)
        AC_TRY(ac_term_bound(term, &reached, ac_budget_of(&job->run, work),
                             &job->bounds[term - job->terms]));
    return ANTICLUST_OK;
}

ac_merit ac_job_bound_of(const ac_job *job, const ac_objective *objective)
{
    ac_merit bound = {.value = 0, .dispersion = INFINITY};
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count;
         term++) {
        const ac_term_bounds *bounds = &job->bounds[term - job->terms];
        bound.value += ac_weighted_bound(term, bounds);
        if (term->gives_dispersion)
            bound.dispersion = bounds->measures[ANTICLUST_DISPERSION];
    }
    return bound;
}
