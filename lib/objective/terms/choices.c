/* The ranks of the groups that the items chose, added up. Searches give no value to an item that is
 * left out, so they count what a place saves over none, and the term's offset makes up for that. */
#include "objective/terms/costs.h"

int32_t ac_choice_rank(const ac_term *term, int32_t item, int32_t group)
{
    const int32_t *choices = term->lists + (size_t)item * term->width;
    bool chose = false;
    for (int32_t rank = 0; rank < term->width; rank++) {
        if (choices[rank] >= 0 && choices[rank] == group)
            return term->tied ? 0 : rank;
        chose |= choices[rank] >= 0;
    }
    return !chose ? 0 : term->tied ? 1 : term->width;
}

static double cost_of(const ac_term *term, int32_t item, int32_t group)
{
    return ac_choice_rank(term, item, -1) - ac_choice_rank(term, item, group);
}

static int32_t loss_of(const ac_term *term, const int32_t *labels, int32_t item)
{
    return ac_choice_rank(term, item, labels[item]);
}

static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    (void)scope, (void)budget;
    bounds->least = -term->offset;
    bounds->greatest = 0;
    return ANTICLUST_OK;
}

const ac_term_kind ac_choices_term = {.compile = ac_costs_compile,
                                      .compile_work = ac_costs_compile_work,
                                      .cost_of = cost_of,
                                      .of_group = ac_costs_of_group,
                                      .price = ac_costs_price,
                                      .bound = bound,
                                      .loss_of = loss_of};
