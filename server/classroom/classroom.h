/* The classroom as an extension of the server, and what its calls share (docs/guide/teach.md). */
#pragma once

#include "server/classroom/progress.h"

extern const sb_extension sb_classroom_extension;
sb_classroom *sb_classroom_of(const sb_request *request);

/* sb_call_unpack for a lecturer's call, which also finds the lab: her own, or for the organiser the
 * argument `lab`, by default the latest. */
sb_status sb_lab_unpack(sb_request *request, sb_lab **lab, const char *format, ...);

/* The student or the exercise that an argument names. With no name, she has no `team`. */
sb_status sb_lab_student(sb_request *request, sb_lab *lab, const char *name, sb_student *student);
sb_status sb_lab_exercise(sb_request *request, const sb_lab *lab, const char *name,
                          uint32_t *exercise);

/* A name with single spaces between its words, and none round them. The caller frees it. */
char *sb_name_tidy(const char *typed);
/* A name as it is compared, whatever its case and however its accents were typed. */
json_t *sb_name_fold(const char *name);
bool sb_name_is_fit(const char *name);

/* What someone gives at the door. All but the lab's `code` may be NULL. */
typedef struct {
    const char *code;
    const char *name, *own_code; /* a lab with a roster takes the second, and any other the first */
    const char *ticket;          /* a secret with which she may join again until she leaves */
} sb_knock;

/* The outcome is {token, lab, name}; or, given the lab's code alone, {roster}. It is no call, so
 * that guesses at codes can come only through the HTTP route that throttles them. SB_NOT_FOUND
 * means a wrong code of either kind. */
sb_status sb_lab_join(sb_request *request, const sb_knock *knock);

/* Where students go, such as "http://192.168.1.20:7412". */
json_t *sb_lab_site(const sb_server *server, const sb_lab *lab);

/* `lab`, `title`, `marked`, `roster`, `code`, `site`, `ends`, `joining` and the number `joined`. */
json_t *sb_lab_to_json(const sb_request *request, const sb_lab *lab);

/* A student's target as model JSON; null if it has not been drawn. Her `team` may be NULL. */
json_t *sb_target_of(const sb_student *student, uint32_t exercise);

/* A name for the projector, such as "Amber Heron". Each place has its own. They are shuffled by
 * `key`, so none tells who joined when. */
json_t *sb_pseudonym(const sb_key *key, size_t place);
