/* The entry point for libFuzzer. FUZZ_READER names the reader; run.sh sets it. */
#include "readers.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ_READER");
    run_reader(name ? name : "table", bytes, size);
    return 0;
}
