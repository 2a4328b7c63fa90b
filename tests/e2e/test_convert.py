"""Writing models, comparing them, and the catalogue."""
import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from support.models import assert_function, assert_language, converted, saved

AWKWARD = ["<C-v>", ":", '"', "\\", "é", "a,b", "a/b", "ε", "lambda", " a ", "a\nb", "&amp;", "\\n",
           "[a-z]", "a | b", "x:0.5", "]]>", "\\N", "#", "no\u00a0break"]
COUNT = len(AWKWARD)
ROWS = [[(state + symbol) % 2 for symbol in range(COUNT)] for state in range(2)]
MODELS = {
    "dfa": {"alphabet": AWKWARD, "initial": 0, "accepting": [1], "transitions": ROWS},
    "moore": {"alphabet": AWKWARD, "initial": 0, "transitions": ROWS, "outputs": AWKWARD[:2]},
    "mealy": {"alphabet": AWKWARD, "initial": 0, "transitions": ROWS,
              "outputs": [AWKWARD, ["", *AWKWARD[1:]]]},
    "obdd": {"variables": COUNT, "names": AWKWARD, "root": 2,
             "nodes": [[v, v + 3 if v + 1 < COUNT else 1, 0] for v in range(COUNT)]},
}


def awkward(sibyl, kind):
    return saved(sibyl, "awkward.json", json.dumps({"kind": kind, **MODELS[kind]}))


@pytest.mark.parametrize("kind, extension", [
    ("dfa", "dot"), ("dfa", "jff"), ("mealy", "gv"), ("mealy", "jff"), ("moore", "dot"),
    ("moore", "jff"), ("obdd", "dot")])
def test_awkward_names_read_back(sibyl, kind, extension):
    sibyl.run("convert", awkward(sibyl, kind), f"x.{extension}")
    assert converted(sibyl, f"x.{extension}") == converted(sibyl, "awkward.json")
    if extension != "jff":
        subprocess.run(["dot", "-Tcanon", f"x.{extension}"], cwd=sibyl.folder, check=True,
                       capture_output=True)


def test_blif_keeps_names_that_it_cannot_spell(sibyl):
    sibyl.run("convert", awkward(sibyl, "obdd"), "x.blif")
    assert converted(sibyl, "x.blif") == converted(sibyl, "awkward.json")


@pytest.mark.parametrize("source, extensions", [
    ("dfa:n=30,k=30", "json dot JFF"), ("regex:a∅", "json dot jff"), ("regex:a*", "dot jff"),
    ("mealy:n=20,k=3,outputs=4", "json dot jff"), ("obdd:n=100,m=5000", "json dot blif"),
    ("moore:n=20,k=3,outputs=4", "json dot jff"), ("obdd:n=60000,m=1000", "blif"),
    ("formula:a & !a", "dot blif"), ("formula:a | !a", "dot blif"), ("formula:f ^ n2", "dot blif"),
    ('formula:"a b" & !a_b', "dot blif"),
])
def test_every_written_format_reads_back_equal(sibyl, source, extensions):
    for extension in extensions.split():
        sibyl.run("convert", source, f"x.{extension}")
        done = sibyl.run("equal", source, f"x.{extension}")
        notes = done.stderr.count(f"x.{extension}:")
        warned_of_empty_language = "∅" in source and extension != "json"
        assert done.stdout == "equal\n" and notes == warned_of_empty_language


@pytest.mark.parametrize("kind", MODELS)
def test_pictures_show_names_as_text(sibyl, kind):
    sibyl.run("convert", awkward(sibyl, kind), "x.svg")
    shown = "".join(ElementTree.parse(sibyl.folder / "x.svg").getroot().itertext())
    assert "<C-v>" in shown and "&amp;" in shown
    sibyl.run("convert", "awkward.json", "x.png")
    assert (sibyl.folder / "x.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("text, cause", [
    (b'{"alphabet": ["a",\n]}', "line 2, column 1: JSON allows no comma after the last item"),
    (b'// mine\n{}', "JSON has no comments"), (b'{"kind": "\\u0000"}', "cannot hold \\u0000"),
    ("{}".encode("utf-16"), "save it as UTF-8"), ('["é"]'.encode("latin-1"), "save it as UTF-8")])
