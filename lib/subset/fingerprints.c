/* Counts the bits that one fingerprint shares with a whole tile of others. Each bit that it has set
 * adds one slice to counters that are themselves kept as one slice for each binary digit. So the
 * cost follows the bits set, which in most fingerprints are few, and not their length. */
#include "subset/close.h"

enum { GROUP = 8, MOST_DIGITS = 32 };

/* A last slice of zeros pads the lists of bits to whole groups. */
static size_t slices_in_tile(const ac_sorted_items *sorted)
{
    return 64 * (size_t)(sorted->distance->width - 1) + 1;
}

void ac_list_bits(const ac_sorted_items *sorted, int32_t place, int32_t *bits)
{
    const anticlust_distance *distance = sorted->distance;
    const ac_word *cells =
        distance->cells + ac_block_offset(sorted->items[place], 1, distance->width);
    int32_t count = 0;
    for (int32_t word = 0; word < distance->width - 1; word++)
        for (uint64_t set = cells[(size_t)word * AC_BLOCK].bits; set; set &= set - 1)
            bits[count++] = ac_lowest(word, set);
    while (count % GROUP)
        bits[count++] = (int32_t)slices_in_tile(sorted) - 1;
}

anticlust_status ac_slice_fingerprints(ac_run *run, ac_sorted_items *sorted, ac_pool *pool)
{
    size_t each = slices_in_tile(sorted);
    sorted->slices = AC_TAKE(pool, ac_slice, (sorted->count / AC_TILE + 1) * each);
    int32_t *bits = AC_TAKE(pool, int32_t, each + GROUP);
    AC_TRY(ac_pool_status(pool));
    for (int32_t place = 0; place < sorted->count; place++) {
        if (place % AC_TILE == 0 && ac_run_cancelled(run))
            return ANTICLUST_ERROR_CANCELLED;
        ac_slice *tile = sorted->slices + place / AC_TILE * each;
        ac_list_bits(sorted, place, bits);
        for (int32_t i = 0; i < (int32_t)sorted->keys[place]; i++)
            tile[bits[i]][place % AC_TILE / 64] |= (uint64_t)1 << place % 64;
    }
    return ANTICLUST_OK;
}

/* Adds two slices to a digit, and returns what is carried to the next. */
static inline ac_slice add_two(ac_slice *digit, ac_slice a, ac_slice b)
{
    ac_slice either = a ^ b, carry = (a & b) | (either & *digit);
    *digit ^= either;
    return carry;
}

static inline void count_shared(const ac_slice *tile, const int32_t *bits, int32_t count,
                                ac_slice *digits, int digit_count)
{
    ac_slice ones = {0}, twos = {0}, fours = {0};
    for (int d = 3; d < digit_count; d++)
        digits[d] = ones;
    for (const int32_t *at = bits; at < bits + count; at += GROUP) {
        ac_slice first = add_two(&ones, tile[at[0]], tile[at[1]]);
        first = add_two(&twos, first, add_two(&ones, tile[at[2]], tile[at[3]]));
        ac_slice second = add_two(&ones, tile[at[4]], tile[at[5]]);
        second = add_two(&twos, second, add_two(&ones, tile[at[6]], tile[at[7]]));
        ac_slice carry = add_two(&fours, first, second);
        for (int d = 3; d < digit_count; d++)
            carry = add_two(&digits[d], carry, (ac_slice){0});
    }
    digits[0] = ones;
    digits[1] = twos;
    digits[2] = fours;
}

static ac_slice at_least(const ac_slice *digits, int digit_count, int32_t least)
{
    ac_slice enough = ~(ac_slice){0};
    for (int d = 0; d < digit_count; d++)
        enough = least >> d & 1 ? enough & digits[d] : enough | digits[d];
    return enough;
}

void ac_near_fingerprints(const ac_sorted_items *sorted, int32_t place, const int32_t *bits,
                          int32_t tile, double reach, uint64_t *near, double *values)
{
    const double *counts = sorted->keys + (size_t)tile * AC_TILE;
    double own = sorted->keys[place], similarity = reach < 1 ? 1 - reach : 0;
    /* The tile's first fingerprint has its fewest bits, and so needs to share the fewest. */
    double needed = (own + counts[0]) * similarity / (1 + similarity);
    int32_t least = (int32_t)(AC_MIN(own, needed) + 1 - 1e-6);
    int digit_count = 32 - __builtin_clz((unsigned)own | 4);
    ac_slice digits[MOST_DIGITS];
    count_shared(sorted->slices + tile * slices_in_tile(sorted), bits, (int32_t)own, digits,
                 digit_count);
    ac_slice enough = at_least(digits, digit_count, least);
    for (int word = 0; word < AC_TILE_WORDS; word++) {
        near[word] &= enough[word];
        for (uint64_t left = near[word]; left; left &= left - 1) {
            int32_t j = ac_lowest(word, left), shared = 0;
            for (int d = 0; d < digit_count; d++)
                shared |= (int32_t)(digits[d][word] >> (j & 63) & 1) << d;
            double either = own + counts[j] - shared;
            values[j] = either > 0 ? (either - shared) / either : 0;
        }
    }
}
