/* Reads and writes the entries of a disk cache's file. */
#include "client/remote/cache_file.h"

static const char heading[] = "sibyl casebook 1\n";

/* An entry is one of these marks, a frame and a checksum. */
enum {
    REQUEST = '>',
    REPLY = '<'
};

sb_word_key sb_word_key_of(const sb_word_key *previous, sb_word word) {
    sb_word_key parts[] = {XXH3_128bits(word.symbols, word.length * sizeof *word.symbols), {0}};
    if (!previous)
        return parts[0];
    parts[1] = *previous;
    return XXH3_128bits_withSeed(parts, sizeof parts, 1);
}

void sb_cache_file_learn_answer(sb_cache_file *saved, sb_word_key key, sb_word answer) {
    if (sb_names_add_bytes(&saved->keys, &key, sizeof key) == sb_words_count(&saved->answers))
        sb_words_add(&saved->answers, answer);
}

void sb_cache_file_learn_answers(sb_cache_file *saved, const sb_task *task,
                                 const sb_words *answers) {
    size_t count = sb_words_count(answers);
    for (size_t i = 0; i < count; i++) {
        saved->cursor = sb_word_key_of(sb_words_continues(&saved->words, i) ? &saved->cursor : NULL,
                                       sb_words_at(&saved->words, i));
        sb_cache_file_learn_answer(saved, saved->cursor, sb_words_at(answers, i));
    }
    sb_counts_charge(&saved->counts, task, &saved->words, count);
    saved->position += count;
    saved->unanswered = SIBYL__REQUEST__BODY__NOT_SET;
}

void sb_cache_file_learn_verdict(sb_cache_file *saved, const sb_verdict *verdict) {
    if (!verdict->equal) {
        sb_words_add(&saved->counterexamples, sb_word_of(&verdict->counterexample));
        sb_words_add(&saved->counterexample_answers, sb_word_of(&verdict->answer));
    }
    saved->solved = verdict->equal;
    saved->counts.equivalence++;
    saved->position++;
    saved->unanswered = SIBYL__REQUEST__BODY__NOT_SET;
}

typedef struct {
    const sb_task *task;
    sb_cache_file *saved;
    sb_arena arena;
    sb_words answers;
    sb_verdict verdict;
    sb_error error;
} reader;

static sb_status read_request(reader *in, const uint8_t *frame, size_t size) {
    const sb_signature *signature = &in->task->signature;
    sb_cache_file *saved = in->saved;
    Sibyl__Request *request;
    SB_TRY(sb_frame_read_request(&in->arena, frame, size, &request, &in->error));
    saved->unanswered = SIBYL__REQUEST__BODY__NOT_SET;
    switch (request->body_case) {
    case SIBYL__REQUEST__BODY_OPEN:
        saved->attempt = request->open->attempt;
        saved->session = request->open->session;
        saved->position = 0;
        saved->cursor = (sb_word_key){0};
        return SB_OK;
    case SIBYL__REQUEST__BODY_MEMBERSHIP:
        SB_TRY(
            sb_wire_read_words(request->membership->words, signature, &saved->words, &in->error));
        break;
    case SIBYL__REQUEST__BODY_EQUIVALENCE:
        SB_TRY(sb_wire_read_machine(request->equivalence->hypothesis, signature, &saved->hypothesis,
                                    &in->error));
        break;
    default:
        return SB_INVALID;
    }
    saved->unanswered = request->body_case;
    return SB_OK;
}

static sb_status read_reply(reader *in, const uint8_t *frame, size_t size) {
    sb_cache_file *saved = in->saved;
    Sibyl__Reply *reply;
    SB_TRY(sb_frame_read_reply(&in->arena, frame, size, &reply, &in->error));
    if (saved->unanswered == SIBYL__REQUEST__BODY_MEMBERSHIP &&
        reply->body_case == SIBYL__REPLY__BODY_ANSWERS) {
        sb_words_clear(&in->answers);
        SB_TRY(sb_wire_read_answers(reply->answers, in->task, sb_slice_all(&saved->words),
                                    &in->answers, &in->error));
        sb_cache_file_learn_answers(saved, in->task, &in->answers);
        return SB_OK;
    }
    if (saved->unanswered != SIBYL__REQUEST__BODY_EQUIVALENCE ||
        reply->body_case != SIBYL__REPLY__BODY_VERDICT)
        return SB_INVALID;
    SB_TRY(sb_wire_read_verdict(reply->verdict, in->task, &in->verdict, &in->error));
    sb_cache_file_learn_verdict(saved, &in->verdict);
    return SB_OK;
}

