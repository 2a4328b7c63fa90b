"""Asking the `sibyl` that started this process with --program (docs/reference/programs.md)."""
import json
import operator
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, Optional

from ._kinds import kind_named
from ._words import Alphabet, batch_of, digits_of
from .attempt import Counterexample
from .errors import ConnectionFailed
from .task import Answer, Model, Task, Word, budget_spent


class Program:
    """Asks as an Attempt does. It takes over standard output: `print` then goes to standard error.
    A malformed word or model ends the run, and Sibyl says why.

    `task` is the Task, as far as a program is told it: `outputs` and `counterexamples` are empty.
    `seed` follows from --seed, and is for the learner's random choices. A repeated word is free."""

    def __init__(self) -> None:
        self._output, sys.stdout = sys.stdout, sys.stderr
        hello = self._receive()
        alphabet = tuple(hello.get("alphabet", ()))
        self._alphabet = Alphabet(alphabet)
        self._kind = kind_named(hello["kind"])
        self.seed: int = hello["seed"]
        self.task = Task(
            kind=hello["kind"], inputs=hello.get("variables", len(alphabet)), alphabet=alphabet,
            outputs=(), budget=hello["budget"],
            equivalence_budget=None if hello["equivalence"] else 0, attempts=None,
            counterexamples="", prefix_labels=False, size_bound=hello.get("size_bound"),
            tested=not hello["equivalence"], cost_budget=hello.get("cost_budget"))

    def ask(self, words: Iterable[Word], continues: Sequence[bool] = ()) -> list[Answer]:
        """As Attempt.ask. After BudgetSpent, `submit` a last model or exit."""
        batch, flags = batch_of(words, continues)
        self._send("membership", [{"continue": word} if goes_on else word for word, goes_on
                                  in zip_longest(map(self._as_json, batch), flags)])
        reply = self._receive()
        answers = list(map(_frozen, reply["answers"]))
        if reply.get("spent"):
            error = budget_spent(self.task)
            error.answers = answers
            raise error
        return answers

    def ask_one(self, word: Word, continues: bool = False) -> Answer:
        """As `ask`, for one word."""
        return self.ask([word], [continues])[0]

    def equivalence(self, hypothesis: Model) -> Optional[Counterexample]:
        """A Counterexample, or None, which ends the run. Where the rules allow no such queries,
        Sibyl tests the hypothesis instead, from the budget."""
        self._send("equivalence", hypothesis)
        reply = self._receive()
        word = reply["counterexample"]
        return None if word is None else Counterexample(_frozen(word), _frozen(reply["answer"]))

    def submit(self, hypothesis: Model) -> None:
        """Ends the run with this model."""
        self._send("final", hypothesis)

    def _as_json(self, word: Word) -> Word:
        if self._kind.reads_assignments:
            return digits_of(word).decode()
        return self._alphabet.spell(word) if isinstance(word, str) else word

    def _send(self, key: str, value: object) -> None:
        print(json.dumps({key: value}, default=_plain), file=self._output, flush=True)

    def _receive(self) -> Any:
        line = sys.stdin.buffer.readline()
        if not line:
            raise ConnectionFailed("Sibyl has hung up, or did not start this with --program")
        return json.loads(line)


def _plain(value: Any) -> object:
    """What an Attempt takes too: sets, arrays, and other types of integer."""
    return list(value) if isinstance(value, Iterable) else operator.index(value)


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
