/* The pairs that share a group although an AVOID rule lists both, once for each such rule. These
 * rules are counters, so the repair lowers the repeats and a move's test keeps them low. */
#include "objective/term.h"

static anticlust_status evaluate(const ac_term *term, const int32_t *labels, double work,
                                 ac_reading *reading)
{
    (void)work;
    const ac_spec *spec = term->spec;
    ac_pool pool = {0};
    int32_t *met = AC_TAKE(&pool, int32_t, spec->groups);
    AC_TRY(ac_pool_status(&pool));
    int64_t repeats = 0;
    for (const ac_rule *rule = spec->rules; rule < spec->rules + spec->rule_count; rule++) {
        int32_t count = rule->kind == ANTICLUST_AVOID ? rule->count : 0;
        for (const int32_t *item = rule->members; item < rule->members + count; item++)
            repeats += labels[*item] < 0 ? 0 : met[labels[*item]]++;
        for (const int32_t *item = rule->members; item < rule->members + count; item++)
            met[AC_MAX(0, labels[*item])] = 0;
    }
    reading->value = reading->measures[ANTICLUST_REPEATS] = (double)repeats;
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    (void)term, (void)budget;
    bounds->least = scope->rules ? (double)scope->rules->least_cost : 0;
    return ANTICLUST_OK;
}

const ac_term_kind ac_repeats_term = {
    .evaluate = evaluate, .bound = bound, .settle = ac_lower_cost};
