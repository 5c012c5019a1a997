#include "api/check.h"
#include "solve/job.h"

anticlust_status anticlust_solve(anticlust_context *context, const anticlust_problem *problem,
                                 anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(ac_begin_with_groups(context, problem));
    return ac_run_job(context, problem, NULL, 0, result);
}

static const char *obstacle_to_draws(const ac_options *options)
{
    if (options->time > 0 || options->restarts > 0 || options->method != AC_AUTO)
        return "each draw has a fixed, light search of its own, so time, restarts and method do "
               "not apply";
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
    AC_TRY(ac_begin_with_groups(context, problem));
    if (draws < 1 || draws > ANTICLUST_MAX_DRAWS)
        return AC_FAIL(context, ARGUMENT, "the number of draws must be from 1 to %d, not %d",
                       ANTICLUST_MAX_DRAWS, draws);
    const char *obstacle = obstacle_to_draws(ac_options_of(context));
    if (obstacle)
        return AC_FAIL(context, OPTION, "%s", obstacle);
    return ac_run_job(context, problem, NULL, draws, result);
}

anticlust_status anticlust_score(anticlust_context *context, const anticlust_problem *problem,
                                 const int32_t *labels, anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(ac_check_labels(context, problem->spec.items, problem->spec.groups, labels));
    return ac_run_job(context, problem, labels, 0, result);
}
