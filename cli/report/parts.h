/* The reports that report_write chooses among. */
#ifndef CLI_REPORT_PARTS_H
#define CLI_REPORT_PARTS_H

#include "report/report.h"

void report_balance_csv(FILE *file, const report_source *from);
void report_page(FILE *file, const report_source *from);
void report_plot(FILE *file, const report_source *from);

/* The plot twice, each in a template element: "wide-plot", and "narrow-plot" for a phone. */
void report_plot_templates(FILE *file, const report_source *from);

#endif
