/* anticlust diverse */
#include "commands.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "diverse/study.h"
#include "write/output.h"

#include <math.h>

static const option_group subset_options = {
    "The subset",
    (const option[]){
        {"radius", "C2", "Pick as many rows as can be, with every distance at least C2.", ONCE},
        {"count", "K", "Instead, pick K rows, with the largest radius at which they fit.", ONCE},
        {"strict", NULL, NULL, ONCE},
        {"score", "COL", "The rows' scores. For fps, the number of a field: the id is 2.", ONCE},
        {"cutoff", "C1", "Pick only rows whose score is at least C1.", ONCE},
        {"minimise", NULL, NULL, ONCE},
        {"top", "K", "Also give the mean score and mean distance of the K best rows.", ONCE},
        {"by", "COL", "Compare the runs that this column names.", ONCE},
        {"start", "FILE", "Build on an earlier output or --json, so the size cannot fall.",
         INPUT_FILE},
        {0}}};

static const option_group effort_options = {"Effort",
                                            (const option[]){{"time", "SECONDS", NULL, ONCE},
                                                             {"seed", "N", NULL, ONCE},
                                                             {"threads", "T", NULL, ONCE},
                                                             {"memory", "BYTES", NULL, ONCE},
                                                             {"kernel", "NAME", NULL, ONCE},
                                                             {0}}};

static const option_group output_options = {
    "Output",
    (const option[]){
        {"output", "FILE", "Write the subset's rows there, not to standard output.", OUTPUT_FILE},
        {"json", "FILE", "Write the whole result; with - it replaces the rows.", OUTPUT_FILE},
        {"plot", "FILE.svg", "Draw the size against the cutoff, and the rows if they are points.",
         OUTPUT_FILE},
        {0}}};

/* With --time and --plot, the plot gets this share. Without --time, it gets a little while and
 * twice as long as the subsets took. */
static const double PLOT_SHARE = 0.4, PLOT_SECONDS = 2;

static void check_needs(const arguments *args, const char *name, const char *needed)
{
    if (argument(args, name) && !argument(args, needed))
        fail(EXIT_USAGE, "--%s needs --%s", name, needed);
}

static study study_asked(const arguments *args)
{
    if (!argument(args, "radius") == !argument(args, "count"))
        fail(EXIT_USAGE, "give either --radius, the least distance between picks, or --count");
    check_needs(args, "cutoff", "score");
    check_needs(args, "top", "score");
    check_needs(args, "minimise", "score");
    check_needs(args, "strict", "radius");
    check_needs(args, "start", "radius");
    study self = {.context = args->context,
                  .strict = argument(args, "strict") != NULL,
                  .minimise = argument(args, "minimise") != NULL,
                  .radius = argument_number(args, "radius", NAN),
                  .count = argument_integer(args, "count", 2, ANTICLUST_MAX_ITEMS, 0),
                  .top = argument_integer(args, "top", 1, ANTICLUST_MAX_ITEMS, 0)};
    self.cutoff = argument_number(args, "cutoff", self.minimise ? INFINITY : -INFINITY);
    if (self.radius < 0)
        fail(EXIT_USAGE, "--radius is a distance, so it cannot be %g", self.radius);
    return self;
}

static void write_outputs(const arguments *args, const study *self)
{
    if (argument(args, "json")) {
        FILE *file = output_open(argument(args, "json"));
        write_result(file, self);
        output_close(file);
    }
    if (output_wants_table(args)) {
        FILE *file = output_open(argument(args, "output"));
        write_rows(file, self);
        output_close(file);
    }
}

static int run_diverse(const arguments *args)
{
    study self = study_asked(args);
    const char *plot = argument(args, "plot");
    double seconds = argument_number(args, "time", 0);
    self.data = dataset_load(args);
    dataset_describe(self.data);
    self.score = dataset_numbers(self.data, args, "score");
    self.by = dataset_names(self.data, args, "by");
    const char *start = argument(args, "start");
    const char *start_writer = start ? start_read(&self, start) : NULL;
    output_check_paths(args, (in_place){.output = start_writer, .input = "start"});
    if (plot)
        plot_check(&self);
    double started = now();
    study_rank(&self);
    interrupt_cancels(args->context);
    study_pick(&self, plot && self.score && !self.count ? (1 - PLOT_SHARE) * seconds : seconds);
    double taken = now() - started;
    write_outputs(args, &self);
    say_summary(&self);
    if (plot)
        plot_write(plot, &self, seconds > 0 ? seconds - taken : PLOT_SECONDS + 2 * taken);
    return EXIT_DONE;
}

const command diverse_command = {
    "diverse",
    "FILE --radius C2",
    "Find the most rows that score well and lie far apart, and the top-k measures.",
    (const option_group *const[]){&subset_options, &effort_options, &output_options,
                                  &reading_options, NULL},
    false,
    run_diverse};
