"""A starter learner for OBDDs: a table for each level, whose columns end past counterexamples.

    sibyl learn --local obdd:n=20,m=30 --program 'python3 obdd.py'
"""
import json
import sys
from typing import Any

task = json.loads(input())
if task["kind"] != "obdd":
    sys.exit("this learns OBDDs; for an automaton, start from learner.py")
variables: int = task["variables"]


def exchange(message: dict[str, Any]) -> Any:
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline() or sys.exit())  # no reply: the run was cut short


def row(prefix: str, examples: list[str]) -> tuple[bool, ...]:
    """The function's values on the prefix followed by the rest of each example."""
    reply = exchange({"membership": [prefix + example[len(prefix):] for example in examples]})
    if reply.get("spent"):
        sys.exit()  # the last hypothesis stands
    return tuple(reply["answers"])


def hypothesis(examples: list[str]) -> dict[str, Any]:
    """Prefixes of one length with equal rows share a node. Sibyl reduces the result."""
    prefixes = [""]  # of each node, in the order of their ids, from 2
    ids: dict[tuple[int, tuple[bool, ...]], int] = {}
    nodes = []
    for prefix in prefixes:
        node = [len(prefix)]
        for longer in prefix + "0", prefix + "1":
            key = len(longer), row(longer, examples)
            if key not in ids and len(longer) == variables:
                ids[key] = int(key[1][0])
            elif key not in ids:
                ids[key] = len(prefixes) + 2
                prefixes.append(longer)
            node.append(ids[key])
        nodes.append(node)
    return {"kind": "obdd", "variables": variables, "root": 2, "nodes": nodes}


def main() -> None:
    examples = ["0" * variables]
    while (word := exchange({"equivalence": hypothesis(examples)})["counterexample"]) is not None:
        examples.append(word)


main()