def test_slips_in_json_are_named(sibyl, text, cause):
    assert cause in sibyl.refusal("inspect", saved(sibyl, "x.json", text))


def test_what_cannot_be_written_is_refused(sibyl):
    assert ".json, .dot, .gv, .jff, .svg" in sibyl.refusal("convert", "regex:a", "x.blif", status=2)
    assert "limit of 100 for a picture" in sibyl.refusal("convert", "dfa:n=101,k=2", "x.svg")
    assert "limit of 2000" in sibyl.refusal("convert", "obdd:n=2001,m=100", "x.svg")
    assert "install" in sibyl.using(PATH="/nowhere").refusal("convert", "regex:a", "x.svg")
    assert not list(sibyl.folder.glob("x.*"))


SAMPLES = {
    "dot": 'digraph {\n__start0 -> é\né [shape=doublecircle]\né -> ü [label="ç\\\nà"]\n}\n',
    "jff": '<?xml version="1.0"?>\n<structure>\n<type>fa</type>\n<state id="0" name="é">\n'
           "<initial/><final/></state>\n<transition><from>0</from><to>0</to>\n<read>é</read>\n"
           "</transition></structure>\n",
    "blif": ".model é\n.inputs é \\\nü\n.outputs f\n.names é ü f\n10 1\n.end\n",
    "pla": ".i 2\n.o 1\n.ilb é ü\n10 1\n.e\n",
    "aag": "aag 3 2 0 1 1\n2\n4\n6\n6 2 5\ni0 é\ni1 ü\n",
    "bench": "INPUT(é)\nINPUT(ü)\nOUTPUT(f)\nf = NAND(é, ü)\n",
    "cnf": "c é\np cnf 2 1\n1 -2 0\n",
    "json": '{"kind": "dfa", "alphabet": ["é"], "initial": 0,\n"accepting": [0], '
            '"transitions": [[0]]}\n',
}


@pytest.mark.parametrize("extension", SAMPLES)
def test_the_way_a_file_was_saved_changes_nothing(sibyl, extension):
    text = SAMPLES[extension]
    clean = converted(sibyl, saved(sibyl, f"x.{extension}", text))[0]
    spaced = "\n" + re.sub(r"(?<!\\)\n", "\n\n", text)
    for name, variant in [
            (f"x.{extension}", text.replace("\n", "\r\n")), (f"x.{extension}", "\ufeff" + text),
            (f"x.{extension}", text.replace("\n", " \t\n")), (f"x.{extension}", spaced),
            (f"x.{extension}", text.replace("\n", "\r")), (f"x.{extension}", text.rstrip()),
            (f"ü x.{extension.upper()}", text), ("x", text)]:
        assert converted(sibyl, saved(sibyl, name, variant))[0] == clean, variant


@pytest.mark.parametrize("extension", ["dot", "blif", "pla", "aag", "bench", "cnf"])
def test_no_break_spaces_are_spaces(sibyl, extension):
    clean = saved(sibyl, f"x.{extension}", SAMPLES[extension])
    pasted = saved(sibyl, f"y.{extension}", SAMPLES[extension].replace(" ", "\u00a0"))
    assert converted(sibyl, pasted) == converted(sibyl, clean)


@pytest.mark.parametrize("a, b, word, answers", [
    ("regex:(a|b)*abb", "regex:(a|b)*bb", ["b", "b"], [False, True]),
    ("regex:a*", "regex:a+", [], [True, False]),
    ("regex:a*", "regex:a*b?", ["b"], [False, True]),
    ("formula:a & b", "formula:a & c", "101", [False, True]),
    ("formula:a", "formula:b", "01", [False, True]),
])
def test_equal_gives_a_shortest_difference(sibyl, a, b, word, answers):
    assert sibyl.json("equal", a, b, status=1) == {"equal": False, "word": word, "answers": answers}
    assert sibyl.run("equal", a, b, status=1).stdout.startswith("different on ")


