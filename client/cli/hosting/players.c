/* A player is a process with a connection of its own, which takes tasks from a shared counter. This
 * process is the first player. All append their rows to one file in memory. */
#include "client/cli/hosting/players.h"

#include "client/arguments/print.h"
#include "client/program/process_pool.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>

typedef struct {
    atomic_uint taken, reported;
    atomic_int halt; /* the sb_status after which no further task is begun */
    sb_error why;
} shared_state;

typedef struct {
    sb_competitor *competitor;
    const sb_names *tasks;
    sb_process_pool others;
    shared_state *shared; /* that pool's */
    FILE *rows;
} players;

static void halt(const players *self, sb_status status, const char *task, sb_error *error) {
    int running = SB_OK;
    sb_error_locate(error, "the same command will go on from %s", task);
    if (atomic_compare_exchange_strong(&self->shared->halt, &running, status))
        self->shared->why = *error;
}

static void report(const players *self, const char *task, const json_t *row) {
    const char *trouble = sb_json_text(row, "error");
    sb_note("[%u/%u] %s: %s%s", ++self->shared->reported, self->tasks->count, task,
            trouble ? trouble : sb_json_text(row, "state"),
            trouble || json_object_get(row, "algorithm") ? "" : " earlier");
}

/* Whether every further task would fail in the same way. */
static bool stops_all(sb_remote *remote, sb_status status) {
    return status == SB_INTERRUPTED || sb_remote_is_lost(remote) ||
           (status == SB_UNAVAILABLE && sb_compete_is_paused(remote));
}

static void play(const players *self, const char *task) {
    sb_error error;
    json_t *row = json_pack("{ss}", "task", task);
    sb_status status = sb_compete_in(self->competitor, task, row, &error);
    if (status != SB_OK)
        json_object_set_new(row, "error", json_string(error.message));
    if (status != SB_OK && stops_all(self->competitor->remote, status))
        halt(self, status, task, &error);
    else
        report(self, task, row);
    json_dumpf(row, self->rows, JSON_COMPACT);
    fflush(self->rows);
    json_decref(row);
}

static void take_tasks(const players *self) {
    for (uint32_t next; !self->shared->halt && (next = self->shared->taken++) < self->tasks->count;)
        play(self, sb_names_at(self->tasks, next));
}

/* A player may get a signal both from the terminal and from the first player. Only the first player
 * takes a second one to mean "at once", and the others then die with it. */
static void keep_catching(int number) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    action.sa_flags &= ~SA_RESETHAND;
    sigaction(number, &action, NULL);
}

/* One that cannot connect leaves the tasks to the others. */
static void join_in(void *context, size_t place) {
    (void)place;
    const players *self = context;
    keep_catching(SIGTERM);
    sb_remote **remote = &self->competitor->remote;
    if (sb_remote_connect(sb_remote_options_of(*remote), remote, &(sb_error){0}) == SB_OK)
        take_tasks(self);
}

/* They are asked to stop, and not killed, so that they keep the answers that are on their way. */
static void await_others(players *self) {
    sb_process_pool *others = &self->others;
    while (!sb_stop_is_set(self->competitor->run.plan.watch.stop) && sb_process_pool_wait(others))
        continue;
    for (size_t place = 0; place < others->size; place++)
        if (others->workers[place])
            kill(others->workers[place], SIGTERM);
    while (sb_process_pool_wait(others))
        continue;
}

/* Gives the number of tasks that were begun and are unfinished. */
static size_t gather(const players *self, json_t *rows) {
    json_t *by_task = json_object(), *row;
    rewind(self->rows);
    while ((row = json_loadf(self->rows, JSON_DISABLE_EOF_CHECK, NULL)))
        json_object_set_new(by_task, sb_json_text(row, "task"), row);
    size_t unfinished = 0;
    for (uint32_t i = 0; i < SB_MIN(self->shared->taken, self->tasks->count); i++) {
        const char *task = sb_names_at(self->tasks, i);
        row = json_incref(json_object_get(by_task, task));
        if (!row) {
            row = json_pack("{ss ss}", "task", task, "error", "the process that played it died");
            report(self, task, row);
        }
        unfinished += json_object_get(row, "error") != NULL;
        json_array_append_new(rows, row);
    }
    json_decref(by_task);
    return unfinished;
}

static sb_status play_all(players *self, json_t *rows, sb_error *error) {
    self->competitor->run.quiet = self->others.size;
    for (size_t place = 0; place < self->others.size; place++)
        sb_process_pool_start(&self->others, place, &(sb_error){0}); /* fewer will do */
    take_tasks(self);
    await_others(self);
    size_t unfinished = gather(self, rows);
    if (self->shared->halt)
        return sb_fail(error, self->shared->halt, "%s", self->shared->why.message);
    return unfinished ? sb_fail(error, SB_CONFLICT, "%zu of %u tasks are unfinished", unfinished,
                                self->tasks->count)
                      : SB_OK;
}

sb_status sb_compete_in_all(sb_competitor *competitor, const sb_names *tasks, uint64_t jobs,
                            json_t *rows, sb_error *error) {
    players self = {competitor, tasks};
    self.others = (sb_process_pool){SB_MIN(jobs, tasks->count) - 1, sizeof(shared_state), join_in,
                                    .context = &self};
    SB_TRY(sb_process_pool_open(&self.others, error));
    self.shared = self.others.shared;
    self.rows = fdopen(memfd_create("rows", MFD_CLOEXEC), "a+");
    sb_status status = self.rows
                           ? play_all(&self, rows, error)
                           : sb_fail(error, SB_IO, "cannot share memory: %s", strerror(errno));
    if (self.rows)
        fclose(self.rows);
    sb_process_pool_close(&self.others);
    return status;
}
