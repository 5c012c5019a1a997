/* Turns a table or fingerprints into the cells and terms that each metric's kernel reads. */
#include "distance/distance.h"

#include <math.h>
#include <string.h>

static const char *const METRIC_NAMES[] = {"gower",  "euclidean", "sqeuclidean",    "manhattan",
                                           "cosine", "overlap",   "jensen-shannon", "tanimoto"};

static anticlust_status take_cells(anticlust_distance *distance, int32_t width)
{
    distance->width = width;
    distance->cells = AC_TAKE(&distance->pool, ac_word, ac_whole_blocks(distance->items) * width);
    return ac_pool_status(&distance->pool);
}

static ac_word *cell_at(anticlust_distance *distance, int32_t row, int32_t column)
{
    return distance->cells + ac_block_offset(row, column, distance->width);
}

static anticlust_status copy_table(anticlust_context *context, anticlust_distance *distance,
                                   const anticlust_table *table)
{
    distance->columns = AC_TAKE(&distance->pool, ac_column, table->count);
    distance->scalings = AC_TAKE(&distance->pool, ac_column_scaling, table->count);
    AC_TRY(ac_pool_status(&distance->pool));
    int32_t count = 0;
    for (int32_t c = 0; c < table->count; c++)
        if (table->columns[c].weight > 0)
            distance->columns[count++] = table->columns[c];
    if (count == 0)
        return AC_FAIL(context, DATA, "the table has no column with a weight above 0");
    AC_TRY(take_cells(distance, count));
    for (int32_t row = 0; row < table->rows; row++) {
        ac_word *cells = cell_at(distance, row, 0);
        for (size_t c = 0; c < (size_t)count; c++)
            cells[c * AC_BLOCK].real = ac_cell(&distance->columns[c], row);
    }
    for (ac_column *column = distance->columns; column < distance->columns + count; column++) {
        column->cells = NULL;
        if (column->sets.first)
            column->sets = ac_roster_copy(&distance->pool, &column->sets);
        distance->has_sets |= column->sets.first != NULL;
    }
    AC_TRY(ac_pool_status(&distance->pool));
    distance->column_count = count;
    distance->raw = distance->cells;
    return ANTICLUST_OK;
}

static anticlust_status require_numbers(anticlust_context *context,
                                        const anticlust_distance *distance)
{
    const char *metric = METRIC_NAMES[distance->metric];
    for (int32_t c = 0; c < distance->column_count; c++) {
        const ac_column *column = &distance->columns[c];
        /* Two categories are one column of 0 and 1. */
        if (column->levels > 2 || column->sets.first)
            return AC_FAIL(context, DATA,
                           "%s is nominal, and the %s distance needs numbers: leave the column "
                           "out, or use gower",
                           column->name.text, metric);
        for (int32_t row = 0; column->missing > 0; row++)
            if (isnan(ac_raw_cell(distance, row, c)))
                return AC_FAIL(context, DATA,
                               "%s has no value in %s, and the %s distance takes no missing "
                               "cells: fill it in, or use gower",
                               ac_item_name(context, row).text, column->name.text, metric);
    }
    return ANTICLUST_OK;
}

static anticlust_status prepare_gower(ac_run *run, anticlust_distance *distance)
{
    bool always_defined = false;
    for (int32_t c = 0; c < distance->column_count; c++) {
        const ac_column *column = &distance->columns[c];
        double range = column->greatest - column->least, weight = column->weight;
        /* Any difference at all reaches the cap when only equality matters. */
        bool equality = column->type == ANTICLUST_NOMINAL || distance->metric == AC_OVERLAP;
        double factor = equality ? 0x1p1023 : range > 0 ? fmin(weight / range, 0x1p1023) : 0;
        bool asymmetric = column->type == ANTICLUST_ASYMMETRIC && distance->metric == AC_GOWER;
        distance->scalings[c] = (ac_column_scaling){factor, weight, asymmetric ? 0 : -INFINITY};
        distance->constant += weight;
        bool can_drop = column->missing > 0 || asymmetric;
        distance->partial |= can_drop;
        always_defined |= !can_drop;
    }
    return always_defined ? ANTICLUST_OK : ac_settle_undefined_pairs(run, distance);
}

static void prepare_differences(anticlust_context *context, anticlust_distance *distance)
{
    for (int32_t c = 0; c < distance->column_count; c++) {
        const ac_column *column = &distance->columns[c];
        double unit = ac_column_unit(column, distance->scale);
        double factor = column->weight / (distance->metric == AC_MANHATTAN ? unit : unit * unit);
        distance->scalings[c] = (ac_column_scaling){factor, INFINITY, -INFINITY};
    }
    distance->constant = 1;
    if (distance->scale == AC_SCALE_NONE)
        ac_warn_if_swamped(context, distance->columns, distance->column_count);
}

