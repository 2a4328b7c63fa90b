/* One row for each kind of machine. */
#include "common/model/kind.h"

#include "common/base/limits.h"

#include <string.h>

const sb_kind_traits sb_kinds[SB_KIND_COUNT] = {
    [SB_DFA] = {"dfa", "a", "DFA", SB_WORD_SYMBOLS, SB_LABEL_ACCEPTANCE, SB_ANSWER_VERDICT,
                SB_MAX_SYMBOLS, "symbol", "state", "initial state"},
    [SB_MEALY] = {"mealy", "a", "Mealy machine", SB_WORD_SYMBOLS, SB_LABEL_OUTPUT,
                  SB_ANSWER_TRANSITIONS, SB_MAX_SYMBOLS, "symbol", "state", "initial state"},
    [SB_OBDD] = {"obdd", "an", "OBDD", SB_WORD_ASSIGNMENT, SB_LABEL_VARIABLE, SB_ANSWER_VERDICT,
                 SB_MAX_VARIABLES, "variable", "node", "root"},
    [SB_MOORE] = {"moore", "a", "Moore machine", SB_WORD_SYMBOLS, SB_LABEL_OUTPUT, SB_ANSWER_STATES,
                  SB_MAX_SYMBOLS, "symbol", "state", "initial state"},
};

bool sb_kind_parse(const char *name, sb_kind *kind) {
    for (*kind = 0; *kind < SB_KIND_COUNT; ++*kind)
        if (!strcmp(name, sb_kind_name(*kind)))
            return true;
    return false;
}
