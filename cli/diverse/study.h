/* What `anticlust diverse` was asked, and what it found for each run. */
#ifndef CLI_DIVERSE_STUDY_H
#define CLI_DIVERSE_STUDY_H

#include "reading.h"

#include <stdio.h>

/* The rows that share a value of --by, or all of them. */
typedef struct {
    const char *name; /* NULL without --by */
    int32_t rows;
    int32_t scored, *ranking; /* the rows that have a score, best first */
    int32_t top;              /* how many of those the top-k measures are of */
    double top_average, top_diversity;

    int32_t candidates, size, bound, stop;
    const int32_t *chosen;
    double radius, radius_bound;
} run;

typedef struct {
    anticlust_context *context;
    const dataset *data;
    const column *score, *by; /* either may be NULL */
    bool strict, minimise;
    double cutoff;      /* infinitely bad without --cutoff */
    double radius;      /* NaN with --count */
    int32_t count, top; /* 0 if not given */
    int32_t start_count, *start;

    run *runs;
    int32_t run_count;
    double *masked; /* see study_scores */
} study;

/* Has a subset freed when the command finishes. */
void own_subset(anticlust_subset *subset);

/* Sorts the rows into runs, and finds the top-k measures of each. */
void study_rank(study *self);

/* Finds each run's subset. `seconds` is for them all, and 0 for no limit. */
void study_pick(study *self, double seconds);

/* Scores for the library in which every row outside the run is infinitely bad. They last until the
 * next call. */
const double *study_scores(const study *self, const run *within);

static inline const run *study_run_of(const study *self, int32_t row)
{
    double level = self->by ? self->by->values[row] : 0;
    return level >= 0 ? &self->runs[(int32_t)level] : NULL;
}

/* Whether top-k diversity prefers `flattered` although `better` is proved to be more diverse. */
bool study_disagrees(const run *flattered, const run *better);

/* The rows named in an earlier output or result. Returns the option that writes such a file. */
const char *start_read(study *self, const char *path);

void write_rows(FILE *file, const study *self);
void write_result(FILE *file, const study *self);
void say_summary(const study *self);

/* The size of a run's subset, from the strictest cutoff to the study's own, as the corners of a
 * line. It slopes where the steps between two cutoffs are not known. */
typedef struct {
    int32_t points;
    double *cutoffs, *sizes, *bounds;
} curve;

/* Tries more cutoffs until no step is left to find, or `seconds` have passed. */
curve curve_of(const study *self, const run *of, double seconds);

/* Fails unless there is something to draw. */
void plot_check(const study *self);
void plot_write(const char *path, const study *self, double seconds);

#endif
