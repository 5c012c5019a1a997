#include "objective/objective.h"

static const ac_preset PRESETS[] = {
    [AC_FRONT] = {&ac_distance_term, AC_WHOLE_FRONT, ANTICLUST_DIVERSITY},
    [AC_DIVERSITY] = {&ac_distance_term, AC_BEST_VALUE, ANTICLUST_DIVERSITY},
    [AC_DISPERSION] = {&ac_distance_term, AC_BEST_DISPERSION, ANTICLUST_DIVERSITY},
    [AC_VARIANCE] = {&ac_variance_term, AC_BEST_VALUE, ANTICLUST_VARIANCE},
    [AC_KPLUS] = {&ac_variance_term, AC_BEST_VALUE, ANTICLUST_KPLUS},
    [AC_BALANCE] = {&ac_variance_term, AC_BEST_VALUE, ANTICLUST_IMBALANCE},
};

const ac_preset *ac_preset_of(const ac_options *options)
{
    return &PRESETS[options->objective];
}

anticlust_status ac_objective_evaluate(const ac_objective *objective, const int32_t *labels,
                                       ac_merit *merit)
{
    *merit = (ac_merit){.value = 0, .dispersion = INFINITY};
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count;
         term++) {
        ac_reading reading;
        AC_TRY(ac_term_evaluate(term, labels, INFINITY, &reading));
        merit->value += term->weight * reading.value;
        if (term->gives_dispersion)
            merit->dispersion = reading.measures[ANTICLUST_DISPERSION];
    }
    return ANTICLUST_OK;
}

bool ac_prices_moves(const ac_objective *objective)
{
    for (int32_t t = 0; t < objective->count; t++)
        if (!objective->terms[t].kind->compile)
            return true;
    return false;
}

double ac_compile_work(const ac_objective *objective, double units, double blocks, double items)
{
    double work = 0;
    for (const ac_term *term = objective->terms; term < objective->terms + objective->count; term++)
        work += term->kind->compile ? term->kind->compile_work(term, units, blocks, items) : 0;
    return work;
}

static bool keeps_wishes(const void *settled, ac_partition *partition, const ac_move *move)
{
    const ac_wishes *wishes = settled;
    for (int32_t r = 0; r < wishes->count; r++) {
        const ac_objective *rank = &wishes->ranks[r];
        double change = 0;
        for (const ac_term *term = rank->terms; term < rank->terms + rank->count; term++)
            change += term->weight * ac_term_price(term, partition, move);
        if ((wishes->frozen ? fabs(change) : -change) > wishes->rounding[r])
            return false;
    }
    return true;
}

void ac_keep_wishes(ac_rules *rules, const ac_wishes *wishes)
{
    rules->keeps_wishes = keeps_wishes;
    rules->wishes = wishes;
    const ac_term *latest = wishes->ranks[wishes->count - 1].terms;
    rules->wish_work += latest->price_work;
    rules->wishes_span_groups |= !latest->kind->of_group;
    rules->plain = false;
}
