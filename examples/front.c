/* A matrix in, a front out: every best trade-off between diversity and dispersion that MBPI finds
 * for twelve synthetic points on a map, in three groups of four. */
#include <anticlust.h>
#include <math.h>
#include <stdio.h>

enum { ITEMS = 12, GROUPS = 3, RESTARTS = 200 };

static const double X[ITEMS] = {12, 85, 43, 67, 5, 91, 38, 59, 24, 76, 50, 17};
static const double Y[ITEMS] = {70, 22, 48, 90, 15, 64, 81, 9, 33, 41, 57, 95};

static void print_front(const anticlust_archive *front)
{
    printf("diversity  dispersion  groups\n");
    for (int32_t point = 0; point < anticlust_archive_size(front); point++) {
        const double *values = anticlust_archive_values(front, point);
        const int32_t *labels = anticlust_archive_labels(front, point);
        printf("%9.1f  %10.1f  ", values[0], values[1]);
        for (int32_t item = 0; item < ITEMS; item++)
            putchar('A' + labels[item]);
        puts(point == anticlust_archive_knee(front) ? "  <- the knee" : "");
    }
}

int main(void)
{
    double matrix[ITEMS * ITEMS];
    for (int32_t i = 0; i < ITEMS; i++)
        for (int32_t j = 0; j < ITEMS; j++)
            matrix[i * ITEMS + j] = hypot(X[i] - X[j], Y[i] - Y[j]);

    const int32_t sizes[GROUPS] = {4, 4, 4};
    anticlust_context *context = anticlust_context_new();
    anticlust_archive *front;
    anticlust_status status =
        anticlust_mbpi(context, ITEMS, matrix, GROUPS, sizes, RESTARTS, &front);
    if (status == ANTICLUST_OK)
        print_front(front);
    else
        fprintf(stderr, "%s\n", anticlust_message(context));

    anticlust_archive_free(front);
    anticlust_context_free(context);
    return status;
}
