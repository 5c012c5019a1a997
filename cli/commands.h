/* The subcommands, and the way into one. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "base/arguments.h"

extern const command split_command, score_command, distance_command, diverse_command, merge_command;

/* Sets up signals, standard error and jansson. Each main calls it first. */
void commands_start(void);

/* If `word` is --version, prints that and finishes. */
void commands_offer_version(const char *word);

#endif
