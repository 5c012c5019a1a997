/* Adding rules to a problem. */
#include "api/check.h"
#include "rules/kind.h"
#include "solve/problem.h"

#include <stdlib.h>

static anticlust_status check_members(anticlust_context *context, anticlust_problem *problem,
                                      const ac_rule *rule, const int32_t *members)
{
    bool groups = ac_is_placement(ac_kind_of(rule->kind));
    const char *what = groups ? "group" : "item";
    int32_t limit = groups ? problem->spec.groups : problem->spec.items, good = 0;
    if (rule->count < 0 || (rule->count > 0 && !members))
        return AC_FAIL(context, ARGUMENT, "the rule's %d %ss are missing", rule->count, what);
    for (; good < rule->count; good++) {
        int32_t member = members[good];
        if (member < 0 || member >= limit || (problem->listed[member] && !groups))
            break;
        problem->listed[member] = true;
    }
    for (int32_t i = 0; i < good; i++)
        problem->listed[members[i]] = false;
    if (good == rule->count)
        return ANTICLUST_OK;
    if (members[good] >= 0 && members[good] < limit)
        return AC_FAIL(context, ARGUMENT, "the rule names %s twice",
                       ac_item_name(context, members[good]).text);
    return AC_FAIL(context, ARGUMENT, "the rule names %s %d, but they run from 0 to %d", what,
                   members[good], limit - 1);
}

/* One allocation holds the members, any amounts or values, and the name. */
anticlust_status ac_add_rule(anticlust_context *context, anticlust_problem *problem, ac_rule rule,
                             const int32_t *members)
{
    AC_TRY(check_members(context, problem, &rule, members));
    ac_spec *spec = &problem->spec;
    ac_rule *rules = ac_grow(spec->rules, spec->rule_count, &problem->rule_capacity, sizeof rule);
    if (!rules)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    spec->rules = rules;
    size_t name_size = rule.name ? strlen(rule.name) + 1 : 1;
    size_t numbers = (size_t)rule.count * (rule.amounts ? 2 : 1);
    const ac_roster *by_level = &rule.by_level;
    size_t starts = by_level->first ? (size_t)by_level->groups + 1 : 0,
           values = starts ? (size_t)by_level->first[by_level->groups] : 0;
    numbers += starts + values;
    rule.members = malloc(numbers * sizeof *members + name_size);
    if (!rule.members)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    if (rule.count > 0)
        AC_COPY(rule.members, members, rule.count);
    if (rule.amounts)
        rule.amounts = AC_COPY(rule.members + rule.count, rule.amounts, rule.count);
    if (starts) {
        rule.by_level.first = AC_COPY(rule.members + rule.count, by_level->first, starts);
        rule.by_level.members = AC_COPY(rule.by_level.first + starts, by_level->members, values);
    }
    if (rule.name)
        rule.name = memcpy(rule.members + numbers, rule.name, name_size);
    rules[spec->rule_count++] = rule;
    return ANTICLUST_OK;
}

anticlust_status anticlust_problem_add_rule(anticlust_context *context, anticlust_problem *problem,
                                            int32_t kind, const char *name, int32_t count,
                                            const int32_t *items)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(ac_check_rule_kind(context, kind));
    return ac_add_rule(context, problem, (ac_rule){.kind = kind, .count = count, .name = name},
                       items);
}

anticlust_status anticlust_problem_add_quota(anticlust_context *context, anticlust_problem *problem,
                                             const char *name, int32_t count, const int32_t *items,
                                             int32_t least, int32_t greatest)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    if (least < 0 || least > greatest)
        return AC_FAIL(context, ARGUMENT, "%d to %d is not a range for a quota", least, greatest);
    ac_rule rule = {.kind = ANTICLUST_QUOTA,
                    .count = count,
                    .least = least,
                    .greatest = greatest,
                    .name = name};
    return ac_add_rule(context, problem, rule, items);
}

anticlust_status anticlust_problem_add_sum(anticlust_context *context, anticlust_problem *problem,
                                           const char *name, int32_t count, const int32_t *items,
                                           const int32_t *amounts, int32_t least, int32_t greatest)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_NEED(context, amounts);
    if (least > greatest)
        return AC_FAIL(context, ARGUMENT, "%d to %d is not a range for a sum", least, greatest);
    long long magnitude = 0;
    for (int32_t i = 0; i < count; i++)
        magnitude += llabs(amounts[i]);
    if (magnitude > AC_LARGEST_SUM)
        return AC_FAIL(context, LIMIT,
                       "without their signs the amounts add up to %lld, and the limit is %d",
                       magnitude, AC_LARGEST_SUM);
    ac_rule rule = {.kind = ANTICLUST_SUM,
                    .count = count,
                    .amounts = amounts,
                    .least = least,
                    .greatest = greatest,
                    .name = name};
    return ac_add_rule(context, problem, rule, items);
}

anticlust_status anticlust_problem_add_placement(anticlust_context *context,
                                                 anticlust_problem *problem, int32_t kind,
                                                 const char *name, int32_t item, int32_t count,
                                                 const int32_t *groups)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    if (!ac_kind_of(kind) || !ac_is_placement(ac_kind_of(kind)))
        return AC_FAIL(context, ARGUMENT, "%d is not a kind of placement", kind);
    if (item < 0 || item >= problem->spec.items)
        return AC_FAIL(context, ARGUMENT, "there is no item %d among %d", item,
                       problem->spec.items);
    if (kind == ANTICLUST_FIXED && count != 1)
        return AC_FAIL(context, ARGUMENT, "an item is fixed to 1 group, not %d", count);
    return ac_add_rule(context, problem,
                       (ac_rule){.kind = kind, .count = count, .item = item, .name = name}, groups);
}
