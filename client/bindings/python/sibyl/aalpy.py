"""AALpy's learners against Sibyl: see docs/reference/adapters.md. Only this module needs AALpy.

Where there are no equivalence queries, give the RemoteSUL to one of AALpy's testing oracles, and
end with `attempt.submit(model_of(learned, attempt.task))`. A spent budget raises BudgetSpent
through the learner, so bound its rounds with `max_learning_rounds`.
"""
from collections.abc import Sequence
from typing import Any, Optional, Union, cast

from aalpy.base import SUL, Oracle  # type: ignore[import]

from ._kinds import kind_named
from .attempt import Attempt
from .errors import Invalid
from .program import Program
from .task import Model, Task

Symbols = tuple[str, ...]


class RemoteSUL(SUL):  # type: ignore[misc]
    """An attempt's membership queries. AALpy wants the label of every prefix, so where a DFA's
    answer is one bit, each prefix that is new costs a query."""

    def __init__(self, attempt: Union[Attempt, Program]) -> None:
        super().__init__()
        self._kind = kind_named(attempt.task.kind)
        if self._kind.reads_assignments:
            raise Invalid("AALpy learns automata, and this target is an OBDD")
        self._attempt = attempt
        self._labels: dict[Symbols, Any] = {}
        self._stepped: Symbols = ()

    def query(self, word: Sequence[str]) -> list[Any]:
        self.pre()
        outputs = self._outputs(tuple(word))
        self.num_queries += 1
        self.num_steps += len(word)
        return outputs

    def pre(self) -> None:
        self._stepped = ()

    def post(self) -> None:
        pass

    def step(self, letter: Optional[str]) -> Any:
        return self._outputs(() if letter is None else (letter,))[-1]

    def _outputs(self, symbols: Symbols) -> list[Any]:
        """One for each further symbol, or with none, the present state's."""
        attempt, before = self._attempt, self._stepped
        continues = [bool(before)]
        labels: Sequence[Any]
        if self._kind.has_state_outputs:
            labels = cast(Symbols, attempt.ask([symbols], continues)[0])
        elif self._kind.has_outputs:
            outputs = cast(Symbols, attempt.ask([symbols], continues)[0]) if symbols else ()
            labels = [None, *outputs]
        elif isinstance(attempt, Attempt) and attempt.task.prefix_labels:
            labels = attempt.ask_prefixes([symbols], continues)[0]
        else:
            labels = self._recall([before + symbols[:end] for end in range(len(symbols) + 1)])
        self._stepped += symbols
        return list(labels[1:] if symbols else labels)

    def _recall(self, words: list[Symbols]) -> list[Any]:
        new = [word for word in words if word not in self._labels]
        if new:
            self._labels.update(zip(new, self._attempt.ask(new)))
        return [self._labels[word] for word in words]


class RemoteOracle(Oracle):  # type: ignore[misc]
    """An attempt's equivalence queries."""

    def __init__(self, attempt: Union[Attempt, Program]) -> None:
        super().__init__(list(attempt.task.alphabet), None)
        self._attempt = attempt

    def find_cex(self, hypothesis: Any) -> Optional[Symbols]:
        wrong = self._attempt.equivalence(model_of(hypothesis, self._attempt.task))
        if wrong is None:
            return None
        word = tuple(wrong.word)
        if isinstance(wrong.answer, bool):
            return word
        # AALpy takes the last output of a counterexample to be the wrong one.
        guessed = hypothesis.execute_sequence(hypothesis.initial_state, word) if word else []
        initial = kind_named(self._attempt.task.kind).has_state_outputs
        if initial:
            guessed = [hypothesis.initial_state.output, *guessed]
        agrees = [guess == output for guess, output in zip(guessed, wrong.answer)]
        return word[:agrees.index(False) + 1 - initial]


def model_of(automaton: Any, task: Task) -> Model:
    """An AALpy DFA, Mealy or Moore machine as model JSON, as Attempt.submit takes it."""
    states = automaton.states
    number = {id(state): index for index, state in enumerate(states)}
    model = {"kind": task.kind, "alphabet": list(task.alphabet),
             "initial": number[id(automaton.initial_state)],
             "transitions": [[number[id(state.transitions[symbol])] for symbol in task.alphabet]
                             for state in states]}
    if kind_named(task.kind).is_acceptor:
        return {**model, "accepting": [i for i, state in enumerate(states) if state.is_accepting]}
    if kind_named(task.kind).has_state_outputs:
        return {**model, "outputs": [state.output for state in states]}
    return {**model, "outputs": [[state.output_fun[symbol] for symbol in task.alphabet]
                                 for state in states]}
