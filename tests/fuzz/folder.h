/* The stored sample of a data folder, damaged. A server that agrees to start on it must then serve
 * what it holds. */
#pragma once

#include "common/base/file.h"
#include "server/store/backup.h"
#include "tests/fuzz/caller.h"
#include "tests/fuzz/framing.h"

#include <fcntl.h>

static void add_file(const char *folder, const char *name, sb_text *contents) {
    char *path = sb_format("%s/%s", folder, name);
    sb_file_read(path, contents, &(sb_error){0});
    free(path);
}

static sb_text sample(const char *name) {
    sb_text contents = {0};
    add_file("tests/samples/server-1", name, &contents);
    sb_fuzz_require(contents.count);
    return contents;
}

/* Releases `contents`, and gives the path. */
static char *write_in(const sb_test_host *host, const char *name, sb_text contents) {
    char *path = sb_format("%s/%s", host->folder, name);
    sb_fuzz_require(!sb_file_write(path, contents.items, contents.count, 0600, &(sb_error){0}));
    sb_vec_free(&contents);
    return path;
}

static void ask(sb_test_host *host, sb_pipeline *pipeline, const Sibyl__Request *request) {
    send_request(pipeline, request);
    sb_test_host_settle(host);
    drop_replies(pipeline);
}

static sb_pipeline *connect_as(sb_test_host *host, sb_team *team) {
    char token[SB_TOKEN_SIZE] = "";
    sb_ledger_reissue(&host->server->ledger, team, token, &(sb_error){0});
    return greet(host, token);
}

static void resume(sb_test_host *host, const sb_attempt *attempt) {
    sb_pipeline *pipeline = connect_as(host, attempt->team);
    sb_session_state session =
        attempt->sessions.count ? attempt->sessions.items[0] : (sb_session_state){0};
    Sibyl__Open open = SIBYL__OPEN__INIT;
    open.target = (char *)attempt->name;
    open.mode = SIBYL__OPEN__MODE__RESUME;
    open.attempt = attempt->number;
    open.session = session.is.id;
    ask(host, pipeline, &SB_REQUEST(OPEN, open, &open));
    Sibyl__Machine machine = SIBYL__MACHINE__INIT;
    machine.size = 1;
    machine.changes = true;
    Sibyl__Equivalence query = SIBYL__EQUIVALENCE__INIT;
    query.hypothesis = &machine;
    for (uint64_t again = 0; again < 2; again++) {
        query.position = session.position - again;
        ask(host, pipeline, &SB_REQUEST(EQUIVALENCE, equivalence, &query));
    }
    ask(host, pipeline, &SB_REQUEST(TEST, test, &(Sibyl__Empty)SIBYL__EMPTY__INIT));
    sb_pipeline_release(pipeline);
}

static void visit(sb_test_host *host) {
    static char *const calls[][2] = {{"attempt.list", "{}"}, {"attempt.record", "{\"attempt\":1}"},
                                     {"target.list", "{}"},  {"team.list", "{}"},
                                     {"tasks", "{}"},        {"standings", "{}"},
                                     {"lab.list", "{}"},     {"lab.view", "{\"lab\":\"l\"}"},
                                     {"journal.prune", "{}"}};
    const sb_ledger *ledger = &host->server->ledger;
    if (ledger->attempts.count)
        resume(host, ledger->attempts.items[0]);
    sb_pipeline *pipeline = connect_as(host, ledger->teams.items[0]);
    for (size_t i = 0; i < SB_COUNT(calls); i++) {
        Sibyl__Call call = SIBYL__CALL__INIT;
        call.name = calls[i][0];
        call.arguments = calls[i][1];
        ask(host, pipeline, &SB_REQUEST(CALL, call, &call));
    }
    sb_pipeline_release(pipeline);
}

