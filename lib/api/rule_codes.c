/* What a column of codes, or of lists of them, can give a problem: rules, or strata. */
#include "api/check.h"
#include "solve/problem.h"

#include <stdlib.h>

typedef struct {
    int32_t kind, fewest;
    const char *prefix;
    const char *const *names;
} request;

static anticlust_status add_each(anticlust_context *context, anticlust_problem *problem,
                                 const ac_roster *by_level, request asked)
{
    for (int32_t level = 0; level < by_level->groups; level++) {
        int32_t count = ac_roster_size(by_level, level);
        if (asked.names && !asked.names[level])
            return AC_FAIL(context, ARGUMENT, "name %d of %d is NULL", level + 1, by_level->groups);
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

/* A call that fails adds none of its rules. */
static anticlust_status end_call(ac_spec *spec, int32_t before, ac_pool *pool,
                                 anticlust_status status)
{
    while (status != ANTICLUST_OK && spec->rule_count > before)
        free(spec->rules[--spec->rule_count].members);
    return ac_pool_end(pool, status);
}

anticlust_status anticlust_problem_add_rules_for_lists(anticlust_context *context,
                                                       anticlust_problem *problem, int32_t kind,
                                                       const int32_t *starts, const int32_t *codes,
                                                       int32_t levels, int32_t fewest,
                                                       const char *prefix, const char *const *names)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    ac_spec *spec = &problem->spec;
    AC_TRY(ac_check_rule_kind(context, kind));
    if (fewest < 1)
        return AC_FAIL(context, ARGUMENT, "'fewest' is %d, but must be at least 1", fewest);
    ac_pool pool = {0};
    ac_roster by_level;
    int32_t before = spec->rule_count;
    ac_given_lists given = {
        .count = spec->items, .levels = levels, .starts = starts, .codes = codes};
    anticlust_status status = ac_read_lists(context, &given, &pool, &by_level);
    request asked = {.kind = kind, .fewest = fewest, .prefix = prefix, .names = names};
    if (status == ANTICLUST_OK)
        status = add_each(context, problem, &by_level, asked);
    return end_call(spec, before, &pool, status);
}

anticlust_status anticlust_problem_add_rules(anticlust_context *context, anticlust_problem *problem,
                                             int32_t kind, const int32_t *codes, int32_t levels,
                                             int32_t fewest, const char *prefix,
                                             const char *const *names)
{
    return anticlust_problem_add_rules_for_lists(context, problem, kind, NULL, codes, levels,
                                                 fewest, prefix, names);
}

static anticlust_status add_same(anticlust_context *context, anticlust_problem *problem,
                                 const char *name, const ac_given_lists *given, ac_pool *pool)
{
    ac_rule rule = {.kind = ANTICLUST_SAME, .name = name};
    AC_TRY(ac_read_lists(context, given, pool, &rule.by_level));
    ac_roster lists = ac_roster_transposed(pool, &rule.by_level, given->count);
    int32_t *members = AC_TAKE(pool, int32_t, given->count);
    AC_TRY(ac_finish(context, ac_pool_status(pool)));
    for (int32_t item = 0; item < given->count; item++)
        if (ac_roster_size(&lists, item) > 0)
            members[rule.count++] = item;
    return ac_add_rule(context, problem, rule, members);
}

anticlust_status anticlust_problem_add_same(anticlust_context *context, anticlust_problem *problem,
                                            const char *name, const int32_t *starts,
                                            const int32_t *codes, int32_t levels)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    ac_pool pool = {0};
    ac_given_lists given = {
        .count = problem->spec.items, .levels = levels, .starts = starts, .codes = codes};
    return ac_pool_end(&pool, add_same(context, problem, name, &given, &pool));
}

static anticlust_status add_match(anticlust_context *context, anticlust_problem *problem,
                                  const char *name, const ac_given_lists given[2], ac_pool *pool)
{
    ac_roster items, offering;
    AC_TRY(ac_read_lists(context, &given[0], pool, &items));
    AC_TRY(ac_read_lists(context, &given[1], pool, &offering));
    ac_roster wanted = ac_roster_transposed(pool, &items, given[0].count);
    int32_t *groups = AC_TAKE(pool, int32_t, given[1].count),
            *taken = AC_TAKE(pool, int32_t, given[1].count);
    AC_TRY(ac_finish(context, ac_pool_status(pool)));
    for (int32_t item = 0; item < wanted.groups; item++) {
        int32_t count = 0;
        for (const int32_t *level = ac_roster_of(&wanted, item);
             level < ac_roster_of(&wanted, item + 1); level++)
            for (const int32_t *g = ac_roster_of(&offering, *level);
                 g < ac_roster_of(&offering, *level + 1); g++) {
                if (taken[*g] <= item)
                    groups[count++] = *g;
                taken[*g] = item + 1;
            }
        if (ac_roster_size(&wanted, item) > 0 && count < given[1].count)
            AC_TRY(anticlust_problem_add_placement(context, problem, ANTICLUST_ALLOW, name, item,
                                                   count, groups));
    }
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_add_match(anticlust_context *context, anticlust_problem *problem,
                                             const char *name, const int32_t *starts,
                                             const int32_t *codes, const int32_t *group_starts,
                                             const int32_t *group_codes, int32_t levels)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    ac_spec *spec = &problem->spec;
    ac_pool pool = {0};
    int32_t before = spec->rule_count;
    const ac_given_lists given[] = {
        {.count = spec->items, .levels = levels, .starts = starts, .codes = codes},
        {.count = spec->groups,
         .levels = levels,
         .starts = group_starts,
         .codes = group_codes,
         .of_groups = true}};
    return end_call(spec, before, &pool, add_match(context, problem, name, given, &pool));
}

anticlust_status anticlust_problem_set_strata(anticlust_context *context,
                                              anticlust_problem *problem, const int32_t *codes,
                                              int32_t levels)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    int32_t items = problem->spec.items;
    AC_TRY(ac_check_lists(context,
                          &(ac_given_lists){.count = items, .levels = levels, .codes = codes}));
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
