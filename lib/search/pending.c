#include "search/pending.h"

ac_pending ac_pending_take(ac_pool *pool, const ac_model *model, const anticlust_archive *known)
{
    return (ac_pending){.model = model,
                        .known = known,
                        .waiting = ac_front_of(model->units),
                        .roster = ac_roster_take(pool, model->units, model->rules->groups),
                        .items = AC_TAKE(pool, int32_t, model->rules->items)};
}

void ac_pending_add(ac_pending *pending, ac_merit merit, const int32_t *labels)
{
    if (pending->status == ANTICLUST_OK)
        pending->status = ac_front_add(&pending->waiting, merit, labels, 0);
}

anticlust_status ac_pending_commit(ac_pending *pending, anticlust_archive *front, int64_t origin,
                                   ac_budget *budget)
{
    for (int32_t i = 0; pending->status == ANTICLUST_OK && i < pending->waiting.size; i++) {
        const int32_t *labels = pending->waiting.entries[i]->labels;
        pending->status = ac_front_add(front, ac_pending_evaluate(pending, labels), labels, origin);
        ac_spend(budget, ac_model_evaluation_work(pending->model));
    }
    pending->waiting.size = 0;
    return pending->status;
}
