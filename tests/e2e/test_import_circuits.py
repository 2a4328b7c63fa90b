"""Circuits, covers, clauses and formulas, against truth tables."""
import random

import pytest

from support.models import assert_function, converted, saved

BLIF = """# f is used before it is defined
.model m
.inputs a b \\
  c
.outputs f 1 zero
.wire_load_slope 0.00
.names t c f
1- 1
-0 1
.names a b t
11 0
.names 1
1
.names zero
"""

PARTS = """.model differ
.inputs l r
.outputs o
.names l r o
10 1
01 1
.end
.model top
.inputs a b c
.outputs f
.subckt three x=a y=b z=c o=f
.end
.model three
.inputs x y z
.outputs o
.subckt differ l=x r=y o=l
.subckt differ l=l r=z o=o
.end
"""


@pytest.mark.parametrize("name, text, output, variables, function", [
    ("x.blif", PARTS, "f", 3, lambda a, b, c: a ^ b ^ c),
    ("x.bench", "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(f)\nn = LUT 0x2 ( a, b )\nv = vdd\n"
     "f = LUT 0xE0 ( n, c, v )", "f", 3, lambda a, b, c: (a and not b) or c),
    ("x.blif", BLIF, "f", 3, lambda a, b, c: not (a and b) or not c),
    ("x.blif", BLIF, "1", 3, lambda *_: True),
    ("x.blif", BLIF, "#2", 3, lambda *_: False),
    ("x.blif", ".outputs f\n.latch f q 0\n.inputs a\n.names a q f\n10 1\n.end", "f", 2,
     lambda a, q: a and not q),
    ("x.pla", "title\n.i 3\n.o 2\n.ob f\ng\n1 2\n0|-1 # why\n001 1~\n.e", "g", 3,
     lambda a, b, c: a and not c),
    ("x.pla", ".i 2\n.o 1\n.type r\n11 0\n", "#0", 2, lambda a, b: not (a and b)),
    ("x", "# a PLA\n.i 2\n.o 1\n10 1\n", "-", 2, lambda a, b: a and not b),
    ("x.aag", "aag 5 2 1 1 2\n2\n4\n6 10\n11\n10 8 7\n8 2 5\ni1 b\nc\n1 2", "#0", 3,
     lambda a, b, q: not (a and not b and not q)),
    ("x.aag", "aag 3 2 0 0 1 1 1 1\n2\n4\n6\n3\n2\n2\n4\n6 2 4\nb0 bad\n", "bad", 2,
     lambda a, b: a and b),
    ("x.aig", b"aig 3 2 0 1 1\n7\n\x01\x03o0 f\n", "f", 2, lambda a, b: not (a and not b)),
    ("x.bench", "INPUT(1)\nINPUT(b) # two\nOUTPUT(f)\nq = DFF(f)\nf = xnor(1, t , q)\nt=NOT(b)",
     "f", 3, lambda a, b, q: a ^ b ^ q),
    ("x.cnf", "c hi\np  cnf 4  2\n 1 -2\n0 3 0\n%\n0\n", "-", 4,
     lambda a, b, c, _: (a or not b) and c),
    ("x.cnf", "c /\\\np cnf 2 2\n1 0\nc C:\\\n-2 0\n", "-", 2, lambda a, b: a and not b),
    ("x.cnf", "p cnf 1 2\n1 0\n0\n", "-", 1, lambda _: False),
])
def test_dialects(sibyl, name, text, output, variables, function):
    model, _ = converted(sibyl, saved(sibyl, name, text), "--output", output)
    assert_function(model, function, variables)


def test_a_large_aiger_delta_takes_several_bytes(sibyl):
    saved(sibyl, "x.aig", b"aig 101 100 0 1 1\n202\n\x02\xc5\x01")
    sibyl.run("equal", "x.aig", "formula:x99 & !x0")


@pytest.mark.parametrize("name, text, satisfying, care", [
    ("x.pla", ".i 2\n.o 1\n11 1\n0- -\n", "1", "2"),
    ("x.pla", ".i 2\n.o 1\n1- 1\n11 -\n", "2", "3"),
    ("x.pla", ".i 2\n.o 1\n.type fr\n1- 1\n00 0\n", "2", "3"),
    ("x.pla", ".i 2\n.o 1\n.type f\n11 1\n0- -\n", "1", None),
    ("x.blif", ".inputs a b\n.outputs f\n.names a b f\n11 1\n.exdc\n.inputs a b\n.outputs f\n"
     ".names a b f\n00 1\n", "1", "3"),
])
@pytest.mark.parametrize("order", ["declared", "reverse"])
def test_dont_cares(sibyl, name, text, satisfying, care, order):
    facts = sibyl.json("inspect", saved(sibyl, name, text), "--order", order)
    assert (facts["satisfying"], facts.get("care")) == (satisfying, care)


