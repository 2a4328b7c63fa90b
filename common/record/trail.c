/* The digest starts as 32 zero bytes. Each request replaces it by the unkeyed BLAKE2b-256 of the
 * digest, one byte for the sb_record_type, and then:
 *
 *   membership   the words that were answered, and their answers, each as a batch
 *   equivalence  the hypothesis's size, 1 if it is right or else 0, the counterexample, its answer
 *   submission   1 and the labels as a batch; or 0 and the hypothesis's size, start, next, labels
 *
 * A batch is its number of words, the length of each, and all their cells. codec.c writes the
 * numbers and arrays. Receipts that teams keep depend on these bytes, so they do not follow the
 * layout of a record. */
#include "common/record/trail.h"

#include "common/record/codec.h"

#include <sodium.h>

static sb_codec begin(sb_bytes *bytes, const sb_trail *trail, sb_record_type kind) {
    sb_vec_append(bytes, trail->digest.bytes, sizeof trail->digest.bytes);
    sb_vec_push(bytes, (uint8_t)kind);
    return sb_codec_writer(bytes);
}

static void end(sb_bytes *bytes, sb_trail *trail) {
    crypto_generichash(trail->digest.bytes, sizeof trail->digest.bytes, bytes->items, bytes->count,
                       NULL, 0);
    trail->requests++;
    sb_vec_free(bytes);
}

static void put_number(sb_codec *codec, uint64_t value) {
    sb_code_number(codec, value, UINT64_MAX);
}

static void put_words(sb_codec *codec, const sb_words *words, size_t first, size_t count) {
    put_number(codec, count);
    size_t start = first ? words->ends.items[first - 1] : 0, cells = 0;
    for (size_t i = first; i < first + count; i++) {
        put_number(codec, words->ends.items[i] - start - cells);
        cells = words->ends.items[i] - start;
    }
    sb_code_cells(
        codec, &(sb_symbols){.items = cells ? words->symbols.items + start : NULL, .count = cells});
}

static void put_machine(sb_codec *codec, sb_patch patch) {
    put_number(codec, patch.size);
    put_number(codec, patch.start);
    sb_code_ids(codec, &patch.next);
    sb_code_ids(codec, &patch.labels);
}

void sb_trail_add_answers(sb_trail *trail, const sb_words *words, const sb_words *answers,
                          size_t first, size_t count) {
    if (!count)
        return;
    sb_bytes bytes = {0};
    sb_codec codec = begin(&bytes, trail, SB_RECORD_MEMBERSHIP);
    put_words(&codec, words, first, count);
    put_words(&codec, answers, first, count);
    end(&bytes, trail);
}

void sb_trail_add_verdict(sb_trail *trail, uint32_t size, const sb_verdict *verdict) {
    sb_bytes bytes = {0};
    sb_codec codec = begin(&bytes, trail, SB_RECORD_EQUIVALENCE);
    sb_verdict reply = verdict->equal ? (sb_verdict){.equal = true} : *verdict;
    put_number(&codec, size);
    put_number(&codec, reply.equal);
    sb_code_symbols(&codec, &reply.counterexample);
    sb_code_symbols(&codec, &reply.answer);
    end(&bytes, trail);
}

void sb_trail_add_submission(sb_trail *trail, const sb_submission_record *submission) {
    sb_bytes bytes = {0};
    sb_codec codec = begin(&bytes, trail, SB_RECORD_SUBMISSION);
    put_number(&codec, submission->labelled);
    if (submission->labelled)
        put_words(&codec, &submission->labels, 0, sb_words_count(&submission->labels));
    else
        put_machine(&codec, submission->hypothesis);
    end(&bytes, trail);
}

void sb_trail_add_record(sb_trail *trail, const sb_record *record) {
    if (record->type == SB_RECORD_MEMBERSHIP)
        sb_trail_add_answers(trail, &record->membership.words, &record->membership.answers, 0,
                             sb_words_count(&record->membership.words));
    else if (record->type == SB_RECORD_EQUIVALENCE)
        sb_trail_add_verdict(trail, record->equivalence.hypothesis.size,
                             &record->equivalence.verdict);
    else if (record->type == SB_RECORD_SUBMISSION)
        sb_trail_add_submission(trail, &record->submission);
}
