/* The client against a server that says anything. The input is replies, each after a byte of
 * length; they wait in a socket pair, to be read as a call and a whole run go by. */
#include "client/remote/lending.h"
#include "client/remote/session.h"
#include "client/remote/socket.h"
#include "common/learn/driver.h"
#include "common/learn/registry.h"
#include "tests/fuzz/fuzz.h"

enum {
    MOST_INPUTS = 1000 /* more only take longer */
};

/* The "address" is the number of the socket to use. */
SB_FUZZ_WRAP(sb_socket_connect);

sb_status fake_sb_socket_connect(const char *address, bool local, sb_deadline *deadline,
                                 int *socket_out, sb_error *error) {
    (void)local;
    (void)deadline;
    uint64_t number;
    sb_fuzz_require(sb_parse_number(address, &number));
    if (recv((int)number, &(char){0}, 1, MSG_PEEK) != 1)
        return sb_fail(error, SB_INVALID, "the server has no more to say");
    *socket_out = dup((int)number);
    return SB_OK;
}

static void learn(sb_remote_session *session) {
    sb_oracle *oracle = sb_remote_session_oracle(session);
    const sb_learner *learner;
    sb_outcome outcome;
    sb_attempt_report attempt;
    if (oracle->task->signature.inputs > MOST_INPUTS ||
        sb_learner_choose("auto", oracle->task, &learner, oracle->error) != SB_OK)
        return;
    sb_learn(&(sb_plan){learner}, oracle, &outcome);
    sb_remote_session_submit(session, &outcome.hypothesis, &attempt);
    sb_machine_free(&outcome.hypothesis);
}

/* Takes some work, and reports on none of it. */
static void lend(sb_remote *remote, const sb_signature *signature) {
    sb_lending lending = {remote, "t", signature};
    if (sb_lending_begin(&lending, &(sb_error){0}) == SB_OK)
        sb_lending_exchange(&lending, 1, &(sb_error){0});
    sb_lending_free(&lending);
}

static void converse(const char *address) {
    sb_remote *remote;
    sb_remote_session *session;
    json_t *result;
    sb_error error;
    if (sb_remote_connect(&(sb_remote_options){address, "token"}, &remote, &error) != SB_OK)
        return;
    if (sb_remote_call(remote, "tasks", NULL, &result, &error) == SB_OK)
        json_decref(result);
    if (sb_remote_session_open(remote, &(sb_opening){"t", .id = 1}, &session, &error) == SB_OK) {
        const sb_task *task = &sb_remote_session_opened(session)->task;
        if (task->rules.live)
            lend(remote, &task->signature);
        learn(session);
        sb_remote_session_free(session);
    }
    sb_remote_free(remote);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int ends[2];
    sb_bytes frames = {0};
    for (size_t at = 0; at < size; at += 1U + data[at]) {
        const uint8_t header[] = {0, 0, 0, data[at]};
        sb_vec_append(&frames, header, sizeof header);
        sb_vec_append(&frames, data + at + 1, SB_MIN(data[at], size - at - 1));
    }
    sb_fuzz_require(!socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends));
    send(ends[0], frames.items, frames.count, 0);
    shutdown(ends[0], SHUT_WR);
    char *address = sb_format("%d", ends[1]);
    converse(address);
    free(address);
    close(ends[0]);
    close(ends[1]);
    sb_vec_free(&frames);
    return 0;
}
