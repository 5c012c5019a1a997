/* Dispersion without a matrix. Each stage demands a larger least distance, and swaps every unit
 * that has a fellow member too close with a unit near it in another group. */
#include "base/order.h"
#include "search/large/large.h"

#include <float.h>

enum { BAND = 256, GROUPS_TRIED = 12, LARGE_GROUP = 2000 };
static const double UPHILL_CHANCE = 0.02;

typedef struct {
    ac_large *search;
    ac_budget *budget;
    ac_roster roster;      /* each slot's items, those of one unit in a row */
    int32_t *place;        /* of each unit's first item */
    ac_packed_rows packed; /* of the roster */
    int32_t reach;         /* how many later members each is first compared with */
    double *gap;           /* for each unit; the least of them is at most the dispersion */
    double *row, *near, *rows, *kept_gap;
    int32_t *queue, queued, *kept_label;
    bool *waiting;
    double threshold, value;
} spacer;

static int32_t unit_at(const spacer *job, int32_t place)
{
    return job->search->rules->unit_of[job->roster.members[place]];
}

/* Lists each slot's items in the order of nearness. */
static void lay_out(spacer *job)
{
    const ac_large *search = job->search;
    int32_t *first = job->roster.first, slots = search->rules->slots;
    first[0] = first[1] = 0;
    for (int32_t slot = 0; slot < slots; slot++)
        first[slot + 2] = first[slot + 1] + search->partition.size[slot];
    for (int32_t i = 0; i < search->rules->units; i++) {
        int32_t unit = search->order[i], *next = &first[search->partition.label[unit] + 1];
        job->place[unit] = *next;
        AC_COPY(job->roster.members + *next, ac_roster_of(&search->blocks, unit),
                search->rules->unit_size[unit]);
        *next += search->rules->unit_size[unit];
    }
    ac_pack(&job->packed, search->distance, job->roster.members, search->rules->items);
    ac_spend(job->budget, search->rules->items * (20.0 + 2 * search->distance->width));
}

