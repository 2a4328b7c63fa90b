/* Attempts: the only code that changes a count. */
#include "server/ledger/entries.h"

#include <inttypes.h>

sb_attempt *sb_ledger_attempt(const sb_ledger *ledger, uint64_t id) {
    return id && id <= ledger->attempts.count ? ledger->attempts.items[id - 1] : NULL;
}

static char *task_key(const sb_team *team, const char *task) {
    return sb_format("%u %s", team->id, task);
}

sb_attempt *sb_ledger_latest(const sb_ledger *ledger, const sb_team *team, const char *task) {
    char *key = task_key(team, task);
    uint32_t slot = sb_names_find(&ledger->task_keys, key);
    free(key);
    if (slot == SB_NONE)
        return NULL;
    /* A target that is removed and added again is a new task. */
    sb_attempt *attempt = sb_ledger_attempt(ledger, ledger->latest_by_task.items[slot]);
    return !*attempt->provider && attempt->hosted->listing == SB_REMOVED ? NULL : attempt;
}

sb_session_state *sb_attempt_session(const sb_attempt *attempt, uint64_t id) {
    for (size_t i = attempt->sessions.count; i--;)
        if (attempt->sessions.items[i].is.id == id)
            return &attempt->sessions.items[i];
    return NULL;
}

sb_attempt_state sb_attempt_state_of(const sb_attempt *attempt) {
    if (attempt->submitted)
        return SB_ATTEMPT_SUBMITTED;
    if (attempt->ended)
        return attempt->exact ? SB_ATTEMPT_SOLVED : SB_ATTEMPT_CLOSED;
    return attempt->locked ? SB_ATTEMPT_LOCKED : SB_ATTEMPT_OPEN;
}

void sb_verdict_assign(sb_verdict *to, const sb_verdict *from) {
    to->equal = from->equal;
    sb_symbols_set(&to->counterexample, sb_word_of(&from->counterexample));
    sb_symbols_set(&to->answer, sb_word_of(&from->answer));
}

static void free_session(sb_session_state *session) {
    sb_verdict_free(&session->verdict);
    sb_vec_free(&session->word);
    sb_vec_free(&session->answered);
}

void sb_attempt_free(sb_attempt *attempt) {
    for (size_t i = 0; i < attempt->sessions.count; i++)
        free_session(&attempt->sessions.items[i]);
    sb_vec_free(&attempt->sessions);
    sb_vec_free(&attempt->pages);
    free(attempt->name);
    free(attempt->provider);
    free(attempt);
}

static void end(sb_attempt *attempt, uint64_t time) {
    attempt->ended = SB_MAX(time, 1);
    attempt->unsaved = true;
}

static void abandon(sb_attempt *attempt, uint64_t time) {
    if (attempt->ended)
        return;
    attempt->abandoned = true;
    end(attempt, time);
}

/* A new slot, or else that of the session used longest ago. */
static sb_session_state *spare_session(sb_attempt *attempt) {
    if (attempt->sessions.count < SB_SESSIONS) {
        sb_vec_push(&attempt->sessions, (sb_session_state){0});
        return &sb_vec_last(&attempt->sessions);
    }
    sb_session_state *oldest = attempt->sessions.items;
    for (size_t i = 1; i < SB_SESSIONS; i++)
        if (attempt->sessions.items[i].used < oldest->used)
            oldest = &attempt->sessions.items[i];
    return oldest;
}

static bool start_session(sb_attempt *attempt, sb_session_record record, uint64_t position) {
    if (sb_attempt_session(attempt, record.id))
        return false;
    sb_session_state *session = spare_session(attempt);
    free_session(session);
    *session = (sb_session_state){.is = record, .used = position};
    return true;
}

/* Where attempts are free and share one target, a team may have several runs at once. */
static bool may_overlap(const sb_attempt *previous, const sb_attempt *next) {
    return !*next->provider && previous->hosted == next->hosted &&
           next->task.rules.attempts == SB_UNLIMITED;
}

static void supersede(sb_ledger *ledger, const sb_attempt *attempt) {
    char *key = task_key(attempt->team, attempt->name);
    uint32_t slot = sb_names_add(&ledger->task_keys, key);
    free(key);
    sb_vec_resize(&ledger->latest_by_task, ledger->task_keys.count);
    sb_attempt *previous = sb_ledger_attempt(ledger, ledger->latest_by_task.items[slot]);
    if (previous && !may_overlap(previous, attempt))
        abandon(previous, attempt->opened);
    ledger->latest_by_task.items[slot] = attempt->id;
}

