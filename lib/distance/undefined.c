/* Gower leaves two rows with no column in common undefined. They get the mean of the defined
 * distances, which neither draws them together nor pushes them apart. */
#include "distance/distance.h"

#include "base/random.h"
#include "base/text.h"

#include <math.h>

enum { MOST_ROWS_IN_FULL = 20000, MOST_EXAMPLES = 6, TILE = 1024 };

typedef struct {
    uint64_t wholes, fractions; /* a fixed-point sum, the same in any row order */
    double defined, undefined;
    int32_t examples[MOST_EXAMPLES][2], example_count;
} pair_census;

static void count_pair(pair_census *census, int32_t first, int32_t second, double value)
{
    if (value >= 0) {
        census->fractions += (uint64_t)(int64_t)(value * 0x1p60);
        census->wholes += census->fractions >> 60;
        census->fractions &= ((uint64_t)1 << 60) - 1;
        census->defined++;
        return;
    }
    census->undefined++;
    if (census->example_count < MOST_EXAMPLES) {
        census->examples[census->example_count][0] = AC_MIN(first, second);
        census->examples[census->example_count++][1] = AC_MAX(first, second);
    }
}

/* Takes each pair once or, in a long table, each row with a random sample of rows. */
static anticlust_status take_census(ac_run *run, const anticlust_distance *distance,
                                    pair_census *census)
{
    int32_t n = distance->items;
    bool sampled = n > MOST_ROWS_IN_FULL;
    ac_pool pool = {0};
    int32_t *rows = AC_TAKE(&pool, int32_t, n);
    double *out = AC_TAKE(&pool, double, TILE);
    ac_packed_rows packed = ac_packed_take(&pool, distance, TILE);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_count_up(rows, n);
    ac_random random = ac_random_for(0, AC_FOR_SAMPLE, 0);
    if (sampled)
        ac_draw(&random, rows, n, TILE);
    for (int32_t start = 0; start < (sampled ? TILE : n); start += TILE) {
        int32_t count = AC_MIN(TILE, n - start);
        ac_pack(&packed, distance, rows + start, count);
        for (int32_t i = start + 1; i < n; i++) {
            if (i % TILE == 0 && ac_run_cancelled(run))
                return ac_pool_end(&pool, ANTICLUST_ERROR_CANCELLED);
            int32_t before = AC_MIN(count, i - start);
            ac_distance_span(run, distance, rows[i], &packed, 0, before, out);
            for (int32_t j = 0; j < before; j++)
                count_pair(census, rows[start + j], rows[i], out[j]);
        }
    }
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static bool is_blank(const anticlust_distance *distance, int32_t row)
{
    for (int32_t c = 0; c < distance->column_count; c++)
        if (!isnan(ac_raw_cell(distance, row, c)))
            return false;
    return true;
}

static anticlust_status warn_of(anticlust_context *context, const anticlust_distance *distance,
                                const pair_census *census)
{
    ac_findings words = {0};
    AC_NOTE(&words, "pairs of rows with no observed column in common get the mean of the defined "
                    "distances:");
    for (int32_t i = 0; i < census->example_count; i++) {
        ac_findings_say(&words, i ? "; " : " ");
        ac_findings_name(&words, context, census->examples[i], 2);
    }
    if (census->undefined > census->example_count)
        ac_findings_say(&words, "; and more");
    int32_t blank = 0;
    for (int32_t row = 0; row < distance->items; row++)
        if (is_blank(distance, row) && blank++ < MOST_EXAMPLES)
            ac_findings_say(&words, "%s%s", blank > 1 ? ", " : ". No cell at all is observed in ",
                            ac_item_name(context, row).text);
    if (blank > MOST_EXAMPLES)
        ac_findings_say(&words, " and %d more", blank - MOST_EXAMPLES);
    bool failed = words.failed;
    if (!failed)
        ac_warn(context, "%s", words.list[0].text);
    ac_findings_free(&words);
    return failed ? ANTICLUST_ERROR_MEMORY : ANTICLUST_OK;
}

anticlust_status ac_settle_undefined_pairs(ac_run *run, anticlust_distance *distance)
{
    pair_census census = {0};
    distance->constant = -1;
    ac_run_stage(run, "distance");
    AC_TRY(take_census(run, distance, &census));
    if (census.defined == 0 && census.undefined > 0)
        return AC_FAIL(run->context, DATA,
                       "no two rows have an observed column in common, so no distance is defined");
    double total = (double)census.wholes + (double)census.fractions * 0x1p-60;
    distance->constant = total / fmax(1, census.defined);
    return census.undefined > 0 ? warn_of(run->context, distance, &census) : ANTICLUST_OK;
}
