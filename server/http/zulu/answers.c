/* The answers that attempts have paid for through Zulu's calls, whose clients keep no state. They
 * are read back from the journal when an attempt first asks after a start. */
#include "common/base/hash.h"
#include "server/http/zulu/zulu.h"
#include "server/play/extension.h"
#include "server/play/steps.h"

/* By half of a word's hash: 30 bits of the other half, and then the answer. */
typedef sb_map answers;

typedef struct {
    const sb_attempt *attempt;
    answers known;
} memory;

typedef SB_VEC(memory) memories;
typedef SB_VEC(memories) memories_by_team;

extern const sb_extension sb_zulu_answers_extension;

static XXH128_hash_t hash_of(sb_word word) {
    return XXH3_128bits(word.symbols, word.length * sizeof *word.symbols);
}

static uint32_t check_of(XXH128_hash_t hash) {
    return (uint32_t)(hash.high64 >> 34);
}

static void remember(answers *known, const sb_words *word, const sb_words *answer) {
    XXH128_hash_t hash = hash_of(sb_words_at(word, 0));
    *sb_map_at(known, hash.low64) = check_of(hash) << 1 | sb_words_last(answer, 0);
}

static bool recall(const answers *known, const sb_words *word, sb_words *answer) {
    XXH128_hash_t hash = hash_of(sb_words_at(word, 0));
    uint32_t found = sb_map_get(known, hash.low64);
    if (found >> 1 != check_of(hash))
        return false;
    sb_words_add(answer, (sb_word){&(sb_symbol){found & 1}, 1});
    return true;
}

static memories *memories_of(const sb_request *request) {
    memories_by_team *all = sb_server_state(request->server, &sb_zulu_answers_extension);
    while (all->count <= request->team->id)
        sb_vec_push(all, (memories){0});
    return &all->items[request->team->id];
}

/* NULL if it has yet to be read. `room` is how many more words the team may have remembered. */
static answers *answers_of(const sb_play *play, size_t *room) {
    memories *kept = memories_of(&play->request);
    answers *found = NULL;
    *room = play->request.server->limits.team_zulu_words;
    for (size_t i = 0; i < kept->count; i++) {
        *room -= SB_MIN(*room, kept->items[i].known.count);
        if (kept->items[i].attempt == play->attempt)
            found = &kept->items[i].known;
    }
    return found;
}

static void forget_ended(memories *kept) {
    for (size_t i = kept->count; i--;)
        if (kept->items[i].attempt->ended) {
            sb_map_free(&kept->items[i].known);
            kept->items[i] = kept->items[--kept->count];
        }
}

/* HTTP has no sessions, and these calls ask one whole word at a time. */
static bool is_zulu_query(const sb_record *record) {
    const sb_membership_record *query = &record->membership;
    return record->type == SB_RECORD_MEMBERSHIP && !query->session &&
           sb_words_count(&query->words) == 1 && !sb_words_continues(&query->words, 0);
}

typedef struct {
    answers known;
    size_t room;
} reading;

static void remember_if_zulu(void *context, const sb_record *record) {
    reading *self = context;
    if (self->known.count < self->room && is_zulu_query(record))
        remember(&self->known, &record->membership.words, &record->membership.answers);
}

static sb_status read_journal(sb_request *request) {
    return sb_history_each(&sb_play_of(request)->past->history, remember_if_zulu, request->context,
                           &request->error);
}

/* Another request may have read the same meanwhile, and added to it. */
static sb_status keep_and_ask(sb_request *request, sb_status status) {
    reading *self = request->context;
    sb_play *play = sb_play_of(request);
    if (status == SB_OK && !answers_of(play, &self->room))
        sb_vec_push(memories_of(request), (memory){play->attempt, self->known});
    else
        sb_map_free(&self->known);
    free(self);
    return status == SB_OK ? sb_zulu_ask(request) : status;
}

static sb_status read_and_ask(sb_play *play) {
    sb_request *request = &play->request;
    reading *self = request->context = sb_alloc(1, sizeof *self);
    forget_ended(memories_of(request));
    answers_of(play, &self->room);
    sb_play_take_history(play);
    return sb_request_defer(request, read_journal, keep_and_ask);
}

sb_status sb_zulu_ask(sb_request *request) {
    sb_play *play = sb_play_of(request);
    SB_TRY(sb_play_check_owner(play));
    SB_TRY(sb_play_check_open(play));
    if (play->attempt->task.rules.live)
        return sb_fail(&request->error, SB_DENIED, "Zulu's calls cannot ask a live system");
    size_t room;
    answers *known = answers_of(play, &room);
    if (!known)
        return read_and_ask(play);
    if (recall(known, &play->words, &play->answers))
        return SB_OK;
    SB_TRY(sb_play_ask(request)); /* a word that fits a URL is too short to be deferred */
    if (room && sb_words_count(&play->answers))
        remember(known, &play->words, &play->answers);
    return SB_OK;
}

static void stop(void *state) {
    memories_by_team *all = state;
    for (size_t team = 0; team < all->count; team++) {
        for (size_t i = 0; i < all->items[team].count; i++)
            sb_map_free(&all->items[team].items[i].known);
        sb_vec_free(&all->items[team]);
    }
    sb_vec_free(all);
}

const sb_extension sb_zulu_answers_extension = {"zulu answers", sizeof(memories_by_team),
                                                .stop = stop};
