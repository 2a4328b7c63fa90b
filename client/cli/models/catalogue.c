/* `sibyl catalogue`: the list of built-in targets. */
#include "client/import/catalogue.h"
#include "client/cli/output.h"
#include "client/import/source.h"
#include "common/model/model_json.h"

static sb_status add_row(json_t *rows, const sb_catalogue_entry *entry, sb_error *error) {
    char *name = sb_format("catalogue:%s", entry->name);
    sb_source source;
    sb_status status = sb_source_load(name, &(sb_source_options){0}, &source, error);
    if (status == SB_OK) {
        const sb_machine *machine = &source.model.machine;
        json_array_append_new(
            rows, json_pack("{ss ss si si ss so}", "source", name, "kind",
                            sb_kind_name(machine->kind), "inputs", (int)machine->inputs, "size",
                            (int)sb_machine_count(machine), "about", entry->summary, "model",
                            sb_model_to_json(&source.model.signature, machine)));
        sb_source_free(&source);
    }
    free(name);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {"source", "kind", "inputs", "size", "about", NULL};
    json_t *rows = json_array();
    sb_status status = SB_OK;
    for (const sb_catalogue_entry *entry = sb_catalogue; entry->name && status == SB_OK; entry++)
        status = add_row(rows, entry, error);
    if (status == SB_OK)
        sb_print_rows(args, json_incref(rows), columns, "");
    json_decref(rows);
    return status;
}

const sb_command sb_command_catalogue = {
    .name = "catalogue",
    .summary = "List the built-in targets",
    .examples = "sibyl catalogue\n"
                "sibyl learn --local catalogue:tomita-3",
    .run = run,
};
