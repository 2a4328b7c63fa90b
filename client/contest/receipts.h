/* The receipts that teams bring to an audit, held against the record as it is replayed. */
#pragma once

#include "client/contest/findings.h"
#include "common/contest/receipt.h"
#include "common/contest/standings.h"

typedef struct {
    json_t *json;
    sb_signed_receipt is;
    uint64_t seen_from; /* the run that kept it saw the requests after this many */
    bool met;           /* the record has its attempt */
    bool agrees;        /* the replay had its digest and counts after as many requests */
    uint32_t earlier;   /* the receipt before it for the same attempt, or SB_NONE */
} sb_held_receipt;

/* Zeroed is none. */
typedef struct {
    SB_VEC(sb_held_receipt) all;
    sb_names attempts, teams; /* that have any */
    sb_ids latest;            /* by the ids of `attempts` */
    sb_map by_request;        /* the latest for an attempt and a number of requests */
    sb_ids alike;             /* by receipt: the one before it there, or SB_NONE */
    json_t *unseen;           /* attempts with requests that no run which kept a receipt saw */
} sb_receipts;

/* Adds those in a file: JSON objects, one after another. One that is not a receipt, or that does
 * not match its signature, proves nothing against an archive: it is an error that names the line.
 */
sb_status sb_receipts_read(sb_receipts *receipts, const char *path, sb_error *error);
void sb_receipts_free(sb_receipts *receipts);

/* One attempt, on its way through the record. */
typedef struct {
    bool wanted;      /* its team has brought receipts */
    uint32_t attempt; /* among those that have any, or SB_NONE */
    sb_trail trail;
} sb_receipt_watch;

sb_receipt_watch sb_receipts_watch(sb_receipts *receipts, const char *team,
                                   const sb_result *result);
/* After the replay has taken the record. */
void sb_receipts_follow(sb_receipts *receipts, sb_receipt_watch *watch, const sb_record *record,
                        const sb_counts *counts);
/* Once the record has ended. */
void sb_receipts_settle(sb_receipts *receipts, const sb_receipt_watch *watch, const char *team,
                        const sb_result *result, sb_findings *findings);
/* Last: whether each is of this contest, of an attempt in the record, and fits the rulings. */
void sb_receipts_conclude(const sb_receipts *receipts, const sb_contest *contest,
                          sb_findings *findings);
