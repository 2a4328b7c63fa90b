"""A starter learner for automata: L*, with each suffix of a counterexample a column.

    sibyl learn --local dfa:n=20,k=3 --program 'python3 learner.py'
"""
import json
import sys
from typing import Any

Word = tuple[str, ...]

task = json.loads(input())
if task["kind"] == "obdd":
    sys.exit("this learns automata; for an OBDD, start from obdd.py")
alphabet: list[str] = task["alphabet"]
mealy = task["kind"] == "mealy"
known: dict[Word, Any] = {}


def exchange(message: dict[str, Any]) -> Any:
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline() or sys.exit())  # no reply: the run was cut short


def ask(words: list[Word]) -> None:
    """One batch. Of an answer that lists outputs, the last is kept."""
    words = [word for word in words if word not in known]
    reply = exchange({"membership": words})
    if reply.get("spent"):
        sys.exit()  # the last hypothesis stands; {"final": model} would replace it
    for word, answer in zip(words, reply["answers"]):
        known[word] = answer[-1] if isinstance(answer, list) else answer


def hypothesis(columns: list[Word]) -> dict[str, Any]:
    """Explores from the empty word. Each row of answers not seen before is a state."""
    ask(columns)
    access: list[Word] = [()]
    states = {tuple(known[column] for column in columns): 0}
    transitions = []
    for word in access:
        ask([word + (symbol,) + column for symbol in alphabet for column in columns])
        successors = []
        for symbol in alphabet:
            row = tuple(known[word + (symbol,) + column] for column in columns)
            if row not in states:
                states[row] = len(access)
                access.append(word + (symbol,))
            successors.append(states[row])
        transitions.append(successors)
    model = {"kind": task["kind"], "alphabet": alphabet, "initial": 0, "transitions": transitions}
    if mealy:
        model["outputs"] = [[known[word + (symbol,)] for symbol in alphabet] for word in access]
    elif task["kind"] == "moore":
        model["outputs"] = [known[word] for word in access]
    else:
        model["accepting"] = [state for state, word in enumerate(access) if known[word]]
    return model


def main() -> None:
    columns: list[Word] = [(symbol,) for symbol in alphabet] if mealy else [()]
    while (word := exchange({"equivalence": hypothesis(columns)})["counterexample"]) is not None:
        suffixes = [tuple(word[start:]) for start in range(len(word))]
        columns += [suffix for suffix in suffixes if suffix not in columns]


main()
