/* Gives a program's pipes and a socket one form. */
#include "client/system/channel.h"

#include "client/remote/socket.h"
#include "common/base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    READ_STEP = 2 * SB_MAX_NAME /* bytes: the longest reply, and a sign of any more */
};

static sb_status start_program(sb_channel *channel, const char *command, uint32_t number,
                               sb_error *error) {
    char *numbered = sb_format("export SIBYL_JOB=%u; %s", number, command);
    channel->program.command = numbered;
    sb_status status = sb_child_start(&channel->program, error, &channel->child);
    channel->program.command = command;
    free(numbered);
    if (status == SB_OK)
        sb_child_pipes(channel->child, &channel->input, &channel->output);
    return status;
}

static sb_status connect_socket(sb_channel *channel, const sb_system_settings *settings,
                                sb_error *error) {
    sb_deadline deadline = {settings->stop};
    sb_status status =
        sb_socket_connect(settings->address, false, &deadline, &channel->output, error);
    if (status != SB_OK) {
        sb_error_locate(error, "cannot connect to the system at %s", settings->address);
        return status;
    }
    channel->input = channel->output;
    fcntl(channel->input, F_SETFL, O_NONBLOCK);
    return SB_OK;
}

sb_status sb_channel_open(sb_channel *channel, const sb_system_settings *settings, uint32_t number,
                          sb_error *error) {
    SB_TRY(settings->command ? start_program(channel, settings->command, number, error)
                             : connect_socket(channel, settings, error));
    channel->received.keeps_blanks = true;
    channel->is_open = true;
    channel->opened = sb_seconds();
    return SB_OK;
}

void sb_channel_close(sb_channel *channel, bool gently) {
    if (channel->child && !gently)
        sb_child_give_up(channel->child);
    if (channel->child)
        sb_child_free(channel->child, NULL);
    else if (channel->is_open)
        close(channel->output);
    sb_vec_free(&channel->unsent);
    sb_vec_free(&channel->received.bytes);
    *channel = (sb_channel){0};
}

static void send_some(sb_channel *channel) {
    const char *bytes = channel->unsent.items + channel->sent;
    size_t size = channel->unsent.count - channel->sent;
    ssize_t written = channel->child ? write(channel->input, bytes, size)
                                     : send(channel->input, bytes, size, MSG_NOSIGNAL);
    if (written < 0 && errno != EAGAIN && errno != EINTR)
        channel->received.ended = true;
    channel->sent += written > 0 ? (size_t)written : 0;
    if (channel->sent == channel->unsent.count)
        channel->sent = channel->unsent.count = 0;
}

void sb_channel_send(sb_channel *channel) {
    sb_vec_push(&channel->unsent, '\n');
    send_some(channel);
}

struct pollfd sb_channel_wish(const sb_channel *channel) {
    return channel->unsent.count ? (struct pollfd){channel->input, POLLOUT}
                                 : (struct pollfd){channel->output, POLLIN};
}

void sb_channel_pump(sb_channel *channel) {
    if (channel->unsent.count)
        send_some(channel);
    else
        sb_line_buffer_read(&channel->received, channel->output, READ_STEP);
}

char *sb_channel_describe_end(sb_channel *channel) {
    return channel->child ? sb_child_describe_end(channel->child)
                          : sb_strdup("closed the connection");
}
