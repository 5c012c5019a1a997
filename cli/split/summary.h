/* The outcome in words, on standard error. */
#ifndef CLI_SPLIT_SUMMARY_H
#define CLI_SPLIT_SUMMARY_H

#include "report/verdict.h"
#include "split/outcome.h"

/* The verdict, the front, what is proved, the concordance, the findings and how the search went. */
void summary_say(const outcome *found, const verdict *verdicts); /* one, or one for each round */

/* For an outcome with no point: says why, and exits with the code for that. `plan` may be NULL. */
_Noreturn void summary_fail(const arguments *args, const grouping *plan, const outcome *found);

#endif
