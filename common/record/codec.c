/* The coding of each type of field. Numbers are base-128, low digit first. Arrays are as narrow as
 * their values. */
#include "common/record/codec.h"

enum {
    LONGEST_NUMBER = 10, /* bytes, for 64 bits */
    DIGIT_BITS = 7,
    MORE = 1 << DIGIT_BITS
};

static uint8_t *put_number(uint8_t *at, uint64_t value) {
    for (; value >= MORE; value >>= DIGIT_BITS)
        *at++ = (uint8_t)(value | MORE);
    *at++ = (uint8_t)value;
    return at;
}

static uint64_t refuse(sb_codec *codec) {
    codec->failed = true;
    codec->at = codec->end;
    return 0;
}

static uint64_t take_number(sb_codec *codec, uint64_t most) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && codec->at < codec->end; shift += DIGIT_BITS) {
        uint8_t digit = *codec->at++;
        value |= (uint64_t)(digit % MORE) << shift;
        if (digit < MORE)
            return value <= most ? value : refuse(codec);
    }
    return refuse(codec);
}

static size_t unread(const sb_codec *codec) {
    return codec->output ? 0 : (size_t)(codec->end - codec->at);
}

/* NULL if there are fewer. */
static const uint8_t *take_bytes(sb_codec *codec, size_t size) {
    if (size > unread(codec))
        refuse(codec);
    if (codec->failed)
        return NULL;
    codec->at += size;
    return codec->at - size;
}

uint64_t sb_code_number(sb_codec *codec, uint64_t value, uint64_t most) {
    sb_bytes *output = codec->output;
    if (!output)
        return take_number(codec, most);
    sb_vec_reserve(output, output->count + LONGEST_NUMBER);
    output->count = (size_t)(put_number(output->items + output->count, value) - output->items);
    return value;
}

size_t sb_code_count(sb_codec *codec, size_t count) {
    return sb_code_number(codec, count, unread(codec));
}

void sb_code_raw(sb_codec *codec, void *bytes, size_t size) {
    if (codec->output) {
        sb_vec_append(codec->output, bytes, size);
        return;
    }
    const uint8_t *taken = take_bytes(codec, size);
    if (taken && size)
        memcpy(bytes, taken, size);
}

void sb_code_string(sb_codec *codec, char **string) {
    size_t size = sb_code_count(codec, codec->output ? strlen(*string) : 0);
    if (!codec->output)
        *string = sb_alloc(size + 1, 1);
    sb_code_raw(codec, *string, size);
    if (!codec->output && !sb_is_text(*string, size))
        refuse(codec);
}

void sb_code_json(sb_codec *codec, json_t **json) {
    char *text = codec->output ? json_dumps(*json, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    sb_code_string(codec, &text);
    if (!codec->output && !(*json = json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL)))
        refuse(codec);
    free(text);
}

void sb_code_names(sb_codec *codec, sb_names *names) {
    size_t count = sb_code_count(codec, names->count);
    for (uint32_t id = 0; id < count && !codec->failed; id++) {
        char *name = codec->output ? (char *)sb_names_at(names, id) : NULL;
        sb_code_string(codec, &name);
        if (codec->output)
            continue;
        if (sb_names_add(names, name) != id)
            refuse(codec);
        free(name);
    }
}

/* The bytes that each value takes, given all the values or-ed together. */
static size_t code_width(sb_codec *codec, uint32_t bits, size_t most) {
    size_t width = 1;
    while (width < most && bits >> 8 * width)
        width++;
    return sb_code_number(codec, width - 1, most - 1) + 1;
}

/* Each byte of the values goes in a run of its own, low byte first, which makes vector code. */
#define CODE_RUNS(codec, vec, width)                                                               \
    for (size_t shift = 0, count = (vec)->count; shift < 8 * (width); shift += 8) {                \
        __typeof__(*(vec)->items) *restrict values = (vec)->items;                                 \
        uint8_t *restrict to = (codec)->output ? sb_vec_extend((codec)->output, count) : NULL;     \
        const uint8_t *restrict from = to ? NULL : take_bytes(codec, count);                       \
        for (size_t i = 0; to && i < count; i++)                                                   \
            to[i] = (uint8_t)(values[i] >> shift);                                                 \
        for (size_t i = 0; from && i < count; i++)                                                 \
            values[i] |= (uint32_t)from[i] << shift;                                               \
    }

