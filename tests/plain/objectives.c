#include "plain/objectives.h"

plain_values plain_evaluate(int32_t items, const double *matrix, const int32_t *labels)
{
    plain_values values = {0, 0, INFINITY};
    for (int32_t i = 0; i < items; i++) {
        double sum = 0;
        int32_t size = 0;
        for (int32_t j = 0; labels[i] >= 0 && j < items; j++) {
            if (labels[j] != labels[i])
                continue;
            size++;
            sum += j > i ? matrix[i * items + j] : 0;
            if (j > i && matrix[i * items + j] < values.dispersion)
                values.dispersion = matrix[i * items + j];
        }
        values.diversity += sum;
        values.average_diversity += size ? sum / size : 0;
    }
    return values;
}

static double *add_feature(plain_table *features)
{
    return features->cells[features->columns++] = SCRATCH(double, features->rows);
}

static void add_indicators(plain_table *features, const double *cells)
{
    for (int32_t first = 0; first < features->rows; first++) {
        int32_t earliest = 0;
        while (cells[earliest] != cells[first])
            earliest++;
        double *indicator = earliest == first ? add_feature(features) : NULL;
        for (int32_t row = 0; indicator && row < features->rows; row++)
            indicator[row] = cells[row] == cells[first];
    }
}

static void divide(double *cells, int32_t rows, scaling by)
{
    double unit = plain_unit(cells, rows, by);
    for (int32_t row = 0; row < rows; row++)
        cells[row] /= unit;
}

plain_table variance_features(const plain_table *table)
{
    int32_t rows = table->rows;
    plain_table features = {.rows = rows, .cells = SCRATCH(double *, (2 * table->columns * rows))};
    for (int32_t c = 0; c < table->columns; c++)
        if (table->types[c] == ANTICLUST_NOMINAL)
            add_indicators(&features, table->cells[c]);
        else
            divide(memcpy(add_feature(&features), table->cells[c], rows * sizeof(double)), rows,
                   table->scaling);
    return features;
}

plain_table kplus_features(const plain_table *table)
{
    plain_table features = variance_features(table);
    int32_t rows = table->rows, columns = features.columns;
    for (int32_t c = 0; c < columns; c++) {
        double *cells = features.cells[c], *squares = add_feature(&features), mean = 0;
        for (int32_t row = 0; row < rows; row++)
            mean += cells[row];
        for (int32_t row = 0; row < rows; row++)
            squares[row] = pow(cells[row] - mean / rows, 2);
        divide(cells, rows, BY_SD);
        divide(squares, rows, BY_SD);
    }
    return features;
}

/* Around the mean of one group, or of all the groups if `group` is -1. */
static double squares_around_mean(const plain_table *features, const int32_t *labels, int32_t group)
{
    double squares = 0;
    for (int32_t c = 0; c < features->columns; c++) {
        double mean = 0, count = 0;
        for (int32_t row = 0; row < features->rows; row++) {
            if (labels[row] < 0 || (group >= 0 && labels[row] != group))
                continue;
            double deviation = features->cells[c][row] - mean;
            mean += deviation / ++count;
            squares += deviation * (features->cells[c][row] - mean);
        }
    }
    return squares;
}

/* Not as a difference of two sums of squares, which loses digits where there are many columns. */
static double drift_of(const plain_table *features, const int32_t *labels, int32_t group)
{
    double drift = 0;
    for (int32_t c = 0; c < features->columns; c++) {
        double mean = 0, excess = 0, size = 0;
        for (int32_t row = 0; row < features->rows; row++)
            mean += features->cells[c][row] / features->rows;
        for (int32_t row = 0; row < features->rows; row++) {
            excess += labels[row] == group ? features->cells[c][row] - mean : 0;
            size += labels[row] == group;
        }
        drift += size > 0 ? excess * excess / size : 0;
    }
    return drift;
}

sums_of_squares plain_squares(const plain_table *features, int32_t groups, const int32_t *labels)
{
    double within = 0, drift = 0;
    for (int32_t group = 0; group < groups; group++) {
        within += squares_around_mean(features, labels, group);
        drift += drift_of(features, labels, group);
    }
    return (sums_of_squares){within, squares_around_mean(features, labels, -1) - within, drift};
}

int32_t *labels_in_order(int32_t groups, const int32_t *sizes)
{
    int32_t items = 0;
    for (int32_t group = 0; group < groups; group++)
        items += sizes[group];
    int32_t *labels = SCRATCH(int32_t, items), *next = labels;
    for (int32_t group = 0; group < groups; group++)
        for (int32_t i = 0; i < sizes[group]; i++)
            *next++ = group;
    return labels;
}

int32_t *random_sizes(int32_t items, int32_t groups)
{
    int32_t *sizes = SCRATCH(int32_t, groups);
    for (int32_t i = 0; i < items; i++)
        sizes[i < groups ? i : random_between(0, groups - 1)]++;
    return sizes;
}

int32_t *sizes_of(int32_t items, int32_t groups, const int32_t *labels)
{
    int32_t *sizes = SCRATCH(int32_t, groups);
    for (int32_t i = 0; i < items; i++) {
        REQUIRE(labels[i] >= -1 && labels[i] < groups, "item %d has the label %d", i, labels[i]);
        if (labels[i] >= 0)
            sizes[labels[i]]++;
    }
    return sizes;
}
