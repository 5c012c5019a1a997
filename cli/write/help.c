#include "base/arguments.h"
#include "base/memory.h"
#include "write/output.h"

#include <string.h>

enum { HELP_INDENT = 28, HELP_WIDTH = 80 };

static const char *help_of(const option *known)
{
    if (known->help)
        return format_text("%s%s", known->help, known->traits & REPEATABLE ? " Repeatable." : "");
    const char *help = library_option_field(known->name, ANTICLUST_OPTION_HELP);
    const char *usual = library_option_field(known->name, ANTICLUST_OPTION_DEFAULT);
    if (!known->value)
        return help;
    if (strcmp(library_option_field(known->name, ANTICLUST_OPTION_TYPE), "choice") == 0)
        help = format_text("%s One of %s.", help,
                           library_option_field(known->name, ANTICLUST_OPTION_RANGE));
    return *usual ? format_text("%s Default: %s.", help, usual) : help;
}

/* Lines break after a space, a comma or a bar. */
static void print_wrapped(FILE *file, const char *text)
{
    for (int used = HELP_INDENT; *text;) {
        int length = (int)strcspn(text, " ,|");
        length += text[length] == ',' || text[length] == '|';
        if (used > HELP_INDENT && used + length > HELP_WIDTH)
            used = fprintf(file, "\n%*s", HELP_INDENT, "") - 1;
        used += fprintf(file, "%.*s", length, text);
        text += length;
        if (*text == ' ' && used + 1 + (int)strcspn(text + 1, " ,|") < HELP_WIDTH)
            used += fprintf(file, " ");
        else if (*text == ' ')
            used = HELP_WIDTH;
        text += *text == ' ';
    }
    fputc('\n', file);
}

static void print_group(FILE *file, const option_group *group)
{
    fprintf(file, "\n%s:\n", group->title);
    for (const option *known = group->options; known->name; known++) {
        int used = fprintf(file, "  %s--%s%s%s", strcmp(known->name, "output") ? "" : "-o, ",
                           known->name, known->value ? " " : "", known->value ? known->value : "");
        if (used > HELP_INDENT - 2)
            used = fprintf(file, "\n") - 1;
        fprintf(file, "%*s", HELP_INDENT - used, "");
        print_wrapped(file, help_of(known));
    }
}

void print_help(const command *subcommand, const char *program)
{
    FILE *file = output_open(NULL);
    fprintf(file, "Usage: %s %s [OPTION]...\n%s\n", program, subcommand->operands,
            subcommand->purpose);
    for (const option_group *const *group = subcommand->groups; *group; group++)
        print_group(file, *group);
    print_group(file, &general_options);
    output_close(file);
}
