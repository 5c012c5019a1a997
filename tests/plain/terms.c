#include "plain/puzzle.h"

/* No sum over items or pairs: it depends on the group, and is not 0 for an empty one. */
static double merit_of_group(void *user, int32_t group, int32_t count, const int32_t *items)
{
    const double *traits = user;
    double sum = 0, best = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += traits[items[i]];
        best = fmax(best, traits[items[i]]);
    }
    return best - fabs(sum - 2 * count - group % 3 - 1);
}

/* Few values, so that a wish has ties for the next to settle. Tenths tie only but for rounding. */
static double *random_costs(int32_t cells)
{
    if (random_chance(0.15))
        return random_reals(cells);
    double *costs = random_integers(cells, -random_between(0, 1), random_between(1, 3));
    double unit = random_chance(0.3) ? 0.1 : 1;
    for (int32_t cell = 0; cell < cells; cell++)
        costs[cell] *= unit;
    return costs;
}

/* Without the context, whose options are those of the puzzle's own distance. */
static anticlust_distance *gower_points(int32_t items)
{
    anticlust_distance *distance;
    OK(anticlust_distance_from_array(NULL, items, 4, random_reals(4 * items), &distance));
    return own_distance(distance);
}

term random_term(const puzzle *problem, term_kind kind)
{
    static const double weights[] = {1, 1, 1, -1, -1, 0.25, -0.3, 7, 0};
    int32_t n = problem->items;
    term made = {.kind = kind, .weight = weights[random_between(0, COUNT(weights) - 1)]};
    if (kind == DISTANCE_TERM) {
        made.distance = random_chance(0.15)  ? problem->distance
                        : random_chance(0.5) ? distance_of_matrix(n, random_matrix(n, 0, 5))
                                             : gower_points(n);
        made.numbers = matrix_of(made.distance);
    } else {
        made.numbers =
            kind == COST_TERM ? random_costs(n * problem->groups) : random_integers(n, 0, 4);
    }
    return made;
}

void add_random_terms(puzzle *problem, int32_t count)
{
    static const double weights[] = {1, 1, 1, 0, -1, 2.5};
    static const int32_t ranks[] = {1, 1, 2, ANTICLUST_MAX_RANK};
    problem->objective_weight = weights[random_between(0, COUNT(weights) - 1)];
    while (count-- > 0) {
        term made = random_term(problem, (term_kind)random_between(0, TERM_KINDS - 1));
        if (made.kind != DISTANCE_TERM && random_chance(0.4))
            made.rank = ranks[random_between(0, COUNT(ranks) - 1)];
        problem->terms[problem->term_count++] = made;
    }
}

void add_term_to(anticlust_problem *handle, const term *added)
{
    if (added->lists)
        OK((added->kind == CHOICES_TERM ? anticlust_problem_add_choices
                                        : anticlust_problem_add_friends)(
            context, handle, NULL, added->width, added->lists, added->rank));
    else if (added->kind == DISTANCE_TERM)
        OK(anticlust_problem_add_distance_term(context, handle, NULL, added->distance,
                                               added->weight));
    else if (added->kind == COST_TERM)
        OK(anticlust_problem_add_cost_term(context, handle, NULL, added->numbers, added->weight,
                                           added->rank));
    else
        OK(anticlust_problem_add_group_term(context, handle, NULL, merit_of_group, added->numbers,
                                            added->weight, added->rank));
}

double term_value(const puzzle *problem, const term *valued, const int32_t *labels)
{
    enum { MOST_MEMBERS = 4000 };
    if (valued->lists)
        return wish_value(problem, valued, labels);
    if (valued->kind == DISTANCE_TERM) {
        plain_values sums = plain_evaluate(problem->items, valued->numbers, labels);
        bool averaged = problem->averaged || problem->objective >= VARIANCE;
        return averaged ? sums.average_diversity : sums.diversity;
    }
    REQUIRE(problem->items <= MOST_MEMBERS, "the puzzle is too large");
    double value = 0;
    for (int32_t g = 0; g < problem->groups; g++) {
        int32_t members[MOST_MEMBERS], count = 0;
        for (int32_t i = 0; i < problem->items; i++)
            if (labels[i] == g)
                members[count++] = i;
        if (valued->kind == GROUP_TERM)
            value += merit_of_group(valued->numbers, g, count, members);
        for (int32_t i = 0; valued->kind == COST_TERM && i < count; i++)
            value -= valued->numbers[members[i] * problem->groups + g];
    }
    return value;
}
