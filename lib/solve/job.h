/* One call of solve or score, as its steps hand it on. */
#ifndef AC_JOB_H
#define AC_JOB_H

#include "result/result.h"
#include "search/search.h"
#include "solve/problem.h"

typedef struct ac_job {
    ac_run run;
    const anticlust_problem *problem;
    anticlust_result *result;
    ac_pool pool;

    const ac_preset *preset;
    anticlust_distance distance; /* a shallow copy, which may gain a matrix */
    ac_features features;        /* if the preset needs them */
    ac_features *similar;        /* then also those of each of the caller's terms that needs them */
    bool averaged;               /* the diversity to maximise is the average */
    ac_term *terms;              /* by rank, with the preset's first among those in the total */
    ac_term_bounds *bounds;      /* for each term */
    int32_t term_count;
    double exact_work; /* the most that exact values of all the points may cost */

    ac_spec spec; /* with any rules that the library adds */
    ac_rules rules;
    ac_start start;
    bool narrowed;                          /* the search keeps to more than the caller asked for */
    bool relaxed;                           /* the spec lets rules bend */
    enum ac_feasibility strict_feasibility; /* what was found before it did */
    bool counts_bend;                       /* some of those are rules that count rows */
    int32_t **starts;                       /* the caller's, as valid labels of the units */
    int32_t start_count;
    ac_wishes kept; /* what the rules hold moves to */
    /* By rank: its value, a limit on that, and whether the limit holds if sizes leave their shares.
     */
    double reached[AC_RANKS + 1], wish_bounds[AC_RANKS + 1];
    bool bound_for_any_sizes[AC_RANKS + 1];
    bool widened_for_wishes;
    bool wishes_proved; /* no partition meets them better */

    anticlust_archive front;              /* what the search found, as labels of the units */
    int32_t draws, *drawn;                /* or so many draws, one after another */
    double value_bound, dispersion_bound; /* what the search has proved, or infinity */
    bool hurried;    /* it has less than its usual effort, to keep a deadline */
    bool complete;   /* proved the whole front */
    bool enumerated; /* by the last search that tried */
} ac_job;

static inline bool ac_restarts_interchange(const ac_options *options)
{
    return options->method == AC_MBPI || options->method == AC_BILS;
}

/* ---- solve.c ---- */

/* What a job is to do. With nothing set, it solves. */
typedef struct {
    const int32_t *labels; /* to score */
    bool values_only;      /* without bounds for them */
    int32_t draws;
    double effort; /* the share of the default for all that follows the start; 0 for all of it */
    anticlust_status (*steps)(ac_job *job, void *user); /* to take in place of those of solving */
    void *user;
} ac_request;

anticlust_status ac_run_job(anticlust_context *context, const anticlust_problem *problem,
                            const ac_request *request, anticlust_result **result);

/* Says why there is no start. */
anticlust_status ac_job_give_up(ac_job *job);

/* ---- advice.c ---- */

/* Needs a context, whose options it changes for the time being. */
anticlust_status ac_balance_does_better(anticlust_context *context,
                                        const anticlust_problem *problem, const int32_t *labels,
                                        bool *better);

/* ---- terms.c ---- */

/* Whether the diversity to maximise is the average, for groups of these sizes. */
bool ac_is_averaged(const ac_options *options, const ac_spec *spec, const int32_t *sizes);

/* Whether some term may value the same members differently in different groups. */
bool ac_terms_tell_groups_apart(const ac_job *job);

/* Makes the features, if the preset needs them. */
anticlust_status ac_job_make_features(ac_job *job);

/* Lists the terms of the preset, of the rules that are wishes, and of the caller. */
anticlust_status ac_job_list_terms(ac_job *job, const int32_t *sizes);

/* Once the sizes have changed. */
void ac_job_settle_averaging(ac_job *job, const int32_t *sizes);

/* The terms of one rank, which may be none. */
ac_objective ac_job_objective(const ac_job *job, int32_t rank);

/* Bounds the objective's terms over the scope, or with NULL over what the search may reach. */
anticlust_status ac_job_bound(ac_job *job, const ac_objective *objective, const ac_scope *scope);

