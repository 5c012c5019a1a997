/* Builds a kernel table from the primitives that the including file defines. */
#include "kernel/distance_loops.h"

#define NAMED(name) name##_double
#define REAL double
#define REALS doubles
#define LANES DOUBLE_LANES
#define MASK longs
#define LABELS(address) __builtin_convertvector(AT(const half_ints, address), longs)
#include "kernel/swap_loops.h"

#define NAMED(name) name##_float
#define REAL float
#define REALS floats
#define LANES FLOAT_LANES
#define MASK ints
#define LABELS(address) AT(const ints, address)
#include "kernel/swap_loops.h"

static void add_multiple(double *sums, const double *row, double factor, int32_t count)
{
    int32_t i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
        AT(doubles, sums + i) += factor * AT(const doubles, row + i);
    for (; i < count; i++)
        sums[i] += factor * row[i];
}

/* Several vectors at once hide the latency of each one's chain of additions. */
INLINE floats project_some(const ac_projection *onto, const float *point, float *score, int32_t at,
                           int vectors, floats least)
{
    floats sum[4];
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++)
        sum[i] = ((const floats *)(onto->bias + at))[i];
    const float *column = onto->columns + at;
    for (int32_t c = 0; c < onto->dimensions; c++, column += onto->stride)
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++)
            sum[i] += point[c] * ((const floats *)column)[i];
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        ((floats *)(score + at))[i] = sum[i];
        least = least_floats(least, sum[i]);
    }
    return least;
}

static float project(const ac_projection *onto, const float *point, float *score)
{
    floats least = SPREAD(floats, INFINITY);
    int32_t at = 0;
    for (; at + 3 * FLOAT_LANES < onto->count; at += 4 * FLOAT_LANES)
        least = project_some(onto, point, score, at, 4, least);
    for (; at < onto->count; at += FLOAT_LANES)
        least = project_some(onto, point, score, at, 1, least);
    return least_lane(least);
}

static int32_t first_at_most(const float *values, int32_t count, float limit)
{
    for (int32_t i = 0; i < count; i += FLOAT_LANES) {
        unsigned lanes = above_float(AT(const floats, values + i), SPREAD(floats, limit));
        if (lanes != (1U << FLOAT_LANES) - 1)
            return i + __builtin_ctz(~lanes);
    }
    return count;
}

static void tanimoto(const ac_span *span, double *out);

const ac_kernels KERNELS = {.squares = squares,
                            .roots = roots,
                            .capped = capped,
                            .partial = partial,
                            .tanimoto = tanimoto,
                            .below = below,
                            .scan_double = scan_double,
                            .scan_float = scan_float,
                            .shift_double = shift_double,
                            .shift_float = shift_float,
                            .add_double = add_double,
                            .add_float = add_float,
                            .add_multiple = add_multiple,
                            .project = project,
                            .first_at_most = first_at_most};
