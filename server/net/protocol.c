/* Each request of proto/sibyl.proto: a step, a function that tells its reply, and a row in `rows`.
 */
#include "server/net/protocol.h"

#include "common/wire/machine.h"
#include "common/wire/words.h"
#include "server/play/calls/shared.h"
#include "server/play/shares.h"
#include "server/play/tasks.h"

#include <inttypes.h>

enum {
    /* Limit (protocol): bytes in the arguments of a team's call. */
    SB_MAX_TEAM_ARGUMENTS = 256 << 10, /* low, since the loop parses them */
    /* Limit (protocol): bytes in the arguments of the organiser's call. */
    SB_MAX_ORGANISER_ARGUMENTS = 16 << 20,
    FIRST_KINDS = SB_OBDD + 1, /* known to a client that does not say */
    KEPT_CELLS = 1 << 11       /* an idle connection keeps no more room for words */
};

static sb_protocol *protocol_of(sb_request *request) {
    return (sb_protocol *)request;
}

static const sb_signature *signature_of(const sb_protocol *protocol) {
    return &protocol->play.attempt->task.signature;
}

static sb_status hello(sb_request *request) {
    const Sibyl__Hello *message = protocol_of(request)->message->hello;
    sb_server *server = request->server;
    if (request->team)
        return sb_fail(&request->error, SB_CONFLICT, "this connection has had its hello");
    if (message->version != SB_PROTOCOL_VERSION)
        return sb_fail(&request->error, SB_INVALID,
                       "the client speaks version %u of the protocol, and this server version %d",
                       message->version, SB_PROTOCOL_VERSION);
    sb_team *team = sb_ledger_authenticate(&server->ledger, message->token, strlen(message->token));
    if (!team)
        return sb_fail(&request->error, SB_DENIED,
                       "the server does not know this token: it is wrong, or has been revoked");
    if (sb_share_of(server, team)->connections >= server->limits.team_connections)
        return sb_fail(&request->error, SB_LIMIT,
                       "your team has %" PRIu64 " connections open (limit team-connections)",
                       server->limits.team_connections);
    sb_share_of(server, team)->connections++;
    protocol_of(request)->token_hash = team->is.token_hash;
    protocol_of(request)->kinds = message->kinds ? message->kinds : FIRST_KINDS;
    protocol_of(request)->reads_new_outputs = message->new_outputs;
    request->team = team;
    request->durable = 0;
    return SB_OK;
}

static void welcome(sb_protocol *protocol, Sibyl__Reply *reply) {
    const sb_team *team = protocol->play.request.team;
    reply->welcome = SB_MESSAGE(&protocol->arena, sibyl__welcome);
    reply->welcome->version = SB_PROTOCOL_VERSION;
    reply->welcome->software = "sibyld " SB_VERSION;
    reply->welcome->team = team->is.name;
    reply->welcome->organiser = team->is.organiser;
    reply->welcome->identity = protocol->play.request.server->identity;
}

/* A client is refused a kind that it does not know before that can cost it an attempt. Any other
 * fault in the task is left for the request itself to find. */
static sb_status check_kind(sb_request *request, const char *task) {
    uint32_t known = protocol_of(request)->kinds;
    sb_task_report report;
    const sb_hosted *hosted = sb_ledger_target(&request->server->ledger, task);
    if (hosted && sb_task_discovers_outputs(&hosted->target->task) &&
        !protocol_of(request)->reads_new_outputs)
        return sb_fail(&request->error, SB_INVALID,
                       "`%s` is a live system, whose new outputs this client cannot read; upgrade "
                       "it to Sibyl " SB_VERSION,
                       task);
    if (known >= SB_KIND_COUNT || sb_task_describe(request, task, &report) != SB_OK)
        return SB_OK;
    sb_kind kind = report.task.signature.kind;
    sb_signature_free(&report.task.signature);
    if (kind < known)
        return SB_OK;
    return sb_fail(
        &request->error, SB_INVALID,
        "`%s` is %s %s, a kind that this client does not know; upgrade it to Sibyl " SB_VERSION
        ", or in a client of your own set `Hello.kinds`",
        task, sb_kinds[kind].article, sb_kind_title(kind));
}

