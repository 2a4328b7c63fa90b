/* Finds an attempt's disk cache, and goes on from where it ends. */
#include "client/remote/resumption.h"

#include "client/remote/folders.h"
#include "client/remote/recall.h"
#include "common/base/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    OPENING_BYTES = 64 /* of a disk cache: enough for its heading and its first session */
};

/* Session ids are random, so only a disk cache's own attempt on its own server knows one. */
static bool belongs_here(const sb_resumption *self, const sb_task_report *status, FILE *file) {
    uint8_t bytes[OPENING_BYTES];
    size_t size = fread(bytes, 1, sizeof bytes, file), whole;
    sb_cache_file saved = {0};
    sb_error unused;
    sb_remote_session *session = NULL;
    if (sb_cache_file_read(bytes, size, &status->task, &saved, &whole, &unused) == SB_OK &&
        saved.attempt == status->attempt.number) {
        sb_opening probe = {self->task, SIBYL__OPEN__MODE__RESUME, 0, saved.session, saved.attempt};
        sb_remote_session_open(self->remote, &probe, &session, &unused);
    }
    bool known = session;
    sb_remote_session_free(session);
    sb_cache_file_free(&saved);
    return known;
}

static bool adopt(const sb_resumption *self, const sb_task_report *status, const char *stray,
                  const char *path) {
    FILE *file = fopen(stray, "rbe");
    bool adopted = file && belongs_here(self, status, file) &&
                   flock(fileno(file), LOCK_EX | LOCK_NB) == 0 && rename(stray, path) == 0;
    if (file)
        fclose(file);
    return adopted;
}

/* The attempt's disk cache has another name if the server has been restored from a backup, or if it
 * was named after an address. */
static void find_stray(const sb_resumption *self, const sb_task_report *status, const char *path) {
    char *folder = sb_user_path(SB_STATE_FOLDER, "");
    sb_names strays = sb_folder_list(folder, "*.casebook");
    for (uint32_t i = 0; i < strays.count; i++)
        if (adopt(self, status, sb_names_at(&strays, i), path))
            break;
    sb_names_free(&strays);
    free(folder);
}

/* NULL if this user has nowhere to keep files. */
static char *cache_path(const sb_resumption *self, const char *variant) {
    char *identity = sb_format("%s\n%s\n%s\n%s", sb_remote_identity(self->remote),
                               sb_remote_team(self->remote), self->task, variant);
    char *name = sb_format("%016" PRIx64 ".casebook", XXH3_64bits(identity, strlen(identity)));
    char *path;
    sb_user_path_prepare(SB_STATE_FOLDER, name, &path, &(sb_error){0});
    free(name);
    free(identity);
    return path;
}

sb_status sb_resumption_open(sb_resumption *self, const sb_task_report *status,
                             const char *variant) {
    const sb_attempt_report *latest = &status->attempt;
    char *path = variant ? cache_path(self, variant) : NULL;
    if (path && !*variant && sb_attempt_live(latest) && access(path, F_OK) != 0)
        find_stray(self, status, path);
    sb_status outcome = sb_disk_cache_open(path, &status->task, &self->cache, self->error);
    free(path);
    if (outcome == SB_IO)
        outcome = sb_disk_cache_open(NULL, &status->task, &self->cache, self->error);
    SB_TRY(outcome);
    /* The disk cache of a solved attempt is left only by a run that never saved its model. */
    sb_cache_file *saved = sb_disk_cache_saved(self->cache);
    bool unsaved = latest->state == SB_ATTEMPT_SOLVED &&
                   (saved->solved || saved->unanswered == SIBYL__REQUEST__BODY_EQUIVALENCE);
    if (latest->number != saved->attempt || !(sb_attempt_live(latest) || unsaved))
        sb_cache_file_free(saved);
    return SB_OK;
}

bool sb_resumption_is_under_way(const sb_resumption *self) {
    return sb_disk_cache_saved(self->cache)->attempt;
}

static sb_status open_session(sb_resumption *self, sb_opening opening) {
    sb_remote_session_free(self->session);
    self->session = NULL;
    opening.alone = true;
    SB_TRY(sb_remote_session_open(self->remote, &opening, &self->session, self->error));
    self->oracle = sb_disk_cache_over(self->cache, sb_remote_session_oracle(self->session));
    return SB_OK;
}

/* SB_CONFLICT calls for a new session. One that the server does not know may be of another target,
 * so its answers go too. One that is ahead of the file, as after a power cut, is only left. */
