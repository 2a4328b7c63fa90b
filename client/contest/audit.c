/* Replays a contest's record, and compares the results with those that were claimed. */
#include "client/contest/audit.h"

#include "common/base/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    /* Milliseconds by which a request that was admitted in time may be recorded late, having waited
     * for a worker. */
    GRACE = 10 * 60 * 1000
};

/* One mismatch leads to others, so each attempt has only its first reported. */
static void report(sb_audit *audit, sb_replay *replay, const sb_error *mismatch) {
    const sb_result *result = &replay->result;
    if (!replay->faulty)
        sb_findings_add(&audit->findings, "team `%s`, task `%s`, attempt %u: %s",
                        sb_names_at(&audit->teams, result->entrant), result->task, result->number,
                        mismatch->message);
    replay->faulty = true;
}

static sb_status find_team_task(const sb_audit *audit, const sb_result *result,
                                sb_team_task *team_task, sb_error *error) {
    const char *team = sb_names_at(&audit->teams, result->entrant);
    if (!sb_contest_find(&audit->contest, team, result->task, team_task))
        return sb_fail(error, SB_INVALID, "the contest has no such task");
    return SB_OK;
}

static void check_time(sb_audit *audit, sb_replay *replay, sb_moment time) {
    sb_team_task team_task;
    sb_error mismatch;
    if (find_team_task(audit, &replay->result, &team_task, &mismatch) == SB_OK &&
        sb_contest_admit(&audit->contest, &team_task, time, GRACE, &mismatch) == SB_OK)
        return;
    sb_error_locate(&mismatch, "it was played at %s", sb_moment_format(time).text);
    report(audit, replay, &mismatch);
}

static sb_status derive_target(sb_audit *audit, sb_replay *replay, sb_error *error) {
    sb_result *result = &replay->result;
    sb_team_task team_task;
    sb_target_spec spec;
    SB_TRY(find_team_task(audit, result, &team_task, error));
    SB_TRY(sb_contest_specify_target(&audit->contest, sb_names_at(&audit->teams, result->entrant),
                                     &team_task, result->number, &spec, error));
    replay->key = spec.key;
    sb_status status = sb_target_spec_make(&spec, NULL, &replay->target, error);
    sb_target_spec_free(&spec);
    return status;
}

static sb_status compare_targets(const sb_replay *replay, const sb_target_record *recorded,
                                 sb_error *error) {
    const sb_rules *rules = &replay->target->task.rules, *played = &recorded->task.rules;
    if (!sb_machine_identical(&replay->target->machine, &recorded->machine) ||
        memcmp(&replay->key, &recorded->key, sizeof replay->key) != 0)
        return sb_fail(error, SB_INVALID, "its target is not the one that the secret gives");
    if (rules->budget != played->budget)
        return sb_fail(error, SB_INVALID, "its budget was %" PRIu64 ", but the rules give %" PRIu64,
                       played->budget, rules->budget);
    if (!sb_rules_equal(rules, played))
        return sb_fail(error, SB_INVALID, "its rules are not those of the contest file");
    return SB_OK;
}

/* Uses up the recorded target. */
static sb_status check_target(sb_audit *audit, const sb_replay *replay, uint32_t id,
                              sb_error *error) {
    for (size_t i = audit->targets.count; i--;) {
        sb_record record = audit->targets.items[i];
        if (record.id != id)
            continue;
        audit->targets.items[i] = sb_vec_last(&audit->targets);
        audit->targets.count--;
        sb_status status = compare_targets(replay, &record.target, error);
        sb_record_free(&record);
        return status;
    }
    return sb_fail(error, SB_INVALID, "its target was not recorded");
}

