"""`sibyl grade`: marks, feedback, hand-ins as they come, and the ready assignments."""
import ctypes
import gzip
import io
import json
import signal
import tarfile

import pytest

from support.homework import STARTER, read_marks, read_runs, solution, write_files, zipped
from support.manual import example
from support.programs import wait_until

pytestmark = pytest.mark.usefixtures("sandbox")

CHECK = {"name": "small", "target": "dfa:n=6,k=2", "points": 2, "runs": 1, "time_limit": 200}
NEVER_ACCEPTS = """import json
alphabet = json.loads(input())["alphabet"]
print(json.dumps({"final": {"kind": "dfa", "alphabet": alphabet, "initial": 0, "accepting": [],
                            "transitions": [[0] * len(alphabet)]}}))
"""
PACKER = STARTER.replace("\n\ndef hypothesis(",
                         "ask([tuple(alphabet * 3000)])\n\n\ndef hypothesis(")


def assign(sibyl, *checks, **keys):
    assignment = {"run": "python3 learner.py", "checks": checks or [CHECK], **keys}
    (sibyl.folder / "a.json").write_text(json.dumps(assignment))


def grade(sibyl, files, *options, as_zip=False):
    """Each student's points."""
    if not (sibyl.folder / "a.json").exists():
        assign(sibyl)
    write_files(sibyl.folder, {"in.zip": zipped(files)} if as_zip else
                {f"in/{name}": contents for name, contents in files.items()})
    sibyl.run("grade", "a.json", "in.zip" if as_zip else "in", "--out", "out", *options)
    return {row["student"]: float(row["points"]) for row in read_marks(sibyl.folder / "out")}


def feedback(sibyl, student):
    return (sibyl.folder / f"out/feedback/{student}.txt").read_text()


def accepting(length):
    """A DFA of the words that are at least so long; at None, of none."""
    last = length or 0
    return json.dumps({"kind": "dfa", "alphabet": ["a"], "initial": 0,
                       "accepting": [] if length is None else [last],
                       "transitions": [[min(state + 1, last)] for state in range(last + 1)]})


def test_points_are_shared_among_runs_and_feedback_names_a_wrong_word(sibyl):
    write_files(sibyl.folder, {f"t{i}.json": accepting(n) for i, n in enumerate([None, 3, 4])})
    assign(sibyl, {**CHECK, "target": "t?.json"})
    assert grade(sibyl, {
        "ada/learner.py": STARTER, "bob/learner.py": NEVER_ACCEPTS,
        "cy/learner.py": STARTER + "print('Done!')",
        "dee/learner.py": "import sys\nprint('\\033[2J\\xff', file=sys.stderr)\n1 / 0",
    }) == {"ada": 2, "bob": 0.67, "cy": 2, "dee": 0}
    told = feedback(sibyl, "bob")
    assert "small: 0.67 of 2 points; 1 of 3 runs right" in told
    assert "Your last hypothesis rejects the word `aaa`, but the target accepts it." in told
    assert "It has 1 state, and the target has 4." in told
    assert "your program" in told and "lstar" in told
    assert "ZeroDivisionError" in feedback(sibyl, "dee") and "\033" not in feedback(sibyl, "dee")
    assert [(row["out of"], row["small"], bool(row["problem"]))
            for row in read_marks(sibyl.folder / "out")][1::2] == [("2", "0.67", False),
                                                                   ("2", "0", True)]


def proposing(*models, then=""):
    """A program that proposes each model in turn, and reads the verdicts."""
    lines = [f"""input()\nprint('{{"equivalence": {model}}}', flush=True)""" for model in models]
    return "\n".join([*lines, "input()", then])