/* The bytes that the entry takes; 0 if it is cut short or damaged. */
static size_t read_entry(reader *in, const uint8_t *entry, size_t left) {
    const uint8_t *frame = entry + 1;
    size_t size;
    uint64_t checksum;
    if (!left || sb_frame_measure(frame, left - 1, SB_MAX_FRAME, &size, &in->error) != SB_OK ||
        1 + size + sizeof checksum > left)
        return 0;
    memcpy(&checksum, frame + size, sizeof checksum);
    sb_arena_reset(&in->arena);
    if (checksum != XXH3_64bits(entry, 1 + size) ||
        (*entry == REQUEST ? read_request : read_reply)(in, frame, size) != SB_OK)
        return 0;
    return 1 + size + sizeof checksum;
}

sb_status sb_cache_file_read(const uint8_t *bytes, size_t size, const sb_task *task,
                             sb_cache_file *saved, size_t *whole, sb_error *error) {
    *whole = size < strlen(heading) ? 0 : strlen(heading);
    if (!*whole)
        return SB_OK;
    if (memcmp(bytes, heading, *whole) != 0)
        return sb_fail(error, SB_INVALID,
                       "it is not a cache of answers that this release can read");
    reader in = {task, saved};
    for (size_t taken; (taken = read_entry(&in, bytes + *whole, size - *whole));)
        *whole += taken;
    sb_arena_free(&in.arena);
    sb_words_free(&in.answers);
    sb_verdict_free(&in.verdict);
    return SB_OK;
}

void sb_cache_file_free(sb_cache_file *saved) {
    sb_names_free(&saved->keys);
    sb_words_free(&saved->answers);
    sb_words_free(&saved->counterexamples);
    sb_words_free(&saved->counterexample_answers);
    sb_words_free(&saved->words);
    sb_machine_free(&saved->hypothesis);
    *saved = (sb_cache_file){0};
}

static void add_entry(sb_bytes *bytes, uint8_t mark, const ProtobufCMessage *message) {
    size_t start = bytes->count;
    sb_vec_push(bytes, mark);
    sb_frame_add(bytes, message);
    uint64_t checksum = XXH3_64bits(bytes->items + start, bytes->count - start);
    sb_vec_append(bytes, &checksum, sizeof checksum);
}

void sb_cache_file_add_heading(sb_bytes *bytes) {
    sb_vec_append(bytes, heading, strlen(heading));
}

void sb_cache_file_add_session(sb_bytes *bytes, uint32_t attempt, uint64_t session) {
    Sibyl__Open open = SIBYL__OPEN__INIT;
    open.attempt = attempt;
    open.session = session;
    add_entry(bytes, REQUEST, &SB_REQUEST(OPEN, open, &open).base);
}

void sb_cache_file_add_words(sb_bytes *bytes, Sibyl__Words *words) {
    Sibyl__Membership query = SIBYL__MEMBERSHIP__INIT;
    query.words = words;
    add_entry(bytes, REQUEST, &SB_REQUEST(MEMBERSHIP, membership, &query).base);
}

void sb_cache_file_add_hypothesis(sb_bytes *bytes, Sibyl__Machine *hypothesis) {
    Sibyl__Equivalence query = SIBYL__EQUIVALENCE__INIT;
    query.hypothesis = hypothesis;
    add_entry(bytes, REQUEST, &SB_REQUEST(EQUIVALENCE, equivalence, &query).base);
}

void sb_cache_file_add_answers(sb_bytes *bytes, Sibyl__Answers *answers) {
    add_entry(bytes, REPLY, &SB_REPLY(ANSWERS, answers, answers).base);
}

void sb_cache_file_add_verdict(sb_bytes *bytes, Sibyl__Verdict *verdict) {
    add_entry(bytes, REPLY, &SB_REPLY(VERDICT, verdict, verdict).base);
}
