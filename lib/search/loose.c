#include "search/loose.h"

#include "search/tuning.h"

enum { MOST_GROUPS = 32, LEAST_SIZE = 4, NOISE_OFFSETS = 4096 };

typedef struct {
    ac_loose *loose;
    int32_t groups;
    int32_t excess[MOST_GROUPS], uneven; /* each group's, and how many have any */
    float temperature, penalty;
    float price[MOST_GROUPS]; /* the penalty times the excess */
    double value, best_value; /* from the start's */
    int32_t moves;
} walk;

bool ac_sizes_can_loosen(const ac_search *search)
{
    const ac_rules *rules = search->rules;
    const ac_model *model = search->model;
    return rules->plain && !ac_has_outside(rules) && !model->priced && !model->costs &&
           !search->objective->terms->features && (!model->averaged || ac_sizes_equal(rules)) &&
           rules->groups <= MOST_GROUPS && rules->units >= LEAST_SIZE * rules->groups;
}

ac_loose ac_loose_take(ac_pool *pool, const ac_model *model)
{
    /* An odd number of cache lines keeps one unit's cells out of each other's cache sets. */
    size_t units = (size_t)model->units, stride = ac_whole_blocks(model->units) | AC_BLOCK;
    return (ac_loose){.model = model,
                      .stride = stride,
                      .rows = AC_TAKE(pool, float, (units * stride)),
                      .centres = AC_TAKE(pool, float, units),
                      .sums = AC_TAKE(pool, float, ((model->rules->groups + 1) * stride)),
                      .own = AC_TAKE(pool, float, units),
                      .noise = AC_TAKE(pool, float, NOISE_OFFSETS + units),
                      .label = AC_TAKE(pool, int32_t, units),
                      .best = AC_TAKE(pool, int32_t, units)};
}

/* Once each unit's values add up to 0, a group gains nothing by mere size. */
static void prepare(ac_loose *loose)
{
    const ac_model *model = loose->model;
    int32_t units = model->units;
    double largest = 1e-290, mean = 0;
    for (int32_t u = 0; u < units; u++)
        for (int32_t v = 0; v < u; v++)
            largest = fmax(largest, fabs(ac_pairs_of(model, u)[v]));
    double scale = ldexp(1, -ilogb(largest));
    for (int32_t u = 0; u < units; u++) {
        double sum = -ac_pairs_of(model, u)[u];
        for (int32_t v = 0; v < units; v++)
            sum += ac_pairs_of(model, u)[v];
        loose->centres[u] = (float)(scale * sum / (units - 1));
        mean += (double)loose->centres[u] / units;
    }
    for (int32_t u = 0; u < units; u++)
        loose->centres[u] -= (float)mean;
    for (int32_t u = 0; u < units; u++)
        for (int32_t v = 0; v < units; v++)
            loose->rows[u * loose->stride + v] =
                u == v ? 0
                       : (float)(scale * ac_pairs_of(model, u)[v] - mean -
                                 ((double)loose->centres[u] + loose->centres[v]));
    double squares = 0;
    for (size_t cell = 0; cell < units * loose->stride; cell++)
        squares += (double)loose->rows[cell] * loose->rows[cell];
    loose->typical = sqrt(squares / units / units * ((double)units / model->rules->groups - 1));
    ac_random random = {0};
    for (int32_t i = 0; i < NOISE_OFFSETS + units; i++)
        loose->noise[i] = (float)log(ac_random_real(&random));
    loose->prepared = true;
}

/* A unit's centre counts once for each partner that it has at the group's proper size. */
static void load_sums(const ac_loose *loose, const int32_t *sizes)
{
    const ac_model *model = loose->model;
    for (int32_t g = 0; g < model->rules->groups; g++)
        for (int32_t u = 0; u < model->units; u++)
            loose->sums[g * loose->stride + u] = (float)(sizes[g] - sizes[0]) * loose->centres[u];
    for (int32_t u = 0; u < model->units; u++)
        model->kernels->add_float(loose->sums + loose->label[u] * loose->stride,
                                  loose->rows + u * loose->stride, model->units);
    for (int32_t u = 0; u < model->units; u++)
        loose->own[u] = loose->sums[loose->label[u] * loose->stride + u];
}

