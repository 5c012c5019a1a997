/* Swapping u of group a with v of group b leaves the residuals p + x(v) and y(v) + x(u), where
 * p = r(a) - x(u) and y(v) = r(b) - x(v). Both squared lengths are linear in the columns x, |x|^2,
 * c y and c, where c is b's coefficient. */
#include "search/variance/batch.h"

/* Room to note the swaps of a chain, which has two phases, for undoing. */
enum { SWAPS_PER_SLOT = 4 * CHAIN_STEPS };

ac_swap_batch ac_swap_batch_take(ac_pool *pool, const ac_group_sums *sums, int32_t entries,
                                 int32_t slots)
{
    size_t stride = (ac_whole_blocks(entries) + 4 * (size_t)AC_BLOCK) | AC_BLOCK,
           rows = 2 * (size_t)sums->width + 2;
    return (ac_swap_batch){
        .sums = sums,
        .kernels = ac_kernels_for(sums->search->run->options->kernel),
        .partition = ac_partition_share(pool, &sums->search->partition),
        .stride = (int32_t)stride,
        .first = AC_TAKE(pool, int32_t, slots + 1),
        .place = AC_TAKE(pool, int32_t, entries),
        .owner = AC_TAKE(pool, int32_t, entries),
        .columns = AC_TAKE(pool, float, (rows * stride)),
        .bias = AC_TAKE(pool, float, stride),
        .zeros = AC_TAKE(pool, float, stride),
        .score = AC_TAKE(pool, float, stride),
        .point = AC_TAKE(pool, float, rows),
        .aim = AC_TAKE(pool, double, 2 * sums->width),
        .swaps = AC_TAKE(pool, int32_t, 2 * ((size_t)entries + (size_t)slots * SWAPS_PER_SLOT))};
}

double ac_slot_imbalance(const ac_group_sums *sums, int32_t slot)
{
    const double *residual = ac_residual(sums, slot);
    double squares = 0;
    for (int32_t f = 0; f < sums->width; f++)
        squares += residual[f] * residual[f];
    return squares * ac_variance_coefficient(sums->search, slot);
}

static int32_t *unit_at(const ac_swap_batch *batch, int32_t entry)
{
    return &batch->sums->members.members[batch->place[entry]];
}

static const float *vector_at(const ac_swap_batch *batch, int32_t entry)
{
    return ac_vector(batch->sums, *unit_at(batch, entry));
}

static float *column_of(const ac_swap_batch *batch, int32_t column)
{
    return batch->columns + (size_t)column * batch->stride;
}

static void write_entry(ac_swap_batch *batch, int32_t entry)
{
    const float *x = vector_at(batch, entry);
    float squares = 0;
    for (int32_t f = 0; f < batch->sums->width; f++) {
        column_of(batch, f)[entry] = x[f];
        squares += x[f] * x[f];
    }
    column_of(batch, batch->sums->width)[entry] = squares;
}

static void write_slot(ac_swap_batch *batch, int32_t at)
{
    int32_t width = batch->sums->width, from = batch->first[at], to = batch->first[at + 1];
    const double *residual = ac_residual(batch->sums, batch->slots[at]);
    float c = (float)ac_variance_coefficient(batch->sums->search, batch->slots[at]);
    for (int32_t entry = from; entry < to; entry++) {
        batch->bias[entry] = c * column_of(batch, width)[entry];
        column_of(batch, 2 * width + 1)[entry] = c;
    }
    for (int32_t f = 0; f < width; f++) {
        const float *x = column_of(batch, f), r = (float)residual[f];
        float *y = column_of(batch, width + 1 + f);
        for (int32_t entry = from; entry < to; entry++) {
            y[entry] = c * (r - x[entry]);
            batch->bias[entry] -= 2 * c * r * x[entry];
        }
    }
    batch->budget->used += width * (4 + 1.2 * (to - from));
}

