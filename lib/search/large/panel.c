/* Swapping u of group a with v of group b leaves the residuals p + x(v) and y(v) + x(u), where
 * p = r(a) - x(u) and y(v) = r(b) - x(v). Both squared lengths are linear in the columns x, |x|^2,
 * c y and c, where c is b's coefficient. */
#include "search/large/panel.h"

enum { REFUSALS = 24, CHAIN_STEPS = 4, SWAPS_PER_SLOT = 16 };

ac_swap_panel ac_swap_panel_take(ac_pool *pool, const ac_means *means, int32_t entries,
                                 int32_t slots)
{
    size_t stride = (ac_whole_blocks(entries) + 4 * (size_t)AC_BLOCK) | AC_BLOCK,
           rows = 2 * (size_t)means->width + 2;
    return (ac_swap_panel){
        .means = means,
        .kernels = ac_kernels_for(means->search->run->options->kernel),
        .tally = ac_tally_share(pool, &means->search->tally),
        .stride = (int32_t)stride,
        .first = AC_TAKE(pool, int32_t, slots + 1),
        .place = AC_TAKE(pool, int32_t, entries),
        .owner = AC_TAKE(pool, int32_t, entries),
        .columns = AC_TAKE(pool, float, (rows * stride)),
        .bias = AC_TAKE(pool, float, stride),
        .zeros = AC_TAKE(pool, float, stride),
        .score = AC_TAKE(pool, float, stride),
        .point = AC_TAKE(pool, float, rows),
        .aim = AC_TAKE(pool, double, 2 * means->width),
        .swaps = AC_TAKE(pool, int32_t, 2 * ((size_t)entries + (size_t)slots * SWAPS_PER_SLOT))};
}

double ac_slot_imbalance(const ac_means *means, int32_t slot)
{
    const double *residual = ac_residual(means, slot);
    double squares = 0;
    for (int32_t f = 0; f < means->width; f++)
        squares += residual[f] * residual[f];
    return squares * ac_large_coefficient(means->search, slot);
}

static int32_t *unit_at(const ac_swap_panel *panel, int32_t entry)
{
    return &panel->means->members.members[panel->place[entry]];
}

static const float *vector_at(const ac_swap_panel *panel, int32_t entry)
{
    return ac_vector(panel->means, *unit_at(panel, entry));
}

static float *column_of(const ac_swap_panel *panel, int32_t column)
{
    return panel->columns + (size_t)column * panel->stride;
}

static void write_entry(ac_swap_panel *panel, int32_t entry)
{
    const float *x = vector_at(panel, entry);
    float squares = 0;
    for (int32_t f = 0; f < panel->means->width; f++) {
        column_of(panel, f)[entry] = x[f];
        squares += x[f] * x[f];
    }
    column_of(panel, panel->means->width)[entry] = squares;
}

static void write_slot(ac_swap_panel *panel, int32_t at)
{
    int32_t width = panel->means->width, from = panel->first[at], to = panel->first[at + 1];
    const double *residual = ac_residual(panel->means, panel->slots[at]);
    float c = (float)ac_large_coefficient(panel->means->search, panel->slots[at]);
    for (int32_t entry = from; entry < to; entry++) {
        panel->bias[entry] = c * column_of(panel, width)[entry];
        column_of(panel, 2 * width + 1)[entry] = c;
    }
    for (int32_t f = 0; f < width; f++) {
        const float *x = column_of(panel, f), r = (float)residual[f];
        float *y = column_of(panel, width + 1 + f);
        for (int32_t entry = from; entry < to; entry++) {
            y[entry] = c * (r - x[entry]);
            panel->bias[entry] -= 2 * c * r * x[entry];
        }
    }
    panel->budget->used += width * (4 + 1.2 * (to - from));
}

