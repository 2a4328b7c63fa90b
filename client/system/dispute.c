/* Shortens a disputed word by trying shorter ones, and puts it into words. */
#include "client/system/dispute.h"

#include "common/base/random.h"
#include "common/model/notation.h"

enum {
    /* A word is disputed if so many replies a round dissent, after each of so many rounds. Noise of
     * one in twenty does that to a label once in 50 in one round, and once in 20,000 in three. */
    TRIALS = 32,
    DISSENT = 5,
    ROUNDS = 3,
    QUIET_TRIALS = 12,     /* with no dissent at all, after which the word is let go */
    TRIALS_A_START = 3,    /* where the reset is in doubt */
    MOST_CANDIDATES = 100, /* shorter words: the search must cost less than the run did */
    MOST_TOLD = 6,         /* replies in the message */
};

typedef struct {
    sb_asker *asker;
    sb_dispute *dispute;
    sb_symbols history; /* asked between trials, to give a broken reset something to leave behind */
    sb_random random;
    sb_words batch;
    unsigned candidates;
    sb_status status;
} inquiry;

static int by_votes(const void *a, const void *b) {
    uint32_t first = ((const sb_ballot *)a)->votes, second = ((const sb_ballot *)b)->votes;
    return (first < second) - (first > second);
}

void sb_dispute_take(sb_dispute *dispute, const sb_votes *votes, uint32_t id) {
    const sb_vote_node *node = sb_votes_at(votes, id);
    dispute->word.count = dispute->replies.count = 0;
    sb_votes_spell(votes, id, &dispute->word);
    sb_vec_push(&dispute->replies, (sb_ballot){.votes = node->votes, .label = node->label});
    for (uint32_t at = node->rivals; at != SB_NONE; at = votes->ballots.items[at].next)
        sb_vec_push(&dispute->replies, votes->ballots.items[at]);
    qsort(dispute->replies.items, dispute->replies.count, sizeof(sb_ballot), by_votes);
}

static bool ask(inquiry *self, sb_word word) {
    sb_words_clear(&self->batch);
    sb_words_add(&self->batch, word);
    if (self->status == SB_OK)
        self->status = sb_asker_ask(self->asker, &self->batch, false);
    return self->status == SB_OK;
}

/* Any word that was asked before, or the disputed one; on every instance. */
static void stir(inquiry *self) {
    const sb_votes *votes = &self->asker->votes;
    uint32_t node = (uint32_t)sb_random_below(&self->random, votes->nodes.count);
    sb_words_clear(&self->batch);
    for (uint32_t i = 0; i < self->asker->settings->jobs; i++) {
        if (node % 2 && sb_votes_at(votes, node)->votes)
            sb_votes_spell(votes, node, &self->batch.symbols);
        else
            sb_symbols_add(&self->batch.symbols, sb_word_of(&self->history));
        sb_words_end(&self->batch);
    }
    self->status = sb_asker_ask(self->asker, &self->batch, false);
}

static void try_round(inquiry *self, sb_word word, sb_votes *votes) {
    for (int trial = 0; trial < (votes->outvoted ? TRIALS : QUIET_TRIALS) && self->status == SB_OK;
         trial++) {
        if (self->dispute->blames_reset && trial % TRIALS_A_START == 0)
            sb_asker_restart(self->asker);
        else
            stir(self);
        if (ask(self, word))
            sb_votes_cast(votes, word, sb_words_at(&self->asker->answers, 0), 0);
    }
}

static uint32_t first_with_dissent(const sb_votes *votes, uint32_t dissent) {
    for (uint32_t id = 0; id < votes->nodes.count; id++)
        if (sb_votes_at(votes, id)->against >= dissent)
            return id;
    return SB_NONE;
}

/* If the word, or a prefix of it, is disputed, that becomes the dispute. */
static bool try_word(inquiry *self, sb_word word) {
    sb_votes votes = sb_votes_new(self->asker->votes.shape);
    uint32_t id = 0;
    for (uint32_t round = 1; round <= ROUNDS && id != SB_NONE; round++) {
        try_round(self, word, &votes);
        id = first_with_dissent(&votes, round * DISSENT);
    }
    if (id != SB_NONE)
        sb_dispute_take(self->dispute, &votes, id);
    sb_votes_free(&votes);
    return id != SB_NONE;
}

static bool try_shorter(inquiry *self, const sb_symbols *word) {
    return word->count < self->dispute->word.count && self->candidates++ < MOST_CANDIDATES &&
           try_word(self, sb_word_of(word));
}

/* Words on which the system has dissented more than once. */
static void try_known_words(inquiry *self, sb_symbols *word) {
    const sb_votes *votes = &self->asker->votes;
    size_t count = votes->nodes.count;
    for (uint32_t id = 0; id < count && self->candidates < MOST_CANDIDATES / 4; id++) {
        const sb_vote_node *node = sb_votes_at(votes, id);
        if (node->against < 2 || node->against * TRIALS < node->votes * DISSENT / 2)
            continue;
        word->count = 0;
        sb_votes_spell(votes, id, word);
        try_shorter(self, word);
    }
}

