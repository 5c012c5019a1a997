#include "objective/categories.h"

#include <math.h>

#define EACH_MARK(mark, categories, item)                                                          \
    for (const int32_t *(mark) = ac_roster_of(&(categories)->marks, item);                         \
         (mark) < ac_roster_of(&(categories)->marks, (item) + 1); (mark)++)

static bool is_present(const ac_categories *categories, int32_t item)
{
    return !categories->one_each || ac_roster_size(&categories->marks, item) > 0;
}

/* An indicator's squared deviations are the indicator again once standardised, unless half of the
 * rows have it: then they are constant. */
static double squared_factor_of(ac_weighting weighting, double count, double present, double rows)
{
    double variance = count * (1 - count / present) / fmax(1, rows - 1);
    if (!weighting.standardised)
        return weighting.weight;
    double copies = weighting.with_squares && 2 * count != present ? 2 : 1;
    return variance > 0 ? weighting.weight * copies / variance : 0;
}

static ac_categories take(ac_pool *pool, int32_t rows, int32_t levels, int32_t marks)
{
    return (ac_categories){.levels = levels,
                           .marks = ac_roster_take(pool, marks, rows),
                           .share = AC_TAKE(pool, double, levels),
                           .squared_factor = AC_TAKE(pool, double, levels)};
}

/* Each factor starts as its column's weight. */
static void weigh(ac_categories *categories, ac_weighting weighting, double present)
{
    const ac_roster *marks = &categories->marks;
    for (int32_t i = 0; i < marks->first[marks->groups]; i++)
        categories->share[marks->members[i]]++;
    for (int32_t level = 0; level < categories->levels; level++) {
        double count = categories->share[level], share = count / present;
        double factor = categories->squared_factor[level] *=
            squared_factor_of(weighting, count, present, marks->groups);
        categories->share[level] = share;
        categories->constant += factor * share * share;
        categories->total += factor * count * (1 - share);
    }
}

ac_categories ac_categories_of_column(ac_pool *pool, const anticlust_distance *distance,
                                      int32_t column, ac_weighting weighting)
{
    const ac_column *cells = &distance->columns[column];
    const ac_roster *sets = &cells->sets;
    ac_categories categories = take(pool, distance->items, cells->levels,
                                    sets->first ? sets->first[distance->items] : distance->items);
    if (pool->failed)
        return categories;
    for (int32_t i = 0, count = 0; i < distance->items; i++) {
        double cell = ac_raw_cell(distance, i, column);
        if (!isnan(cell) && !sets->first)
            categories.marks.members[count++] = (int32_t)cell;
        for (; sets->first && count < sets->first[i + 1]; count++)
            categories.marks.members[count] = sets->members[count];
        categories.marks.first[i + 1] = count;
    }
    for (int32_t level = 0; level < cells->levels; level++)
        categories.squared_factor[level] = cells->weight;
    categories.one_each = true;
    weigh(&categories, weighting, AC_MAX(1, distance->items - cells->missing));
    return categories;
}

ac_categories ac_categories_of_flags(ac_pool *pool, const anticlust_distance *distance,
                                     ac_weighting weighting)
{
    int32_t *columns = AC_TAKE(pool, int32_t, distance->column_count), flags = 0, count = 0;
    for (int32_t c = 0; columns && c < distance->column_count; c++)
        if (ac_is_flag(&distance->columns[c])) {
            columns[flags++] = c;
            count += (int32_t)lround(distance->columns[c].mean * distance->items);
        }
    ac_categories categories = take(pool, distance->items, flags, count);
    if (pool->failed)
        return categories;
    count = 0;
    for (int32_t i = 0; i < distance->items; i++) {
        for (int32_t level = 0; level < flags; level++)
            if (ac_raw_cell(distance, i, columns[level]) != 0)
                categories.marks.members[count++] = level;
        categories.marks.first[i + 1] = count;
    }
    for (int32_t level = 0; level < flags; level++)
        categories.squared_factor[level] = distance->columns[columns[level]].weight;
    weigh(&categories, weighting, distance->items);
    return categories;
}

double ac_category_square(const ac_categories *categories, int32_t item)
{
    double square = is_present(categories, item) ? categories->constant : 0;
    EACH_MARK (mark, categories, item)
        square += categories->squared_factor[*mark] * (1 - 2 * categories->share[*mark]);
    return square;
}

