/* Finding the pairs of items that are too close. */
#ifndef AC_SUBSET_CLOSE_H
#define AC_SUBSET_CLOSE_H

#include "distance/distance.h"
#include "subset/graph.h"

/* Two items are too close if their distance is below `limit` once each one's rounding error, times
 * `doubt`, has been added to it. No error counts for more than `most_error`. */
typedef struct {
    double limit, doubt, most_error;
} ac_closeness;

/* Takes a distance that differs from the radius by rounding alone to equal it. */
ac_closeness ac_closeness_at(const anticlust_distance *distance, double radius, bool strict);

/* No pair at this distance or more is too close. */
static inline double ac_safe_from(const ac_closeness *rule)
{
    return rule->doubt < 0 ? rule->limit - 3 * rule->doubt * rule->most_error : rule->limit;
}

static inline bool ac_too_close(const ac_closeness *rule, double value, double error,
                                double other_error)
{
    double both = AC_MIN(error, rule->most_error) + AC_MIN(other_error, rule->most_error);
    return value + rule->doubt * both < rule->limit;
}

/* Pairs are judged in tiles: a band of rows against this many earlier items. */
enum { AC_BAND = 64, AC_TILE_WORDS = 2, AC_TILE = 64 * AC_TILE_WORDS };
typedef uint64_t ac_slice __attribute__((vector_size(8 * AC_TILE_WORDS)));

/* Items in rising order of a key, such that those whose keys differ much cannot be close: the bits
 * set in a fingerprint, or else the distance from an outlying item. */
typedef struct {
    const anticlust_distance *distance;
    int32_t count;
    int32_t *items;
    double *keys;
    double *errors; /* what rounding each item's cells may have done to a distance's length */
    ac_packed_rows packed;
    ac_slice *slices; /* instead of the packed rows, for Tanimoto: see ac_slice_fingerprints */
} ac_sorted_items;

anticlust_status ac_sort_items(ac_run *run, const anticlust_distance *distance,
                               const int32_t *items, int32_t count, ac_pool *pool,
                               ac_sorted_items *sorted);

/* No earlier place than this holds an item nearer than `reach` to the one at `place`. */
int32_t ac_first_in_reach(const ac_sorted_items *sorted, int32_t place, double reach);

/* A distance on a scale where the triangle inequality holds, or infinity if there is none. */
double ac_length_of(const anticlust_distance *distance, double value);
double ac_value_of_length(const anticlust_distance *distance, double length);

/* ac_distance_span in steps that watch the budget. False if it was spent before the end. */
bool ac_span_within(ac_budget *budget, const anticlust_distance *distance, int32_t item,
                    const ac_packed_rows *packed, int32_t from, int32_t to, double *out);

/* For each tile and bit, which of the tile's items have that bit. */
anticlust_status ac_slice_fingerprints(ac_run *run, ac_sorted_items *sorted, ac_pool *pool);

/* Lists the bits of the fingerprint at `place`; `bits` has room for 8 more than are set. */
void ac_list_bits(const ac_sorted_items *sorted, int32_t place, int32_t *bits);

/* Clears from `near` items of a tile that are no nearer than `reach` to the one whose bits are
 * listed, and writes the distances of those that stay. Both count from the tile's start. */
void ac_near_fingerprints(const ac_sorted_items *sorted, int32_t place, const int32_t *bits,
                          int32_t tile, double reach, uint64_t *near, double *values);

/* Builds the graph on the sorted's places, on threads, and finds the largest distance in it. If the
 * budget is spent first, the graph is left without rows. */
anticlust_status ac_find_close_pairs(const ac_sorted_items *sorted, const ac_closeness *rule,
                                     ac_budget *budget, ac_pool *pool, ac_close_graph *graph,
                                     double *largest);

#endif
