/* No distance sees a missing cell, so a search alone would let missing cells gather in one group.
 * Once the wishes are met, each column's get a balance rule, as far as those rules can be kept. */
#include "base/order.h"
#include "search/tuning.h"
#include "solve/job.h"

/* Fewer rows than this are enumerated, and a further rule would cost them their proof. */
enum { FEWEST_ROWS = 23, MOST_NAMED = 4 };

typedef struct {
    ac_job *job;
    ac_pool pool;
    int32_t *columns; /* those with the most missing cells first */
    int32_t wanted;   /* how many have any to spread */
    ac_rule *rules;   /* for each of those */
    bool *kept;
    int32_t failures;
    ac_random random;
} spreader;

/* Lists that are to match each other need not have the pool's share of missing cells. */
static bool spreading_applies(const ac_job *job)
{
    const ac_options *options = job->run.options;
    return options->spread_missing && job->spec.items >= FEWEST_ROWS && job->spec.groups > 1 &&
           (options->method == AC_AUTO || options->method == AC_ANNEAL) &&
           !job->features.among_placed && job->problem->objective_weight >= 0;
}

static anticlust_status order_columns(spreader *self)
{
    const anticlust_distance *distance = &self->job->distance;
    double *keys = AC_TAKE(&self->pool, double, distance->column_count);
    self->columns = AC_TAKE(&self->pool, int32_t, distance->column_count);
    AC_TRY(ac_pool_status(&self->pool));
    for (int32_t c = 0; c < distance->column_count; c++) {
        int32_t missing = distance->columns[c].missing;
        keys[c] = missing >= 2 && missing < distance->items ? -missing : 0;
        self->wanted += keys[c] < 0;
    }
    return ac_order_by(keys, distance->column_count, self->columns);
}

/* Also gives the spec room for them. */
static anticlust_status write_rules(spreader *self)
{
    ac_job *job = self->job;
    ac_spec *spec = &job->spec;
    self->rules = AC_TAKE(&self->pool, ac_rule, self->wanted);
    self->kept = AC_TAKE(&self->pool, bool, self->wanted);
    AC_TRY(ac_pool_status(&self->pool));
    AC_TRY(ac_spec_make_room(spec, &job->pool, self->wanted));
    for (int32_t k = 0; k < self->wanted; k++) {
        int32_t column = self->columns[k];
        ac_rule *rule = &self->rules[k];
        rule->kind = ANTICLUST_BALANCE;
        rule->members = AC_TAKE(&job->pool, int32_t, job->distance.columns[column].missing);
        AC_TRY(ac_pool_status(&job->pool));
        for (int32_t i = 0; i < spec->items; i++)
            if (isnan(ac_raw_cell(&job->distance, i, column)))
                rule->members[rule->count++] = i;
    }
    return ANTICLUST_OK;
}

/* Changes the labels only if they can be made to keep the rules, with no wish set back. */
static anticlust_status repair_labels(spreader *self, const ac_rules *rules, int32_t *labels,
                                      bool *repaired)
{
    ac_pool pool = {0};
    ac_repair repair = ac_repair_take(&pool, rules, NULL);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_budget share = ac_budget_share(&self->job->run, INFINITY, SPREADING_SHARE);
    ac_budget budget =
        ac_budget_within(&share, SPREADING_WORK + SPREADING_WORK_PER_UNIT * rules->units);
    ac_partition_load(&repair.partition, labels);
    *repaired = ac_repair_run(&repair, 0, rules->most_cost, &self->random, &budget);
    if (*repaired)
        AC_COPY(labels, repair.partition.label, rules->units);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

/* Adds these rules to the job's, if the start can be made to keep them. */
static anticlust_status try_rules(spreader *self, const ac_rule *rules, int32_t count, bool *kept)
{
    ac_job *job = self->job;
    ac_rules trial = job->rules;
    trial.pool = (ac_pool){0};
    trial.plain = *kept = false;
    AC_COPY(job->spec.rules + job->spec.rule_count, rules, count);
    job->spec.rule_count += count;
    anticlust_status status = ac_counters_compile(NULL, &trial);
    if (status == ANTICLUST_OK)
        status = repair_labels(self, &trial, job->start.labels, kept);
    if (!*kept) {
        job->spec.rule_count -= count;
        return ac_pool_end(&trial.pool, status == ANTICLUST_ERROR_LIMIT ? ANTICLUST_OK : status);
    }
    ac_pool_adopt(&trial.pool, &job->rules.pool);
    job->rules = trial;
    return ANTICLUST_OK;
}

static anticlust_status repair_starts(spreader *self)
{
    ac_job *job = self->job;
    int32_t kept = 0;
    for (int32_t i = 0; i < job->start_count; i++) {
        bool repaired;
        AC_TRY(repair_labels(self, &job->rules, job->starts[i], &repaired));
        if (repaired)
            job->starts[kept++] = job->starts[i];
    }
    if (kept < job->start_count)
        AC_NOTE(&job->result->findings,
                "Not every start could be made to spread the missing cells: %d passed over.",
                job->start_count - kept);
    job->start_count = kept;
    return ANTICLUST_OK;
}

/* Tries all these columns at once, and failing that each half in turn. */
static anticlust_status spread_columns(spreader *self, int32_t from, int32_t count)
{
    bool kept = false;
    if (self->failures == MOST_SPREADING_FAILURES)
        return ANTICLUST_OK;
    AC_TRY(try_rules(self, self->rules + from, count, &kept));
    self->failures += !kept;
    memset(self->kept + from, kept, (size_t)count);
    if (kept || count == 1)
        return ANTICLUST_OK;
    AC_TRY(spread_columns(self, from, count / 2));
    return spread_columns(self, from + count / 2, count - count / 2);
}

static void note_columns(const spreader *self, bool kept, int32_t count, const char *ending)
{
    ac_findings *findings = &self->job->result->findings;
    int32_t most = count > MOST_NAMED + 1 ? MOST_NAMED : count;
    if (count == 0)
        return;
    AC_NOTE(findings, "The missing cells of ");
    for (int32_t k = 0, named = 0; named < most; k++) {
        if (self->kept[k] != kept)
            continue;
        const char *joint = ++named == count ? " and " : ", ";
        ac_findings_say(findings, "%s%s", named == 1 ? "" : joint,
                        self->job->distance.columns[self->columns[k]].name.text);
    }
    if (most < count)
        ac_findings_say(findings, " and %d more columns", count - most);
    ac_findings_say(findings, " %s.", ending);
}

static anticlust_status spread(spreader *self)
{
    int32_t given = self->job->spec.rule_count;
    AC_TRY(order_columns(self));
    if (self->wanted == 0)
        return ANTICLUST_OK;
    AC_TRY(write_rules(self));
    AC_TRY(spread_columns(self, 0, self->wanted));
    int32_t done = self->job->spec.rule_count - given;
    note_columns(self, true, done, "are spread evenly over the groups");
    note_columns(self, false, self->wanted - done,
                 "may be uneven: no way was found to spread them too");
    self->job->narrowed |= done > 0;
    return done > 0 ? repair_starts(self) : ANTICLUST_OK;
}

anticlust_status ac_job_spread_missing(ac_job *job)
{
    if (!job->distance.columns || !spreading_applies(job))
        return ANTICLUST_OK;
    spreader self = {.job = job,
                     .random = ac_random_for((uint64_t)job->run.options->seed, AC_FOR_MISSING, 0)};
    return ac_pool_end(&self.pool, spread(&self));
}
