"""The queries of one attempt, each charged once however often its connection drops."""
import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Optional, TypeVar, Union

from ._channel import Channel
from ._connection import Connection
from ._machine import Table, machine_fields, table_of
from ._messages import Fields, Message
from ._words import Alphabet, WordCodec, batch_of
from .errors import Conflict, ConnectionFailed, Denied, Error
from .task import Answer, Model, Progress, Word, budget_spent, read_progress, read_status

T = TypeVar("T")


class Counterexample(NamedTuple):
    """A `word` on which the hypothesis is wrong, and the target's `answer` to it."""

    word: Union[str, tuple[str, ...]]
    answer: Answer


class Attempt:
    """A session in one attempt at a target. Client.open makes it.

    `target` is the target's name, `task` its Task, and `number` the attempt's, from 1. The server
    charges for a word that is asked again, so keep a cache. A query is charged once however often
    the connection drops."""

    def __init__(self, channel: Channel, target: str, mode: str, seed: int, alone: bool,
                 number: int = 0) -> None:
        """`alone` and `number` are as `alone` and `attempt` in the protocol's Open."""
        self._channel = channel
        self._opening = {"target": target, "session": secrets.randbits(64) | 1, "seed": seed,
                         "alone": alone}
        self._position = 0
        self._in_doubt = False  # a query was abandoned, so only the server knows the position
        self._unanswered: Optional[tuple[int, Fields]] = None  # a batch's position and words
        self._base: Optional[Table] = None  # the last hypothesis that this connection carried
        self.target, self.number = target, number
        status = channel.run(lambda connection: self._bind(connection, mode)).status
        self.task, self.number = read_status(status).task, status.attempt.number
        self._codec = WordCodec(self.task)

    def ask(self, words: Iterable[Word], continues: Sequence[bool] = ()) -> list[Answer]:
        """One answer a word, in a batch of any size. Word i goes on from the word before it, with
        no reset, if continues[i] is true. Raises BudgetSpent with the answers that the budget did
        cover. Any other Error, or a KeyboardInterrupt, has those `answers` too."""
        return self._ask(words, continues, self._codec.read_answers)

    def ask_one(self, word: Word, continues: bool = False) -> Answer:
        """As `ask`, for one word. It takes a round trip, so batches are far quicker."""
        return self.ask([word], [True] if continues else ())[0]

    def ask_prefixes(self, words: Iterable[Word],
                     continues: Sequence[bool] = ()) -> list[Sequence[bool]]:
        """Of a DFA under the prefix-label rule: each prefix's verdict, the empty one first. The
        arguments are those of `ask`."""
        if not self._codec.labels_prefixes:
            raise Denied("this task's answers do not label prefixes")
        return self._ask(words, continues, self._codec.read_prefixes)

    def equivalence(self, hypothesis: Model) -> Optional[Counterexample]:
        """None if the hypothesis is right, which ends the attempt, and otherwise a Counterexample.
        Raises BudgetSpent once these queries are spent, and Denied if the rules allow none."""
        table = table_of(hypothesis, self.task)
        verdict = self._run(lambda connection: self._compare(connection, table))
        if verdict.equal:
            return None
        words = self._codec.read_words(verdict.counterexample)
        answers = self._codec.read_answers(verdict.answer, [len(word) for word in words])
        if len(words) != 1 or len(answers) != 1:
            raise ConnectionFailed("the server sent a verdict with no counterexample")
        return Counterexample(words[0], answers[0])

    def test_words(self) -> Sequence[Union[str, tuple[str, ...]]]:
        """Gives the 1,800 test words, and locks the attempt: no query is answered afterwards. If
        `task.hidden_test`, it raises Denied, and you must `submit` a model."""
        return self._codec.read_words(self._request("test", {}))

    def submit_labels(self, labels: Iterable[Answer]) -> Progress:
        """Ends the attempt with an Answer for each of `test_words`. It has one submission."""
        return read_progress(self._request("submit", {"labels": self._codec.labels(list(labels))}))

    def submit(self, hypothesis: Model) -> Progress:
        """Ends the attempt, and has the server label the test words by this model. It needs no
        `test_words` before it. The result has the `score`, and whether the model is `correct`."""
        machine = machine_fields(table_of(hypothesis, self.task))
        return read_progress(self._request("submit", {"hypothesis": machine}))

    def finish(self) -> Progress:
        """Ends the attempt with no submission."""
        return read_progress(self._request("finish", {}))

    def progress(self) -> Progress:
        """The server's counts for this attempt."""
        opened = self._channel.run(lambda connection: self._bind(connection, "RESUME"))
        return read_progress(opened.status.attempt)

    def receipt(self) -> Any:
        """The server's signed receipt for a contest's attempt so far. Save it as JSON, for
        `sibyl audit --receipts`."""
        arguments = json.dumps({"task": self.target, "number": self.number})
        call = {"name": "attempt.receipt", "arguments": arguments}
        result = self._channel.run(lambda connection: connection.request("call", call))
        return json.loads(result.json)

    def _request(self, name: str, fields: Fields) -> Message:
        return self._run(lambda connection: connection.request(name, fields))

    def _bind(self, connection: Connection, mode: str) -> Message:
        """Opens this session on the connection. `mode` is one of the protocol's Open.Mode."""
        self._channel.bound = self._base = None
        opened = connection.request("open", {**self._opening, "mode": mode, "attempt": self.number})
        if opened.position < self._position:
            raise Conflict(f"the server has answered {self._position} queries of this run but "
                           f"records {opened.position}; was it restored from a backup?")
        if self._in_doubt:
            self._position, self._in_doubt = opened.position, False
        self._channel.bound = self
        return opened

    def _run(self, action: Callable[[Connection], T]) -> T:
        def bound_action(connection: Connection) -> T:
            if self._channel.bound is not self or self._in_doubt:
                self._bind(connection, "RESUME")
            return action(connection)

        try:
            return self._channel.run(bound_action)
        except BaseException as error:
            self._in_doubt |= isinstance(error, ConnectionFailed) or not isinstance(error, Error)
            raise

    def _membership(self, words: Fields) -> Message:
        def action(connection: Connection) -> Message:
            # A batch that was abandoned is free at its old position.
            if self._unanswered is None or self._unanswered[1] != words:
                self._unanswered = self._position, words
            position = self._unanswered[0]
            known = self.task.outputs
            reply = connection.request(
                "membership", {"position": position, "words": words, "outputs": len(known)})
            if reply.new_outputs:
                self.task = replace(self.task, outputs=(*known, *reply.new_outputs))
                self._codec.outputs = Alphabet(self.task.outputs)
            self._position, self._unanswered = position + reply.count, None
            return reply

        return self._run(action)

    def _ask(self, words: Iterable[Word], continues: Sequence[bool],
             read: Callable[[Message, Sequence[int]], Sequence[T]]) -> list[T]:
        answers: list[T] = []
        try:
            for batch in self._codec.batches(*batch_of(words, continues)):
                reply = self._membership(batch)
                answers += read(reply, batch["lengths"])
                if reply.count < len(batch["lengths"]):
                    raise budget_spent(self.task)
        except (Error, KeyboardInterrupt) as error:
            vars(error)["answers"] = answers
            raise
        return answers

    def _compare(self, connection: Connection, table: Table) -> Message:
        base, self._base, self._unanswered = self._base, None, None
        query = {"position": self._position, "hypothesis": machine_fields(table, base)}
        try:
            verdict = connection.request("equivalence", query)
        except Conflict:
            if base is None:
                raise
            return self._compare(connection, table)
        self._position += 1
        self._base = table
        return verdict
