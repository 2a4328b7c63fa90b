"""Nakamura's QLearn-pi-OBDD. Fill in the five methods; handout.md explains them."""
from dataclasses import dataclass, field

import teacher

m = teacher.variables


def flip(r: str) -> str:
    """r with its first bit flipped."""
    return "10"[int(r[0])] + r[1:]


@dataclass
class Edge:
    start: str  # an access string; "" for the dummy root too
    label: str
    end: str


@dataclass
class Tree:
    """A leaf holds an access string, or None for mu. A test holds its string, and has two sides."""
    word: str | None = None
    twin: bool = False
    sides: dict[bool, "Tree"] = field(default_factory=dict)


class Diagram:
    """An OBDD with access strings. An assignment is a string of m bits, for teacher.member."""

    def __init__(self) -> None:
        self.entry = Edge("", "", "")  # from the dummy root
        self.edges: dict[str, dict[str, Edge]] = {}  # by an inner node, then by the first bit
        self.trees = [Tree() for _ in range(m + 1)]

    def sift(self, word: str) -> Tree:
        """The leaf of the tree of level len(word) that the word reaches."""
        raise NotImplementedError("sift")

    def start(self, zero: str, one: str) -> None:
        """Builds the first hypothesis from an assignment of each value."""
        raise NotImplementedError("start")

    def node_split(self, edge: Edge, example: str) -> None:
        raise NotImplementedError("node_split")

    def new_branching_node(self, edge: Edge, example: str) -> None:
        raise NotImplementedError("new_branching_node")

    def update(self, example: str) -> None:
        """Finds the edge at fault, and calls one of the two methods above."""
        raise NotImplementedError("update")

    def hypothesis(self) -> tuple[int, list[list[int]]]:
        """The root and the nodes, as teacher.check_obdd takes them."""
        numbers = {node: i + 2 for i, node in enumerate(self.edges)}

        def number(node: str) -> int:
            return int(teacher.member(node)) if len(node) == m else numbers[node]

        return number(self.entry.end), [[len(node), number(out["0"].end), number(out["1"].end)]
                                        for node, out in self.edges.items()]


def learn(diagram: Diagram) -> None:
    if (zero := teacher.check_obdd(1, [])) is None or (one := teacher.check_obdd(0, [])) is None:
        return
    diagram.start(zero, one)
    while (example := teacher.check_obdd(*diagram.hypothesis())) is not None:
        diagram.update(example)


if __name__ == "__main__":
    learn(Diagram())
