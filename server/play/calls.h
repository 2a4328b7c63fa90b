/* Calls: requests with a name, JSON arguments and a JSON result, the same over TCP and HTTP. */
#pragma once

#include "server/play/request.h"

/* Tables of calls end with a zeroed row. */
typedef struct sb_call { /* NOLINT(*.Padding): the order is that in which rows read best */
    const char *name;    /* "team.add" */
    sb_access access;
    sb_step *step;  /* reads request->arguments and sets request->result */
    bool read_only; /* so HTTP may offer it to GET */
} sb_call;

/* Among the server's own calls and its extensions'; NULL if there is none. */
const sb_call *sb_call_find(const char *name);

/* Starts the request as that call, taking over `arguments` (NULL stands for {}). */
void sb_call_start(sb_request *request, const char *name, json_t *arguments);

/* The same, within a step. */
sb_status sb_call_pass(sb_request *request, const char *name, json_t *arguments);

/* json_unpack on the arguments. End the format with "!}" to refuse unknown keys. */
sb_status sb_call_unpack(sb_request *request, const char *format, ...);

/* The team that a call is about: the caller's if `name` is NULL. Only the organiser may name
 * another. */
sb_status sb_call_team(sb_request *request, const char *name, sb_team **team);

/* An attempt's counts and state, with its score if the caller may see that. */
json_t *sb_attempt_to_json(const sb_request *request, const sb_attempt *attempt);

/* Ends a step with a page of the attempt's queries, as `attempt.record` gives it. */
sb_status sb_attempt_tell_record(sb_request *request, const sb_attempt *attempt, uint64_t from);
/* The line of that record for an equivalence query. */
json_t *sb_verdict_to_json(const sb_task *task, const sb_patch *hypothesis,
                           const sb_verdict *verdict);

/* The path of a file that the organiser can fetch with `export.read`. The caller frees it. */
char *sb_export_path(const sb_server *server, const char *name);
