/* What the journal holds: one record for each change to a server's state
 * (docs/reference/server.md). */
#pragma once

#include "common/base/json.h"
#include "common/record/patch.h"
#include "common/teacher/teacher.h"

/* The numbers are stored. */
typedef enum {
    SB_RECORD_TEAM = 1, /* a team is added or changed */
    SB_RECORD_TARGET = 2,
    SB_RECORD_LISTING = 3,
    SB_RECORD_NOTE = 4,
    /* These concern an attempt. */
    SB_RECORD_OPENING = 5,
    SB_RECORD_SESSION = 6,
    SB_RECORD_MEMBERSHIP = 7,
    SB_RECORD_EQUIVALENCE = 8,
    SB_RECORD_LOCK = 9,
    SB_RECORD_SUBMISSION = 10,
    SB_RECORD_AMENDMENT = 11,
} sb_record_type;

typedef struct {
    char *name;
    bool organiser, ranked, revoked;
    sb_key token_hash;
    json_t *details; /* an object, free for the organiser's use */
} sb_team_record;

typedef enum {
    SB_LISTED,   /* any team may open it by name */
    SB_UNLISTED, /* kept for a contest or a class */
    SB_REMOVED,
} sb_listing;

typedef struct {
    char *name; /* empty if it was made for one attempt */
    sb_key key; /* picks counterexamples and test words */
    sb_task task;
    sb_machine machine; /* minimal */
} sb_target_record;

/* State that belongs to a contest or a class. A later note replaces one of its kind and key. */
typedef struct {
    char *kind, *key;
    json_t *value;
} sb_note_record;

/* One client's run of queries within an attempt, with its own cursor and its own equivalence state.
 * An id that comes again, after the server has forgotten it, starts afresh. */
typedef struct {
    uint64_t id, seed;
} sb_session_record;

/* It abandons the team's attempt before it at this task, if that is still open. */
typedef struct {
    uint32_t team, target;
    uint32_t number; /* among the team's attempts at this task, from 1 */
    sb_session_record session;
    char *task;
    char *provider; /* the extension that offers the task; empty for a hosted target */
} sb_opening_record;

typedef struct {
    uint64_t session;
    uint32_t asked;          /* more than the words if the budget ran out */
    sb_words words, answers; /* the words that were answered */
    sb_cursor cursor;        /* after them */
} sb_membership_record;

typedef struct {
    uint64_t session;
    sb_patch hypothesis; /* changes are to the session's previous equivalence query */
    sb_verdict verdict;
} sb_equivalence_record;

typedef struct {
    bool labelled; /* with `labels`; otherwise with `hypothesis`, which is whole */
    sb_words labels;
    sb_patch hypothesis;
    uint32_t right, total;
    bool exact; /* the hypothesis equals the target */
} sb_submission_record;

typedef struct {
    uint64_t budget, cost_budget, equivalence_budget;
    bool abandoned;
} sb_amendment_record;

typedef struct {
    sb_record_type type;
    uint64_t time;     /* Unix milliseconds */
    uint32_t id;       /* of the team, target, note or attempt; teams count from 0, others from 1 */
    uint64_t previous; /* the position of the attempt's record before this one, or 0 */
    bool old_layout;   /* it was written before version 3 of the journal, and is copied as it is */
    union {
        sb_team_record team;
        sb_target_record target;
        sb_listing listing;
        sb_note_record note;
        sb_opening_record opening;
        sb_session_record session;
        sb_membership_record membership;
        sb_equivalence_record equivalence;
        sb_words test_words; /* SB_RECORD_LOCK */
        sb_submission_record submission;
        sb_amendment_record amendment;
    };
} sb_record;

/* Appends the record's bytes. */
void sb_record_encode(const sb_record *record, sb_bytes *bytes);

/* Only a target comes out known to be valid. Words and patches are for the caller to check against
 * their target. On failure there is nothing to free. */
sb_status sb_record_decode(const uint8_t *bytes, size_t size, sb_record *record, sb_error *error);
void sb_record_free(sb_record *record);
