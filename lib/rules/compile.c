#include "rules/rules.h"

#include "base/random.h"

/* A search holds a count, a weight and a mark for each counter in each group. */
static const double MOST_CELLS = 3e7;

static int32_t root_of(int32_t *parent, int32_t item)
{
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

static void join_blocks(const ac_spec *spec, int32_t *parent)
{
    ac_count_up(parent, spec->items);
    for (int32_t r = 0; r < spec->rule_count; r++)
        for (int32_t i = 1; spec->rules[r].kind == ANTICLUST_TOGETHER && i < spec->rules[r].count;
             i++) {
            const int32_t *members = spec->rules[r].members;
            int32_t a = root_of(parent, members[0]), b = root_of(parent, members[i]);
            parent[AC_MAX(a, b)] = AC_MIN(a, b);
        }
}

static void number_units(ac_rules *rules, int32_t *parent, bool *pinned)
{
    const ac_spec *spec = rules->spec;
    for (int32_t r = 0; r < spec->rule_count; r++)
        if (spec->rules[r].kind == ANTICLUST_FIXED)
            pinned[root_of(parent, spec->rules[r].item)] = true;
    for (int pass = 0; pass < 2; pass++) {
        rules->movable = rules->units;
        for (int32_t i = 0; i < spec->items; i++) {
            int32_t root = root_of(parent, i);
            if (pinned[root] == pass)
                rules->unit_of[i] = root == i ? rules->units++ : rules->unit_of[root];
        }
    }
}

static anticlust_status make_units(ac_rules *rules)
{
    ac_pool scratch = {0}, *pool = &rules->pool;
    int32_t *parent = AC_TAKE(&scratch, int32_t, rules->items);
    bool *pinned = AC_TAKE(&scratch, bool, rules->items);
    rules->unit_of = AC_TAKE(pool, int32_t, rules->items);
    if (scratch.failed || pool->failed)
        return ac_pool_end(&scratch, ANTICLUST_ERROR_MEMORY);
    join_blocks(rules->spec, parent);
    number_units(rules, parent, pinned);
    ac_pool_free(&scratch);
    rules->unit_size = AC_TAKE(pool, int32_t, rules->units);
    rules->pin = AC_TAKE(pool, int32_t, rules->units);
    rules->required = AC_TAKE(pool, bool, rules->units);
    rules->allowed = AC_TAKE(pool, bool *, rules->units);
    rules->first_part = AC_TAKE(pool, int32_t, rules->units + 2);
    AC_TRY(ac_pool_status(pool));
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
        allowed[g] &= listed[g] == (rule->kind == ANTICLUST_ALLOW);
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
        rules->placements |= ac_is_placement(rule->kind);
        if (rule->kind == ANTICLUST_ALLOW || rule->kind == ANTICLUST_FORBID)
            AC_TRY(restrict_groups(rules, rule, listed));
        for (int32_t i = 0; rule->kind == ANTICLUST_REQUIRED && i < rule->count; i++)
            rules->required[rules->unit_of[rule->members[i]]] = true;
    }
    for (const ac_rule *rule = first; rule < end; rule++)
        if (rule->kind == ANTICLUST_FIXED) {
            int32_t unit = rules->unit_of[rule->item], group = rule->members[0];
            rules->pin[unit] = ac_may_go(rules, unit, group) ? group : AC_NOWHERE;
        }
    return ANTICLUST_OK;
}

static bool needs_counter(const ac_spec *spec, const ac_rule *rule)
{
    switch (rule->kind) {
    case ANTICLUST_APART:
    case ANTICLUST_AVOID:
        return rule->count > 1;
    case ANTICLUST_BALANCE:
        return rule->count > 0 && rule->count < spec->items;
    case ANTICLUST_NO_LONE:
        return rule->count > 0;
    default:
        return rule->kind == AC_QUOTA;
    }
}

static void add_counter(ac_rules *rules, int32_t index)
{
    const ac_rule *rule = &rules->spec->rules[index];
    ac_counter counter = {rule->kind, index, rule->count, rule->least, rule->greatest};
    if (rule->kind == ANTICLUST_APART || rule->kind == ANTICLUST_AVOID)
        counter.greatest = 1;
    if (rule->kind == ANTICLUST_AVOID && !ac_has_outside(rules)) {
        int32_t each = rule->count / rules->groups, over = rule->count % rules->groups;
        counter.least = each;
        counter.greatest = each + (over > 0);
        rules->fewest_repeats += rules->groups * ac_pairs_among(each) + (int64_t)over * each;
    }
    rules->counter[rules->counters++] = counter;
}

