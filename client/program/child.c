/* Starts a program, pumps its pipes and ends it. */
#include "client/program/child.h"

#include "client/program/line_buffer.h"
#include "client/program/process_tree.h"
#include "common/base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_STEP = 1 << 16,     /* bytes: all that a pipe holds */
    TICK_MS = 250,           /* between looks at a silent program */
    HINT_SECONDS = 5,        /* of silence: longer than a runtime takes to start */
    GRACE_SECONDS = 2,       /* to end by itself, once its input is closed */
    FIRST_PAUSE_US = 50,     /* for an exit: most come at once, and a sweep waits for each */
    LONGEST_PAUSE_US = 5000, /* the pause doubles up to this */
    SHELL_NOT_FOUND = 127,   /* a shell's status for a missing command; one less if it cannot run */
    SHELL_SIGNALLED = 128,   /* a shell adds this to the signal that ended its command */
};

struct sb_child {
    const sb_program_settings *settings;
    sb_error *error;
    pid_t process;
    int input[2]; /* we keep the reading end too, so that no write raises SIGPIPE */
    int output;
    int lifeline; /* never written: see hold_lifeline */
    int errors;   /* -1 unless the settings keep them */
    bool exited, unresponsive, hinted;
    int wait_status;
    sb_text unsent;
    size_t sent; /* bytes of `unsent` that have gone */
    sb_line_buffer received;
};

/* The signal at a parent's death reaches only the shell. This has the kernel kill the whole group
 * when the pipe's other end closes, as it does however Sibyl ends. */
static void hold_lifeline(int end) {
    fcntl(end, F_SETOWN, -getpid());
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
    fcntl(end, F_SETFD, 0);
}

