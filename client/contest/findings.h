/* The mismatches that an audit finds. */
#pragma once

#include "common/base/json.h"

enum {
    /* Limit (contests): the mismatches that an audit spells out; it counts the rest. */
    SB_MAX_FINDINGS = 100
};

/* Zeroed is none. */
typedef struct {
    json_t *sentences;
    uint64_t count;
    bool of_changes; /* what is compared is a file before and after an amendment */
} sb_findings;

__attribute__((format(printf, 2, 3))) void sb_findings_add(sb_findings *findings,
                                                           const char *format, ...);

/* Adds a finding for each place where what is stated differs from what was recomputed. */
void sb_findings_compare(sb_findings *findings, const char *place, json_t *stated,
                         json_t *recomputed);
