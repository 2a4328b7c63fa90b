/* The lock and the submission. The test words live in the journal, so both start on a worker.
 *
 * The lock is a record too, so it holds over TCP and HTTP alike. Where an attempt's replies wait
 * for the disk, the words are sent only once the lock is there. */
#include "server/play/steps.h"

#include "common/model/zulu_word.h"
#include "common/record/exam.h"
#include "server/play/tasks.h"

enum {
    /* Limit (protocol): the depth of an automaton that is tested, since its test words are about
     * that long. */
    SB_MAX_TEST_DEPTH = 100000
};

static sb_status check_depth(const sb_asked *asked, sb_error *error) {
    if (sb_kind_reads_assignments(asked->task->signature.kind) ||
        asked->longest <= SB_MAX_TEST_DEPTH + SB_ZULU_MARGIN)
        return SB_OK;
    return sb_fail(error, SB_LIMIT,
                   "this target cannot be tested: its test words would pass the limit of %d "
                   "symbols; learn it with equivalence queries",
                   SB_MAX_TEST_DEPTH);
}

static void note_asked(void *asked, const sb_record *record) {
    sb_asked_add(asked, record);
}

static sb_status draw_test_words(sb_play *play) {
    const sb_hosted *hosted = play->attempt->hosted;
    sb_asked asked = sb_asked_new(hosted->target);
    sb_status status = check_depth(&asked, &play->request.error);
    if (status == SB_OK && asked.task->rules.test != SB_TEST_COVERING)
        status = sb_history_each(&play->past->history, note_asked, &asked, &play->request.error);
    if (status == SB_OK)
        sb_exam_set(hosted->target, &hosted->key, &asked, &play->answers);
    sb_asked_free(&asked);
    return status;
}

/* Puts the test words in play->answers: those of the lock if there is one, or else new ones. */
static sb_status find_test_words(sb_request *request) {
    sb_play *play = sb_play_of(request);
    sb_words_free(&play->answers);
    if (!play->lock)
        return draw_test_words(play);
    sb_record lock;
    SB_TRY(sb_history_record(&play->past->history, play->lock, &lock, &request->error));
    play->answers = lock.test_words;
    return SB_OK;
}

static sb_status defer(sb_play *play, sb_step *work, sb_then *then) {
    sb_play_take_history(play);
    play->lock = play->attempt->lock;
    play->seen = play->attempt->last;
    return sb_request_defer(&play->request, work, then);
}

/* Whether a query or a lock came while the worker was drawing test words. */
static bool is_overtaken(const sb_play *play) {
    return !play->lock && play->attempt->last != play->seen;
}

/* A team whose part of the journal is full may still finish its attempts, but not without end: it
 * can have thousands open. The request that filled its part may have been as large as a frame. */
static sb_status check_space(sb_play *play) {
    const sb_limits *limits = &play->request.server->limits;
    const sb_team *team = play->request.team;
    if (team->journal_bytes < limits->frame ||
        (team->journal_bytes - limits->frame) / 2 < limits->team_journal)
        return SB_OK;
    return sb_ledger_check_space(sb_play_ledger(play), team, &play->request.error);
}

static sb_status write_lock(sb_play *play) {
    sb_record record = {.type = SB_RECORD_LOCK, .test_words = play->answers};
    return sb_play_commit(play, &record);
}

static sb_status lock(sb_request *request, sb_status worked) {
    sb_play *play = sb_play_of(request);
    SB_TRY(worked);
    if (play->lock)
        return SB_OK;
    if (is_overtaken(play))
        return sb_play_lock(request);
    SB_TRY(sb_play_check_open(play));
    SB_TRY(check_space(play));
    return write_lock(play);
}

/* An attempt that an earlier release locked already has its words, and may still label them. */
static sb_status check_shown(sb_play *play) {
    const sb_attempt *attempt = play->attempt;
    if (attempt->locked && !attempt->submitted)
        return SB_OK;
    return sb_exam_check_shown(attempt->name, &attempt->task.rules, &play->request.error);
}

