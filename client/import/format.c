/* The table of readers, and finding a file's row by its extension or its first words. */
#include "client/import/format.h"

#include "client/import/automata/automata.h"
#include "client/import/circuits/circuits.h"
#include "common/model/model_json.h"

static sb_status read_json(const sb_input *input, sb_source *loaded, sb_error *error) {
    json_t *json;
    SB_TRY(sb_json_parse(input->text, input->size, &json, error));
    sb_model model;
    sb_status status = sb_model_from_json(json, &model, error);
    json_decref(json);
    if (status == SB_OK)
        loaded->model = model;
    return status;
}

static const sb_format_row formats[] = {
    {".json", {"{"}, read_json, .raw = true},
    {".dot", {"digraph", "strict", "//", "/*"}, sb_read_dot},
    {".gv", {0}, sb_read_dot},
    {".jff", {"<"}, sb_read_jflap, .raw = true},
    {".jflap", {0}, sb_read_jflap, .raw = true},
    {".blif", {".model", ".inputs"}, NULL, sb_read_blif},
    {".pla", {".i ", ".i\t", ".type"}, NULL, sb_read_pla},
    {".aig", {"aig "}, NULL, sb_read_aiger},
    {".aag", {"aag "}, NULL, sb_read_aiger},
    {".bench", {"INPUT"}, NULL, sb_read_bench},
    {".cnf", {"p cnf", "c ", "c\n", "c\r"}, NULL, sb_read_cnf},
    {".dimacs", {0}, NULL, sb_read_cnf},
    {0},
};

const sb_format_row *sb_format_of_path(const char *path) {
    const char *extension = strrchr(path, '.');
    for (const sb_format_row *format = formats; extension && format->extension; format++)
        if (!strcasecmp(extension, format->extension))
            return format;
    return NULL;
}

const sb_format_row *sb_format_of_text(const char *text) {
    while (*(text += strspn(text, " \t\r\n")) == '#')
        text = strchrnul(text, '\n');
    for (const sb_format_row *format = formats; format->extension; format++)
        for (size_t i = 0; i < SB_COUNT(format->openings) && format->openings[i]; i++)
            if (sb_starts_with(text, format->openings[i]))
                return format;
    return NULL;
}
