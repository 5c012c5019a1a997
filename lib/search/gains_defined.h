/* The gain table for one precision: gains.c includes this once for double and once for float. */
#define GAINS NAMED(ac_gains)

GAINS NAMED(ac_gains_take)(ac_pool *pool, const ac_model *model, ac_partition *partition)
{
    /* An odd number of cache lines keeps one unit's cells out of each other's cache sets. */
    size_t units = (size_t)model->units, slots = (size_t)model->rules->slots;
    size_t stride = (ac_whole_blocks(model->units) + AC_BLOCK) | (64 / sizeof(REAL));
    return (GAINS){.model = model,
                   .partition = partition,
                   .stride = stride,
                   .sums = AC_TAKE(pool, REAL, (slots * stride)),
                   .own = AC_TAKE(pool, REAL, units),
                   .own_coefficient = AC_TAKE(pool, REAL, units),
                   .coefficient = AC_TAKE(pool, REAL, slots),
                   .to_slot = AC_TAKE(pool, REAL, slots + 1),
                   .total = AC_TAKE(pool, double, slots),
                   .cost = AC_TAKE(pool, double, slots),
                   .zeros = AC_TAKE(pool, REAL, units)};
}

static inline double NAMED(cost_of)(const GAINS *gains, int32_t unit, int32_t slot)
{
    return gains->numbers.costs ? gains->numbers.costs[slot * gains->numbers.stride + unit] : 0;
}

/* What a unit adds to a slot's total apart from its pairs with other units. */
static inline double NAMED(alone_in)(const GAINS *gains, int32_t unit, int32_t slot)
{
    double cost = NAMED(cost_of)(gains, unit, slot);
    return gains->numbers.base[slot * gains->numbers.base_stride + unit] -
           (cost == 0 ? 0 : cost / gains->coefficient[slot]);
}

static void NAMED(start_slot)(GAINS *gains, int32_t slot)
{
    const ac_model *model = gains->model;
    REAL *sums = NAMED(ac_sums_of)(gains, slot);
    gains->coefficient[slot] = (REAL)ac_coefficient(model, slot, gains->partition->size[slot]);
    gains->total[slot] = model->held_total ? gains->numbers.scale * model->held_total[slot] : 0;
    gains->cost[slot] = 0;
    AC_COPY(sums, gains->numbers.base + slot * gains->numbers.base_stride, model->units);
    for (int32_t u = 0; gains->numbers.costs && u < model->units; u++)
        sums[u] = (REAL)NAMED(alone_in)(gains, u, slot);
}

void NAMED(ac_gains_load)(GAINS *gains)
{
    const ac_model *model = gains->model;
    const int32_t *label = gains->partition->label;
    int32_t units = model->units;
    gains->uneven = !ac_coefficients_equal(model);
    gains->value = 0;
    for (int32_t slot = 0; slot < model->rules->slots; slot++) {
        NAMED(start_slot)(gains, slot);
        gains->value += gains->coefficient[slot] * gains->total[slot];
    }
    for (int32_t u = 0; u < units; u++)
        model->kernels->NAMED(add)(NAMED(ac_sums_of)(gains, label[u]), NAMED(ac_pair_row)(gains, u),
                                   units);
    for (int32_t u = 0; u < units; u++) {
        REAL sum = NAMED(ac_sums_of)(gains, label[u])[u];
        /* Each pair is in the sums of both its ends. */
        double share = (sum + NAMED(alone_in)(gains, u, label[u])) / 2;
        gains->own_coefficient[u] = gains->coefficient[label[u]];
        gains->own[u] = gains->own_coefficient[u] * sum;
        gains->total[label[u]] += share;
        gains->cost[label[u]] += NAMED(cost_of)(gains, u, label[u]);
        gains->value += gains->own_coefficient[u] * share;
    }
}

static double NAMED(cost_after)(const GAINS *gains, const ac_move *move, int32_t slot)
{
    double cost = gains->cost[slot];
    for (int32_t i = 0; i < move->count; i++)
        cost += ac_move_sign(gains->partition, move, i, slot) *
                NAMED(cost_of)(gains, move->unit[i], slot);
    return cost;
}

/* Returns the slot's part of the gain. */
static double NAMED(price_slot)(const GAINS *gains, const ac_move *move, int32_t slot,
                                double *change)
{
    const ac_partition *partition = gains->partition;
    int32_t sign[AC_MOVE_UNITS];
    *change = 0;
    for (int32_t i = 0; i < move->count; i++) {
        sign[i] = ac_move_sign(partition, move, i, slot);
        *change += sign[i] * (double)NAMED(ac_sums_of)(gains, slot)[move->unit[i]];
        for (int32_t j = 0; j < i; j++)
            *change +=
                sign[i] * sign[j] * (double)NAMED(ac_pair_row)(gains, move->unit[i])[move->unit[j]];
    }
    double before = gains->coefficient[slot];
    double after = (REAL)ac_coefficient(gains->model, slot, ac_size_after(partition, move, slot));
    if (after == before)
        return before * *change;
    /* The costs within the total do not follow the coefficient. */
    double pairs = gains->total[slot] + *change + NAMED(cost_after)(gains, move, slot) / before;
    return before * *change + (after - before) * pairs;
}

