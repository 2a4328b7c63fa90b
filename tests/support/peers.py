"""Clients that misbehave, and what a server spends on them."""
import http.client
import os
import socket
import ssl
import struct
from contextlib import closing, suppress
from pathlib import Path

IP_MINTTL = 21


def trusting():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def dial(address, tls=False, window=None):
    """`window` is roughly how many bytes it takes in without reading."""
    host, port = address.rsplit(":", 1)
    connection = socket.socket()
    connection.settimeout(60)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if window:  # small segments also keep the server's own buffer small
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    connection.connect((host, int(port)))
    return trusting().wrap_socket(connection) if tls else connection


class HandTls:
    """A client's end of TLS, whose bytes reach the socket through `write`."""

    def __init__(self, connection, write=None):
        self.connection, self.write = connection, write or connection.sendall
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.tls = trusting().wrap_bio(self.incoming, self.outgoing)
        self.finish(self.tls.do_handshake)

    def finish(self, step):
        while True:
            try:
                result = step()
                self.write(self.outgoing.read())
                return result
            except ssl.SSLWantReadError:
                self.write(self.outgoing.read())
                more = self.connection.recv(1 << 16)
                assert more, "the server hung up"
                self.incoming.write(more)

    def sendall(self, data):
        self.finish(lambda: self.tls.write(data))

    def recv(self, size):
        return self.finish(lambda: self.tls.read(size))


def client_hello():
    """The bytes that open a TLS handshake."""
    outgoing = ssl.MemoryBIO()
    try:
        trusting().wrap_bio(ssl.MemoryBIO(), outgoing).do_handshake()
    except ssl.SSLWantReadError:
        return outgoing.read()


def vanish(connection):
    """From now on it ignores every packet, as a laptop does that has gone to sleep."""
    connection.setsockopt(socket.IPPROTO_IP, IP_MINTTL, 255)  # no packet arrives with so much


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def read_to_end(connection):
    """All that comes until the server hangs up."""
    data = b""
    try:
        while more := connection.recv(1 << 16):
            data += more
    except (ConnectionResetError, ssl.SSLError):
        pass
    return data


def request(path, token=None, body=None, length=None):
    """An HTTP request: a POST if it has a body, which may be short of `length`."""
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: sibyl"]
    lines += [f"Authorization: Bearer {token}"] * bool(token)
    lines += [] if body is None else [f"Content-Length: {length or len(body)}"]
    return "\r\n".join([*lines, "", body or ""]).encode()


def status(connection):
    """Of the next HTTP answer, which is read whole unless it is a stream."""
    with closing(http.client.HTTPResponse(connection)) as response:
        response.begin()
        if not response.chunked:
            response.read()
        return response.status


def descriptors(server):
    """What each of its open descriptors stands for."""
    found = []
    for path in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            found.append(os.readlink(path))
    return found


def sockets(server):
    return sum(each.startswith("socket:") for each in descriptors(server))


def is_sanitized(server):
    """A sanitizer holds on to freed memory, and finds leaks itself."""
    return "san.so" in Path(f"/proc/{server.process.pid}/maps").read_text()
