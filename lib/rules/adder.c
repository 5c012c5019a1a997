#include "rules/adder.h"

enum { BITS = 31 };

static int32_t either_but_not_both(ac_sat *sat, int32_t a, int32_t b)
{
    int32_t result = ac_sat_variables(sat, 1);
    ac_sat_clause(sat, a, b, -result);
    ac_sat_clause(sat, -a, -b, -result);
    ac_sat_clause(sat, a, -b, result);
    ac_sat_clause(sat, -a, b, result);
    return result;
}

static int32_t majority(ac_sat *sat, int32_t a, int32_t b, int32_t c)
{
    int32_t result = ac_sat_variables(sat, 1);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        ac_sat_clause(sat, sign * a, sign * b, -sign * result);
        ac_sat_clause(sat, sign * a, sign * c, -sign * result);
        ac_sat_clause(sat, sign * b, sign * c, -sign * result);
    }
    return result;
}

/* Adds up a column of `*count` bits, and leaves the carries in their place. Sums join the end of
 * the queue, which keeps the circuit shallow. */
static int32_t add_column(ac_sat *sat, int32_t *queue, int32_t *count)
{
    int32_t head = 0, tail = *count;
    *count = 0;
    while (tail - head >= 2) {
        int32_t a = queue[head++], b = queue[head++], c = head < tail ? queue[head++] : AC_FALSE;
        queue[(*count)++] = majority(sat, a, b, c);
        queue[tail++] = either_but_not_both(sat, either_but_not_both(sat, a, b), c);
    }
    return head < tail ? queue[head] : AC_FALSE;
}

/* A higher bit overrules the lower ones, unless it equals the limit's. */
static int32_t reaches(ac_sat *sat, const int32_t *bits, int64_t limit)
{
    if (limit <= 0 || limit >> BITS)
        return limit <= 0 ? AC_TRUE : AC_FALSE;
    int32_t so_far = AC_TRUE;
    for (int32_t bit = 0; bit < BITS; bit++)
        so_far = majority(sat, bits[bit], so_far, limit >> bit & 1 ? AC_FALSE : AC_TRUE);
    return so_far;
}

void ac_require_sum(ac_sat *sat, const ac_addend *addends, int32_t count, int64_t least,
                    int64_t greatest, int32_t *scratch)
{
    int32_t bits[BITS], in_column = 0;
    for (int32_t bit = 0; bit < BITS; bit++) {
        for (int32_t i = 0; i < count; i++)
            if (addends[i].amount >> bit & 1)
                scratch[in_column++] = addends[i].literal;
        bits[bit] = add_column(sat, scratch, &in_column);
    }
    ac_sat_clause(sat, reaches(sat, bits, least), AC_FALSE, AC_FALSE);
    ac_sat_clause(sat, -reaches(sat, bits, greatest + 1), AC_FALSE, AC_FALSE);
}