def test_the_last_hypothesis_is_explained_however_the_run_ends(sibyl):
    write_files(sibyl.folder, {"t.json": accepting(3)})
    assign(sibyl, {**CHECK, "target": "t.json", "credit": "score", "time_limit": 200})
    models = accepting(None), accepting(2)
    marks = grade(sibyl, {f"{name}/learner.py": program for name, program in {
        "exits": proposing(*models), "crashes": proposing(*models, then="1 / 0"),
        "babbles": proposing(*models, then="print('Done!')"),
        "concludes": proposing(then=f"""print('{{"final": {models[1]}}}')"""),
        "idles": proposing(),
    }.items()}, "--seed", 1)
    assert 0 < marks.pop("exits") == marks.pop("concludes") < 2 and not any(marks.values())
    for name in "exits", "crashes", "babbles", "concludes":
        assert "hypothesis accepts the word `aa`, but the target rejects" in feedback(sibyl, name)
    assert "Run 1 ended with a wrong hypothesis." in feedback(sibyl, "exits")
    assert "exited before it had proposed a hypothesis" in feedback(sibyl, "idles")
    assert "last hypothesis" not in feedback(sibyl, "idles")


def test_the_last_hypothesis_outlives_a_run_that_is_killed(sibyl):
    write_files(sibyl.folder, {"t.json": accepting(3)})
    assign(sibyl, {**CHECK, "target": "t.json", "time_limit": 200, "memory_limit": 200})
    hog = "import os, time\nfor _ in range(2): os.fork()\nx = b'x' * (80 << 20)\ntime.sleep(200)"
    grade(sibyl, {"ada/learner.py": proposing(accepting(None), accepting(0), then=hog)})
    assert "over the memory limit" in feedback(sibyl, "ada")
    assert "accepts the empty word, but the target rejects it." in feedback(sibyl, "ada")


@pytest.mark.parametrize("target, model, told", [
    ({"kind": "obdd", "variables": 2, "root": 2, "nodes": [[0, 0, 1]]},
     {"root": 3, "nodes": [[1, 0, 1], [0, 0, 2]]},
     "gives 0 on the assignment `10`, but the target gives 1."),
    ({"kind": "mealy", "alphabet": ["a"], "initial": 0, "transitions": [[1], [1]],
      "outputs": [["x"], ["y"]]}, {"outputs": [["x"], ["x"]]},
     "gives x x on the word `aa`, but the target gives x y."),
])
def test_feedback_has_the_words_of_each_kind(sibyl, target, model, told):
    write_files(sibyl.folder, {"t.json": json.dumps(target)})
    assign(sibyl, {**CHECK, "target": "t.json"})
    grade(sibyl, {"ada/learner.py": proposing(json.dumps({**target, **model}))})
    assert told in feedback(sibyl, "ada")


def test_a_check_that_the_textbook_cannot_pass_is_noted(sibyl):
    assign(sibyl, {**CHECK, "target": "dfa:n=20,k=3", "budget": 5, "runs": 2})
    write_files(sibyl.folder, {"in/ada/learner.py": "input()\n" + """
print('{"membership": [[], ["a"], ["b"], ["c"], ["a", "a"], ["a", "b"]]}', flush=True)
input()"""})
    done = sibyl.run("grade", "a.json", "in", "--out", "out", "--seed", 1)
    assert "even lstar was right in none of its 2 runs" in done.stderr
    assert "It had proposed no hypothesis." in feedback(sibyl, "ada")


def test_a_budget_counts_membership_queries(sibyl):
    check = {**CHECK, "target": "dfa:n=20,k=3"}
    assign(sibyl, {**check, "budget": 20}, {**check, "name": "roomy", "points": 3, "budget": 50000})
    assert grade(sibyl, {"ada/learner.py": STARTER}) == {"ada": 3}
    assert "spent its budget, after 20 membership" in feedback(sibyl, "ada")


def test_a_budget_counts_cost_where_questions_can_be_packed_into_one_query(sibyl):
    check = {**CHECK, "target": "mealy:n=5,k=2,outputs=3", "budget": 5000}
    assign(sibyl, check, {**check, "name": "by queries", "points": 3, "cost_budget": None})
    assert grade(sibyl, {"ada/learner.py": STARTER, "bob/learner.py": PACKER}, "--seed", 1) == {
        "ada": 5, "bob": 3}
    assert "spent its budget, after 0 membership" in feedback(sibyl, "bob")


