/* One student's files, unpacked into a folder of our own within limits. */
#pragma once

#include "client/grade/assignment.h"
#include "client/grade/entries.h"
#include "client/grade/owner.h"

enum {
    /* Limit (homework): the MiB of one submission, with its archives and all that they hold. */
    SB_MAX_SUBMISSION_SIZE = 64,
    /* Limit (homework): files in one submission. */
    SB_MAX_SUBMISSION_FILES = 1000, /* bubblewrap takes 9,000 arguments, and a file needs 5 */
    /* Limit (homework): archives inside one another in a submission. */
    SB_MAX_SUBMISSION_NESTING = 3,
    /* Limit (homework): the MiB of what is passed over in a submission's archives, such as `.git`.
     */
    SB_MAX_SUBMISSION_LITTER = 1024,
    /* Limit (homework): bytes in a path within a submission. */
    SB_MAX_SUBMISSION_PATH = 255,
};

typedef struct {
    sb_owner owner;
    char *folder;   /* once it is settled, the one in which the program starts */
    sb_names files; /* their paths */
    uint64_t size, litter, count;
    uint64_t hash;  /* of the files, in any order */
    sb_names notes; /* what was left out or assumed, for the student */
    char *fault;    /* why it cannot be run; NULL if it can */
} sb_submission;

/* Takes in the entry as `path`, and opens it if it is an archive. What is wrong with the entry
 * becomes a note or the fault. It fails only if we cannot write. */
sb_status sb_submission_add(sb_submission *submission, const sb_entry *entry, const char *path,
                            sb_error *error);

/* Finds where the program starts, and puts the assignment's own files there. */
sb_status sb_submission_settle(sb_submission *submission, const sb_assignment *assignment,
                               sb_error *error);

void sb_submission_free(sb_submission *submission);
