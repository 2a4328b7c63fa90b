#include "tests/support/host.h"

#include "common/generate/generate.h"
#include "server/registry.h"
#include "tests/support/scratch.h"

#include <err.h>

static void require(sb_status status, const sb_error *error) {
    if (status != SB_OK)
        errx(1, "%s", error->message);
}

static void submit(sb_host *host, sb_job *job) {
    sb_vec_push(&((sb_test_host *)host)->jobs, job);
}

static void ignore_warning(const char *message) {
    (void)message;
}

void sb_test_host_init(sb_test_host *self) {
    *self = (sb_test_host){{submit, ignore_warning}, sb_test_folder_make()};
}

void sb_test_host_free(sb_test_host *self) {
    sb_test_folder_remove(self->folder);
    sb_vec_free(&self->jobs);
}

sb_status sb_test_host_open(sb_test_host *self, sb_error *error) {
    sb_limits limits = sb_limits_default();
    return sb_server_open(self->folder, &limits, &sb_all_features, &self->host, &self->server,
                          error);
}

void sb_test_host_close(sb_test_host *self) {
    self->server->stopping = true;
    sb_test_host_settle(self);
    sb_server_close(self->server, &(sb_error){0});
    self->server = NULL;
}

void sb_test_host_sync(sb_test_host *self, int failure) {
    sb_server_synced(self->server, self->server->ledger.journal->end, failure);
}

void sb_test_host_take_turns(sb_test_host *self) {
    while (sb_server_turn(self->server) == 0) {
    }
}

void sb_test_host_run_jobs(sb_test_host *self) {
    for (sb_test_host_take_turns(self); self->jobs.count; sb_test_host_take_turns(self)) {
        sb_job *job = self->jobs.items[0];
        memmove(self->jobs.items, self->jobs.items + 1, --self->jobs.count * sizeof job);
        job->work(job);
        job->finish(job);
    }
}

void sb_test_host_settle(sb_test_host *self) {
    do {
        sb_test_host_sync(self, 0);
        sb_test_host_run_jobs(self);
    } while (sb_server_wants_sync(self->server));
}

void sb_test_host_add(sb_test_host *self, const char *name, const char *shape, sb_rules rules) {
    sb_error error;
    sb_shape parsed;
    sb_model model;
    sb_key key = sb_key_from_seed(1);
    require(sb_shape_parse(shape, &parsed, &error), &error);
    require(sb_generate(&parsed, &key, &model, NULL, &error), &error);
    rules.test = sb_test_of_random(parsed.kind);
    require(sb_ledger_add_target(&self->server->ledger, name, sb_target_new(&model, &rules), &key,
                                 &(sb_hosted *){0}, &error),
            &error);
}

void sb_test_host_enrol(sb_test_host *self, const char *name, char token[SB_TOKEN_SIZE]) {
    sb_error error;
    require(sb_ledger_add_team(&self->server->ledger, name, true, NULL, token, &error), &error);
}