static bool apply_opening(sb_ledger *ledger, const sb_entry *entry) {
    const sb_opening_record *opening = &entry->record->opening;
    if (entry->record->id != ledger->attempts.count + 1 || opening->team >= ledger->teams.count ||
        !opening->target || opening->target > ledger->targets.count)
        return false;
    sb_hosted *hosted = ledger->targets.items[opening->target - 1];
    sb_attempt *attempt = sb_alloc(1, sizeof *attempt);
    *attempt = (sb_attempt){.id = entry->record->id,
                            .number = opening->number,
                            .team = ledger->teams.items[opening->team],
                            .hosted = hosted,
                            .name = sb_strdup(opening->task),
                            .provider = sb_strdup(opening->provider),
                            .task = hosted->target->task,
                            .opened = entry->record->time,
                            .first = entry->position};
    sb_vec_push(&ledger->attempts, attempt);
    sb_vec_push(&attempt->team->attempts, attempt);
    supersede(ledger, attempt);
    return !entry->position || start_session(attempt, opening->session, entry->position);
}

static void note_answered(sb_session_state *session, uint64_t record, size_t answered) {
    size_t slot = session->requests++ % SB_RETRY_WINDOW;
    if (slot >= session->answered.count)
        sb_vec_resize(&session->answered, slot + 1);
    session->answered.items[slot] = (sb_answered){session->position, record};
    session->position += answered;
    session->used = record;
}

static void follow_words(sb_session_state *session, const sb_words *words) {
    for (size_t i = 0; i < sb_words_count(words); i++) {
        if (!sb_words_continues(words, i))
            session->word.count = 0;
        sb_symbols_add(&session->word, sb_words_at(words, i));
    }
}

static bool apply_membership(sb_attempt *attempt, const sb_entry *entry) {
    const sb_membership_record *query = &entry->record->membership;
    sb_session_state *session = sb_attempt_session(attempt, query->session);
    if (!session || query->cursor.state >= attempt->hosted->target->machine.size)
        return false;
    size_t answered = sb_words_count(&query->words);
    sb_counts_charge(&attempt->counts, &attempt->task, &query->words, answered);
    session->cursor = query->cursor;
    if (attempt->task.rules.live)
        follow_words(session, &query->words);
    note_answered(session, entry->position, answered);
    return true;
}

static bool apply_equivalence(sb_attempt *attempt, const sb_entry *entry) {
    const sb_equivalence_record *query = &entry->record->equivalence;
    sb_session_state *session = sb_attempt_session(attempt, query->session);
    if (!session)
        return false;
    attempt->counts.equivalence++;
    session->round++;
    sb_verdict_assign(&session->verdict, &query->verdict);
    session->verdict_at = entry->position;
    note_answered(session, entry->position, 1);
    attempt->exact = query->verdict.equal;
    if (attempt->exact)
        end(attempt, entry->record->time);
    return true;
}

static void apply_submission(sb_attempt *attempt, const sb_entry *entry) {
    const sb_submission_record *submission = &entry->record->submission;
    attempt->submitted = true;
    attempt->submission = entry->position;
    attempt->right = submission->right;
    attempt->total = submission->total;
    attempt->exact = submission->exact;
    end(attempt, entry->record->time);
}

static void apply_amendment(sb_attempt *attempt, const sb_record *record) {
    attempt->task.rules.budget = record->amendment.budget;
    attempt->task.rules.cost_budget = record->amendment.cost_budget;
    attempt->task.rules.equivalence_budget = record->amendment.equivalence_budget;
    if (record->amendment.abandoned)
        abandon(attempt, record->time);
}

static bool apply_play(sb_attempt *attempt, const sb_entry *entry) {
    switch (entry->record->type) {
    case SB_RECORD_SESSION:
        return start_session(attempt, entry->record->session, entry->position);
    case SB_RECORD_MEMBERSHIP:
        return apply_membership(attempt, entry);
    case SB_RECORD_EQUIVALENCE:
        return apply_equivalence(attempt, entry);
    case SB_RECORD_LOCK:
        attempt->locked = true;
        attempt->lock = entry->position;
        return true;
    case SB_RECORD_SUBMISSION:
        apply_submission(attempt, entry);
        return true;
    default:
        apply_amendment(attempt, entry->record);
        return true;
    }
}

/* Where something is rationed, losing a record to a power cut would be a gift of queries. */
static bool is_rationed(const sb_attempt *attempt) {
    const sb_rules *rules = &attempt->task.rules;
    return *attempt->provider || sb_rules_have_budget(rules) ||
           (rules->equivalence_budget && rules->equivalence_budget != SB_UNLIMITED);
}

