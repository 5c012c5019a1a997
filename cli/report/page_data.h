/* What the page's script is given. A part that would make the page too large or too slow to write
 * is left out, and the script then says so. */
#ifndef CLI_REPORT_PAGE_DATA_H
#define CLI_REPORT_PAGE_DATA_H

#include "report/parts.h"
#include "write/json.h"

/* Twelve digits are more than the page shows. */
#define PAGE_JSON_FLAGS (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12))

json_t *page_data(const report_source *from);

/* A name, cut if it is as long as an essay. */
json_t *json_excerpt(const char *text);

/* These add to the report, and to those of its "points" that there is room for. `order` lists the
 * points, with the most wanted first. */
void page_add_balance(json_t *report, anticlust_context *context, const grouping *plan,
                      const outcome *found, verdict judged, const int32_t *order);
void page_add_members(json_t *report, const report_source *from, const int32_t *order);

#endif
