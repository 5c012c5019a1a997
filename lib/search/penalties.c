#include "search/penalties.h"

ac_penalties ac_penalties_take(ac_pool *pool, const ac_floats *floats, ac_gains_float *gains)
{
    const ac_model *model = floats->model;
    ac_penalties penalties = {
        .floats = floats, .gains = gains, .words = ((size_t)model->units + 63) / 64};
    if (model->near) {
        size_t slots = (size_t)model->rules->slots, rows = model->units + slots;
        penalties.rows = AC_TAKE(pool, float, (rows * floats->stride));
        penalties.close = AC_TAKE(pool, uint64_t, rows * penalties.words);
        penalties.members = AC_TAKE(pool, uint64_t, slots * penalties.words);
    }
    return penalties;
}

static inline uint64_t *bits_of(const ac_penalties *penalties, uint64_t *sets, int32_t set)
{
    return sets + set * penalties->words;
}

static inline void flip(uint64_t *bits, int32_t unit)
{
    bits[unit / 64] ^= (uint64_t)1 << unit % 64;
}

static inline int32_t has(const uint64_t *bits, int32_t unit)
{
    return (int32_t)(bits[unit / 64] >> unit % 64 & 1);
}

/* The row of a unit lies in its slot, and a slot's row in that slot. */
static int32_t slot_of_row(const ac_penalties *penalties, int32_t row)
{
    int32_t units = penalties->floats->model->units;
    return row < units ? penalties->gains->partition->label[row] : row - units;
}

static int32_t row_count(const ac_model *model)
{
    return model->units + model->rules->groups;
}

static double distance_to_group(const ac_model *model, int32_t unit, int32_t group)
{
    double held = model->rules->held ? ac_near_of(model, unit)[model->units + group] : INFINITY;
    return AC_MIN(held, model->inner_near[unit]);
}

static void find_close(ac_penalties *penalties, double threshold)
{
    const ac_model *model = penalties->floats->model;
    int32_t units = model->units;
    AC_CLEAR(penalties->close, row_count(model) * penalties->words);
    for (int32_t u = 0; u < units; u++) {
        uint64_t *close = bits_of(penalties, penalties->close, u);
        for (int32_t v = 0; v < units; v += AC_BLOCK) {
            uint64_t below = model->kernels->below(ac_near_of(model, u) + v, threshold);
            close[v / 64] |= (below & ((1U << AC_MIN(AC_BLOCK, units - v)) - 1)) << v % 64;
        }
        if (has(close, u))
            flip(close, u);
        for (int32_t g = 0; g < model->rules->groups; g++)
            if (distance_to_group(model, u, g) < threshold)
                flip(bits_of(penalties, penalties->close, units + g), u);
    }
}

/* With the group's other units, and with the group itself. */
static int32_t conflicts_in(const ac_penalties *penalties, int32_t unit, int32_t slot)
{
    const ac_model *model = penalties->floats->model;
    if (slot == model->rules->groups)
        return 0;
    const uint64_t *close = bits_of(penalties, penalties->close, unit);
    const uint64_t *members = bits_of(penalties, penalties->members, slot);
    int32_t count = has(bits_of(penalties, penalties->close, model->units + slot), unit);
    for (size_t word = 0; word < penalties->words; word++)
        for (uint64_t both = close[word] & members[word]; both; both &= both - 1)
            count++;
    return count;
}

void ac_penalties_load(ac_penalties *penalties, double threshold, float penalty)
{
    const ac_floats *floats = penalties->floats;
    const ac_model *model = floats->model;
    penalties->close_count = penalties->conflicts = 0;
    if (threshold > 0) {
        find_close(penalties, threshold);
        AC_COPY(penalties->rows, floats->rows,
                floats->stride * (model->units + model->rules->slots));
        AC_CLEAR(penalties->members, model->rules->slots * penalties->words);
    }
    for (int32_t row = 0; threshold > 0 && row < row_count(model); row++) {
        float *cells = penalties->rows + row * floats->stride;
        for (size_t word = 0; word < penalties->words; word++)
            for (uint64_t close = bits_of(penalties, penalties->close, row)[word]; close;
                 close &= close - 1) {
                cells[64 * word + __builtin_ctzll(close)] -= penalty;
                penalties->close_count++;
            }
    }
    for (int32_t u = 0; penalties->close_count && u < model->units; u++) {
        penalties->conflicts += conflicts_in(penalties, u, slot_of_row(penalties, u));
        flip(bits_of(penalties, penalties->members, slot_of_row(penalties, u)), u);
    }
    penalties->gains->numbers =
        ac_numbers_in(floats, penalties->close_count ? penalties->rows : floats->rows);
    ac_gains_load_float(penalties->gains);
}

