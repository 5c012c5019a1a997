/* Lines at the top and the end of a sheet that may not be what they would be taken for. There must
 * be a row. */
#ifndef CLI_READ_SHAPE_H
#define CLI_READ_SHAPE_H

#include "read/sheet.h"

/* ---- header.c ---- */

/* Fails on a header that is data, and on two columns with one name. Warns if it may be data. */
void check_header(const sheet *table, const dialect *how);

/* ---- totals.c ---- */

/* Fails on last rows that begin with one that is called a total or a mean, and is one. Warns if
 * only the numbers say so. `skippable` is for the file to which --skip-lines applies. */
void check_no_totals(const sheet *table, bool skippable);

/* ---- edges.c ---- */

/* Leaves out remarks under the table, and says whether there were any. */
bool drop_footer(sheet *table);

/* Warns of first or last rows that are unlike the others. */
void check_edges(const sheet *table, const dialect *how);

#endif
