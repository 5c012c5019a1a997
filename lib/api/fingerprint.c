/* Results carry this hash so that they can be merged: it must not change between releases. */
#include "api/check.h"
#include "base/random.h"
#include "solve/problem.h"

#include <math.h>

enum { CALLBACK_PAIRS = 64 };

static uint64_t hash_real(uint64_t hash, double value)
{
    return ac_hash(hash, isnan(value) ? UINT64_MAX : (ac_word){.real = value + 0.0}.bits);
}

static uint64_t hash_integers(uint64_t hash, const int32_t *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        hash = ac_hash(hash, (uint32_t)values[i]);
    return ac_hash(hash, (uint32_t)count);
}

static uint64_t hash_roster(uint64_t hash, const ac_roster *roster)
{
    if (!roster->first)
        return hash;
    hash = hash_integers(hash, roster->first, roster->groups + 1);
    return hash_integers(hash, roster->members, roster->first[roster->groups]);
}

static uint64_t hash_item(ac_run *run, const anticlust_distance *distance, int32_t item,
                          uint64_t hash)
{
    int32_t n = distance->items;
    for (int32_t c = 0; c < distance->column_count; c++)
        hash = hash_real(hash, ac_raw_cell(distance, item, c));
    for (int32_t c = 0; !distance->columns && c < distance->width; c++)
        hash = ac_hash(hash, distance->cells[ac_block_offset(item, c, distance->width)].bits);
    for (int32_t j = item + 1; distance->metric == AC_MATRIX && j < n; j++)
        hash = hash_real(hash, distance->matrix[(size_t)item * n + j]);
    if (distance->metric != AC_CALLBACK)
        return hash;
    double row[CALLBACK_PAIRS];
    int32_t to = AC_MIN(n, item + CALLBACK_PAIRS), others[CALLBACK_PAIRS];
    for (int32_t j = item; j < to; j++)
        others[j - item] = j;
    ac_distance_span(run, distance, item, &(ac_packed_rows){others, NULL}, 0, to - item, row);
    for (int32_t j = 0; j < to - item; j++)
        hash = hash_real(hash, row[j]);
    return hash;
}

static uint64_t hash_spec(const ac_spec *spec, uint64_t hash)
{
    hash = hash_integers(hash, (int32_t[]){spec->items, spec->sizing, spec->subset}, 3);
    hash = hash_integers(hash, spec->least, spec->groups);
    hash = hash_integers(hash, spec->greatest, spec->groups);
    for (int32_t r = 0; r < spec->rule_count; r++) {
        const ac_rule *rule = &spec->rules[r];
        hash = hash_integers(hash, (int32_t[]){rule->kind, rule->item, rule->least, rule->greatest},
                             4);
        hash = hash_integers(hash, rule->members, rule->count);
        if (rule->amounts)
            hash = hash_integers(hash, rule->amounts, rule->count);
        hash = hash_roster(hash, &rule->by_level);
    }
    return hash;
}

static uint64_t hash_rows(ac_run *run, const anticlust_distance *distance, uint64_t hash)
{
    for (int32_t c = 0; c < distance->column_count; c++)
        hash = hash_roster(
            hash_real(ac_hash(hash, distance->columns[c].type), distance->columns[c].weight),
            &distance->columns[c].sets);
    for (int32_t i = 0; i < distance->items; i++)
        hash = hash_item(run, distance, i, hash);
    return hash;
}

/* A function is known only by its name. */
static uint64_t hash_term(ac_run *run, const ac_spec *spec, const ac_term *term, uint64_t hash)
{
    hash = hash_real(ac_hash(hash, (uint32_t)term->rank), term->weight);
    if (term->distance)
        hash = hash_rows(
            run, term->distance,
            hash_integers(hash, (int32_t[]){term->distance->metric, term->distance->scale}, 2));
    for (size_t cell = 0; term->costs && cell < (size_t)spec->items * spec->groups; cell++)
        hash = hash_real(hash, term->costs[cell]);
    for (size_t item = 0; term->lists && item < (size_t)spec->items; item++)
        hash = hash_integers(hash, term->lists + item * term->width, term->width);
    if (term->similar || term->kind->by_counters)
        hash = ac_hash(hash, 1);
    if (term->tied)
        hash = ac_hash(hash, 2);
    for (const char *letter = term->name; term->callback && *letter; letter++)
        hash = ac_hash(hash, (uint8_t)*letter);
    return hash;
}

anticlust_status anticlust_problem_fingerprint(anticlust_context *context,
                                               const anticlust_problem *problem,
                                               uint64_t *fingerprint)
{
    AC_TRY(ac_begin_with_groups(context, problem));
    AC_NEED(context, fingerprint);
    const anticlust_distance *distance = problem->distance;
    ac_run run;
    ac_run_begin(&run, context);
    const ac_options *options = run.options;
    const int32_t choices[] = {distance->metric,   distance->scale,    options->scale,
                               options->objective, options->averaging, options->spread_missing};
    uint64_t hash = hash_spec(&problem->spec, hash_integers(0, choices, 6));
    hash = hash_rows(&run, distance, hash);
    if (problem->strata.count > 0)
        hash = hash_integers(hash, problem->strata.of_item, problem->spec.items);
    if (problem->avoid_after > 0)
        hash = ac_hash(hash, (uint64_t)problem->avoid_after);
    if (problem->each > 0)
        hash = hash_integers(hash, &problem->each, 1);
    if (options->relax)
        hash = ac_hash(hash, 1);
    if (problem->objective_weight != 1)
        hash = hash_real(hash, problem->objective_weight);
    for (int32_t t = 0; t < problem->term_count; t++)
        hash = hash_term(&run, &problem->spec, &problem->terms[t], hash);
    *fingerprint = ac_mix(hash);
    return ac_run_end(&run, ANTICLUST_OK);
}