/* What those bounds allow the objective at most. */
ac_merit ac_job_bound_of(const ac_job *job, const ac_objective *objective);

/* ---- relax.c ---- */

/* Compiles the rules and finds a start. Under the option "relax" it lets them bend if it must. */
anticlust_status ac_job_start(ac_job *job);

/* Says what bent in the result's points, and sets the outcome. */
anticlust_status ac_job_note_bends(ac_job *job);

/* For scoring: whether the labels break nothing but what may bend. */
anticlust_status ac_job_only_bends(ac_job *job, const int32_t *labels, bool *only);

/* ---- starts.c, wishes.c, missing.c ---- */

/* Repairs the caller's starts where it must, and says so. */
anticlust_status ac_job_take_starts(ac_job *job);

/* Meets each rank of wishes in turn, and makes the rules keep what was reached. */
anticlust_status ac_job_meet_wishes(ac_job *job);

/* See anticlust_problem_losses. */
anticlust_status ac_losses(const anticlust_problem *problem, int32_t term, const int32_t *labels,
                           int32_t *losses);

/* Adds rules that spread the columns' missing cells, as far as the start can be made to keep them.
 */
anticlust_status ac_job_spread_missing(ac_job *job);

/* ---- assign.c ---- */

typedef struct {
    int32_t *slots;     /* the caller's room for labels of the units */
    bool found;         /* they keep the rules, though perhaps not the earlier wishes */
    double bound;       /* on the rank's value, or infinity */
    bool for_any_sizes; /* that are allowed, and not only for their shares */
} ac_assignment;

bool ac_is_of_costs(const ac_objective *rank);

/* For such a rank. For choices, it lets sizes leave their shares where that pays. */
anticlust_status ac_job_assign(ac_job *job, const ac_objective *rank, ac_assignment *result);

/* Makes these labels of the items keep the rules, with the counted wishes at no more than `cost`.
 */
anticlust_status ac_job_repair_labels(ac_job *job, const int32_t *labels, int64_t cost,
                                      ac_assignment *result);

/* ---- rings.c ---- */

/* Labels that give most rows a friend. It pins the rings, and gives no bound. */
anticlust_status ac_job_seat_friends(ac_job *job, const ac_term *term, ac_assignment *result);

/* ---- method.c ---- */

/* Searches for one objective with this share of the effort. Free `search->front` afterwards. */
anticlust_status ac_job_search_for(ac_job *job, const ac_objective *objective, double share,
                                   ac_search *search);

/* Searches for the total, and leaves a front. */
anticlust_status ac_job_search(ac_job *job);

/* Fills `drawn`. */
anticlust_status ac_job_draw(ac_job *job);

/* ---- ties.c, labels.c ---- */

bool ac_job_breaks_ties(const ac_job *job);

/* Gives each point of the front the best balanced labels found that are as good. */
anticlust_status ac_job_break_ties(ac_job *job);

/* Permutes the groups that nothing tells apart, in one way for each seed and number of a draw. */
anticlust_status ac_job_relabel(const ac_job *job, int32_t draw, int32_t *slots);

/* ---- collect.c, claims.c ---- */

/* Evaluates a point's labels from scratch, in at most this much work or else by sampling. */
anticlust_status ac_job_measure(ac_job *job, ac_point *point, double work);

/* Verifies the front and makes it the result's points. */
anticlust_status ac_job_collect(ac_job *job);

/* The same for the draws. */
anticlust_status ac_job_collect_draws(ac_job *job);

/* The median of some distances that are not 0, or infinity. */
anticlust_status ac_job_typical_distance(ac_job *job, double *typical);

/* The largest rounding of a value that can be trusted to hide nothing. */
anticlust_status ac_job_resolution(ac_job *job, const ac_objective *objective, double *resolution);

/* Writes the bounds of the wishes that have a rank to themselves. */
void ac_job_conclude_wishes(ac_job *job);

/* Writes the bounds, and says whether they prove the points the best possible. */
anticlust_status ac_job_conclude(ac_job *job, bool *proved);

#endif
