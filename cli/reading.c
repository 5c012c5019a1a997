#include "reading.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <string.h>

const option_group reading_options = {
    "Reading",
    (const option[]){
        {"input", "FORMAT", "table (CSV or TSV, the default), matrix, mdgp or fps.", ONCE},
        {"id", "COL", "The rows' names. Default: the first text column whose values all differ.",
         ONCE},
        {"columns", "A,B", "Compare the rows by these columns alone.", REPEATABLE},
        {"ignore", "A,B", "Compare the rows by all columns but these.", REPEATABLE},
        {"nominal", "COL", "Read a column as categories, even if they are numbers.", REPEATABLE},
        {"ordinal", "COL=A,B,C", "Read a column as these levels, from low to high.", REPEATABLE},
        {"asymmetric", "COL", "Read true or false, where a shared false says nothing.", REPEATABLE},
        {"sets", "COL", "Read each cell as a list of values, parted by commas or semicolons.",
         REPEATABLE},
        {"weight", "COL=W", "Count a column W times.", REPEATABLE},
        {"distance", "NAME", NULL, ONCE},
        {"scale", "NAME", NULL, ONCE},
        {"skip-lines", "2-3", "Pass over these lines of FILE, counted from 1. Also 2 or 2,40.",
         REPEATABLE},
        {"no-header", NULL, "The first line is data. The columns are named 1, 2 and so on.", ONCE},
        {"encoding", "NAME", "The files' encoding, such as windows-1252. Default: UTF-8.", ONCE},
        {"separator", "C", "What parts the cells, where the file cannot tell.", ONCE},
        {"decimal", "C", "The decimal mark, . or , where the file cannot tell.", ONCE},
        {"dates", "ORDER", "dmy or mdy, where the file cannot tell.", ONCE},
        {"missing", "TEXT", "What a missing cell holds. In text, it replaces NA and the like.",
         REPEATABLE},
        {"keep-case", NULL, "Keep names and categories apart that differ only in case.", ONCE},
        {"verbatim", NULL, "Neither add nor drop an apostrophe before a formula.", ONCE},
        {0}}};

/* What each option says of the columns that it names. */
static const struct {
    const char *options;
    mark_kind kind;
} marking_options[] = {
    {"columns", MARK_LISTED},
    {"ignore", MARK_IGNORED},
    {"similar", MARK_SIMILAR},
    {"friends|prefer", MARK_RESERVED_LIST},
    {"keep|labels", MARK_ASSIGNMENTS},
    {"fixed|allow|forbid|same|together|apart|required|avoid|score|by", MARK_RESERVED},
    {"balance|cover|within", MARK_COUNTED},
    {"nominal", MARK_NOMINAL},
    {"asymmetric", MARK_ASYMMETRIC},
    {"sets", MARK_SETS},
    {"match", MARK_MATCHED},
    {"ordinal", MARK_ORDINAL},
    {"weight", MARK_WEIGHTED},
};

static char separator_from(const char *text)
{
    static const char names[] = "tab|\\t|comma|semicolon";
    if (!text)
        return '\0';
    if (text_among(text, names))
        return "\t\t,;"[text_position(text, names)];
    if (strlen(text) != 1 || (*text & 0x80) || strchr("\"\r\n", *text))
        fail(EXIT_USAGE, "--separator takes one character, or 'tab', not '%s'", SHOWN(text));
    return *text;
}

static dialect dialect_from(const arguments *args)
{
    dialect how = {.encoding = argument(args, "encoding"),
                   .separator = separator_from(argument(args, "separator")),
                   .keep_case = argument(args, "keep-case") != NULL,
                   .verbatim = argument(args, "verbatim") != NULL,
                   .missing = NEW(const char *, args->given_count)};
    if (argument(args, "decimal"))
        how.decimal = ".,"[argument_choice(args, "decimal", ".|,")];
    if (argument(args, "dates"))
        how.date_order = "dm"[argument_choice(args, "dates", "dmy|mdy")];
    for (const char *text; (text = argument_at(args, "missing", how.missing_count));)
        how.missing[how.missing_count++] = text;
    return how;
}

