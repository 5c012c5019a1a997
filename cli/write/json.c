#include "write/json.h"

#include "base/memory.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static void *allocate_bytes(size_t size)
{
    return allocate(size, 1);
}

void json_use_command_memory(void)
{
    json_set_alloc_funcs(allocate_bytes, release);
}

json_t *json_number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

void json_write(FILE *file, json_t *value)
{
    if (!value)
        fail(EXIT_INPUT, "cannot write JSON: a text is not UTF-8");
    json_dumpf(value, file, JSON_ENCODE_ANY);
    json_decref(value);
}

json_t *json_any_text(const char *text)
{
    char *copy = format_text("%s", text);
    size_t length = strlen(copy);
    for (size_t at = 0; (at += text_valid_length(copy + at, length - at)) < length;)
        copy[at] = '?';
    return json_string(copy);
}
