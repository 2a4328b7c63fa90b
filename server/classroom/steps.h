/* The classroom's calls (docs/teaching.md), for their table in tasks.c. */
#pragma once

#include "server/classroom/progress.h"

/* student.c */
sb_step sb_lab_me;
/* The outcome is {token}. It is no call, so that guesses at codes can come only through the HTTP
 * route that throttles them. SB_NOT_FOUND means a wrong code. */
sb_status sb_lab_join(sb_request *request, const char *code, const char *name);

/* lecturer.c */
sb_step sb_lab_start, sb_lab_link, sb_lab_extend, sb_lab_close, sb_lab_door, sb_lab_reset,
    sb_lab_reveal, sb_lab_remove, sb_lab_readmit, sb_lab_sweep;

/* The lab that a lecturer's call is about: her own, or for the organiser the argument `lab`, by
 * default the latest. It takes that argument out. */
sb_status sb_lab_taught(sb_request *request, sb_lab **lab);
/* The student or the exercise that an argument names. */
sb_status sb_lab_student(sb_request *request, sb_lab *lab, const char *name, sb_student *student);
sb_status sb_lab_exercise(sb_request *request, const sb_lab *lab, const char *name,
                          uint32_t *exercise);

/* site.c */
sb_step sb_lab_qr;
/* Where students go, such as "http://192.168.1.20:7412". */
json_t *sb_lab_site(const sb_server *server, const sb_lab *lab);

/* view.c */
sb_step sb_lab_list, sb_lab_view, sb_lab_handout, sb_lab_queries, sb_lab_target, sb_lab_marks;

/* `lab`, `title`, `marked`, `code`, `site`, `ends`, `joining` and the number `joined`. */
json_t *sb_lab_to_json(const sb_request *request, const sb_lab *lab);
/* The student's target as model JSON; null if it has not been drawn. `student->team` may be NULL.
 */
json_t *sb_target_of(const sb_student *student, uint32_t exercise);
