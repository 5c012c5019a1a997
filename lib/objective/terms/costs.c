/* Minus the sum of what each item costs in its group. */
#include "objective/terms/costs.h"

#include "base/order.h"
#include "objective/model.h"

static double cost_of(const ac_term *term, int32_t item, int32_t group)
{
    return group < term->spec->groups ? term->costs[(size_t)item * term->spec->groups + group] : 0;
}

double ac_costs_of_group(const ac_term *term, int32_t group, int32_t count, const int32_t *items)
{
    ac_sum sum = {0};
    for (int32_t i = 0; i < count; i++)
        ac_sum_add(&sum, -term->kind->cost_of(term, items[i], group));
    return ac_sum_total(sum);
}

static double of_block(const ac_term *term, int32_t group, const ac_roster *blocks, int32_t block)
{
    return group == term->spec->groups
               ? 0
               : ac_costs_of_group(term, group, ac_roster_size(blocks, block),
                                   ac_roster_of(blocks, block));
}

anticlust_status ac_costs_compile(const ac_term *term, const ac_layout *layout, ac_model *model)
{
    for (int32_t u = 0; u < model->units; u++)
        for (int32_t slot = 0; slot < model->rules->groups; slot++) {
            int32_t group = layout->group_of ? layout->group_of[slot] : slot;
            model->costs[slot * model->stride + u] -=
                term->weight * of_block(term, group, layout->blocks, u);
        }
    return ANTICLUST_OK;
}

double ac_costs_compile_work(const ac_term *term, double units, double blocks, double items)
{
    (void)items;
    return 5 * units * fmin(blocks, term->spec->groups);
}

double ac_costs_price(const ac_term *term, ac_partition *partition, const ac_move *move)
{
    const ac_roster *blocks = &partition->rules->blocks;
    double change = 0;
    for (int32_t i = 0; i < move->count; i++) {
        int32_t unit = move->unit[i];
        change += of_block(term, move->to[i], blocks, unit) -
                  of_block(term, partition->label[unit], blocks, unit);
    }
    return change;
}

/* No item does better than in its cheapest group, or worse than in its dearest. */
static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    (void)budget;
    ac_sum least = {0}, greatest = {0};
    for (int32_t i = 0; i < term->spec->items; i++) {
        double cheapest = INFINITY, dearest = -INFINITY;
        for (int32_t g = 0; g < term->spec->groups + scope->leaves_out; g++) {
            cheapest = fmin(cheapest, cost_of(term, i, g));
            dearest = fmax(dearest, cost_of(term, i, g));
        }
        ac_sum_add(&least, -dearest);
        ac_sum_add(&greatest, -cheapest);
    }
    bounds->least = ac_sum_total(least);
    bounds->greatest = ac_sum_total(greatest);
    return ANTICLUST_OK;
}

const ac_term_kind ac_cost_term = {.compile = ac_costs_compile,
                                   .compile_work = ac_costs_compile_work,
                                   .cost_of = cost_of,
                                   .of_group = ac_costs_of_group,
                                   .price = ac_costs_price,
                                   .bound = bound};
