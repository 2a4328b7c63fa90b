"""`sibyl log`."""
import json

import pytest

from support.programs import read_log


def write_log(sibyl, name, *answers, tail=""):
    lines = [{"type": "membership", "word": list(word), "answer": answer}
             for word, answer in answers]
    (sibyl.folder / name).write_text("".join(json.dumps(line) + "\n" for line in lines) + tail)
    return name


@pytest.mark.parametrize("family", ["dfa:n=20,k=3", "mealy:n=9,k=3,outputs=3",
                                    "moore:n=9,k=3,outputs=3", "obdd:n=20,m=30"])
def test_a_log_adds_up_to_its_run_and_fits_its_target_alone(sibyl, family):
    run = sibyl.json("learn", "--local", f"{family},seed=1", "--log", "q.jsonl")
    summary = sibyl.json("log", "q.jsonl")
    for key in "membership", "symbols", "equivalence":
        assert summary[key] == run[key]
    assert (summary["solved"], summary["contradictions"]) == (True, 0)
    check = sibyl.json("log", "q.jsonl", "--check", f"{family},seed=1")
    assert (check["checked"], check["wrong"]) == (len(read_log(sibyl.folder / "q.jsonl")) - 1, 0)
    assert sibyl.json("log", "q.jsonl", "--check", f"{family},seed=2", status=1)["wrong"]


@pytest.mark.parametrize("second, contradictions", [
    (("a", ["x", "y"]), 0), (("", ["y"]), 1), (("ab", ["x", "y", "x"]), 1)])
def test_a_moore_answer_tells_of_every_prefix(sibyl, second, contradictions):
    log = write_log(sibyl, "q", ("ab", ["x", "y", "z"]), second)
    assert sibyl.json("log", log, status=None)["contradictions"] == contradictions


def test_a_check_names_the_line_and_both_answers(sibyl):
    log = write_log(sibyl, "q", ("a", True), ("", True), ("b", False))
    assert sibyl.json("log", log, "--check", "regex:(a|b)*a", status=1)["mismatches"] == [
        {"line": 2, "word": [], "logged": True, "model": False}]
    assert "q, line 3" in sibyl.refusal("log", log, "--check", "regex:a*")


def test_a_log_with_no_answer_passes_no_check(sibyl):
    assert "no answer" in sibyl.refusal("log", write_log(sibyl, "q"), "--check", "regex:a*")


def test_a_log_saved_as_utf_16_is_named_as_that(sibyl):
    log = sibyl.folder / write_log(sibyl, "q", ("a", True))
    log.write_text(log.read_text(), encoding="utf-16")
    assert "save it as UTF-8" in sibyl.refusal("log", log)


def test_two_runs_are_compared_word_by_word(sibyl):
    first = write_log(sibyl, "a", ("a", True), ("b", False), ("ab", True), ("a", False))
    second = write_log(sibyl, "b", ("a", True), ("ab", False), ("ba", True), ("bb", True))
    compared = sibyl.json("log", first, second)
    assert compared.pop("first")["contradictions"] == 1
    assert compared.pop("second")["distinct"] == 4
    assert compared == {"identical": False, "first_difference": 2, "shared": 2, "only_first": 1,
                        "only_second": 2, "conflicts": 1}
    assert sibyl.json("log", first, first)["identical"]


def test_other_lines_and_a_torn_end_are_passed_over(sibyl):
    log = write_log(sibyl, "q", ("ab", True), tail='\r\n{"type": "note"}\r\n{"type": "membe')
    summary = sibyl.json("log", log)
    assert (summary["membership"], summary["symbols"], summary["cut_short"]) == (1, 2, True)
    assert summary["other_lines"] == 1


@pytest.mark.parametrize("line, message", [
    ("nonsense", "not JSON"), ('{"kind": "dfa"}', "no query log"),
    ('{"type": "membership", "word": [1], "answer": true}', "`word`"),
    ('{"type": "equivalence", "size": "4", "counterexample": null}', "`size`"),
    ('{"type": "membership", "word": ["a"], "answer": []}', "one output for each"),
    ('{"type": "membership", "word": ["a"], "answer": true, "prefixes": "1"}', "`prefixes`"),
    ('{"type": "membership", "word": []}', "`answer`")])
def test_a_bad_line_is_named(sibyl, line, message):
    said = sibyl.refusal("log", write_log(sibyl, "q", ("a", True), tail=line + "\n"))
    assert "q, line 2" in said and message in said


def entry(word, answer, kind="membership", **more):
    key = "counterexample" if kind == "equivalence" else "word"
    return json.dumps({"type": kind, key: list(word), "answer": answer, **more}) + "\n"


@pytest.mark.parametrize("first, second, disagree", [
    (entry("ab", ["x", "y"]), entry("ac", ["z", "y"]), 1),
    (entry("ab", ["x", "y"]), entry("ac", ["x", "z"]), 0),
    (entry("abc", ["x", "y", "x"]), entry("ab", ["z", "z"]), 1),
    (entry("a", ["x"]), entry("ab", ["y", "y"], "continuation"), 1),
    (entry("a", True), entry("a", False, "equivalence", size=1), 1),
    (entry("a", True), entry("ab", False), 0),
    (entry("ab", True, prefixes="001"), entry("ac", True, prefixes="011"), 1),
    (entry("ab", True, prefixes="001"), entry("ac", False, prefixes="000"), 0),
    (entry("ab", True, prefixes="001"), entry("", True), 1),
])
def test_every_answer_that_a_line_gives_can_be_contradicted(sibyl, first, second, disagree):
    both = write_log(sibyl, "both", tail=first + second)
    assert sibyl.json("log", both)["contradictions"] == disagree
    apart = write_log(sibyl, "a", tail=first), write_log(sibyl, "b", tail=second)
    assert sibyl.json("log", *apart)["conflicts"] == disagree


def test_a_check_covers_prefix_labels(sibyl):
    log = write_log(sibyl, "q", tail=entry("aa", True, prefixes="101"))
    assert sibyl.json("log", log, "--check", "regex:(aa)*")["wrong"] == 0
    assert sibyl.json("log", log, "--check", "regex:a*", status=1)["mismatches"] == [
        {"line": 1, "word": ["a", "a"], "logged": "101", "model": "111"}]