/* Abandons the team's attempt before it at this task, and gives the new one's number. */
static uint32_t supersede(sb_audit *audit, const sb_record *record) {
    uint32_t task = sb_names_add(&audit->tasks, record->opening.task), number = 1;
    uint32_t *latest = sb_map_at(&audit->latest, sb_pair(record->opening.team, task));
    if (*latest != SB_NONE) {
        sb_replay_end(&audit->replays.items[*latest], (sb_moment)record->time);
        number += audit->replays.items[*latest].result.number;
    }
    *latest = (uint32_t)audit->replays.count;
    return number;
}

static sb_status take_opening(sb_audit *audit, const sb_record *record, sb_error *error) {
    const sb_opening_record *opening = &record->opening;
    if (!opening->team || opening->team > audit->teams.count)
        return sb_fail(error, SB_INVALID, "an attempt belongs to no team");
    sb_result result = {.entrant = opening->team - 1,
                        .task = sb_strdup(opening->task),
                        .number = supersede(audit, record),
                        .opened = (sb_moment)record->time};
    *sb_map_at(&audit->replay_by_id, record->id) = (uint32_t)audit->replays.count;
    sb_vec_push(&audit->replays, (sb_replay){.result = result});
    sb_vec_push(
        &audit->watches,
        sb_receipts_watch(&audit->receipts, sb_names_at(&audit->teams, result.entrant), &result));
    sb_replay *replay = &sb_vec_last(&audit->replays);
    sb_error mismatch;
    if (derive_target(audit, replay, &mismatch) != SB_OK) {
        report(audit, replay, &mismatch);
        sb_replay_end(replay, result.opened);
        return SB_OK;
    }
    replay->result.budget = replay->target->task.rules.budget;
    replay->result.cost_budget = replay->target->task.rules.cost_budget;
    sb_replay_start_session(replay, opening->session);
    if (check_target(audit, replay, opening->target, &mismatch) != SB_OK)
        report(audit, replay, &mismatch);
    check_time(audit, replay, result.opened);
    return SB_OK;
}

static sb_status take_play(sb_audit *audit, const sb_record *record, const sb_reader *reader,
                           uint64_t position, sb_error *error) {
    uint32_t place = sb_map_get(&audit->replay_by_id, record->id);
    if (place == SB_NONE)
        return sb_fail(error, SB_INVALID, "a query belongs to no attempt");
    sb_replay *replay = &audit->replays.items[place];
    sb_error mismatch;
    if (record->type != SB_RECORD_SESSION && record->type != SB_RECORD_AMENDMENT)
        check_time(audit, replay, (sb_moment)record->time);
    if (sb_replay_take(replay, record, reader, position, &mismatch) != SB_OK)
        report(audit, replay, &mismatch);
    sb_receipts_follow(&audit->receipts, &audit->watches.items[place], record,
                       &replay->result.counts);
    return SB_OK;
}

/* An amendment's reason is only the organiser's word for what it did. */
static void list_amendment(sb_audit *audit, const json_t *event, json_t *before) {
    sb_findings changes = {.sentences = json_array(), .of_changes = true};
    sb_findings_compare(&changes, "file", before, audit->contest.definition.json);
    if (changes.count > SB_MAX_FINDINGS)
        json_array_append_new(changes.sentences, json_sprintf("and %" PRIu64 " more changes",
                                                              changes.count - SB_MAX_FINDINGS));
    if (!audit->amendments)
        audit->amendments = json_array();
    json_array_append_new(audit->amendments,
                          json_pack("{so ss so}", "time",
                                    sb_moment_to_json(sb_json_integer(event, "time")), "reason",
                                    sb_json_text(event, "reason"), "changes", changes.sentences));
}

/* Each link depends on all before it, so only the first bad signature is reported. */
static void check_signature(sb_audit *audit, const json_t *event) {
    const sb_chain *chain = &audit->contest.chain;
    const sb_chain_link *link = &sb_vec_last(&chain->links);
    if (audit->chain_broken || sb_is_signed(&chain->key, &link->digest, sizeof link->digest,
                                            json_object_get(event, "signature")))
        return;
    audit->chain_broken = true;
    sb_findings_add(&audit->findings,
                    "the `%s` of %s does not match its signature: it was changed or added, or a "
                    "ruling before it was taken out",
                    sb_json_text(event, "event"), sb_moment_format(link->time).text);
}

