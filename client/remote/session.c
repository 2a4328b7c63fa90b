/* Sends an attempt's queries to the server, and sends them again after a drop. */
#include "client/remote/session.h"

#include "client/remote/recall.h"
#include "client/remote/rpc.h"
#include "client/remote/witness.h"
#include "common/base/clock.h"
#include "common/wire/machine.h"
#include "common/wire/words.h"

#include <inttypes.h>
#include <poll.h>

enum {
    PIPELINE_DEPTH = 16, /* 4 MiB in flight keeps a distant server busy */
    AWAY_PAUSE_MS = 250  /* between tries while a live system is away */
};

_Static_assert((int)PIPELINE_DEPTH <= SB_RETRY_WINDOW, "what is in flight must be resendable");

struct sb_remote_session {
    sb_oracle oracle;
    sb_remote *remote;
    Sibyl__Open open;
    sb_task_report opened;
    uint64_t position, opened_at, unanswered;
    bool has_base;  /* the server holds the hypothesis that changes apply to */
    bool submitted; /* so another submission can only be a repeat */
    sb_witness witness;
    sb_arena arena;
};

/* A batch on its way, in pieces. */
typedef struct {
    const sb_words *words;
    uint64_t position; /* of its first word */
    size_t queued;     /* words in all the pieces so far */
    size_t oldest, count;
    double away_since; /* 0 unless the live system is being waited for */
    struct piece {
        sb_slice slice;
        sb_rpc rpc;
    } pieces[PIPELINE_DEPTH];
} pipeline;

/* Whether the reply in hand is one to add to the witness's trail. Those that an earlier run paid
 * for were in it at the opening. */
static bool is_witnessed(const sb_remote_session *session) {
    return session->witness.attempt && !sb_remote_session_is_behind(session);
}

static struct piece *piece_at(pipeline *line, size_t index) {
    return &line->pieces[(line->oldest + index) % PIPELINE_DEPTH];
}

static void send_piece(sb_remote_session *session, const pipeline *line, struct piece *piece) {
    sb_arena_reset(&session->arena);
    Sibyl__Membership *query = SB_MESSAGE(&session->arena, sibyl__membership);
    query->position = line->position + piece->slice.first;
    query->words = sb_wire_words(&session->arena, &session->opened.task.signature, piece->slice);
    if (session->opened.task.rules.live)
        query->outputs = session->opened.task.signature.output_names.count;
    piece->rpc = SB_RPC(MEMBERSHIP, membership, query, ANSWERS);
    sb_rpc_send(session->remote, &piece->rpc);
}

static void fill(sb_remote_session *session, pipeline *line) {
    while (line->count < PIPELINE_DEPTH && line->queued < sb_words_count(line->words) &&
           !sb_stop_is_set(session->remote->deadline.stop)) {
        struct piece *piece = piece_at(line, line->count++);
        piece->slice = sb_wire_slice(&session->opened.task.signature, line->words, line->queued,
                                     sb_piece_bytes(&session->opened.task));
        line->queued += piece->slice.count;
        send_piece(session, line, piece);
    }
}

static sb_status await_oldest(sb_remote_session *session, pipeline *line) {
    sb_remote *remote = session->remote;
    for (;;) {
        sb_status status = sb_rpc_await(remote, &piece_at(line, 0)->rpc, session->oracle.error);
        if (status == SB_OK || !sb_remote_dropped(remote))
            return status;
        SB_TRY(sb_remote_reconnect(remote, session->oracle.error));
        for (size_t i = 0; i < line->count; i++)
            send_piece(session, line, piece_at(line, i));
    }
}

/* Nothing was charged for the oldest piece, and those behind it are out of position, so all go
 * again. */
