/* The journal's bytes, all little-endian.
 *
 *   header   "SIBYLJNL", version (8), floor (8), checksum of those (8)
 *   record   size (4), seal (4), checksum of the contents (8), contents
 *
 * The checksum is seeded with the record's position, so a record that has moved is as invalid as
 * one that has changed. The seal covers only the size and the checksum, so that the records after
 * any damage can be recognised, even if it has moved them. */
#pragma once

#include "common/record/record.h"

enum {
    SB_JOURNAL_VERSION = 3,
    SB_JOURNAL_HEADER = 32,
    SB_RECORD_HEADER = 16
};

void sb_framing_header(uint64_t floor, uint8_t header[SB_JOURNAL_HEADER]);
sb_status sb_framing_read_header(const uint8_t header[SB_JOURNAL_HEADER], uint64_t *version,
                                 uint64_t *floor, sb_error *error);

/* Replaces `framed` with the record as it is to stand at `position`. */
void sb_framing_record(const sb_record *record, uint64_t position, sb_bytes *framed);

/* The size, header included, of the record that starts with these bytes; 0 if the seal is wrong. */
uint64_t sb_framing_measure(const uint8_t header[SB_RECORD_HEADER]);

/* Whether a whole record matches its checksum. */
bool sb_framing_intact(const uint8_t *framed, size_t size, uint64_t position);
