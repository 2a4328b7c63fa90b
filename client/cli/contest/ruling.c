/* Makes an organiser's call from a command's arguments, and reports its result. */
#include "client/cli/contest/ruling.h"

#include "client/cli/output.h"

const sb_option sb_reason_option[] = {
    {"reason", "TEXT", "why; it is recorded, and everyone can read it"},
    {0},
};

const sb_option sb_phase_option[] = {
    {"phase", "NAME", "the phase; by default the latest that is open"},
    {0},
};

sb_status sb_args_need_reason(const sb_args *args, sb_error *error) {
    if (!sb_args_text(args, "reason"))
        return sb_fail(error, SB_USAGE, "say why with --reason; it goes in the public record");
    return SB_OK;
}

sb_status sb_plain_call_run(const sb_plain_call *call, const sb_args *args, sb_error *error) {
    json_t *arguments, *result;
    if (call->needs_reason)
        SB_TRY(sb_args_need_reason(args, error));
    SB_TRY(sb_args_pack(args, call->keys, NULL, &arguments, error));
    SB_TRY(sb_args_call(args, call->name, arguments, &result, error));
    if (call->columns[0])
        sb_print_rows(args, result, call->columns, call->note);
    else
        sb_report_done(args, result, "%s", call->note);
    return SB_OK;
}

void sb_note_phases(const char *opening, const json_t *names) {
    sb_text list = {0};
    for (size_t i = 0; i < json_array_size(names); i++)
        sb_text_printf(&list, "%s`%s`", i ? ", " : "", json_string_value(json_array_get(names, i)));
    if (list.count)
        sb_note("%s %s.", opening, sb_text_string(&list));
    sb_vec_free(&list);
}

void sb_note_still_frozen(const json_t *reply) {
    sb_note_phases(
        "Hidden results wait for `sibyl contest unfreeze --phase NAME`, or the close, in",
        json_object_get(reply, "frozen"));
}
