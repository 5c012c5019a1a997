#include "search/landscape.h"

ac_landscape ac_landscape_take(ac_pool *pool, const ac_model *model, const ac_close_pairs *close,
                               ac_partition *partition)
{
    /* An odd number of cache lines keeps one unit's cells out of each other's cache sets. */
    size_t units = (size_t)model->units, stride = ac_whole_blocks(model->units) | AC_BLOCK;
    size_t slots = (size_t)model->rules->slots;
    return (ac_landscape){.model = model,
                          .close = close,
                          .partition = partition,
                          .stride = stride,
                          .lane_work = ac_lane_work(model),
                          .weighted = !ac_coefficients_equal(model),
                          .centre = AC_TAKE(pool, double, units),
                          .matrix = AC_TAKE(pool, float, (units * stride)),
                          .inner = AC_TAKE(pool, float, units),
                          .zeros = AC_TAKE(pool, float, units),
                          .table = AC_TAKE(pool, float, (slots * stride)),
                          .own = AC_TAKE(pool, float, units),
                          .weight = AC_TAKE(pool, float, units),
                          .coefficient = AC_TAKE(pool, float, slots),
                          .to_group = AC_TAKE(pool, float, slots + 1),
                          .total = AC_TAKE(pool, double, slots),
                          .fines = AC_TAKE(pool, double, slots),
                          .penalty = AC_TAKE(pool, float, close ? close->graph.edge_count : 0)};
}

static inline float *row_of(const ac_landscape *land, int32_t unit)
{
    return land->matrix + (size_t)unit * land->stride;
}

static inline float *sums_of(const ac_landscape *land, int32_t slot)
{
    return land->table + (size_t)slot * land->stride;
}

static inline float cell_of(const ac_landscape *land, int32_t u, int32_t v)
{
    const ac_model *model = land->model;
    const int32_t *weight = model->rules->unit_size;
    double centre = land->centre[u] * weight[v] + land->centre[v] * weight[u];
    return (float)(land->scale * (ac_row(model, model->sums, u)[v] - centre));
}

static float inner_of(const ac_landscape *land, int32_t u)
{
    const ac_model *model = land->model;
    return (float)(land->scale * (model->inner[u] - land->centre[u] * model->rules->unit_size[u]));
}

/* Taking r(u) w(v) + r(v) w(u) from each cell takes size * (the sum of r) from a group's total.
 * That changes no comparison if totals are averaged or sizes equal, and it keeps the floats small.
 */
static bool may_centre(const ac_model *model)
{
    return !ac_has_outside(model->rules) && (model->averaged || ac_sizes_equal(model->rules));
}

void ac_landscape_prepare(ac_landscape *land, ac_run *run)
{
    const ac_model *model = land->model;
    double all = 0, magnitude = 0, items = model->rules->items;
    for (int32_t u = 0; u < model->units && !ac_run_over(run); u++) {
        const double *row = ac_row(model, model->sums, u);
        double sum = 2 * model->inner[u], size = fabs(sum);
        for (int32_t v = 0; v < model->units; v++) {
            sum += row[v];
            size += fabs(row[v]);
        }
        all += land->centre[u] = sum / items;
        magnitude += size / items;
    }
    bool centred = may_centre(model);
    for (int32_t u = 0; u < model->units; u++)
        land->centre[u] =
            centred ? land->centre[u] - all / items / 2 * model->rules->unit_size[u] : 0;
    /* A power of two, so that the data's unit changes nothing. */
    land->scale = magnitude > 1e-290 ? ldexp(1, -ilogb(magnitude / items)) : 1;
    for (int32_t u = 0; u < model->units && !ac_run_over(run); u++) {
        float *row = row_of(land, u);
        for (int32_t v = 0; v < model->units; v++)
            row[v] = cell_of(land, u, v);
        row[u] = 0;
        land->inner[u] = inner_of(land, u);
    }
    land->separated = 0;
}

static void write_penalty(ac_landscape *land, int32_t edge, float penalty)
{
    int32_t u = land->close->graph.edges[edge].first, v = land->close->graph.edges[edge].second;
    land->penalty[edge] = penalty;
    if (u == v)
        land->inner[u] = inner_of(land, u) - penalty;
    else
        row_of(land, u)[v] = row_of(land, v)[u] = cell_of(land, u, v) - penalty;
}

static void weigh_slot(ac_landscape *land, int32_t slot)
{
    const ac_partition *partition = land->partition;
    float coefficient = (float)ac_coefficient(land->model, slot, partition->size[slot]);
    if (coefficient == land->coefficient[slot])
        return;
    land->coefficient[slot] = coefficient;
    for (int32_t u = partition->head[slot]; u >= 0;
         u = partition->next[u] == partition->head[slot] ? -1 : partition->next[u])
        land->weight[u] = coefficient;
}

