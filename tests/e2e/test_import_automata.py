"""DOT, JFLAP and regular expressions, in the dialects that people write."""
import json
import re

import pytest

from support.models import answer, assert_language, converted, saved

START = "__start0 -> p;"
ACCEPT = "q [shape=doublecircle];"
A_PLUS = "p -> q [label=a]; q -> q [label=a];"


def dot(sibyl, body):
    return saved(sibyl, "x.dot", body if "graph" in body[:30] else "digraph {\n" + body + "\n}\n")


def jflap(*transitions, kind="fa", first="<initial/>"):
    arrows = "".join(f"<transition><from>{a}</from><to>{b}</to><read>{read}</read>{''.join(more)}"
                     "</transition>\n" for a, read, b, *more in transitions)
    return (f'<?xml version="1.0"?>\n<structure><type>{kind}</type><automaton>\n'
            f'<state id="0" name="1">{first}</state><state id="1" name="0"><final/></state>\n'
            f"{arrows}</automaton></structure>")


@pytest.mark.parametrize("body, alphabet, language, note", [
    (ACCEPT + A_PLUS + START, "a", "a+", ""),
    (ACCEPT + A_PLUS + 'i [shape=point]; i -> p [label="start"]', "a", "a+", ""),
    (ACCEPT + A_PLUS + '"" [style=invis]; "" -> p [style=invis]', "a", "a+", ""),
    (ACCEPT + "p [color=red]" + A_PLUS, "a", "a+", "red"),
    (ACCEPT + "p [initial=true]" + A_PLUS, "a", "a+", ""),
    (ACCEPT + A_PLUS, "a", "a+", "no start is marked; took `p`"),
    ("caption;" + A_PLUS + "q [peripheries=2]", "a", "a+", "took `p`, the only state"),
    (A_PLUS + ACCEPT + "Start -> q [label=ε]", "a", "a*", "for its name"),
    (A_PLUS + START + "out [shape=none]; q -> out", "a", "a+", "arrow to nowhere"),
    (ACCEPT + START + "q -> p [label=a, dir=back]; p -> q [style=invis]", "a", "a", "sink"),
    ("0 -> 1 [label=0]; 1 [shape=doublecircle]; 1 -> -1 [label=1]", "01", "0", "sink"),
    ("strict digraph { p [shape=doublecircle]; p -> p [label=a]; p -> p [label=b];"
     "p -> p [label=c] }", "abc", "[abc]*", ""),
    (ACCEPT + START + 'p -> q [label="a, b"]', "ab", "a|b", "`a, b` (line 2) as a list"),
    (ACCEPT + START + r'p -> q [label="a\nb,c"]', "abc", "[abc]", "list"),
    (ACCEPT + START + 'p -> q [label="(,),/"]; q -> q [label=","]', "(),/", "[()/],*", "list"),
    (ACCEPT + START + 'p -> q [label="/"]', "/", "/", "sink"),
    *[(ACCEPT + START + f'p -> q [label="{label}"]; q -> q [label=a]; q -> p [label=b]', "ab",
       "[ab](a|b[ab])*", "list") for label in ("{a, b}", "a + b", "a;b", "a b", "a or b", "a,b,")],
    (ACCEPT + START + 'p -> q [label="a, eps"]', "a", "a?", "empty"),
    (ACCEPT + START + r'p -> q [label="$\epsilon$"]; q -> q [label=a]', "a", "a*", "empty"),
    (ACCEPT + START + 'p -> q [label="&epsilon;"]; q -> q [label=<<b>a</b>>]', "a", "a*", "empty"),
    (ACCEPT + START + "p -> {p q} [label=a]; p -> p [label=b]", "ab", "[ab]*a", "determinised"),
    (ACCEPT + START + A_PLUS + "i [shape=point]; i -> q", "a", "a*", "determinised"),
    (ACCEPT + "q -> q [label=a]; p -> q [label=a]", "a", "a+", "only state that reaches all"),
    (A_PLUS + ACCEPT + "q -> p [label=b]", "ab", "a(a|ba)*", "took `p`, the first state"),
    (ACCEPT + A_PLUS + "q -> p [label=b]; p [label=Start]", "ab", "a(a|ba)*", "name or label"),
    (ACCEPT + START + 'p -> q [label="<eps>"]; q -> q [label=a]', "a", "a*", "empty"),
    (ACCEPT + START + 'p -> q [label="-"]; q -> q [label=1]; p -> q [label=1]', "-1", "[-1]1*", ""),
    (ACCEPT + START + A_PLUS + "r -> q [label=a]", "a", "a+", "left out 1 of the 3 states"),
])
def test_dot_acceptors(sibyl, body, alphabet, language, note):
    model, notes = converted(sibyl, dot(sibyl, body))
    assert_language(model, alphabet, re.compile(language).fullmatch, 4)
    assert note in notes


