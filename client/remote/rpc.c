/* Matches replies to requests, and reconnects after a drop. */
#include "client/remote/rpc.h"

#include "common/base/clock.h"

#include <poll.h>

enum {
    MAX_WELCOME = 65536 /* bytes; another protocol's text reads as a longer frame */
};

/* Seconds. The pause doubles, so a restart costs little and an outage little polling. */
static const double first_pause = 0.01, longest_pause = 0.5;

static void hang_up(sb_remote *remote, bool hopeless) {
    sb_link_free(remote->link);
    remote->link = NULL;
    remote->hopeless = hopeless;
}

sb_status sb_remote_check_reply(sb_remote *remote, sb_status status, sb_error *error) {
    if (status == SB_OK)
        return SB_OK;
    hang_up(remote, true);
    sb_error_locate(error, "the server at %s sent a faulty reply", remote->options.address);
    return SB_IO;
}

void sb_rpc_send(sb_remote *remote, sb_rpc *rpc) {
    rpc->request.id = ++remote->last_id;
    sb_link_send(remote->link, &rpc->request);
}

static sb_status receive(sb_remote *remote, sb_rpc *rpc, sb_error *error) {
    size_t limit = rpc->expected == SIBYL__REPLY__BODY_WELCOME ? MAX_WELCOME : SB_MAX_FRAME;
    sb_status status;
    do
        status = sb_link_receive(remote->link, limit, &rpc->reply, error);
    while (status == SB_OK && rpc->reply->id && rpc->reply->id < rpc->request.id);
    if (status != SB_OK)
        hang_up(remote, status != SB_IO);
    else
        remote->stranger = false;
    return status;
}

sb_status sb_rpc_await(sb_remote *remote, sb_rpc *rpc, sb_error *error) {
    SB_TRY(receive(remote, rpc, error));
    const Sibyl__Reply *reply = rpc->reply;
    bool refused = reply->body_case == SIBYL__REPLY__BODY_ERROR;
    if (refused && !reply->id) {
        sb_status status = sb_wire_read_error(reply->error, error);
        hang_up(remote, status != SB_UNAVAILABLE);
        return status;
    }
    if (reply->id != rpc->request.id || (!refused && reply->body_case != rpc->expected))
        return sb_remote_check_reply(
            remote, sb_fail(error, SB_INVALID, "it does not fit the request"), error);
    remote->give_up_at = 0;
    return refused ? sb_wire_read_error(reply->error, error) : SB_OK;
}

sb_status sb_rpc_once(sb_remote *remote, sb_rpc *rpc, sb_error *error) {
    sb_rpc_send(remote, rpc);
    return sb_rpc_await(remote, rpc, error);
}

static sb_status greet(sb_remote *remote, sb_error *error) {
    Sibyl__Hello hello = SIBYL__HELLO__INIT;
    hello.version = SB_PROTOCOL_VERSION;
    hello.kinds = SB_KIND_COUNT;
    hello.new_outputs = true;
    hello.token = (char *)remote->options.token;
    hello.probe = "\r\nnot for HTTP\r\n"; /* a web server would wait for the end of a line */
    sb_rpc rpc = SB_RPC(HELLO, hello, &hello, WELCOME);
    remote->deadline.answer_by = sb_seconds() + SB_GREETING_TIME;
    sb_status status = sb_rpc_once(remote, &rpc, error);
    remote->deadline.answer_by = 0;
    if (status == SB_OK && !remote->team) {
        remote->team = sb_strdup(rpc.reply->welcome->team);
        sb_string_defuse(remote->team);
        const char *identity = rpc.reply->welcome->identity;
        remote->identity = sb_strdup(*identity ? identity : remote->options.address);
        sb_string_defuse(remote->identity);
    }
    return status;
}

sb_status sb_remote_dial(sb_remote *remote, sb_error *error) {
    const sb_remote_options *options = &remote->options;
    double give_up_at = remote->give_up_at;
    sb_status status = sb_link_open(options->address, !options->fingerprint && !options->plaintext,
                                    &remote->deadline, &remote->link, error);
    remote->stranger = status == SB_OK;
    if (status == SB_OK && options->fingerprint)
        status = sb_link_secure(remote->link, &remote->pinned, error);
    if (status == SB_OK)
        status = greet(remote, error);
    if (status == SB_OK && remote->rebind)
        status = remote->rebind(remote->context, error);
    /* A server that drops the same request each time must not be tried for ever. */
    remote->give_up_at = give_up_at;
    if (status != SB_OK)
        hang_up(remote, status != SB_IO && status != SB_UNAVAILABLE && status != SB_LIMIT);
    return status;
}

void sb_remote_tell(const sb_remote *remote, const char *sentence) {
    if (remote->options.notice)
        remote->options.notice(sentence);
}

/* False once patience has run out. A signal cuts the pause short. */
static bool pause_before_dialling(sb_remote *remote, const sb_error *cause) {
    double now = sb_seconds();
    if (!remote->give_up_at) {
        remote->give_up_at = now + remote->options.patience;
        remote->pause = 0;
    }
    if (now >= remote->give_up_at)
        return false;
    if (remote->pause == first_pause) {
        sb_error sentence;
        sb_error_set(&sentence, "lost the server at %s (%s); trying again for %.0f seconds",
                     remote->options.address, cause->message, remote->options.patience);
        sb_remote_tell(remote, sentence.message);
    }
    if (!sb_stop_is_set(remote->deadline.stop))
        poll(NULL, 0, (int)(remote->pause * 1000));
    remote->pause = SB_MIN(SB_MAX(2 * remote->pause, first_pause), longest_pause);
    return true;
}

sb_status sb_remote_reconnect(sb_remote *remote, sb_error *error) {
    sb_status status = SB_IO;
    while (sb_remote_dropped(remote) && pause_before_dialling(remote, error)) {
        status = sb_remote_dial(remote, error);
        if (status == SB_OK && remote->pause > first_pause)
            sb_remote_tell(remote, "connected again");
        if (status != SB_OK && sb_stop_is_set(remote->deadline.stop)) {
            status = SB_INTERRUPTED;
            break;
        }
    }
    if (remote->link)
        return SB_OK;
    remote->hopeless = true;
    sb_error_locate(error, "lost the server at %s", remote->options.address);
    return status;
}

sb_status sb_remote_prepare(sb_remote *remote, sb_error *error) {
    SB_TRY(sb_stop_check(remote->deadline.stop, error));
    if (remote->link)
        return SB_OK;
    sb_error_set(error, "the connection is down");
    return sb_remote_reconnect(remote, error);
}

sb_status sb_rpc_run(sb_remote *remote, sb_rpc *rpc, sb_error *error) {
    SB_TRY(sb_remote_prepare(remote, error));
    for (;;) {
        sb_status status = sb_rpc_once(remote, rpc, error);
        if (status == SB_OK || !sb_remote_dropped(remote))
            return status;
        SB_TRY(sb_remote_reconnect(remote, error));
    }
}
