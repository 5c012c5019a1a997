/* MBPI's results for a seed and a count of restarts, which doc/versions.md promises to keep. They
 * were recorded from release 1.0 on synthetic data too narrow for BLAS. Never record them anew. */
#include "plain/results.h"
#include "suites.h"

#include <inttypes.h>

static anticlust_distance *many_ties(int32_t items)
{
    return distance_of_matrix(items, random_matrix(items, 1, 4));
}

static anticlust_distance *duplicate_rows(int32_t items)
{
    return distance_of_array(items, 3, random_integers(3 * items, 0, 2));
}

typedef struct {
    const char *options;
    anticlust_distance *(*data)(int32_t items);
    int32_t items, sizes[MOST_GROUPS];
} trial;

typedef struct {
    int32_t points;
    uint64_t labels, origins; /* hashes over the whole front */
} record;

static const trial TRIALS[] = {
    {"seed=1", random_mixed_rows, 60, {10, 10, 10, 10, 10, 10}},
    {"seed=2 distance=euclidean", random_points, 50, {5, 10, 15, 20}},
    {"seed=3 distance=manhattan diversity=sum", random_points, 50, {1, 9, 15, 25}},
    {"seed=4 weights=0.001,0.5", random_mixed_rows, 60, {8, 8, 8}},
    {"seed=5", many_ties, 24, {4, 4, 4, 4, 4, 4}},
    {"seed=6 distance=manhattan", duplicate_rows, 36, {6, 6, 6, 6, 6, 6}},
    {"seed=7 objective=diversity diversity=average", random_mixed_rows, 150, {50, 50, 50}},
    {"seed=8 objective=dispersion distance=euclidean", random_points, 48, {12, 12, 12, 12}},
    {"seed=9 objective=variance", random_points, 62, {20, 21, 21}},
    {"seed=10 objective=kplus", random_mixed_rows, 60, {15, 15, 15, 15}},
    {"seed=11 objective=kplus", random_points, 60, {10, 10, 10}},
    {"seed=9007199254740992 shard=2/3", random_mixed_rows, 40, {10, 10, 10, 10}},
};

static const record RECORDS[COUNT(TRIALS)] = {
    {22, 0x1566d0590545d513, 0x570d9e2ee7f1228f}, {2, 0x3636528b96c988fb, 0x0824f407b4dfea15},
    {15, 0x33294a6ba95b637f, 0xcef3e709a0d3b3f9}, {16, 0xbe25aa21c0b20815, 0xd87fb86ee795accc},
    {1, 0x24e4ed68c11bd453, 0xaf63bd4c8601b7df},  {1, 0x5359a823eebfdc73, 0xaf63bc4c8601b62c},
    {1, 0xa8803ef31797d749, 0xaf63ba4c8601b2c6},  {1, 0xfa611d883a6fe611, 0xaf63cb4c8601cfa9},
    {1, 0xc752ad31b3b7a4e4, 0xaf63cf4c8601d675},  {1, 0xdd5441ec061ac64d, 0xaf63ba4c8601b2c6},
    {1, 0x77612fea3ca4a3c3, 0xaf63cb4c8601cfa9},  {8, 0x03a4f5c946224b11, 0x66da84e06d343fa3},
};

static anticlust_problem *problem_of(const trial *job)
{
    int32_t groups = 0, placed = 0;
    for (; groups < MOST_GROUPS && job->sizes[groups]; groups++)
        placed += job->sizes[groups];
    anticlust_problem *problem = new_problem(job->data(job->items));
    if (placed < job->items)
        OK(anticlust_problem_allow_subset(context, problem));
    OK(anticlust_problem_set_sizes(context, problem, groups, job->sizes));
    return problem;
}

/* A step of FNV-1a on whole numbers, so that the order of bytes does not matter. */
static uint64_t mix(uint64_t hash, int64_t value)
{
    return (hash ^ (uint64_t)value) * 0x100000001b3u;
}

static record record_of(const anticlust_result *result, int32_t items)
{
    record made = {anticlust_result_points(result), 0xcbf29ce484222325u, 0xcbf29ce484222325u};
    for (int32_t point = 0; point < made.points; point++) {
        for (int32_t i = 0; i < items; i++)
            made.labels = mix(made.labels, anticlust_result_labels(result, point)[i]);
        made.origins = mix(made.origins, anticlust_result_origin(result, point));
    }
    return made;
}

START_TEST(mbpi_gives_what_release_1_0_gave)
{
    const trial *job = &TRIALS[_i];
    seed_random(_i);
    set_options("method=mbpi restarts=30 %s", job->options);
    record now = record_of(solve(problem_of(job)), job->items), then = RECORDS[_i];
    REQUIRE(now.points == then.points && now.labels == then.labels && now.origins == then.origins,
            "%s gives {%d, 0x%016" PRIx64 ", 0x%016" PRIx64 "}", job->options, now.points,
            now.labels, now.origins);
}

Suite *released_suite(void)
{
    Suite *suite = suite_create("released");
    tcase_add_loop_test(add_case(suite, "mbpi"), mbpi_gives_what_release_1_0_gave, 0,
                        COUNT(TRIALS));
    return suite;
}
