/* Hosted targets: adding, listing and removing them. */
#include "server/ledger/entries.h"

sb_hosted *sb_ledger_target(const sb_ledger *ledger, const char *name) {
    uint32_t slot = sb_names_find(&ledger->target_names, name);
    if (slot == SB_NONE)
        return NULL;
    sb_hosted *hosted = ledger->targets.items[ledger->target_by_name.items[slot] - 1];
    return hosted->listing == SB_REMOVED ? NULL : hosted;
}

static sb_hosted *enter(sb_ledger *ledger, const sb_record *record, sb_target *target) {
    const char *name = record->target.name;
    sb_hosted *hosted = sb_alloc(1, sizeof *hosted);
    *hosted = (sb_hosted){.id = record->id,
                          .name = sb_strdup(name),
                          .key = record->target.key,
                          .target = target,
                          .listing = *name ? SB_LISTED : SB_UNLISTED,
                          .added = record->time,
                          .unsaved = true};
    if (sb_task_discovers_outputs(&target->task))
        hosted->outputs = sb_names_copy(&target->task.signature.output_names);
    sb_vec_push(&ledger->targets, hosted);
    if (*name) {
        uint32_t slot = sb_names_add(&ledger->target_names, name);
        sb_vec_resize(&ledger->target_by_name, ledger->target_names.count);
        ledger->target_by_name.items[slot] = hosted->id;
    }
    return hosted;
}

bool sb_apply_target(sb_ledger *ledger, const sb_entry *entry) {
    sb_record *record = entry->record;
    if (record->id != ledger->targets.count + 1)
        return false;
    sb_target_record *target = &record->target;
    sb_model model = {target->task.signature, target->machine};
    target->task.signature = (sb_signature){0};
    target->machine = (sb_machine){0};
    enter(ledger, record, sb_target_new(&model, &target->task.rules));
    return true;
}

bool sb_apply_listing(sb_ledger *ledger, const sb_entry *entry) {
    const sb_record *record = entry->record;
    if (!record->id || record->id > ledger->targets.count)
        return false;
    sb_hosted *hosted = ledger->targets.items[record->id - 1];
    hosted->listing = record->listing;
    hosted->relisted = true;
    ledger->has_removed |= hosted->listing == SB_REMOVED;
    return true;
}

void sb_apply_outputs(sb_ledger *ledger, const sb_note_record *note) {
    if (strcmp(note->kind, SB_OUTPUTS_NOTE) != 0)
        return;
    uint64_t id = (uint64_t)sb_json_integer(note->value, "target");
    const json_t *names = json_object_get(note->value, "names");
    for (size_t i = 0; id && id <= ledger->targets.count && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        sb_names_add(&ledger->targets.items[id - 1]->outputs, name ? name : "");
    }
}

/* A submission that is sent again is marked again, and so needs the target. All else that an
 * attempt can still do takes only the signature and the journal. */
static bool is_spent(const sb_hosted *hosted) {
    return hosted->listing == SB_REMOVED && !hosted->submitted_to &&
           sb_machine_count(&hosted->target->machine) > 1;
}

static void free_table(sb_hosted *hosted) {
    sb_machine *machine = &hosted->target->machine;
    sb_machine_free(machine);
    *machine = sb_machine_new(machine->kind, machine->inputs);
    if (!machine->size)
        sb_machine_add(machine);
    hosted->unsaved = true;
}

static void rewind_sessions(sb_attempt *attempt) {
    for (size_t i = 0; i < attempt->sessions.count; i++)
        attempt->sessions.items[i].cursor = (sb_cursor){0};
    attempt->unsaved = true;
}

void sb_ledger_free_removed(sb_ledger *ledger) {
    if (!ledger->has_removed)
        return;
    ledger->has_removed = false;
    for (size_t i = 0; i < ledger->attempts.count; i++)
        ledger->attempts.items[i]->hosted->submitted_to |= ledger->attempts.items[i]->submitted;
    for (size_t i = 0; i < ledger->attempts.count; i++)
        if (is_spent(ledger->attempts.items[i]->hosted))
            rewind_sessions(ledger->attempts.items[i]);
    for (size_t i = 0; i < ledger->targets.count; i++)
        if (is_spent(ledger->targets.items[i]))
            free_table(ledger->targets.items[i]);
}

sb_record sb_hosted_record(const sb_hosted *hosted) {
    return (sb_record){
        .type = SB_RECORD_TARGET,
        .time = hosted->added,
        .id = hosted->id,
        .target = {hosted->name, hosted->key, hosted->target->task, hosted->target->machine}};
}

sb_status sb_ledger_check_target_name(const sb_ledger *ledger, const char *name, sb_error *error) {
    SB_TRY(sb_ledger_check_label("target", name, error));
    if (strchr(name, '/'))
        return sb_fail(error, SB_INVALID,
                       "`%s` cannot name a target: `/` is kept for contests and classes", name);
    if (sb_ledger_target(ledger, name))
        return sb_fail(error, SB_CONFLICT, "there is already a target called `%s`", name);
    return SB_OK;
}

/* The target is already built, so it is entered as it is and not through its record. */
sb_status sb_ledger_add_target(sb_ledger *ledger, const char *name, sb_target *target,
                               const sb_key *key, sb_hosted **added, sb_error *error) {
    sb_record record = sb_hosted_record(&(sb_hosted){.id = (uint32_t)ledger->targets.count + 1,
                                                     .name = (char *)(name ? name : ""),
                                                     .key = *key,
                                                     .target = target});
    sb_entry entry;
    sb_status status = name ? sb_ledger_check_target_name(ledger, name, error) : SB_OK;
    if (status == SB_OK)
        status = sb_ledger_write(ledger, &record, &entry, error);
    if (status == SB_OK)
        *added = enter(ledger, &record, target);
    else
        sb_target_free(target);
    return status;
}

sb_status sb_ledger_list_target(sb_ledger *ledger, sb_hosted *hosted, sb_listing listing,
                                sb_error *error) {
    sb_record record = {.type = SB_RECORD_LISTING, .id = hosted->id, .listing = listing};
    return sb_ledger_commit(ledger, &record, sb_apply_listing, error);
}