def test_equal_shows_each_mealy_machine_s_own_outputs(sibyl):
    saved(sibyl, "a.dot", 'digraph { p -> q [label="a/x"]; q -> q [label="a/y"] }')
    saved(sibyl, "b.dot", 'digraph { p -> p [label="a/x"] }')
    assert sibyl.json("equal", "b.dot", "a.dot", status=1)["answers"] == [["x", "x"], ["x", "y"]]
    assert "different kinds" in sibyl.refusal("equal", "a.dot", "regex:a")


def test_equal_matches_circuits_with_other_names_by_position(sibyl):
    saved(sibyl, "a.pla", ".i 2\n.o 2\n.ilb p q\n.ob f g\n10 10\n01 01\n")
    saved(sibyl, "b.pla", ".i 2\n.o 2\n.ilb r s\n.ob h f\n10 10\n")
    assert "by position" in sibyl.run("equal", "a.pla", "b.pla", "--output", "#0").stderr
    sibyl.run("equal", "a.pla", "b.pla", "--output", "f", status=1)
    sibyl.run("equal", "a.pla", "b.pla", "--output", "f", "--output-b", "h")
    sibyl.run("equal", "a.pla", "formula:q & !p", "--output", "g")
    sibyl.run("equal", "a.pla", "formula:y & !x", "--output", "g", "--by-position")


def has_odd_ones_then_odd_zeros(word):
    return any(len(ones) % 2 and len(zeros) % 2 for ones, zeros in re.findall("(1+)(0+)", word))


@pytest.mark.parametrize("name, accepts", [
    ("tomita-1", lambda w: "0" not in w),
    ("tomita-2", lambda w: w == "10" * (len(w) // 2)),
    ("tomita-3", lambda w: not has_odd_ones_then_odd_zeros(w)),
    ("tomita-4", lambda w: "000" not in w),
    ("tomita-5", lambda w: w.count("0") % 2 == w.count("1") % 2 == 0),
    ("tomita-6", lambda w: (w.count("0") - w.count("1")) % 3 == 0),
    ("tomita-7", lambda w: w.count("10") <= 1),
    ("parity", lambda w: w.count("1") % 2),
])
def test_catalogue_languages(sibyl, name, accepts):
    assert_language(converted(sibyl, f"catalogue:{name}")[0], "01", accepts, 9)


def number(bits):
    return int("".join(map(str, bits)), 2)


@pytest.mark.parametrize("name, variables, function", [
    ("parity-8", 8, lambda *x: sum(x) % 2),
    ("carry", 8, lambda *x: number(x[::2]) + number(x[1::2]) > 15),
    ("multiplexer", 6, lambda *x: x[2 + number(x[:2])]),
    ("comparator-good", 12, lambda *x: x[::2] == x[1::2]),
    ("comparator-bad", 12, lambda *x: x[:6] == x[6:]),
])
def test_catalogue_functions(sibyl, name, variables, function):
    assert_function(converted(sibyl, f"catalogue:{name}")[0], function, variables)


def test_the_catalogue_lists_itself(sibyl):
    sizes = {row["source"]: row["size"] for row in sibyl.json("catalogue")}
    assert sizes["catalogue:vending"] == 3
    assert (sizes["catalogue:comparator-good"], sizes["catalogue:comparator-bad"]) == (20, 191)
    sibyl.run("equal", "catalogue:comparator-good", "catalogue:comparator-bad")
    assert "`sibyl catalogue`" in sibyl.refusal("inspect", "catalogue:nothing")


@pytest.mark.parametrize("command", [
    ["convert", "f.blif", "./f.blif"], ["convert", "f.blif", "link.blif"],
    ["minimize", "f.blif", "formula:a", "--out", "f.blif"],
    ["minimize", "formula:a", "f.blif", "--out", "f.blif"]])
def test_a_source_is_not_written_over(sibyl, command):
    text = ".model f\n.inputs a b\n.outputs y\n# a remark\n.names a b y\n11 1\n.end\n"
    (sibyl.folder / "f.blif").write_text(text)
    (sibyl.folder / "link.blif").symlink_to("f.blif")
    assert "write over its own source" in sibyl.refusal(*command, status=2)
    assert (sibyl.folder / "f.blif").read_text() == text
