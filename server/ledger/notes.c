/* Notes: JSON that extensions keep in the ledger, by kind and key. */
#include "server/ledger/entries.h"

/* A note's place in `note_keys` is its place in `notes`. Keyless ones go by their id. */
static char *index_key(const char *kind, const char *key, uint32_t id) {
    return *key ? sb_format("%s\n%s", kind, key) : sb_format("%u", id);
}

static uint32_t find(const sb_ledger *ledger, const char *kind, const char *key, uint32_t id) {
    char *indexed = index_key(kind, key, id);
    uint32_t slot = sb_names_find(&ledger->note_keys, indexed);
    free(indexed);
    return slot;
}

const json_t *sb_ledger_find_note(const sb_ledger *ledger, const char *kind, const char *key) {
    uint32_t slot = find(ledger, kind, key, 0);
    return slot == SB_NONE ? NULL : ledger->notes.items[slot]->is.value;
}

static sb_note *add(sb_ledger *ledger, const sb_record *record) {
    char *indexed = index_key(record->note.kind, record->note.key, record->id);
    sb_names_add(&ledger->note_keys, indexed);
    free(indexed);
    sb_note *note = sb_alloc(1, sizeof *note);
    note->is.kind = sb_strdup(record->note.kind);
    note->is.key = sb_strdup(record->note.key);
    sb_vec_push(&ledger->notes, note);
    return note;
}

static uint32_t id_of(const sb_ledger *ledger, uint32_t slot) {
    return (slot == SB_NONE ? (uint32_t)ledger->notes.count : slot) + 1;
}

bool sb_apply_note(sb_ledger *ledger, const sb_entry *entry) {
    const sb_record *record = entry->record;
    uint32_t slot = find(ledger, record->note.kind, record->note.key, record->id);
    if (record->id != id_of(ledger, slot))
        return false;
    sb_note *note = slot == SB_NONE ? add(ledger, record) : ledger->notes.items[slot];
    json_t *old = note->is.value;
    note->is.value = json_deep_copy(record->note.value);
    note->time = record->time;
    note->unsaved = true;
    json_decref(old);
    sb_apply_outputs(ledger, &note->is);
    return true;
}

sb_status sb_ledger_note(sb_ledger *ledger, const char *kind, const char *key, json_t *value,
                         sb_error *error) {
    if (!key)
        key = "";
    sb_record record = {.type = SB_RECORD_NOTE,
                        .id = id_of(ledger, find(ledger, kind, key, 0)),
                        .note = {(char *)kind, (char *)key, value}};
    sb_status status = sb_is_text(key, strlen(key))
                           ? sb_ledger_commit(ledger, &record, sb_apply_note, error)
                           : sb_fail(error, SB_INVALID, "`%s` is not UTF-8", key);
    json_decref(value);
    return status;
}
