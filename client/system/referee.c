/* Decides which labels to believe, and asks again for the others. */
#include "client/system/referee.h"

enum {
    /* A reply may be garbled into agreement with a wrong prediction, so one counts only from a
     * hypothesis that has just been right this many times. */
    RELIABLE_STREAK = 24,
    LONG_STREAK = 256, /* the tests of a hypothesis that may well be right */
    /* Answers of one bit never overlap, so only repeats can show noise. A trusted system gets one
     * for this many queries, spent on surprises. */
    QUERIES_A_SPOT_CHECK = 16,
};

static sb_votes *votes_of(const sb_referee *referee) {
    return &referee->asker->votes;
}

static sb_vote_node *node_at(const sb_referee *referee, size_t cell) {
    return sb_votes_at(votes_of(referee), referee->nodes.items[cell]);
}

static bool gives_bits(const sb_referee *referee) {
    return votes_of(referee)->shape == SB_ANSWER_VERDICT;
}

static void clear_batch(sb_referee *referee) {
    sb_words_clear(&referee->whole);
    referee->nodes.count = referee->predicted.count = referee->starts.count =
        referee->skipped.count = 0;
    sb_vec_push(&referee->starts, 0);
}

static void add_word(sb_referee *referee, sb_word word, size_t known) {
    const sb_machine *hypothesis = &referee->hypothesis;
    sb_words_add(&referee->whole, word);
    sb_votes_find(votes_of(referee), word, &referee->nodes);
    sb_vec_push(&referee->starts, referee->nodes.count);
    sb_vec_push(&referee->skipped, gives_bits(referee) ? 0 : known);
    if (hypothesis->size)
        sb_machine_answer(hypothesis, hypothesis->start, word, false, &referee->predicted);
    while (referee->predicted.count < referee->nodes.count)
        sb_vec_push(&referee->predicted, SB_NO_OUTPUT);
}

static bool is_expected(const sb_referee *referee, size_t cell) {
    return node_at(referee, cell)->label == referee->predicted.items[cell];
}

/* The longer the hypothesis has been right, the likelier a surprise is to be noise, even if it
 * comes twice. `streak` counts the labels that were predicted just before this one. */
static uint32_t votes_wanted(const sb_referee *referee, size_t cell, uint64_t streak) {
    if (!referee->is_wary || node_at(referee, cell)->shown != SB_NO_OUTPUT)
        return 1;
    if (is_expected(referee, cell))
        return streak < RELIABLE_STREAK ? 2 : 1;
    return 2 + (gives_bits(referee) || streak >= RELIABLE_STREAK) + (streak >= LONG_STREAK);
}

/* Just past the last cell of the word that is in doubt; its start if none is. */
static size_t end_of_doubt(const sb_referee *referee, size_t index, uint32_t least) {
    size_t end = referee->starts.items[index];
    uint64_t streak = referee->streak;
    for (size_t cell = end; cell < referee->starts.items[index + 1]; cell++) {
        const sb_vote_node *node = node_at(referee, cell);
        bool is_new = node->shown == SB_NO_OUTPUT, is_reliable = streak >= RELIABLE_STREAK;
        if (node->against && is_new && is_reliable && !gives_bits(referee))
            sb_votes_break_tie(votes_of(referee), referee->nodes.items[cell],
                               referee->predicted.items[cell]);
        bool is_backed = is_expected(referee, cell) && (is_reliable || !is_new);
        uint32_t wanted = SB_MAX(least, votes_wanted(referee, cell, streak));
        if (gives_bits(referee)) /* all garbling gives the same wrong bit, so only a lead counts */
            wanted += node->against;
        if (node->votes < wanted || sb_votes_are_disputed(votes_of(referee), node, is_backed))
            end = cell + 1;
        streak = is_expected(referee, cell) ? streak + is_new : 0;
    }
    return end;
}

/* Lists word `index` as far as the cell before `end`, unless this round has a word through there.
 */
static void want(sb_referee *referee, size_t index, size_t end) {
    size_t start = referee->starts.items[index];
    if (end == start || node_at(referee, end - 1)->mark == referee->round)
        return;
    sb_word word = sb_words_at(&referee->whole, index);
    word.length -= referee->starts.items[index + 1] - end;
    sb_words_add(&referee->wanted, word);
    for (size_t cell = start; cell < end; cell++)
        node_at(referee, cell)->mark = referee->round;
}

static void begin_round(sb_referee *referee) {
    referee->round++;
    sb_words_clear(&referee->wanted);
}

static sb_status ask_wanted(sb_referee *referee, bool may_go_on) {
    SB_TRY(sb_asker_ask(referee->asker, &referee->wanted, may_go_on));
    const sb_votes *votes = votes_of(referee);
    if (votes->split != SB_NONE || votes->changed != SB_NONE)
        return sb_fail(referee->oracle.error, SB_CONFLICT, "the system's answers conflict");
    return SB_OK;
}

static sb_status ask_new(sb_referee *referee, bool all, bool may_go_on) {
    begin_round(referee);
    for (size_t i = 0; i < sb_words_count(&referee->whole); i++) {
        size_t end = referee->starts.items[i + 1];
        if (end > referee->starts.items[i] && (all || !node_at(referee, end - 1)->votes))
            want(referee, i, end);
    }
    return ask_wanted(referee, may_go_on);
}

static sb_status spot_check(sb_referee *referee) {
    uint64_t allowed = referee->asker->tally.counts.membership / QUERIES_A_SPOT_CHECK;
    begin_round(referee);
    for (size_t i = 0; i < sb_words_count(&referee->whole) && referee->spot_checks < allowed; i++) {
        const sb_vote_node *node = node_at(referee, i);
        if (node->votes > 1 || node->is_reused || is_expected(referee, i))
            continue;
        want(referee, i, i + 1);
        referee->spot_checks++;
    }
    return ask_wanted(referee, false);
}

