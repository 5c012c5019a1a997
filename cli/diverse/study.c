#include "diverse/study.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"

#include <float.h>
#include <math.h>

/* After an interrupt, the runs that have no subset yet share this long. */
static const double HURRIED_SECONDS = 0.05;

static bool has_score(const study *self, int32_t row)
{
    return !self->score || !isnan(self->score->values[row]);
}

static void free_subset(void *subset)
{
    anticlust_subset_free(subset);
}

void own_subset(anticlust_subset *subset)
{
    own(subset, free_subset);
}

const double *study_scores(const study *self, const run *within)
{
    if (!self->score && !self->by)
        return NULL;
    for (int32_t row = 0; row < self->data->rows; row++)
        if (study_run_of(self, row) != within || !has_score(self, row))
            self->masked[row] = self->minimise ? INFINITY : -INFINITY;
        else
            self->masked[row] = self->score ? self->score->values[row] : 0;
    return self->masked;
}

static void warn_of_missing(const dataset *data, const column *named)
{
    if (!named || named->missing == 0)
        return;
    int32_t row = 0;
    while (!isnan(named->values[row]))
        row++;
    warn("%s: %d row%s no value in column %s, and %s passed over (%sline %d)", data->name,
         named->missing, named->missing == 1 ? " has" : "s have", SHOWN(named->name),
         named->missing == 1 ? "is" : "are", named->missing == 1 ? "" : "the first is on ",
         sheet_line(data->sheet, row));
}

static void rank_run(const study *self, run *one)
{
    one->top_average = one->top_diversity = NAN;
    if (!self->score || one->scored == 0)
        return;
    const anticlust_distance *distance = self->data->distance;
    const double *scores = study_scores(self, one);
    one->ranking = NEW(int32_t, one->scored);
    check(self->context, anticlust_top(self->context, distance, scores, one->scored, one->ranking,
                                       NULL, NULL, NULL));
    one->top = self->top < one->scored ? self->top : one->scored;
    if (one->top > 0)
        check(self->context, anticlust_top(self->context, distance, scores, one->top, NULL, NULL,
                                           &one->top_average, &one->top_diversity));
}

void study_rank(study *self)
{
    const dataset *data = self->data;
    self->run_count = self->by ? self->by->levels : 1;
    if (self->run_count == 0)
        sheet_fail(data->sheet, SHEET_HEADER, self->by->position, "no row names a run for --by");
    warn_of_missing(data, self->by);
    warn_of_missing(data, self->score);
    self->runs = NEW(run, self->run_count);
    self->masked = NEW(double, data->rows);
    for (int32_t row = 0; row < data->rows; row++) {
        const run *within = study_run_of(self, row);
        if (within) {
            self->runs[within - self->runs].rows++;
            self->runs[within - self->runs].scored += has_score(self, row);
        }
    }
    for (int32_t i = 0; i < self->run_count; i++) {
        self->runs[i].name = self->by ? self->by->level_names[i] : NULL;
        rank_run(self, &self->runs[i]);
    }
}

static anticlust_status pick(const study *self, const run *one, double seconds,
                             anticlust_subset **subset)
{
    anticlust_context *context = self->context;
    if (seconds > 0)
        check(context, anticlust_set_number(context, "time", seconds));
    const double *scores = study_scores(self, one);
    double cutoff = fmax(-DBL_MAX, fmin(self->cutoff, DBL_MAX)); /* the masked rows miss it */
    if (self->count)
        return anticlust_spread(context, self->data->distance, scores, cutoff, self->count, subset);
    return anticlust_diverse(context, self->data->distance, scores, cutoff, self->radius,
                             self->start_count, self->start, subset);
}

static void keep(run *one, anticlust_subset *subset)
{
    one->candidates = anticlust_subset_candidates(subset);
    one->size = anticlust_subset_size(subset);
    one->bound = anticlust_subset_bound(subset);
    one->radius = anticlust_subset_radius(subset);
    one->radius_bound = anticlust_subset_radius_bound(subset);
    one->stop = anticlust_subset_stop(subset);
    if (interrupted() && one->stop != ANTICLUST_STOP_PROVED)
        one->stop = ANTICLUST_STOP_CANCELLED;
    one->chosen = anticlust_subset_items(subset);
}

static void pick_for_run(const study *self, run *one, double seconds)
{
    double hurried = HURRIED_SECONDS / self->run_count;
    anticlust_subset *subset;
    anticlust_status status = pick(self, one, interrupted() ? hurried : seconds, &subset);
    /* An interrupt may come twice. A count has no hurried answer: its first picks take the time. */
    for (int again = 0; status == ANTICLUST_ERROR_CANCELLED && !self->count && again < 2; again++)
        status = pick(self, one, hurried, &subset);
    own_subset(subset);
    const char *name = self->data->name;
    if (status != ANTICLUST_OK || !interrupted())
        check_in(one->name ? format_text("%s, run %s", name, SHOWN(one->name)) : name,
                 self->context, status);
    keep(one, subset);
}

void study_pick(study *self, double seconds)
{
    double end = now() + seconds;
    for (int32_t i = 0; i < self->run_count; i++) {
        double share = fmax((end - now()) / (self->run_count - i), 1e-6);
        pick_for_run(self, &self->runs[i], seconds > 0 ? share : 0);
    }
}

bool study_disagrees(const run *flattered, const run *better)
{
    const double rounding = 1 + 1e-12;
    return flattered->top_diversity > better->top_diversity * rounding &&
           (flattered->bound < better->size || flattered->radius_bound * rounding < better->radius);
}
