/* From the command line to the readers' settings. */
#ifndef CLI_READING_H
#define CLI_READING_H

#include "base/arguments.h"
#include "read/dataset.h"

/* --input, --id, --columns, --distance and the rest, for a subcommand's list of groups. */
extern const option_group reading_options;

/* Reads args->files[0], or text that is in memory already, and fails if that does. */
dataset *dataset_load(const arguments *args);
dataset *dataset_parse(const arguments *args, source file);

/* The columns of --labels or --keep. */
int32_t *dataset_assignment_columns(const dataset *data, const arguments *args,
                                    const char *option_name, int32_t *count);

/* The column that an option names, as numbers (--score) or as names (--by). NULL if the option was
 * not given. What was taken as missing is said in the summary. */
const column *dataset_numbers(const dataset *data, const arguments *args, const char *option_name);
const column *dataset_names(const dataset *data, const arguments *args, const char *option_name);

#endif
