/* The reader of each input format. It fills in the dataset; dataset.c makes the distance from a
 * table or from bits. */
#ifndef CLI_READ_FORMATS_H
#define CLI_READ_FORMATS_H

#include "read/dataset.h"

void read_table(dataset *data, source file, const arguments *args);
void read_fps(dataset *data, source file, const arguments *args);

/* Warns of features that were probably not meant as such, and sets `no_id_reason`. */
void review_features(dataset *data);

/* These give the n x n matrix, and the values above its diagonal. */
double *read_matrix(dataset *data, source file);
double *read_mdgp(dataset *data, source file);

/* Takes the ids from a column. Fails on an empty cell and on two rows with one id. */
void ids_from_column(dataset *data, const sheet *table, int32_t position);

/* The same for a column that is known to have neither. */
void ids_take_column(dataset *data, const sheet *table, int32_t position);

void ids_from_numbers(dataset *data);

/* The first row whose cell is blank or the same as that of row `*earlier`; -1 if there is none. */
int32_t find_repeat(const sheet *table, int32_t position, bool keep_case, int32_t *earlier);

#endif
