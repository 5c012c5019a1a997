/* Problems and their groups. */
#include "solve/problem.h"

#include "api/check.h"
#include "base/order.h"

#include <stdlib.h>

static const char NO_SUBSET_OF_PLACES[] =
    "where each row goes to several groups, none can be left out of a subset";

anticlust_status anticlust_problem_new(anticlust_context *context,
                                       const anticlust_distance *distance,
                                       anticlust_problem **problem)
{
    AC_BEGIN_NEW(context, problem);
    AC_NEED(context, distance);
    *problem = malloc(sizeof **problem);
    if (!*problem)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    **problem = (anticlust_problem){
        .distance = distance, .spec.items = distance->items, .objective_weight = 1};
    return ANTICLUST_OK;
}

void anticlust_problem_free(anticlust_problem *problem)
{
    if (!problem)
        return;
    free(problem->spec.group_names.text);
    for (int32_t r = 0; r < problem->spec.rule_count; r++)
        free(problem->spec.rules[r].members);
    free(problem->spec.rules);
    free(problem->starts);
    ac_pool_free(&problem->pool);
    free(problem);
}

anticlust_status ac_begin_with_groups(anticlust_context *context, const anticlust_problem *problem)
{
    ac_begin(context);
    AC_NEED(context, problem);
    if (problem->spec.sizing == AC_NO_GROUPS)
        return AC_FAIL(context, ARGUMENT, "the problem has no groups yet: set them first");
    return ANTICLUST_OK;
}

