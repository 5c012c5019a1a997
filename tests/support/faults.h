/* Failing allocations. A program that uses this links with $(FAULT_FLAGS) and $(FAULT_LIBS). */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include "harness.h"

/* Makes calls on the global context, stops at the first that fails, frees what it made, and
 * returns that status. It must not use SCRATCH or an own_ function: prepare data beforehand. */
typedef anticlust_status (*scenario)(void *user);

/* Runs the scenario with its first allocation failing, then its second, and so on until none is
 * left to fail; later on it skips those whose chain of calls has failed before. Each run must
 * succeed or report that memory ran out, and must not leak. */
void fail_each_allocation(scenario run, void *user);

/* The most bytes that the scenario holds at one time. */
size_t peak_memory(scenario run, void *user);

#endif
