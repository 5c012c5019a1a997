/* anticlust score */
#include "commands.h"

#include "base/fail.h"
#include "split/job.h"
#include "write/output.h"

#include <math.h>

static const option_group score_options = {
    "The assignment",
    (const option[]){
        {"labels", "COL", "The column that names each row's group; empty is left out.", ONCE},
        {"assignment", "FILE", "Or a CSV with the columns id and group, for any input.",
         INPUT_FILE},
        {"seed", "N", NULL, ONCE},
        {"threads", "T", NULL, ONCE},
        {"memory", "BYTES", NULL, ONCE},

        {"kernel", "NAME", NULL, ONCE},
        {0}}};

static void write_values(const front_point *point)
{
    FILE *file = output_open(NULL);
    csv_writer csv = csv_begin(file, NULL, false);
    fputs("measure,value\n", file);
    for (int32_t measure = 0; measure < FIRST_MEASURES; measure++) {
        if (measure > ANTICLUST_DISPERSION && isnan(point->values[measure]))
            continue;
        csv_cell(&csv, measure_key(measure));
        csv_number(&csv, point->values[measure]);
        csv_end_row(&csv);
    }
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
    check_in(work.plan->data->name, args->context,
             anticlust_score(args->context, work.plan->problem, work.plan->labels, &result));
    outcome *found = job_outcome(&work, result);
    job_deliver(&work, found);
    if (output_wants_table(args))
        write_values(found->front);
    return EXIT_DONE;
}

const command score_command = {
    "score",
    "FILE --labels COL",
    "Judge an assignment made elsewhere, and list the sizes and rules that it breaks.",
    (const option_group *const[]){&score_options, &size_options, &rule_options, &wish_options,
                                  &objective_options, &result_options, &reading_options, NULL},
    false,
    run_score};
