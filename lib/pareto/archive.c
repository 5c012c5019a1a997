#include "pareto/archive.h"

#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

void ac_archive_free(anticlust_archive *archive)
{
    for (int32_t i = 0; i < archive->allocated; i++)
        free(archive->entries[i]);
    free(archive->entries);
    *archive = (anticlust_archive){.objectives = archive->objectives, .items = archive->items};
}

static bool at_least(const double *these, const double *those, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (these[i] < those[i])
            return false;
    return true;
}

static const ac_entry *entry_covering(const anticlust_archive *archive, const double *values)
{
    int32_t from = 0, to = archive->size;
    if (archive->objectives == 2) {
        from = ac_front_reaching(archive, values[1]);
        to = AC_MIN(to, from + 1);
    }
    for (int32_t i = from; i < to; i++)
        if (at_least(archive->entries[i]->values, values, archive->objectives))
            return archive->entries[i];
    return NULL;
}

bool ac_archive_covers(const anticlust_archive *archive, const double *values)
{
    return entry_covering(archive, values) != NULL;
}

static anticlust_status keep_one_spare(anticlust_archive *archive)
{
    if (archive->allocated > archive->size)
        return ANTICLUST_OK;
    ac_entry **entries =
        ac_grow(archive->entries, archive->allocated, &archive->capacity, sizeof(ac_entry *));
    if (!entries)
        return ANTICLUST_ERROR_MEMORY;
    archive->entries = entries;
    ac_entry *entry = malloc(sizeof *entry + (size_t)archive->objectives * sizeof(double) +
                             (size_t)archive->items * sizeof(int32_t));
    if (!entry)
        return ANTICLUST_ERROR_MEMORY;
    entry->labels = (int32_t *)(entry->values + archive->objectives);
    entries[archive->allocated++] = entry;
    return ANTICLUST_OK;
}

static void exchange(anticlust_archive *archive, int32_t i, int32_t j)
{
    ac_entry *kept = archive->entries[i];
    archive->entries[i] = archive->entries[j];
    archive->entries[j] = kept;
}

void ac_archive_drop(anticlust_archive *archive, int32_t entry)
{
    for (archive->size--; entry < archive->size; entry++)
        exchange(archive, entry, entry + 1);
}

static bool comes_before(const double *these, const double *those, int32_t count)
{
    int32_t i = 0;
    while (i < count - 1 && these[i] == those[i])
        i++;
    return these[i] > those[i];
}

anticlust_status ac_archive_insert(anticlust_archive *archive, const double *values,
                                   const int32_t *labels, int64_t origin, bool *added)
{
    int32_t count = archive->objectives;
    const ac_entry *cover = entry_covering(archive, values);
    bool enters = !cover || (origin < cover->origin && at_least(values, cover->values, count));
    if (added)
        *added = enters;
    if (!enters)
        return ANTICLUST_OK;
    AC_TRY(keep_one_spare(archive));
    ac_entry *entry = archive->entries[archive->size];
    entry->origin = origin;
    memmove(entry->values, values, (size_t)count * sizeof *values);
    if (archive->items > 0)
        memmove(entry->labels, labels, (size_t)archive->items * sizeof *labels);

    int32_t kept = 0;
    for (int32_t i = 0; i < archive->size; i++)
        if (!at_least(entry->values, archive->entries[i]->values, count))
            exchange(archive, kept++, i);
    exchange(archive, kept, archive->size);
    archive->size = kept + 1;
    for (; kept > 0 && comes_before(entry->values, archive->entries[kept - 1]->values, count);
         kept--)
        exchange(archive, kept, kept - 1);
    return ANTICLUST_OK;
}

anticlust_status ac_archive_merge(anticlust_archive *archive, const anticlust_archive *other)
{
    for (int32_t i = 0; i < other->size; i++) {
        const ac_entry *entry = other->entries[i];
        AC_TRY(ac_archive_insert(archive, entry->values, entry->labels, entry->origin, NULL));
    }
    return ANTICLUST_OK;
}

double ac_front_hypervolume(const anticlust_archive *front, const double *reference)
{
    double area = 0, floor = reference[1];
    for (int32_t i = 0; i < front->size; i++) {
        const double *values = front->entries[i]->values;
        if (values[0] > reference[0] && values[1] > floor) {
            area += (values[0] - reference[0]) * (values[1] - floor);
            floor = values[1];
        }
    }
    return area;
}

static bool nearly_equal(double a, double b)
{
    return fabs(a - b) <= AC_ROUNDING * fmin(fabs(a), fabs(b)) && isfinite(a - b);
}

void ac_front_thin(anticlust_archive *front)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < front->size; i++) {
        const double *values = front->entries[i]->values;
        const double *before = kept ? front->entries[kept - 1]->values : NULL;
        if (before && nearly_equal(before[0], values[0]))
            exchange(front, kept - 1, i);
        else if (!before || !nearly_equal(before[1], values[1]))
            exchange(front, kept++, i);
    }
    front->size = kept;
}

void ac_front_keep_only(anticlust_archive *front, int32_t entry)
{
    exchange(front, 0, entry);
    front->size = 1;
}

typedef struct {
    double scaled_sum, worst_loss;
} knee_merit;

static knee_merit merit_of(const anticlust_archive *archive, int32_t entry)
{
    knee_merit merit = {0, 0};
    for (int32_t o = 0; o < archive->objectives; o++) {
        double least = INFINITY, greatest = -INFINITY;
        /* With two objectives, the extremes are at the ends. */
        int32_t step = archive->objectives == 2 ? AC_MAX(1, archive->size - 1) : 1;
        for (int32_t i = 0; i < archive->size; i += step) {
            least = fmin(least, archive->entries[i]->values[o]);
            greatest = fmax(greatest, archive->entries[i]->values[o]);
        }
        double value = archive->entries[entry]->values[o];
        if (least == greatest || !isfinite(greatest - least))
            continue;
        merit.scaled_sum += (value - least) / (greatest - least);
        double loss = (greatest - value) / fmax(fabs(greatest), fabs(least));
        merit.worst_loss = fmax(merit.worst_loss, loss);
    }
    return merit;
}

int32_t ac_archive_knee(const anticlust_archive *archive)
{
    int32_t knee = -1;
    knee_merit best = {-INFINITY, INFINITY};
    for (int32_t i = 0; i < archive->size; i++) {
        knee_merit merit = merit_of(archive, i);
        bool tied = fabs(merit.scaled_sum - best.scaled_sum) <= 1e-9;
        if (tied ? merit.worst_loss < best.worst_loss : merit.scaled_sum > best.scaled_sum) {
            knee = i;
            best = merit;
        }
    }
    return knee;
}
