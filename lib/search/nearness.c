#include "search/nearness.h"

#include "base/order.h"

enum { TILE = 512, MOST_DEPTH = 64 };

typedef struct {
    const ac_search *search;
    ac_packed_rows packed;
    int32_t *items;
    double *row, *keys, *scratch;
    ac_random *random;
} splitter;

static int32_t item_of(const ac_search *search, int32_t unit)
{
    return *ac_roster_of(&search->rules->blocks, unit);
}

static void fill_tile(splitter *job, const int32_t *units, int32_t count, int32_t step)
{
    for (int32_t j = 0; j < count; j++)
        job->items[j] = item_of(job->search, units[(size_t)j * step]);
    ac_pack(&job->packed, job->search->objective->distance, job->items, count);
}

static int32_t furthest_in_tile(splitter *job, int32_t item, int32_t count)
{
    ac_distance_span(job->search->run, job->search->objective->distance, item, &job->packed, 0,
                     count, job->row);
    int32_t furthest = 0;
    for (int32_t j = 1; j < count; j++)
        furthest = job->row[j] > job->row[furthest] ? j : furthest;
    return job->items[furthest];
}

/* Each unit's key is how much nearer it is to one of two far-apart pivots than to the other. */
static void find_keys(splitter *job, const int32_t *units, int32_t count)
{
    int32_t sample = AC_MIN(count, AC_BLOCK), pivots[2];
    fill_tile(job, units, sample, count / sample);
    pivots[0] = furthest_in_tile(
        job, item_of(job->search, units[ac_random_below(job->random, count)]), sample);
    pivots[1] = furthest_in_tile(job, pivots[0], sample);
    for (int32_t from = 0; from < count; from += TILE) {
        int32_t width = AC_MIN(TILE, count - from);
        fill_tile(job, units + from, width, 1);
        for (int side = 0; side < 2; side++) {
            ac_distance_span(job->search->run, job->search->objective->distance, pivots[side],
                             &job->packed, 0, width, job->row);
            for (int32_t j = 0; j < width; j++)
                job->keys[from + j] = side ? job->keys[from + j] - job->row[j] : job->row[j];
        }
    }
}

/* Keeps the order on each side, which keeps reads of the rows in sequence. */
static void split_at_median(splitter *job, int32_t *units, int32_t count)
{
    AC_COPY(job->scratch, job->keys, count);
    double median = ac_select(job->scratch, count, count / 2);
    int32_t ties = count / 2, low = 0, high = 0, *upper = (int32_t *)job->scratch;
    for (int32_t i = 0; i < count; i++)
        ties -= job->keys[i] < median;
    for (int32_t i = 0; i < count; i++) {
        bool below = job->keys[i] < median || (job->keys[i] == median && ties-- > 0);
        units[low] = upper[high] = units[i];
        low += below;
        high += !below;
    }
    AC_COPY(units + low, upper, high);
}

anticlust_status ac_order_by_nearness(const ac_search *search, int32_t *units, int32_t count,
                                      int32_t leaf, ac_random *random, ac_budget *budget)
{
    /* Distances would cost far more than the objective, and few rows are near. */
    if (ac_is_of_sparse_flags(search->objective)) {
        ac_shuffle(random, units, count);
        return ANTICLUST_OK;
    }
    ac_pool pool = {0};
    splitter job = {.search = search,
                    .packed = ac_packed_take(&pool, search->objective->distance, TILE),
                    .items = AC_TAKE(&pool, int32_t, TILE),
                    .row = AC_TAKE(&pool, double, TILE),
                    .keys = AC_TAKE(&pool, double, count),
                    .scratch = AC_TAKE(&pool, double, count),
                    .random = random};
    int32_t starts[MOST_DEPTH] = {0}, counts[MOST_DEPTH] = {count};
    double each =
        20 + search->objective->distance->width + 2 * ac_distance_work(search->objective->distance);
    for (int32_t depth = 1; depth > 0 && !pool.failed;) {
        int32_t start = starts[--depth], size = counts[depth];
        if (size <= AC_MAX(1, leaf) || !ac_spend(budget, each * (size + AC_BLOCK)))
            continue;
        find_keys(&job, units + start, size);
        split_at_median(&job, units + start, size);
        starts[depth] = start + size / 2;
        counts[depth++] = size - size / 2;
        starts[depth] = start;
        counts[depth++] = size / 2;
    }
    return ac_pool_end(&pool, ac_pool_status(&pool));
}