def test_targets_are_fresh_the_same_for_all_and_kept_for_late_work(sibyl):
    assign(sibyl, {**CHECK, "target": "dfa:n=12,k=3", "runs": 2})
    grade(sibyl, {"ada/learner.py": STARTER, "bob/learner.py": NEVER_ACCEPTS})
    first = read_runs(sibyl.folder / "out")
    targets = {row["target_hash"] for row in first}
    assert (len(first), len(targets)) == (6, 2)
    assert not any(row["seed"] in feedback(sibyl, "bob") for row in first)
    assert grade(sibyl, {"bob/learner.py": STARTER, "cy/learner.py": STARTER}) == {
        "ada": 2, "bob": 2, "cy": 2}
    later = read_runs(sibyl.folder / "out")[len(first):]
    assert sorted(row["learner"].strip() for row in later) == ["bob", "bob", "cy", "cy"]
    assert {row["target_hash"] for row in later} == targets
    sibyl.run("grade", "a.json", "in", "--out", "other")
    assert not targets & {row["target_hash"] for row in read_runs(sibyl.folder / "other")}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("wrapper", ["", "CS101-Homework 1-77/"])
def test_moodle(sibyl, as_zip, wrapper):
    files = {
        "Ada Lovelace_11_assignsubmission_file_/learner.py": STARTER,
        "Ada Lovelace_11_assignsubmission_onlinetext_/onlinetext.html": "<p>Hello</p>",
        "Ada Lovelace_12_assignsubmission_file/learner.py": NEVER_ACCEPTS,
        "Zoë O'Neil_13_assignsubmission_file_/hw 1.ZIP": zipped({
            "hw 1/src/learner.py": STARTER, "hw 1/src/old/learner.py": NEVER_ACCEPTS,
            "__MACOSX/learner.py": "\0", "hw 1/report.pdf": "%PDF"}),
        "=1+1_14_assignsubmission_file_Learner (1).py": STARTER,
        "Ann_15_assignsubmission_file_Ada Lovelace_11_assignsubmission_file_learner.py": "",
        ".DS_Store": "\0",
    }
    grade(sibyl, {wrapper + name: text for name, text in files.items()}, as_zip=as_zip)
    assert [(row["student"], row["id"], row["site"], row["points"])
            for row in read_marks(sibyl.folder / "out")] == [
        ("'=1+1", "14", "moodle", "2"), ("Ada Lovelace", "11", "moodle", "2"),
        ("Ada Lovelace", "12", "moodle", "0"), ("Ann", "15", "moodle", "0"),
        ("Zoë O'Neil", "13", "moodle", "2")]
    assert "Learner (1).py was taken for it" in feedback(sibyl, "=1+1_14")


def test_canvas(sibyl):
    grade(sibyl, {
        "lovelaceada_101_9001_learner-2.py": "open('data.gz')\nimport my_table",
        "lovelaceada_101_9005_data.gz": gzip.compress(b"data"),
        "lovelaceada_101_9002_my_table-1.py": STARTER,
        "turingalan_LATE_102_9003_work.zip": zipped({"work\\learner.py": STARTER}),
        "hoppergrace_103_text.html": "<p>Sorry</p>",
        "104_9004_learner.py": STARTER,
        "2ndteam_105_9006_learner.py": STARTER,
        "2024_106_9007_learner.py": STARTER,
        "LATE_anon_7xKq2_9008_learner.py": STARTER,
        "anon_107_9009_learner.py": STARTER,
    }, as_zip=True)
    assert [(row["student"], row["id"], row["late"], row["points"])
            for row in read_marks(sibyl.folder / "out")] == [
        ("104", "104", "false", "2"), ("anon_7xKq2", "anon_7xKq2", "true", "2"),
        ("2024", "106", "false", "2"), ("2ndteam", "105", "false", "2"),
        ("anon", "107", "false", "2"), ("hoppergrace", "103", "false", "0"),
        ("lovelaceada", "101", "false", "2"), ("turingalan", "102", "true", "2")]


