"""Stock AALpy and LearnLib, against the real server. AALPY_PATH or LEARNLIB_CLASSPATH finds each.

The local runs use none of Sibyl: each tool asks its own copy of the target.
"""
import importlib
import json
import os
import random
import shutil
import subprocess
import sys

import pytest

from support.learnlib import CLASSPATH, LearnLib
from support.manual import example, run_shell
from support.models import answer, converted, saved
from support.package import package
from support.programs import ROOT

sys.path += filter(None, [os.environ.get("AALPY_PATH")])

SOURCES = {"dfa": "dfa:n=40,k=3,seed=2", "mealy": "mealy:n=25,k=3,outputs=2,seed=2",
           "moore": "moore:n=40,k=3,outputs=3,seed=2"}
SHORTEST = ["--counterexamples", "shortest"]
each_kind = pytest.mark.parametrize("kind", SOURCES)


def host(server, kind, *rules):
    server.organiser.run("target", "add", "t", SOURCES[kind], *rules)
    return converted(server.organiser, SOURCES[kind])[0]


@pytest.fixture
def aalpy():
    return pytest.importorskip("aalpy")


def run_remotely(server, learn):
    """`learn` is given the alphabet, the SUL and the oracle. Gives the server's record."""
    adapter = importlib.import_module("sibyl.aalpy")
    with package.connect(server.address, server.token) as client:
        attempt = client.open("t")
        oracle = adapter.RemoteOracle(attempt)
        learn(oracle.alphabet, adapter.RemoteSUL(attempt), oracle)
        return attempt.progress()


def local_teacher(aalpy, model):
    """AALpy's SUL and oracle for a model. They keep the words and count the hypotheses."""
    class Target(aalpy.base.SUL):
        asked = []

        def pre(self):
            self.asked.append(())

        def step(self, letter):
            self.asked[-1] += () if letter is None else (letter,)
            found = answer(model, self.asked[-1])
            return found if model["kind"] == "dfa" else found[-1]

        def post(self):
            pass

    class Shortest(aalpy.base.Oracle):
        rounds = 0

        def find_cex(self, hypothesis):
            self.rounds += 1
            queue, seen = [((), model["initial"], hypothesis.initial_state)], set()
            for word, state, guess in queue:
                if model["kind"] == "dfa" and guess.is_accepting != (state in model["accepting"]):
                    return word
                outputs = model.get("outputs")
                if model["kind"] == "moore" and guess.output != outputs[state]:
                    return word
                for i, symbol in enumerate(model["alphabet"]):
                    if model["kind"] == "mealy" and guess.output_fun[symbol] != outputs[state][i]:
                        return (*word, symbol)
                    pair = model["transitions"][state][i], guess.transitions[symbol]
                    if pair not in seen:
                        seen.add(pair)
                        queue.append(((*word, symbol), *pair))

    return Target(), Shortest(model["alphabet"], None)


@pytest.mark.parametrize("kind, rules", [("dfa", []), ("dfa", ["--prefix-labels"]), ("mealy", []),
                                         ("moore", [])])
def test_aalpys_kv_counts_the_same_through_the_server(aalpy, server, kind, rules):
    model = host(server, kind, *SHORTEST, *rules)
    target, oracle = local_teacher(aalpy, model)
    aalpy.run_KV(model["alphabet"], target, oracle, kind, print_level=0)
    paid = target.asked
    if kind == "dfa" and not rules:
        paid = {word[:end] for word in paid for end in range(len(word) + 1)}
    remote = run_remotely(server, lambda *teacher: aalpy.run_KV(*teacher, kind, print_level=0))
    assert (remote.state, remote.membership, remote.symbols, remote.equivalence) == (
        "solved", len(paid), sum(map(len, paid)), oracle.rounds)


@pytest.mark.parametrize("learner", ["run_KV", "run_Lstar", "run_Lsharp"])
@pytest.mark.parametrize("kind, rules", [
    ("dfa", []), ("dfa", ["--prefix-labels"]), ("mealy", ["--counterexamples", "long"]),
    ("moore", ["--counterexamples", "long"])])
def test_aalpys_learners_are_exact(aalpy, server, learner, kind, rules):
    host(server, kind, *rules)
    learn = getattr(aalpy.learning_algs, learner)
    assert run_remotely(server, lambda *each: learn(*each, kind, print_level=0)).state == "solved"


@each_kind
def test_aalpys_own_tester_steps_through_the_target(aalpy, server, kind):
    model = host(server, kind, "--no-equivalence")

    def learn(alphabet, target, _):
        tester = aalpy.RandomWMethodEqOracle(alphabet, target, walks_per_state=30, walk_len=8)
        learned = aalpy.run_KV(alphabet, target, tester, kind, print_level=0)
        assert local_teacher(aalpy, model)[1].find_cex(learned) is None

    random.seed(1)
    assert run_remotely(server, learn).equivalence == 0