static sb_status wait_for_system(sb_remote_session *session, pipeline *line) {
    double patience = session->remote->options.patience;
    sb_error *error = session->oracle.error;
    bool is_news = !line->away_since;
    line->away_since = is_news ? sb_seconds() : line->away_since;
    line->queued = piece_at(line, 0)->slice.first;
    line->count = 0;
    if (sb_seconds() - line->away_since >= patience)
        return SB_UNAVAILABLE;
    if (is_news) {
        sb_error_set(error, "%s; waiting for %.0f seconds", error->message, patience);
        sb_remote_tell(session->remote, error->message);
    }
    poll(NULL, 0, AWAY_PAUSE_MS);
    return SB_OK;
}

static sb_status take_oldest(sb_remote_session *session, pipeline *line, sb_words *answers) {
    sb_error *error = session->oracle.error;
    sb_task *task = &session->opened.task;
    const struct piece *piece = piece_at(line, 0);
    sb_status status = await_oldest(session, line);
    if (status == SB_UNAVAILABLE && session->remote->link && piece->rpc.reply->error->away)
        return wait_for_system(session, line);
    SB_TRY(status);
    if (line->away_since)
        sb_remote_tell(session->remote, "the system is back");
    line->away_since = 0;
    const Sibyl__Answers *message = piece->rpc.reply->answers;
    SB_TRY(sb_remote_check_reply(
        session->remote, sb_wire_read_new_outputs(message, &task->signature, error), error));
    SB_TRY(sb_remote_check_reply(
        session->remote, sb_wire_read_answers(message, task, piece->slice, answers, error), error));
    if (is_witnessed(session))
        sb_trail_add_answers(&session->witness.trail, line->words, answers, piece->slice.first,
                             message->count);
    session->position += message->count;
    line->oldest++;
    line->count--;
    if (message->count < piece->slice.count)
        return sb_rules_refuse(&task->rules, error);
    return SB_OK;
}

/* The server refuses the pieces behind one that it refused or cut short, as they are out of
 * position, so their replies need no waiting for. */
static sb_status ask(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_remote_session *session = (sb_remote_session *)oracle;
    sb_words_clear(answers);
    SB_TRY(sb_remote_prepare(session->remote, oracle->error));
    pipeline line;
    line.words = words;
    line.position = session->position;
    line.queued = line.oldest = line.count = 0;
    line.away_since = 0;
    sb_status status = SB_OK;
    while (status == SB_OK && sb_words_count(answers) < sb_words_count(words)) {
        fill(session, &line);
        status = line.count ? take_oldest(session, &line, answers) : sb_interrupted(oracle->error);
    }
    if (!session->remote->link)
        session->unanswered += line.queued - sb_words_count(answers);
    return status;
}

static sb_status put_hypothesis(sb_remote_session *session, const sb_hypothesis *hypothesis,
                                sb_rpc *rpc) {
    sb_remote *remote = session->remote;
    for (;;) {
        sb_arena_reset(&session->arena);
        Sibyl__Equivalence *query = SB_MESSAGE(&session->arena, sibyl__equivalence);
        query->position = session->position;
        query->hypothesis = session->has_base
                                ? sb_wire_changes(&session->arena, hypothesis)
                                : sb_wire_machine(&session->arena, &hypothesis->machine);
        *rpc = SB_RPC(EQUIVALENCE, equivalence, query, VERDICT);
        sb_status status = sb_rpc_once(remote, rpc, session->oracle.error);
        session->has_base = status == SB_OK;
        if (sb_remote_dropped(remote))
            SB_TRY(sb_remote_reconnect(remote, session->oracle.error));
        else if (status != SB_CONFLICT || !query->hypothesis->changes || !remote->link)
            return status;
    }
}

static sb_status read_verdict(const sb_remote_session *session, const Sibyl__Verdict *message,
                              const sb_machine *hypothesis, sb_verdict *verdict) {
    SB_TRY(sb_wire_read_verdict(message, &session->opened.task, verdict, session->oracle.error));
    if (!verdict->equal && sb_machine_agrees(hypothesis, sb_word_of(&verdict->counterexample),
                                             sb_word_of(&verdict->answer)))
        return sb_fail(session->oracle.error, SB_INVALID,
                       "the hypothesis is right on its counterexample");
    return SB_OK;
}

