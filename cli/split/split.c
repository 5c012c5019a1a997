/* anticlust split */
#include "commands.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "split/job.h"
#include "write/output.h"

#include <math.h>
#include <string.h>

const option_group objective_options = {
    "The objective, which decides the rest",
    (const option[]){
        {"objective", "NAME", NULL, ONCE},
        {"within", "COL",
         "With balance, variance or kplus: match the groups among the rows of each value too.",
         ONCE},
        {"similar", "A,B",
         "Make each group alike in these features, while the others are mixed. The objective is "
         "then diversity by default.",
         REPEATABLE},
        {"diversity", "KIND", NULL, ONCE},
        {"spread-missing", "yes|no", NULL, ONCE},
        {0}}};

static const option_group search_options = {"Search",
                                            (const option[]){{"method", "NAME", NULL, ONCE},
                                                             {"restarts", "R", NULL, ONCE},
                                                             {"time", "SECONDS", NULL, ONCE},
                                                             {"deadline", "SECONDS", NULL, ONCE},
                                                             {"weights", "W1,W2", NULL, ONCE},
                                                             {"seed", "N", NULL, ONCE},
                                                             {"threads", "T", NULL, ONCE},
                                                             {"memory", "BYTES", NULL, ONCE},
                                                             {"shard", "I/N", NULL, ONCE},
                                                             {"kernel", "NAME", NULL, ONCE},
                                                             {0}}};

const option_group table_options = {
    "The table",
    (const option[]){
        {"output", "FILE", "Write the table there, not to standard output.", OUTPUT_FILE},
        {"group-column", "NAME", "The new column's name. Default: group.", ONCE},
        {"pick", "POINT",
         "The point of the front to print: knee (the default), diversity, dispersion, or its "
         "number from 1.",
         ONCE},
        {0}}};

const option_group result_options = {
    "The result",
    (const option[]){
        {"json", "FILE", "The whole result. With - it takes the table's place.", OUTPUT_FILE},
        {"report", "FILE.html", "A page that shows how the groups compare.", OUTPUT_FILE},
        {"balance-table", "FILE", "CSV: each column's n, mean and SD or counts, by group.",
         OUTPUT_FILE},
        {"plot", "FILE.svg", "A picture of the front.", OUTPUT_FILE},
        {0}}};

void split_check_usage(const arguments *args)
{
    grouping_check_usage(args);
    outcome_check_pick(args);
    const char *input = argument(args, "input");
    bool prints_input = !input || strcmp(input, "table") == 0;
    output_check_paths(args, prints_input ? (in_place){.output = "output"} : NOT_IN_PLACE);
}

static bool may_be_a_name(const sheet *table)
{
    key_buffer key = {0};
    const char *header = text_key(&key, sheet_cell(table, SHEET_HEADER, 0), false);
    return table->columns == 1 && !table->numbered && !strstr(header, "name") &&
           !text_among(header, "id|person|people|student|students|player|players|member|members|"
                               "participant|participants|guest|guests");
}

/* Nothing tells a list of names from its header, or one column from several with an odd separator.
 */
static void say_names_alone(const sheet *table, multiplicity asked)
{
    const char *header = sheet_cell(table, SHEET_HEADER, 0);
    const char *text =
        "no column is left to compare the rows by, so the groups are random within the "
        "rules; --seed gives others.";
    if (table->columns == 1 && !table->numbered)
        text = format_text("%s '%s' was taken as the header; if it is a name, give --no-header.%s",
                           text, SHOWN(header),
                           strpbrk(header, " :") ? " If it names several columns, give --separator."
                                                 : "");
    if (!is_schedule(asked) || may_be_a_name(table))
        warn("%s", text);
    else if (is_talkative())
        say_always("Note: ", "%s", text);
}

job split_prepare(const arguments *args, const dataset *data)
{
    const sheet *table = data->format == INPUT_TABLE ? data->sheet : NULL;
    /* The output would not hold all that the input did. */
    if (table && (data->leaves_lines_out || data->how.encoding))
        output_check_paths(args, NOT_IN_PLACE);
    assignment_layout *layout = NEW(assignment_layout, 1);
    *layout = assignment_plan(args, table, data->ids);
    job work = job_new(args, data);
    work.layout = layout;
    if (table && data->names_alone)
        say_names_alone(table, work.plan->several);
    return work;
}

/* Preparing the distances of a wide table takes a while, and --time covers that too. */
double split_time_left(const job *work)
{
    double time = argument_number(work->args, "time", 0);
    return fmax(time - work->plan->data->distance_seconds, time / 2);
}

void split_set_time(const job *work, double seconds)
{
    anticlust_context *context = work->args->context;
    if (argument(work->args, "time"))
        check(context, anticlust_set_number(context, "time", fmax(seconds, 1e-6)));
}

outcome *split_solve(const job *work)
{
    anticlust_context *context = work->args->context;
    anticlust_result *result;
    const dataset *data = work->plan->data;
    /* A deadline counts from the start of reading. */
    double deadline = argument_number(work->args, "deadline", 0);
    if (deadline > 0)
        check(context,
              anticlust_set_number(
                  context, "deadline",
                  fmax(deadline - data->read_seconds - data->distance_seconds, deadline / 10)));
    interrupt_cancels(context);
    const anticlust_problem *problem = work->plan->problem;
    multiplicity asked = work->plan->several;
    check_in(work->plan->data->name, context,
             asked.kind == DRAWS    ? anticlust_draw(context, problem, asked.count, &result)
             : asked.kind == ROUNDS ? anticlust_plan_rounds(context, problem, asked.count, &result)
                                    : anticlust_solve(context, problem, &result));
    return job_outcome(work, result);
}

static int run_split(const arguments *args)
{
    split_check_usage(args);
    job work = split_prepare(args, dataset_load(args));
    split_set_time(&work, split_time_left(&work));
    return job_deliver(&work, split_solve(&work));
}

const command split_command = {
    "split",
    "FILE --groups K",
    "Assign rows to groups that are each as varied as possible, and so alike.",
    (const option_group *const[]){&size_options, &rule_options, &wish_options, &objective_options,
                                  &several_options, &search_options, &table_options,
                                  &result_options, &reading_options, NULL},
    false,
    run_split};
