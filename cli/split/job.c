#include "split/job.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "report/columns.h"
#include "report/report.h"
#include "report/wishes.h"
#include "split/result_file.h"
#include "split/summary.h"
#include "write/output.h"

#include <math.h>

outcome *job_outcome(const job *work, anticlust_result *result)
{
    const dataset *data = work->plan->data;
    own_result(result);
    outcome *found = outcome_from(work->args, result);
    found->rows = data->rows;
    found->ids = data->ids;
    found->groups = work->plan->groups;
    found->group_names = names_all(work->plan->group_names);
    found->fingerprint = work->fingerprint;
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

static void write_result(const job *work, const outcome *found)
{
    if (!argument(work->args, "json"))
        return;
    FILE *file = output_open(argument(work->args, "json"));
    result_write(file, found);
    output_close(file);
}

static void write_table(const job *work, const outcome *found)
{
    if (!work->layout || !output_wants_table(work->args))
        return;
    FILE *file = output_open(argument(work->args, "output"));
    assignment_write(file, work->layout, found);
    output_close(file);
}

static void write_reports(const job *work, const outcome *found, verdict judged)
{
    if (argument(work->args, "balance-table")) {
        FILE *file = output_open(argument(work->args, "balance-table"));
        report_balance_csv(file, work->args, work->plan, found);
        output_close(file);
    }
    if (argument(work->args, "plot")) {
        FILE *file = output_open(argument(work->args, "plot"));
        report_plot(file, work->args, work->plan, found);
        output_close(file);
    }
    if (argument(work->args, "report")) {
        FILE *file = output_open(argument(work->args, "report"));
        report_page(file, work->args, work->plan, found, judged, work->layout);
        output_close(file);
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

void job_deliver(const job *work, outcome *found)
{
    if (found->points == 0) {
        if (found->shard_total > 1 && work->plan) /* so that merge does not take it for lost */
            write_result(work, found);
        summary_fail(work->args, work->plan, found);
    }
    interrupt_cancels(NULL); /* the pictures still use the context */
    outcome_pick(found, work->args);
    if (work->plan) {
        found->wishes =
            wishes_of(work->args->context, work->plan, found, found->chosen, &found->wish_count);
        found->common =
            common_values_of(work->plan, found->front[found->chosen].labels, &found->common_count);
    }
    /* Standard output comes last, so that a reader who stops early costs no file. */
    bool piped = !argument(work->args, "output");
    write_result(work, found);
    if (!piped)
        write_table(work, found);
    verdict judged = {0};
    if (work->plan && (is_talkative() || argument(work->args, "report")))
        judged = verdict_on(work->args->context, work->plan, found->front[found->chosen].labels,
                            !interrupted());
    write_reports(work, found, judged);
    if (piped)
        write_table(work, found);
    summary_say(found, judged);
    if (work->plan && is_talkative()) {
        say_rules_kept(work->plan, found);
        report_balance(work->plan, found);
    }
}
