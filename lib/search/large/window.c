#include "search/large/window.h"

#include "base/order.h"

enum { REFUSALS = 16, SAMPLE = 32 };

ac_window ac_window_take(ac_pool *pool, const ac_large *search, int32_t items, int32_t slots)
{
    ac_window window = {.search = search,
                        .partition = ac_partition_share(pool, &search->partition),
                        .local = AC_TAKE(pool, int32_t, search->rules->slots),
                        .first_item = AC_TAKE(pool, int32_t, items + 1),
                        .items = AC_TAKE(pool, int32_t, items + SAMPLE),
                        .item_slot = AC_TAKE(pool, int32_t, items),
                        .packed = ac_packed_take(pool, search->distance, items + SAMPLE),
                        .row = AC_TAKE(pool, double, items + SAMPLE),
                        .sums = AC_TAKE(pool, double, 2 * slots),
                        .outside = AC_TAKE(pool, double, slots),
                        .label = AC_TAKE(pool, int32_t, AC_WINDOW),
                        .matrix = AC_TAKE(pool, float, (AC_WINDOW * AC_WINDOW_STRIDE)),
                        .table = AC_TAKE(pool, float, ((size_t)slots * AC_WINDOW_STRIDE)),
                        .own = AC_TAKE(pool, float, AC_WINDOW),
                        .weight = AC_TAKE(pool, float, AC_WINDOW),
                        .coefficient = AC_TAKE(pool, float, slots),
                        .to_group = AC_TAKE(pool, float, slots + 1),
                        .noise = AC_TAKE(pool, float, AC_NOISE),
                        .nearest = AC_TAKE(pool, double, AC_WINDOW)};
    if (window.noise)
        ac_fill_noise(window.noise);
    return window;
}

void ac_window_enter(ac_window *window, const int32_t *units, int32_t unit_count,
                     const int32_t *slots, int32_t slot_count)
{
    const ac_large *search = window->search;
    window->units = units;
    window->unit_count = unit_count;
    window->slots = slots;
    window->slot_count = slot_count;
    window->partition.repeats = search->partition.repeats;
    for (int32_t at = 0; at < slot_count; at++) {
        window->local[slots[at]] = at;
        window->coefficient[at] = (float)ac_large_coefficient(search, slots[at]);
        window->outside[at] = search->partition.size[slots[at]];
    }
    int32_t count = 0;
    for (int32_t i = 0; i < unit_count; i++) {
        int32_t slot = window->local[search->partition.label[units[i]]];
        for (int32_t m = 0; m < ac_roster_size(&search->blocks, units[i]); m++, count++) {
            window->items[count] = ac_roster_of(&search->blocks, units[i])[m];
            window->outside[window->item_slot[count] = slot]--;
        }
        window->first_item[i + 1] = count;
    }
    window->item_count = count;
    for (int32_t i = 0; i < SAMPLE; i++)
        window->items[count + i] = ac_random_below(&window->random, search->rules->items);
    ac_pack(&window->packed, search->distance, window->items, count + SAMPLE);
    window->budget->used += count * (20.0 + 2 * search->distance->width);
}

/* Adds one item's distances to the sums for each slot, and to a row of the window's matrix. Items
 * beyond the region count as if at the item's mean distance from a sample of all. */
static void add_item(ac_window *window, int32_t at, double *matrix_row)
{
    const ac_large *search = window->search;
    int32_t count = window->item_count, slots = window->slot_count, j = 0;
    double *row = window->row, *sums = window->sums, mean = 0;
    ac_distance_span(search->run, search->distance, window->items[at], &window->packed, 0,
                     count + SAMPLE, row);
    for (; j + 1 < count; j += 2) {
        sums[window->item_slot[j]] += row[j];
        sums[slots + window->item_slot[j + 1]] += row[j + 1];
    }
    if (j < count)
        sums[window->item_slot[j]] += row[j];
    for (int32_t i = 0; i < SAMPLE; i++)
        mean += row[count + i] / SAMPLE;
    for (int32_t slot = 0; slot < slots; slot++)
        sums[slot] += mean * window->outside[slot];
    const int32_t *first = window->first_item + window->from;
    for (int32_t v = 0; v < window->count; v++)
        for (j = first[v]; j < first[v + 1]; j++)
            matrix_row[v] += row[j];
    ac_spend(window->budget,
             count * (0.7 + ac_distance_work(search->distance)) + 2 * window->count);
}

/* Only differences between slots matter, so the sums lose their common part and stay small. */
static void store_unit(ac_window *window, int32_t u, double *matrix_row, double scale)
{
    int32_t slots = window->slot_count, home = window->label[u];
    double *sums = window->sums, inner = matrix_row[u] / 2, nearest = INFINITY;
    for (int32_t slot = 0; slot < slots; slot++)
        sums[slot] += sums[slots + slot] + (slot == home ? -inner : inner);
    bool has_outside = window->slots[slots - 1] == window->search->rules->groups;
    double common =
        has_outside ? 0 : sums[home] * ac_large_coefficient(window->search, window->slots[home]);
    for (int32_t slot = 0; slot < slots; slot++) {
        double part =
            has_outside ? 0 : common / ac_large_coefficient(window->search, window->slots[slot]);
        window->table[slot * AC_WINDOW_STRIDE + u] = (float)(scale * (sums[slot] - part));
    }
    matrix_row[u] = 0;
    for (int32_t v = 0; v < window->count; v++) {
        window->matrix[u * AC_WINDOW_STRIDE + v] = (float)(scale * matrix_row[v]);
        nearest = matrix_row[v] > 0 ? AC_MIN(nearest, matrix_row[v]) : nearest;
    }
    window->nearest[u] = scale * nearest;
    window->weight[u] = window->coefficient[home];
    window->own[u] = window->weight[u] * window->table[home * AC_WINDOW_STRIDE + u];
}

