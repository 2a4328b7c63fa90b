"""Learners in other processes."""
import json
import shutil
import signal
import subprocess
import sys

import pytest

from support.programs import read_log, wait_until
from support.sweeps import PYTHON_STARTER, STARTERS, is_running, program, write_suite

ENDS_IN_A = {"kind": "dfa", "alphabet": ["a", "b"], "initial": 0, "accepting": [1],
             "transitions": [[1, 0], [1, 0]]}
NOTHING = {**ENDS_IN_A, "accepting": []}
ASKED_BA = {"type": "membership", "word": ["b", "a"], "answer": True}
AWKWARD = {**ENDS_IN_A, "alphabet": ["\"]", "é\\"], "transitions": [[1, 0], [2, 0], [0, 2]]}


def learning(command, *options, source="regex:(a|b)*a"):
    return "learn", "--local", source, "--program", command, *options


def starter(language, folder):
    if language == "c":
        subprocess.run(["cc", "-Wall", "-Werror", STARTERS / "learner.c", "-o", folder / "learner",
                        "-ljansson"], check=True)
        return "./learner"
    if language == "java":
        if not shutil.which("javac"):
            pytest.skip("there is no Java compiler")
        subprocess.run(["javac", "-d", folder, STARTERS / "Learner.java"], check=True)
        return "java Learner"
    return PYTHON_STARTER


@pytest.mark.parametrize("language", ["python", "java", "c"])
def test_starter_learns_dfas_with_and_without_equivalence_queries(sibyl, language):
    command = starter(language, sibyl.folder)
    (sibyl.folder / "awkward.json").write_text(json.dumps(AWKWARD))
    for source, size in ("dfa:n=20,k=3", 20), ("awkward.json", 3), ("regex:ε|ab", 4):
        result = sibyl.json(*learning(command, source=source))
        assert (result["exact"], result["size"]) == (True, size)
    for budget in 150, 3000:  # spent while it learns, and while its model is tested
        done = sibyl.run(*learning(command, "--no-equivalence", "--budget", budget, "--json",
                                   source="dfa:n=20,k=3"))
        assert done.stderr == "" and json.loads(done.stdout)["membership"] <= budget
    assert json.loads(done.stdout)["accuracy"] == 1


@pytest.mark.parametrize("name, source", [("learner.py", "mealy:n=15,k=3,outputs=3"),
                                          ("learner.py", "moore:n=15,k=3,outputs=3"),
                                          ("obdd.py", "obdd:n=15,m=20")])
def test_starters_learn_the_other_kinds(sibyl, name, source):
    result = sibyl.json(*learning(f"{sys.executable} {STARTERS / name}", source=source))
    assert (result["exact"], result["size"]) == (True, 15)


def test_the_conversation_is_the_documented_one(sibyl):
    command = program(sibyl, f"""
        assert {{"kind": "dfa", "alphabet": ["a", "b"], "budget": None,
                 "equivalence": True}}.items() <= task.items()
        assert say(membership=[["a"], ["a", "b"], [], ["a"]]) == {{
            "answers": [True, False, False, True]}}
        assert say(membership=[]) == {{"answers": []}}
        for _ in range(2):
            assert say(equivalence={NOTHING}) == {{"counterexample": ["a"], "answer": True}}
        assert say(equivalence={ENDS_IN_A}) == {{"counterexample": None}}
        print(json.dumps({{"final": {ENDS_IN_A}}}), end="")""")
    result = sibyl.json(*learning(command, "--counterexamples", "shortest"))
    assert (result["membership"], result["equivalence"], result["exact"]) == (3, 3, True)


