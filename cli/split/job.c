#include "split/job.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "report/columns.h"
#include "report/report.h"
#include "report/wishes.h"
#include "split/result_file.h"
#include "split/summary.h"
#include "write/output.h"

#include <math.h>
#include <string.h>

outcome *job_outcome(const job *work, anticlust_result *result)
{
    const dataset *data = work->plan->data;
    own_result(result);
    outcome *found = outcome_from(work->args, result);
    found->rows = data->rows;
    found->ids = data->ids;
    found->groups = work->plan->groups;
    found->group_names = names_all(work->plan->group_names);
    bool *at_fault = NEW(bool, found->groups);
    for (int32_t group = 0; group < found->groups; group++)
        at_fault[group] = anticlust_result_group_at_fault(result, group);
    found->at_fault = at_fault;
    found->fingerprint = work->fingerprint;
    found->several = found->points > 0 ? work->plan->several : (multiplicity){ONE_ASSIGNMENT, 0};
    found->has_no_features = data->format == INPUT_TABLE && data->feature_count == 0;
    if (work->layout && found->several.kind == EACH)
        assignment_keep_columns(work->layout, work->plan->group_names, found);
    /* With --similar, nothing aims at these limits. */
    for (int32_t measure = 0; found->similar && measure < ANTICLUST_TOTAL; measure++)
        found->bounds[measure] = measure == ANTICLUST_DISPERSION && data->similar_distance
                                     ? found->bounds[measure]
                                     : NAN;
    found->read_seconds = data->read_seconds;
    found->distance_seconds += data->distance_seconds;
    return found;
}

void job_take_fingerprint(job *work)
{
    anticlust_context *context = work->args->context;
    if (!work->fingerprint)
        check(context,
              anticlust_problem_fingerprint(context, work->plan->problem, &work->fingerprint));
}

job job_new(const arguments *args, const dataset *data)
{
    if (argument(args, "balance-table") && data->format != INPUT_TABLE)
        fail(EXIT_USAGE, "--balance-table needs a table: %s has no columns", data->name);
    check(args->context, anticlust_set_option(args->context, "objective", objective_asked(args)));
    dataset_describe(data);
    grouping *plan = grouping_build(args, data);
    choose_compared_columns(plan);
    job work = {.args = args, .plan = plan};
    if (argument(args, "json"))
        job_take_fingerprint(&work);
    return work;
}

/* The outputs of a job, of which one is being written. */
typedef struct {
    const job *work;
    report_source shown;
    const char *option; /* that names it */
    int code;           /* EXIT_DONE, or that of a failure */
} delivery;

static void write_output(void *user)
{
    static const char reports[] = "balance-table|plot|report"; /* in the order of report_kind */
    const delivery *to = user;
    FILE *file = output_open(argument(to->work->args, to->option));
    failure why;
    if (strcmp(to->option, "json") == 0)
        result_write(file, to->shown.found);
    else if (strcmp(to->option, "output") == 0)
        assignment_write(file, to->work->layout, to->shown.found);
    else if (!report_write(file, (report_kind)text_position(to->option, reports), &to->shown, &why))
        fail_with(&why);
    output_close(file);
}

static void deliver(delivery *to, const char *option_name)
{
    const arguments *args = to->work->args;
    bool wanted = strcmp(option_name, "output") == 0 ? to->work->layout && output_wants_table(args)
                                                     : argument(args, option_name) != NULL;
    failure why;
    to->option = option_name;
    if (wanted && !attempt(write_output, to, &why)) {
        failure_print(&why);
        to->code = why.code;
    }
}

static void say_rules_kept(const grouping *plan, const outcome *found)
{
    const char *list = "";
    for (int32_t i = 0; i < plan->rule_set_count; i++)
        if (plan->rule_sets[i].wish == NO_WISH)
            list = format_text("%s%s%s", list, *list ? ", " : "", plan->rule_sets[i].text);
    if (*list && !outcome_breaks_rules(found))
        say("Every rule is kept: %s.\n", list);
}

/* Of the chosen point, or of every round. */
static void take_wishes(anticlust_context *context, report_view seen, outcome *found)
{
    int32_t count = found->several.kind == ROUNDS ? found->several.count : 1;
    wish_outcome *wishes = NEW(wish_outcome, count * seen.plan->rule_set_count);
    common_values *common = NEW(common_values, count * seen.plan->rule_set_count);
    for (size_t i = 0; i < (size_t)count; i++) {
        int32_t point = found->chosen + (int32_t)i;
        const wish_outcome *own =
            wishes_of(context, seen.plan, seen.found, point, &found->wish_count);
        const common_values *shared =
            common_values_of(seen.plan, seen.found->front[point].labels, &found->common_count);
        memcpy(wishes + i * found->wish_count, own, found->wish_count * sizeof *own);
        memcpy(common + i * found->common_count, shared, found->common_count * sizeof *shared);
    }
    found->wishes = wishes;
    found->common = common;
}

/* Advice is a search for a single split, which says nothing of a schedule. */
static verdict judge(const job *work, report_view seen, int32_t point)
{
    return verdict_on(work->args->context, seen.plan, seen.found->front[point].labels,
                      !interrupted() && !is_schedule(seen.found->several));
}

static void say_all(const job *work, const outcome *found, report_view seen, verdict judged)
{
    bool in_rounds = found->several.kind == ROUNDS;
    verdict *verdicts = NEW(verdict, in_rounds ? found->several.count : 1);
    verdicts[0] = judged;
    for (int32_t round = 1; in_rounds && is_talkative() && round < found->several.count; round++)
        verdicts[round] = judge(work, seen, round);
    summary_say(found, verdicts);
    if (!work->plan || !is_talkative())
        return;
    say_rules_kept(work->plan, found);
    if (!in_rounds)
        report_balance(seen.plan, seen.found);
}

int job_deliver(const job *work, outcome *found)
{
    const arguments *args = work->args;
    delivery to = {.work = work,
                   .shown = {.context = args->context,
                             .plan = work->plan,
                             .found = found,
                             .layout = work->layout,
                             .command = args->command_line,
                             .timed = argument(args, "time") || found->stop == ANTICLUST_STOP_TIME,
                             .verbatim = argument(args, "verbatim") != NULL}};
    if (found->points == 0) {
        if (found->shard_total > 1 && work->plan) /* so that merge does not take it for lost */
            deliver(&to, "json");
        summary_fail(args, work->plan, found);
    }
    interrupt_cancels(NULL); /* the pictures still use the context */
    outcome_pick(found, args);
    report_view seen = to.shown.seen = view_for_reports(work->plan, found);
    if (work->plan)
        take_wishes(args->context, seen, found);
    /* Standard output comes last, since its reader may be slow. */
    bool piped = !argument(args, "output");
    deliver(&to, "json");
    if (!piped)
        deliver(&to, "output");
    if (work->plan && (is_talkative() || argument(args, "report")))
        to.shown.judged = judge(work, seen, found->chosen);
    deliver(&to, "balance-table");
    deliver(&to, "plot");
    deliver(&to, "report");
    if (piped)
        deliver(&to, "output");
    if (to.code == EXIT_DONE)
        say_all(work, found, seen, to.shown.judged);
    return to.code;
}
