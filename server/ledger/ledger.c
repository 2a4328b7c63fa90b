#include "server/ledger/entries.h"

#include "common/record/format.h"
#include "server/store/journal.h"

#include <assert.h>
#include <time.h>

enum {
    KEPT_SCRATCH = 8 << 20
};

uint64_t sb_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static bool apply(sb_ledger *ledger, const sb_entry *entry) {
    switch (entry->record->type) {
    case SB_RECORD_TEAM:
        return sb_apply_team(ledger, entry->record);
    case SB_RECORD_TARGET:
        return sb_apply_target(ledger, entry->record);
    case SB_RECORD_LISTING:
        return sb_apply_listing(ledger, entry->record);
    case SB_RECORD_NOTE:
        return sb_apply_note(ledger, entry->record);
    default:
        return sb_apply_to_attempt(ledger, entry);
    }
}

sb_status sb_ledger_replay(sb_ledger *ledger, sb_record *record, uint64_t position, uint64_t size,
                           sb_error *error) {
    if (!apply(ledger, &(sb_entry){record, position, size}))
        return sb_fail(error, SB_INVALID, "a record does not follow from those before it");
    return SB_OK;
}

sb_status sb_ledger_write(sb_ledger *ledger, sb_record *record, sb_entry *entry, sb_error *error) {
    record->time = sb_now();
    sb_format_record(record, ledger->journal->end, &ledger->scratch);
    *entry = (sb_entry){record, ledger->journal->end, ledger->scratch.count};
    sb_status status = sb_journal_append(ledger->journal, &ledger->scratch, error);
    if (ledger->scratch.capacity > KEPT_SCRATCH)
        sb_vec_free(&ledger->scratch);
    SB_TRY(status);
    ledger->records++;
    if (record->type < SB_RECORD_OPENING) { /* an attempt's records see to this themselves */
        ledger->revision++;
        ledger->durable = ledger->journal->end;
    }
    return SB_OK;
}

sb_status sb_ledger_commit(sb_ledger *ledger, sb_record *record, sb_error *error) {
    sb_entry entry;
    SB_TRY(sb_ledger_write(ledger, record, &entry, error));
    bool fits = apply(ledger, &entry);
    assert(fits);
    (void)fits;
    return SB_OK;
}

sb_status sb_ledger_check_label(const char *what, const char *name, sb_error *error) {
    size_t size = strlen(name);
    if (!size || size > SB_MAX_LABEL)
        return sb_fail(error, SB_INVALID, "a %s's name has 1 to %d bytes, not %zu", what,
                       SB_MAX_LABEL, size);
    char defused[SB_MAX_LABEL + 1];
    memcpy(defused, name, size + 1);
    sb_string_defuse(defused);
    if (strcmp(defused, name) != 0)
        return sb_fail(error, SB_INVALID,
                       "the %s name `%s` holds a control character, or is not UTF-8", what, name);
    if (name[0] == ' ' || name[size - 1] == ' ')
        return sb_fail(error, SB_INVALID, "the %s name `%s` starts or ends with a space", what,
                       name);
    return SB_OK;
}

void sb_ledger_free(sb_ledger *ledger) {
    while (ledger->attempts.count)
        sb_attempt_free(sb_vec_pop(&ledger->attempts));
    while (ledger->notes.count)
        sb_note_free(sb_vec_pop(&ledger->notes));
    while (ledger->targets.count)
        sb_hosted_free(sb_vec_pop(&ledger->targets));
    while (ledger->teams.count)
        sb_team_free(sb_vec_pop(&ledger->teams));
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
