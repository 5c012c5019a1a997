/* The rules as a formula: one variable for each unit in each slot, and sums counted in unary. */
#include "rules/decide.h"

#include "base/order.h"
#include "rules/adder.h"

/* A counter whose amounts span more than this is added in binary. */
enum { WIDEST_UNARY_AMOUNTS = 12 };

/* A number that is known up to a cap. Its k-th variable says that it is more than k. */
typedef struct {
    int32_t first, width;
    bool repeated; /* a single unit: one literal stands for all `width` */
} unary;

typedef struct {
    const ac_rules *rules;
    ac_sat sat;
    int32_t first;
    unary *terms;
    ac_addend *addends;
    int32_t *scratch;
} formula;

static int32_t lies_in(const formula *f, int32_t unit, int32_t slot)
{
    return f->first + unit * f->rules->slots + slot;
}

static int32_t at_least(unary number, int32_t value)
{
    if (value <= 0 || value > number.width)
        return value <= 0 ? AC_TRUE : AC_FALSE;
    return number.first + (number.repeated ? 0 : value - 1);
}

/* A totalizer node, exact in both directions up to the cap. */
static unary add(ac_sat *sat, unary a, unary b, int32_t cap)
{
    int32_t width = AC_MIN(cap, a.width + b.width);
    unary sum = {.first = ac_sat_variables(sat, width), .width = width};
    for (int32_t i = 0; i <= a.width && !sat->given_up; i++)
        for (int32_t j = 0; j <= b.width && i + j <= width; j++) {
            ac_sat_clause(sat, -at_least(a, i), -at_least(b, j), at_least(sum, i + j));
            ac_sat_clause(sat, at_least(a, i + 1), at_least(b, j + 1), -at_least(sum, i + j + 1));
        }
    return sum;
}

/* The sum of a counter's negative amounts that can reach a group. */
static int32_t lowest_count(const ac_rules *rules, int32_t group, int32_t counter)
{
    int32_t lowest = 0;
    for (int32_t i = 0; i < ac_carrier_count(rules, counter); i++) {
        ac_carrier carrier = ac_carrier_at(rules, counter, i);
        lowest += ac_may_go(rules, carrier.unit, group) ? AC_MIN(0, carrier.amount) : 0;
    }
    return lowest;
}

/* A group's count above its lowest: a unit with a negative amount adds to that by staying away. */
static unary count_in(formula *f, int32_t group, int32_t counter, int32_t cap)
{
    const ac_rules *rules = f->rules;
    int32_t count = 0;
    for (int32_t i = 0; i < ac_carrier_count(rules, counter); i++) {
        ac_carrier carrier = ac_carrier_at(rules, counter, i);
        int32_t here = lies_in(f, carrier.unit, group);
        if (ac_may_go(rules, carrier.unit, group))
            f->terms[count++] = (unary){.first = carrier.amount < 0 ? -here : here,
                                        .width = AC_MIN(cap, abs(carrier.amount)),
                                        .repeated = true};
    }
    for (; count > 1; count = (count + 1) / 2)
        for (int32_t i = 0; i < count; i += 2)
            f->terms[i / 2] =
                i + 1 < count ? add(&f->sat, f->terms[i], f->terms[i + 1], cap) : f->terms[i];
    return count ? f->terms[0] : (unary){0};
}

static void require(formula *f, int32_t literal)
{
    ac_sat_clause(&f->sat, literal, AC_FALSE, AC_FALSE);
}

/* Both limits rise with the size, so each size bounds the counts of those on one side of it. */
static void encode_sized_counter(formula *f, int32_t group, int32_t c, unary size)
{
    const ac_rules *rules = f->rules;
    const ac_counter *counter = &rules->counter[c];
    unary count = count_in(f, group, c, ac_range_at(counter, rules->greatest[group]).greatest + 1);
    for (int32_t s = rules->least[group]; s <= rules->greatest[group]; s++) {
        ac_range range = ac_range_at(counter, s);
        ac_sat_clause(&f->sat, -at_least(size, s), at_least(count, range.least), AC_FALSE);
        ac_sat_clause(&f->sat, at_least(size, s + 1), -at_least(count, range.greatest + 1),
                      AC_FALSE);
    }
}