/* The model's shortest way to the disputed transition. */
static void try_shortcut(inquiry *self, const sb_machine *model, sb_symbols *word) {
    sb_word known = sb_word_of(&self->dispute->word);
    if (!model->size || !known.length)
        return;
    uint32_t goal = sb_machine_run(model, model->start, sb_word_prefix(known, known.length - 1));
    sb_ids order = {0};
    sb_machine_reach(model, &order);
    word->count = 0;
    sb_vec_push(word, known.symbols[known.length - 1]);
    while (goal != model->start) {
        size_t at = 0; /* the first transition into it, breadth first */
        while (sb_machine_next(model, order.items[at / model->inputs])[at % model->inputs] != goal)
            at++;
        sb_vec_push(word, 0);
        memmove(word->items + 1, word->items, (word->count - 1) * sizeof *word->items);
        word->items[0] = (sb_symbol)(at % model->inputs);
        goal = order.items[at / model->inputs];
    }
    sb_vec_free(&order);
    try_shorter(self, word);
}

/* Leaves out each stretch of the word, the longest first. */
static void try_cuts(inquiry *self, sb_symbols *word) {
    const sb_symbols *best = &self->dispute->word;
    for (size_t cut = best->count; cut; cut = cut > 4 ? cut / 2 : cut - 1)
        for (size_t at = 0; at + cut < best->count && self->candidates < MOST_CANDIDATES;) {
            sb_symbols_set(word, sb_word_prefix(sb_word_of(best), at));
            sb_symbols_add(word, sb_word_from(sb_word_of(best), at + cut));
            at += !try_shorter(self, word);
        }
}

static void shorten(inquiry *self, const sb_machine *model) {
    if (!sb_kind_is_automaton(self->asker->task->signature.kind))
        return;
    sb_symbols word = {0};
    try_known_words(self, &word);
    try_shortcut(self, model, &word);
    try_cuts(self, &word);
    sb_vec_free(&word);
}

static inquiry inquiry_into(sb_asker *asker, uint32_t node, sb_dispute *dispute) {
    inquiry self = {asker, dispute, .random = sb_random_from(sb_key_from_seed(node))};
    sb_votes_spell(&asker->votes, node, &self.history);
    return self;
}

static void end_inquiry(inquiry *self) {
    sb_vec_free(&self->history);
    sb_words_free(&self->batch);
}

void sb_dispute_split(sb_asker *asker, const sb_machine *model, sb_dispute *dispute) {
    inquiry self = inquiry_into(asker, asker->votes.split, dispute);
    sb_dispute_take(dispute, &asker->votes, asker->votes.split);
    shorten(&self, model);
    end_inquiry(&self);
}

sb_status sb_dispute_reset(sb_asker *asker, uint32_t node, sb_dispute *dispute) {
    inquiry self = inquiry_into(asker, node, dispute);
    sb_word word = sb_word_of(&self.history);
    uint64_t outvoted = asker->votes.outvoted;
    sb_asker_restart(asker);
    dispute->blames_reset = true;
    if (ask(&self, word) && asker->votes.outvoted > outvoted && try_word(&self, word))
        shorten(&self, &(sb_machine){0});
    dispute->blames_reset = dispute->replies.count;
    end_inquiry(&self);
    return dispute->replies.count ? SB_OK : self.status;
}

static const char *reply_name(const sb_signature *signature, sb_symbol label) {
    if (sb_kind_has_outputs(signature->kind))
        return sb_signature_output(signature, label);
    return label ? "1" : "0";
}

sb_status sb_dispute_explain(const sb_dispute *dispute, const sb_asker *asker) {
    const sb_signature *signature = &asker->task->signature;
    sb_text word = {0}, replies = {0};
    sb_word_format(signature, sb_word_of(&dispute->word), &word);
    for (size_t i = 0; i < SB_MIN(dispute->replies.count, MOST_TOLD); i++) {
        sb_ballot reply = dispute->replies.items[i];
        sb_text_printf(&replies, "%s`%.60s` %u time%s", i ? ", " : "",
                       reply_name(signature, reply.label), reply.votes,
                       reply.votes == 1 ? "" : "s");
    }
    if (dispute->replies.count > MOST_TOLD)
        sb_text_printf(&replies, ", and %zu others", dispute->replies.count - MOST_TOLD);
    sb_error_set(asker->error,
                 "the system is nondeterministic, or its reset does not work: the word `%.400s` "
                 "ended in %s",
                 sb_text_string(&word), replies.items);
    sb_vec_free(&word);
    sb_vec_free(&replies);
    return SB_CONFLICT;
}

json_t *sb_dispute_json(const sb_dispute *dispute, const sb_signature *signature) {
    json_t *replies = json_object();
    for (size_t i = 0; i < dispute->replies.count; i++)
        sb_json_set_count(replies, reply_name(signature, dispute->replies.items[i].label),
                          dispute->replies.items[i].votes);
    return json_pack("{so so}", "word", sb_word_to_json(signature, sb_word_of(&dispute->word)),
                     "answers", replies);
}

void sb_dispute_free(sb_dispute *dispute) {
    sb_vec_free(&dispute->word);
    sb_vec_free(&dispute->replies);
}
