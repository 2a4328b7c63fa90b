/* Chooses a sample of old answers, and the answers that a model rests on. */
#include "client/system/checks.h"

#include "common/base/hash.h"
#include "common/base/random.h"
#include "common/model/assignment.h"

enum {
    LEAST_SAMPLE = 12,      /* words: a change to a quarter of them then shows 97 times in 100 */
    SAMPLE_FRACTION = 32,   /* of the words, at most, beyond those */
    LONGEST_CONTEXT = 3,    /* steps; longer runs of them are nearly all different */
    FEW_WITNESSES = 2,      /* a garbled word, and one that a learner made from it */
    FEW_FOR_A_SURPRISE = 8, /* or under noise: a learner will have probed all round it */
};

static sb_ids shuffled_words(const sb_votes *votes) {
    sb_ids ends = {0};
    for (uint32_t id = 0; id < votes->nodes.count; id++) {
        const sb_vote_node *node = sb_votes_at(votes, id);
        if (node->votes && (votes->shape == SB_ANSWER_VERDICT || !node->has_child))
            sb_vec_push(&ends, id);
    }
    sb_random random = sb_random_from(sb_key_from_seed(votes->nodes.count));
    sb_random_shuffle(&random, ends.items, ends.count);
    return ends;
}

/* Notes each run of `context` steps in the word, by inputs and outputs; true if any is new. */
static bool has_news(const sb_votes *votes, uint32_t end, size_t context, sb_map *seen) {
    size_t before = seen->count;
    for (uint32_t last = end; last; last = sb_votes_at(votes, last)->parent) {
        uint64_t hash = context;
        uint32_t id = last;
        for (size_t step = 0; step < context && id; step++) {
            const sb_vote_node *node = sb_votes_at(votes, id);
            const sb_symbol pair[] = {node->symbol, node->label};
            hash = XXH3_64bits_withSeed(pair, sizeof pair, hash);
            id = node->parent;
        }
        *sb_map_at(seen, hash) = 0;
    }
    return seen->count > before;
}

/* A change is mostly to one reply in one situation, so the sample takes in every pair of an input
 * and an output before it takes any twice, then every two such in a row, and so on. */
void sb_choose_sample(const sb_votes *votes, sb_words *sample) {
    sb_ids ends = shuffled_words(votes);
    size_t size = SB_MIN(ends.count, LEAST_SAMPLE + ends.count / SAMPLE_FRACTION), taken = 0;
    sb_map seen = {0};
    for (size_t context = 1; context <= LONGEST_CONTEXT; context++)
        for (size_t i = 0; i < ends.count && taken < size; i++) {
            uint32_t end = ends.items[i];
            if (!has_news(votes, end, context, &seen) || i < taken)
                continue;
            ends.items[i] = ends.items[taken];
            ends.items[taken++] = end;
        }
    for (size_t i = 0; i < size; i++) {
        sb_votes_spell(votes, ends.items[i], &sample->symbols);
        sb_words_end(sample);
    }
    sb_map_free(&seen);
    sb_vec_free(&ends);
}

/* The state in which a word ends, or the edges that an assignment takes. */
static void find_parts(const sb_machine *model, sb_word word, sb_ids *parts) {
    parts->count = 0;
    if (sb_kind_is_automaton(model->kind)) {
        sb_vec_push(parts, sb_machine_run(model, model->start, word));
        return;
    }
    for (uint32_t row = model->start; row >= SB_SINKS;) {
        bool value = sb_assignment_get(word.symbols, *sb_machine_labels(model, row));
        sb_vec_push(parts, row * model->width + value);
        row = sb_machine_next(model, row)[value];
    }
}

void sb_choose_suspects(const sb_votes *votes, const sb_machine *model, bool should_fit,
                        sb_words *suspects) {
    uint32_t *witnesses = sb_alloc(model->next.count, sizeof *witnesses);
    sb_words words = {0};
    sb_ids ends = {0}, parts = {0};
    for (uint32_t id = 0; id < votes->nodes.count; id++) {
        if (sb_votes_at(votes, id)->shown == SB_NO_OUTPUT)
            continue;
        sb_votes_spell(votes, id, &words.symbols);
        sb_words_end(&words);
        find_parts(model, sb_words_at(&words, ends.count), &parts);
        sb_vec_push(&ends, id);
        for (size_t i = 0; i < parts.count; i++)
            witnesses[parts.items[i]]++;
    }
    for (size_t at = 0; at < ends.count; at++) {
        sb_word word = sb_words_at(&words, at);
        const sb_vote_node *node = sb_votes_at(votes, ends.items[at]);
        bool is_suspect = should_fit && sb_machine_accepts(model, word) != node->shown;
        find_parts(model, word, &parts);
        for (size_t i = 0; i < parts.count; i++)
            is_suspect |= witnesses[parts.items[i]] <=
                          (node->surprised || votes->outvoted ? FEW_FOR_A_SURPRISE : FEW_WITNESSES);
        if (is_suspect)
            sb_words_add(suspects, word);
    }
    free(witnesses);
    sb_words_free(&words);
    sb_vec_free(&ends);
    sb_vec_free(&parts);
}
