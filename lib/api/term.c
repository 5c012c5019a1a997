/* Adding a caller's own terms to a problem. */
#include "api/check.h"
#include "solve/problem.h"

static anticlust_status check_weight(anticlust_context *context, double weight)
{
    if (!(fabs(weight) <= 1e50))
        return AC_FAIL(context, ARGUMENT, "the weight is %g, but it must be from -1e50 to 1e50",
                       weight);
    return ANTICLUST_OK;
}

static anticlust_status check_term(anticlust_context *context, const anticlust_problem *problem,
                                   double weight, int32_t rank)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(check_weight(context, weight));
    if (rank < ANTICLUST_IN_TOTAL || rank > ANTICLUST_MAX_RANK)
        return AC_FAIL(context, ARGUMENT, "the rank is %d, but it must be from 0 to %d", rank,
                       ANTICLUST_MAX_RANK);
    return ac_check_count(context, "terms", problem->term_count + 1, ANTICLUST_MAX_TERMS);
}

/* A term without a name is called by its number. */
static anticlust_status add(anticlust_context *context, anticlust_problem *problem, ac_term term)
{
    problem->pool.failed = false;
    if (!problem->terms)
        problem->terms = AC_TAKE(&problem->pool, ac_term, ANTICLUST_MAX_TERMS);
    ac_name *name = AC_TAKE(&problem->pool, ac_name, 1);
    AC_TRY(ac_finish(context, ac_pool_status(&problem->pool)));
    term.number = problem->term_count++;
    *name = term.name ? ac_format_name("%s", term.name) : ac_format_name("%d", term.number + 1);
    term.name = name->text;
    problem->terms[term.number] = term;
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_weigh_objective(anticlust_context *context,
                                                   anticlust_problem *problem, double weight)
{
    ac_begin(context);
    AC_NEED(context, problem);
    AC_TRY(check_weight(context, weight));
    problem->objective_weight = weight;
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_add_distance_term(anticlust_context *context,
                                                     anticlust_problem *problem, const char *name,
                                                     const anticlust_distance *distance,
                                                     double weight)
{
    AC_TRY(check_term(context, problem, weight, ANTICLUST_IN_TOTAL));
    AC_NEED(context, distance);
    if (distance->items != problem->spec.items)
        return AC_FAIL(context, ARGUMENT, "the term's distance has %d rows, and the problem %d",
                       distance->items, problem->spec.items);
    return add(
        context, problem,
        (ac_term){.kind = &ac_distance_term, .name = name, .weight = weight, .distance = distance});
}

anticlust_status anticlust_problem_add_cost_term(anticlust_context *context,
                                                 anticlust_problem *problem, const char *name,
                                                 const double *costs, double weight, int32_t rank)
{
    AC_TRY(check_term(context, problem, weight, rank));
    AC_NEED(context, costs);
    const ac_spec *spec = &problem->spec;
    size_t groups = (size_t)spec->groups, cells = groups * spec->items;
    for (size_t cell = 0; cell < cells; cell++)
        if (!(fabs(costs[cell]) <= AC_LARGEST_VALUE))
            return AC_FAIL(context, DATA,
                           "%s costs %g in %s, but a cost must be from -1e100 to 1e100",
                           ac_item_name(context, (int32_t)(cell / groups)).text, costs[cell],
                           ac_group_name(spec, (int32_t)(cell % groups)).text);
    problem->pool.failed = false;
    double *copy = AC_TAKE(&problem->pool, double, cells);
    AC_TRY(ac_finish(context, ac_pool_status(&problem->pool)));
    return add(context, problem,
               (ac_term){.kind = &ac_cost_term,
                         .name = name,
                         .weight = weight,
                         .rank = rank,
                         .costs = AC_COPY(copy, costs, cells)});
}

anticlust_status anticlust_problem_add_group_term(anticlust_context *context,
                                                  anticlust_problem *problem, const char *name,
                                                  anticlust_group_callback callback, void *user,
                                                  double weight, int32_t rank)
{
    AC_TRY(check_term(context, problem, weight, rank));
    AC_NEED(context, callback);
    return add(context, problem,
               (ac_term){.kind = &ac_function_term,
                         .name = name,
                         .weight = weight,
                         .rank = rank,
                         .callback = callback,
                         .user = user});
}
