#include "read/number.h"

#include <string.h>
#include <time.h>

enum { SECONDS_A_DAY = 86400, LONGEST_DATE = 64 };

/* Two-digit years come first, since %Y would take 24 for the year 24. */
static const char *const day_first[] = {"%d/%m/%y", "%d/%m/%Y", "%d.%m.%y", "%d.%m.%Y",
                                        "%d-%m-%Y", "%d-%m-%y", NULL};
static const char *const month_first[] = {"%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y", "%m-%d-%y",
                                          "%d.%m.%y", "%d.%m.%Y", NULL};
static const char *const year_first[] = {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", NULL};
static const char *const month_named[] = {"%d %b %y",  "%d %b %Y", "%d-%b-%y", "%d-%b-%Y",
                                          "%b %d, %Y", "%b %d %Y", NULL};

/* What follows the date: nothing, or a time with an optional fraction and zone. */
static bool parse_time(const char *text, double *seconds)
{
    static const char *const formats[] = {" %I:%M:%S %p", " %I:%M %p", " %H:%M:%S", " %H:%M"};
    *seconds = 0;
    if (!text[strspn(text, " ")])
        return true;
    if (!strchr("T, ", *text))
        return false;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        struct tm time = {0};
        const char *rest = strptime(text + 1, formats[i], &time);
        if (rest && *rest == '.')
            rest = number_scan(rest, '.', seconds);
        if (rest && *rest && strcmp(rest, " UTC") != 0)
            rest = strptime(rest, " %z", &time);
        if (rest && (!*rest || strcmp(rest, " UTC") == 0)) {
            *seconds += 3600.0 * time.tm_hour + 60.0 * time.tm_min + time.tm_sec;
            *seconds -= (double)time.tm_gmtoff;
            return true;
        }
    }
    return false;
}

static bool parse_as(const char *text, const char *const *formats, double *days)
{
    for (; *formats; formats++) {
        struct tm date = {0};
        const char *rest = strptime(text, *formats, &date);
        double seconds;
        if (!rest || date.tm_year < 1000 - 1900 || !parse_time(rest, &seconds))
            continue;
        int day = date.tm_mday;
        *days = ((double)timegm(&date) + seconds) / SECONDS_A_DAY;
        return date.tm_mday == day; /* timegm turns 31 February into March */
    }
    return false;
}

bool date_parse(const char *text, char order, double *days)
{
    text += strspn(text, " ");
    size_t length = strnlen(text, LONGEST_DATE);
    /* 1.2.10 is a version or a section, whereas 1/2/10 is a date. */
    if (length < (strchr(text, '/') ? 6U : 8U) || length == LONGEST_DATE ||
        !strpbrk(text, "0123456789"))
        return false;
    if (strspn(text, "0123456789") == 4)
        return parse_as(text, year_first, days);
    return parse_as(text, order == 'd' ? day_first : month_first, days) ||
           parse_as(text, month_named, days);
}
