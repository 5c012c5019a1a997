#include "report/verdict.h"

#include "base/memory.h"
#include "report/wishes.h"

enum { MOST_SIMILAR = 8 };

static void add_column(anticlust_context *context, anticlust_verdict *judge, const column *field)
{
    int32_t levels = field->type == ANTICLUST_NUMERIC ? 0 : field->levels;
    if (levels == 0 && field->writing == WRITTEN_AS_DATES)
        levels = ANTICLUST_DATES;
    check(context, anticlust_verdict_add_column(context, judge, field->name, field->values, levels,
                                                field->level_names));
}

verdict verdict_on(anticlust_context *context, const grouping *plan, const int32_t *labels,
                   bool advise)
{
    int32_t count = 0;
    const column **fields = NEW(const column *, plan->compared_count);
    for (int32_t i = 0; i < plan->compared_count; i++)
        if (plan->compared[i]->weight > 0 && !plan->compared[i]->similar)
            fields[count++] = plan->compared[i];
    anticlust_verdict *judge;
    check(context, anticlust_verdict_new(context, plan->problem, labels, &judge));
    void *ticket = own_verdict(judge);
    for (int32_t i = 0; i < count; i++)
        add_column(context, judge, fields[i]);
    check(context, anticlust_verdict_conclude(context, judge, advise));
    verdict found = {.count = anticlust_verdict_lines(judge)};
    found.lines = NEW(verdict_line, found.count + MOST_SIMILAR);
    for (int32_t i = 0; i < found.count; i++) {
        int32_t number = anticlust_verdict_line_column(judge, i);
        found.lines[i] = (verdict_line){.kind = anticlust_verdict_line_kind(judge, i),
                                        .text = format_text("%s", anticlust_verdict_line(judge, i)),
                                        .field = number < 0 ? NULL : fields[number]};
        if (found.lines[i].kind == ANTICLUST_LINE_ADVICE)
            found.lines[i].text = "--objective balance would make the groups clearly more alike.";
    }
    for (int32_t i = 0, said = 0; i < plan->data->feature_count && said < MOST_SIMILAR; i++) {
        const column *field = plan->data->features[i];
        if (field->similar && ++said)
            found.lines[found.count++] =
                (verdict_line){ANTICLUST_LINE_ASKED, similarity_text(field, plan, labels), field};
    }
    release(ticket);
    release((void *)fields);
    return found;
}
