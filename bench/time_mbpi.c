/* Prints the CPU seconds that MBPI takes on one thread, in equal groups:
 *
 *     time-mbpi textbook|library ITEMS GROUPS RESTARTS < matrix of doubles
 *
 * "textbook" stands in for R anticlust where that is missing. "library" is anticlust_mbpi. */
#include <anticlust.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_ITEMS = 1000 };

/* The items are listed group after group, so exchanging two places swaps two items' groups. */
typedef struct {
    int32_t items, size;
    double matrix[MAX_ITEMS * MAX_ITEMS];
    int32_t order[MAX_ITEMS];
    anticlust_archive *archive;
} search;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "time-mbpi: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

/* Computes both objectives from scratch, offers them to the archive, and returns their mix. */
static double judge(search *s, double weight)
{
    double values[2] = {0, INFINITY};
    for (int32_t u = 0; u < s->items; u++) {
        for (int32_t v = u - u % s->size; v < u; v++) {
            double distance = s->matrix[s->order[u] * s->items + s->order[v]];
            values[0] += distance;
            values[1] = distance < values[1] ? distance : values[1];
        }
    }
    require(!anticlust_archive_insert(NULL, s->archive, values, s->order, 0, NULL), "no memory");
    return weight * values[0] + (1 - weight) * values[1];
}

static void exchange(search *s, int32_t u, int32_t v)
{
    int32_t item = s->order[u];
    s->order[u] = s->order[v];
    s->order[v] = item;
}

static void interchange(search *s, double weight)
{
    for (double best = judge(s, weight), before = -1; best > before;) {
        before = best;
        for (int32_t u = 0; u < s->items; u++) {
            for (int32_t v = u - u % s->size + s->size; v < s->items; v++) {
                exchange(s, u, v);
                double value = judge(s, weight);
                if (value > best * (1 + 1e-12))
                    best = value;
                else
                    exchange(s, u, v);
            }
        }
    }
}

static void textbook_mbpi(search *s, int32_t restarts)
{
    static const double weights[] = {0.5,  1e-6, 0.99,  1e-5,     0.999,
                                     1e-4, 0.1,  0.001, 0.999999, 0.01};
    require(!anticlust_archive_new(NULL, 2, s->items, &s->archive), "no memory");
    for (int32_t item = 0; item < s->items; item++)
        s->order[item] = item;
    for (int32_t restart = 0; restart < restarts; restart++) {
        anticlust_shuffle(1, restart, s->items, s->order);
        interchange(s, weights[restart % (sizeof weights / sizeof *weights)]);
    }
}

static void library_mbpi(search *s, int32_t restarts)
{
    int32_t sizes[MAX_ITEMS], groups = s->items / s->size;
    for (int32_t group = 0; group < groups; group++)
        sizes[group] = s->size;
    anticlust_context *context = anticlust_context_new();
    require(context && !anticlust_set_option(context, "threads", "1"), "no memory");
    anticlust_status status =
        anticlust_mbpi(context, s->items, s->matrix, groups, sizes, restarts, &s->archive);
    require(status == ANTICLUST_OK, anticlust_message(context));
    anticlust_context_free(context);
}

int main(int argc, char **argv)
{
    static search s;
    require(argc == 5, "usage: time-mbpi textbook|library ITEMS GROUPS RESTARTS < matrix");
    long items = strtol(argv[2], NULL, 10), groups = strtol(argv[3], NULL, 10);
    require(groups > 0 && items >= 2 * groups && items <= MAX_ITEMS && items % groups == 0,
            "the items must be at most 1000, and fill equal groups of two or more");
    s.items = (int32_t)items;
    s.size = (int32_t)(items / groups);
    require(fread(s.matrix, sizeof(double) * items, items, stdin) == (size_t)items,
            "the matrix is cut short");

    clock_t start = clock();
    (strcmp(argv[1], "library") ? textbook_mbpi : library_mbpi)(&s, atoi(argv[4]));
    printf("%g\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    anticlust_archive_free(s.archive);
    return EXIT_SUCCESS;
}