static bool load(ac_window *window)
{
    double matrix_row[AC_WINDOW], scale = 0;
    const int32_t *first = window->first_item + window->from;
    for (int32_t u = 0; u < window->count; u++) {
        window->label[u] = window->item_slot[first[u]];
        AC_CLEAR(window->sums, 2 * window->slot_count);
        AC_CLEAR(matrix_row, window->count);
        for (int32_t at = first[u]; at < first[u + 1] && !window->budget->spent; at++)
            add_item(window, at, matrix_row);
        /* A power of two, so that the data's unit changes nothing. */
        for (int32_t i = 0; u == 0 && i < window->item_count + SAMPLE; i++)
            scale = fmax(scale, window->row[i]);
        if (u == 0)
            scale = scale > 1e-290 ? ldexp(1, -ilogb(scale)) : 1;
        store_unit(window, u, matrix_row, scale);
    }
    for (int32_t past = 0; past < AC_SLACK; past++) {
        window->own[window->count + past] = INFINITY;
        window->label[window->count + past] = window->slot_count;
    }
    return !window->budget->spent;
}

static void relabel(ac_window *window, int32_t u, int32_t slot)
{
    const int32_t *first = window->first_item + window->from;
    window->label[u] = slot;
    window->weight[u] = window->coefficient[slot];
    for (int32_t at = first[u]; at < first[u + 1]; at++)
        window->item_slot[at] = slot;
}

static void swap(ac_window *window, const ac_kernels *kernels, int32_t u, int32_t v)
{
    int32_t a = window->label[u], b = window->label[v];
    ac_make_swap(&window->partition, window->units[window->from + u],
                 window->units[window->from + v]);
    relabel(window, u, b);
    relabel(window, v, a);
    ac_shift_float rows = {window->label,
                           window->matrix + (size_t)u * AC_WINDOW_STRIDE,
                           window->matrix + (size_t)v * AC_WINDOW_STRIDE,
                           window->table + (size_t)a * AC_WINDOW_STRIDE,
                           window->table + (size_t)b * AC_WINDOW_STRIDE,
                           window->own,
                           window->coefficient[a],
                           window->coefficient[b],
                           a,
                           b,
                           window->count};
    kernels->shift_float(&rows);
    window->budget->used += 40 + 0.25 * window->count;
}

static void visit(ac_window *window, const ac_kernels *kernels, int32_t u, float temperature)
{
    int32_t home = window->label[u], count = window->count, refusals = 0;
    for (int32_t slot = 0; slot < window->slot_count; slot++)
        window->to_group[slot] =
            window->coefficient[slot] * window->table[slot * AC_WINDOW_STRIDE + u] - window->own[u];
    window->to_group[home] = -INFINITY;
    ac_scan_float scan = {window->label,
                          window->to_group,
                          window->table + (size_t)home * AC_WINDOW_STRIDE,
                          window->own,
                          window->weight,
                          window->matrix + (size_t)u * AC_WINDOW_STRIDE,
                          window->coefficient[home],
                          temperature * window->noise[ac_random_below(&window->random, AC_NOISE)],
                          window->slot_count};
    int32_t start = ac_random_below(&window->random, count) & -AC_BLOCK;
    const int32_t *units = window->units + window->from, movable = window->search->rules->movable;
    for (int half = 0; half < 2 && units[u] < movable; half++)
        for (int32_t v = half ? 0 : start, to = half ? start : count;
             (v = kernels->scan_float(&scan, v, to)) < to; v++) {
            if (ac_may_swap(&window->partition, units[u], units[v])) {
                swap(window, kernels, u, v);
                return;
            }
            window->budget->used += 50;
            if (++refusals == REFUSALS)
                return;
        }
}

void ac_window_anneal(ac_window *window, int32_t from, int32_t count, ac_window_cooling cooling)
{
    const ac_kernels *kernels = ac_kernels_for(window->search->run->options->kernel);
    window->from = from;
    window->count = count;
    if (count < 2 || !load(window))
        return;
    double unit = ac_select(window->nearest, count, count / 2) * window->coefficient[0];
    for (int32_t sweep = 1; isfinite(unit) && sweep <= cooling.sweeps; sweep++) {
        double heat = cooling.hot * pow(cooling.cold / cooling.hot, (double)sweep / cooling.sweeps);
        for (int32_t u = 0; u < count; u++)
            visit(window, kernels, u, (float)(heat * unit));
        if (!ac_spend(window->budget, count * (40 + window->slot_count + 0.2 * count)))
            return;
    }
}