/* The count is followed only as far as some clause needs it. */
static void encode_range(formula *f, int32_t group, int32_t c, ac_range range)
{
    const ac_counter *counter = &f->rules->counter[c];
    int32_t lowest = lowest_count(f->rules, group, c), excluded = counter->excluded;
    bool capped = range.greatest < (int64_t)counter->amounts.greatest * f->rules->greatest[group];
    int32_t needed = capped ? range.greatest + 1 : AC_MAX(range.least, excluded + 1);
    unary count = count_in(f, group, c, AC_MAX(1, needed - lowest));
    require(f, at_least(count, range.least - lowest));
    if (capped)
        require(f, -at_least(count, range.greatest + 1 - lowest));
    if (excluded != AC_NO_COUNT)
        ac_sat_clause(&f->sat, -at_least(count, excluded - lowest),
                      at_least(count, excluded + 1 - lowest), AC_FALSE);
}

static void encode_large_amounts(formula *f, int32_t group, int32_t c)
{
    const ac_rules *rules = f->rules;
    int32_t count = 0;
    int64_t lowest = lowest_count(rules, group, c);
    for (int32_t i = 0; i < ac_carrier_count(rules, c); i++) {
        ac_carrier carrier = ac_carrier_at(rules, c, i);
        int32_t here = lies_in(f, carrier.unit, group);
        if (ac_may_go(rules, carrier.unit, group))
            f->addends[count++] =
                (ac_addend){carrier.amount < 0 ? -here : here, abs(carrier.amount)};
    }
    ac_range range = rules->counter[c].range;
    ac_require_sum(&f->sat, f->addends, count, range.least - lowest, range.greatest - lowest,
                   f->scratch);
}

/* The group has at most one value, by a ladder, and each unit in it needs one of its own. */
static void encode_common_value(formula *f, int32_t group, int32_t dissent)
{
    const ac_rules *rules = f->rules;
    int32_t levels = ac_levels_of(rules, dissent), all = dissent + AC_TALLY_OF_ALL,
            first = dissent + AC_FIRST_VALUE;
    int32_t values = ac_sat_variables(&f->sat, levels), rungs = ac_sat_variables(&f->sat, levels);
    for (int32_t level = 0; level < levels && !f->sat.given_up; level++) {
        int32_t earlier = level ? rungs + level - 1 : AC_FALSE;
        ac_sat_clause(&f->sat, -(values + level), rungs + level, AC_FALSE);
        ac_sat_clause(&f->sat, -earlier, rungs + level, AC_FALSE);
        ac_sat_clause(&f->sat, -earlier, -(values + level), AC_FALSE);
    }
    for (int32_t i = 0; i < ac_carrier_count(rules, all) && !f->sat.given_up; i++) {
        ac_carrier carrier = ac_carrier_at(rules, all, i);
        ac_sat_add(&f->sat, -lies_in(f, carrier.unit, group));
        AC_EACH_PART (part, rules, carrier.unit)
            if (part->counter >= first && part->counter < first + levels &&
                part->amount == carrier.amount)
                ac_sat_add(&f->sat, values + part->counter - first);
        ac_sat_add(&f->sat, 0);
    }
}

/* A wish is left out, unless it has been met in full. */
static void encode_counter(formula *f, int32_t group, int32_t c, unary size)
{
    const ac_counter *counter = &f->rules->counter[c];
    if (ac_is_wish(counter)) {
        if (counter->kind->cost && f->rules->most_cost == 0)
            encode_range(f, group, c, counter->kind->costless);
    } else if (counter->kind->form == AC_SHARES) {
        encode_common_value(f, group, c);
    } else if (counter->kind == &ac_tally_kind) {
        return;
    } else if (counter->kind->range_at) {
        encode_sized_counter(f, group, c, size);
    } else if (counter->amounts.greatest - counter->amounts.least > WIDEST_UNARY_AMOUNTS &&
               counter->excluded == AC_NO_COUNT) {
        encode_large_amounts(f, group, c);
    } else {
        encode_range(f, group, c, counter->range);
    }
}

static void encode_slot(formula *f, int32_t slot)
{
    const ac_rules *rules = f->rules;
    unary size = count_in(f, slot, AC_SIZE, rules->greatest[slot] + 1);
    require(f, at_least(size, rules->least[slot]));
    require(f, -at_least(size, rules->greatest[slot] + 1));
    for (int32_t c = 0; slot < rules->groups && c < rules->counters && !f->sat.given_up; c++)
        encode_counter(f, slot, c, size);
}

/* The groups' limits often leave the number left out no freedom, or all that it needs. */
static bool outside_needs_counting(const ac_rules *rules)
{
    int64_t fewest = rules->items, most = rules->items;
    for (int32_t g = 0; g < rules->groups; g++) {
        fewest -= rules->greatest[g];
        most -= rules->least[g];
    }
    return ac_has_outside(rules) && (AC_MAX(0, fewest) < rules->least[rules->groups] ||
                                     most > rules->greatest[rules->groups]);
}