void ac_swap_batch_fill(ac_swap_batch *batch, const int32_t *slots, int32_t count, int32_t each,
                        ac_random *random)
{
    const ac_roster *members = &batch->sums->members;
    for (int32_t past = 0; past < 2 * AC_BLOCK; past++)
        batch->zeros[batch->count + past] = 0;
    batch->slots = slots;
    batch->slot_count = count;
    batch->count = batch->swap_count = 0;

    for (int32_t at = 0; at < count; at++) {
        int64_t size = ac_roster_size(members, slots[at]), taken = AC_MIN(each, size);
        int64_t spread = random ? size : taken,
                offset = random ? ac_random_below(random, (int32_t)size) : 0;
        for (int64_t i = 0; i < taken; i++, batch->count++) {
            batch->place[batch->count] =
                members->first[slots[at]] + (int32_t)((i * spread + offset) / taken);
            batch->owner[batch->count] = at;
            __builtin_prefetch(vector_at(batch, batch->count));
        }
        batch->first[at + 1] = batch->count;
    }
    for (int32_t entry = 0; entry < batch->count; entry++)
        write_entry(batch, entry);
    for (int32_t at = 0; at < count; at++)
        write_slot(batch, at);
    for (int32_t past = 0; past < 2 * AC_BLOCK; past++)
        batch->bias[batch->count + past] = batch->zeros[batch->count + past] = INFINITY;
    ac_spend(batch->budget, batch->count * (30.0 + 2 * batch->sums->width));
}

static void exchange(ac_swap_batch *batch, int32_t i, int32_t j)
{
    double *a = ac_residual(batch->sums, batch->slots[batch->owner[i]]);
    double *b = ac_residual(batch->sums, batch->slots[batch->owner[j]]);
    const float *u = vector_at(batch, i), *v = vector_at(batch, j);
    for (int32_t f = 0; f < batch->sums->width; f++) {
        a[f] += (double)v[f] - u[f];
        b[f] -= (double)v[f] - u[f];
    }
    /* Where only sizes matter, nothing reads the rings before the partition is loaded again. */
    ac_move swap = ac_exchange(&batch->partition, *unit_at(batch, i), *unit_at(batch, j));
    if (batch->partition.rules->plain)
        ac_swap(&batch->partition.label[swap.unit[0]], &batch->partition.label[swap.unit[1]]);
    else
        ac_partition_apply(&batch->partition, &swap);
    ac_swap(unit_at(batch, i), unit_at(batch, j));
    batch->budget->used += 100;
}

static void swap_entries(ac_swap_batch *batch, int32_t i, int32_t j)
{
    exchange(batch, i, j);
    write_entry(batch, i);
    write_entry(batch, j);
    write_slot(batch, batch->owner[i]);
    write_slot(batch, batch->owner[j]);
    batch->swaps[batch->swap_count++] = i;
    batch->swaps[batch->swap_count++] = j;
}

static bool may_swap(ac_partition *partition, int32_t u, int32_t v)
{
    ac_move swap = ac_exchange(partition, u, v);
    return partition->rules->plain ||
           (ac_is_even_swap(partition, &swap) && ac_move_permitted(partition, &swap));
}

/* The later entry whose swap scores lowest, if that is below `score`, which it then replaces. The
 * score is the change in the entry's own slot, measured from `aim`, and with `both` in the other.
 */
static int32_t best_partner(ac_swap_batch *batch, int32_t entry, const double *aim, bool both,
                            double *score)
{
    int32_t width = batch->sums->width, at = batch->owner[entry], from = batch->first[at + 1];
    const double *residual = ac_residual(batch->sums, batch->slots[at]);
    const float *x = vector_at(batch, entry);
    double c = ac_variance_coefficient(batch->sums->search, batch->slots[at]), constant = 0;
    for (int32_t f = 0; f < width; f++) {
        double r = residual[f] - (aim ? aim[f] : 0), p = r - x[f];
        batch->point[f] = (float)(2 * c * p);
        batch->point[width + 1 + f] = 2 * x[f];
        constant += c * (p * p - r * r);
    }
    batch->point[width] = (float)c;
    batch->point[2 * width + 1] = column_of(batch, width)[entry];
    ac_projection onto = {batch->columns + from, (both ? batch->bias : batch->zeros) + from,
                          (both + 1) * (width + 1), batch->stride, batch->count - from};
    ac_spend(batch->budget, 30 + 3 * width + onto.count * (0.1 + 0.055 * onto.dimensions));
    for (int32_t tries = 0; onto.count > 0 && tries < REFUSALS_PER_VISIT; tries++) {
        float least = batch->kernels->project(&onto, batch->point, batch->score);
        if (!(least + constant < *score))
            break;
        int32_t best = batch->kernels->first_at_most(batch->score, onto.count, least);
        if (may_swap(&batch->partition, *unit_at(batch, entry), *unit_at(batch, from + best))) {
            *score = least + constant;
            return from + best;
        }
        batch->score[best] = INFINITY;
        onto.bias = batch->score;
        onto.dimensions = 0;
        batch->budget->used += 100 + 0.15 * onto.count;
    }
    return -1;
}

