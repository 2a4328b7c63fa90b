/* The queue for each lent system. Its next word always goes to the waiting team that has had least
 * of it, however large the others' batches or many their connections. Steps only note what has
 * happened; requests are woken in sb_loans_turn alone, so that none is woken within another. */
#include "server/play/loans.h"

#include "common/base/clock.h"
#include "common/model/compare.h"
#include "server/play/errand.h"
#include "server/play/tasks.h"

#include <math.h>

enum {
    MOST_WORK = 1 << 16, /* resets and symbols at once: the loop packs them */
    FAILURE_COST = 1000  /* a word that hangs the system takes as long as many that do not */
};

/* So that a lender notices a signal or a lost server, and the server a lost lender. */
static const double idle_seconds = 1;

typedef struct sb_loan {
    const sb_hosted *hosted;
    sb_lender *lender; /* NULL once the system is away; the next turn then ends the loan */
    sb_request *idle;  /* the lender's, while it waits for work */
    double due;        /* when that request must be woken, or else when the next must have come */
    bool has_news;     /* for the next turn */
    SB_VEC(sb_errand *) errands; /* oldest first */
    SB_VEC(sb_chain) chains;     /* one for each word of the lender's work */
    SB_VEC(uint64_t) used;       /* by team: resets and symbols */
    uint64_t level;              /* what the team that was served last had used */
} sb_loan;

static sb_loan *find_loan(const sb_server *server, const sb_hosted *hosted) {
    for (size_t i = 0; i < server->loans.count; i++)
        if (server->loans.items[i]->hosted == hosted && server->loans.items[i]->lender)
            return server->loans.items[i];
    return NULL;
}

bool sb_is_lent(const sb_server *server, const sb_hosted *hosted) {
    return find_loan(server, hosted);
}

static uint64_t *used_by(const sb_loan *loan, const sb_errand *errand) {
    return &loan->used.items[errand->play->request.team->id];
}

/* Teams. */

static sb_status refuse_as_away(sb_play *play) {
    play->away = true;
    return sb_fail(&play->request.error, SB_UNAVAILABLE,
                   "the system behind `%s` is away, and nothing was charged", play->attempt->name);
}

sb_status sb_loan_ask(sb_play *play, sb_word before, sb_then *then) {
    const sb_server *server = play->request.server;
    sb_loan *loan = find_loan(server, play->attempt->hosted);
    if (!loan)
        return refuse_as_away(play);
    sb_errand *errand;
    SB_TRY(sb_errand_new(play, before, &errand));
    sb_vec_resize(&loan->used, server->ledger.teams.count);
    /* A team saves nothing up by staying away. */
    *used_by(loan, errand) = SB_MAX(*used_by(loan, errand), loan->level);
    sb_vec_push(&loan->errands, errand);
    loan->has_news = true;
    return sb_request_suspend(&play->request, then);
}

/* Lenders. */

static void dismiss(sb_loan *loan) {
    if (!loan->lender)
        return;
    sb_words_clear(&loan->lender->work);
    loan->lender->loan = NULL;
    loan->lender = NULL;
}

void sb_lender_free(sb_lender *lender) {
    if (!lender)
        return;
    if (lender->loan)
        dismiss(lender->loan);
    sb_words_free(&lender->answers);
    sb_names_free(&lender->outputs);
    sb_vec_free(&lender->failed);
    sb_words_free(&lender->work);
    free(lender);
}

/* NULL unless the word has failed. */
static const char *cause_of_failure(const sb_lender *lender, size_t word) {
    for (size_t i = 0; i < lender->failed.count; i++)
        if (lender->failed.items[i] == word)
            return i < lender->cause_count ? lender->causes[i] : "";
    return NULL;
}

static sb_status renumber_outputs(sb_lender *lender) {
    const sb_hosted *hosted = lender->hosted;
    if (!sb_task_discovers_outputs(&hosted->target->task))
        return SB_OK;
    sb_request *request = lender->request;
    SB_TRY(
        sb_ledger_add_outputs(&request->server->ledger, hosted, &lender->outputs, &request->error));
    sb_symbols *cells = &lender->answers.symbols;
    for (size_t i = 0; i < cells->count; i++)
        cells->items[i] = (sb_symbol)sb_names_find(&hosted->outputs,
                                                   sb_names_at(&lender->outputs, cells->items[i]));
    return SB_OK;
}

