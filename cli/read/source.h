/* A file as UTF-8 text in memory, and the options that say how to read it. */
#ifndef CLI_READ_SOURCE_H
#define CLI_READ_SOURCE_H

#include "base/arguments.h"

#include <stddef.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_CELL_BYTES = 1 << 20, MAX_FILE_GIB = 16 };

typedef struct {
    const char *name; /* for messages */
    char *text;       /* ends with its only NUL; readers cut it up in place */
    size_t length;
    bool had_mark; /* began with a byte order mark */
} source;

/* "-" is standard input. `encoding` is NULL for UTF-8. */
source source_read(const char *path, const char *encoding);

/* The second half of that, for bytes that are in memory already with a NUL after them. */
source source_decode(source file, const char *encoding);

/* Cuts off the line at `*cursor` and moves past it. NULL at the end of the text. */
char *source_next_line(char **cursor);

/* What the whole run's files have in common. */
typedef struct {
    const char *encoding;
    char separator, decimal; /* 0 where the file is to tell */
    char date_order;         /* 'd' or 'm' first, or 0 */
    bool keep_case, verbatim;
    const char **missing; /* from --missing */
    int missing_count;
} dialect;

dialect dialect_from(const arguments *args);

#endif
