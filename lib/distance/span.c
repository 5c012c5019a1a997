/* The distances from one item to many. */
#include "distance/distance.h"

#include "base/random.h"

ac_packed_rows ac_packed_take(ac_pool *pool, const anticlust_distance *distance, int32_t capacity)
{
    size_t width = distance->matrix ? 0 : (size_t)distance->width;
    return (ac_packed_rows){NULL, AC_TAKE(pool, ac_word, ac_whole_blocks(capacity) * width)};
}

void ac_repack(ac_packed_rows *packed, const anticlust_distance *distance, int32_t place)
{
    int32_t width = distance->matrix ? 0 : distance->width;
    size_t source = ac_block_offset(packed->items[place], 0, width);
    size_t target = ac_block_offset(place, 0, width);
    for (size_t c = 0; c < (size_t)width; c++)
        packed->cells[target + c * AC_BLOCK] = distance->cells[source + c * AC_BLOCK];
}

void ac_pack(ac_packed_rows *packed, const anticlust_distance *distance, const int32_t *items,
             int32_t count)
{
    packed->items = items;
    for (int32_t j = 0; j < count; j++)
        ac_repack(packed, distance, j);
}

/* p log p + q log q - (p + q) log((p + q) / 2). That form cancels when p is near q, so there it is
 * a series in their relative difference. */
static double divergence_term(const ac_word *p, const ac_word *q)
{
    double sum = p->real + q->real, difference = p->real - q->real;
    if (difference == 0)
        return 0;
    if (fabs(difference) > 0.1 * sum)
        return p[AC_BLOCK].real + q[AC_BLOCK].real - sum * log(sum / 2);
    double x = difference / sum * (difference / sum);
    double tail = 1.0 / 28 + x * (1.0 / 45 + x * (1.0 / 66 + x * (1.0 / 91)));
    return sum / 2 * x * (1 + x * (1.0 / 6 + x * (1.0 / 15 + x * tail)));
}

/* Each share is followed by share * log(share). */
static void jensen_shannon(const anticlust_distance *distance, const ac_word *row,
                           const ac_word *cells, int32_t from, int32_t to, double *out)
{
    for (int32_t j = from; j < to; j++) {
        const ac_word *other = cells + ac_block_offset(j, 0, distance->width);
        double sum = 0;
        for (size_t c = 0; c < (size_t)distance->width; c += 2)
            sum += divergence_term(row + c * AC_BLOCK, other + c * AC_BLOCK);
        out[j] = sqrt(sum / 2);
    }
}

static double ask_callback(ac_run *run, const anticlust_distance *distance, int32_t i, int32_t j)
{
    if (i == j || run->bad_pair)
        return 0;
    double value = distance->callback(distance->user, AC_MIN(i, j), AC_MAX(i, j));
    if (value >= 0 && value <= AC_LARGEST_VALUE)
        return value;
    ac_run_reject_pair(run, AC_MIN(i, j), AC_MAX(i, j));
    return 0;
}

static void run_kernel(const anticlust_distance *distance, const ac_span *span, double *out)
{
    const ac_kernels *kernels = distance->kernels;
    switch (distance->metric) {
    case AC_EUCLIDEAN:
        kernels->squares(span, out);
        kernels->roots(out, span->block_count * AC_BLOCK);
        break;
    case AC_SQEUCLIDEAN:
    case AC_COSINE:
        kernels->squares(span, out);
        break;
    case AC_TANIMOTO:
        kernels->tanimoto(span, out);
        break;
    default:
        (distance->partial ? kernels->partial : kernels->capped)(span, out);
    }
}

/* The share of two sets' values that both have. */
static double overlap_of(const ac_roster *sets, int32_t first, int32_t second)
{
    const int32_t *a = ac_roster_of(sets, first), *b = ac_roster_of(sets, second);
    int32_t shared = 0, all = ac_roster_size(sets, first) + ac_roster_size(sets, second);
    while (a < ac_roster_of(sets, first + 1) && b < ac_roster_of(sets, second + 1)) {
        int32_t x = *a, y = *b;
        shared += x == y;
        a += x <= y;
        b += y <= x;
    }
    return (double)shared / (all - shared);
}

/* Gower's distance with Jaccard's for the columns of sets, which the kernels do not know. */
static void gower_with_sets(const anticlust_distance *distance, const ac_word *row,
                            const ac_word *cells, int32_t from, int32_t to, double *out)
{
    for (int32_t j = from; j < to; j++) {
        const ac_word *other = cells + ac_block_offset(j, 0, distance->width);
        double sum = 0, weight = 0;
        for (size_t c = 0; c < (size_t)distance->width; c++) {
            const ac_column_scaling *scaling = &distance->scalings[c];
            const ac_roster *sets = &distance->columns[c].sets;
            double x = row[c * AC_BLOCK].real, y = other[c * AC_BLOCK].real;
            if (!(x + y > scaling->sum_floor))
                continue;
            weight += scaling->cap;
            sum += sets->first ? scaling->cap * (1 - overlap_of(sets, (int32_t)x, (int32_t)y))
                               : AC_MIN(scaling->cap, fabs(x - y) * scaling->factor);
        }
        out[j] = weight > 0 ? sum / weight : distance->constant;
    }
}

/* A row with no observed cell would otherwise be at the mean distance from itself. */
static void zero_own_distance(int32_t item, const ac_packed_rows *packed, int32_t from, int32_t to,
                              double *out)
{
    if (!packed->items && item >= from && item < to)
        out[item] = 0;
    for (int32_t j = from; packed->items && j < to; j++)
        if (packed->items[j] == item)
            out[j] = 0;
}

void ac_distance_span(ac_run *run, const anticlust_distance *distance, int32_t item,
                      const ac_packed_rows *packed, int32_t from, int32_t to, double *out)
{
    if (distance->matrix) {
        const double *row = distance->matrix + (size_t)item * (size_t)distance->items;
        for (int32_t j = from; j < to; j++)
            out[j] = row[packed->items ? packed->items[j] : j];
        return;
    }
    if (distance->metric == AC_CALLBACK) {
        for (int32_t j = from; j < to; j++)
            out[j] = ask_callback(run, distance, item, packed->items ? packed->items[j] : j);
        return;
    }
    const ac_word *row = distance->cells + ac_block_offset(item, 0, distance->width);
    if (distance->metric == AC_JENSEN_SHANNON) {
        jensen_shannon(distance, row, packed->cells, from, to, out);
        return;
    }
    int32_t first = from - from % AC_BLOCK;
    ac_span span = {distance->scalings,
                    distance->width,
                    distance->constant,
                    row,
                    packed->cells + ac_block_offset(first, 0, distance->width),
                    (to - first + AC_BLOCK - 1) / AC_BLOCK};
    if (distance->has_sets)
        gower_with_sets(distance, row, packed->cells, from, to, out);
    else
        run_kernel(distance, &span, out + first);
    if (distance->partial)
        zero_own_distance(item, packed, from, to, out);
}

double ac_distance_work(const anticlust_distance *distance)
{
    if (distance->matrix)
        return 2;
    if (distance->metric == AC_CALLBACK)
        return 20;
    double per_cell = distance->metric == AC_JENSEN_SHANNON || distance->has_sets ? 2.5
                      : distance->partial                                         ? 0.1
                                                                                  : 0.06;
    return 0.6 + per_cell * distance->width;
}
