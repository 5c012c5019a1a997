/* The distance kernels, in terms of the including file's primitives. */

enum { PER_BLOCK = AC_BLOCK / DOUBLE_LANES };

#define EACH_PART(part) _Pragma("GCC unroll 8") for (int part = 0; (part) < PER_BLOCK; (part)++)

INLINE doubles capped_difference(double x, doubles y, const ac_column_scaling *scaling)
{
    doubles difference = (doubles)((longs)(x - y) & INT64_MAX);
    return least_doubles(difference * scaling->factor, SPREAD(doubles, scaling->cap));
}

static void squares(const ac_span *span, double *out)
{
    const double *row = span->row;
    const doubles *cells = span->blocks;
    for (int32_t block = 0; block < span->block_count; block++, out += AC_BLOCK) {
        doubles sum[PER_BLOCK] = {0};
        for (size_t c = 0; c < (size_t)span->columns; c++, cells += PER_BLOCK)
            EACH_PART (part) {
                doubles difference = row[c * AC_BLOCK] - cells[part];
                sum[part] += difference * difference * span->scalings[c].factor;
            }
        EACH_PART (part)
            ((doubles *)out)[part] = sum[part];
    }
}

static void roots(double *values, int32_t count)
{
    for (int32_t i = 0; i < count; i += DOUBLE_LANES)
        AT(doubles, values + i) = root_doubles(AT(doubles, values + i));
}

static void capped(const ac_span *span, double *out)
{
    const double *row = span->row;
    const doubles *cells = span->blocks;
    for (int32_t block = 0; block < span->block_count; block++, out += AC_BLOCK) {
        doubles sum[PER_BLOCK] = {0};
        for (size_t c = 0; c < (size_t)span->columns; c++, cells += PER_BLOCK)
            EACH_PART (part)
                sum[part] += capped_difference(row[c * AC_BLOCK], cells[part], &span->scalings[c]);
        EACH_PART (part)
            ((doubles *)out)[part] = sum[part] / span->constant;
    }
}

static void partial(const ac_span *span, double *out)
{
    const double *row = span->row;
    const doubles *cells = span->blocks;
    for (int32_t block = 0; block < span->block_count; block++, out += AC_BLOCK) {
        doubles sum[PER_BLOCK] = {0}, weight[PER_BLOCK] = {0};
        for (size_t c = 0; c < (size_t)span->columns; c++, cells += PER_BLOCK)
            EACH_PART (part) {
                const ac_column_scaling *scaling = &span->scalings[c];
                /* A missing cell is NaN, which fails the comparison. */
                longs counts = row[c * AC_BLOCK] + cells[part] > scaling->sum_floor;
                doubles value = capped_difference(row[c * AC_BLOCK], cells[part], scaling);
                sum[part] += (doubles)(counts & (longs)value);
                weight[part] += (doubles)(counts & (longs)SPREAD(doubles, scaling->cap));
            }
        EACH_PART (part) {
            longs defined = weight[part] > 0;
            ((doubles *)out)[part] =
                CHOOSE(doubles, defined, sum[part] / weight[part], SPREAD(doubles, span->constant));
        }
    }
}

/* One division of two whole numbers: 3 bits shared of 10 is the same double as 0.7. */
INLINE void tanimoto_counting(const ac_span *span, double *out, longs (*bits_in)(longs))
{
    const int64_t *row = span->row;
    const longs *cells = span->blocks;
    for (int32_t block = 0; block < span->block_count; block++, out += AC_BLOCK) {
        longs shared[PER_BLOCK] = {0};
        for (size_t c = 1; c < (size_t)span->columns; c++) {
            if (!row[c * AC_BLOCK])
                continue;
            EACH_PART (part)
                shared[part] += bits_in(row[c * AC_BLOCK] & cells[c * PER_BLOCK + part]);
        }
        EACH_PART (part) {
            longs either = row[0] + cells[part] - shared[part];
            ((doubles *)out)[part] = __builtin_convertvector(either - shared[part], doubles) /
                                     __builtin_convertvector(either - (either == 0), doubles);
        }
        cells += (size_t)span->columns * PER_BLOCK;
    }
}

static unsigned below(const double *values, double limit)
{
    unsigned lanes = 0;
    EACH_PART (part)
        lanes |= above_double(SPREAD(doubles, limit), ((const doubles *)values)[part])
                 << part * DOUBLE_LANES;
    return lanes;
}
