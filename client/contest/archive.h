/* The closing archive: a folder of the record, the results and their checksums
 * (docs/reference/audits.md).
 *
 *   results.json         `format`; the `contest`, with its secret and rulings; each phase's
 *                        `standings`; and all `attempts`, with their counts
 *   standings-PHASE.csv  the same standings, for spreadsheets
 *   attempts.csv         the same attempts
 *   record               a journal (common/record/framing.h) of the contest's events, the teams'
 *                        names, and every target, query, answer, test and submission
 *   SHA256SUMS           their checksums, as sha256sum writes them. Its own is the seal */
#pragma once

#include "client/contest/audit.h"

/* Where the record goes. The caller frees the path. */
char *sb_archive_record_path(const char *folder);

/* Writes everything else, once the record is there. `*seal`, the SHA-256 of the list of checksums,
 * stands for the whole archive. */
sb_status sb_archive_finish(const char *folder, const json_t *results, sb_hex *seal,
                            sb_error *error);

/* The commitment that the archive claims, unchecked; empty if that cannot be read. */
sb_hex sb_archive_stated_commitment(const char *folder);

/* Checks every byte, replays the record and compares the results. Mismatches and damage are
 * findings; it fails only on what is no archive, or is of a newer format. */
sb_status sb_archive_audit(const char *folder, sb_audit *audit, sb_hex *seal, sb_error *error);