void ac_swap_panel_fill(ac_swap_panel *panel, const int32_t *slots, int32_t count, int32_t each,
                        ac_random *random)
{
    const ac_roster *members = &panel->means->members;
    for (int32_t past = 0; past < 2 * AC_BLOCK; past++)
        panel->zeros[panel->count + past] = 0;
    panel->slots = slots;
    panel->slot_count = count;
    panel->count = panel->swap_count = 0;
    panel->tally.repeats = panel->means->search->tally.repeats;
    for (int32_t at = 0; at < count; at++) {
        int64_t size = ac_roster_size(members, slots[at]), taken = AC_MIN(each, size);
        int64_t spread = random ? size : taken,
                offset = random ? ac_random_below(random, (int32_t)size) : 0;
        for (int64_t i = 0; i < taken; i++, panel->count++) {
            panel->place[panel->count] =
                members->first[slots[at]] + (int32_t)((i * spread + offset) / taken);
            panel->owner[panel->count] = at;
            __builtin_prefetch(vector_at(panel, panel->count));
        }
        panel->first[at + 1] = panel->count;
    }
    for (int32_t entry = 0; entry < panel->count; entry++)
        write_entry(panel, entry);
    for (int32_t at = 0; at < count; at++)
        write_slot(panel, at);
    for (int32_t past = 0; past < 2 * AC_BLOCK; past++)
        panel->bias[panel->count + past] = panel->zeros[panel->count + past] = INFINITY;
    ac_spend(panel->budget, panel->count * (30.0 + 2 * panel->means->width));
}

static void exchange(ac_swap_panel *panel, int32_t i, int32_t j)
{
    double *a = ac_residual(panel->means, panel->slots[panel->owner[i]]);
    double *b = ac_residual(panel->means, panel->slots[panel->owner[j]]);
    const float *u = vector_at(panel, i), *v = vector_at(panel, j);
    for (int32_t f = 0; f < panel->means->width; f++) {
        a[f] += (double)v[f] - u[f];
        b[f] -= (double)v[f] - u[f];
    }
    ac_make_swap(&panel->tally, *unit_at(panel, i), *unit_at(panel, j));
    ac_swap(unit_at(panel, i), unit_at(panel, j));
    panel->budget->used += 100;
}

static void swap_entries(ac_swap_panel *panel, int32_t i, int32_t j)
{
    exchange(panel, i, j);
    write_entry(panel, i);
    write_entry(panel, j);
    write_slot(panel, panel->owner[i]);
    write_slot(panel, panel->owner[j]);
    panel->swaps[panel->swap_count++] = i;
    panel->swaps[panel->swap_count++] = j;
}

/* The later entry whose swap scores lowest, if that is below `score`, which it then replaces. The
 * score is the change in the entry's own slot, measured from `aim`, and with `both` in the other.
 */
static int32_t best_partner(ac_swap_panel *panel, int32_t entry, const double *aim, bool both,
                            double *score)
{
    int32_t width = panel->means->width, at = panel->owner[entry], from = panel->first[at + 1];
    const double *residual = ac_residual(panel->means, panel->slots[at]);
    const float *x = vector_at(panel, entry);
    double c = ac_large_coefficient(panel->means->search, panel->slots[at]), constant = 0;
    for (int32_t f = 0; f < width; f++) {
        double r = residual[f] - (aim ? aim[f] : 0), p = r - x[f];
        panel->point[f] = (float)(2 * c * p);
        panel->point[width + 1 + f] = 2 * x[f];
        constant += c * (p * p - r * r);
    }
    panel->point[width] = (float)c;
    panel->point[2 * width + 1] = column_of(panel, width)[entry];
    ac_projection onto = {panel->columns + from, (both ? panel->bias : panel->zeros) + from,
                          (both + 1) * (width + 1), panel->stride, panel->count - from};
    ac_spend(panel->budget, 30 + 3 * width + onto.count * (0.1 + 0.055 * onto.dimensions));
    for (int32_t tries = 0; onto.count > 0 && tries < REFUSALS; tries++) {
        float least = panel->kernels->project(&onto, panel->point, panel->score);
        if (!(least + constant < *score))
            break;
        int32_t best = panel->kernels->first_at_most(panel->score, onto.count, least);
        if (ac_may_swap(&panel->tally, *unit_at(panel, entry), *unit_at(panel, from + best))) {
            *score = least + constant;
            return from + best;
        }
        panel->score[best] = INFINITY;
        onto.bias = panel->score;
        onto.dimensions = 0;
        panel->budget->used += 100 + 0.15 * onto.count;
    }
    return -1;
}

