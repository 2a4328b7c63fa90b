/* An extension is a part of the server with state of its own, and perhaps tasks that are not hosted
 * targets. server/registry.c lists them. */
#pragma once

#include "server/play/calls.h"

/* The making of one attempt's target. Embed it at the start of whatever that needs. */
typedef struct sb_maker {
    /* On a worker. It sets `target`, with its rules, and `key`; the ledger records both. */
    sb_status (*make)(struct sb_maker *maker, sb_error *error);
    void (*free)(struct sb_maker *maker); /* optional: its own parts, on the loop */
    sb_target *target;
    sb_key key;
} sb_maker;

/* The functions run on the loop. An extension with no tasks leaves `offers` and the rest NULL. */
struct sb_extension {
    const char *name; /* stored with its attempts, as their provider */
    size_t state_size;
    void *state;            /* in a server's own copy: zeroed at first, and freed by the server */
    const char *own_detail; /* optional: the key of teams' details that it alone may write */

    /* Optional. After recovery: the ledger holds every note and attempt. */
    sb_status (*start)(void *state, sb_server *server, sb_error *error);
    /* After the last job has finished, or after `start` has failed. */
    void (*stop)(void *state);
    /* Optional: refuses while it still needs the whole journal. */
    sb_status (*check_prune)(void *state, sb_error *error);

    /* Whether the name is one of its tasks. They contain a '/', which hosted targets cannot. */
    bool (*offers)(void *state, const sb_team *team, const char *task);
    /* Appends an object with a "name", and any keys of its own, for each task that the team sees.
     */
    void (*list)(void *state, const sb_team *team, json_t *rows);
    /* What the team may know of a task before it spends an attempt, with the attempts that it is
     * allowed in all. It leaves report->attempt alone; the caller frees the signature. */
    sb_status (*describe)(void *state, const sb_team *team, const char *task,
                          sb_task_report *report, sb_error *error);
    /* Whether the team may play now: asked before each opening, query, lock and submission. */
    sb_status (*admit)(void *state, const sb_team *team, const char *task, sb_error *error);
    /* Says how to make the target of attempt `number` (from 1), which `describe` allows. */
    sb_status (*prepare)(void *state, const sb_team *team, const char *task, uint32_t number,
                         sb_maker **maker, sb_error *error);
    /* Optional: whether the team may see this submitted attempt's score yet. */
    bool (*reveals_score)(void *state, const sb_attempt *attempt);
    /* Optional: whether `attempt.receipt` serves this attempt. */
    bool (*gives_receipts)(void *state, const sb_attempt *attempt);
};
