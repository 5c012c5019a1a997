/* Two synthetic runs of an optimiser on f(x) = sin(12 pi x) - 0.1 x, whose six peaks fall to the
 * right. Run B holds all of A's points and more. Top-k diversity marks B down for having found
 * them; the size of the largest diverse subset cannot fall. */
#include <anticlust.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS_IN_A = 5, POINTS_IN_B = 12, TOP = 5 };

static const double CUTOFF = 0.9, RADIUS = 0.05;

/* Run A is the first five. */
static const double X[POINTS_IN_B] = {0.035, 0.215, 0.382, 0.55,  0.7,  0.04,
                                      0.045, 0.21,  0.205, 0.377, 0.54, 0.71};

typedef struct {
    double average, diversity;
    int32_t size, bound;
} measures;

static anticlust_status measure(anticlust_context *context, int32_t points, measures *found)
{
    double scores[POINTS_IN_B];
    for (int32_t i = 0; i < points; i++)
        scores[i] = sin(12 * acos(-1) * X[i]) - 0.1 * X[i];

    anticlust_distance *distance = NULL;
    anticlust_subset *subset = NULL;
    anticlust_status status = anticlust_distance_from_array(context, points, 1, X, &distance);
    if (status == ANTICLUST_OK)
        status = anticlust_top(context, distance, scores, TOP, NULL, NULL, &found->average,
                               &found->diversity);
    if (status == ANTICLUST_OK)
        status = anticlust_diverse(context, distance, scores, CUTOFF, RADIUS, 0, NULL, &subset);
    found->size = anticlust_subset_size(subset);
    found->bound = anticlust_subset_bound(subset);
    anticlust_subset_free(subset);
    anticlust_distance_free(distance);
    return status;
}

static void print_run(const char *name, const measures *found)
{
    printf("%-3s %13.7f %15.3f %11d%s\n", name, found->average, found->diversity, found->size,
           found->size == found->bound ? " (proved)" : "");
}

int main(void)
{
    anticlust_context *context = anticlust_context_new();
    measures a, b;
    if (!context || anticlust_set_option(context, "distance", "euclidean") != ANTICLUST_OK ||
        measure(context, POINTS_IN_A, &a) != ANTICLUST_OK ||
        measure(context, POINTS_IN_B, &b) != ANTICLUST_OK) {
        fprintf(stderr, "%s\n", context ? anticlust_message(context) : "out of memory");
        anticlust_context_free(context);
        return EXIT_FAILURE;
    }
    anticlust_context_free(context);

    puts("run top-5 average top-5 diversity subset size");
    print_run("A", &a);
    print_run("B", &b);
    return b.diversity < a.diversity && b.size > a.size ? EXIT_SUCCESS : EXIT_FAILURE;
}
