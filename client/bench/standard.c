/* Embeds the standard suites' files. */
#include "client/bench/standard.h"

#include "common/base/memory.h"

#include <string.h>

#include "black-box.json.inc"
#include "dfa.json.inc"
#include "mealy.json.inc"
#include "moore.json.inc"
#include "obdd.json.inc"
#include "papers.json.inc"
#include "zulu.json.inc"

static const struct {
    const char *name;
    const unsigned char *text;
} suites[] = {
    {"dfa", dfa_json},   {"mealy", mealy_json},   {"moore", moore_json},        {"obdd", obdd_json},
    {"zulu", zulu_json}, {"papers", papers_json}, {"black-box", black_box_json}};

const char *sb_standard_suite_name(size_t index) {
    return index < SB_COUNT(suites) ? suites[index].name : NULL;
}

const char *sb_standard_suite(const char *name) {
    for (size_t i = 0; i < SB_COUNT(suites); i++)
        if (!strcmp(suites[i].name, name))
            return (const char *)suites[i].text;
    return NULL;
}
