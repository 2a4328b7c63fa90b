"""The ready assignment on QLearn, solved by following its handout."""
import skeleton
from skeleton import Edge, Tree, flip, m
from teacher import member


def passes(test, word):
    return member(word + test.word) and not (test.twin and member(word + flip(test.word)))


def halve(low, high, holds):
    """An i where `holds` is true, and false at i + 1, given that it is so at low and at high."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def branching(word, example, low):
    return word[:halve(low, len(word), lambda i: member(word[:i] + example[i:]) == member(example))]


def grow(leaf, word, twin, sides):
    leaf.word, leaf.twin, leaf.sides = word, twin, {side: Tree(sides[side]) for side in sides}


class Diagram(skeleton.Diagram):
    def path(self, word):
        nodes = [self.trees[len(word)]]
        while nodes[-1].sides:
            nodes.append(nodes[-1].sides[passes(nodes[-1], word)])
        return nodes

    def sift(self, word):
        return self.path(word)[-1]

    def all_edges(self):
        return [self.entry, *(edge for out in self.edges.values() for edge in out.values())]

    def add_edge(self, node, along):
        for length in range(1, len(along) + 1):
            if (end := self.sift(node + along[:length]).word) is not None:
                self.edges.setdefault(node, {})[along[0]] = Edge(node, along[:length], end)
                return

    def start(self, zero, one):
        node = branching(zero, one, 0)
        rest = one[len(node):]
        grow(self.trees[m], "", False, {True: node + rest, False: node + flip(rest)})
        grow(self.trees[len(node)], rest, True, {True: node, False: None})
        self.entry = Edge("", node, node)
        self.add_edge(node, rest)
        self.add_edge(node, flip(rest))

    def node_split(self, edge, example):
        node, old, value = edge.start + edge.label, edge.end, member(example)
        *tests, leaf = self.path(old)
        grow(leaf, example[len(node):], False, {value: node, not value: old})
        for other in self.all_edges():
            if other.end == old and passes(leaf, other.start + other.label) == value:
                other.end = node
        twin = [test.word for test in tests if test.twin][-1]
        self.add_edge(node, twin)
        self.add_edge(node, flip(twin))

    def new_branching_node(self, edge, example):
        word = edge.start + edge.label
        node = branching(word, example, len(edge.start))
        level, rest, leaf = len(node), example[len(node):], self.sift(node)
        self.edges[node] = {word[level]: Edge(node, word[level:], edge.end)}
        grow(leaf, rest if member(example) else flip(rest), True, {True: node, False: None})
        for other in self.all_edges():
            crosses = (other is self.entry or len(other.start) < level) and level < len(other.end)
            if crosses and passes(leaf, (other.start + other.label)[:level]):
                other.label, other.end = other.label[:level - len(other.start)], node
        self.add_edge(node, rest)

    def update(self, example):
        def agrees(prefix):
            return member(prefix + example[len(prefix):]) == member(example)

        edges = [self.entry]
        while len(node := edges[-1].end) < m:
            edges.append(self.edges[node][example[len(node)]])
        edge = edges[halve(0, len(edges), lambda i: agrees(edges[i].start))]
        mend = self.node_split if agrees(edge.start + edge.label) else self.new_branching_node
        mend(edge, example)


skeleton.learn(Diagram())
