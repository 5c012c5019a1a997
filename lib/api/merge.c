#include "result/merge.h"

#include "api/check.h"

static bool is_averaged(const anticlust_result *result)
{
    return result->figures[ANTICLUST_FIGURE_AVERAGED] == 1;
}

/* What keeps a result from being merged with the first, or NULL. `pointed` is an earlier one that
 * has points, or NULL: without points, a result does not know which diversity counts. */
static const char *obstacle_in(const anticlust_result *result, const anticlust_result *first,
                               const anticlust_result *pointed)
{
    if (!result)
        return "is NULL";
    if (result->items != first->items || result->groups != first->groups)
        return "has other numbers of rows or groups than the first";
    if (result->objective != first->objective)
        return "has another objective than the first";
    if (result->assignments > 0)
        return "holds several assignments, which are no front";
    if (result->outcome == ANTICLUST_BROKEN)
        return "holds a partition that breaks a rule";
    if ((result->outcome <= ANTICLUST_OPTIMAL || result->outcome == ANTICLUST_RELAXED) &&
        result->count == 0)
        return "has no points, though its outcome needs one";
    if (pointed && result->count > 0 && is_averaged(result) != is_averaged(pointed))
        return "maximised another diversity than an earlier one";
    return NULL;
}

static anticlust_status check_results(anticlust_context *context, int32_t count,
                                      const anticlust_result *const *results)
{
    AC_TRY(ac_check_count(context, "results", count, INT32_MAX));
    AC_NEED(context, results);
    const anticlust_result *pointed = NULL;
    for (int32_t i = 0; i < count; i++) {
        const char *obstacle = obstacle_in(results[i], results[0], pointed);
        if (obstacle)
            return AC_FAIL(context, ARGUMENT, "result %d of %d %s", i + 1, count, obstacle);
        if (results[i]->count > 0)
            pointed = results[i];
    }
    return ANTICLUST_OK;
}

anticlust_status anticlust_result_merge(anticlust_context *context, int32_t count,
                                        const anticlust_result *const *results,
                                        anticlust_result **merged)
{
    AC_BEGIN_NEW(context, merged);
    AC_TRY(check_results(context, count, results));
    const anticlust_result *first = results[0];
    anticlust_result *made = ac_result_new(first->items, first->groups, first->objective);
    anticlust_status status = made ? ac_result_merge(made, results, count) : ANTICLUST_ERROR_MEMORY;
    if (status == ANTICLUST_OK)
        *merged = made;
    else
        anticlust_result_free(made);
    return ac_finish(context, status);
}
