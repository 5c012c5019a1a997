/* A caller's function of each group's members. Nothing is known of it, so it has no bound. */
#include "objective/term.h"

static double of_group(const ac_term *term, int32_t group, int32_t count, const int32_t *items)
{
    if (term->run->bad_term)
        return 0;
    double value = term->callback(term->user, group, count, items);
    if (fabs(value) <= AC_LARGEST_VALUE)
        return value;
    ac_run_reject_term(term->run, term->name);
    return 0;
}

const ac_term_kind ac_function_term = {.of_group = of_group};
