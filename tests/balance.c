/* Balance statistics against their definitions. */
#include "suites.h"

DEFINE_OWN(balance)

enum { LEVELS = 4 };

typedef struct {
    int32_t items, groups;
    int32_t *labels;
    double *values;
    anticlust_balance *balance;
} example;

static anticlust_balance *new_balance(int32_t items, int32_t groups, const int32_t *labels)
{
    anticlust_balance *balance;
    OK(anticlust_balance_new(context, items, groups, labels, &balance));
    return own_balance(balance);
}

/* Small enough for empty groups, and with rows left out and cells missing. */
static example random_example(int32_t seed, bool categories)
{
    seed_random(seed);
    example made = {.items = random_between(1, 40), .groups = random_between(1, 7)};
    made.labels = SCRATCH(int32_t, made.items);
    made.values = categories || seed % 2 ? random_integers(made.items, 0, LEVELS - 1)
                                         : random_reals(made.items);
    for (int32_t i = 0; i < made.items; i++) {
        made.labels[i] = random_between(-1, made.groups - 1);
        made.values[i] = random_chance(0.2) ? NAN : made.values[i];
    }
    made.balance = new_balance(made.items, made.groups, made.labels);
    return made;
}

typedef struct {
    int32_t size, count;
    double *sorted; /* the cells that are present */
    double mean, squares;
} sample;

