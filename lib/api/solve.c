#include "api/check.h"
#include "solve/job.h"

anticlust_status anticlust_solve(anticlust_context *context, const anticlust_problem *problem,
                                 anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(ac_begin_with_groups(context, problem));
    return ac_run_job(context, problem, NULL, result);
}

anticlust_status anticlust_score(anticlust_context *context, const anticlust_problem *problem,
                                 const int32_t *labels, anticlust_result **result)
{
    AC_BEGIN_NEW(context, result);
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(ac_check_labels(context, problem->spec.items, problem->spec.groups, labels));
    return ac_run_job(context, problem, labels, result);
}
