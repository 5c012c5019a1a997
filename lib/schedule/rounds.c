#include "schedule/rounds.h"

#include "search/tuning.h"
#include "solve/effort.h"

typedef struct {
    const anticlust_problem *given;
    anticlust_problem problem; /* of one round, which leaves the AVOID rules to the schedule */
    int32_t count;
    const int32_t *scored; /* or NULL */
    ac_job *job;
    ac_history history;
    ac_schedule schedule;
    int32_t round;   /* the one that the engine is working on */
    int32_t *labels; /* scratch for the items */
} rounds;

/* ---- The other rounds, as the engine's first wish ------------------------------------------- */

static bool stands_for_its_unit(const ac_rules *rules, int32_t item)
{
    return *ac_roster_of(&rules->blocks, rules->unit_of[item]) == item;
}

/* Up to a constant, since a unit that is placed does not sit out. */
static double cost_of_group(const ac_term *term, int32_t group, int32_t count, const int32_t *items)
{
    (void)group;
    const rounds *self = term->user;
    const ac_rules *rules = self->schedule.rules;
    int64_t cost = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!stands_for_its_unit(rules, items[i]))
            continue;
        int32_t unit = rules->unit_of[items[i]];
        cost -= ac_absence_cost(&self->schedule, self->round, unit);
        for (int32_t j = 0; j < i; j++)
            if (stands_for_its_unit(rules, items[j]))
                cost +=
                    ac_meeting_cost(&self->schedule, self->round, unit, rules->unit_of[items[j]]);
    }
    return (double)cost;
}

static double cost_of_move(const ac_term *term, ac_partition *partition, const ac_move *move)
{
    const rounds *self = term->user;
    return (double)ac_price_in_round(&self->schedule, self->round, partition, move);
}

/* The search over all the rounds has done what it could. */
static void leave_as_planned(const ac_term *term, ac_partition *partition, ac_random *random,
                             ac_budget *budget)
{
    (void)term, (void)partition, (void)random, (void)budget;
}

static const ac_term_kind OTHER_ROUNDS = {
    .of_group = cost_of_group, .price = cost_of_move, .improve = leave_as_planned};

/* ---- Planning ------------------------------------------------------------------------------- */

static bool has_an_objective(const anticlust_problem *problem)
{
    const anticlust_distance *distance = problem->distance;
    bool varies = !distance->columns;
    for (int32_t c = 0; !varies && c < distance->column_count; c++)
        varies = distance->columns[c].least < distance->columns[c].greatest ||
                 distance->columns[c].missing > 0;
    return varies || problem->term_count > 0;
}

/* Moves unit by unit, which costs less than counting all the rounds again. */
static void replace_round(ac_schedule *schedule, int32_t round, const int32_t *labels)
{
    const ac_rules *rules = schedule->rules;
    for (int32_t unit = 0; unit < rules->units; unit++) {
        int32_t label = labels[*ac_roster_of(&rules->blocks, unit)];
        ac_move move = ac_relocation(unit, label < 0 ? rules->groups : label);
        if (move.to[0] != schedule->rounds[round].label[unit])
            ac_schedule_apply(schedule, round, &move);
    }
}

/* The engine may have had to start elsewhere, and may then have done worse. */
static void take_round(rounds *self, const anticlust_result *found)
{
    int64_t before = self->schedule.cost;
    self->job->run.cancelled |= found->stop == ANTICLUST_STOP_CANCELLED;
    if (found->count == 0 || (found->outcome == ANTICLUST_RELAXED && !self->job->relaxed))
        return;
    replace_round(&self->schedule, self->round, found->points[found->knee].labels);
    if (self->schedule.cost > before)
        replace_round(&self->schedule, self->round, self->labels);
}

