#include "result/select.h"

#include "base/order.h"
#include "pareto/archive.h"

double ac_point_known(const ac_point *point, int32_t measure)
{
    return isnan(point->values[measure]) ? point->estimates[measure] : point->values[measure];
}

void ac_point_rank_wishes(ac_point *point)
{
    double repeats = point->values[ANTICLUST_REPEATS];
    point->wishes[0] = isnan(repeats) ? 0 : -repeats;
}

void ac_point_rank(ac_point *point, int32_t measure)
{
    double total = ac_point_known(point, measure);
    if (measure == ANTICLUST_IMBALANCE)
        total = -total;
    point->total = isnan(total) ? -INFINITY : total;
    /* Without a pair, no distance is small. */
    double dispersion = ac_point_known(point, ANTICLUST_DISPERSION);
    point->dispersion = isnan(dispersion) ? INFINITY : dispersion;
}

static bool meets_wishes_better(const ac_point *point, const ac_point *other)
{
    return ac_compare_in_order(point->wishes, other->wishes, AC_MOST_WISHES) > 0;
}

/* An entry's one label is its candidate's index. A search for one total never looks at the
 * dispersion, so that breaks no tie here either: merged shards then keep what one run would. */
static anticlust_status find_front(int32_t objective, const ac_point *candidates, int32_t count,
                                   anticlust_archive *front)
{
    const ac_point *best = candidates;
    for (int32_t i = 1; i < count; i++)
        if (meets_wishes_better(&candidates[i], best))
            best = &candidates[i];
    bool by_dispersion = objective == AC_FRONT || objective == AC_DISPERSION;
    for (int32_t i = 0; i < count; i++) {
        const ac_point *point = &candidates[i];
        const double values[] = {point->total, by_dispersion ? point->dispersion : 0};
        if (!meets_wishes_better(best, point))
            AC_TRY(ac_archive_insert(front, values, &i, point->origin, NULL));
    }
    ac_front_thin(front);
    if (objective == AC_DISPERSION)
        ac_front_keep_only(front, front->size - 1);
    return ANTICLUST_OK;
}

static double share_lost(double best, double other)
{
    if (other == best)
        return 0;
    double share = (best - other) / fabs(best);
    return isfinite(share) ? share : NAN;
}

static anticlust_status keep_front(anticlust_result *result, const ac_point *candidates,
                                   const anticlust_archive *front)
{
    for (int32_t i = 0; i < front->size; i++)
        AC_TRY(ac_result_add_point(result, &candidates[front->entries[i]->labels[0]]));
    result->knee = ac_archive_knee(front);
    if (result->objective != AC_FRONT)
        return ANTICLUST_OK;
    const ac_point *first = result->points, *last = first + result->count - 1;
    result->figures[ANTICLUST_FIGURE_DIVERSITY_LOSS] = share_lost(first->total, last->total);
    result->figures[ANTICLUST_FIGURE_DISPERSION_LOSS] =
        share_lost(last->dispersion, first->dispersion);
    return ANTICLUST_OK;
}

anticlust_status ac_result_select(anticlust_result *result, const ac_point *candidates,
                                  int32_t count, int32_t *knee)
{
    anticlust_archive front = ac_front_of(1);
    anticlust_status status = find_front(result->objective, candidates, count, &front);
    if (status == ANTICLUST_OK)
        status = keep_front(result, candidates, &front);
    if (status == ANTICLUST_OK && knee)
        *knee = front.entries[result->knee]->labels[0];
    ac_archive_free(&front);
    return status;
}