static sb_status get_status(sb_request *request) {
    sb_protocol *protocol = protocol_of(request);
    SB_TRY(check_kind(request, protocol->message->status->target));
    return sb_task_describe(request, protocol->message->status->target, &protocol->report);
}

static void tell_status(sb_protocol *protocol, Sibyl__Reply *reply) {
    reply->status = sb_wire_status(&protocol->arena, &protocol->report);
}

static sb_status open_attempt(sb_request *request) {
    const Sibyl__Open *message = protocol_of(request)->message->open;
    sb_play *play = &protocol_of(request)->play;
    if ((unsigned)message->mode > SB_OPEN_SUBMITTED)
        return sb_fail(&request->error, SB_INVALID, "%d is not a mode of opening", message->mode);
    SB_TRY(check_kind(request, message->target));
    play->task = message->target;
    play->mode = (sb_open_mode)message->mode;
    play->number = message->attempt;
    play->alone = message->alone;
    play->session = (sb_session_record){message->session, message->seed};
    return sb_play_open(request);
}

static void tell_opened(sb_protocol *protocol, Sibyl__Reply *reply) {
    sb_play *play = &protocol->play;
    protocol->session = play->session.id;
    /* An attempt can be resumed after its task is gone. */
    if (sb_task_describe(&play->request, play->task, &protocol->report) != SB_OK)
        protocol->report = (sb_task_report){.task.rules = play->attempt->task.rules};
    sb_task_focus(&play->request, play->attempt, &protocol->report);
    reply->opened = SB_MESSAGE(&protocol->arena, sibyl__opened);
    reply->opened->status = sb_wire_status(&protocol->arena, &protocol->report);
    const sb_session_state *session = sb_attempt_session(play->attempt, protocol->session);
    reply->opened->position = session ? session->position : 0; /* SB_OPEN_SUBMITTED has none */
    if (!sb_attempt_has_receipts(&play->request, play->attempt))
        return;
    sb_trail *trail = &play->attempt->trail;
    reply->opened->requests = trail->requests;
    reply->opened->digest = (ProtobufCBinaryData){sizeof trail->digest, trail->digest.bytes};
}

static void number_query(sb_protocol *protocol, uint64_t position) {
    protocol->play.session.id = protocol->session;
    protocol->play.numbered = true;
    protocol->play.position = position;
}

static sb_status read_batch(sb_request *request) {
    sb_protocol *protocol = protocol_of(request);
    return sb_wire_read_batch(protocol->message->membership->words, signature_of(protocol),
                              &protocol->play.words, &request->error);
}

static sb_status ask_batch(sb_request *request, sb_status read) {
    SB_TRY(read);
    return sb_play_ask(request);
}

static sb_status membership(sb_request *request) {
    const Sibyl__Membership *message = protocol_of(request)->message->membership;
    number_query(protocol_of(request), message->position);
    if (message->words && message->words->symbols.len > SB_LARGE_FRAME)
        return sb_request_defer(request, read_batch, ask_batch);
    return ask_batch(request, read_batch(request));
}

static void tell_answers(sb_protocol *protocol, Sibyl__Reply *reply) {
    const sb_hosted *hosted = protocol->play.attempt->hosted;
    sb_signature signature = sb_hosted_signature(hosted);
    reply->answers = sb_wire_answers(&protocol->arena, &signature, &protocol->play.answers);
    if (hosted->outputs.count)
        sb_wire_new_outputs(&protocol->arena, &hosted->outputs,
                            protocol->message->membership->outputs, reply->answers);
}

