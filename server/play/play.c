/* What the steps of a play have in common: their checks, their records, and requests sent again. */
#include "server/play/shares.h"
#include "server/play/steps.h"

#include <inttypes.h>

void sb_play_let_go(sb_play *play) {
    if (play->holds && play->attempt->holder.play == play)
        play->attempt->holder.play = NULL;
    play->holds = false;
}

void sb_play_forget_base(sb_play *play) {
    if (play->base_bytes)
        sb_share_of(play->request.server, play->request.team)->hypotheses -= play->base_bytes;
    play->base_bytes = play->base_at = 0;
    sb_machine_free(&play->base);
    play->base = (sb_machine){0};
    sb_verdict verdict = play->equivalence.last; /* a reply may yet need it */
    play->equivalence.last = (sb_verdict){0};
    sb_equivalence_state_free(&play->equivalence);
    play->equivalence = (sb_equivalence_state){.last = verdict};
}

void sb_play_free(sb_play *play) {
    sb_play_let_go(play);
    sb_play_forget_base(play);
    sb_words_free(&play->words);
    sb_words_free(&play->answers);
    sb_equivalence_state_free(&play->equivalence);
    sb_names_free(&play->outputs);
    if (play->past) {
        sb_history_free(&play->past->history);
        sb_record_free(&play->past->record);
        free(play->past);
    }
}

sb_status sb_play_check_owner(sb_play *play) {
    if (!play->attempt || play->attempt->team != play->request.team)
        return sb_fail(&play->request.error, SB_CONFLICT, "no attempt is open; open one first");
    play->request.durable = play->attempt->durable;
    return SB_OK;
}

sb_status sb_play_check_open(sb_play *play) {
    const sb_attempt *attempt = play->attempt;
    if (attempt->ended)
        return sb_fail(&play->request.error, SB_DENIED, "attempt %u at `%s` is over: it was %s",
                       attempt->number, attempt->name,
                       attempt->abandoned ? "closed, or replaced by a later attempt"
                                          : sb_attempt_state_name(sb_attempt_state_of(attempt)));
    if (play->holds && attempt->holder.play != play)
        return sb_fail(&play->request.error, SB_UNAVAILABLE,
                       "another client of your team has taken over `%s`, as this one was silent "
                       "(limit hold-seconds)",
                       attempt->name);
    return sb_task_admit(&play->request, attempt);
}

sb_status sb_play_commit(sb_play *play, sb_record *record) {
    SB_TRY(sb_ledger_record(sb_play_ledger(play), play->attempt, record, &play->request.error));
    play->request.durable = play->attempt->durable;
    return SB_OK;
}

void sb_play_take_history(sb_play *play) {
    if (!play->past)
        play->past = sb_alloc(1, sizeof *play->past);
    sb_history_take(&play->past->history, sb_play_ledger(play), play->attempt);
}

static sb_status read_back(sb_request *request) {
    sb_play *play = sb_play_of(request);
    sb_record_free(&play->past->record);
    return sb_history_record(&play->past->history, play->seen, &play->past->record,
                             &request->error);
}

sb_status sb_play_recall(sb_play *play, uint64_t position, sb_then *then) {
    sb_play_take_history(play);
    play->seen = position;
    return sb_request_defer(&play->request, read_back, then);
}

static sb_status find_earlier(sb_play *play, const sb_session_state *session, uint64_t *earlier) {
    for (size_t i = 0; i < session->answered.count; i++)
        if (session->answered.items[i].position == play->position) {
            *earlier = session->answered.items[i].record;
            return SB_OK;
        }
    return sb_fail(&play->request.error, SB_CONFLICT,
                   "the request is for position %" PRIu64 ", but the session is at %" PRIu64 "%s",
                   play->position, session->position,
                   play->position < session->position ? ", and no recent request started there"
                                                      : "");
}

sb_status sb_play_check_query(sb_play *play, sb_session_state **session, uint64_t *earlier) {
    sb_error *error = &play->request.error;
    *earlier = 0;
    SB_TRY(sb_play_check_owner(play));
    if (!(*session = sb_attempt_session(play->attempt, play->session.id)))
        return sb_fail(error, SB_CONFLICT,
                       "the attempt has forgotten this session, as it keeps only its latest %d",
                       SB_SESSIONS);
    if (play->numbered && play->position != (*session)->position)
        return find_earlier(play, *session, earlier);
    SB_TRY(sb_play_check_open(play));
    if (play->attempt->locked)
        return sb_fail(error, SB_DENIED,
                       "attempt %u at `%s` is locked: its test words were given, so only a "
                       "submission remains",
                       play->attempt->number, play->attempt->name);
    return sb_ledger_check_space(sb_play_ledger(play), play->request.team, error);
}

sb_status sb_play_finish(sb_request *request) {
    sb_play *play = sb_play_of(request);
    SB_TRY(sb_play_check_owner(play));
    if (play->attempt->ended)
        return SB_OK;
    SB_TRY(sb_task_admit(request, play->attempt));
    SB_TRY(sb_ledger_abandon(sb_play_ledger(play), play->attempt, &request->error));
    request->durable = play->attempt->durable;
    sb_play_forget_base(play);
    return SB_OK;
}
