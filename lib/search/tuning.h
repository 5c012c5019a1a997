/* The search's tuning constants. None of them can make a result wrong, only better or worse. They
 * were fitted on generated problems; tests/quality.c and `make bench` show what a change does.
 * Work is counted in units of about a nanosecond. */
#ifndef AC_TUNING_H
#define AC_TUNING_H

/* clang-format off */
#define AC_TUNING(COUNT, REAL) \
    /* Effort, when the caller sets none */ \
    REAL(WORK_PER_UNIT,           4e6,   "work for each unit, up to the next number of units") \
    COUNT(LINEAR_UP_TO,           500,   "units; beyond them the work grows more slowly") \
    REAL(WORK_EXPONENT,           0.75,  "how it grows from there") \
    REAL(MOST_WORK,               3e10,  "and the most that it grows to") \
    REAL(MOST_RESTART_WORK,       2e10,  "the same for the methods mbpi and bils") \
    REAL(MIXING_EFFORT,           0.33,  "share of it for diversity and the front, which settle early") \
    REAL(LEAST_MIXING_WORK,       6e8,   "but less than this is not cut") \
    REAL(FULL_MIXING_UNITS,       2.1e4, "the share rises to 1 at so many units, which settle later") \
    REAL(WORK_BEFORE_A_DEADLINE,  7e8,   "the most that is planned for each second up to it") \
    REAL(BALANCE_EFFORT,          0.35,  "share of it for balance on a whole model") \
    REAL(WINDOW_EFFORT,           0.6,   "share of that work that annealing by windows gets") \
    REAL(FEW_SMALL_GROUPS,        1400,  "units in small groups; fewer get less, by the root of their share") \
    COUNT(HUGE_TABLE,             24000, "units; with more, time matters more than the last 0.1%") \
    REAL(HUGE_TABLE_WORK,         6e9,   "so they get only this much") \
    REAL(EXACT_WORK,              6e10,  "for each proof of the method exact") \
    REAL(ENUMERATION_WORK,        3e8,   "for enumeration under the method auto") \
    REAL(BOUND_WORK,              3e8,   "for cheap bounds") \
    REAL(WISH_SHARE,              0.25,  "of the effort, for each rank of wishes") \
    REAL(DRAW_PASSES,             2,     "the length of one draw by windows") \
    REAL(SPREADING_WORK,          4e7,   "for one try at spreading missing cells") \
    REAL(SPREADING_WORK_PER_UNIT, 3e4,   "and more for each unit") \
    REAL(SPREADING_SHARE,         0.04,  "or this share of a time limit") \
    COUNT(MOST_SPREADING_FAILURES, 12,   "tries that fail, before the other columns are left") \
    REAL(TRANSPORT_WORK,          6e9,   "the most for solving a wish of costs exactly") \
    COUNT(RINGS_TRIED,            24,    "for each group, for a short ring of friends") \
    REAL(RING_WORK,               2e9,   "the most for all of them") \
    REAL(MATCHING_EFFORT,         2,     "times the effort, for matching pairs exactly") \
    REAL(MATCHING_SHARE,          0.7,   "or this share of a time limit") \
    REAL(SIMILAR_WEIGHT,          1,     "of a column that is to be alike, against one that is mixed") \
    /* Rounds, and several groups for each row */ \
    REAL(SCHEDULE_WORK,           2.5e9, "the most for lowering the repeats of a small schedule") \
    REAL(SCHEDULE_WORK_FACTOR,    3e4,   "times the squared seats, for a smaller one") \
    REAL(SCHEDULE_WORK_PER_SEAT,  3e4,   "and more for each unit in each round") \
    REAL(SCHEDULE_SHARE,          0.7,   "or this share of a time limit, if there is an objective") \
    REAL(FIRST_ATTEMPT_WORK,      2e7,   "without a gain, before a tabu search ends; it then doubles") \
    REAL(NEAR_THE_BOUND,          0.01,  "share of the least cost, within which a tenth of the work will do") \
    COUNT(SWAPS_PER_STEP,         3000,  "that the tabu search weighs, at most") \
    COUNT(SWAPS_BEFORE_A_GAIN,    600,   "after so many, it takes a gain that it has found") \
    COUNT(LEAST_TENURE,           2,     "steps before a unit may go back") \
    COUNT(TENURE_RANGE,           8,     "and up to so many more, at random") \
    COUNT(MOST_COUNTED_UNITS,     3000,  "with more, a pair's meetings are looked up, not stored") \
    COUNT(MOST_SYMMETRIC_ITEMS,   200,   "with more, no schedule with a symmetry is sought") \
    COUNT(MOST_BASE_ROUNDS,       3,     "from which a symmetry makes the others") \
    REAL(SEATING_WORK,            2e8,   "the most for seating the rows in a design") \
    REAL(SEATING_HEAT,            0.4,   "first temperature there, in breaches of a rule") \
    COUNT(MOST_SEATED_UNITS,      640,   "with more, rows change seats only within a round") \
    REAL(SEATING_EFFORT,          0.5,   "of a single split's, for changing seats in all rounds") \
    REAL(SEATING_HEAT_PER_LOSS,   0.25,  "its first temperature, over a random change's loss") \
    REAL(ROUNDS_EFFORT,           1.5,   "times a single split's, for all the rounds' objectives") \
    REAL(PLACES_EFFORT,           0.5,   "of a single split's of as many rows as there are places") \
    COUNT(PAIRING_PATIENCE,       20,    "swaps for each unit, without a gain in the pairings") \
    COUNT(LEAST_PAIRING_PATIENCE, 50000, "but at least so many") \
    /* Balanced k-means */ \
    COUNT(KMEANS_FROM_ROWS,       22,    "up to so many rows, enumeration is tried instead") \
    REAL(KMEANS_EXACT_WORK,       1e8,   "the most for the result's exact diversity") \
    COUNT(KMEANS_MOST_GROUPS,     256,   "with more groups, annealing is used") \
    COUNT(KMEANS_LEAST_SIZE,      5,     "and with smaller ones") \
    COUNT(KMEANS_MOVERS,          3,     "rows that a group offers each other one for a swap") \
    COUNT(KMEANS_FRESH_RUNS,      4,     "runs from new centres; after them, every second is") \
    COUNT(KMEANS_MOST_PATIENCE,   16,    "runs without a gain, before it stops") \
    COUNT(KMEANS_PATIENCE_PER_GROUP, 3,  "but at most so many for each group past one") \
    COUNT(KMEANS_MOST_RUNS,       30,    "in all, at default effort") \
    REAL(KMEANS_HOPE,             50,    "a run ends if so many more such steps would not reach the best") \
    /* Breaking ties by balance */ \
    REAL(TIE_SHARE,               0.03,  "of the effort, to look for a tie") \
    REAL(LEAST_TIE_WORK,          5e6,   "but at least this") \
    REAL(TIE_SHARE_ON_FINDING,    0.25,  "of the effort, once one has been found") \
    REAL(TIE_SHARE_FOR_DISPERSION, 0.005, "for dispersion alone, where nearly every swap ties") \
    REAL(TIE_WORK_PER_CELL,       2000,  "a table's cell costs this much before any run") \
    REAL(LEAST_TIE_RUN,           2e5,   "the work of a run that only looks") \
    COUNT(MOST_TIES_ENUMERATED,   16,    "units; with more, a second enumeration would take too long") \
    COUNT(TIE_RUNS,               20,    "among which the larger effort is shared") \
    /* Trying whether balance would do better */ \
    COUNT(ADVICE_ROWS_DRAWN,      600,   "in all the draws together, of which there is at least one") \
    REAL(MOST_ADVICE_CELLS,       1e5,   "a larger table is not tried") \
    REAL(ADVICE_CELLS_PER_SECOND, 1e4,   "nor one with more for each second of a time limit") \
    REAL(CLEARLY_BETTER,          0.7,   "share of the imbalance that a draw must stay below") \
    /* What is stored */ \
    COUNT(WHOLE_MODEL_UNITS,      2000,  "more units than these are annealed by windows") \
    COUNT(WHOLE_DIVERSITY_UNITS,  640,   "the same for diversity alone, which windows suit") \
    COUNT(WHOLE_SMALL_GROUP_UNITS, 400,  "and for that in small groups, which need one long run") \
    REAL(MOST_MATRIX_WORK,        1.5e10, "the most that filling a matrix may take") \
    REAL(SMALL_MATRIX_BYTES,      0x1p25, "a larger matrix is stored only for dear distances") \
    REAL(DEAR_DISTANCE_WORK,      4,     "the work of one such distance") \
    REAL(LOOK_UP_WORK,            2,     "and no matrix is stored for those that take less than this") \
    /* Sharing the effort between the value and the dispersion */ \
    REAL(SEPARATION_SHARE,        0.08,  "whole model: of the effort, for swaps among near units") \
    REAL(PROOF_SHARE,             0.12,  "whole model: for repairs and proofs on the close pairs") \
    REAL(FRONT_SHARE,             0.6,   "whole model: for annealing along the front") \
    REAL(FIRST_RUN_SHARE,         0.3,   "by windows: for the run without a threshold") \
    REAL(DISPERSION_SHARE,        0.3,   "by windows: of what is left, for raising dispersion") \
    REAL(FIRST_RUN_IF_SMALL,      0.62,  "the same two in small groups, where both ends are hard") \
    REAL(DISPERSION_IF_SMALL,     0.55,  "to reach and lie far apart") \
    REAL(FIRST_RUN_RISE,          0.14,  "added to the first run's share from 2,000 to 4,000 units") \
    COUNT(SMALL_GROUP_SIZE,       10,    "the most rows in such a group") \
    REAL(TOP_SHARE,               0.5,   "by windows: of what is left then, for the value at the largest") \
    REAL(FIRST_STEPS_DROPPED,     0.25,  "by windows: share of the way to the largest dispersion") \
    REAL(MIDDLE_THRESHOLD,        0.8,   "and the share at which value is won back a second time") \
    REAL(EVALUATION_SHARE,        0.04,  "by windows: the most that one exact value may take") \
    COUNT(WINDOW_FRONT_POINTS,    24,    "by windows: the most points kept") \
    REAL(SPARSE_CLOSE_PAIRS,      0.2,   "by windows: a larger share of all pairs is not listed") \
    REAL(WORK_PER_CLOSE_PAIR,     600,   "for listing and using one") \
    /* Runs on a whole model */ \
    COUNT(WIDE_ROUND,             32,    "runs in a round, once they have their full length") \
    COUNT(FRONT_RUNS,             8,     "runs in a round, for a front") \
    COUNT(SINGLE_RUNS,            2,     "and for the value alone") \
    REAL(FRONT_GROWTH,            1.3,   "a round's work over that of all before it, for a front") \
    REAL(SINGLE_GROWTH,           2,     "and for the value alone") \
    REAL(LONG_RUN,                10,    "length of a round's run without a threshold, in runs") \
    COUNT(FEWEST_SWEEPS,          30,    "in a run") \
    REAL(LEAST_POLISH,            2e7,   "work allowed to the interchange after a run") \
    REAL(LEAST_WORK,              5e7,   "before a search may stop for lack of gains") \
    REAL(HOT_LEAST,               0.2,   "a run's first share of downhill moves is from this") \
    REAL(HOT_MOST,                0.48,  "to this") \
    REAL(WARM_LEAST,              0.04,  "or, if it is to keep the partition's outline, from this") \
    REAL(WARM_MOST,               0.2,   "to this") \
    REAL(WARM_CHANCE,             0.2,   "that a run is of that kind") \
    REAL(COLD,                    0.01,  "a run's last share of downhill moves") \
    REAL(LAST_MOVES_PER_SWEEP,    2.5,   "but no more of them than this") \
    REAL(PENALTY_LEAST,           1.5,   "a close pair's first penalty, in losses, is from this") \
    REAL(PENALTY_MOST,            12,    "to this") \
    REAL(OWN_PART_CHANCE,         0.75,  "that a shard works on its own part of the front") \
    REAL(AT_A_POINT_CHANCE,       0.5,   "that a threshold is a point's, and not one in between") \
    REAL(BEYOND_A_POINT_CHANCE,   0.3,   "that it is then just above that point's") \
    REAL(STRICT_CHANCE,           0.15,  "that a run never breaks its threshold") \
    REAL(STRICT_AT_TOP_CHANCE,    0.5,   "the same at the largest dispersion") \
    REAL(FROM_BELOW_CHANCE,       0.15,  "that a run starts from the point below its threshold") \
    REAL(AFRESH_CHANCE,           0.7,   "that a run for the value alone starts anew") \
    REAL(AFRESH_UNDER_RULES,      0.15,  "the same on a front, under rules") \
    REAL(AFRESH_WITH_SIZES,       0.4,   "the same on a front, where sizes are to be chosen") \
    /* The annealer. Temperatures are in typical losses, and values as in floats.h */ \
    REAL(FIRST_HEAT,              5,     "first temperature, over the squared share of moves") \
    REAL(FIRST_CEILING,           5,     "highest temperature at the start") \
    REAL(LAST_CEILING,            0.15,  "and at the end") \
    REAL(STEERING,                60,    "how many times a run could multiply its temperature by e") \
    COUNT(VISITS_PER_STEERING,    256,   "between changes of temperature") \
    REAL(QUENCH_SHARE,            0.06,  "of a run, at its end, in which it freezes") \
    REAL(SAMPLED_QUENCH_SHARE,    0.35,  "the same where swaps are sampled, so gains are found late") \
    REAL(SWEEPS_TO_REBUILD,       500,   "a shorter run starts cooler") \
    COUNT(UNITS_MEASURED,         48,    "for a typical loss") \
    COUNT(REFUSALS_PER_VISIT,     24,    "swaps that the rules refuse before a visit ends") \
    COUNT(SWAPS_SAMPLED,          8,     "in a visit, if a term prices moves itself") \
    COUNT(MOVES_PER_RELOAD,       24,    "for each unit, before the gain table is computed afresh") \
    REAL(SMALLEST_GAIN,           2e-6,  "anything less is rounding") \
    REAL(LARGEST_LINEAR_VALUE,    16384, "a larger value is compressed") \
    REAL(FORBIDDING_PENALTY,      64,    "the highest penalty") \
    REAL(PENALTY_GROWTH,          1.1,   "least factor on a conflict's penalty in each sweep") \
    REAL(PENALTY_FADING,          0.95,  "factor on the other penalties") \
    COUNT(SWEEPS_PER_FADING,      16,    "how often that is applied") \
    /* Loose sizes */ \
    REAL(LOOSE_TRIAL_SHARE,       0.01,  "of the work, for each trial that compares them with swaps") \
    REAL(LEAST_TRIAL_PER_CELL,    600,   "work for each unit and group, or there are no trials") \
    REAL(MOST_TRIAL_PER_CELL,     5000,   "and the most") \
    REAL(LOOSE_HOT,               0.3,   "first temperature, over a unit's typical sum with a group") \
    REAL(LOOSE_COLD,              0.2,   "and the last") \
    REAL(LOOSE_PENALTY,           0.4,   "for a unit too many, on the same scale") \
    REAL(LOOSE_QUENCH,            0.04,  "share of a run, at its end, in which it freezes") \
    COUNT(LOOSE_VISITS_PER_COOLING, 2048, "between changes of temperature") \
    REAL(LONGEST_LOOSE_RUN,       20,    "work over the cubed units; then more runs beat longer ones") \
    /* Windows */ \
    COUNT(WINDOW_UNITS,           2560,  "the most units in a window") \
    REAL(WORK_PER_PARTNER,        100,   "the least that a unit gets for each unit of its window") \
    REAL(WORK_PER_PARTNER_IN_ONE, 60,    "the same if a window holds all the units, or whole small groups") \
    COUNT(CACHED_WINDOW,          1400,  "units; a larger one outgrows the cache, and pays only in small groups") \
    REAL(SPARSE_WINDOW_FACTOR,    2,     "so many times less among sparse flags, whose windows are cheap") \
    COUNT(CHEAP_WINDOW,           320,   "units; such a window is opened however little the work") \
    COUNT(SMALLEST_WINDOW,        128,   "the fewest that a small memory budget brings that to") \
    COUNT(LARGEST_REGION,         32768, "units") \
    COUNT(LEAST_PARTIAL_REGION,   2048,  "no smaller set of groups is cut into regions") \
    COUNT(FEWEST_SLOTS,           16,    "in a region, if there are so many") \
    REAL(OPENING_SHARE,           0.2,   "of a run, the most that compiling one pass should take") \
    REAL(SWEEPING_PER_OPENING,    1,     "work of annealing a window, over that of compiling it") \
    COUNT(FEWEST_WINDOW_SWEEPS,   3,     "in one window") \
    COUNT(RESTARTS_PER_RUN,       8,     "so many restarts ask for as much work as the default") \
    REAL(WINDOW_HOT,              0.2,   "first share of downhill moves") \
    REAL(WINDOW_COLD,             0.005, "and the last") \
    COUNT(SAMPLE_BEYOND_REGION,   32,    "items that stand for those beyond a region") \
    COUNT(LARGEST_HELD_TOTAL,     4096,  "the mean size up to which averaged groups change size") \
    /* Separating close pairs by swaps among near units */ \
    COUNT(GROUPS_COMPARED,        12,    "the fewest that a unit in conflict tries") \
    COUNT(SEATS_SURVEYED,         2048,  "items that it tries while no move ends its conflicts") \
    COUNT(SEATS_PER_SPAN,         128,   "items that are measured at once") \
    COUNT(FIRST_WEIGHT,           2,     "of a unit; it rises by 1 whenever it stays in conflict") \
    COUNT(HEAVIEST_UNIT,          1000000, "the most that a weight rises to") \
    REAL(FIRST_PATIENCE,          100,   "steps without progress before a stage is undone") \
    REAL(PATIENCE_PER_UNIT,       50,    "the most, for each unit, before the search gives up") \
    COUNT(MOST_STEPS_KEPT,        24,    "partitions on the way to the largest dispersion") \
    /* Variance beyond a whole model */ \
    REAL(VARIANCE_WORK,           1.5e8, "the least work") \
    REAL(VARIANCE_WORK_PER_ROW,   700,   "more for each row, times the root of the columns") \
    REAL(LEAST_WORK_PER_ROW,      200,   "the same, before it may stop for lack of gains") \
    REAL(SETTLED_GAIN,            3e-4,  "share of a random split's imbalance that is then too little") \
    COUNT(FEWEST_ROUNDS,          3,     "of passes before that, since the first weigh few swaps") \
    REAL(ASSIGNMENT_SHARE,        0.4,   "of the work, for batch assignment") \
    REAL(LEAST_ASSIGNMENT_SECONDS, 0.015, "that it may plan for: swaps cannot make up for a narrow one") \
    COUNT(SMALL_GROUP,            24,    "up to this size it gets nearly all of a time limit") \
    COUNT(WIDEST_ASSIGNMENT,      1024,  "the most groups in one auction") \
    COUNT(NARROWEST_ASSIGNMENT,   16,    "and the fewest") \
    REAL(AUCTION_SLACK,           0.02,  "share of its saving that an auction may miss") \
    COUNT(FIRST_SWAPS_PER_GROUP,  256,   "weighed in the first pass") \
    COUNT(SWAPS_GROWTH,           4,     "factor on those from pass to pass") \
    COUNT(BATCH_CELLS,            1500000, "floats in a batch of swaps") \
    COUNT(FEWEST_BATCH_ENTRIES,   512,   "units in one, however wide the table") \
    COUNT(CHAIN_STEPS,            4,     "swaps that settle one group of a chain")
/* clang-format on */

#define AC_DEFINE_COUNT(name, value, meaning) enum { name = (value) };
#define AC_DEFINE_REAL(name, value, meaning) static const double name = (value);
AC_TUNING(AC_DEFINE_COUNT, AC_DEFINE_REAL)

#endif
