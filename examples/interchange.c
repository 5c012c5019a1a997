/* A search of your own from two parts, the interchange and the archive: slide the weight from
 * dispersion to diversity, and start each step where the last one ended. The data is synthetic. */
#include <anticlust.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ITEMS = 60, COLUMNS = 3, GROUPS = 10 };

static anticlust_context *context;

static void check(anticlust_status status)
{
    if (status != ANTICLUST_OK) {
        fprintf(stderr, "%s\n", anticlust_message(context));
        exit(EXIT_FAILURE);
    }
}

static void slide_weight(const anticlust_distance *distance, anticlust_archive *archive)
{
    int32_t labels[ITEMS];
    for (int32_t item = 0; item < ITEMS; item++)
        labels[item] = item % GROUPS;
    anticlust_shuffle(1, 0, ITEMS, labels);

    double start[2];
    check(anticlust_evaluate(context, distance, GROUPS, labels, &start[0], NULL, &start[1]));
    printf("weight  diversity  dispersion  points  hypervolume\n");
    printf(" start  %9.2f  %10.3f\n", start[0], start[1]);

    for (int32_t step = 0; step <= 4; step++) {
        double weight = step / 4.0, diversity, dispersion, hypervolume;
        check(anticlust_interchange(context, distance, GROUPS, labels, weight, archive));
        check(anticlust_evaluate(context, distance, GROUPS, labels, &diversity, NULL, &dispersion));
        check(anticlust_archive_hypervolume(context, archive, start, &hypervolume));
        printf("%6g  %9.2f  %10.3f  %6d  %11.3f\n", weight, diversity, dispersion,
               anticlust_archive_size(archive), hypervolume);
    }
}

int main(void)
{
    double values[ITEMS * COLUMNS];
    for (int32_t cell = 0; cell < ITEMS * COLUMNS; cell++)
        values[cell] = sin(cell * cell);

    context = anticlust_context_new();
    anticlust_distance *distance;
    anticlust_archive *archive;
    check(anticlust_set_option(context, "distance", "euclidean"));
    check(anticlust_distance_from_array(context, ITEMS, COLUMNS, values, &distance));
    check(anticlust_distance_store(context, distance));
    check(anticlust_archive_new(context, 2, ITEMS, &archive));

    slide_weight(distance, archive);

    anticlust_archive_free(archive);
    anticlust_distance_free(distance);
    anticlust_context_free(context);
    return EXIT_SUCCESS;
}
