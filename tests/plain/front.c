#include "plain/front.h"

plain_front new_plain_front(int32_t objectives, int32_t items)
{
    return (plain_front){objectives, items, 0, SCRATCH(plain_point, MOST_POINTS)};
}

static bool at_least(const double *these, const double *those, int32_t count)
{
    return count == 0 || (*these >= *those && at_least(these + 1, those + 1, count - 1));
}

static const plain_point *point_covering(const plain_front *front, const double *values)
{
    for (int32_t i = 0; i < front->size; i++)
        if (at_least(front->points[i].values, values, front->objectives))
            return &front->points[i];
    return NULL;
}

bool plain_covers(const plain_front *front, const double *values)
{
    return point_covering(front, values) != NULL;
}

bool plain_insert(plain_front *front, plain_point point)
{
    const plain_point *cover = point_covering(front, point.values);
    if (cover &&
        !(at_least(point.values, cover->values, front->objectives) && point.origin < cover->origin))
        return false;
    for (int32_t i = front->size - 1; i >= 0; i--)
        if (at_least(point.values, front->points[i].values, front->objectives))
            front->points[i] = front->points[--front->size];
    REQUIRE(front->size < MOST_POINTS, "the plain front is full");
    point.labels = front->items ? SCRATCH_COPY(int32_t, point.labels, front->items) : NULL;
    front->points[front->size++] = point;
    return true;
}

void require_same_archive(const anticlust_archive *archive, const plain_front *front)
{
    ck_assert_int_eq(anticlust_archive_size(archive), front->size);
    for (int32_t entry = 0; entry < front->size; entry++) {
        const double *values = anticlust_archive_values(archive, entry);
        const plain_point *point = point_covering(front, values);
        REQUIRE(point, "entry %d is not on the plain front", entry);
        REQUIRE_SAME(values, point->values, front->objectives);
        REQUIRE_SAME(anticlust_archive_labels(archive, entry), point->labels, front->items);
        REQUIRE(anticlust_archive_origin(archive, entry) == point->origin, "another origin");
        const double *before = anticlust_archive_values(archive, entry - 1);
        REQUIRE(!before || (before[0] >= values[0] && !at_least(before, values, front->objectives)),
                "entry %d is out of order", entry);
    }
}

void require_equal_archives(const anticlust_archive *first, const anticlust_archive *second,
                            int32_t objectives, int32_t items)
{
    ck_assert_int_eq(anticlust_archive_size(first), anticlust_archive_size(second));
    for (int32_t i = 0; i < anticlust_archive_size(first); i++) {
        REQUIRE_SAME(anticlust_archive_values(first, i), anticlust_archive_values(second, i),
                     objectives);
        REQUIRE_SAME(anticlust_archive_labels(first, i), anticlust_archive_labels(second, i),
                     items);
        ck_assert_int_eq(anticlust_archive_origin(first, i), anticlust_archive_origin(second, i));
    }
}
