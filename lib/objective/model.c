#include "objective/model.h"

#include "base/order.h"

static bool has_costs(const ac_objective *objective)
{
    for (int32_t t = 0; t < objective->count; t++)
        if (objective->terms[t].kind->cost_of)
            return true;
    return false;
}

/* The pair values are then the distances themselves, and need no copy. */
static bool is_the_matrix(const ac_objective *objective, const ac_rules *rules)
{
    const ac_term *term = objective->terms;
    return objective->count == 1 && term->distance == objective->distance && term->weight == 1 &&
           rules->movable == rules->items;
}

double ac_model_bytes(const ac_objective *objective, const ac_rules *rules)
{
    double matrix = 8.0 * rules->units * rules->units;
    if (is_the_matrix(objective, rules))
        return objective->distance->matrix ? 0 : matrix;
    return matrix * (1 + ac_counts_dispersion(objective)) +
           8.0 * has_costs(objective) * rules->units * rules->slots;
}

static ac_model model_without_tables(ac_run *run, ac_pool *pool, const ac_objective *objective,
                                     const ac_rules *rules, int32_t blocks)
{
    return (ac_model){.objective = objective,
                      .rules = rules,
                      .kernels = ac_kernels_for(run->options->kernel),
                      .units = rules->units,
                      .averaged = objective->averaged,
                      .priced = ac_prices_moves(objective),
                      .stride = (size_t)blocks,
                      .inner = AC_TAKE(pool, double, rules->units),
                      .inner_near = AC_TAKE(pool, double, rules->units)};
}

ac_model ac_model_take(ac_run *run, ac_pool *pool, const ac_objective *objective,
                       const ac_rules *rules, int32_t blocks)
{
    ac_model model = model_without_tables(run, pool, objective, rules, blocks);
    model.pairs = AC_TAKE(pool, double, (model.stride * rules->units));
    if (ac_counts_dispersion(objective))
        model.near = AC_TAKE(pool, double, (model.stride * rules->units));
    if (has_costs(objective))
        model.costs = AC_TAKE(pool, double, (model.stride * rules->slots));
    return model;
}

/* A term leaves on the diagonal what lies within a unit, with each pair counted from both ends. */
static anticlust_status add_terms(ac_model *model, const ac_layout *layout)
{
    const ac_objective *objective = model->objective;
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count; term++)
        if (term->kind->compile)
            AC_TRY(term->kind->compile(term, layout, model));
    for (int32_t u = 0; u < model->units; u++) {
        size_t diagonal = u * model->stride + u;
        model->inner[u] = model->pairs[diagonal] / 2;
        model->pairs[diagonal] = 0;
        model->inner_near[u] = model->near ? model->near[diagonal] : INFINITY;
    }
    return ANTICLUST_OK;
}

anticlust_status ac_model_compile(ac_model *model, const ac_layout *layout)
{
    const ac_rules *rules = model->rules;
    model->units = rules->units;
    model->stride = (size_t)layout->blocks->groups;
    AC_CLEAR(model->pairs, model->stride * rules->units);
    if (model->costs)
        AC_CLEAR(model->costs, model->stride * rules->slots);
    if (model->held_total)
        AC_CLEAR(model->held_total, rules->slots);
    return add_terms(model, layout);
}

anticlust_status ac_model_of(ac_run *run, const ac_objective *objective,
                             anticlust_distance *distance, const ac_rules *rules, ac_pool *pool,
                             ac_model *model)
{
    if (!is_the_matrix(objective, rules)) {
        *model = ac_model_take(run, pool, objective, rules, rules->units);
        AC_TRY(ac_pool_status(pool));
        double work = ac_compile_work(objective, rules->units, rules->units, rules->items);
        ac_run_stage(run, "distance");
        return add_terms(
            model, &(ac_layout){.blocks = &rules->blocks, .workers = ac_workers_for(run, work)});
    }
    *model = model_without_tables(run, pool, objective, rules, rules->units);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(ac_distance_store(run, distance, pool));
    model->pairs = distance->matrix;
    model->near = ac_counts_dispersion(objective) ? distance->matrix : NULL;
    for (int32_t u = 0; u < rules->units; u++)
        model->inner_near[u] = INFINITY;
    return ANTICLUST_OK;
}