static sb_status compare(sb_oracle *oracle, const sb_hypothesis *hypothesis, sb_verdict *verdict) {
    sb_remote_session *session = (sb_remote_session *)oracle;
    SB_TRY(sb_remote_prepare(session->remote, oracle->error));
    sb_rpc rpc;
    sb_status status = put_hypothesis(session, hypothesis, &rpc);
    if (status == SB_OK)
        status = sb_remote_check_reply(
            session->remote,
            read_verdict(session, rpc.reply->verdict, &hypothesis->machine, verdict),
            oracle->error);
    if (status == SB_OK && is_witnessed(session))
        sb_trail_add_verdict(&session->witness.trail, hypothesis->machine.size, verdict);
    session->position += status == SB_OK;
    session->unanswered += !session->remote->link;
    return status;
}

static sb_status check_position(const sb_remote_session *session, const Sibyl__Opened *opened,
                                sb_error *error) {
    if (opened->position >= session->position)
        return SB_OK;
    return sb_fail(error, SB_CONFLICT,
                   "the server has answered %" PRIu64 " queries of this run but records %" PRIu64
                   "; was it restored from a backup?",
                   session->position, opened->position);
}

static sb_status rebind(void *context, sb_error *error) {
    sb_remote_session *session = context;
    sb_rpc rpc = SB_RPC(OPEN, open, &session->open, OPENED);
    session->has_base = false;
    SB_TRY(sb_rpc_once(session->remote, &rpc, error));
    return check_position(session, rpc.reply->opened, error);
}

static sb_status read_opened(sb_remote_session *session, const Sibyl__Opened *opened) {
    sb_error *error = session->oracle.error;
    SB_TRY(sb_wire_read_status(opened->status, &session->opened, error));
    return session->opened.attempt.number ? SB_OK
                                          : sb_fail(error, SB_INVALID, "it names no attempt");
}

static void start_witness(sb_remote_session *session, const Sibyl__Opened *opened) {
    if (opened->digest.len != sizeof(sb_key))
        return;
    session->witness = (sb_witness){session->open.target, session->opened.attempt.number,
                                    opened->requests, .trail.requests = opened->requests};
    memcpy(&session->witness.trail.digest, opened->digest.data, opened->digest.len);
}

static sb_status bind_session(sb_remote_session *session) {
    sb_remote *remote = session->remote;
    sb_error *error = session->oracle.error;
    sb_rpc rpc = SB_RPC(OPEN, open, &session->open, OPENED);
    remote->rebind = NULL;
    SB_TRY(sb_rpc_run(remote, &rpc, error));
    SB_TRY(check_position(session, rpc.reply->opened, error));
    SB_TRY(sb_remote_check_reply(remote, read_opened(session, rpc.reply->opened), error));
    start_witness(session, rpc.reply->opened);
    session->submitted = session->opened.attempt.state == SB_ATTEMPT_SUBMITTED;
    session->opened_at = rpc.reply->opened->position;
    session->open.mode = SIBYL__OPEN__MODE__RESUME;
    session->open.attempt = session->opened.attempt.number;
    remote->rebind = rebind;
    remote->context = session;
    return SB_OK;
}

static void keep_oracle(sb_oracle *oracle) {
    (void)oracle;
}

uint64_t sb_remote_session_fresh_id(void) {
    return sb_random_fresh() | 1;
}

