/* Output that is written whole or not at all. One output is open at a time. */
#ifndef CLI_WRITE_OUTPUT_H
#define CLI_WRITE_OUTPUT_H

#include "base/arguments.h"

#include <stdio.h>

/* Fails now, before any long work, if -o, --json, --report or --plot cannot be written, or names
 * the same file as another of them or as an input. `in_place` lets -o name the main input. */
void output_check_paths(const arguments *args, bool in_place);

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
