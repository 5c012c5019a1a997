#include "search/anneal.h"

#include "base/order.h"

enum { UNITS_MEASURED = 48, REFUSALS = 24, SWEEPS_PER_FADING = 16, VISITS_PER_STEP = 256 };

/* In the landscape's units, where a typical distance is about 1. */
static const float SMALLEST_GAIN = 2e-6F, FORBIDDING = 64;

/* Temperatures, in typical losses: the first for each squared share of moves, and the ceilings. */
static const double FIRST_HEAT = 5, FIRST_CEILING = 5, LAST_CEILING = 0.15;
static const double STEERING = 60, QUENCH_SHARE = 0.06, SWEEPS_TO_REBUILD = 500;

ac_annealer ac_annealer_take(ac_pool *pool, const ac_model *model, const ac_close_pairs *close,
                             ac_partition *partition, ac_pending *pending)
{
    ac_annealer annealer = {.land = ac_landscape_take(pool, model, close, partition),
                            .pending = pending,
                            .noise = AC_TAKE(pool, float, AC_NOISE),
                            .losses = AC_TAKE(pool, double, UNITS_MEASURED),
                            .sizes_vary = !ac_sizes_fixed(model->rules)};
    if (annealer.noise)
        ac_fill_noise(annealer.noise);
    return annealer;
}

double ac_sweep_work(const ac_model *model)
{
    double units = model->rules->movable;
    return (units + 1) * (60 + model->rules->slots + ac_lane_work(model) * units);
}

static float smallest_gain(const ac_landscape *land)
{
    return SMALLEST_GAIN * land->coefficient[0];
}

static double least_loss(ac_annealer *annealer, int32_t u)
{
    ac_landscape *land = &annealer->land;
    const ac_rules *rules = land->model->rules;
    double least = INFINITY;
    for (int32_t v = 0; v < rules->movable; v++) {
        ac_move move = ac_exchange(land->partition, u, v);
        if (move.to[0] == move.to[1])
            continue;
        double loss = fabs(ac_landscape_price(land, &move).gain);
        if (loss > 8 * smallest_gain(land) && loss < least &&
            (rules->plain || ac_partition_permits(land->partition, &move)))
            least = loss;
    }
    land->work += 12.0 * rules->movable;
    return least;
}

double ac_typical_loss(ac_annealer *annealer, int32_t separated, ac_random *random)
{
    ac_landscape *land = &annealer->land;
    int32_t movable = land->model->rules->movable, count = 0;
    land->work = 0;
    ac_landscape_load(land, separated, FORBIDDING);
    double forbidden = separated ? FORBIDDING / 2 * land->coefficient[0] : INFINITY;
    for (int32_t i = 0; i < AC_MIN(movable, UNITS_MEASURED); i++) {
        double loss =
            least_loss(annealer, movable > UNITS_MEASURED ? ac_random_below(random, movable) : i);
        if (loss < forbidden)
            annealer->losses[count++] = loss;
    }
    return count ? ac_select(annealer->losses, count, count / 2) : land->coefficient[0];
}

static void offer(ac_annealer *annealer)
{
    ac_landscape *land = &annealer->land;
    double value = land->offset + land->value / land->scale, dispersion = INFINITY;
    if (land->close) {
        int32_t edge = ac_first_unseparated(land->close, land->partition->label,
                                            land->model->rules->groups, land->separated);
        dispersion = land->close->distance[edge];
        land->work += 20 + edge - land->separated;
    }
    if (ac_pending_wants(annealer->pending, value, dispersion)) {
        ac_pending_add(annealer->pending, value, dispersion, land->partition->label);
        land->work += 50 + 0.1 * land->model->units;
    }
}

static void make(ac_annealer *annealer, const ac_move *move, const ac_effect *effect)
{
    ac_landscape_move(&annealer->land, move, effect);
    annealer->moves++;
    annealer->downhill += effect->gain < -smallest_gain(&annealer->land);
    if (annealer->land.conflicts == 0)
        offer(annealer);
}

static bool make_if_above(ac_annealer *annealer, const ac_move *move, double level)
{
    ac_effect effect = ac_landscape_price(&annealer->land, move);
    annealer->land.work += 10 * move->count;
    if (effect.gain <= level)
        return false;
    make(annealer, move, &effect);
    return true;
}