static anticlust_status improve_round(rounds *self)
{
    ac_run *run = &self->job->run;
    const ac_term other_rounds = {
        .kind = &OTHER_ROUNDS, .user = self, .price_work = ac_swap_work(&self->schedule)};
    anticlust_problem problem = self->problem;
    problem.first_wish = &other_rounds;
    problem.starts = &self->labels;
    problem.start_count = 1;
    ac_labels_of_items(self->schedule.rules, self->schedule.rounds[self->round].label,
                       self->labels);

    const ac_options asked = run->context->options;
    if (isfinite(run->due))
        run->context->options.deadline =
            fmax(1e-6, (run->due - ac_now()) / (self->count - self->round));
    if (ac_run_timed(run))
        run->context->options.time =
            fmax(1e-6, (run->deadline - ac_now()) / (self->count - self->round));
    anticlust_result *found = NULL;
    const ac_request request = {.effort = fmin(1, ROUNDS_EFFORT / self->count)};
    anticlust_status status = ac_run_job(run->context, &problem, &request, &found);
    run->context->options = asked;
    if (found)
        take_round(self, found);
    anticlust_result_free(found);
    run->cancelled |= status == ANTICLUST_ERROR_CANCELLED;
    return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
}

static anticlust_status meet_objective(rounds *self, ac_random *random)
{
    ac_job *job = self->job;
    AC_TRY(ac_job_list_terms(job, job->rules.target));
    ac_job_fit_deadline(job);
    ac_budget budget =
        ac_budget_share(&job->run, SEATING_EFFORT * ac_default_work(job), SEATING_EFFORT / 2);
    AC_TRY(ac_seat_for_total(job, &self->schedule, random, &budget));
    for (self->round = 0; self->round < self->count && !ac_run_over(&job->run); self->round++)
        AC_TRY(improve_round(self));
    return ANTICLUST_OK;
}

static anticlust_status plan(rounds *self)
{
    ac_job *job = self->job;
    ac_run *run = &job->run;
    ac_random random = ac_random_for((uint64_t)run->options->seed, AC_FOR_ROUNDS, 0);
    self->labels = AC_TAKE(&job->pool, int32_t, job->spec.items);
    self->schedule =
        ac_schedule_take(&job->pool, &job->rules, self->count,
                         self->history.past.first ? &self->history.past : NULL, run->memory);
    AC_TRY(ac_pool_status(&job->pool));
    bool objective = has_an_objective(self->given);
    double seats = (double)self->count * job->rules.units;
    double work =
        fmin(SCHEDULE_WORK, SCHEDULE_WORK_FACTOR * seats * seats) + SCHEDULE_WORK_PER_SEAT * seats;
    work = fmin(work, (objective ? SCHEDULE_SHARE * WORK_BEFORE_A_DEADLINE : INFINITY) *
                          fmax(1e-6, run->due - ac_now()));
    ac_budget budget = ac_budget_share(run, work, objective ? SCHEDULE_SHARE : 0.95);
    ac_run_stage(run, "rounds");
    AC_TRY(ac_lower_repeats(job, &self->history, &self->schedule, &random, &budget));
    if (objective)
        AC_TRY(meet_objective(self, &random));
    bool late = run->overdue || job->hurried || (ac_run_timed(run) && (objective || budget.spent));
    job->result->stop = run->cancelled && !run->overdue ? ANTICLUST_STOP_CANCELLED
                        : late                          ? ANTICLUST_STOP_TIME
                                                        : ANTICLUST_STOP_CONVERGED;
    return ANTICLUST_OK;
}

/* ---- The result ----------------------------------------------------------------------------- */

static anticlust_status add_scored(const anticlust_result *scored, anticlust_result *result)
{
    ac_point point = scored->points[0];
    point.origin = result->count;
    AC_TRY(ac_result_add_point(result, &point));
    if (result->outcome != ANTICLUST_BROKEN && scored->outcome != ANTICLUST_VALID)
        result->outcome = scored->outcome;
    for (int32_t i = 0; i < scored->findings.count; i++) {
        ac_findings_open(&result->findings, scored->findings.list[i].rule);
        ac_findings_say(&result->findings, "Round %d: %s", result->count,
                        scored->findings.list[i].text);
    }
    return ANTICLUST_OK;
}