@pytest.mark.parametrize("label", ["ab", "(a,b)"])
def test_a_label_made_of_others_is_one_symbol_and_says_so(sibyl, label):
    body = ACCEPT + START + f'p -> q [label="{label}"]; q -> q [label=a]; q -> p [label=b]'
    model, notes = converted(sibyl, dot(sibyl, body))
    assert model["alphabet"] == sorted([label, "a", "b"])
    assert f"`{label}` (line 2) as one symbol" in notes


@pytest.mark.parametrize("label", [
    "0.5", "open(log/a)", "send(x>1, y)", "x[0]", "<=", "Client Hello", "log-in", "-1", "x0",
    "('a', 1)", "SYN+ACK", "ok!", "?msg", "größe", "a.b"])
def test_plain_symbols(sibyl, label):
    body = ACCEPT + START + f'p -> q [label="{label}"]; p -> p [label=1]'
    assert converted(sibyl, dot(sibyl, body))[0]["alphabet"] == sorted([label, "1"])


@pytest.mark.parametrize("label, reading", [
    *[(label, "guard") for label in (
        "!a", "~a", "¬a", "a & b", "a && !b", "a || b", "(a | b)", "x > 0", "n==1", "a and b",
        "not a", "a ∧ b", "coin [n>0]")],
    *[(label, "range") for label in (
        "a-b", "a-z", "'a'..'c'", "'a'-'c'", "0..9", "10-20", "a–z", "α-ω", "[^a]", "[abc]",
        "a-zA-Z", "0x30-0x39")],
    ("1-", "cube"), ("0-1-", "cube"), ("a*", "regular expression"), ("<unk>", "special sign"),
    ("otherwise", "catch-all"), ("Σ", "catch-all"), ("in/out", "an input with an output"),
    ("5c, 10c", "list"), ("on|off", "list"), ("{a,b}", "list"), ("x y", "list"),
    ("x+y", "list"),
])
def test_a_doubtful_label_is_refused_with_an_option_that_works(sibyl, label, reading):
    path = dot(sibyl, ACCEPT + START + f'p -> p [label=go]\np -> q [label="{label}"]')
    refusal = sibyl.refusal("inspect", path)
    assert f"line 3: the label `{label}` could be one symbol, or " in refusal
    assert reading in refusal and "--labels symbols" in refusal
    assert converted(sibyl, path, "--labels", "symbols")[0]["alphabet"] == sorted([label, "go"])
    if reading == "list":
        assert len(converted(sibyl, path, "--labels", "lists")[0]["alphabet"]) == 3


def test_options_pick_a_slash_and_a_start(sibyl):
    path = dot(sibyl, 'p -> q [label="a/x/y"]; q -> p [label="a/x/z"]')
    assert "the input could be `a` or `a/x`" in sibyl.refusal("inspect", path)
    assert answer(converted(sibyl, path, "--labels", "first-slash")[0], ["a"]) == ["x/y"]
    options = "--labels", "symbols,last-slash", "--start-state", "q"
    assert answer(converted(sibyl, path, *options)[0], ["a/x"]) == ["z"]
    assert sibyl.run("equal", path, path, *options).stdout == "equal\n"
    marked = saved(sibyl, "y.dot", 'digraph { labels="last-slash"; p -> p [label="a/x/y"] }')
    assert sibyl.json("inspect", marked)["alphabet"] == ["a/x"]
    assert "not `symbols,lists`" in sibyl.refusal("inspect", path, "--labels", "symbols,lists")
    assert "`r`, which is no state" in sibyl.refusal("inspect", path, *options[:3], "r")


MOORE = {"kind": "moore", "alphabet": ["a"], "initial": 0, "transitions": [[1], [1]],
         "outputs": ["x", "y|z"]}


