/* Can the rules be kept? These may prove that they cannot. */
#ifndef AC_DECIDE_H
#define AC_DECIDE_H

#include "base/graph.h"
#include "rules/rules.h"
#include "rules/sat.h"

/* Counting arguments, in about linear time. Gives the reason as a finding, unless that is NULL. */
anticlust_status ac_refute(const ac_rules *rules, ac_budget *budget, ac_findings *findings,
                           bool *refuted);

/* Asks the SAT solver for labels that also part the first `separated` edges of `close`, which may
 * be NULL. Wishes are left out, but for counters that may cost nothing. */
anticlust_status ac_decide(const ac_rules *rules, const ac_graph *close, int32_t separated,
                           ac_budget *budget, int32_t *labels, enum ac_feasibility *feasibility);

/* The graph of the units that an APART rule parts, or of as many as fit in a quick search. */
anticlust_status ac_apart_graph(const ac_rules *rules, ac_pool *pool, ac_graph *graph);

/* For rules that were proved impossible: adds a finding for each of a small set that conflict. */
anticlust_status ac_explain_conflict(ac_run *run, const ac_spec *spec, ac_findings *findings);

#endif
