#include "faults.h"

#include <malloc.h>
#include <stdatomic.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static _Atomic int64_t allocations, doomed = -1, bytes_held, most_bytes_held;

static bool must_fail(void)
{
    return allocations++ == doomed;
}

static void *counted(void *block)
{
    int64_t size = (int64_t)malloc_usable_size(block);
    int64_t held = atomic_fetch_add(&bytes_held, size) + size;
    int64_t most = most_bytes_held;
    while (held > most && !atomic_compare_exchange_weak(&most_bytes_held, &most, held))
        continue;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return must_fail() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    int64_t before = (int64_t)malloc_usable_size(block);
    void *moved = must_fail() ? NULL : __real_realloc(block, size);
    if (moved)
        bytes_held -= before;
    return counted(moved);
}

void __wrap_free(void *block)
{
    bytes_held -= (int64_t)malloc_usable_size(block);
    __real_free(block);
}

/* Returns whether the scenario got as far as the allocation that was to fail. */
static bool fail_allocation(int64_t index, scenario run, void *user)
{
    allocations = bytes_held = most_bytes_held = 0;
    doomed = index;
    anticlust_status status = run(user);
    doomed = -1;
    bool reached = index >= 0 && allocations > index;
    const char *message = anticlust_message(context);
    REQUIRE(status == ANTICLUST_OK || (reached && status == ANTICLUST_ERROR_MEMORY && message[0]),
            "failing allocation %ld gave \"%s\" (%s)", (long)index, anticlust_status_text(status),
            message);
    REQUIRE(bytes_held == 0, "failing allocation %ld leaked %ld bytes", (long)index,
            (long)bytes_held);
    return reached;
}

void fail_each_allocation(scenario run, void *user)
{
    int64_t index = 0;
    while (fail_allocation(index, run, user))
        index++;
    REQUIRE(index > 0, "no allocation was intercepted");
}

size_t peak_memory(scenario run, void *user)
{
    fail_allocation(-1, run, user);
    return (size_t)most_bytes_held;
}