static sb_status settle(sb_referee *referee, uint32_t least) {
    do {
        begin_round(referee);
        for (size_t i = 0; i < sb_words_count(&referee->whole); i++)
            want(referee, i, end_of_doubt(referee, i, least));
        SB_TRY(ask_wanted(referee, false));
    } while (sb_words_count(&referee->wanted));
    return SB_OK;
}

static bool is_outvoted(const sb_vote_node *node) {
    return node->shown != SB_NO_OUTPUT && node->shown != node->label;
}

/* What the learner took on trust before the first noise has to be gone through again too. */
static sb_status check_shown(sb_referee *referee) {
    referee->must_restart = !referee->is_wary && votes_of(referee)->outvoted;
    for (size_t cell = 0; cell < referee->nodes.count; cell++)
        referee->must_restart |= is_outvoted(node_at(referee, cell));
    return referee->must_restart
               ? sb_fail(referee->oracle.error, SB_CONFLICT, "an answer was wrong")
               : SB_OK;
}

static void show(sb_referee *referee, size_t index, sb_words *answers) {
    size_t start = referee->starts.items[index], end = referee->starts.items[index + 1];
    referee->reused +=
        end > start && !referee->skipped.items[index] && node_at(referee, end - 1)->is_reused;
    for (size_t cell = start; cell < end; cell++) {
        sb_vote_node *node = node_at(referee, cell);
        if (node->shown == SB_NO_OUTPUT) {
            referee->shown++;
            node->surprised = !is_expected(referee, cell);
            referee->streak = is_expected(referee, cell) ? referee->streak + 1 : 0;
        }
        node->shown = node->label;
        if (cell >= start + referee->skipped.items[index])
            sb_vec_push(&answers->symbols, node->label);
    }
    sb_words_end(answers);
}

/* For a batch that was cut short. */
static bool can_answer(const sb_referee *referee, size_t index) {
    size_t start = referee->starts.items[index];
    if (end_of_doubt(referee, index, 1) != start)
        return false;
    for (size_t cell = start; cell < referee->starts.items[index + 1]; cell++)
        if (is_outvoted(node_at(referee, cell)))
            return false;
    return true;
}

static sb_status obtain(sb_referee *referee, bool may_go_on) {
    SB_TRY(ask_new(referee, referee->asks_all, may_go_on));
    if (gives_bits(referee) && !referee->is_wary)
        SB_TRY(spot_check(referee));
    SB_TRY(settle(referee, 1));
    return check_shown(referee);
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_referee *referee = (sb_referee *)oracle;
    size_t count = sb_words_count(words);
    clear_batch(referee);
    for (size_t i = 0; i < count; i++) {
        size_t known = sb_words_continues(words, i) ? referee->last_word.count : 0;
        referee->last_word.count = known;
        sb_symbols_add(&referee->last_word, sb_words_at(words, i));
        add_word(referee, sb_word_of(&referee->last_word), known);
    }
    sb_status status = obtain(referee, sb_words_continues(words, 0));
    sb_words_clear(answers);
    for (size_t i = 0; i < count && (status == SB_OK || can_answer(referee, i)); i++)
        show(referee, i, answers);
    return status;
}

static void take_words(sb_referee *referee, const sb_words *words) {
    clear_batch(referee);
    for (size_t i = 0; i < sb_words_count(words); i++)
        add_word(referee, sb_words_at(words, i), 0);
}

sb_status sb_referee_settle(sb_referee *referee, const sb_words *words, uint32_t votes) {
    take_words(referee, words);
    return settle(referee, votes);
}

void sb_referee_show(sb_referee *referee, sb_words *answers) {
    for (size_t i = 0; i < sb_words_count(&referee->whole); i++)
        show(referee, i, answers);
}

sb_status sb_referee_confirm(sb_referee *referee, const sb_words *words, uint32_t votes) {
    SB_TRY(sb_referee_settle(referee, words, votes));
    return check_shown(referee);
}

sb_status sb_referee_repeat(sb_referee *referee, const sb_words *words) {
    take_words(referee, words);
    SB_TRY(ask_new(referee, true, false));
    return settle(referee, 1);
}

sb_referee sb_referee_new(sb_asker *asker, bool asks_all) {
    sb_oracle *system = sb_system_oracle(asker->system);
    return (sb_referee){sb_oracle_filter(system, membership, sb_oracle_pass_equivalence, NULL),
                        asker, asks_all};
}

void sb_referee_begin(sb_referee *referee) {
    sb_votes *votes = votes_of(referee);
    for (size_t id = 0; id < votes->nodes.count; id++)
        votes->nodes.items[id].shown = SB_NO_OUTPUT;
    sb_machine_free(&referee->hypothesis);
    referee->hypothesis = (sb_machine){0};
    referee->is_wary = votes->outvoted;
    referee->must_restart = false;
    referee->shown = referee->streak = referee->reused = referee->last_word.count = 0;
}

void sb_referee_expect(sb_referee *referee, const sb_machine *hypothesis) {
    sb_machine_free(&referee->hypothesis);
    referee->hypothesis = sb_machine_copy(hypothesis);
}

void sb_referee_free(sb_referee *referee) {
    sb_machine_free(&referee->hypothesis);
    sb_vec_free(&referee->last_word);
    sb_vec_free(&referee->predicted);
    sb_words_free(&referee->whole);
    sb_words_free(&referee->wanted);
    sb_vec_free(&referee->nodes);
    sb_vec_free(&referee->starts);
    sb_vec_free(&referee->skipped);
}