static void serve_and_free(sb_test_host *host) {
    if (sb_test_host_open(host, &(sb_error){0}) == SB_OK) {
        visit(host);
        sb_test_host_close(host);
    }
    sb_test_host_free(host);
}

/* A digit picks a place; the bytes that follow, as far as "|||", go there. */
static void change_rows(sqlite3 *database, const char *at, const char *end) {
    static const char *const changes[] = {"UPDATE teams SET record = ? WHERE id = 1",
                                          "UPDATE targets SET record = ? WHERE id = 1",
                                          "UPDATE listings SET record = ?",
                                          "UPDATE attempts SET record = ? WHERE id = 1",
                                          "UPDATE attempts SET progress = ? WHERE id = 1",
                                          "INSERT INTO notes (name, record) VALUES ('', ?)",
                                          "UPDATE checkpoint SET position = CAST(? AS INTEGER)"};
    while (at < end) {
        const char *stop = memmem(at + 1, (size_t)(end - at - 1), "|||", 3);
        sqlite3_stmt *change;
        sb_fuzz_require(!sqlite3_prepare_v2(
            database, changes[(uint8_t)(*at - '0') % SB_COUNT(changes)], -1, &change, NULL));
        sqlite3_bind_blob(change, 1, at + 1, (int)((stop ? stop : end) - at - 1), SQLITE_STATIC);
        sqlite3_step(change);
        sqlite3_finalize(change);
        at = stop ? stop + 3 : end;
    }
}

static void read_checkpoint(const sb_fuzz_input *input) {
    sb_test_host host;
    sqlite3 *database;
    sb_test_host_init(&host);
    free(write_in(&host, SB_JOURNAL_FILE, sample(SB_JOURNAL_FILE)));
    char *path = write_in(&host, SB_DATABASE_FILE, sample(SB_DATABASE_FILE));
    sb_fuzz_require(!sqlite3_open(path, &database));
    sqlite3_exec(database, "PRAGMA journal_mode = OFF", NULL, NULL, NULL);
    change_rows(database, input->text.items, input->text.items + input->text.count);
    sqlite3_close(database);
    free(path);
    serve_and_free(&host);
}

static void read_journal(const sb_fuzz_input *input) {
    sb_test_host host;
    sb_test_host_init(&host);
    char *path = write_in(&host, SB_JOURNAL_FILE, (sb_text){0});
    int file = open(path, O_WRONLY);
    write_journal(file, (const uint8_t *)input->text.items, input->text.count);
    close(file);
    free(path);
    serve_and_free(&host);
}

/* Releases `backup`, and gives the files that came of it, end to end; none if it was refused. */
static sb_text restore(sb_text backup) {
    static const char *const names[] = {SB_JOURNAL_FILE, SB_DATABASE_FILE, SB_TOKEN_FILE};
    sb_test_host host;
    sb_text files = {0};
    sb_test_host_init(&host);
    char *path = write_in(&host, "backup", backup);
    bool restored = sb_backup_restore(path, host.folder, &(sb_error){0}) == SB_OK;
    for (size_t i = 0; restored && i < SB_COUNT(names); i++)
        add_file(host.folder, names[i], &files);
    free(path);
    sb_test_host_free(&host);
    return files;
}

/* The input is changes to the file: two bytes of place, and the bits to flip there. A restore must
 * refuse it, or bring back exactly what was saved. */
static void read_backup(const sb_fuzz_input *input) {
    const uint8_t *data = (const uint8_t *)input->text.items;
    sb_text backup = sample("backup");
    for (size_t at = 0; at + 3 <= input->text.count; at += 3)
        ((uint8_t *)backup.items)[(data[at] + 256U * data[at + 1]) % backup.count] ^= data[at + 2];
    sb_text got = restore(backup), saved = got.count ? restore(sample("backup")) : (sb_text){0};
    sb_fuzz_require(sb_fuzz_same(&got, &saved));
    sb_vec_free(&got);
    sb_vec_free(&saved);
}
