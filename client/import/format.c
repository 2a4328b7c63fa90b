#include "client/import/format.h"

#include "client/import/automata/automata.h"
#include "client/import/circuits/circuits.h"
#include "common/draw/dot.h"
#include "common/draw/picture.h"
#include "common/model/model_json.h"

enum {
    AUTOMATA = 1 << SB_DFA | 1 << SB_MEALY,
    ANY_KIND = AUTOMATA | 1 << SB_OBDD
};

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

static sb_status write_json(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                            sb_error *error) {
    (void)error;
    sb_model_write_json(signature, machine, text);
    sb_text_add(text, "\n");
    return SB_OK;
}

static sb_status write_dot(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    (void)error;
    sb_dot_write(signature, machine, SB_DOT_EXCHANGE, text);
    return SB_OK;
}

static sb_status write_svg(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    return sb_picture_draw(signature, machine, "svg", SB_MAX_PICTURE_SECONDS, text, error);
}

static sb_status write_png(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    return sb_picture_draw(signature, machine, "png", SB_MAX_PICTURE_SECONDS, text, error);
}

const sb_format_row sb_formats[] = {
    {".json", {"{"}, read_json, NULL, write_json, ANY_KIND, .raw = true},
    {".dot", {"digraph", "strict", "//", "/*"}, sb_read_dot, NULL, write_dot, ANY_KIND},
    {".gv", {0}, sb_read_dot, NULL, write_dot, ANY_KIND},
    {".jff", {"<"}, sb_read_jflap, NULL, sb_write_jflap, AUTOMATA, .raw = true},
    {".jflap", {0}, sb_read_jflap, .raw = true},
    {".blif", {".model", ".inputs"}, NULL, sb_read_blif, sb_write_blif, 1 << SB_OBDD},
    {".pla", {".i ", ".i\t", ".type"}, NULL, sb_read_pla},
    {".aig", {"aig "}, NULL, sb_read_aiger},
    {".aag", {"aag "}, NULL, sb_read_aiger},
    {".bench", {"INPUT"}, NULL, sb_read_bench},
    {".cnf", {"p cnf", "c ", "c\n", "c\r"}, NULL, sb_read_cnf},
    {".dimacs", {0}, NULL, sb_read_cnf},
    {".svg", .write = write_svg, ANY_KIND},
    {".png", .write = write_png, ANY_KIND},
    {0},
};

const sb_format_row *sb_format_of_path(const char *path) {
    const char *extension = strrchr(path, '.');
    for (const sb_format_row *format = sb_formats; extension && format->extension; format++)
        if (!strcasecmp(extension, format->extension))
            return format;
    return NULL;
}

const sb_format_row *sb_format_of_text(const char *text) {
    while (*(text += strspn(text, " \t\r\n")) == '#')
        text = strchrnul(text, '\n');
    for (const sb_format_row *format = sb_formats; format->extension; format++)
        for (size_t i = 0; i < SB_COUNT(format->openings) && format->openings[i]; i++)
            if (!strncmp(text, format->openings[i], strlen(format->openings[i])))
                return format;
    return NULL;
}
