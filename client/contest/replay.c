/* Replays one attempt's records against its target. */
#include "client/contest/replay.h"

#include "common/record/exam.h"

#include <inttypes.h>

static void free_session(sb_replayed_session *session) {
    sb_equivalence_state_free(&session->equivalence);
    sb_machine_free(&session->hypothesis);
}

void sb_replay_start_session(sb_replay *replay, sb_session_record session) {
    uint32_t *place = sb_map_at(&replay->session_by_id, session.id);
    if (*place == SB_NONE) {
        *place = (uint32_t)replay->sessions.count;
        sb_vec_resize(&replay->sessions, *place + 1);
    }
    free_session(&replay->sessions.items[*place]);
    replay->sessions.items[*place] =
        (sb_replayed_session){.equivalence = sb_equivalence_state_new(&replay->key, session.seed)};
}

static sb_status find_session(sb_replay *replay, uint64_t id, sb_replayed_session **session,
                              sb_error *error) {
    uint32_t place = sb_map_get(&replay->session_by_id, id);
    if (replay->locked)
        return sb_fail(error, SB_INVALID, "a query was answered after the test words were given");
    if (place == SB_NONE)
        return sb_fail(error, SB_INVALID, "a query belongs to no session");
    *session = &replay->sessions.items[place];
    return SB_OK;
}

/* The place of the first word that differs, or SIZE_MAX. */
static size_t first_difference(const sb_words *a, const sb_words *b) {
    size_t common = SB_MIN(sb_words_count(a), sb_words_count(b));
    for (size_t i = 0; i < common; i++)
        if (!sb_word_equal(sb_words_at(a, i), sb_words_at(b, i)))
            return i;
    return sb_words_count(a) == sb_words_count(b) ? SIZE_MAX : common;
}

static sb_status take_membership(sb_replay *replay, const sb_membership_record *query,
                                 sb_error *error) {
    const sb_task *task = &replay->target->task;
    sb_counts *counts = &replay->result.counts;
    sb_replayed_session *session;
    SB_TRY(find_session(replay, query->session, &session, error));
    SB_TRY(sb_teacher_check(task, &session->cursor, &query->words, error));
    size_t count = sb_words_count(&query->words);
    size_t afforded = sb_counts_afford(counts, task, &query->words);
    uint64_t before = counts->membership;
    sb_counts_charge(counts, task, &query->words, count);

    sb_words answers = {0};
    sb_teacher_answer(replay->target, &session->cursor, &query->words, count, &answers);
    size_t wrong = first_difference(&answers, &query->answers);
    sb_words_free(&answers);
    if (wrong != SIZE_MAX)
        return sb_fail(error, SB_INVALID,
                       "the answer to membership query %" PRIu64 " is not the target's",
                       before + wrong + 1);
    if (afforded < count)
        return counts->membership > task->rules.budget
                   ? sb_fail(error, SB_INVALID, "the budget of %" PRIu64 " queries was passed",
                             task->rules.budget)
                   : sb_fail(error, SB_INVALID, "the cost budget of %" PRIu64 " was passed",
                             task->rules.cost_budget);
    /* The word that was refused is not recorded, so it may have cost more than was left. */
    if (query->asked > count && counts->membership < task->rules.budget &&
        task->rules.cost_budget == SB_UNLIMITED)
        return sb_fail(error, SB_INVALID, "words were refused while the budget still covered them");
    return SB_OK;
}

static bool same_verdict(const sb_verdict *a, const sb_verdict *b) {
    if (a->equal || b->equal)
        return a->equal == b->equal;
    return sb_word_equal(sb_word_of(&a->counterexample), sb_word_of(&b->counterexample)) &&
           sb_word_equal(sb_word_of(&a->answer), sb_word_of(&b->answer));
}

static sb_status take_equivalence(sb_replay *replay, const sb_equivalence_record *query,
                                  sb_error *error) {
    const sb_task *task = &replay->target->task;
    sb_replayed_session *session;
    SB_TRY(find_session(replay, query->session, &session, error));
    uint64_t number = ++replay->result.counts.equivalence;
    if (!query->hypothesis.whole && !session->hypothesis.size)
        return sb_fail(error, SB_INVALID, "equivalence query %" PRIu64 " changes nothing known",
                       number);
    SB_TRY(sb_patch_apply(&query->hypothesis, &task->signature, &session->hypothesis, error));
    sb_teacher_compare(replay->target, &session->equivalence, &session->hypothesis,
                       query->hypothesis.whole ? NULL : &query->hypothesis.rows, UINT64_MAX);
    replay->result.exact = session->equivalence.last.equal;
    if (!same_verdict(&session->equivalence.last, &query->verdict))
        return sb_fail(error, SB_INVALID,
                       "the reply to equivalence query %" PRIu64 " is not what the rules give",
                       number);
    if (number > task->rules.equivalence_budget)
        return sb_fail(error, SB_INVALID, "equivalence query %" PRIu64 " was not allowed", number);
    return SB_OK;
}

