/* The verifier. It reads the rules as given, and shares no code with the search. */
#ifndef AC_VERIFY_H
#define AC_VERIFY_H

#include "rules/spec.h"

/* Counts the sizes and rules that are broken, and adds a finding for each unless that is NULL. */
anticlust_status ac_verify(const anticlust_context *context, const ac_spec *spec,
                           const int32_t *labels, ac_findings *findings, int32_t *broken);

#endif
