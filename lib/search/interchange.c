/* A swap can raise dispersion only by moving an end of the closest pair. Any other swap that gains
 * no diversity is dominated by the partition in hand, so a vector scan for gains misses nothing. */
#include "search/interchange.h"

#include "base/random.h"

ac_interchange ac_interchange_take(ac_pool *pool, const ac_model *model, ac_partition *partition,
                                   ac_pending *pending)
{
    size_t stride = (ac_whole_blocks(model->units) + AC_BLOCK) | 8, slots = model->rules->slots;
    return (ac_interchange){.model = model,
                            .partition = partition,
                            .pending = pending,
                            .nearest = ac_nearest_take(pool, model, partition->label),
                            .stride = stride,
                            .weighted = !ac_coefficients_equal(model),
                            .table = AC_TAKE(pool, double, (slots * stride)),
                            .own = AC_TAKE(pool, double, model->units),
                            .weight = AC_TAKE(pool, double, model->units),
                            .total = AC_TAKE(pool, double, slots),
                            .coefficient = AC_TAKE(pool, double, slots),
                            .to_group = AC_TAKE(pool, double, slots + 1)};
}

static inline double *sums_of(const ac_interchange *search, int32_t slot)
{
    return search->table + (size_t)slot * search->stride;
}

static void weigh_units(ac_interchange *search)
{
    const ac_partition *partition = search->partition;
    for (int32_t slot = 0; slot < partition->rules->slots; slot++)
        search->coefficient[slot] = ac_coefficient(search->model, slot, partition->size[slot]);
    for (int32_t u = 0; u < search->model->units; u++) {
        search->weight[u] = search->coefficient[partition->label[u]];
        search->own[u] = search->weight[u] * sums_of(search, partition->label[u])[u];
    }
}

static void load(ac_interchange *search)
{
    const ac_model *model = search->model;
    const int32_t *label = search->partition->label;
    int32_t units = model->units, slots = model->rules->slots;
    for (int32_t slot = 0; slot < slots; slot++)
        AC_COPY(sums_of(search, slot), model->inner, units);
    for (int32_t u = 0; u < units; u++)
        model->kernels->add_double(sums_of(search, label[u]), ac_row(model, model->sums, u), units);
    weigh_units(search);
    AC_CLEAR(search->total, slots);
    double magnitude = search->value = 0;
    for (int32_t u = 0; u < units; u++) {
        double half = (sums_of(search, label[u])[u] + model->inner[u]) / 2;
        search->total[label[u]] += half;
        search->value += search->weight[u] * half;
        /* Its sum to another group keeps the margin above 0 when the value itself is 0. */
        magnitude += fabs(search->own[u]) +
                     search->coefficient[0] * fabs(sums_of(search, u % model->rules->groups)[u]);
    }
    for (int32_t past = 0; past < AC_SLACK; past++)
        search->own[units + past] = INFINITY;
    search->pending->margin = AC_ROUNDING * magnitude / 4;
    ac_nearest_load(&search->nearest);
    search->work = 0.5 * units * (double)units * (1 + 2.0 / slots);
}

typedef struct {
    int32_t u, v, a, b;
    double change_a, change_b, gain, gaps[2];
} swap;

static inline swap price_swap(const ac_interchange *search, int32_t u, int32_t v)
{
    const ac_partition *partition = search->partition;
    int32_t a = partition->label[u], b = partition->label[v];
    const double *in_a = sums_of(search, a), *in_b = sums_of(search, b);
    double between = ac_row(search->model, search->model->sums, u)[v];
    swap move = {u, v, a, b, in_a[v] - in_a[u] - between, in_b[u] - in_b[v] - between, 0, {0}};
    move.gain = search->coefficient[a] * move.change_a + search->coefficient[b] * move.change_b;
    int32_t growth = partition->rules->unit_size[v] - partition->rules->unit_size[u];
    if (growth == 0)
        return move;
    move.gain +=
        (search->total[a] + move.change_a) *
        (ac_coefficient(search->model, a, partition->size[a] + growth) - search->coefficient[a]);
    move.gain +=
        (search->total[b] + move.change_b) *
        (ac_coefficient(search->model, b, partition->size[b] - growth) - search->coefficient[b]);
    return move;
}

static inline void weigh_members(ac_interchange *search, int32_t slot)
{
    const ac_roster *roster = &search->nearest.roster;
    const double *sums = sums_of(search, slot), coefficient = search->coefficient[slot];
    for (int32_t at = roster->first[slot]; at < roster->first[slot + 1]; at++)
        search->own[roster->members[at]] = coefficient * sums[roster->members[at]];
}

static void apply(ac_interchange *search, const swap *move)
{
    const ac_model *model = search->model;
    ac_move exchange = ac_exchange(search->partition, move->u, move->v);
    ac_partition_apply(search->partition, &exchange);
    ac_shift_double shift = {search->partition->label,
                             ac_row(model, model->sums, move->u),
                             ac_row(model, model->sums, move->v),
                             sums_of(search, move->a),
                             sums_of(search, move->b),
                             NULL,
                             0,
                             0,
                             move->a,
                             move->b,
                             model->units};
    model->kernels->shift_double(&shift);
    search->weight[move->u] = search->coefficient[move->b];
    search->weight[move->v] = search->coefficient[move->a];
    if (model->rules->unit_size[move->u] != model->rules->unit_size[move->v])
        weigh_units(search);
    search->total[move->a] += move->change_a;
    search->total[move->b] += move->change_b;
    search->value += move->gain;
    ac_nearest_swapped(&search->nearest, move->u, move->v, move->gaps);
    weigh_members(search, move->a);
    weigh_members(search, move->b);
    search->work += 150 + model->units * (0.5 + 8.0 / model->rules->slots);
}

