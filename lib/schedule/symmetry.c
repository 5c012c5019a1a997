/* Schedules with a cyclic symmetry. The points stand on circles of one length, but for a few that
 * stay fixed. Turning all the circles by a step turns one round into another, so a few base rounds
 * make the whole schedule. It has no repeat if they use each orbit of pairs at most once, which is
 * a far smaller search. */
#include "schedule/designs.h"
#include "schedule/schedule.h"
#include "search/tuning.h"

typedef struct {
    ac_design *design;
    ac_rules rules;  /* the sizes alone */
    int32_t size;    /* of all the groups, or 0 if they differ */
    int32_t *orbit;  /* of each pair; 0 for those that the base rounds may not use */
    int32_t length;  /* of a circle */
    int32_t bases;   /* how many base rounds there are */
    bool has_spokes; /* a last round has the points that are evenly spaced around a circle */
} symmetry;

static int32_t points_on_circles(const symmetry *self)
{
    return self->design->points / self->length * self->length;
}

static int32_t turned(const symmetry *self, int32_t point, int32_t steps)
{
    if (point >= points_on_circles(self))
        return point;
    return point / self->length * self->length + (point + steps) % self->length;
}

/* The fixed points, if there are any, make a group of their own. */
static bool spokes_fit(const symmetry *self)
{
    int32_t fixed = self->design->points - points_on_circles(self);
    return self->size > 1 && self->length % self->size == 0 && (fixed == 0 || fixed == self->size);
}

static int32_t spoke_of(const symmetry *self, int32_t point)
{
    int32_t on_a_circle = self->length / self->size;
    return point / self->length * on_a_circle +
           (point < points_on_circles(self) ? point % on_a_circle : 0);
}

/* A pair that comes back to itself before a whole turn would meet twice. */
static bool is_usable(const symmetry *self, int32_t a, int32_t b)
{
    bool opposite = self->length % 2 == 0 && turned(self, a, self->length / 2) == b;
    return AC_MIN(a, b) < points_on_circles(self) && !opposite &&
           !(self->has_spokes && spoke_of(self, a) == spoke_of(self, b));
}

/* Returns how many the base rounds may use. */
static int32_t number_orbits(const symmetry *self)
{
    int32_t points = self->design->points, count = 0;
    AC_CLEAR(self->orbit, points * points);
    for (int32_t a = 0; a < points; a++)
        for (int32_t b = 0; b < a; b++) {
            if (self->orbit[a * points + b] > 0 || !is_usable(self, a, b))
                continue;
            count++;
            for (int32_t steps = 0; steps < self->length; steps++) {
                int32_t x = turned(self, a, steps), y = turned(self, b, steps);
                self->orbit[x * points + y] = self->orbit[y * points + x] = count;
            }
        }
    return count;
}

/* Each fixed point needs a group of its own, and meets all of a circle for each partner. */
static bool may_exist(const symmetry *self)
{
    const ac_rules *rules = &self->rules;
    int32_t circles = rules->items / self->length, fixed = rules->items % self->length;
    int32_t smallest = rules->items;
    int64_t pairs = 0;
    for (int32_t g = 0; g < rules->groups; g++) {
        pairs += ac_pairs_among(rules->target[g]);
        smallest = AC_MIN(smallest, rules->target[g]);
    }
    return fixed <= rules->groups && (fixed == 0 || self->bases * (smallest - 1) <= circles) &&
           self->bases * pairs <= number_orbits(self);
}

static void develop(const symmetry *self, const ac_schedule *bases)
{
    ac_design *design = self->design;
    for (design->rounds = 0; design->rounds < design->room; design->rounds++) {
        int32_t base = design->rounds / self->length,
                *labels = ac_design_round(design, design->rounds);
        for (int32_t point = 0; point < design->points; point++)
            labels[point] = base < self->bases
                                ? bases->rounds[base].label[turned(self, point, design->rounds)]
                                : spoke_of(self, point);
    }
}

static anticlust_status search(symmetry *self, double patience, ac_random *random,
                               ac_budget *budget)
{
    ac_pool pool = {0};
    ac_schedule bases = ac_schedule_take(&pool, &self->rules, self->bases, NULL, INFINITY);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    bases.orbit = self->orbit;
    for (int32_t base = 0; base < self->bases; base++)
        ac_partition_shuffle(&bases.rounds[base], self->rules.target, random);
    ac_spend(budget, ac_schedule_load(&bases));
    anticlust_status status = ac_tabu_search(&bases, 0, patience, random, budget);
    if (bases.cost == 0)
        develop(self, &bases);
    return ac_pool_end(&pool, status);
}

/* A longer circle than is needed is worth a try as well. Few base rounds make
 * the smallest searches, so they come first and get the most work. */
static anticlust_status try_each(symmetry *self, double patience, ac_random *random,
                                 ac_budget *budget)
{
    const ac_design *design = self->design;
    int32_t wanted = design->room;
    for (self->bases = 1; self->bases <= MOST_BASE_ROUNDS; self->bases++, patience /= 4) {
        int32_t shortest = AC_MAX(2, (wanted - 2) / self->bases + 1), tried = 0;
        for (self->length = shortest; self->length <= design->points && tried < 2; self->length++) {
            self->has_spokes = self->bases * self->length < wanted;
            if ((self->has_spokes && !spokes_fit(self)) || !may_exist(self))
                continue;
            tried++;
            AC_TRY(search(self, patience, random, budget));
            if (design->rounds == wanted || !ac_spend(budget, 0))
                return ANTICLUST_OK;
        }
    }
    return ANTICLUST_OK;
}

anticlust_status ac_search_design(ac_design *design, const int32_t *sizes, double patience,
                                  ac_random *random, ac_budget *budget)
{
    if (design->points > MOST_SYMMETRIC_ITEMS || design->rounds == design->room)
        return ANTICLUST_OK;
    const ac_spec spec = {.items = design->points,
                          .groups = design->groups,
                          .sizing = AC_GIVEN_SIZES,
                          .least = (int32_t *)sizes,
                          .greatest = (int32_t *)sizes};
    symmetry self = {.design = design, .size = sizes[0]};
    for (int32_t g = 0; g < design->groups; g++)
        self.size = sizes[g] == self.size ? self.size : 0;
    anticlust_status status = ac_rules_compile(NULL, &spec, &self.rules);
    self.orbit = AC_TAKE(&self.rules.pool, int32_t, design->points * design->points);
    if (status == ANTICLUST_OK)
        status = self.orbit ? try_each(&self, patience, random, budget) : ANTICLUST_ERROR_MEMORY;
    return ac_pool_end(&self.rules.pool, status);
}
