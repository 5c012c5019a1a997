/* Which shards a set of results covers. Shards belong to one run if their settings agree. */
#include "split/combine.h"

#include "base/memory.h"
#include "base/terminal.h"

#include <string.h>

enum { LISTED_GAPS = 50 };

typedef struct {
    int32_t *shards; /* rising */
    int32_t count;
    int64_t restarts;
} coverage;

static bool same_run(const outcome *one, const outcome *other)
{
    return one->shard_total == other->shard_total && strcmp(one->settings, other->settings) == 0;
}

static bool is_first_of_run(const run_outcome *runs, int32_t index)
{
    for (int32_t i = 0; i < index; i++)
        if (same_run(runs[i].found, runs[index].found))
            return false;
    return true;
}

static int64_t add_counts(int64_t first, int64_t second)
{
    const int64_t most = (int64_t)1 << 53; /* what JSON can carry */
    return first + second < most ? first + second : most;
}

static void cover(coverage *covered, const outcome *part)
{
    int32_t *both = allocate((size_t)covered->count + (size_t)part->shard_count, sizeof *both);
    int32_t count = 0, old = 0, added = 0;
    while (old < covered->count || added < part->shard_count) {
        int32_t one = old < covered->count ? covered->shards[old] : INT32_MAX;
        int32_t other = added < part->shard_count ? part->shards[added] : INT32_MAX;
        both[count++] = one < other ? one : other;
        old += one <= other;
        added += other <= one;
    }
    if (count > covered->count) /* shards are equal shares of the restarts */
        covered->restarts = add_counts(
            covered->restarts, count - covered->count == part->shard_count
                                   ? part->restarts
                                   : part->restarts / part->shard_count * (count - covered->count));
    release(covered->shards);
    covered->shards = both;
    covered->count = count;
}

static coverage coverage_of(const run_outcome *runs, int32_t count, int32_t first)
{
    coverage covered = {0};
    for (int32_t i = first; i < count; i++)
        if (same_run(runs[first].found, runs[i].found))
            cover(&covered, runs[i].found);
    return covered;
}

void combine_shards(outcome *merged, const run_outcome *runs, int32_t count)
{
    coverage covered = coverage_of(runs, count, 0);
    merged->shards = covered.shards;
    merged->shard_count = covered.count;
    merged->restarts = covered.restarts;
    merged->shard_total = runs[0].found->shard_total;
    merged->settings = runs[0].found->settings;
    for (int32_t i = 1; i < count; i++) {
        if (!is_first_of_run(runs, i))
            continue;
        merged->restarts = add_counts(merged->restarts, coverage_of(runs, count, i).restarts);
        merged->shards = NEW(int32_t, 1);
        merged->shards[0] = merged->shard_count = merged->shard_total = 1;
        merged->settings = "several runs";
    }
}

/* As "2, 4, 7-20". */
static const char *list_gaps(coverage covered, int32_t total)
{
    const char *list = "";
    int32_t listed = 0;
    for (int32_t i = 0; i <= covered.count; i++) {
        int32_t first = i > 0 ? covered.shards[i - 1] + 1 : 1;
        int32_t last = i < covered.count ? covered.shards[i] - 1 : total;
        if (first > last)
            continue;
        if (listed++ == LISTED_GAPS)
            return format_text("%s, ...", list);
        list = format_text("%s%s%d", list, *list ? ", " : "", first);
        if (last > first)
            list = format_text("%s%s%d", list, last > first + 1 ? "-" : ", ", last);
    }
    return list;
}

void warn_of_missing_shards(const run_outcome *runs, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const outcome *run = runs[i].found;
        if (run->stop == ANTICLUST_STOP_CANCELLED)
            warn("%s was interrupted, so its share of the work is not complete", runs[i].name);
        if (!is_first_of_run(runs, i))
            continue;
        coverage covered = coverage_of(runs, count, i);
        int32_t missing = run->shard_total - covered.count;
        if (missing > 0)
            warn("shard%s %s of %d %s missing from the run with %s; the rest are merged",
                 plural(missing), list_gaps(covered, run->shard_total), run->shard_total,
                 missing == 1 ? "is" : "are", run->settings);
    }
}
