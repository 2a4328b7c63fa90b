"""Mealy machines unlike uniformly random ones, as model JSON."""
import random


def machine(n, k, step):
    """`step(state, symbol)` gives the successor and the output."""
    rows = [[step(state, symbol) for symbol in range(k)] for state in range(n)]
    return {"kind": "mealy", "alphabet": [f"i{symbol:04}" for symbol in range(k)], "initial": 0,
            "transitions": [[target for target, _ in row] for row in rows],
            "outputs": [[str(output) for _, output in row] for row in rows]}


def lock(n, k, draw):
    """One word opens it; a wrong symbol starts again."""
    code = [draw.randrange(k) for _ in range(n)]
    return machine(n, k, lambda s, a: ((s + 1) % n, s == n - 1) if a == code[s] else (0, False))


def trap(n, k, draw):
    """A lock whose wrong symbols lead to a sink, with no sign of it."""
    code = [draw.randrange(k) for _ in range(n)]
    return machine(n, k, lambda s, a: (s + 1, s == n - 2) if s < n - 1 and a == code[s]
                   else (n - 1, False))


def keypad(n, k, draw):
    """A lock that opens whenever the last symbols are its code, and then shuts."""
    code = "".join(chr(draw.randrange(k)) for _ in range(n))

    def step(s, a):
        typed = code[:s] + chr(a)
        return next(j for j in range(s + 1, -1, -1) if typed.endswith(code[:j])) % n, typed == code
    return machine(n, k, step)


def slippery(n, k, draw):
    """A lock whose wrong symbols lead to any earlier state."""
    code = [draw.randrange(k) for _ in range(n)]
    return machine(n, k, lambda s, a: ((s + 1) % n, s == n - 1) if a == code[s]
                   else (draw.randrange(s + 1), False))


def ladder(n, k, draw):
    """Counts up and down within bounds, and says when it is at the top."""
    return machine(n, k, lambda s, a: (max(0, min(n - 1, s + (1, -1, 0)[min(a, 2)])), s == n - 1))


def counter(n, k, draw):
    """Counts up and down modulo n, and says when it is at 0."""
    return machine(n, k, lambda s, a: ((s + (1, -1, 0)[min(a, 2)]) % n, s == 0))


def queue(n, k, draw):
    """A shift register, whose output is the symbol sent log n steps before."""
    return machine(n, k, lambda s, a: ((s * k + a) % n, s * k // n))


def tree(n, k, draw):
    """Only the leaves speak, and they lead back to the root."""
    return machine(n, k, lambda s, a: (s * k + a + 1, 0) if s * k + a + 1 < n
                   else (0, draw.randrange(4)))


def quiet(n, k, draw):
    """Random, but one transition in twenty has an output."""
    return machine(n, k, lambda s, a: (draw.randrange(n), draw.random() < 0.05))


def brittle(n, k, draw):
    """Random, but half of the transitions fall into a sink."""
    return machine(n, k, lambda s, a: (draw.randrange(n), draw.randrange(3))
                   if s < n - 1 and (a < 2 or draw.random() < 0.5) else (n - 1, "error"))


def idle(n, k, draw):
    """Random, but most symbols leave the state as it is."""
    return machine(n, k, lambda s, a: (draw.randrange(n), draw.randrange(2))
                   if a < 2 or draw.random() < 0.1 else (s, 0))


def telling(n, k, draw):
    """Random, and every output names its state: `kv` needs one query a transition."""
    return machine(n, k, lambda s, a: (draw.randrange(n), s))


MAKERS = {maker.__name__: maker
          for maker in (lock, trap, keypad, slippery, ladder, counter, queue, tree, quiet, brittle,
                        idle, telling)}


def shape(name, n, k, seed=1):
    return MAKERS[name](n, k, random.Random(seed))
