/* A caller's own matrix. */
#include "distance/distance.h"

#include <math.h>

enum { TILE = 32 };

static ac_name place_of(const anticlust_context *context, int32_t item)
{
    bool named = context && item < context->item_names.count;
    return named ? ac_format_name("%d (%s)", item + 1, ac_item_name(context, item).text)
                 : ac_format_name("%d", item + 1);
}

static anticlust_status refuse(anticlust_context *context, int32_t row, int32_t column,
                               double value, const char *why)
{
    return AC_FAIL(context, DATA, "the matrix has %.15g in row %s, column %s, %s", value,
                   place_of(context, row).text, place_of(context, column).text, why);
}

/* Copies the upper triangle, or every cell of a square, and finds the largest. */
static anticlust_status copy_cells(anticlust_context *context, anticlust_distance *distance,
                                   const double *values, bool condensed, double *largest)
{
    int32_t n = distance->items;
    for (int32_t i = 0; i < n; i++)
        for (int32_t j = condensed ? i + 1 : 0; j < n; j++) {
            double value = *values++;
            if (!(fabs(value) <= AC_LARGEST_VALUE))
                return refuse(context, i, j, value, "but a distance must be finite, up to 1e100");
            if (value < 0 && i != j)
                return refuse(context, i, j, value, "but a distance cannot be negative");
            distance->matrix[(size_t)i * n + j] = value + 0.0; /* no -0 */
            *largest = AC_MAX(*largest, value);
        }
    return ANTICLUST_OK;
}

static anticlust_status mirror_tile(anticlust_context *context, anticlust_distance *distance,
                                    int32_t top, int32_t left, double tolerance)
{
    size_t n = (size_t)distance->items;
    for (int32_t i = top; i < AC_MIN(top + TILE, distance->items); i++)
        for (int32_t j = AC_MAX(left, i + 1); j < AC_MIN(left + TILE, distance->items); j++) {
            double upper = distance->matrix[i * n + j], *lower = &distance->matrix[j * n + i];
            if (fabs(upper - *lower) > tolerance)
                return refuse(
                    context, i, j, upper,
                    ac_format_name("but %.15g across the diagonal: it is not symmetric", *lower)
                        .text);
            *lower = upper;
        }
    return ANTICLUST_OK;
}

anticlust_status ac_distance_of_matrix(anticlust_context *context, anticlust_distance *distance,
                                       const double *values, bool condensed)
{
    int32_t n = distance->items;
    distance->metric = AC_MATRIX;
    distance->matrix = AC_TAKE(&distance->pool, double, ((size_t)n * (size_t)n));
    AC_TRY(ac_pool_status(&distance->pool));
    double largest = 0;
    AC_TRY(copy_cells(context, distance, values, condensed, &largest));
    double tolerance = condensed ? INFINITY : AC_ROUNDING * largest;
    for (int32_t i = 0; i < n; i++) {
        double *own = &distance->matrix[(size_t)i * n + i];
        if (fabs(*own) > tolerance)
            return refuse(context, i, i, *own, "but the diagonal must be 0");
        *own = 0;
    }
    for (int32_t top = 0; top < n; top += TILE)
        for (int32_t left = top; left < n; left += TILE)
            AC_TRY(mirror_tile(context, distance, top, left, tolerance));
    return ANTICLUST_OK;
}
