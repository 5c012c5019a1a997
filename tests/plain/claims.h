/* A small puzzle's outcomes, bounds and best values against enumeration. */
#ifndef TESTS_PLAIN_CLAIMS_H
#define TESTS_PLAIN_CLAIMS_H

#include "plain/results.h"

/* Each asks for the one before it too. */
typedef enum { TRUE_CLAIMS, THE_BEST, A_PROOF } demand;

anticlust_result *solve_and_compare(const puzzle *problem, demand demanded);

/* Scores some random partitions, valid or not. */
void score_and_compare(const puzzle *problem);

#endif
