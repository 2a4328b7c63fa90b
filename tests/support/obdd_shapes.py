"""OBDDs unlike the random ones, as model JSON. Each is a state machine read along the variables."""
import random


def unroll(variables, start, step, accepts):
    """`step(state, variable, bit)` gives the next state. The result is not reduced."""
    layers = [[start]]
    for variable in range(variables):
        layers.append(list(dict.fromkeys(step(state, variable, bit)
                                         for state in layers[-1] for bit in (0, 1))))
    nodes = []
    ids = {state: int(bool(accepts(state))) for state in layers[-1]}
    for variable in reversed(range(variables)):
        below, ids = ids, {}
        for state in layers[variable]:
            ids[state] = len(nodes) + 2
            nodes.append([variable, *(below[step(state, variable, bit)] for bit in (0, 1))])
    return {"kind": "obdd", "variables": variables, "root": ids[start], "nodes": nodes}


def parity(m, every=1):
    return unroll(m, 0, lambda s, v, b: s ^ (b and v % every == 0), bool)


def cubes(m, terms):
    """The disjunction of terms, each a dictionary from variables to bits."""
    def step(alive, variable, bit):
        return tuple(i for i in alive if terms[i].get(variable, bit) == bit)
    return unroll(m, tuple(range(len(terms))), step, bool)


def random_cubes(m, count, width, seed):
    draw = random.Random(seed)
    return cubes(m, [{v: draw.randrange(2) for v in draw.sample(range(m), width)}
                     for _ in range(count)])


def comparator(bits, wanted):
    """Two numbers, interleaved from their highest bits; `wanted` is "<" or "="."""
    def step(state, variable, bit):
        if state in ("<", ">"):
            return state
        return bit if variable % 2 == 0 else "=" if state == bit else "<>"[state]
    return unroll(2 * bits, "=", step, lambda state: state == wanted)


def multiplexer(address_bits):
    def step(state, variable, bit):
        if variable < address_bits:
            return 2 * state + bit
        return "ny"[bit] if state == variable - address_bits else state
    return unroll(address_bits + 2 ** address_bits, 0, step, lambda state: state == "y")


def counter(m, accepts):
    return unroll(m, 0, lambda s, v, b: s + b, accepts)


def remainder(m, divisor):
    return unroll(m, 0, lambda s, v, b: (2 * s + b) % divisor, lambda s: s == 0)


def shapes(size, seed):
    """Named models, with about `size` variables."""
    return {
        "parity": parity(size),
        "sparse parity": parity(8 * size, 8),
        "conjunction": cubes(size, [dict.fromkeys(range(size), 1)]),
        "all zeros": cubes(size, [dict.fromkeys(range(size), 0)]),
        "disjunction": cubes(size, [{v: 1} for v in range(size)][:8]),
        "one cube": random_cubes(8 * size, 1, size, seed),
        "less than": comparator(size // 2, "<"),
        "equality": comparator(size // 2, "="),
        "multiplexer": multiplexer(size.bit_length() - 1),
        "majority": counter(size, lambda ones: 2 * ones > size),
        "exactly two": counter(size, lambda ones: ones == 2),
        "count mod 3": counter(size, lambda ones: ones % 3 == 0),
        "divisible by 7": remainder(size, 7),
        "ten points": random_cubes(size, 10, size, seed),
        "five terms": random_cubes(size, 5, 4, seed),
    }