static sb_status gather_asked(const sb_replay *replay, const sb_reader *source, sb_asked *asked,
                              sb_error *error) {
    sb_reader reader = {.file = source->file, .base = source->base, .end = source->end};
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < replay->positions.count; i++) {
        sb_record record;
        reader.position = replay->positions.items[i];
        if ((status = sb_reader_next(&reader, &record, error)) == SB_OK) {
            sb_asked_add(asked, &record);
            sb_record_free(&record);
        }
    }
    sb_reader_free(&reader);
    return status;
}

static sb_status take_lock(sb_replay *replay, const sb_words *given, const sb_reader *reader,
                           sb_error *error) {
    if (replay->locked)
        return sb_fail(error, SB_INVALID, "a second test was set");
    replay->locked = true;
    sb_asked asked = sb_asked_new(replay->target);
    sb_status status = gather_asked(replay, reader, &asked, error);
    sb_exam_set(replay->target, &replay->key, &asked, &replay->test_words);
    sb_asked_free(&asked);
    size_t wrong = first_difference(&replay->test_words, given);
    if (status == SB_OK && wrong != SIZE_MAX)
        return sb_fail(error, SB_INVALID, "test word %zu is not what the secret gives", wrong + 1);
    return status;
}

static sb_status take_submission(sb_replay *replay, const sb_submission_record *stated,
                                 sb_error *error) {
    if (!replay->locked)
        return sb_fail(error, SB_INVALID, "a submission came before its test");
    sb_submission_record marked = *stated; /* borrows the labels and the hypothesis */
    SB_TRY(sb_exam_mark(replay->target, &replay->key, &replay->test_words, &marked, error));
    replay->result.submitted = true;
    replay->result.right = marked.right;
    replay->result.total = marked.total;
    replay->result.exact = marked.exact;
    if (marked.right != stated->right || marked.total != stated->total)
        return sb_fail(error, SB_INVALID, "the submission was given %u of %u, but earns %u of %u",
                       stated->right, stated->total, marked.right, marked.total);
    if (marked.exact != stated->exact)
        return sb_fail(error, SB_INVALID, "the submission is %s, but was not marked so",
                       marked.exact ? "exact" : "inexact");
    return SB_OK;
}

static sb_status take_amendment(const sb_replay *replay, const sb_amendment_record *amendment,
                                sb_error *error) {
    const sb_rules *rules = &replay->target->task.rules;
    if (amendment->budget != rules->budget || amendment->cost_budget != rules->cost_budget ||
        amendment->equivalence_budget != rules->equivalence_budget)
        return sb_fail(error, SB_INVALID, "its budget was changed");
    return SB_OK;
}

static sb_status take(sb_replay *replay, const sb_record *record, const sb_reader *reader,
                      sb_error *error) {
    switch (record->type) {
    case SB_RECORD_SESSION:
        sb_replay_start_session(replay, record->session);
        return SB_OK;
    case SB_RECORD_MEMBERSHIP:
        return take_membership(replay, &record->membership, error);
    case SB_RECORD_EQUIVALENCE:
        return take_equivalence(replay, &record->equivalence, error);
    case SB_RECORD_LOCK:
        return take_lock(replay, &record->test_words, reader, error);
    case SB_RECORD_SUBMISSION:
        return take_submission(replay, &record->submission, error);
    default:
        return take_amendment(replay, &record->amendment, error);
    }
}

sb_status sb_replay_take(sb_replay *replay, const sb_record *record, const sb_reader *reader,
                         uint64_t position, sb_error *error) {
    if (replay->result.ended) /* a session may still be opened, to look at the outcome */
        return record->type == SB_RECORD_SESSION
                   ? SB_OK
                   : sb_fail(error, SB_INVALID, "it was played on after it had ended");
    sb_status status = take(replay, record, reader, error);
    sb_vec_push(&replay->positions, position);
    if (replay->result.exact || replay->result.submitted ||
        (record->type == SB_RECORD_AMENDMENT && record->amendment.abandoned))
        sb_replay_end(replay, (sb_moment)record->time);
    return status;
}

void sb_replay_end(sb_replay *replay, sb_moment time) {
    if (replay->result.ended)
        return;
    replay->result.ended = SB_MAX(time, 1);
    for (size_t i = 0; i < replay->sessions.count; i++)
        free_session(&replay->sessions.items[i]);
    sb_vec_free(&replay->sessions);
    sb_map_free(&replay->session_by_id);
    sb_vec_free(&replay->positions);
    sb_words_free(&replay->test_words);
    sb_target_free(replay->target);
    replay->target = NULL;
}

void sb_replay_free(sb_replay *replay) {
    sb_replay_end(replay, 1);
    free((char *)replay->result.task);
}
