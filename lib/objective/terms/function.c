/* A caller's function of each group's members. Nothing is known of it, so it has no bound. */
#include "objective/term.h"

/* The caller knows only the rows. */
static double call_with_rows(const ac_term *term, int32_t group, int32_t count,
                             const int32_t *places)
{
    int32_t *rows = malloc(((size_t)count + 1) * sizeof *rows);
    if (!rows) {
        ac_run_lack_memory(term->run);
        return 0;
    }
    for (int32_t i = 0; i < count; i++)
        rows[i] = places[i] % (term->spec->items / term->spec->places);
    double value = term->callback(term->user, group, count, rows);
    free(rows);
    return value;
}

static double of_group(const ac_term *term, int32_t group, int32_t count, const int32_t *items)
{
    if (term->run->bad_term)
        return 0;
    double value = term->spec->places > 1 ? call_with_rows(term, group, count, items)
                                          : term->callback(term->user, group, count, items);
    if (fabs(value) <= AC_LARGEST_VALUE)
        return value;
    ac_run_reject_term(term->run, term->name);
    return 0;
}

const ac_term_kind ac_function_term = {.of_group = of_group};
