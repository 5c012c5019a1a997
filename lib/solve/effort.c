#include "solve/effort.h"

#include "exact/exact.h"
#include "search/tuning.h"

static const double FEWEST_CLOSE_PAIRS = 5e4, MOST_CLOSE_PAIRS = 1.3e7, BYTES_PER_CLOSE_PAIR = 160;

double ac_work_for_units(const ac_run *run, int32_t units)
{
    double counted = units <= LINEAR_UP_TO
                         ? units
                         : LINEAR_UP_TO * pow((double)units / LINEAR_UP_TO, WORK_EXPONENT);
    return run->effort * fmin(MOST_WORK, WORK_PER_UNIT * counted);
}

double ac_default_work(const ac_job *job)
{
    return ac_work_for_units(&job->run, job->rules.units);
}

double ac_work_for_objective(const ac_objective *objective, double work)
{
    double share =
        fmin(1, fmax(MIXING_EFFORT, pow(objective->terms->units / FULL_MIXING_UNITS, 1.5)));
    bool settles_early = ac_only_mixes(objective) && !objective->terms->features &&
                         objective->goal != AC_BEST_DISPERSION;
    return settles_early
               ? fmax(fmin(work, objective->terms->run->effort * LEAST_MIXING_WORK), share * work)
               : work;
}

void ac_job_fit_deadline(ac_job *job)
{
    ac_objective total = ac_job_objective(job, AC_IN_TOTAL);
    double usual = job->rules.movable > HUGE_TABLE
                       ? job->run.effort * HUGE_TABLE_WORK
                       : ac_work_for_objective(&total, ac_default_work(job));
    double share = fmax(1e-4, WORK_BEFORE_A_DEADLINE * (job->run.due - ac_now()) / usual);
    job->hurried = share < 1 && !job->run.options->restarts;
    job->run.effort *= job->hurried ? share : 1;
}

/* The separation adds up its gains in diversity, which is then all that the objective is. */
static bool gains_tell_the_value(const ac_search *search)
{
    const ac_objective *objective = search->objective;
    return objective->count == 1 && objective->terms->weight == 1 &&
           (!objective->averaged || ac_sizes_fixed(search->rules));
}

static anticlust_status add_steps(ac_search *search, const anticlust_archive *steps, double value)
{
    bool evaluated = search->model || !(search->estimated || gains_tell_the_value(search));
    for (int32_t i = 0; i < steps->size; i++) {
        const ac_entry *step = steps->entries[i];
        ac_merit merit = ac_merit_of(step);
        merit.value += value;
        AC_TRY(evaluated ? ac_search_offer(search, step->labels)
                         : ac_front_add(&search->front, merit, step->labels, step->origin));
    }
    ac_search_report(search, &search->front);
    return ANTICLUST_OK;
}

anticlust_status ac_separation_stage(ac_search *search, ac_partition *partition, double value,
                                     double patience, int32_t points, ac_budget *budget)
{
    const ac_options *options = search->run->options;
    ac_random random =
        ac_random_for((uint64_t)options->seed, AC_FOR_SEPARATION, options->shard.index);
    anticlust_archive steps = ac_front_of(search->rules->units);
    ac_run_stage(search->run, "dispersion");
    anticlust_status status =
        ac_raise_dispersion(search, partition, patience, &random, budget, &steps);
    ac_thin_front(&steps, points);
    if (status == ANTICLUST_OK)
        status = add_steps(search, &steps, value);
    ac_archive_free(&steps);
    return status;
}

/* A random graph has no K-colouring past about n K ln K edges. A subset can avoid many more. */
double ac_close_pairs_wanted(const ac_rules *rules)
{
    double n = rules->units, groups = rules->groups;
    double wanted = ac_has_outside(rules) ? INFINITY : 1.2 * n * groups * (log(groups) + 1);
    return fmin(0.5 * n * (n + 1), fmax(FEWEST_CLOSE_PAIRS, wanted));
}

double ac_close_pairs_bytes(double pairs)
{
    return pairs * BYTES_PER_CLOSE_PAIR;
}

double ac_close_pairs_affordable(const ac_run *run, double work)
{
    double fitting = fmin(MOST_CLOSE_PAIRS, run->memory / 4 / BYTES_PER_CLOSE_PAIR);
    return fmax(FEWEST_CLOSE_PAIRS, fmin(fitting, work / WORK_PER_CLOSE_PAIR));
}

anticlust_status ac_proof_stage(const ac_job *job, ac_search *search, ac_budget *budget)
{
    enum ac_proofs proofs = job->run.options->method == AC_ANNEAL ? AC_NO_PROOFS
                            : job->narrowed                       ? AC_PROOFS_WITHOUT_RULES
                                                                  : AC_ALL_PROOFS;
    return ac_maximise_dispersion(search, proofs, budget);
}
