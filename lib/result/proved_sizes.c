#include "result/proved_sizes.h"

anticlust_status ac_proved_sizes_set(anticlust_result *result, const int32_t *least,
                                     const int32_t *greatest)
{
    int32_t groups = result->groups;
    result->pool.failed = false; /* an earlier failure lost nothing */
    int32_t *copy = AC_TAKE(&result->pool, int32_t, 2 * (size_t)groups);
    AC_TRY(ac_pool_status(&result->pool));
    result->least = AC_COPY(copy, least, groups);
    result->greatest = memcpy(copy + groups, greatest, (size_t)groups * sizeof *copy);
    return ANTICLUST_OK;
}

/* Where items may be left out, any slack in the limits changes how many are placed. */
static bool has_slack(const ac_spec *spec)
{
    return memcmp(spec->least, spec->greatest, (size_t)spec->groups * sizeof *spec->least) != 0;
}

/* A group cannot reach a limit of its own if the others could not then hold the rest. */
static bool allows_others(const ac_spec *spec, const int32_t *least, const int32_t *greatest)
{
    if (ac_leaves_out(spec) && has_slack(spec))
        return true;
    int64_t needed = 0, room = 0;
    for (int32_t g = 0; g < spec->groups; g++) {
        needed += spec->least[g];
        room += spec->greatest[g];
    }
    int64_t placed = AC_MIN(spec->items, room);
    for (int32_t g = 0; g < spec->groups; g++) {
        int64_t smallest = AC_MAX(spec->least[g], placed - (room - spec->greatest[g]));
        int64_t largest = AC_MIN(spec->greatest[g], placed - (needed - spec->least[g]));
        if (smallest < least[g] || largest > greatest[g])
            return true;
    }
    return false;
}

static anticlust_status record(anticlust_result *result, const ac_spec *spec, const int32_t *least,
                               const int32_t *greatest)
{
    return allows_others(spec, least, greatest) ? ac_proved_sizes_set(result, least, greatest)
                                                : ANTICLUST_OK;
}

anticlust_status ac_proved_for_shares(anticlust_result *result, const ac_spec *spec)
{
    ac_pool pool = {0};
    int32_t *down = AC_TAKE(&pool, int32_t, 3 * (size_t)spec->groups);
    AC_TRY(ac_pool_status(&pool));
    int32_t *up = down + spec->groups, *rounded = up + spec->groups;
    anticlust_status status = ac_share_out(spec, down, up, rounded);
    if (status == ANTICLUST_OK)
        status = record(result, spec, down, up);
    return ac_pool_end(&pool, status);
}

anticlust_status ac_proved_for_range(anticlust_result *result, const ac_spec *spec, int32_t least,
                                     int32_t greatest)
{
    ac_pool pool = {0};
    int32_t *low = AC_TAKE(&pool, int32_t, 2 * (size_t)spec->groups);
    AC_TRY(ac_pool_status(&pool));
    int32_t *high = low + spec->groups;
    for (int32_t g = 0; g < spec->groups; g++) {
        low[g] = least;
        high[g] = greatest;
    }
    return ac_pool_end(&pool, record(result, spec, low, high));
}

bool ac_proved_sizes_cover(const anticlust_result *result, const int32_t *labels, int32_t *sizes)
{
    if (!result->least)
        return true;
    AC_CLEAR(sizes, result->groups);
    int32_t more_placed = 0;
    for (int32_t i = 0; i < result->items; i++) {
        more_placed += (labels[i] >= 0) - (result->points[0].labels[i] >= 0);
        if (labels[i] >= 0)
            sizes[labels[i]]++;
    }
    for (int32_t g = 0; g < result->groups; g++)
        if (sizes[g] < result->least[g] || sizes[g] > result->greatest[g])
            return false;
    return more_placed == 0;
}

anticlust_status ac_proved_sizes_intersect(anticlust_result *result, const anticlust_result *other)
{
    if (!other->least)
        return ANTICLUST_OK;
    if (!result->least)
        return ac_proved_sizes_set(result, other->least, other->greatest);
    for (int32_t g = 0; g < result->groups; g++) {
        result->least[g] = AC_MAX(result->least[g], other->least[g]);
        result->greatest[g] = AC_MIN(result->greatest[g], other->greatest[g]);
    }
    return ANTICLUST_OK;
}
