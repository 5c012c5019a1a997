/* A start for a wish for friends. For nobody to be alone, each group needs a ring of rows that each
 * name the next, and swaps rarely close one in a large table. So each group is given a short ring,
 * and then grows by rows that name one of its members. */
#include "search/tuning.h"
#include "solve/job.h"

typedef struct {
    const ac_term *term;
    const ac_rules *rules;
    ac_roster admirers;   /* of each row: those who name it */
    int32_t *labels;      /* -1 while a row has no group */
    int32_t *next;        /* the member of its group that came after it, or -1 */
    int32_t *size, *last; /* by group */
    int32_t *inviting;    /* by group: its first member that may still have a free admirer */
    int32_t *queue, *came_from, *seen, searches;
    bool *in_ring; /* by unit */
    ac_budget *budget;
} seating;

static void seat(seating *self, int32_t row, int32_t group)
{
    if (self->size[group]++ > 0)
        self->next[self->last[group]] = row;
    if (self->size[group] == 1 || self->inviting[group] < 0)
        self->inviting[group] = row;
    self->last[group] = row;
    self->next[row] = -1;
    self->labels[row] = group;
}

/* The length of the shortest ring of free rows through `root`, or 0 if none is shorter than
 * `limit`. From `end`, `came_from` leads back to the root. */
static int32_t find_ring(seating *self, int32_t root, int32_t limit, int32_t *end)
{
    int32_t head = 0, tail = 0, width = self->term->width;
    self->queue[tail++] = root;
    self->came_from[root] = -1;
    self->seen[root] = ++self->searches;
    for (int32_t length = 1; length < limit && head < tail; length++)
        for (int32_t level_end = tail; head < level_end; head++) {
            *end = self->queue[head];
            self->budget->used += 10.0 * width;
            for (int32_t i = 0; i < width; i++) {
                int32_t named = self->term->lists[(size_t)*end * width + i];
                if (named == root)
                    return length;
                if (named < 0 || self->labels[named] >= 0 || self->seen[named] == self->searches)
                    continue;
                self->seen[named] = self->searches;
                self->came_from[named] = *end;
                self->queue[tail++] = named;
            }
        }
    return 0;
}

static void seat_a_ring(seating *self, int32_t group, ac_random *random)
{
    int32_t shortest = self->rules->target[group] + 1, best = -1, end;
    for (int32_t i = 0; i < RINGS_TRIED && ac_spend(self->budget, 20); i++) {
        int32_t root = ac_random_below(random, self->rules->items);
        int32_t length = self->labels[root] < 0 ? find_ring(self, root, shortest, &end) : 0;
        if (length > 0) {
            shortest = length;
            best = root;
        }
    }
    if (best >= 0 && find_ring(self, best, shortest + 1, &end) > 0)
        for (; end >= 0; end = self->came_from[end]) {
            seat(self, end, group);
            self->in_ring[self->rules->unit_of[end]] = true;
        }
}

static bool seat_an_admirer(seating *self, int32_t group)
{
    for (int32_t *member = &self->inviting[group]; self->size[group] > 0 && *member >= 0;
         *member = self->next[*member])
        for (int32_t i = 0; i < ac_roster_size(&self->admirers, *member); i++) {
            int32_t row = ac_roster_of(&self->admirers, *member)[i];
            if (self->labels[row] < 0) {
                seat(self, row, group);
                return true;
            }
        }
    return false;
}

/* The groups take turns. Whoever is left fills the spare seats. */
static void fill_groups(seating *self)
{
    const ac_rules *rules = self->rules;
    for (bool grown = true; grown;) {
        grown = false;
        for (int32_t g = 0; g < rules->groups; g++)
            grown |= self->size[g] < rules->target[g] && seat_an_admirer(self, g);
    }
    for (int32_t row = 0, g = 0; row < rules->items; row++) {
        while (g < rules->groups && self->size[g] >= rules->target[g])
            g++;
        if (self->labels[row] < 0 && g < rules->groups)
            seat(self, row, g);
    }
}

static anticlust_status seat_all(seating *self, ac_pool *pool, ac_random *random)
{
    int32_t rows = self->rules->items, groups = self->rules->groups;
    ac_roster named = {rows, AC_TAKE(pool, int32_t, rows + 1), (int32_t *)self->term->lists};
    self->next = AC_TAKE(pool, int32_t, rows);
    self->queue = AC_TAKE(pool, int32_t, rows);
    self->came_from = AC_TAKE(pool, int32_t, rows);
    self->seen = AC_TAKE(pool, int32_t, rows);
    self->size = AC_TAKE(pool, int32_t, groups);
    self->last = AC_TAKE(pool, int32_t, groups);
    self->inviting = AC_TAKE(pool, int32_t, groups);
    AC_TRY(ac_pool_status(pool));
    for (int32_t row = 0; row < rows; row++) {
        named.first[row + 1] = (row + 1) * self->term->width;
        self->labels[row] = -1;
    }
    self->admirers = ac_roster_transposed(pool, &named, rows);
    AC_TRY(ac_pool_status(pool));
    for (int32_t g = 0; g < groups; g++)
        seat_a_ring(self, g, random);
    fill_groups(self);
    return ANTICLUST_OK;
}

anticlust_status ac_job_seat_friends(ac_job *job, const ac_term *term, ac_assignment *result)
{
    ac_pool pool = {0};
    ac_budget share = ac_budget_share(&job->run, INFINITY, WISH_SHARE / 2);
    ac_budget budget = ac_budget_within(&share, RING_WORK);
    seating self = {.term = term,
                    .rules = &job->rules,
                    .labels = AC_TAKE(&pool, int32_t, job->rules.items),
                    .in_ring = AC_TAKE(&job->pool, bool, job->rules.units),
                    .budget = &budget};
    if (!self.in_ring)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    job->start.pinned = self.in_ring;
    anticlust_status status = seat_all(&self, &pool, &job->start.random);
    if (status == ANTICLUST_OK)
        status = ac_job_repair_labels(job, self.labels, INT64_MAX, result);
    return ac_pool_end(&pool, status);
}
