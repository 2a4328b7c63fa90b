/* Recognises formats that Sibyl does not read, to refuse them by their own names. */
#include "client/import/circuits/circuits.h"
#include "client/import/format.h"

#define UNREAD ", which Sibyl does not read"

static const struct {
    const char *extensions[4], *openings[4];
    const char *verdict;
} foreign[] = {
    {{".v", ".sv"},
     {"module ", "module\t", "module\n"},
     "Verilog" UNREAD "; make BLIF of it with `yosys -p 'read_verilog -sv FILE; " SB_YOSYS_STEPS
     "; write_blif out.blif'`"},
    {{".kiss", ".kiss2"},
     {".s ", ".r ", ".start_kiss"},
     "a KISS2 state table" UNREAD "; draw it as a Mealy machine in DOT"},
    {{".hoa"}, {"HOA:"}, "an automaton on infinite words in the HOA format" UNREAD},
    {{".vhd", ".vhdl"}, {"library ", "entity "}, "VHDL" UNREAD},
    {{".smt2"}, {"(set-", "(declare-"}, "SMT-LIB" UNREAD},
    {{".mona"}, {"ws1s;", "m2l-str;", "MONA "}, "MONA's own format" UNREAD},
    {{".dddmp"}, {".ver DDDMP"}, "CUDD's DDDMP format" UNREAD},
    {{".eqn"},
     {"INORDER"},
     "a list of equations" UNREAD "; in ABC, run `read_eqn FILE; write_blif out.blif`"},
};

/* Passes comments, Verilog's attributes and directives, and the counts that KISS2 shares with PLA.
 */
static const char *past_preamble(const char *text) {
    static const char *const spans[][2] = {
        {"/*", "*/"}, {"(*", "*)"},  {"//", "\n"},  {"#", "\n"},   {"--", "\n"},    {";", "\n"},
        {"`", "\n"},  {".i ", "\n"}, {".o ", "\n"}, {".p ", "\n"}, {".ilb ", "\n"}, {".ob ", "\n"}};
    for (size_t i = 0; i < SB_COUNT(spans);) {
        text += strspn(text, " \t\r\n");
        const char *end =
            strncmp(text, spans[i][0], strlen(spans[i][0])) ? NULL : strstr(text, spans[i][1]);
        text = end ? end + strlen(spans[i][1]) : text;
        i = end ? 0 : i + 1;
    }
    return text;
}

const char *sb_foreign_format(const char *path, const char *text) {
    const char *extension = strrchr(path, '.');
    text = past_preamble(text);
    for (size_t i = 0; i < SB_COUNT(foreign); i++) {
        if (extension && sb_is_among(extension, foreign[i].extensions))
            return foreign[i].verdict;
        for (const char *const *opening = foreign[i].openings; *opening; opening++)
            if (!strncasecmp(text, *opening, strlen(*opening)))
                return foreign[i].verdict;
    }
    return NULL;
}
