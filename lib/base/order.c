#include "base/order.h"

#include "base/pool.h"
#include "base/random.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, SHORT_RUN = 40, LONG_RUN = 2000 };

typedef struct {
    uint64_t key;
    int32_t index;
} entry;

/* An integer that orders as the double does. */
static uint64_t ordered_bits(double value)
{
    uint64_t bits;
    value += 0.0; /* -0 equals 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static void insertion_sort(entry *entries, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        entry moved = entries[i];
        int32_t j = i;
        for (; j > 0 && entries[j - 1].key > moved.key; j--)
            entries[j] = entries[j - 1];
        entries[j] = moved;
    }
}

/* A stable radix sort on the highest bits in which the keys differ; at most eight levels deep. */
static void radix_sort(ac_run *run, entry *entries, entry *spare, int32_t count)
{
    if (run && count > LONG_RUN && ac_run_over(run))
        return;
    if (count <= SHORT_RUN) {
        insertion_sort(entries, count);
        return;
    }
    uint64_t least = UINT64_MAX, greatest = 0;
    for (int32_t i = 0; i < count; i++) {
        least = AC_MIN(least, entries[i].key);
        greatest = AC_MAX(greatest, entries[i].key);
    }
    if (least == greatest)
        return;
    int shift = AC_MAX(0, 64 - DIGIT_BITS - __builtin_clzll(greatest - least));
    int32_t next[DIGITS + 1] = {0};
    for (int32_t i = 0; i < count; i++)
        next[((entries[i].key - least) >> shift) + 1]++;
    for (int digit = 0; digit < DIGITS; digit++)
        next[digit + 1] += next[digit];
    for (int32_t i = 0; i < count; i++)
        spare[next[(entries[i].key - least) >> shift]++] = entries[i];
    memcpy(entries, spare, (size_t)count * sizeof *entries);
    for (int32_t digit = 0, start = 0; digit < DIGITS; start = next[digit++])
        radix_sort(run, entries + start, spare, next[digit] - start);
}

anticlust_status ac_order_in_run(ac_run *run, const double *keys, int32_t count, int32_t *order)
{
    ac_pool pool = {0};
    entry *entries = AC_TAKE(&pool, entry, 2 * (size_t)count);
    if (!entries)
        return ANTICLUST_ERROR_MEMORY;
    for (int32_t i = 0; i < count; i++)
        entries[i] = (entry){ordered_bits(keys[i]), i};
    radix_sort(run, entries, entries + count, count);
    for (int32_t i = 0; i < count; i++)
        order[i] = entries[i].index;
    return ac_pool_end(&pool, ANTICLUST_OK);
}

/* Moves the values below the pivot, or not above it, to the front, without a branch to miss. */
static int32_t gather_below(double *values, int32_t from, int32_t to, double pivot, bool or_equal)
{
    int32_t end = from;
    for (int32_t i = from; i < to; i++) {
        double value = values[i];
        values[i] = values[end];
        values[end] = value;
        end += or_equal ? value <= pivot : value < pivot;
    }
    return end;
}

double ac_select(double *values, int32_t count, int32_t k)
{
    ac_random random = {0};
    int32_t from = 0, to = count;
    for (;;) {
        double pivot = values[from + ac_random_below(&random, to - from)];
        int32_t below = gather_below(values, from, to, pivot, false);
        if (k < below) {
            to = below;
        } else if (below > from) {
            from = below;
        } else {
            from = gather_below(values, from, to, pivot, true);
            if (k < from)
                return pivot;
        }
    }
}

anticlust_status ac_order_by(const double *keys, int32_t count, int32_t *order)
{
    return ac_order_in_run(NULL, keys, count, order);
}