def test_a_continued_query_goes_on_with_no_reset(sibyl):
    (sibyl.folder / "m.json").write_text(json.dumps(
        {"kind": "mealy", "alphabet": ["a"], "initial": 0, "transitions": [[1], [2], [0]],
         "outputs": [["x"], ["y"], ["z\""]]}))
    command = program(sibyl, """
        assert say(membership=[["a"], {"continue": ["a"]}]) == {"answers": [["x"], ["y"]]}
        assert say(membership=[{"continue": ["a", "a"]}]) == {"answers": [["z\\"", "x"]]}
        print(json.dumps({"final": json.load(open("m.json"))}))""")
    result = sibyl.json(*learning(command, source="m.json"))
    counts = [result[key] for key in ("membership", "resets", "symbols", "equivalence")]
    assert counts == [1, 1, 4, 0]


def test_a_spent_budget_is_told_and_the_last_model_counts(sibyl):
    command = program(sibyl, f"""
        assert (task["budget"], task["equivalence"]) == (2, False)
        assert say(membership=[["a"], ["b"], []]) == {{"answers": [True, False], "spent": True}}
        print(json.dumps({{"final": {ENDS_IN_A}}}))""")
    result = sibyl.json(*learning(command, "--budget", 2, "--no-equivalence"))
    assert (result["ending"], result["membership"], result["accuracy"]) == ("budget", 2, 1)


def test_a_wrong_final_model_is_not_exact(sibyl):
    command = program(sibyl, f"""
        say(equivalence={ENDS_IN_A})
        print(json.dumps({{"final": {NOTHING}}}))""")
    assert sibyl.json(*learning(command))["exact"] is False


def test_a_program_may_send_batches_before_it_reads_the_answers(sibyl):
    command = program(sibyl, f"""
        for _ in range(4):
            print(json.dumps({{"membership": [["a"]] * 20000}}), flush=True)
        assert [json.loads(input())["answers"] for _ in range(4)] == [[True] * 20000] * 4
        print("\\r\\n" + json.dumps({{"final": {ENDS_IN_A}}}), end="\\r\\n")""")
    assert sibyl.json(*learning(command))["exact"]


@pytest.mark.parametrize("body, message", [
    ("sys.exit(3)", "crashed: it exited with status 3"),
    ("os.kill(os.getpid(), 9)", "crashed: it was killed by signal 9"),
    ("sys.exit()", "exited before it had sent a final"),
    ("print('hello \\x1b[2J')", "line 2 from the program is not valid JSON: `hello ?[2J`"),
    ("say(member=[])", "unknown key `member`"),
    ("say(membership=[['a'], ['c']])", "line 2 from the program: word 2: "),
    ("say(membership=[[], ['a', 1]])", "word 2: the symbol at position 2 must be a string"),
    ("say(membership=[{'continue': ['a'], 'x': 1}])", "word 1: a continued query has no key but"),
    ("say(membership=[], final=1)", "an object with one key"),
    ("say(membership='ab')", "must be an array of words"),
    (f"say(equivalence={ {**NOTHING, 'transitions': [[0], [0, 1]]}})", "state 0"),
    (f"while True: say(equivalence={NOTHING})", "makes no progress"),
    ("while True: os.write(1, b'x' * 2**20)", "a line of over 256 MiB"),
])
def test_a_faulty_program_is_told_which_fault_and_keeps_its_log(sibyl, body, message):
    command = program(sibyl, f"say(membership=[['b', 'a']])\n{body}")
    assert message in sibyl.refusal(*learning(command, "--log", "q.jsonl"))
    assert read_log(sibyl.folder / "q.jsonl")[0] == ASKED_BA


@pytest.mark.parametrize("body, message", [
    ("sleep 100", "seems to hang"),
    ("""printf '{"membership": []}'; read answers""", "end each message with a newline")])
def test_a_program_that_hangs_is_told_so_and_keeps_its_log(sibyl, body, message):
    """It is a shell, since Python could spend the time-out in starting."""
    command = """read task; echo '{"membership": [["b", "a"]]}'; read answers; """ + body
    assert message in sibyl.refusal(*learning(command, "--log", "q.jsonl", "--program-timeout", 2))
    assert read_log(sibyl.folder / "q.jsonl")[0] == ASKED_BA


