/* Distances, computed on demand or read from a stored matrix. */
#ifndef AC_DISTANCE_H
#define AC_DISTANCE_H

#include "base/run.h"
#include "data/table.h"
#include "kernel/kernel.h"

/* A cell of a block: a number, or for Tanimoto 64 bits. */
typedef union {
    double real;
    uint64_t bits;
} ac_word;

struct anticlust_distance {
    ac_pool pool;
    int32_t items, metric, scale;
    const ac_kernels *kernels;

    /* The table that it was made from, if any, without the columns of weight 0. */
    int32_t column_count;
    ac_column *columns; /* their `cells` are gone: read ac_raw_cell */
    ac_word *raw;

    /* What the kernels read; often the raw cells themselves. */
    int32_t width;
    ac_word *cells;
    ac_column_scaling *scalings;
    bool partial;    /* some pairs leave a column out */
    bool has_sets;   /* some columns' cells list several values */
    double constant; /* see ac_kernels */

    double *matrix; /* items x items, or NULL */
    anticlust_distance_callback callback;
    void *user;
};

static inline size_t ac_block_offset(int32_t row, int32_t column, int32_t width)
{
    return ((size_t)(row / AC_BLOCK) * (size_t)width + (size_t)column) * AC_BLOCK + row % AC_BLOCK;
}

static inline size_t ac_whole_blocks(int32_t rows)
{
    return ((size_t)rows + AC_BLOCK - 1) / AC_BLOCK * AC_BLOCK;
}

static inline double ac_raw_cell(const anticlust_distance *distance, int32_t row, int32_t column)
{
    return distance->raw[ac_block_offset(row, column, distance->column_count)].real;
}

/* Some items, laid out for the kernels. */
typedef struct {
    const int32_t *items; /* NULL for all the items in order */
    ac_word *cells;
} ac_packed_rows;

static inline ac_packed_rows ac_all_rows(const anticlust_distance *distance)
{
    return (ac_packed_rows){NULL, distance->cells};
}

ac_packed_rows ac_packed_take(ac_pool *pool, const anticlust_distance *distance, int32_t capacity);

/* `packed` keeps using `items`. */
void ac_pack(ac_packed_rows *packed, const anticlust_distance *distance, const int32_t *items,
             int32_t count);

/* Packs one place again, after its item has changed. */
void ac_repack(ac_packed_rows *packed, const anticlust_distance *distance, int32_t place);

/* Writes the distance from `item` to the j-th packed row at out[j], for j in [from, to). It may
 * write the rest of the blocks that hold `from` and `to` too. */
void ac_distance_span(ac_run *run, const anticlust_distance *distance, int32_t item,
                      const ac_packed_rows *packed, int32_t from, int32_t to, double *out);

/* The counted work of one distance in a long span. */
double ac_distance_work(const anticlust_distance *distance);

/* Fill a zeroed distance. On failure the caller still frees its pool. */
anticlust_status ac_distance_of_table(ac_run *run, anticlust_distance *distance,
                                      const anticlust_table *table);
anticlust_status ac_distance_of_bits(anticlust_distance *distance, int32_t bytes,
                                     const uint8_t *bits);
anticlust_status ac_distance_of_matrix(anticlust_context *context, anticlust_distance *distance,
                                       const double *values, bool condensed);

/* Sets the constant that pairs with no column in common get, and warns of them. */
anticlust_status ac_settle_undefined_pairs(ac_run *run, anticlust_distance *distance);

/* Writes every distance, on threads. */
anticlust_status ac_distance_fill(ac_run *run, const anticlust_distance *distance, double *out,
                                  bool condensed);

/* A distance in the pool whose items are those of `source`, so many times over. It borrows from
 * `source`. NULL if the pool has failed. */
anticlust_distance *ac_distance_repeated(ac_pool *pool, const anticlust_distance *source,
                                         int32_t times);

/* Gives `distance` a matrix that lives in `pool`, unless it has one. */
anticlust_status ac_distance_store(ac_run *run, anticlust_distance *distance, ac_pool *pool);

#endif
