#include "base/fail.h"

#include "base/memory.h"
#include "base/terminal.h"

#include <stdlib.h>
#include <string.h>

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

void fail(int code, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_line("anticlust: ", format, values);
    va_end(values);
    finish(code);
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
