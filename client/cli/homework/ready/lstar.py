"""Angluin's L*. Fill in the four methods; handout.md explains them."""
import teacher


class Table:
    """An observation table. Words are strings, and teacher.member(word) gives an entry."""

    def __init__(self) -> None:
        self.prefixes = [""]  # S
        self.suffixes = [""]  # E

    def row(self, prefix: str) -> tuple[bool, ...]:
        return tuple(teacher.member(prefix + suffix) for suffix in self.suffixes)

    def close(self) -> bool:
        """If the table is not closed, adds a prefix. Says whether it did."""
        raise NotImplementedError("close")

    def make_consistent(self) -> bool:
        """If the table is not consistent, adds a suffix. Says whether it did."""
        raise NotImplementedError("make_consistent")

    def hypothesis(self) -> tuple[list[list[int]], list[int]]:
        """The transitions and the accepting states, as teacher.check_dfa takes them."""
        raise NotImplementedError("hypothesis")

    def add_counterexample(self, word: str) -> None:
        raise NotImplementedError("add_counterexample")


def learn(table: Table) -> None:
    while True:
        while table.close() or table.make_consistent():
            pass
        counterexample = teacher.check_dfa(*table.hypothesis())
        if counterexample is None:
            return
        table.add_counterexample(counterexample)


if __name__ == "__main__":
    learn(Table())
