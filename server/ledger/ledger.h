/* Teams, targets, attempts and notes. Anyone on the loop may read them. They change only as a
 * record is applied, after it has been written to the journal, so a failed call changes nothing and
 * a restart arrives at the same state. Entries never move, and live as long as the ledger. */
#pragma once

#include "common/base/clock.h"
#include "common/record/trail.h"
#include "common/wire/task.h"
#include "server/ledger/limits.h"
#include "server/store/journal.h"

enum {
    /* Limit (protocol): bytes in the name of a team or a target. */
    SB_MAX_LABEL = 200,
    SB_TOKEN_SIZE = 64 + 1, /* hexadecimal digits and a NUL */
    /* Limit (protocol): the sessions that an attempt remembers; it forgets the least recently
     * used. */
    SB_SESSIONS = 256,
    SB_PAGE_BYTES = 256 << 10 /* of an attempt's records, between two entries of `pages` */
};

typedef struct sb_attempt sb_attempt;
typedef SB_VEC(sb_attempt *) sb_attempts;

typedef struct {
    uint32_t id;
    sb_team_record is;
    sb_attempts attempts; /* oldest first */
    uint64_t journal_bytes;
    bool unsaved; /* changed since the last checkpoint */
} sb_team;

/* A target, as the server holds it. */
typedef struct {
    uint32_t id;
    char *name; /* empty if it was made for one attempt */
    sb_key key;
    sb_target *target;
    sb_names outputs; /* all so far, if its task discovers them; the target has only the first */
    sb_listing listing;
    uint64_t added;
    bool unsaved, relisted; /* since the last checkpoint */
    bool submitted_to;      /* as far as sb_ledger_free_removed has seen */
} sb_hosted;

/* JSON that an extension keeps in the ledger. */
typedef struct {
    sb_note_record is;
    uint64_t time;
    bool unsaved;
} sb_note;

/* Where to find the answer to a request, should it come again. */
typedef struct {
    uint64_t position; /* the session's, before the request */
    uint64_t record;   /* in the journal */
} sb_answered;

/* One run of a client within an attempt. It outlives connections. */
typedef struct {
    sb_session_record is;
    uint64_t position; /* words and equivalence queries answered */
    uint64_t round;    /* equivalence queries answered */
    uint64_t requests; /* answered; number r is kept at r % SB_RETRY_WINDOW */
    uint64_t used;     /* the journal position of its latest record */
    sb_cursor cursor;
    sb_symbols word;    /* since the last reset; kept only for a live system, which has no cursor */
    sb_verdict verdict; /* the latest, which also guides the next */
    uint64_t verdict_at; /* the journal position of its record */
    SB_VEC(sb_answered) answered;
} sb_session_state;

struct sb_attempt {
    uint32_t id, number;
    sb_team *team;
    sb_hosted *hosted;
    char *name;     /* of the task */
    char *provider; /* empty for a hosted target */
    sb_task task;   /* the target's, with any amended budgets; the signature is borrowed */
    sb_counts counts;
    sb_trail trail; /* kept only if it has a provider */

    uint64_t opened, active, ended; /* Unix milliseconds; `ended` is 0 while it is open */
    bool exact;                     /* an equivalence query or the submission equalled the target */
    bool locked, submitted, abandoned;
    uint32_t right, total; /* test words, once submitted */
    SB_VEC(sb_session_state) sessions;
    /* Who plays it alone. It lasts no longer than a connection, so it is not journalled. */
    struct {
        const void *play; /* NULL if nobody does */
        uint64_t session, since;
    } holder;

    /* Positions in the journal. */
    uint64_t first, last, lock, submission; /* of its records */
    uint64_t durable;                       /* its replies wait until this much is synced */
    SB_VEC(uint64_t) pages;                 /* the last record of each full page */
    uint64_t page_bytes, bytes;             /* of the records since then, and of all */
    bool unsaved;
};

typedef struct sb_ledger {
    sb_journal *journal;
    const sb_limits *limits;
    SB_VEC(sb_team *) teams;     /* by id; the first is the organiser */
    SB_VEC(sb_hosted *) targets; /* by id - 1, as are the next two */
    SB_VEC(sb_note *) notes;     /* in the order in which they were first written */
    sb_attempts attempts;
    uint64_t revision; /* grows with every record other than a query that ends nothing */
    uint64_t records;  /* grows with every record */
    uint64_t durable;  /* no reply may tell of the state until the journal is synced this far */

    sb_names team_names, note_keys;
    sb_map team_by_token;
    sb_names target_names, task_keys;
    sb_ids target_by_name, latest_by_task;
    sb_bytes scratch;
    bool has_removed; /* a target has been removed since sb_ledger_free_removed */
} sb_ledger;

void sb_ledger_free(sb_ledger *ledger);

/* Applies a record that was read back from `position`, where it takes `size` bytes; both are 0 for
 * one from a checkpoint. It may take over parts of the record. */
sb_status sb_ledger_replay(sb_ledger *ledger, sb_record *record, uint64_t position, uint64_t size,
                           sb_error *error);

/* Refuses what cannot be the name of a team or target; `what` is "team" or "target". */
sb_status sb_ledger_check_label(const char *what, const char *name, sb_error *error);

/* Teams. Lookups give NULL where there is none. */

