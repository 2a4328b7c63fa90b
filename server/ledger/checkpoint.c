/* Taking, saving and loading checkpoints: a row for each team, target, note and attempt. */
#include "server/ledger/checkpoint.h"

#include "common/rules/json.h"

#include <inttypes.h>

/* In the order in which they are loaded. */
typedef enum {
    TEAMS,
    TARGETS,
    LISTINGS,
    NOTES,
    ATTEMPTS,
    TABLES
} table;

static const char *const table_names[TABLES] = {"teams", "targets", "listings", "notes",
                                                "attempts"};

typedef struct sb_checkpoint_row {
    table table;
    uint32_t id;
    const char *name; /* never changes in the ledger */
    bool *unsaved;
    const sb_hosted *hosted; /* a target is large and constant, so the saving thread encodes it */
    sb_bytes record, progress;
    char *results;
} row;

static row *add_row(sb_checkpoint *checkpoint, row added, const sb_record *record) {
    *added.unsaved = false;
    if (record)
        sb_record_encode(record, &added.record);
    sb_vec_push(&checkpoint->rows, added);
    return &sb_vec_last(&checkpoint->rows);
}

static void take_team(sb_checkpoint *checkpoint, sb_team *team) {
    if (team->unsaved)
        add_row(checkpoint, (row){TEAMS, team->id, team->is.name, &team->unsaved},
                &(sb_record){.type = SB_RECORD_TEAM, .id = team->id, .team = team->is});
}

static void take_target(sb_checkpoint *checkpoint, sb_hosted *hosted) {
    if (hosted->unsaved)
        add_row(checkpoint, (row){TARGETS, hosted->id, hosted->name, &hosted->unsaved, hosted},
                NULL);
    if (hosted->relisted)
        add_row(
            checkpoint, (row){LISTINGS, hosted->id, hosted->name, &hosted->relisted},
            &(sb_record){.type = SB_RECORD_LISTING, .id = hosted->id, .listing = hosted->listing});
}

static void take_note(sb_checkpoint *checkpoint, sb_note *note, uint32_t id) {
    if (note->unsaved)
        add_row(checkpoint, (row){NOTES, id, note->is.kind, &note->unsaved},
                &(sb_record){SB_RECORD_NOTE, note->time, id, .note = note->is});
}

static void take_attempt(sb_checkpoint *checkpoint, sb_attempt *attempt) {
    if (!attempt->unsaved)
        return;
    sb_record opening = {SB_RECORD_OPENING, attempt->opened, attempt->id,
                         .opening = {attempt->team->id, attempt->hosted->id, attempt->number,
                                     .task = attempt->name, .provider = attempt->provider}};
    row *added = add_row(checkpoint, (row){ATTEMPTS, attempt->id, attempt->name, &attempt->unsaved},
                         &opening);
    sb_progress_encode(attempt, &added->progress);
    json_t *results = json_pack("{sI ss sI sI}", "team", (json_int_t)attempt->team->id, "state",
                                sb_attempt_state_name(sb_attempt_state_of(attempt)), "correct",
                                (json_int_t)attempt->right, "total", (json_int_t)attempt->total);
    added->results = json_dumps(sb_counts_write(results, &attempt->counts), JSON_COMPACT);
    json_decref(results);
}

void sb_checkpoint_take(sb_checkpoint *checkpoint, sb_ledger *ledger) {
    checkpoint->position = ledger->journal->end;
    for (size_t i = 0; i < ledger->teams.count; i++)
        take_team(checkpoint, ledger->teams.items[i]);
    for (size_t i = 0; i < ledger->targets.count; i++)
        take_target(checkpoint, ledger->targets.items[i]);
    for (uint32_t i = 0; i < ledger->notes.count; i++)
        take_note(checkpoint, ledger->notes.items[i], i + 1);
    for (size_t i = 0; i < ledger->attempts.count; i++)
        take_attempt(checkpoint, ledger->attempts.items[i]);
}

void sb_checkpoint_free(sb_checkpoint *checkpoint, bool saved) {
    for (size_t i = 0; i < checkpoint->rows.count; i++) {
        row *done = &checkpoint->rows.items[i];
        *done->unsaved |= !saved;
        sb_vec_free(&done->record);
        sb_vec_free(&done->progress);
        free(done->results);
    }
    sb_vec_free(&checkpoint->rows);
}

static int insert(sqlite3_stmt *statement, const row *saved) {
    sb_bytes target = {0};
    if (saved->hosted) {
        sb_record record = sb_hosted_record(saved->hosted);
        sb_record_encode(&record, &target);
    }
    const sb_bytes *record = saved->hosted ? &target : &saved->record;
    sqlite3_bind_int64(statement, 1, saved->id);
    sqlite3_bind_text(statement, 2, saved->name, -1, SQLITE_STATIC);
    sqlite3_bind_blob64(statement, 3, record->items, record->count, SQLITE_STATIC);
    if (saved->table == ATTEMPTS) {
        sqlite3_bind_blob64(statement, 4, saved->progress.items, saved->progress.count,
                            SQLITE_STATIC);
        sqlite3_bind_text(statement, 5, saved->results, -1, SQLITE_STATIC);
    }
    int code = sqlite3_step(statement);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    sb_vec_free(&target);
    return code;
}

