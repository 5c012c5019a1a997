/* Sums of large amounts as clauses. They are added in binary, which takes few clauses but lets the
 * solver infer less than counting in unary does. */
#ifndef AC_ADDER_H
#define AC_ADDER_H

#include "rules/sat.h"

typedef struct {
    int32_t literal;
    int32_t amount; /* at least 0; it counts if the literal is true */
} ac_addend;

/* Requires the sum to be from `least` to `greatest`. All the amounts together are below 2^30.
 * `scratch` has room for 3 * count + 3 literals. */
void ac_require_sum(ac_sat *sat, const ac_addend *addends, int32_t count, int64_t least,
                    int64_t greatest, int32_t *scratch);

#endif
