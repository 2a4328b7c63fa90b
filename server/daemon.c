/* Puts the server, its two ports and its threads on one event loop. */
#include "server/daemon.h"

#include "common/base/busy_poll.h"
#include "common/base/clock.h"
#include "common/base/file.h"
#include "common/contest/moment.h"
#include "server/http/http.h"
#include "server/net/descriptors.h"
#include "server/net/endpoint.h"
#include "server/net/identity.h"
#include "server/net/listener.h"
#include "server/net/syncer.h"
#include "server/net/workers.h"
#include "server/play/lifecycle.h"
#include "server/registry.h"

#include <math.h>
#include <unistd.h>

enum {
    TICK_MS = 1000,  /* between syncs of records that no reply waits on */
    NOTABLE_JUMP = 5 /* seconds: more than a time service corrects at once */
};

typedef struct {
    sb_host host;
    const sb_daemon_options *options;
    sb_server *server;
    sb_endpoint tcp, web;
    sb_identities identities;
    sb_pathname address_file;
    double clock_offset; /* of the wall clock from the steady one */

    uv_loop_t loop;
    sb_workers workers;
    sb_syncer syncer;
    sb_listener *learners;
    sb_http *http;
    uv_prepare_t turn;
    sb_busy_poll busy_poll;
    uint64_t records; /* at the last turn */
    uv_timer_t alarm, tick;
    uv_signal_t signals[2];
} sibyld;

static void submit(sb_host *host, sb_job *job) {
    sb_workers_submit(&((sibyld *)host)->workers, job);
}

static void close_handle(void *handle) {
    uv_close(handle, NULL);
}

/* Workers look at it too. */
static void mark_stopping(sb_server *server) {
    __atomic_store_n(&server->stopping, true, __ATOMIC_RELAXED);
}

/* Requests under way are left to end; their clients will find the answers when they ask again. A
 * second signal now kills the process, which is as safe. */
static void stop(sibyld *self) {
    mark_stopping(self->server);
    unlink(self->address_file.text);
    sb_listener_stop(self->learners);
    if (self->http)
        sb_http_stop(self->http);
    for (size_t i = 0; i < SB_COUNT(self->signals); i++)
        close_handle(&self->signals[i]);
    close_handle(&self->tick);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    sibyld *self = handle->loop->data;
    if (!self->server->stopping)
        stop(self);
}

/* Deadlines and the times in records follow the wall clock, so a dispute may turn on this. */
static void watch_clock(sibyld *self) {
    double offset = sb_seconds_on(CLOCK_REALTIME) - sb_seconds(),
           jump = offset - self->clock_offset;
    if (self->clock_offset && fabs(jump) >= NOTABLE_JUMP) {
        sb_server_warn(
            self->server, "the clock jumped %s by %.0f seconds, to %s; deadlines follow it",
            jump < 0 ? "back" : "forward", fabs(jump), sb_moment_format((sb_moment)sb_now()).text);
    }
    self->clock_offset = offset;
}

static void on_tick(uv_timer_t *timer) {
    sibyld *self = timer->loop->data;
    watch_clock(self);
    const sb_journal *journal = self->server->ledger.journal;
    if (journal->synced < journal->end && !journal->broken)
        sb_syncer_kick(&self->syncer);
}

/* It has only to end the wait for events, so that the next turn comes. */
static void on_alarm(uv_timer_t *timer) {
    (void)timer;
}

/* After a query the next often follows at once. Other threads need the cores more, though. */
static bool expects_query(sibyld *self) {
    if (self->records != self->server->ledger.records)
        sb_busy_poll_begin(&self->busy_poll);
    self->records = self->server->ledger.records;
    if (self->workers.running || self->server->waiters)
        sb_busy_poll_cancel(&self->busy_poll);
    return sb_busy_poll_lasts(&self->busy_poll);
}

static void on_turn(uv_prepare_t *handle) {
    sibyld *self = handle->loop->data;
    if (!self->workers.running)
        sb_ledger_free_removed(&self->server->ledger);
    double seconds = sb_server_turn(self->server);
    if (sb_server_wants_sync(self->server))
        sb_syncer_kick(&self->syncer);
    if (expects_query(self))
        seconds = 0;
    if (isfinite(seconds)) {
        uv_timer_start(&self->alarm, on_alarm, (uint64_t)ceil(seconds * 1000), 0);
    } else if (self->server->stopping && !self->workers.running && !self->syncer.running) {
        sb_syncer_stop(&self->syncer);
        close_handle(&self->alarm);
        close_handle(&self->turn);
    }
}

