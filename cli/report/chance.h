/* Random partitions with the chosen point's sizes, for scale. They keep no other rule. How many
 * are drawn depends on counted work, so that the same run gives the same picture. */
#ifndef CLI_REPORT_CHANCE_H
#define CLI_REPORT_CHANCE_H

#include "report/columns.h"
#include "split/outcome.h"

enum { MOST_DRAWS = 200 };

/* `count` is 0 where even a few would cost too much, and after an interrupt. */
typedef struct {
    int32_t count;
    double diversity[MOST_DRAWS]; /* the one that was maximised */
    double dispersion[MOST_DRAWS];
} cloud;

cloud cloud_of(anticlust_context *context, const dataset *data, const outcome *found);

/* The imbalance of the middle 90% of the random partitions. NaN where there is none. */
typedef struct {
    double low, high;
} band;

typedef struct {
    int32_t draws;
    band *values, *missing; /* by column */
} column_bands;

column_bands bands_of(const outcome *found, column_choice choice);

#endif
