#include "base/text.h"

#include "base/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 24 };

void ac_findings_open(ac_findings *findings, int32_t rule)
{
    if (!findings || findings->failed)
        return;
    ac_finding *list = ac_grow(findings->list, findings->count, &findings->capacity, sizeof *list);
    findings->failed = !list;
    if (!list)
        return;
    findings->list = list;
    list[findings->count++] = (ac_finding){NULL, rule};
}

void ac_findings_say(ac_findings *findings, const char *format, ...)
{
    if (!findings || findings->failed)
        return;
    char part[AC_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above
    vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    ac_finding *last = &findings->list[findings->count - 1];
    size_t used = last->text ? strlen(last->text) : 0, added = strlen(part) + 1;
    char *text = realloc(last->text, used + added);
    findings->failed = !text;
    if (!text)
        return;
    memcpy(text + used, part, added);
    last->text = text;
}

void ac_findings_name(ac_findings *findings, const anticlust_context *context, const int32_t *items,
                      int32_t count)
{
    for (int32_t i = 0; i < AC_MIN(count, MOST_NAMES); i++) {
        const char *before = i == 0 ? "" : i == count - 1 ? " and " : ", ";
        ac_findings_say(findings, "%s%s", before, ac_item_name(context, items[i]).text);
    }
    if (count > MOST_NAMES)
        ac_findings_say(findings, " and %d more", count - MOST_NAMES);
}

void ac_findings_free(ac_findings *findings)
{
    for (int32_t i = 0; i < findings->count; i++)
        free(findings->list[i].text);
    free(findings->list);
    *findings = (ac_findings){0};
}
