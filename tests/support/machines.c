#include "tests/support/machines.h"

#include "common/generate/generate.h"
#include "common/model/assignment.h"
#include "common/model/model_json.h"
#include "common/model/obdd.h"
#include "tests/support/test.h"

enum {
    OUTPUTS = 3
};

sb_model test_generated(const char *shape, uint64_t seed) {
    sb_error error;
    sb_shape parsed;
    sb_model model;
    sb_key key = sb_key_from_seed(seed);
    assert_ok(sb_shape_parse(shape, &parsed, &error), &error);
    assert_ok(sb_generate(&parsed, &key, &model, NULL, &error), &error);
    return model;
}

json_t *test_json(const char *json) {
    sb_error error;
    json_t *parsed;
    char *quoted = sb_strdup(json);
    for (char *mark = quoted; (mark = strchr(mark, '\''));)
        *mark = '"';
    assert_ok(sb_json_parse(quoted, strlen(quoted), &parsed, &error), &error);
    free(quoted);
    return parsed;
}

sb_model test_model(const char *json) {
    sb_error error;
    json_t *parsed = test_json(json);
    sb_model model;
    assert_ok(sb_model_from_json(parsed, &model, &error), &error);
    json_decref(parsed);
    return model;
}

static uint32_t below(sb_random *random, uint32_t bound) {
    return (uint32_t)sb_random_below(random, bound);
}

/* Favours recent nodes, so that most are reachable. */
static uint32_t random_child(const sb_machine *obdd, uint32_t variable, sb_random *random) {
    for (;;) {
        uint32_t first = below(random, obdd->size), second = below(random, obdd->size);
        if (sb_obdd_variable(obdd, SB_MAX(first, second)) > variable)
            return SB_MAX(first, second);
    }
}

static void add_random_nodes(sb_machine *obdd, uint32_t count, sb_random *random) {
    for (uint32_t left = count; left; left--) {
        uint32_t variable = ((left - 1) * obdd->inputs + below(random, obdd->inputs)) / count;
        uint32_t low = random_child(obdd, variable, random);
        sb_obdd_add(obdd, variable, low, random_child(obdd, variable, random));
    }
    obdd->start = obdd->size - 1;
}

sb_machine test_random_machine(sb_kind kind, uint32_t size, uint32_t inputs, sb_random *random) {
    sb_machine machine = sb_machine_new(kind, inputs);
    if (kind == SB_OBDD) {
        add_random_nodes(&machine, size, random);
        return machine;
    }
    sb_machine_resize(&machine, size);
    uint32_t rarity = 1 + below(random, 4); /* sparse labels make long distinguishing words */
    for (size_t i = 0; i < machine.next.count; i++)
        machine.next.items[i] = below(random, size);
    for (size_t i = 0; i < machine.labels.count; i++)
        machine.labels.items[i] =
            below(random, rarity) ? 0 : below(random, kind == SB_DFA ? 2 : OUTPUTS);
    machine.start = below(random, size);
    return machine;
}

sb_model test_named(sb_machine machine) {
    sb_shape shape = {.kind = machine.kind, .inputs = machine.inputs, .outputs = OUTPUTS};
    return (sb_model){sb_shape_signature(&shape), machine};
}

sb_machine test_disguised(const sb_machine *machine, sb_random *random) {
    uint32_t fixed = machine->kind == SB_OBDD ? SB_SINKS : 0, size = machine->size * 2;
    uint32_t *place = sb_alloc(size, sizeof *place);
    for (uint32_t row = 0; row < size; row++)
        place[row] = row;
    sb_random_shuffle(random, place + fixed, size - fixed);
    sb_machine result = sb_machine_copy(machine);
    sb_machine_resize(&result, size);
    for (uint32_t row = fixed; row < size; row++) {
        uint32_t original = row % machine->size;
        memcpy(sb_machine_labels(&result, place[row]), sb_machine_labels(machine, original),
               machine->label_width * sizeof(uint32_t));
        for (uint32_t column = 0; column < machine->width; column++) {
            uint32_t next = sb_machine_next(machine, original)[column];
            next += next >= fixed && below(random, 2) ? machine->size : 0;
            sb_machine_next(&result, place[row])[column] = place[next];
        }
        if (original < fixed) /* a sink has no double, so this row is a spare test */
            *sb_machine_labels(&result, place[row]) = 0;
    }
    result.start = place[machine->start];
    free(place);
    return result;
}

