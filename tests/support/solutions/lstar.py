"""The ready assignment on L*, solved by following its handout."""
import skeleton
import teacher


class Table(skeleton.Table):
    def close(self):
        rows = set(map(self.row, self.prefixes))
        for word in (prefix + symbol for prefix in self.prefixes for symbol in teacher.alphabet):
            if self.row(word) not in rows:
                self.prefixes.append(word)
                return True
        return False

    def make_consistent(self):
        first = {}
        for prefix in self.prefixes:
            twin = first.setdefault(self.row(prefix), prefix)
            for longer in (a + e for a in teacher.alphabet for e in self.suffixes):
                if teacher.member(prefix + longer) != teacher.member(twin + longer):
                    self.suffixes.append(longer)
                    return True
        return False

    def hypothesis(self):
        access = {self.row(prefix): prefix for prefix in self.prefixes}
        number = {row: i for i, row in enumerate(access)}
        return ([[number[self.row(s + a)] for a in teacher.alphabet] for s in access.values()],
                [number[row] for row in access if row[0]])

    def add_counterexample(self, word):
        self.prefixes += [word[:i] for i in range(len(word) + 1) if word[:i] not in self.prefixes]


skeleton.learn(Table())