static sb_status take_answers(sb_loan *loan) {
    sb_lender *lender = loan->lender;
    if (!loan->chains.count)
        return SB_OK;
    if (sb_words_count(&lender->answers) != loan->chains.count)
        return sb_fail(&lender->request->error, SB_INVALID, "%zu answers came for %zu words",
                       sb_words_count(&lender->answers), loan->chains.count);
    SB_TRY(renumber_outputs(lender));
    for (size_t i = 0; i < loan->chains.count; i++) {
        const sb_chain *chain = &loan->chains.items[i];
        const char *cause = cause_of_failure(lender, i);
        if (cause) {
            sb_chain_fail(chain, sb_words_at(&lender->work, i), cause);
            *used_by(loan, chain->errand) += FAILURE_COST;
        } else {
            sb_chain_answer(chain, sb_words_at(&lender->answers, i));
        }
    }
    loan->chains.count = 0;
    sb_words_clear(&lender->work);
    return SB_OK;
}

static sb_status find_target(sb_lender *lender) {
    sb_request *request = lender->request;
    const sb_hosted *hosted = sb_ledger_target(&request->server->ledger, lender->offer.target);
    if (!hosted || !hosted->target->task.rules.live ||
        sb_hosted_stamp(hosted) != lender->offer.stamp)
        return sb_fail(&request->error, SB_NOT_FOUND, "the live target `%s` has been removed",
                       lender->offer.target);
    if (lender->loan && lender->hosted != hosted)
        return sb_fail(&request->error, SB_CONFLICT, "this connection is lending to `%s`",
                       lender->hosted->name);
    lender->hosted = hosted;
    return SB_OK;
}

/* A lender may come back on a new connection before its old one is seen to die. */
static sb_status begin_loan(sb_lender *lender) {
    sb_server *server = lender->request->server;
    sb_loan *other = find_loan(server, lender->hosted);
    if (other && !lender->offer.first && other->lender->offer.id != lender->offer.id)
        return sb_fail(&lender->request->error, SB_CONFLICT,
                       "another `sibyl target serve` has taken over `%s`", lender->hosted->name);
    if (other)
        dismiss(other);
    lender->loan = sb_duplicate(&(sb_loan){lender->hosted, lender}, 1, sizeof(sb_loan));
    sb_vec_push(&server->loans, lender->loan);
    return SB_OK;
}

static sb_status hand_over(sb_request *request, sb_status status) {
    (void)request;
    return status;
}

static sb_status await_work(sb_lender *lender) {
    if (!lender->loan)
        SB_TRY(begin_loan(lender));
    sb_loan *loan = lender->loan;
    SB_TRY(take_answers(loan));
    loan->idle = lender->request;
    loan->due = lender->offer.first ? 0 : sb_seconds() + idle_seconds;
    loan->has_news = true;
    return sb_request_suspend(lender->request, hand_over);
}

sb_status sb_lend(sb_lender *lender) {
    lender->request->durable = 0; /* work tells of nothing in the journal */
    sb_status status = find_target(lender);
    if (status == SB_OK && lender->offer.instances)
        status = await_work(lender);
    if (lender->loan && !lender->loan->idle)
        dismiss(lender->loan);
    return status;
}

static bool is_same_list(const sb_names *a, const sb_names *b) {
    return a->bytes.count == b->bytes.count &&
           (!a->count || !memcmp(a->bytes.items, b->bytes.items, a->bytes.count));
}

static const char *difference(const sb_target *a, const sb_target *b) {
    const sb_signature *first = &a->task.signature, *second = &b->task.signature;
    if (!a->task.rules.live)
        return "no live system";
    if (first->kind != second->kind || first->inputs != second->inputs ||
        !is_same_list(&first->input_names, &second->input_names))
        return "another kind or other inputs";
    sb_symbols word = {0};
    bool differ = a->task.rules.live != b->task.rules.live ||
                  (a->task.rules.live == SB_LIVE_MODELLED &&
                   (!is_same_list(&first->output_names, &second->output_names) ||
                    sb_machines_differ(&a->machine, &b->machine, &word)));
    sb_vec_free(&word);
    if (differ)
        return a->task.rules.live == SB_LIVE_MODELLED ? "another reference model"
                                                      : "no reference model";
    return sb_rules_equal(&a->task.rules, &b->task.rules) ? NULL : "other rules";
}

