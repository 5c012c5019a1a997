/* The pairs that share a group although an AVOID rule lists both, once for each such rule. These
 * rules are counters, so the repair lowers the repeats and a move's test keeps them low. */
#include "objective/term.h"

anticlust_status ac_repeats_of_items(const ac_spec *spec, const int32_t *labels, int32_t *repeats)
{
    ac_pool pool = {0};
    int32_t *met = AC_TAKE(&pool, int32_t, spec->groups + 1);
    AC_TRY(ac_pool_status(&pool));
    AC_CLEAR(repeats, spec->items);
    for (int32_t r = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        const int32_t *end = rule->members + (rule->kind == ANTICLUST_AVOID ? rule->count : 0);
        for (const int32_t *item = rule->members; item < end; item++)
            met[labels[*item] + 1]++;
        for (const int32_t *item = rule->members; item < end; item++)
            repeats[*item] += labels[*item] < 0 ? 0 : met[labels[*item] + 1] - 1;
        for (const int32_t *item = rule->members; item < end; item++)
            met[labels[*item] + 1] = 0;
    }
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status evaluate(const ac_term *term, const int32_t *labels, double work,
                                 ac_reading *reading)
{
    (void)work;
    ac_pool pool = {0};
    int32_t *repeats = AC_TAKE(&pool, int32_t, term->spec->items);
    AC_TRY(ac_pool_status(&pool));
    anticlust_status status = ac_repeats_of_items(term->spec, labels, repeats);
    reading->value = 0;
    for (int32_t item = 0; item < term->spec->items; item++)
        reading->value += repeats[item] / 2.0;
    reading->measures[ANTICLUST_REPEATS] = reading->value;
    return ac_pool_end(&pool, status);
}

static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    (void)budget;
    bounds->least = scope->rules ? (double)ac_least_cost(scope->rules, term->rank) : 0;
    return ANTICLUST_OK;
}

const ac_term_kind ac_repeats_term = {.evaluate = evaluate, .bound = bound, .by_counters = true};
