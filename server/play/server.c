/* What all parts of a server share: its warnings, its extensions' states, and the wait for the
 * disk. */
#include "server/play/server.h"

#include "server/play/extension.h"

enum {
    MOST_UNSYNCED = 2 << 20 /* bytes: the next reply that needs a sync has to wait for them all */
};

void sb_server_warn(const sb_server *server, const char *format, ...) {
    sb_text message = {0};
    va_list values;
    va_start(values, format);
    sb_text_vprintf(&message, format, values);
    va_end(values);
    server->host->warn(message.items);
    sb_vec_free(&message);
}

void *sb_server_state(const sb_server *server, const sb_extension *extension) {
    const sb_extension *own = server->extensions;
    while (own->name && own->name != extension->name)
        own++;
    return own->state;
}

void sb_server_await(sb_server *server, sb_waiter *waiter) {
    waiter->next = server->waiters;
    server->waiters = waiter;
}

bool sb_server_wants_sync(const sb_server *server) {
    const sb_journal *journal = &server->store->journal;
    return server->waiters || (!journal->broken && journal->end - journal->synced > MOST_UNSYNCED);
}

void sb_server_synced(sb_server *server, uint64_t position, int failure) {
    sb_journal *journal = &server->store->journal;
    server->syncs++;
    if (failure)
        journal->broken = failure;
    if (!journal->broken)
        journal->synced = SB_MAX(journal->synced, position);
    sb_waiter *waiter = server->waiters;
    server->waiters = NULL;
    for (sb_waiter *next; waiter; waiter = next) {
        next = waiter->next;
        if (waiter->position <= journal->synced || journal->broken)
            waiter->wake(waiter, waiter->position <= journal->synced);
        else
            sb_server_await(server, waiter);
    }
}
