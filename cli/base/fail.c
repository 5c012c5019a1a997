#include "base/fail.h"

#include "base/memory.h"
#include "base/terminal.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

typedef struct open_attempt {
    struct open_attempt *outer;
    jmp_buf exit;
    void *mark; /* older than all that the step allocates */
    failure *why;
} open_attempt;

static open_attempt *innermost;
static void (*last_step)(int code) = exit;

void finish_with(void (*leave)(int code))
{
    last_step = leave;
}

void finish(int code)
{
    progress_clear();
    release_all();
    last_step(code);
    abort();
}

bool attempt(void (*step)(void *user), void *user, failure *why)
{
    open_attempt self = {.outer = innermost, .mark = allocate(0, 0), .why = why};
    innermost = &self;
    volatile bool done = false;
    if (setjmp(self.exit) == 0) {
        step(user);
        done = true;
    }
    innermost = self.outer;
    release(self.mark);
    return done;
}

void failure_print(const failure *why)
{
    if (*why->message)
        say_always("anticlust: ", "%s", why->message);
}

void fail_with(const failure *why)
{
    if (!innermost) {
        failure_print(why);
        finish(why->code);
    }
    *innermost->why = *why;
    destroy_handles_since(innermost->mark); /* now, since some lie on the stack */
    longjmp(innermost->exit, 1);
}

void fail(int code, const char *format, ...)
{
    failure why = {.code = code};
    va_list values;
    va_start(values, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started just above
    vsnprintf(why.message, sizeof why.message, format, values);
    va_end(values);
    fail_with(&why);
}

static int exit_code_of(anticlust_status status)
{
    if (status == ANTICLUST_ERROR_OPTION)
        return EXIT_USAGE;
    return status == ANTICLUST_ERROR_CANCELLED ? EXIT_INTERRUPTED : EXIT_INPUT;
}

void check_in(const char *file, const anticlust_context *context, anticlust_status status)
{
    for (const char *line = anticlust_warnings(context); *line;) {
        int length = (int)strcspn(line, "\n");
        warn("%.*s", length, line);
        line += length + (line[length] != '\0');
    }
    if (status == ANTICLUST_OK)
        return;
    int code = exit_code_of(status);
    if (file && code == EXIT_INPUT)
        fail(code, "%s: %s", file, anticlust_message(context));
    fail(code, "%s", anticlust_message(context));
}

void check(const anticlust_context *context, anticlust_status status)
{
    check_in(NULL, context, status);
}
