/* Moves frames between a socket and its queues, through TLS if need be. */
#include "client/remote/link.h"

#include "common/base/busy_poll.h"
#include "common/base/clock.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_SIZE = 65536 /* bytes: several TLS records in one call */
};

typedef struct {
    sb_bytes bytes;
    size_t done; /* the leading bytes that have been read or written */
} queue;

struct sb_link {
    int fd;
    sb_tls *tls;
    sb_deadline *deadline;
    queue input, output;
    sb_bytes frame; /* on its way into TLS */
    sb_arena arena;
    sb_busy_poll busy_poll;
};

static size_t waiting(const queue *pending) {
    return pending->bytes.count - pending->done;
}

/* Moves what is left to the front, once that costs less than what has been done. */
static void compact(queue *pending) {
    size_t left = waiting(pending);
    if (left >= pending->done)
        return;
    memmove(pending->bytes.items, pending->bytes.items + pending->done, left);
    pending->bytes.count = left;
    pending->done = 0;
}

static void flush(sb_link *link) {
    queue *output = &link->output;
    if (!waiting(output))
        return;
    ssize_t sent = send(link->fd, output->bytes.items + output->done, waiting(output),
                        MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
        output->done += (size_t)sent;
    } else if (errno != EAGAIN && errno != EINTR) {
        shutdown(link->fd, SHUT_RDWR);
        output->done = output->bytes.count;
    }
    compact(output);
}

static sb_status take_in(sb_link *link, const uint8_t *bytes, size_t size, sb_error *error) {
    compact(&link->input);
    if (!link->tls) {
        sb_vec_append(&link->input.bytes, bytes, size);
        return SB_OK;
    }
    sb_status status =
        sb_tls_receive(link->tls, bytes, size, &link->input.bytes, &link->output.bytes, error);
    if (status != SB_OK)
        shutdown(link->fd, SHUT_RDWR);
    return status;
}

/* Writes and reads what it can, waiting for a tick at most. */
static sb_status pump(sb_link *link, sb_error *error) {
    SB_TRY(sb_deadline_check(link->deadline, error));
    flush(link);
    bool writing = waiting(&link->output);
    if (writing)
        poll(&(struct pollfd){.fd = link->fd, .events = POLLIN | POLLOUT}, 1, SB_TICK_MS);
    uint8_t bytes[READ_SIZE];
    bool polling = writing || sb_busy_poll_lasts(&link->busy_poll);
    ssize_t size = recv(link->fd, bytes, sizeof bytes, polling ? MSG_DONTWAIT : 0);
    if (size > 0)
        return take_in(link, bytes, (size_t)size, error);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return SB_OK;
    return sb_fail(error, SB_IO, "%s", size ? strerror(errno) : "it closed the connection");
}

sb_status sb_link_secure(sb_link *link, const sb_fingerprint *pinned, sb_error *error) {
    SB_TRY(sb_tls_check_settings(error));
    link->tls = sb_tls_connect(pinned);
    link->deadline->answer_by = sb_seconds() + SB_GREETING_TIME;
    sb_status status = take_in(link, NULL, 0, error);
    while (status == SB_OK && !sb_tls_ready(link->tls))
        status = pump(link, error);
    link->deadline->answer_by = 0;
    if (status == SB_IO)
        sb_error_locate(error, "a fingerprint was given, but it did not complete a TLS handshake");
    return status;
}

sb_status sb_link_open(const char *address, bool local, sb_deadline *deadline, sb_link **link,
                       sb_error *error) {
    int fd;
    SB_TRY(sb_socket_connect(address, local, deadline, &fd, error));
    *link = sb_alloc(1, sizeof **link);
    **link = (sb_link){.fd = fd, .deadline = deadline};
    sb_vec_reserve(&(*link)->input.bytes, SB_FRAME_HEADER);
    return SB_OK;
}

void sb_link_free(sb_link *link) {
    if (!link)
        return;
    close(link->fd);
    sb_tls_free(link->tls);
    sb_vec_free(&link->input.bytes);
    sb_vec_free(&link->output.bytes);
    sb_vec_free(&link->frame);
    sb_arena_free(&link->arena);
    free(link);
}

void sb_link_send(sb_link *link, const Sibyl__Request *request) {
    sb_error ignored;
    link->frame.count = 0;
    sb_frame_add(link->tls ? &link->frame : &link->output.bytes, &request->base);
    if (link->tls && sb_tls_send(link->tls, link->frame.items, link->frame.count,
                                 &link->output.bytes, &ignored) != SB_OK)
        shutdown(link->fd, SHUT_RDWR);
    flush(link);
}

static sb_status refuse_stranger(const uint8_t *bytes, sb_error *error) {
    if (sb_tls_starts(*bytes))
        return sb_fail(error, SB_DENIED,
                       "it speaks TLS: use `sibyl join INVITATION`, or give its --fingerprint");
    return sb_fail(error, SB_INVALID, "it does not speak Sibyl's protocol");
}

sb_status sb_link_receive(sb_link *link, size_t limit, Sibyl__Reply **reply, sb_error *error) {
    queue *input = &link->input;
    sb_arena_reset(&link->arena);
    sb_busy_poll_begin(&link->busy_poll);
    /* The read that finds the end of TLS can bring the peer's last words too. */
    for (sb_status status = SB_OK;; status = pump(link, error)) {
        const uint8_t *frame = input->bytes.items + input->done;
        size_t size;
        if (sb_frame_measure(frame, waiting(input), limit, &size, error) != SB_OK)
            return refuse_stranger(frame, error);
        if (waiting(input) >= size) {
            input->done += size;
            return sb_frame_read_reply(&link->arena, frame, size, reply, error);
        }
        SB_TRY(status);
    }
}
