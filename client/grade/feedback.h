/* What a student is told. It names no seed, so it helps nobody who hands in later. */
#pragma once

#include "client/grade/marking.h"

typedef struct {
    const sb_assignment *assignment;
    const sb_rows *rows;
    const sb_submission *submission;
    size_t learner; /* as in sb_check_runs_of */
} sb_student_runs;

double sb_student_points(const sb_student_runs *student, size_t check);
double sb_student_total(const sb_student_runs *student);
double sb_assignment_total(const sb_assignment *assignment);

/* Lends the reason why no run gave a model, or gives NULL. */
const char *sb_student_problem(const sb_student_runs *student);

/* Appends plain text that is safe to print. */
void sb_student_feedback(const sb_student_runs *student, sb_text *text);
