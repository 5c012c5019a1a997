/* A verdict in plain words on how alike the groups are. Columns are judged one at a time, and only
 * what may be said of them is kept. */
#ifndef AC_VERDICT_H
#define AC_VERDICT_H

#include "result/balance.h"
#include "rules/spec.h"

enum { AC_MOST_REMARKS = 5, AC_MOST_PAIRED = 24, AC_DETAIL_SIZE = 640 };

/* A column as the caller gave it. */
typedef struct {
    int32_t number;
    ac_name name;
    const double *values;
    int32_t levels; /* 0 for numbers */
    bool dates;
    const char *const *level_names; /* or NULL */
} ac_judged_column;

enum ac_aspect { AC_OF_VALUES, AC_OF_RANKS, AC_OF_SPREAD, AC_OF_MISSING, AC_OF_A_PAIR };

/* How one aspect of a column differs between the groups. */
typedef struct {
    int32_t column;
    enum ac_aspect aspect;
    ac_name name,
        other;     /* the other is the second column of a pair, or the rule that asks for it */
    double excess; /* its imbalance over that of a random split */
    char detail[AC_DETAIL_SIZE];
} ac_remark;

/* Those with the largest excess, in falling order. */
typedef struct {
    ac_remark list[AC_MOST_REMARKS];
    int32_t count, total;
} ac_remarks;

struct anticlust_verdict {
    ac_pool pool;
    const anticlust_problem *problem;
    const ac_spec *spec;
    const int32_t *labels;
    anticlust_balance balance;
    bool *broken;         /* for each rule */
    uint64_t *placements; /* for each item, a hash of its placements or 0; NULL if none has any */
    double *scratch;      /* for each item */
    double *means;        /* for each group, and for all */

    int32_t columns, varying;
    ac_remark least_even;      /* of the columns that might be more even; its excess is 0 if none */
    double largest_difference; /* among those, in SDs */
    ac_remarks warnings, asked;
    ac_judged_column paired[AC_MOST_PAIRED]; /* copies, which drew no remark of their own */
    int32_t paired_count;

    bool concluded;
    ac_findings lines; /* in place of a rule, each has its column */
    int32_t kinds[2 * AC_MOST_REMARKS + 4];
};

/* ---- rules.c ---- */

/* Notes which rules hold, and where rows are made to go. */
anticlust_status ac_verdict_read_rules(anticlust_verdict *verdict);

/* The rule that holds and keeps the groups from having their shares of some level, or -1. `totals`
 * counts each level's items, placed or not. */
int32_t ac_rule_that_asks(const anticlust_verdict *verdict, const ac_judged_column *column,
                          const int32_t *totals);

/* ---- columns.c, pairs.c ---- */

anticlust_status ac_judge_column(anticlust_verdict *verdict, const ac_judged_column *column);

/* How far the count of a level lies from its share at most, and which level that is. */
typedef struct {
    double rows;
    int32_t level;
} ac_off_share;

anticlust_status ac_off_share_of(const anticlust_verdict *verdict, const double *values,
                                 int32_t levels, ac_off_share *off);

/* Keeps a copy of the column if there is room, for judging its pairs. */
anticlust_status ac_keep_for_pairs(anticlust_verdict *verdict, const ac_judged_column *column);
anticlust_status ac_judge_pairs(anticlust_verdict *verdict);

/* ---- words.c ---- */

void ac_remarks_add(ac_remarks *remarks, const ac_remark *remark);
ac_name ac_level_name(const ac_judged_column *column, int32_t level);
void ac_detail(ac_remark *remark, const char *format, ...) AC_PRINTF(2);

/* These continue the detail with "from ... in group 1 to ... in group 2". The first is for a figure
 * of each group, shown to three digits of `scale`; the second for the items whose value is 1. */
void ac_detail_range(const anticlust_verdict *verdict, const double *figures, double scale,
                     bool dates, ac_remark *remark);
void ac_detail_shares(const anticlust_verdict *verdict, const double *indicator, ac_remark *remark);

anticlust_status ac_verdict_write(anticlust_verdict *verdict, bool balance_does_better);

#endif
