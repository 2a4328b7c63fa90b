/* Forgeries with good checksums: each changes one thing in the stored archive's record, as a
 * dishonest server would, and the audit must name it. */
#include "client/contest/archive.h"
#include "common/record/framing.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#define ARCHIVE "tests/fixtures/archive-1"

typedef struct {
    sb_record_type type;
    bool (*change)(sb_record *record); /* whether this record suited it */
    int copies;                        /* of the changed record */
    const char *finding;
} forgery;

static bool flip_answer(sb_record *record) {
    record->membership.answers.symbols.items[0] ^= 1;
    return true;
}

static bool refuse_early(sb_record *record) {
    record->membership.asked++;
    return true;
}

static bool unchanged(sb_record *record) {
    (void)record;
    return true;
}

static bool swap_target(sb_record *record) {
    if (record->target.machine.kind != SB_DFA)
        return false;
    record->target.machine.labels.items[0] ^= 1;
    return true;
}

static bool raise_budget(sb_record *record) {
    return record->target.task.rules.budget != SB_UNLIMITED && ++record->target.task.rules.budget;
}

static bool ease_counterexamples(sb_record *record) {
    record->target.task.rules.counterexamples = SB_POLICY_LONG;
    return true;
}

static bool accept_wrong_hypothesis(sb_record *record) {
    return !record->equivalence.verdict.equal && (record->equivalence.verdict.equal = true);
}

static bool change_test(sb_record *record) {
    record->test_words.symbols.items[0] ^= 1;
    return true;
}

static bool raise_score(sb_record *record) {
    return record->submission.right < record->submission.total && ++record->submission.right;
}

static bool play_late(sb_record *record) {
    record->time += 200 * 365ULL * 24 * 3600 * 1000;
    return true;
}

static bool change_secret(sb_record *record) {
    sb_key other = sb_key_from_seed(1);
    return !json_object_set_new(record->note.value, "secret",
                                json_string(sb_key_to_hex(&other).text));
}

static bool rule_unranked(sb_record *record) {
    return !strcmp(sb_json_text(record->note.value, "event"), "close") &&
           !json_object_update_new(record->note.value, json_pack("{ss ss ss}", "event", "unrank",
                                                                 "team", "owls", "reason", "none"));
}

static void put(int file, const sb_record *record) {
    sb_bytes framed = {0};
    sb_framing_record(record, (uint64_t)lseek(file, 0, SEEK_END), &framed);
    assert_int_equal(write(file, framed.items, framed.count), framed.count);
    sb_vec_free(&framed);
}

static int forge(const forgery *plan) {
    int from = open(ARCHIVE "/record", O_RDONLY), to = memfd_create("forged", 0);
    uint8_t header[SB_JOURNAL_HEADER];
    sb_framing_header(sizeof header, header);
    assert_int_equal(write(to, header, sizeof header), sizeof header);
    sb_reader reader;
    sb_error error;
    assert_ok(sb_reader_open(&reader, from, 0, (uint64_t)lseek(from, 0, SEEK_END), &error), &error);
    bool done = false;
    while (!sb_reader_done(&reader)) {
        sb_record record;
        assert_ok(sb_reader_next(&reader, &record, &error), &error);
        bool changed = !done && record.type == plan->type && (done = plan->change(&record));
        for (int i = 0; i < (changed ? plan->copies : 1); i++)
            put(to, &record);
        sb_record_free(&record);
    }
    assert_true(done);
    sb_reader_free(&reader);
    close(from);
    return to;
}

static void assert_found(const forgery *plan, json_t *results) {
    int file = forge(plan);
    char *path = sb_format("/proc/self/fd/%d", file);
    sb_audit audit = {0};
    sb_error error;
    assert_ok(sb_audit_record(&audit, path, &error), &error);
    sb_audit_compare(&audit, "results", results);
    assert_non_null(audit.findings.sentences);
    assert_contains(json_string_value(json_array_get(audit.findings.sentences, 0)), plan->finding);
    sb_audit_free(&audit);
    free(path);
    close(file);
}

static void forgeries_are_named(void **state) {
    (void)state;
    static const forgery plans[] = {
        {SB_RECORD_MEMBERSHIP, flip_answer, 1, "membership query 1 is not the target's"},
        {SB_RECORD_MEMBERSHIP, refuse_early, 1, "refused while the budget still covered them"},
        {SB_RECORD_MEMBERSHIP, unchanged, 1000, "queries was passed"},
        {SB_RECORD_MEMBERSHIP, unchanged, 0, "`owls`"},
        {SB_RECORD_MEMBERSHIP, play_late, 1, "the phase `main` ended"},
        {SB_RECORD_TARGET, swap_target, 1, "not the one that the secret gives"},
        {SB_RECORD_TARGET, raise_budget, 1, "but the rules give"},
        {SB_RECORD_TARGET, ease_counterexamples, 1, "not those of the contest file"},
        {SB_RECORD_OPENING, unchanged, 2, "attempt 2: `main/dfa/1` allows 1 attempt"},
        {SB_RECORD_EQUIVALENCE, accept_wrong_hypothesis, 1, "equivalence query 1 is not"},
        {SB_RECORD_LOCK, change_test, 1, "is not what the secret gives"},
        {SB_RECORD_LOCK, unchanged, 2, "a second test"},
        {SB_RECORD_LOCK, unchanged, 0, "came before its test"},
        {SB_RECORD_SUBMISSION, raise_score, 1, "but earns"},
        {SB_RECORD_SUBMISSION, unchanged, 2, "after it had ended"},
        {SB_RECORD_NOTE, change_secret, 1, "not the one that the secret gives"},
        {SB_RECORD_NOTE, rule_unranked, 1, "`owls` is ranked, but the last ruling was to unrank"},
    };
    json_t *results;
    sb_error error;
    assert_ok(sb_json_read_file(ARCHIVE "/results.json", &results, &error), &error);
    for (size_t i = 0; i < SB_COUNT(plans); i++)
        assert_found(&plans[i], results);
    json_decref(results);
}

/* Published archives must audit in every later release. If this fails, a change has altered what a
 * secret gives: a generator, the baseline, the counterexamples or the test words. Keep the old way
 * for the old format, and do not replace the archive. */
static void the_stored_archive_still_agrees(void **state) {
    (void)state;
    sb_audit audit = {0};
    sb_hex seal;
    sb_error error;
    assert_ok(sb_archive_audit(ARCHIVE, &audit, &seal, &error), &error);
    if (audit.findings.count)
        fail_msg("%s", json_string_value(json_array_get(audit.findings.sentences, 0)));
    assert_int_equal(audit.replays.count, 7);
    sb_audit_free(&audit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_archive_still_agrees),
        cmocka_unit_test(forgeries_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
