#include "search/anneal.h"

#include "base/order.h"
#include "base/self_check.h"
#include "search/tuning.h"

void ac_annealer_take(ac_annealer *annealer, ac_pool *pool, const ac_model *model,
                      ac_partition *partition)
{
    *annealer = (ac_annealer){.model = model,
                              .partition = partition,
                              .floats = ac_floats_take(pool, model),
                              .gains = ac_gains_take_float(pool, model, partition),
                              .noise = AC_TAKE(pool, float, AC_NOISE),
                              .losses = AC_TAKE(pool, double, UNITS_MEASURED)};
    annealer->penalties = ac_penalties_take(pool, &annealer->floats, &annealer->gains);
    if (annealer->noise)
        ac_fill_noise(annealer->noise);
}

/* The work of one unit in a scan, which rises once the model no longer fits the cache. */
static double lane_work(double units)
{
    return 0.17 + 0.25 * fmax(0, fmin(1, (units - 1000) / 3000));
}

/* A term that prices a swap values two groups, before and after. */
static double priced_work(double size)
{
    return 4 * (20 + 4 * size);
}

double ac_sweep_work(const ac_objective *objective, double units, double slots, double size)
{
    double visit = ac_prices_moves(objective) ? SWAPS_SAMPLED * priced_work(size)
                                              : slots + lane_work(units) * units;
    return (units + 1) * (60 + visit);
}

void ac_annealer_prepare(ac_annealer *annealer)
{
    annealer->sizes_vary = !ac_sizes_fixed(annealer->model->rules);
    annealer->lane_work = lane_work(annealer->model->units);
    ac_floats_fill(&annealer->floats, annealer->partition);
}

static void load(ac_annealer *annealer, double threshold, double penalty)
{
    const ac_model *model = annealer->model;
    ac_penalties_load(&annealer->penalties, threshold, (float)fmin(FORBIDDING_PENALTY, penalty));
    double cells = (double)model->units * (model->units + model->rules->slots);
    annealer->work +=
        cells * (annealer->lane_work + (threshold > 0 ? 0.5 : 0)) + annealer->penalties.close_count;
    annealer->separated = annealer->close ? ac_pairs_below(annealer->close, threshold) : 0;
    annealer->offset = NAN;
    annealer->moves = 0;
}

static float smallest_gain(const ac_annealer *annealer)
{
    return (float)SMALLEST_GAIN * annealer->gains.coefficient[0];
}

static inline void price(ac_annealer *annealer, const ac_move *move, ac_effect *effect)
{
    ac_price_float(&annealer->gains, move, effect);
    annealer->work += 5 * move->count;
    if (annealer->model->priced)
        annealer->work += priced_work(annealer->partition->size[0]);
}

static double rate(void *user, const ac_move *move)
{
    ac_effect effect;
    price(user, move, &effect);
    ((ac_annealer *)user)->work += 10 * move->count;
    return effect.gain;
}

static bool permitted(ac_annealer *annealer, const ac_move *move)
{
    const ac_partition *whole =
        annealer->partition->whole ? annealer->partition->whole : annealer->partition;
    annealer->work += 20 + (whole->rules->counters ? 25 * move->count : 0);
    if (whole->rules->keeps_wishes)
        annealer->work += 100 + 4 * annealer->partition->size[0] + whole->rules->wish_work;
    return ac_move_permitted(annealer->partition, move);
}

static double least_loss(ac_annealer *annealer, int32_t u, ac_random *random)
{
    const ac_rules *rules = annealer->model->rules;
    bool sampled = annealer->model->priced;
    double least = INFINITY;
    for (int32_t i = 0; i < (sampled ? SWAPS_SAMPLED : rules->movable); i++) {
        ac_move move = ac_exchange(annealer->partition, u,
                                   sampled ? ac_random_below(random, rules->movable) : i);
        if (move.to[0] == move.to[1])
            continue;
        ac_effect effect;
        price(annealer, &move, &effect);
        double loss = fabs(effect.gain);
        if (loss > 8 * smallest_gain(annealer) && loss < least &&
            (rules->plain || permitted(annealer, &move)))
            least = loss;
    }
    return least;
}

