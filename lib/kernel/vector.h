/* Vector types of VECTOR_BYTES bytes, which each kernel's file defines before including this. */
#ifndef AC_VECTOR_H
#define AC_VECTOR_H

#include "kernel/kernel.h"

#include <math.h>

#define VECTOR_OF(bytes) __attribute__((vector_size(bytes), aligned(4), may_alias))
#define INLINE static inline __attribute__((always_inline))

typedef double doubles VECTOR_OF(VECTOR_BYTES);
typedef float floats VECTOR_OF(VECTOR_BYTES);
typedef int64_t longs VECTOR_OF(VECTOR_BYTES);
typedef int32_t ints VECTOR_OF(VECTOR_BYTES);
typedef float half_floats VECTOR_OF(VECTOR_BYTES / 2);
typedef int32_t half_ints VECTOR_OF(VECTOR_BYTES / 2);

enum { DOUBLE_LANES = VECTOR_BYTES / 8, FLOAT_LANES = VECTOR_BYTES / 4 };

#define AT(type, address) (*(type *)(address))
#define CHOOSE(type, mask, yes, no)                                                                \
    ((type)(((mask) & (__typeof__(mask))(yes)) | (~(mask) & (__typeof__(mask))(no))))

/* Subtracting zero copies a number to every lane, and leaves even -0 as it is. */
#define SPREAD(type, value) ((value) - (type){0})

#endif
