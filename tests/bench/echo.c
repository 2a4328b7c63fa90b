/* The floor for a round trip: a libuv server that sends back what it reads. It prints its port. */
#include "common/base/memory.h"

#include <stdio.h>
#include <uv.h>

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    *buffer = *(uv_buf_t *)handle->loop->data;
}

static void on_closed(uv_handle_t *handle) {
    free(handle);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    if (size < 0)
        uv_close((uv_handle_t *)stream, on_closed);
    else if (size)
        uv_try_write(stream, &(uv_buf_t){buffer->base, (size_t)size}, 1);
}

static void on_connection(uv_stream_t *listener, int status) {
    if (status < 0)
        return;
    uv_tcp_t *client = sb_alloc(1, sizeof *client);
    uv_tcp_init(listener->loop, client);
    uv_accept(listener, (uv_stream_t *)client);
    uv_tcp_nodelay(client, 1);
    uv_read_start((uv_stream_t *)client, lend_buffer, on_read);
}

int main(void) {
    char bytes[1 << 16];
    uv_loop_t *loop = uv_default_loop();
    loop->data = &(uv_buf_t){bytes, sizeof bytes};
    uv_tcp_t listener;
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(loop, &listener);
    uv_tcp_bind(&listener, (struct sockaddr *)&address, 0);
    if (uv_listen((uv_stream_t *)&listener, SOMAXCONN, on_connection) != 0)
        return 1;
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address});
    printf("%u\n", ntohs(address.sin_port));
    fflush(stdout);
    return uv_run(loop, UV_RUN_DEFAULT);
}
