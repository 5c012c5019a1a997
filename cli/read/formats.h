/* The reader of each input format. It fills in the dataset; dataset.c makes the distance from a
 * table or from bits. */
#ifndef CLI_READ_FORMATS_H
#define CLI_READ_FORMATS_H

#include "read/dataset.h"

void read_table(dataset *data, source file, const read_settings *settings);
void read_fps(dataset *data, source file, const read_settings *settings);

/* Warns of a feature that was probably not meant as one, and notes an option that may suit it. It
 * is `settled` if an option names it as a feature, and `counted` if a rule takes it as categories.
 */
void review_feature(dataset *data, const column *feature, bool settled, bool counted);

/* The same for a column of text that is no feature. */
void review_text(dataset *data, int32_t position);

/* Adds a line to the summary. */
void dataset_note(dataset *data, const char *text);

/* These give the n x n matrix, and the values above its diagonal. */
double *read_matrix(dataset *data, source file, const read_settings *settings);
double *read_mdgp(dataset *data, source file);

/* Takes the ids from a column. Fails on an empty cell and on two rows with one id. */
void ids_from_column(dataset *data, const sheet *table, int32_t position);

/* The same for a column that is known to have neither. */
void ids_take_column(dataset *data, const sheet *table, int32_t position);

void ids_from_numbers(dataset *data);

/* The first row whose cell is blank or the same as that of row `*earlier`; -1 if there is none. */
int32_t find_repeat(const dataset *data, const sheet *table, int32_t position, int32_t *earlier);

#endif