static void start_handles(sibyld *self) {
    static const int signals[] = {SIGTERM, SIGINT};
    for (size_t i = 0; i < SB_COUNT(signals); i++) {
        uv_signal_init(&self->loop, &self->signals[i]);
        uv_signal_start(&self->signals[i], on_signal, signals[i]);
    }
    uv_prepare_init(&self->loop, &self->turn);
    uv_prepare_start(&self->turn, on_turn);
    uv_timer_init(&self->loop, &self->alarm);
    uv_timer_init(&self->loop, &self->tick);
    uv_timer_start(&self->tick, on_tick, TICK_MS, TICK_MS);
    watch_clock(self);
}

static bool is_secure(const sibyld *self, const sb_endpoint *endpoint) {
    sb_tls_use use = self->options->tls;
    return use == SB_TLS_ALWAYS || (use == SB_TLS_BEYOND_LOOPBACK && !endpoint->loopback);
}

static const sb_tls_identity *identity_of(const sibyld *self, const sb_endpoint *endpoint) {
    if (!is_secure(self, endpoint))
        return NULL;
    return endpoint == &self->tcp ? self->identities.for_learners : self->identities.for_browsers;
}

static sb_status publish(sibyld *self, sb_error *error) {
    sb_server *server = self->server;
    server->listen_address = self->tcp.address;
    server->http_address = self->web.address;
    const sb_tls_identity *pinned = identity_of(self, &self->tcp);
    server->fingerprint = pinned ? pinned->fingerprint.hex : NULL;
    server->https = identity_of(self, &self->web);
    sb_text text = {0};
    sb_text_add_json(&text,
                     json_pack("{s:s, s:s, s:s*, s:o*}", "listen", server->listen_address, "http",
                               server->http_address, "fingerprint", server->fingerprint, "https",
                               server->https ? json_true() : NULL));
    sb_text_add(&text, "\n");
    sb_status status = sb_file_write(self->address_file.text, text.items, text.count, 0644, error);
    sb_vec_free(&text);
    return status;
}

static sb_status serve(sibyld *self, sb_error *error) {
    SB_TRY(sb_syncer_start(&self->syncer, &self->loop, self->server, error));
    start_handles(self);
    self->learners = sb_learners_port_new(self->server, identity_of(self, &self->tcp));
    sb_status status = sb_listener_start(self->learners, &self->loop, self->tcp.socket, error);
    if (status == SB_OK)
        status = sb_http_start(self->server, &self->loop, self->web.socket,
                               identity_of(self, &self->web), sb_all_routes, &self->http, error);
    if (status == SB_OK)
        status = publish(self, error);
    if (status == SB_OK)
        self->options->ready(self->server);
    else
        stop(self);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    return status;
}

static sb_status open_ports_and_serve(sibyld *self, uint64_t descriptors, sb_error *error) {
    const sb_daemon_options *options = self->options;
    self->address_file = sb_store_path(self->server->store, "server.json");
    unlink(self->address_file.text); /* a killed server's */
    SB_TRY(sb_endpoint_open(options->listen, &self->tcp, error));
    SB_TRY(sb_endpoint_open(options->http, &self->web, error));
    sb_descriptors_share(&self->server->limits, descriptors, is_secure(self, &self->web));
    if (!is_secure(self, &self->tcp) && !is_secure(self, &self->web))
        return serve(self, error);
    const char *host = is_secure(self, &self->web) ? self->web.host : self->tcp.host;
    sb_status status = sb_identities_find(self->server, options->certificate, options->key, host,
                                          &self->identities, error);
    if (status == SB_OK)
        status = serve(self, error);
    sb_identities_free(&self->identities);
    return status;
}

static sb_status run(sibyld *self, uint64_t descriptors, sb_error *error) {
    const sb_daemon_options *options = self->options;
    SB_TRY(sb_server_open(options->folder, &options->limits, &sb_all_features, &self->host,
                          &self->server, error));
    sb_status status = open_ports_and_serve(self, descriptors, error);
    mark_stopping(self->server);
    uv_run(&self->loop, UV_RUN_DEFAULT); /* jobs that an extension began, if no port opened */
    sb_status closed = sb_server_close(self->server, status == SB_OK ? error : &(sb_error){0});
    return status == SB_OK ? closed : status;
}

sb_status sb_daemon_run(const sb_daemon_options *options, sb_error *error) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on the size of files is one more way for a disk to fill */
    uint64_t descriptors;
    SB_TRY(sb_descriptors_take(&descriptors, error));
    sibyld *self = sb_alloc(1, sizeof *self);
    int code = uv_loop_init(&self->loop);
    if (code) {
        free(self);
        return sb_fail(error, SB_IO, "cannot start the event loop: %s", uv_strerror(code));
    }
    self->loop.data = self;
    self->host = (sb_host){submit, options->warn};
    self->options = options;
    sb_workers_init(&self->workers, &self->loop);
    sb_status status = run(self, descriptors, error);
    sb_workers_free(&self->workers);
    uv_loop_close(&self->loop);
    free(self);
    return status;
}