static void check_options_fit(input_format format, const arguments *args)
{
    if (argument(args, "columns") && argument(args, "ignore"))
        warn("--columns names all the features, so --ignore has no effect");
    for (int i = 0; i < args->given_count && format != INPUT_TABLE; i++) {
        const char *name = args->given[i].option->name;
        bool unused =
            text_among(name, "columns|ignore|nominal|ordinal|asymmetric|sets|weight|scale|similar");
        unused |= format != INPUT_MATRIX && strcmp(name, "no-header") == 0;
        if (format != INPUT_FPS)
            unused |= text_among(name, "id|distance");
        else if (strcmp(name, "distance") == 0 && strcmp(args->given[i].value, "tanimoto") != 0)
            fail(EXIT_USAGE, "--input fps takes only --distance tanimoto");
        if (unused)
            fail(EXIT_USAGE, "--%s does not apply to --input %s", name, argument(args, "input"));
    }
}

static void take_marks(read_settings *settings, const arguments *args)
{
    column_mark *marks = NEW(column_mark, args->given_count);
    for (const given_option *given = args->given; given < args->given + args->given_count; given++)
        for (size_t i = 0; i < sizeof marking_options / sizeof *marking_options; i++)
            if (text_among(given->option->name, marking_options[i].options))
                marks[settings->mark_count++] =
                    (column_mark){marking_options[i].kind, given->value, given->option->name,
                                  given->option->value};
    settings->marks = marks;
}

static line_range line_range_from(const char *text)
{
    int32_t count;
    char **ends = text_split(text, '-', &count);
    line_range range;
    if (count > 2 || !text_to_count(text_trimmed(ends[0]), &range.first) ||
        !text_to_count(text_trimmed(ends[count - 1]), &range.last) || range.first < 1 ||
        range.last < range.first)
        fail(EXIT_USAGE, "--skip-lines takes lines counted from 1, as in 2, 2-3 or 2,40, not '%s'",
             SHOWN(text));
    return range;
}

static void take_skipped_lines(read_settings *settings, const arguments *args)
{
    line_range *ranges = NULL;
    const char *list;
    for (int i = 0; (list = argument_at(args, "skip-lines", i)); i++) {
        int32_t count;
        char **texts = text_split(list, ',', &count);
        ranges =
            reallocate(ranges, (size_t)settings->skipped_count + (size_t)count, sizeof *ranges);
        for (int32_t j = 0; j < count; j++)
            ranges[settings->skipped_count++] = line_range_from(texts[j]);
    }
    settings->skipped = ranges;
}

static bool is_any_given(const arguments *args, const char *names)
{
    for (int i = 0; i < args->given_count; i++)
        if (text_among(args->given[i].option->name, names))
            return true;
    return false;
}

static read_settings settings_from(const arguments *args)
{
    read_settings settings = {
        .format = (input_format)argument_choice(args, "input", "table|matrix|mdgp|fps"),
        .how = dialect_from(args),
        .no_header = argument(args, "no-header") != NULL,
        .id = argument(args, "id"),
        .distance = library_option(args, "distance"),
        .numbered_assignments = is_any_given(args, "rounds|each"),
        .makes_groups = is_any_given(args, "groups|sizes|size|capacities|labels|assignment"),
        .has_other_aims = is_any_given(args, "keep|friends|prefer|same|match|allow|forbid")};
    check_options_fit(settings.format, args);
    take_marks(&settings, args);
    take_skipped_lines(&settings, args);
    return settings;
}

dataset *dataset_parse(const arguments *args, source file)
{
    read_settings settings = settings_from(args);
    failure why;
    dataset *data = dataset_from(args->context, &settings, file, &why);
    if (!data)
        fail_with(&why);
    return data;
}

dataset *dataset_load(const arguments *args)
{
    return dataset_parse(args, (source){.name = args->files[0]});
}

int32_t *dataset_assignment_columns(const dataset *data, const arguments *args,
                                    const char *option_name, int32_t *count)
{
    return dataset_columns_or_stem(data, option_name, argument(args, option_name),
                                   is_any_given(args, "rounds|each"), count);
}

static const column *read_named(const dataset *data, const arguments *args, const char *option_name,
                                column *(*read)(const sheet *, int32_t, const dialect *))
{
    const char *name = argument(args, option_name);
    if (!name)
        return NULL;
    const column *named = read(data->sheet, dataset_column(data, option_name, name), &data->how);
    describe_missing(named);
    return named;
}

const column *dataset_numbers(const dataset *data, const arguments *args, const char *option_name)
{
    return read_named(data, args, option_name, column_read_numbers);
}

const column *dataset_names(const dataset *data, const arguments *args, const char *option_name)
{
    return read_named(data, args, option_name, column_read_names);
}
