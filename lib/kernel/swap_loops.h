/* The swap kernels for one precision: included once for double and once for float. */

static int32_t NAMED(scan)(const NAMED(ac_scan) * scan, int32_t from, int32_t to)
{
    const NAMED(ac_scan) s = *scan;
    for (int32_t v = from; v < to; v += LANES) {
        REALS gain = NAMED(look_up)(s.to_group, s.groups, s.label + v) +
                     s.home_weight * AT(const REALS, s.to_home + v) - AT(const REALS, s.own + v) -
                     (s.home_weight + AT(const REALS, s.weight + v)) * AT(const REALS, s.row + v);
        unsigned lanes = NAMED(above)(gain, LEVEL(s, v));
        if (lanes)
            return v + __builtin_ctz(lanes);
    }
    return to;
}

static void NAMED(shift)(const NAMED(ac_shift) * shift)
{
    const NAMED(ac_shift) s = *shift;
    for (int32_t i = 0; i < s.count; i += LANES) {
        REALS change = AT(const REALS, s.b_to_a + i) - AT(const REALS, s.a_to_b + i);
        REALS sums_a = AT(REALS, s.sums_a + i) + change, sums_b = AT(REALS, s.sums_b + i) - change;
        AT(REALS, s.sums_a + i) = sums_a;
        AT(REALS, s.sums_b + i) = sums_b;
        MASK label = LABELS(s.label + i);
        MASK in_a = label == s.a, in_b = label == s.b;
        REALS own = CHOOSE(REALS, in_b, s.weight_b * sums_b, AT(REALS, s.own + i));
        AT(REALS, s.own + i) = CHOOSE(REALS, in_a, s.weight_a * sums_a, own);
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
#undef LEVEL