def test_the_pages_aalpy_example_runs(aalpy, server):
    server.organiser.run("target", "add", "maze", SOURCES["mealy"])
    script = example("adapters.md", "sibyl.Program").replace(
        "sibyl.Program()", "sibyl.connect().open('maze')")
    subprocess.run([sys.executable, "-c", script], check=True,
                   env={**server.organiser.env, "PYTHONPATH": os.pathsep.join(sys.path)})
    assert server.organiser.json("status", "maze")["state"] == "solved"


@each_kind
@pytest.mark.parametrize("rules, ending", [([], "exact"), (["--budget", 200], "budget")])
def test_the_pages_aalpy_program_runs(aalpy, sibyl, kind, rules, ending):
    command = f"{sys.executable} " + saved(sibyl, "kv.py", example("adapters.md", "sibyl.Program"))
    result = sibyl.using(PYTHONPATH=os.pathsep.join(sys.path)).json(
        "learn", "--local", SOURCES[kind], *rules, "--program", command)
    assert result["ending"] == ending and result["size"] > 1


def test_aalpy_reads_a_moore_machines_dot(aalpy, sibyl):
    model = converted(sibyl, SOURCES["moore"])[0]
    sibyl.run("convert", SOURCES["moore"], "m.dot")
    read = aalpy.load_automaton_from_file(sibyl.folder / "m.dot", "moore")
    model["outputs"] = list(map(int, model["outputs"]))  # as AALpy takes digits
    assert local_teacher(aalpy, model)[1].find_cex(read) is None


@pytest.fixture(scope="module")
def learnlib(tmp_path_factory):
    if not CLASSPATH:
        pytest.skip("LEARNLIB_CLASSPATH is not set")
    folder = tmp_path_factory.mktemp("classes")
    (folder / "Mine.java").write_text(example("adapters.md", "class Mine"))
    return LearnLib(folder, folder / "Mine.java", *ROOT.glob("tests/support/*.java"))


@pytest.mark.parametrize("kind", ["dfa", "mealy"])  # it has no KV for Moore machines
def test_learnlibs_kv_counts_the_same_through_the_server(learnlib, server, kind):
    model = host(server, kind, *SHORTEST)
    local = subprocess.check_output([*learnlib.java, "sibyl.LocalKv"], text=True,
                                    input=json.dumps(model))
    team = server.team("ada")
    result = team.json("learn", "t", "--no-cache", "--program",
                       learnlib.program("sibyl.Stock", "kv"))
    status = team.json("status", "t")
    assert result["exact"]
    assert [status[key] for key in ("membership", "symbols", "equivalence")] == json.loads(local)


def test_learnlib_reads_a_moore_machines_dot(learnlib, sibyl):
    model, word = converted(sibyl, SOURCES["moore"])[0], random.Random(1).choices("abc", k=500)
    sibyl.run("convert", SOURCES["moore"], "m.dot")
    said = subprocess.check_output([*learnlib.java, "MooreDot", sibyl.folder / "m.dot", *word])
    assert said.decode().split() == answer(model, word)


def test_the_pages_learnlib_commands_run(learnlib, sibyl):
    shutil.copytree(ROOT / "client/bindings/java", sibyl.folder / "client/bindings/java")
    run_shell(sibyl, example("adapters.md", "javac"))


@pytest.mark.parametrize("name", ["ttt", "observation-pack", "rivest-schapire", "lstar"])
@each_kind
def test_learnlibs_other_learners_are_exact(learnlib, sibyl, kind, name):
    assert sibyl.json("learn", "--local", SOURCES[kind], "--program",
                      learnlib.program("sibyl.Stock", name))["exact"]


@pytest.mark.parametrize("name", ["adt", "lsharp"])
def test_adaptive_learners_keep_odd_names(learnlib, sibyl, name):
    names = ['a"b', "c\\d", "é,]", "😀 :"]
    model = {"kind": "mealy", "alphabet": names, "initial": 0,
             "transitions": [[1, 0, 0, 0], [0, 2, 1, 1], [2, 2, 0, 1]],
             "outputs": [names, names, names[::-1]]}
    result = sibyl.json("learn", "--local", saved(sibyl, "odd.json", json.dumps(model)),
                        "--program", learnlib.program("sibyl.Stock", name))
    assert result["exact"] and result["size"] == 3


@pytest.mark.parametrize("budget, least_size", [(0, 1), (400, 10)])
def test_the_pages_learnlib_example_ends_well_on_a_spent_budget(learnlib, sibyl, budget,
                                                                least_size):
    result = sibyl.json("learn", "--local", SOURCES["dfa"], "--no-equivalence", "--budget", budget,
                        "--program", learnlib.program("Mine"))
    assert result["membership"] == budget and least_size <= result["size"] < 40