void NAMED(ac_price_any)(const GAINS *gains, const ac_move *move, ac_effect *effect)
{
    effect->slots = ac_move_slots(gains->partition, move);
    effect->gain = 0;
    for (int32_t at = 0; at < effect->slots.count; at++)
        effect->gain += NAMED(price_slot)(gains, move, effect->slots.slot[at], &effect->change[at]);
    if (gains->model->priced)
        effect->gain +=
            gains->numbers.scale * ac_priced_change(gains->model, gains->partition, move);
}

static void NAMED(follow_size)(GAINS *gains, int32_t slot)
{
    REAL coefficient = (REAL)ac_coefficient(gains->model, slot, gains->partition->size[slot]);
    if (coefficient == gains->coefficient[slot])
        return;
    double rise = 1.0 / gains->coefficient[slot] - 1.0 / coefficient;
    for (int32_t u = 0; gains->numbers.costs && u < gains->model->units; u++)
        NAMED(ac_sums_of)(gains, slot)[u] += (REAL)(rise * NAMED(cost_of)(gains, u, slot));
    gains->total[slot] += rise * gains->cost[slot];
    gains->coefficient[slot] = coefficient;
    AC_EACH_MEMBER (unit, gains->partition, slot)
        gains->own_coefficient[unit] = coefficient;
}

static inline void NAMED(move_sums)(GAINS *gains, int32_t a, int32_t b, const REAL *a_to_b,
                                    const REAL *b_to_a, bool own)
{
    NAMED(ac_shift) rows = {.label = gains->partition->label,
                            .a_to_b = a_to_b,
                            .b_to_a = b_to_a,
                            .sums_a = NAMED(ac_sums_of)(gains, a),
                            .sums_b = NAMED(ac_sums_of)(gains, b),
                            .own = own ? gains->own : NULL,
                            .coefficient_a = gains->coefficient[a],
                            .coefficient_b = gains->coefficient[b],
                            .a = a,
                            .b = b,
                            .count = gains->model->units};
    gains->model->kernels->NAMED(shift)(&rows);
}

void NAMED(ac_gains_apply)(GAINS *gains, const ac_move *move, const ac_effect *effect, bool own)
{
    ac_partition *partition = gains->partition;
    bool even = ac_is_even_swap(partition, move);
    int32_t from[AC_MOVE_UNITS] = {0};
    for (int32_t i = 0; i < move->count; i++)
        from[i] = partition->label[move->unit[i]];
    for (int32_t at = 0; at < effect->slots.count; at++) {
        int32_t slot = effect->slots.slot[at];
        gains->total[slot] += effect->change[at];
        if (gains->numbers.costs)
            gains->cost[slot] = NAMED(cost_after)(gains, move, slot);
    }
    gains->value += effect->gain;
    ac_partition_apply(partition, move);
    for (int32_t at = 0; !even && at < effect->slots.count; at++)
        NAMED(follow_size)(gains, effect->slots.slot[at]);
    for (int32_t i = 0; i < move->count; i++)
        gains->own_coefficient[move->unit[i]] = gains->coefficient[move->to[i]];
    if (even)
        NAMED(move_sums)(gains, from[0], from[1], NAMED(ac_pair_row)(gains, move->unit[0]),
                         NAMED(ac_pair_row)(gains, move->unit[1]), own);
    for (int32_t i = 0; !even && i < move->count; i++)
        NAMED(move_sums)(gains, from[i], move->to[i], NAMED(ac_pair_row)(gains, move->unit[i]),
                         gains->zeros, own);
}

/* Also adds the magnitudes of all that the sum may have held on its way. */
static double NAMED(fresh_sum)(const GAINS *gains, int32_t unit, int32_t slot, double *magnitude)
{
    double sum = NAMED(alone_in)(gains, unit, slot);
    *magnitude = 1e-300 + fabs(sum) +
                 fabs(NAMED(cost_of)(gains, unit, slot)) * gains->partition->rules->items;
    for (int32_t v = 0; v < gains->model->units; v++) {
        double pair = NAMED(ac_pair_row)(gains, v)[unit];
        sum += gains->partition->label[v] == slot ? pair : 0;
        *magnitude += fabs(pair);
    }
    return sum;
}

bool NAMED(ac_gains_consistent)(const GAINS *gains, double tolerance)
{
    const ac_model *model = gains->model;
    bool consistent = ac_partition_consistent(gains->partition);
    for (int32_t u = 0; u < model->units; u++) {
        int32_t home = gains->partition->label[u], other = u % model->rules->slots;
        double magnitude, at_home = NAMED(fresh_sum)(gains, u, home, &magnitude);
        double coefficient = (REAL)ac_coefficient(model, home, gains->partition->size[home]);
        consistent &= gains->own_coefficient[u] == coefficient &&
                      fabs(gains->own[u] - coefficient * at_home) <= tolerance * magnitude;
        double elsewhere = NAMED(fresh_sum)(gains, u, other, &magnitude);
        consistent &= fabs(NAMED(ac_sums_of)(gains, other)[u] - elsewhere) <= tolerance * magnitude;
    }
    return consistent;
}

#undef GAINS
#undef NAMED
#undef REAL
