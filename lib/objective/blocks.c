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
    while (between.singles < blocks->groups &&
           blocks->first[between.singles + 1] == between.singles + 1)
        between.singles++;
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

/* The same for a row of one item, over blocks that each have one item and the same number. */
static void add_singles(const ac_kernels *kernels, ac_block_row row, const double *distances)
{
    double own = row.sums && row.block >= row.from ? row.sums[row.block] : 0;
    if (row.sums)
        kernels->add_multiple(row.sums + row.from, distances + row.from, row.weight,
                              row.to - row.from);
    if (row.least)
        AC_COPY(row.least + row.from, distances + row.from, row.to - row.from);
    if (row.sums && row.block >= row.from)
        row.sums[row.block] = own;
    if (row.least && row.block >= row.from)
        row.least[row.block] = INFINITY;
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
        ac_block_row rest = row;
        if (AC_MAX(row.block, row.from) < AC_MIN(row.to, between->singles)) {
            ac_block_row singles = row;
            singles.to = rest.from = AC_MIN(row.to, between->singles);
            add_singles(between->distance->kernels, singles, distances);
        }
        add_item(blocks, rest, place, distances);
    }
}
