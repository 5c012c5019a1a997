/* How to read an input, as plain data. An option's name serves only for messages. */
#ifndef CLI_READ_SETTINGS_H
#define CLI_READ_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { INPUT_TABLE, INPUT_MATRIX, INPUT_MDGP, INPUT_FPS } input_format;

/* What the whole run's files have in common. */
typedef struct {
    const char *encoding;    /* NULL for UTF-8 */
    char separator, decimal; /* 0 where the file is to tell */
    char date_order;         /* 'd' or 'm' first, or 0 */
    bool keep_case, verbatim;
    const char **missing; /* from --missing */
    int missing_count;
} dialect;

typedef struct {
    int32_t first, last; /* from 1 */
} line_range;

typedef enum {
    /* The text is "A,B", or one column's name. */
    MARK_LISTED, /* only such columns are features */
    MARK_IGNORED,
    MARK_SIMILAR,
    MARK_RESERVED_LIST, /* for a rule or a wish, and so no feature unless it is listed */
    MARK_ASSIGNMENTS,   /* the same, and it may be the stem of numbered columns */
    /* It is one name. */
    MARK_RESERVED,
    MARK_COUNTED, /* by a rule, as categories; it need not be a column's name */
    MARK_NOMINAL,
    MARK_ASYMMETRIC,
    MARK_SETS,
    /* It is "COL=REST". */
    MARK_MATCHED,
    MARK_ORDINAL,
    MARK_WEIGHTED
} mark_kind;

typedef struct {
    mark_kind kind;
    const char *text;
    const char *option, *form; /* such as "weight" and "COL=W" */
} column_mark;

typedef struct {
    input_format format;
    dialect how;
    const line_range *skipped;
    int32_t skipped_count;
    bool no_header;
    const char *id;       /* a column's name, or NULL */
    const char *distance; /* the name of the context's, for a table */
    const column_mark *marks;
    int32_t mark_count;
    bool numbered_assignments; /* "group" may stand for group1, group2 and so on */
    bool makes_groups;         /* so that a list of names is enough */
    bool has_other_aims;       /* rules or wishes say where rows should go */
} read_settings;

#endif