static inline double worth_of(const ac_landscape *land, int32_t slot)
{
    double total = land->total[slot] + land->fines[slot];
    return land->model->averaged || slot == land->model->rules->groups
               ? total * ac_coefficient(land->model, slot, land->partition->size[slot])
               : total;
}

static void count_conflicts(ac_landscape *land)
{
    AC_CLEAR(land->fines, land->model->rules->slots);
    land->conflicts = 0;
    for (int32_t edge = 0; edge < land->separated; edge++)
        if (ac_in_conflict(land, edge)) {
            land->fines[land->partition->label[land->close->graph.edges[edge].first]] +=
                land->penalty[edge];
            land->conflicts++;
        }
}

void ac_landscape_refresh(ac_landscape *land)
{
    const ac_model *model = land->model;
    const int32_t *label = land->partition->label;
    int32_t units = model->units, slots = model->rules->slots;
    for (int32_t slot = 0; slot < slots; slot++) {
        AC_COPY(sums_of(land, slot), land->inner, units);
        land->coefficient[slot] = (float)ac_coefficient(model, slot, land->partition->size[slot]);
        land->total[slot] = 0;
    }
    for (int32_t u = 0; u < units; u++)
        model->kernels->add_float(sums_of(land, label[u]), row_of(land, u), units);
    land->offset = land->value = 0;
    for (int32_t u = 0; u < units; u++) {
        float sum = sums_of(land, label[u])[u];
        land->weight[u] = land->coefficient[label[u]];
        land->own[u] = land->weight[u] * sum;
        land->total[label[u]] += ((double)sum + land->inner[u]) / 2;
        land->offset += land->centre[u] * (model->averaged ? 1 : land->partition->size[0]);
    }
    for (int32_t past = 0; past < AC_SLACK; past++)
        land->own[units + past] = INFINITY;
    count_conflicts(land);
    for (int32_t slot = 0; slot < slots; slot++)
        land->value += worth_of(land, slot);
    land->work += land->lane_work * units * units + 2.0 * land->separated;
}

void ac_landscape_load(ac_landscape *land, int32_t separated, float penalty)
{
    for (int32_t edge = 0; edge < AC_MAX(separated, land->separated); edge++)
        write_penalty(land, edge, edge < separated ? penalty : 0);
    land->separated = separated;
    land->work += 25.0 * separated;
    ac_landscape_refresh(land);
}

static void lower_sum(ac_landscape *land, int32_t slot, int32_t unit, float by)
{
    float sum = sums_of(land, slot)[unit] -= by;
    if (land->partition->label[unit] == slot)
        land->own[unit] = land->weight[unit] * sum;
}

void ac_landscape_penalise(ac_landscape *land, int32_t edge, float penalty)
{
    ac_edge ends = land->close->graph.edges[edge];
    const int32_t *label = land->partition->label;
    float rise = penalty - land->penalty[edge];
    write_penalty(land, edge, penalty);
    for (int32_t slot = 0; ends.first == ends.second && slot < land->model->rules->slots; slot++)
        lower_sum(land, slot, ends.first, rise);
    if (ends.first != ends.second) {
        lower_sum(land, label[ends.first], ends.second, rise);
        lower_sum(land, label[ends.second], ends.first, rise);
    }
    if (ac_in_conflict(land, edge)) {
        land->total[label[ends.first]] -= rise;
        land->fines[label[ends.first]] += rise;
    }
    land->work += 30;
}

ac_scan_float ac_landscape_scan(ac_landscape *land, int32_t unit)
{
    int32_t home = land->partition->label[unit], slots = land->model->rules->slots;
    const float *sums = land->table + unit, own = land->own[unit];
    for (int32_t slot = 0; slot < slots; slot++, sums += land->stride)
        land->to_group[slot] = land->coefficient[slot] * *sums - own;
    land->to_group[home] = -INFINITY;
    return (ac_scan_float){.label = land->partition->label,
                           .to_group = land->to_group,
                           .to_home = sums_of(land, home),
                           .own = land->own,
                           .weight = land->weighted ? land->weight : NULL,
                           .row = row_of(land, unit),
                           .home_weight = land->coefficient[home],
                           .groups = slots};
}

static inline bool is_even_swap(const ac_landscape *land, const ac_move *move)
{
    const int32_t *label = land->partition->label, *weight = land->model->rules->unit_size;
    return move->count == 2 && move->to[0] == label[move->unit[1]] &&
           move->to[1] == label[move->unit[0]] && weight[move->unit[0]] == weight[move->unit[1]];
}