bool ac_coefficients_equal(const ac_model *model)
{
    return !ac_has_outside(model->rules) && (!model->averaged || ac_sizes_equal(model->rules));
}

double ac_priced_value(const ac_model *model, int32_t group, int32_t count, const int32_t *items)
{
    const ac_objective *objective = model->objective;
    double value = 0;
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count; term++)
        if (!term->kind->compile)
            value += term->weight * term->kind->of_group(term, group, count, items);
    return value;
}

double ac_priced_change(const ac_model *model, ac_partition *partition, const ac_move *move)
{
    const ac_objective *objective = model->objective;
    double change = 0;
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count; term++)
        if (!term->kind->compile)
            change += term->weight * ac_term_price(term, partition, move);
    return change;
}

static double group_total(const ac_model *model, const int32_t *members, int32_t count,
                          double *dispersion)
{
    ac_sum total = {0};
    for (int32_t i = 0; i < count; i++) {
        const double *pairs = ac_pairs_of(model, members[i]);
        const double *near = model->near ? ac_near_of(model, members[i]) : pairs;
        double sum = model->inner[members[i]], least = INFINITY;
        for (int32_t j = i + 1; j < count; j++) {
            sum += pairs[members[j]];
            least = AC_MIN(least, near[members[j]]);
        }
        ac_sum_add(&total, sum);
        if (model->near)
            *dispersion = fmin(*dispersion, fmin(least, model->inner_near[members[i]]));
    }
    return ac_sum_total(total);
}

static void add_costs_and_priced(const ac_model *model, const ac_roster *roster, int32_t *items,
                                 ac_sum *value)
{
    const ac_rules *rules = model->rules;
    for (int32_t g = 0; g < rules->groups; g++) {
        int32_t count = 0;
        for (int32_t i = 0; i < ac_roster_size(roster, g); i++) {
            int32_t unit = ac_roster_of(roster, g)[i];
            ac_sum_add(value, -ac_cost_of(model, unit, g));
            AC_COPY(items + count, ac_roster_of(&rules->blocks, unit), rules->unit_size[unit]);
            count += rules->unit_size[unit];
        }
        ac_sum_add(value, ac_priced_value(model, g, count, items));
    }
}

/* It equals the total of the outside, which is mostly the larger. */
static double mean_total_of_placed(const ac_model *model, const ac_roster *roster)
{
    int32_t count = roster->first[roster->groups], size = 0;
    for (int32_t i = 0; i < count; i++)
        size += model->rules->unit_size[roster->members[i]];
    return group_total(model, roster->members, count, &(double){0}) / AC_MAX(1, size);
}

ac_merit ac_model_evaluate(const ac_model *model, const int32_t *labels, ac_roster *roster,
                           int32_t *items)
{
    ac_roster_fill(roster, labels, model->units);
    ac_sum value = {0};
    double dispersion = INFINITY;
    /* The groups are taken in the order of their first units. */
    for (int32_t u = 0; u < model->units; u++) {
        if (labels[u] >= model->rules->groups || *ac_roster_of(roster, labels[u]) != u)
            continue;
        const int32_t *members = ac_roster_of(roster, labels[u]);
        int32_t count = ac_roster_size(roster, labels[u]), size = 0;
        for (int32_t i = 0; i < count; i++)
            size += model->rules->unit_size[members[i]];
        double total = group_total(model, members, count, &dispersion);
        ac_sum_add(&value, model->averaged ? total / size : total);
    }
    if (ac_matches_among_placed(model->objective))
        ac_sum_add(&value, -mean_total_of_placed(model, roster));
    if (model->costs || model->priced)
        add_costs_and_priced(model, roster, items, &value);
    return (ac_merit){.value = ac_sum_total(value), .dispersion = dispersion};
}

double ac_model_evaluation_work(const ac_model *model)
{
    return model->units * (15.0 + (double)model->units / model->rules->slots);
}
