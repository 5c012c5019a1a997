/* The swap kernels for one precision: included once for double and once for float. */

INLINE REALS NAMED(gains)(const NAMED(ac_scan) *s, int32_t v, int32_t slots, bool uneven)
{
    REALS both = uneven ? s->home_coefficient + AT(const REALS, s->coefficient + v)
                        : SPREAD(REALS, 2 * s->home_coefficient);
    return NAMED(look_up)(s->to_slot, slots, s->label + v) +
           (s->home_coefficient * AT(const REALS, s->to_home + v) - AT(const REALS, s->own + v) -
            both * AT(const REALS, s->row + v));
}

INLINE int32_t NAMED(scan_as)(const NAMED(ac_scan) *scan, int32_t from, int32_t to, int32_t slots,
                              bool uneven)
{
    const NAMED(ac_scan) s = *scan;
    const REALS level = SPREAD(REALS, s.level);
    for (int32_t v = from; v < to; v += 2 * LANES) {
        unsigned low = NAMED(above)(NAMED(gains)(&s, v, slots, uneven), level);
        unsigned high = NAMED(above)(NAMED(gains)(&s, v + LANES, slots, uneven), level);
        if (low | high)
            return v + __builtin_ctz(low | high << LANES);
    }
    return to;
}

/* One loop for each size of table that has its own way of being looked up. */
INLINE int32_t NAMED(scan_by_size)(const NAMED(ac_scan) *scan, int32_t from, int32_t to,
                                   bool uneven)
{
    int32_t slots = scan->slots;
    return slots <= 4    ? NAMED(scan_as)(scan, from, to, 4, uneven)
           : slots <= 8  ? NAMED(scan_as)(scan, from, to, 8, uneven)
           : slots <= 16 ? NAMED(scan_as)(scan, from, to, 16, uneven)
           : slots <= 24 ? NAMED(scan_as)(scan, from, to, 24, uneven)
           : slots <= 32 ? NAMED(scan_as)(scan, from, to, 32, uneven)
                         : NAMED(scan_as)(scan, from, to, slots, uneven);
}

static int32_t NAMED(scan)(const NAMED(ac_scan) *scan, int32_t from, int32_t to)
{
    return scan->coefficient ? NAMED(scan_by_size)(scan, from, to, true)
                             : NAMED(scan_by_size)(scan, from, to, false);
}

static void NAMED(shift)(const NAMED(ac_shift) *shift)
{
    const NAMED(ac_shift) s = *shift;
    for (int32_t i = 0; i < s.count; i += LANES) {
        REALS change = AT(const REALS, s.b_to_a + i) - AT(const REALS, s.a_to_b + i);
        REALS sums_a = AT(REALS, s.sums_a + i) + change, sums_b = AT(REALS, s.sums_b + i) - change;
        AT(REALS, s.sums_a + i) = sums_a;
        AT(REALS, s.sums_b + i) = sums_b;
        if (!s.own)
            continue;
        MASK label = LABELS(s.label + i);
        MASK in_a = label == s.a, in_b = label == s.b;
        REALS own = CHOOSE(REALS, in_b, s.coefficient_b * sums_b, AT(REALS, s.own + i));
        AT(REALS, s.own + i) = CHOOSE(REALS, in_a, s.coefficient_a * sums_a, own);
    }
}

static void NAMED(add)(REAL *sums, const REAL *row, int32_t count)
{
    for (int32_t i = 0; i < count; i += LANES)
        AT(REALS, sums + i) += AT(const REALS, row + i);
}

#undef NAMED
#undef REAL
#undef REALS
#undef LANES
#undef MASK
#undef LABELS
