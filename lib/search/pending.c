#include "search/pending.h"

ac_pending ac_pending_take(ac_pool *pool, const ac_model *model, const anticlust_archive *known)
{
    return (ac_pending){.model = model,
                        .known = known,
                        .waiting = ac_front_of(model->units),
                        .roster = ac_roster_take(pool, model->units, model->rules->groups)};
}

void ac_pending_add(ac_pending *pending, double value, double dispersion, const int32_t *labels)
{
    const double values[] = {value, dispersion};
    if (pending->status == ANTICLUST_OK)
        pending->status = ac_archive_insert(&pending->waiting, values, labels, 0, NULL);
}

anticlust_status ac_pending_commit(ac_pending *pending, anticlust_archive *front, int64_t origin,
                                   ac_budget *budget)
{
    for (int32_t i = 0; pending->status == ANTICLUST_OK && i < pending->waiting.size; i++) {
        const int32_t *labels = pending->waiting.entries[i]->labels;
        double values[2];
        ac_spend(budget, ac_model_evaluate(pending->model, labels, &pending->roster, values));
        pending->status = ac_archive_insert(front, values, labels, origin, NULL);
    }
    pending->waiting.size = 0;
    return pending->status;
}
