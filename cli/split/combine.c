#include "split/combine.h"

#include "base/memory.h"
#include "base/terminal.h"

#include <math.h>
#include <string.h>

static bool same_texts(const char *const *first, const char *const *second, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (strcmp(first[i], second[i]) != 0)
            return false;
    return true;
}

static const char *difference_between(const outcome *one, const outcome *other)
{
    if (one->rows != other->rows || !same_texts(one->ids, other->ids, one->rows))
        return "their rows differ";
    if (one->groups != other->groups ||
        !same_texts(one->group_names, other->group_names, one->groups))
        return "their groups differ";
    if (strcmp(one->objective, other->objective) != 0 ||
        (one->points > 0 && other->points > 0 && one->averaged != other->averaged))
        return "their objectives differ";
    if (one->fingerprint != other->fingerprint)
        return "their data, distance, sizes or rules differ";
    return NULL;
}

static void check_one_problem(const run_outcome *runs, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const char *difference = i > 0 ? difference_between(runs[0].found, runs[i].found) : NULL;
        if (difference)
            fail(EXIT_INPUT, "%s and %s are results of different problems: %s", runs[0].name,
                 runs[i].name, difference);
        if (runs[i].found->verdict == ANTICLUST_BROKEN)
            fail(EXIT_INPUT, "%s holds an assignment that breaks a rule", runs[i].name);
    }
    if (count > 1 && runs[0].found->fingerprint == 0)
        warn("the results have no fingerprint, so only their rows and groups could be compared");
}

/* An estimate stands in for a value that was too costly. Without a pair, no distance is small. */
static double rank_of(const front_point *point, int32_t measure)
{
    double value =
        isnan(point->values[measure]) ? point->estimates[measure] : point->values[measure];
    if (isnan(value))
        return measure == ANTICLUST_DISPERSION ? INFINITY : 0;
    return value;
}

static double fewest_repeats(const run_outcome *runs, int32_t count)
{
    double fewest = INFINITY;
    for (int32_t i = 0; i < count; i++)
        for (int32_t point = 0; point < runs[i].found->points; point++)
            fewest = fmin(fewest, rank_of(&runs[i].found->front[point], ANTICLUST_REPEATS));
    return fewest;
}

/* An entry's two labels are its run and its point there. A single objective comes first, and the
 * other measure breaks its ties. */
static anticlust_archive *archive_points(anticlust_context *context, const outcome *merged,
                                         const run_outcome *runs, int32_t count)
{
    anticlust_archive *archive;
    check(context, anticlust_archive_new(context, 2, 2, &archive));
    own_archive(archive);
    int32_t first = outcome_measure(merged);
    int32_t second =
        first == ANTICLUST_DISPERSION ? outcome_diversity(merged) : ANTICLUST_DISPERSION;
    double repeats = fewest_repeats(runs, count);
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < runs[i].found->points; j++) {
            const front_point *point = &runs[i].found->front[j];
            double values[] = {rank_of(point, first), rank_of(point, second)};
            if (rank_of(point, ANTICLUST_REPEATS) == repeats)
                check(context, anticlust_archive_insert(context, archive, values, (int32_t[]){i, j},
                                                        point->origin, NULL));
        }
    check(context, anticlust_archive_thin(context, archive));
    return archive;
}

static double loss(const front_point *best, const front_point *other, int32_t measure)
{
    double most = rank_of(best, measure), kept = rank_of(other, measure);
    return kept < most ? (most - kept) / most : 0;
}

/* The notes are those of the run that found the chosen point. */
static void take_front(outcome *merged, const anticlust_archive *archive, const run_outcome *runs)
{
    merged->points = outcome_is_front(merged) ? anticlust_archive_size(archive) : 1;
    merged->front = NEW(front_point, merged->points);
    for (int32_t i = 0; i < merged->points; i++) {
        const int32_t *from = anticlust_archive_labels(archive, i);
        merged->front[i] = runs[from[0]].found->front[from[1]];
    }
    merged->knee = merged->chosen = merged->points > 1 ? anticlust_archive_knee(archive) : 0;
    const outcome *finder = runs[anticlust_archive_labels(archive, merged->knee)[0]].found;
    merged->findings = finder->findings;
    merged->finding_count = finder->finding_count;
    if (outcome_is_front(merged)) {
        const front_point *first = merged->front, *last = first + merged->points - 1;
        merged->diversity_loss = loss(first, last, outcome_diversity(merged));
        merged->dispersion_loss = loss(last, first, ANTICLUST_DISPERSION);
    }
}

/* The outcome that says most: a proof, else any partition, else none. */
static const outcome *most_telling(const run_outcome *runs, int32_t count)
{
    static const int rank[] = {[ANTICLUST_NOT_FOUND] = 0,
                               [ANTICLUST_IMPOSSIBLE] = 1,
                               [ANTICLUST_VALID] = 2,
                               [ANTICLUST_OPTIMAL] = 3};
    const outcome *best = runs[0].found;
    for (int32_t i = 1; i < count; i++)
        best = rank[runs[i].found->verdict] > rank[best->verdict] ? runs[i].found : best;
    return best;
}

static void take_effort(outcome *merged, const outcome *run)
{
    for (int32_t measure = 0; measure < MEASURES; measure++)
        merged->bounds[measure] = fmin(merged->bounds[measure], run->bounds[measure]);
    merged->matrix_free |= run->matrix_free;
    merged->read_seconds = fmax(merged->read_seconds, run->read_seconds);
    merged->distance_seconds = fmax(merged->distance_seconds, run->distance_seconds);
    merged->search_seconds = fmax(merged->search_seconds, run->search_seconds);
    if (merged->stop != ANTICLUST_STOP_PROVED && run->stop == ANTICLUST_STOP_CANCELLED)
        merged->stop = run->stop;
}

outcome *combine(anticlust_context *context, const run_outcome *runs, int32_t count)
{
    check_one_problem(runs, count);
    outcome *merged = NEW(outcome, 1);
    *merged = *most_telling(runs, count);
    for (int32_t i = 0; i < count; i++)
        take_effort(merged, runs[i].found);
    if (merged->points > 0)
        take_front(merged, archive_points(context, merged, runs, count), runs);
    combine_shards(merged, runs, count);
    return merged;
}
