"""A channel to a server: one connection at a time, replaced when it drops."""
import logging
import time
from collections.abc import Callable
from typing import Optional, TypeVar

from ._connection import Dropped, Connection
from ._settings import Settings
from .errors import ConnectionFailed, SystemAway

# Seconds between tries. A cut is mended at once, and a server that is starting is not flooded.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.5
T = TypeVar("T")


class Channel:
    def __init__(self, settings: Settings, patience: float) -> None:
        self._settings, self._patience = settings, patience
        self._closed = False
        self.bound: Optional[object] = None  # whoever last opened a session on this connection
        try:
            self._connection = Connection(settings)
        except Dropped as cause:
            raise ConnectionFailed(
                f"cannot connect to the server at {settings.server}: {cause}") from None
        self.team = self._connection.team

    def close(self) -> None:
        self._closed = True
        self._connection.close()

    def run(self, action: Callable[[Connection], T]) -> T:
        """Repeats the action on a new connection after each drop, and again while a live system is
        away, as long as patience lasts."""
        give_up_at, pause = None, 0.0
        while True:
            try:
                return action(self._live_connection())
            except Dropped as cause:
                give_up_at = give_up_at or time.monotonic() + self._patience
                if time.monotonic() >= give_up_at:
                    raise ConnectionFailed(
                        f"lost the server at {self._settings.server}: {cause}") from None
            except SystemAway as cause:
                if not give_up_at and self._patience:
                    logging.getLogger("sibyl").warning("%s; waiting for %.0f seconds", cause,
                                                       self._patience)
                give_up_at = give_up_at or time.monotonic() + self._patience
                if time.monotonic() >= give_up_at:
                    raise
            time.sleep(pause)
            pause = min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)

    def _live_connection(self) -> Connection:
        if self._closed:
            raise ConnectionFailed("this client is closed")
        if not self._connection.up:
            self.bound = None
            self._connection = Connection(self._settings)
        return self._connection
