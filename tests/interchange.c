/* The tuned interchange and MBPI against versions that recompute everything for every swap. */
#include "plain/front.h"
#include "plain/objectives.h"
#include "suites.h"

static const double WEIGHTS[] = {0, 0x1p-20, 0x1p-10, 0.125, 0.5, 1 - 0x1p-7, 1};

/* Whole distances and weights that are powers of two keep the plain arithmetic exact. */
typedef struct {
    int32_t items, groups, *sizes;
    double *matrix, weight;
    bool averaged;
} instance;

static instance random_instance(int32_t most_items)
{
    instance problem = {.items = random_between(2, most_items)};
    int32_t most_groups = random_chance(0.2) ? problem.items : 1 + problem.items / 4;
    problem.groups = random_between(1, most_groups);
    problem.sizes = random_sizes(problem.items, problem.groups);
    problem.matrix = random_matrix(problem.items, random_between(0, 1),
                                   (int32_t[]){2, 9, 60, 5000}[random_between(0, 3)]);
    problem.weight = WEIGHTS[random_between(0, COUNT(WEIGHTS) - 1)];
    return problem;
}

static double offer(const instance *problem, const int32_t *labels, int64_t origin,
                    plain_front *front)
{
    plain_values values = plain_evaluate(problem->items, problem->matrix, labels);
    double diversity = problem->averaged ? values.average_diversity : values.diversity;
    plain_insert(front, (plain_point){{diversity, values.dispersion}, origin, labels});
    double dispersion = isinf(values.dispersion) ? 0 : values.dispersion;
    return problem->weight * diversity + (1 - problem->weight) * dispersion;
}

static void swap(int32_t *labels, int32_t u, int32_t v)
{
    int32_t label = labels[u];
    labels[u] = labels[v];
    labels[v] = label;
}

static void plain_interchange(const instance *problem, int32_t *labels, int64_t origin,
                              plain_front *front)
{
    double best = offer(problem, labels, origin, front), before;
    do {
        before = best;
        for (int32_t u = 0; u < problem->items; u++)
            for (int32_t v = u + 1; v < problem->items; v++) {
                if (labels[u] == labels[v])
                    continue;
                swap(labels, u, v);
                double value = offer(problem, labels, origin, front);
                if (value > best * (1 + 1e-13))
                    best = value;
                else
                    swap(labels, u, v);
            }
    } while (best > before);
}

static int32_t *start_of(const instance *problem, int32_t seed, int32_t restart)
{
    int32_t *labels = labels_in_order(problem->groups, problem->sizes);
    anticlust_shuffle(seed, restart, problem->items, labels);
    return labels;
}

static anticlust_archive *mbpi(const instance *problem, int32_t restarts)
{
    anticlust_archive *archive;
    OK(anticlust_mbpi(context, problem->items, problem->matrix, problem->groups, problem->sizes,
                      restarts, &archive));
    return own_archive(archive);
}

START_TEST(the_interchange_equals_the_plain_one)
{
    seed_random(_i);
    instance problem = random_instance(_i % 10 ? 30 : 70);
    int32_t n = problem.items, *expected = start_of(&problem, _i, 0);
    plain_front front = new_plain_front(2, n);
    plain_interchange(&problem, expected, 0, &front);
    anticlust_distance *distance = distance_of_matrix(n, problem.matrix);
    set_options("diversity=sum");
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration += 3) {
        if (!use_configuration(configuration))
            continue;
        int32_t *labels = start_of(&problem, _i, 0), *unrecorded = start_of(&problem, _i, 0);
        anticlust_archive *archive = new_archive(2, n);
        OK(anticlust_interchange(context, distance, problem.groups, labels, problem.weight,
                                 archive));
        OK(anticlust_interchange(context, distance, problem.groups, unrecorded, problem.weight,
                                 NULL));
        REQUIRE_SAME(labels, expected, n);
        REQUIRE_SAME(unrecorded, expected, n);
        require_same_archive(archive, &front);
    }
}

