/* Whose file it is, by the names that Moodle and Canvas give to what was handed in. */
#pragma once

#include "common/base/names.h"
#include "common/base/text.h"

typedef struct {
    char *name, *id;  /* the id is "" in a plain folder */
    const char *site; /* "moodle", "canvas" or "" */
    bool late;
} sb_owner;

/* Whether a hand-in's paths, less their first `skipped` bytes, are surely as Canvas names them. */
bool sb_names_are_from_canvas(const sb_names *paths, size_t skipped);

/* Reads the first part of a path within the hand-in. False if that is a loose file of nobody's.
 * Otherwise `*file` is the path as the student had it, and the caller frees both. */
bool sb_owner_parse(const char *path, bool from_canvas, sb_owner *owner, char **file);
void sb_owner_free(sb_owner *owner);

/* If the site may have renamed the file when it was handed in again, its name before that, which
 * the caller frees. Otherwise NULL. */
char *sb_owner_first_name_of(const sb_owner *owner, const char *file);
