/* An outcome as JSON, in format 1. */
#ifndef CLI_SPLIT_RESULT_FILE_H
#define CLI_SPLIT_RESULT_FILE_H

#include "read/source.h"
#include "split/outcome.h"

#include <stdio.h>

enum { RESULT_FORMAT = 1 };

void result_write(FILE *file, const outcome *found);

/* Fails on a damaged file and on another format. A missing fingerprint is read as 0. */
outcome *result_parse(source file);

/* Covers what a merge relies on, and not how the JSON is laid out. Every reader of format 1
 * computes it, so it can cover no further key. */
uint64_t result_checksum(const outcome *found);

/* Covers the totals and the proved sizes too. */
uint64_t result_extra_checksum(const outcome *found);

#endif
