/* What `anticlust diverse` says on standard error. */
#include "diverse/study.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { NAME_WIDTH = 30, LISTED_DISAGREEMENTS = 10 };

static const char *figure(double value)
{
    return isnan(value) ? "undefined" : format_text("%.7g", value);
}

static bool is_proved(const run *one)
{
    return one->stop == ANTICLUST_STOP_PROVED;
}

/* In full, so that it can be given back as --radius. */
static const char *radius_text(double radius)
{
    return format_text("%.13g", radius);
}

static void say_question(const study *self)
{
    say("\n%s", self->count ? format_text("The %d rows farthest apart", self->count)
                            : format_text("The most rows with every distance %s %s",
                                          self->strict ? "above" : "at least",
                                          text_exact(self->radius).text));
    if (isfinite(self->cutoff))
        say(", of those with a score of %s or %s", text_exact(self->cutoff).text,
            self->minimise ? "less" : "more");
    say(":\n");
}

static const char *measure_text(const study *self, const run *one)
{
    const char *found = self->count ? radius_text(one->radius) : format_text("%d", one->size);
    if (is_proved(one))
        return format_text("%s (proved)", found);
    if (isinf(one->radius_bound))
        return format_text("%s (not proved)", found);
    return format_text("%s (not proved; at most %s)", found,
                       self->count ? radius_text(one->radius_bound)
                                   : format_text("%d", one->bound));
}

static const char *measure_name(const study *self)
{
    return self->count ? "radius" : "subset size";
}

static void say_one(const study *self, const run *one)
{
    say("  %-18s %d of %d row%s\n", "candidates", one->candidates, one->rows, plural(one->rows));
    if (self->top) {
        say("  %-18s %s\n", format_text("top-%d average", self->top), figure(one->top_average));
        say("  %-18s %s\n", format_text("top-%d diversity", self->top), figure(one->top_diversity));
    }
    say("  %-18s %s\n", measure_name(self), measure_text(self, one));
}

static void say_table(const study *self)
{
    const run *end = self->runs + self->run_count;
    int width = (int)strlen("run");
    for (const run *one = self->runs; one < end; one++)
        width = (int)fmax(width, shown(one->name, NAME_WIDTH).width);
    say("  %-*s %8s %11s", width, "run", "rows", "candidates");
    if (self->top)
        say(" %16s %18s", format_text("top-%d average", self->top),
            format_text("top-%d diversity", self->top));
    say("  %s\n", measure_name(self));
    for (const run *one = self->runs; one < end; one++) {
        shown_text name = shown(one->name, NAME_WIDTH);
        say("  %s%*s %8d %11d", name.text, width - name.width, "", one->rows, one->candidates);
        if (self->top)
            say(" %16s %18s", figure(one->top_average), figure(one->top_diversity));
        say("  %s\n", measure_text(self, one));
    }
}

static void say_disagreements(const study *self)
{
    const run *end = self->runs + self->run_count;
    int64_t count = 0;
    for (const run *one = self->runs; one < end; one++)
        for (const run *other = self->runs; other < end; other++)
            if (study_disagrees(one, other) && ++count <= LISTED_DISAGREEMENTS)
                say("Top-%d diversity ranks %s above %s, but %s has the larger %s.\n", self->top,
                    SHOWN(one->name), SHOWN(other->name), SHOWN(other->name),
                    self->count ? "radius" : "subset");
    if (count > LISTED_DISAGREEMENTS)
        say("The same holds for %lld more pairs, which --json lists.\n",
            (long long)(count - LISTED_DISAGREEMENTS));
}

static void say_notes(const study *self, const run *one)
{
    const char *opening = one->name ? format_text("Note on %s:", SHOWN(one->name)) : "Note:";
    const double *scores = self->score ? self->score->values : NULL;
    if (scores && one->candidates == 0 && one->scored > 0)
        say("%s no row reaches the cutoff; the best score is %s.\n", opening,
            text_exact(scores[one->ranking[0]]).text);
    if (one->top < self->top)
        say("%s only %d row%s a score, so the top-%d measures are of %s.\n", opening, one->top,
            one->top == 1 ? " has" : "s have", self->top, one->top == 1 ? "that one" : "those");
    if (scores && one->top > 0 && one->top < one->scored &&
        scores[one->ranking[one->top - 1]] == scores[one->ranking[one->top]])
        say("%s rows tie for the last place in the top %d; the earlier were taken.\n", opening,
            self->top);
}

/* A distance that is scaled by the data changes when rows are added. */
static bool distance_is_relative(const dataset *data)
{
    for (int32_t i = 0; strcmp(data->distance_name, "gower") == 0 && i < data->feature_count; i++)
        if (data->features[i]->type == ANTICLUST_NUMERIC)
            return true;
    return false;
}

void say_summary(const study *self)
{
    say_question(self);
    if (self->by)
        say_table(self);
    else
        say_one(self, self->runs);
    say_disagreements(self);
    bool proved = true;
    for (const run *one = self->runs; one < self->runs + self->run_count; one++) {
        say_notes(self, one);
        proved &= is_proved(one);
    }
    if (!proved)
        say("The search ended without a proof; more --time may narrow the gap.\n");
    if (distance_is_relative(self->data) && !self->count && !self->by)
        say("Note: gower measures numbers by their range in this file. To compare files, give\n"
            "--distance euclidean, or put the runs in one file and give --by.\n");
}
