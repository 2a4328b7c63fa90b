/* Gathers the queries, sentence and structures of each step into a JSON object. */
#include "common/learn/explain/narrator.h"

#include "common/learn/explain/narration.h"
#include "common/model/assignment.h"
#include "common/model/compare.h"
#include "common/model/model_json.h"
#include "common/model/notation.h"

struct sb_narrator {
    sb_oracle oracle;
    sb_oracle meter;
    sb_step_reader *reader;
    void *context;
    const sb_machine *target;
    const sb_tally *tally;
    const sb_learner *learner;
    void *state;

    json_t *step;
    size_t asked;        /* in this step */
    SB_VEC(char *) lent; /* until it ends */
    sb_machine before;   /* the hypothesis at the last step */
    sb_machine shown;    /* and at this one, while the learner shows it */
    json_t *paid;        /* the batch's words that reached the teacher, as keys */
    sb_names seen;       /* the rows, columns and tree nodes of earlier steps */
};

static const sb_signature *signature_of(const sb_narrator *narrator) {
    return &narrator->oracle.task->signature;
}

/* The array under `key`, added if need be. */
static json_t *list_in(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static json_t *last_in(json_t *object, const char *key) {
    json_t *list = list_in(object, key);
    return json_array_get(list, json_array_size(list) - 1);
}

const char *sb_step_text(sb_narrator *narrator, sb_text *text) {
    sb_text_string(text);
    sb_vec_push(&narrator->lent, text->items);
    return text->items;
}

const char *sb_word_text(sb_narrator *narrator, sb_word word) {
    sb_text text = {0};
    sb_word_format(signature_of(narrator), word, &text);
    return sb_step_text(narrator, &text);
}

const char *sb_answer_text(sb_narrator *narrator, sb_word answer) {
    sb_text text = {0};
    sb_answer_format(signature_of(narrator), answer, &text);
    return sb_step_text(narrator, &text);
}

const char *sb_bits_text(sb_narrator *narrator, sb_word assignment, uint32_t first, uint32_t end) {
    sb_text text = {0};
    sb_text_add(&text, first == end ? "λ" : ""); /* Nakamura's empty string */
    for (uint32_t v = first; v < end; v++)
        sb_text_add(&text, sb_assignment_get(assignment.symbols, v) ? "1" : "0");
    return sb_step_text(narrator, &text);
}

/* Whether no earlier step showed it. Takes over `key`. */
static bool is_new(sb_narrator *narrator, char *key) {
    uint32_t known = narrator->seen.count;
    bool added = sb_names_add(&narrator->seen, key) == known;
    free(key);
    return added;
}

void sb_show_access(sb_narrator *narrator, const char *access) {
    json_array_append_new(list_in(narrator->step, "access"), json_pack("s?", access));
}

static void list_edge(sb_narrator *narrator, const char *key, uint32_t row, uint32_t column) {
    json_array_append_new(list_in(narrator->step, key), json_pack("[ii]", (int)row, (int)column));
}

void sb_show_edge(sb_narrator *narrator, uint32_t row, uint32_t column, uint32_t target,
                  bool pending) {
    sb_machine_next(&narrator->shown, row)[column] = target;
    if (pending)
        list_edge(narrator, "pending", row, column);
}

void sb_show_sifted(sb_narrator *narrator, uint32_t row, uint32_t column) {
    list_edge(narrator, "sifted", row, column);
}

void sb_show_column(sb_narrator *narrator, const char *suffix) {
    bool added = is_new(narrator, sb_format("column %s", suffix));
    json_array_append_new(list_in(narrator->step, "columns"),
                          json_pack("{ss sb}", "word", suffix, "new", added));
}

void sb_show_row(sb_narrator *narrator, const char *prefix, bool in_s) {
    bool added = is_new(narrator, sb_format("row %d %s", in_s, prefix));
    json_array_append_new(
        list_in(narrator->step, "rows"),
        json_pack("{ss sb sb s[]}", "word", prefix, "in_s", in_s, "new", added, "cells"));
}

void sb_show_cell(sb_narrator *narrator, const char *outcome) {
    json_array_append_new(list_in(last_in(narrator->step, "rows"), "cells"), json_string(outcome));
}

static json_t *id_or_null(uint32_t id) {
    return id == SB_NONE ? json_null() : json_integer(id);
}

void sb_show_tree(sb_narrator *narrator, uint32_t level) {
    json_array_append_new(list_in(narrator->step, "trees"),
                          json_pack("{so s[]}", "level", id_or_null(level), "nodes"));
}

uint32_t sb_show_node(sb_narrator *narrator, sb_shown_node node) {
    static const char *const kinds[] = {"test", "twin-test", "leaf", "mu"};
    json_t *tree = last_in(narrator->step, "trees"), *nodes = list_in(tree, "nodes");
    const json_t *parent = node.parent == SB_NONE ? NULL : json_array_get(nodes, node.parent);
    const char *above = parent ? sb_json_text(parent, "label") : "";
    bool added = is_new(narrator, sb_format("%s %lld %s under %s", kinds[node.kind],
                                            sb_json_integer(tree, "level"), node.label, above));
    json_array_append_new(
        nodes,
        json_pack("{ss ss so ss? so sb}", "kind", kinds[node.kind], "label", node.label, "parent",
                  id_or_null(node.parent), "edge", parent ? node.edge : NULL, "row",
                  id_or_null(node.kind == SB_SHOWN_LEAF ? node.row : SB_NONE), "new", added));
    return (uint32_t)json_array_size(nodes) - 1;
}

static bool cell_changed(const sb_machine *before, const sb_machine *now, uint32_t row,
                         uint32_t column) {
    return sb_machine_next(before, row)[column] != sb_machine_next(now, row)[column] ||
           (sb_kind_labels_transitions(now->kind) &&
            sb_machine_labels(before, row)[column] != sb_machine_labels(now, row)[column]);
}

static json_t *changes(const sb_machine *before, const sb_machine *now) {
    json_t *added = json_array(), *edges = json_array();
    for (uint32_t row = 0; row < now->size; row++) {
        if (row >= before->size)
            json_array_append_new(added, json_integer(row));
        for (uint32_t column = 0; row < before->size && column < now->width; column++)
            if (cell_changed(before, now, row, column))
                json_array_append_new(edges, json_pack("[ii]", (int)row, (int)column));
    }
    return json_pack("{so so}", "added", added, "edges", edges);
}

static void add_hypothesis(sb_narrator *narrator, const sb_machine *machine) {
    narrator->shown = sb_machine_copy(machine);
    narrator->learner->show(narrator->state, narrator);
    json_object_set_new(narrator->step, "hypothesis",
                        sb_model_to_json(signature_of(narrator), &narrator->shown));
    json_object_set_new(narrator->step, "changed", changes(&narrator->before, &narrator->shown));
    sb_machine_free(&narrator->before);
    narrator->before = narrator->shown;
}

static void forget_step(sb_narrator *narrator) {
    narrator->asked = 0;
    while (narrator->lent.count)
        free(sb_vec_pop(&narrator->lent));
}

void sb_explain_step(sb_narrator *narrator, const char *format, ...) {
    sb_text why = {0};
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(&why, format, arguments);
    va_end(arguments);
    const sb_machine *machine = &narrator->learner->hypothesis(narrator->state)->machine;
    const sb_counts *counts = &narrator->tally->counts;
    list_in(narrator->step, "queries");
    json_object_update_new(narrator->step,
                           json_pack("{ss sI sI sI si}", "why", why.items, "asked",
                                     (json_int_t)narrator->asked, "membership",
                                     (json_int_t)counts->membership, "equivalence",
                                     (json_int_t)counts->equivalence, "size", (int)machine->size));
    sb_vec_free(&why);
    if (machine->size <= SB_MAX_SHOWN_SIZE && machine->next.count <= SB_MAX_SHOWN_CELLS)
        add_hypothesis(narrator, machine);
    narrator->reader(narrator->context, narrator->step);
    narrator->step = json_object();
    forget_step(narrator);
}

static const char *mistake_text(sb_narrator *narrator, const sb_machine *hypothesis,
                                sb_word difference) {
    const char *word = sb_word_text(narrator, difference);
    json_object_set_new(narrator->step, "difference", json_string(word));
    sb_machine minimal = sb_machine_minimal(hypothesis);
    uint32_t size = sb_machine_count(&minimal);
    sb_machine_free(&minimal);
    sb_text text = {0};
    sb_text_printf(&text,
                   "but the hypothesis is wrong: it has %u %s%s, the target has %u, and they "
                   "differ on %s",
                   size, sb_kinds[hypothesis->kind].row, sb_plural(size),
                   sb_machine_count(narrator->target), word);
    return sb_step_text(narrator, &text);
}

/* What follows from finding no counterexample. Sets the step's `correct`. */
static const char *conclusion_text(sb_narrator *narrator, bool by_equivalence) {
    if (!by_equivalence && !narrator->target) {
        json_object_set_new(narrator->step, "correct", json_null());
        return "so the run ends, though that does not prove the hypothesis right";
    }
    const sb_machine *hypothesis = &narrator->learner->hypothesis(narrator->state)->machine;
    sb_symbols difference = {0};
    bool wrong = !by_equivalence && sb_machines_differ(narrator->target, hypothesis, &difference);
    json_object_set_new(narrator->step, "correct", json_boolean(!wrong));
    const char *text =
        wrong ? mistake_text(narrator, hypothesis, sb_word_of(&difference))
        : by_equivalence
            ? "so the hypothesis is right"
            : "so the run ends. The learner cannot know it, but the hypothesis is right";
    sb_vec_free(&difference);
    return text;
}

void sb_explain_verdict(sb_narrator *narrator, const sb_verdict *verdict, bool by_equivalence) {
    const char *word =
        verdict->equal ? NULL : sb_word_text(narrator, sb_word_of(&verdict->counterexample));
    json_object_set_new(narrator->step, "counterexample", json_pack("s?", word));
    const char *source = by_equivalence    ? "An equivalence query"
                         : narrator->asked ? "Testing, in place of an equivalence query,"
                                           : "A look through the answers already known";
    if (word)
        sb_explain_step(narrator,
                        "%s gives the counterexample %s: the target answers %s, and the hypothesis "
                        "does not.",
                        source, word, sb_answer_text(narrator, sb_word_of(&verdict->answer)));
    else
        sb_explain_step(narrator, "%s gives no counterexample, %s.", source,
                        conclusion_text(narrator, by_equivalence));
}

static void hear_query(sb_narrator *narrator, sb_word word, sb_word answer) {
    if (narrator->asked++ >= SB_MAX_SHOWN_QUERIES)
        return;
    const char *text = sb_word_text(narrator, word);
    json_array_append_new(list_in(narrator->step, "queries"),
                          json_pack("{ss ss sb}", "word", text, "answer",
                                    sb_answer_text(narrator, answer), "new",
                                    json_object_del(narrator->paid, text) == 0));
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    json_object_clear(((sb_narrator *)oracle)->paid);
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    for (size_t i = 0; i < sb_words_count(answers); i++)
        hear_query((sb_narrator *)oracle, sb_words_at(words, i), sb_words_at(answers, i));
    return status;
}

static sb_status note_paid(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_narrator *narrator = (sb_narrator *)((char *)oracle - offsetof(sb_narrator, meter));
    for (size_t i = 0; narrator->asked < SB_MAX_SHOWN_QUERIES && i < sb_words_count(words); i++)
        json_object_set_new(narrator->paid, sb_word_text(narrator, sb_words_at(words, i)),
                            json_true());
    return sb_oracle_ask(oracle->below, words, answers);
}

sb_oracle *sb_narrator_meter(sb_narrator *narrator, sb_oracle *below) {
    narrator->meter = sb_oracle_filter(below, note_paid, sb_oracle_pass_equivalence, NULL);
    return &narrator->meter;
}

sb_oracle *sb_narrator_listen(sb_narrator *narrator, sb_oracle *below, const sb_tally *tally) {
    narrator->oracle = sb_oracle_filter(below, membership, sb_oracle_pass_equivalence, NULL);
    narrator->oracle.narrator = narrator;
    narrator->tally = tally;
    return &narrator->oracle;
}

void sb_narrator_watch(sb_narrator *narrator, const sb_learner *learner, void *state) {
    narrator->learner = learner;
    narrator->state = state;
    narrator->before = sb_machine_copy(&learner->hypothesis(state)->machine);
}

sb_narrator *sb_narrator_new(const sb_machine *target, sb_step_reader *reader, void *context) {
    sb_narrator *narrator = sb_alloc(1, sizeof *narrator);
    *narrator = (sb_narrator){.reader = reader,
                              .context = context,
                              .target = target,
                              .step = json_object(),
                              .paid = json_object()};
    return narrator;
}

void sb_narrator_free(sb_narrator *narrator) {
    if (!narrator)
        return;
    forget_step(narrator);
    json_decref(narrator->step);
    json_decref(narrator->paid);
    sb_vec_free(&narrator->lent);
    sb_machine_free(&narrator->before);
    sb_names_free(&narrator->seen);
    free(narrator);
}
