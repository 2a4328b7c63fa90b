/* Decides which labels to believe, and asks again for the others. */
#include "client/system/referee.h"

enum {
    /* A bit that is predicted may be garbled into agreement, so it is believed at once only from a
     * hypothesis that has just been right this many times. */
    RELIABLE_STREAK = 24,
    /* Answers of one bit never overlap, so only repeats can show noise. A trusted system gets one
     * for this many queries, spent on surprises. */
    QUERIES_A_SPOT_CHECK = 16,
};

static sb_votes *votes_of(const sb_referee *self) {
    return &self->asker->votes;
}

static sb_vote_node *node_at(const sb_referee *self, size_t cell) {
    return sb_votes_at(votes_of(self), self->nodes.items[cell]);
}

static bool gives_bits(const sb_referee *self) {
    return votes_of(self)->shape == SB_ANSWER_VERDICT;
}

static void clear_batch(sb_referee *self) {
    sb_words_clear(&self->whole);
    self->nodes.count = self->predicted.count = self->starts.count = self->skipped.count = 0;
    sb_vec_push(&self->starts, 0);
}

static void add_word(sb_referee *self, sb_word word, size_t known) {
    const sb_machine *hypothesis = &self->hypothesis;
    sb_words_add(&self->whole, word);
    sb_votes_find(votes_of(self), word, &self->nodes);
    sb_vec_push(&self->starts, self->nodes.count);
    sb_vec_push(&self->skipped, gives_bits(self) ? 0 : known);
    if (hypothesis->size)
        sb_machine_answer(hypothesis, hypothesis->start, word, false, &self->predicted);
    while (self->predicted.count < self->nodes.count)
        sb_vec_push(&self->predicted, SB_NO_OUTPUT);
}

static bool is_expected(const sb_referee *self, size_t cell) {
    return node_at(self, cell)->label == self->predicted.items[cell];
}

static uint32_t votes_wanted(const sb_referee *self, size_t cell) {
    if (!self->is_wary || node_at(self, cell)->shown != SB_NO_OUTPUT)
        return 1;
    if (!gives_bits(self))
        return is_expected(self, cell) ? 1 : SB_VOTES_FOR_OUTPUT;
    if (!is_expected(self, cell))
        return SB_VOTES_FOR_BIT;
    return self->streak >= RELIABLE_STREAK ? 1 : SB_VOTES_FOR_BIT - 1;
}

static bool is_in_doubt(const sb_referee *self, size_t cell, uint32_t least) {
    const sb_vote_node *node = node_at(self, cell);
    return node->votes < SB_MAX(least, votes_wanted(self, cell)) ||
           sb_vote_is_disputed(node, is_expected(self, cell));
}

/* Lists word `index` as far as the cell before `end`, unless this round has a word through there.
 */
static void want(sb_referee *self, size_t index, size_t end) {
    size_t start = self->starts.items[index];
    if (end == start || node_at(self, end - 1)->mark == self->round)
        return;
    sb_word word = sb_words_at(&self->whole, index);
    word.length -= self->starts.items[index + 1] - end;
    sb_words_add(&self->wanted, word);
    for (size_t cell = start; cell < end; cell++)
        node_at(self, cell)->mark = self->round;
}

static void begin_round(sb_referee *self) {
    self->round++;
    sb_words_clear(&self->wanted);
}

static sb_status ask_wanted(sb_referee *self, bool may_go_on) {
    SB_TRY(sb_asker_ask(self->asker, &self->wanted, may_go_on));
    const sb_votes *votes = votes_of(self);
    if (votes->split != SB_NONE || votes->changed != SB_NONE)
        return sb_fail(self->oracle.error, SB_CONFLICT, "the system's answers conflict");
    return SB_OK;
}

static sb_status ask_new(sb_referee *self, bool all, bool may_go_on) {
    begin_round(self);
    for (size_t i = 0; i < sb_words_count(&self->whole); i++) {
        size_t end = self->starts.items[i + 1];
        if (end > self->starts.items[i] && (all || !node_at(self, end - 1)->votes))
            want(self, i, end);
    }
    return ask_wanted(self, may_go_on);
}

static sb_status spot_check(sb_referee *self) {
    uint64_t allowed = self->asker->tally.counts.membership / QUERIES_A_SPOT_CHECK;
    begin_round(self);
    for (size_t i = 0; i < sb_words_count(&self->whole) && self->spot_checks < allowed; i++) {
        const sb_vote_node *node = node_at(self, i);
        if (node->votes > 1 || node->is_reused || is_expected(self, i))
            continue;
        want(self, i, i + 1);
        self->spot_checks++;
    }
    return ask_wanted(self, false);
}

/* Just past the last cell of the word that is in doubt; its start if none is. */
static size_t end_of_doubt(const sb_referee *self, size_t index, uint32_t least) {
    size_t end = self->starts.items[index + 1];
    while (end > self->starts.items[index] && !is_in_doubt(self, end - 1, least))
        end--;
    return end;
}

