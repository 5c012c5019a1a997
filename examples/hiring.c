/* Gives three interviewers, who have time for 3, 4 and 5 applicants, a varied list each. Gower's
 * distance takes the columns as they are: numbers, categories, ranks and gaps. The data is
 * synthetic. */
#include <anticlust.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { APPLICANTS = 12, INTERVIEWERS = 3 };
enum { ART, LAW, MATHS };

static const char *const MAJOR_NAMES[] = {"art", "law", "maths"};
static const double MAJOR[APPLICANTS] = {ART, ART,   ART,   ART,   LAW,   LAW,
                                         LAW, MATHS, MATHS, MATHS, MATHS, MATHS};
static const double YEAR[APPLICANTS] = {1, 2, 4, 4, 1, 3, 3, 1, 2, 2, 3, 4};
static const double GRADE[APPLICANTS] = {61, 88, 74, NAN, 93, 55, 79, 70, 96, 58, 83, 66};
static const double REFERRED[APPLICANTS] = {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0};
static const int32_t SLOTS[INTERVIEWERS] = {3, 4, 5};

static anticlust_context *context;

static void check(anticlust_status status)
{
    if (status != ANTICLUST_OK) {
        fprintf(stderr, "%s\n", anticlust_message(context));
        exit(EXIT_FAILURE);
    }
}

static anticlust_distance *gower_distance(void)
{
    anticlust_table *table;
    check(anticlust_table_new(context, APPLICANTS, &table));
    check(anticlust_table_add_column(context, table, "major", ANTICLUST_NOMINAL, MAJOR, 1));
    check(anticlust_table_add_column(context, table, "year", ANTICLUST_ORDINAL, YEAR, 1));
    check(anticlust_table_add_column(context, table, "grade", ANTICLUST_NUMERIC, GRADE, 2));
    check(
        anticlust_table_add_column(context, table, "referred", ANTICLUST_ASYMMETRIC, REFERRED, 1));

    anticlust_distance *distance;
    check(anticlust_distance_from_table(context, table, &distance));
    anticlust_table_free(table);
    return distance;
}

static void print_lists(const anticlust_result *result)
{
    int32_t knee = anticlust_result_knee(result);
    const int32_t *labels = anticlust_result_labels(result, knee);
    for (int32_t interviewer = 0; interviewer < INTERVIEWERS; interviewer++) {
        printf("Interviewer %d\n", interviewer + 1);
        for (int32_t i = 0; i < APPLICANTS; i++)
            if (labels[i] == interviewer)
                printf("  applicant %2d: %-5s year %.0f, grade %3.0f%s\n", i + 1,
                       MAJOR_NAMES[(int)MAJOR[i]], YEAR[i], GRADE[i],
                       REFERRED[i] == 1 ? ", referred" : "");
    }
    printf("Average diversity %.3f, dispersion %.3f\n",
           anticlust_result_value(result, knee, ANTICLUST_AVERAGE_DIVERSITY),
           anticlust_result_value(result, knee, ANTICLUST_DISPERSION));
}

int main(void)
{
    context = anticlust_context_new();
    anticlust_distance *distance = gower_distance();

    anticlust_problem *problem;
    check(anticlust_problem_new(context, distance, &problem));
    check(anticlust_problem_set_sizes(context, problem, INTERVIEWERS, SLOTS));

    anticlust_result *result;
    check(anticlust_solve(context, problem, &result));
    print_lists(result);

    anticlust_result_free(result);
    anticlust_problem_free(problem);
    anticlust_distance_free(distance);
    anticlust_context_free(context);
    return EXIT_SUCCESS;
}
