/* The library's parts one at a time. Through the public calls, annealing finds the best subset of a
 * small graph at once, which would hide an exact search that lowers its bound too far. */
#include "subset/close.h"
#include "subset/relaxation.h"
#include "subset/subset.h"

#include "plain/table.h"
#include "support.h"

typedef struct {
    ac_run run;
    ac_pool pool;
    ac_sorted_items sorted;
    ac_close_graph graph;
    double largest;
} fixture;

static void release_fixture(void *handle)
{
    ac_pool_free(&((fixture *)handle)->pool);
    free(handle);
}

static fixture *graph_of(const anticlust_distance *distance, double radius)
{
    fixture *self = own(calloc(1, sizeof *self), release_fixture);
    ac_run_begin(&self->run, context);
    int32_t n = distance->items;
    OK(ac_sort_items(&self->run, distance, random_order(n), n, &self->pool, &self->sorted));
    ac_budget budget = ac_budget_of(&self->run, INFINITY);
    OK(ac_find_close_pairs(&self->sorted, &(ac_closeness){radius, 0, 0}, &budget, &self->pool,
                           &self->graph, &self->largest));
    return self;
}

static void require_graph_of_matrix(const anticlust_distance *distance)
{
    int32_t n = distance->items;
    const double *matrix = matrix_of(distance);
    double radius = INFINITY, largest = 0;
    for (int32_t draws = 1 << random_between(0, 6); draws > 0; draws--)
        radius = fmin(radius, matrix[random_between(0, n * n - 1)]);
    fixture *built = graph_of(distance, radius);
    for (int32_t v = 0; v < n; v++) {
        uint64_t *set = SCRATCH(uint64_t, built->graph.words);
        int32_t last = -1;
        for (ac_row row = ac_row_of(&built->graph, v); row.at < row.end; last = row.at++->word) {
            REQUIRE(row.at->word > last && row.at->bits, "row %d is out of order", v);
            set[row.at->word] = row.at->bits;
        }
        for (int32_t u = 0; u < n; u++) {
            double value = matrix[built->sorted.items[v] * n + built->sorted.items[u]];
            REQUIRE(ac_has(set, u) == (u == v || value < radius), "%d and %d are misjudged", u, v);
            largest = value < radius ? fmax(largest, value) : largest;
        }
    }
    ck_assert_double_eq(built->largest, largest);
}

START_TEST(the_graph_has_exactly_the_pairs_below_the_radius)
{
    seed_random(_i);
    use_configuration(_i % CONFIGURATIONS);
    plain_table table =
        random_table((metric)(_i % METRICS), random_between(1, 700), random_between(1, 6));
    require_graph_of_matrix(distance_for(&table));
}

START_TEST(so_has_the_graph_of_fingerprints_from_empty_to_full)
{
    seed_random(_i);
    use_configuration(_i % CONFIGURATIONS);
    int32_t n = random_between(1, 900), bytes = random_between(1, _i % 2 ? 6 : 80);
    uint8_t *bits = SCRATCH(uint8_t, n * bytes);
    for (int32_t i = 0; i < n; i++) {
        double density = 1.2 * pow(random_real(), 1 + _i % 3) - 0.05;
        for (int32_t bit = 0; bit < 8 * bytes; bit++)
            bits[i * bytes + bit / 8] |= (uint8_t)(random_chance(density) << bit % 8);
    }
    require_graph_of_matrix(distance_of_bits(n, bytes, bits));
}

/* Random or geometric, and mostly too large to be solved as a small component. */
static fixture *hard_graph(int32_t seed, int32_t *largest)
{
    seed_random(seed);
    int32_t n = seed % 4 ? random_between(66, 90) : random_between(2, 65);
    anticlust_distance *distance = seed % 2 ? distance_of_matrix(n, random_matrix(n, 0, 99))
                                            : euclidean_of(n, 6, random_reals(6L * n));
    double radius = seed % 2 ? random_between(5, 60) : 0.6 + 0.4 * random_real();
    *largest = plain_largest(n, matrix_of(distance), radius, NULL);
    return graph_of(distance, radius);
}

static ac_standing nothing_known(const fixture *built)
{
    return (ac_standing){SCRATCH(uint64_t, built->graph.words), 0, built->graph.vertices};
}

static void require_sound(const fixture *built, const ac_standing *standing, int32_t largest)
{
    const ac_close_graph *graph = &built->graph;
    ck_assert_int_ge(standing->bound, largest);
    ck_assert_int_eq(ac_set_size(standing->chosen, graph->words), standing->size);
    for (int32_t v = -1, found[2]; (v = ac_next(standing->chosen, graph->words, v + 1)) >= 0;)
        REQUIRE(ac_row_find(ac_row_of(graph, v), standing->chosen, 2, found) == 1,
                "vertex %d has a chosen neighbour", v);
}

