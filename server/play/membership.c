/* Membership queries. A batch is checked against the budget and charged in one step of the loop;
 * a large one is answered on a worker first, or any by a live system, and checked again when it
 * comes back. */
#include "server/play/steps.h"

#include "server/play/loans.h"

#include <inttypes.h>

enum {
    LARGE_BATCH = 1 << 16 /* symbols: more would hold the loop for a good part of a millisecond */
};

/* The leading words of a batch, borrowing from it. */
static sb_words leading(const sb_words *words, size_t count) {
    sb_words part = *words;
    part.symbols.count = count ? words->ends.items[count - 1] : 0;
    part.ends.count = count;
    part.continues.count = SB_MIN(count, words->continues.count);
    return part;
}

static bool is_same_batch(const sb_membership_record *recorded, const sb_words *words) {
    if (recorded->asked != sb_words_count(words))
        return false;
    for (size_t i = 0; i < sb_words_count(&recorded->words); i++)
        if (!sb_word_equal(sb_words_at(&recorded->words, i), sb_words_at(words, i)) ||
            (i && sb_words_continues(&recorded->words, i) != sb_words_continues(words, i)))
            return false;
    return true;
}

static sb_status answer_again(sb_request *request, sb_status read) {
    sb_play *play = sb_play_of(request);
    SB_TRY(read);
    sb_membership_record *recorded = &play->past->record.membership;
    bool same =
        play->past->record.type == SB_RECORD_MEMBERSHIP && is_same_batch(recorded, &play->words);
    if (same) {
        sb_words spare = play->answers;
        play->answers = recorded->answers;
        recorded->answers = spare;
    }
    sb_record_free(&play->past->record);
    if (same)
        return SB_OK;
    return sb_fail(&request->error, SB_CONFLICT,
                   "a different request was answered at position %" PRIu64 " of this session",
                   play->position);
}

static sb_status answer(sb_request *request) {
    sb_play *play = sb_play_of(request);
    const sb_target *target = play->attempt->hosted->target;
    SB_TRY(sb_teacher_check(&target->task, &play->cursor, &play->words, &request->error));
    sb_teacher_answer(target, &play->cursor, &play->words, play->affordable, &play->answers);
    return SB_OK;
}

static sb_status charge(sb_play *play) {
    if (!play->affordable)
        return SB_OK;
    sb_record record = {.type = SB_RECORD_MEMBERSHIP,
                        .membership = {play->session.id, (uint32_t)sb_words_count(&play->words),
                                       leading(&play->words, play->affordable), play->answers,
                                       play->cursor}};
    return sb_play_commit(play, &record);
}

static size_t afford(const sb_play *play) {
    return sb_counts_afford(&play->attempt->counts, &play->attempt->task, &play->words);
}

/* While the worker answered, another request may have moved the session or spent the budget. */
static sb_status charge_if_unchanged(sb_request *request, sb_status answered) {
    sb_play *play = sb_play_of(request);
    sb_session_state *session;
    uint64_t earlier;
    SB_TRY(answered);
    SB_TRY(sb_play_check_query(play, &session, &earlier));
    if (earlier || session->position != play->seen || afford(play) != play->affordable)
        return sb_play_ask(request);
    return charge(play);
}

/* The same after a live system, whose time is too dear to ask it again without need. */
static sb_status charge_what_is_left(sb_request *request, sb_status answered) {
    sb_play *play = sb_play_of(request);
    sb_session_state *session;
    uint64_t earlier;
    SB_TRY(answered);
    SB_TRY(sb_play_check_query(play, &session, &earlier));
    bool misled = session->position != play->seen && sb_words_continues(&play->words, 0);
    if (earlier || misled || afford(play) > play->affordable)
        return sb_play_ask(request);
    play->affordable = afford(play);
    play->answers = leading(&play->answers, play->affordable);
    return charge(play);
}

static sb_status ask_system(sb_play *play, const sb_session_state *session) {
    sb_cursor cursor = {.length = (uint32_t)session->word.count};
    SB_TRY(sb_teacher_check(&play->attempt->task, &cursor, &play->words, &play->request.error));
    sb_words_clear(&play->answers);
    if (!play->affordable)
        return SB_OK;
    return sb_loan_ask(play, sb_word_of(&session->word), charge_what_is_left);
}

/* A session's first word starts from the beginning whatever it claims, so it must pay for that. */
static void start_from_reset(sb_play *play, const sb_session_state *session) {
    if (session->position == session->round && sb_words_continues(&play->words, 0) &&
        sb_kind_is_automaton(play->attempt->task.signature.kind))
        play->words.continues.items[0] = false;
}

/* A batch that was answered `earlier` is read back from the journal, and costs nothing. */
sb_status sb_play_ask(sb_request *request) {
    sb_play *play = sb_play_of(request);
    sb_session_state *session;
    uint64_t earlier;
    SB_TRY(sb_play_check_query(play, &session, &earlier));
    if (earlier)
        return sb_play_recall(play, earlier, answer_again);
    start_from_reset(play, session);
    play->seen = session->position;
    play->cursor = session->cursor;
    play->affordable = afford(play);
    if (play->attempt->task.rules.live)
        return ask_system(play, session);
    if (play->words.symbols.count > LARGE_BATCH)
        return sb_request_defer(request, answer, charge_if_unchanged);
    SB_TRY(answer(request));
    return charge(play);
}
