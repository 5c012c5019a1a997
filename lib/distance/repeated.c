/* A distance among copies of another's items. */
#include "distance/distance.h"

static double between_copies(void *user, int32_t first, int32_t second)
{
    const anticlust_distance *source = user;
    int32_t i = first % source->items, j = second % source->items;
    if (source->matrix)
        return source->matrix[(size_t)i * source->items + j];
    return i == j ? 0 : source->callback(source->user, AC_MIN(i, j), AC_MAX(i, j));
}

static ac_word *repeat_cells(ac_pool *pool, const ac_word *cells, int32_t rows, int32_t width,
                             int32_t times)
{
    ac_word *copy = AC_TAKE(pool, ac_word, ac_whole_blocks(rows * times) * width);
    for (int32_t item = 0; copy && item < rows * times; item++)
        for (int32_t c = 0; c < width; c++)
            copy[ac_block_offset(item, c, width)] = cells[ac_block_offset(item % rows, c, width)];
    return copy;
}

static ac_column *repeat_columns(ac_pool *pool, const anticlust_distance *source, int32_t times)
{
    ac_column *columns = AC_TAKE(pool, ac_column, source->column_count);
    for (int32_t c = 0; columns && c < source->column_count; c++) {
        columns[c] = source->columns[c];
        columns[c].missing *= times;
        if (columns[c].sets.first)
            columns[c].sets = ac_roster_repeated(pool, &source->columns[c].sets, times);
    }
    return columns;
}

anticlust_distance *ac_distance_repeated(ac_pool *pool, const anticlust_distance *source,
                                         int32_t times)
{
    anticlust_distance *copy = AC_TAKE(pool, anticlust_distance, 1);
    if (!copy)
        return NULL;
    *copy = *source;
    copy->pool = (ac_pool){0};
    copy->items *= times;
    copy->matrix = NULL;
    /* A matrix of the copies would be the square of their number times as large. */
    if (source->metric == AC_MATRIX || source->metric == AC_CALLBACK) {
        copy->metric = AC_CALLBACK;
        copy->callback = between_copies;
        copy->user = (void *)source;
        return copy;
    }
    copy->cells = repeat_cells(pool, source->cells, source->items, source->width, times);
    if (source->columns) {
        copy->columns = repeat_columns(pool, source, times);
        copy->raw = source->raw == source->cells ? copy->cells
                                                 : repeat_cells(pool, source->raw, source->items,
                                                                source->column_count, times);
    }
    return pool->failed ? NULL : copy;
}
