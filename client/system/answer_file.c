/* The file is a heading and then entries: a size, a mark, a body of that size and a checksum. */
#include "client/system/answer_file.h"

#include "client/remote/folders.h"
#include "common/base/file.h"
#include "common/base/hash.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    ALPHABET = 'a', /* names that end in NUL; they number the symbols of the words that follow */
    OUTPUT = 'o',   /* the name of the next output */
    QUERY = 'q',    /* a count of symbols, the symbols and the answer */
    MORE = 'm',     /* the same for what is new in a continued word */
    HEAD = sizeof(uint32_t) + 1,
};

/* The caller frees it. */
static char *heading_of(const sb_signature *signature) {
    return sb_format("sibyl answers 1 %s %u\n", sb_kind_name(signature->kind),
                     sb_kind_is_automaton(signature->kind) ? 0 : signature->inputs);
}

typedef struct {
    const sb_signature *signature;
    sb_names *outputs;
    sb_votes *votes;
    sb_error *error;
    sb_ids symbols; /* ours for each of the file's, or SB_NONE */
    sb_symbols word, answer;
} reader;

static bool read_alphabet(reader *in, const char *names, size_t size) {
    in->symbols.count = in->word.count = in->answer.count = 0;
    if (size && names[size - 1])
        return false;
    for (const char *name = names; name < names + size; name += strlen(name) + 1)
        sb_vec_push(&in->symbols, sb_names_find(&in->signature->input_names, name));
    return true;
}

static bool read_output(reader *in, const char *name, size_t size) {
    uint32_t id = in->outputs->count;
    return id < SB_MAX_SYMBOLS && size <= SB_MAX_NAME && sb_is_text(name, size) &&
           sb_names_add_bytes(in->outputs, name, size) == id;
}

static void append_cells(sb_symbols *cells, const uint8_t *bytes, size_t count) {
    memcpy(sb_vec_extend(cells, count), bytes, count * sizeof *cells->items);
}

/* Turns the new symbols into ours. One that our alphabet lacks becomes SB_NO_OUTPUT, which no input
 * is. Gives the length of the word before the first such. */
static size_t translate(reader *in, size_t known) {
    if (!sb_kind_is_automaton(in->signature->kind))
        return in->word.count;
    for (sb_symbol *at = in->word.items + known; at < in->word.items + in->word.count; at++)
        *at = *at < in->symbols.count ? (sb_symbol)in->symbols.items[*at] : SB_NO_OUTPUT;
    size_t length = 0;
    while (length < in->word.count && in->word.items[length] != SB_NO_OUTPUT)
        length++;
    return length;
}

static bool read_query(reader *in, bool continues, const uint8_t *body, size_t size) {
    const sb_signature *signature = in->signature;
    uint32_t length;
    if (size < sizeof length)
        return false;
    memcpy(&length, body, sizeof length);
    size_t cells = (size - sizeof length) / sizeof(sb_symbol);
    if (length > cells)
        return false;
    if (!continues)
        in->word.count = in->answer.count = 0;
    size_t known = in->word.count;
    append_cells(&in->word, body + sizeof length, length);
    append_cells(&in->answer, body + sizeof length + length * sizeof(sb_symbol), cells - length);
    sb_word answer = sb_word_of(&in->answer);
    uint32_t labels = sb_kind_has_outputs(signature->kind) ? in->outputs->count : 2;
    if (answer.length != sb_answer_length(in->votes->shape, in->word.count) ||
        (answer.length && sb_word_greatest(answer) >= labels))
        return false;
    sb_word word = sb_word_prefix(sb_word_of(&in->word), translate(in, known));
    if (sb_signature_check_word(signature, word, in->error) != SB_OK)
        return false;
    if (word.length == in->word.count || in->votes->shape != SB_ANSWER_VERDICT)
        sb_votes_cast(in->votes, word, answer, known);
    return true;
}

/* The bytes that the entry takes; 0 if it is cut short or damaged. */
static size_t read_entry(reader *in, const uint8_t *entry, size_t left) {
    uint32_t size;
    uint64_t checksum;
    if (left < HEAD + sizeof checksum)
        return 0;
    memcpy(&size, entry, sizeof size);
    if (size > left - HEAD - sizeof checksum)
        return 0;
    memcpy(&checksum, entry + HEAD + size, sizeof checksum);
    if (checksum != XXH3_64bits(entry, HEAD + size))
        return 0;
    const uint8_t mark = entry[HEAD - 1], *body = entry + HEAD;
    bool is_valid = mark == ALPHABET ? read_alphabet(in, (const char *)body, size)
                    : mark == OUTPUT ? read_output(in, (const char *)body, size)
                                     : read_query(in, mark == MORE, body, size);
    return is_valid ? HEAD + size + sizeof checksum : 0;
}