/* The part of a product that does not ask which rows share an indicator. */
static double centring(const ac_category_blocks *tallied, int32_t a, int32_t b)
{
    const double *present = tallied->present, *overlap = tallied->overlap;
    return present[a] * (present[b] * tallied->categories->constant - overlap[b]) -
           present[b] * overlap[a];
}

/* An entry for each indicator in each block that has it. */
typedef struct {
    int32_t count;
    int32_t *level, *block, *rows;
    int32_t *of_level; /* the latest entry of each indicator, from 1 */
} entries;

static void tally_block(ac_category_blocks *tallied, int32_t block, entries *found)
{
    const ac_categories *categories = tallied->categories;
    int32_t first = found->count;
    for (int32_t m = 0; m < ac_roster_size(tallied->blocks, block); m++) {
        int32_t item = ac_roster_of(tallied->blocks, block)[m];
        tallied->present[block] += is_present(categories, item);
        EACH_MARK (mark, categories, item) {
            if (found->of_level[*mark] <= first) {
                found->level[found->count] = *mark;
                found->block[found->count] = block;
                found->of_level[*mark] = ++found->count;
            }
            found->rows[found->of_level[*mark] - 1]++;
        }
    }
    double shared = 0;
    for (int32_t entry = first; entry < found->count; entry++) {
        int32_t level = found->level[entry];
        double weighted = categories->squared_factor[level] * found->rows[entry];
        tallied->overlap[block] += weighted * categories->share[level];
        shared += weighted * found->rows[entry];
    }
    tallied->squares[block] = fmax(0, shared + centring(tallied, block, block));
}

static int32_t most_entries(const ac_categories *categories, const ac_roster *blocks)
{
    int32_t count = 0;
    for (int32_t b = 0; b < blocks->groups; b++) {
        int32_t marks = 0;
        for (int32_t m = 0; m < ac_roster_size(blocks, b) && marks < categories->levels; m++)
            marks += ac_roster_size(&categories->marks, ac_roster_of(blocks, b)[m]);
        count += AC_MIN(marks, categories->levels);
    }
    return count;
}

ac_category_blocks ac_category_blocks_take(ac_pool *pool, const ac_categories *categories,
                                           const ac_roster *blocks)
{
    int32_t room = most_entries(categories, blocks);
    ac_category_blocks tallied = {.categories = categories,
                                  .blocks = blocks,
                                  .present = AC_TAKE(pool, double, blocks->groups),
                                  .overlap = AC_TAKE(pool, double, blocks->groups),
                                  .squares = AC_TAKE(pool, double, blocks->groups),
                                  .by_level = ac_roster_take(pool, room, categories->levels),
                                  .counts = AC_TAKE(pool, int32_t, room)};
    entries found = {.level = AC_TAKE(pool, int32_t, room),
                     .block = AC_TAKE(pool, int32_t, room),
                     .rows = AC_TAKE(pool, int32_t, room),
                     .of_level = AC_TAKE(pool, int32_t, categories->levels)};
    if (pool->failed)
        return tallied;
    for (int32_t b = 0; b < blocks->groups; b++)
        tally_block(&tallied, b, &found);
    ac_roster_fill(&tallied.by_level, found.level, found.count);
    for (int32_t i = 0; i < found.count; i++) {
        int32_t entry = tallied.by_level.members[i];
        tallied.by_level.members[i] = found.block[entry];
        tallied.counts[i] = found.rows[entry];
    }
    return tallied;
}

void ac_add_category_products(const ac_category_blocks *tallied, int32_t block, double weight,
                              double *products)
{
    const ac_categories *categories = tallied->categories;
    const ac_roster *by_level = &tallied->by_level;
    for (int32_t b = 0; b < tallied->blocks->groups; b++)
        products[b] += weight * centring(tallied, block, b);
    for (int32_t m = 0; m < ac_roster_size(tallied->blocks, block); m++)
        EACH_MARK (mark, categories, ac_roster_of(tallied->blocks, block)[m]) {
            double each = weight * categories->squared_factor[*mark];
            for (int32_t i = by_level->first[*mark]; i < by_level->first[*mark + 1]; i++)
                products[by_level->members[i]] += each * tallied->counts[i];
        }
}