/* Row `index` of the truth table, with variable 0 the most significant. */
static sb_word assignment_number(uint32_t index, uint32_t variables, sb_symbols *word) {
    word->count = 0;
    sb_vec_resize(word, sb_assignment_cells(variables));
    for (uint32_t v = 0; v < variables; v++)
        sb_assignment_set(word->items, v, index >> (variables - 1 - v) & 1);
    return sb_word_of(word);
}

static bool answers_differ(const sb_machine *a, const sb_machine *b, sb_word word) {
    sb_symbols answer = {0};
    sb_machine_answer(a, a->start, word, false, &answer);
    bool differ = !sb_machine_agrees(b, word, sb_word_of(&answer));
    sb_vec_free(&answer);
    return differ;
}

static bool least_word(const sb_machine *a, const sb_machine *b, sb_symbols *word) {
    bool *seen = sb_alloc((size_t)a->size * b->size, sizeof *seen), found = false;
    sb_words queue = {0};
    sb_words_end(&queue);
    for (size_t at = 0; at < sb_words_count(&queue) && !found; at++) {
        sb_symbols_set(word, sb_words_at(&queue, at));
        found = answers_differ(a, b, sb_word_of(word));
        bool *pair = &seen[(size_t)sb_machine_run(a, a->start, sb_word_of(word)) * b->size +
                           sb_machine_run(b, b->start, sb_word_of(word))];
        for (uint32_t symbol = 0; symbol < a->inputs && !*pair; symbol++) {
            sb_symbols_add(&queue.symbols, sb_word_of(word));
            sb_words_add(&queue, (sb_word){&(sb_symbol){(sb_symbol)symbol}, 1});
        }
        *pair = true;
    }
    sb_words_free(&queue);
    free(seen);
    return found;
}

bool test_least_difference(const sb_machine *a, const sb_machine *b, sb_symbols *word) {
    if (a->kind != SB_OBDD)
        return least_word(a, b, word);
    for (uint32_t index = 0; index < 1U << a->inputs; index++)
        if (answers_differ(a, b, assignment_number(index, a->inputs, word)))
            return true;
    return false;
}

/* A node is a distinct block of the truth table whose halves differ, or a distinct value. */
static uint32_t count_cofactors(const sb_machine *obdd) {
    size_t rows = (size_t)1 << obdd->inputs;
    uint8_t *table = sb_alloc(rows, 1);
    sb_symbols word = {0};
    for (uint32_t index = 0; index < rows; index++)
        table[index] = sb_machine_accepts(obdd, assignment_number(index, obdd->inputs, &word));
    sb_names blocks = {0};
    for (size_t size = rows; size; size /= 2)
        for (const uint8_t *block = table; block < table + rows; block += size)
            if (size == 1 || memcmp(block, block + size / 2, size / 2) != 0)
                sb_names_add_bytes(&blocks, block, size);
    uint32_t count = blocks.count;
    sb_names_free(&blocks);
    sb_vec_free(&word);
    free(table);
    return count;
}

static bool step_apart(const sb_machine *m, const bool *apart, uint32_t p, uint32_t q) {
    bool result = memcmp(sb_machine_labels(m, p), sb_machine_labels(m, q),
                         m->label_width * sizeof(uint32_t)) != 0;
    for (uint32_t a = 0; a < m->inputs; a++)
        result |= apart[(size_t)sb_machine_next(m, p)[a] * m->size + sb_machine_next(m, q)[a]];
    return result;
}

uint32_t test_minimal_size(const sb_machine *machine) {
    if (machine->kind == SB_OBDD)
        return count_cofactors(machine);
    size_t size = machine->size;
    bool *apart = sb_alloc(size * size, sizeof *apart);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t pair = 0; pair < size * size; pair++)
            if (!apart[pair] && step_apart(machine, apart, pair / size, pair % size))
                changed = apart[pair] = true;
    }
    sb_ids states = {0};
    sb_machine_reach(machine, &states);
    uint32_t count = 0;
    for (size_t i = 0; i < states.count; i++) {
        size_t twin = 0;
        while (apart[states.items[i] * size + states.items[twin]])
            twin++;
        count += twin == i;
    }
    sb_vec_free(&states);
    free(apart);
    return count;
}