/* In a process group of its own, so that Ctrl-C is ours to handle and strays can be ended. */
static _Noreturn void become_program(const sb_program_settings *settings, int input, int output,
                                     int errors, int lifeline) {
    setpgid(0, 0);
    hold_lifeline(lifeline);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    if (dup2(input, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0 ||
        (errors >= 0 && dup2(errors, STDERR_FILENO) < 0))
        _exit(SHELL_NOT_FOUND);
    if (settings->launcher)
        settings->launcher->become(settings->launcher, settings->command, settings->folder);
    else if (!settings->folder || chdir(settings->folder) == 0)
        execl("/bin/sh", "sh", "-c", settings->command, (char *)NULL);
    _exit(SHELL_NOT_FOUND);
}

static void close_end(int *end) {
    if (*end >= 0)
        close(*end);
    *end = -1;
}

sb_status sb_child_start(const sb_program_settings *settings, sb_error *error, sb_child **started) {
    sb_child *child = sb_alloc(1, sizeof *child);
    *child = (sb_child){.settings = settings, .error = error, .process = -1, .input = {-1, -1}};
    int output[2] = {-1, -1}, errors[2] = {-1, -1}, lifeline[2] = {-1, -1};
    if (pipe2(child->input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
        pipe2(lifeline, O_CLOEXEC) == 0 && (!settings->errors || pipe2(errors, O_CLOEXEC) == 0))
        child->process = fork();
    if (child->process == 0)
        become_program(settings, child->input[0], output[1], errors[1], lifeline[0]);
    int cause = errno;
    child->output = output[0];
    child->errors = errors[0];
    child->lifeline = lifeline[1];
    close_end(&lifeline[0]);
    close_end(&output[1]);
    close_end(&errors[1]);
    if (child->process < 0) {
        sb_child_free(child, NULL);
        return sb_fail(error, SB_IO, "cannot start the program: %s", strerror(cause));
    }
    fcntl(child->input[1], F_SETFL, O_NONBLOCK);
    *started = child;
    return SB_OK;
}

/* Reads what is waiting, if anything, and keeps the end of it. */
static void hear_errors(sb_child *child) {
    if (child->errors < 0 || poll(&(struct pollfd){child->errors, POLLIN}, 1, 0) <= 0)
        return;
    char heard[READ_STEP];
    ssize_t size = read(child->errors, heard, sizeof heard);
    if (size <= 0) {
        close_end(&child->errors);
        return;
    }
    sb_tail *tail = child->settings->errors;
    size_t added = SB_MIN((size_t)size, sizeof tail->bytes);
    size_t kept = SB_MIN(tail->size, sizeof tail->bytes - added);
    memmove(tail->bytes, tail->bytes + tail->size - kept, kept);
    memcpy(tail->bytes + kept, heard + size - added, added);
    tail->size = kept + added;
}

static bool await_exit(sb_child *child, double seconds) {
    double deadline = sb_seconds() + seconds;
    for (useconds_t pause = FIRST_PAUSE_US; !child->exited;
         pause = SB_MIN(2 * pause, LONGEST_PAUSE_US)) {
        child->exited = waitpid(child->process, &child->wait_status, WNOHANG) != 0;
        hear_errors(child);
        if (child->exited || sb_seconds() >= deadline)
            break;
        usleep(pause);
    }
    return child->exited;
}

static void send_some(sb_child *child) {
    if (child->sent == child->unsent.count)
        return;
    ssize_t written = write(child->input[1], child->unsent.items + child->sent,
                            child->unsent.count - child->sent);
    child->sent += written > 0 ? (size_t)written : 0;
    if (child->sent == child->unsent.count)
        child->sent = child->unsent.count = 0;
}

/* False after a tick in which nothing moved. */
static bool pump(sb_child *child) {
    struct pollfd ends[] = {{child->output, POLLIN},
                            {child->unsent.count ? child->input[1] : -1, POLLOUT},
                            {child->errors, POLLIN}};
    if (poll(ends, SB_COUNT(ends), TICK_MS) <= 0)
        return false;
    if (ends[0].revents)
        sb_line_buffer_read(&child->received, child->output, READ_STEP);
    if (ends[1].revents)
        send_some(child);
    if (ends[2].revents)
        hear_errors(child);
    return true;
}

bool sb_child_exited_cleanly(const sb_child *child) {
    return child->exited && child->wait_status == 0;
}

bool sb_child_never_ran(sb_child *child) {
    if (!await_exit(child, GRACE_SECONDS) || !WIFEXITED(child->wait_status))
        return false;
    int code = WEXITSTATUS(child->wait_status);
    return code == SHELL_NOT_FOUND || code == SHELL_NOT_FOUND - 1;
}

char *sb_child_describe_end(sb_child *child) {
    if (!await_exit(child, GRACE_SECONDS))
        return sb_strdup("closed its standard output");
    int status = child->wait_status, code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code > SHELL_SIGNALLED && code < SHELL_SIGNALLED + SIGRTMIN)
        status = W_EXITCODE(0, code - SHELL_SIGNALLED);
    return sb_describe_exit(status);
}

static sb_status explain_end(sb_child *child) {
    if (sb_child_never_ran(child))
        return sb_fail(child->error, SB_NOT_FOUND,
                       "the shell cannot find or run the program `%s` (status %d)",
                       child->settings->command, WEXITSTATUS(child->wait_status));
    if (!child->exited) {
        child->unresponsive = true;
        return sb_fail(child->error, SB_NOT_FOUND, "the program closed its standard output");
    }
    if (sb_child_exited_cleanly(child))
        return sb_fail(child->error, SB_NOT_FOUND,
                       "the program exited before it had sent a final or a correct model");
    char *how = sb_child_describe_end(child);
    sb_error_set(child->error, "the program crashed: it %s", how);
    free(how);
    return SB_NOT_FOUND;
}

static sb_status explain_silence(sb_child *child, double seconds) {
    child->unresponsive = true;
    return sb_fail(child->error, SB_LIMIT,
                   "the program seems to hang: it has sent no line for %.0f s, its time-out "
                   "(--program-timeout). " SB_SILENCE_HINT,
                   seconds);
}

static void hint_once(sb_child *child) {
    if (!child->hinted && child->settings->on_silence)
        child->settings->on_silence(child->settings->context);
    child->hinted = true;
}

static sb_status await_line(sb_child *child, double seconds, const char **line, size_t *size) {
    double start = sb_seconds();
    while (!sb_line_buffer_take(&child->received, line, size)) {
        if (child->received.ended)
            return explain_end(child);
        if (sb_line_buffer_waiting(&child->received) > SB_MAX_PROGRAM_LINE) {
            child->unresponsive = true;
            return sb_fail(child->error, SB_LIMIT, "the program sent a line of over %u MiB",
                           SB_MAX_PROGRAM_LINE >> 20);
        }
        if (sb_stop_is_set(child->settings->stop)) {
            child->unresponsive = true;
            return sb_interrupted(child->error);
        }
        double silence = sb_seconds() - start;
        if (silence > seconds)
            return explain_silence(child, seconds);
        if (silence > HINT_SECONDS)
            hint_once(child);
        /* A process that it left behind may hold its output open. */
        if (!pump(child) && await_exit(child, 0))
            child->received.ended = !pump(child);
    }
    return SB_OK;
}

static sb_status enqueue(sb_child *child, const sb_text *message) {
    if (child->unsent.count > SB_MAX_PROGRAM_LINE) {
        child->unresponsive = true;
        return sb_fail(child->error, SB_LIMIT, "the program keeps asking, and reads no replies");
    }
    sb_vec_append(&child->unsent, message->items, message->count);
    send_some(child);
    return SB_OK;
}

sb_status sb_child_exchange(sb_child *child, const sb_text *message, const char **line,
                            size_t *size) {
    SB_TRY(enqueue(child, message));
    uint64_t timeout = child->settings->timeout;
    return await_line(child, timeout ? (double)timeout : SB_PROGRAM_TIMEOUT, line, size);
}

sb_status sb_child_part(sb_child *child, const sb_text *message, const char **line, size_t *size) {
    SB_TRY(enqueue(child, message));
    child->sent = child->unsent.count = 0;
    close_end(&child->input[1]);
    return await_line(child, GRACE_SECONDS, line, size);
}

void sb_child_pipes(const sb_child *child, int *input, int *output) {
    *input = child->input[1];
    *output = child->output;
}

bool sb_child_has_unread_input(const sb_child *child) {
    int bytes = 0;
    return ioctl(child->input[0], FIONREAD, &bytes) == 0 && bytes;
}

void sb_child_hang_up(sb_child *child) {
    close_end(&child->input[1]);
}

void sb_child_give_up(sb_child *child) {
    child->unresponsive = true;
}

void sb_child_free(sb_child *child, const sb_text *farewell) {
    if (!child)
        return;
    if (child->settings->rehearsal && child->process > 0 && kill(-child->process, SIGTERM) == 0)
        await_exit(child, GRACE_SECONDS);
    if (farewell && !child->unsent.count)
        enqueue(child, farewell);
    close_end(&child->input[0]);
    close_end(&child->input[1]);
    if (child->process > 0) {
        if (!await_exit(child, child->unresponsive ? 0 : GRACE_SECONDS)) {
            sb_process_tree_kill(child->process);
            waitpid(child->process, NULL, 0);
        }
        kill(-child->process, SIGKILL);
    }
    close_end(&child->lifeline);
    close_end(&child->output);
    close_end(&child->errors);
    sb_vec_free(&child->unsent);
    sb_vec_free(&child->received.bytes);
    free(child);
}
