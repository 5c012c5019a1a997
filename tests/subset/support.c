#include "support.h"

anticlust_subset *diverse(const anticlust_distance *distance, const double *scores, double cutoff,
                          double radius)
{
    anticlust_subset *subset;
    OK(anticlust_diverse(context, distance, scores, cutoff, radius, 0, NULL, &subset));
    return own_subset(subset);
}

anticlust_subset *spread(const anticlust_distance *distance, int32_t count)
{
    anticlust_subset *subset;
    OK(anticlust_spread(context, distance, NULL, 0, count, &subset));
    return own_subset(subset);
}

anticlust_distance *distance_of_bits(int32_t items, int32_t bytes, const uint8_t *bits)
{
    anticlust_distance *distance;
    OK(anticlust_distance_from_bits(context, items, bytes, bits, &distance));
    return own_distance(distance);
}

anticlust_distance *euclidean_of(int32_t rows, int32_t columns, const double *values)
{
    set_options("distance=euclidean");
    return distance_of_array(rows, columns, values);
}

__extension__ typedef unsigned __int128 item_set;

static int32_t size_of(item_set set)
{
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

static int32_t largest_within(const item_set *close, item_set open)
{
    int32_t busiest = -1, most = 0;
    for (int32_t i = 0; i < 128 && open >> i; i++) {
        int32_t neighbours = open >> i & 1 ? size_of(close[i] & open) - 1 : -1;
        /* Taking an item with at most one neighbour never loses. */
        if (neighbours == 0 || neighbours == 1)
            return 1 + largest_within(close, open & ~close[i]);
        if (neighbours > most) {
            most = neighbours;
            busiest = i;
        }
    }
    if (busiest < 0)
        return 0;
    int32_t with = 1 + largest_within(close, open & ~close[busiest]);
    int32_t without = largest_within(close, open & ~((item_set)1 << busiest));
    return with > without ? with : without;
}

int32_t plain_largest(int32_t items, const double *matrix, double limit, const bool *allowed)
{
    item_set close[128] = {0}, open = 0;
    for (int32_t i = 0; i < items; i++) {
        open |= (item_set)(!allowed || allowed[i]) << i;
        for (int32_t j = 0; j < items; j++)
            close[i] |= (item_set)(i == j || matrix[i * items + j] < limit) << j;
    }
    return largest_within(close, open);
}

double smallest_distance(const anticlust_subset *subset, int32_t items, const double *matrix)
{
    const int32_t *chosen = anticlust_subset_items(subset);
    double least = INFINITY;
    for (int32_t i = 0; i < anticlust_subset_size(subset); i++)
        for (int32_t j = 0; j < i; j++) {
            REQUIRE(chosen[j] < chosen[i], "item %d comes before %d", chosen[j], chosen[i]);
            least = fmin(least, matrix[(size_t)chosen[i] * items + chosen[j]]);
        }
    return least;
}

int main(void)
{
    Suite *suites[] = {answers_suite(), properties_suite(), methods_suite(), limits_suite()};
    return run_suites(suites, COUNT(suites));
}
