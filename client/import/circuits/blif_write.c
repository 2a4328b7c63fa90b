/* An OBDD as BLIF: a multiplexer for each node. */
#include "client/import/circuits/circuits.h"
#include "common/base/json.h"
#include "common/model/obdd.h"

/* BLIF has no quoting, so what would end a name or a line becomes `_`. */
static sb_names safe_names(const sb_signature *signature) {
    sb_names names = sb_variable_names(signature), safe = {0};
    for (uint32_t variable = 0; variable < names.count; variable++) {
        char *name = sb_strdup(sb_names_at(&names, variable));
        for (char *at = name; (at = strstr(at, "\u00a0"));)
            at[0] = at[1] = '_';
        for (char *at = name; *at; at++)
            if ((unsigned char)*at <= ' ' || *at == '#' || (*at == '\\' && !at[1]))
                *at = '_';
        sb_names_add_fresh(&safe, name);
        free(name);
    }
    sb_names_free(&names);
    return safe;
}

static void add_true_names(const sb_signature *signature, const sb_names *safe, sb_text *text) {
    json_t *changed = json_object();
    for (uint32_t variable = 0; variable < signature->input_names.count; variable++) {
        const char *name = sb_names_at(&signature->input_names, variable);
        if (strcmp(name, sb_names_at(safe, variable)) != 0)
            json_object_set_new(changed, sb_names_at(safe, variable), json_string(name));
    }
    if (json_object_size(changed)) {
        char *line = json_dumps(changed, JSON_ENSURE_ASCII);
        sb_text_printf(text, SB_BLIF_TRUE_NAMES "%s\n", line);
        free(line);
    }
    json_decref(changed);
}

sb_status sb_write_blif(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                        sb_error *error) {
    (void)error;
    sb_names names = safe_names(signature);
    uint32_t output = sb_names_add_fresh(&names, "f"), nodes = names.count;
    for (uint32_t node = 0; node < machine->size; node++) {
        char *name = sb_format("n%u", node);
        sb_names_add_fresh(&names, name);
        free(name);
    }
    add_true_names(signature, &names, text);
    sb_text_add(text, ".model obdd\n.inputs");
    for (uint32_t variable = 0; variable < machine->inputs; variable++)
        sb_text_printf(text, " %s", sb_names_at(&names, variable));
    sb_text_printf(text, "\n.outputs %s\n.names %s\n.names %s\n1\n", sb_names_at(&names, output),
                   sb_names_at(&names, nodes), sb_names_at(&names, nodes + 1));
    for (uint32_t node = SB_SINKS; node < machine->size; node++) {
        const uint32_t *next = sb_machine_next(machine, node);
        sb_text_printf(text, ".names %s %s %s %s\n01- 1\n1-1 1\n",
                       sb_names_at(&names, sb_obdd_variable(machine, node)),
                       sb_names_at(&names, nodes + next[0]), sb_names_at(&names, nodes + next[1]),
                       sb_names_at(&names, nodes + node));
    }
    sb_text_printf(text, ".names %s %s\n1 1\n.end\n", sb_names_at(&names, nodes + machine->start),
                   sb_names_at(&names, output));
    sb_names_free(&names);
    return SB_OK;
}
