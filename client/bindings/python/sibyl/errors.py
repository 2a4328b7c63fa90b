"""Why a request failed."""
from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """The base of all errors here. `answers` holds those to the leading words of the batch that
    failed: they were charged."""

    answers: Sequence[Any] = ()


class Invalid(Error, ValueError):
    """A malformed word, model or setting. It costs nothing."""


class PastLimit(Error):
    """Past one of the server's limits (docs/reference/limits.md)."""


class BudgetSpent(Error):
    """The attempt's membership or equivalence queries are spent."""


class Denied(Error):
    """The token, the certificate, the rules or the attempt's state forbid it, or no attempts are
    left."""


class NotFound(Error):
    """No such target or call."""


class Conflict(Error):
    """At odds with the state, as a second submission is."""


class Unavailable(Error):
    """Not now, as while a team-mate plays the task, a contest is paused or the server's disk is
    full. Also a word on which a live system fails."""


class SystemAway(Unavailable):
    """The target's live system has been away for longer than `patience`. Nothing was charged."""


class ConnectionFailed(Error, ConnectionError):
    """The server cannot be reached, was lost for longer than `patience`, or does not keep to the
    protocol."""


BY_CODE = {"invalid": Invalid, "limit": PastLimit, "budget": BudgetSpent, "denied": Denied,
           "not_found": NotFound, "conflict": Conflict, "unavailable": Unavailable,
           "io": Unavailable}
