/* A finite field, whose order is a power of a prime. An element is a number below the order, and
 * its digits in that prime are a polynomial's coefficients. */
#ifndef AC_FIELD_H
#define AC_FIELD_H

#include "base/pool.h"

typedef struct {
    int32_t order, prime;
    int32_t *power, *logarithm; /* to the base of a generator */
} ac_field;

bool ac_is_prime_power(int32_t number);

/* The order must be a prime power. It is not usable if the pool has failed. */
ac_field ac_field_take(ac_pool *pool, int32_t order);

int32_t ac_field_add(const ac_field *field, int32_t a, int32_t b);
int32_t ac_field_subtract(const ac_field *field, int32_t a, int32_t b);
int32_t ac_field_multiply(const ac_field *field, int32_t a, int32_t b);
int32_t ac_field_raise(const ac_field *field, int32_t a, int32_t exponent);

#endif