@pytest.mark.parametrize("states", [
    'node [shape=record]; p [label="s0|x"]; q [label="s1|y|z"]',
    'p [shape=record, label="{ p | x }"]; q [shape=doublecircle, label="{ q | y|z }"]',
    'p [label="0 / x"]; q [label="1|2 / y|z", shape=doublecircle]',
    'p [label="p|x"]; q [label="q|y|z", shape=doublecircle]',
    'p [output=x]; q [label="q / w", output="y|z"]',
])
def test_dot_moore_machines(sibyl, states):
    assert converted(sibyl, dot(sibyl, states + A_PLUS + START))[0] == MOORE


def test_a_partial_moore_machine_gets_a_new_output(sibyl):
    model, _ = converted(sibyl, dot(sibyl, 'p [label="p/x"]; q [label="q/y"]; p -> q [label=a]'))
    assert model["outputs"] == ["x", "y", "undefined"]


@pytest.mark.parametrize("name", ["x.dot", "x.jff"])
def test_moore_machines_read_back_equal(sibyl, name):
    outputs = ["", " a/b ", "{x|y}", "ε"]
    saved(sibyl, "x.json", json.dumps({**MOORE, "alphabet": ["a/b", "!c"], "outputs": outputs,
                                       "transitions": [[1, 2], [3, 0], [2, 1], [0, 3]]}))
    sibyl.run("convert", "x.json", name)
    assert sibyl.run("equal", "x.json", name).stdout == "equal\n"


def test_missing_transitions_go_to_one_counted_sink(sibyl):
    body = ACCEPT + "r [shape=doublecircle]" + START + "p -> q [label=a]; p -> r [label=b]"
    assert sibyl.json("inspect", dot(sibyl, body))["size"] == 3


@pytest.mark.parametrize("labels, outputs", [
    (['"a/x"', '"b / y "', '"c/ z"'], {"a": "x", "b": "y", "c": "z"}),
    (['"b/x|y"', '"open(a/b)/x"'], {"b": "x|y", "open(a/b)": "x"}),
    (['"GET /a / 200"', '"PUT / 404"'], {"GET /a": "200", "PUT": "404"}),
    (['"ACK(V,V,0)/RST(0,0)"', '"b/"'], {"ACK(V,V,0)": "RST(0,0)", "b": ""}),
    (["<in | out<br/>x / y>"], {"in": "x / y", "out": "x / y"}),
    (["<<table><tr><td>&lt;</td><td>/</td><td>x</td></tr></table>>"], {"<": "x"}),
    ([r'"a/0\nb/1"', '"c/0, d/1"', '"e,f/2"'], dict(zip("abcdef", "010122"))),
    (['"a/0 b/1"', '"c/0 | d/1"', r'"e/0,\nf/1"', r'"g/0; h/1\ni/2"'],
     dict(zip("abcdefghi", "010101012"))),
    (['"a,b/0, c/1"', '"d/2; e,f/3"'], dict(zip("abcdef", "001233"))),
    (['"S/x"', '"A/y"', '"S+A/z"'], {"S": "x", "A": "y", "S+A": "z"}),
    (['"0,1/01"', '"1,1/10"'], {"0,1": "01", "1,1": "10"}),
    (['"0,0/0"', '"0,1/1"'], {"0,0": "0", "0,1": "1"}),
    (['"push(1)/ok"', '"pop/pop(1)"'], {"push(1)": "ok", "pop": "pop(1)"}),
])
def test_dot_mealy_labels(sibyl, labels, outputs):
    edges = "".join(f"s0 -> s0 [label={label}]\n" for label in labels)
    model, _ = converted(sibyl, dot(sibyl, 'digraph "a/b" {' + edges + "}"))
    assert dict(zip(model["alphabet"], model["outputs"][0])) == outputs


def test_an_output_may_hold_a_slash_if_its_input_is_known(sibyl):
    body = 'p -> q [label="hi/Hello | Cert/Done"]; q -> q [label="hi/no"]'
    assert answer(converted(sibyl, dot(sibyl, body))[0], ["hi"] * 2) == ["Hello | Cert/Done", "no"]


def test_a_partial_mealy_machine_gets_a_new_output(sibyl):
    model, notes = converted(sibyl, dot(sibyl, 'p -> q [label="a/x"]; q -> p [label="b/y"]'))
    assert answer(model, "abba") == ["x", "y", "undefined", "undefined"]
    assert "2 missing transitions" in notes


