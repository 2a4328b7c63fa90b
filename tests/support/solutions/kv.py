"""The ready assignment on Kearns and Vazirani's learner, solved by following its handout."""
import skeleton
import teacher


class Tree(skeleton.Tree):
    def sift(self, word):
        node = self.root
        while node.children:
            node = node.children[teacher.member(word + node.word)]
        return node

    def hypothesis(self):
        number = {state.word: i for i, state in enumerate(self.states)}
        return ([[number[self.sift(s + a).word] for a in teacher.alphabet] for s in number],
                [number[s] for s in number if teacher.member(s)])

    def add_counterexample(self, word):
        state = self.states[0]
        for i, symbol in enumerate(word):
            new, rest = state.word + symbol, word[i + 1:]
            state = self.sift(new)
            side = teacher.member(new + rest)
            if side != teacher.member(state.word + rest):
                break
        state.children = {side: skeleton.Node(new), not side: skeleton.Node(state.word)}
        self.states = [s.children[not side] if s is state else s for s in self.states]
        self.states.append(state.children[side])
        state.word = rest


skeleton.learn(Tree())