static sb_status read_file(void *context, const uint8_t *bytes, size_t size, size_t *whole) {
    reader *in = context;
    char *heading = heading_of(in->signature);
    size_t length = strlen(heading);
    bool is_ours = !memcmp(bytes, heading, SB_MIN(size, length));
    free(heading);
    if (!is_ours)
        return sb_fail(in->error, SB_INVALID, "it does not hold answers of this kind of system");
    *whole = size < length ? 0 : length;
    for (size_t taken; *whole && (taken = read_entry(in, bytes + *whole, size - *whole));)
        *whole += taken;
    return SB_OK;
}

sb_status sb_answer_file_open(sb_answer_file *file, const char *path, const sb_signature *signature,
                              sb_names *outputs, sb_votes *votes, sb_error *error) {
    *file = (sb_answer_file){.signature = signature};
    reader in = {signature, outputs, votes, error};
    sb_status status = sb_append_file_open(&file->file, path, read_file, &in, error);
    file->outputs = outputs->count;
    sb_vec_free(&in.symbols);
    sb_vec_free(&in.word);
    sb_vec_free(&in.answer);
    return status;
}

void sb_answer_file_close(sb_answer_file *file) {
    sb_append_file_close(&file->file, false);
    sb_vec_free(&file->entry);
}

/* Named by all that may change a reply. The same command is another system in another folder. */
sb_status sb_answer_file_path(const sb_system_settings *settings, unsigned copy, char **path,
                              sb_error *error) {
    char *folder = settings->command ? getcwd(NULL, 0) : NULL;
    char *heading = heading_of(&settings->signature);
    char *identity =
        sb_format("%s%s\n%s\n%s\n%s\n%g", heading, folder ? folder : "",
                  settings->command ? settings->command : settings->address,
                  settings->reset ? settings->reset : "\n",
                  settings->crash_output ? settings->crash_output : "\n", settings->timeout);
    char *name = sb_format("systems/%016" PRIx64 "-%u.answers",
                           (uint64_t)XXH3_64bits(identity, strlen(identity)), copy);
    sb_status status = sb_user_path_prepare(SB_STATE_FOLDER, name, path, error);
    free(folder);
    free(heading);
    free(identity);
    free(name);
    return status;
}

static size_t begin_entry(sb_bytes *bytes, uint8_t mark) {
    sb_vec_extend(bytes, HEAD)[HEAD - 1] = mark;
    return bytes->count - HEAD;
}

static void end_entry(sb_bytes *bytes, size_t start) {
    uint32_t size = (uint32_t)(bytes->count - start - HEAD);
    memcpy(bytes->items + start, &size, sizeof size);
    uint64_t checksum = XXH3_64bits(bytes->items + start, bytes->count - start);
    sb_vec_append(bytes, &checksum, sizeof checksum);
}

void sb_answer_file_add_entry(sb_bytes *bytes, uint8_t mark, const void *body, size_t size) {
    size_t start = begin_entry(bytes, mark);
    sb_vec_append(bytes, body, size);
    end_entry(bytes, start);
}

void sb_answer_file_add_heading(sb_bytes *bytes, const sb_signature *signature) {
    char *heading = heading_of(signature);
    sb_vec_append(bytes, heading, strlen(heading));
    free(heading);
}

static void add_names(sb_answer_file *file) {
    const sb_names *inputs = &file->signature->input_names;
    const sb_names *outputs = &file->signature->output_names;
    if (!file->has_alphabet && !sb_append_file_size(&file->file))
        sb_answer_file_add_heading(&file->entry, file->signature);
    if (!file->has_alphabet)
        sb_answer_file_add_entry(&file->entry, ALPHABET, inputs->bytes.items, inputs->bytes.count);
    file->has_alphabet = true;
    for (; file->outputs < outputs->count; file->outputs++)
        sb_answer_file_add_entry(&file->entry, OUTPUT, sb_names_at(outputs, file->outputs),
                                 sb_names_size(outputs, file->outputs));
}

sb_status sb_answer_file_add(sb_answer_file *file, sb_word word, sb_word answer, size_t known) {
    sb_bytes *bytes = &file->entry;
    bytes->count = 0;
    add_names(file);
    answer = sb_word_from(answer, known ? answer.length - (word.length - known) : 0);
    word = sb_word_from(word, known);
    uint32_t length = (uint32_t)word.length;
    size_t start = begin_entry(bytes, known ? MORE : QUERY);
    sb_vec_append(bytes, &length, sizeof length);
    sb_vec_append(bytes, word.symbols, word.length * sizeof *word.symbols);
    sb_vec_append(bytes, answer.symbols, answer.length * sizeof *answer.symbols);
    end_entry(bytes, start);
    return sb_append_file_add(&file->file, bytes->items, bytes->count);
}

sb_status sb_answer_file_set_aside(sb_answer_file *file, char **kept) {
    sb_append_file old = file->file;
    *kept = old.stream ? sb_file_set_aside(old.path) : NULL;
    file->outputs = 0;
    file->has_alphabet = false;
    if (!*kept)
        return sb_append_file_cut(&file->file, 0);
    sb_status status = sb_append_file_open(&file->file, old.path, NULL, NULL, old.error);
    sb_append_file_close(&old, false);
    return status;
}