static inline bool raises(const ac_interchange *search, double gain, double dispersion)
{
    double before = ac_closest_pair(&search->nearest)->distance;
    double rise = dispersion == before ? 0 : dispersion - before, w = search->emphasis;
    return dispersion >= search->floor &&
           w * (gain - search->pending->margin) + (w < 1 ? (1 - w) * rise : 0) > 0;
}

/* Whether a swap whose dispersion is at most this might be made, or might enter the front. */
__attribute__((always_inline)) static inline bool matters(const ac_interchange *search, double gain,
                                                          double dispersion)
{
    if (gain <= search->pending->margin &&
        dispersion <= ac_closest_pair(&search->nearest)->distance)
        return false;
    return raises(search, gain, dispersion) ||
           ac_pending_wants(search->pending, search->value + gain, dispersion);
}

static bool try_swap(ac_interchange *search, int32_t u, int32_t v)
{
    ac_partition *partition = search->partition;
    if (partition->label[u] == partition->label[v])
        return false;
    swap move = price_swap(search, u, v);
    double dispersion = ac_dispersion_without(&search->nearest, u, v);
    search->work += 30;
    if (!matters(search, move.gain, dispersion))
        return false;
    if (!partition->rules->plain) {
        ac_move exchange = ac_exchange(partition, u, v);
        if (!ac_partition_permits(partition, &exchange))
            return false;
    }
    for (int side = 0; side < 2; side++) {
        double gap = move.gaps[side] =
            ac_gap_in_place_of(&search->nearest, side ? v : u, side ? u : v);
        search->work += partition->size[side ? move.a : move.b];
        if (gap < dispersion && !matters(search, move.gain, dispersion = gap))
            return false;
    }
    if (ac_pending_wants(search->pending, search->value + move.gain, dispersion)) {
        ac_swap(&partition->label[u], &partition->label[v]);
        ac_pending_add(search->pending, search->value + move.gain, dispersion, partition->label);
        ac_swap(&partition->label[u], &partition->label[v]);
    }
    if (!raises(search, move.gain, dispersion))
        return false;
    apply(search, &move);
    return true;
}

static ac_scan_double scan_from(ac_interchange *search, int32_t u)
{
    const ac_model *model = search->model;
    int32_t home = search->partition->label[u], slots = model->rules->slots;
    const double *sums = search->table + u;
    for (int32_t slot = 0; slot < slots; slot++, sums += search->stride)
        search->to_group[slot] = search->coefficient[slot] * *sums - search->own[u];
    search->to_group[home] = -INFINITY;
    return (ac_scan_double){.label = search->partition->label,
                            .to_group = search->to_group,
                            .to_home = sums_of(search, home),
                            .own = search->own,
                            .weight = search->weighted ? search->weight : NULL,
                            .row = ac_row(model, model->sums, u),
                            .home_weight = search->coefficient[home],
                            .level = search->pending->margin / 2,
                            .groups = slots + 1};
}

/* The next partner from v on that must be tried whatever its gain. */
static inline int32_t next_forced(const ac_interchange *search, int32_t u, int32_t v)
{
    const int32_t *end = ac_closest_pair(&search->nearest)->end;
    const ac_rules *rules = search->model->rules;
    /* Blocks of different weights change the coefficients, which the scan cannot see. */
    if (search->model->averaged && rules->units < rules->items)
        return v;
    int32_t next = rules->movable;
    for (int i = 0; i < 2; i++) {
        if (end[i] == u) {
            while (v < rules->movable && !ac_end_finds_room(&search->nearest, i, v))
                v++;
            return v;
        }
        if (end[i] >= v && end[i] < next && ac_end_finds_room(&search->nearest, i, u))
            next = end[i];
    }
    return next;
}

static bool try_partners(ac_interchange *search, int32_t u)
{
    int32_t end = search->model->rules->movable;
    bool improved = false;
    ac_scan_double scan = scan_from(search, u);
    for (int32_t v = u + 1; v < end; v++) {
        int32_t forced = next_forced(search, u, v);
        if (v < forced) {
            int32_t gaining = search->model->kernels->scan_double(&scan, v, forced);
            v = AC_MIN(gaining, forced);
        }
        if (v < end && try_swap(search, u, v)) {
            scan = scan_from(search, u);
            improved = true;
        }
    }
    search->work += 20 + scan.groups + 0.4 * (end - u);
    return improved;
}

void ac_interchange_run(ac_interchange *search, double weight, double floor, ac_budget *budget)
{
    search->emphasis = weight;
    search->floor = floor;
    load(search);
    double dispersion = ac_closest_pair(&search->nearest)->distance;
    if (ac_pending_wants(search->pending, search->value, dispersion))
        ac_pending_add(search->pending, search->value, dispersion, search->partition->label);
    /* After a full circle with no swap, every pair has been tried on the partition in hand. */
    int32_t units = search->model->rules->movable;
    for (int32_t u = 0, quiet = 0; quiet < units; u = u + 1 < units ? u + 1 : 0) {
        if (!ac_spend(budget, search->work))
            return;
        search->work = 0;
        quiet = try_partners(search, u) ? 0 : quiet + 1;
    }
}
