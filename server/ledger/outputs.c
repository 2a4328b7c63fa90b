/* The outputs of a live target, numbered as its system first gave them. Each few that are new make
 * a note, so the journal, checkpoints and backups all hold them before any answer that uses them.
 */
#include "server/ledger/entries.h"

enum {
    /* Limit (protocol): bytes in all the outputs of a live target, which every learner is sent. */
    SB_MAX_OUTPUT_BYTES = 4 << 20
};

sb_signature sb_hosted_signature(const sb_hosted *hosted) {
    sb_signature signature = hosted->target->task.signature;
    if (sb_task_discovers_outputs(&hosted->target->task))
        signature.output_names = hosted->outputs;
    return signature;
}

sb_signature sb_hosted_snapshot(const sb_hosted *hosted, sb_names *outputs) {
    sb_signature signature = hosted->target->task.signature;
    if (!sb_task_discovers_outputs(&hosted->target->task))
        return signature;
    sb_names_free(outputs);
    signature.output_names = *outputs = sb_names_copy(&hosted->outputs);
    return signature;
}

sb_status sb_ledger_add_outputs(sb_ledger *ledger, const sb_hosted *hosted, const sb_names *outputs,
                                sb_error *error) {
    if (!sb_names_first_missing(outputs, &hosted->outputs))
        return SB_OK;
    json_t *names = json_array();
    size_t bytes = hosted->outputs.bytes.count;
    for (uint32_t id = 0; id < outputs->count; id++) {
        const char *name = sb_names_at(outputs, id);
        if (sb_names_find(&hosted->outputs, name) != SB_NONE)
            continue;
        json_array_append_new(names, json_string(name));
        bytes += strlen(name) + 1;
    }
    if (hosted->outputs.count + json_array_size(names) <= SB_MAX_SYMBOLS &&
        bytes <= SB_MAX_OUTPUT_BYTES)
        return sb_ledger_note(
            ledger, SB_OUTPUTS_NOTE, NULL,
            json_pack("{sI so}", "target", (json_int_t)hosted->id, "names", names), error);
    json_decref(names);
    return sb_fail(error, SB_LIMIT,
                   "the outputs of `%s` would pass the limit of %u, or of %d bytes; do they hold a "
                   "time or a counter?",
                   hosted->name, SB_MAX_SYMBOLS, SB_MAX_OUTPUT_BYTES);
}
