/* Each reader of the command, run on bytes in memory. */
#ifndef TESTS_FUZZ_READERS_H
#define TESTS_FUZZ_READERS_H

#include <stddef.h>
#include <stdint.h>

/* Runs "table", "matrix", "mdgp", "fps", "rules" or "result", and returns the exit code that the
 * command would have. Aborts on a wrong answer, or on a code that bad input must not give. */
int run_reader(const char *name, const uint8_t *bytes, size_t size);

#endif
