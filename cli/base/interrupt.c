#include "base/interrupt.h"

#include "base/memory.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool deferred, received;
static _Atomic(anticlust_context *) cancelled_context;

/* A second signal does no more than the first: timeout and mpirun send each one twice. */
static void on_interrupt(int number)
{
    (void)number;
    if (!deferred)
        _exit(EXIT_INTERRUPTED);
    received = true;
    anticlust_context *context = cancelled_context;
    if (context)
        anticlust_cancel(context); // NOLINT(bugprone-signal-handler): safe by its contract
}

void interrupt_install(void)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup keeps its effect */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void forget_context(void *unused)
{
    (void)unused;
    cancelled_context = NULL;
}

void interrupt_cancels(anticlust_context *context)
{
    own(NULL, forget_context); /* newer than the context, so it runs before that is freed */
    cancelled_context = context;
    deferred = true;
}

void interrupt_defer(void)
{
    deferred = true;
}

bool interrupted(void)
{
    return received;
}
