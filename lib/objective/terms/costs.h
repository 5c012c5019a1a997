/* What the kinds of term have in common whose value is minus the sum of their `cost_of`. */
#ifndef AC_COSTS_H
#define AC_COSTS_H

#include "objective/term.h"

double ac_costs_of_group(const ac_term *term, int32_t group, int32_t count, const int32_t *items);
anticlust_status ac_costs_compile(const ac_term *term, const ac_layout *layout, ac_model *model);
double ac_costs_compile_work(const ac_term *term, double units, double blocks, double items);
double ac_costs_price(const ac_term *term, ac_partition *partition, const ac_move *move);

#endif