@pytest.mark.parametrize("name, text, message", [
    ("x.blif", BLIF, "3 outputs; pick one with --output, by name or as '#0' to '#2': f 1 zero"),
    ("x.blif", ".inputs a\n.outputs f\n.names a g f\n11 1", "line 3: signal `g` is used, but"),
    ("x.blif", ".inputs a\n.outputs f\n.names a f f\n11 1", "line 3: signal `f` depends on itself"),
    ("x.blif", ".inputs a\n.outputs a\n.names a\n1", "line 3: signal `a` is already defined"),
    ("x.blif", ".inputs a\n.outputs f\n.names a f\n11 1", "line 4: a row for `f` needs 1"),
    ("x.blif", ".inputs a\n.outputs f\n.names a f\n1 1\n0 0", "line 5: the rows for `f`"),
    ("x.blif", ".inputs a\n.outputs f\n.subckt not x=a y=f", "line 3: `.subckt not` needs"),
    ("x.blif", ".inputs a\n.outputs f\n.subckt $_SDFF_PP0_ D=a Q=f", "dffunmap"),
    ("x.blif", ".inputs a\n.outputs f\n.gate inv a=a O=f", "read_library"),
    ("x.blif", ".model m\n.inputs a\n.outputs f\n.subckt m a=a f=f", "line 4: this `.subckt` mak"),
    ("x.blif", PARTS.replace("o=f", "out=f"), "`out=f` is not PORT=SIGNAL for a port of `three`"),
    ("x.blif", PARTS.replace(" r=z", ""), "/r` is used, but nothing defines it"),
    ("x.blif", ".inputs a\n.outputs f\n.start_kiss\n.i 1\n.end_kiss", "model is a KISS2"),
    ("x.pla", ".i 3\n.o 1\n.type fr\n1-- 1\n101 0\n", "`101` is in both the ON-set and the OFF"),
    ("x.pla", ".i 1\n.o 1\n.p 1\n.s 1\n0 a a 1\n", "this is a KISS2 state table"),
    ("x", "/* by Yosys */\n(* top = 1 *)\nmodule m(a);\nendmodule\n", "this is Verilog"),
    ("x.dot", "HOA: v1\nStates: 1\n", "HOA format"),
    ("x.bench", "INPUT(a)\nOUTPUT(f)\nf = LUT 0x8 (a)", "line 3: a LUT has"),
    ("x.pla", ".i 2\n.o 1\n1 1\n11 1\n", "line 3: this cube does not have 2 inputs"),
    ("x.pla", ".i 2\n.o 1\n1x 1\n", "line 3: `x` cannot stand"),
    ("x.pla", ".i 2\n.o 1\n.p 2\n11 1\n", "line 3: `.p` promises 2 cubes"),
    ("x.pla", ".mv 3 2 4\n", "line 1: `.mv` is not read"),
    ("x.pla", ".i 100001\n", "limit of 100000"),
    ("x.aag", "aag 3 2 0 1 1\n2\n4\n6\n", "the file ends where an AND gate is due"),
    ("x.aag", "aag 3 2 0 1 1\n2\n4\n6\n6 2 8\n", "line 5: expected an AND gate"),
    ("x.aig", b"aig 3 2 0 1 1\n6\n\x02", "AND gate 1 of 1 is cut short"),
    ("x.aig", b"aig 3 2 0 1 1\r\n6\r\n\x02\x02", "line ends converted"),
    ("x.bench", "INPUT(a)\nOUTPUT(f)\nf = MAJ(a, a, a)", "line 3: `MAJ` is none of"),
    ("x.bench", "INPUT(a)\nOUTPUT(f)\nf = NOT(a, a)", "line 3: NOT cannot have 2 inputs"),
    ("x.cnf", "p cnf 2 1\n1 3 0\n", "line 2: literal 3 is past the 2 variables"),
    ("x.cnf", "p cnf 2 2\n1 2 0\n", "line 1: the header promises 2 clauses"),
    ("x.cnf", "p wcnf 2 1\n5 1 2 0\n", "line 1: expected `p cnf"),
    ("x.cnf", "p cnf 1 1\n1 0\n".encode("utf-16"), "not UTF-8"),
    ("x.txt", "hello", "none of those that Sibyl reads"),
    ("x.pla", "", "empty"),
])
def test_refusals(sibyl, name, text, message):
    refusal = sibyl.refusal("inspect", saved(sibyl, name, text))
    assert f"{name}: " in refusal and message in refusal


def test_a_wrong_output_lists_the_right_ones(sibyl):
    refusal = sibyl.refusal("inspect", saved(sibyl, "x.blif", BLIF), "--output", "g")
    assert "no output `g`" in refusal and "f 1 zero" in refusal