double ac_typical_loss(ac_annealer *annealer, double threshold, ac_random *random)
{
    int32_t movable = annealer->model->rules->movable, count = 0;
    load(annealer, threshold, INFINITY);
    double unit = annealer->gains.coefficient[0];
    double forbidden = annealer->penalties.close_count ? FORBIDDING_PENALTY / 2 * unit : INFINITY;
    for (int32_t i = 0; i < AC_MIN(movable, UNITS_MEASURED); i++) {
        double loss = least_loss(
            annealer, movable > UNITS_MEASURED ? ac_random_below(random, movable) : i, random);
        if (loss < forbidden)
            annealer->losses[count++] = loss;
    }
    return (count ? ac_select(annealer->losses, count, count / 2) : unit) / annealer->floats.scale;
}

static void offer(ac_annealer *annealer)
{
    const ac_model *model = annealer->model;
    const int32_t *labels = annealer->partition->label;
    ac_merit merit = {.value = annealer->gains.value / annealer->floats.scale,
                      .dispersion = INFINITY};
    if (isnan(annealer->offset)) {
        annealer->offset = ac_pending_evaluate(annealer->pending, labels).value - merit.value;
        annealer->work += ac_model_evaluation_work(model);
    }
    merit.value += annealer->offset;
    if (annealer->close) {
        int32_t edge = ac_first_unseparated(annealer->close, labels, model->rules->groups,
                                            annealer->separated);
        merit.dispersion = annealer->close->distance[edge];
        annealer->work += 20 + edge - annealer->separated;
    }
    if (ac_pending_wants(annealer->pending, merit)) {
        ac_pending_add(annealer->pending, merit, labels);
        annealer->work += 50 + 0.1 * model->units;
    }
}

static void make(ac_annealer *annealer, const ac_move *move, const ac_effect *effect)
{
    ac_penalties_follow(&annealer->penalties, move);
    ac_gains_apply_float(&annealer->gains, move, effect, true);
    annealer->work += (move->count == 2 ? 1 : move->count) *
                      (60 + 1.5 * annealer->lane_work * annealer->model->units);
    if (annealer->penalties.close_count)
        annealer->work += move->count * (10 + 2.0 * (double)annealer->penalties.words);
    annealer->moves++;
    annealer->downhill += effect->gain < -smallest_gain(annealer);
    if (annealer->pending && annealer->penalties.conflicts == 0)
        offer(annealer);
}

static bool make_if_above(ac_annealer *annealer, const ac_move *move, double level)
{
    ac_effect effect;
    price(annealer, move, &effect);
    if (effect.gain <= level)
        return false;
    make(annealer, move, &effect);
    return true;
}

/* With `complete`, a swap that the rules refuse may grow into a move that they permit. */
static bool try_swap(ac_annealer *annealer, ac_move move, double level, bool complete)
{
    if (annealer->model->rules->plain || permitted(annealer, &move))
        return make_if_above(annealer, &move, level);
    if (!complete)
        return false;
    annealer->work += 100;
    return ac_move_complete(annealer->partition, &move, annealer->random, rate, annealer) &&
           make_if_above(annealer, &move, level);
}

static void try_relocation(ac_annealer *annealer, int32_t unit, float level)
{
    const ac_partition *partition = annealer->partition;
    const ac_rules *rules = partition->rules;
    int32_t from = partition->label[unit], to = ac_random_below(annealer->random, rules->slots);
    if (to == from || partition->size[from] == rules->least[from] ||
        partition->size[to] == rules->greatest[to])
        return;
    ac_move move = ac_relocation(unit, to);
    if (permitted(annealer, &move))
        make_if_above(annealer, &move, level);
}

