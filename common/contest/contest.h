/* A contest's state: its file, its secret and the organiser's rulings. It changes only by events,
 * which a server records and which a restart or an audit applies again in order. */
#pragma once

#include "common/contest/commitment.h"
#include "common/contest/definition.h"

/* The kind of the notes that hold events, and the provider of a contest's attempts. */
#define SB_CONTEST "contest"

enum {
    /* Limit (contests): bytes in an announcement, a reason or a practice task's settings. */
    SB_MAX_REMARK = 4000,
    /* Limit (contests): the practice tasks that a team creates. */
    SB_MAX_PRACTICE_TASKS = 1000,
    /* Limit (contests): the times that a team names its learner. */
    SB_MAX_LEARNER_NAMINGS = 100,
    /* Limit (contests): the states or nodes of a practice target. */
    SB_MAX_PRACTICE_SIZE = 5000,
    /* Limit (contests): the symbols or variables of a practice target. */
    SB_MAX_PRACTICE_INPUTS = 10000,
    /* Limit (contests): the transitions of a practice target. */
    SB_MAX_PRACTICE_TRANSITIONS = 50000,
    /* Limit (contests): transitions and inputs, over all of a team's attempts at practice tasks
     * that it created. */
    SB_MAX_PRACTICE_TOTAL = 10000000,
};

/* A task that a team made for itself, called PHASE/own.NUMBER. */
typedef struct {
    uint32_t phase;
    sb_cell cell; /* its name is the task's */
} sb_own_task;

/* Reads a team's settings into a zeroed cell, which the caller frees whatever the outcome. */
sb_status sb_own_task_parse(const json_t *settings, sb_edition edition, sb_cell *cell,
                            sb_error *error);

/* Zeroed is no contest. */
typedef struct {
    sb_definition definition;
    sb_key secret;
    sb_chain chain;           /* of every event but a team's own, which count for nothing */
    sb_moment paused, closed; /* since when; 0 if not */
    /* An ordered freeze or, as SB_NEVER, a thaw; 0 where the file decides. */
    sb_moment freezes[SB_MAX_PHASES];
    /* The file withheld scores until it was amended. They wait for `unfreeze` or the end. */
    bool held[SB_MAX_PHASES];
    sb_bytes voided, played; /* a flag a slot */
    json_t *grants;          /* extra attempts, by team and then by task */
    SB_VEC(sb_own_task) own_tasks;
    json_t *own_by_team; /* places in `own_tasks`, by team and then by task */
    json_t *learners;    /* by team: {name, namings} */
    json_t *announcements, *rulings;
} sb_contest;

void sb_contest_free(sb_contest *contest);

static inline bool sb_contest_loaded(const sb_contest *contest) {
    return contest->definition.json;
}

/* Refuses when there is no contest, saying how to load one. */
sb_status sb_contest_expect(const sb_contest *contest, sb_error *error);

/* Applies {"event": NAME, "time": MOMENT, ...}, or refuses it and changes nothing.
 *
 *   load {file, secret, edition, key}            close      announce {text}
 *   amend {file, reason}
 *   pause {reason?}       freeze {phase?}        void {task, reason}
 *   resume                unfreeze {phase?}      reinstate {task, reason}
 *   grant {team, task, reason}                   practice {team, task: a category's settings}
 *   rank {team, reason}   unrank {team, reason}  learner {team, learner}
 *
 * An amendment also has `played`, a flag for each phase, and a freeze names its phase. Those that
 * 0.2.0 stored do not, and apply as they did then. */
sb_status sb_contest_apply(sb_contest *contest, const json_t *json, sb_error *error);

/* One team's view of one task. It goes stale with the next event. */
typedef struct {
    const char *name;
    const sb_phase *phase;
    const sb_cell *cell;
    uint32_t slot;     /* SB_NONE for a team's own task */
    uint64_t attempts; /* granted ones included */
    bool voided;
} sb_team_task;

bool sb_contest_find(const sb_contest *contest, const char *team, const char *task,
                     sb_team_task *found);

/* Whether the task could be played at `now`, or up to `grace` milliseconds before. */
sb_status sb_contest_admit(const sb_contest *contest, const sb_team_task *task, sb_moment now,
                           sb_moment grace, sb_error *error);

/* Refuses an attempt that the team does not have, or else specifies its target. From then on, an
 * amendment must keep the task as it is. */
sb_status sb_contest_specify_target(sb_contest *contest, const char *team, const sb_team_task *task,
                                    uint64_t attempt, sb_target_spec *spec, sb_error *error);

/* The last phase to have started, or else the first. */
uint32_t sb_contest_latest_phase(const sb_contest *contest, sb_moment now);
/* The phase that people mean: the same, but one that is open comes before one that has ended. */
uint32_t sb_contest_current_phase(const sb_contest *contest, sb_moment now);

/* Whether the file allows them, and a phase is still to end. */
bool sb_contest_takes_signups(const sb_contest *contest, sb_moment now);

/* Lends the name that the team has given its learner; NULL if it has given none. */
const char *sb_contest_learner(const sb_contest *contest, const char *team);

bool sb_contest_withholds(const sb_contest *contest, const sb_phase *phase, sb_moment now);

/* The moment from which a freeze hides the phase's results; SB_NEVER if none is in force. */
sb_moment sb_contest_frozen_since(const sb_contest *contest, uint32_t phase, sb_moment now);

/* Whether `unfreeze` has anything to lift. */
bool sb_contest_is_frozen(const sb_contest *contest, uint32_t phase, sb_moment now);

/* The public sees the results up to this moment: SB_NEVER for all, SB_ALWAYS for none. */
sb_moment sb_contest_cutoff(const sb_contest *contest, uint32_t phase, sb_moment now);

/* All that is public. The secret is, once the contest has closed. */
json_t *sb_contest_describe(const sb_contest *contest, sb_moment now);