@pytest.mark.parametrize("formula, function", [
    ("a | b & !c", lambda a, b, c: a or (b and not c)),
    ("a -> b -> c", lambda a, b, c: not a or not b or c),
    ("a <-> b ^ c | a", lambda a, b, c: a == ((b ^ c) or a)),
    ("a <-> b <-> c", lambda a, b, c: a ^ b ^ c),
    ("NOT a and (b xor true) or c'", lambda a, b, c: (not a and not b) or not c),
    ("¬α ∧ β → γ ∨ 0", lambda a, b, c: a or not b or c),
    ("x10 & !x2 | x[1] & 0", lambda x2, x10, _: x10 and not x2),
    ('"u1.q" & !"7" | "not"', lambda seven, n, q: (q and not seven) or n),
    ("android & !notes & order", lambda a, n, o: a and not n and o),
])
def test_formulas(sibyl, formula, function):
    assert_function(converted(sibyl, "formula:" + formula)[0], function, 3)


def test_a_sum_of_products_with_no_signs_is_pointed_out(sibyl):
    assert "read `CD` as one variable" in converted(sibyl, "formula:A + CD")[1]
    assert not converted(sibyl, "formula:on * up + x1")[1]


@pytest.mark.parametrize("formula, message", [
    ("a b", "column 3: `b` stands where an operator"),
    ("a & ", "ends where a variable"),
    ("(a", "ends where `)`"),
    ("a)", "column 2"),
    ("1", "no variable"),
    ("c + a.b", "column 5: the `.` in `a.b` could mean and"),
    ('a & "b', 'column 5: `"` stands'),
])
def test_formula_refusals(sibyl, formula, message):
    assert message in sibyl.refusal("inspect", "formula:" + formula)


@pytest.mark.parametrize("seed", range(25))
def test_random_clauses_by_search_and_by_conjunction(sibyl, seed):
    """The search takes clauses alone, so the formula that wraps them goes to BuDDy."""
    draw = random.Random(seed)
    widths = (1, *[3] * 9)
    clauses = [[draw.choice((-1, 1)) * draw.randint(1, 9) for _ in range(draw.choice(widths))]
               for _ in range(draw.randint(2, 30))]
    rows = "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    model, _ = converted(sibyl, saved(sibyl, "x.cnf", f"p cnf 9 {len(clauses)}\n{rows}"))
    assert_function(model, lambda *x: all(any(x[abs(k) - 1] == (k > 0) for k in clause)
                                          for clause in clauses), 9)
    formula = "&".join(f"({'|'.join('!' * (k < 0) + f'x{abs(k)}' for k in c)})" for c in clauses)
    sibyl.run("equal", "x.cnf", f"formula:({formula}) ^ 0")


GATES = {"AND": all, "NAND": lambda x: not all(x), "OR": any, "NOR": lambda x: not any(x),
         "XOR": lambda x: sum(x) % 2, "XNOR": lambda x: 1 - sum(x) % 2, "NOT": lambda x: not x[0]}


def bench(inputs, gates):
    """Signals are numbered, inputs first, and the last is the output."""
    lines = [f"INPUT(s{i})" for i in range(inputs)] + [f"OUTPUT(s{inputs + len(gates) - 1})"]
    return "\n".join(lines + [f"s{inputs + i} = {kind}({', '.join(f's{k}' for k in operands)})"
                              for i, (kind, operands) in enumerate(gates)])


@pytest.mark.parametrize("seed", range(25))
def test_random_chains_of_gates(sibyl, seed):
    draw = random.Random(seed)
    kinds = [*draw.sample(sorted(GATES), 2), "XOR"]
    gates = [(kind, [top - 1, draw.randrange(draw.choice((7, 7, top)))][:2 - (kind == "NOT")])
             for top in range(7, 19) for kind in [draw.choice(kinds)]]

    def function(*inputs):
        values = list(inputs)
        for kind, operands in gates:
            values.append(GATES[kind]([values[k] for k in operands]))
        return values[-1]
    assert_function(converted(sibyl, saved(sibyl, "x.bench", bench(7, gates)))[0], function, 7)


@pytest.mark.parametrize("kind, size", [("OR", 30002), ("XNOR", 60001)])
def test_a_long_chain_is_built_within_the_limit(sibyl, kind, size):
    gates = [(kind, [29998 + i if i > 1 else 0, i]) for i in range(1, 30000)]
    assert sibyl.json("inspect", saved(sibyl, "x.bench", bench(30000, gates)))["size"] == size