void sb_code_ids(sb_codec *codec, sb_ids *ids) {
    SB_CODE_COUNT(codec, ids);
    uint32_t bits = 0;
    for (size_t i = 0; i < ids->count; i++)
        bits |= ids->items[i];
    size_t width = code_width(codec, bits, sizeof bits);
    CODE_RUNS(codec, ids, width)
}

void sb_code_symbols(sb_codec *codec, sb_symbols *symbols) {
    SB_CODE_COUNT(codec, symbols);
    size_t width = code_width(codec, sb_word_greatest(sb_word_of(symbols)), sizeof(sb_symbol));
    CODE_RUNS(codec, symbols, width)
}

/* The cells are cut into parts of `size`. Each byte holds a cell of every part, the first lowest.
 */
static void pack(uint8_t *restrict bytes, size_t size, size_t bits, sb_word cells) {
    memset(bytes, 0, size);
    for (size_t start = 0, shift = 0; start < cells.length; start += size, shift += bits) {
        const sb_symbol *restrict part = cells.symbols + start;
        const sb_symbol place = (sb_symbol)(1U << shift);
        for (size_t i = 0, count = SB_MIN(size, cells.length - start); i < count; i++)
            bytes[i] |= (uint8_t)(part[i] * place);
    }
}

static void unpack(const uint8_t *restrict bytes, size_t size, size_t bits, sb_symbols *cells) {
    for (size_t start = 0, shift = 0; start < cells->count; start += size, shift += bits) {
        sb_symbol *restrict part = cells->items + start;
        for (size_t i = 0, count = SB_MIN(size, cells->count - start); i < count; i++)
            part[i] = bytes[i] >> shift & ((1U << bits) - 1);
    }
}

/* The bits that a cell of a batch takes, by their stored number. Version 1 has the first two. */
static const unsigned cell_bits[] = {8, 16, 1, 2, 4};

static unsigned code_cell_bits(sb_codec *codec, sb_word cells) {
    unsigned greatest = sb_word_greatest(cells), best = 1;
    for (unsigned form = 0; form < SB_COUNT(cell_bits); form++)
        if (!(greatest >> cell_bits[form]) && cell_bits[form] < cell_bits[best])
            best = form;
    return cell_bits[sb_code_number(codec, best, SB_COUNT(cell_bits) - 1)];
}

void sb_code_cells(sb_codec *codec, sb_symbols *cells) {
    size_t length = sb_code_number(codec, cells->count, 8 * unread(codec));
    size_t bits = code_cell_bits(codec, sb_word_of(cells));
    size_t size = (length * bits + 7) / 8;
    if (!codec->output && length)
        sb_vec_resize(cells, length);
    if (bits >= 8) {
        CODE_RUNS(codec, cells, bits / 8)
    } else if (codec->output) {
        pack(sb_vec_extend(codec->output, size), size, bits, sb_word_of(cells));
    } else {
        const uint8_t *bytes = take_bytes(codec, size);
        if (bytes)
            unpack(bytes, size, bits, cells);
    }
}

static void put_lengths(sb_bytes *output, const size_t *ends, size_t count) {
    sb_vec_reserve(output, output->count + count * LONGEST_NUMBER);
    uint8_t *at = output->items + output->count;
    for (size_t i = 0, start = 0; i < count; start = ends[i++])
        at = put_number(at, ends[i] - start);
    output->count = (size_t)(at - output->items);
}

static void take_lengths(sb_codec *codec, size_t *ends, size_t count, size_t symbols) {
    size_t end = 0;
    for (size_t i = 0; i < count; i++)
        ends[i] = end += take_number(codec, symbols - end);
    if (end != symbols)
        refuse(codec);
}

void sb_code_words(sb_codec *codec, sb_words *words) {
    sb_code_cells(codec, &words->symbols);
    SB_CODE_COUNT(codec, &words->ends);
    if (codec->output)
        put_lengths(codec->output, words->ends.items, words->ends.count);
    else
        take_lengths(codec, words->ends.items, words->ends.count, words->symbols.count);
    SB_CODE_COUNT(codec, &words->continues);
    sb_code_raw(codec, words->continues.items, words->continues.count);
}
