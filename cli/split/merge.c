/* anticlust merge */
#include "commands.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "split/combine.h"
#include "split/job.h"
#include "split/result_file.h"
#include "write/output.h"

static const option_group merge_options = {
    "The result",
    (const option[]){
        {"json", "FILE", "The merged result. With - it takes the table's place.", OUTPUT_FILE},
        {"plot", "FILE.svg", "A picture of the front.", OUTPUT_FILE},
        {"verbatim", NULL, "Put no apostrophe before a formula.", ONCE},
        {0}}};

static int run_merge(const arguments *args)
{
    outcome_check_pick(args);
    output_check_paths(args, NOT_IN_PLACE);
    run_outcome *runs = NEW(run_outcome, args->file_count);
    for (int i = 0; i < args->file_count; i++) {
        source file = source_read(args->files[i], NULL, false);
        runs[i] = (run_outcome){file.name, result_parse(file)};
    }
    outcome *merged = combine(args->context, runs, args->file_count);
    say("Merged %d result%s.\n", args->file_count, plural(args->file_count));
    warn_of_missing_shards(runs, args->file_count);
    assignment_layout layout = assignment_plan(args, NULL, merged->ids);
    return job_deliver(&(job){.args = args, .layout = &layout}, merged);
}

const command merge_command = {
    "merge",
    "RESULT...",
    "Merge the --json results of several runs or shards on one problem, and print id,group.",
    (const option_group *const[]){&table_options, &merge_options, NULL},
    true,
    run_merge};