/* One minus the cosine is half the squared distance between unit vectors, which cannot cancel. */
static anticlust_status prepare_cosine(anticlust_context *context, anticlust_distance *distance)
{
    int32_t width = distance->column_count;
    AC_TRY(take_cells(distance, width));
    for (int32_t row = 0; row < distance->items; row++) {
        double largest = 0, squares = 0;
        for (int32_t c = 0; c < width; c++) {
            const ac_column *column = &distance->columns[c];
            double cell = ac_raw_cell(distance, row, c) / ac_column_unit(column, distance->scale);
            cell_at(distance, row, c)->real = cell *= sqrt(column->weight);
            largest = fmax(largest, fabs(cell));
        }
        if (largest == 0)
            return AC_FAIL(context, DATA, "%s is all zeros, so it has no cosine distance",
                           ac_item_name(context, row).text);
        for (int32_t c = 0; c < width; c++) {
            double cell = cell_at(distance, row, c)->real /= largest;
            squares += cell * cell;
        }
        for (int32_t c = 0; c < width; c++)
            cell_at(distance, row, c)->real /= sqrt(squares);
    }
    for (int32_t c = 0; c < width; c++)
        distance->scalings[c].factor = 0.5;
    return ANTICLUST_OK;
}

static anticlust_status prepare_shares(anticlust_context *context, anticlust_distance *distance)
{
    AC_TRY(take_cells(distance, 2 * distance->column_count));
    for (int32_t row = 0; row < distance->items; row++) {
        double total = 0;
        for (int32_t c = 0; c < distance->column_count; c++) {
            const ac_column *column = &distance->columns[c];
            double cell = ac_raw_cell(distance, row, c);
            if (cell < 0)
                return AC_FAIL(context, DATA,
                               "%s has %g in %s, and jensen-shannon takes no negative values",
                               ac_item_name(context, row).text, cell, column->name.text);
            cell *= column->weight / ac_column_unit(column, distance->scale);
            total += cell_at(distance, row, 2 * c)->real = cell;
        }
        if (total == 0)
            return AC_FAIL(context, DATA, "%s is all zeros, so it has no jensen-shannon distance",
                           ac_item_name(context, row).text);
        for (int32_t c = 0; c < distance->width; c += 2) {
            double share = cell_at(distance, row, c)->real /= total;
            cell_at(distance, row, c + 1)->real = share > 0 ? share * log(share) : 0;
        }
    }
    return ANTICLUST_OK;
}

static void add_bits(anticlust_distance *distance, int32_t row, int32_t word, uint64_t bits)
{
    cell_at(distance, row, 1 + word)->bits |= bits;
    cell_at(distance, row, 0)->bits += (uint64_t)__builtin_popcountll(bits);
}

static anticlust_status prepare_bits(anticlust_context *context, anticlust_distance *distance)
{
    for (int32_t c = 0; c < distance->column_count; c++)
        if (distance->columns[c].weight != 1)
            return AC_FAIL(context, DATA, "%s has a weight, which tanimoto does not take",
                           distance->columns[c].name.text);
    AC_TRY(take_cells(distance, 1 + (distance->column_count + 63) / 64));
    for (int32_t row = 0; row < distance->items; row++)
        for (int32_t c = 0; c < distance->column_count; c++) {
            double cell = ac_raw_cell(distance, row, c);
            if (cell != 0 && cell != 1)
                return AC_FAIL(context, DATA, "%s has %g in %s, and tanimoto takes only 0 and 1",
                               ac_item_name(context, row).text, cell,
                               distance->columns[c].name.text);
            if (cell == 1)
                add_bits(distance, row, c / 64, (uint64_t)1 << c % 64);
        }
    return ANTICLUST_OK;
}

anticlust_status ac_distance_of_table(ac_run *run, anticlust_distance *distance,
                                      const anticlust_table *table)
{
    anticlust_context *context = run->context;
    distance->metric = run->options->metric;
    distance->scale = run->options->scale;
    AC_TRY(copy_table(context, distance, table));
    if (distance->metric == AC_GOWER || distance->metric == AC_OVERLAP)
        return prepare_gower(run, distance);
    AC_TRY(require_numbers(context, distance));
    switch (distance->metric) {
    case AC_COSINE:
        return prepare_cosine(context, distance);
    case AC_JENSEN_SHANNON:
        return prepare_shares(context, distance);
    case AC_TANIMOTO:
        return prepare_bits(context, distance);
    default:
        prepare_differences(context, distance);
        return ANTICLUST_OK;
    }
}

anticlust_status ac_distance_of_bits(anticlust_distance *distance, int32_t bytes,
                                     const uint8_t *bits)
{
    distance->metric = AC_TANIMOTO;
    AC_TRY(take_cells(distance, 1 + (bytes + 7) / 8));
    for (int32_t row = 0; row < distance->items; row++, bits += bytes)
        for (int32_t at = 0; at < bytes; at += 8) {
            uint64_t word = 0;
            memcpy(&word, bits + at, (size_t)AC_MIN(8, bytes - at));
            add_bits(distance, row, at / 8, word);
        }
    return ANTICLUST_OK;
}