sb_status sb_loan_check_same(const sb_hosted *hosted, sb_target *offered, sb_error *error) {
    const char *differs = difference(hosted->target, offered);
    sb_target_free(offered);
    if (!differs)
        return SB_OK;
    return sb_fail(error, SB_CONFLICT,
                   "there is already a target called `%s`, with %s; choose another name, or use "
                   "`sibyl target remove`",
                   hosted->name, differs);
}

/* Turns. */

static sb_errand *next_errand(const sb_loan *loan) {
    sb_errand *next = NULL;
    for (size_t i = 0; i < loan->errands.count; i++) {
        sb_errand *each = loan->errands.items[i];
        if (sb_errand_has_words(each) && (!next || *used_by(loan, each) < *used_by(loan, next)))
            next = each;
    }
    return next;
}

static void deal(sb_loan *loan) {
    sb_lender *lender = loan->lender;
    sb_errand *errand;
    for (uint64_t dealt = 0;
         dealt < MOST_WORK &&
         (dealt < lender->offer.room || loan->chains.count < lender->offer.instances) &&
         (errand = next_errand(loan));) {
        sb_vec_push(&loan->chains, sb_errand_deal(errand));
        sb_word word = sb_word_of(&errand->word);
        sb_words_add(&lender->work, word);
        if (sb_vec_last(&loan->chains).known)
            sb_words_mark_continued(&lender->work);
        uint64_t cost = 1 + sb_signature_word_cost(&loan->hosted->target->task.signature, word);
        loan->level = *used_by(loan, errand);
        *used_by(loan, errand) += cost;
        dealt += cost;
    }
}

/* Waking a request may start its connection's next, which then joins the end of the queue. */
static void return_errands(sb_loan *loan) {
    for (size_t i = 0; i < loan->errands.count;) {
        sb_errand *errand = loan->errands.items[i];
        bool is_done = !errand->out && !sb_errand_has_words(errand);
        if (!is_done && loan->lender) {
            i++;
            continue;
        }
        sb_play *play = errand->play;
        sb_status status = is_done ? errand->status : refuse_as_away(play);
        memmove(&loan->errands.items[i], &loan->errands.items[i + 1],
                (--loan->errands.count - i) * sizeof(sb_errand *));
        sb_errand_free(errand);
        sb_request_wake(&play->request, status);
    }
}

static void wake_lender(const sb_server *server, sb_loan *loan) {
    sb_request *request = loan->idle;
    loan->idle = NULL;
    loan->due = sb_seconds() + (double)server->limits.lender_seconds;
    sb_request_wake(request, SB_OK);
}

static void take_turn(const sb_server *server, sb_loan *loan) {
    bool is_due = sb_seconds() >= loan->due;
    if (server->stopping || loan->hosted->listing != SB_LISTED || (is_due && !loan->idle))
        dismiss(loan);
    if (loan->lender && !loan->has_news && !is_due)
        return;
    loan->has_news = false;
    return_errands(loan);
    if (loan->lender && loan->idle)
        deal(loan);
    if (loan->idle && (is_due || loan->chains.count || !loan->lender))
        wake_lender(server, loan);
}

static void free_loan(sb_loan *loan) {
    sb_vec_free(&loan->errands);
    sb_vec_free(&loan->chains);
    sb_vec_free(&loan->used);
    free(loan);
}

void sb_loans_turn(sb_server *server) {
    for (size_t i = server->loans.count; i--;) {
        sb_loan *loan = server->loans.items[i];
        take_turn(server, loan);
        if (loan->lender || loan->idle || loan->errands.count)
            continue;
        server->loans.items[i] = sb_vec_last(&server->loans);
        server->loans.count--;
        free_loan(loan);
    }
}

double sb_loans_next(const sb_server *server) {
    double seconds = INFINITY;
    for (size_t i = 0; i < server->loans.count; i++) {
        const sb_loan *loan = server->loans.items[i];
        seconds = fmin(seconds, loan->has_news || !loan->lender ? 0 : loan->due - sb_seconds());
    }
    return fmax(seconds, 0);
}

void sb_loans_free(sb_server *server) {
    while (server->loans.count)
        free_loan(sb_vec_pop(&server->loans));
    sb_vec_free(&server->loans);
}
