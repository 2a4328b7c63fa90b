/* Numbers suffixes, and chooses the short ones. */
#include "common/learn/own/dfa/suffixes.h"

uint32_t sb_suffixes_number(sb_suffixes *suffixes, sb_word word) {
    uint32_t suffix = SB_EMPTY_SUFFIX;
    size_t offset = suffixes->symbols.count;
    for (size_t i = word.length; i-- > 0;) {
        uint32_t *id = sb_map_at(&suffixes->ids, sb_pair(word.symbols[i], suffix));
        if (*id == SB_NONE) {
            if (suffixes->symbols.count == offset)
                sb_symbols_add(&suffixes->symbols, word);
            *id = (uint32_t)suffixes->list.count;
            sb_vec_push(&suffixes->list, {offset + i, (uint32_t)(word.length - i), suffix});
        }
        suffix = *id;
    }
    sb_vec_reserve(&suffixes->symbols, suffixes->symbols.count + SB_CHUNK);
    return suffix;
}

static void add_longer(sb_suffixes *suffixes, sb_symbol head, uint32_t tail) {
    sb_symbol symbols[SB_SHORT_SUFFIXES] = {head};
    sb_word rest = sb_suffix_word(suffixes, tail);
    memcpy(symbols + 1, rest.symbols, rest.length * sizeof *symbols);
    uint32_t suffix = sb_suffixes_number(suffixes, (sb_word){symbols, rest.length + 1});
    suffixes->longer[tail][head] = (uint8_t)suffix;
}

static void add_shortest(sb_suffixes *suffixes, uint32_t inputs) {
    for (uint32_t tail = 0; tail < suffixes->list.count; tail++)
        for (sb_symbol head = 0; head < inputs && suffixes->list.count < SB_SHORT_SUFFIXES; head++)
            add_longer(suffixes, head, tail);
}

/* The first run repeats symbol 0. Each later one puts a symbol before an earlier run. */
static void add_runs(sb_suffixes *suffixes, uint32_t inputs) {
    for (uint32_t tail = 0; tail + 1 < SB_SUFFIX_RUN; tail++)
        add_longer(suffixes, 0, tail);
    for (uint32_t run = 0; run < suffixes->list.count; run += SB_SUFFIX_RUN)
        for (sb_symbol head = !run; head < inputs && suffixes->list.count < SB_SHORT_SUFFIXES;
             head++)
            for (uint32_t i = 0; i < SB_SUFFIX_RUN; i++)
                add_longer(suffixes, head, run + i);
}

void sb_suffixes_init(sb_suffixes *suffixes, const sb_task *task) {
    *suffixes = (sb_suffixes){0};
    sb_vec_reserve(&suffixes->symbols, SB_SHORT_SUFFIXES);
    sb_vec_resize(&suffixes->list, 1);
    if (task->rules.prefix_labels)
        add_runs(suffixes, task->signature.inputs);
    else
        add_shortest(suffixes, task->signature.inputs);
    suffixes->short_count = (uint32_t)suffixes->list.count;
}

void sb_suffixes_free(sb_suffixes *suffixes) {
    sb_vec_free(&suffixes->list);
    sb_vec_free(&suffixes->symbols);
    sb_map_free(&suffixes->ids);
}
