/* The writing end of the journal; common/record/reader.h is the other. Loop thread only, but any
 * thread may read `file` below a position that `end` has reached, and sync it. */
#pragma once

#include "common/record/reader.h"

typedef struct sb_journal {
    int file;
    char *path;
    uint64_t floor;  /* records before it have been pruned */
    uint64_t end;    /* where the next record goes */
    uint64_t synced; /* on the disk this far */
    int broken;      /* the errno after which the file's state is unknown, or 0 */
    int refusing;    /* the errno of the latest write, or 0 */
} sb_journal;

/* Writes all the bytes to any file. Gives 0 or an errno. */
int sb_write_at(int file, const uint8_t *bytes, size_t size, uint64_t position);

/* Opens the file, making it if need be. `end` is its size, torn tail and all. */
sb_status sb_journal_open(sb_journal *journal, const char *path, sb_error *error);
void sb_journal_close(sb_journal *journal);

/* Why the journal is refusing records, if it is. */
sb_status sb_journal_check(const sb_journal *journal, sb_error *error);

/* Appends a record framed by sb_framing_record. A failure leaves the journal as it was. */
sb_status sb_journal_append(sb_journal *journal, const sb_bytes *framed, sb_error *error);

/* Cuts off a torn tail. */
sb_status sb_journal_truncate(sb_journal *journal, uint64_t end, sb_error *error);

/* Blocks until what has been written is on the disk, on any thread. Gives 0 or an errno. */
int sb_journal_flush(const sb_journal *journal);
/* The same on the loop, noting the outcome. */
sb_status sb_journal_sync(sb_journal *journal, sb_error *error);

/* Takes synced records in [from, to) out of the system's cache, on any thread. */
void sb_journal_uncache(const sb_journal *journal, uint64_t from, uint64_t to);

/* Gives the disk back the space before `floor`, a record's position. Safe on any thread. */
sb_status sb_journal_release(const sb_journal *journal, uint64_t floor, sb_error *error);
