/* Whether a column is uneven because a rule asks for that. */
#include "base/random.h"
#include "rules/kind.h"
#include "rules/verify.h"
#include "verdict/verdict.h"

static anticlust_status hash_placements(anticlust_verdict *verdict)
{
    const ac_spec *spec = verdict->spec;
    for (int32_t r = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        if (!ac_is_placement(ac_kind_of(rule->kind)) || verdict->broken[r])
            continue;
        if (!verdict->placements)
            verdict->placements = AC_TAKE(&verdict->pool, uint64_t, spec->items);
        AC_TRY(ac_pool_status(&verdict->pool));
        for (int32_t i = 0; i < rule->count; i++)
            verdict->placements[rule->item] +=
                ac_mix(ac_hash((uint64_t)rule->kind, (uint64_t)rule->members[i]));
    }
    return ANTICLUST_OK;
}

anticlust_status ac_verdict_read_rules(anticlust_verdict *verdict)
{
    ac_findings findings = {0};
    int32_t broken;
    verdict->broken = AC_TAKE(&verdict->pool, bool, verdict->spec->rule_count);
    AC_TRY(ac_pool_status(&verdict->pool));
    anticlust_status status = ac_verify(NULL, verdict->spec, verdict->labels, &findings, &broken);
    for (int32_t i = 0; i < findings.count; i++)
        if (findings.list[i].rule >= 0)
            verdict->broken[findings.list[i].rule] = true;
    status = findings.failed ? ANTICLUST_ERROR_MEMORY : status;
    ac_findings_free(&findings);
    return status == ANTICLUST_OK ? hash_placements(verdict) : status;
}

static bool lists_one_whole_level(const ac_rule *rule, const double *values, const int32_t *totals)
{
    double level = rule->count > 0 ? values[rule->members[0]] : NAN;
    if (isnan(level) || totals[(int32_t)level] != rule->count)
        return false;
    for (int32_t i = 1; i < rule->count; i++)
        if (values[rule->members[i]] != level)
            return false;
    return true;
}

/* Whether some group's share of the rule's rows is a count that the rule forbids. */
static bool forbids_shares(const anticlust_verdict *verdict, const ac_rule *rule)
{
    for (int32_t g = 0; g < verdict->spec->groups; g++) {
        double share =
            (double)rule->count * ac_members_of(&verdict->balance, g).count / verdict->spec->items;
        if ((rule->kind == ANTICLUST_TOGETHER && rule->count > 1) ||
            (rule->kind == ANTICLUST_NO_LONE && share > 0 && share < 2) ||
            (rule->kind == ANTICLUST_QUOTA && (share < rule->least || share > rule->greatest)))
            return true;
    }
    return false;
}

/* Whether all the rows of this item's level have its placements. */
static bool level_is_placed(const anticlust_verdict *verdict, const double *values, int32_t item)
{
    for (int32_t i = 0; i < verdict->spec->items; i++)
        if (values[i] == values[item] && verdict->placements[i] != verdict->placements[item])
            return false;
    return true;
}

int32_t ac_rule_that_asks(const anticlust_verdict *verdict, const ac_judged_column *column,
                          const int32_t *totals)
{
    enum { PLACEMENTS_TRIED = 16 };
    const ac_spec *spec = verdict->spec;
    for (int32_t r = 0, tried = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        if (verdict->broken[r])
            continue;
        if (!ac_is_placement(ac_kind_of(rule->kind))) {
            if (lists_one_whole_level(rule, column->values, totals) &&
                forbids_shares(verdict, rule))
                return r;
            continue;
        }
        double level = column->values[rule->item];
        if (!isnan(level) && totals[(int32_t)level] > 1 && tried++ < PLACEMENTS_TRIED &&
            level_is_placed(verdict, column->values, rule->item))
            return r;
    }
    return -1;
}