static sb_status lend_hypothesis(sb_request *request, const Sibyl__Machine *machine) {
    if (!machine)
        return sb_fail(&request->error, SB_INVALID, "the request holds no hypothesis");
    protocol_of(request)->play.hypothesis = sb_wire_lend_patch(machine);
    return SB_OK;
}

static sb_status equivalence(sb_request *request) {
    const Sibyl__Equivalence *message = protocol_of(request)->message->equivalence;
    number_query(protocol_of(request), message->position);
    SB_TRY(lend_hypothesis(request, message->hypothesis));
    return sb_play_compare(request);
}

static void tell_verdict(sb_protocol *protocol, Sibyl__Reply *reply) {
    reply->verdict =
        sb_wire_verdict(&protocol->arena, signature_of(protocol), &protocol->play.equivalence.last);
}

static void tell_test_words(sb_protocol *protocol, Sibyl__Reply *reply) {
    reply->test_words = sb_wire_words(&protocol->arena, signature_of(protocol),
                                      sb_slice_all(&protocol->play.answers));
}

static sb_status read_labels(sb_play *play, const sb_words *test_words, sb_error *error) {
    const sb_protocol *protocol = protocol_of(&play->request);
    return sb_wire_read_labels(protocol->message->submit->labels,
                               &play->past->history.task.signature, test_words, &play->words,
                               error);
}

static sb_status submit(sb_request *request) {
    const Sibyl__Submit *message = protocol_of(request)->message->submit;
    bool labelled = message->entry_case == SIBYL__SUBMIT__ENTRY_LABELS;
    protocol_of(request)->play.read_labels = labelled ? read_labels : NULL;
    if (!labelled)
        SB_TRY(lend_hypothesis(request, message->hypothesis));
    return sb_play_submit(request);
}

static void tell_attempt(sb_protocol *protocol, Sibyl__Reply *reply) {
    sb_attempt_report report = sb_attempt_tell(&protocol->play.request, protocol->play.attempt);
    if (protocol->message->body_case == SIBYL__REQUEST__BODY_SUBMIT && !protocol->play.read_labels)
        report.judgement = sb_attempt_judge(&protocol->play.request, protocol->play.attempt);
    reply->attempt = sb_wire_attempt(&protocol->arena, &report);
}

static sb_status build_target(sb_request *request) {
    sb_protocol *protocol = protocol_of(request);
    const Sibyl__AddTarget *message = protocol->message->add_target;
    sb_task task;
    SB_TRY(sb_wire_read_task(message->task, &task, &request->error));
    sb_model model = {task.signature};
    sb_status status =
        sb_wire_read_machine(message->machine, &model.signature, &model.machine, &request->error);
    if (status == SB_OK)
        protocol->target = sb_target_new(&model, &task.rules);
    sb_model_free(&model);
    if (status == SB_OK && (status = sb_target_check(protocol->target, &request->error)) != SB_OK)
        sb_target_free(protocol->target);
    return status;
}

static sb_status host_target(sb_request *request, sb_status built) {
    sb_protocol *protocol = protocol_of(request);
    const Sibyl__AddTarget *message = protocol->message->add_target;
    SB_TRY(built);
    sb_key key = sb_key_fresh();
    if (message->key.len)
        memcpy(key.bytes, message->key.data, sizeof key.bytes);
    sb_ledger *ledger = &request->server->ledger;
    sb_hosted *hosted = sb_ledger_target(ledger, message->name);
    SB_TRY(hosted && protocol->target->task.rules.live
               ? sb_loan_check_same(hosted, protocol->target, &request->error)
               : sb_ledger_add_target(ledger, message->name, protocol->target, &key, &hosted,
                                      &request->error));
    request->result = sb_hosted_to_json(request, hosted);
    return SB_OK;
}

static sb_status add_target(sb_request *request) {
    const Sibyl__AddTarget *message = protocol_of(request)->message->add_target;
    if (message->key.len && message->key.len != sizeof(sb_key))
        return sb_fail(&request->error, SB_INVALID, "a key has %zu bytes, not %zu", sizeof(sb_key),
                       message->key.len);
    bool may_exist = message->task && message->task->rules && message->task->rules->live;
    if (!may_exist)
        SB_TRY(
            sb_ledger_check_target_name(&request->server->ledger, message->name, &request->error));
    return sb_request_defer(request, build_target, host_target);
}