/* Planned rounds are verified and measured as any others are. One cancellation has been heeded. */
static anticlust_status add_round(rounds *self, int32_t round)
{
    ac_job *job = self->job;
    ac_request request = {.labels = self->labels, .values_only = true};
    if (self->scored)
        request.labels = self->scored + (size_t)round * job->spec.items;
    else
        ac_labels_of_items(&job->rules, self->schedule.rounds[round].label, self->labels);
    anticlust_result *scored;
    AC_TRY(ac_run_job(job->run.context, &self->problem, &request, &scored));
    anticlust_status status = add_scored(scored, job->result);
    job->averaged = scored->figures[ANTICLUST_FIGURE_AVERAGED] == 1;
    anticlust_result_free(scored);
    if (!self->scored && job->result->outcome == ANTICLUST_BROKEN)
        return AC_FAIL(job->run.context, INTERNAL, "the search found a round that breaks a rule");
    return status;
}

/* In all the rounds together: those that are scored, or those of the sizes to aim for. */
static anticlust_status count_meetings(const rounds *self, double *meetings)
{
    const ac_spec *spec = &self->given->spec;
    int32_t *sizes = AC_TAKE(&self->job->pool, int32_t, 3 * (size_t)spec->groups);
    AC_TRY(ac_pool_status(&self->job->pool));
    AC_TRY(ac_share_out(spec, sizes + spec->groups, sizes + 2 * (size_t)spec->groups, sizes));
    *meetings = 0;
    for (int32_t g = 0; !self->scored && g < spec->groups; g++)
        *meetings += (double)(self->count * ac_pairs_among(sizes[g]));
    for (size_t seat = 0; self->scored && seat < (size_t)self->count * spec->items; seat++) {
        if (seat % spec->items == 0)
            AC_CLEAR(sizes, spec->groups);
        *meetings += self->scored[seat] < 0 ? 0 : sizes[self->scored[seat]]++;
    }
    return ANTICLUST_OK;
}

static anticlust_status take_steps(ac_job *job, void *user)
{
    rounds *self = user;
    anticlust_result *result = job->result;
    double meetings;
    self->job = job;
    AC_TRY(count_meetings(self, &meetings));
    AC_TRY(ac_history_make(job->run.context, &self->given->spec, self->count, meetings, &job->pool,
                           &self->history));
    if (self->scored) {
        result->stop = ANTICLUST_STOP_SCORED;
    } else {
        AC_TRY(ac_job_start(job));
        if (job->start.feasibility != AC_FEASIBLE)
            return ac_job_give_up(job);
        AC_TRY(plan(self));
    }
    if (job->run.cancelled)
        job->run.context->cancelled = 0;
    for (int32_t round = 0; round < self->count; round++)
        AC_TRY(add_round(self, round));
    result->assignments = self->count;
    if (job->start.widened && !job->relaxed)
        AC_TRY(ac_note_sizes(&job->spec, result->points->labels, false, &result->findings));
    return ac_report_meetings(&self->history, result);
}

anticlust_status ac_run_rounds(anticlust_context *context, const anticlust_problem *problem,
                               int32_t count, const int32_t *labels, anticlust_result **result)
{
    anticlust_context defaults = {.options = ac_default_options};
    ac_pool pool = {0};
    rounds self = {.given = problem, .problem = *problem, .count = count, .scored = labels};
    ac_spec *spec = &self.problem.spec;
    AC_TRY(ac_finish(context, ac_spec_make_room(spec, &pool, 0)));
    /* They stay in the list, so that the other rules keep their numbers. */
    for (int32_t r = 0; r < spec->rule_count; r++)
        spec->rules[r].count *= spec->rules[r].kind != ANTICLUST_AVOID;
    self.problem.avoid_after = self.problem.start_count = 0;
    const ac_request request = {.steps = take_steps, .user = &self};
    return ac_pool_end(&pool,
                       ac_run_job(context ? context : &defaults, &self.problem, &request, result));
}
