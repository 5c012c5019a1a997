#include "search/harvest.h"

ac_harvest ac_harvest_take(ac_pool *pool, const ac_model *model, const anticlust_archive *known)
{
    return (ac_harvest){.model = model,
                        .known = known,
                        .waiting = ac_front_of(model->units),
                        .roster = ac_roster_take(pool, model->units, model->rules->groups)};
}

void ac_harvest_add(ac_harvest *harvest, double value, double dispersion, const int32_t *labels)
{
    const double values[] = {value, dispersion};
    if (harvest->status == ANTICLUST_OK)
        harvest->status = ac_archive_insert(&harvest->waiting, values, labels, 0, NULL);
}

anticlust_status ac_harvest_commit(ac_harvest *harvest, anticlust_archive *front, int64_t origin,
                                   ac_budget *budget)
{
    for (int32_t i = 0; harvest->status == ANTICLUST_OK && i < harvest->waiting.size; i++) {
        const int32_t *labels = harvest->waiting.entries[i]->labels;
        double values[2];
        ac_spend(budget, ac_model_evaluate(harvest->model, labels, &harvest->roster, values));
        harvest->status = ac_archive_insert(front, values, labels, origin, NULL);
    }
    harvest->waiting.size = 0;
    return harvest->status;
}
