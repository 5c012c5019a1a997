/* anticlust score */
#include "commands.h"

#include "base/fail.h"
#include "base/memory.h"
#include "split/job.h"
#include "write/output.h"

#include <math.h>

static const option_group score_options = {
    "The assignment",
    (const option[]){
        {"labels", "COL",
         "The column that names each row's group; empty is left out. Or several, as A,B.", ONCE},
        {"assignment", "FILE", "Or a CSV with the columns id and group, or group1 and so on.",
         INPUT_FILE},
        {"time", "SECONDS", NULL, ONCE},
        {"seed", "N", NULL, ONCE},
        {"threads", "T", NULL, ONCE},
        {"memory", "BYTES", NULL, ONCE},

        {"kernel", "NAME", NULL, ONCE},
        {0}}};

static void write_value(csv_writer *csv, const char *name, double value)
{
    csv_cell(csv, name);
    csv_number(csv, value);
    csv_end_row(csv);
}

static void write_point(csv_writer *csv, const front_point *point, const char *ending)
{
    for (int32_t measure = 0; measure < FIRST_MEASURES; measure++)
        if (measure <= ANTICLUST_DISPERSION || !isnan(point->values[measure]))
            write_value(csv, format_text("%s%s", measure_key(measure), ending),
                        point->values[measure]);
    for (int32_t measure = 0; measure <= ANTICLUST_DISPERSION; measure++)
        if (isnan(point->values[measure]) && !isnan(point->estimates[measure]))
            write_value(csv, format_text("%s_estimate%s", measure_key(measure), ending),
                        point->estimates[measure]);
}

static void write_values(const outcome *found)
{
    FILE *file = output_open(NULL);
    csv_writer csv = csv_begin(file, NULL, false);
    fputs("measure,value\n", file);
    if (found->several.kind != ROUNDS)
        write_point(&csv, found->front, "");
    for (int32_t figure = ANTICLUST_FIGURE_REPEATS; figure < FIGURES; figure++)
        if (!isnan(found->figures[figure]))
            write_value(&csv, anticlust_name(ANTICLUST_NAMES_FIGURES, figure),
                        found->figures[figure]);
    for (int32_t round = 0; found->several.kind == ROUNDS && round < found->several.count; round++)
        write_point(&csv, &found->front[round], format_text("_%d", round + 1));
    output_close(file);
}

static int run_score(const arguments *args)
{
    if (!argument(args, "labels") == !argument(args, "assignment"))
        fail(EXIT_USAGE,
             "score needs the assignment, from either --labels COL or --assignment FILE");
    grouping_check_usage(args);
    output_check_paths(args, NOT_IN_PLACE);
    job work = job_new(args, dataset_load(args));
    anticlust_result *result;
    const grouping *plan = work.plan;
    if (plan->several.kind == ROUNDS && argument(args, "plot"))
        fail(EXIT_USAGE, "--plot draws a front, and rounds are none; --report shows the groups");
    check_in(plan->data->name, args->context,
             plan->several.kind == ROUNDS
                 ? anticlust_score_rounds(args->context, plan->problem, plan->several.count,
                                          plan->labels, &result)
                 : anticlust_score(args->context, plan->problem, plan->labels, &result));
    outcome *found = job_outcome(&work, result);
    int code = job_deliver(&work, found);
    if (output_wants_table(args))
        write_values(found);
    return code;
}

const command score_command = {
    "score",
    "FILE --labels COL",
    "Judge an assignment made elsewhere, and list the sizes and rules that it breaks.",
    (const option_group *const[]){&score_options, &scored_several_options, &size_options,
                                  &rule_options, &wish_options, &objective_options, &result_options,
                                  &reading_options, NULL},
    false,
    run_score};
