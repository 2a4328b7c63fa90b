/* Keeps the contest in step with the ledger: its events are notes, and its results are attempts. */
#include "server/contest/host.h"

#include "server/store/store.h"

#include <unistd.h>

bool sb_is_contest_attempt(const sb_attempt *attempt) {
    return !strcmp(attempt->provider, SB_CONTEST) && !attempt->team->is.organiser;
}

/* The signing key is a note of its own kind, so that a backup has it and an archive does not. */
static const char key_note[] = "signing key";

static const char *stored_seed(const sb_contest_host *host) {
    return sb_json_text(sb_ledger_find_note(&host->server->ledger, key_note, SB_CONTEST), "seed");
}

static void recall_key(sb_contest_host *host) {
    sb_key seed;
    if (stored_seed(host) && sb_key_from_hex(stored_seed(host), &seed))
        host->signer = sb_signer_from(&seed);
}

sb_status sb_contest_make_key(sb_contest_host *host, sb_error *error) {
    if (stored_seed(host) || sb_contest_loaded(&host->contest))
        return SB_OK;
    sb_key seed = sb_key_fresh();
    json_t *note = json_pack("{ss}", "seed", sb_key_to_hex(&seed).text);
    SB_TRY(sb_ledger_note(&host->server->ledger, key_note, SB_CONTEST, note, error));
    recall_key(host);
    return SB_OK;
}

bool sb_contest_gives_receipts(void *state, const sb_attempt *attempt) {
    const sb_contest_host *host = state;
    return host->contest.chain.links.count && sb_is_contest_attempt(attempt);
}

static sb_status replay_notes(sb_contest_host *host, sb_error *error) {
    const sb_ledger *ledger = &host->server->ledger;
    sb_contest *contest = &host->contest;
    sb_contest_free(contest);
    for (size_t i = 0; i < ledger->notes.count; i++)
        if (!strcmp(ledger->notes.items[i]->is.kind, SB_CONTEST))
            SB_TRY(sb_contest_apply(contest, ledger->notes.items[i]->is.value, error));
    for (size_t i = 0; i < ledger->attempts.count; i++) {
        const char *task = ledger->attempts.items[i]->name;
        uint32_t slot = sb_names_find(&contest->definition.slot_names, task);
        if (slot != SB_NONE)
            contest->played.items[slot] = true;
    }
    return SB_OK;
}

sb_status sb_contest_host_record(sb_contest_host *host, json_t *event, sb_error *error) {
    sb_json_set_count(event, "time", sb_now());
    const sb_chain *chain = &host->contest.chain;
    size_t links = chain->links.count;
    sb_status status = sb_contest_apply(&host->contest, event, error);
    if (chain->links.count > links)
        json_object_set_new(
            event, "signature",
            sb_sign(&host->signer, &sb_vec_last(&chain->links).digest, sizeof(sb_key)));
    if (status == SB_OK) {
        sb_error unused;
        status = sb_ledger_note(&host->server->ledger, SB_CONTEST, NULL, json_incref(event), error);
        if (status != SB_OK) /* undone by going over the notes, which have all applied before */
            replay_notes(host, &unused);
    }
    json_decref(event);
    return status;
}

sb_status sb_contest_host_reserve_targets(sb_contest_host *host, sb_error *error) {
    sb_ledger *ledger = &host->server->ledger;
    const sb_cells *cells = &host->contest.definition.cells;
    for (size_t i = 0; i < cells->count; i++) {
        const char *name = sb_hosted_name(cells->items[i].source);
        sb_hosted *hosted = name ? sb_ledger_target(ledger, name) : NULL;
        if (hosted && hosted->listing == SB_LISTED)
            SB_TRY(sb_ledger_list_target(ledger, hosted, SB_UNLISTED, error));
    }
    return SB_OK;
}

static size_t most_cells(const sb_definition *definition) {
    size_t most = 0;
    for (size_t i = 0; i < definition->phases.count; i++)
        most = SB_MAX(most, definition->phases.items[i].cells.count);
    return most;
}