START_TEST(each_exact_search_is_sound_wherever_its_budget_ends_and_exact_at_last)
{
    int32_t largest;
    fixture *built = hard_graph(_i / 2, &largest);
    const ac_close_graph *graph = &built->graph;
    ac_standing standing = nothing_known(built);
    ac_relaxation root = {0};
    ac_bookmark bookmark = {0};
    for (int64_t work = 1000; standing.size < standing.bound; work += work / 2) {
        ac_budget budget = ac_budget_of(&built->run, (double)work);
        OK(_i % 2
               ? ac_branch_on_relaxation(graph, &root, &budget, &standing)
               : ac_branch_on_covers(graph, NULL, graph->vertices, &bookmark, &budget, &standing));
        require_sound(built, &standing, largest);
    }
    ac_relaxation_free(&root);
    ck_assert_int_eq(standing.size, largest);
}

START_TEST(the_whole_search_is_sound_wherever_its_budget_ends)
{
    int32_t largest;
    fixture *built = hard_graph(_i, &largest);
    ac_standing standing = nothing_known(built);
    for (int64_t work = 1; standing.size < standing.bound; work *= 3) {
        int32_t before = standing.size;
        ac_budget budget = ac_budget_of(&built->run, (double)work);
        OK(ac_largest_independent(&built->graph, 0, &budget, &standing));
        require_sound(built, &standing, largest);
        ck_assert_int_ge(standing.size, before);
    }
}

START_TEST(annealing_alone_finds_a_largest_set)
{
    int32_t largest;
    fixture *built = hard_graph(_i, &largest);
    ac_standing standing = nothing_known(built);
    standing.bound = largest;
    for (uint64_t run = 0; run < 20 && standing.size < largest; run++) {
        ac_budget budget = ac_budget_of(&built->run, 5e6);
        OK(ac_anneal_independent(&built->graph, (ac_random){run}, &budget, &standing));
        require_sound(built, &standing, largest);
    }
    ck_assert_int_eq(standing.size, largest);
}

static anticlust_subset with_little_work(const ac_candidates *among, bool spreading, double work)
{
    ac_run run;
    ac_run_begin(&run, context);
    anticlust_subset subset = {.items = SCRATCH(int32_t, among->count), .radius = 0.3};
    OK(spreading ? ac_spread_subset(&run, among, 6, work, &subset)
                 : ac_diverse_subset(&run, among, 0, NULL, work, &subset));
    return subset;
}

START_TEST(an_unproved_radius_bound_is_never_below_the_best_radius)
{
    seed_random(_i);
    int32_t n = _i % 4 ? 200 : 2500;
    set_options("distance=%s", _i % 3 ? "sqeuclidean" : "manhattan");
    ac_candidates among = {distance_of_array(n, 2, random_reals(2L * n)), random_order(n), n};
    anticlust_subset *best = spread(among.distance, 6);
    ck_assert_int_eq(best->stop, ANTICLUST_STOP_PROVED);
    for (int64_t work = 1000; work < 100000000; work *= 5) {
        anticlust_subset early = with_little_work(&among, true, (double)work);
        ck_assert(early.radius <= best->radius && best->radius <= early.radius_bound);
        ck_assert(isfinite(early.radius_bound));
    }
}

START_TEST(an_unproved_result_is_the_same_on_any_number_of_threads)
{
    seed_random(_i);
    enum { ROWS = 5000 };
    int32_t n = _i ? ROWS : ROWS / 5;
    ac_candidates among = {euclidean_of(n, 5, random_reals(5L * n)), random_order(n), n};
    set_options("threads=1");
    anticlust_subset alone = with_little_work(&among, false, 2e7);
    set_options("threads=3");
    anticlust_subset shared = with_little_work(&among, false, 2e7);
    ck_assert_int_lt(alone.size, alone.bound);
    ck_assert(alone.size == shared.size && alone.bound == shared.bound);
    REQUIRE_SAME(alone.items, shared.items, alone.size);
}

Suite *methods_suite(void)
{
    Suite *suite = suite_create("subset methods");
    TCase *tests = add_case(suite, "searches");
    add_seeded_test(tests, each_exact_search_is_sound_wherever_its_budget_ends_and_exact_at_last,
                    32);
    add_seeded_test(tests, the_whole_search_is_sound_wherever_its_budget_ends, 16);
    add_seeded_test(tests, annealing_alone_finds_a_largest_set, 8);
    add_seeded_test(tests, an_unproved_radius_bound_is_never_below_the_best_radius, 4);
    tests = add_threaded_case(suite, "graph");
    add_seeded_test(tests, the_graph_has_exactly_the_pairs_below_the_radius, 32);
    add_seeded_test(tests, so_has_the_graph_of_fingerprints_from_empty_to_full, 18);
    tcase_add_loop_test(tests, an_unproved_result_is_the_same_on_any_number_of_threads, 0, 2);
    return suite;
}
