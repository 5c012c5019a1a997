#ifndef AC_RESULT_H
#define AC_RESULT_H

#include "base/pool.h"
#include "base/text.h"

enum { AC_MEASURES = ANTICLUST_REPEATS + 1, AC_FIGURES = ANTICLUST_FIGURE_DISPERSION_LOSS + 1 };

typedef struct {
    int32_t *labels;
    int64_t origin;
    double values[AC_MEASURES], estimates[AC_MEASURES];
} ac_point;

struct anticlust_result {
    ac_pool pool;
    int32_t outcome, stop, knee, count;
    ac_point *points;
    ac_findings findings;
    double bounds[AC_MEASURES], figures[AC_FIGURES];
};

/* With no points and no bounds; NULL when out of memory. */
anticlust_result *ac_result_new(void);

#endif
