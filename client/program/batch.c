#include "client/program/batch.h"

#include "common/base/limits.h"
#include "common/model/assignment.h"
#include "common/model/notation.h"
#include "common/model/quoted.h"

/* WORD, or {"continue": WORD}. */
static sb_status read_query(const sb_signature *signature, const json_t *query, sb_words *words,
                            sb_error *error) {
    const json_t *continued = json_object_get(query, "continue");
    if (continued && signature->kind == SB_OBDD)
        return sb_fail(error, SB_INVALID, "an OBDD's queries cannot be continued");
    SB_TRY(sb_word_from_json(signature, continued ? continued : query, &words->symbols, error));
    sb_words_end(words);
    if (continued)
        sb_words_mark_continued(words);
    return SB_OK;
}

sb_status sb_batch_from_json(const sb_signature *signature, const json_t *queries, sb_words *words,
                             sb_error *error) {
    if (!json_is_array(queries))
        return sb_fail(error, SB_INVALID, "`membership` must be an array of words");
    sb_words_clear(words);
    for (size_t i = 0; i < json_array_size(queries); i++)
        if (read_query(signature, json_array_get(queries, i), words, error) != SB_OK) {
            sb_error_locate(error, "word %zu", i + 1);
            return SB_INVALID;
        }
    return SB_OK;
}

/* Moves past any spaces, and past the token if it is next. */
static inline bool skip(const char **at, const char *token) {
    while (**at == ' ')
        ++*at;
    bool found = !strncmp(*at, token, strlen(token));
    *at += found ? strlen(token) : 0;
    return found;
}

static bool scan_symbol(const char **at, const sb_names *alphabet, sb_words *words) {
    if (!skip(at, "\""))
        return false;
    const char *name = *at;
    while ((unsigned char)**at >= ' ' && **at != '"' && **at != '\\')
        ++*at;
    uint32_t symbol = sb_names_find_bytes(alphabet, name, (size_t)(*at - name));
    sb_vec_push(&words->symbols, (sb_symbol)symbol);
    return symbol != SB_NONE && *(*at)++ == '"';
}

static bool scan_word(const char **at, const sb_names *alphabet, sb_words *words) {
    if (!skip(at, "["))
        return false;
    size_t length = 0;
    for (; !skip(at, "]"); length++)
        if ((length && !skip(at, ",")) || !scan_symbol(at, alphabet, words))
            return false;
    sb_words_end(words);
    return length <= SB_MAX_WORD;
}

static bool scan_assignment(const char **at, uint32_t variables, sb_words *words) {
    if (!skip(at, "\"") || strspn(*at, "01") != variables)
        return false;
    size_t first = words->symbols.count;
    sb_vec_resize(&words->symbols, first + sb_assignment_cells(variables));
    sb_symbol *cells = words->symbols.items + first;
    for (uint32_t variable = 0; variable < variables; variable++)
        cells[variable / SB_CELL_BITS] |=
            (sb_symbol)(((*at)[variable] - '0') << variable % SB_CELL_BITS);
    sb_words_end(words);
    *at += variables;
    return *(*at)++ == '"';
}

bool sb_batch_scan(const sb_signature *signature, const char *line, size_t size, sb_words *words) {
    const char *at = line;
    if (!(skip(&at, "{") && skip(&at, "\"membership\"") && skip(&at, ":") && skip(&at, "[")))
        return false;
    sb_words_clear(words);
    while (!skip(&at, "]"))
        if ((sb_words_count(words) && !skip(&at, ",")) ||
            !(signature->kind == SB_OBDD ? scan_assignment(&at, signature->inputs, words)
                                         : scan_word(&at, &signature->input_names, words)))
            return false;
    return skip(&at, "}") && at + strspn(at, " \r") == line + size;
}

void sb_batch_add_answers(sb_text *reply, sb_kind kind, const sb_names *outputs,
                          const sb_words *answers, bool spent) {
    sb_text_add(reply, "{\"answers\": [");
    for (size_t i = 0; i < sb_words_count(answers); i++) {
        sb_text_add(reply, i ? ", " : "");
        if (kind == SB_MEALY)
            sb_quoted_add_word(reply, outputs, sb_words_at(answers, i));
        else
            sb_text_add(reply, sb_words_last(answers, i) ? "true" : "false");
    }
    sb_text_add(reply, spent ? "], \"spent\": true}\n" : "]}\n");
}
