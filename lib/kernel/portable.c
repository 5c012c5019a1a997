/* Plain lane-by-lane primitives, for any processor. */
#define VECTOR_BYTES 16
#define KERNELS ac_kernels_portable
#include "kernel/vector.h"

INLINE doubles least_doubles(doubles a, doubles b)
{
    return (doubles){AC_MIN(a[0], b[0]), AC_MIN(a[1], b[1])};
}

INLINE floats least_floats(floats a, floats b)
{
    return CHOOSE(floats, a < b, a, b);
}

INLINE float least_lane(floats a)
{
    return AC_MIN(AC_MIN(a[0], a[1]), AC_MIN(a[2], a[3]));
}

INLINE doubles root_doubles(doubles a)
{
    return (doubles){sqrt(a[0]), sqrt(a[1])};
}

INLINE unsigned above_double(doubles a, doubles b)
{
    return (a[0] > b[0]) | (a[1] > b[1]) << 1;
}

INLINE unsigned above_float(floats a, floats b)
{
    ints bits = (a > b) & (ints){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

INLINE doubles look_up_double(const double *table, int32_t size, const int32_t *index)
{
    (void)size;
    return (doubles){table[index[0]], table[index[1]]};
}

INLINE floats look_up_float(const float *table, int32_t size, const int32_t *index)
{
    (void)size;
    return (floats){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

INLINE longs count_bits(longs a)
{
    return (longs){__builtin_popcountll(a[0]), __builtin_popcountll(a[1])};
}

#include "kernel/loops.h"

static void tanimoto(const ac_span *span, double *out)
{
    tanimoto_counting(span, out, count_bits);
}
