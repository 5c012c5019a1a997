/* From a problem of rows to the problem of their places. */
#include "schedule/places.h"

/* `each` copies of an array that has an element for each row. */
static void *repeated(const ac_places *places, ac_pool *pool, const void *array, size_t size)
{
    size_t bytes = size * (size_t)places->rows;
    char *copy = ac_pool_take(pool, bytes * places->each, 1);
    for (int32_t k = 0; copy && k < places->each; k++)
        memcpy(copy + k * bytes, array, bytes);
    return copy;
}

/* Lists the rows' first places, then their second ones, and so on. -1 stays -1. */
static void list_places(const ac_places *places, const int32_t *rows, int32_t count, int32_t *list)
{
    for (int32_t k = 0; k < places->each; k++)
        for (int32_t i = 0; i < count; i++)
            *list++ = rows[i] < 0 ? -1 : k * places->rows + rows[i];
}

/* ---- Rules ---------------------------------------------------------------------------------- */

static void add_rule(ac_places *places, ac_rule rule, int32_t source)
{
    ac_spec *spec = &places->problem.spec;
    places->source[spec->rule_count] = source;
    spec->rules[spec->rule_count++] = rule;
}

/* Rows that stay together must have a fixed group in the same place. A group too many goes to the
 * last place, where it conflicts with the one that is there. */
static int32_t place_for_pin(const ac_places *places, int32_t row, int32_t group)
{
    int32_t *pins = places->pins + (size_t)places->block_of[row] * places->each, k = 0;
    while (k + 1 < places->each && pins[k] >= 0 && pins[k] != group)
        k++;
    if (pins[k] < 0)
        pins[k] = group;
    return k * places->rows + row;
}

static void add_placement(ac_places *places, ac_rule rule, int32_t source)
{
    if (rule.kind == ANTICLUST_FIXED) {
        rule.item = place_for_pin(places, rule.item, rule.members[0]);
        add_rule(places, rule, source);
        return;
    }
    for (int32_t k = 0; k < places->each; k++, rule.item += places->rows)
        add_rule(places, rule, source);
}

static ac_roster places_by_level(const ac_places *places, ac_pool *pool, const ac_roster *rows)
{
    ac_roster made = ac_roster_take(pool, rows->first[rows->groups] * places->each, rows->groups);
    for (int32_t level = 0; level < rows->groups && !pool->failed; level++) {
        made.first[level + 1] = rows->first[level + 1] * places->each;
        list_places(places, ac_roster_of(rows, level), ac_roster_size(rows, level),
                    ac_roster_of(&made, level));
    }
    return made;
}

static anticlust_status add_set(ac_places *places, ac_pool *pool, ac_rule rule, int32_t source)
{
    int32_t rows = rule.count, count = rows * places->each;
    int32_t *members = AC_TAKE(pool, int32_t, count);
    int32_t *amounts = rule.amounts ? AC_TAKE(pool, int32_t, count) : NULL;
    if (rule.by_level.first)
        rule.by_level = places_by_level(places, pool, &rule.by_level);
    AC_TRY(ac_pool_status(pool));
    list_places(places, rule.members, rows, members);
    if (rule.kind == ANTICLUST_TOGETHER) {
        for (int32_t k = 0; k < places->each; k++) {
            rule.members = members + (size_t)k * rows;
            add_rule(places, rule, source);
        }
        return ANTICLUST_OK;
    }
    for (int32_t i = 0; amounts && i < count; i++)
        amounts[i] = rule.amounts[i % rows];
    rule.members = members;
    rule.amounts = amounts;
    rule.count = count;
    rule.rows = rows;
    add_rule(places, rule, source);
    return ANTICLUST_OK;
}

static anticlust_status add_rules(ac_places *places, ac_pool *pool)
{
    const ac_spec *given = &places->given->spec;
    size_t room = (size_t)given->rule_count * places->each + places->rows;
    size_t count = (size_t)places->rows * places->each;
    int32_t *own = AC_TAKE(pool, int32_t, count);
    places->problem.spec.rules = AC_TAKE(pool, ac_rule, room);
    places->problem.spec.rule_count = 0;
    places->source = AC_TAKE(pool, int32_t, room);
    places->block_of = AC_TAKE(pool, int32_t, places->rows);
    places->pins = AC_TAKE(pool, int32_t, count);
    AC_TRY(ac_pool_status(pool));
    ac_find_blocks(given, places->block_of);
    memset(places->pins, -1, count * sizeof *places->pins);
    for (int32_t r = 0; r < given->rule_count; r++)
        if (ac_is_placement(ac_kind_of(given->rules[r].kind)))
            add_placement(places, given->rules[r], r);
        else
            AC_TRY(add_set(places, pool, given->rules[r], r));
    for (int32_t row = 0; row < places->rows; row++, own += places->each) {
        list_places(places, &row, 1, own);
        add_rule(
            places,
            (ac_rule){.kind = ANTICLUST_APART, .count = places->each, .members = own, .rows = 1},
            -1);
    }
    return ANTICLUST_OK;
}

/* ---- Terms ---------------------------------------------------------------------------------- */

