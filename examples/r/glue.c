/* The C half of groups.R: R's .Call on one side, anticlust.h on the other. */
#include <anticlust.h>

#include <R.h>
#include <Rinternals.h>

/* R leaves a function by longjmp on an error, so R_ExecWithCleanup frees the handles. */
typedef struct {
    SEXP columns, types;
    int32_t rows, groups;
    anticlust_context *context;
    anticlust_table *table;
    anticlust_distance *distance;
    anticlust_problem *problem;
    anticlust_result *result;
} job;

static void release(void *data)
{
    job *j = data;
    anticlust_result_free(j->result);
    anticlust_problem_free(j->problem);
    anticlust_distance_free(j->distance);
    anticlust_table_free(j->table);
    anticlust_context_free(j->context);
}

static void check(const job *j, anticlust_status status)
{
    if (status != ANTICLUST_OK)
        Rf_error("%s", anticlust_message(j->context));
    if (*anticlust_warnings(j->context))
        Rf_warning("%s", anticlust_warnings(j->context));
}

static void look_for_interrupt(void *unused)
{
    (void)unused;
    R_CheckUserInterrupt();
}

/* R_ToplevelExec keeps Ctrl-C from jumping across the library, which has threads to end. */
static int32_t interrupted(void *user, const char *stage, double fraction)
{
    (void)user, (void)stage, (void)fraction;
    return !R_ToplevelExec(look_for_interrupt, NULL);
}

/* R's NA is a NaN, which is the library's missing cell. */
static void measure(job *j)
{
    j->context = anticlust_context_new();
    if (!j->context)
        Rf_error("out of memory");
    anticlust_set_progress(j->context, interrupted, NULL);
    j->rows = Rf_length(VECTOR_ELT(j->columns, 0));
    check(j, anticlust_table_new(j->context, j->rows, &j->table));
    SEXP names = Rf_getAttrib(j->columns, R_NamesSymbol);
    for (int column = 0; column < Rf_length(j->columns); column++)
        check(j, anticlust_table_add_column(
                     j->context, j->table, Rf_translateCharUTF8(STRING_ELT(names, column)),
                     INTEGER(j->types)[column], REAL(VECTOR_ELT(j->columns, column)), 1));
    check(j, anticlust_distance_from_table(j->context, j->table, &j->distance));
}

static SEXP all_pairs(void *data)
{
    job *j = data;
    measure(j);
    SEXP pairs = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)j->rows * (j->rows - 1) / 2));
    check(j, anticlust_distance_condensed(j->context, j->distance, REAL(pairs)));
    UNPROTECT(1);
    return pairs;
}

static SEXP knee_labels(void *data)
{
    job *j = data;
    measure(j);
    check(j, anticlust_problem_new(j->context, j->distance, &j->problem));
    check(j, anticlust_problem_set_groups(j->context, j->problem, j->groups));
    check(j, anticlust_solve(j->context, j->problem, &j->result));
    if (anticlust_result_stop(j->result) == ANTICLUST_STOP_CANCELLED)
        Rf_error("interrupted");
    const int32_t *labels = anticlust_result_labels(j->result, anticlust_result_knee(j->result));
    SEXP groups = Rf_allocVector(INTSXP, j->rows);
    for (int32_t row = 0; row < j->rows; row++)
        INTEGER(groups)[row] = labels[row] + 1;
    return groups;
}

SEXP glue_gower(SEXP columns, SEXP types)
{
    job j = {.columns = columns, .types = types};
    return R_ExecWithCleanup(all_pairs, &j, release, &j);
}

SEXP glue_groups(SEXP columns, SEXP types, SEXP groups)
{
    job j = {.columns = columns, .types = types, .groups = Rf_asInteger(groups)};
    return R_ExecWithCleanup(knee_labels, &j, release, &j);
}