/* The scores are floats: this is the change in doubles. */
static double exact_change(const ac_swap_panel *panel, int32_t i, int32_t j)
{
    int32_t a = panel->slots[panel->owner[i]], b = panel->slots[panel->owner[j]];
    const float *u = vector_at(panel, i), *v = vector_at(panel, j);
    double in_a = 0, in_b = 0;
    for (int32_t f = 0; f < panel->means->width; f++) {
        double step = (double)v[f] - u[f];
        in_a += step * (step + 2 * ac_residual(panel->means, a)[f]);
        in_b += step * (step - 2 * ac_residual(panel->means, b)[f]);
    }
    return in_a * ac_large_coefficient(panel->means->search, a) +
           in_b * ac_large_coefficient(panel->means->search, b);
}

static bool descend_entry(ac_swap_panel *panel, int32_t entry)
{
    double score = 0;
    int32_t partner = best_partner(panel, entry, NULL, true, &score);
    if (partner < 0 || exact_change(panel, entry, partner) >= 0)
        return false;
    swap_entries(panel, entry, partner);
    return true;
}

void ac_panel_descend(ac_swap_panel *panel)
{
    for (int32_t entry = 0; entry < panel->count && !panel->budget->spent; entry++)
        descend_entry(panel, entry);
}

static double imbalance_of(const ac_swap_panel *panel)
{
    double sum = 0;
    for (int32_t at = 0; at < panel->slot_count; at++)
        sum += ac_slot_imbalance(panel->means, panel->slots[at]);
    return sum;
}

static bool settle_once(ac_swap_panel *panel, int32_t at, const double *aim, bool both)
{
    double score = 0;
    int32_t mine = -1, theirs = -1;
    for (int32_t entry = panel->first[at]; entry < panel->first[at + 1] && !panel->budget->spent;
         entry++) {
        int32_t partner = best_partner(panel, entry, aim, both, &score);
        if (partner >= 0) {
            mine = entry;
            theirs = partner;
        }
    }
    if (mine >= 0)
        swap_entries(panel, mine, theirs);
    return mine >= 0;
}

/* A swap that must suit two groups is rare; one that suits a single group is not. What the settled
 * slots leave over is shared by the rest, so each aims at its share of that. */
void ac_panel_chain(ac_swap_panel *panel)
{
    const ac_large *search = panel->means->search;
    int32_t width = panel->means->width, last = panel->slot_count - 1;
    double before = imbalance_of(panel), usual = before / panel->slot_count, settled = 0, size = 0;
    double *aim = panel->aim, *rest = aim + width;
    AC_CLEAR(aim, 2 * width);
    for (int32_t at = 0; at <= last; at++) {
        size += search->tally.size[panel->slots[at]];
        for (int32_t f = 0; f < width; f++)
            rest[f] += ac_residual(panel->means, panel->slots[at])[f];
    }
    for (int32_t at = 0; at < last && !panel->budget->spent; at++) {
        int32_t slot = panel->slots[at];
        for (int32_t f = 0; panel->slots[last] < search->rules->groups && f < width; f++)
            aim[f] = rest[f] * search->tally.size[slot] / fmax(1, size);
        for (int32_t step = 0;
             step < CHAIN_STEPS && ac_slot_imbalance(panel->means, slot) > 4 * usual; step++)
            if (!settle_once(panel, at, NULL, true))
                break;
        double enough = at ? settled / at : 0;
        for (int32_t step = 0; step < CHAIN_STEPS &&
                               ac_slot_imbalance(panel->means, slot) > enough * (step ? 1.5 : 1);
             step++)
            if (!settle_once(panel, at, aim, false))
                break;
        settled += ac_slot_imbalance(panel->means, slot);
        size -= search->tally.size[slot];
        for (int32_t f = 0; f < width; f++)
            rest[f] -= ac_residual(panel->means, slot)[f];
    }
    if (imbalance_of(panel) < before)
        return;
    for (; panel->swap_count > 0; panel->swap_count -= 2)
        exchange(panel, panel->swaps[panel->swap_count - 2], panel->swaps[panel->swap_count - 1]);
}