sb_status sb_remote_session_open(sb_remote *remote, const sb_opening *opening,
                                 sb_remote_session **session, sb_error *error) {
    sb_remote_session *made = sb_alloc(1, sizeof *made);
    made->oracle = (sb_oracle){&made->opened.task, error, NULL, ask, compare, keep_oracle};
    made->remote = remote;
    made->position = opening->position;
    sibyl__open__init(&made->open);
    made->open.target = sb_strdup(opening->target);
    made->open.mode = opening->mode;
    made->open.session = opening->id ? opening->id : sb_remote_session_fresh_id();
    made->open.seed = opening->seed;
    made->open.attempt = opening->attempt;
    made->open.alone = opening->alone;
    sb_status status = bind_session(made);
    if (status == SB_OK)
        *session = made;
    else
        sb_remote_session_free(made);
    return status;
}

sb_status sb_remote_session_receipt(sb_remote_session *session, json_t **receipt) {
    if (!session->witness.attempt)
        return sb_fail(session->oracle.error, SB_DENIED, "this attempt has no receipts");
    return sb_witness_keep_receipt(&session->witness, session->remote, receipt,
                                   session->oracle.error);
}

void sb_remote_session_free(sb_remote_session *session) {
    if (!session)
        return;
    sb_error error;
    if (session->witness.attempt &&
        sb_witness_keep_receipt(&session->witness, session->remote, NULL, &error) != SB_OK)
        sb_remote_tell(session->remote, error.message);
    if (session->remote->context == session)
        session->remote->rebind = NULL;
    sb_signature_free(&session->opened.task.signature);
    sb_arena_free(&session->arena);
    free(session->open.target);
    free(session);
}

sb_oracle *sb_remote_session_oracle(sb_remote_session *session) {
    return &session->oracle;
}

sb_status sb_remote_session_refutation(sb_remote_session *session, const sb_machine *machine,
                                       sb_verdict *verdict, bool *refuted) {
    return sb_recall_refutation(session->remote, session->open.target, &session->opened, machine,
                                verdict, refuted, session->oracle.error);
}

const sb_task_report *sb_remote_session_opened(const sb_remote_session *session) {
    return &session->opened;
}

uint64_t sb_remote_session_unanswered(const sb_remote_session *session) {
    return session->unanswered;
}

bool sb_remote_session_is_behind(const sb_remote_session *session) {
    return session->position < session->opened_at;
}

static sb_status end_attempt(sb_remote_session *session, sb_rpc rpc, sb_attempt_report *attempt) {
    sb_error *error = session->oracle.error;
    SB_TRY(sb_rpc_run(session->remote, &rpc, error));
    return sb_remote_check_reply(session->remote,
                                 sb_wire_read_attempt(rpc.reply->attempt, attempt, error), error);
}

sb_status sb_remote_session_submit(sb_remote_session *session, const sb_machine *hypothesis,
                                   sb_attempt_report *attempt) {
    Sibyl__Submit submit = SIBYL__SUBMIT__INIT;
    submit.entry_case = SIBYL__SUBMIT__ENTRY_HYPOTHESIS;
    submit.hypothesis = sb_wire_machine(&session->arena, hypothesis);
    SB_TRY(end_attempt(session, SB_RPC(SUBMIT, submit, &submit, ATTEMPT), attempt));
    if (session->witness.attempt && !session->submitted)
        sb_trail_add_submission(&session->witness.trail,
                                &(sb_submission_record){.hypothesis = sb_patch_view(hypothesis)});
    session->submitted = true;
    return SB_OK;
}

static sb_status finish(sb_remote_session *session, sb_attempt_report *attempt) {
    Sibyl__Empty empty = SIBYL__EMPTY__INIT;
    return end_attempt(session, SB_RPC(FINISH, finish, &empty, ATTEMPT), attempt);
}

sb_status sb_remote_session_conclude(sb_remote_session *session, const sb_machine *hypothesis,
                                     sb_attempt_report *attempt) {
    sb_status status = sb_remote_session_submit(session, hypothesis, attempt);
    bool refused = status == SB_LIMIT || status == SB_DENIED || status == SB_CONFLICT;
    return refused ? finish(session, attempt) : status;
}