static void relocate(walk *self, int32_t unit, int32_t to)
{
    ac_loose *loose = self->loose;
    int32_t from = loose->label[unit], *excess = self->excess;
    const ac_shift_float shift = {.label = loose->label,
                                  .own = loose->own,
                                  .a = from,
                                  .b = to,
                                  .coefficient_a = 1,
                                  .coefficient_b = 1,
                                  .a_to_b = loose->rows + unit * loose->stride,
                                  .b_to_a = loose->sums + self->groups * loose->stride,
                                  .sums_a = loose->sums + from * loose->stride,
                                  .sums_b = loose->sums + to * loose->stride,
                                  .count = loose->model->units};
    self->value += shift.sums_b[unit] - shift.sums_a[unit];
    loose->model->kernels->shift_float(&shift);
    loose->label[unit] = to;
    loose->own[unit] = shift.sums_b[unit];
    self->uneven -= (excess[from]-- != 0) + (excess[to]++ != 0);
    self->uneven += (excess[from] != 0) + (excess[to] != 0);
    self->price[from] = self->penalty * (float)excess[from];
    self->price[to] = self->penalty * (float)excess[to];
    self->moves++;
    if (self->uneven == 0 && self->value > self->best_value) {
        self->best_value = self->value;
        AC_COPY(loose->best, loose->label, loose->model->units);
    }
}

/* Each unit in turn goes to its best group, if that passes the Metropolis test. */
static void sweep(walk *self, ac_random *random)
{
    const ac_loose *loose = self->loose;
    int32_t units = loose->model->units, to;
    const ac_relocations moves = {.label = loose->label,
                                  .sums = loose->sums,
                                  .own = loose->own,
                                  .price = self->price,
                                  .noise = loose->noise + ac_random_below(random, NOISE_OFFSETS),
                                  .stride = loose->stride,
                                  .toll = self->penalty,
                                  .temperature = self->temperature,
                                  .groups = self->groups};
    for (int32_t u = 0; (u = loose->model->kernels->first_to_move(&moves, u, units, &to)) < units;
         u++)
        relocate(self, u, to);
}

/* Good partitions form in a narrow range of temperatures. At the end it falls away while the
 * penalty rises, which brings the sizes back. */
static void cool(walk *self, double typical, double progress)
{
    double temperature = typical * LOOSE_HOT * pow(LOOSE_COLD / LOOSE_HOT, progress);
    double quench = fmax(0, 1 - (1 - fmin(1, progress)) / LOOSE_QUENCH);
    self->temperature = (float)(temperature * (1 - 0.9 * quench));
    self->penalty = (float)(typical * LOOSE_PENALTY * (1 + 4 * quench * quench));
    for (int32_t g = 0; g < self->groups; g++)
        self->price[g] = self->penalty * (float)self->excess[g];
}

void ac_anneal_loosely(ac_loose *loose, const ac_partition *partition, ac_pending *pending,
                       ac_random *random, ac_budget *budget)
{
    const ac_model *model = loose->model;
    int32_t units = model->units, sweeps = 1 + LOOSE_VISITS_PER_COOLING / units;
    if (!loose->prepared)
        prepare(loose);
    walk self = {.loose = loose, .groups = model->rules->groups};
    AC_COPY(loose->best, AC_COPY(loose->label, partition->label, units), units);
    load_sums(loose, partition->size);
    double typical = loose->typical, started = ac_now(), visits = (double)sweeps * units;
    do {
        cool(&self, typical, ac_budget_progress(budget, started));
        self.moves = 0;
        for (int32_t i = 0; i < sweeps; i++)
            sweep(&self, random);
    } while (ac_spend(budget, visits * (0.3 + 0.1 * self.groups) +
                                  self.moves * (25 + 1.5 * self.groups + 0.2 * units)));
    ac_pending_add(pending, ac_pending_evaluate(pending, loose->best), loose->best);
}
