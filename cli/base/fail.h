/* Ending the command. Nothing in cli/ returns an error: it calls fail, which does not return. */
#ifndef CLI_BASE_FAIL_H
#define CLI_BASE_FAIL_H

#include "anticlust.h"

enum {
    EXIT_DONE = 0,
    EXIT_INPUT = 1, /* bad input or a failed write */
    EXIT_USAGE = 2,
    EXIT_IMPOSSIBLE = 3,
    EXIT_NOT_FOUND = 4,
    EXIT_INTERRUPTED = 130
};

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

/* Prints one terminal-safe line, and finishes. */
PRINTF_LIKE(2) _Noreturn void fail(int code, const char *format, ...);

/* Releases all that base/memory.h holds, unfinished output files included, and exits. */
_Noreturn void finish(int code);

/* Replaces exit as the last step of finish, for MPI and the fuzzers. It must not return. */
void finish_with(void (*leave)(int code));

/* Wraps a library call: prints its warnings, and fails with its message unless it worked. */
void check(const anticlust_context *context, anticlust_status status);

/* The same, with the message put down to a file. */
void check_in(const char *file, const anticlust_context *context, anticlust_status status);

#endif