static anticlust_status begin_without_groups(anticlust_context *context,
                                             const anticlust_problem *problem)
{
    ac_begin(context);
    AC_NEED(context, problem);
    if (problem->spec.sizing != AC_NO_GROUPS)
        return AC_FAIL(context, ARGUMENT, "the problem's groups are already set");
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_allow_subset(anticlust_context *context,
                                                anticlust_problem *problem)
{
    AC_TRY(begin_without_groups(context, problem));
    if (problem->each > 0)
        return AC_FAIL(context, ARGUMENT, "%s", NO_SUBSET_OF_PLACES);
    problem->spec.subset = true;
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_set_each(anticlust_context *context, anticlust_problem *problem,
                                            int32_t each)
{
    AC_TRY(begin_without_groups(context, problem));
    AC_TRY(ac_check_count(context, "groups for each row", each, ANTICLUST_MAX_EACH));
    if (problem->spec.subset)
        return AC_FAIL(context, ARGUMENT, "%s", NO_SUBSET_OF_PLACES);
    if (problem->spec.items > ANTICLUST_MAX_ITEMS / each)
        return AC_FAIL(context, LIMIT, "%d rows in %d groups each pass the limit of %d places",
                       problem->spec.items, each, ANTICLUST_MAX_ITEMS);
    problem->each = each;
    return ANTICLUST_OK;
}

/* A limit for each group, or one for all. */
typedef struct {
    const int32_t *each;
    int32_t all;
} limits;

static int32_t limit_of(limits given, int32_t group)
{
    return given.each ? given.each[group] : given.all;
}

static anticlust_status check_totals(anticlust_context *context, const ac_spec *spec,
                                     int32_t sizing, int64_t least, int64_t greatest)
{
    bool exact = sizing == AC_GIVEN_SIZES;
    if (least > spec->items)
        return AC_FAIL(context, ARGUMENT, "the %s add up to %lld, but there are only %d rows",
                       exact ? "sizes" : "least sizes", (long long)least, spec->items);
    if (greatest < (spec->subset ? 1 : spec->items))
        return AC_FAIL(
            context, ARGUMENT, "the %s add up to %lld, but there are %d rows: make more room%s",
            exact                   ? "sizes"
            : sizing == AC_CAPACITY ? "capacities"
                                    : "greatest sizes",
            (long long)greatest, spec->items, spec->subset ? "" : ", or ask for a subset");
    return ANTICLUST_OK;
}

/* A group takes a row only once, so room for more than all the rows is of no use. */
static int32_t usable(const anticlust_problem *problem, int32_t size)
{
    return problem->each > 1 ? AC_MIN(size, problem->spec.items) : size;
}

static anticlust_status check_places(anticlust_context *context, const anticlust_problem *problem,
                                     int32_t groups, int64_t least, int64_t greatest)
{
    int32_t places = ac_places_of(problem);
    if (least <= places && places <= greatest)
        return ANTICLUST_OK;
    return AC_FAIL(
        context, ARGUMENT, "%d rows in %d groups each take %d places, but the %d groups %s %lld",
        problem->spec.items, problem->each, places, groups,
        least > places ? "need" : "have room for", (long long)(least > places ? least : greatest));
}

static anticlust_status check_group_count(anticlust_context *context,
                                          const anticlust_problem *problem, int32_t groups)
{
    if (problem->each > 1 && groups < problem->each)
        return AC_FAIL(context, ARGUMENT,
                       "each row needs %d different groups, but there %s only %d", problem->each,
                       groups == 1 ? "is" : "are", groups);
    return ac_check_count(context, "groups", groups, ANTICLUST_MAX_ITEMS);
}

static anticlust_status set_limits(anticlust_context *context, anticlust_problem *problem,
                                   int32_t sizing, int32_t groups, limits least, limits greatest)
{
    ac_spec *spec = &problem->spec;
    AC_TRY(check_group_count(context, problem, groups));
    int64_t totals[2] = {0, 0};
    for (int32_t g = 0; g < groups; g++) {
        int32_t low = limit_of(least, g), high = limit_of(greatest, g),
                floor = sizing == AC_GIVEN_SIZES;
        if (AC_MIN(low, high) < floor)
            return AC_FAIL(context, ARGUMENT, "group %d has a size of %d, but the least is %d",
                           g + 1, AC_MIN(low, high), floor);
        if (low > high)
            return AC_FAIL(context, ARGUMENT,
                           "group %d has a least size of %d, above its greatest, %d", g + 1, low,
                           high);
        if (usable(problem, low) < low)
            return AC_FAIL(
                context, ARGUMENT,
                "group %d has a size of %d, but it can take each of the %d rows only once", g + 1,
                low, spec->items);
        totals[0] += low;
        totals[1] += usable(problem, high);
    }
    AC_TRY(problem->each > 1 ? check_places(context, problem, groups, totals[0], totals[1])
                             : check_totals(context, spec, sizing, totals[0], totals[1]));
    problem->pool.failed = false;
    spec->least = AC_TAKE(&problem->pool, int32_t, groups);
    spec->greatest = AC_TAKE(&problem->pool, int32_t, groups);
    problem->listed = AC_TAKE(&problem->pool, bool, AC_MAX(groups, spec->items));
    AC_TRY(ac_finish(context, ac_pool_status(&problem->pool)));
    for (int32_t g = 0; g < groups; g++) {
        spec->least[g] = limit_of(least, g);
        spec->greatest[g] = usable(problem, limit_of(greatest, g));
    }
    spec->groups = groups;
    spec->sizing = sizing;
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_set_groups(anticlust_context *context,
                                              anticlust_problem *problem, int32_t groups)
{
    AC_TRY(begin_without_groups(context, problem));
    int32_t n = ac_places_of(problem);
    AC_TRY(ac_check_groups(context, n, groups));
    return set_limits(context, problem, AC_EVEN, groups, (limits){NULL, n / groups},
                      (limits){NULL, (n + groups - 1) / groups});
}

anticlust_status anticlust_problem_set_sizes(anticlust_context *context, anticlust_problem *problem,
                                             int32_t groups, const int32_t *sizes)
{
    AC_TRY(begin_without_groups(context, problem));
    AC_NEED(context, sizes);
    return set_limits(context, problem, AC_GIVEN_SIZES, groups, (limits){sizes, 0},
                      (limits){sizes, 0});
}

/* `remainders` and `order` are scratch. */
static anticlust_status apportion(anticlust_context *context, int32_t places, int32_t groups,
                                  const double *shares, double whole, int32_t *sizes,
                                  double *remainders, int32_t *order)
{
    double exact_sum = 0;
    int32_t given = 0;
    for (int32_t g = 0; g < groups; g++) {
        double exact = places * shares[g] / whole;
        sizes[g] = (int32_t)floor(exact + 1e-9);
        remainders[g] = round(1e9 * (sizes[g] - exact));
        exact_sum += exact;
        given += sizes[g];
    }
    AC_TRY(ac_order_by(remainders, groups, order));
    for (int32_t i = 0; i < groups && given + i < round(exact_sum); i++)
        sizes[order[i]]++;
    for (int32_t g = 0; g < groups; g++)
        if (sizes[g] == 0)
            return AC_FAIL(context, ARGUMENT, "a share of %g%% of %d rows leaves group %d empty",
                           100 * shares[g], places, g + 1);
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_set_shares(anticlust_context *context,
                                              anticlust_problem *problem, int32_t groups,
                                              const double *shares)
{
    const double slack = 0.01 + 1e-9;
    AC_TRY(begin_without_groups(context, problem));
    AC_NEED(context, shares);
    AC_TRY(ac_check_groups(context, ac_places_of(problem), groups));
    double sum = 0;
    for (int32_t g = 0; g < groups; g++) {
        if (!(shares[g] > 0))
            return AC_FAIL(context, ARGUMENT, "the share of group %d is not above 0", g + 1);
        sum += shares[g];
    }
    if (sum > 1 + slack || (sum < 1 - slack && !problem->spec.subset))
        return AC_FAIL(context, ARGUMENT, "the shares add up to %g%% and not to 100%%%s", 100 * sum,
                       sum < 1 ? "; only a subset may have less" : "");
    ac_pool pool = {0};
    int32_t *sizes = AC_TAKE(&pool, int32_t, groups), *order = AC_TAKE(&pool, int32_t, groups);
    double *remainders = AC_TAKE(&pool, double, groups),
           whole = problem->spec.subset ? fmax(1, sum) : sum;
    anticlust_status status = pool.failed ? ANTICLUST_ERROR_MEMORY
                                          : apportion(context, ac_places_of(problem), groups,
                                                      shares, whole, sizes, remainders, order);
    if (status == ANTICLUST_OK)
        status = anticlust_problem_set_sizes(context, problem, groups, sizes);
    return ac_finish(context, ac_pool_end(&pool, status));
}

anticlust_status anticlust_problem_set_size_range(anticlust_context *context,
                                                  anticlust_problem *problem, int32_t least,
                                                  int32_t greatest)
{
    AC_TRY(begin_without_groups(context, problem));
    if (least < 0 || greatest < AC_MAX(1, least))
        return AC_FAIL(context, ARGUMENT, "%d to %d is not a range of sizes", least, greatest);
    int32_t n = ac_places_of(problem), groups = (n - 1) / usable(problem, greatest) + 1;
    if ((int64_t)groups * least > n && (!problem->spec.subset || groups == 1))
        return AC_FAIL(context, ARGUMENT,
                       "%d %s cannot be split into groups of %d to %d: the %d needed would hold "
                       "at least %lld",
                       n, problem->each > 1 ? "places" : "rows", least, greatest, groups,
                       (long long)groups * least);
    groups -= (int64_t)groups * least > n;
    return anticlust_problem_set_groups_in_range(context, problem, groups, least, greatest);
}

anticlust_status anticlust_problem_set_groups_in_range(anticlust_context *context,
                                                       anticlust_problem *problem, int32_t groups,
                                                       int32_t least, int32_t greatest)
{
    AC_TRY(begin_without_groups(context, problem));
    if (least < 0 || greatest < AC_MAX(1, least))
        return AC_FAIL(context, ARGUMENT, "%d to %d is not a range of sizes", least, greatest);
    AC_TRY(ac_check_groups(context, ac_places_of(problem), groups));
    return set_limits(context, problem, AC_SIZE_RANGE, groups, (limits){NULL, AC_MAX(1, least)},
                      (limits){NULL, greatest});
}

anticlust_status anticlust_problem_set_capacities(anticlust_context *context,
                                                  anticlust_problem *problem, int32_t groups,
                                                  const int32_t *capacities)
{
    AC_TRY(begin_without_groups(context, problem));
    AC_NEED(context, capacities);
    return set_limits(context, problem, AC_CAPACITY, groups, (limits){NULL, 0},
                      (limits){capacities, 0});
}

anticlust_status anticlust_problem_set_size_limits(anticlust_context *context,
                                                   anticlust_problem *problem, int32_t groups,
                                                   const int32_t *least, const int32_t *greatest)
{
    AC_TRY(begin_without_groups(context, problem));
    AC_NEED(context, least);
    AC_NEED(context, greatest);
    return set_limits(context, problem, AC_SIZE_LIMITS, groups, (limits){least, 0},
                      (limits){greatest, 0});
}

int32_t anticlust_problem_groups(const anticlust_problem *problem)
{
    return problem ? problem->spec.groups : 0;
}

anticlust_status anticlust_problem_set_group_names(anticlust_context *context,
                                                   anticlust_problem *problem,
                                                   const char *const *names)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    ac_spec *spec = &problem->spec;
    return ac_finish(context, ac_names_set(context, &spec->group_names, spec->groups, names));
}

anticlust_status anticlust_problem_add_start(anticlust_context *context, anticlust_problem *problem,
                                             const int32_t *labels)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(ac_check_assignments(context, problem, problem->each, labels));
    int32_t **starts =
        ac_grow(problem->starts, problem->start_count, &problem->start_capacity, sizeof(int32_t *));
    if (!starts)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    problem->starts = starts;
    problem->pool.failed = false;
    int32_t *copy = AC_TAKE(&problem->pool, int32_t, ac_places_of(problem));
    AC_TRY(ac_finish(context, ac_pool_status(&problem->pool)));
    starts[problem->start_count++] = AC_COPY(copy, labels, ac_places_of(problem));
    return ANTICLUST_OK;
}
