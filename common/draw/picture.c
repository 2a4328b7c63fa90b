/* Runs Graphviz's `dot` on a machine, and ends it at the deadline. */
#include "common/draw/picture.h"

#include "common/base/clock.h"
#include "common/draw/dot.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_STEP = 1 << 16 /* all that a pipe holds */
};

/* The child reads a file in memory: unlike a pipe, it cannot fill up or raise SIGPIPE. */
static int open_graph(const sb_signature *signature, const sb_machine *machine) {
    sb_text graph = {0};
    sb_dot_write(signature, machine, SB_DOT_PICTURE, &graph);
    int file = memfd_create("graph", MFD_CLOEXEC);
    if (file >= 0 && pwrite(file, graph.items, graph.count, 0) != (ssize_t)graph.count) {
        close(file);
        file = -1;
    }
    sb_vec_free(&graph);
    return file;
}

/* Gives 0 or an errno value. */
static int start_dot(const char *format, int input, int output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *arguments[] = {"dot", "-T", (char *)format, NULL};
    int cause = posix_spawnp(child, "dot", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Whether the end came before the deadline. */
static bool read_until(int file, double deadline, sb_text *text) {
    while (sb_seconds() < deadline) {
        struct pollfd ready = {.fd = file, .events = POLLIN};
        if (poll(&ready, 1, SB_MAX(1, (int)((deadline - sb_seconds()) * 1000))) <= 0)
            continue;
        sb_vec_reserve(text, text->count + READ_STEP);
        ssize_t size = read(file, text->items + text->count, READ_STEP);
        if (size == 0)
            return true;
        text->count += (size_t)SB_MAX(size, 0);
    }
    return false;
}

static sb_status collect(pid_t child, int output, double seconds, sb_text *picture,
                         sb_error *error) {
    bool in_time = read_until(output, sb_seconds() + seconds, picture);
    sb_text_string(picture);
    if (!in_time)
        kill(child, SIGKILL);
    int end = 0;
    while (waitpid(child, &end, 0) < 0 && errno == EINTR)
        continue;
    if (!in_time)
        return sb_fail(error, SB_LIMIT, "Graphviz did not finish the layout in %g seconds",
                       seconds);
    return end == 0 ? SB_OK : sb_fail(error, SB_IO, "Graphviz's `dot` could not draw it");
}

static sb_status run_dot(int graph, const char *format, double seconds, sb_text *picture,
                         sb_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return sb_fail(error, SB_IO, "cannot run `dot`: %s", strerror(errno));
    pid_t child;
    int cause = start_dot(format, graph, ends[1], &child);
    close(ends[1]);
    sb_status status;
    if (cause == ENOENT)
        status = sb_fail(error, SB_UNAVAILABLE,
                         "pictures need Graphviz's `dot`; install the package graphviz");
    else if (cause)
        status = sb_fail(error, SB_IO, "cannot run `dot`: %s", strerror(cause));
    else
        status = collect(child, ends[0], seconds, picture, error);
    close(ends[0]);
    return status;
}

sb_status sb_picture_draw(const sb_signature *signature, const sb_machine *machine,
                          const char *format, double seconds, sb_text *picture, sb_error *error) {
    uint32_t most =
        sb_kind_is_automaton(machine->kind) ? SB_MAX_PICTURE_STATES : SB_MAX_PICTURE_NODES;
    if (machine->size > most)
        return sb_fail(error, SB_LIMIT, "%u %ss are over the limit of %u for a picture",
                       machine->size, sb_kinds[machine->kind].row, most);
    int graph = open_graph(signature, machine);
    if (graph < 0)
        return sb_fail(error, SB_IO, "cannot run `dot`: %s", strerror(errno));
    sb_status status = run_dot(graph, format, seconds, picture, error);
    close(graph);
    return status;
}
