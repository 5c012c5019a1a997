/* The gain table for one precision: gains.h includes this once for double and once for float. */

/* The model's numbers in this precision, all multiplied by `scale`. */
typedef struct {
    const REAL *pairs; /* a row for each unit */
    const REAL *costs; /* a row for each slot, or NULL */
    size_t stride;
    const REAL *base;   /* a row for each slot: what a unit adds to it if it meets no other unit */
    size_t base_stride; /* 0 if one row serves all */
    double scale;
} NAMED(ac_numbers);

typedef struct {
    const ac_model *model;
    ac_partition *partition;
    NAMED(ac_numbers) numbers;
    size_t stride;
    bool uneven; /* the slots' coefficients may differ */

    /* A row for each slot. A cost is taken off divided by the slot's coefficient, so that the scan
     * need not know of it. */
    REAL *sums;
    REAL *own,
        *own_coefficient; /* for each unit: its slot's coefficient times its sum, and alone */
    REAL *coefficient, *to_slot; /* for each slot */
    double *total, *cost;        /* for each slot */
    double value;                /* without what the terms that price moves gave at loading */
    REAL *zeros;
} NAMED(ac_gains);

NAMED(ac_gains) NAMED(ac_gains_take)(ac_pool *pool, const ac_model *model, ac_partition *partition);

/* Computes the table afresh for the partition, which also clears the drift of rounding. */
void NAMED(ac_gains_load)(NAMED(ac_gains) *gains);

void NAMED(ac_price_any)(const NAMED(ac_gains) *gains, const ac_move *move, ac_effect *effect);

/* Makes the move in the table and in the partition. Without `own`, that array is left to the
 * caller, who may know the two groups' members. */
void NAMED(ac_gains_apply)(NAMED(ac_gains) *gains, const ac_move *move, const ac_effect *effect,
                           bool own);

/* For self-checks: whether the table is what loading would give, to within this share of the
 * magnitudes that went into each number. */
bool NAMED(ac_gains_consistent)(const NAMED(ac_gains) *gains, double tolerance);

static inline REAL *NAMED(ac_sums_of)(const NAMED(ac_gains) *gains, int32_t slot)
{
    return gains->sums + (size_t)slot * gains->stride;
}

static inline const REAL *NAMED(ac_pair_row)(const NAMED(ac_gains) *gains, int32_t unit)
{
    return gains->numbers.pairs + (size_t)unit * gains->numbers.stride;
}

static inline void NAMED(ac_price)(const NAMED(ac_gains) *gains, const ac_move *move,
                                   ac_effect *effect)
{
    if (gains->model->priced || !ac_is_even_swap(gains->partition, move)) {
        NAMED(ac_price_any)(gains, move, effect);
        return;
    }
    int32_t u = move->unit[0], v = move->unit[1], a = move->to[1], b = move->to[0];
    const REAL *in_a = NAMED(ac_sums_of)(gains, a), *in_b = NAMED(ac_sums_of)(gains, b);
    double between = NAMED(ac_pair_row)(gains, u)[v];
    effect->slots.count = 2;
    effect->slots.slot[0] = a;
    effect->slots.slot[1] = b;
    effect->change[0] = (double)in_a[v] - in_a[u] - between;
    effect->change[1] = (double)in_b[u] - in_b[v] - between;
    effect->gain =
        gains->coefficient[a] * effect->change[0] + gains->coefficient[b] * effect->change[1];
}

/* Prepares the scan for swaps of a unit that gain more than `level`. It takes every swap to leave
 * the coefficients as they are, and does not see the terms that price moves. */
static inline NAMED(ac_scan) NAMED(ac_scan_of)(NAMED(ac_gains) *gains, int32_t unit, REAL level)
{
    int32_t home = gains->partition->label[unit], slots = gains->model->rules->slots;
    const REAL *sums = gains->sums + unit, own = gains->own[unit];
    for (int32_t slot = 0; slot < slots; slot++, sums += gains->stride)
        gains->to_slot[slot] = gains->coefficient[slot] * *sums - own;
    gains->to_slot[home] = -INFINITY;
    return (NAMED(ac_scan)){.label = gains->partition->label,
                            .to_slot = gains->to_slot,
                            .to_home = NAMED(ac_sums_of)(gains, home),
                            .own = gains->own,
                            .coefficient = gains->uneven ? gains->own_coefficient : NULL,
                            .row = NAMED(ac_pair_row)(gains, unit),
                            .home_coefficient = gains->coefficient[home],
                            .level = level,
                            .slots = slots};
}

#undef NAMED
#undef REAL
