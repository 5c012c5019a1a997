#include "plain/claims.h"

static puzzle *copy_of(const puzzle *problem)
{
    return SCRATCH_COPY(puzzle, problem, 1);
}

static bool has_shares(const puzzle *problem)
{
    return problem->sizing == CAPACITIES || problem->sizing == SIZE_RANGE;
}

/* The puzzle with each size at its proportional share, rounded up or down. */
static puzzle *at_its_shares(const puzzle *problem)
{
    puzzle *narrowed = copy_of(problem);
    int32_t room = 0;
    for (int32_t g = 0; g < problem->groups; g++)
        room += problem->greatest[g];
    int32_t placed = problem->subset ? room : problem->items;
    for (int32_t g = 0; g < problem->groups && room > 0; g++) {
        narrowed->least[g] = problem->greatest[g] * placed / room;
        narrowed->greatest[g] = (problem->greatest[g] * placed + room - 1) / room;
    }
    return narrowed;
}

static puzzle *at_the_sizes_of(const puzzle *problem, const int32_t *labels)
{
    puzzle *narrowed = copy_of(problem);
    const int32_t *sizes = sizes_of(problem->items, problem->groups, labels);
    for (int32_t g = 0; g < problem->groups; g++)
        narrowed->least[g] = narrowed->greatest[g] = sizes[g];
    return narrowed;
}

/* Sizes must keep their shares if any partition can, unless choices gain by it. */
static const puzzle *rivals_of(const puzzle *problem, const anticlust_result *result)
{
    for (const term *t = problem->terms; t < problem->terms + problem->term_count; t++)
        if (t->kind == CHOICES_TERM && !anticlust_result_proved_least(result))
            return problem;
    const puzzle *narrowed = has_shares(problem) ? at_its_shares(problem) : problem;
    return narrowed != problem && enumerate(narrowed).valid > 0 ? narrowed : problem;
}

static void require_a_true_conflict(const puzzle *problem, const anticlust_result *result)
{
    puzzle *named = copy_of(problem);
    named->rule_count = 0;
    for (int32_t f = 0; f < anticlust_result_findings(result); f++) {
        int32_t number = anticlust_result_finding_rule(result, f);
        ck_assert(number >= -1 && number < problem->rule_count);
        if (number >= 0)
            named->rules[named->rule_count++] = problem->rules[number];
    }
    ck_assert_int_eq(anticlust_result_points(result), 0);
    ck_assert_int_eq(anticlust_result_knee(result), -1);
    REQUIRE_OF(problem, enumerate(named).valid == 0, "these do not conflict: %s",
               findings_of(result));
}

static void require_the_best(const puzzle *problem, const anticlust_result *result,
                             const truth *found)
{
    measures reached = measure(problem, knee_labels(result));
    int32_t outcome = anticlust_result_outcome(result);
    REQUIRE_OF(problem, compare_wishes(&reached, &found->wished) == 0,
               "outcome %d does not meet the wishes best", outcome);
    for (const plain_point *best = found->front.points;
         best < found->front.points + found->front.size; best++)
        REQUIRE_OF(problem, front_reaches(problem, result, *best),
                   "outcome %d misses (%.17g, %.17g)", outcome, best->values[0], best->values[1]);
}

/* The term becomes the total, under the earlier wishes alone. */
static void require_a_true_term_bound(const puzzle *problem, const anticlust_result *result,
                                      int32_t number)
{
    double bound = anticlust_result_term_bound(result, number);
    if (isnan(bound))
        return;
    const term *bounded = &problem->terms[number];
    puzzle *earlier = copy_of(problem);
    earlier->objective_weight = earlier->rule_count = 0;
    for (int32_t t = 0; t < problem->term_count; t++)
        if (t != number && (problem->terms[t].rank == 0 || problem->terms[t].rank > bounded->rank))
            earlier->terms[t].weight = 0;
    earlier->terms[number].rank = 0;
    for (const rule *r = problem->rules; r < problem->rules + problem->rule_count; r++)
        if (r->kind != ANTICLUST_AVOID || problem->avoid_after < bounded->rank)
            earlier->rules[earlier->rule_count++] = *r;
    double best = enumerate_up_to(earlier, knee_labels(result)).greatest.of[ANTICLUST_TOTAL];
    REQUIRE_OF(problem, bounded->weight * bound >= best - SUM_ROUNDING,
               "term %d can reach %g, past its bound of %g", number, best / bounded->weight, bound);
}

anticlust_result *solve_and_compare(const puzzle *problem, demand demanded)
{
    anticlust_result *result = solve(problem_for(problem));
    int32_t outcome = anticlust_result_outcome(result);
    if (!has_partition(result)) {
        int64_t valid = enumerate(problem).valid;
        REQUIRE_OF(problem, outcome == ANTICLUST_IMPOSSIBLE && valid == 0,
                   "the outcome is %d, with %ld valid partitions", outcome, (long)valid);
        require_a_true_conflict(problem, result);
        return result;
    }
    const puzzle *rivals = rivals_of(problem, result);
    truth found = enumerate_up_to(rivals, knee_labels(result));
    require_sound_points(rivals, result);
    require_bounds_above(rivals, result, found.greatest);
    for (int32_t t = 0; t < problem->term_count; t++)
        require_a_true_term_bound(rivals, result, t);
    bool left_shares = has_shares(problem) && rivals == problem;
    if (outcome == ANTICLUST_OPTIMAL || (demanded >= THE_BEST && !left_shares)) {
        /* A partition that is better on one wish may be worse on a later one. */
        truth best = problem->term_count ? enumerate(rivals) : found;
        require_the_best(rivals, result, &best);
    }
    REQUIRE_OF(problem, outcome == ANTICLUST_OPTIMAL || demanded < A_PROOF || left_shares,
               "outcome %d is no proof", outcome);
    return result;
}

static void require_findings_for_broken_rules(const puzzle *problem, const anticlust_result *result,
                                              const int32_t *labels)
{
    bool named[MOST_RULES + 1] = {false};
    for (int32_t f = 0; f < anticlust_result_findings(result); f++)
        named[1 + anticlust_result_finding_rule(result, f)] = true;
    REQUIRE_OF(problem, named[0] || keeps_sizes(problem, labels), "no size in: %s",
               findings_of(result));
    for (int32_t r = 0; r < problem->rule_count; r++)
        REQUIRE_OF(problem, named[1 + r] != keeps_rule(problem, &problem->rules[r], labels),
                   "rule %d is misjudged in: %s", r, findings_of(result));
}

void score_and_compare(const puzzle *problem)
{
    anticlust_problem *handle = problem_for(problem);
    for (int32_t attempt = 0; attempt < 12; attempt++) {
        int32_t *labels = random_partition(problem);
        if (attempt % 3 == 0)
            labels[0] = random_between(-problem->subset, problem->groups - 1);
        anticlust_result *result = score(handle, labels);
        REQUIRE_OF(problem, has_partition(result) == is_valid(problem, labels),
                   "the outcome is %d: %s", anticlust_result_outcome(result), findings_of(result));
        ck_assert_int_eq(anticlust_result_stop(result), ANTICLUST_STOP_SCORED);
        REQUIRE_SAME(anticlust_result_labels(result, 0), labels, problem->items);
        require_true_values(problem, result, 0);
        if (!has_partition(result)) {
            require_findings_for_broken_rules(problem, result, labels);
            continue;
        }
        require_sound_points(problem, result);
        if (attempt % 4 == 1)
            require_bounds_above(
                problem, result,
                enumerate_up_to(at_the_sizes_of(problem, labels), labels).greatest);
    }
}
