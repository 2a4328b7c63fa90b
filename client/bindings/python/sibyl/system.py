"""Serving an object to `sibyl learn --system` and its kin (docs/guide/real-servers.md)."""
import os
import sys
from collections.abc import Iterable
from typing import Any, Optional

from ._kinds import kind_named
from ._words import Alphabet
from .errors import Invalid


class _Resettable:
    """An AALpy SUL, with `reset` and `step` in place of `pre`, `step` and `post`."""

    def __init__(self, sul: Any, has_first_output: bool) -> None:
        self._sul, self._has_first_output = sul, has_first_output
        self._in_query = False
        self.step = sul.step

    def reset(self) -> Any:
        self.finish()
        self._sul.pre()
        self._in_query = True
        return self.step(None) if self._has_first_output else None

    def finish(self) -> None:
        if self._in_query:
            self._in_query = False
            self._sul.post()


class _Responder:
    """Gives the reply to each line."""

    def __init__(self, system: Any, inputs: Optional[Iterable[Any]], kind: str, reset: str) -> None:
        self._kind = kind_named(kind)
        self._inputs = None if inputs is None else {str(each): each for each in inputs}
        if self._kind.reads_assignments:
            raise Invalid("an object with `reset` and `step` is an automaton, and not an OBDD")
        if self._kind.is_acceptor and not self._inputs:
            raise Invalid("a DFA is sent whole words, so give its `inputs`")
        self._alphabet = Alphabet(tuple(self._inputs or ()))
        if hasattr(system, "pre") and hasattr(system, "post"):
            system = _Resettable(system, self._kind.is_acceptor or self._kind.has_state_outputs)
        self._system, self._reset = system, reset
        self._has_started = False

    def reply(self, line: str) -> str:
        if line == self._reset:
            self._has_started = True
            output = self._system.reset()
            return str(output) if self._kind.has_state_outputs else "ok"
        if self._kind.is_acceptor:
            return "1" if self._accepts(line) else "0"
        if not self._has_started:
            self.reply(self._reset)
        return str(self._step(line))

    def finish(self) -> None:
        if isinstance(self._system, _Resettable):
            self._system.finish()

    def _accepts(self, word: str) -> Any:
        verdict = self._system.reset()
        for name in self._alphabet.spell(word):
            verdict = self._step(name)
        return verdict

    def _step(self, name: str) -> Any:
        if self._inputs is None:
            return self._system.step(name)
        if name not in self._inputs:
            raise Invalid(f"`{name}` is neither an input nor the reset line, `{self._reset}`")
        return self._system.step(self._inputs[name])


def serve(system: Any, inputs: Optional[Iterable[Any]] = None, *, kind: str = "mealy",
          reset: str = "RESET") -> None:
    """Answers standard input from an object with `reset()` and `step(input)`, or an AALpy SUL,
    until that input ends. From now on, whatever else is printed goes to standard error.

    `step` gets the line, or the one of `inputs` whose `str` it is, and the `str` of its result is
    the output. So list `inputs` if they are not strings. A DFA always needs them.

    `kind` is "mealy", "moore" or "dfa", as Sibyl's --kind. For a Moore machine or a DFA, `reset()`
    returns the first output or verdict. `reset` is the line to give Sibyl as --reset."""
    responder = _Responder(system, inputs, kind, reset)
    # By descriptor, since the system may print from C or from a child process.
    with open(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        try:
            for line in sys.stdin.buffer:
                reply = responder.reply(line.decode().rstrip("\r\n"))
                replies.write(reply.replace("\r", "\\r").replace("\n", "\\n").encode() + b"\n")
                replies.flush()
        finally:
            responder.finish()
