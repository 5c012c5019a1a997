/* Raises dispersion in stages. Each sets a threshold just above the smallest few gaps and separates
 * the pairs below it; a stage that fails is undone, and a lower one is tried. */
#include "base/order.h"
#include "base/self_check.h"
#include "objective/blocks.h"
#include "search/separate.h"
#include "search/tuning.h"

#include <float.h>

enum { BAND = 256 };

typedef struct {
    ac_separation separation;
    int32_t reach; /* how many later members each item is first compared with */
    double *rows;  /* scratch for each worker */
    double *kept_gap;
    int32_t *kept_label;
} climb;

/* Each pair is seen from its earlier seat, which is enough to find and to separate it. */
static anticlust_status measure_band(void *user, int64_t band, int32_t worker)
{
    const climb *job = user;
    const ac_seats *seats = &job->separation.seats;
    ac_run *run = job->separation.search->run;
    double *row = job->rows + (size_t)worker * (job->reach + 4 * AC_BLOCK);
    int32_t end = (int32_t)AC_MIN(seats->first[seats->partition->rules->groups], (band + 1) * BAND);
    for (int32_t seat = (int32_t)band * BAND; seat < end; seat++) {
        int32_t slot = seats->partition->label[ac_unit_at(seats, seat)], from = seat + 1;
        int32_t to = (int32_t)AC_MIN(ac_seats_end(seats, slot), (int64_t)from + job->reach);
        double *shifted = row - (from - from % AC_BLOCK), least = INFINITY;
        if (from < to && seats->seat_of[seats->item_at[seat]] == seat) {
            ac_distance_span(run, seats->distance, seats->item_at[seat], &seats->packed, from, to,
                             shifted);
            ac_sum_and_least(shifted, from, to, &least);
        }
        job->separation.row[seat] = least;
    }
    return ac_run_over(run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

static anticlust_status measure_gaps(climb *job, int32_t workers)
{
    ac_separation *separation = &job->separation;
    const ac_seats *seats = &separation->seats;
    const ac_rules *rules = separation->search->rules;
    int32_t placed = seats->first[rules->groups];
    AC_TRY(ac_parallel(separation->search->run, workers, (placed + BAND - 1) / BAND, measure_band,
                       job));
    for (int32_t u = 0; u < rules->units; u++)
        separation->gap[u] = INFINITY;
    for (int32_t seat = 0; seat < placed; seat++) {
        double *gap = &separation->gap[ac_unit_at(seats, seat)];
        *gap = AC_MIN(*gap, separation->row[seat]);
    }
    return ANTICLUST_OK;
}

/* No threshold can pass the least distance within a block that must be placed. */
static anticlust_status measure_blocks(climb *job, double *ceiling)
{
    const ac_search *search = job->separation.search;
    const ac_rules *rules = search->rules;
    double *inner_near = job->separation.inner_near;
    for (int32_t u = 0; u < rules->units; u++)
        inner_near[u] = INFINITY;
    if (rules->units == rules->items)
        return ANTICLUST_OK;
    ac_pool pool = {0};
    ac_block_distances between =
        ac_block_distances_take(search->run, &pool, search->objective->distance, &rules->blocks, 1);
    for (int32_t u = 0; !pool.failed && u < rules->units && !ac_run_over(search->run); u++) {
        if (rules->unit_size[u] > 1 && rules->unit_size[u] <= job->reach)
            ac_block_distances_of(
                &between, 0,
                (ac_block_row){.block = u, .from = u, .to = u + 1, .least = inner_near});
        *ceiling = ac_must_be_placed(rules, u) ? fmin(*ceiling, inner_near[u]) : *ceiling;
    }
    return ac_pool_end(&pool, ac_pool_status(&pool));
}

static double gap_of_rank(climb *job, int32_t rank)
{
    ac_separation *separation = &job->separation;
    int32_t units = separation->search->rules->units;
    AC_COPY(separation->row, separation->gap, units);
    ac_spend(separation->budget, 12.0 * units);
    return ac_select(separation->row, units, AC_MIN(rank, units - 1));
}

/* For self-checks: where every pair was compared, none in a group is nearer than this. */
static bool reaches(const climb *job, double dispersion)
{
    const ac_seats *seats = &job->separation.seats;
    const ac_rules *rules = seats->partition->rules;
    bool reached =
        ac_partition_consistent(seats->partition) && ac_partition_valid(seats->partition);
    for (int32_t g = 0; g < rules->groups && job->reach == rules->items; g++)
        for (int32_t seat = seats->first[g]; seat < ac_seats_end(seats, g); seat++) {
            double least = INFINITY;
            ac_distance_span(job->separation.search->run, seats->distance, seats->item_at[seat],
                             &seats->packed, seats->first[g], seat, job->separation.row);
            ac_sum_and_least(job->separation.row, seats->first[g], seat, &least);
            reached &= least >= dispersion && seats->partition->label[ac_unit_at(seats, seat)] == g;
        }
    return reached || job->separation.search->run->cancelled;
}

static anticlust_status try_stage(climb *job, double threshold, double patience, bool *reached)
{
    ac_separation *separation = &job->separation;
    const ac_search *search = separation->search;
    ac_partition *partition = separation->seats.partition;
    int32_t units = search->rules->units;
    double gain = separation->gain;
    AC_COPY(job->kept_label, partition->label, units);
    AC_COPY(job->kept_gap, separation->gap, units);
    *reached = ac_separate(separation, threshold, patience);
    if (*reached)
        return ANTICLUST_OK;
    ac_partition_load(partition, job->kept_label);
    AC_COPY(separation->gap, job->kept_gap, units);
    separation->gain = gain;
    ac_spend(separation->budget,
             search->rules->items * (30.0 + 2 * separation->seats.distance->width));
    return ac_seats_fill(&separation->seats, search->order);
}

static anticlust_status climb_to(climb *job, double ceiling, double most_patience,
                                 anticlust_archive *steps)
{
    ac_separation *separation = &job->separation;
    const ac_search *search = separation->search;
    double patience = FIRST_PATIENCE;
    for (int32_t pairs = 4;;) {
        ac_merit merit = {.value = separation->gain, .dispersion = gap_of_rank(job, 0)};
        AC_TRY(ac_front_add(steps, merit, separation->seats.partition->label, search->restarts));
        ac_thin_front(steps, MOST_STEPS_KEPT);
        if (merit.dispersion >= ceiling || patience > most_patience ||
            !ac_budget_poll(separation->budget)) {
            AC_SELF_CHECK(reaches(job, merit.dispersion));
            return ANTICLUST_OK;
        }
        double threshold = nextafter(fmin(gap_of_rank(job, pairs - 1), DBL_MAX), INFINITY);
        bool reached;
        AC_TRY(try_stage(job, fmin(threshold, ceiling), patience, &reached));
        patience *= reached || pairs > 1 ? 1 : 4;
        pairs = reached ? AC_MIN(2 * pairs, search->rules->units / 8 + 1) : AC_MAX(1, pairs / 4);
    }
}

/* Where comparing all pairs within groups would take too long, the order of nearness stands in. */
static int32_t affordable_reach(const ac_search *search, const ac_partition *partition, double work,
                                double *cost)
{
    const ac_rules *rules = search->rules;
    double each = 0.4 + ac_distance_work(search->objective->distance), pairs = 0;
    for (int32_t g = 0; g < rules->groups; g++)
        pairs += (double)ac_pairs_among(partition->size[g]);
    *cost = pairs * each;
    if (*cost < work / 2 || !search->order)
        return rules->items;
    *cost = work / 3;
    return (int32_t)fmax(1, *cost / each / rules->items);
}

static anticlust_status measure_and_climb(climb *job, int32_t workers, double patience,
                                          anticlust_archive *steps)
{
    const ac_search *search = job->separation.search;
    double ceiling = search->bound.dispersion;
    AC_TRY(ac_seats_fill(&job->separation.seats, search->order));
    AC_TRY(measure_blocks(job, &ceiling));
    AC_TRY(measure_gaps(job, workers));
    return climb_to(job, ceiling, patience, steps);
}

anticlust_status ac_raise_dispersion(const ac_search *search, ac_partition *partition,
                                     double patience, ac_random *random, ac_budget *budget,
                                     anticlust_archive *steps)
{
    int32_t units = search->rules->units;
    double cost;
    ac_pool pool = {0};
    climb job = {.separation = ac_separation_take(&pool, search, partition, random, budget),
                 .reach = affordable_reach(search, partition, ac_work_left(budget), &cost),
                 .kept_gap = AC_TAKE(&pool, double, units),
                 .kept_label = AC_TAKE(&pool, int32_t, units)};
    int32_t workers = ac_workers_for(search->run, cost);
    job.rows = AC_TAKE(&pool, double, ((size_t)workers * (job.reach + 4 * AC_BLOCK)));
    ac_spend(budget, cost);
    return ac_pool_end(&pool, pool.failed ? ANTICLUST_ERROR_MEMORY
                                          : measure_and_climb(&job, workers, patience, steps));
}
