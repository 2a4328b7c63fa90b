"""The teacher, as your learner sees it. Marking uses its own copy of this file."""
import json
import sys
from typing import Any

_channel = sys.stdout
sys.stdout = sys.stderr  # so that print() is yours to debug with

_task = json.loads(sys.stdin.readline())
alphabet: list[str] = _task.get("alphabet", [])  # a DFA's symbols, each one character
variables: int = _task.get("variables", 0)  # how many an OBDD has
_known: dict[str, bool] = {}


def _exchange(message: dict[str, Any]) -> Any:
    print(json.dumps(message), file=_channel, flush=True)
    return json.loads(sys.stdin.readline())


def member(word: str) -> bool:
    """A membership query. A word that was asked before costs nothing."""
    if word not in _known:
        reply = _exchange({"membership": [list(word) if alphabet else word]})
        if not reply["answers"]:
            sys.exit()  # the budget is spent, and the last hypothesis stands
        _known[word] = reply["answers"][0]
    return _known[word]


def _equivalent(model: dict[str, Any]) -> str | None:
    word = _exchange({"equivalence": model})["counterexample"]
    return None if word is None else "".join(word)


def check_dfa(transitions: list[list[int]], accepting: list[int]) -> str | None:
    """An equivalence query: a word on which the DFA is wrong, or None if it is right.

    State 0 is the initial one. transitions[s][i] is the successor of state s on alphabet[i].
    """
    return _equivalent({"kind": "dfa", "alphabet": alphabet, "initial": 0,
                        "transitions": transitions, "accepting": accepting})


def check_obdd(root: int, nodes: list[list[int]]) -> str | None:
    """An equivalence query: an assignment on which the OBDD is wrong, or None if it is right.

    Nodes 0 and 1 are the sinks. nodes[i] is node i + 2, as [variable, low, high].
    """
    return _equivalent({"kind": "obdd", "variables": variables, "root": root, "nodes": nodes})
