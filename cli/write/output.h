/* Output that is written whole or not at all. One output is open at a time. */
#ifndef CLI_WRITE_OUTPUT_H
#define CLI_WRITE_OUTPUT_H

#include "base/arguments.h"

#include <stdio.h>

/* The one output that may replace an input, because it is a later version of that file. */
typedef struct {
    const char *output; /* an option's name; NULL if none may */
    const char *input;  /* an option's name; NULL for the command's FILE */
} in_place;

#define NOT_IN_PLACE ((in_place){.output = NULL})

/* Fails now, before any long work, if an OUTPUT_FILE option cannot be written, or names the same
 * file as another of them, as an INPUT_FILE option or as the command's FILE. */
void output_check_paths(const arguments *args, in_place allowed);

/* NULL and "-" are standard output. A file is written beside its place and renamed on closing. */
FILE *output_open(const char *path);

/* Fails if any write to the stream has, so single writes need no check. */
void output_close(FILE *file);

/* Fails if a write has failed so far: lets a long loop stop early. */
void output_check(FILE *file);

/* Whether a person reads the stream on a terminal. mpirun gives each rank a pseudo-terminal even
 * when its own output goes to a file, so a program under it first calls output_is_relayed. */
bool output_is_terminal(FILE *file);
void output_is_relayed(void);

/* Whether the table is written: `--json -` takes its place unless -o is given. */
bool output_wants_table(const arguments *args);

#endif
