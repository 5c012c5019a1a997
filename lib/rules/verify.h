/* The verifier. It reads the rules as given, and shares no code with the search. */
#ifndef AC_VERIFY_H
#define AC_VERIFY_H

#include "rules/spec.h"

typedef struct {
    int32_t broken;  /* sizes and rules */
    int64_t repeats; /* pairs that an AVOID rule wishes apart */
} ac_audit;

/* Adds a finding for each broken size or rule, unless `findings` is NULL. */
anticlust_status ac_verify(const anticlust_context *context, const ac_spec *spec,
                           const int32_t *labels, ac_findings *findings, ac_audit *audit);

#endif
