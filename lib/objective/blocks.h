/* Distances between blocks of items: their sum, and the least of them. */
#ifndef AC_BLOCKS_H
#define AC_BLOCKS_H

#include "base/roster.h"
#include "distance/distance.h"

typedef struct {
    ac_run *run;
    const anticlust_distance *distance;
    const ac_roster *blocks;
    int32_t singles;       /* so many of the first blocks have one item each */
    ac_packed_rows packed; /* of all the blocks' items */
    double *rows;          /* scratch for each worker */
} ac_block_distances;

ac_block_distances ac_block_distances_take(ac_run *run, ac_pool *pool,
                                           const anticlust_distance *distance,
                                           const ac_roster *blocks, int32_t workers);

/* What to do with one block's distances to the blocks from `from` up to `to`. To itself, each pair
 * counts from both ends. */
typedef struct {
    int32_t block, from, to;
    double weight, *sums; /* adds the weighted sums here, unless it is NULL */
    double *least;        /* writes the least distances here, unless it is NULL */
} ac_block_row;

void ac_block_distances_of(const ac_block_distances *between, int32_t worker, ac_block_row row);

#endif
