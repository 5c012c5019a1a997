#include "split/result_file.h"

#include "base/memory.h"
#include "base/text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHARDS = 1000000000 };
static const int64_t largest_count = (int64_t)1 << 53;

/* A JSON object, and the file to blame. A key that the first results did not need may be absent. */
typedef struct {
    const char *file;
    const json_t *object;
} place;

static void require(place in, bool sound, const char *key)
{
    if (!sound)
        fail(EXIT_INPUT, "%s is damaged: \"%s\" is missing or has a wrong value", in.file, key);
}

static place object_at(place in, const char *key)
{
    const json_t *value = json_object_get(in.object, key);
    require(in, !value || json_is_object(value), key);
    return (place){in.file, value};
}

static int64_t integer_of(place in, const char *key, const json_t *value, int64_t least,
                          int64_t greatest)
{
    json_int_t number = json_integer_value(value);
    require(in, json_is_integer(value) && number >= least && number <= greatest, key);
    return number;
}

static int64_t integer_at(place in, const char *key, int64_t least, int64_t greatest)
{
    const json_t *value = json_object_get(in.object, key);
    return value ? integer_of(in, key, value, least, greatest) : (least > 0 ? least : 0);
}

static double number_at(place in, const char *key)
{
    const json_t *value = json_object_get(in.object, key);
    require(in, !value || json_is_null(value) || json_is_number(value), key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static double seconds_at(place in, const char *key)
{
    return fmin(fmax(number_at(object_at(in, "seconds"), key), 0), 1e12);
}

static const char *text_at(place in, const char *key, const char *absent)
{
    const json_t *value = json_object_get(in.object, key);
    require(in, value ? json_is_string(value) : absent != NULL, key);
    return value ? json_string_value(value) : absent;
}

static int32_t choice_at(place in, const char *key, const char *(*name_of)(int32_t))
{
    const char *text = text_at(in, key, name_of(0));
    int32_t choice = 0;
    while (name_of(choice) && strcmp(name_of(choice), text) != 0)
        choice++;
    require(in, name_of(choice) != NULL, key);
    return choice;
}

static const json_t *array_at(place in, const char *key, bool needed, int32_t *count)
{
    const json_t *array = json_object_get(in.object, key);
    require(in, array ? json_is_array(array) : !needed, key);
    require(in, json_array_size(array) <= ANTICLUST_MAX_ITEMS, key);
    *count = (int32_t)json_array_size(array);
    return array;
}

static const char **texts_at(place in, const char *key, bool needed, int32_t *count)
{
    const json_t *array = array_at(in, key, needed, count);
    require(in, *count > 0 || !needed, key);
    const char **texts = NEW(const char *, *count);
    for (int32_t i = 0; i < *count; i++) {
        texts[i] = json_string_value(json_array_get(array, (size_t)i));
        require(in, texts[i] != NULL, key);
    }
    return texts;
}

static uint64_t hexadecimal_at(place in, const char *key)
{
    if (json_is_null(json_object_get(in.object, key)))
        return 0;
    const char *text = text_at(in, key, "0000000000000000");
    require(in, strlen(text) == 16 && strspn(text, "0123456789abcdef") == 16, key);
    return strtoull(text, NULL, 16);
}

static int32_t *integers_at(place in, const char *key, int32_t count, int32_t least,
                            int32_t greatest)
{
    int32_t length;
    const json_t *array = array_at(in, key, true, &length);
    require(in, length == count, key);
    int32_t *values = NEW(int32_t, count);
    for (int32_t i = 0; i < count; i++)
        values[i] = (int32_t)integer_of(in, key, json_array_get(array, (size_t)i), least, greatest);
    return values;
}

static void read_measures(place in, double *values)
{
    for (int32_t measure = 0; measure < MEASURES; measure++) {
        values[measure] = number_at(in, measure_key(measure));
        require(in, measure == ANTICLUST_TOTAL || !(values[measure] < 0), measure_key(measure));
    }
}

static void read_point_measures(place in, const outcome *found, double *values)
{
    read_measures(in, values);
    if (isnan(values[ANTICLUST_TOTAL]))
        values[ANTICLUST_TOTAL] = outcome_implied_total(found, values);
}

static const double *read_wishes(place in)
{
    int32_t count;
    const json_t *array = array_at(in, "ranked_by", false, &count);
    if (!array)
        return NULL;
    double *wishes = NEW(double, ANTICLUST_WISH_RANKS);
    for (size_t rank = 0; rank < ANTICLUST_WISH_RANKS; rank++) {
        require(in, json_is_number(json_array_get(array, rank)), "ranked_by");
        wishes[rank] = json_number_value(json_array_get(array, rank));
    }
    return wishes;
}

static void read_point(place in, const outcome *found, front_point *point)
{
    require(in, json_object_get(in.object, "diversity") != NULL, "diversity");
    require(in, json_object_get(in.object, "dispersion") != NULL, "dispersion");
    read_point_measures(in, found, point->values);
    read_point_measures(object_at(in, "estimates"), found, point->estimates);
    point->wishes = read_wishes(in);
    point->origin = integer_at(in, "origin", INT64_MIN, INT64_MAX);
    point->labels = integers_at(in, "labels", found->rows, -1, found->groups - 1);
    json_object_del((json_t *)in.object, "labels"); /* most of the tree's memory */
}

static void read_front(place in, outcome *found)
{
    const json_t *array = array_at(in, "front", true, &found->points);
    bool empty = found->kind == ANTICLUST_IMPOSSIBLE || found->kind == ANTICLUST_NOT_FOUND;
    require(in, empty == (found->points == 0), "front");
    found->front = NEW(front_point, found->points);
    for (int32_t i = 0; i < found->points; i++)
        read_point((place){in.file, json_array_get(array, (size_t)i)}, found, &found->front[i]);
    found->knee = found->chosen =
        empty ? -1 : (int32_t)integer_at(in, "chosen", 0, found->points - 1);
    read_measures(object_at(in, "bounds"), found->bounds);
}

/* Where a file does not say, its proofs are known to hold only for the sizes of its own points. */
static void assume_own_sizes(outcome *found)
{
    int32_t *least = NEW(int32_t, found->groups), *greatest = NEW(int32_t, found->groups);
    for (int32_t point = 0; point < found->points; point++) {
        int32_t *sizes = NEW(int32_t, found->groups);
        for (int32_t row = 0; row < found->rows; row++)
            if (found->front[point].labels[row] >= 0)
                sizes[found->front[point].labels[row]]++;
        for (int32_t group = 0; group < found->groups; group++) {
            if (point == 0 || sizes[group] < least[group])
                least[group] = sizes[group];
            if (sizes[group] > greatest[group])
                greatest[group] = sizes[group];
        }
        release(sizes);
    }
    found->proved_least = least;
    found->proved_greatest = greatest;
}

static void read_proved_sizes(place root, outcome *found)
{
    if (json_is_null(json_object_get(root.object, "proved_sizes")))
        return;
    place in = object_at(root, "proved_sizes");
    if (!in.object) {
        assume_own_sizes(found);
        return;
    }
    found->proved_least = integers_at(in, "least", found->groups, 0, found->rows);
    found->proved_greatest = integers_at(in, "greatest", found->groups, 0, found->rows);
    for (int32_t group = 0; group < found->groups; group++)
        require(in, found->proved_least[group] <= found->proved_greatest[group], "proved_sizes");
}

static void read_findings(place in, outcome *found)
{
    const char **texts = texts_at(in, "findings", false, &found->finding_count);
    found->findings = NEW(finding, found->finding_count);
    for (int32_t i = 0; i < found->finding_count; i++)
        found->findings[i] = (finding){texts[i], -1};
}

static void read_shard(place in, outcome *found)
{
    found->shard_total = (int32_t)integer_at(in, "of", 1, MAX_SHARDS);
    found->settings = text_at(in, "settings", "");
    const json_t *done = array_at(in, "done", in.object != NULL, &found->shard_count);
    found->shards = NEW(int32_t, found->shard_count + 1);
    for (int32_t i = 0; i < found->shard_count; i++)
        found->shards[i] =
            (int32_t)integer_of(in, "done", json_array_get(done, (size_t)i),
                                i > 0 ? found->shards[i - 1] + 1 : 1, found->shard_total);
    if (!done)
        found->shards[found->shard_count++] = 1;
}

static void read_search(place in, outcome *found)
{
    found->objective = text_at(in, "objective", NULL);
    require(in,
            text_among(found->objective, library_option_field("objective", ANTICLUST_OPTION_RANGE)),
            "objective");
    if (json_object_get(in.object, "assignments"))
        fail(EXIT_INPUT, "%s holds several assignments, which are no front and cannot be merged",
             in.file);
    found->method = text_at(in, "method", "auto");
    const char *diversity = text_at(in, "diversity", "sum");
    require(in, text_among(diversity, "sum|average"), "diversity");
    found->averaged = strcmp(diversity, "average") == 0;
    found->kind = choice_at(in, "outcome", outcome_key);
    found->stop = choice_at(in, "stop", stop_key);
    found->similar = json_is_true(json_object_get(in.object, "similar"));
    found->matrix_free = json_is_true(json_object_get(in.object, "matrix_free"));
    found->seed = integer_at(in, "seed", 0, largest_count);
    found->restarts = integer_at(in, "restarts", 0, largest_count);
    found->fingerprint = hexadecimal_at(in, "fingerprint");
    found->diversity_loss = number_at(object_at(in, "concordance"), "diversity_loss");
    found->dispersion_loss = number_at(object_at(in, "concordance"), "dispersion_loss");
    found->read_seconds = seconds_at(in, "read");
    found->distance_seconds = seconds_at(in, "distance");
    found->search_seconds = seconds_at(in, "search");
}

static place parse_json(source file)
{
    json_error_t error;
    const json_t *root = json_loadb(file.text, file.length, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail(EXIT_INPUT, "%s, line %d, column %d: damaged, or not a result of --json: %s",
             file.name, error.line, error.column, error.text);
    const json_t *format = json_object_get(root, "format");
    if (!json_is_integer(format))
        fail(EXIT_INPUT, "%s is not a result of --json: it has no \"format\" number", file.name);
    if (json_integer_value(format) != RESULT_FORMAT)
        fail(EXIT_INPUT, "%s has format %lld, but this version reads only format %d", file.name,
             (long long)json_integer_value(format), RESULT_FORMAT);
    return (place){file.name, root};
}

outcome *result_parse(source file)
{
    place root = parse_json(file);
    outcome *found = NEW(outcome, 1);
    read_search(root, found);
    found->ids = texts_at(root, "ids", true, &found->rows);
    found->group_names = texts_at(root, "groups", true, &found->groups);
    read_front(root, found);
    read_proved_sizes(root, found);
    read_findings(root, found);
    read_shard(object_at(root, "shard"), found);
    uint64_t checksum = hexadecimal_at(root, "checksum");
    uint64_t extra = hexadecimal_at(root, "extra_checksum");
    /* Whoever edits a file drops "checksum", and may not know of the other. */
    if (checksum &&
        (checksum != result_checksum(found) || (extra && extra != result_extra_checksum(found))))
        fail(EXIT_INPUT, "%s is damaged: its contents do not match its checksum", file.name);
    return found;
}
