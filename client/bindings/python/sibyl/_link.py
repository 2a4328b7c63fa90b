"""Frames over one socket, plain or in TLS, with one request in flight."""
import hashlib
import ipaddress
import socket
import ssl
from contextlib import suppress
from enum import Enum

from . import _protobuf as pb
from ._settings import Settings
from .errors import BY_CODE, ConnectionFailed, Denied, Error, Unavailable

_VERSION = 1
_GREETING_SECONDS = 10
_LIVENESS = {"TCP_KEEPIDLE": 10, "TCP_KEEPINTVL": 10, "TCP_USER_TIMEOUT": 40_000}  # s, s and ms
_MAX_WELCOME, _MAX_FRAME = 1 << 16, 256 << 20
_ERROR_FIELD = 2
_TLS_STARTS = b"\x15\x16"
_PROBE = b"\r\nnot for HTTP\r\n"  # a web server would wait for the end of a line


class Kind(Enum):
    """A request's field, and its reply's."""

    HELLO = 2, 3
    STATUS = 3, 4
    OPEN = 4, 5
    MEMBERSHIP = 5, 6
    EQUIVALENCE = 6, 7
    TEST = 7, 8
    SUBMIT = 8, 9
    FINISH = 9, 9
    CALL = 11, 10


class Dropped(Exception):
    """The connection is gone, and a new one may do better."""


def _tune(stream: socket.socket) -> None:
    stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    stream.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    for option, value in _LIVENESS.items():
        if hasattr(socket, option):
            stream.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)


def _require_local(endpoint: tuple[str, int]) -> None:
    for *_, peer in socket.getaddrinfo(*endpoint, type=socket.SOCK_STREAM):
        address = ipaddress.ip_address(peer[0])
        if not address.is_loopback and not address.is_unspecified:
            raise Denied("the token would cross the network unencrypted. Connect with an "
                         "invitation or a fingerprint, or on a closed network plaintext=True")


def _secure(stream: socket.socket, fingerprint: str) -> socket.socket:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE  # the fingerprint stands in for an issuer
    secured = context.wrap_socket(stream, server_hostname=f"{fingerprint[:32]}.sibyl.invalid")
    seen = hashlib.sha256(secured.getpeercert(binary_form=True) or b"").hexdigest()
    if seen != fingerprint:
        secured.close()
        raise Denied(f"the server's certificate has the fingerprint {seen}, not the expected "
                     f"{fingerprint}. The token was not sent")
    return secured


def _dial(settings: Settings) -> socket.socket:
    try:
        if not settings.fingerprint and not settings.plaintext:
            _require_local(settings.endpoint())
        stream = socket.create_connection(settings.endpoint(), _GREETING_SECONDS)
        _tune(stream)
        return _secure(stream, settings.fingerprint) if settings.fingerprint else stream
    except OSError as error:
        raise Dropped(error) from None


def _error_in(reply: pb.Message) -> Error:
    error = reply.message(_ERROR_FIELD)
    return BY_CODE.get(error.number(1), Error)(error.text(2))


class Link:
    def __init__(self, settings: Settings) -> None:
        self._socket = _dial(settings)
        self._input = self._socket.makefile("rb")
        self._limit, self._last_id = _MAX_WELCOME, 0
        self.up = True
        try:
            hello = pb.number(1, _VERSION) + pb.sized(2, settings.token.encode())
            hello += pb.sized(3, _PROBE)
            self.team = self.exchange(Kind.HELLO, hello).text(3)
        except Error:
            self.close()
            raise
        self._limit = _MAX_FRAME
        self._socket.settimeout(None)

    def close(self) -> None:
        self.up = False
        self._input.close()
        self._socket.close()

    def exchange(self, kind: Kind, body: bytes) -> pb.Message:
        """Anything but a reply or a refusal, KeyboardInterrupt included, closes the link."""
        try:
            reply = self._round_trip(kind, body)
        except BaseException:
            self.close()
            raise
        if reply.has(_ERROR_FIELD):
            raise _error_in(reply)
        return reply.message(kind.value[1])

    def _round_trip(self, kind: Kind, body: bytes) -> pb.Message:
        self._last_id += 1
        request = pb.number(1, self._last_id) + pb.sized(kind.value[0], body)
        with suppress(OSError):  # the server may have said why it hung up
            self._socket.sendall(len(request).to_bytes(4, "big") + request)
        try:
            reply = pb.Message(self._read(self._read_size()))
        except OSError as error:
            if isinstance(error, Error):
                raise
            raise Dropped(error) from None
        if reply.has(_ERROR_FIELD) and not reply.number(1):
            refusal = _error_in(reply)
            raise Dropped(refusal) if isinstance(refusal, Unavailable) else refusal
        fits = reply.has(_ERROR_FIELD) or reply.has(kind.value[1])
        if reply.number(1) != self._last_id or not fits:
            raise ConnectionFailed("the server sent a reply that does not fit the request")
        return reply

    def _read_size(self) -> int:
        header = self._read(4)
        if header[0] in _TLS_STARTS:
            raise ConnectionFailed("the server speaks TLS: give its invitation or fingerprint")
        if header == b"HTTP":
            raise ConnectionFailed(
                "that port is for browsers; give the one for learners (7411 by default)")
        size = int.from_bytes(header, "big")
        if size > self._limit:
            raise ConnectionFailed("the server does not speak Sibyl's protocol; is the port right?")
        return size

    def _read(self, size: int) -> bytes:
        data = self._input.read(size)
        if len(data) < size:
            hint = "; is that its port for browsers?" if self._limit == _MAX_WELCOME else ""
            raise Dropped("it closed the connection" + hint)
        return data