static sb_status settle(sb_referee *self, uint32_t least) {
    do {
        begin_round(self);
        for (size_t i = 0; i < sb_words_count(&self->whole); i++)
            want(self, i, end_of_doubt(self, i, least));
        SB_TRY(ask_wanted(self, false));
    } while (sb_words_count(&self->wanted));
    return SB_OK;
}

/* What the learner took on trust before the first noise has to be gone through again too. */
static sb_status check_shown(sb_referee *self) {
    self->must_restart = !self->is_wary && votes_of(self)->outvoted;
    for (size_t cell = 0; cell < self->nodes.count; cell++) {
        const sb_vote_node *node = node_at(self, cell);
        self->must_restart |= node->shown != SB_NO_OUTPUT && node->shown != node->label;
    }
    return self->must_restart ? sb_fail(self->oracle.error, SB_CONFLICT, "an answer was wrong")
                              : SB_OK;
}

static void show(sb_referee *self, size_t index, sb_words *answers) {
    size_t start = self->starts.items[index], end = self->starts.items[index + 1];
    self->reused += end > start && !self->skipped.items[index] && node_at(self, end - 1)->is_reused;
    for (size_t cell = start; cell < end; cell++) {
        sb_vote_node *node = node_at(self, cell);
        if (node->shown == SB_NO_OUTPUT) {
            self->shown++;
            self->streak = is_expected(self, cell) ? self->streak + 1 : 0;
        }
        node->shown = node->label;
        if (cell >= start + self->skipped.items[index])
            sb_vec_push(&answers->symbols, node->label);
    }
    sb_words_end(answers);
}

/* With the budget spent, a word's answer is as good as it will get. */
static bool can_answer(const sb_referee *self, size_t index) {
    for (size_t cell = self->starts.items[index]; cell < self->starts.items[index + 1]; cell++) {
        const sb_vote_node *node = node_at(self, cell);
        if (is_in_doubt(self, cell, 1) ||
            (node->shown != SB_NO_OUTPUT && node->shown != node->label))
            return false;
    }
    return true;
}

static sb_status obtain(sb_referee *self, bool may_go_on) {
    SB_TRY(ask_new(self, self->asks_all, may_go_on));
    if (gives_bits(self) && !self->is_wary)
        SB_TRY(spot_check(self));
    SB_TRY(settle(self, 1));
    return check_shown(self);
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_referee *self = (sb_referee *)oracle;
    size_t count = sb_words_count(words);
    clear_batch(self);
    for (size_t i = 0; i < count; i++) {
        size_t known = sb_words_continues(words, i) ? self->last_word.count : 0;
        self->last_word.count = known;
        sb_symbols_add(&self->last_word, sb_words_at(words, i));
        add_word(self, sb_word_of(&self->last_word), known);
    }
    sb_status status = obtain(self, sb_words_continues(words, 0));
    sb_words_clear(answers);
    for (size_t i = 0; i < count && (status == SB_OK || can_answer(self, i)); i++)
        show(self, i, answers);
    return status;
}

static void take_words(sb_referee *self, const sb_words *words) {
    clear_batch(self);
    for (size_t i = 0; i < sb_words_count(words); i++)
        add_word(self, sb_words_at(words, i), 0);
}

sb_status sb_referee_confirm(sb_referee *self, const sb_words *words, uint32_t votes) {
    take_words(self, words);
    SB_TRY(settle(self, votes));
    return check_shown(self);
}

sb_status sb_referee_repeat(sb_referee *self, const sb_words *words) {
    take_words(self, words);
    SB_TRY(ask_new(self, true, false));
    return settle(self, 1);
}

sb_referee sb_referee_new(sb_asker *asker, bool asks_all) {
    sb_oracle *system = sb_system_oracle(asker->system);
    return (sb_referee){sb_oracle_filter(system, membership, sb_oracle_pass_equivalence, NULL),
                        asker, asks_all};
}

void sb_referee_begin(sb_referee *self) {
    sb_votes *votes = votes_of(self);
    for (size_t id = 0; id < votes->nodes.count; id++)
        votes->nodes.items[id].shown = SB_NO_OUTPUT;
    sb_machine_free(&self->hypothesis);
    self->hypothesis = (sb_machine){0};
    self->is_wary = votes->outvoted;
    self->must_restart = false;
    self->shown = self->streak = self->reused = self->last_word.count = 0;
}

void sb_referee_expect(sb_referee *self, const sb_machine *hypothesis) {
    sb_machine_free(&self->hypothesis);
    self->hypothesis = sb_machine_copy(hypothesis);
}

void sb_referee_free(sb_referee *self) {
    sb_machine_free(&self->hypothesis);
    sb_vec_free(&self->last_word);
    sb_vec_free(&self->predicted);
    sb_words_free(&self->whole);
    sb_words_free(&self->wanted);
    sb_vec_free(&self->nodes);
    sb_vec_free(&self->starts);
    sb_vec_free(&self->skipped);
}
