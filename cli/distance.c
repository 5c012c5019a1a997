/* anticlust distance */
#include "commands.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "reading.h"
#include "write/csv.h"
#include "write/output.h"

static const option_group distance_options = {
    "Output", (const option[]){{"output", "FILE", "Write the matrix there, not to standard output.",
                                OUTPUT_FILE},
                               {"threads", "T", NULL, ONCE},
                               {"kernel", "NAME", NULL, ONCE},
                               {0}}};

/* A row at a time, so that no matrix is held. */
static void write_matrix(FILE *file, anticlust_context *context, const dataset *data)
{
    csv_writer csv = csv_begin(file, NULL, data->how.verbatim);
    csv_cell(&csv, "id");
    for (int32_t row = 0; row < data->rows; row++)
        csv_cell(&csv, data->ids[row]);
    csv_end_row(&csv);
    double *distances = NEW(double, data->rows);
    for (int32_t row = 0; row < data->rows; row++) {
        if (interrupted())
            finish(EXIT_INTERRUPTED);
        check_in(data->name, context,
                 anticlust_distance_row(context, data->distance, row, distances));
        csv_cell(&csv, data->ids[row]);
        for (int32_t other = 0; other < data->rows; other++)
            csv_number(&csv, distances[other]);
        csv_end_row(&csv);
        output_check(file);
    }
}

static int run_distance(const arguments *args)
{
    output_check_paths(args, NOT_IN_PLACE);
    const dataset *data = dataset_load(args);
    dataset_describe(data);
    FILE *file = output_open(argument(args, "output"));
    write_matrix(file, args->context, data);
    output_close(file);
    return EXIT_DONE;
}

const command distance_command = {
    "distance",
    "FILE",
    "Print the distances between the rows, as a matrix that --input matrix reads back.",
    (const option_group *const[]){&distance_options, &reading_options, NULL},
    false,
    run_distance};
