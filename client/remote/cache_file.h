/* A disk cache's file, NAME.casebook: a heading, then the protocol's own frames. Each query is
 * written before it is sent and its reply before the next, so a crash leaves at most one query with
 * no reply. */
#pragma once

#include "common/base/hash.h"
#include "common/wire/machine.h"
#include "common/wire/words.h"

/* Stands for a word, together with the words that it continues. */
typedef XXH128_hash_t sb_word_key;

/* `previous` is NULL for a word that follows a reset. */
sb_word_key sb_word_key_of(const sb_word_key *previous, sb_word word);

/* What a file holds. Zeroed is empty. */
typedef struct {
    uint32_t attempt; /* 0 if it holds nothing */
    uint64_t session, position;
    sb_counts counts;
    sb_names keys;    /* of the words that were answered */
    sb_words answers; /* by the ids of their keys */
    sb_words counterexamples, counterexample_answers;
    sb_word_key cursor; /* the session's last word */

    Sibyl__Request__BodyCase unanswered; /* the last query, if it has no reply */
    sb_words words;                      /* of the last membership query */
    sb_machine hypothesis;               /* of the last equivalence query */
    bool solved;                         /* the teacher accepted it */
} sb_cache_file;

/* Reads as far as the file is whole, and gives that many bytes. SB_INVALID if it is not a disk
 * cache of this version. */
sb_status sb_cache_file_read(const uint8_t *bytes, size_t size, const sb_task *task,
                             sb_cache_file *saved, size_t *whole, sb_error *error);
void sb_cache_file_free(sb_cache_file *saved);

void sb_cache_file_learn_answer(sb_cache_file *saved, sb_word_key key, sb_word answer);

/* These take in the reply to the unanswered query. */
void sb_cache_file_learn_answers(sb_cache_file *saved, const sb_task *task,
                                 const sb_words *answers);
void sb_cache_file_learn_verdict(sb_cache_file *saved, const sb_verdict *verdict);

/* These append to what is to be written. */
void sb_cache_file_add_heading(sb_bytes *bytes);
void sb_cache_file_add_session(sb_bytes *bytes, uint32_t attempt, uint64_t session);
void sb_cache_file_add_words(sb_bytes *bytes, Sibyl__Words *words);
void sb_cache_file_add_answers(sb_bytes *bytes, Sibyl__Answers *answers);
void sb_cache_file_add_hypothesis(sb_bytes *bytes, Sibyl__Machine *hypothesis);
void sb_cache_file_add_verdict(sb_bytes *bytes, Sibyl__Verdict *verdict);
