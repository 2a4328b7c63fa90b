"""Asking the `sibyl` that started this process with --program (docs/programs.md)."""
import json
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, Optional

from .attempt import Counterexample
from .errors import BudgetSpent, ConnectionFailed
from .task import Answer, Model, Task, Word


class Program:
    """Asks as an Attempt does. It takes over standard output: `print` then goes to standard error.
    An automaton's word is a sequence of symbols, and an OBDD's a string."""

    def __init__(self) -> None:
        self._output, sys.stdout = sys.stdout, sys.stderr
        hello = self._receive()
        alphabet = tuple(hello.get("alphabet", ()))
        self.seed: int = hello["seed"]
        self.task = Task(
            kind=hello["kind"], inputs=hello.get("variables", len(alphabet)), alphabet=alphabet,
            outputs=(), budget=hello["budget"],
            equivalence_budget=None if hello["equivalence"] else 0, attempts=None,
            counterexamples="", prefix_labels=False, size_bound=hello.get("size_bound"),
            tested=not hello["equivalence"])

    def ask(self, words: Iterable[Word], continues: Sequence[bool] = ()) -> list[Answer]:
        self._send("membership", [{"continue": word} if goes_on else word
                                  for word, goes_on in zip_longest(words, continues)])
        reply = self._receive()
        answers = list(map(_frozen, reply["answers"]))
        if reply.get("spent"):
            error = BudgetSpent(f"the budget of {self.task.budget} queries is spent")
            error.answers = answers
            raise error
        return answers

    def equivalence(self, hypothesis: Model) -> Optional[Counterexample]:
        """None ends the run."""
        self._send("equivalence", hypothesis)
        reply = self._receive()
        word = reply["counterexample"]
        return None if word is None else Counterexample(_frozen(word), _frozen(reply["answer"]))

    def submit(self, hypothesis: Model) -> None:
        """Ends the run with this model."""
        self._send("final", hypothesis)

    def _send(self, key: str, value: object) -> None:
        print(json.dumps({key: value}), file=self._output, flush=True)

    def _receive(self) -> Any:
        line = sys.stdin.buffer.readline()
        if not line:
            raise ConnectionFailed("Sibyl has hung up, or did not start this with --program")
        return json.loads(line)


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
