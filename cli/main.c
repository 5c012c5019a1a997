#include "commands.h"

#include "base/blas.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "write/output.h"

#include <string.h>

static const command *const commands[] = {&split_command, &score_command, &distance_command,
                                          &diverse_command, &merge_command};
enum { COMMANDS = sizeof commands / sizeof(const command *) };

static void print_overview(FILE *file)
{
    fputs("Usage: anticlust COMMAND FILE [OPTION]...\n"
          "Split rows into groups that are each as varied as possible, and so alike.\n\n",
          file);
    for (int i = 0; i < COMMANDS; i++)
        fprintf(file, "  anticlust %s %s\n      %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->purpose);
    fputs("\nFILE may be - for standard input. 'anticlust COMMAND --help' lists the options,\n"
          "and 'anticlust --version' gives the version.\n",
          file);
}

static const command *find_command(const char *name)
{
    const char *names[COMMANDS];
    for (int i = 0; i < COMMANDS; i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        names[i] = commands[i]->name;
    }
    const char *hint = text_suggestion(name, names, COMMANDS);
    fail(EXIT_USAGE, "there is no command '%s'%s", SHOWN(name),
         *hint ? hint : "; see 'anticlust --help'");
}

int main(int count, char **words)
{
    blas_loaded();
    commands_start();
    if (count < 2) {
        print_overview(stderr);
        finish(EXIT_USAGE);
    }
    commands_offer_version(words[1]);
    if (text_among(words[1], "--help|-h|help")) {
        FILE *file = output_open(NULL);
        print_overview(file);
        output_close(file);
        finish(EXIT_DONE);
    }
    const command *chosen = find_command(words[1]);
    const char *program = format_text("anticlust %s", chosen->name);
    int code = chosen->run(arguments_parse(chosen, program, count - 2, words + 2));
    finish(code == EXIT_DONE && interrupted() ? EXIT_INTERRUPTED : code);
}
