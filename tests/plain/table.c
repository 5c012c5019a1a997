#include "plain/table.h"

const char *const METRIC_NAMES[] = {"gower",     "overlap", "euclidean",      "sqeuclidean",
                                    "manhattan", "cosine",  "jensen-shannon", "tanimoto"};

plain_table numeric_table(metric kind, int32_t rows, int32_t columns, const double *values)
{
    plain_table table = {kind,
                         UNSCALED,
                         rows,
                         columns,
                         SCRATCH(int32_t, columns),
                         SCRATCH(double, columns),
                         SCRATCH(double *, columns)};
    for (int32_t c = 0; c < columns; c++) {
        table.weights[c] = 1;
        table.cells[c] = SCRATCH(double, rows);
        for (int32_t row = 0; row < rows; row++)
            table.cells[c][row] = values[row * columns + c];
    }
    return table;
}

static void randomise_column(plain_table *table, int32_t c, bool weighted, double missing)
{
    bool mixed = table->metric <= OVERLAP, whole = table->metric == OVERLAP || random_chance(0.5);
    int32_t type = table->types[c] = mixed ? random_between(0, 3) : ANTICLUST_NUMERIC;
    bool binary = type == ANTICLUST_ASYMMETRIC || table->metric == TANIMOTO;
    /* The last two metrics refuse a row of zeros. */
    int32_t least = table->metric == JENSEN_SHANNON ? c == 0
                    : table->metric == COSINE && !c ? 1
                                                    : -2;
    if (weighted && table->metric != TANIMOTO)
        table->weights[c] = random_between(c == 0, 6) / 2.0;
    for (int32_t row = 0; row < table->rows; row++) {
        double value = binary ? random_between(0, 1) : random_between(least, 3);
        value += !binary && !whole && type == ANTICLUST_NUMERIC ? random_real() : 0;
        table->cells[c][row] = mixed && row > 1 && random_chance(missing) ? NAN : value;
    }
    /* So that at least one distance is defined. */
    table->cells[c][0] = c == 0 ? 1 : table->cells[c][0];
}

plain_table random_table(metric kind, int32_t rows, int32_t columns)
{
    plain_table table = numeric_table(kind, rows, columns, SCRATCH(double, (rows * columns)));
    bool weighted = random_chance(0.4);
    double missing = random_chance(0.4) ? 0.25 : 0;
    if (kind >= EUCLIDEAN && kind <= COSINE)
        table.scaling = (scaling)random_between(0, SCALINGS - 1);
    for (int32_t c = 0; c < columns; c++)
        randomise_column(&table, c, weighted, missing);
    for (int32_t row = 2; row < rows; row++) {
        int32_t original = random_chance(0.08) ? random_between(0, row - 1) : row;
        for (int32_t c = 0; c < columns; c++)
            table.cells[c][row] = table.cells[c][original];
    }
    return table;
}

double plain_unit(const double *cells, int32_t rows, scaling by)
{
    double least = INFINITY, greatest = -INFINITY, mean = 0, squares = 0;
    for (int32_t row = 0; row < rows; row++) {
        least = fmin(least, cells[row]);
        greatest = fmax(greatest, cells[row]);
        mean += cells[row] / rows;
    }
    for (int32_t row = 0; row < rows; row++)
        squares += (cells[row] - mean) * (cells[row] - mean);
    if (by == UNSCALED || !(greatest - least > 1e-12 * fabs(greatest)))
        return 1;
    return by == BY_RANGE ? greatest - least : sqrt(squares / (rows - 1));
}

/* Two rows of a table, and the unit of each column. */
typedef struct {
    const plain_table *table;
    const double *units;
    int32_t first, second;
} row_pair;

static double gower(row_pair pair)
{
    const plain_table *table = pair.table;
    double sum = 0, weight = 0;
    for (int32_t c = 0; c < table->columns; c++) {
        double x = table->cells[c][pair.first], y = table->cells[c][pair.second];
        bool overlap = table->metric == OVERLAP;
        if (isnan(x + y) || (!overlap && table->types[c] == ANTICLUST_ASYMMETRIC && x + y == 0))
            continue;
        bool equality = overlap || table->types[c] == ANTICLUST_NOMINAL;
        sum += table->weights[c] * (equality ? x != y : fabs(x - y) / pair.units[c]);
        weight += table->weights[c];
    }
    return weight > 0 ? sum / weight : NAN;
}

