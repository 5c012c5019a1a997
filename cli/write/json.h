/* JSON through jansson, which main gives the allocator of base/memory.h: its constructors do not
 * fail, and a value need not be freed. Text from the readers is always valid UTF-8. */
#ifndef CLI_WRITE_JSON_H
#define CLI_WRITE_JSON_H

#include <jansson.h>
#include <stdio.h>

void json_use_command_memory(void);

/* null for NaN and infinity. */
json_t *json_number_or_null(double value);

/* Writes any value on one line, with no newline after it, and gives up the reference. */
void json_write(FILE *file, json_t *value);

/* A file's name and the command line need not be UTF-8, as JSON must. */
json_t *json_any_text(const char *text);

#endif
