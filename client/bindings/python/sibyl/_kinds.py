"""The table of kinds of machine. Code asks a kind for the property that it needs."""
from typing import NamedTuple

from .errors import ConnectionFailed


class Kind(NamedTuple):
    reads_assignments: bool = False  # a word is a value for each variable, not a string of symbols
    is_acceptor: bool = False  # each state accepts or rejects
    has_outputs: bool = False  # an answer is a string of outputs, not a bit
    has_state_outputs: bool = False  # and starts with that of the state where the word starts


_KINDS = {
    "dfa": Kind(is_acceptor=True),
    "mealy": Kind(has_outputs=True),
    "moore": Kind(has_outputs=True, has_state_outputs=True),
    "obdd": Kind(reads_assignments=True),
}
KIND_COUNT = len(_KINDS)


def kind_named(name: str) -> Kind:
    if name not in _KINDS:
        raise ConnectionFailed("the task's kind of machine is newer than this package; upgrade it")
    return _KINDS[name]