def test_a_missing_program_is_named(sibyl):
    assert "cannot find or run the program `./absent`" in sibyl.refusal(*learning("./absent"))


@pytest.mark.parametrize("in_a_sweep", [False, True])
def test_a_silent_program_gets_a_hint_and_is_left_to_think(sibyl, in_a_sweep):
    command = program(sibyl, f"""
        while not os.path.exists("go"):
            time.sleep(0.05)
        say(equivalence={ENDS_IN_A})""")
    suite = write_suite(sibyl, targets=["regex:(a|b)*a"], algorithms=[{"program": command}])
    run = sibyl.spawn(*(["bench", suite, "--out", "out"] if in_a_sweep else learning(command)),
                      "--json")
    hint = run.stderr.readline()
    (sibyl.folder / "go").touch()
    result, later = run.communicate()
    assert "flush" in hint and "flush" not in later
    assert json.loads(result)["right" if in_a_sweep else "correct"]


def test_an_interrupt_ends_the_program_and_what_it_started(sibyl):
    run = sibyl.spawn(*learning("sleep 100 & echo $! > pid.new; mv pid.new pid; wait"))
    wait_until((sibyl.folder / "pid").exists, "the program")
    run.send_signal(signal.SIGINT)
    assert "interrupted" in run.communicate()[1]
    wait_until(lambda: not is_running(int((sibyl.folder / "pid").read_text())), "its end")


def test_a_program_costs_the_same_through_a_server(server):
    server.organiser.run("target", "add", "t", "dfa:n=15,k=3,seed=4",
                         "--counterexamples", "shortest")
    team = server.team("ada")
    remote = team.json("learn", "t", "--program", PYTHON_STARTER)
    local = team.json(*learning(PYTHON_STARTER, "--counterexamples", "shortest",
                                source="dfa:n=15,k=3,seed=4"))
    status = team.json("status", "t")
    assert remote["exact"]
    for key in "membership", "symbols", "equivalence":
        assert remote[key] == local[key] == status[key]


def test_a_starter_plays_a_zulu_round(server):
    server.organiser.run("convert", "dfa:n=8,k=3,seed=1", "fixed.json")
    (server.folder / "contest.json").write_text(json.dumps({
        "name": "cup", "phases": [{"name": "now", "end": "2999-01-01T00:00:00Z"}],
        "categories": [{"name": "zulu", "source": "fixed.json", "budget": 2000}]}))
    server.organiser.run("contest", "load", "contest.json")
    played, = server.team("ada").json("compete", "--program", PYTHON_STARTER)
    assert played["score"] > 90 and played["equivalence"] == 0 and played["membership"] <= 2000


@pytest.mark.parametrize("key, accepting, equivalence, state", [
    ("equivalence", [0], 1, "solved"), ("equivalence", [], 1, "submitted"),
    ("final", [0], 0, "submitted")])
def test_a_model_offered_after_the_budget_is_judged(server, key, accepting, equivalence, state):
    server.organiser.run("target", "add", "t", "regex:a*", "--budget", 1)
    team = server.team("ada")
    command = program(team, f"""
        assert say(membership=[[], ["a"]])["spent"]
        print(json.dumps({{"{key}": {{"kind": "dfa", "alphabet": ["a"], "initial": 0,
                                    "accepting": {accepting}, "transitions": [[0]]}}}}))
    """)
    assert team.json("learn", "t", "--program", command)["equivalence"] == equivalence
    assert team.json("status", "t")["state"] == state


def test_long_tests_do_not_ruin_a_learner_that_keeps_every_suffix(sibyl):
    for seed in range(1, 21):
        assert sibyl.json("learn", "--local", f"dfa:n=20,k=3,seed={seed}", "--no-equivalence",
                          "--budget", 4000, "--program", PYTHON_STARTER)["correct"], seed


def test_a_program_that_never_asks_gets_no_verdict(sibyl):
    done = sibyl.run(*learning("exit 3"), status=1)
    assert done.stdout == "" and "status 3" in done.stderr
