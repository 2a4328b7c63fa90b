/* Finding a call by its name, starting it, and reading its arguments. */
#include "server/play/calls.h"

#include <stdarg.h>

const sb_call *sb_call_find(const sb_server *server, const char *name) {
    for (const sb_call *const *table = server->calls; *table; table++)
        for (const sb_call *call = *table; call->name; call++)
            if (!strcmp(call->name, name))
                return call;
    return NULL;
}

sb_status sb_call_pass(sb_request *request, const char *name, json_t *arguments) {
    request->arguments = arguments ? arguments : json_object();
    if (!(request->call = sb_call_find(request->server, name)))
        return sb_fail(&request->error, SB_NOT_FOUND, "this server has no call named `%s`", name);
    if (!json_is_object(request->arguments))
        return sb_fail(&request->error, SB_INVALID, "the arguments of a call are a JSON object");
    return sb_request_pass(request, request->call->access, request->call->step);
}

sb_status sb_call_vunpack(sb_request *request, const char *format, va_list values) {
    json_error_t problem;
    if (json_vunpack_ex(request->arguments, &problem, 0, format, values) != 0)
        return sb_fail(&request->error, SB_INVALID, "wrong arguments for `%s`: %s",
                       request->call->name, problem.text);
    return SB_OK;
}

sb_status sb_call_unpack(sb_request *request, const char *format, ...) {
    va_list values;
    va_start(values, format);
    sb_status status = sb_call_vunpack(request, format, values);
    va_end(values);
    return status;
}

sb_status sb_call_team(sb_request *request, const char *name, sb_team **team) {
    *team = name ? sb_ledger_team(&request->server->ledger, name) : request->team;
    if (*team != request->team && !request->team->is.organiser)
        return sb_fail(&request->error, SB_DENIED, "only the organiser may name another team");
    if (!*team)
        return sb_fail(&request->error, SB_NOT_FOUND, "there is no team called `%s`", name);
    return SB_OK;
}
