/* All that a class handed in: a folder or an archive, sorted into students' submissions. */
#pragma once

#include "client/grade/submission.h"
#include "common/base/stop.h"

enum {
    /* Limit (homework): students in one hand-in. */
    SB_MAX_HAND_IN = 10000
};

typedef struct {
    SB_VEC(sb_submission) submissions; /* by name */
    sb_names strays;                   /* the paths that are nobody's */
    bool may_be_canvas; /* archives that were read as plain ones have names like Canvas's */
} sb_hand_in;

typedef struct {
    const char *path;
    bool alone;          /* it is one student's submission */
    const char *scratch; /* where the files go */
    sb_stop *stop;
} sb_hand_in_source;

/* Free it either way. */
sb_status sb_hand_in_read(const sb_hand_in_source *source, const sb_assignment *assignment,
                          sb_hand_in *hand_in, sb_error *error);
void sb_hand_in_free(sb_hand_in *hand_in);