static bool interchangeable(const ac_rules *rules, int32_t u, int32_t v)
{
    int32_t parts = rules->first_part[u + 1] - rules->first_part[u];
    return rules->unit_size[u] == rules->unit_size[v] && rules->required[u] == rules->required[v] &&
           !rules->allowed[u] && !rules->allowed[v] && AC_MAX(u, v) < rules->movable &&
           parts == rules->first_part[v + 1] - rules->first_part[v] &&
           memcmp(rules->parts + rules->first_part[u], rules->parts + rules->first_part[v],
                  parts * sizeof(ac_part)) == 0;
}

/* A hash that is equal for interchangeable units, so that sorting brings them together. */
static double kind_of(const ac_rules *rules, int32_t unit)
{
    if (unit >= rules->movable || rules->allowed[unit])
        return -1;
    uint64_t hash = ac_hash((uint64_t)rules->unit_size[unit], rules->required[unit]);
    AC_EACH_PART (part, rules, unit)
        hash = ac_hash(ac_hash(hash, (uint64_t)part->counter), (uint64_t)part->amount);
    return (double)(ac_mix(hash) >> 12);
}

/* Gives each label a key that says where in its run of interchangeable units it is to go. If a slot
 * has m of the run's units, its j-th falls at random within the j-th of m equal stretches. */
static void place_labels(const ac_search *search, const int32_t *label, ac_random *random,
                         const int32_t *units, int32_t *total, int32_t *seen, double *keys)
{
    for (int32_t from = 0, to; from < search->rules->units; from = to) {
        for (to = from + 1;
             to < search->rules->units && interchangeable(search->rules, units[from], units[to]);)
            to++;
        for (int32_t i = from; i < to; i++)
            total[label[units[i]]]++;
        for (int32_t i = from; i < to; i++) {
            int32_t slot = label[units[i]];
            keys[i] =
                from + 0.5 * (to - from) * (seen[slot]++ + ac_random_real(random)) / total[slot];
        }
        for (int32_t i = from; i < to; i++)
            total[label[units[i]]] = seen[label[units[i]]] = 0;
    }
}

static anticlust_status stratify(const ac_search *search, ac_partition *partition,
                                 ac_random *random, ac_pool *pool)
{
    int32_t count = search->rules->units, slots = search->rules->slots, *label = partition->label;
    double *keys = AC_TAKE(pool, double, count);
    int32_t *units = AC_TAKE(pool, int32_t, count), *dealt = AC_TAKE(pool, int32_t, count);
    int32_t *counts = AC_TAKE(pool, int32_t, 2 * slots);
    AC_TRY(ac_pool_status(pool));
    for (int32_t i = 0; i < count; i++)
        keys[i] = kind_of(search->rules, search->order[i]);
    AC_TRY(ac_order_by(keys, count, units));
    for (int32_t i = 0; i < count; i++)
        units[i] = search->order[units[i]];
    place_labels(search, label, random, units, counts, counts + slots, keys);
    AC_TRY(ac_order_by(keys, count, dealt));
    for (int32_t i = 0; i < count; i++)
        dealt[i] = label[units[dealt[i]]];
    for (int32_t i = 0; i < count; i++)
        label[units[i]] = dealt[i];
    ac_partition_load(partition, label);
    return ANTICLUST_OK;
}

anticlust_status ac_stratify(const ac_search *search, ac_partition *partition, ac_random *random)
{
    ac_pool pool = {0};
    return ac_pool_end(&pool, stratify(search, partition, random, &pool));
}

void ac_gather(const ac_search *search, ac_partition *partition)
{
    const int32_t *unit = search->order;
    for (int32_t slot = 0; slot < search->rules->slots; slot++)
        for (int32_t i = 0; i < partition->size[slot]; i++)
            partition->label[*unit++] = slot;
    ac_partition_load(partition, partition->label);
}
