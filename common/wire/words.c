/* Packs symbols, assignments and answers into the protocol's byte strings, and checks them back. */
#include "common/wire/words.h"

#include "common/base/limits.h"

#include <inttypes.h>

static size_t bytes_for_bits(uint64_t bits) {
    return (bits + 7) / 8;
}

static bool bit_at(const uint8_t *bytes, size_t index) {
    return bytes[index / 8] >> index % 8 & 1;
}

static size_t symbol_width(uint32_t alphabet) {
    return alphabet <= 256 ? 1 : 2;
}

/* Fills `size` bytes. Of two-byte cells, an odd size leaves out the last one's high byte. */
static void put_cells(uint8_t *restrict bytes, size_t size, size_t width,
                      const sb_symbol *restrict cells) {
    if (width == 1) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)cells[i];
        return;
    }
    for (size_t i = 0; i < size / 2; i++) {
        bytes[2 * i] = (uint8_t)cells[i];
        bytes[2 * i + 1] = (uint8_t)(cells[i] >> 8);
    }
    if (size % 2)
        bytes[size - 1] = (uint8_t)cells[size / 2];
}

/* Appends the cells that put_cells wrote. */
static void get_cells(const uint8_t *restrict bytes, size_t size, size_t width, sb_symbols *to) {
    sb_symbol *restrict cells = sb_vec_extend(to, (size + width - 1) / width);
    if (width == 1) {
        for (size_t i = 0; i < size; i++)
            cells[i] = bytes[i];
        return;
    }
    for (size_t i = 0; i < size / 2; i++)
        cells[i] = (sb_symbol)(bytes[2 * i] | bytes[2 * i + 1] << 8);
    if (size % 2)
        cells[size / 2] = bytes[size - 1];
}

static ProtobufCBinaryData take_bytes(sb_arena *arena, size_t size) {
    return (ProtobufCBinaryData){size, sb_arena_take(arena, size, 1)};
}

static ProtobufCBinaryData take_bits(sb_arena *arena, size_t count) {
    ProtobufCBinaryData bits = take_bytes(arena, bytes_for_bits(count));
    memset(bits.data, 0, bits.len);
    return bits;
}

static size_t start_of(const sb_words *words, size_t index) {
    return index ? words->ends.items[index - 1] : 0;
}

static size_t slice_bytes(const sb_signature *signature, sb_slice slice) {
    if (sb_kind_reads_assignments(signature->kind))
        return slice.count * bytes_for_bits(signature->inputs);
    size_t symbols =
        start_of(slice.words, slice.first + slice.count) - start_of(slice.words, slice.first);
    return symbols * symbol_width(signature->inputs);
}

sb_slice sb_wire_slice(const sb_signature *signature, const sb_words *words, size_t first,
                       size_t bytes) {
    size_t fits = 1, most = SB_MIN(sb_words_count(words) - first, SB_MAX_BATCH_WORDS);
    while (fits < most) {
        size_t middle = most - (most - fits) / 2;
        if (slice_bytes(signature, (sb_slice){words, first, middle}) <= bytes)
            fits = middle;
        else
            most = middle - 1;
    }
    return (sb_slice){words, first, fits};
}

static void put_symbols(const sb_signature *signature, sb_slice slice, ProtobufCBinaryData blob) {
    if (!blob.len)
        return;
    if (sb_kind_is_automaton(signature->kind)) {
        put_cells(blob.data, blob.len, symbol_width(signature->inputs),
                  sb_words_at(slice.words, slice.first).symbols);
        return;
    }
    size_t each = bytes_for_bits(signature->inputs);
    for (size_t i = 0; i < slice.count; i++)
        put_cells(blob.data + i * each, each, 2, sb_words_at(slice.words, slice.first + i).symbols);
}

Sibyl__Words *sb_wire_words(sb_arena *arena, const sb_signature *signature, sb_slice slice) {
    Sibyl__Words *message = SB_MESSAGE(arena, sibyl__words);
    message->symbols = take_bytes(arena, slice_bytes(signature, slice));
    put_symbols(signature, slice, message->symbols);
    message->n_lengths = slice.count;
    message->lengths = sb_arena_take(arena, slice.count, sizeof *message->lengths);
    for (size_t i = 0; i < slice.count; i++)
        message->lengths[i] =
            (uint32_t)sb_signature_word_cost(signature, sb_words_at(slice.words, slice.first + i));
    if (slice.words->continues.count > slice.first) {
        message->continues = take_bits(arena, slice.count);
        for (size_t i = 0; i < slice.count; i++)
            message->continues.data[i / 8] |=
                (uint8_t)(sb_words_continues(slice.words, slice.first + i) << i % 8);
    }
    return message;
}

static sb_status check_blob(const Sibyl__Words *message, uint64_t wanted, sb_error *error) {
    if (message->symbols.len == wanted)
        return SB_OK;
    return sb_fail(error, SB_INVALID,
                   "the words' lengths call for %" PRIu64 " bytes of symbols, but %zu came", wanted,
                   message->symbols.len);
}

