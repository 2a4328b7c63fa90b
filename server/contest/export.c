/* The contest's record, fit to publish: a journal of its own that holds the teams' names, the
 * contest's events and the teams' attempts, and no token, address or other target. */
#include "common/base/file.h"
#include "common/record/framing.h"
#include "server/contest/contest.h"
#include "server/play/calls/shared.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    sb_reader reader;
    sb_bytes keeps_attempt, keeps_target; /* flags by id */
    size_t events;                        /* still to be met */
    sb_names teams;
    sb_bytes ranked;
    json_t *reply;
    char *path;

    FILE *file;
    uint64_t end;
    SB_VEC(uint64_t) last; /* by attempt: the position of its latest record in the copy */
    sb_bytes framed;
} copy;

static void put(copy *job, const sb_record *record) {
    sb_framing_record(record, job->end, &job->framed);
    job->end += fwrite(job->framed.items, 1, job->framed.count, job->file);
}

static void put_teams(copy *job) {
    json_t *none = json_object();
    for (uint32_t i = 0; i < job->teams.count; i++)
        put(job, &(sb_record){.type = SB_RECORD_TEAM,
                              .id = i + 1,
                              .team = {.name = (char *)sb_names_at(&job->teams, i),
                                       .ranked = job->ranked.items[i],
                                       .details = none}});
    json_decref(none);
}

static bool flagged(const sb_bytes *flags, uint32_t id) {
    return id < flags->count && flags->items[id];
}

static void put_if_kept(copy *job, sb_record *record) {
    if (record->type >= SB_RECORD_OPENING && flagged(&job->keeps_attempt, record->id)) {
        record->previous = job->last.items[record->id];
        job->last.items[record->id] = job->end;
        put(job, record);
    } else if (record->type == SB_RECORD_NOTE && !strcmp(record->note.kind, SB_CONTEST)) {
        job->events--;
        put(job, record);
    } else if (record->type == SB_RECORD_TARGET && flagged(&job->keeps_target, record->id)) {
        put(job, record);
    }
}

static sb_status put_all(copy *job, sb_error *error) {
    uint8_t header[SB_JOURNAL_HEADER];
    sb_framing_header(SB_JOURNAL_HEADER, header);
    job->end = fwrite(header, 1, sizeof header, job->file);
    put_teams(job);
    while (!sb_reader_done(&job->reader) && !ferror(job->file)) {
        sb_record record;
        SB_TRY(sb_reader_next(&job->reader, &record, error));
        put_if_kept(job, &record);
        sb_record_free(&record);
    }
    if (job->events && !ferror(job->file))
        return sb_fail(
            error, SB_CONFLICT,
            "the journal was pruned after the contest began, so its record is not whole");
    return SB_OK;
}

static sb_status write_copy(sb_request *request) {
    copy *job = request->context;
    job->file = fopen(job->path, "wbxe");
    sb_status status = job->file ? put_all(job, &request->error) : SB_OK;
    bool written = job->file && !ferror(job->file);
    written = job->file && fclose(job->file) == 0 && written;
    if (!written && status == SB_OK)
        status = sb_file_fail(&request->error, "write", job->path);
    if (status != SB_OK)
        unlink(job->path);
    return status;
}

static sb_status finish(sb_request *request, sb_status status) {
    copy *job = request->context;
    sb_json_set_count(job->reply, "size", job->end);
    request->result = job->reply;
    sb_reader_free(&job->reader);
    sb_vec_free(&job->keeps_attempt);
    sb_vec_free(&job->keeps_target);
    sb_names_free(&job->teams);
    sb_vec_free(&job->ranked);
    sb_vec_free(&job->last);
    sb_vec_free(&job->framed);
    free(job->path);
    free(job);
    return status;
}

/* A worker may not read the ledger, so what it needs is noted first. */
static void choose_records(const sb_server *server, copy *job) {
    const sb_ledger *ledger = &server->ledger;
    sb_vec_resize(&job->keeps_attempt, ledger->attempts.count + 1);
    sb_vec_resize(&job->last, ledger->attempts.count + 1);
    sb_vec_resize(&job->keeps_target, ledger->targets.count + 1);
    for (size_t i = 0; i < ledger->attempts.count; i++) {
        const sb_attempt *attempt = ledger->attempts.items[i];
        if (sb_is_contest_attempt(attempt))
            job->keeps_attempt.items[attempt->id] = job->keeps_target.items[attempt->hosted->id] =
                true;
    }
    for (size_t i = 0; i < ledger->notes.count; i++)
        job->events += !strcmp(ledger->notes.items[i]->is.kind, SB_CONTEST);
    for (size_t id = 1; id < ledger->teams.count; id++) {
        const sb_team *team = ledger->teams.items[id];
        char *absent = sb_format(SB_ABSENT "%zu", id);
        sb_names_add(&job->teams, sb_team_is_confined(server, team) ? absent : team->is.name);
        sb_vec_push(&job->ranked, team->is.ranked);
        free(absent);
    }
}

static sb_status export_record(sb_request *request) {
    const sb_contest_host *host = sb_contest_host_of(request->server);
    const sb_ledger *ledger = &request->server->ledger;
    sb_reader reader;
    SB_TRY(sb_contest_expect(&host->contest, &request->error));
    SB_TRY(
        sb_reader_open(&reader, ledger->journal->file, 0, ledger->journal->end, &request->error));

    copy *job = request->context = sb_alloc(1, sizeof *job);
    char *name = sb_format("record-%016" PRIx64, sb_random_fresh());
    sb_scorebook book = sb_contest_host_scorebook(host);
    job->reader = reader;
    job->path = sb_export_path(request->server, name);
    job->reply = json_pack("{ss so}", "file", name, "results",
                           sb_results(&host->contest, &book, (sb_moment)sb_now()));
    choose_records(request->server, job);
    sb_scorebook_free(&book);
    free(name);
    return sb_request_defer(request, write_copy, finish);
}

const sb_call sb_archive_calls[] = {
    /* Call (): writes the contest's record on the server, and gives its `file` and `size`. */
    {"contest.export", SB_ORGANISER, export_record},
    {0},
};
