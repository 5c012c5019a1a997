/* As it loads, OpenBLAS starts a thread for each further core, which the library never uses. Each
 * maps 128 MiB; under an address limit it tries that for ever, and exit waits for it. A variable of
 * the environment cannot be set early enough, so OpenBLAS is shown a single core instead. */
#include "base/blas.h"

#include <sched.h>
#include <stdbool.h>

#if defined(__GLIBC__) && defined(__linux__)

static cpu_set_t usable;
static bool held;

static void hold_to_one_core(void)
{
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof usable, &usable) != 0)
        return;
    cpu_set_t one = {0};
    CPU_SET(core, &one);
    held = sched_setaffinity(0, sizeof one, &one) == 0;
}

/* This section runs before the constructors of shared libraries. */
__attribute__((used, section(".preinit_array"))) static void (*const before_loading)(void) =
    hold_to_one_core;

void blas_loaded(void)
{
    if (held)
        sched_setaffinity(0, sizeof usable, &usable);
}

#else

void blas_loaded(void)
{
}

#endif
