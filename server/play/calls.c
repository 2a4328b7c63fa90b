#include "server/play/calls.h"

#include "server/play/calls/tables.h"
#include "server/play/extension.h"

#include <stdarg.h>

static const sb_call *find_in(const sb_call *table, const char *name) {
    for (; table && table->name; table++)
        if (!strcmp(table->name, name))
            return table;
    return NULL;
}

const sb_call *sb_call_find(const char *name) {
    const sb_call *const tables[] = {sb_team_calls, sb_target_calls, sb_attempt_calls,
                                     sb_data_calls};
    const sb_call *found = NULL;
    for (size_t i = 0; !found && i < SB_COUNT(tables); i++)
        found = find_in(tables[i], name);
    for (const sb_extension *const *each = sb_extensions; !found && *each; each++)
        found = find_in((*each)->calls, name);
    return found;
}

static void prepare(sb_request *request, const char *name, json_t *arguments) {
    request->arguments = arguments ? arguments : json_object();
    request->call = sb_call_find(name);
    if (!request->call)
        sb_error_set(&request->error, "this server has no call named `%s`", name);
}

static sb_status perform(sb_request *request) {
    if (!request->call)
        return SB_NOT_FOUND;
    if (!json_is_object(request->arguments))
        return sb_fail(&request->error, SB_INVALID, "the arguments of a call are a JSON object");
    return sb_request_pass(request, request->call->access, request->call->step);
}

void sb_call_start(sb_request *request, const char *name, json_t *arguments) {
    prepare(request, name, arguments);
    sb_request_start(request, SB_ANYONE, perform);
}

sb_status sb_call_pass(sb_request *request, const char *name, json_t *arguments) {
    prepare(request, name, arguments);
    return perform(request);
}

sb_status sb_call_unpack(sb_request *request, const char *format, ...) {
    json_error_t problem;
    va_list values;
    va_start(values, format);
    int failed = json_vunpack_ex(request->arguments, &problem, 0, format, values);
    va_end(values);
    if (failed)
        return sb_fail(&request->error, SB_INVALID, "wrong arguments for `%s`: %s",
                       request->call->name, problem.text);
    return SB_OK;
}

sb_status sb_call_team(sb_request *request, const char *name, sb_team **team) {
    *team = name ? sb_ledger_team(&request->server->ledger, name) : request->team;
    if (*team != request->team && !request->team->is.organiser)
        return sb_fail(&request->error, SB_DENIED, "only the organiser may name another team");
    if (!*team)
        return sb_fail(&request->error, SB_NOT_FOUND, "there is no team called `%s`", name);
    return SB_OK;
}
