/* The server itself and its data folder: status, backups, pruning, and files to fetch. */
#include "server/play/calls/shared.h"

#include "common/rules/json.h"
#include "server/play/extension.h"
#include "server/play/shares.h"
#include "server/play/upkeep.h"
#include "server/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    EXPORT_PIECE = 384 << 10 /* bytes: half a MiB in base64, which the loop prints in no time */
};

/* A call's state while a worker has it. */
typedef struct {
    char *name, *path;
    uint64_t position;
} file_job;

static void start_file_job(sb_request *request, const char *name, uint64_t position) {
    file_job *self = request->context = sb_alloc(1, sizeof *self);
    self->name = name ? sb_strdup(name) : NULL;
    self->path = name ? sb_export_path(request->server, name) : NULL;
    self->position = position;
}

static sb_status end_file_job(sb_request *request, sb_status status) {
    file_job *self = request->context;
    free(self->name);
    free(self->path);
    free(self);
    return status;
}

static sb_status info(sb_request *request) {
    const sb_server *server = request->server;
    request->durable = 0;
    request->result = json_pack("{s:s, s:s?, s:s?, s:b, s:s?}", "version", SB_VERSION, "address",
                                server->listen_address, "http", server->http_address, "https",
                                server->https, "fingerprint", server->fingerprint);
    return SB_OK;
}

static sb_status health(sb_request *request) {
    request->durable = 0;
    return sb_upkeep_health(request->server, &request->error);
}

static sb_status tell_status(sb_request *request) {
    const sb_server *server = request->server;
    const sb_ledger *ledger = &server->ledger;
    uint64_t connections = 0;
    sb_counts counts = {0};
    for (size_t i = 0; i < ledger->teams.count; i++)
        connections += sb_share_of(server, ledger->teams.items[i])->connections;
    for (size_t i = 0; i < ledger->attempts.count; i++)
        sb_counts_add(&counts, &ledger->attempts.items[i]->counts);
    request->result = json_pack(
        "{s:I, s:I, s:I, s:I, s:I, s:I, s:s?}", "teams", (json_int_t)ledger->teams.count - 1,
        "attempts", (json_int_t)ledger->attempts.count, "connections", (json_int_t)connections,
        "journal_bytes", (json_int_t)(ledger->journal->end - ledger->journal->floor),
        "replay_bytes", (json_int_t)(ledger->journal->end - server->store->saved), "syncs",
        (json_int_t)server->syncs, "trouble",
        health(request) == SB_OK ? NULL : request->error.message);
    sb_counts_write(request->result, &counts);
    return SB_OK;
}

char *sb_export_path(const sb_server *server, const char *name) {
    sb_pathname folder = sb_store_path(server->store, "exports");
    mkdir(folder.text, 0700); /* a failure shows when the file is written */
    return sb_format("%s/%s", folder.text, name);
}

static sb_status check_export_name(sb_request *request, const char *name) {
    if (!*name || *name == '.' || strchr(name, '/'))
        return sb_fail(&request->error, SB_INVALID, "`%s` is not the name of an export", name);
    return SB_OK;
}

static sb_status fail_export(sb_request *request, const char *action) {
    const file_job *self = request->context;
    sb_status outcome = errno == ENOENT ? SB_NOT_FOUND : SB_IO;
    return sb_fail(&request->error, outcome, "cannot %s the export `%s`: %s", action, self->name,
                   strerror(errno));
}

