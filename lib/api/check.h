/* Checks on the arguments of public functions. */
#ifndef AC_CHECK_H
#define AC_CHECK_H

#include "rules/spec.h"

#define AC_NEED(context, pointer)                                                                  \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return AC_FAIL(context, ARGUMENT, "the argument '%s' is NULL", #pointer);              \
    } while (0)

/* Starts a call that returns a handle. */
#define AC_BEGIN_NEW(context, handle)                                                              \
    do {                                                                                           \
        ac_begin(context);                                                                         \
        AC_NEED(context, handle);                                                                  \
        *(handle) = NULL;                                                                          \
    } while (0)

/* `what` is a plural, such as "rows". */
anticlust_status ac_check_count(anticlust_context *context, const char *what, int32_t count,
                                int32_t limit);
anticlust_status ac_check_groups(anticlust_context *context, int32_t items, int32_t groups);
anticlust_status ac_check_labels(anticlust_context *context, int32_t items, int32_t groups,
                                 const int32_t *labels);

/* Of so many assignments for the problem, one after another; 0 stands for one. */
anticlust_status ac_check_assignments(anticlust_context *context, const anticlust_problem *problem,
                                      int32_t count, const int32_t *labels);

/* A column with no levels holds numbers. */
anticlust_status ac_check_column(anticlust_context *context, const double *values, int32_t items,
                                 int32_t levels);

typedef struct {
    int32_t count, levels;
    const int32_t *starts, *codes;
    bool of_groups; /* and not of items */
} ac_given_lists;

anticlust_status ac_check_lists(anticlust_context *context, const ac_given_lists *given);

/* Checks them, and lists for each level those who have it. */
anticlust_status ac_read_lists(anticlust_context *context, const ac_given_lists *given,
                               ac_pool *pool, ac_roster *by_level);

/* Checks the members, and adds a copy of the rule. */
anticlust_status ac_add_rule(anticlust_context *context, anticlust_problem *problem, ac_rule rule,
                             const int32_t *members);

/* The kind must be one whose rules are only a list of items. */
anticlust_status ac_check_rule_kind(anticlust_context *context, int32_t kind);

/* Begins a call that needs the groups to be set. */
anticlust_status ac_begin_with_groups(anticlust_context *context, const anticlust_problem *problem);

#endif
