/* A live system's answers on disk: every reply, repeats included, written as it comes. Inputs are
 * matched by name, so a run with a larger or a smaller alphabet uses what it can. */
#pragma once

#include "client/remote/append_file.h"
#include "client/system/settings.h"
#include "client/system/votes.h"

typedef struct {
    sb_append_file file;
    const sb_signature *signature;
    uint32_t outputs;  /* that the file names */
    bool has_alphabet; /* this run's */
    sb_bytes entry;
} sb_answer_file;

/* Reads the file at `path` into `votes` and `outputs`, which are the signature's and must be empty.
 * With a NULL path nothing is kept. Close the file whatever the result. */
sb_status sb_answer_file_open(sb_answer_file *file, const char *path, const sb_signature *signature,
                              sb_names *outputs, sb_votes *votes, sb_error *error);
void sb_answer_file_close(sb_answer_file *file);

/* The usual place for a system's answers, in the state folder. Runs at the same time take further
 * copies, from 1. The caller frees it. */
sb_status sb_answer_file_path(const sb_system_settings *settings, unsigned copy, char **path,
                              sb_error *error);

/* If `known` is not 0, the word continues the one before. */
sb_status sb_answer_file_add(sb_answer_file *file, sb_word word, sb_word answer, size_t known);

/* Moves the answers to another name, and goes on in an empty file. The caller frees the name, which
 * is NULL if there were none. */
sb_status sb_answer_file_set_aside(sb_answer_file *file, char **kept);

/* These append the parts of a file. */
void sb_answer_file_add_heading(sb_bytes *bytes, const sb_signature *signature);
void sb_answer_file_add_entry(sb_bytes *bytes, uint8_t mark, const void *body, size_t size);
