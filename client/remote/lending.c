/* Sends `Lend`, and reads the work that comes back. After a drop the server has forgotten the work
 * that it gave, and passes over the answers, so the request can be sent again. */
#include "client/remote/lending.h"

#include "client/remote/rpc.h"
#include "common/wire/words.h"

sb_status sb_lending_begin(sb_lending *lending, sb_error *error) {
    sb_task_report report;
    SB_TRY(sb_remote_status(lending->remote, lending->target, &report, error));
    lending->stamp = report.stamp;
    sb_signature_free(&report.task.signature);
    return SB_OK;
}

/* Only the outputs that these answers use are named, so the server need remember nothing. */
static Sibyl__Answers *pack_answers(sb_lending *lending, sb_arena *arena, sb_names *used) {
    sb_symbols *cells = &lending->answers.symbols;
    sb_kind kind = lending->signature->kind;
    for (size_t i = 0; sb_kind_has_outputs(kind) && i < cells->count; i++)
        cells->items[i] =
            (sb_symbol)sb_names_add(used, sb_signature_output(lending->signature, cells->items[i]));
    Sibyl__Answers *message =
        sb_wire_answers(arena, &(sb_signature){kind, .output_names = *used}, &lending->answers);
    sb_wire_new_outputs(arena, used, 0, message);
    return message;
}

static void clear_failures(sb_lending *lending) {
    while (lending->causes.count)
        free(sb_vec_pop(&lending->causes));
    lending->failed.count = 0;
}

sb_status sb_lending_exchange(sb_lending *lending, uint32_t instances, sb_error *error) {
    sb_arena arena = {0};
    sb_names used = {0};
    Sibyl__Lend lend = SIBYL__LEND__INIT;
    lend.target = (char *)lending->target;
    lend.stamp = lending->stamp;
    lend.first = !lending->id;
    lend.lender = lending->id = lend.first ? sb_random_fresh() | 1 : lending->id;
    lend.instances = instances;
    lend.room = lending->room;
    lend.answers = pack_answers(lending, &arena, &used);
    lend.n_failed = lending->failed.count;
    lend.failed = lending->failed.items;
    lend.n_causes = lending->causes.count;
    lend.causes = lending->causes.items;
    sb_rpc rpc = SB_RPC(LEND, lend, &lend, WORK);
    sb_status status = sb_rpc_run(lending->remote, &rpc, error);
    sb_arena_free(&arena);
    sb_names_free(&used);
    sb_words_clear(&lending->answers);
    clear_failures(lending);
    SB_TRY(status);
    return sb_remote_check_reply(
        lending->remote,
        sb_wire_read_words(rpc.reply->work, lending->signature, &lending->work, error), error);
}

void sb_lending_free(sb_lending *lending) {
    sb_words_free(&lending->work);
    sb_words_free(&lending->answers);
    clear_failures(lending);
    sb_vec_free(&lending->failed);
    sb_vec_free(&lending->causes);
}