@pytest.mark.parametrize("names, students", [
    ("hw_1_123_ada", None), ("hw_1_123_ada hw_1_124_bob", None), ("hw_11_1_ada hw_12_2_bob", None),
    ("ada_1_123_hw bob_1_124_hw", None), ("ada_11_1_hw bob_12_1_hw", None),
    ("bob hw_1_123_ada", None), ("1_123_ada 1_124_bob", None),
    ("ada_11_91_hw bob_12_92_hw cy", "ada bob cy"), ("ada_LATE_11_91_hw cy", "ada cy"),
])
def test_archives_are_from_canvas_only_where_that_is_sure(sibyl, names, students):
    assign(sibyl)
    write_files(sibyl.folder, {f"in/{name}.zip": zipped({"learner.py": STARTER})
                               for name in names.split()})
    said = sibyl.run("grade", "a.json", "in", "--out", "out").stderr
    assert [row["student"] for row in read_marks(sibyl.folder / "out")] == (
        students or names).split()
    assert ("If they are from Canvas" in said) == (not students)


@pytest.mark.parametrize("files, students", [
    ({"ada/learner.py": STARTER, "ada/run_1_2_log.txt": ""}, ["ada"]),
    ({"ada/learner.py": STARTER, "ada/a/x": "", "ada/b/x": ""}, ["ada"]),
    ({"ada/src/learner.py": STARTER}, ["ada"]),
    ({"class/ada/learner.py": STARTER, "class/bob.zip": zipped({"learner.py": STARTER}),
      "__MACOSX/class/._ada": "", "class/notes.txt": ""}, ["ada", "bob"]),
])
def test_a_lone_folder_is_a_student_or_the_class(sibyl, files, students):
    assert grade(sibyl, files, as_zip=True) == dict.fromkeys(students, 2)


def test_bad_archives_cost_only_their_owners(sibyl):
    outside = sibyl.folder / "outside"
    with tarfile.open(fileobj=(linked := io.BytesIO()), mode="w:gz") as archive:
        link = tarfile.TarInfo("learner.py")
        link.type, link.linkname = tarfile.SYMTYPE, str(sibyl.folder / "model.py")
        archive.addfile(link)
    write_files(sibyl.folder, {"model.py": STARTER})
    deep = zipped({"learner.py": STARTER})
    for _ in range(3):
        deep = zipped({"inner.zip": deep})
    assert grade(sibyl, {
        "ada/learner.py": STARTER, "bob/../ada/learner.py": "", f"../../..{outside}": "",
        "bob/a.zip": zipped({f"../../..{outside}": "", str(outside): "", "x": "", "x/y": "",
                             "y" * 5000: "", "learner.py": STARTER}),
        "big/a.zip": zipped({"zeros": bytes(65 << 20)}), "deep/a.zip": deep,
        "many/a.zip": zipped({str(i): "" for i in range(1001)}),
        "full/a.zip": zipped({"learner.py": STARTER, **{f"d/{i}": "" for i in range(998)}}),
        "cut/a.zip": deep[:40], "link/a.tar.gz": linked.getvalue(),
    }, as_zip=True) == {"ada": 2, "bob": 2, "full": 2,
                        "big": 0, "deep": 0, "many": 0, "cut": 0, "link": 0}
    assert not outside.exists()
    for student, told in {"big": "over 64 MiB", "deep": "over 3 archives", "many": "1000 files",
                          "cut": "could not be read", "link": "it is a link"}.items():
        assert told in feedback(sibyl, student)


def obey_permissions():
    """Root keeps no right to read whatever it likes. For any other user this fails, harmlessly."""
    drop_capability, dac_override, dac_read_search = 24, 1, 2
    for capability in dac_override, dac_read_search:
        ctypes.CDLL(None).prctl(drop_capability, capability)


def test_what_cannot_be_read_costs_only_its_owner(sibyl):
    assign(sibyl)
    students = ["ada", "bob", "cy", "dee", "eve"]
    write_files(sibyl.folder / "in", {"ada/old/x": "", "dee/old/x": "", **{
        f"{student}/learner.py": STARTER for student in students}})
    modes = {"ada/old": 0, "bob": 0, "cy/learner.py": 0, "dee/old": 0o400}
    for name, mode in modes.items():
        (sibyl.folder / "in" / name).chmod(mode)
    marks = sibyl.json("grade", "a.json", "in", "--out", "out", preexec_fn=obey_permissions)
    for name in modes:
        (sibyl.folder / "in" / name).chmod(0o700)
    assert [mark["points"] for mark in marks] == [2, 0, 0, 2, 2]
    assert marks[1]["problem"] == marks[2]["problem"] == "it has no files that can be read"
    assert "ada/old/ could not be read" in feedback(sibyl, "ada")


