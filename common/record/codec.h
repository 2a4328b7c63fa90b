/* Stored bytes, in both directions at once: a function that codes each field of a value both writes
 * and reads it, so the two cannot drift apart. Writing never changes the value. Reading fills a
 * zeroed one, which can be freed as usual even if the bytes were bad. */
#pragma once

#include "common/base/json.h"
#include "common/base/names.h"
#include "common/model/word.h"

typedef struct {
    sb_bytes *output; /* NULL when reading */
    const uint8_t *at, *end;
    bool failed;     /* the bytes ran out or made no sense */
    bool old_layout; /* as before version 3 of the journal: fields added since are not there */
} sb_codec;

static inline sb_codec sb_codec_writer(sb_bytes *output) {
    return (sb_codec){.output = output};
}

static inline sb_codec sb_codec_reader(const uint8_t *bytes, size_t size) {
    return (sb_codec){.at = bytes, .end = bytes + size};
}

/* Whether reading has taken every byte, and made sense of them. */
static inline bool sb_codec_done(const sb_codec *codec) {
    return !codec->failed && codec->at == codec->end;
}

/* Writes `value`, or reads one in its place, and gives it. Reading refuses more than `most`. */
uint64_t sb_code_number(sb_codec *codec, uint64_t value, uint64_t most);

/* An integer, a boolean or an enum. */
#define SB_CODE(codec, field, most)                                                                \
    ((codec)->output ? (void)sb_code_number(codec, field, most)                                    \
                     : (void)((field) = (__typeof__(field))sb_code_number(codec, 0, most)))

/* The number of items that follow, each of a byte or more. */
size_t sb_code_count(sb_codec *codec, size_t count);

/* A vector's count; the caller then codes each item. */
#define SB_CODE_COUNT(codec, vec)                                                                  \
    do {                                                                                           \
        size_t sb_coded = sb_code_count(codec, (vec)->count);                                      \
        if (!(codec)->output && sb_coded)                                                          \
            sb_vec_resize(vec, sb_coded);                                                          \
    } while (0)

void sb_code_raw(sb_codec *codec, void *bytes, size_t size);
/* UTF-8 with no NUL. What is read is never NULL. */
void sb_code_string(sb_codec *codec, char **string);
void sb_code_json(sb_codec *codec, json_t **json);
void sb_code_names(sb_codec *codec, sb_names *names);
void sb_code_ids(sb_codec *codec, sb_ids *ids);
void sb_code_symbols(sb_codec *codec, sb_symbols *symbols);
/* The same, several to a byte where they are small. */
void sb_code_cells(sb_codec *codec, sb_symbols *cells);
void sb_code_words(sb_codec *codec, sb_words *words);
