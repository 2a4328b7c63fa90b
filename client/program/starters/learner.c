/* A starter learner for DFAs: L*, with each suffix of a counterexample a column.
 *
 *     cc learner.c -o learner -ljansson
 *     sibyl learn --local dfa:n=20,k=3 --program ./learner
 *
 * Words are JSON arrays throughout. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *receive(void) {
    json_t *message = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL);
    if (!message || json_object_get(message, "spent"))
        exit(0); /* the last hypothesis stands */
    return message;
}

/* Sends {key: value}, releasing `value`, and gives one member of the reply. */
static json_t *exchange(const char *key, json_t *value, const char *wanted) {
    json_t *message = json_pack("{so}", key, value);
    json_dumpf(message, stdout, 0);
    json_decref(message);
    putchar('\n');
    fflush(stdout);
    json_t *reply = receive(), *member = json_incref(json_object_get(reply, wanted));
    json_decref(reply);
    return member;
}

/* Gives the item's place in the array, adding it if it is new, and releases it. */
static size_t place_in(json_t *array, json_t *item) {
    size_t place = 0;
    while (place < json_array_size(array) && !json_equal(json_array_get(array, place), item))
        place++;
    if (place == json_array_size(array))
        json_array_append(array, item);
    json_decref(item);
    return place;
}

/* Each row of answers not seen before is a state. Releases `word`. */
static json_t *state_of(json_t *word, const json_t *columns, json_t *rows, json_t *access) {
    json_t *words = json_array();
    for (size_t i = 0; i < json_array_size(columns); i++) {
        json_array_append_new(words, json_copy(word));
        json_array_extend(json_array_get(words, i), json_array_get(columns, i));
    }
    size_t state = place_in(rows, exchange("membership", words, "answers"));
    if (state == json_array_size(access))
        json_array_append(access, word);
    json_decref(word);
    return json_integer((json_int_t)state);
}

static json_t *hypothesis(json_t *alphabet, const json_t *columns) {
    json_t *rows = json_array(), *access = json_array();
    json_t *accepting = json_array(), *transitions = json_array();
    json_t *initial = state_of(json_array(), columns, rows, access);
    for (size_t state = 0; state < json_array_size(access); state++) {
        json_t *successors = json_array();
        for (size_t i = 0; i < json_array_size(alphabet); i++) {
            json_t *word = json_copy(json_array_get(access, state));
            json_array_append(word, json_array_get(alphabet, i));
            json_array_append_new(successors, state_of(word, columns, rows, access));
        }
        json_array_append_new(transitions, successors);
        if (json_is_true(json_array_get(json_array_get(rows, state), 0)))
            json_array_append_new(accepting, json_integer((json_int_t)state));
    }
    json_decref(rows);
    json_decref(access);
    return json_pack("{ss sO so so so}", "kind", "dfa", "alphabet", alphabet, "initial", initial,
                     "accepting", accepting, "transitions", transitions);
}

int main(void) {
    json_t *task = receive(), *alphabet = json_object_get(task, "alphabet");
    json_t *columns = json_pack("[[]]");
    for (;;) {
        json_t *word = exchange("equivalence", hypothesis(alphabet, columns), "counterexample");
        if (!json_is_array(word))
            break;
        for (; json_array_size(word); json_array_remove(word, 0))
            place_in(columns, json_copy(word));
        json_decref(word);
    }
    json_decref(columns);
    json_decref(task);
    return 0;
}
