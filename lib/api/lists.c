/* Lists of codes, one for each item or group, as the header describes them. */
#include "api/check.h"

anticlust_status ac_check_lists(anticlust_context *context, const ac_given_lists *given)
{
    const int32_t *codes = given->codes;
    AC_NEED(context, codes);
    if (given->levels != 0)
        AC_TRY(ac_check_count(context, "levels", given->levels, ANTICLUST_MAX_ITEMS));
    const int32_t *starts = given->starts;
    for (int32_t i = 0; i < given->count; i++) {
        if (starts && (starts[0] != 0 || starts[i + 1] < starts[i]))
            return AC_FAIL(context, ARGUMENT,
                           "the lists' starts must rise from 0, and list %d's do not", i + 1);
        for (int32_t at = starts ? starts[i] : i; at < (starts ? starts[i + 1] : i + 1); at++)
            if (given->codes[at] < -1 || given->codes[at] >= given->levels)
                return AC_FAIL(
                    context, ARGUMENT,
                    "%s has the code %d, but a code is below the %d levels, or -1 for none",
                    given->of_groups ? ac_format_name("group %d", i + 1).text
                                     : ac_item_name(context, i).text,
                    given->codes[at], given->levels);
    }
    return ANTICLUST_OK;
}

anticlust_status ac_read_lists(anticlust_context *context, const ac_given_lists *given,
                               ac_pool *pool, ac_roster *by_level)
{
    AC_TRY(ac_check_lists(context, given));
    if (given->starts) {
        ac_roster lists = {given->count, (int32_t *)given->starts, (int32_t *)given->codes};
        *by_level = ac_roster_transposed(pool, &lists, given->levels);
    } else {
        *by_level = ac_roster_take(pool, given->count, given->levels);
        if (!pool->failed)
            ac_roster_fill(by_level, given->codes, given->count);
    }
    return ac_finish(context, ac_pool_status(pool));
}
