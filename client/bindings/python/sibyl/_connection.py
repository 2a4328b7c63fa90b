"""A link that is replaced when it drops."""
import time
from collections.abc import Callable
from typing import Optional, TypeVar

from ._link import Dropped, Link
from ._settings import Settings
from .errors import ConnectionFailed

_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.5
T = TypeVar("T")


class Connection:
    def __init__(self, settings: Settings, patience: float) -> None:
        self._settings, self._patience = settings, patience
        self._closed = False
        self.bound: Optional[object] = None  # whoever last opened a session on this link
        try:
            self._link = Link(settings)
        except Dropped as cause:
            raise ConnectionFailed(
                f"cannot connect to the server at {settings.server}: {cause}") from None
        self.team = self._link.team

    def close(self) -> None:
        self._closed = True
        self._link.close()

    def run(self, action: Callable[[Link], T]) -> T:
        """Repeats the action on a new link for as long as the link drops and patience lasts."""
        give_up_at, pause = None, 0.0
        while True:
            try:
                return action(self._live_link())
            except Dropped as cause:
                give_up_at = give_up_at or time.monotonic() + self._patience
                if time.monotonic() >= give_up_at:
                    raise ConnectionFailed(
                        f"lost the server at {self._settings.server}: {cause}") from None
            time.sleep(pause)
            pause = min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)

    def _live_link(self) -> Link:
        if self._closed:
            raise ConnectionFailed("this client is closed")
        if not self._link.up:
            self.bound = None
            self._link = Link(self._settings)
        return self._link
