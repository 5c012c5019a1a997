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

static int32_t first_to_move(const ac_relocations *moves, int32_t from, int32_t to, int32_t *group)
{
    const ac_relocations m = *moves;
    for (int32_t u = from; u < to; u += FLOAT_LANES) {
        ints label = AT(const ints, m.label + u), choice = {0};
        floats best = SPREAD(floats, -INFINITY);
        const float *sums = m.sums + u;
        for (int32_t g = 0; g < m.groups; g++, sums += m.stride) {
            floats value = AT(const floats, sums) - m.price[g];
            ints better = (value > best) & (label != g);
            best = CHOOSE(floats, better, value, best);
            choice = CHOOSE(ints, better, SPREAD(ints, g), choice);
        }
        floats level = AT(const floats, m.own + u) - look_up_float(m.price, 32, m.label + u) +
                       (m.toll + m.temperature * AT(const floats, m.noise + u));
        unsigned moving = above_float(best, level);
        if (moving) {
            *group = choice[__builtin_ctz(moving)];
            return u + __builtin_ctz(moving);
        }
    }
    return to;
}

static bool narrow(const ac_narrowing *narrowing, float *out)
{
    const ac_narrowing n = *narrowing;
    const doubles limit = SPREAD(doubles, n.limit);
    unsigned beyond = 0;
    int32_t j = 0;
    for (; j + DOUBLE_LANES <= n.count; j += DOUBLE_LANES) {
        doubles value = n.scale * (AT(const doubles, n.values + j) -
                                   (AT(const doubles, n.centres + j) + n.centre));
        beyond |= above_double(value, limit) | above_double(-value, limit);
        AT(half_floats, out + j) = __builtin_convertvector(value, half_floats);
    }
    for (; j < n.count; j++) {
        double value = n.scale * (n.values[j] - (n.centres[j] + n.centre));
        beyond |= fabs(value) > n.limit;
        out[j] = beyond ? 0 : (float)value;
    }
    return beyond;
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
                            .narrow = narrow,
                            .first_to_move = first_to_move,
                            .project = project,
                            .first_at_most = first_at_most};
