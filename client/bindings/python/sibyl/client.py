"""Connecting, and what needs no attempt."""
import json
from typing import Any, Optional

from . import _protobuf as pb
from . import _settings
from ._connection import Connection
from ._link import Dropped, Kind, Link
from .attempt import Attempt, Mode
from .errors import ConnectionFailed, Invalid
from .task import Status, read_status


class Client:
    """One connection, for one thread at a time. It is a context manager."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.team = connection.team

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Open attempts stay open on the server."""
        self._connection.close()

    def status(self, target: str) -> Status:
        """The task and the team's latest attempt. It costs nothing."""
        request = pb.sized(1, target.encode())
        return read_status(self._connection.run(lambda link: link.exchange(Kind.STATUS, request)))

    def open(self, target: str, *, new: Optional[bool] = None, seed: int = 1) -> Attempt:
        """Opens a new attempt if `new` is true, and joins the open one, if any, if it is false. By
        default it is new, unless attempts are limited and the open one still has a use. The seed
        picks the counterexamples."""
        if not 0 <= seed < 1 << 64:
            raise Invalid("a seed is a number from 0 to 2**64 - 1")
        if new is None:
            new = not _worth_keeping(self.status(target))
        return Attempt(self._connection, target, Mode.NEW if new else Mode.CURRENT, seed)

    def call(self, name: str, /, **arguments: Any) -> Any:
        """One of the calls in docs/http.md, such as "tasks". It is never sent twice."""
        request = pb.sized(1, name.encode()) + pb.sized(2, json.dumps(arguments).encode())

        def once(link: Link) -> pb.Message:
            try:
                return link.exchange(Kind.CALL, request)
            except Dropped as cause:
                raise ConnectionFailed(
                    f"lost the server, which may have carried out the call: {cause}") from None

        return json.loads(self._connection.run(once).text(1))


def _worth_keeping(status: Status) -> bool:
    task, attempt = status.task, status.attempt
    if task.attempts is None or attempt is None or not attempt.live:
        return False
    limits = (attempt.membership, task.budget), (attempt.cost, task.cost_budget)
    return task.tested or all(most is None or spent < most for spent, most in limits)


def connect(server: Optional[str] = None, token: Optional[str] = None, *,
            token_file: Optional[_settings.FilePath] = None, fingerprint: Optional[str] = None,
            plaintext: bool = False, patience: float = 60) -> Client:
    """`server` is HOST:PORT or an invitation. What is not given comes from SIBYL_SERVER,
    SIBYL_TOKEN and SIBYL_FINGERPRINT, or else from `sibyl join`. A dropped connection is tried
    again for `patience` seconds."""
    settings = _settings.find(server, token, token_file, fingerprint, plaintext)
    return Client(Connection(settings, patience))