static void price_slot(const ac_landscape *land, const ac_move *move, int32_t at, ac_effect *effect)
{
    const ac_partition *partition = land->partition;
    int32_t slot = effect->slots.slot[at], size = partition->size[slot], sign[AC_MOVE_UNITS];
    double change = 0;
    for (int32_t i = 0; i < move->count; i++) {
        sign[i] = ac_move_sign(partition, move, i, slot);
        size += sign[i] * partition->rules->unit_size[move->unit[i]];
        change += sign[i] * (double)sums_of(land, slot)[move->unit[i]];
        for (int32_t j = 0; j < i; j++)
            change += sign[i] * sign[j] * (double)row_of(land, move->unit[i])[move->unit[j]];
    }
    effect->change[at] = change;
    effect->gain += ac_coefficient(land->model, slot, size) * (land->total[slot] + change) -
                    ac_coefficient(land->model, slot, partition->size[slot]) * land->total[slot];
}

ac_effect ac_landscape_price(const ac_landscape *land, const ac_move *move)
{
    ac_effect effect;
    if (!is_even_swap(land, move)) {
        effect.slots = ac_move_slots(land->partition, move);
        effect.gain = 0;
        for (int32_t at = 0; at < effect.slots.count; at++)
            price_slot(land, move, at, &effect);
        return effect;
    }
    int32_t u = move->unit[0], v = move->unit[1], a = move->to[1], b = move->to[0];
    double between = row_of(land, u)[v];
    effect.slots.count = 2;
    effect.slots.slot[0] = a;
    effect.slots.slot[1] = b;
    effect.change[0] = (double)sums_of(land, a)[v] - sums_of(land, a)[u] - between;
    effect.change[1] = (double)sums_of(land, b)[u] - sums_of(land, b)[v] - between;
    effect.gain = land->coefficient[a] * effect.change[0] + land->coefficient[b] * effect.change[1];
    return effect;
}

/* Settles the conflicts of one unit, which then takes its new label. */
static void move_conflicts(ac_landscape *land, int32_t unit, int32_t to)
{
    int32_t *label = land->partition->label, from = label[unit],
            outside = land->model->rules->groups;
    int32_t links = 0;
    AC_EACH_LINK (link, &land->close->graph, unit, land->separated) {
        int32_t slot = label[link->other];
        links++;
        if (slot == from && from != outside) {
            land->fines[from] -= land->penalty[link->edge];
            land->conflicts--;
        }
        if ((slot == to || link->other == unit) && to != outside) {
            land->fines[to] += land->penalty[link->edge];
            land->conflicts++;
        }
    }
    label[unit] = to;
    land->work += 10 + 2 * links;
}

static void shift(ac_landscape *land, int32_t a, int32_t b, const float *a_to_b,
                  const float *b_to_a)
{
    ac_shift_float rows = {land->partition->label,
                           a_to_b,
                           b_to_a,
                           sums_of(land, a),
                           sums_of(land, b),
                           land->own,
                           land->coefficient[a],
                           land->coefficient[b],
                           a,
                           b,
                           land->model->units};
    land->model->kernels->shift_float(&rows);
    land->work += 60 + 1.5 * land->lane_work * land->model->units;
}

void ac_landscape_move(ac_landscape *land, const ac_move *move, const ac_effect *effect)
{
    int32_t from[AC_MOVE_UNITS] = {0}, *label = land->partition->label;
    bool even = is_even_swap(land, move);
    for (int32_t at = 0; at < effect->slots.count; at++)
        land->value -= worth_of(land, effect->slots.slot[at]);
    for (int32_t i = 0; i < move->count; i++)
        from[i] = label[move->unit[i]];
    for (int32_t i = 0; land->separated > 0 && i < move->count; i++)
        move_conflicts(land, move->unit[i], move->to[i]);
    for (int32_t i = 0; land->separated > 0 && i < move->count; i++)
        label[move->unit[i]] = from[i];
    ac_partition_apply(land->partition, move);
    for (int32_t at = 0; at < effect->slots.count; at++) {
        int32_t slot = effect->slots.slot[at];
        land->total[slot] += effect->change[at];
        land->value += worth_of(land, slot);
        if (!even)
            weigh_slot(land, slot);
    }
    for (int32_t i = 0; i < move->count; i++)
        land->weight[move->unit[i]] = land->coefficient[move->to[i]];
    if (even)
        shift(land, from[0], from[1], row_of(land, move->unit[0]), row_of(land, move->unit[1]));
    for (int32_t i = 0; !even && i < move->count; i++)
        shift(land, from[i], move->to[i], row_of(land, move->unit[i]), land->zeros);
}