@pytest.mark.parametrize("change, message", [
    ({"points": "2"}, "check 1: `points` takes a number, with no quotes"),
    ({"budgte": 5}, "budgte"),
    ({"name": "points"}, "choose another name"), ({"target": "dfa:n=0"}, "check 1"),
    ({"target": "server:maze"}, "cannot be a server's"), ({"runs": 0}, "`runs`"),
])
def test_a_faulty_assignment_is_refused(sibyl, change, message):
    assign(sibyl, {**CHECK, **change})
    assert message in sibyl.refusal("grade", "a.json", "in", "--out", "out")


def test_faulty_hand_ins_are_refused(sibyl):
    assign(sibyl)
    write_files(sibyl.folder, {"in/learner.py": STARTER, "in.zip": "<html>Sign in</html>"})
    for name, message in {"in": "holds no submissions", "in.zip": "format", "x": "No such"}.items():
        assert message in sibyl.refusal("grade", "a.json", name, "--out", "out")
    assert "outside" in sibyl.refusal("grade", "a.json", "in", "--out", "in/out", status=2)


def test_an_interrupt_writes_no_marks_and_marking_goes_on(sibyl):
    assign(sibyl)
    write_files(sibyl.folder, {"in/ada/learner.py": STARTER, "in/bob/learner.py": "while 1: pass"})
    rows = sibyl.folder / "out/runs/1-of-1.tsv"
    with sibyl.spawn("grade", "a.json", "in", "--out", "out") as marking:
        wait_until(lambda: marking.poll() or rows.exists() and "\tada " in rows.read_text(), "ada")
        assert "another sweep" in sibyl.refusal("grade", "a.json", "in", "--out", "out")
        marking.send_signal(signal.SIGINT)
    assert marking.returncode == 1 and not (sibyl.folder / "out/marks.csv").exists()
    assert grade(sibyl, {"bob/learner.py": STARTER}) == {"ada": 2, "bob": 2}


def test_finalists_start_in_their_own_ways_and_earn_their_scores(sibyl):
    assign(sibyl, {**CHECK, "name": "zulu", "target": "dfa:n=30,k=3", "points": 100, "runs": 2,
                   "equivalence": False, "budget": "baseline", "credit": "score"}, run="./run")
    start = "#!/bin/sh\ncp mine.py copy.py && exec python3 copy.py\n"
    marks = grade(sibyl, {"owls/run": start, "owls/mine.py": NEVER_ACCEPTS}, "--seed", 1)
    scores = [float(row["score"]) for row in read_runs(sibyl.folder / "out") if row["program"]]
    assert 0 < marks["owls"] == pytest.approx(50 * sum(scores), abs=0.01) and max(scores) < 1


def test_the_manuals_assignments_are_marked(sibyl):
    for text in example("homework.md", '"thrifty"'), example("homework.md", '"credit"'):
        write_files(sibyl.folder, {"a.json": text, "teacher.py": ""})
        assert grade(sibyl, {"ada/notes.txt": ""}) == {"ada": 0}


@pytest.mark.parametrize("name", ["lstar", "kv", "qlearn"])
def test_a_ready_assignment_can_be_solved_and_its_skeleton_earns_nothing(sibyl, name):
    sibyl.run("assignment", "new", name, "hw")
    assert "exists already" in sibyl.refusal("assignment", "new", name, "hw")
    assert "you need `sibyl`, on Linux" in (sibyl.folder / "hw/handout.md").read_text()
    path = sibyl.folder / "hw/assignment.json"
    assignment = json.loads(path.read_text())
    for check in assignment["checks"]:
        check.update(runs=2, time_limit=200)
    path.write_text(json.dumps(assignment))
    check = "assignment", "check", path, "hw", "--seed", 1
    unsolved = sibyl.json(*check)
    assert unsolved["points"] == 0 and "NotImplementedError" in unsolved["feedback"]
    write_files(sibyl.folder / "hw", solution(name))
    assert ": 10 of 10 points" in sibyl.run(*check).stdout.splitlines()[0]
