/* Calls: requests with a name, JSON arguments and a JSON result, the same over TCP and HTTP. */
#pragma once

#include "server/play/request.h"

/* A table of calls ends with a zeroed row, and is listed in server/registry.c. The comment that
 * starts with `Call` above each row goes into docs/reference/calls.md. */
typedef struct sb_call { /* NOLINT(*.Padding): the order is that in which rows read best */
    const char *name;    /* "team.add" */
    sb_access access;
    sb_step *step;  /* reads request->arguments and sets request->result */
    bool read_only; /* so HTTP may offer it to GET */
} sb_call;

/* NULL if there is none. */
const sb_call *sb_call_find(const sb_server *server, const char *name);

/* Within a step: goes on as that call, taking over `arguments` (NULL stands for {}). */
sb_status sb_call_pass(sb_request *request, const char *name, json_t *arguments);

/* json_unpack on the arguments. End the format with "!}" to refuse unknown keys. */
sb_status sb_call_unpack(sb_request *request, const char *format, ...);
sb_status sb_call_vunpack(sb_request *request, const char *format, va_list values);

/* The team that a call is about: the caller's if `name` is NULL. Only the organiser may name
 * another. */
sb_status sb_call_team(sb_request *request, const char *name, sb_team **team);