static sb_status read_work_done(const Sibyl__Lend *message, sb_lender *lender, sb_error *error) {
    const sb_task *lent = &lender->hosted->target->task;
    sb_task task = {{lent->signature.kind, lent->signature.inputs, lent->signature.input_names},
                    lent->rules};
    sb_status status = sb_wire_read_new_outputs(message->answers, &task.signature, error);
    sb_names_free(&lender->outputs);
    lender->outputs = task.signature.output_names;
    SB_TRY(status);
    sb_words_clear(&lender->answers);
    lender->failed.count = 0;
    sb_vec_append(&lender->failed, message->failed, message->n_failed);
    lender->causes = message->causes;
    lender->cause_count = message->n_causes;
    return sb_wire_read_answers(message->answers, &task, sb_slice_all(&lender->work),
                                &lender->answers, error);
}

static sb_status lend(sb_request *request) {
    const Sibyl__Lend *message = protocol_of(request)->message->lend;
    sb_protocol *protocol = protocol_of(request);
    if (!protocol->lender)
        protocol->lender = sb_alloc(1, sizeof *protocol->lender);
    sb_lender *lender = protocol->lender;
    lender->request = request;
    lender->offer = (sb_offer){message->target, message->stamp,     message->lender,
                               message->first,  message->instances, message->room};
    if (message->instances && sb_words_count(&lender->work))
        SB_TRY(read_work_done(message, lender, &request->error));
    return sb_lend(lender);
}

static void tell_work(sb_protocol *protocol, Sibyl__Reply *reply) {
    const sb_lender *lender = protocol->lender;
    reply->work = sb_wire_words(&protocol->arena, &lender->hosted->target->task.signature,
                                sb_slice_all(&lender->work));
}

static sb_status call(sb_request *request) {
    const Sibyl__Call *message = protocol_of(request)->message->call;
    size_t size = strlen(message->arguments);
    size_t limit = request->team->is.organiser ? SB_MAX_ORGANISER_ARGUMENTS : SB_MAX_TEAM_ARGUMENTS;
    if (size > limit)
        return sb_fail(&request->error, SB_LIMIT,
                       "%zu bytes of arguments are over the limit of %zu for a call", size, limit);
    json_t *arguments = NULL;
    if (size)
        SB_TRY(sb_json_parse(message->arguments, size, &arguments, &request->error));
    request->attachment = &protocol_of(request)->attachment;
    return sb_call_pass(request, message->name, arguments);
}

static void tell_result(sb_protocol *protocol, Sibyl__Reply *reply) {
    json_t *result = protocol->play.request.result;
    sb_text_add_json(&protocol->text, result ? json_incref(result) : json_object());
    reply->result = SB_MESSAGE(&protocol->arena, sibyl__result);
    reply->result->json = protocol->text.items;
    reply->result->data =
        (ProtobufCBinaryData){protocol->attachment.count, protocol->attachment.items};
}

