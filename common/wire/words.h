/* Words, answers and verdicts, to and from their messages. */
#pragma once

#include "common/rules/counts.h"
#include "common/teacher/verdict.h"
#include "common/wire/frame.h"

/* Words [first, first + count) of a batch. */
typedef struct {
    const sb_words *words;
    size_t first, count;
} sb_slice;

static inline sb_slice sb_slice_all(const sb_words *words) {
    return (sb_slice){words, 0, sb_words_count(words)};
}

/* The longest slice from `first` that makes a batch of at most `bytes`; at least one word. */
sb_slice sb_wire_slice(const sb_signature *signature, const sb_words *words, size_t first,
                       size_t bytes);

/* The words are valid. */
Sibyl__Words *sb_wire_words(sb_arena *arena, const sb_signature *signature, sb_slice slice);

/* Replaces `words`, each of which then passes sb_signature_check_word. */
sb_status sb_wire_read_words(const Sibyl__Words *message, const sb_signature *signature,
                             sb_words *words, sb_error *error);

/* The same for a membership query, which must also be within the limits on a batch. */
sb_status sb_wire_read_batch(const Sibyl__Words *message, const sb_signature *signature,
                             sb_words *words, sb_error *error);

Sibyl__Answers *sb_wire_answers(sb_arena *arena, const sb_signature *signature,
                                const sb_words *answers);

/* Names the outputs after the first `known`. The message borrows them. */
void sb_wire_new_outputs(sb_arena *arena, const sb_names *outputs, uint32_t known,
                         Sibyl__Answers *message);
/* Adds those that the signature lacks. */
sb_status sb_wire_read_new_outputs(const Sibyl__Answers *message, sb_signature *signature,
                                   sb_error *error);

/* Appends the answers to a leading part of `asked`; on failure, nothing. */
sb_status sb_wire_read_answers(const Sibyl__Answers *message, const sb_task *task, sb_slice asked,
                               sb_words *answers, sb_error *error);

/* Replaces `labels` with one for every test word: a bit, or a Mealy machine's outputs. */
sb_status sb_wire_read_labels(const Sibyl__Answers *message, const sb_signature *signature,
                              const sb_words *test, sb_words *labels, sb_error *error);

Sibyl__Verdict *sb_wire_verdict(sb_arena *arena, const sb_signature *signature,
                                const sb_verdict *verdict);
sb_status sb_wire_read_verdict(const Sibyl__Verdict *message, const sb_task *task,
                               sb_verdict *verdict, sb_error *error);
