/* Sibyl's own teacher, for the LearnLib harness in peers/: `referee SOURCE`, for a DFA.
 *
 * It talks in 32-bit numbers, high byte first; a list is its length and then its items. It sends
 * the target's start, successors and labels, then the number of test words and each word. Then it
 * reads a hypothesis's size, start and number of changed rows, and each of those rows (id, label,
 * successors), and sends 1 and the shortest counterexample, or 0; and so on to the end of input. */
#include "client/arguments/options.h"
#include "common/teacher/scoring.h"

#include <arpa/inet.h>
#include <stdio.h>

static void put(size_t number) {
    fwrite(&(uint32_t){htonl((uint32_t)number)}, sizeof(uint32_t), 1, stdout);
}

static uint32_t get(void) {
    uint32_t number;
    if (fread(&number, sizeof number, 1, stdin) != 1)
        exit(EXIT_SUCCESS);
    return ntohl(number);
}

static void put_ids(const sb_ids *ids) {
    put(ids->count);
    for (size_t i = 0; i < ids->count; i++)
        put(ids->items[i]);
}

static void put_word(sb_word word) {
    put(word.length);
    for (size_t i = 0; i < word.length; i++)
        put(word.symbols[i]);
}

static void introduce(const sb_target *target, const sb_key *key) {
    put(target->machine.start);
    put_ids(&target->machine.next);
    put_ids(&target->machine.labels);
    sb_words words = {0};
    sb_teacher_test_words(target, key, NULL, SB_TEST_WORDS, &words);
    put(SB_TEST_WORDS);
    for (size_t i = 0; i < SB_TEST_WORDS; i++)
        put_word(sb_words_at(&words, i));
    sb_words_free(&words);
}

static void get_changes(sb_machine *hypothesis, sb_ids *changed) {
    sb_machine_resize(hypothesis, get());
    hypothesis->start = get();
    sb_vec_resize(changed, get());
    for (size_t i = 0; i < changed->count; i++) {
        uint32_t row = changed->items[i] = get();
        *sb_machine_labels(hypothesis, row) = get();
        for (uint32_t symbol = 0; symbol < hypothesis->inputs; symbol++)
            sb_machine_next(hypothesis, row)[symbol] = get();
    }
}

int main(int argc, char **argv) {
    sb_source source;
    sb_error error = {"usage: referee SOURCE"};
    sb_source_options options = {sb_key_from_seed(SB_DEFAULT_SEED)};
    if (argc != 2 || sb_source_load(argv[1], &options, &source, &error) != SB_OK)
        return fprintf(stderr, "%s\n", error.message), EXIT_FAILURE;
    sb_rules rules = sb_source_rules(&source, sb_rules_default());
    rules.counterexamples = SB_POLICY_SHORTEST;
    sb_target *target = sb_target_new(&source.model, &rules);
    sb_equivalence_state equivalence = sb_equivalence_state_new(&source.key, SB_DEFAULT_SEED);
    sb_machine hypothesis = sb_machine_new(SB_DFA, target->machine.inputs);
    sb_ids changed = {0};
    introduce(target, &source.key);
    while (fflush(stdout) == 0) {
        get_changes(&hypothesis, &changed);
        sb_teacher_compare(target, &equivalence, &hypothesis, &changed, UINT64_MAX);
        put(!equivalence.last.equal);
        if (!equivalence.last.equal)
            put_word(sb_word_of(&equivalence.last.counterexample));
    }
    return EXIT_FAILURE;
}