/* Exactly one slot, by a ladder: rung k is true if the unit is in one of the first k + 1. */
static void encode_unit(formula *f, int32_t unit)
{
    const ac_rules *rules = f->rules;
    int32_t rungs = ac_sat_variables(&f->sat, rules->slots);
    for (int32_t slot = 0; slot < rules->slots; slot++)
        ac_sat_add(&f->sat, lies_in(f, unit, slot));
    ac_sat_add(&f->sat, 0);
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t here = lies_in(f, unit, slot), earlier = slot ? rungs + slot - 1 : AC_FALSE;
        ac_sat_clause(&f->sat, -here, rungs + slot, AC_FALSE);
        ac_sat_clause(&f->sat, -earlier, rungs + slot, AC_FALSE);
        ac_sat_clause(&f->sat, -earlier, -here, AC_FALSE);
        if (!ac_may_go(rules, unit, slot))
            require(f, -here);
    }
}

/* Groups that are alike can be numbered as they first appear, so the i-th unit of any order needs
 * only the first i + 1. A clique, then the large units, make the most of that. */
static anticlust_status break_symmetry(formula *f, const ac_graph *close, int32_t separated,
                                       ac_pool *pool)
{
    const ac_rules *rules = f->rules;
    int32_t *order = AC_TAKE(pool, int32_t, rules->units), size;
    double *keys = AC_TAKE(pool, double, rules->units);
    ac_graph apart;
    AC_TRY(ac_apart_graph(rules, pool, &apart));
    for (int32_t u = 0; u < rules->units; u++)
        keys[u] = -rules->unit_size[u];
    AC_TRY(ac_order_by(keys, rules->units, order));
    ac_budget budget = ac_budget_within(f->sat.budget, 1e6);
    if (separated > 0 || apart.edge_count > 0)
        AC_TRY(ac_graph_clique(separated ? close : &apart, separated ? separated : apart.edge_count,
                               order, rules->units, rules->groups + 1, &budget, &size));
    for (int32_t i = 0; i < AC_MIN(rules->units, rules->groups); i++)
        for (int32_t g = i + 1; g < rules->groups; g++)
            require(f, -lies_in(f, order[i], g));
    return ANTICLUST_OK;
}

static anticlust_status encode(formula *f, const ac_graph *close, int32_t separated, ac_pool *pool)
{
    const ac_rules *rules = f->rules;
    f->first = ac_sat_variables(&f->sat, (int64_t)rules->units * rules->slots);
    for (int32_t u = 0; u < rules->units && !f->sat.given_up; u++)
        encode_unit(f, u);
    for (int32_t edge = 0; edge < separated && !f->sat.given_up; edge++)
        for (int32_t g = 0; g < rules->groups; g++)
            ac_sat_clause(&f->sat, -lies_in(f, close->edges[edge].first, g),
                          -lies_in(f, close->edges[edge].second, g), AC_FALSE);
    int32_t counted = rules->groups + outside_needs_counting(rules);
    for (int32_t slot = 0; slot < counted && !f->sat.given_up; slot++)
        encode_slot(f, slot);
    if (f->sat.given_up || !ac_groups_alike(rules, 0))
        return ANTICLUST_OK;
    return break_symmetry(f, close, separated, pool);
}

anticlust_status ac_decide(const ac_rules *rules, const ac_graph *close, int32_t separated,
                           ac_budget *budget, int32_t *labels, enum ac_feasibility *feasibility)
{
    ac_pool pool = {0};
    formula f = {.rules = rules,
                 .terms = AC_TAKE(&pool, unary, rules->units),
                 .addends = AC_TAKE(&pool, ac_addend, rules->units),
                 .scratch = AC_TAKE(&pool, int32_t, 3 * (size_t)rules->units + 3)};
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    f.sat = ac_sat_new(budget);
    anticlust_status status = encode(&f, close, separated, &pool);
    *feasibility = status == ANTICLUST_OK ? ac_sat_solve(&f.sat) : AC_UNDECIDED;
    for (int32_t u = 0; *feasibility == AC_FEASIBLE && labels && u < rules->units; u++)
        labels[u] = ac_sat_first_true(&f.sat, lies_in(&f, u, 0), rules->slots);
    ac_sat_free(&f.sat);
    return ac_pool_end(&pool, status);
}
