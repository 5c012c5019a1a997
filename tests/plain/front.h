/* The naive Pareto archive: a list that each new point is compared with in full. */
#ifndef TESTS_PLAIN_FRONT_H
#define TESTS_PLAIN_FRONT_H

#include "support/data.h"

enum { MOST_OBJECTIVES = 5, MOST_POINTS = 500 };

typedef struct {
    double values[MOST_OBJECTIVES]; /* the unused ones are 0 */
    int64_t origin;
    const int32_t *labels;
} plain_point;

typedef struct {
    int32_t objectives, items, size;
    plain_point *points; /* in no order */
} plain_front;

plain_front new_plain_front(int32_t objectives, int32_t items);
bool plain_covers(const plain_front *front, const double *values);

/* Returns whether the point entered, with a copy of its labels. */
bool plain_insert(plain_front *front, plain_point point);

/* The same points and labels, falling in the first objective. */
void require_same_archive(const anticlust_archive *archive, const plain_front *front);

/* The two handles hold the same entries. */
void require_equal_archives(const anticlust_archive *first, const anticlust_archive *second,
                            int32_t objectives, int32_t items);

#endif