static sb_status check_markable(sb_play *play) {
    SB_TRY(sb_play_check_owner(play));
    const sb_attempt *attempt = play->attempt;
    return sb_exam_check_markable(attempt->name, &attempt->task.rules, &play->request.error);
}

sb_status sb_play_lock(sb_request *request) {
    sb_play *play = sb_play_of(request);
    SB_TRY(check_markable(play));
    SB_TRY(check_shown(play));
    if (!play->attempt->locked)
        SB_TRY(sb_play_check_open(play));
    return defer(play, find_test_words, lock);
}

/* It borrows from the play. */
static sb_record submission_of(const sb_play *play) {
    sb_record record = {.type = SB_RECORD_SUBMISSION, .submission = play->past->marked};
    record.submission.labelled = play->read_labels;
    record.submission.labels = play->read_labels ? play->words : (sb_words){0};
    record.submission.hypothesis = play->read_labels ? (sb_patch){0} : play->hypothesis;
    return record;
}

static sb_status mark(sb_request *request) {
    sb_play *play = sb_play_of(request);
    SB_TRY(find_test_words(request));
    if (play->read_labels)
        SB_TRY(play->read_labels(play, &play->answers, &request->error));
    play->past->marked = submission_of(play).submission;
    const sb_hosted *hosted = play->attempt->hosted;
    sb_target target = {play->past->history.task,
                        hosted->target->machine}; /* with every output so far */
    return sb_exam_mark(&target, &hosted->key, &play->answers, &play->past->marked,
                        &request->error);
}

static bool is_same_submission(const sb_record *recorded, sb_record again) {
    again.time = recorded->time;
    again.id = recorded->id;
    again.previous = recorded->previous;
    sb_bytes first = {0}, second = {0};
    sb_record_encode(recorded, &first);
    sb_record_encode(&again, &second);
    bool same = first.count == second.count && !memcmp(first.items, second.items, first.count);
    sb_vec_free(&first);
    sb_vec_free(&second);
    return same;
}

static sb_status submit_again(sb_request *request, sb_status worked) {
    sb_play *play = sb_play_of(request);
    SB_TRY(worked);
    bool same = is_same_submission(&play->past->record, submission_of(play));
    sb_record_free(&play->past->record);
    request->durable = play->attempt->durable;
    if (same)
        return SB_OK;
    return sb_fail(&request->error, SB_CONFLICT,
                   "attempt %u at `%s` has had its one submission, and this one differs",
                   play->attempt->number, play->attempt->name);
}

/* A hypothesis that will be called wrong must not score 100%. A contest's score stays the plain
 * share, which labels would get too. */
static void dock_wrong_hypothesis(sb_play *play) {
    sb_submission_record *marked = &play->past->marked;
    if (!*play->attempt->provider && !play->read_labels && !marked->exact &&
        sb_attempt_may_be_judged(&play->request, play->attempt))
        marked->right = SB_MIN(marked->right, marked->total - 1);
}

static sb_status submit(sb_request *request, sb_status worked) {
    sb_play *play = sb_play_of(request);
    SB_TRY(worked);
    dock_wrong_hypothesis(play);
    if (is_overtaken(play))
        return sb_play_submit(request);
    if (play->attempt->submitted)
        return sb_play_recall(play, play->attempt->submission, submit_again);
    SB_TRY(sb_play_check_open(play));
    SB_TRY(check_space(play));
    if (!play->lock)
        SB_TRY(write_lock(play));
    sb_record record = submission_of(play);
    return sb_play_commit(play, &record);
}

sb_status sb_play_submit(sb_request *request) {
    sb_play *play = sb_play_of(request);
    SB_TRY(check_markable(play));
    if (!play->attempt->submitted)
        SB_TRY(sb_play_check_open(play));
    if (play->read_labels && !play->attempt->locked)
        SB_TRY(check_shown(play));
    if (play->read_labels && !play->attempt->locked)
        return sb_fail(&request->error, SB_CONFLICT,
                       "labels are for the test words; ask for those first");
    return defer(play, mark, submit);
}
