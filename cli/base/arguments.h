/* The command line. Each subcommand lists its options; that list also gives its --help. */
#ifndef CLI_BASE_ARGUMENTS_H
#define CLI_BASE_ARGUMENTS_H

#include "anticlust.h"

#include <stdbool.h>

/* An option's traits, which may be joined by |. */
enum { ONCE = 0, REPEATABLE = 1, INPUT_FILE = 2, OUTPUT_FILE = 4 };

typedef struct {
    const char *name;  /* without the dashes; "output" is also -o */
    const char *value; /* what --help calls the value; NULL for a flag */
    /* NULL for one of the library's options, which is then checked, described and set on the
     * context by the library's table. As a flag it is set to "yes". */
    const char *help;
    int traits;
} option;

typedef struct {
    const char *title;
    const option *options; /* ends with a NULL name */
} option_group;

typedef struct arguments arguments;

typedef struct {
    const char *name;
    const char *operands;              /* for the usage line, as "FILE --labels COL" */
    const char *purpose;               /* one line */
    const option_group *const *groups; /* ends with NULL */
    bool many_files;
    int (*run)(const arguments *args); /* returns the exit code */
} command;

typedef struct {
    const option *option;
    const char *value;
} given_option;

struct arguments {
    anticlust_context *context; /* with the library's options set and progress attached */
    const char *command_line;   /* quoted for a shell, to reproduce the run */
    const char **files;         /* at least one */
    int file_count;
    given_option *given;
    int given_count;
};

/* Parses what follows the subcommand's name. Every subcommand takes --help and --quiet. */
const arguments *arguments_parse(const command *subcommand, const char *program, int count,
                                 char **words);

/* An option's value; "" for a flag; NULL if it was not given, or is not one of this subcommand. */
const char *argument(const arguments *args, const char *name);

/* The value that a repeatable option was given the index-th time, or NULL. */
const char *argument_at(const arguments *args, const char *name, int index);

/* Whether the option names an input file, and gives - for it. */
bool reads_standard_input(const given_option *given);

/* These fail with EXIT_USAGE unless the value is a finite number, or a whole one in the range. */
double argument_number(const arguments *args, const char *name, double absent);
int32_t argument_integer(const arguments *args, const char *name, int32_t least, int32_t greatest,
                         int32_t absent);

/* The position of the value among choices written "a|b|c"; 0 if the option was not given. */
int argument_choice(const arguments *args, const char *name, const char *choices);

/* A field of the library's option of that name. */
const char *library_option_field(const char *name, int32_t field);

/* The value given for one of the library's options, or else its default. */
const char *library_option(const arguments *args, const char *name);

extern const option_group general_options;
void print_help(const command *subcommand, const char *program);

#endif
