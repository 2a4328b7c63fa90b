/* Embeds the standard suites' files. */
#include "client/bench/standard.h"

#include "common/base/memory.h"

#include <string.h>

static const unsigned char dfa[] = {
#include "dfa.json.inc"
    , 0};
static const unsigned char mealy[] = {
#include "mealy.json.inc"
    , 0};
static const unsigned char moore[] = {
#include "moore.json.inc"
    , 0};
static const unsigned char obdd[] = {
#include "obdd.json.inc"
    , 0};
static const unsigned char zulu[] = {
#include "zulu.json.inc"
    , 0};
static const unsigned char black_box[] = {
#include "black-box.json.inc"
    , 0};
static const unsigned char papers[] = {
#include "papers.json.inc"
    , 0};

static const struct {
    const char *name;
    const unsigned char *text;
} suites[] = {{"dfa", dfa},   {"mealy", mealy},   {"moore", moore},        {"obdd", obdd},
              {"zulu", zulu}, {"papers", papers}, {"black-box", black_box}};

const char *sb_standard_suite_name(size_t index) {
    return index < SB_COUNT(suites) ? suites[index].name : NULL;
}

const char *sb_standard_suite(const char *name) {
    for (size_t i = 0; i < SB_COUNT(suites); i++)
        if (!strcmp(suites[i].name, name))
            return (const char *)suites[i].text;
    return NULL;
}
