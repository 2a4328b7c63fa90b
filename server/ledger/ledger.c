/* The ledger as a whole: applying a record of any type that was read back, and freeing it. */
#include "server/ledger/entries.h"

sb_status sb_ledger_replay(sb_ledger *ledger, sb_record *record, uint64_t position, uint64_t size,
                           sb_error *error) {
    static sb_apply *const by_type[SB_RECORD_OPENING] = {[SB_RECORD_TEAM] = sb_apply_team,
                                                         [SB_RECORD_TARGET] = sb_apply_target,
                                                         [SB_RECORD_LISTING] = sb_apply_listing,
                                                         [SB_RECORD_NOTE] = sb_apply_note};
    sb_apply *apply =
        record->type < SB_RECORD_OPENING ? by_type[record->type] : sb_apply_to_attempt;
    if (!apply(ledger, &(sb_entry){record, position, size}))
        return sb_fail(error, SB_INVALID, "a record does not follow from those before it");
    return SB_OK;
}

void sb_ledger_free(sb_ledger *ledger) {
    while (ledger->attempts.count)
        sb_attempt_free(sb_vec_pop(&ledger->attempts));
    while (ledger->notes.count) {
        sb_note *note = sb_vec_pop(&ledger->notes);
        free(note->is.kind);
        free(note->is.key);
        json_decref(note->is.value);
        free(note);
    }
    while (ledger->targets.count) {
        sb_hosted *hosted = sb_vec_pop(&ledger->targets);
        sb_target_free(hosted->target);
        sb_names_free(&hosted->outputs);
        free(hosted->name);
        free(hosted);
    }
    while (ledger->teams.count) {
        sb_team *team = sb_vec_pop(&ledger->teams);
        free(team->is.name);
        json_decref(team->is.details);
        sb_vec_free(&team->attempts);
        free(team);
    }
    sb_vec_free(&ledger->attempts);
    sb_vec_free(&ledger->notes);
    sb_vec_free(&ledger->targets);
    sb_vec_free(&ledger->teams);
    sb_names_free(&ledger->team_names);
    sb_names_free(&ledger->note_keys);
    sb_names_free(&ledger->target_names);
    sb_names_free(&ledger->task_keys);
    sb_map_free(&ledger->team_by_token);
    sb_vec_free(&ledger->target_by_name);
    sb_vec_free(&ledger->latest_by_task);
    sb_vec_free(&ledger->scratch);
}
