#include "search/floats.h"

#include "base/order.h"
#include "search/tuning.h"

enum { CELLS_PER_CENTRE = 9, SAMPLE = 255, MOVES_SAMPLED = 31, SPREADS_KEPT = 20 };

ac_floats ac_floats_take(ac_pool *pool, const ac_model *model)
{
    /* An odd number of cache lines keeps one unit's cells out of each other's cache sets. */
    size_t units = (size_t)model->units, stride = ac_whole_blocks(model->units) | AC_BLOCK;
    size_t slots = (size_t)model->rules->slots;
    return (ac_floats){.model = model,
                       .stride = stride,
                       .rows = AC_TAKE(pool, float, ((units + slots) * stride)),
                       .costs = model->costs ? AC_TAKE(pool, float, (slots * stride)) : NULL,
                       .centre = AC_TAKE(pool, double, units),
                       .slot_centre = AC_TAKE(pool, double, slots),
                       .common = AC_TAKE(pool, double, units),
                       .sample = AC_TAKE(pool, double, AC_MAX(units, SAMPLE))};
}

static int32_t other_unit(const ac_model *model, int32_t unit, ac_random *random)
{
    return (unit + 1 + ac_random_below(random, model->units - 1)) % model->units;
}

/* The mean of a unit's pair values for each pair of items, without those far beyond the median. */
static double trimmed_mean(const ac_model *model, int32_t u, double median, double spread)
{
    const int32_t *size = model->rules->unit_size;
    double sum = 0, pairs = 0;
    for (int32_t v = 0; v < model->units; v++) {
        double value = ac_pairs_of(model, u)[v], count = (double)size[u] * size[v];
        if (v != u && fabs(value - median * count) <= SPREADS_KEPT * spread * count) {
            sum += value;
            pairs += count;
        }
    }
    return pairs > 0 ? sum / pairs : median;
}

/* Taking c(u) size(v) + c(v) size(u) from each pair takes size * (the sum of c) from a group's
 * total. That changes no comparison if totals are averaged or sizes equal. Medians make the
 * centres, so that one huge value leaves the rest of its row alone. */
static void find_centres(ac_floats *floats, ac_random *random)
{
    const ac_model *model = floats->model;
    const int32_t *size = model->rules->unit_size;
    AC_CLEAR(floats->centre, model->units);
    if (ac_has_outside(model->rules) || !(model->averaged || ac_sizes_equal(model->rules)))
        return;
    bool unequal = !ac_units_of_one_size(model->rules);
    for (int32_t u = 0; u < model->units; u++) {
        double cells[CELLS_PER_CENTRE];
        for (int32_t i = 0; i < CELLS_PER_CENTRE; i++) {
            int32_t v = other_unit(model, u, random);
            cells[i] = ac_pairs_of(model, u)[v] / size[u] / size[v];
        }
        double centre = ac_select(cells, CELLS_PER_CENTRE, CELLS_PER_CENTRE / 2);
        /* Swaps of unequal blocks are scanned before they are evened out, and then a rough centre
         * would mislead. */
        if (unequal) {
            double low = ac_select(cells, CELLS_PER_CENTRE, 1);
            centre = trimmed_mean(model, u, centre,
                                  ac_select(cells, CELLS_PER_CENTRE, CELLS_PER_CENTRE - 2) - low);
        }
        floats->sample[u] = floats->centre[u] = centre;
    }
    double middle = ac_select(floats->sample, model->units, model->units / 2);
    for (int32_t u = 0; u < model->units; u++)
        floats->centre[u] = (floats->centre[u] - middle / 2) * size[u];
}

static inline double centred_pair(const ac_floats *floats, int32_t u, int32_t v)
{
    const int32_t *size = floats->model->rules->unit_size;
    return ac_pairs_of(floats->model, u)[v] -
           (floats->centre[u] * size[v] + floats->centre[v] * size[u]);
}

static inline double centred_base(const ac_floats *floats, int32_t u, int32_t slot)
{
    const ac_model *model = floats->model;
    const ac_rules *rules = model->rules;
    double base = model->inner[u] - floats->centre[u] * rules->unit_size[u];
    if (rules->held)
        base += ac_pairs_of(model, u)[model->units + slot] - floats->centre[u] * rules->held[slot];
    return base - floats->slot_centre[slot] * rules->unit_size[u];
}

/* One far item that is held in a slot adds much the same to the sum of every unit with that slot.
 * While the sizes are fixed, that changes no comparison. */
static void find_slot_centres(ac_floats *floats, ac_random *random)
{
    const ac_rules *rules = floats->model->rules;
    AC_CLEAR(floats->slot_centre, rules->slots);
    if (!rules->held || !ac_sizes_fixed(rules))
        return;
    for (int32_t slot = 0; slot < rules->groups; slot++) {
        double cells[CELLS_PER_CENTRE];
        for (int32_t i = 0; i < CELLS_PER_CENTRE; i++) {
            int32_t u = ac_random_below(random, rules->units);
            cells[i] = centred_base(floats, u, slot) / rules->unit_size[u];
        }
        floats->slot_centre[slot] = ac_select(cells, CELLS_PER_CENTRE, CELLS_PER_CENTRE / 2);
    }
}