static sb_status check_each(const sb_signature *signature, const sb_words *words, sb_error *error) {
    for (size_t i = 0; i < sb_words_count(words); i++) {
        sb_status status = sb_signature_check_word(signature, sb_words_at(words, i), error);
        if (status != SB_OK) {
            sb_error_locate(error, "word %zu", i + 1);
            return status;
        }
    }
    return SB_OK;
}

static sb_status read_assignments(const Sibyl__Words *message, const sb_signature *signature,
                                  sb_words *words, sb_error *error) {
    for (size_t i = 0; i < message->n_lengths; i++)
        if (message->lengths[i] != signature->inputs)
            return sb_fail(error, SB_INVALID, "word %zu assigns %u variables, but there are %u",
                           i + 1, message->lengths[i], signature->inputs);
    size_t each = bytes_for_bits(signature->inputs);
    SB_TRY(check_blob(message, (uint64_t)message->n_lengths * each, error));
    for (size_t i = 0; i < message->n_lengths; i++) {
        if (each)
            get_cells(message->symbols.data + i * each, each, 2, &words->symbols);
        sb_words_end(words);
    }
    return check_each(signature, words, error);
}

static sb_status read_strings(const Sibyl__Words *message, const sb_signature *signature,
                              sb_words *words, sb_error *error) {
    size_t *ends = sb_vec_extend(&words->ends, message->n_lengths);
    uint64_t total = 0;
    uint32_t longest = 0;
    for (size_t i = 0; i < message->n_lengths; i++) {
        ends[i] = total += message->lengths[i];
        longest = SB_MAX(longest, message->lengths[i]);
    }
    size_t width = symbol_width(signature->inputs);
    SB_TRY(check_blob(message, total * width, error));
    get_cells(message->symbols.data, message->symbols.len, width, &words->symbols);
    /* One pass clears the whole batch; the words are taken singly only to name a fault. */
    if (longest <= SB_MAX_WORD && sb_word_greatest(sb_word_of(&words->symbols)) < signature->inputs)
        return SB_OK;
    return check_each(signature, words, error);
}

static sb_status read_continues(ProtobufCBinaryData bits, sb_words *words, sb_error *error) {
    size_t count = sb_words_count(words);
    if (bits.len > bytes_for_bits(count))
        return sb_fail(error, SB_INVALID, "`continues` has %zu bytes, too many for %zu words",
                       bits.len, count);
    for (size_t i = 0; i < SB_MIN(count, 8 * bits.len); i++)
        sb_vec_push(&words->continues, bit_at(bits.data, i));
    return SB_OK;
}

sb_status sb_wire_read_words(const Sibyl__Words *message, const sb_signature *signature,
                             sb_words *words, sb_error *error) {
    sb_words_clear(words);
    if (!message)
        return SB_OK;
    SB_TRY(sb_kind_reads_assignments(signature->kind)
               ? read_assignments(message, signature, words, error)
               : read_strings(message, signature, words, error));
    return read_continues(message->continues, words, error);
}

sb_status sb_wire_read_batch(const Sibyl__Words *message, const sb_signature *signature,
                             sb_words *words, sb_error *error) {
    if (message && message->n_lengths > SB_MAX_BATCH_WORDS)
        return sb_fail(error, SB_LIMIT, "a batch of %zu words is past the limit of %d; split it",
                       message->n_lengths, SB_MAX_BATCH_WORDS);
    if (message && message->symbols.len > SB_MAX_BATCH_BYTES)
        return sb_fail(error, SB_LIMIT, "a batch of %zu bytes is past the limit of %d; split it",
                       message->symbols.len, SB_MAX_BATCH_BYTES);
    return sb_wire_read_words(message, signature, words, error);
}

Sibyl__Answers *sb_wire_answers(sb_arena *arena, const sb_signature *signature,
                                const sb_words *answers) {
    Sibyl__Answers *message = SB_MESSAGE(arena, sibyl__answers);
    const sb_symbols *cells = &answers->symbols;
    message->count = (uint32_t)sb_words_count(answers);
    if (sb_kind_has_outputs(signature->kind)) {
        size_t width = symbol_width(signature->output_names.count);
        message->values = take_bytes(arena, cells->count * width);
        put_cells(message->values.data, message->values.len, width, cells->items);
        return message;
    }
    message->values = take_bits(arena, cells->count);
    for (size_t i = 0; i < cells->count; i++)
        message->values.data[i / 8] |= (uint8_t)(cells->items[i] << i % 8);
    return message;
}

void sb_wire_new_outputs(sb_arena *arena, const sb_names *outputs, uint32_t known,
                         Sibyl__Answers *message) {
    message->first_new_output = SB_MIN(known, outputs->count);
    message->n_new_outputs = outputs->count - message->first_new_output;
    message->new_outputs = sb_arena_take(arena, message->n_new_outputs, sizeof(char *));
    for (uint32_t i = 0; i < message->n_new_outputs; i++)
        message->new_outputs[i] = (char *)sb_names_at(outputs, message->first_new_output + i);
}

