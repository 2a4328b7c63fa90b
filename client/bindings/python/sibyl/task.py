"""What the server tells of a task, and of a team's attempt at it."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Optional, Union

from ._protobuf import Message
from .errors import BudgetSpent

Word = Union[str, Sequence[str], Sequence[int]]
"""Symbols by name, or as one string; for an OBDD, a 0 or 1 for each variable."""

Answer = Union[bool, tuple[str, ...]]
"""A DFA's or an OBDD's verdict, or a Mealy machine's outputs."""

Model = Mapping[str, Any]
"""Model JSON (docs/models.md), as json.load gives it."""


@dataclass(frozen=True)
class Task:
    """A limit is None where there is none."""

    kind: str  # "dfa", "mealy" or "obdd"
    inputs: int  # symbols, or variables
    alphabet: tuple[str, ...]  # an OBDD's is its variables' names, if they have any
    outputs: tuple[str, ...]
    budget: Optional[int]
    equivalence_budget: Optional[int]
    attempts: Optional[int]
    counterexamples: str
    prefix_labels: bool
    size_bound: Optional[int]
    tested: bool  # it is scored by a submission
    cost_budget: Optional[int] = None  # resets plus symbols
    hidden_test: bool = False  # there are no test words to label: submit a hypothesis


@dataclass(frozen=True)
class Progress:
    """The server's record of an attempt."""

    number: int
    state: str  # "open", "locked", "solved", "submitted" or "closed"
    membership: int
    resets: int
    symbols: int
    equivalence: int
    score: Optional[float]  # a percentage; None before a submission, or while it is withheld
    correct: Optional[bool] = None  # of the model that `submit` sent, unless it is withheld

    @property
    def cost(self) -> int:
        return self.resets + self.symbols

    @property
    def live(self) -> bool:
        return self.state in ("open", "locked")


@dataclass(frozen=True)
class Status:
    task: Task
    attempt: Optional[Progress]  # the team's latest


def budget_spent(task: Task) -> BudgetSpent:
    if task.cost_budget is None:
        return BudgetSpent(f"the budget of {task.budget} queries is spent")
    message = f"too little is left of the budget of {task.cost_budget} resets and symbols"
    if task.budget is not None and task.budget < task.cost_budget:
        message += f", or of {task.budget} membership queries"
    return BudgetSpent(message)


def _read_limit(rules: Message, field: int) -> Optional[int]:
    return rules.message(field).number(1) if rules.has(field) else None


def _read_task(message: Message, tested: bool) -> Task:
    signature, rules = message.message(1), message.message(2)
    return Task(
        kind=signature.choice(1, ("dfa", "mealy", "obdd")),
        inputs=signature.number(2),
        alphabet=signature.texts(3),
        outputs=signature.texts(4),
        budget=_read_limit(rules, 1),
        equivalence_budget=_read_limit(rules, 2),
        attempts=_read_limit(rules, 3),
        counterexamples=rules.choice(4, ("random", "shortest", "long")),
        prefix_labels=bool(rules.number(5)),
        size_bound=rules.number(6) or None,
        tested=tested,
        cost_budget=_read_limit(rules, 7),
        hidden_test=rules.choice(8, ("suiting", "zulu", "covering")) == "covering",
    )


def read_progress(message: Message) -> Progress:
    counts, score = message.message(3), message.message(4)
    return Progress(
        number=message.number(1),
        state=message.choice(2, ("open", "locked", "solved", "submitted", "closed")),
        membership=counts.number(1),
        resets=counts.number(2),
        symbols=counts.number(3),
        equivalence=counts.number(4),
        score=100 * score.number(1) / score.number(2) if score.number(2) else None,
        correct={1: True, 2: False}.get(message.number(8)),
    )


def read_status(message: Message) -> Status:
    attempt = read_progress(message.message(2)) if message.has(2) else None
    return Status(_read_task(message.message(1), bool(message.number(3))), attempt)