static sb_status save_table(const sb_checkpoint *checkpoint, table saved, sqlite3 *database,
                            sb_error *error) {
    char *sql = sb_format("INSERT OR REPLACE INTO %s VALUES (?1, ?2, ?3, %s)", table_names[saved],
                          saved == ATTEMPTS ? "?4, ?5, digest(?1, ?3, ?4)" : "digest(?1, ?3)");
    sqlite3_stmt *statement;
    sb_status status =
        sb_database_check(database, sqlite3_prepare_v2(database, sql, -1, &statement, NULL), error);
    for (size_t i = 0; status == SB_OK && i < checkpoint->rows.count; i++)
        if (checkpoint->rows.items[i].table == saved)
            status =
                sb_database_check(database, insert(statement, &checkpoint->rows.items[i]), error);
    sqlite3_finalize(statement);
    free(sql);
    return status;
}

sb_status sb_checkpoint_save(const sb_checkpoint *checkpoint, sqlite3 *database, sb_error *error) {
    char *sql = sb_format("BEGIN; UPDATE checkpoint SET position = %" PRIu64, checkpoint->position);
    sb_status status = sb_database_run(database, sql, error);
    free(sql);
    for (table saved = 0; status == SB_OK && saved < TABLES; saved++)
        status = save_table(checkpoint, saved, database, error);
    if (status == SB_OK)
        status = sb_database_run(database, "UPDATE checkpoint SET checksum = " SB_SEAL, error);
    return sb_database_end(database, status, error);
}

static sb_status load_progress(sb_ledger *ledger, sqlite3_stmt *stored, bool old_layout,
                               sb_error *error) {
    const uint8_t *bytes = sqlite3_column_blob(stored, 3);
    if (bytes && sb_progress_decode(bytes, (size_t)sqlite3_column_bytes(stored, 3), old_layout,
                                    sb_vec_last(&ledger->attempts)))
        return SB_OK;
    return sb_fail(error, SB_INVALID, "the attempt's progress is malformed");
}

static sb_status load_record(sb_ledger *ledger, sqlite3_stmt *stored, sb_error *error) {
    const uint8_t *bytes = sqlite3_column_blob(stored, 2);
    if (!bytes || !sqlite3_column_int(stored, 0))
        return sb_fail(error, SB_INVALID, "its checksum is wrong");
    sb_record record;
    SB_TRY(sb_record_decode(bytes, (size_t)sqlite3_column_bytes(stored, 2), &record, error));
    sb_status status = sb_ledger_replay(ledger, &record, 0, 0, error);
    if (status == SB_OK && record.type == SB_RECORD_OPENING)
        status = load_progress(ledger, stored, record.old_layout, error);
    sb_record_free(&record);
    return status;
}

static sb_status load_row(void *ledger, sqlite3_stmt *stored, sb_error *error) {
    sb_status status = load_record(ledger, stored, error);
    if (status != SB_OK)
        sb_error_locate(error, "%s is damaged at the row for `%s`",
                        sqlite3_db_filename(sqlite3_db_handle(stored), "main"),
                        (const char *)sqlite3_column_text(stored, 1));
    return status;
}

static void mark_all_saved(sb_ledger *ledger) {
    for (size_t i = 0; i < ledger->teams.count; i++)
        ledger->teams.items[i]->unsaved = false;
    for (size_t i = 0; i < ledger->targets.count; i++)
        ledger->targets.items[i]->unsaved = ledger->targets.items[i]->relisted = false;
    for (size_t i = 0; i < ledger->notes.count; i++)
        ledger->notes.items[i]->unsaved = false;
    for (size_t i = 0; i < ledger->attempts.count; i++)
        ledger->attempts.items[i]->unsaved = false;
}

static sb_status load_position(sqlite3 *database, uint64_t *position, sb_error *error) {
    uint64_t sealed;
    SB_TRY(sb_database_number(database, "SELECT checksum IS " SB_SEAL " FROM checkpoint", &sealed,
                              error));
    if (!sealed)
        return sb_fail(error, SB_INVALID,
                       "%s is damaged: a row or the checkpoint's position is lost",
                       sqlite3_db_filename(database, "main"));
    return sb_database_number(database, "SELECT position FROM checkpoint", position, error);
}

sb_status sb_checkpoint_load(sqlite3 *database, sb_ledger *ledger, uint64_t *position,
                             sb_error *error) {
    sb_status status = load_position(database, position, error);
    for (table loaded = 0; status == SB_OK && loaded < TABLES; loaded++) {
        const char *progress = loaded == ATTEMPTS ? "progress" : "NULL";
        char *sql = sb_format(
            "SELECT checksum IS digest(id, record, %s), name, record, %s FROM %s ORDER BY id",
            progress, progress, table_names[loaded]);
        status = sb_database_each(database, sql, load_row, ledger, error);
        free(sql);
    }
    mark_all_saved(ledger);
    return status;
}
