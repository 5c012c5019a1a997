#include "rules/rules.h"

#include "base/random.h"

/* A unit that is kept from some groups has a flag for every group. */
static const double MOST_FLAGS = 4.8e8;

static enum ac_rule_form form_of(const ac_rule *rule)
{
    return ac_kind_of(rule->kind)->form;
}

static void number_units(ac_rules *rules, const int32_t *first, bool *pinned)
{
    const ac_spec *spec = rules->spec;
    for (int32_t r = 0; r < spec->rule_count; r++)
        if (form_of(&spec->rules[r]) == AC_PINS)
            pinned[first[spec->rules[r].item]] = true;
    for (int pass = 0; pass < 2; pass++) {
        rules->movable = rules->units;
        for (int32_t i = 0; i < spec->items; i++) {
            int32_t root = first[i];
            if (pinned[root] == pass)
                rules->unit_of[i] = root == i ? rules->units++ : rules->unit_of[root];
        }
    }
}

static anticlust_status make_units(ac_rules *rules)
{
    ac_pool scratch = {0}, *pool = &rules->pool;
    int32_t *first = AC_TAKE(&scratch, int32_t, rules->items);
    bool *pinned = AC_TAKE(&scratch, bool, rules->items);
    rules->unit_of = AC_TAKE(pool, int32_t, rules->items);
    if (scratch.failed || pool->failed)
        return ac_pool_end(&scratch, ANTICLUST_ERROR_MEMORY);
    ac_find_blocks(rules->spec, first);
    number_units(rules, first, pinned);
    ac_pool_free(&scratch);
    rules->unit_size = AC_TAKE(pool, int32_t, rules->units);
    rules->pin = AC_TAKE(pool, int32_t, rules->units);
    rules->required = AC_TAKE(pool, bool, rules->units);
    rules->allowed = AC_TAKE(pool, bool *, rules->units);
    rules->blocks = ac_roster_take(pool, rules->items, rules->units);
    AC_TRY(ac_pool_status(pool));
    ac_roster_fill(&rules->blocks, rules->unit_of, rules->items);
    for (int32_t i = 0; i < rules->items; i++)
        rules->unit_size[rules->unit_of[i]]++;
    for (int32_t u = 0; u < rules->units; u++)
        rules->pin[u] = AC_UNPINNED;
    return ANTICLUST_OK;
}

static anticlust_status restrict_groups(ac_rules *rules, const ac_rule *rule, bool *listed)
{
    int32_t unit = rules->unit_of[rule->item];
    bool *allowed = rules->allowed[unit];
    if (!allowed) {
        allowed = rules->allowed[unit] = AC_TAKE(&rules->pool, bool, rules->groups);
        AC_TRY(ac_pool_status(&rules->pool));
        memset(allowed, true, (size_t)rules->groups);
    }
    AC_CLEAR(listed, rules->groups);
    for (int32_t i = 0; i < rule->count; i++)
        listed[rule->members[i]] = true;
    for (int32_t g = 0; g < rules->groups; g++)
        allowed[g] &= listed[g] == (form_of(rule) == AC_ALLOWS);
    return ANTICLUST_OK;
}

static anticlust_status place_units(ac_rules *rules)
{
    if (rules->spec->rule_count == 0)
        return ANTICLUST_OK;
    const ac_rule *first = rules->spec->rules, *end = first + rules->spec->rule_count;
    bool *listed = AC_TAKE(&rules->pool, bool, rules->groups);
    AC_TRY(ac_pool_status(&rules->pool));
    for (const ac_rule *rule = first; rule < end; rule++) {
        rules->placements |= ac_is_placement(ac_kind_of(rule->kind));
        if (form_of(rule) == AC_ALLOWS || form_of(rule) == AC_FORBIDS)
            AC_TRY(restrict_groups(rules, rule, listed));
        for (int32_t i = 0; form_of(rule) == AC_REQUIRES && i < rule->count; i++)
            rules->required[rules->unit_of[rule->members[i]]] = true;
    }
    for (const ac_rule *rule = first; rule < end; rule++)
        if (form_of(rule) == AC_PINS) {
            int32_t unit = rules->unit_of[rule->item], group = rule->members[0];
            rules->pin[unit] = ac_may_go(rules, unit, group) ? group : AC_NOWHERE;
        }
    return ANTICLUST_OK;
}

static anticlust_status refuse_too_many(anticlust_context *context, const ac_spec *spec)
{
    double flags = 0;
    for (int32_t r = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        flags += form_of(rule) == AC_ALLOWS || form_of(rule) == AC_FORBIDS ? spec->groups : 0;
        if (flags > MOST_FLAGS)
            return AC_FAIL(context, LIMIT,
                           "the %s rule%s%s cannot be kept at this scale: the rules on where a row "
                           "may go, times the %d groups, pass the limit of %.0f",
                           ac_kind_of(rule->kind)->name, rule->name ? " " : "",
                           rule->name ? rule->name : "", spec->groups, MOST_FLAGS);
    }
    return ANTICLUST_OK;
}

static bool all_may_be_left_out(const ac_rules *rules)
{
    for (int32_t u = 0; u < rules->units; u++)
        if (rules->required[u])
            return false;
    return true;
}

static anticlust_status set_sizes(ac_rules *rules)
{
    rules->least = AC_TAKE(&rules->pool, int32_t, rules->groups + 1);
    rules->greatest = AC_TAKE(&rules->pool, int32_t, rules->groups + 1);
    rules->target = AC_TAKE(&rules->pool, int32_t, rules->groups + 1);
    AC_TRY(ac_pool_status(&rules->pool));
    AC_TRY(ac_share_out(rules->spec, rules->least, rules->greatest, rules->target));
    int32_t outside = rules->groups;
    rules->least[outside] = rules->greatest[outside] = rules->target[outside] = rules->items;
    for (int32_t g = 0; g < rules->groups; g++) {
        rules->least[g] = rules->spec->least[g];
        rules->greatest[g] = AC_MIN(rules->items, rules->spec->greatest[g]);
        rules->least[outside] = AC_MAX(0, rules->least[outside] - rules->greatest[g]);
        rules->greatest[outside] -= rules->least[g];
        rules->target[outside] -= rules->target[g];
    }
    rules->slots = rules->groups + (ac_leaves_out(rules->spec) && rules->greatest[outside] > 0);
    return ANTICLUST_OK;
}

anticlust_status ac_rules_compile(anticlust_context *context, const ac_spec *spec, ac_rules *rules)
{
    *rules = (ac_rules){
        .spec = spec, .items = spec->items, .groups = spec->groups, .most_cost = INT64_MAX};
    AC_TRY(refuse_too_many(context, spec));
    AC_TRY(set_sizes(rules));
    AC_TRY(make_units(rules));
    AC_TRY(place_units(rules));
    AC_TRY(ac_counters_compile(context, rules));
    rules->plain = rules->units == rules->items && !rules->counters && !rules->placements &&
                   (!ac_has_outside(rules) || all_may_be_left_out(rules));
    return ANTICLUST_OK;
}
