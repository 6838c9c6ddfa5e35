/* Preloaded into a program that was compiled to machine code. It prints the stack's addresses. */

#include <execinfo.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    INTERVAL = 5000, /* microseconds of CPU time */
    DEEPEST = 48,    /* calls */
    OURS = 2,        /* the handler, and the system's way back from it */
};

static int output;

static void at_interval(int number) {
    static const char head[] = "\nStack of addresses:\n";
    void *frames[DEEPEST];
    int saved = errno, depth = backtrace(frames, DEEPEST);
    /* A call returns to the step after it, which may belong to the next line. */
    for (int at = OURS + 1; at < depth; at++) frames[at] = (char *)frames[at] - 1;
    if (depth > OURS && write(output, head, sizeof head - 1) > 0)
        backtrace_symbols_fd(frames + OURS, depth - OURS, output);
    errno = saved;
}

__attribute__((constructor)) static void start(void) {
    struct itimerval timer = {{0, INTERVAL}, {0, INTERVAL}};
    struct sigaction action;
    void *frame;
    backtrace(&frame, 1); /* its first call loads a library, which a handler must not do */
    output = dup(getenv("PICKORDER_TO_STDERR") ? STDERR_FILENO : STDOUT_FILENO);
    memset(&action, 0, sizeof action);
    action.sa_handler = at_interval;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &timer, NULL);
}