/* True once the visit is over: a move was made, or too many were refused. */
static bool scan_range(ac_annealer *annealer, const ac_scan_float *scan, int32_t u, int32_t from,
                       int32_t to, int32_t *refusals)
{
    for (;;) {
        int32_t v = annealer->model->kernels->scan_float(scan, from, to);
        annealer->work += annealer->lane_work * (AC_MIN(v, to) - from);
        if (v >= to)
            return false;
        if (try_swap(annealer, ac_exchange(annealer->partition, u, v), scan->level,
                     *refusals == 0) ||
            ++*refusals >= REFUSALS_PER_VISIT)
            return true;
        from = v + 1;
    }
}

static void scan_swaps(ac_annealer *annealer, int32_t u, float level, uint32_t bits)
{
    int32_t movable = annealer->model->rules->movable, refusals = 0;
    ac_scan_float scan = ac_scan_of_float(&annealer->gains, u, level);
    int32_t from = (int32_t)((bits * (uint64_t)movable) >> 32);
    /* Aligned loads are faster, but among few units they would favour the same partners. */
    if (movable > 4 * AC_BLOCK)
        from &= -AC_BLOCK;
    annealer->work += 40 + scan.slots;
    if (!scan_range(annealer, &scan, u, from, movable, &refusals))
        scan_range(annealer, &scan, u, 0, from, &refusals);
}

/* No scan can see a term that prices moves itself. */
static void sample_swaps(ac_annealer *annealer, int32_t u, float level)
{
    for (int32_t i = 0; i < SWAPS_SAMPLED; i++) {
        int32_t v = ac_random_below(annealer->random, annealer->model->rules->movable);
        ac_move move = ac_exchange(annealer->partition, u, v);
        annealer->work += 10;
        if (move.to[0] != move.to[1])
            try_swap(annealer, move, level, i % 4 == 0);
    }
}

static void visit(ac_annealer *annealer, int32_t u)
{
    uint64_t bits = ac_random_bits(annealer->random);
    float level = annealer->temperature * annealer->noise[bits % AC_NOISE];
    if (annealer->model->priced)
        sample_swaps(annealer, u, level);
    else
        scan_swaps(annealer, u, level, (uint32_t)(bits >> 32));
    if (annealer->sizes_vary)
        try_relocation(annealer, u, level);
}

/* A pair in conflict grows dearer and the others slowly cheaper, so each finds its own price. */
static void adjust_penalties(ac_annealer *annealer, int64_t sweep, double growth)
{
    ac_penalties *penalties = &annealer->penalties;
    float step = annealer->temperature / annealer->gains.coefficient[0];
    double words = 0.5 * (double)penalties->words * annealer->model->units;
    ac_penalties_raise(penalties, (float)growth, step / 2, (float)FORBIDDING_PENALTY);
    annealer->work += penalties->conflicts ? 2 * words + 30.0 * penalties->conflicts : 0;
    /* Where most pairs are close, fading them as often would take longer than the sweeps. */
    int64_t period = SWEEPS_PER_FADING * (1 + (int64_t)(penalties->close_count / (16 * words)));
    if (sweep % period == 0) {
        ac_penalties_fade(penalties, (float)PENALTY_FADING, step);
        annealer->work += 2 * words + 6.0 * penalties->close_count;
    }
}

/* Steers the temperature so that the planned share of visits ends in a move downhill. The useful
 * temperatures differ many times over between kinds of data; the useful shares hardly do. */
