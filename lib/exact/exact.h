/* Searches that prove what they find. */
#ifndef AC_EXACT_H
#define AC_EXACT_H

#include "rules/sat.h"
#include "search/search.h"

/* What a proof may assume. Where the search keeps to more than the caller asked for, such as the
 * sizes that it settled on, only the proofs that ignore all rules hold. */
enum ac_proofs { AC_NO_PROOFS, AC_PROOFS_WITHOUT_RULES, AC_ALL_PROOFS };

/* Lowers the bound on dispersion by K + 1 mutually close units, and by the pairs within blocks. */
anticlust_status ac_bound_by_cliques(ac_search *search);

/* Raises the front's last dispersion and lowers its bound, until they meet or the budget ends. */
anticlust_status ac_maximise_dispersion(ac_search *search, enum ac_proofs proofs,
                                        ac_budget *budget);

/* Can the first `separated` edges be coloured, whatever the sizes? If so, recolours some `labels`
 * to do it. Without `use_solver` it only looks for a clique. No edge may be a loop. */
anticlust_status ac_colour(const ac_graph *graph, int32_t separated, int32_t colours,
                           bool use_solver, ac_budget *budget, int32_t *labels,
                           enum ac_feasibility *feasibility);

/* The same for two groups, with their sizes and no other rule: 2-colouring, then subset sum. */
anticlust_status ac_split_in_two(const ac_rules *rules, const ac_graph *graph, int32_t separated,
                                 int32_t *labels, enum ac_feasibility *feasibility);

/* Finds the whole front of up to 22 units, among the partitions that meet these ranks of wishes
 * best, and says in `whole` if it did. With wishes it replaces the front, `start` and the cost that
 * the rules allow. */
anticlust_status ac_enumerate(ac_search *search, const ac_wishes *wishes, ac_rules *rules,
                              int32_t *start, ac_budget *budget, bool *whole);

/* Whether the groups are pairs, with perhaps one row over, and any two rows either may or may not
 * form one. If so, the second finds the ends of the front on a model, and bounds them. */
bool ac_makes_pairs(const ac_rules *rules, const ac_objective *objective);
anticlust_status ac_match_pairs(ac_search *search, ac_budget *budget, ac_merit *bound);

#endif
