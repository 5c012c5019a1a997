/* A puzzle's wishes of single items, and its rules on values. */
#include "plain/puzzle.h"

enum { VALUES = 4 };

term random_wish(const puzzle *problem, term_kind kind)
{
    term made = {.kind = kind, .weight = -1, .width = random_between(1, 3)};
    int32_t cells = problem->items * made.width, *lists = SCRATCH(int32_t, cells);
    /* Popular choices make for a conflict. */
    int32_t last = kind == FRIENDS_TERM ? problem->items - 1
                                        : random_between(problem->groups / 2, problem->groups - 1);
    for (int32_t cell = 0; cell < cells; cell++)
        lists[cell] = random_chance(0.2) ? -1 : random_between(0, last);
    made.lists = lists;
    return made;
}

void add_random_wishes(puzzle *problem, int32_t count)
{
    static const term_kind kinds[] = {CHOICES_TERM, CHOICES_TERM, FRIENDS_TERM, FRIENDS_TERM,
                                      COST_TERM};
    problem->avoid_after = random_between(0, count);
    for (int32_t rank = 1; rank <= count; rank++) {
        term_kind kind = kinds[random_between(0, COUNT(kinds) - 1)];
        term made = kind == COST_TERM ? random_term(problem, kind) : random_wish(problem, kind);
        made.rank = rank;
        problem->terms[problem->term_count++] = made;
    }
}

double wish_value(const puzzle *problem, const term *wish, const int32_t *labels)
{
    double value = 0;
    for (int32_t i = 0; i < problem->items; i++) {
        int32_t place = wish->width, wishes = 0;
        for (int32_t at = wish->width - 1; at >= 0; at--) {
            int32_t entry = wish->lists[i * wish->width + at];
            if (entry < 0 || (wish->kind == FRIENDS_TERM && entry == i))
                continue;
            wishes++;
            place = labels[i] == (wish->kind == FRIENDS_TERM ? labels[entry] : entry) ? at : place;
        }
        if (wishes > 0)
            value += wish->kind == CHOICES_TERM ? place : place == wish->width && labels[i] >= 0;
    }
    return value;
}

void add_rules_on_values(puzzle *problem, int32_t count, const int32_t *planted)
{
    int32_t n = problem->items;
    for (int32_t tries = 20 * count; tries > 0 && count > 0; tries--) {
        rule made = {.kind = random_chance(0.3) ? ANTICLUST_COVER : ANTICLUST_SAME,
                     .count = random_between(n / 2, n),
                     .items = random_order(n)};
        int32_t *masks = SCRATCH(int32_t, n), values = random_between(2, VALUES);
        bool sets = random_chance(0.5);
        for (int32_t i = 0; i < n; i++)
            masks[i] =
                sets ? random_between(1, (1 << values) - 1) : 1 << random_between(0, values - 1);
        made.amounts = made.kind == ANTICLUST_SAME ? masks : NULL;
        if (!planted || keeps_rule(problem, &made, planted)) {
            problem->rules[problem->rule_count++] = made;
            count--;
        }
    }
}

anticlust_status add_same_to(anticlust_problem *handle, int32_t items, const rule *added)
{
    int32_t *starts = SCRATCH(int32_t, items + 1), *codes = SCRATCH(int32_t, VALUES * items);
    int32_t *masks = SCRATCH(int32_t, items), count = 0;
    for (int32_t i = 0; i < added->count; i++)
        masks[added->items[i]] = added->amounts[i];
    for (int32_t i = 0; i < items; i++) {
        for (int32_t value = VALUES - 1; value >= 0; value--)
            if (masks[i] >> value & 1)
                codes[count++] = value;
        starts[i + 1] = count;
    }
    return anticlust_problem_add_same(context, handle, NULL, starts, codes, VALUES);
}
