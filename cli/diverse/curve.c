/* The size of the subset as the cutoff loosens. The size never falls, so there is no step between
 * two cutoffs with the same size, and bisection finds the steps, the coarse shape first. */
#include "diverse/study.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"

#include <math.h>
#include <string.h>

enum { MOST_SAMPLES = 600 };

/* Steps closer together than this share of the axis cannot be told apart. */
static const double FINEST = 0.001;

/* A search for one sample ends in time for this many. */
static const double WANTED_SAMPLES = 32;

/* The subset of the `reach` best rows. */
typedef struct {
    int32_t reach, size, bound;
    const int32_t *chosen;
} sample;

typedef struct {
    const study *asked;
    const run *of;
    const double *scores;
    sample *samples; /* in rising order of reach */
    int32_t count;
    double seconds_each, end;
} sampler;

static double cutoff_for(const sampler *self, int32_t reach)
{
    return self->scores[self->of->ranking[reach > 0 ? reach - 1 : 0]];
}

/* A reach between two samples that parts no equal scores, near their middle cutoff; or 0. */
static int32_t reach_between(const sampler *self, const sample *after)
{
    int32_t low = after[-1].reach, best = 0;
    double middle = cutoff_for(self, low) / 2 + cutoff_for(self, after->reach) / 2;
    for (int32_t reach = low + 1; reach < after->reach; reach++)
        if (cutoff_for(self, reach) != cutoff_for(self, reach + 1) &&
            (!best ||
             fabs(cutoff_for(self, reach) - middle) < fabs(cutoff_for(self, best) - middle)))
            best = reach;
    return best;
}

/* The sample that ends the widest stretch which may hide a step, or NULL. */
static sample *widest_stretch(const sampler *self)
{
    sample *widest = NULL;
    double width = FINEST * fabs(cutoff_for(self, 0) - cutoff_for(self, self->of->candidates));
    for (sample *after = self->samples + 1; after < self->samples + self->count; after++) {
        double own = fabs(cutoff_for(self, after[-1].reach) - cutoff_for(self, after->reach));
        if (own > width && after->size > after[-1].size && reach_between(self, after)) {
            width = own;
            widest = after;
        }
    }
    return widest;
}

/* NULL if there is no time for it. The time for each sample grows until all pairs can be compared,
 * which is the only thing that the search warns of here. */
static const anticlust_subset *subset_within(sampler *self, int32_t reach, const sample *start)
{
    anticlust_context *context = self->asked->context;
    for (;;) {
        double seconds = fmin(self->seconds_each, self->end - now());
        if (seconds < 1e-4 || interrupted())
            return NULL;
        check(context, anticlust_set_number(context, "time", seconds));
        anticlust_subset *subset;
        anticlust_status status = anticlust_diverse(
            context, self->asked->data->distance, self->scores, cutoff_for(self, reach),
            self->asked->radius, start->size, start->chosen, &subset);
        own_subset(subset);
        if (status != ANTICLUST_OK && status != ANTICLUST_ERROR_CANCELLED)
            check(context, status);
        if (!*anticlust_warnings(context))
            return subset;
        self->seconds_each *= 2;
    }
}

static bool insert_sample(sampler *self, sample *after)
{
    int32_t reach = reach_between(self, after);
    const anticlust_subset *subset = subset_within(self, reach, after - 1);
    if (!subset)
        return false;
    memmove(after + 1, after, (size_t)(self->samples + self->count++ - after) * sizeof *after);
    *after = (sample){reach, anticlust_subset_size(subset), anticlust_subset_bound(subset),
                      anticlust_subset_items(subset)};
    return true;
}

/* A subset also serves at each looser cutoff, and a bound at each stricter one. */
static void pass_on(sample *samples, int32_t count)
{
    for (int32_t i = 1; i < count; i++)
        if (samples[i].size < samples[i - 1].size)
            samples[i].size = samples[i - 1].size;
    for (int32_t i = count - 1; i > 0; i--)
        if (samples[i - 1].bound > samples[i].bound)
            samples[i - 1].bound = samples[i].bound;
}

static void add_corner(curve *line, double cutoff, const sample *at)
{
    line->cutoffs[line->points] = cutoff;
    line->sizes[line->points] = at->size;
    line->bounds[line->points++] = at->bound;
}

static curve curve_from(const sampler *self)
{
    int32_t room = 2 * self->count;
    curve line = {0, NEW(double, room), NEW(double, room), NEW(double, room)};
    for (const sample *at = self->samples; at < self->samples + self->count; at++) {
        if (at > self->samples && !reach_between(self, at))
            add_corner(&line, cutoff_for(self, at->reach), at - 1);
        add_corner(&line, cutoff_for(self, at->reach), at);
    }
    if (isfinite(self->asked->cutoff))
        add_corner(&line, self->asked->cutoff, &self->samples[self->count - 1]);
    return line;
}

curve curve_of(const study *self, const run *of, double seconds)
{
    if (of->candidates == 0)
        return (curve){0};
    sampler steps = {.asked = self,
                     .of = of,
                     .scores = study_scores(self, of),
                     .samples = NEW(sample, MOST_SAMPLES),
                     .count = 2,
                     .seconds_each = fmax(seconds / WANTED_SAMPLES, 1e-3),
                     .end = now() + seconds};
    steps.samples[1] = (sample){of->candidates, of->size, of->bound, of->chosen};
    for (sample *after; steps.count < MOST_SAMPLES && (after = widest_stretch(&steps));)
        if (!insert_sample(&steps, after))
            break;
    pass_on(steps.samples, steps.count);
    return curve_from(&steps);
}