@pytest.mark.parametrize("body, message", [
    ('p [shape=record, label="p|0"];' + A_PLUS + ACCEPT, "Moore machine, but `q` has none"),
    ('p [label="p/0"]; q [label="q/1"]; p -> p [label=a];' + A_PLUS, "not a Moore machine"),
    ('p -> p [label="-0/0"]; p -> p [label="01/1"]', "`-0` could be one symbol, or a cube"),
    ('p -> q [label="-/0"]; q -> q [label="0/1"]', "`-` could be one symbol, or a cube"),
    (ACCEPT + START + 'p -> q [label=X]; q -> q [label=0]', "`X` could be one symbol, or a cube"),
    (ACCEPT + START + r'p -> q [label="0\nX"]; q -> q [label="0 1\n1,0"]', "or a cube"),
    (ACCEPT + START + 'p -> q [label=a]; q -> q [label=true]', "catch-all"),
    ("q [color=green]" + A_PLUS, "colour alone is ambiguous"),
    ('p -> q [label="a:0.5"]\np -> p [label="a:0.5"]', "line 2: the label `a:0.5` has a prob"),
    ('p -> q [label="0.5"]\np -> p [label="0.5"]', "Markov chain"),
    (ACCEPT + 'p -> q [label="( / push(()"]; q -> q [label=1]', "pushdown"),
    (ACCEPT + 'p -> q [label="a, Z -> AZ"]', "pushdown"),
    (ACCEPT + START + 'p -> q [label="a/b,R"]', "Turing machine"),
    (ACCEPT + START + 'p -> q [label="a,b,R"]; q -> p [label="b, _, L"]', "Turing machine"),
    (START + 'p -> p [label="a, Z0 / AZ0"]; p -> q [label="b,A/ε"]', "pushdown"),
    (ACCEPT + START + '\n\np -> q [label="[ 0-9 ]"]\np -> q [label=b]', "line 4: the label `[ 0-9"),
    ('p -> p [label="a/x"]\n\np -> p [label="a/y"]\np -> p [label="b/y"]', "line 4: state `p`"),
    ('p -> p [label="a/x"]\np -> p [label="b"]', "line 3: the label `b` has no `/output`"),
    (ACCEPT + START + A_PLUS + "\nq -> p", "line 3: the edge from `q` to `p` has no label"),
    (ACCEPT + A_PLUS + "q -> p [label=b]", "could be `q` or `p`"),
    (ACCEPT + A_PLUS + "r -> q [label=a]", "could be `p` or `r`; pick one with --start-state"),
    (ACCEPT + A_PLUS + "q [color=red]", "could be `q` or `p`"),
    ('idle -> start [label="a/x"]; start -> idle [label="a/y"]', "could be `idle` or `start`"),
    ("graph { p -- q [label=a] }", "undirected"),
    ("graph { p [label=<}>]; p -- q [label=a] }", "undirected"),
    ("digraph { p -> q [label=a] } digraph { r }", "several graphs"),
    ("p -> q [label=a]\np -> [label=b]", "syntax error in line 3"),
    (ACCEPT + START + "p -> 1q [label=a]", "line 2"),
    ("digraph { p -> q /* open", "line 1"),
    ("p; q", "no transitions"),
])
def test_dot_refusals(sibyl, body, message):
    refusal = sibyl.refusal("inspect", dot(sibyl, body))
    assert "x.dot: " in refusal and message in refusal


def test_one_dot_file_leaves_nothing_for_the_next(sibyl):
    saved(sibyl, "a.dot", "digraph {" + ACCEPT + START + A_PLUS + "} /* never closed")
    assert sibyl.run("equal", "a.dot", dot(sibyl, ACCEPT + START + A_PLUS)).stdout == "equal\n"


def test_large_subsets_are_refused(sibyl):
    """A hundred states are in every subset, and the others remember the last 20 symbols."""
    body = "".join(f'__start0 -> r{i}; r{i} -> r{i} [label="a,b"]\n' for i in range(100))
    body += "r0 -> 0 [label=a]" + "".join(f'{i} -> {i + 1} [label="a,b"]' for i in range(20))
    refusal = sibyl.refusal("inspect", dot(sibyl, body + "20 [shape=doublecircle]"))
    assert "limit of 32000000 members" in refusal


