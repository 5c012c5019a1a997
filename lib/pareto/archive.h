/* The Pareto archive. Entries fall in the first objective; with two, they rise in the second. */
#ifndef AC_ARCHIVE_H
#define AC_ARCHIVE_H

#include "base/context.h"

#include <math.h>

typedef struct {
    int64_t origin;
    int32_t *labels;
    double values[];
} ac_entry;

/* Zero it and set `objectives` and `items` to start. */
struct anticlust_archive {
    int32_t objectives, items;
    int32_t size, capacity;
    int32_t allocated; /* entries from `size` to here were dropped, and wait to be used again */
    ac_entry **entries;
};

static inline anticlust_archive ac_front_of(int32_t items)
{
    return (anticlust_archive){.objectives = 2, .items = items};
}

void ac_archive_free(anticlust_archive *archive);

/* `added` may be NULL. */
anticlust_status ac_archive_insert(anticlust_archive *archive, const double *values,
                                   const int32_t *labels, int64_t origin, bool *added);
anticlust_status ac_archive_merge(anticlust_archive *archive, const anticlust_archive *other);
void ac_archive_drop(anticlust_archive *archive, int32_t entry);
bool ac_archive_covers(const anticlust_archive *archive, const double *values);
int32_t ac_archive_knee(const anticlust_archive *archive);

/* The rest are for two objectives. */

/* The first entry whose second value is at least this, or `size`. */
static inline int32_t ac_front_reaching(const anticlust_archive *front, double second)
{
    int32_t low = 0, high = front->size;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (front->entries[middle]->values[1] < second)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The best first value among the entries whose second is at least this. */
static inline double ac_front_best_at(const anticlust_archive *front, double second)
{
    int32_t entry = ac_front_reaching(front, second);
    return entry < front->size ? front->entries[entry]->values[0] : -INFINITY;
}

static inline const ac_entry *ac_front_last(const anticlust_archive *front)
{
    return front->entries[front->size - 1];
}

double ac_front_hypervolume(const anticlust_archive *front, const double *reference);
void ac_front_thin(anticlust_archive *front);
void ac_front_keep_only(anticlust_archive *front, int32_t entry);

#endif
