#include "pareto/archive.h"
#include "api/check.h"

#include <stdlib.h>

enum { MOST_OBJECTIVES = 1000000 };

anticlust_status anticlust_archive_new(anticlust_context *context, int32_t objectives,
                                       int32_t items, anticlust_archive **archive)
{
    AC_BEGIN_NEW(context, archive);
    AC_TRY(ac_check_count(context, "objectives", objectives, MOST_OBJECTIVES));
    if (items != 0)
        AC_TRY(ac_check_count(context, "items", items, ANTICLUST_MAX_ITEMS));
    *archive = malloc(sizeof **archive);
    if (!*archive)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    **archive = (anticlust_archive){.objectives = objectives, .items = items};
    return ANTICLUST_OK;
}

void anticlust_archive_free(anticlust_archive *archive)
{
    if (archive)
        ac_archive_free(archive);
    free(archive);
}

static bool has_nan(const anticlust_archive *archive, const double *values)
{
    for (int32_t i = 0; i < archive->objectives; i++)
        if (isnan(values[i]))
            return true;
    return false;
}

anticlust_status anticlust_archive_insert(anticlust_context *context, anticlust_archive *archive,
                                          const double *values, const int32_t *labels,
                                          int64_t origin, int32_t *added)
{
    ac_begin(context);
    AC_NEED(context, archive);
    AC_NEED(context, values);
    if (archive->items > 0)
        AC_NEED(context, labels);
    if (has_nan(archive, values))
        return AC_FAIL(context, ARGUMENT, "an objective's value is NaN");
    bool entered;
    anticlust_status status = ac_archive_insert(archive, values, labels, origin, &entered);
    if (added)
        *added = entered && status == ANTICLUST_OK;
    return ac_finish(context, status);
}

anticlust_status anticlust_archive_merge(anticlust_context *context, anticlust_archive *archive,
                                         const anticlust_archive *other)
{
    ac_begin(context);
    AC_NEED(context, archive);
    AC_NEED(context, other);
    if (archive->objectives != other->objectives || archive->items != other->items)
        return AC_FAIL(context, ARGUMENT,
                       "one archive has %d objectives and %d items, and the other %d and %d",
                       archive->objectives, archive->items, other->objectives, other->items);
    return ac_finish(context, ac_archive_merge(archive, other));
}

int32_t anticlust_archive_covers(const anticlust_archive *archive, const double *values)
{
    return archive && values && !has_nan(archive, values) && ac_archive_covers(archive, values);
}

int32_t anticlust_archive_size(const anticlust_archive *archive)
{
    return archive ? archive->size : 0;
}

static bool has_entry(const anticlust_archive *archive, int32_t entry)
{
    return archive && entry >= 0 && entry < archive->size;
}

const double *anticlust_archive_values(const anticlust_archive *archive, int32_t entry)
{
    return has_entry(archive, entry) ? archive->entries[entry]->values : NULL;
}

const int32_t *anticlust_archive_labels(const anticlust_archive *archive, int32_t entry)
{
    return has_entry(archive, entry) ? archive->entries[entry]->labels : NULL;
}

int64_t anticlust_archive_origin(const anticlust_archive *archive, int32_t entry)
{
    return has_entry(archive, entry) ? archive->entries[entry]->origin : 0;
}

static anticlust_status begin_on_front(anticlust_context *context, const anticlust_archive *archive)
{
    ac_begin(context);
    AC_NEED(context, archive);
    if (archive->objectives != 2)
        return AC_FAIL(context, ARGUMENT, "this needs 2 objectives, and the archive has %d",
                       archive->objectives);
    return ANTICLUST_OK;
}

anticlust_status anticlust_archive_hypervolume(anticlust_context *context,
                                               const anticlust_archive *archive,
                                               const double *reference, double *hypervolume)
{
    AC_TRY(begin_on_front(context, archive));
    AC_NEED(context, reference);
    AC_NEED(context, hypervolume);
    if (has_nan(archive, reference))
        return AC_FAIL(context, ARGUMENT, "the reference point has a NaN");
    *hypervolume = ac_front_hypervolume(archive, reference);
    return ANTICLUST_OK;
}

anticlust_status anticlust_archive_thin(anticlust_context *context, anticlust_archive *archive)
{
    AC_TRY(begin_on_front(context, archive));
    ac_front_thin(archive);
    return ANTICLUST_OK;
}

int32_t anticlust_archive_knee(const anticlust_archive *archive)
{
    return archive ? ac_archive_knee(archive) : -1;
}
