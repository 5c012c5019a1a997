#include "mpi/ranks.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "split/combine.h"
#include "split/result_file.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_MESSAGE = 1 << 30 }; /* MPI counts in int */

static ranks_cost cost;

static bool broadcast_decision(bool go_on)
{
    int word = go_on;
    MPI_Bcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD);
    return word;
}

static void dismiss_others(int code)
{
    broadcast_decision(false);
    MPI_Finalize();
    exit(code);
}

/* The other ranks would wait for this one for ever. */
static void abort_all(int code)
{
    MPI_Abort(MPI_COMM_WORLD, code);
}

ranks ranks_start(int *count, char ***words)
{
    ranks team;
    int provided;
    MPI_Init_thread(count, words, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &team.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &team.count);
    finish_with(team.rank == 0 ? dismiss_others : abort_all);
    if (team.rank > 0 && !broadcast_decision(false)) {
        ranks_stop();
        finish(EXIT_DONE);
    }
    return team;
}

void ranks_release(void)
{
    broadcast_decision(true);
    finish_with(abort_all);
}

static source broadcast_text(ranks team, int sender, source file)
{
    uint64_t length = file.length;
    MPI_Bcast(&length, 1, MPI_UINT64_T, sender, MPI_COMM_WORLD);
    if (team.rank != sender)
        file = (source){.name = file.name, .text = NEW(char, length + 1), .length = length};
    for (size_t sent = 0; sent < length; sent += LARGEST_MESSAGE) {
        size_t part = length - sent < LARGEST_MESSAGE ? length - sent : LARGEST_MESSAGE;
        MPI_Bcast(file.text + sent, (int)part, MPI_BYTE, sender, MPI_COMM_WORLD);
    }
    return file;
}

source ranks_share_source(ranks team, source file)
{
    return broadcast_text(team, 0, file);
}

/* Outcomes travel as result files, so ranks merge exactly as `anticlust merge` does. */
static source as_text(const outcome *found)
{
    source file = {.name = "a rank's result"};
    FILE *stream = open_memstream(&file.text, &file.length);
    if (stream)
        result_write(stream, found);
    if (!stream || ferror(stream) || fclose(stream) != 0)
        fail(EXIT_INPUT, "out of memory");
    return file;
}

outcome *ranks_exchange(ranks team, anticlust_context *context, const outcome *own_part)
{
    double arrival = now();
    MPI_Barrier(MPI_COMM_WORLD);
    double start = now();
    source own_text = as_text(own_part);
    void *ticket = own(own_text.text, free);
    run_outcome *parts = NEW(run_outcome, team.count);
    for (int sender = 0; sender < team.count; sender++) {
        source text = broadcast_text(team, sender, own_text);
        text.name = format_text("rank %d's result", sender);
        parts[sender] =
            (run_outcome){text.name, sender == team.rank ? own_part : result_parse(text)};
        cost.bytes += text.length;
        if (sender != team.rank)
            release(text.text);
    }
    release(ticket);
    outcome *merged = combine(context, parts, team.count);
    cost.waiting_seconds += start - arrival;
    cost.exchange_seconds += now() - start;
    return merged;
}

ranks_cost ranks_cost_so_far(void)
{
    return cost;
}

void ranks_stop(void)
{
    MPI_Finalize();
    finish_with(exit);
}