static int rising(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static sample sample_of(const example *of, const double *values, int32_t group)
{
    sample found = {.sorted = SCRATCH(double, of->items)};
    for (int32_t i = 0; i < of->items; i++) {
        if (group == of->groups ? of->labels[i] < 0 : of->labels[i] != group)
            continue;
        found.size++;
        if (!isnan(values[i]))
            found.sorted[found.count++] = values[i];
    }
    qsort(found.sorted, (size_t)found.count, sizeof(double), rising);
    for (int32_t i = 0; i < found.count; i++)
        found.mean += found.sorted[i];
    found.mean = found.count ? found.mean / found.count : NAN;
    for (int32_t i = 0; i < found.count; i++)
        found.squares += pow(found.sorted[i] - found.mean, 2);
    return found;
}

static double *statistic(const example *of, int32_t which)
{
    double *figures = SCRATCH(double, of->groups + 1);
    OK(anticlust_balance_statistic(context, of->balance, of->values, which, figures));
    return figures;
}

START_TEST(sizes_means_and_spreads)
{
    example made = random_example(_i, false);
    const double *missing = statistic(&made, ANTICLUST_STATISTIC_MISSING);
    const double *means = statistic(&made, ANTICLUST_STATISTIC_MEAN);
    const double *sds = statistic(&made, ANTICLUST_STATISTIC_SD);
    for (int32_t g = 0; g <= made.groups; g++) {
        sample plain = sample_of(&made, made.values, g);
        ck_assert_int_eq(anticlust_balance_size(made.balance, g), plain.size);
        REQUIRE_CLOSE(missing[g], plain.size - plain.count);
        REQUIRE_CLOSE(means[g], plain.mean);
        REQUIRE_CLOSE(sds[g], plain.count > 1 ? sqrt(plain.squares / (plain.count - 1)) : NAN);
    }
}

static double plain_quantile(sample of, double share)
{
    if (of.count == 0)
        return NAN;
    double position = share * (of.count - 1), part = position - floor(position);
    return (1 - part) * of.sorted[(int)floor(position)] + part * of.sorted[(int)ceil(position)];
}

START_TEST(quantiles)
{
    example made = random_example(_i, false);
    const double shares[] = {0.5, 1, 0, 0.25, random_real()};
    double *found = SCRATCH(double, (made.groups + 1) * COUNT(shares));
    OK(anticlust_balance_quantiles(context, made.balance, made.values, COUNT(shares), shares,
                                   found));
    for (int32_t g = 0; g <= made.groups; g++)
        for (int32_t q = 0; q < COUNT(shares); q++)
            REQUIRE_CLOSE(*found++, plain_quantile(sample_of(&made, made.values, g), shares[q]));
}

START_TEST(counts)
{
    example made = random_example(_i, true);
    int32_t found[8 * LEVELS], expected[8 * LEVELS] = {0};
    memset(found, -1, sizeof found);
    for (int32_t i = 0; i < made.items; i++)
        if (made.labels[i] >= 0 && !isnan(made.values[i])) {
            expected[made.labels[i] * LEVELS + (int32_t)made.values[i]]++;
            expected[made.groups * LEVELS + (int32_t)made.values[i]]++;
        }
    OK(anticlust_balance_counts(context, made.balance, made.values, LEVELS, found));
    REQUIRE_SAME(found, expected, (made.groups + 1) * LEVELS);
}

typedef enum { NUMBERS, CATEGORIES, MISSING, VIEWS } view;

/* The numbers themselves, or an indicator of one level or of being missing. */
static const double *numbers_in(const example *of, view seen, int32_t level)
{
    double *numbers = SCRATCH_COPY(double, of->values, of->items);
    for (int32_t i = 0; i < of->items; i++)
        if (seen == MISSING)
            numbers[i] = isnan(numbers[i]) ? 1 : 0;
        else if (seen == CATEGORIES && !isnan(numbers[i]))
            numbers[i] = numbers[i] == level;
    return numbers;
}

START_TEST(imbalance_is_what_the_groups_explain)
{
    view seen = (view)(_i % VIEWS);
    example made = random_example(_i, seen == CATEGORIES);
    double within = 0, total = 0, groups = 0, cells = 0, share, expected;
    for (int32_t level = 0; level < (seen == CATEGORIES ? LEVELS : 1); level++) {
        const double *numbers = numbers_in(&made, seen, level);
        total += sample_of(&made, numbers, made.groups).squares;
        groups = cells = 0;
        for (int32_t g = 0; g < made.groups; g++) {
            sample plain = sample_of(&made, numbers, g);
            within += plain.squares;
            groups += plain.count > 0;
            cells += plain.count;
        }
    }
    OK(anticlust_balance_imbalance(
        context, made.balance, made.values, seen == CATEGORIES ? LEVELS : 0,
        seen == MISSING ? ANTICLUST_ASPECT_MISSING : ANTICLUST_ASPECT_VALUES, &share, &expected));
    REQUIRE_WITHIN(1 + share, total > 0 ? 2 - within / total : NAN, 1e-10);
    REQUIRE_CLOSE(expected, total > 0 ? (groups - 1) / (cells - 1) : NAN);
}

START_TEST(the_expected_imbalance_is_the_mean_over_all_splits)
{
    const double values[] = {3, 1, 4, 1, 5, 9, 2};
    double sum = 0, splits = 0, share, expected = NAN;
    for (uint32_t bits = 0; bits < 1 << COUNT(values); bits++) {
        if (__builtin_popcount(bits) != 3)
            continue;
        int32_t labels[COUNT(values)];
        for (int32_t i = 0; i < COUNT(values); i++)
            labels[i] = bits >> i & 1;
        OK(anticlust_balance_imbalance(context, new_balance(COUNT(values), 2, labels), values, 0,
                                       ANTICLUST_ASPECT_VALUES, &share, &expected));
        sum += share;
        splits++;
    }
    REQUIRE_CLOSE(sum / splits, expected);
}

START_TEST(a_large_offset_costs_no_digits)
{
    const double values[] = {1e15, 1e15 + 1, 1e15 + 2, 1e15 + 3};
    const anticlust_balance *balance = new_balance(4, 2, (int32_t[]){0, 0, 1, 1});
    double sds[3], share;
    OK(anticlust_balance_statistic(context, balance, values, ANTICLUST_STATISTIC_SD, sds));
    OK(anticlust_balance_imbalance(NULL, balance, values, 0, ANTICLUST_ASPECT_VALUES, &share,
                                   NULL));
    REQUIRE_CLOSE(sds[1], sqrt(0.5));
    REQUIRE_CLOSE(share, 0.8);
}

START_TEST(bad_arguments_are_refused)
{
    const int32_t labels[] = {0, 1};
    const double good[] = {0, 1};
    anticlust_balance *balance = new_balance(2, 2, labels), *none;
    double out[3];
    int32_t counted[6];
    REFUSED(anticlust_balance_new(context, 0, 2, labels, &none), ARGUMENT, "0 rows");
    REFUSED(anticlust_balance_new(context, 2, 1, labels, &none), ARGUMENT, "row 2|label 1");
    REFUSED(anticlust_balance_new(context, 2, 2, NULL, &none), ARGUMENT, "'labels'");
    REFUSED(anticlust_balance_statistic(context, NULL, good, 0, out), ARGUMENT, "'balance'");
    REFUSED(anticlust_balance_statistic(context, balance, NULL, 0, out), ARGUMENT, "'values'");
    REFUSED(anticlust_balance_statistic(context, balance, good, 0, NULL), ARGUMENT, "'figures'");
    REFUSED(anticlust_balance_statistic(context, balance, good, 99, out), ARGUMENT, "statistic");
    REFUSED(anticlust_balance_statistic(context, balance, (double[]){0, INFINITY}, 0, out), DATA,
            "row 2|finite");
    REFUSED(anticlust_balance_quantiles(context, balance, good, 0, good, out), ARGUMENT, "shares");
    REFUSED(anticlust_balance_quantiles(context, balance, good, 1, (double[]){NAN}, out), ARGUMENT,
            "from 0 to 1");
    REFUSED(anticlust_balance_counts(context, balance, good, 0, counted), ARGUMENT, "0 levels");
    REFUSED(anticlust_balance_counts(context, balance, good, 1, counted), DATA, "row 2|0 to 0");
    REFUSED(anticlust_balance_counts(context, balance, (double[]){0.5, 1}, 2, counted), DATA,
            "row 1|whole");
    REFUSED(anticlust_balance_imbalance(context, balance, good, -1, 0, out, out), ARGUMENT,
            "-1 levels");
    REFUSED(anticlust_balance_imbalance(context, balance, good, 0, 99, out, out), ARGUMENT,
            "aspect");
    ck_assert(!anticlust_balance_size(balance, -1) && !anticlust_balance_size(balance, 3));
    ck_assert(!anticlust_balance_size(NULL, 0) && !none);
    anticlust_balance_free(NULL);
}

Suite *balance_suite(void)
{
    Suite *suite = suite_create("balance");
    TCase *tests = add_case(suite, "balance");
    add_seeded_test(tests, sizes_means_and_spreads, 30);
    add_seeded_test(tests, quantiles, 30);
    add_seeded_test(tests, counts, 20);
    add_seeded_test(tests, imbalance_is_what_the_groups_explain, 60);
    tcase_add_test(tests, the_expected_imbalance_is_the_mean_over_all_splits);
    tcase_add_test(tests, a_large_offset_costs_no_digits);
    tcase_add_test(tests, bad_arguments_are_refused);
    return suite;
}