/* A unit's sums over the items held in a window's slots are large, and much alike. While the
 * coefficients stay as they are, only their differences matter. */
static void find_common_parts(ac_floats *floats, const ac_partition *partition)
{
    const ac_model *model = floats->model;
    bool removable = model->rules->held && !ac_has_outside(model->rules) && !model->held_total;
    for (int32_t u = 0; u < model->units; u++) {
        int32_t home = partition->label[u];
        floats->common[u] = removable ? ac_coefficient(model, home, partition->size[home]) *
                                            centred_base(floats, u, home)
                                      : 0;
    }
}

/* The magnitude that a tenth of the sampled values pass, among those that are not 0. */
static double upper_magnitude(double *sample, int32_t count)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++)
        if (sample[i] != 0)
            sample[kept++] = fabs(sample[i]);
    return kept ? ac_select(sample, kept, kept * 9 / 10) : 0;
}

static double typical_pair(ac_floats *floats, ac_random *random)
{
    const ac_model *model = floats->model;
    for (int32_t i = 0; i < SAMPLE; i++) {
        int32_t u = ac_random_below(random, model->units), v = other_unit(model, u, random);
        double value = centred_pair(floats, u, v);
        floats->sample[i] = fabs(value) > AC_ROUNDING * fabs(ac_pairs_of(model, u)[v]) ? value : 0;
    }
    return upper_magnitude(floats->sample, SAMPLE);
}

static double largest_pair(const ac_floats *floats)
{
    const ac_model *model = floats->model;
    double largest = 0;
    for (int32_t u = 0; u < model->units; u++)
        for (size_t block = 0; block < model->stride; block++)
            largest = fmax(largest, fabs(ac_pairs_of(model, u)[block]));
    return largest;
}

/* What the costs and the terms that price moves make of a swap, on the scale of a pair value. */
static double typical_extra(ac_floats *floats, ac_partition *partition, ac_random *random)
{
    const ac_model *model = floats->model;
    int32_t count = 0;
    for (int32_t i = 0; i < MOVES_SAMPLED; i++) {
        int32_t u = ac_random_below(random, model->units), v = other_unit(model, u, random);
        int32_t a = partition->label[u], b = partition->label[v];
        ac_move move = ac_exchange(partition, u, v);
        if (a != b)
            floats->sample[count++] = ac_priced_change(model, partition, &move) +
                                      ac_cost_of(model, u, a) - ac_cost_of(model, u, b);
    }
    return upper_magnitude(floats->sample, count) / ac_coefficient(model, 0, partition->size[0]);
}

/* A value far beyond the others would wipe them out of every sum that it enters. Its logarithm
 * still outweighs them, and keeps the order. */
static inline float compressed(double value)
{
    double excess = fabs(value) / LARGEST_LINEAR_VALUE;
    return (float)(excess <= 1 ? value : copysign(LARGEST_LINEAR_VALUE * (1 + log(excess)), value));
}

static void choose_scale(ac_floats *floats, ac_partition *partition, ac_random *random)
{
    const ac_model *model = floats->model;
    double typical = typical_pair(floats, random);
    if (typical == 0)
        typical = largest_pair(floats);
    if (model->costs || model->priced)
        typical = fmax(typical, typical_extra(floats, partition, random));
    /* A power of two, so that the data's unit changes nothing. */
    floats->scale = typical > 1e-290 ? ldexp(0.5, -ilogb(typical)) : 1;
}

void ac_floats_fill(ac_floats *floats, ac_partition *partition)
{
    const ac_model *model = floats->model;
    int32_t units = model->units;
    ac_random random = {0};
    find_centres(floats, &random);
    find_slot_centres(floats, &random);
    find_common_parts(floats, partition);
    choose_scale(floats, partition, &random);
    double scale = floats->scale;
    bool singles = ac_units_of_one_size(model->rules) && model->rules->movable == units &&
                   model->rules->unit_size[0] == 1;
    for (int32_t u = 0; u < units; u++) {
        float *row = floats->rows + u * floats->stride;
        const ac_narrowing pairs = {.values = ac_pairs_of(model, u),
                                    .centres = floats->centre,
                                    .centre = floats->centre[u],
                                    .scale = scale,
                                    .limit = LARGEST_LINEAR_VALUE,
                                    .count = units};
        bool written = singles && !model->kernels->narrow(&pairs, row);
        for (int32_t v = 0; !written && v < units; v++)
            row[v] = compressed(scale * centred_pair(floats, u, v));
        row[u] = 0;
    }
    for (int32_t slot = 0; slot < model->rules->slots; slot++) {
        float *base = floats->rows + (units + slot) * floats->stride;
        double size = model->averaged ? AC_MAX(1, partition->size[slot]) : 1;
        for (int32_t u = 0; u < units; u++)
            base[u] =
                compressed(scale * (centred_base(floats, u, slot) - floats->common[u] * size));
        for (int32_t u = 0; model->costs && u < units; u++)
            floats->costs[slot * floats->stride + u] =
                compressed(scale * ac_cost_of(model, u, slot));
    }
}