/* A row's groups must differ, so not all of them can be its first choice. */
static int32_t least_loss(const ac_places *places, const ac_term *term, int32_t row)
{
    if (term->kind != &ac_choices_term)
        return 0;
    const int32_t *choices = term->lists + (size_t)row * term->width;
    int32_t loss = 0, taken = 0;
    for (int32_t i = 0; i < term->width && taken < places->each; i++) {
        int32_t first = 0;
        while (choices[first] != choices[i])
            first++;
        if (choices[i] >= 0 && first == i) {
            loss += ac_choice_rank(term, row, choices[i]);
            taken++;
        }
    }
    return loss + (places->each - taken) * ac_choice_rank(term, row, -1);
}

static void repeat_choices(const ac_places *places, ac_pool *pool, ac_term *term)
{
    term->offset *= places->each;
    for (int32_t row = 0; row < places->rows; row++)
        term->offset -= least_loss(places, term, row);
    term->lists = repeated(places, pool, term->lists, term->width * sizeof *term->lists);
}

/* Any place of a friend will do. */
static void repeat_friends(const ac_places *places, ac_pool *pool, ac_term *term)
{
    size_t width = (size_t)term->width * places->each;
    int32_t *lists = AC_TAKE(pool, int32_t, width * places->rows * places->each);
    for (int32_t place = 0; lists && place < places->rows * places->each; place++)
        list_places(places, term->lists + (size_t)(place % places->rows) * term->width, term->width,
                    lists + place * width);
    term->lists = lists;
    term->width = (int32_t)width;
}

static anticlust_status add_terms(ac_places *places, ac_pool *pool)
{
    const anticlust_problem *given = places->given;
    places->problem.terms = AC_TAKE(pool, ac_term, given->term_count);
    for (int32_t t = 0; t < given->term_count && !pool->failed; t++) {
        ac_term term = given->terms[t];
        if (term.distance)
            term.distance = ac_distance_repeated(pool, term.distance, places->each);
        if (term.costs)
            term.costs =
                repeated(places, pool, term.costs, given->spec.groups * sizeof *term.costs);
        if (term.kind == &ac_choices_term)
            repeat_choices(places, pool, &term);
        if (term.kind == &ac_friends_term)
            repeat_friends(places, pool, &term);
        places->problem.terms[t] = term;
    }
    return ac_pool_status(pool);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void arrange_row(const ac_places *places, int32_t row, int32_t *groups)
{
    const int32_t *pins = places->pins + (size_t)places->block_of[row] * places->each;
    for (int32_t k = 0; k < places->each; k++) {
        int32_t best = k;
        for (int32_t other = k; other < places->each; other++)
            best = groups[other] < groups[best] ? other : best;
        ac_swap(&groups[k], &groups[best]);
    }
    for (int32_t k = 0; k < places->each && pins[k] >= 0; k++)
        for (int32_t other = 0; other < places->each && groups[k] != pins[k]; other++)
            if (groups[other] == pins[k])
                ac_swap(&groups[k], &groups[other]);
}

int32_t *ac_places_arrange(const ac_places *places, ac_pool *pool, const int32_t *labels)
{
    int32_t *arranged = AC_TAKE(pool, int32_t, places->problem.spec.items);
    for (int32_t row = 0; arranged && row < places->rows; row++) {
        int32_t groups[ANTICLUST_MAX_EACH];
        for (int32_t k = 0; k < places->each; k++)
            groups[k] = labels[k * places->rows + row];
        arrange_row(places, row, groups);
        for (int32_t k = 0; k < places->each; k++)
            arranged[k * places->rows + row] = groups[k];
    }
    return arranged;
}

anticlust_status ac_places_make(const anticlust_problem *given, ac_pool *pool, ac_places **made)
{
    ac_places *places = *made = AC_TAKE(pool, ac_places, 1);
    AC_TRY(ac_pool_status(pool));
    *places = (ac_places){
        .given = given, .problem = *given, .rows = given->spec.items, .each = given->each};
    anticlust_problem *problem = &places->problem;
    problem->each = 0;
    problem->spec.items = ac_places_of(given);
    problem->spec.places = given->each;
    problem->distance = ac_distance_repeated(pool, given->distance, given->each);
    if (given->strata.count > 0)
        problem->strata.of_item = repeated(places, pool, given->strata.of_item, sizeof(int32_t));
    problem->starts = AC_TAKE(pool, int32_t *, given->start_count);
    AC_TRY(add_rules(places, pool));
    for (int32_t i = 0; i < given->start_count; i++)
        problem->starts[i] = ac_places_arrange(places, pool, given->starts[i]);
    return add_terms(places, pool);
}

static anticlust_status add_up_losses(const anticlust_problem *given, int32_t term,
                                      const int32_t *labels, ac_pool *pool, int32_t *losses)
{
    ac_places *places;
    int32_t *of_places = AC_TAKE(pool, int32_t, ac_places_of(given));
    AC_TRY(ac_places_make(given, pool, &places));
    AC_TRY(ac_losses(&places->problem, term, labels, of_places));
    for (int32_t row = 0; row < places->rows; row++) {
        losses[row] = term < 0 ? 0 : -least_loss(places, &given->terms[term], row);
        for (int32_t k = 0; k < places->each; k++)
            losses[row] += of_places[k * places->rows + row];
    }
    return ANTICLUST_OK;
}

anticlust_status ac_losses_of_rows(const anticlust_problem *given, int32_t term,
                                   const int32_t *labels, int32_t *losses)
{
    ac_pool pool = {0};
    return ac_pool_end(&pool, add_up_losses(given, term, labels, &pool, losses));
}