/* Each pair is seen from its earlier member, which is enough to find and to part it. */
static anticlust_status measure_band(void *user, int64_t band, int32_t worker)
{
    const spacer *job = user;
    const ac_large *search = job->search;
    double *row = job->rows + (size_t)worker * (job->reach + 4 * AC_BLOCK);
    int32_t end = (int32_t)AC_MIN(job->roster.first[search->rules->groups], (band + 1) * BAND);
    for (int32_t at = (int32_t)band * BAND; at < end; at++) {
        int32_t unit = unit_at(job, at), from = at + 1;
        int32_t to = (int32_t)AC_MIN(job->roster.first[search->partition.label[unit] + 1],
                                     (int64_t)from + job->reach);
        double *shifted = row - (from - from % AC_BLOCK), least = INFINITY;
        if (from < to)
            ac_distance_span(search->run, search->distance, job->roster.members[at], &job->packed,
                             from, to, shifted);
        for (int32_t j = from; j < to; j++)
            least = AC_MIN(least, shifted[j]);
        job->row[at] = least;
    }
    return ac_run_over(search->run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

static anticlust_status measure(spacer *job, int32_t workers)
{
    const ac_large *search = job->search;
    int32_t placed = job->roster.first[search->rules->groups];
    AC_TRY(ac_parallel(search->run, workers, (placed + BAND - 1) / BAND, measure_band, job));
    for (int32_t u = 0; u < search->rules->units; u++)
        job->gap[u] = INFINITY;
    for (int32_t at = 0; at < placed; at++)
        job->gap[unit_at(job, at)] = fmin(job->gap[unit_at(job, at)], job->row[at]);
    return ANTICLUST_OK;
}

typedef struct {
    double sum, least;
    int32_t conflicts;
} meeting;

/* A unit against a slot's members, but for the unit `absent`. Leaves the distances in `near`. */
static meeting meet(spacer *job, int32_t unit, int32_t slot, int32_t absent)
{
    const ac_large *search = job->search;
    const int32_t *weight = search->rules->unit_size;
    int32_t from = job->roster.first[slot], to = job->roster.first[slot + 1];
    meeting met = {0, INFINITY, 0};
    for (int32_t m = 0; m < weight[unit]; m++) {
        double *row = m ? job->row : job->near;
        ac_distance_span(search->run, search->distance, ac_roster_of(&search->blocks, unit)[m],
                         &job->packed, from, to, row);
        for (int32_t j = 0; absent >= 0 && j < weight[absent]; j++)
            row[job->place[absent] + j] = 0;
        for (int32_t j = from; j < to; j++)
            met.sum += row[j];
        for (int32_t j = from; m > 0 && j < to; j++)
            job->near[j] = AC_MIN(job->near[j], row[j]);
    }
    for (int32_t j = 0; absent >= 0 && j < weight[absent]; j++)
        job->near[job->place[absent] + j] = INFINITY;
    for (int32_t j = from; slot < search->rules->groups && j < to; j++) {
        met.least = AC_MIN(met.least, job->near[j]);
        met.conflicts += job->near[j] < job->threshold;
    }
    ac_spend(job->budget,
             weight[unit] * (60 + (to - from) * (2 + ac_distance_work(search->distance))));
    return met;
}

/* The nearest, blurred so that a second try takes another. */
static int32_t choose_partner(spacer *job, int32_t unit, int32_t slot)
{
    ac_large *search = job->search;
    int32_t partner = -1;
    double least = INFINITY;
    meet(job, unit, slot, -1);
    for (int32_t at = job->roster.first[slot]; at < job->roster.first[slot + 1]; at++) {
        if (job->near[at] >= least)
            continue;
        double blurred = (job->near[at] + job->threshold) * (1 + ac_random_real(&search->random));
        if (blurred < least && ac_may_swap(&search->partition, unit, unit_at(job, at))) {
            least = blurred;
            partner = unit_at(job, at);
        }
    }
    return partner;
}

static void enqueue(spacer *job, int32_t unit)
{
    if (!job->waiting[unit] && job->gap[unit] < job->threshold) {
        job->waiting[unit] = true;
        job->queue[job->queued++] = unit;
    }
}

typedef struct {
    int32_t partner, conflicts;
    double gain, gaps[2];
} candidate;

static candidate weigh_swap(spacer *job, int32_t u, int32_t v, meeting u_now)
{
    const ac_large *search = job->search;
    int32_t a = search->partition.label[u], b = search->partition.label[v];
    meeting u_then = meet(job, u, b, v), v_then = meet(job, v, a, u), v_now = meet(job, v, b, v);
    double gain = ac_large_coefficient(search, a) * (v_then.sum - u_now.sum) +
                  ac_large_coefficient(search, b) * (u_then.sum - v_now.sum);
    return (candidate){v,
                       u_then.conflicts + v_then.conflicts - u_now.conflicts - v_now.conflicts,
                       gain,
                       {u_then.least, v_then.least}};
}

static void swap(spacer *job, int32_t u, candidate chosen)
{
    ac_large *search = job->search;
    int32_t v = chosen.partner;
    for (int32_t m = 0; m < search->rules->unit_size[u]; m++)
        ac_packed_swap(&job->packed, search->distance, job->roster.members, job->place[u] + m,
                       job->place[v] + m);
    ac_swap(&job->place[u], &job->place[v]);
    ac_make_swap(&search->partition, u, v);
    job->value += chosen.gain;
    job->gap[u] = chosen.gaps[0];
    job->gap[v] = chosen.gaps[1];
    enqueue(job, u);
    enqueue(job, v);
}

/* Either end of a pair may be the one to move. */
static int32_t either_end(spacer *job, int32_t unit, double least)
{
    int32_t at = job->roster.first[job->search->partition.label[unit]];
    if (unit < job->search->rules->movable && ac_random_below(&job->search->random, 2))
        return unit;
    while (job->near[at] != least)
        at++;
    return unit_at(job, at);
}

static void part(spacer *job, int32_t unit)
{
    ac_large *search = job->search;
    int32_t home = search->partition.label[unit], slots = search->rules->slots;
    meeting now = meet(job, unit, home, unit);
    job->gap[unit] = now.least;
    if (now.conflicts == 0)
        return;
    enqueue(job, unit);
    int32_t mover = either_end(job, unit, now.least),
            first = ac_random_below(&search->random, slots);
    now = mover == unit ? now : meet(job, mover, home, mover);
    candidate best = {.partner = -1, .conflicts = INT32_MAX};
    for (int32_t i = 0; i < AC_MIN(slots, GROUPS_TRIED); i++) {
        int32_t slot = (first + i) % slots,
                partner = slot == home ? -1 : choose_partner(job, mover, slot);
        candidate other = partner < 0 ? best : weigh_swap(job, mover, partner, now);
        if (other.conflicts < best.conflicts ||
            (other.conflicts == best.conflicts && other.gain > best.gain))
            best = other;
        if (best.conflicts <= -now.conflicts && search->partition.size[slot] > LARGE_GROUP)
            break;
    }
    if (best.partner >= 0 &&
        (best.conflicts <= 0 ||
         (best.conflicts == 1 && ac_random_real(&search->random) < UPHILL_CHANCE)))
        swap(job, mover, best);
}

static bool run_stage(spacer *job, int32_t patience)
{
    ac_large *search = job->search;
    AC_CLEAR(job->waiting, search->rules->units);
    job->queued = 0;
    for (int32_t u = 0; u < search->rules->units; u++)
        enqueue(job, u);
    for (int32_t fewest = job->queued, idle = 0; job->queued > 0; idle++) {
        if (job->queued < fewest) {
            fewest = job->queued;
            idle = 0;
        }
        if (idle > patience || !ac_spend(job->budget, 50))
            return false;
        ac_swap(&job->queue[ac_random_below(&search->random, job->queued)],
                &job->queue[job->queued - 1]);
        job->waiting[job->queue[--job->queued]] = false;
        part(job, job->queue[job->queued]);
    }
    return true;
}

static double gap_of_rank(spacer *job, int32_t rank)
{
    int32_t units = job->search->rules->units;
    AC_COPY(job->row, job->gap, units);
    ac_spend(job->budget, 12.0 * units);
    return ac_select(job->row, units, AC_MIN(rank, units - 1));
}

static anticlust_status climb(spacer *job, anticlust_archive *front)
{
    ac_large *search = job->search;
    int32_t units = search->rules->units, *label = search->partition.label, patience = 100;
    for (int32_t step = 4;;) {
        double values[] = {job->value, gap_of_rank(job, 0)};
        AC_TRY(ac_archive_insert(front, values, label, search->passes, NULL));
        if (!isfinite(values[1]) || !ac_budget_poll(job->budget))
            return ANTICLUST_OK;
        AC_COPY(job->kept_label, label, units);
        AC_COPY(job->kept_gap, job->gap, units);
        job->threshold = nextafter(fmin(gap_of_rank(job, step - 1), DBL_MAX), INFINITY);
        if (run_stage(job, patience)) {
            step = AC_MIN(2 * step, units / 8 + 1);
            continue;
        }
        ac_partition_load(&search->partition, job->kept_label);
        AC_COPY(job->gap, job->kept_gap, units);
        job->value = values[0];
        lay_out(job);
        if (step == 1 && (patience *= 4) > 10000 && !isfinite(job->budget->deadline))
            return ANTICLUST_OK;
        patience = AC_MIN(patience, 1 << 24);
        step = AC_MAX(1, step / 4);
    }
}

anticlust_status ac_raise_dispersion(ac_large *search, ac_budget *budget, anticlust_archive *front)
{
    const ac_rules *rules = search->rules;
    double work = isfinite(budget->deadline) ? 1e9 * (budget->deadline - ac_now()) : budget->limit;
    double each = 0.7 + ac_distance_work(search->distance), pairs = 0;
    int32_t largest = 1, n = rules->items, workers = ac_workers_for(search->run, work);
    for (int32_t g = 0; g < rules->groups; g++) {
        pairs += (double)ac_pairs_among(search->partition.size[g]);
        largest = AC_MAX(largest, search->partition.size[g]);
    }
    int32_t reach =
        pairs * each < work / 2 ? largest : (int32_t)fmax(1, fmin(largest, work / 3 / each / n));
    ac_pool pool = {0};
    spacer job = {.search = search,
                  .budget = budget,
                  .roster = ac_roster_take(&pool, n, rules->slots),
                  .place = AC_TAKE(&pool, int32_t, rules->units),
                  .packed = ac_packed_take(&pool, search->distance, n),
                  .reach = reach,
                  .gap = AC_TAKE(&pool, double, rules->units),
                  .row = AC_TAKE(&pool, double, n),
                  .near = AC_TAKE(&pool, double, n),
                  .rows = AC_TAKE(&pool, double, ((size_t)workers * (reach + 4 * AC_BLOCK))),
                  .kept_gap = AC_TAKE(&pool, double, rules->units),
                  .queue = AC_TAKE(&pool, int32_t, rules->units),
                  .kept_label = AC_TAKE(&pool, int32_t, rules->units),
                  .waiting = AC_TAKE(&pool, bool, rules->units)};
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    lay_out(&job);
    anticlust_status status = measure(&job, workers);
    ac_spend(budget, each * fmin(pairs, (double)reach * n));
    return ac_pool_end(&pool, status == ANTICLUST_OK ? climb(&job, front) : status);
}
