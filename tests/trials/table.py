"""The list of trials, and the decorators that add to it."""
from dataclasses import dataclass
from typing import Callable

from support.limits import LIMITS

TRIALS = []
LOWERED = "lowered"


@dataclass
class Trial:
    limit: str
    body: Callable        # of a rig and the limit's value
    value: int
    case: str = ""
    heavy: bool = False   # too slow or large for every run of the tests
    seconds: int = 10     # of processor time, for each process
    megabytes: int = 256  # of address space, for each process, beyond what it starts with

    def __str__(self):
        return f"{self.limit} {self.case}".strip()


def trial(limit, case="", **costs):
    """Lists body(rig, most), which must reach the limit and then pass it."""
    def enter(body):
        TRIALS.append(Trial(limit, body, LIMITS[limit], case, **costs))
        return body
    return enter


def sized(limit, case="", says=None, **costs):
    """Lists action(rig, size), which must work at the limit's value and be refused at one more."""
    def enter(action):
        trial(limit, case, **costs)(
            lambda rig, most: rig.both(lambda size: action(rig, size), most, most + 1, says))
        return action
    return enter


def lowered(limit, value):
    """Lists body(rig, most) for a server whose setting has been lowered to `value`."""
    def enter(body):
        TRIALS.append(Trial(limit, body, value, LOWERED))
        return body
    return enter


def setting(limit, low, **costs):
    """Lists body(rig, most) twice: with the setting lowered, and at its default."""
    return lambda body: trial(limit, heavy=True, **costs)(lowered(limit, low)(body))
