/* What a column of codes can give a problem: a rule for each value, or strata. */
#include "api/check.h"
#include "base/roster.h"
#include "solve/problem.h"

#include <stdlib.h>

typedef struct {
    int32_t kind, fewest;
    const char *prefix;
    const char *const *names;
} request;

static anticlust_status check_column(anticlust_context *context, int32_t items,
                                     const int32_t *codes, int32_t levels, const char *const *names)
{
    AC_NEED(context, codes);
    if (levels != 0)
        AC_TRY(ac_check_count(context, "levels", levels, ANTICLUST_MAX_ITEMS));
    for (int32_t i = 0; i < items; i++)
        if (codes[i] < -1 || codes[i] >= levels)
            return AC_FAIL(context, ARGUMENT,
                           "%s has the code %d, but a code is below the %d levels, or -1 for none",
                           ac_item_name(context, i).text, codes[i], levels);
    for (int32_t level = 0; names && level < levels; level++)
        if (!names[level])
            return AC_FAIL(context, ARGUMENT, "name %d of %d is NULL", level + 1, levels);
    return ANTICLUST_OK;
}

static anticlust_status add_each(anticlust_context *context, anticlust_problem *problem,
                                 const ac_roster *by_level, request asked)
{
    for (int32_t level = 0; level < by_level->groups; level++) {
        int32_t count = ac_roster_size(by_level, level);
        if (count < asked.fewest)
            continue;
        ac_name name = ac_format_name("%s%s", asked.prefix ? asked.prefix : "",
                                      asked.names ? asked.names[level] : "");
        AC_TRY(anticlust_problem_add_rule(context, problem, asked.kind,
                                          name.text[0] ? name.text : NULL, count,
                                          ac_roster_of(by_level, level)));
    }
    return ANTICLUST_OK;
}

static void keep_first_rules(ac_spec *spec, int32_t count)
{
    while (spec->rule_count > count)
        free(spec->rules[--spec->rule_count].members);
}

anticlust_status anticlust_problem_add_rules(anticlust_context *context, anticlust_problem *problem,
                                             int32_t kind, const int32_t *codes, int32_t levels,
                                             int32_t fewest, const char *prefix,
                                             const char *const *names)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    ac_spec *spec = &problem->spec;
    AC_TRY(ac_check_rule_kind(context, kind));
    if (fewest < 1)
        return AC_FAIL(context, ARGUMENT, "'fewest' is %d, but must be at least 1", fewest);
    AC_TRY(check_column(context, spec->items, codes, levels, names));
    ac_pool pool = {0};
    ac_roster by_level = ac_roster_take(&pool, spec->items, levels);
    if (pool.failed)
        return ac_finish(context, ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY));
    ac_roster_fill(&by_level, codes, spec->items);
    int32_t before = spec->rule_count;
    request asked = {.kind = kind, .fewest = fewest, .prefix = prefix, .names = names};
    anticlust_status status = add_each(context, problem, &by_level, asked);
    if (status != ANTICLUST_OK)
        keep_first_rules(spec, before);
    return ac_pool_end(&pool, status);
}

anticlust_status anticlust_problem_set_strata(anticlust_context *context,
                                              anticlust_problem *problem, const int32_t *codes,
                                              int32_t levels)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    int32_t items = problem->spec.items;
    AC_TRY(check_column(context, items, codes, levels, NULL));
    problem->pool.failed = false;
    int32_t *copy = AC_TAKE(&problem->pool, int32_t, items);
    AC_TRY(ac_finish(context, ac_pool_status(&problem->pool)));
    problem->strata = (ac_strata){.count = levels, .of_item = AC_COPY(copy, codes, items)};
    return ANTICLUST_OK;
}

int32_t anticlust_problem_rules(const anticlust_problem *problem)
{
    return problem ? problem->spec.rule_count : 0;
}