static bool permitted(ac_annealer *annealer, const ac_move *move)
{
    annealer->land.work += 20 + (annealer->land.model->rules->counters ? 25 * move->count : 0);
    return ac_partition_permits(annealer->land.partition, move);
}

/* By how much the move leaves a slot too large, or minus by how much too small. */
static int32_t excess_in(const ac_partition *partition, const ac_move *move, int32_t slot)
{
    int32_t size = ac_size_after(partition, move, slot);
    return size -
           AC_MAX(partition->rules->least[slot], AC_MIN(partition->rules->greatest[slot], size));
}

/* Adds the likeliest of a few members of `from` to the move. */
static bool add_member(ac_annealer *annealer, ac_move *move, int32_t from, int32_t to, int32_t room)
{
    ac_landscape *land = &annealer->land;
    ac_move best = *move;
    double most = -INFINITY;
    for (int32_t i = 0; i < 3; i++) {
        ac_move longer = *move;
        int32_t unit = ac_partition_rotate(land->partition, from);
        if (!ac_move_extend(land->partition, &longer, unit, to) ||
            land->model->rules->unit_size[unit] > room || !ac_may_go(land->model->rules, unit, to))
            continue;
        double gain = ac_landscape_price(land, &longer).gain;
        land->work += 15 * longer.count;
        if (gain > most) {
            most = gain;
            best = longer;
        }
    }
    *move = best;
    return most > -INFINITY;
}

/* Tries to make a refused swap valid: by a third group in a ring, by evening out the weights of
 * unequal blocks, or by a second exchange between the same two groups. */
static bool complete(ac_annealer *annealer, ac_move move, double level)
{
    const ac_partition *partition = annealer->land.partition;
    const ac_rules *rules = partition->rules;
    int32_t a = move.to[1], b = move.to[0], third = ac_random_below(annealer->random, rules->slots);
    if (!ac_may_go(rules, move.unit[0], b))
        return false;
    if (third != a && third != b &&
        rules->unit_size[move.unit[0]] == rules->unit_size[move.unit[1]] &&
        (!ac_may_go(rules, move.unit[1], a) || ac_random_below(annealer->random, 2))) {
        move.to[1] = third;
        return add_member(annealer, &move, third, a, rules->items) && permitted(annealer, &move) &&
               make_if_above(annealer, &move, level);
    }
    for (;;) {
        int32_t excess = excess_in(partition, &move, a), other = -excess_in(partition, &move, b);
        excess = abs(other) > abs(excess) ? other : excess;
        if (excess == 0 && move.count > 2 && permitted(annealer, &move))
            return make_if_above(annealer, &move, level);
        if ((excess == 0 && move.count > 3) ||
            !add_member(annealer, &move, excess < 0 ? b : a, excess < 0 ? a : b,
                        excess ? abs(excess) : rules->items))
            return false;
    }
}

static void try_relocation(ac_annealer *annealer, int32_t unit, float level)
{
    const ac_partition *partition = annealer->land.partition;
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
    ac_landscape *land = &annealer->land;
    for (;; from++) {
        int32_t v = land->model->kernels->scan_float(scan, from, to);
        land->work += land->lane_work * (AC_MIN(v, to) - from);
        if (v >= to)
            return false;
        ac_move move = ac_exchange(land->partition, u, from = v);
        float level = scan->level;
        if (land->model->rules->plain) {
            ac_effect effect = ac_landscape_price(land, &move);
            make(annealer, &move, &effect);
            return true;
        }
        if (permitted(annealer, &move) ? make_if_above(annealer, &move, level)
                                       : *refusals == 0 && complete(annealer, move, level))
            return true;
        if (++*refusals >= REFUSALS)
            return true;
    }
}

static void visit(ac_annealer *annealer, int32_t u)
{
    ac_landscape *land = &annealer->land;
    int32_t movable = land->model->rules->movable, refusals = 0;
    uint64_t bits = ac_random_bits(annealer->random);
    ac_scan_float scan = ac_landscape_scan(land, u);
    scan.level = annealer->temperature * annealer->noise[bits % AC_NOISE];
    int32_t from = (int32_t)(((bits >> 32) * (uint64_t)movable) >> 32);
    /* Aligned loads are faster, but among few units they would favour the same partners. */
    if (movable > 4 * AC_BLOCK)
        from &= -AC_BLOCK;
    land->work += 40 + scan.groups;
    if (!scan_range(annealer, &scan, u, from, movable, &refusals))
        scan_range(annealer, &scan, u, 0, from, &refusals);
    if (annealer->sizes_vary)
        try_relocation(annealer, u, scan.level);
}