static void steer(ac_annealer *annealer, ac_cooling *cooling, double progress, double step)
{
    double wanted = cooling->hot * pow(cooling->cold / cooling->hot, progress) * annealer->visits;
    double error = fmax(-4, 1 - annealer->downhill / wanted);
    double ceiling = cooling->loss * FIRST_CEILING * pow(LAST_CEILING / FIRST_CEILING, progress);
    double change = fmin(0.1, STEERING * step) * error;
    /* The end is a quench, so that the run finishes at the bottom of its valley. */
    if (progress > 1 - (annealer->model->priced ? SAMPLED_QUENCH_SHARE : QUENCH_SHARE))
        change = -fmin(0.5, 3 / QUENCH_SHARE * step);
    cooling->temperature =
        fmax(cooling->loss * 1e-4, fmin(ceiling, cooling->temperature * exp(change)));
    annealer->temperature = (float)(cooling->temperature * annealer->floats.scale);
    annealer->visits = annealer->downhill = 0;
}

void ac_heat(ac_cooling *cooling, double sweeps)
{
    /* A short run could not rebuild what it melted. */
    cooling->hot =
        fmax(2 * cooling->cold, cooling->hot * fmin(1, sqrt(sweeps / SWEEPS_TO_REBUILD)));
    cooling->temperature = cooling->loss * fmax(0.1, FIRST_HEAT * cooling->hot * cooling->hot);
}

static bool is_consistent(const ac_annealer *annealer, double threshold)
{
    /* Penalties that have come and gone leave their rounding behind. */
    double tolerance = annealer->penalties.close_count ? 1e-2 : 1e-4;
    return ac_gains_consistent_float(&annealer->gains, tolerance) &&
           annealer->penalties.conflicts == ac_conflicts_afresh(&annealer->penalties, threshold);
}

/* Clears the drift of rounding. */
static void reload(ac_annealer *annealer)
{
    ac_gains_load_float(&annealer->gains);
    annealer->work += annealer->lane_work * annealer->model->units * annealer->model->units;
    annealer->offset = NAN;
    annealer->moves = 0;
}

static void cool(ac_annealer *annealer, ac_cooling *cooling, double growth, ac_budget *budget)
{
    int32_t movable = annealer->model->rules->movable;
    double started = ac_now(), progress = cooling->from;
    for (int64_t sweep = 1; movable > 0; sweep++) {
        for (int32_t u = 0; u < movable; u++) {
            visit(annealer, u);
            bool going = ac_spend(budget, annealer->work);
            annealer->work = 0;
            if (!going)
                return;
            if (++annealer->visits < VISITS_PER_STEERING)
                continue;
            double before = progress;
            progress =
                cooling->from + (cooling->to - cooling->from) * ac_budget_progress(budget, started);
            steer(annealer, cooling, progress, progress - before);
        }
        if (annealer->penalties.close_count && isfinite(cooling->penalty))
            adjust_penalties(annealer, sweep, growth);
        if (annealer->moves > MOVES_PER_RELOAD * (int64_t)movable)
            reload(annealer);
    }
}

bool ac_anneal(ac_annealer *annealer, ac_cooling *cooling, ac_random *random, ac_budget *budget)
{
    const ac_model *model = annealer->model;
    const ac_rules *rules = model->rules;
    int32_t size = annealer->partition->size[0];
    double sweeps =
        budget->limit / ac_sweep_work(model->objective, rules->movable, rules->slots, size);
    double growth = fmin(4, PENALTY_GROWTH + 30 / sweeps), scale = annealer->floats.scale;
    annealer->random = random;
    annealer->visits = annealer->downhill = 0;
    annealer->temperature = (float)(cooling->temperature * scale);
    if (annealer->pending)
        annealer->pending->margin = 0;
    double unit = cooling->loss * scale / ac_coefficient(model, 0, size);
    load(annealer, cooling->threshold,
         isfinite(cooling->penalty) ? cooling->penalty * growth * unit : INFINITY);
    cool(annealer, cooling, growth, budget);
    AC_SELF_CHECK(is_consistent(annealer, cooling->threshold));
    if (annealer->penalties.conflicts > 0)
        return false;
    /* Where huge values were compressed, only a fresh evaluation tells what the end is worth. */
    annealer->offset = NAN;
    if (annealer->pending)
        offer(annealer);
    return true;
}
