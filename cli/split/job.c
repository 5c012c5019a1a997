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

static void write_reports(const job *work, const outcome *found, report_view seen, verdict judged)
{
    if (argument(work->args, "balance-table")) {
        FILE *file = output_open(argument(work->args, "balance-table"));
        report_balance_csv(file, work->args, seen.plan, seen.found);
        output_close(file);
    }
    if (argument(work->args, "plot")) {
        FILE *file = output_open(argument(work->args, "plot"));
        report_plot(file, work->args, work->plan, found);
        output_close(file);
    }
    if (argument(work->args, "report")) {
        FILE *file = output_open(argument(work->args, "report"));
        report_page(file, work->args, &(page_source){found, seen, judged, work->layout});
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

void job_deliver(const job *work, outcome *found)
{
    if (found->points == 0) {
        if (found->shard_total > 1 && work->plan) /* so that merge does not take it for lost */
            write_result(work, found);
        summary_fail(work->args, work->plan, found);
    }
    interrupt_cancels(NULL); /* the pictures still use the context */
    outcome_pick(found, work->args);
    report_view seen = view_for_reports(work->plan, found);
    if (work->plan)
        take_wishes(work->args->context, seen, found);
    /* Standard output comes last, so that a reader who stops early costs no file. */
    bool piped = !argument(work->args, "output");
    write_result(work, found);
    if (!piped)
        write_table(work, found);
    verdict judged = {0};
    if (work->plan && (is_talkative() || argument(work->args, "report")))
        judged = judge(work, seen, found->chosen);
    write_reports(work, found, seen, judged);
    if (piped)
        write_table(work, found);
    say_all(work, found, seen, judged);
}
