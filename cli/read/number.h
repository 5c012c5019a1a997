/* Numbers and dates as people write them. */
#ifndef CLI_READ_NUMBER_H
#define CLI_READ_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Reads a sign, digits with a decimal `mark` and an exponent, correctly rounded. Returns where the
 * number ends, or NULL if there is none or it is beyond a double. */
const char *number_scan(const char *text, char mark, double *value);

/* A whole cell, which may also have thousands separators, a percent or currency sign, and an
 * accountant's brackets. `*sign` is the code point of that sign, or 0. */
bool number_parse(const char *text, char mark, double *value, int32_t *sign);

/* The same with a decimal point or, failing that, a comma. */
bool number_parse_either(const char *text, double *value);

/* Days since 1970. `order` is 'd' or 'm': which comes first in 01/02/2024. */
bool date_parse(const char *text, char order, double *days);
int date_year(double days);

/* Whether a spreadsheet would run the text, once any leading apostrophes are gone. */
bool is_formula(const char *text);

#endif