static sb_status take_event(sb_audit *audit, const json_t *event, sb_error *error) {
    size_t links = audit->contest.chain.links.count;
    json_t *before = json_incref(audit->contest.definition.json);
    sb_status status = sb_contest_apply(&audit->contest, event, error);
    if (before && before != audit->contest.definition.json)
        list_amendment(audit, event, before);
    json_decref(before);
    if (audit->contest.chain.links.count > links)
        check_signature(audit, event);
    return status;
}

static void check_receipts(sb_audit *audit) {
    for (size_t i = 0; i < audit->replays.count; i++) {
        const sb_result *result = &audit->replays.items[i].result;
        sb_receipts_settle(&audit->receipts, &audit->watches.items[i],
                           sb_names_at(&audit->teams, result->entrant), result, &audit->findings);
    }
    sb_receipts_conclude(&audit->receipts, &audit->contest, &audit->findings);
}

/* It may take over the record, leaving it zeroed. */
static sb_status take(sb_audit *audit, sb_record *record, const sb_reader *reader,
                      uint64_t position, sb_error *error) {
    switch (record->type) {
    case SB_RECORD_TEAM:
        sb_vec_push(&audit->ranked, record->team.ranked);
        sb_names_add(&audit->teams, record->team.name);
        if (record->id != audit->teams.count || audit->ranked.count != audit->teams.count)
            return sb_fail(error, SB_INVALID, "the team `%s` is out of place", record->team.name);
        return SB_OK;
    case SB_RECORD_TARGET:
        sb_vec_push(&audit->targets, *record);
        *record = (sb_record){0};
        return SB_OK;
    case SB_RECORD_LISTING:
        return sb_fail(error, SB_INVALID, "this is a server's journal, not a contest's record");
    case SB_RECORD_NOTE:
        return take_event(audit, record->note.value, error);
    case SB_RECORD_OPENING:
        return take_opening(audit, record, error);
    default:
        return take_play(audit, record, reader, position, error);
    }
}

/* The record gives each team as it ended up, so its last ruling, if it has one, must agree. */
static void check_ranks(sb_audit *audit) {
    const json_t *rulings = audit->contest.rulings;
    sb_vec_resize(&audit->ruled, audit->teams.count);
    for (size_t i = json_array_size(rulings); i--;) {
        const json_t *ruling = json_array_get(rulings, i);
        const char *event = sb_json_text(ruling, "event"), *name = sb_json_text(ruling, "team");
        bool ranked = !strcmp(event, "rank");
        uint32_t team = name ? sb_names_find(&audit->teams, name) : SB_NONE;
        if ((!ranked && strcmp(event, "unrank") != 0) || team == SB_NONE ||
            audit->ruled.items[team])
            continue;
        audit->ruled.items[team] = true;
        if (ranked != audit->ranked.items[team])
            sb_findings_add(&audit->findings, "team `%s` is %s, but the last ruling was to %s it",
                            name, ranked ? "unranked" : "ranked", event);
    }
}

static sb_status take_all(sb_audit *audit, sb_reader *reader, sb_error *error) {
    while (!sb_reader_done(reader)) {
        uint64_t position = reader->position;
        sb_record record;
        SB_TRY(sb_reader_next(reader, &record, error));
        sb_status status = take(audit, &record, reader, position, error);
        sb_record_free(&record);
        if (status != SB_OK) {
            sb_error_locate(error, "byte %" PRIu64, position);
            return status;
        }
    }
    if (!sb_contest_loaded(&audit->contest))
        return sb_fail(error, SB_INVALID, "it holds no contest");
    check_ranks(audit);
    check_receipts(audit);
    return SB_OK;
}

