/* The main input, in any of its formats: ids, typed features and the distance between rows. */
#ifndef CLI_READ_DATASET_H
#define CLI_READ_DATASET_H

#include "base/fail.h"
#include "read/column.h"

typedef struct {
    const char *name; /* of the file */
    input_format format;
    dialect how;
    bool leaves_lines_out; /* the file has more than the header and the rows */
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
    const char **notes; /* on how columns were read, and on options that may suit them */
    int32_t note_count;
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

/* Reads the text or, if that is NULL, the file of that name. It gives the context the ids, and
 * makes the distance. NULL on failure. */
dataset *dataset_from(anticlust_context *context, const read_settings *settings, source file,
                      failure *why);

/* An empty set that compares texts as this input's ids are compared. */
name_set *dataset_new_id_set(const dataset *data);

/* The position in the sheet of the column that an option names. Fails with the nearest match. */
int32_t dataset_column(const dataset *data, const char *option_name, const char *name);

/* The same for "A,B,C", unless that is one column's name. */
int32_t *dataset_columns(const dataset *data, const char *option_name, const char *list,
                         int32_t *count);

/* The same for assignments. If they are `numbered`, "group" also names group1, group2 and so on. */
int32_t *dataset_columns_or_stem(const dataset *data, const char *option_name, const char *name,
                                 bool numbered, int32_t *count);

/* Reads a column in this way, unless --sets names it. */
const column *dataset_read(const dataset *data, int32_t position,
                           column *(*read)(const sheet *, int32_t, const dialect *));

/* The same for an option's "COL=REST". */
int32_t dataset_column_with_value(const dataset *data, const char *option_name, const char *form,
                                  const char *text, const char **rest);

/* The categories of the column of that name or else, for "A+B", of the columns' combinations. */
const column *dataset_categories(const dataset *data, const char *option_name, const char *name);

/* Says what was read: the rows, the id, each column's type and what was taken as missing. */
void dataset_describe(const dataset *data);

/* Says which spellings were taken as missing in a column that is not a feature. */
void describe_missing(const column *read);

#endif
