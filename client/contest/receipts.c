/* Reads teams' receipts, and compares them with the replayed record. */
#include "client/contest/receipts.h"

#include "common/base/file.h"

#include <inttypes.h>

enum {
    CLOCK_SLIP = 60 * 1000 /* milliseconds by which a server's clock may have been set back */
};

/* The caller frees it. A task's name has no space. */
static char *name_attempt(const char *team, const char *task, uint32_t number) {
    return sb_format("%u %s %s", number, task, team);
}

static uint64_t place_of(uint32_t attempt, uint64_t requests) {
    return sb_pair(attempt, (uint32_t)SB_MIN(requests, SB_NONE - 1));
}

static void file_receipt(sb_receipts *receipts, sb_held_receipt held) {
    const sb_statement *says = &held.is.says;
    char *name = name_attempt(says->team, says->task, says->attempt);
    uint32_t attempt = sb_names_add(&receipts->attempts, name);
    free(name);
    sb_names_add(&receipts->teams, says->team);
    if (attempt == receipts->latest.count)
        sb_vec_push(&receipts->latest, SB_NONE);
    uint32_t *there = sb_map_at(&receipts->by_request, place_of(attempt, says->trail.requests));
    held.earlier = receipts->latest.items[attempt];
    sb_vec_push(&receipts->alike, *there);
    *there = receipts->latest.items[attempt] = (uint32_t)receipts->all.count;
    sb_vec_push(&receipts->all, held);
}

/* Reads the object at `*at`, and moves past it. */
static sb_status read_receipt(sb_receipts *receipts, const sb_text *text, size_t *at,
                              sb_error *error) {
    json_error_t fault;
    sb_held_receipt held = {.json = json_loadb(text->items + *at, text->count - *at,
                                               JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES,
                                               &fault)};
    sb_status status = held.json
                           ? sb_receipt_verify(held.json, &held.is, error)
                           : sb_fail(error, SB_INVALID, "this is not a receipt: %s", fault.text);
    if (status != SB_OK) {
        json_decref(held.json);
        return status;
    }
    const json_t *from = json_object_get(held.json, "seen_from");
    held.seen_from = from ? (uint64_t)json_integer_value(from) : held.is.says.trail.requests;
    file_receipt(receipts, held);
    *at += (size_t)fault.position;
    return SB_OK;
}

static sb_status read_text(sb_receipts *receipts, sb_text *text, const char *path,
                           sb_error *error) {
    const char *start = sb_text_string(text);
    for (size_t at = 0; (at += strspn(start + at, " \t\r\n")) < text->count;) {
        if (read_receipt(receipts, text, &at, error) == SB_OK)
            continue;
        size_t line = 1;
        while (at--)
            line += start[at] == '\n';
        sb_error_locate(error, "%s, line %zu", path, line);
        return SB_INVALID;
    }
    return SB_OK;
}

sb_status sb_receipts_read(sb_receipts *receipts, const char *path, sb_error *error) {
    sb_text text = {0};
    size_t before = receipts->all.count;
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_OK)
        status = read_text(receipts, &text, path, error);
    sb_vec_free(&text);
    if (status == SB_OK && receipts->all.count == before)
        return sb_fail(error, SB_INVALID, "%s holds no receipt", path);
    return status;
}

void sb_receipts_free(sb_receipts *receipts) {
    for (size_t i = 0; i < receipts->all.count; i++)
        json_decref(receipts->all.items[i].json);
    sb_vec_free(&receipts->all);
    sb_vec_free(&receipts->latest);
    sb_vec_free(&receipts->alike);
    sb_map_free(&receipts->by_request);
    sb_names_free(&receipts->attempts);
    sb_names_free(&receipts->teams);
    json_decref(receipts->unseen);
}

static void meet(sb_receipts *receipts, const sb_receipt_watch *watch, const sb_counts *counts) {
    if (watch->attempt == SB_NONE)
        return;
    uint32_t i = sb_map_get(&receipts->by_request, place_of(watch->attempt, watch->trail.requests));
    for (; i != SB_NONE; i = receipts->alike.items[i]) {
        sb_held_receipt *held = &receipts->all.items[i];
        held->agrees = !memcmp(&held->is.says.trail, &watch->trail, sizeof watch->trail) &&
                       !memcmp(&held->is.says.counts, counts, sizeof *counts);
    }
}

sb_receipt_watch sb_receipts_watch(sb_receipts *receipts, const char *team,
                                   const sb_result *result) {
    char *name = name_attempt(team, result->task, result->number);
    sb_receipt_watch watch = {sb_names_find(&receipts->teams, team) != SB_NONE,
                              sb_names_find(&receipts->attempts, name)};
    free(name);
    meet(receipts, &watch, &result->counts);
    return watch;
}