static json_t *to_base64(const uint8_t *bytes, size_t size) {
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    char *text =
        sodium_bin2base64(sb_alloc(room, 1), room, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    json_t *json = json_string_nocheck(text);
    free(text);
    return json;
}

static sb_status read_piece(sb_request *request) {
    file_job *self = request->context;
    sb_bytes own = {0}, *piece = request->attachment ? request->attachment : &own;
    struct stat about;
    sb_vec_reserve(piece, EXPORT_PIECE);
    int file = open(self->path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? -1 : pread(file, piece->items, EXPORT_PIECE, (off_t)self->position);
    sb_status status = SB_OK;
    if (size < 0 || fstat(file, &about) != 0)
        status = fail_export(request, "read");
    else
        request->result = json_pack("{s:I}", "size", (json_int_t)about.st_size);
    piece->count = (size_t)SB_MAX(size, 0);
    if (status == SB_OK && !request->attachment)
        json_object_set_new(request->result, "data", to_base64(own.items, own.count));
    sb_vec_free(&own);
    if (file >= 0)
        close(file);
    return status;
}

static sb_status read_export(sb_request *request) {
    const char *name;
    json_int_t offset = 0;
    int raw = false;
    SB_TRY(sb_call_unpack(request, "{s:s, s?I, s?b !}", "file", &name, "offset", &offset, "raw",
                          &raw));
    SB_TRY(check_export_name(request, name));
    if (raw && !request->attachment)
        return sb_fail(&request->error, SB_INVALID, "`raw` is for TCP; over HTTP, leave it out");
    request->attachment = raw ? request->attachment : NULL;
    start_file_job(request, name, (uint64_t)offset);
    return sb_request_defer(request, read_piece, end_file_job);
}

static sb_status unlink_export(sb_request *request) {
    file_job *self = request->context;
    return unlink(self->path) == 0 ? SB_OK : fail_export(request, "remove");
}

static sb_status remove_export(sb_request *request) {
    const char *name;
    SB_TRY(sb_call_unpack(request, "{s:s !}", "file", &name));
    SB_TRY(check_export_name(request, name));
    start_file_job(request, name, 0);
    return sb_request_defer(request, unlink_export, end_file_job);
}

static sb_status write_backup(sb_request *request) {
    file_job *self = request->context;
    struct stat about;
    SB_TRY(sb_backup_write(request->server->store, self->position, self->path, &request->error));
    if (stat(self->path, &about) == 0)
        request->result =
            json_pack("{s:s, s:I}", "file", self->name, "size", (json_int_t)about.st_size);
    return SB_OK;
}

static sb_status backup(sb_request *request) {
    SB_TRY(sb_call_unpack(request, "{!}"));
    /* The same millisecond can come twice. */
    char *name = sb_format("backup-%" PRIu64 "-%" PRIx64 ".sibyl", sb_now(), sb_random_fresh());
    start_file_job(request, name, request->server->ledger.journal->end);
    free(name);
    return sb_request_defer_in(request, SB_LANE_STORE, write_backup, end_file_job);
}

/* Whether a test may yet be drawn from the attempt's records, or marked. */
static bool awaits_test(const sb_ledger *ledger, const sb_attempt *attempt) {
    return !attempt->ended && attempt == sb_ledger_latest(ledger, attempt->team, attempt->name) &&
           (attempt->locked || !attempt->task.rules.equivalence_budget) &&
           (*attempt->provider || attempt->hosted->listing == SB_LISTED);
}

static sb_status first_needed(sb_request *request, bool all, uint64_t *position) {
    const sb_ledger *ledger = &request->server->ledger;
    *position = ledger->journal->end;
    for (const sb_extension *each = request->server->extensions; each->name; each++)
        if (!all && each->check_prune)
            SB_TRY(each->check_prune(each->state, &request->error));
    for (size_t i = 0; i < ledger->attempts.count; i++)
        if (awaits_test(ledger, ledger->attempts.items[i]))
            *position = SB_MIN(*position, ledger->attempts.items[i]->first);
    return SB_OK;
}

/* The store's lane has saved the checkpoint by now, and changes nothing while this runs. */
static sb_status release_space(sb_request *request) {
    file_job *self = request->context;
    const sb_store *store = request->server->store;
    self->position = SB_MAX(SB_MIN(self->position, store->saved), store->journal.floor);
    return sb_journal_release(&store->journal, self->position, &request->error);
}

static sb_status pruned(sb_request *request, sb_status status) {
    const file_job *self = request->context;
    sb_journal *journal = request->server->ledger.journal;
    if (status == SB_OK) {
        request->result =
            json_pack("{s:I, s:I}", "freed_bytes", (json_int_t)(self->position - journal->floor),
                      "journal_bytes", (json_int_t)(journal->end - self->position));
        journal->floor = self->position;
        sb_ledger_recount_space(&request->server->ledger);
    }
    return end_file_job(request, status);
}

static sb_status prune(sb_request *request) {
    int all = false;
    uint64_t position;
    SB_TRY(sb_call_unpack(request, "{s?b !}", "all", &all));
    SB_TRY(first_needed(request, all, &position));
    sb_upkeep_save(request->server);
    start_file_job(request, NULL, position);
    return sb_request_defer_in(request, SB_LANE_STORE, release_space, pruned);
}

const sb_call sb_data_calls[] = {
    /* Call (): `version`, `address`, `http`, `https`, `fingerprint`. */
    {"server.info", SB_TEAM, info, .read_only = true},
    /* Call (): `{}`, or an error that says what is wrong with the data folder. */
    {"server.health", SB_ANYONE, health, .read_only = true},
    /* Call (): totals of teams, attempts, connections, queries, cost, bytes and syncs. */
    {"server.status", SB_ORGANISER, tell_status, .read_only = true},
    /* Call (): writes a backup on the server, and gives its `file` and `size`. */
    {"backup", SB_ORGANISER, backup},
    /* Call (file, [offset], [raw]): a piece of a backup or an export, as base64 `data`. Over TCP,
     * `raw` puts it in `Result.data`. */
    {"export.read", SB_ORGANISER, read_export, .read_only = true},
    /* Call (file): deletes a backup or an export from the server. */
    {"export.remove", SB_ORGANISER, remove_export},
    /* Call ([all]): prunes the journal: `freed_bytes`, `journal_bytes`. */
    {"journal.prune", SB_ORGANISER, prune},
    {0},
};
