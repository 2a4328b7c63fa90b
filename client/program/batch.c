/* Batches are read by yajl, which streams. A tree of jansson's, with a value for each symbol, takes
 * seven times as long, and longer than answering them. */
#include "client/program/batch.h"

#include "common/base/limits.h"
#include "common/model/notation.h"
#include "common/model/quoted.h"

#include <limits.h>
#include <yajl_parse.h>

/* Where the parser is in {"membership": [WORD, {"continue": WORD}]}. */
typedef enum {
    OUTSIDE,
    IN_MESSAGE,
    BEFORE_BATCH,
    IN_BATCH,
    IN_CONTINUATION,
    BEFORE_CONTINUED,
    IN_WORD,
    AFTER_CONTINUED,
    AFTER_BATCH,
    AFTER_MESSAGE,
} place;

typedef struct {
    const sb_signature *signature;
    sb_words *words;
    place at, after_word;
    size_t length;                   /* of the word so far */
    uint32_t by_byte[UCHAR_MAX + 1]; /* one more than the symbol of a one-byte name, once found */
    sb_text assignment;
    sb_error unused;
} reader;

static bool go(reader *in, place from, place to) {
    if (in->at != from)
        return false;
    in->at = to;
    return true;
}

/* A callback ends the parse by giving false: at what does not belong, or at the message's end. */
static int open_object(void *in) {
    return go(in, OUTSIDE, IN_MESSAGE) || go(in, IN_BATCH, IN_CONTINUATION);
}

static bool is(const char *name, const unsigned char *key, size_t size) {
    return size == strlen(name) && !memcmp(key, name, size);
}

static int read_key(void *in, const unsigned char *key, size_t size) {
    return (is("membership", key, size) && go(in, IN_MESSAGE, BEFORE_BATCH)) ||
           (is("continue", key, size) && go(in, IN_CONTINUATION, BEFORE_CONTINUED));
}

static int close_object(void *context) {
    reader *in = context;
    if (go(in, AFTER_BATCH, AFTER_MESSAGE) || !go(in, AFTER_CONTINUED, IN_BATCH))
        return false;
    sb_words_end(in->words);
    sb_words_mark_continued(in->words);
    return true;
}

static int open_array(void *context) {
    reader *in = context;
    if (go(in, BEFORE_BATCH, IN_BATCH))
        return true;
    in->after_word = in->at == IN_BATCH ? IN_BATCH : AFTER_CONTINUED;
    in->length = 0;
    return sb_kind_is_automaton(in->signature->kind) &&
           (go(in, IN_BATCH, IN_WORD) || go(in, BEFORE_CONTINUED, IN_WORD));
}

static int close_array(void *context) {
    reader *in = context;
    if (!go(in, IN_WORD, in->after_word))
        return go(in, IN_BATCH, AFTER_BATCH);
    if (in->at == IN_BATCH)
        sb_words_end(in->words);
    return true;
}

static bool read_assignment(reader *in, const unsigned char *digits, size_t size) {
    in->assignment.count = 0;
    sb_text_add_bytes(&in->assignment, digits, size);
    if (strlen(in->assignment.items) < size ||
        sb_word_parse(in->signature, in->assignment.items, &in->words->symbols, &in->unused) !=
            SB_OK)
        return false;
    sb_words_end(in->words);
    return true;
}

static uint32_t find_symbol(reader *in, const unsigned char *name, size_t size) {
    uint32_t *known = size == 1 ? &in->by_byte[*name] : &(uint32_t){0};
    if (!*known)
        *known = sb_names_find_bytes(&in->signature->input_names, name, size) + 1;
    return *known - 1;
}

static int read_string(void *context, const unsigned char *text, size_t size) {
    reader *in = context;
    if (in->at != IN_WORD)
        return in->at == IN_BATCH && sb_kind_reads_assignments(in->signature->kind) &&
               read_assignment(in, text, size);
    uint32_t symbol = find_symbol(in, text, size);
    sb_vec_push(&in->words->symbols, (sb_symbol)symbol);
    return symbol != SB_NONE && ++in->length <= SB_MAX_WORD;
}

static int refuse_null(void *in) {
    (void)in;
    return false;
}

static int refuse_boolean(void *in, int value) {
    (void)value;
    return refuse_null(in);
}

static int refuse_number(void *in, const char *digits, size_t size) {
    (void)digits, (void)size;
    return refuse_null(in);
}

bool sb_batch_read(const sb_signature *signature, const char *line, size_t size, sb_words *words) {
    static const yajl_callbacks callbacks = {refuse_null,   refuse_boolean, NULL,        NULL,
                                             refuse_number, read_string,    open_object, read_key,
                                             close_object,  open_array,     close_array};
    reader in = {signature, words};
    sb_words_clear(words);
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &in);
    yajl_config(parser, yajl_dont_validate_strings, true); /* each must match a valid one */
    yajl_parse(parser, (const unsigned char *)line, size);
    /* The rest is checked here, as yajl lets an unclosed string pass after a value. */
    size_t used = yajl_get_bytes_consumed(parser);
    yajl_free(parser);
    sb_vec_free(&in.assignment);
    return in.at == AFTER_MESSAGE && used + strspn(line + used, " \t\r") == size;
}

sb_status sb_batch_explain(const sb_signature *signature, const json_t *queries, sb_words *read,
                           sb_error *error) {
    if (!json_is_array(queries))
        return sb_fail(error, SB_INVALID, "`membership` must be an array of words");
    const json_t *query = json_array_get(queries, sb_words_count(read));
    const json_t *continued = json_object_get(query, "continue");
    if (continued && sb_kind_reads_assignments(signature->kind))
        sb_error_set(error, "an OBDD's queries cannot be continued");
    else if (sb_word_from_json(signature, continued ? continued : query, &read->symbols, error) ==
             SB_OK)
        sb_error_set(error, "a continued query has no key but `continue`");
    sb_error_locate(error, "word %zu", sb_words_count(read) + 1);
    return SB_INVALID;
}

void sb_batch_add_answers(sb_text *reply, sb_kind kind, const sb_names *outputs,
                          const sb_words *answers, bool spent) {
    sb_text_add(reply, "{\"answers\": [");
    for (size_t i = 0; i < sb_words_count(answers); i++) {
        sb_text_add(reply, i ? ", " : "");
        if (sb_kind_has_outputs(kind))
            sb_quoted_add_word(reply, outputs, sb_words_at(answers, i));
        else
            sb_text_add(reply, sb_words_last(answers, i) ? "true" : "false");
    }
    sb_text_add(reply, spent ? "], \"spent\": true}\n" : "]}\n");
}
