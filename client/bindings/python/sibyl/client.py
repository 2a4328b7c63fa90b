"""Connecting, and what needs no attempt."""
import json
from typing import Any, Optional

from . import _settings
from ._channel import Channel
from ._connection import Connection, Dropped
from ._messages import Message
from .attempt import Attempt
from .errors import ConnectionFailed, Invalid, Unavailable
from .task import Status, read_status


class Client:
    """One connection, for one thread at a time. It is a context manager. `connect` makes it, and
    `team` is the name of the token's team."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self.team = channel.team

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Hangs up. Open attempts stay open on the server."""
        self._channel.close()

    def status(self, target: str) -> Status:
        """The task and the team's latest attempt. It costs nothing."""
        return read_status(
            self._channel.run(lambda connection: connection.request("status", {"target": target})))

    def open(self, target: str, *, new: Optional[bool] = None, seed: int = 1) -> Attempt:
        """Opens a new attempt if `new` is true, and joins the open one, if any, if it is false. By
        default it is new, unless attempts are limited and the open one still has a use; and
        Unavailable is raised if a team-mate is playing the task. The seed picks the
        counterexamples."""
        if not 0 <= seed < 1 << 64:
            raise Invalid("a seed is a number from 0 to 2**64 - 1")
        if new is not None:
            return Attempt(self._channel, target, "NEW" if new else "CURRENT", seed, alone=new)
        status = self.status(target)
        # Only the free attempts at a hosted target, whose name has no slash, go on side by side.
        if status.task.attempts is None and "/" not in target:
            return Attempt(self._channel, target, "NEW", seed, alone=True)
        latest = status.attempt
        if latest and latest.played and not self._is_playing(target):
            raise Unavailable(f"`{target}` is being played by another client of your team; "
                              "new=False joins in, on the same budget")
        new = not _worth_keeping(status)
        # The number keeps it from replacing an attempt that a team-mate has just opened.
        return Attempt(self._channel, target, "NEW" if new else "CURRENT", seed, alone=True,
                       number=(latest.number if latest else 0) + new)

    def _is_playing(self, target: str) -> bool:
        return isinstance(self._channel.bound, Attempt) and self._channel.bound.target == target

    def call(self, name: str, /, **arguments: Any) -> Any:
        """Makes one of the calls in docs/reference/calls.md, such as "tasks", and gives its JSON
        result. It is never sent twice: after ConnectionFailed, it may have been carried out."""
        call = {"name": name, "arguments": json.dumps(arguments)}

        def once(connection: Connection) -> Message:
            try:
                return connection.request("call", call)
            except Dropped as cause:
                raise ConnectionFailed(
                    f"lost the server, which may have carried out the call: {cause}") from None

        return json.loads(self._channel.run(once).json)


def _worth_keeping(status: Status) -> bool:
    task, attempt = status.task, status.attempt
    if task.attempts is None or attempt is None or not attempt.live:
        return False
    limits = (attempt.membership, task.budget), (attempt.cost, task.cost_budget)
    return task.tested or all(most is None or spent < most for spent, most in limits)


def connect(server: Optional[str] = None, token: Optional[str] = None, *,
            token_file: Optional[_settings.FilePath] = None, fingerprint: Optional[str] = None,
            plaintext: bool = False, patience: float = 60) -> Client:
    """Connects to a server. `server` is HOST:PORT or an invitation. The `token` may be read from
    `token_file`. What is not given comes from SIBYL_SERVER, SIBYL_TOKEN and SIBYL_FINGERPRINT, then
    from a server.json beside the token file, and then from `sibyl join`.

    With a `fingerprint` it speaks TLS, and accepts no other certificate. Without one it connects
    only to this machine, unless `plaintext` or the invitation allows more. A dropped connection, or
    a live system that is away, is tried again for `patience` seconds."""
    settings = _settings.find(server, token, token_file, fingerprint, plaintext)
    return Client(Channel(settings, patience))
