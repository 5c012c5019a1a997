/* Puts twelve students in three project teams, one for each topic. The rules come first, then the
 * wish for good topics, and then a total: mixed skills, teammates who live near each other, and a
 * car in each team. The data is synthetic. */
#include <anticlust.h>
#include <stdio.h>
#include <stdlib.h>

enum { STUDENTS = 12, TEAMS = 3, SKILLS = 2 };
enum { SENIOR = 1, JUNIOR = -1 };
enum { TOPIC_TERM, TRAVEL_TERM, CAR_TERM }; /* in the order added */

static const char *const TOPICS[TEAMS] = {"bridges", "rivers", "soil"};
static const char *const NAMES[STUDENTS] = {"Ada", "Ben", "Cho", "Dev", "Eli", "Fay",
                                            "Gil", "Hui", "Ivo", "Jan", "Kai", "Lea"};
static const int32_t YEAR[STUDENTS] = {SENIOR, SENIOR, JUNIOR, SENIOR, JUNIOR, SENIOR,
                                       JUNIOR, SENIOR, JUNIOR, SENIOR, SENIOR, JUNIOR};
static const double MARKS[STUDENTS * SKILLS] = {9, 2, 8, 7, 3, 8, 5, 5, 2, 3, 7, 9,
                                                4, 1, 1, 6, 8, 4, 6, 8, 3, 3, 9, 6};
static const double HOME[STUDENTS] = {2,  14, 3,  5,  1,  12,
                                      15, 11, 24, 21, 25, 13}; /* km on a road */
static int32_t has_car[STUDENTS] = {1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0};

/* For each student and topic, how many steps that topic is below their first choice. */
static const double STEPS[STUDENTS * TEAMS] = {
    0, 2, 1, /* Ada */
    1, 0, 2, /* Ben */
    0, 1, 2, /* Cho */
    0, 2, 1, /* Dev */
    0, 2, 1, /* Eli */
    2, 0, 1, /* Fay */
    1, 0, 2, /* Gil */
    0, 2, 1, /* Hui */
    2, 1, 0, /* Ivo */
    1, 2, 0, /* Jan */
    2, 1, 0, /* Kai */
    2, 0, 1, /* Lea */
};

static anticlust_context *context;

static void check(anticlust_status status)
{
    if (status != ANTICLUST_OK) {
        fprintf(stderr, "%s\n", anticlust_message(context));
        exit(EXIT_FAILURE);
    }
}

/* A second car adds nothing, which no table of costs or distances could say. */
static double can_drive(void *user, int32_t team, int32_t count, const int32_t *members)
{
    const int32_t *cars = user;
    (void)team;
    for (int32_t i = 0; i < count; i++)
        if (cars[members[i]])
            return 1;
    return 0;
}

static void add_rules(anticlust_problem *problem)
{
    const int32_t twins[] = {0, 1}, everyone[STUDENTS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    check(anticlust_problem_add_rule(context, problem, ANTICLUST_APART, "twins", 2, twins));
    check(anticlust_problem_add_sum(context, problem, "seniors are not outnumbered", STUDENTS,
                                    everyone, YEAR, 0, STUDENTS));
}

/* The weights set the rates of exchange: a car is worth 200 km, and 4 km a mark of difference. */
static void add_terms(anticlust_problem *problem, const anticlust_distance *travel)
{
    const int32_t first_wish = 1;
    check(anticlust_problem_add_cost_term(context, problem, "topics", STEPS, 1, first_wish));
    check(anticlust_problem_add_distance_term(context, problem, "travel", travel, -0.25));
    check(anticlust_problem_add_group_term(context, problem, "cars", can_drive, has_car, 50,
                                           ANTICLUST_IN_TOTAL));
}

static void print_teams(const anticlust_result *result)
{
    const int32_t *labels = anticlust_result_labels(result, 0);
    for (int32_t team = 0; team < TEAMS; team++) {
        printf("Team %s\n", TOPICS[team]);
        for (int32_t i = 0; i < STUDENTS; i++)
            if (labels[i] == team)
                printf("  %s %s, lives at %.0f km, choice %.0f%s\n", NAMES[i],
                       YEAR[i] == SENIOR ? "senior" : "junior", HOME[i],
                       STEPS[i * TEAMS + team] + 1, has_car[i] ? ", has a car" : "");
    }
    /* A cost term's value is minus the costs. */
    printf("Steps below a first choice: %.0f; km between teammates: %.0f; teams with a car: %.0f\n",
           -anticlust_result_term(result, 0, TOPIC_TERM),
           anticlust_result_term(result, 0, TRAVEL_TERM),
           anticlust_result_term(result, 0, CAR_TERM));
}

int main(void)
{
    context = anticlust_context_new();
    check(anticlust_set_option(context, "objective", "diversity"));
    check(anticlust_set_option(context, "distance", "manhattan"));
    check(anticlust_set_option(context, "scale", "none"));
    anticlust_distance *skills, *travel;
    check(anticlust_distance_from_array(context, STUDENTS, SKILLS, MARKS, &skills));
    check(anticlust_distance_from_array(context, STUDENTS, 1, HOME, &travel));

    anticlust_problem *problem;
    check(anticlust_problem_new(context, skills, &problem));
    check(anticlust_problem_set_groups(context, problem, TEAMS));
    add_rules(problem);
    add_terms(problem, travel);

    anticlust_result *result;
    check(anticlust_solve(context, problem, &result));
    int32_t points = anticlust_result_points(result);
    if (points > 0)
        print_teams(result);
    else
        fprintf(stderr, "No teams were found that keep the rules.\n");

    anticlust_result_free(result);
    anticlust_problem_free(problem);
    anticlust_distance_free(travel);
    anticlust_distance_free(skills);
    anticlust_context_free(context);
    return points > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
