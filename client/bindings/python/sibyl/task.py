"""What the server tells of a task, and of a team's attempt at it."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Optional, Union

from ._messages import Message, enum_name
from .errors import BudgetSpent

Word = Union[str, Sequence[str], Sequence[int]]
"""Symbols by name, or as one string; for an OBDD, a 0 or 1 for each variable."""

Answer = Union[bool, tuple[str, ...]]
"""A DFA's or an OBDD's verdict, or a Mealy or Moore machine's outputs."""

Model = Mapping[str, Any]
"""Model JSON (docs/reference/models.md), as json.load gives it."""


@dataclass(frozen=True)
class Task:
    """What a learner is told of a target and its rules. A limit is None where there is none.

    kind                "dfa", "mealy", "moore" or "obdd"
    inputs              the number of symbols, or of variables
    alphabet            their names; an OBDD may have none
    outputs             a Mealy or Moore machine's
    budget              the most membership queries in an attempt
    cost_budget         the most resets plus symbols
    equivalence_budget  the most equivalence queries
    attempts            the most that a team may make
    counterexamples     their policy: "random", "shortest" or "long"
    prefix_labels       a DFA's answer labels every prefix: see Attempt.ask_prefixes
    size_bound          the target has at most so many states or nodes
    tested              it is scored by a submission
    hidden_test         there are no test words to label: submit a hypothesis
    live_system         a real program answers, and `outputs` grows as it gives more
    """

    kind: str
    inputs: int
    alphabet: tuple[str, ...]
    outputs: tuple[str, ...]
    budget: Optional[int]
    equivalence_budget: Optional[int]
    attempts: Optional[int]
    counterexamples: str
    prefix_labels: bool
    size_bound: Optional[int]
    tested: bool
    cost_budget: Optional[int] = None
    hidden_test: bool = False
    live_system: bool = False


@dataclass(frozen=True)
class Progress:
    """The server's record of an attempt.

    number       from 1, for each team and target
    state        "open", "locked", "solved", "submitted" or "closed"
    membership   the words answered
    resets       those that began at the initial state
    symbols      the total length of all words
    equivalence  equivalence queries, a successful one included
    score        a percentage; None before a submission, or while it is withheld
    correct      only from Attempt.submit: whether the model equals the target. In a contest or a
                 lab it is None, unless the score proves it
    played       whether a client of the team holds it
    """

    number: int
    state: str
    membership: int
    resets: int
    symbols: int
    equivalence: int
    score: Optional[float]
    correct: Optional[bool] = None
    played: bool = False

    @property
    def cost(self) -> int:
        """Resets plus symbols."""
        return self.resets + self.symbols

    @property
    def live(self) -> bool:
        """Whether the attempt has yet to end."""
        return self.state in ("open", "locked")


@dataclass(frozen=True)
class Status:
    """A target's `task`, and the team's latest `attempt` at it, or None if it has had none."""

    task: Task
    attempt: Optional[Progress]


def budget_spent(task: Task) -> BudgetSpent:
    if task.cost_budget is None:
        return BudgetSpent(f"the budget of {task.budget} queries is spent")
    message = f"too little is left of the budget of {task.cost_budget} resets and symbols"
    if task.budget is not None and task.budget < task.cost_budget:
        message += f", or of {task.budget} membership queries"
    return BudgetSpent(message)


def _read_limit(rules: Message, field: str) -> Optional[int]:
    return getattr(rules, field).most if rules.HasField(field) else None


def _read_task(task: Message, tested: bool) -> Task:
    signature, rules = task.signature, task.rules
    return Task(
        kind=enum_name(signature, "kind"),
        inputs=signature.inputs,
        alphabet=tuple(signature.input_names),
        outputs=tuple(signature.output_names),
        budget=_read_limit(rules, "budget"),
        equivalence_budget=_read_limit(rules, "equivalence_budget"),
        attempts=_read_limit(rules, "attempts"),
        counterexamples=enum_name(rules, "counterexamples"),
        prefix_labels=rules.prefix_labels,
        size_bound=rules.size_bound or None,
        tested=tested,
        cost_budget=_read_limit(rules, "cost_budget"),
        hidden_test=enum_name(rules, "test") == "covering",
        live_system=bool(rules.live),
    )


def read_progress(attempt: Message) -> Progress:
    counts, score = attempt.counts, attempt.score
    return Progress(
        number=attempt.number,
        state=enum_name(attempt, "state"),
        membership=counts.membership,
        resets=counts.resets,
        symbols=counts.symbols,
        equivalence=counts.equivalence,
        score=100 * score.correct / score.total if score.total else None,
        correct={"right": True, "wrong": False}.get(enum_name(attempt, "judgement")),
        played=attempt.played,
    )


def read_status(status: Message) -> Status:
    attempt = read_progress(status.attempt) if status.HasField("attempt") else None
    return Status(_read_task(status.task, status.tested), attempt)
