/* A search has its habits: the first row may always end up in the first group. So the groups that
 * nothing tells apart change labels at random. */
#include "base/order.h"
#include "solve/job.h"

/* Groups get equal keys if they have the same limits, and the same placements list them. */
static anticlust_status find_keys(const ac_spec *spec, ac_pool *pool, double *keys)
{
    uint64_t *hashes = AC_TAKE(pool, uint64_t, spec->groups);
    AC_TRY(ac_pool_status(pool));
    for (int32_t g = 0; g < spec->groups; g++)
        hashes[g] = ac_hash(ac_hash(0, (uint64_t)spec->least[g]), (uint64_t)spec->greatest[g]);
    for (int32_t r = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        for (int32_t i = 0; ac_is_placement(ac_kind_of(rule->kind)) && i < rule->count; i++)
            hashes[rule->members[i]] = ac_hash(hashes[rule->members[i]], (uint64_t)r);
    }
    for (int32_t g = 0; g < spec->groups; g++)
        keys[g] = (double)(ac_mix(hashes[g]) >> 11);
    return ANTICLUST_OK;
}

static anticlust_status draw_permutation(const ac_spec *spec, ac_random *random, ac_pool *pool,
                                         int32_t *new_slot)
{
    double *keys = AC_TAKE(pool, double, spec->groups);
    int32_t *order = AC_TAKE(pool, int32_t, spec->groups);
    int32_t *shuffled = AC_TAKE(pool, int32_t, spec->groups);
    AC_TRY(find_keys(spec, pool, keys));
    AC_TRY(ac_order_by(keys, spec->groups, order));
    AC_COPY(shuffled, order, spec->groups);
    for (int32_t from = 0, to = 0; from < spec->groups; from = to) {
        while (to < spec->groups && keys[order[to]] == keys[order[from]])
            to++;
        ac_shuffle(random, shuffled + from, to - from);
    }
    for (int32_t i = 0; i < spec->groups; i++)
        new_slot[order[i]] = shuffled[i];
    new_slot[spec->groups] = spec->groups;
    return ANTICLUST_OK;
}

anticlust_status ac_job_relabel(const ac_job *job, int32_t draw, int32_t *slots)
{
    if (job->spec.groups_differ)
        return ANTICLUST_OK;
    ac_pool pool = {0};
    ac_random random =
        ac_random_for((uint64_t)job->run.options->seed, AC_FOR_LABELS, (uint64_t)draw);
    int32_t *new_slot = AC_TAKE(&pool, int32_t, job->spec.groups + 1);
    anticlust_status status = draw_permutation(&job->problem->spec, &random, &pool, new_slot);
    for (int32_t u = 0; status == ANTICLUST_OK && u < job->rules.units; u++)
        slots[u] = new_slot[slots[u]];
    return ac_pool_end(&pool, status);
}
