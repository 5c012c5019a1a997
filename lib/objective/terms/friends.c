/* The items that share a group with none of their friends. Each item's wish is a counter, so the
 * repair lowers their number and a move's test keeps it low. */
#include "objective/term.h"

static const int32_t *friends_of(const ac_term *term, int32_t item)
{
    return term->lists + (size_t)item * term->width;
}

static int32_t loss_of(const ac_term *term, const int32_t *labels, int32_t item)
{
    bool lonely = false;
    for (int32_t i = 0; i < term->width && labels[item] >= 0; i++) {
        int32_t other = friends_of(term, item)[i];
        if (other >= 0 && labels[other] == labels[item])
            return 0;
        lonely |= other >= 0;
    }
    return lonely;
}

static anticlust_status evaluate(const ac_term *term, const int32_t *labels, double work,
                                 ac_reading *reading)
{
    (void)work;
    reading->value = 0;
    for (int32_t item = 0; item < term->spec->items; item++)
        reading->value += loss_of(term, labels, item);
    return ANTICLUST_OK;
}

static anticlust_status add_rules(const ac_term *term, ac_pool *pool, ac_spec *spec)
{
    size_t room = (size_t)term->width + 1;
    int32_t *members = AC_TAKE(pool, int32_t, room * spec->items),
            *amounts = AC_TAKE(pool, int32_t, room);
    AC_TRY(ac_spec_make_room(spec, pool, spec->items));
    for (size_t i = 0; i < room; i++)
        amounts[i] = i == 0 ? -1 : 1;
    for (int32_t item = 0; item < spec->items; item++, members += room) {
        ac_rule rule = {
            .kind = ANTICLUST_FRIENDS, .members = members, .amounts = amounts, .rank = term->rank};
        members[rule.count++] = item;
        for (int32_t i = 0; i < term->width; i++)
            if (friends_of(term, item)[i] >= 0)
                members[rule.count++] = friends_of(term, item)[i];
        if (rule.count > 1)
            spec->rules[spec->rule_count++] = rule;
    }
    return ANTICLUST_OK;
}

static bool may_meet(const ac_rules *rules, const ac_scope *scope, int32_t u, int32_t v)
{
    if (u == v)
        return true;
    AC_EACH_PART (part, rules, u)
        if (rules->counter[part->counter].kind == &ac_apart_kind &&
            ac_amount(rules, v, part->counter))
            return false;
    for (int32_t g = 0; g < rules->groups; g++)
        if (ac_may_go(rules, u, g) && ac_may_go(rules, v, g) &&
            rules->unit_size[u] + rules->unit_size[v] <= scope->greatest[g])
            return true;
    return false;
}

/* An item that the rules part from each of its friends must lose out. */
static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    const ac_rules *rules = scope->rules;
    bounds->least = 0;
    for (int32_t item = 0; rules && item < rules->items && ac_spend(&budget, rules->groups);
         item++) {
        bool wishes = false, may = !ac_must_be_placed(rules, rules->unit_of[item]);
        for (int32_t i = 0; i < term->width && !may; i++) {
            int32_t other = friends_of(term, item)[i];
            wishes |= other >= 0;
            may = other >= 0 && may_meet(rules, scope, rules->unit_of[item], rules->unit_of[other]);
        }
        bounds->least += wishes && !may;
    }
    return ANTICLUST_OK;
}

const ac_term_kind ac_friends_term = {.evaluate = evaluate,
                                      .bound = bound,
                                      .by_counters = true,
                                      .add_rules = add_rules,
                                      .loss_of = loss_of};
