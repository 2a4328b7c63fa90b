/* Words are kept as 64-bit hashes, so memory follows their number and not their length. */
#include "client/bench/logs/logs.h"
#include "client/bench/logs/reader.h"
#include "common/base/hash.h"

typedef struct digest {
    json_int_t membership, symbols, longest, accepted, verdicts;
    json_int_t equivalence, last_size, longest_counterexample, contradictions;
    bool solved;
    sb_log_rest rest;
    sb_map asked;   /* the words of the membership queries */
    sb_map answers; /* a hash of the verdict or last output, for each word and prefix answered */
    SB_VEC(uint64_t) queries; /* a hash of each line, in order */
    const struct digest *other;
    json_int_t shared, conflicts; /* words that `other` asked too, and lines that it contradicts */
} digest;

static uint64_t hash_string(const json_t *string, uint64_t so_far) {
    return XXH3_64bits_withSeed(json_string_value(string), json_string_length(string), so_far);
}

/* Of a word or an answer. */
static uint64_t hash_of(const json_t *json) {
    if (!json)
        return 0;
    uint64_t hash = hash_string(json, json_typeof(json) + 1);
    for (size_t i = 0; i < json_array_size(json); i++)
        hash = hash_string(json_array_get(json, i), hash);
    return hash;
}

static json_int_t length_of(const json_t *word) {
    return (json_int_t)(json_is_array(word) ? json_array_size(word) : json_string_length(word));
}

static void note_word(digest *self, uint64_t word) {
    uint32_t *known = sb_map_at(&self->asked, word);
    if (*known == SB_NONE && self->other)
        self->shared += sb_map_get(&self->other->asked, word) != SB_NONE;
    *known = 1;
}

/* Whether a line is at odds with an earlier one, and with the other log. */
typedef struct {
    bool contradicts, conflicts;
} disagreement;

static void note_answer(digest *self, uint64_t word, uint32_t answer, disagreement *found) {
    uint32_t *known = sb_map_at(&self->answers, word);
    uint32_t theirs = self->other ? sb_map_get(&self->other->answers, word) : SB_NONE;
    found->conflicts |= *known != answer && theirs != SB_NONE && theirs != answer;
    if (*known == SB_NONE)
        *known = answer;
    found->contradicts |= *known != answer;
}

static uint32_t output_at(const sb_logged *query, size_t index) {
    return (uint32_t)hash_of(json_array_get(query->answer, index)) >> 1;
}

/* Outputs and prefix labels answer for every prefix, whose hashes are the steps of `hash_of`. */
static void note_answers(digest *self, const sb_logged *query) {
    disagreement found = {0};
    uint64_t prefix = hash_string(query->word, json_typeof(query->word) + 1);
    size_t initial = json_array_size(query->answer) > json_array_size(query->word); /* Moore */
    if (initial)
        note_answer(self, prefix, output_at(query, 0), &found);
    else if (query->prefixes)
        note_answer(self, prefix, query->prefixes[0] == '1', &found);
    for (size_t i = 0; i < json_array_size(query->word); i++) {
        prefix = hash_string(json_array_get(query->word, i), prefix);
        if (json_is_array(query->answer))
            note_answer(self, prefix, output_at(query, initial + i), &found);
        else if (query->prefixes)
            note_answer(self, prefix, query->prefixes[i + 1] == '1', &found);
    }
    if (json_is_boolean(query->answer))
        note_answer(self, prefix, json_is_true(query->answer), &found);
    self->contradictions += found.contradicts;
    self->conflicts += found.conflicts;
}

static sb_status note_query(void *context, const sb_logged *query, sb_error *error) {
    (void)error;
    digest *self = context;
    uint64_t parts[] = {hash_of(query->word), hash_of(query->answer), query->type,
                        (uint64_t)query->size};
    sb_vec_push(&self->queries, XXH3_64bits(parts, sizeof parts));
    json_int_t length = length_of(query->word);
    if (query->type == SB_LOGGED_EQUIVALENCE) {
        self->equivalence++;
        self->last_size = query->size;
        self->solved = !query->word;
        self->longest_counterexample = SB_MAX(self->longest_counterexample, length);
    } else if (query->type == SB_LOGGED_MEMBERSHIP) {
        self->membership++;
        self->symbols += length;
        self->longest = SB_MAX(self->longest, length);
        self->accepted += json_is_true(query->answer);
        self->verdicts += json_is_boolean(query->answer);
        note_word(self, parts[0]);
    }
    if (query->answer)
        note_answers(self, query);
    return SB_OK;
}

static json_t *describe(const digest *self) {
    return json_pack(
        "{sI sI sI sI so? sI sI sI so? sb sI sb}", "membership", self->membership, "distinct",
        (json_int_t)self->asked.count, "symbols", self->symbols, "longest", self->longest,
        "accepted", self->verdicts ? json_integer(self->accepted) : NULL, "contradictions",
        self->contradictions, "equivalence", self->equivalence, "longest_counterexample",
        self->longest_counterexample, "last_size",
        self->equivalence ? json_integer(self->last_size) : NULL, "solved", self->solved,
        "other_lines", self->rest.other_lines, "cut_short", self->rest.torn);
}

static void release(digest *self) {
    sb_map_free(&self->asked);
    sb_map_free(&self->answers);
    sb_vec_free(&self->queries);
}

sb_status sb_log_summarise(const char *path, json_t **result, sb_error *error) {
    digest log = {0};
    sb_status status = sb_log_read(path, note_query, &log, &log.rest, error);
    if (status == SB_OK)
        *result = describe(&log);
    release(&log);
    return status;
}

static json_t *describe_pair(const digest *a, const digest *b) {
    size_t alike = 0;
    while (alike < SB_MIN(a->queries.count, b->queries.count) &&
           a->queries.items[alike] == b->queries.items[alike])
        alike++;
    bool identical = alike == SB_MAX(a->queries.count, b->queries.count);
    return json_pack("{so so sb so? sI sI sI sI}", "first", describe(a), "second", describe(b),
                     "identical", identical, "first_difference",
                     identical ? NULL : json_integer((json_int_t)alike + 1), "shared", b->shared,
                     "only_first", (json_int_t)a->asked.count - b->shared, "only_second",
                     (json_int_t)b->asked.count - b->shared, "conflicts", b->conflicts);
}

sb_status sb_log_compare(const char *first, const char *second, json_t **result, sb_error *error) {
    digest a = {0}, b = {.other = &a};
    sb_status status = sb_log_read(first, note_query, &a, &a.rest, error);
    if (status == SB_OK)
        status = sb_log_read(second, note_query, &b, &b.rest, error);
    if (status == SB_OK)
        *result = describe_pair(&a, &b);
    release(&a);
    release(&b);
    return status;
}
