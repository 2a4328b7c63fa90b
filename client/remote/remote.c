/* Connects to a server, and makes the calls that need no attempt. */
#include "client/remote/rpc.h"
#include "common/base/clock.h"
#include "common/wire/machine.h"

enum {
    FIRST_TRIES = 4 /* a restart cuts off one hello; a stranger cuts off all */
};

/* Only a hello that went out and was cut off is worth another try. */
static sb_status first_dial(sb_remote *remote, sb_error *error) {
    double end = sb_seconds() + SB_GREETING_TIME;
    for (uint64_t tries = 1;; tries++) {
        sb_status status = sb_remote_dial(remote, error);
        if (status != SB_IO || remote->last_id < tries || sb_seconds() > end)
            return status;
        if (tries == FIRST_TRIES)
            return sb_fail(error, SB_IO, "it hangs up on a hello");
    }
}

sb_status sb_remote_connect(const sb_remote_options *options, sb_remote **remote, sb_error *error) {
    sb_fingerprint pinned = {0};
    if (options->fingerprint)
        SB_TRY(sb_fingerprint_parse(options->fingerprint, &pinned, error));
    sb_remote *made = sb_alloc(1, sizeof *made);
    *made = (sb_remote){.options = *options, .pinned = pinned, .deadline.stop = options->stop};
    made->options.address = sb_strdup(options->address);
    made->options.token = sb_strdup(options->token);
    made->options.receipts = options->receipts ? sb_strdup(options->receipts) : NULL;
    made->options.fingerprint = options->fingerprint ? made->pinned.hex : NULL;
    sb_status status = first_dial(made, error);
    if (status == SB_OK) {
        *remote = made;
        return SB_OK;
    }
    if (made->stranger && (status == SB_IO || status == SB_INVALID))
        sb_error_set(
            error,
            "%s. Is that its port for learners (7411 by default), and not the one for browsers?",
            error->message);
    sb_error_locate(error, "cannot connect to the server at %s", options->address);
    sb_remote_free(made);
    return status;
}

void sb_remote_free(sb_remote *remote) {
    if (!remote)
        return;
    sb_link_free(remote->link);
    free((char *)remote->options.address);
    free((char *)remote->options.token);
    free((char *)remote->options.receipts);
    free(remote->team);
    free(remote->identity);
    free(remote);
}

const sb_remote_options *sb_remote_options_of(const sb_remote *remote) {
    return &remote->options;
}

const char *sb_remote_team(const sb_remote *remote) {
    return remote->team;
}

const char *sb_remote_identity(const sb_remote *remote) {
    return remote->identity;
}

bool sb_remote_is_lost(const sb_remote *remote) {
    return !remote->link && remote->hopeless;
}

static sb_status read_result(sb_remote *remote, const sb_rpc *rpc, json_t **result,
                             sb_error *error) {
    const char *json = rpc->reply->result->json;
    return sb_remote_check_reply(remote, sb_json_parse(json, strlen(json), result, error), error);
}

sb_status sb_rpc_call(sb_remote *remote, sb_rpc_runner *run, const char *name, json_t *arguments,
                      json_t **result, sb_bytes *data, sb_error *error) {
    sb_text text = {0};
    if (arguments)
        sb_text_add_json(&text, arguments);
    Sibyl__Call call = SIBYL__CALL__INIT;
    call.name = (char *)name;
    call.arguments = (char *)sb_text_string(&text);
    sb_rpc rpc = SB_RPC(CALL, call, &call, RESULT);
    sb_status status = run(remote, &rpc, error);
    sb_vec_free(&text);
    SB_TRY(status);
    if (data)
        sb_vec_append(data, rpc.reply->result->data.data, rpc.reply->result->data.len);
    return read_result(remote, &rpc, result, error);
}

sb_status sb_remote_look_up(sb_remote *remote, const char *name, json_t **result, sb_error *error) {
    return sb_rpc_call(remote, sb_rpc_run, name, NULL, result, NULL, error);
}

static sb_status run_at_most_once(sb_remote *remote, sb_rpc *rpc, sb_error *error) {
    SB_TRY(sb_remote_prepare(remote, error));
    sb_status status = sb_rpc_once(remote, rpc, error);
    if (status != SB_OK && sb_remote_dropped(remote))
        sb_error_locate(error, "lost the server at %s, which may have carried out the request",
                        remote->options.address);
    return status;
}

sb_status sb_remote_fetch(sb_remote *remote, const char *name, json_t *arguments, json_t **result,
                          sb_bytes *data, sb_error *error) {
    return sb_rpc_call(remote, run_at_most_once, name, arguments, result, data, error);
}

sb_status sb_remote_call(sb_remote *remote, const char *name, json_t *arguments, json_t **result,
                         sb_error *error) {
    return sb_remote_fetch(remote, name, arguments, result, NULL, error);
}

sb_status sb_remote_add_target(sb_remote *remote, const char *name, const sb_task *task,
                               const sb_machine *machine, const sb_key *key, json_t **result,
                               sb_error *error) {
    sb_arena arena = {0};
    Sibyl__AddTarget add = SIBYL__ADD_TARGET__INIT;
    add.name = (char *)name;
    add.task = sb_wire_task(&arena, task);
    add.machine = sb_wire_machine(&arena, machine);
    if (key)
        add.key = (ProtobufCBinaryData){sizeof key->bytes, (uint8_t *)key->bytes};
    sb_rpc rpc = SB_RPC(ADD_TARGET, add_target, &add, RESULT);
    sb_status status = run_at_most_once(remote, &rpc, error);
    sb_arena_free(&arena);
    return status == SB_OK ? read_result(remote, &rpc, result, error) : status;
}

sb_status sb_remote_status(sb_remote *remote, const char *target, sb_task_report *report,
                           sb_error *error) {
    Sibyl__GetStatus get = SIBYL__GET_STATUS__INIT;
    get.target = (char *)target;
    sb_rpc rpc = SB_RPC(STATUS, status, &get, STATUS);
    *report = (sb_task_report){0};
    SB_TRY(sb_rpc_run(remote, &rpc, error));
    return sb_remote_check_reply(remote, sb_wire_read_status(rpc.reply->status, report, error),
                                 error);
}
