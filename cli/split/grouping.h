/* The groups and rules that the options ask for, as a problem of the library. */
#ifndef CLI_SPLIT_GROUPING_H
#define CLI_SPLIT_GROUPING_H

#include "read/dataset.h"

/* The library's rules `first` to `first + count - 1`, which one option gave rise to. */
typedef struct {
    const char *text; /* as "--together patient" */
    int32_t first, count;
    const column *counted; /* the column of --balance, --quota or --no-lone; else NULL */
    bool wish;             /* --avoid */
} rule_set;

typedef struct {
    const dataset *data;
    anticlust_problem *problem;
    int32_t groups;
    name_set *group_names;
    const char *sizes_text; /* the option that set the sizes, as "--size 4-5"; or NULL */
    rule_set *rule_sets;
    int32_t rule_set_count, rule_count;
    const column *strata;  /* of --within, or NULL */
    const int32_t *labels; /* from --labels or --assignment */
    name_set *ids;         /* made when a file first names a row */
} grouping;

extern const option_group size_options, rule_options, wish_options;

/* Fails on options that clash, before any file is read. */
void grouping_check_usage(const arguments *args);

grouping *grouping_build(const arguments *args, const dataset *data);

/* The steps of grouping_build. */
grouping *grouping_new(anticlust_context *context, const dataset *data);
void grouping_set_capacities(grouping *plan, anticlust_context *context, const sheet *table);
void grouping_name_groups(grouping *plan, anticlust_context *context);
void grouping_take_labels(grouping *plan, const arguments *args);
void grouping_add_rules(grouping *plan, const arguments *args);
void grouping_set_strata(grouping *plan, const arguments *args);
void grouping_add_rule_file(grouping *plan, anticlust_context *context, const sheet *rules);

/* Reads a file of capacities, rules or labels. */
sheet *grouping_read_sheet(const grouping *plan, const char *path);

/* The group, or the row of the dataset, that a cell names. They fail if there is none. */
int32_t grouping_find_group(const grouping *plan, const sheet *table, int32_t row,
                            int32_t position);
int32_t grouping_group_named(const grouping *plan, const char *name, const sheet *table,
                             int32_t row, int32_t position); /* for a name within the cell */
int32_t grouping_find_row(grouping *plan, const sheet *table, int32_t row, int32_t position);

#endif