sb_status sb_contest_check_size(const sb_contest_host *host, const sb_definition *definition,
                                size_t newcomers, sb_error *error) {
    const sb_ledger *ledger = &host->server->ledger;
    size_t teams = 0;
    for (size_t id = 1; id < ledger->teams.count; id++)
        teams += !sb_team_is_confined(host->server, ledger->teams.items[id]);
    size_t held = teams * most_cells(&host->contest.definition);
    teams += newcomers;
    for (size_t i = 0; i < definition->phases.count; i++) {
        const sb_phase *phase = &definition->phases.items[i];
        if (teams * phase->cells.count > SB_MAX(held, (size_t)SB_MAX_STANDINGS))
            return sb_fail(error, SB_LIMIT,
                           "%zu teams times the %zu cells of the phase `%s` are over the limit of "
                           "%d scores in its standings",
                           teams, phase->cells.count, phase->name, SB_MAX_STANDINGS);
    }
    return SB_OK;
}

static sb_result result_of(const sb_contest *contest, const sb_attempt *attempt) {
    return (sb_result){
        .entrant = attempt->team->id - 1,
        .slot = sb_names_find(&contest->definition.slot_names, attempt->name),
        .task = attempt->name,
        .number = attempt->number,
        .opened = (sb_moment)attempt->opened,
        .ended = (sb_moment)attempt->ended,
        .budget = attempt->task.rules.budget,
        .cost_budget = attempt->task.rules.cost_budget,
        .counts = attempt->counts,
        .exact = attempt->exact,
        .submitted = attempt->submitted,
        .right = attempt->right,
        .total = attempt->total,
    };
}

sb_scorebook sb_contest_host_scorebook(const sb_contest_host *host) {
    const sb_ledger *ledger = &host->server->ledger;
    sb_scorebook book = {0};
    for (size_t id = 1; id < ledger->teams.count; id++) {
        const sb_team *team = ledger->teams.items[id];
        sb_vec_push(
            &book.entrants,
            (sb_entrant){sb_team_is_confined(host->server, team) ? SB_ABSENT : team->is.name,
                         team->is.ranked});
    }
    for (size_t i = 0; i < ledger->attempts.count; i++)
        if (sb_is_contest_attempt(ledger->attempts.items[i]))
            sb_vec_push(&book.results, result_of(&host->contest, ledger->attempts.items[i]));
    return book;
}

void sb_contest_stop(void *state) {
    sb_contest_host *host = state;
    for (size_t i = 0; i < SB_MAX_PHASES; i++) {
        json_decref(host->standings[i].json);
        json_decref(host->progress[i].json);
    }
    sb_contest_free(&host->contest);
}

static sb_status rule_on_restore(sb_contest_host *host, sb_error *error) {
    sb_server *server = host->server;
    int folder = server->store->folder;
    if (faccessat(folder, SB_RESTORED_FILE, F_OK, 0) != 0)
        return SB_OK;
    if (sb_contest_loaded(&host->contest)) {
        SB_TRY(sb_contest_host_record(host, json_pack("{ss}", "event", "restore"), error));
        SB_TRY(sb_journal_sync(server->ledger.journal, error));
    }
    if (host->contest.paused)
        sb_server_warn(server,
                       "the restored contest is paused: revoke tokens and make rulings again "
                       "that followed the backup, then run `sibyl contest resume`");
    unlinkat(folder, SB_RESTORED_FILE, 0);
    return SB_OK;
}

sb_status sb_contest_start(void *state, sb_server *server, sb_error *error) {
    sb_contest_host *host = state;
    host->server = server;
    recall_key(host);
    sb_status status = replay_notes(host, error);
    if (status == SB_OK) /* a crash may have come between a load and this */
        status = sb_contest_host_reserve_targets(host, error);
    if (status == SB_OK)
        status = rule_on_restore(host, error);
    if (status != SB_OK)
        sb_error_locate(error, "cannot restore the contest");
    return status;
}
