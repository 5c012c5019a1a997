#include "verdict/verdict.h"

#include "api/check.h"
#include "schedule/places.h"

/* With no warning and no larger difference, in SDs, nobody needs a better objective. */
static const double DIFFERENCE_THAT_MATTERS = 0.05;

static anticlust_status fill(anticlust_verdict *verdict, const int32_t *labels)
{
    if (verdict->problem->each > 1) {
        ac_places *places;
        AC_TRY(ac_places_make(verdict->problem, &verdict->pool, &places));
        verdict->problem = &places->problem;
    }
    verdict->spec = &verdict->problem->spec;
    int32_t items = verdict->spec->items, groups = verdict->spec->groups;
    int32_t *copy = AC_TAKE(&verdict->pool, int32_t, items);
    verdict->scratch = AC_TAKE(&verdict->pool, double, items);
    verdict->means = AC_TAKE(&verdict->pool, double, groups + 1);
    verdict->balance.items = items;
    verdict->balance.roster = ac_roster_take(&verdict->pool, items, groups);
    AC_TRY(ac_pool_status(&verdict->pool));
    verdict->labels = AC_COPY(copy, labels, items);
    ac_roster_fill(&verdict->balance.roster, labels, items);
    return ac_verdict_read_rules(verdict);
}

anticlust_status anticlust_verdict_new(anticlust_context *context, const anticlust_problem *problem,
                                       const int32_t *labels, anticlust_verdict **verdict)
{
    AC_BEGIN_NEW(context, verdict);
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_TRY(ac_check_assignments(context, problem, problem->each, labels));
    ac_pool pool = {0};
    anticlust_verdict *made = AC_TAKE(&pool, anticlust_verdict, 1);
    if (!made)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    made->pool = pool;
    made->problem = problem;
    anticlust_status status = fill(made, labels);
    if (status == ANTICLUST_OK)
        *verdict = made;
    else
        anticlust_verdict_free(made);
    return ac_finish(context, status);
}

void anticlust_verdict_free(anticlust_verdict *verdict)
{
    if (!verdict)
        return;
    ac_findings_free(&verdict->lines);
    ac_pool_free(&(ac_pool){verdict->pool.blocks, false});
}

static anticlust_status begin_open(anticlust_context *context, const anticlust_verdict *verdict)
{
    ac_begin(context);
    AC_NEED(context, verdict);
    if (verdict->concluded)
        return AC_FAIL(context, ARGUMENT, "the verdict is concluded, or an earlier call failed");
    return ANTICLUST_OK;
}

anticlust_status anticlust_verdict_add_column(anticlust_context *context,
                                              anticlust_verdict *verdict, const char *name,
                                              const double *values, int32_t levels,
                                              const char *const *level_names)
{
    AC_TRY(begin_open(context, verdict));
    bool dates = levels == ANTICLUST_DATES;
    levels = dates ? 0 : levels;
    AC_TRY(ac_check_column(context, values, verdict->spec->items, levels));
    for (int32_t level = 0; level_names && level < levels; level++)
        AC_NEED(context, level_names[level]);
    int32_t number = verdict->columns++;
    ac_judged_column column = {.number = number,
                               .name = name ? ac_format_name("%s", name)
                                            : ac_format_name("%d", number + 1),
                               .values = values,
                               .levels = levels,
                               .dates = dates,
                               .level_names = level_names};
    anticlust_status status = ac_judge_column(verdict, &column);
    verdict->concluded = status != ANTICLUST_OK;
    return ac_finish(context, status);
}

static bool has_groups_to_compare(const anticlust_verdict *verdict)
{
    int32_t filled = 0, largest = 0;
    for (int32_t g = 0; g < verdict->spec->groups; g++) {
        int32_t size = ac_members_of(&verdict->balance, g).count;
        filled += size > 0;
        largest = AC_MAX(largest, size);
    }
    return filled > 1 && largest > 1 && verdict->varying > 0;
}

static anticlust_status conclude(anticlust_context *context, anticlust_verdict *verdict,
                                 bool advise)
{
    bool better = false;
    if (!has_groups_to_compare(verdict))
        return ANTICLUST_OK;
    AC_TRY(ac_judge_pairs(verdict));
    if (advise &&
        (verdict->warnings.total > 0 || verdict->largest_difference > DIFFERENCE_THAT_MATTERS))
        AC_TRY(ac_balance_does_better(context, verdict->problem, verdict->labels, &better));
    return ac_verdict_write(verdict, better);
}

anticlust_status anticlust_verdict_conclude(anticlust_context *context, anticlust_verdict *verdict,
                                            int32_t advise)
{
    AC_TRY(begin_open(context, verdict));
    verdict->concluded = true;
    anticlust_context defaults = {.options = ac_default_options};
    anticlust_status status = conclude(context ? context : &defaults, verdict, advise);
    if (status != ANTICLUST_OK)
        ac_findings_free(&verdict->lines);
    ac_begin(context); /* the trial's messages are not the caller's */
    return ac_finish(context, status);
}

int32_t anticlust_verdict_lines(const anticlust_verdict *verdict)
{
    return verdict ? verdict->lines.count : 0;
}

static bool has_line(const anticlust_verdict *verdict, int32_t line)
{
    return line >= 0 && line < anticlust_verdict_lines(verdict);
}

const char *anticlust_verdict_line(const anticlust_verdict *verdict, int32_t line)
{
    return has_line(verdict, line) ? verdict->lines.list[line].text : NULL;
}

int32_t anticlust_verdict_line_kind(const anticlust_verdict *verdict, int32_t line)
{
    return has_line(verdict, line) ? verdict->kinds[line] : 0;
}

int32_t anticlust_verdict_line_column(const anticlust_verdict *verdict, int32_t line)
{
    return has_line(verdict, line) ? verdict->lines.list[line].rule : -1;
}
