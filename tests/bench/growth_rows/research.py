"""Query logs, sweeps and their reports, and the commands that show a run."""
import random
import shlex

from growth_rows import shapes
from growth_rows.frame import SQUARE, Scene, Stage, command, get, post
from support.sweeps import PYTHON_STARTER


def logged(source):
    def prepare(stage):
        stage.source = source
        stage.run("learn", "--local", source, "--budget", stage.n, "--log", "run.jsonl")
    return prepare


LOG_ROWS = [command("log run.jsonl"), command("log run.jsonl --check {source}"),
            command("log run.jsonl run.jsonl")]


def suite(targets=lambda n: "dfa:n=10,k=2", algorithms=lambda n: ["kv", "lstar"],
          seeds=lambda n: 2, **rest):
    return lambda stage: stage.write("suite.json", {
        "targets": targets(stage.n), "algorithms": algorithms(stage.n), "seeds": seeds(stage.n),
        **rest})


def sweep(name, usual, prepare, needs=1):
    line = "bench suite.json --out out --jobs 1"
    return Scene(name, usual, [command(line, needs, name="sibyl bench"),
                               command(line, needs, name="sibyl bench (resumed)")], prepare, True)


def typed_words(alphabet, gap=""):
    def typed(stage):
        chance = random.Random(1)
        return shapes.lines(gap.join(chance.choices(alphabet, k=20)) for _ in range(stage.n))
    return typed


SCENES = [
    Scene("a DFA's log lines", 100_000, LOG_ROWS, logged("dfa:n=20000,k=10")),
    Scene("a Mealy machine's log lines", 10_000, LOG_ROWS[:2],
          logged("mealy:n=10000,k=10,outputs=3")),
    Scene("an OBDD's log lines", 3_000, LOG_ROWS[:2], logged("obdd:n=3000,m=1000")),
    sweep("a sweep's seeds", 1_000, suite(seeds=lambda n: n)),
    sweep("a sweep's scored seeds", 100, suite(seeds=lambda n: n, rules={"budget": 50})),
    sweep("a sweep's targets", 500, suite(targets=lambda n: [
        f"dfa:n=10,k=2,seed={seed}" for seed in range(n)])),
    sweep("a sweep's experiments", 200, lambda stage: suite(experiments=[
        {"title": f"e{number}"} for number in range(stage.n)])(stage)),
    # Every pair of learners is compared.
    sweep("a sweep's learners", 6, suite(seeds=lambda n: 30, algorithms=lambda n: [
        {"algorithm": "kv", "name": f"kv {i}"} for i in range(n)]), SQUARE),
    Scene("typed words", 2_000, [
        command("play --local dfa:n=100,k=2,seed=1", typed=typed_words("ab")),
        command("play --local dfa:n=2,k=50000,seed=1",
                typed=typed_words(["i00001", "i49999"], " "))]),
    Scene("a program's queries", 5_000, [
        command("learn --local dfa:n=2000,k=5 --budget {n} --program "
                + shlex.quote(PYTHON_STARTER), name="sibyl learn --program")]),
    Scene("explained states", 30, [
        command(f"learn --local {source} --explain {options}", len)
        for source, options in [("dfa:n={n},k=3", "--algorithm lstar"), ("dfa:n={n},k=3", "--json"),
                                ("obdd:n={n},m=30", "--json")]]),
    Scene("replayed states", 4, [
        post("/api/replay", SQUARE, algorithm="kv", source="dfa:n={n},k=2"),
        get("/api/replay.targets")], Stage.serve),
]