/* A pair in conflict grows dearer and the others slowly cheaper, so each finds its own price. */
static void adjust_penalties(ac_annealer *annealer, int64_t sweep, float growth)
{
    ac_landscape *land = &annealer->land;
    float step = annealer->temperature / land->coefficient[0];
    bool fading = sweep % SWEEPS_PER_FADING == 0;
    for (int32_t edge = 0; (land->conflicts || fading) && edge < land->separated; edge++) {
        float penalty = land->penalty[edge];
        if (ac_in_conflict(land, edge))
            ac_landscape_penalise(land, edge, fminf(FORBIDDING, penalty * growth + step / 2));
        else if (fading && penalty > step)
            ac_landscape_penalise(land, edge, penalty * 0.95F);
    }
    land->work += land->conflicts || fading ? 2.0 * land->separated : 0;
}

static double progress_of(const ac_budget *budget, double started)
{
    double by_work = budget->used / budget->limit;
    if (!isfinite(budget->deadline))
        return by_work;
    return fmax(by_work, (ac_now() - started) / (budget->deadline - started));
}

/* Steers the temperature so that the planned share of visits ends in a move downhill. The useful
 * temperatures differ many times over between kinds of data; the useful shares hardly do. */
static void steer(ac_annealer *annealer, const ac_cooling *cooling, double loss, double progress,
                  double step)
{
    double wanted = cooling->hot * pow(cooling->cold / cooling->hot, progress) * annealer->visits;
    double error = fmax(-4, 1 - annealer->downhill / wanted);
    double ceiling = loss * FIRST_CEILING * pow(LAST_CEILING / FIRST_CEILING, progress);
    double temperature = annealer->temperature * exp(fmin(0.1, STEERING * step) * error);
    /* The end is a quench, so that the run finishes at the bottom of its valley. */
    if (progress > 1 - QUENCH_SHARE)
        temperature = annealer->temperature * exp(-fmin(0.5, 3 / QUENCH_SHARE * step));
    annealer->temperature = (float)fmax(loss * 1e-4, fmin(ceiling, temperature));
    annealer->visits = annealer->downhill = 0;
}

void ac_anneal(ac_annealer *annealer, ac_cooling cooling, double loss, ac_random *random,
               ac_budget *budget)
{
    ac_landscape *land = &annealer->land;
    int32_t movable = land->model->rules->movable;
    double started = ac_now(), sweeps = budget->limit / ac_sweep_work(land->model), progress = 0;
    float growth = (float)fmin(4, 1.1 + 30 / sweeps);
    annealer->random = random;
    annealer->pending->margin = 0;
    annealer->moves = annealer->visits = annealer->downhill = 0;
    /* A short run could not rebuild what it melted. */
    cooling.hot = fmax(2 * cooling.cold, cooling.hot * fmin(1, sqrt(sweeps / SWEEPS_TO_REBUILD)));
    annealer->temperature = (float)(loss * fmax(0.1, FIRST_HEAT * cooling.hot * cooling.hot));
    double penalty =
        cooling.penalty * growth * loss / ac_coefficient(land->model, 0, land->partition->size[0]);
    if (!ac_spend(budget, 0))
        return;
    ac_landscape_load(land, cooling.separated, (float)fmin(FORBIDDING, penalty));
    for (int64_t sweep = 1; movable > 0; sweep++) {
        for (int32_t u = 0; u < movable; u++) {
            visit(annealer, u);
            if (++annealer->visits < VISITS_PER_STEP)
                continue;
            bool going = ac_spend(budget, land->work);
            land->work = 0;
            if (!going)
                return;
            double before = progress;
            progress = progress_of(budget, started);
            steer(annealer, &cooling, loss, progress, progress - before);
        }
        if (isfinite(cooling.penalty))
            adjust_penalties(annealer, sweep, growth);
        if (annealer->moves > 24 * (int64_t)movable) {
            annealer->moves = 0;
            ac_landscape_refresh(land);
        }
    }
}
