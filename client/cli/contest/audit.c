/* `sibyl audit`: checks a contest's archive, with no server. */
#include "client/cli/contest/show.h"
#include "client/cli/output.h"
#include "client/contest/archive.h"
#include "client/remote/folders.h"
#include "client/remote/witness.h"

#include <strings.h>
#include <unistd.h>

static const sb_option options[] = {
    {"commitment", "HEX", "the commitment that was published at the start"},
    {"secret", "HEX", "the secret that was revealed at the close"},
    {"seal", "HEX", "the seal that was published with the archive"},
    {"chain", "HEX", "the chain as `sibyl contest show` gave it at any time"},
    {"receipts", "FILE", "receipts to check, in place of those that this machine has kept"},
    {0},
};

static void compare_published(const sb_args *args, const json_t *summary, sb_findings *findings) {
    for (const sb_option *option = options; option->name; option++) {
        const char *published = sb_args_text(args, option->name);
        const char *found = sb_json_text(summary, option->name);
        if (published && found && strcasecmp(published, found) != 0)
            sb_findings_add(findings, "the archive's %s is %s, not the published %s", option->name,
                            found, published);
    }
}

static void check_link(const char *published, sb_audit *audit) {
    if (published && sb_chain_find(&audit->contest.chain, published) == SIZE_MAX)
        sb_findings_add(&audit->findings,
                        "the archive's rulings never led to the published chain %s", published);
}

static json_int_t count_teams(const sb_names *names) {
    json_int_t count = 0;
    for (uint32_t i = 0; i < names->count; i++)
        count += *sb_names_at(names, i) != *SB_ABSENT;
    return count;
}

static json_t *summarise(const sb_audit *audit, const sb_hex *seal) {
    const sb_contest *contest = &audit->contest;
    bool loaded = sb_contest_loaded(contest);
    return json_pack(
        "{ss? ss? ss? ss sI so sI sI sI}", "contest", contest->definition.name, "commitment",
        loaded ? sb_commitment(&contest->chain, &contest->secret).text : NULL, "secret",
        loaded ? sb_key_to_hex(&contest->secret).text : NULL, "seal", seal->text, "teams",
        count_teams(&audit->teams), "entered_unranked", sb_audit_unranked(audit), "attempts",
        (json_int_t)audit->replays.count, "membership", (json_int_t)audit->counts.membership,
        "equivalence", (json_int_t)audit->counts.equivalence);
}

static void add_detail(json_t *summary, const sb_audit *audit) {
    const json_t *sentences = audit->findings.sentences;
    json_t *tables = json_array();
    sb_scorebook book = sb_audit_scorebook(audit);
    for (uint32_t phase = 0; phase < audit->contest.definition.phases.count; phase++)
        json_array_append_new(tables, sb_standings(&audit->contest, &book, phase, SB_NEVER));
    sb_scorebook_free(&book);
    json_object_update_new(summary, json_pack("{sb so so}", "agrees", !sentences, "mismatches",
                                              sentences ? json_deep_copy(sentences) : json_array(),
                                              "standings", tables));
}

static json_t *or_empty(json_t *rows) {
    return rows ? json_incref(rows) : json_array();
}

/* What is no mismatch, but must not pass unseen. */
static void show_remarks(const sb_audit *audit) {
    size_t i, k;
    json_t *row, *change;
    json_array_foreach(audit->amendments, i, row) {
        sb_note("amended at %s: %s", sb_json_text(row, "time"), sb_json_text(row, "reason"));
        json_array_foreach(json_object_get(row, "changes"), k, change)
            sb_note("  %s", json_string_value(change));
    }
    json_array_foreach(audit->receipts.unseen, i, row) sb_note(
        "team `%s`, task `%s`, attempt %lld: %lld of its %lld requests were seen by no run "
        "that kept one of these receipts",
        sb_json_text(row, "team"), sb_json_text(row, "task"), sb_json_integer(row, "attempt"),
        sb_json_integer(row, "unseen"), sb_json_integer(row, "requests"));
    if (sb_contest_loaded(&audit->contest) && !audit->contest.chain.links.count)
        sb_note("This contest was loaded before Sibyl 0.3.0. Its commitment covers the secret, but "
                "not the file, its models or the rulings.");
}

static sb_status report(const sb_args *args, sb_audit *audit, const sb_hex *seal, sb_error *error) {
    json_t *summary = summarise(audit, seal);
    sb_json_set_count(summary, "receipts", audit->receipts.all.count);
    compare_published(args, summary, &audit->findings);
    check_link(sb_args_text(args, "chain"), audit);
    if (sb_args_flag(args, "json")) {
        add_detail(summary, audit);
        json_object_set_new(summary, "amendments", or_empty(audit->amendments));
        json_object_set_new(summary, "unseen", or_empty(audit->receipts.unseen));
        sb_print_json(json_incref(summary));
    } else {
        sb_print_fields(summary);
    }
    json_decref(summary);
    show_remarks(audit);
    SB_TRY(sb_show_findings(&audit->findings, error));
    sb_note("Every target, budget, answer, count, score and place agrees with the secret.");
    if (!sb_args_flag(args, "commitment"))
        sb_note("Check that the commitment above is the one that was published at the start.");
    return SB_OK;
}

/* The published commitment names the kept file, since a forged archive would state another. */
static sb_status read_receipts(const sb_args *args, sb_receipts *receipts, sb_error *error) {
    if (sb_args_text(args, "receipts"))
        return sb_receipts_read(receipts, sb_args_text(args, "receipts"), error);
    const char *published = sb_args_text(args, "commitment");
    sb_key key;
    sb_hex commitment = published && sb_key_from_hex(published, &key)
                            ? sb_key_to_hex(&key)
                            : sb_archive_stated_commitment(args->words[0]);
    char *folder = sb_user_path(SB_STATE_FOLDER, SB_RECEIPTS_FOLDER);
    char *path = folder ? sb_receipts_path(folder, commitment.text) : NULL;
    sb_status status =
        path && access(path, F_OK) == 0 ? sb_receipts_read(receipts, path, error) : SB_OK;
    free(path);
    free(folder);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_audit audit = {0};
    sb_hex seal;
    sb_status status = read_receipts(args, &audit.receipts, error);
    if (status == SB_OK)
        status = sb_archive_audit(args->words[0], &audit, &seal, error);
    if (status == SB_OK)
        status = report(args, &audit, &seal, error);
    sb_audit_free(&audit);
    return status;
}

const sb_command sb_command_audit = {
    .name = "audit",
    .arguments = "FOLDER",
    .summary = "Recompute a contest from its archive, and name any mismatch",
    .details =
        "It needs no server. It also checks the receipts that this machine has kept for the\n"
        "contest. It exits with 1 if anything disagrees.",
    .examples = "sibyl audit results --commitment 9f86d081...",
    .options = {options},
    .run = run,
};
