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
static const double LEAST_SECONDS = 0.05;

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

/* False if the search was interrupted. Its warnings were given for the subset itself. */
static bool insert_sample(sampler *self, sample *after, double seconds_left)
{
    anticlust_context *context = self->asked->context;
    int32_t reach = reach_between(self, after);
    double share = (double)reach / self->of->candidates;
    double seconds = LEAST_SECONDS + 1.5 * share * share * self->of->seconds;
    check(context, anticlust_set_number(context, "time", fmin(seconds, seconds_left)));
    anticlust_subset *subset;
    anticlust_status status = anticlust_diverse(context, self->asked->data->distance, self->scores,
                                                cutoff_for(self, reach), self->asked->radius,
                                                after[-1].size, after[-1].chosen, &subset);
    if (status == ANTICLUST_ERROR_CANCELLED)
        return false;
    if (status != ANTICLUST_OK)
        check(context, status);
    own_subset(subset);
    memmove(after + 1, after, (size_t)(self->samples + self->count++ - after) * sizeof *after);
    *after = (sample){reach, anticlust_subset_size(subset), anticlust_subset_bound(subset),
                      anticlust_subset_items(subset)};
    return true;
}

/* A subset also serves at each looser cutoff, and a bound at each stricter one. */
static curve curve_from(const sampler *self)
{
    int32_t count = self->count;
    curve line = {count, NEW(double, count + 1), NEW(double, count + 1), NEW(double, count + 1)};
    for (int32_t i = 0; i < count; i++) {
        line.cutoffs[i] = cutoff_for(self, self->samples[i].reach);
        line.sizes[i] = fmax(self->samples[i].size, i > 0 ? line.sizes[i - 1] : 0);
    }
    for (int32_t i = count - 1; i >= 0; i--)
        line.bounds[i] =
            fmin(self->samples[i].bound, i + 1 < count ? line.bounds[i + 1] : INFINITY);
    if (isfinite(self->asked->cutoff)) {
        line.cutoffs[count] = self->asked->cutoff;
        line.sizes[count] = line.sizes[count - 1];
        line.bounds[line.points++] = line.bounds[count - 1];
    }
    return line;
}

curve curve_of(const study *self, const run *of, double seconds)
{
    if (of->candidates == 0)
        return (curve){0};
    sampler steps = {self, of, study_scores(self, of), NEW(sample, MOST_SAMPLES), 2};
    steps.samples[1] = (sample){of->candidates, of->size, of->bound, of->chosen};
    double end = now() + seconds;
    for (sample *after; steps.count < MOST_SAMPLES && (after = widest_stretch(&steps));) {
        double left = end - now();
        if (left < 1e-3 || interrupted() || !insert_sample(&steps, after, left))
            break;
    }
    return curve_from(&steps);
}