void ac_penalties_follow(ac_penalties *penalties, const ac_move *move)
{
    for (int32_t i = 0; penalties->close_count && i < move->count; i++) {
        int32_t unit = move->unit[i], from = slot_of_row(penalties, unit);
        penalties->conflicts +=
            conflicts_in(penalties, unit, move->to[i]) - conflicts_in(penalties, unit, from);
        flip(bits_of(penalties, penalties->members, from), unit);
        flip(bits_of(penalties, penalties->members, move->to[i]), unit);
    }
}

static float penalty_of(const ac_penalties *penalties, int32_t row, int32_t unit)
{
    size_t cell = row * penalties->floats->stride + unit;
    return penalties->floats->rows[cell] - penalties->rows[cell];
}

/* Writes one cell, and the sum of the gain table that holds it. Returns how much it fell. */
static float set_cell(ac_penalties *penalties, int32_t row, int32_t unit, float penalty)
{
    ac_gains_float *gains = penalties->gains;
    size_t cell = row * penalties->floats->stride + unit;
    float value = penalties->floats->rows[cell] - penalty, fall = penalties->rows[cell] - value;
    int32_t slot = slot_of_row(penalties, row);
    penalties->rows[cell] = value;
    ac_sums_of_float(gains, slot)[unit] -= fall;
    if (gains->partition->label[unit] == slot)
        gains->own[unit] = gains->own_coefficient[unit] * ac_sums_of_float(gains, slot)[unit];
    return fall;
}

static void set_penalty(ac_penalties *penalties, int32_t row, int32_t unit, float penalty)
{
    ac_gains_float *gains = penalties->gains;
    int32_t slot = slot_of_row(penalties, row);
    double fall = set_cell(penalties, row, unit, penalty);
    if (row < gains->model->units)
        set_cell(penalties, unit, row, penalty);
    if (gains->partition->label[unit] == slot) {
        gains->total[slot] -= fall;
        gains->value -= gains->coefficient[slot] * fall;
    }
}

/* One word of the close pairs that are in conflict, or are not. A pair of units is listed under the
 * later of the two. */
static uint64_t close_pairs(const ac_penalties *penalties, int32_t row, int32_t word,
                            bool in_conflict)
{
    int32_t slot = slot_of_row(penalties, row);
    uint64_t close = bits_of(penalties, penalties->close, row)[word];
    uint64_t fellows = slot < penalties->floats->model->rules->groups
                           ? bits_of(penalties, penalties->members, slot)[word]
                           : 0;
    if (word == row / 64 && row < penalties->floats->model->units)
        close &= ((uint64_t)1 << row % 64) - 1;
    return close & (in_conflict ? fellows : ~fellows);
}

static int32_t words_before(const ac_model *model, int32_t row)
{
    return (AC_MIN(row, model->units) + 63) / 64;
}

void ac_penalties_raise(ac_penalties *penalties, float growth, float step, float most)
{
    const ac_model *model = penalties->floats->model;
    for (int32_t row = 0, left = penalties->conflicts; left > 0 && row < row_count(model); row++)
        for (int32_t word = 0; word < words_before(model, row); word++)
            for (uint64_t bits = close_pairs(penalties, row, word, true); bits;
                 bits &= bits - 1, left--) {
                int32_t unit = 64 * word + __builtin_ctzll(bits);
                set_penalty(penalties, row, unit,
                            fminf(most, penalty_of(penalties, row, unit) * growth + step));
            }
}

void ac_penalties_fade(ac_penalties *penalties, float factor, float least)
{
    const ac_model *model = penalties->floats->model;
    for (int32_t row = 0; penalties->close_count && row < row_count(model); row++)
        for (int32_t word = 0; word < words_before(model, row); word++)
            for (uint64_t bits = close_pairs(penalties, row, word, false); bits; bits &= bits - 1) {
                int32_t unit = 64 * word + __builtin_ctzll(bits);
                float penalty = penalty_of(penalties, row, unit);
                if (penalty > least)
                    set_penalty(penalties, row, unit, penalty * factor);
            }
}

int32_t ac_conflicts_afresh(const ac_penalties *penalties, double threshold)
{
    const ac_model *model = penalties->floats->model;
    const int32_t *label = penalties->gains->partition->label;
    int32_t conflicts = 0;
    for (int32_t u = 0; threshold > 0 && u < model->units; u++) {
        if (label[u] == model->rules->groups)
            continue;
        conflicts += distance_to_group(model, u, label[u]) < threshold;
        for (int32_t v = 0; v < u; v++)
            conflicts += label[v] == label[u] && ac_near_of(model, u)[v] < threshold;
    }
    return conflicts;
}