#define ROW(request, access, in_attempt, step, reply, tell)                                        \
    [SIBYL__REQUEST__BODY_##request] = {access, in_attempt, step, SIBYL__REPLY__BODY_##reply, tell}

static const struct row {
    sb_access access;
    bool in_attempt; /* it needs an Open before it */
    sb_step *step;
    Sibyl__Reply__BodyCase reply;
    void (*tell)(sb_protocol *protocol, Sibyl__Reply *reply);
} rows[] = {
    ROW(HELLO, SB_ANYONE, false, hello, WELCOME, welcome),
    ROW(STATUS, SB_TEAM, false, get_status, STATUS, tell_status),
    ROW(OPEN, SB_TEAM, false, open_attempt, OPENED, tell_opened),
    ROW(MEMBERSHIP, SB_TEAM, true, membership, ANSWERS, tell_answers),
    ROW(EQUIVALENCE, SB_TEAM, true, equivalence, VERDICT, tell_verdict),
    ROW(TEST, SB_TEAM, true, sb_play_lock, TEST_WORDS, tell_test_words),
    ROW(SUBMIT, SB_TEAM, true, submit, ATTEMPT, tell_attempt),
    ROW(FINISH, SB_TEAM, true, sb_play_finish, ATTEMPT, tell_attempt),
    ROW(ADD_TARGET, SB_ORGANISER, false, add_target, RESULT, tell_result),
    ROW(CALL, SB_TEAM, false, call, RESULT, tell_result),
    ROW(LEND, SB_ORGANISER, false, lend, WORK, tell_work),
};

bool sb_protocol_is_welcome(const sb_protocol *protocol) {
    const sb_team *team = protocol->play.request.team;
    return team && !team->is.revoked &&
           !memcmp(&team->is.token_hash, &protocol->token_hash, sizeof(sb_key));
}

sb_status sb_protocol_handle(sb_request *request) {
    const sb_protocol *protocol = protocol_of(request);
    size_t type = protocol->message->body_case;
    if (!request->team && type != SIBYL__REQUEST__BODY_HELLO)
        return sb_fail(&request->error, SB_DENIED, "a connection must start with a hello");
    if (request->team && !sb_protocol_is_welcome(protocol))
        return sb_fail(&request->error, SB_DENIED, "the organiser has revoked this token");
    if (type >= SB_COUNT(rows) || !rows[type].step)
        return sb_fail(&request->error, SB_INVALID,
                       "the request is empty, or of a kind that this server does not know");
    if (rows[type].in_attempt && !protocol->play.attempt)
        return sb_fail(&request->error, SB_CONFLICT, "this connection has opened no attempt yet");
    return sb_request_pass(request, rows[type].access, rows[type].step);
}

static void trim(sb_words *words) {
    if (words->symbols.capacity + words->ends.capacity > KEPT_CELLS)
        sb_words_free(words);
}

static void tell_away(sb_protocol *protocol, Sibyl__Reply *reply) {
    reply->body_case = SIBYL__REPLY__BODY_ERROR;
    reply->error = SB_MESSAGE(&protocol->arena, sibyl__error);
    reply->error->code = SIBYL__ERROR__CODE__UNAVAILABLE;
    reply->error->message = protocol->play.request.error.message;
    reply->error->away = true;
    protocol->play.away = false;
}

void sb_protocol_reply(sb_protocol *protocol, sb_status status, sb_bytes *output) {
    Sibyl__Reply reply = SIBYL__REPLY__INIT;
    reply.id = protocol->message ? protocol->message->id : 0;
    if (protocol->message && status == SB_OK) {
        const struct row *row = &rows[protocol->message->body_case];
        reply.body_case = row->reply;
        row->tell(protocol, &reply);
        sb_frame_add(output, &reply.base);
    } else if (protocol->play.away) {
        tell_away(protocol, &reply);
        sb_frame_add(output, &reply.base);
    } else {
        sb_frame_add_error(output, reply.id, status, &protocol->play.request.error);
    }
    if (protocol->report.task.signature.inputs) {
        sb_signature_free(&protocol->report.task.signature);
        protocol->report = (sb_task_report){0};
    }
    sb_vec_free(&protocol->text);
    sb_vec_free(&protocol->attachment);
    trim(&protocol->play.words);
    trim(&protocol->play.answers);
    sb_arena_free(&protocol->arena);
    protocol->message = NULL;
}

void sb_protocol_free(sb_protocol *protocol) {
    const sb_request *request = &protocol->play.request;
    if (request->team)
        sb_share_of(request->server, request->team)->connections--;
    sb_lender_free(protocol->lender);
    sb_play_free(&protocol->play);
}
