#include "report/chance.h"

#include "base/interrupt.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { LEAST_DRAWS = 20 };

/* In cells read, each about a tenth of a second. The least draws may cost STRETCH times that. */
#define CLOUD_WORK 2e8
#define BAND_WORK 2e7
#define STRETCH 8

static int32_t affordable_draws(double budget, double work_of_one)
{
    if (interrupted() || LEAST_DRAWS * work_of_one > STRETCH * budget)
        return 0;
    return (int32_t)fmax(LEAST_DRAWS, fmin(MOST_DRAWS, budget / work_of_one));
}

/* The indices lie far beyond those of any restart. */
static void draw_labels(const outcome *found, int32_t draw, int32_t *labels)
{
    memcpy(labels, found->front[found->chosen].labels, (size_t)found->rows * sizeof *labels);
    anticlust_shuffle((uint64_t)found->seed, UINT64_MAX - (uint64_t)draw, found->rows, labels);
}

static double evaluation_work(const dataset *data, const outcome *found)
{
    roster members = roster_of(found->rows, found->groups, found->front[found->chosen].labels);
    double pairs = 0;
    for (int32_t group = 0; group < found->groups; group++) {
        double size = roster_size(&members, group);
        pairs += size * (size - 1) / 2;
    }
    roster_release(&members);
    double cells = 2 + data->feature_count + data->bytes / 8.0;
    return (pairs + 20.0 * found->rows) * cells; /* a row costs a shuffle and a scattered read */
}

cloud cloud_of(anticlust_context *context, const dataset *data, const outcome *found)
{
    cloud drawn = {0};
    if (outcome_diversity(found) == ANTICLUST_TOTAL)
        return drawn;
    int32_t draws = affordable_draws(CLOUD_WORK, evaluation_work(data, found));
    int32_t *labels = NEW(int32_t, found->rows);
    for (; drawn.count < draws && !interrupted(); drawn.count++) {
        double sum, average;
        draw_labels(found, drawn.count, labels);
        anticlust_status status =
            anticlust_evaluate(context, data->distance, found->groups, labels, &sum, &average,
                               &drawn.dispersion[drawn.count]);
        if (status == ANTICLUST_ERROR_CANCELLED)
            break;
        check(context, status);
        drawn.diversity[drawn.count] = found->averaged ? average : sum;
    }
    release(labels);
    return drawn;
}

typedef struct {
    int32_t count;
    double shares[MOST_DRAWS];
} sample;

static void sample_add(sample *drawn, imbalance found)
{
    if (!isnan(found.share))
        drawn->shares[drawn->count++] = found.share;
}

static band middle_of(const sample *drawn)
{
    static const int32_t one_group[MOST_DRAWS] = {0};
    if (drawn->count == 0)
        return (band){.low = NAN, .high = NAN};
    roster draws = roster_of(drawn->count, 1, one_group);
    double *ends = quantiles_of(drawn->shares, &draws, 2, (const double[]){0.05, 0.95});
    band middle = {.low = ends[0], .high = ends[1]};
    release(ends);
    roster_release(&draws);
    return middle;
}

static band *middles_of(sample *samples, int32_t count)
{
    band *bands = NEW(band, count);
    for (int32_t i = 0; i < count; i++)
        bands[i] = middle_of(&samples[i]);
    release(samples);
    return bands;
}

column_bands bands_of(const outcome *found, column_choice choice)
{
    int32_t draws = affordable_draws(BAND_WORK, found->rows * (choice.count + 3.0));
    sample *values = NEW(sample, choice.count), *missing = NEW(sample, choice.count);
    int32_t *labels = NEW(int32_t, found->rows);
    for (int32_t draw = 0; draw < draws; draw++) {
        draw_labels(found, draw, labels);
        roster members = roster_of(found->rows, found->groups, labels);
        for (int32_t i = 0; i < choice.count; i++) {
            sample_add(&values[i], imbalance_of_values(choice.views[i].field, &members));
            sample_add(&missing[i], imbalance_of_missing(choice.views[i].field, &members));
        }
        roster_release(&members);
    }
    release(labels);
    return (column_bands){draws, middles_of(values, choice.count),
                          middles_of(missing, choice.count)};
}
