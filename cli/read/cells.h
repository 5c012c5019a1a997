/* What the readers of numbers and of categories share. */
#ifndef CLI_READ_CELLS_H
#define CLI_READ_CELLS_H

#include "base/text.h"
#include "read/column.h"

/* With a name and room for the values. */
column *column_new(const sheet *table, int32_t position, int32_t type, column_writing writing);

/* Whether a cell is blank or is one of --missing. */
bool cell_is_declared_missing(const char *cell, const dialect *how);

/* The same, or one of the usual words for that in text. */
bool cell_is_missing_text(const char *cell, const dialect *how, key_buffer *key);

/* The same with the longer list of words for a missing number. */
bool cell_is_missing_number(const char *cell, const dialect *how, key_buffer *key);

void column_set_levels(column *read, name_set *levels);
void column_set_missing(column *read, int32_t row, const char *cell);

/* Moves dates with a year of two digits back by a century, where that brings them closer together.
 */
void settle_century(const sheet *table, column *dates);

#endif