def chain(inputs, links, rows):
    """In BLIF. Each link has the same cover, of its own inputs and the link before it."""
    names = [" ".join(f"{name}{i}" for name in inputs) for i in range(links)]
    return f".inputs t0 {' '.join(names)}\n.outputs t{links}\n" + "".join(
        f".names {own} t{i} t{i + 1}\n{rows}" for i, own in enumerate(names))


@pytest.mark.parametrize("order", ["declared", "reverse", "sift"])
@pytest.mark.parametrize("inputs, rows, size", [
    ("a", "10 1\n01 1\n", 20003), ("ab", "11- 1\n1-1 1\n-11 1\n", 30003)], ids=["xor", "carry"])
def test_long_parities_and_adders_are_built_within_the_limit(sibyl, inputs, rows, size, order):
    saved(sibyl, "x.blif", chain(inputs, 10000, rows))
    assert sibyl.json("inspect", "x.blif", "--order", order)["size"] == size


@pytest.mark.parametrize("seed", range(10))
def test_a_chain_built_backwards_equals_the_one_built_forwards(sibyl, seed):
    """A care set makes the builder go forwards."""
    draw = random.Random(seed)
    rows = ["001", "110", *draw.sample(["000", "010", "101", "111"], 2)]
    text = chain("ab", 300, "".join(f"{row} {seed % 2}\n" for row in rows))
    forwards = saved(sibyl, "y.blif", text + ".exdc\n.names t0 t300\n1 1\n")
    assert sibyl.run("equal", saved(sibyl, "x.blif", text), forwards).stdout == "equal\n"


def pairs(count):
    return "formula:" + " | ".join(f"a{i} & b{i}" for i in range(count))


@pytest.mark.parametrize("order, size", [
    ("declared", 2 ** 6), ("reverse", 2 ** 6), ("sift", 12),
    ("a0,b0 a1,b1, a2,b2,a3,b3,a4,b4", 12), ("a0,b0", 2 ** 5 + 2),
])
def test_order_changes_the_size_and_not_the_function(sibyl, order, size):
    assert sibyl.json("convert", pairs(5), "x.json", "--order", order)["size"] == size
    sibyl.run("equal", "x.json", pairs(5))


def test_names_follow_the_order(sibyl):
    source = saved(sibyl, "x.blif", BLIF), "--output", "f", "--order"
    assert sibyl.json("inspect", *source, "c,a")["names"] == ["c", "a", "b"]
    assert "`d`, which is no variable" in sibyl.refusal("inspect", *source, "c,d")
    assert "`c` twice" in sibyl.refusal("inspect", *source, "c,c")
    assert "none of the variables" in sibyl.refusal("inspect", "formula:a", "--order", "best")


def test_an_explosion_is_refused_with_a_hint_that_works(sibyl):
    refusal = sibyl.refusal("inspect", pairs(40))
    assert "limit of 8000000 nodes or 4 seconds" in refusal and "--order sift" in refusal
    assert sibyl.json("inspect", pairs(40), "--order", "sift")["size"] == 82


def test_a_result_over_the_node_limit_is_refused(sibyl):
    assert "limit of" in sibyl.refusal("inspect", pairs(19))


def test_only_the_chosen_cone_is_built(sibyl):
    cubes = "".join(("-" * i + "1" + "-" * (39 - i)) * 2 + " 10\n" for i in range(40))
    saved(sibyl, "x.pla", ".i 80\n.o 2\n" + cubes + "1" * 80 + " 01\n")
    assert sibyl.json("inspect", "x.pla", "--output", "#1")["size"] == 82


def test_the_most_variables_fit_on_the_stack(sibyl):
    saved(sibyl, "x.pla", ".i 100000\n.o 1\n" + "1" * 100000 + " 1\n" + "1" * 99999 + "0 1\n")
    assert sibyl.json("inspect", "x.pla")["size"] == 100001


@pytest.mark.parametrize("name, text, message", [
    ("x.pla", ".i 3\n.o 2\n101 11\n1011 1\n", "line 4: this cube does not have 3 inputs"),
    ("x.pla", ".i 3\n.o 1\n10 11\n", "line 3: this cube does not have 3 inputs"),
    ("x.cnf", "p cnf 3 2\n1 -2\n2 3\n", "line 2: this clause never ends"),
    ("x.cnf", "p cnf 3 2\n1 0\n1 -2\n2 3\n", "line 3: this clause never ends"),
])
def test_slips_that_would_give_another_function_are_refused(sibyl, name, text, message):
    assert message in sibyl.refusal("inspect", saved(sibyl, name, text), "--output", "#0")


def test_a_cube_over_two_lines_is_pointed_out(sibyl):
    assert "line 3 is too short" in converted(sibyl, saved(sibyl, "x.pla", ".i 3\n.o 1\n10\n11"))[1]
