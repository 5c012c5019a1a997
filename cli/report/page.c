/* The HTML report: a template, into which go the style, the plot, the data and the script. */
#include "report/assets.h"
#include "report/page_data.h"

#include <string.h>

/* Without a "<", nothing can end the script element that holds the data. JSON has that character
 * only within strings, where its escape means the same. */
static int write_without_tags(const char *text, size_t length, void *file)
{
    for (const char *tag; (tag = memchr(text, '<', length)); text = tag + 1) {
        fwrite(text, 1, (size_t)(tag - text), file);
        fputs("\\u003c", file);
        length -= (size_t)(tag - text) + 1;
    }
    fwrite(text, 1, length, file);
    return 0;
}

/* Writes the template as far as a slot, and returns what follows that. */
static const char *write_until(FILE *file, const char *template, const char *slot)
{
    const char *at = strstr(template, slot);
    fwrite(template, 1, (size_t)(at - template), file);
    return at + strlen(slot);
}

void report_page(FILE *file, const report_source *from)
{
    const char *rest = write_until(file, (const char *)page_template, "{{style}}");
    fputs((const char *)page_style, file);
    rest = write_until(file, rest, "{{plot}}");
    if (!is_schedule(from->found->several))
        report_plot_templates(file, from);
    rest = write_until(file, rest, "{{data}}");
    json_t *data = page_data(from);
    json_dump_callback(data, write_without_tags, file, PAGE_JSON_FLAGS);
    json_decref(data);
    rest = write_until(file, rest, "{{script}}");
    fputs((const char *)page_script, file);
    fputs(rest, file);
}