def test_dot_has_a_size_limit(sibyl):
    saved(sibyl, "big.dot", b"\n" * (64 << 20) + b"digraph {}")
    assert "limit of 64 MiB" in sibyl.refusal("inspect", "big.dot")


@pytest.mark.parametrize("transitions, alphabet, language, note", [
    ([(0, "a", 1), (1, "&lt;", 1)], "a<", "a<*", "sink"),
    ([(0, "", 1), (1, "a", 1)], "a", "a*", "determinised"),
    ([(0, "λ", 1), (1, "a", 1)], "a", "a*", "`λ` (line 4) as the empty word"),
    ([(0, "a", 1), (1, "ab", 1)], "ab", "a(ab)*", "`ab` (line 5) as a word"),
    ([(0, "a, b", 1), (1, ",", 1)], "ab,", "[ab],*", "as a list"),
    ([(0, "[0-2]", 1), (1, "a..c", 1)], "012abc", "[0-2][a-c]*", "as a range"),
    ([(0, "[Z-a]", 1)], "Z[\\]^_`a", "[Z-a]", "as a range"),
    ([(0, "[κ-μ]", 1)], "κλμ", "[κ-μ]", "as a range"),
    ([(0, "a", 0)], "a", "(?!)", "its language is empty"),
    ([(0, " ", 1)], " ", " ", "sink"),
])
def test_jflap_labels(sibyl, transitions, alphabet, language, note):
    model, notes = converted(sibyl, saved(sibyl, "x.jff", jflap(*transitions)))
    assert_language(model, alphabet, re.compile(language).fullmatch, 4)
    assert note in notes


def jflap_8(kind, **parts):
    inner = "".join(f'<structure type="{name}">{part}</structure>' for name, part in parts.items())
    machine = f'<structure type="{kind}">{inner}</structure>'
    return f'<structure type="editor_panel">{machine}</structure>'


def test_jflap_8(sibyl):
    p, q = (f"<name>q{n}</name><id>{n}</id>" for n in (0, 1))
    parts = {
        "input_alph": "<symbol>go</symbol>",
        "transition_set": "".join(f"<fsa_trans><input>go</input><from>{a}</from><to>{b}</to>"
                                  "</fsa_trans>" for a, b in ((p, q), (q, p))),
        "state_set": f"<state>{p}</state><state>{q}</state>",
        "start_state": f"<state>{q}</state>",
    }
    dfa = jflap_8("fsa", **parts, final_states=f"<state>{p}</state>")
    assert_language(converted(sibyl, saved(sibyl, "x.jflap", dfa))[0], ["go"],
                    lambda word: len(word) % 4 == 2)
    outputs = "".join(f"<output_func><input>go</input><output>{said}</output><state>{at}</state>"
                      "</output_func>" for at, said in ((p, "x"), (q, "y")))
    mealy = saved(sibyl, "x.jflap", jflap_8("mealy_machine", **parts, output_set=outputs))
    assert answer(converted(sibyl, mealy)[0], ["go"] * 3) == ["y", "x", "y"]
    moore = saved(sibyl, "x.jflap", jflap_8("moore_machine", **parts, output_set=outputs))
    assert converted(sibyl, moore)[0]["outputs"] == ["y", "x"]


def test_jflap_8_splits_words_by_its_alphabet(sibyl):
    p, q = (f"<name>q{n}</name><id>{n}</id>" for n in (0, 1))
    alphabet = "".join(f"<symbol>{symbol}</symbol>" for symbol in ("i", "if", "a+b"))
    saved(sibyl, "x.jflap", jflap_8(
        "fsa", input_alph=alphabet, start_state=f"<state>{p}</state>",
        final_states=f"<state>{q}</state>", transition_set="".join(
            f"<fsa_trans><input>{word}</input><from>{p}</from><to>{to}</to></fsa_trans>"
            for word, to in (("ifi", p), ("a+b", q)))))
    saved(sibyl, "y.jflap", jflap_8("regex", input_alph=alphabet, exp="<exp>(ifi)*a+b</exp>"))
    assert sibyl.run("equal", "x.jflap", "y.jflap").stdout == "equal\n"
    assert sibyl.json("inspect", "x.jflap")["alphabet"] == ["a+b", "i", "if"]


