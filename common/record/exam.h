/* An attempt's test and its marking, as the server does them and as an audit repeats them. */
#pragma once

#include "common/record/record.h"

/* The words whose answers an attempt has been told, as a Bloom filter. */
typedef struct {
    const sb_task *task;
    size_t longest; /* of the target's test words */
    uint64_t *bits;
    sb_map sessions; /* the hash of the word that a continued query would lengthen */
} sb_asked;

sb_asked sb_asked_new(const sb_target *target);
/* Takes in the attempt's next record; those that tell no answer are passed over. */
void sb_asked_add(sb_asked *asked, const sb_record *record);
void sb_asked_free(sb_asked *asked);

/* Appends the test words that are handed out for the target with this key: none, if its rules hide
 * them. So hidden words reach no record that a team can read. */
void sb_exam_set(const sb_target *target, const sb_key *key, const sb_asked *asked,
                 sb_words *test_words);

/* Refuses a submission to the task `name`, if there is nothing to mark it against. */
sb_status sb_exam_check_markable(const char *name, const sb_rules *rules, sb_error *error);

/* Refuses to hand out the test words of the task `name`, or to take labels, if they are hidden. */
sb_status sb_exam_check_shown(const char *name, const sb_rules *rules, sb_error *error);

/* Checks a submission from outside against the words that sb_exam_set gave, and fills in `right`,
 * `total` and `exact`. */
sb_status sb_exam_mark(const sb_target *target, const sb_key *key, const sb_words *test_words,
                       sb_submission_record *submission, sb_error *error);
