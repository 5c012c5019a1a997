/* Refusing a sheet whose first or last row is not what it would be taken for. */
#ifndef CLI_READ_SHAPE_H
#define CLI_READ_SHAPE_H

#include "read/sheet.h"

/* Fails on a header that is data, and on two columns with one name. */
void check_header(const sheet *table, bool keep_case);

/* Fails on a last row that is called a total and sums a column. There must be a row. */
void check_no_totals(const sheet *table);

#endif
