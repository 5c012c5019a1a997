/* A file as UTF-8 text in memory. */
#ifndef CLI_READ_SOURCE_H
#define CLI_READ_SOURCE_H

#include "anticlust.h"
#include "read/settings.h"

#include <stddef.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_CELL_BYTES = 1 << 20, MAX_FILE_GIB = 16, MAX_LINE_MIB = 128 };

typedef struct {
    const char *name; /* for messages */
    char *text;       /* ends with its only NUL; readers cut it up in place */
    size_t length;
    bool had_mark; /* began with a byte order mark */
} source;

/* "-" is standard input. `encoding` is NULL for UTF-8. A stream `of_rows` is refused as soon as it
 * passes the limit on rows or on a line. */
source source_read(const char *path, const char *encoding, bool of_rows);

/* The second half of that, for bytes that are in memory already with a NUL after them. */
source source_decode(source file, const char *encoding);

/* Cuts off the line at `*cursor` and moves past it. NULL at the end of the text. */
char *source_next_line(char **cursor);

/* Empties these lines, so that the others keep their numbers. */
void source_skip_lines(source *file, const line_range *ranges, int32_t count);

#endif
