#include "read/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { LONGEST_NUMBER = 400, EXACT_DIGITS = 19, EXACT_POWER = 27, MINUS_SIGN = 0x2212 };

static bool is_digit(int32_t letter)
{
    return letter >= '0' && letter <= '9';
}

/* strtod takes 0.7 to 1.1 s for ten million numbers, which would double the time to read them. A
 * long double holds 19 digits and 10^27 exactly, so their product or quotient is rounded once;
 * rounding that to a double is right unless it lies halfway between two. */
static bool scale_exactly(uint64_t digits, int exponent, double *value)
{
    static const long double powers[EXACT_POWER + 1] = {
        1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    if ((LDBL_MANT_DIG != 64 && LDBL_MANT_DIG != 113) || abs(exponent) > EXACT_POWER)
        return false;
    long double wide = exponent < 0 ? digits / powers[-exponent] : digits * powers[exponent];
    *value = (double)wide;
    long double mirrored = wide + (wide - *value);
    return mirrored == wide || (double)mirrored != mirrored;
}

static bool convert_slowly(const char *text, size_t length, char mark, double *value)
{
    char copy[LONGEST_NUMBER + 1];
    if (length > LONGEST_NUMBER)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *point = strchr(copy, mark);
    if (point)
        *point = '.';
    *value = strtod(copy, NULL);
    return isfinite(*value);
}

static const char *scan_digits(const char *text, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; is_digit(*text); text++)
        sum = 10 * sum + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

static const char *scan_exponent(const char *text, int *exponent)
{
    if (*text != 'e' && *text != 'E')
        return text;
    const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*next))
        return text;
    for (; is_digit(*next); next++)
        *exponent = *exponent < 10000 ? 10 * *exponent + (*next - '0') : *exponent;
    *exponent *= text[1] == '-' ? -1 : 1;
    return next;
}

const char *number_scan(const char *text, char mark, double *value)
{
    const char *start = text + (*text == '-' || *text == '+');
    uint64_t digits = 0;
    const char *point = scan_digits(start, &digits);
    const char *end = *point == mark ? scan_digits(point + 1, &digits) : point;
    size_t decimals = end > point ? (size_t)(end - point) - 1 : 0;
    size_t count = (size_t)(point - start) + decimals;
    if (count == 0)
        return NULL;
    int exponent = 0;
    end = scan_exponent(end, &exponent);
    if (count - (*start == '0') > EXACT_DIGITS ||
        !scale_exactly(digits, exponent - (int)decimals, value))
        return convert_slowly(text, (size_t)(end - text), mark, value) ? end : NULL;
    *value = copysign(*value, *text == '-' ? -1 : 1);
    return end;
}

/* The ASCII character that stands for the same in a number. */
static int32_t plain_form(int32_t code)
{
    if (code >= 0xFF01 && code <= 0xFF5E) /* full width */
        return code - 0xFF01 + '!';
    if (code == MINUS_SIGN || code == 0x2013)
        return '-';
    if (code == 0x2019)
        return '\'';
    return code == '\t' || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : code;
}

/* Copies the text in ASCII without its one percent or currency sign, which must not stand between
 * digits, and without any space that does not. */
static bool strip_sign(const char *text, char *bare, int32_t *sign)
{
    size_t used = 0;
    bool digit_before_sign = false, spaced = false;
    for (int32_t code; *text && used < LONGEST_NUMBER - 8;) {
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (length <= 0)
            return false;
        text += length;
        code = plain_form(code);
        bool after_digit = used > 0 && is_digit(bare[used - 1]);
        if (!*sign && (code == '%' || utf8proc_category(code) == UTF8PROC_CATEGORY_SC)) {
            *sign = code;
            digit_before_sign = after_digit;
        } else if (code > 0x7F || !strchr("0123456789+-.,'()eE ", code) ||
                   (digit_before_sign && code != ' ' && code != ')')) {
            return false;
        } else if (code != ' ') {
            if (spaced && after_digit && is_digit(code))
                bare[used++] = ' ';
            bare[used++] = (char)code;
        }
        spaced = code == ' ';
    }
    bare[used] = '\0';
    return *text == '\0';
}

/* Takes 1,234,567 and the Indian 12,34,567, but not 1,23 or 0,123. */
static void drop_thousands_separators(char *bare, char mark)
{
    char *start = bare + (*bare == '-' || *bare == '+');
    size_t lead = strspn(start, "0123456789"), run = 0;
    char separator = start[lead], *end = start + lead;
    if (lead < 1 || lead > 3 || *start == '0' || separator == mark || !separator ||
        !strchr(".,' ", separator))
        return;
    for (; *end == separator; end += 1 + run) {
        run = strspn(end + 1, "0123456789");
        if (run != 3 && (run != 2 || separator != ',' || lead > 2 || end[3] != ','))
            return;
    }
    char *to = start;
    for (const char *from = start; *from; from++)
        if (from >= end || *from != separator)
            *to++ = *from;
    *to = '\0';
}

/* A score such as "7 / 10". Without the spaces it could be a date. */
static bool parse_score(const char *text, char mark, double *value)
{
    double points, possible;
    const char *end = is_digit(*text) ? number_scan(text, mark, &points) : NULL;
    end = end && strncmp(end, " / ", 3) == 0 ? number_scan(end + 3, mark, &possible) : NULL;
    if (!end || *end || !(possible > 0))
        return false;
    *value = points / possible;
    return true;
}

bool number_parse(const char *text, char mark, double *value, int32_t *sign)
{
    *sign = 0;
    const char *end = number_scan(text, mark, value);
    if ((end && !*end) || parse_score(text, mark, value))
        return true;
    char bare[LONGEST_NUMBER];
    if (!strip_sign(text, bare, sign))
        return false;
    size_t length = strlen(bare);
    if (length > 2 && bare[0] == '(' && bare[length - 1] == ')') {
        bare[0] = '-';
        bare[length - 1] = '\0';
    }
    drop_thousands_separators(bare, mark);
    if (*sign == '%' && strpbrk(bare, "eE"))
        return false;
    if (*sign == '%') /* dividing would not give the very double that 0.721 does */
        memcpy(bare + strlen(bare), "e-2", sizeof "e-2");
    end = number_scan(bare, mark, value);
    return end && !*end;
}

bool number_parse_either(const char *text, double *value)
{
    int32_t sign;
    return number_parse(text, '.', value, &sign) || number_parse(text, ',', value, &sign);
}

bool is_formula(const char *text)
{
    while (*text == '\'' || *text == ' ')
        text++;
    if (*text == '=' || *text == '@' || *text == '\t' || *text == '\r')
        return true;
    if ((*text != '+' && *text != '-') || !text[1 + strspn(text + 1, "0123456789.,")])
        return false;
    double value;
    return !number_parse_either(text, &value);
}
