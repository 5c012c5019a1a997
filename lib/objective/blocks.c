#include "objective/blocks.h"

#include "base/order.h"

static size_t row_length(const ac_roster *blocks)
{
    return ac_whole_blocks(blocks->first[blocks->groups]) + AC_SLACK;
}

ac_block_distances ac_block_distances_take(ac_run *run, ac_pool *pool,
                                           const anticlust_distance *distance,
                                           const ac_roster *blocks, int32_t workers)
{
    int32_t items = blocks->first[blocks->groups];
    ac_block_distances between = {.run = run,
                                  .distance = distance,
                                  .blocks = blocks,
                                  .packed = ac_packed_take(pool, distance, items),
                                  .rows = AC_TAKE(pool, double, (workers * row_length(blocks)))};
    if (!pool->failed)
        ac_pack(&between.packed, distance, blocks->members, items);
    return between;
}

/* `distances` are those from the item at `place`. */
static void add_item(const ac_roster *blocks, ac_block_row row, int32_t place,
                     const double *distances)
{
    const int32_t *first = blocks->first;
    bool begins = place == first[row.block];
    for (int32_t b = row.from; b < row.to; b++) {
        double least = begins || !row.least ? INFINITY : row.least[b], sum;
        if (b == row.block) {
            sum = ac_sum_and_least(distances, first[b], place, &least) +
                  ac_sum_and_least(distances, place + 1, first[b + 1], &least);
        } else if (first[b + 1] - first[b] == 1) {
            sum = distances[first[b]];
            least = AC_MIN(least, sum);
        } else {
            sum = ac_sum_and_least(distances, first[b], first[b + 1], &least);
        }
        if (row.sums)
            row.sums[b] += row.weight * sum;
        if (row.least)
            row.least[b] = least;
    }
}

void ac_block_distances_of(const ac_block_distances *between, int32_t worker, ac_block_row row)
{
    const ac_roster *blocks = between->blocks;
    const int32_t *first = blocks->first;
    double *distances = between->rows + worker * row_length(blocks);
    for (int32_t place = first[row.block]; place < first[row.block + 1]; place++) {
        if (place > first[row.block] && ac_run_cancelled(between->run))
            return;
        ac_distance_span(between->run, between->distance, blocks->members[place], &between->packed,
                         first[row.from], first[row.to], distances);
        add_item(blocks, row, place, distances);
    }
}
