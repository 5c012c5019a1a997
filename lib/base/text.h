/* Sentences of any length, and the list of them that a result carries. */
#ifndef AC_TEXT_H
#define AC_TEXT_H

#include "base/context.h"

typedef struct {
    char *text;
    int32_t rule;
} ac_finding;

/* A failed allocation sets `failed`, and later additions do nothing. */
typedef struct {
    ac_finding *list;
    int32_t count, capacity;
    bool failed;
    bool *at_fault; /* for each group, whether a finding blames it; not owned, and may be NULL */
} ac_findings;

/* Starts a finding about a rule, or -1. Both accept NULL, for callers that need no words. */
void ac_findings_open(ac_findings *findings, int32_t rule);

/* Continues the last finding. */
void ac_findings_say(ac_findings *findings, const char *format, ...) AC_PRINTF(2);

/* Continues it with the names of the items, or of the first few and a count of the rest. */
void ac_findings_name(ac_findings *findings, const anticlust_context *context, const int32_t *items,
                      int32_t count);

void ac_findings_free(ac_findings *findings);

#define AC_NOTE(findings, ...)                                                                     \
    (ac_findings_open(findings, -1), ac_findings_say(findings, __VA_ARGS__))

#endif