static sb_status go_on(sb_resumption *self, uint64_t seed) {
    sb_cache_file *saved = sb_disk_cache_saved(self->cache);
    sb_status status =
        open_session(self, (sb_opening){self->task, SIBYL__OPEN__MODE__RESUME, seed, saved->session,
                                        saved->attempt, saved->position});
    if (status == SB_CONFLICT)
        sb_cache_file_free(saved);
    SB_TRY(status);
    SB_TRY(sb_disk_cache_go_on(self->cache));
    return sb_remote_session_is_behind(self->session) ? SB_CONFLICT : SB_OK;
}

/* The number keeps it from opening the next attempt, should a team-mate have just ended this one.
 */
static sb_status begin(sb_resumption *self, const sb_attempt_report *latest, uint64_t seed,
                       bool afresh) {
    sb_opening opening = {self->task, afresh ? SIBYL__OPEN__MODE__NEW : SIBYL__OPEN__MODE__CURRENT,
                          seed, sb_remote_session_fresh_id(),
                          afresh ? 0 : latest->number + !sb_attempt_live(latest)};
    SB_TRY(open_session(self, opening));
    return sb_disk_cache_begin(self->cache, sb_remote_session_opened(self->session)->attempt.number,
                               opening.id);
}

static bool exceeds(const sb_counts *counts, const sb_counts *other) {
    return counts->membership > other->membership || counts->symbols > other->symbols ||
           counts->equivalence > other->equivalence;
}

static sb_status recall(sb_resumption *self) {
    sb_cache_file *saved = sb_disk_cache_saved(self->cache);
    const sb_task_report *opened = sb_remote_session_opened(self->session);
    sb_counts recorded = {0};
    if (exceeds(&opened->attempt.counts, &saved->counts))
        SB_TRY(sb_recall_attempt(self->remote, self->task, opened, saved, &recorded, self->error));
    self->recalled = exceeds(&recorded, &saved->counts) ? recorded : saved->counts;
    return SB_OK;
}

sb_status sb_resumption_start(sb_resumption *self, const sb_task_report *status, uint64_t seed,
                              bool afresh) {
    sb_status outcome =
        !afresh && sb_resumption_is_under_way(self) ? go_on(self, seed) : SB_CONFLICT;
    if (outcome == SB_CONFLICT)
        outcome = begin(self, &status->attempt, seed, afresh);
    return outcome == SB_OK ? recall(self) : outcome;
}

static bool wastes_half(uint64_t spent, uint64_t reused, uint64_t own, uint64_t budget) {
    return spent - SB_MIN(spent, SB_MAX(reused, own)) > budget / 2;
}

static sb_status check_budget(void *context) {
    const sb_resumption *self = context;
    const sb_task_report *opened = sb_remote_session_opened(self->session);
    const sb_rules *rules = &opened->task.rules;
    const sb_counts *spent = &opened->attempt.counts, *reused = sb_disk_cache_reused(self->cache);
    bool is_spent = sb_counts_spent(spent, &opened->task);
    sb_counts own = is_spent ? (sb_counts){0} : sb_disk_cache_saved(self->cache)->counts;
    bool by_count =
        wastes_half(spent->membership, reused->membership, own.membership, rules->budget);
    if (!by_count && !wastes_half(sb_counts_cost(spent), sb_counts_cost(reused),
                                  sb_counts_cost(&own), rules->cost_budget))
        return SB_OK;
    if (is_spent)
        return sb_fail(self->error, SB_CONFLICT,
                       "attempt %u has spent its budget on words that this learner does not ask: "
                       "run the learner that asked them, or use `sibyl submit`",
                       opened->attempt.number);
    return sb_fail(self->error, SB_CONFLICT,
                   "another client has spent %" PRIu64 " of its %" PRIu64 " %s on words that this "
                   "learner does not ask: run that client's learner, or go on with `sibyl learn` "
                   "and `sibyl submit`",
                   by_count ? spent->membership : sb_counts_cost(spent),
                   by_count ? rules->budget : rules->cost_budget,
                   by_count ? "queries" : "resets and symbols");
}

void sb_resumption_guard_budget(sb_resumption *self) {
    sb_disk_cache_guard(self->cache, check_budget, self);
}

void sb_resumption_close(sb_resumption *self, bool spent) {
    sb_disk_cache_close(self->cache, spent);
    sb_remote_session_free(self->session);
}
