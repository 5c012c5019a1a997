/* Checked allocation. A pool owns many arrays: take them all, test `failed` once, free them once.
 */
#ifndef AC_POOL_H
#define AC_POOL_H

#include "base/context.h"

#include <string.h>

/* Vector kernels may read this many elements past the end of an array. */
enum { AC_SLACK = 48 };

typedef struct {
    struct ac_pool_block *blocks;
    bool failed;
} ac_pool;

/* Zeroed, aligned to a cache line, and followed by AC_SLACK spare elements. */
void *ac_pool_take(ac_pool *pool, size_t count, size_t size) __attribute__((malloc));
void ac_pool_free(ac_pool *pool);

/* Moves the arrays of `other` into `pool`. */
void ac_pool_adopt(ac_pool *pool, ac_pool *other);

#define AC_TAKE(pool, type, count) ((type *)ac_pool_take(pool, (size_t)(count), sizeof(type)))
#define AC_COPY(target, source, count) memcpy(target, source, (size_t)(count) * sizeof *(target))
#define AC_CLEAR(array, count) memset(array, 0, (size_t)(count) * sizeof *(array))

static inline anticlust_status ac_pool_status(const ac_pool *pool)
{
    return pool->failed ? ANTICLUST_ERROR_MEMORY : ANTICLUST_OK;
}

/* Frees the pool and passes a status on. */
static inline anticlust_status ac_pool_end(ac_pool *pool, anticlust_status status)
{
    ac_pool_free(pool);
    return status;
}

/* Returns `array` with room for more than `count` elements, or NULL, leaving it as it was. */
void *ac_grow(void *array, int32_t count, int32_t *capacity, size_t size);

#endif
