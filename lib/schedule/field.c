#include "schedule/field.h"

static int32_t least_factor(int32_t number)
{
    for (int32_t factor = 2; factor <= number / factor; factor++)
        if (number % factor == 0)
            return factor;
    return number;
}

bool ac_is_prime_power(int32_t number)
{
    if (number < 2)
        return false;
    int32_t prime = least_factor(number);
    while (number % prime == 0)
        number /= prime;
    return number == 1;
}

/* a + times * b, digit by digit. */
static int32_t add_multiple(const ac_field *field, int32_t a, int64_t times, int32_t b)
{
    int32_t prime = field->prime, sum = 0;
    for (int32_t unit = 1; a > 0 || b > 0; a /= prime, b /= prime) {
        sum += unit * (int32_t)((a % prime + times * (b % prime)) % prime);
        unit *= unit < field->order / prime ? prime : 1;
    }
    return sum;
}

int32_t ac_field_add(const ac_field *field, int32_t a, int32_t b)
{
    return add_multiple(field, a, 1, b);
}

int32_t ac_field_subtract(const ac_field *field, int32_t a, int32_t b)
{
    return add_multiple(field, a, field->prime - 1, b);
}

/* Lists the powers of x, where `overflow` stands for the first power that has no digit. That makes
 * a field if they run through all the elements but 0. */
static bool list_powers(ac_field *field, int32_t overflow)
{
    int32_t highest = field->order / field->prime, value = 1;
    for (int32_t exponent = 0; exponent < field->order - 1; exponent++) {
        if (value == 0 || (value == 1 && exponent > 0))
            return false;
        field->power[exponent] = value;
        field->logarithm[value] = exponent;
        value = add_multiple(field, value % highest * field->prime, value / highest, overflow);
    }
    return value == 1;
}

ac_field ac_field_take(ac_pool *pool, int32_t order)
{
    ac_field field = {.order = order,
                      .prime = least_factor(order),
                      .power = AC_TAKE(pool, int32_t, order),
                      .logarithm = AC_TAKE(pool, int32_t, order)};
    int32_t overflow = 1;
    while (!pool->failed && !list_powers(&field, overflow))
        overflow++;
    return field;
}

int32_t ac_field_multiply(const ac_field *field, int32_t a, int32_t b)
{
    if (a == 0 || b == 0)
        return 0;
    return field->power[(field->logarithm[a] + field->logarithm[b]) % (field->order - 1)];
}

int32_t ac_field_raise(const ac_field *field, int32_t a, int32_t exponent)
{
    return a == 0 ? 0 : field->power[(int64_t)field->logarithm[a] * exponent % (field->order - 1)];
}
