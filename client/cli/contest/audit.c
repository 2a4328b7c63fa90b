#include "client/cli/contest/show.h"
#include "client/cli/output.h"
#include "client/contest/archive.h"

#include <strings.h>

static const sb_option options[] = {
    {"commitment", "HEX", "the commitment that was published at the start"},
    {"secret", "HEX", "the secret that was revealed at the close"},
    {"seal", "HEX", "the seal that was published with the archive"},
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

static json_int_t count_teams(const sb_names *names) {
    json_int_t count = 0;
    for (uint32_t i = 0; i < names->count; i++)
        count += *sb_names_at(names, i) != *SB_ABSENT;
    return count;
}

static json_t *summarise(const sb_audit *audit, const sb_hex *seal) {
    const sb_contest *contest = &audit->contest;
    bool loaded = sb_contest_loaded(contest);
    return json_pack("{ss? ss? ss? ss sI so sI sI sI}", "contest", contest->definition.name,
                     "commitment", loaded ? sb_commitment(&contest->secret).text : NULL, "secret",
                     loaded ? sb_key_to_hex(&contest->secret).text : NULL, "seal", seal->text,
                     "teams", count_teams(&audit->teams), "entered_unranked",
                     sb_audit_unranked(audit), "attempts", (json_int_t)audit->replays.count,
                     "membership", (json_int_t)audit->counts.membership, "equivalence",
                     (json_int_t)audit->counts.equivalence);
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

static sb_status report(const sb_args *args, sb_audit *audit, const sb_hex *seal, sb_error *error) {
    json_t *summary = summarise(audit, seal);
    compare_published(args, summary, &audit->findings);
    if (sb_args_flag(args, "json")) {
        add_detail(summary, audit);
        sb_print_json(json_incref(summary));
    } else {
        sb_print_fields(summary);
    }
    json_decref(summary);
    SB_TRY(sb_show_findings(&audit->findings, error));
    sb_note("Every target, budget, answer, count, score and place agrees with the secret.");
    if (!sb_args_flag(args, "commitment"))
        sb_note("Check that the commitment above is the one that was published at the start.");
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_audit audit = {0};
    sb_hex seal;
    sb_status status = sb_archive_audit(args->words[0], &audit, &seal, error);
    if (status == SB_OK)
        status = report(args, &audit, &seal, error);
    sb_audit_free(&audit);
    return status;
}

const sb_command sb_command_audit = {
    .name = "audit",
    .arguments = "FOLDER",
    .least = 1,
    .most = 1,
    .summary = "Recompute a contest from its archive, and name any mismatch",
    .details = "It needs no server. It exits with 1 if anything disagrees.",
    .examples = "sibyl audit results --commitment 9f86d081...",
    .options = {options},
    .run = run,
};
