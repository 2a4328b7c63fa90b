/* The labs on a server. All that changes is kept in the ledger and read from there, so a restart
 * arrives at the same state:
 *
 *   note "lab"        {version, definition, code, secret, site, started, roster?}, written once
 *   note "lab state"  {ends, closed?, joining, granted?, revealed: {EXERCISE: true}}; `ends` is 0
 *                     for never, and `granted` is {queries, hypotheses} added to every budget
 *   note "lab work"   {revision, saved, work}, under an attempt's id; `saved` counts bytes
 *   a student's seat  {lab, name, folded, pseudonym, ticket, joined, ends, granted, readmitted,
 *                     swept, number?, resets: {EXERCISE: N}}, where N of her attempts no longer
 *                     count, and `number` is hers on the roster (roster.h)
 *   a lecturer's      {lab, lecturer: true}
 *
 * A seat is the member `classroom` of a team's details (sb_team_seat). */
#pragma once

#include "server/classroom/codes.h"
#include "server/classroom/definition.h"
#include "server/play/extension.h"

#include <pthread.h>

#define SB_CLASSROOM "classroom"
#define SB_SEAT "classroom"

enum {
    /* Limit (labs): students in a lab; `lab sweep` frees unused seats. */
    SB_MAX_STUDENTS = 2000,
    /* Limit (labs): bytes in a student's name. */
    SB_MAX_STUDENT_NAME = 120,
    SB_MINUTE = 60 * 1000
};

typedef struct {
    sb_lab_definition definition;
    const json_t *note;
    const char *name, *code;
    sb_key secret;
    char *tasks[SB_MAX_EXERCISES]; /* "LAB/EXERCISE" */
    SB_VEC(sb_team *) students;    /* in the order of joining */
    json_t *places;                /* in `students`, by folded name */

    pthread_mutex_t lock; /* workers draw targets */
    sb_map holders;       /* by a drawn target's hash, the team that has it */
} sb_lab;

typedef struct {
    sb_ledger *ledger;
    SB_VEC(sb_lab *) labs; /* oldest first; they never move */
} sb_classroom;

/* As an extension's. */
sb_status sb_classroom_start(void *state, sb_server *server, sb_error *error);
void sb_classroom_stop(void *state);

/* Records a new lab, under the definition's name or, if that is taken, NAME-2 and so on. */
sb_status sb_lab_create(sb_classroom *room, json_t *definition, const char *site, bool roster,
                        sb_lab **lab, sb_error *error);

/* These give NULL where there is none. A code may be typed in either case, with any dashes. */
sb_lab *sb_lab_named(const sb_classroom *room, const char *name);
sb_lab *sb_lab_with_code(const sb_classroom *room, const char *typed);
sb_lab *sb_lab_of_student(const sb_classroom *room, const sb_team *team);

/* Gives a team that has a seat the role that goes with it. */
void sb_seat_assign_role(sb_server *server, const sb_team *team);

/* Lists a student whose seat is in the ledger. */
void sb_lab_add_student(sb_lab *lab, sb_team *student);

/* NULL if nobody has joined under the name. */
sb_team *sb_lab_namesake(const sb_lab *lab, const char *folded);

/* Those who have not been swept away. */
size_t sb_lab_headcount(const sb_lab *lab);

/* Lent until it next changes. */
const json_t *sb_lab_state(const sb_classroom *room, const sb_lab *lab);

/* The time, but never before the lab was last closed: a clock that is set back must not open it. */
uint64_t sb_lab_now(const sb_classroom *room, const sb_lab *lab);

/* Each takes over `changes`, and merges them into what is there. */
sb_status sb_lab_change(sb_classroom *room, const sb_lab *lab, json_t *changes, sb_error *error);
sb_status sb_seat_change(sb_classroom *room, sb_team *student, json_t *changes, sb_error *error);

/* Ends the sign-in of a student or a lecturer, on every device. */
sb_status sb_seat_sign_out(sb_classroom *room, sb_team *team, sb_error *error);

/* Whether this team is the first to be given such a target for the exercise. Safe on any thread. */
bool sb_lab_claim_target(sb_lab *lab, uint32_t exercise, uint32_t team, const sb_machine *target);

/* Whether only the roster's students may join. */
static inline bool sb_lab_has_roster(const sb_lab *lab) {
    return sb_json_flag(lab->note, "roster");
}

/* NULL for a team that is in no lab. */
static inline json_t *sb_team_seat(const sb_team *team) {
    json_t *seat = json_object_get(team->is.details, SB_SEAT);
    return json_is_object(seat) ? seat : NULL;
}

static inline const char *sb_seat_text(const sb_team *team, const char *key) {
    return sb_json_text(sb_team_seat(team), key);
}

static inline bool sb_seat_flag(const sb_team *team, const char *key) {
    return sb_json_flag(sb_team_seat(team), key);
}

/* Until when anyone may join under her name; 0 if that is not allowed `now`. */
static inline uint64_t sb_seat_readmitted(const sb_team *team, uint64_t now) {
    uint64_t until = (uint64_t)sb_json_integer(sb_team_seat(team), "readmitted");
    return now < until ? until : 0;
}
