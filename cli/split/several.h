/* Several assignments: draws, rounds, or several groups for each row. */
#ifndef CLI_SPLIT_SEVERAL_H
#define CLI_SPLIT_SEVERAL_H

#include "base/arguments.h"

typedef enum { ONE_ASSIGNMENT, DRAWS, ROUNDS, EACH } several_kind;

typedef struct {
    several_kind kind;
    int32_t count; /* 0 for one assignment */
} multiplicity;

extern const option_group several_options, scored_several_options;

/* Fails if more than one kind is asked for. */
multiplicity several_asked(const arguments *args);

/* The option's name, which is also the key in a result file; "" for one assignment. */
const char *several_key(several_kind kind);

/* Fails on options that have no meaning beside them. */
void several_check_usage(const arguments *args);

/* Rounds, or each row's groups: they belong together, as draws do not. */
static inline bool is_schedule(multiplicity asked)
{
    return asked.kind == ROUNDS || asked.kind == EACH;
}

/* How many places a row takes in the groups. */
static inline int32_t places_for_each(multiplicity asked)
{
    return asked.kind == EACH ? asked.count : 1;
}

#endif
