/* Each component of the close pairs has two sides, which go to different groups. Choosing the way
 * round for each is subset sum on their differences (Tran, Mu, Papenberg and Klau 2026). */
#include "exact/exact.h"

typedef struct {
    const ac_rules *rules;
    int32_t *component, *queue, *side;
    int32_t *surplus; /* for each component, the size of its side 1 less that of side 0 */
    int32_t count, smallest;
    uint64_t *reached;
    int32_t *reached_by;
    bool *turned;
} halves;

/* False if the component has an odd cycle. */
static bool colour_component(halves *job, const ac_graph *graph, int32_t separated, int32_t root)
{
    int32_t sizes[2] = {0, 0}, queued = 0;
    job->component[job->queue[queued++] = root] = ++job->count;
    job->side[root] = 0;
    for (int32_t done = 0; done < queued; done++) {
        int32_t unit = job->queue[done];
        sizes[job->side[unit]] += job->rules->unit_size[unit];
        AC_EACH_LINK (link, graph, unit, separated)
            if (!job->component[link->other]) {
                job->component[job->queue[queued++] = link->other] = job->count;
                job->side[link->other] = !job->side[unit];
            } else if (job->side[link->other] == job->side[unit]) {
                return false;
            }
    }
    job->surplus[job->count] = sizes[1] - sizes[0];
    job->smallest += AC_MIN(sizes[0], sizes[1]);
    return true;
}

static void add_to_sums(halves *job, int32_t component)
{
    int32_t step = abs(job->surplus[component]), words = step / 64, bits = step % 64;
    for (int32_t w = job->rules->items / 64; step > 0 && w >= words; w--) {
        uint64_t moved = job->reached[w - words] << bits;
        if (bits > 0 && w > words)
            moved |= job->reached[w - words - 1] >> (64 - bits);
        for (uint64_t fresh = moved & ~job->reached[w]; fresh; fresh &= fresh - 1)
            job->reached_by[64 * w + __builtin_ctzll(fresh)] = component;
        job->reached[w] |= moved;
    }
}

static bool split(halves *job, const ac_graph *graph, int32_t separated)
{
    const ac_rules *rules = job->rules;
    for (int32_t u = 0; u < rules->units; u++)
        if (!job->component[u] && !colour_component(job, graph, separated, u))
            return false;
    job->reached[0] = 1;
    for (int32_t c = 1; c <= job->count; c++)
        add_to_sums(job, c);
    int32_t least = AC_MAX(rules->least[0], rules->items - rules->greatest[1]) - job->smallest;
    int32_t most = AC_MIN(rules->greatest[0], rules->items - rules->least[1]) - job->smallest;
    int32_t sum = AC_MAX(0, least);
    while (sum <= most && !(job->reached[sum / 64] >> sum % 64 & 1))
        sum++;
    if (sum > most)
        return false;
    for (; sum > 0; sum -= abs(job->surplus[job->reached_by[sum]]))
        job->turned[job->reached_by[sum]] = true;
    for (int32_t u = 0; u < rules->units; u++)
        job->side[u] ^= (job->surplus[job->component[u]] < 0) ^ job->turned[job->component[u]];
    return true;
}

anticlust_status ac_split_in_two(const ac_rules *rules, const ac_graph *graph, int32_t separated,
                                 int32_t *labels, enum ac_feasibility *feasibility)
{
    ac_pool pool = {0};
    halves job = {.rules = rules,
                  .component = AC_TAKE(&pool, int32_t, rules->units),
                  .queue = AC_TAKE(&pool, int32_t, rules->units),
                  .side = labels,
                  .surplus = AC_TAKE(&pool, int32_t, rules->units + 1),
                  .reached = AC_TAKE(&pool, uint64_t, rules->items / 64 + 1),
                  .reached_by = AC_TAKE(&pool, int32_t, rules->items + 64),
                  .turned = AC_TAKE(&pool, bool, rules->units + 1)};
    if (!pool.failed)
        *feasibility = split(&job, graph, separated) ? AC_FEASIBLE : AC_INFEASIBLE;
    return ac_pool_end(&pool, ac_pool_status(&pool));
}
