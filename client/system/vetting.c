/* Asks each word until its labels are sure, and refuses those that pass through a dispute. */
#include "client/system/vetting.h"

#include <math.h>

enum {
    /* Every label is confirmed until this many replies have been repeats. A system that garbles one
     * reply in 500 passes for steady once in 400 times. */
    PROBATION = 3000,
    /* After that, one reply in this many is a repeat. Shared prefixes mostly see to it for free. */
    REPLIES_A_REPEAT = 16,
    MOST_VOTES = 8,       /* enough for the most dissent that is still noise */
    MOST_NODES = 1 << 21, /* about 100 MB of votes */
};

/* The chance that a label is wrong: a run of 100,000 labels then meets one once in 100 times, even
 * if all garbling gives the same output. */
static const double risk = 1e-7;

void sb_vetting_open(sb_vetting *self, const sb_system_settings *settings, sb_error *error) {
    sb_rules unlimited = sb_rules_default();
    *self = (sb_vetting){0};
    sb_asker_open(&self->asker, settings, &unlimited, error);
    self->referee = sb_referee_new(&self->asker, true);
}

void sb_vetting_close(sb_vetting *self) {
    sb_referee_free(&self->referee);
    sb_asker_close(&self->asker);
    sb_dispute_free(&self->dispute);
    sb_words_free(&self->words);
}

static uint32_t votes_wanted(const sb_votes *votes) {
    if (!votes->outvoted)
        return votes->repeats < PROBATION + votes->replies / REPLIES_A_REPEAT ? 2 : 1;
    /* One more than was seen, since a few repeats can make noise look rarer than it is. */
    double noise = (double)(votes->outvoted + 1) / (double)(votes->repeats + 2);
    return (uint32_t)SB_MAX(2, SB_MIN(ceil(log(risk) / log(noise)), MOST_VOTES));
}

static bool is_disputed(const sb_vetting *self, sb_word word) {
    sb_word disputed = sb_word_of(&self->dispute.word);
    if (!self->dispute.replies.count || self->dispute.blames_reset)
        return self->dispute.blames_reset;
    if (sb_task_answers_prefixes(self->asker.task))
        word = sb_word_prefix(word, SB_MIN(word.length, disputed.length));
    return sb_word_equal(word, disputed);
}

static void keep_words(sb_vetting *self, const sb_words *words, size_t most) {
    sb_words_clear(&self->words);
    for (size_t i = 0; i < most && !is_disputed(self, sb_words_at(words, i)); i++)
        sb_words_add(&self->words, sb_words_at(words, i));
}

/* The votes wanted can rise as they come in. */
static sb_status confirm(sb_vetting *self) {
    for (uint32_t had = 0, wanted; had < (wanted = votes_wanted(&self->asker.votes)); had = wanted)
        SB_TRY(sb_referee_settle(&self->referee, &self->words, wanted));
    return SB_OK;
}

/* A reset that does not work shows early, as a first answer that later ones outvote. */
static sb_status check_reset(sb_vetting *self) {
    sb_votes *votes = &self->asker.votes;
    uint32_t node = votes->first_overturned;
    votes->first_overturned = SB_NONE;
    if (node == SB_NONE || !self->asker.settings->reset || votes->repeats >= PROBATION ||
        self->dispute.replies.count)
        return SB_OK;
    SB_TRY(sb_dispute_reset(&self->asker, node, &self->dispute));
    return self->dispute.blames_reset ? SB_CONFLICT : SB_OK;
}

/* A team that has had the old label would otherwise hear only that the answers contradict. */
static sb_status check_shown(sb_vetting *self) {
    sb_votes *votes = &self->asker.votes;
    for (size_t cell = 0; cell < self->referee.nodes.count; cell++) {
        const sb_vote_node *node = sb_votes_at(votes, self->referee.nodes.items[cell]);
        if (node->shown != SB_NO_OUTPUT && node->shown != node->label) {
            votes->split = self->referee.nodes.items[cell];
            return SB_CONFLICT;
        }
    }
    return SB_OK;
}

/* Each dispute leaves fewer words. */
static sb_status settle(sb_vetting *self, const sb_words *words) {
    sb_votes *votes = &self->asker.votes;
    for (;;) {
        if (votes->split != SB_NONE && !self->dispute.blames_reset)
            sb_dispute_take(&self->dispute, votes, votes->split);
        votes->split = SB_NONE;
        keep_words(self, words, sb_words_count(&self->words));
        sb_status status = confirm(self);
        if (status == SB_OK)
            status = check_reset(self);
        if (status == SB_OK)
            status = check_shown(self);
        if (status != SB_CONFLICT)
            return status;
    }
}

sb_status sb_vetting_ask(sb_vetting *self, const sb_words *words, bool may_go_on,
                         sb_words *answers) {
    sb_asker *asker = &self->asker;
    sb_words_clear(answers);
    keep_words(self, words, sb_words_count(words));
    sb_status status = sb_asker_ask(asker, &self->words, may_go_on);
    if (status == SB_INTERRUPTED)
        return status;
    sb_error cause = *asker->error;
    if (status != SB_OK)
        keep_words(self, words, sb_words_count(&asker->answers));
    size_t ran = sb_words_count(&self->words);
    SB_TRY(settle(self, words));
    sb_referee_show(&self->referee, answers);
    *asker->error = cause;
    if (sb_words_count(answers) < (status == SB_OK ? sb_words_count(words) : ran))
        return sb_dispute_explain(&self->dispute, asker);
    return status;
}

void sb_vetting_tidy(sb_vetting *self) {
    sb_votes *votes = &self->asker.votes;
    if (self->dispute.blames_reset ||
        (!self->dispute.replies.count && votes->nodes.count < MOST_NODES))
        return;
    self->dispute.replies.count = 0;
    sb_votes_clear(votes);
}
