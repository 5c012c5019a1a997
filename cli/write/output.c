#include "write/output.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    const char *name;
    FILE *file;
    char *temporary, *target; /* NULL unless it is to be renamed */
    void *ticket;
} current;

static bool relayed;

_Noreturn static void fail_to_write(const char *name)
{
    fail(EXIT_INPUT, "cannot write %s: %s", name, strerror(errno));
}

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* A device or a pipe cannot be replaced by renaming, and is written as it is. */
static bool is_special(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
}

/* The absolute path, with links followed, of a file that need not exist. NULL if no folder does. */
static char *resolve(const char *path)
{
    char *whole = realpath(path, NULL);
    char *folder = whole ? NULL : realpath(dirname(format_text("%s", path)), NULL);
    char *resolved = whole    ? format_text("%s", whole)
                     : folder ? format_text("%s/%s", folder, basename(format_text("%s", path)))
                              : NULL;
    free(whole);
    free(folder);
    return resolved;
}

static char *writable_target(const char *path)
{
    char *target = resolve(path);
    if (!target || access(dirname(format_text("%s", target)), W_OK | X_OK) != 0 ||
        (access(target, F_OK) == 0 && access(target, W_OK) != 0))
        fail_to_write(path);
    struct stat facts;
    errno = EISDIR;
    if (path[strlen(path) - 1] == '/' || (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)))
        fail_to_write(path);
    return target;
}

static bool is_same_file(const char *target, const char *path)
{
    const char *other = path && strcmp(path, "-") != 0 ? resolve(path) : NULL;
    return other && strcmp(target, other) == 0;
}

static void check_against_inputs(const arguments *args, const char *name, const char *target,
                                 bool in_place)
{
    bool clash = is_same_file(target, argument(args, "rules")) ||
                 is_same_file(target, argument(args, "capacities"));
    for (int i = 0; i < args->file_count && !in_place; i++)
        clash |= is_same_file(target, args->files[i]);
    if (clash)
        fail(EXIT_USAGE, "--%s would replace the input file %s; name another file", name,
             argument(args, name));
}

void output_check_paths(const arguments *args, bool in_place)
{
    static const char *const names[] = {"output", "json", "report", "plot"};
    const char *piped = !argument(args, "output") && output_wants_table(args) ? "the table" : NULL;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *path = argument(args, names[i]);
        if (path && !*path)
            fail(EXIT_USAGE, "--%s needs a file's name", names[i]);
        if (path && is_standard_output(path)) {
            if (piped)
                fail(EXIT_USAGE, "--%s and %s cannot both go to standard output", names[i], piped);
            piped = format_text("--%s", names[i]);
            continue;
        }
        struct stat facts;
        if (!path || (is_special(path) && stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode)))
            continue;
        const char *target = writable_target(path);
        check_against_inputs(args, names[i], target, in_place && i == 0);
        for (size_t j = 0; j < i; j++)
            if (is_same_file(target, argument(args, names[j])))
                fail(EXIT_USAGE, "--%s and --%s both name %s", names[j], names[i], path);
    }
}

bool output_wants_table(const arguments *args)
{
    const char *json = argument(args, "json");
    return argument(args, "output") || !json || !is_standard_output(json);
}

void output_is_relayed(void)
{
    relayed = true;
}

bool output_is_terminal(FILE *file)
{
    return file == stdout && !relayed && isatty(STDOUT_FILENO);
}

static void abandon(void *unused)
{
    (void)unused;
    if (current.file && current.file != stdout)
        fclose(current.file);
    if (current.temporary)
        unlink(current.temporary);
    memset(&current, 0, sizeof current);
}

static mode_t mode_for(const char *target)
{
    struct stat facts;
    if (stat(target, &facts) == 0)
        return facts.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_beside(const char *path)
{
    current.target = writable_target(path);
    char *temporary =
        format_text("%s/.anticlust-XXXXXX", dirname(format_text("%s", current.target)));
    interrupt_defer();
    current.ticket = own(NULL, abandon);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return NULL;
    current.temporary = temporary;
    fchmod(descriptor, mode_for(current.target)); /* some file systems have no modes */
    return fdopen(descriptor, "w");
}

FILE *output_open(const char *path)
{
    progress_clear();
    current.name = is_standard_output(path) ? "standard output" : path;
    if (is_standard_output(path) || is_special(path)) {
        current.ticket = own(NULL, abandon);
        current.file = is_standard_output(path) ? stdout : fopen(path, "w");
    } else {
        current.file = open_beside(path);
    }
    if (!current.file)
        fail_to_write(current.name);
    return current.file;
}

void output_check(FILE *file)
{
    if (ferror(file))
        fail_to_write(current.name);
}

void output_close(FILE *file)
{
    if (fflush(file) != 0 || ferror(file) || (current.temporary && fsync(fileno(file)) != 0))
        fail_to_write(current.name);
    current.file = NULL;
    if (file != stdout && fclose(file) != 0)
        fail_to_write(current.name);
    if (current.temporary && rename(current.temporary, current.target) != 0)
        fail_to_write(current.name);
    current.temporary = NULL;
    release(current.ticket);
}