sb_status sb_wire_read_new_outputs(const Sibyl__Answers *message, sb_signature *signature,
                                   sb_error *error) {
    if (!message || !message->n_new_outputs)
        return SB_OK;
    for (size_t i = 0; i < message->n_new_outputs; i++)
        if (sb_names_add(&signature->output_names, message->new_outputs[i]) !=
            message->first_new_output + i)
            return sb_fail(error, SB_INVALID, "the output `%s` does not follow from those before",
                           message->new_outputs[i]);
    return sb_signature_check(signature, error);
}

static sb_status read_values(ProtobufCBinaryData values, const sb_task *task, size_t count,
                             sb_symbols *cells, sb_error *error) {
    const sb_signature *signature = &task->signature;
    uint32_t outputs = signature->output_names.count;
    /* A live system's answers may have been written when it had fewer outputs, or more. */
    size_t width = task->rules.live ? 1 + (values.len > count) : symbol_width(outputs);
    size_t wanted = sb_kind_has_outputs(signature->kind) ? count * width : bytes_for_bits(count);
    if (values.len != wanted)
        return sb_fail(error, SB_INVALID, "the words call for %zu bytes of answers, but %zu came",
                       wanted, values.len);
    if (!sb_kind_has_outputs(signature->kind)) {
        sb_symbol *bits = sb_vec_extend(cells, count);
        for (size_t i = 0; i < count; i++)
            bits[i] = bit_at(values.data, i);
        return SB_OK;
    }
    get_cells(values.data, values.len, width, cells);
    sb_symbol most = sb_word_greatest(sb_word_from(sb_word_of(cells), cells->count - count));
    if (!count || most < outputs)
        return SB_OK;
    cells->count -= count;
    return sb_fail(error, SB_INVALID, "an answer has output %u, but there are only %u outputs",
                   most, outputs);
}

sb_status sb_wire_read_answers(const Sibyl__Answers *message, const sb_task *task, sb_slice asked,
                               sb_words *answers, sb_error *error) {
    if (!message)
        return SB_OK;
    if (message->count > asked.count)
        return sb_fail(error, SB_INVALID, "%u answers came for %zu words", message->count,
                       asked.count);
    size_t *ends = sb_vec_extend(&answers->ends, message->count);
    size_t start = answers->symbols.count, end = start;
    for (size_t i = 0; i < message->count; i++)
        ends[i] = end += sb_task_answer_length(task, sb_words_at(asked.words, asked.first + i));
    sb_status status = read_values(message->values, task, end - start, &answers->symbols, error);
    if (status != SB_OK)
        answers->ends.count -= message->count;
    return status;
}

sb_status sb_wire_read_labels(const Sibyl__Answers *message, const sb_signature *signature,
                              const sb_words *test, sb_words *labels, sb_error *error) {
    uint32_t count = message ? message->count : 0;
    if (count != sb_words_count(test))
        return sb_fail(error, SB_INVALID, "%u labels came for %zu test words", count,
                       sb_words_count(test));
    sb_task task = {*signature, sb_rules_default()};
    sb_words_clear(labels);
    return sb_wire_read_answers(message, &task, sb_slice_all(test), labels, error);
}

/* A batch of one, which borrows the word and `end`. */
static sb_words alone(const sb_symbols *word, size_t *end) {
    *end = word->count;
    return (sb_words){.symbols = *word, .ends = {end, 1, 1}};
}

Sibyl__Verdict *sb_wire_verdict(sb_arena *arena, const sb_signature *signature,
                                const sb_verdict *verdict) {
    Sibyl__Verdict *message = SB_MESSAGE(arena, sibyl__verdict);
    message->equal = verdict->equal;
    if (verdict->equal)
        return message;
    size_t end;
    sb_words batch = alone(&verdict->counterexample, &end);
    message->counterexample = sb_wire_words(arena, signature, sb_slice_all(&batch));
    batch = alone(&verdict->answer, &end);
    message->answer = sb_wire_answers(arena, signature, &batch);
    return message;
}

static sb_status read_counterexample(const Sibyl__Verdict *message, const sb_task *task,
                                     sb_words *word, sb_words *answer, sb_error *error) {
    SB_TRY(sb_wire_read_words(message->counterexample, &task->signature, word, error));
    SB_TRY(sb_wire_read_answers(message->answer, task, sb_slice_all(word), answer, error));
    if (sb_words_count(word) != 1 || sb_words_count(answer) != 1)
        return sb_fail(error, SB_INVALID, "a verdict needs one counterexample and one answer");
    return SB_OK;
}

sb_status sb_wire_read_verdict(const Sibyl__Verdict *message, const sb_task *task,
                               sb_verdict *verdict, sb_error *error) {
    verdict->equal = message->equal;
    verdict->counterexample.count = verdict->answer.count = 0;
    if (message->equal)
        return SB_OK;
    sb_words word = {.symbols = verdict->counterexample}, answer = {.symbols = verdict->answer};
    sb_status status = read_counterexample(message, task, &word, &answer, error);
    verdict->counterexample = word.symbols;
    verdict->answer = answer.symbols;
    sb_vec_free(&word.ends);
    sb_vec_free(&word.continues);
    sb_vec_free(&answer.ends);
    return status;
}
