"""Files and expressions of awkward shapes, each of size about n."""
import random

LONG = "n" * 200


def lines(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


def counter(n):
    """A chain, which a minimiser has to split a state at a time."""
    return {"kind": "dfa", "alphabet": ["a", "b"], "initial": 0, "accepting": [n - 1],
            "transitions": [[(state + 1) % n, state] for state in range(n)]}


def long_names(n):
    names = [f"{LONG} {i}" for i in range(n)]
    return {"kind": "mealy", "alphabet": names, "initial": 0,
            "transitions": [[1] * n, [0] * n], "outputs": [names, names[::-1]]}


def conjunction(n):
    return {"kind": "obdd", "variables": n, "names": [f"{LONG}{i}" for i in range(n)],
            "root": n + 1, "nodes": [[n - 1 - i, 0, i + 1] for i in range(n)]}


def dot(*statements):
    return lines("digraph { start [shape=point]; start -> s0; s1 [shape=doublecircle]",
                 *statements, "}")


def dot_empty_moves(n):
    return dot((f"s{i} -> s{i + 1} [label=eps]" for i in range(n)), f"s{n} -> s0 [label=a]")


def dot_one_label(n):
    return dot(f's0 -> s1 [label="{" | ".join(f"in{i}" for i in range(n))}"]')


def dot_subgraphs(n):
    return dot(f"subgraph c{i} {{ s{i} -> s{i + 1} [label=a] }}" for i in range(n))


def dot_star(n):
    return dot(f"s0 -> s{i} [label=a]; s{i} -> s0 [label=b]" for i in range(n))


def jflap_one_word(n):
    return ('<structure><type>fa</type><automaton><state id="0"><initial/></state>'
            '<state id="1"><final/></state><transition><from>0</from><to>1</to>'
            f"<read>{'ab' * (n // 2)}</read></transition></automaton></structure>")


def blif_chain(n):
    """Written from the output back, so that each gate is used before it is defined."""
    return lines(".model chain", f".inputs {' '.join(f'x{i}' for i in range(n))}", ".outputs g0",
                 (f".names x{i} g{i + 1} g{i}\n01 1\n10 1" for i in range(n)), f".names g{n}")


def blif_wide_gate(n):
    inputs = " ".join(f"x{i}" for i in range(n))
    return lines(".model wide", f".inputs {inputs}", ".outputs y", f".names {inputs} y",
                 f"{'1' * n} 1")


def pla(n):
    chance = random.Random(1)
    cubes = (f"{chance.getrandbits(24):024b} {'1-'[i % 2]}" for i in range(n))
    return lines(".i 24", ".o 1", cubes)


def pla_outputs(n):
    return lines(".i 4", f".o {n}", (f"{i:04b} {str(i % 2) * n}" for i in range(16)))


def bench_chain(n):
    """Each gate takes in a later variable than all before it."""
    return lines((f"INPUT(x{i})" for i in range(n)), f"OUTPUT(g{n - 1})", "g0 = BUFF(x0)",
                 (f"g{i} = XOR(g{i - 1}, x{i})" for i in range(1, n)))


def bench_mixed_chain(n):
    """Like the carry of an adder."""
    return lines((f"INPUT(x{i})" for i in range(n)), f"OUTPUT(g{n - 1})", "g0 = BUFF(x0)",
                 (f"g{i} = {('AND', 'OR')[i % 2]}(g{i - 1}, x{i})" for i in range(1, n)))


def bench_wide_gate(n):
    return lines((f"INPUT({LONG}{i})" for i in range(n)), "OUTPUT(y)",
                 f"y = OR({', '.join(f'{LONG}{i}' for i in range(n))})")


def aag_chain(n):
    return lines(f"aag {2 * n - 1} {n} 0 1 {n - 1}", (str(2 * i + 2) for i in range(n)),
                 str(4 * n - 2), (f"{2 * (n + i)} {2 * (n + i - 1) if i > 1 else 2} {2 * i + 2}"
                                  for i in range(1, n)), "")


def aig_chain(n):
    """Each gate takes the two signals before it, so that each delta is one byte."""
    return f"aig {n + 8} 8 0 1 {n}\n{2 * (n + 8)}\n".encode() + b"\1\2" * n


def cnf_implications(n):
    return lines(f"p cnf {n} {n - 1}", (f"-{i} {i + 1} 0" for i in range(1, n)))


def cnf_one_clause(n):
    return lines(f"p cnf {n} 1", " ".join(map(str, range(1, n + 1))) + " 0")


def regex_words(n):
    chance = random.Random(1)
    return "regex:" + "|".join("".join(chance.choices("abcd", k=9)) for _ in range(n // 10))


def regex_nested(n):
    return "regex:" + "(a" * n + ")*" * n


def regex_options(n):
    return f"regex:(a|b){{0,{n}}}"


def regex_subsets(n):
    return f"regex:(a|b)*a(a|b){{{n.bit_length() - 1}}}"


def formula_nested(n):
    return "formula:" + "".join(f"x{i}{'&|'[i % 2]}(" for i in range(n)) + "1" + ")" * n


def formula_sum(n):
    return "formula:" + "|".join(f"x{i}&x{i + 1}" for i in range(0, n, 2))
