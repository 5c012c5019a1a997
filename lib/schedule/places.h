/* Several groups for each row. A row becomes that many items, its places, which must stay apart,
 * and the engine splits the places as it would any items. Row i's k-th place is k * rows + i. */
#ifndef AC_PLACES_H
#define AC_PLACES_H

#include "solve/job.h"

typedef struct {
    const anticlust_problem *given;
    anticlust_problem problem; /* of the places; it borrows from the given one */
    int32_t rows, each;
    int32_t *source;   /* for each of its rules, the given one that it stands for, or -1 */
    int32_t *block_of; /* for each row, the first of those that it stays together with */
    int32_t *pins;     /* `each` for such a first row: the groups that it is fixed to, or -1 */
} ac_places;

/* ---- places.c ---- */

/* Everything is made in the pool. */
anticlust_status ac_places_make(const anticlust_problem *given, ac_pool *pool, ac_places **places);

/* A copy of the labels, in the pool, with each row's groups in the order that the rules expect. */
int32_t *ac_places_arrange(const ac_places *places, ac_pool *pool, const int32_t *labels);

/* See anticlust_problem_losses. */
anticlust_status ac_losses_of_rows(const anticlust_problem *given, int32_t term,
                                   const int32_t *labels, int32_t *losses);

/* ---- pairings.c ---- */

/* The wish that pairs of groups share rows evenly. */
ac_term ac_pairings_wish(const ac_spec *spec);

/* Writes the result's figures on the pairings. */
anticlust_status ac_report_pairings(const ac_spec *spec, const int32_t *labels,
                                    anticlust_result *result);

/* ---- each.c ---- */

/* Scores the labels if there are any, or else solves. */
anticlust_status ac_run_places(anticlust_context *context, const anticlust_problem *given,
                               const int32_t *labels, anticlust_result **result);

#endif