typedef struct {
    long double absolute, squared, xy, xx, yy, x, y;
} weighted_sums;

static weighted_sums sums_of(row_pair pair)
{
    weighted_sums sums = {0};
    for (int32_t c = 0; c < pair.table->columns; c++) {
        long double x = pair.table->cells[c][pair.first], y = pair.table->cells[c][pair.second];
        long double unit = pair.units[c], weight = pair.table->weights[c], gap = (x - y) / unit;
        sums.absolute += weight * fabsl(gap);
        sums.squared += weight * gap * gap;
        sums.xy += weight * x * y / (unit * unit);
        sums.xx += weight * x * x / (unit * unit);
        sums.yy += weight * y * y / (unit * unit);
        sums.x += weight * x;
        sums.y += weight * y;
    }
    return sums;
}

static long double jensen_shannon(row_pair pair, weighted_sums sums)
{
    long double divergence = 0;
    for (int32_t c = 0; c < pair.table->columns; c++) {
        long double weight = pair.table->weights[c];
        long double p = weight * pair.table->cells[c][pair.first] / sums.x;
        long double q = weight * pair.table->cells[c][pair.second] / sums.y;
        divergence += p > 0 ? p * log1pl((p - q) / (p + q)) / 2 : 0;
        divergence += q > 0 ? q * log1pl((q - p) / (p + q)) / 2 : 0;
    }
    return sqrtl(fmaxl(0, divergence));
}

static long double plain_distance(row_pair pair)
{
    if (pair.table->metric <= OVERLAP)
        return gower(pair);
    weighted_sums sums = sums_of(pair);
    switch (pair.table->metric) {
    case EUCLIDEAN:
        return sqrtl(sums.squared);
    case SQEUCLIDEAN:
        return sums.squared;
    case MANHATTAN:
        return sums.absolute;
    case COSINE:
        return sums.absolute > 0 ? 1 - sums.xy / sqrtl(sums.xx * sums.yy) : 0;
    case JENSEN_SHANNON:
        return jensen_shannon(pair, sums);
    default:
        return sums.absolute > 0 ? sums.absolute / (sums.absolute + sums.xy) : 0;
    }
}

int32_t replace_nan_by_mean(double *values, int32_t count)
{
    long double sum = 0;
    int32_t defined = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += isnan(values[i]) ? 0 : values[i];
        defined += !isnan(values[i]);
    }
    for (int32_t i = 0; i < count; i++)
        values[i] = isnan(values[i]) ? (double)(sum / defined) : values[i];
    return count - defined;
}

double *plain_matrix(const plain_table *table)
{
    int32_t n = table->rows;
    double *units = SCRATCH(double, table->columns), *matrix = SCRATCH(double, (n * n));
    for (int32_t c = 0; c < table->columns; c++)
        units[c] =
            plain_unit(table->cells[c], n, table->metric == GOWER ? BY_RANGE : table->scaling);
    for (int32_t i = 0; i < n; i++)
        for (int32_t j = 0; j <= i; j++)
            matrix[i * n + j] = matrix[j * n + i] =
                i == j ? NAN : (double)plain_distance((row_pair){table, units, i, j});
    replace_nan_by_mean(matrix, n * n);
    for (int32_t i = 0; i < n; i++)
        matrix[i * n + i] = 0;
    return matrix;
}

anticlust_distance *distance_for(const plain_table *table)
{
    static const char *const scalings[] = {"none", "sd", "range"};
    anticlust_table *handle = new_table(table->rows);
    for (int32_t c = 0; c < table->columns; c++)
        OK(anticlust_table_add_column(context, handle, NULL, table->types[c], table->cells[c],
                                      table->weights[c]));
    set_options("distance=%s scale=%s", METRIC_NAMES[table->metric], scalings[table->scaling]);
    return distance_of_table(handle);
}
