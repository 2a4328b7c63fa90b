/* The one way in which the ledger changes: a record goes to the journal, and is then applied. */
#include "server/ledger/entries.h"

#include "common/record/framing.h"

#include <assert.h>

enum {
    KEPT_SCRATCH = 8 << 20 /* bytes: enough for any usual batch, so that none needs an allocation */
};

sb_status sb_ledger_write(sb_ledger *ledger, sb_record *record, sb_entry *entry, sb_error *error) {
    record->time = sb_now();
    sb_framing_record(record, ledger->journal->end, &ledger->scratch);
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

sb_status sb_ledger_commit(sb_ledger *ledger, sb_record *record, sb_apply *apply, sb_error *error) {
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