static void file_entry(sb_ledger *ledger, sb_attempt *attempt, const sb_entry *entry) {
    sb_record_type type = entry->record->type;
    bool routine = type >= SB_RECORD_SESSION && type <= SB_RECORD_EQUIVALENCE && !attempt->ended;
    ledger->revision += !routine;
    if (!routine || is_rationed(attempt))
        ledger->durable = attempt->durable = entry->position + entry->size;
    if (*attempt->provider)
        sb_trail_add_record(&attempt->trail, entry->record);
    if (type != SB_RECORD_AMENDMENT) /* which is not the team's doing */
        attempt->active = entry->record->time;
    attempt->last = entry->position;
    attempt->unsaved = true;
    attempt->bytes += entry->size;
    attempt->team->journal_bytes += entry->size;
    attempt->page_bytes += entry->size;
    if (attempt->page_bytes >= SB_PAGE_BYTES) {
        sb_vec_push(&attempt->pages, entry->position);
        attempt->page_bytes = 0;
    }
}

bool sb_apply_to_attempt(sb_ledger *ledger, const sb_entry *entry) {
    const sb_record *record = entry->record;
    sb_attempt *attempt = sb_ledger_attempt(ledger, record->id);
    bool fits = record->type == SB_RECORD_OPENING
                    ? apply_opening(ledger, entry)
                    : attempt && record->previous == attempt->last && apply_play(attempt, entry);
    if (fits)
        file_entry(ledger, sb_ledger_attempt(ledger, record->id), entry);
    return fits;
}

sb_status sb_ledger_check_space(const sb_ledger *ledger, const sb_team *team, sb_error *error) {
    if (team->journal_bytes < ledger->limits->team_journal)
        return SB_OK;
    return sb_fail(error, SB_LIMIT,
                   "your team's queries fill its %" PRIu64
                   " bytes of the journal (limit team-journal); the organiser can free it with "
                   "`sibyl server prune`",
                   ledger->limits->team_journal);
}

sb_status sb_ledger_open(sb_ledger *ledger, sb_team *team, const char *task, const char *provider,
                         sb_hosted *hosted, sb_session_record session, sb_attempt **opened,
                         sb_error *error) {
    const sb_attempt *latest = sb_ledger_latest(ledger, team, task);
    sb_record record = {.type = SB_RECORD_OPENING,
                        .id = (uint32_t)ledger->attempts.count + 1,
                        .opening = {team->id, hosted->id, latest ? latest->number + 1 : 1, session,
                                    (char *)task, (char *)provider}};
    SB_TRY(sb_ledger_commit(ledger, &record, sb_apply_to_attempt, error));
    *opened = sb_vec_last(&ledger->attempts);
    return SB_OK;
}

sb_status sb_ledger_record(sb_ledger *ledger, sb_attempt *attempt, sb_record *record,
                           sb_error *error) {
    record->id = attempt->id;
    record->previous = attempt->last;
    return sb_ledger_commit(ledger, record, sb_apply_to_attempt, error);
}

static sb_record amendment(const sb_rules *rules, bool abandoned) {
    return (sb_record){
        .type = SB_RECORD_AMENDMENT,
        .amendment = {rules->budget, rules->cost_budget, rules->equivalence_budget, abandoned}};
}

sb_status sb_ledger_abandon(sb_ledger *ledger, sb_attempt *attempt, sb_error *error) {
    sb_record record = amendment(&attempt->task.rules, true);
    return attempt->ended ? SB_OK : sb_ledger_record(ledger, attempt, &record, error);
}

sb_status sb_ledger_set_budgets(sb_ledger *ledger, sb_attempt *attempt, const sb_rules *rules,
                                sb_error *error) {
    sb_record record = amendment(rules, false);
    return sb_ledger_record(ledger, attempt, &record, error);
}

/* What an attempt has left in the journal, to within a page. */
static uint64_t unpruned_bytes(const sb_attempt *attempt, uint64_t floor) {
    if (attempt->last < floor)
        return 0;
    size_t pruned = 0;
    while (pruned < attempt->pages.count && attempt->pages.items[pruned] < floor)
        pruned++;
    if (!pruned)
        return attempt->bytes;
    uint64_t mean_page = (attempt->bytes - attempt->page_bytes) / attempt->pages.count;
    return attempt->bytes - pruned * mean_page;
}

void sb_ledger_recount_space(sb_ledger *ledger) {
    for (size_t i = 0; i < ledger->teams.count; i++)
        ledger->teams.items[i]->journal_bytes = 0;
    for (size_t i = 0; i < ledger->attempts.count; i++) {
        sb_attempt *attempt = ledger->attempts.items[i];
        attempt->team->journal_bytes += unpruned_bytes(attempt, ledger->journal->floor);
    }
}
