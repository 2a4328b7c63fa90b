"""Asking queries."""
import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Optional, TypeVar, Union

from . import _protobuf as pb
from ._connection import Connection
from ._link import Kind, Link
from ._machine import Table, message_of, table_of
from ._words import Codec, batch_of
from .errors import Conflict, ConnectionFailed, Denied, Error
from .task import Answer, Model, Progress, Word, budget_spent, read_progress, read_status

T = TypeVar("T")


class Mode(IntEnum):
    CURRENT = 0
    NEW = 1
    RESUME = 2


class Counterexample(NamedTuple):
    word: Union[str, tuple[str, ...]]  # an OBDD's is a string of 0 and 1
    answer: Answer  # the target's


class Attempt:
    """A session in one attempt at a target. Client.open makes it."""

    def __init__(self, connection: Connection, target: str, mode: Mode, seed: int) -> None:
        self._connection = connection
        self._opening = (pb.sized(1, target.encode()) + pb.fixed64(3, secrets.randbits(64) | 1)
                         + pb.number(4, seed))
        self._position = 0
        self._in_doubt = False  # a query was abandoned, so only the server knows the position
        self._unanswered: Optional[tuple[int, bytes]] = None  # a batch's position and words
        self._base: Optional[Table] = None
        self.target, self.number = target, 0
        opened = connection.run(lambda link: self._bind(link, mode)).message(1)
        self.task, self.number = read_status(opened).task, opened.message(2).number(1)
        self._codec = Codec(self.task)

    def ask(self, words: Iterable[Word], continues: Sequence[bool] = ()) -> list[Answer]:
        """One answer a word. Word i goes on from the word before it, with no reset, if
        continues[i] is true. Raises BudgetSpent with the answers that the budget did cover."""
        return self._ask(words, continues, self._codec.read_answers)

    def ask_one(self, word: Word, continues: bool = False) -> Answer:
        return self.ask([word], [True] if continues else ())[0]

    def ask_prefixes(self, words: Iterable[Word],
                     continues: Sequence[bool] = ()) -> list[Sequence[bool]]:
        """Of a DFA under the prefix-label rule: each prefix's verdict, the empty one first."""
        if self.task.kind != "dfa" or not self.task.prefix_labels:
            raise Denied("this task's answers do not label prefixes")
        return self._ask(words, continues, self._codec.read_prefixes)

    def equivalence(self, hypothesis: Model) -> Optional[Counterexample]:
        """None if the hypothesis is right, which ends the attempt."""
        table = table_of(hypothesis, self.task)
        verdict = self._run(lambda link: self._compare(link, table))
        if verdict.number(1):
            return None
        words = self._codec.read_words(verdict.message(2))
        answers = self._codec.read_answers(verdict.message(3), [len(word) for word in words])
        if len(words) != 1 or len(answers) != 1:
            raise ConnectionFailed("the server sent a verdict with no counterexample")
        return Counterexample(words[0], answers[0])

    def test_words(self) -> Sequence[Union[str, tuple[str, ...]]]:
        """Locks the attempt: no query is answered afterwards. Refused if `task.hidden_test`."""
        return self._codec.read_words(self._run(lambda link: link.exchange(Kind.TEST, b"")))

    def submit_labels(self, labels: Iterable[Answer]) -> Progress:
        """One label a test word. There is one submission an attempt."""
        return self._end(Kind.SUBMIT, pb.sized(1, self._codec.labels(list(labels))))

    def submit(self, hypothesis: Model) -> Progress:
        """Has the server label the test words by this model."""
        return self._end(Kind.SUBMIT, pb.sized(2, message_of(table_of(hypothesis, self.task))))

    def finish(self) -> Progress:
        """Ends the attempt with no submission."""
        return self._end(Kind.FINISH, b"")

    def progress(self) -> Progress:
        """The server's counts for this attempt."""
        opened = self._connection.run(lambda link: self._bind(link, Mode.RESUME))
        return read_progress(opened.message(1).message(2))

    def receipt(self) -> Any:
        """The server's signed receipt for a contest's attempt so far. Save it as JSON, for
        `sibyl audit --receipts`."""
        arguments = json.dumps({"task": self.target, "number": self.number})
        call = pb.sized(1, b"attempt.receipt") + pb.sized(2, arguments.encode())
        return json.loads(self._connection.run(lambda link: link.exchange(Kind.CALL, call)).text(1))

    def _end(self, kind: Kind, body: bytes) -> Progress:
        return read_progress(self._run(lambda link: link.exchange(kind, body)))

    def _bind(self, link: Link, mode: Mode) -> pb.Message:
        self._connection.bound = self._base = None
        opening = self._opening + pb.number(2, mode) + pb.number(5, self.number)
        opened = link.exchange(Kind.OPEN, opening)
        if opened.number(2) < self._position:
            raise Conflict(f"the server has answered {self._position} queries of this run but "
                           f"records {opened.number(2)}; was it restored from a backup?")
        if self._in_doubt:
            self._position, self._in_doubt = opened.number(2), False
        self._connection.bound = self
        return opened

    def _run(self, action: Callable[[Link], T]) -> T:
        def bound_action(link: Link) -> T:
            if self._connection.bound is not self or self._in_doubt:
                self._bind(link, Mode.RESUME)
            return action(link)

        try:
            return self._connection.run(bound_action)
        except BaseException as error:
            self._in_doubt |= isinstance(error, ConnectionFailed) or not isinstance(error, Error)
            raise

    def _membership(self, words: bytes) -> pb.Message:
        def action(link: Link) -> pb.Message:
            # A batch that was abandoned is free at its old position.
            if self._unanswered is None or self._unanswered[1] != words:
                self._unanswered = self._position, words
            position = self._unanswered[0]
            reply = link.exchange(Kind.MEMBERSHIP, pb.number(1, position) + pb.sized(2, words))
            self._position, self._unanswered = position + reply.number(1), None
            return reply

        return self._run(action)

    def _ask(self, words: Iterable[Word], continues: Sequence[bool],
             read: Callable[[pb.Message, Sequence[int]], Sequence[T]]) -> list[T]:
        answers: list[T] = []
        try:
            for piece in self._codec.pieces(*batch_of(words, continues)):
                reply = self._membership(piece.message)
                answers += read(reply, piece.lengths)
                if reply.number(1) < len(piece.lengths):
                    raise budget_spent(self.task)
        except (Error, KeyboardInterrupt) as error:
            vars(error)["answers"] = answers
            raise
        return answers

    def _compare(self, link: Link, table: Table) -> pb.Message:
        base, self._base, self._unanswered = self._base, None, None
        query = pb.number(1, self._position) + pb.sized(2, message_of(table, base))
        try:
            verdict = link.exchange(Kind.EQUIVALENCE, query)
        except Conflict:
            if base is None:
                raise
            return self._compare(link, table)
        self._position += 1
        self._base = table
        return verdict
