"""Kearns and Vazirani's learner. Fill in the three methods; handout.md explains them."""
from dataclasses import dataclass, field

import teacher


@dataclass
class Node:
    """A leaf holds an access string. Any other node holds a distinguishing string."""
    word: str
    children: dict[bool, "Node"] = field(default_factory=dict)


class Tree:
    """A discrimination tree. Words are strings, and teacher.member(word) asks about one."""

    def __init__(self) -> None:
        self.root = Node("")
        self.states = [self.root]  # the leaves; the first is the initial state

    def sift(self, word: str) -> Node:
        """The leaf that the word reaches."""
        raise NotImplementedError("sift")

    def hypothesis(self) -> tuple[list[list[int]], list[int]]:
        """The transitions and the accepting states, as teacher.check_dfa takes them."""
        raise NotImplementedError("hypothesis")

    def add_counterexample(self, word: str) -> None:
        """Finds a new state, and splits a leaf for it."""
        raise NotImplementedError("add_counterexample")


def learn(tree: Tree) -> None:
    while (counterexample := teacher.check_dfa(*tree.hypothesis())) is not None:
        tree.add_counterexample(counterexample)


if __name__ == "__main__":
    learn(Tree())
