#include "api/check.h"
#include "schedule/places.h"
#include "schedule/rounds.h"

/* `what` is a plural. */
static anticlust_status check_for_a_schedule(anticlust_context *context, const char *what)
{
    const ac_options *options = ac_options_of(context);
    if (ac_restarts_interchange(options))
        return AC_FAIL(context, OPTION, "the methods mbpi and bils cannot plan %s", what);
    if (options->shard.count > 1)
        return AC_FAIL(context, OPTION, "the search for %s cannot be shared out", what);
    return ANTICLUST_OK;
}

static anticlust_status check_one_group_each(anticlust_context *context,
                                             const anticlust_problem *problem, const char *what)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    if (problem->each > 0)
        return AC_FAIL(context, ARGUMENT, "%s need a problem in which each row has one group",
                       what);
    return ANTICLUST_OK;
}

anticlust_status anticlust_solve(anticlust_context *context, const anticlust_problem *problem,
                                 anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(ac_begin_with_groups(context, problem));
    if (problem->each == 0)
        return ac_run_job(context, problem, &(ac_request){0}, result);
    AC_TRY(check_for_a_schedule(context, "several groups for each row"));
    return ac_run_places(context, problem, NULL, result);
}

static const char *obstacle_to_draws(const ac_options *options)
{
    if (options->time > 0 || options->restarts > 0 || options->method != AC_AUTO)
        return "each draw has a fixed, light search of its own, so time, restarts and method do "
               "not apply";
    if (options->deadline > 0)
        return "draws that were cut short would not be alike, so a deadline does not apply";
    if (options->shard.count > 1)
        return "draws cannot be shared out; make more of them with another seed";
    if (options->objective == AC_DISPERSION)
        return "draws improve a sum over the groups, which the objective dispersion is not";
    return NULL;
}

anticlust_status anticlust_draw(anticlust_context *context, const anticlust_problem *problem,
                                int32_t draws, anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(check_one_group_each(context, problem, "draws"));
    if (draws < 1 || draws > ANTICLUST_MAX_DRAWS)
        return AC_FAIL(context, ARGUMENT, "the number of draws must be from 1 to %d, not %d",
                       ANTICLUST_MAX_DRAWS, draws);
    const char *obstacle = obstacle_to_draws(ac_options_of(context));
    if (obstacle)
        return AC_FAIL(context, OPTION, "%s", obstacle);
    return ac_run_job(context, problem, &(ac_request){.draws = draws}, result);
}

anticlust_status anticlust_score(anticlust_context *context, const anticlust_problem *problem,
                                 const int32_t *labels, anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(ac_check_assignments(context, problem, problem->each, labels));
    return problem->each > 0
               ? ac_run_places(context, problem, labels, result)
               : ac_run_job(context, problem, &(ac_request){.labels = labels}, result);
}

static anticlust_status check_rounds(anticlust_context *context, const anticlust_problem *problem,
                                     int32_t rounds)
{
    AC_TRY(check_one_group_each(context, problem, "rounds"));
    return ac_check_count(context, "rounds", rounds, ANTICLUST_MAX_ROUNDS);
}

anticlust_status anticlust_plan_rounds(anticlust_context *context, const anticlust_problem *problem,
                                       int32_t rounds, anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(check_rounds(context, problem, rounds));
    AC_TRY(check_for_a_schedule(context, "rounds"));
    return ac_run_rounds(context, problem, rounds, NULL, result);
}

anticlust_status anticlust_score_rounds(anticlust_context *context,
                                        const anticlust_problem *problem, int32_t rounds,
                                        const int32_t *labels, anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(check_rounds(context, problem, rounds));
    AC_TRY(ac_check_assignments(context, problem, rounds, labels));
    return ac_run_rounds(context, problem, rounds, labels, result);
}