@pytest.mark.parametrize("text", [
    "<structure><type>re</type><expression>(a+!)b*.</expression></structure>",
    jflap_8("regex", exp="<exp>(a+λ)b*.</exp>"),
])
def test_jflap_expressions_write_union_as_plus(sibyl, text):
    model, _ = converted(sibyl, saved(sibyl, "x.jff", text))
    assert_language(model, "ab.", re.compile(r"a?b*\.").fullmatch, 4)


@pytest.mark.parametrize("text, message", [
    (jflap(kind="pda"), "a pushdown automaton"),
    (jflap(kind="moore"), "state `1` of this Moore machine has no output"),
    (jflap((0, "[z-a]", 1)), "line 4: the label `[z-a]` is no plain range"),
    (jflap_8("grammar"), "a grammar"),
    (jflap((0, "a", 1), first=""), "no state is marked as initial"),
    (jflap((0, "a", 7)), "line 4: this transition's <to> is `7`"),
    (jflap((0, "a+b*", 1)), "line 4: the label `a+b*` is a regular expression"),
    (jflap((0, "Σ", 1)), "line 4: the label `Σ` could mean any symbol"),
    (jflap((0, "a", 1), kind="mealy"), "line 4: this Mealy transition has no output"),
    (jflap((0, "", 1, "<transout/>"), (1, "a", 1, "<transout/>"), kind="mealy"), "on no input"),
    (jflap((0, "a", 1))[:-5], "line 5: this is not well-formed XML"),
    ("<html/>", "starts with <structure>"),
])
def test_jflap_refusals(sibyl, text, message):
    assert message in sibyl.refusal("inspect", saved(sibyl, "x.jff", text))


@pytest.mark.parametrize("expression, alphabet, language, note", [
    ("(a | b)* abb", "ab", "(a|b)*abb", ""),
    ("^(?:é|ε)ß{2}$", "éß", "é?ßß", ""),
    (r"\(\ \*[]-]", "( *]-", r"\( \*[]-]", ""),
    ("(a+b)*", "ab", "(a+b)*", "for a union, write `|`"),
    ("a.*b", "ab", "a.*b", "over the 2 symbols"),
    ("Σ∗·a∘b⁺(a∪Λ)", "ab", ".*ab+a?", "over the 2 symbols"),
    (r"\Σ\·[∗]", "Σ·∗", "Σ·∗", ""),
])
def test_regular_expressions(sibyl, expression, alphabet, language, note):
    model, notes = converted(sibyl, "regex:" + expression)
    assert_language(model, alphabet, re.compile(language).fullmatch, 4)
    assert note in notes


@pytest.mark.parametrize("expression, message", [
    ("é(a", "column 2: this `(` is not closed"),
    ("a)", "column 2: this `)` closes nothing"),
    ("*a", "column 1: `*` has nothing to repeat"),
    ("[ab", "not closed"),
    ("a{3,2}", "with n at most m"),
    (r"(a)\1", r"`\1` is not known"),
    ("a+?", "optional or lazy"),
    ("a*∩b*", "column 3: `∩` is not known"),
    ("a²", "`²` is not known"),
    ("ε", "no alphabet"),
    ("((a{1000}){1000}){1000}", "limit of 8000000 states and arcs"),
    ("(a|b)*a(a|b){30}", "limit of 1000000 states"),
    ("((()|()){5000}[ab])*a[ab]{18}", "limit of 200000000 steps"),
])
def test_regular_expression_refusals(sibyl, expression, message):
    assert message in sibyl.refusal("inspect", "regex:" + expression)


def test_nesting_needs_no_stack(sibyl):
    assert sibyl.json("inspect", "regex:" + "(" * 50000 + "a" + ")" * 50000)["size"] == 3
    assert sibyl.json("inspect", "formula:" + "!(" * 40000 + "a" + ")" * 40000)["size"] == 3


def test_bars_around_an_input_make_no_list(sibyl):
    path = saved(sibyl, "bars.dot", 'digraph { s0 -> s0 [label="|on(x)| / |up(1);down(2)|"] }')
    model, _ = converted(sibyl, path)
    assert (model["alphabet"], model["outputs"]) == (["|on(x)|"], [["|up(1);down(2)|"]])