sb_team *sb_ledger_team(const sb_ledger *ledger, const char *name);
/* NULL also for a revoked token. */
sb_team *sb_ledger_authenticate(const sb_ledger *ledger, const char *token, size_t size);

/* Makes a token, and gives its hash. */
sb_key sb_token_issue(char token[SB_TOKEN_SIZE]);
sb_key sb_token_hash(const char *token, size_t size);
/* Whether a team has been given that token. One that was replaced may be forgotten. */
bool sb_ledger_has_issued(const sb_ledger *ledger, const sb_key *token_hash);

/* Refuses a name that sb_ledger_add_team would refuse, so that a roster can be checked first. */
sb_status sb_ledger_check_team_name(const sb_ledger *ledger, const char *name, sb_error *error);
/* Borrows `details`, which may be NULL. The token is told this once. */
sb_status sb_ledger_add_team(sb_ledger *ledger, const char *name, bool ranked, json_t *details,
                             char token[SB_TOKEN_SIZE], sb_error *error);
/* The same for a team that has its token already. */
sb_status sb_ledger_admit_team(sb_ledger *ledger, const char *name, bool ranked, json_t *details,
                               const sb_key *token_hash, sb_error *error);
/* Replaces `ranked` and `details`. */
sb_status sb_ledger_describe_team(sb_ledger *ledger, sb_team *team, bool ranked, json_t *details,
                                  sb_error *error);
/* The old token stops working, on open connections too. */
sb_status sb_ledger_reissue(sb_ledger *ledger, sb_team *team, char token[SB_TOKEN_SIZE],
                            sb_error *error);
sb_status sb_ledger_revoke(sb_ledger *ledger, sb_team *team, sb_error *error);

/* Targets. */

/* Listed or not, but not removed. */
sb_hosted *sb_ledger_target(const sb_ledger *ledger, const char *name);
sb_status sb_ledger_check_target_name(const sb_ledger *ledger, const char *name, sb_error *error);
/* Takes over `target`, even on failure. A NULL name makes it unlisted and nameless. */
sb_status sb_ledger_add_target(sb_ledger *ledger, const char *name, sb_target *target,
                               const sb_key *key, sb_hosted **added, sb_error *error);
/* Attempts at a hosted target take queries only while it is listed. */
sb_status sb_ledger_list_target(sb_ledger *ledger, sb_hosted *hosted, sb_listing listing,
                                sb_error *error);

/* Frees the tables of removed targets, leaving a machine of one state in the place of each. No job
 * may be under way. */
void sb_ledger_free_removed(sb_ledger *ledger);

/* The record that added it, borrowing from it. Safe on any thread. */
sb_record sb_hosted_record(const sb_hosted *hosted);

/* Lends the target's signature, with every output so far, until the next record. */
sb_signature sb_hosted_signature(const sb_hosted *hosted);
/* The same for a worker: outputs that could grow meanwhile are copied to `outputs`. */
sb_signature sb_hosted_snapshot(const sb_hosted *hosted, sb_names *outputs);
/* Gives a live target those of the outputs that it lacks. */
sb_status sb_ledger_add_outputs(sb_ledger *ledger, const sb_hosted *hosted, const sb_names *outputs,
                                sb_error *error);

/* Notes. */

/* Takes over `value`. With a NULL key the note is always a new one. */
sb_status sb_ledger_note(sb_ledger *ledger, const char *kind, const char *key, json_t *value,
                         sb_error *error);
/* Lends the value until the note is replaced. */
const json_t *sb_ledger_find_note(const sb_ledger *ledger, const char *kind, const char *key);

/* Attempts. server/play/play.h opens and plays them. */

sb_attempt *sb_ledger_attempt(const sb_ledger *ledger, uint64_t id);
/* Its `number` is how many the team has had. */
sb_attempt *sb_ledger_latest(const sb_ledger *ledger, const sb_team *team, const char *task);

sb_status sb_ledger_open(sb_ledger *ledger, sb_team *team, const char *task, const char *provider,
                         sb_hosted *hosted, sb_session_record session, sb_attempt **opened,
                         sb_error *error);
/* Stale after the attempt's next record. */
sb_session_state *sb_attempt_session(const sb_attempt *attempt, uint64_t id);
void sb_verdict_assign(sb_verdict *to, const sb_verdict *from);
sb_attempt_state sb_attempt_state_of(const sb_attempt *attempt);

/* Writes and applies a session, a query, a lock or a submission. The caller has checked it against
 * the rules, and has set `type` and the part that goes with it. */
sb_status sb_ledger_record(sb_ledger *ledger, sb_attempt *attempt, sb_record *record,
                           sb_error *error);
/* Refuses a team whose share of the journal is full. */
sb_status sb_ledger_check_space(const sb_ledger *ledger, const sb_team *team, sb_error *error);
/* Works out each team's `journal_bytes` afresh, once the journal has been pruned or loaded. */
void sb_ledger_recount_space(sb_ledger *ledger);

/* Ends an open attempt; it still counts. */
sb_status sb_ledger_abandon(sb_ledger *ledger, sb_attempt *attempt, sb_error *error);
sb_status sb_ledger_set_budgets(sb_ledger *ledger, sb_attempt *attempt, const sb_rules *rules,
                                sb_error *error);