sb_status sb_audit_record(sb_audit *audit, const char *path, sb_error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return sb_file_fail(error, "read", path);
    sb_reader reader;
    off_t size = lseek(file, 0, SEEK_END);
    sb_status status = sb_reader_open(&reader, file, 0, (uint64_t)SB_MAX(size, 0), error);
    if (status == SB_OK)
        status = take_all(audit, &reader, error);
    if (status != SB_OK)
        sb_error_locate(error, "%s", path);
    sb_reader_free(&reader);
    close(file);
    for (size_t i = 0; i < audit->replays.count; i++) {
        sb_counts_add(&audit->counts, &audit->replays.items[i].result.counts);
    }
    return status;
}

sb_scorebook sb_audit_scorebook(const sb_audit *audit) {
    sb_scorebook book = {0};
    for (uint32_t i = 0; i < audit->teams.count; i++)
        sb_vec_push(&book.entrants,
                    (sb_entrant){sb_names_at(&audit->teams, i), audit->ranked.items[i]});
    for (size_t i = 0; i < audit->replays.count; i++) {
        sb_result result = audit->replays.items[i].result;
        result.slot = sb_names_find(&audit->contest.definition.slot_names, result.task);
        sb_vec_push(&book.results, result);
    }
    return book;
}

json_t *sb_audit_unranked(const sb_audit *audit) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < audit->ruled.count; i++) {
        const char *name = sb_names_at(&audit->teams, i);
        if (!audit->ranked.items[i] && !audit->ruled.items[i] && *name != *SB_ABSENT)
            json_array_append_new(names, json_string(name));
    }
    return names;
}

bool sb_archive_has_key(const json_t *results, const char *key) {
    static const char *const since_format_2[] = {"edition",         "cost",          "cost_budget",
                                                 "counterexamples", "prefix_labels", NULL};
    return sb_find_string(since_format_2, key) < 0 || sb_archive_format(results) != 1;
}

/* Leaves in `json` only what an archive of the format of `stated` holds. */
static void keep_to_format(json_t *json, const json_t *stated) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(json, next, key, value) {
        if (sb_archive_has_key(stated, key))
            keep_to_format(value, stated);
        else
            json_object_del(json, key);
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        keep_to_format(json_array_get(json, i), stated);
}

void sb_audit_compare(sb_audit *audit, const char *place, json_t *stated) {
    const char *when = sb_json_text(json_object_get(stated, "contest"), "now");
    sb_moment now = 0;
    sb_error unused; /* a time that is not one will not compare equal */
    sb_moment_parse(when ? when : "", &now, &unused);
    sb_scorebook book = sb_audit_scorebook(audit);
    json_t *recomputed = sb_results(&audit->contest, &book, now);
    if (sb_archive_format(stated) == 1 && audit->contest.definition.edition == SB_EDITION_1) {
        json_t *older = json_deep_copy(recomputed); /* which shares its rulings with the contest */
        json_decref(recomputed);
        recomputed = older;
        keep_to_format(recomputed, stated);
        json_object_set_new(recomputed, "format", json_integer(1));
    }
    sb_findings_compare(&audit->findings, place, stated, recomputed);
    json_decref(recomputed);
    sb_scorebook_free(&book);
}

void sb_audit_free(sb_audit *audit) {
    for (size_t i = 0; i < audit->targets.count; i++)
        sb_record_free(&audit->targets.items[i]);
    for (size_t i = 0; i < audit->replays.count; i++)
        sb_replay_free(&audit->replays.items[i]);
    sb_vec_free(&audit->targets);
    sb_vec_free(&audit->replays);
    sb_vec_free(&audit->watches);
    sb_receipts_free(&audit->receipts);
    json_decref(audit->amendments);
    sb_vec_free(&audit->ranked);
    sb_vec_free(&audit->ruled);
    sb_map_free(&audit->replay_by_id);
    sb_map_free(&audit->latest);
    sb_names_free(&audit->teams);
    sb_names_free(&audit->tasks);
    sb_contest_free(&audit->contest);
    json_decref(audit->findings.sentences);
}
