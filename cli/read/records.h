/* The first step in reading a sheet: cutting its text into records and cells. */
#ifndef CLI_READ_RECORDS_H
#define CLI_READ_RECORDS_H

#include "read/sheet.h"

/* The separator that the first lines agree on. Fails if two fit equally well. */
char records_find_separator(const source *file);

/* Every record that is not blank becomes a row; there is no header yet. */
sheet *records_cut(source file, const dialect *how);

#endif
