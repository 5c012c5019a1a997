#include "report/parts.h"

typedef struct {
    FILE *file;
    report_kind kind;
    const report_source *from;
} request;

static void carry_out(void *user)
{
    const request *asked = user;
    if (asked->kind == REPORT_BALANCE_TABLE)
        report_balance_csv(asked->file, asked->from);
    else if (asked->kind == REPORT_PLOT)
        report_plot(asked->file, asked->from);
    else
        report_page(asked->file, asked->from);
}

bool report_write(FILE *file, report_kind kind, const report_source *from, failure *why)
{
    return attempt(carry_out, &(request){file, kind, from}, why);
}