/* The scores are floats: this is the change in doubles. */
static double exact_change(const ac_swap_batch *batch, int32_t i, int32_t j)
{
    int32_t a = batch->slots[batch->owner[i]], b = batch->slots[batch->owner[j]];
    const float *u = vector_at(batch, i), *v = vector_at(batch, j);
    double in_a = 0, in_b = 0;
    for (int32_t f = 0; f < batch->sums->width; f++) {
        double step = (double)v[f] - u[f];
        in_a += step * (step + 2 * ac_residual(batch->sums, a)[f]);
        in_b += step * (step - 2 * ac_residual(batch->sums, b)[f]);
    }
    return in_a * ac_variance_coefficient(batch->sums->search, a) +
           in_b * ac_variance_coefficient(batch->sums->search, b);
}

static bool descend_entry(ac_swap_batch *batch, int32_t entry)
{
    double score = 0;
    int32_t partner = best_partner(batch, entry, NULL, true, &score);
    if (partner < 0 || exact_change(batch, entry, partner) >= 0)
        return false;
    swap_entries(batch, entry, partner);
    return true;
}

void ac_batch_descend(ac_swap_batch *batch)
{
    for (int32_t entry = 0; entry < batch->count && !batch->budget->spent; entry++)
        descend_entry(batch, entry);
}

static double imbalance_of(const ac_swap_batch *batch)
{
    double sum = 0;
    for (int32_t at = 0; at < batch->slot_count; at++)
        sum += ac_slot_imbalance(batch->sums, batch->slots[at]);
    return sum;
}

static bool settle_once(ac_swap_batch *batch, int32_t at, const double *aim, bool both)
{
    double score = 0;
    int32_t mine = -1, theirs = -1;
    for (int32_t entry = batch->first[at]; entry < batch->first[at + 1] && !batch->budget->spent;
         entry++) {
        int32_t partner = best_partner(batch, entry, aim, both, &score);
        if (partner >= 0) {
            mine = entry;
            theirs = partner;
        }
    }
    if (mine >= 0)
        swap_entries(batch, mine, theirs);
    return mine >= 0;
}

/* A swap that must suit two groups is rare; one that suits a single group is not. What the settled
 * slots leave over is shared by the rest, so each aims at its share of that. */
void ac_batch_chain(ac_swap_batch *batch)
{
    const ac_variance *search = batch->sums->search;
    int32_t width = batch->sums->width, last = batch->slot_count - 1;
    double before = imbalance_of(batch), usual = before / batch->slot_count, settled = 0, size = 0;
    double *aim = batch->aim, *rest = aim + width;
    AC_CLEAR(aim, 2 * width);
    for (int32_t at = 0; at <= last; at++) {
        size += search->partition.size[batch->slots[at]];
        for (int32_t f = 0; f < width; f++)
            rest[f] += ac_residual(batch->sums, batch->slots[at])[f];
    }
    for (int32_t at = 0; at < last && !batch->budget->spent; at++) {
        int32_t slot = batch->slots[at];
        for (int32_t f = 0; batch->slots[last] < search->rules->groups && f < width; f++)
            aim[f] = rest[f] * search->partition.size[slot] / fmax(1, size);
        for (int32_t step = 0;
             step < CHAIN_STEPS && ac_slot_imbalance(batch->sums, slot) > 4 * usual; step++)
            if (!settle_once(batch, at, NULL, true))
                break;
        double enough = at ? settled / at : 0;
        for (int32_t step = 0;
             step < CHAIN_STEPS && ac_slot_imbalance(batch->sums, slot) > enough * (step ? 1.5 : 1);
             step++)
            if (!settle_once(batch, at, aim, false))
                break;
        settled += ac_slot_imbalance(batch->sums, slot);
        size -= search->partition.size[slot];
        for (int32_t f = 0; f < width; f++)
            rest[f] -= ac_residual(batch->sums, slot)[f];
    }
    if (imbalance_of(batch) < before)
        return;
    for (; batch->swap_count > 0; batch->swap_count -= 2)
        exchange(batch, batch->swaps[batch->swap_count - 2], batch->swaps[batch->swap_count - 1]);
}