void sb_receipts_follow(sb_receipts *receipts, sb_receipt_watch *watch, const sb_record *record,
                        const sb_counts *counts) {
    if (!watch->wanted)
        return;
    sb_trail_add_record(&watch->trail, record);
    meet(receipts, watch, counts);
}

static sb_status compare(const sb_held_receipt *held, uint64_t requests, const sb_result *result,
                         sb_error *error) {
    const sb_statement *says = &held->is.says;
    if (requests < says->trail.requests || (says->ended && requests > says->trail.requests))
        return sb_fail(error, SB_INVALID,
                       "requests were %s: it has %" PRIu64 ", with %" PRIu64
                       " membership queries, and the record has %" PRIu64 ", with %" PRIu64,
                       requests < says->trail.requests ? "dropped" : "added", says->trail.requests,
                       says->counts.membership, requests, result->counts.membership);
    if (!held->agrees)
        return sb_fail(error, SB_INVALID,
                       "the record's first %" PRIu64
                       " requests and replies are not those that it was signed for",
                       says->trail.requests);
    if (says->ended ? !result->ended || result->ended - CLOCK_SLIP > says->time
                    : result->ended && result->ended < says->time - CLOCK_SLIP)
        return sb_fail(error, SB_INVALID, "the attempt was %s then, but not in the record",
                       says->ended ? "over" : "open");
    if (sb_json_flag(held->json, "disputed"))
        return sb_fail(error, SB_INVALID,
                       "the client that kept it says that it saw other queries or answers");
    return SB_OK;
}

static void report(const sb_statement *says, const char *mismatch, sb_findings *findings) {
    sb_findings_add(findings, "team `%s`, task `%s`, attempt %u, receipt of %s: %s", says->team,
                    says->task, says->attempt, sb_moment_format(says->time).text, mismatch);
}

static void note_unseen(sb_receipts *receipts, const sb_bytes *seen, const char *team,
                        const sb_result *result) {
    json_int_t unseen = 0;
    for (size_t i = 0; i < seen->count; i++)
        unseen += !seen->items[i];
    if (unseen)
        json_array_append_new(receipts->unseen ? receipts->unseen
                                               : (receipts->unseen = json_array()),
                              json_pack("{ss ss sI sI sI}", "team", team, "task", result->task,
                                        "attempt", (json_int_t)result->number, "requests",
                                        (json_int_t)seen->count, "unseen", unseen));
}

void sb_receipts_settle(sb_receipts *receipts, const sb_receipt_watch *watch, const char *team,
                        const sb_result *result, sb_findings *findings) {
    sb_bytes seen = {0}; /* a flag a request */
    sb_vec_resize(&seen, watch->trail.requests);
    uint32_t i = watch->attempt == SB_NONE ? SB_NONE : receipts->latest.items[watch->attempt];
    for (; i != SB_NONE; i = receipts->all.items[i].earlier) {
        sb_held_receipt *held = &receipts->all.items[i];
        sb_error mismatch;
        held->met = true;
        if (compare(held, watch->trail.requests, result, &mismatch) != SB_OK)
            report(&held->is.says, mismatch.message, findings);
        else if (held->seen_from < held->is.says.trail.requests)
            memset(seen.items + held->seen_from, true,
                   held->is.says.trail.requests - held->seen_from);
    }
    note_unseen(receipts, &seen, team, result);
    sb_vec_free(&seen);
}

void sb_receipts_conclude(const sb_receipts *receipts, const sb_contest *contest,
                          sb_findings *findings) {
    const sb_chain *chain = &contest->chain;
    sb_hex commitment = sb_commitment(chain, &contest->secret);
    for (size_t i = 0; i < receipts->all.count; i++) {
        const sb_held_receipt *held = &receipts->all.items[i];
        const sb_statement *says = &held->is.says;
        size_t link = sb_chain_find(chain, held->is.chain);
        if (strcmp(held->is.commitment.text, commitment.text) != 0)
            report(says, "it was signed under another commitment than the archive's", findings);
        else if (!held->met)
            report(says, "the record has no such attempt", findings);
        else if (link == SIZE_MAX)
            report(says, "the rulings until then are not those in the record", findings);
        else if (link + 1 < chain->links.count &&
                 chain->links.items[link + 1].time < says->time - CLOCK_SLIP)
            report(says, "the record dates a ruling before it that had not been made", findings);
    }
}
