/* The main input, in any of its formats: ids, typed features and the distance between rows. */
#ifndef CLI_READ_DATASET_H
#define CLI_READ_DATASET_H

#include "read/column.h"

typedef enum { INPUT_TABLE, INPUT_MATRIX, INPUT_MDGP, INPUT_FPS } input_format;

typedef struct {
    const char *name; /* of the file */
    input_format format;
    dialect how;
    int32_t rows;
    const char *const *ids; /* distinct */
    int32_t id_column;      /* in the sheet; -1 if the ids come from elsewhere */
    bool numbered;          /* the ids are row numbers */
    /* Where there is no id column: why the likeliest one is not, or NULL. */
    const char *no_id_reason;

    /* A table's cells. For FPS, each line's fields, under the headers "1" (the fingerprint, left
     * empty), "2" (the id), "3" and so on. NULL for a matrix and for MDGP. */
    const sheet *sheet;
    column **features; /* of a table */
    int32_t feature_count;
    const bool *lists_values; /* for each column of a table, whether --sets names it */
    const char **passed_over; /* the text columns left out because their values all differ */
    int32_t passed_over_count;
    bool names_alone; /* there is no feature, and no option that says where a row should go */

    const uint8_t *bits; /* of FPS: `bytes` for each row */
    int32_t bytes;
    int32_t groups; /* of MDGP, with each group's limits */
    const int32_t *least, *greatest;

    anticlust_distance *distance;
    anticlust_distance
        *similar_distance;     /* of the features of --similar, if there are others too */
    const char *distance_name; /* "gower" and so on, or "given" */
    double read_seconds, distance_seconds;
} dataset;

/* --input, --id, --columns, --distance and the rest, for a subcommand's list of groups. */
extern const option_group reading_options;

/* Reads args->files[0], gives the context the ids, and makes the distance. A column named by
 * a rule that says where rows go, or by --labels, --score or --by, is not a feature. */
dataset *dataset_load(const arguments *args);

/* The same from text in memory. */
dataset *dataset_parse(const arguments *args, source file);

/* The position in the sheet of the column that an option names. Fails with the nearest match. */
int32_t dataset_column(const dataset *data, const char *option_name, const char *name);

/* The same for "A,B,C", unless that is one column's name. */
int32_t *dataset_columns(const dataset *data, const char *option_name, const char *list,
                         int32_t *count);

/* The same for --labels or --keep. Beside --rounds or --each, "group" also names group1, group2 and
 * so on. */
int32_t *dataset_assignment_columns(const dataset *data, const arguments *args,
                                    const char *option_name, int32_t *count);

/* Reads a column in this way, unless --sets names it. */
const column *dataset_read(const dataset *data, int32_t position,
                           column *(*read)(const sheet *, int32_t, const dialect *));

/* The same for an option's "COL=REST". */
int32_t dataset_column_with_value(const dataset *data, const given_option *given,
                                  const char **rest);

/* The categories of the column of that name or else, for "A+B", of the columns' combinations. */
const column *dataset_categories(const dataset *data, const char *option_name, const char *name);

/* The column that an option names, as numbers (--score) or as names (--by). NULL if the option was
 * not given. What was taken as missing is said in the summary. */
const column *dataset_numbers(const dataset *data, const arguments *args, const char *option_name);
const column *dataset_names(const dataset *data, const arguments *args, const char *option_name);

/* Says what was read: the rows, the id, each column's type and what was taken as missing. */
void dataset_describe(const dataset *data);

/* Says which spellings were taken as missing in a column that is not a feature. */
void describe_missing(const column *read);

#endif