/* Lists each counter's units, and leaves their amounts beside them. */
static void list_carriers(ac_rules *rules, int32_t *amounts, int32_t *place)
{
    ac_roster *carriers = &rules->carriers;
    int32_t count = 0;
    for (int32_t c = 0; c < rules->counters; c++) {
        const ac_rule *rule = &rules->spec->rules[rules->counter[c].rule];
        for (int32_t i = 0; i < rule->count; i++) {
            int32_t unit = rules->unit_of[rule->members[i]];
            if (place[unit] <= carriers->first[c]) {
                carriers->members[count] = unit;
                place[unit] = ++count;
                rules->first_part[unit + 2]++;
            }
            amounts[place[unit] - 1]++;
        }
        carriers->first[c + 1] = count;
    }
}

static anticlust_status make_parts(ac_rules *rules, int32_t members)
{
    ac_pool scratch = {0};
    int32_t *amounts = AC_TAKE(&scratch, int32_t, members);
    int32_t *place = AC_TAKE(&scratch, int32_t, rules->units), *first = rules->first_part;
    rules->carriers = ac_roster_take(&rules->pool, members, rules->counters);
    rules->parts = AC_TAKE(&rules->pool, ac_part, members);
    if (scratch.failed || rules->pool.failed)
        return ac_pool_end(&scratch, ANTICLUST_ERROR_MEMORY);
    list_carriers(rules, amounts, place);
    for (int32_t u = 2; u <= rules->units; u++)
        first[u] += first[u - 1];
    for (int32_t c = 0; c < rules->counters; c++)
        for (int32_t at = rules->carriers.first[c]; at < rules->carriers.first[c + 1]; at++)
            rules->parts[first[rules->carriers.members[at] + 1]++] = (ac_part){c, amounts[at]};
    return ac_pool_end(&scratch, ANTICLUST_OK);
}

static anticlust_status make_counters(ac_rules *rules)
{
    const ac_spec *spec = rules->spec;
    rules->counter = AC_TAKE(&rules->pool, ac_counter, spec->rule_count);
    AC_TRY(ac_pool_status(&rules->pool));
    int32_t members = 0;
    for (int pass = 0; pass < 2; pass++) {
        rules->balances = rules->counters;
        for (int32_t r = 0; r < spec->rule_count; r++)
            if (needs_counter(spec, &spec->rules[r]) &&
                (spec->rules[r].kind != ANTICLUST_BALANCE) == pass) {
                add_counter(rules, r);
                members += spec->rules[r].count;
            }
    }
    return make_parts(rules, members);
}

static anticlust_status refuse_too_many(anticlust_context *context, const ac_spec *spec)
{
    static const char *const kinds[] = {"together", "apart", "balance", "no-lone", "required",
                                        "avoid",    "fixed", "allow",   "forbid",  "quota"};
    double cells = 0, members = 0;
    for (int32_t r = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        if (needs_counter(spec, rule)) {
            cells += spec->groups;
            members += rule->count;
        } else if (rule->kind == ANTICLUST_ALLOW || rule->kind == ANTICLUST_FORBID) {
            cells += spec->groups / 16.0;
        }
        if (cells > MOST_CELLS || members > INT32_MAX / 2)
            return AC_FAIL(context, LIMIT,
                           "the %s rule%s%s cannot be kept at this scale: the rules that count "
                           "rows, times the %d groups, pass the limit of %.0f",
                           kinds[rule->kind], rule->name ? " " : "", rule->name ? rule->name : "",
                           spec->groups, MOST_CELLS);
    }
    return ANTICLUST_OK;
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
        .spec = spec, .items = spec->items, .groups = spec->groups, .most_repeats = INT64_MAX};
    AC_TRY(refuse_too_many(context, spec));
    AC_TRY(set_sizes(rules));
    AC_TRY(make_units(rules));
    AC_TRY(place_units(rules));
    AC_TRY(make_counters(rules));
    rules->plain = rules->units == rules->items && !rules->counters && !rules->placements &&
                   !(ac_has_outside(rules) && ac_spec_has(spec, ANTICLUST_REQUIRED));
    return ANTICLUST_OK;
}