START_TEST(with_unequal_sizes_it_raises_the_average_diversity)
{
    seed_random(_i);
    int32_t sizes[] = {4, 1, 8, 2, 8}, n = 23;
    instance problem = {n, 5, sizes, random_matrix(n, 1, 40), WEIGHTS[_i % COUNT(WEIGHTS)], true};
    int32_t *labels = start_of(&problem, _i, 0), *expected = start_of(&problem, _i, 0);
    plain_front front = new_plain_front(2, n);
    plain_interchange(&problem, expected, 0, &front);
    anticlust_archive *archive = new_archive(2, n);
    OK(anticlust_interchange(context, distance_of_matrix(n, problem.matrix), 5, labels,
                             problem.weight, archive));
    REQUIRE_SAME(labels, expected, n);
    require_same_archive(archive, &front);
}

START_TEST(mbpi_equals_the_plain_one)
{
    seed_random(_i);
    instance problem = random_instance(26);
    int32_t restarts = random_between(1, 12);
    plain_front front = new_plain_front(2, problem.items);
    for (int32_t restart = 0; restart < restarts; restart++)
        plain_interchange(&problem, start_of(&problem, _i, restart), restart, &front);
    set_options("seed=%d weights=%.17g", _i, problem.weight);
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration++)
        if (use_configuration(configuration))
            require_same_archive(mbpi(&problem, restarts), &front);
}

static instance real_instance(void)
{
    static int32_t sizes[] = {30, 10, 20, 25, 5};
    set_options("distance=euclidean");
    return (instance){90, 5,    sizes, matrix_of(distance_of_array(90, 3, random_reals(270))),
                      0,  false};
}

START_TEST(mbpi_depends_on_the_seed_alone)
{
    seed_random(_i);
    instance problem = real_instance();
    anticlust_archive *first = mbpi(&problem, 40);
    for (int32_t configuration = 0; configuration < CONFIGURATIONS; configuration++)
        if (use_configuration(configuration))
            require_equal_archives(mbpi(&problem, 40), first, 2, problem.items);
    set_options("weights=1e-6,1e-5,1e-4,0.001,0.01,0.1,0.5,0.99,0.999,0.999999");
    require_equal_archives(mbpi(&problem, 40), first, 2, problem.items);
    const int32_t *by_seed_1 = anticlust_archive_labels(mbpi(&problem, 1), 0);
    set_options("seed=2");
    const int32_t *by_seed_2 = anticlust_archive_labels(mbpi(&problem, 1), 0);
    ck_assert(!same_bytes(by_seed_1, by_seed_2, problem.items * sizeof(int32_t)));
}

START_TEST(merged_shards_equal_the_single_run)
{
    seed_random(_i);
    instance problem = _i % 2 ? real_instance() : random_instance(40);
    int32_t shards = random_between(2, 7), restarts = random_between(shards, 30);
    anticlust_archive *whole = mbpi(&problem, restarts), *merged = new_archive(2, problem.items);
    for (int32_t shard = shards; shard >= 1; shard--) {
        set_options("shard=%d/%d", shard, shards);
        OK(anticlust_archive_merge(context, merged, mbpi(&problem, restarts)));
    }
    require_equal_archives(merged, whole, 2, problem.items);
}

Suite *interchange_suite(void)
{
    Suite *suite = suite_create("interchange");
    TCase *tests = add_case(suite, "interchange");
    add_seeded_test(tests, the_interchange_equals_the_plain_one, 100);
    add_seeded_test(tests, with_unequal_sizes_it_raises_the_average_diversity, 21);
    tests = add_threaded_case(suite, "mbpi");
    add_seeded_test(tests, mbpi_equals_the_plain_one, 30);
    add_seeded_test(tests, mbpi_depends_on_the_seed_alone, 2);
    add_seeded_test(tests, merged_shards_equal_the_single_run, 12);
    return suite;
}
