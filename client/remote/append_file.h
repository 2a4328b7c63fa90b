/* A file of saved answers, which one process at a time reads and then adds to. Nothing is held back
 * in memory, so a crash loses at most a last entry that was cut short. */
#pragma once

#include "common/base/status.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *path;
    FILE *stream; /* NULL if nothing is kept; the calls then do nothing */
    sb_error *error;
} sb_append_file;

/* Takes in a file that is not empty, and gives the bytes that are whole. The rest are cut off. */
typedef sb_status sb_append_reader(void *context, const uint8_t *bytes, size_t size, size_t *whole);

/* Opens or creates the file; with a NULL path nothing is kept. SB_CONFLICT while another process
 * has it. Borrows `error` for every later failure too. Close the file whatever the result. */
sb_status sb_append_file_open(sb_append_file *file, const char *path, sb_append_reader *read,
                              void *context, sb_error *error);

/* Deletes it too if `spent`, or if it is empty. */
void sb_append_file_close(sb_append_file *file, bool spent);

sb_status sb_append_file_add(sb_append_file *file, const void *bytes, size_t size);
sb_status sb_append_file_cut(sb_append_file *file, size_t size);
size_t sb_append_file_size(const sb_append_file *file);
