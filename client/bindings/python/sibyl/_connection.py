"""Frames over one socket, plain or in TLS, with one request in flight."""
import hashlib
import ipaddress
import socket
import ssl
from contextlib import suppress

from google.protobuf.message import DecodeError

from ._kinds import KIND_COUNT
from ._messages import Fields, Message, Reply, Request, enum_name
from ._settings import Settings
from .errors import BY_CODE, ConnectionFailed, Denied, Error, SystemAway, Unavailable

_PROTOCOL_VERSION = 1
_GREETING_SECONDS = 10  # as long as the server waits for a hello
# A server that has vanished is noticed within 40 s, however long a live one takes to answer.
_LIVENESS = {"TCP_KEEPIDLE": 10, "TCP_KEEPINTVL": 10, "TCP_USER_TIMEOUT": 40_000}  # s, s and ms
_MAX_WELCOME = 1 << 16  # a longer first frame is some other protocol's greeting
_MAX_FRAME = 256 << 20  # SB_MAX_FRAME
_TLS_STARTS = b"\x15\x16"  # the first byte of an alert, and of a handshake
_PROBE = "\r\nnot for HTTP\r\n"  # a web server would wait for the end of a line

# The body of a Request, and that of the Reply to it.
_REPLY_TO = {"hello": "welcome", "status": "status", "open": "opened", "membership": "answers",
             "equivalence": "verdict", "test": "test_words", "submit": "attempt",
             "finish": "attempt", "call": "result"}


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


def _exception_for(error: Message) -> Error:
    if error.away:
        return SystemAway(error.message)
    return BY_CODE.get(enum_name(error, "code"), Error)(error.message)


class Connection:
    def __init__(self, settings: Settings) -> None:
        self._socket = _dial(settings)
        self._input = self._socket.makefile("rb")
        self._limit, self._last_id = _MAX_WELCOME, 0
        self.up = True
        try:
            hello = {"version": _PROTOCOL_VERSION, "token": settings.token, "probe": _PROBE,
                     "kinds": KIND_COUNT, "new_outputs": True}
            self.team: str = self.request("hello", hello).team
        except Error:
            self.close()
            raise
        self._limit = _MAX_FRAME
        self._socket.settimeout(None)

    def close(self) -> None:
        self.up = False
        self._input.close()
        self._socket.close()

    def request(self, name: str, fields: Fields) -> Message:
        """Sends the Request whose body has this name, and gives the body of the Reply. Anything
        but a reply or a refusal, KeyboardInterrupt included, closes the connection."""
        self._last_id += 1
        request = Request(id=self._last_id, **{name: fields}).SerializeToString()
        try:
            reply = self._round_trip(request, _REPLY_TO[name])
        except BaseException:
            self.close()
            raise
        if reply.HasField("error"):
            raise _exception_for(reply.error)
        body: Message = getattr(reply, _REPLY_TO[name])
        return body

    def _round_trip(self, request: bytes, expected: str) -> Message:
        with suppress(OSError):  # the server may have said why it hung up
            self._socket.sendall(len(request).to_bytes(4, "big") + request)
        try:
            reply: Message = Reply.FromString(self._read(self._read_size()))
        except (DecodeError, UnicodeDecodeError):
            raise ConnectionFailed("the server sent a malformed message") from None
        except OSError as error:
            if isinstance(error, Error):
                raise
            raise Dropped(error) from None
        body = reply.WhichOneof("body")
        if body == "error" and not reply.id:
            refusal = _exception_for(reply.error)
            raise Dropped(refusal) if isinstance(refusal, Unavailable) else refusal
        if reply.id != self._last_id or body not in ("error", expected):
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
