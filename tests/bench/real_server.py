"""Sibyl beside AALpy, each learning a real server through the same adapter in docs/examples.

Cost is resets plus inputs, up to the first hypothesis that equals a model learned beforehand with
long tests. Neither tool is charged for the tests that follow it. AALPY_PATH finds AALpy.

Single runs vary widely, so there are 100 seeds. Sibyl pays for the whole of a test, while AALpy's
stop at their first mismatch. AALpy runs L*, KV and L#, each with random walks and with random Wp,
at their defaults but never giving up.
"""
import argparse
import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from support.measure import print_table
from support.package import PACKAGE
from support.programs import ROOT, Sibyl, read_log

EXAMPLES = {
    "redis": ("redis_transactions.py", "MULTI,EXEC,DISCARD,WATCH,UNWATCH,SET,TYPO,OTHER_SET"),
    "mqtt": ("mqtt_sessions.py", "connect,resume,disconnect,subscribe,unsubscribe,publish,retain"),
}
LONG_TESTS = 1_000_000  # more than AALpy ever needs, so that it never gives up first
LEARNERS = ("L#", "KV", "L*")
HEADING = ("learner", "median", "Sibyl / it", "mean", "Sibyl / it", "standard error")


class Race:
    def __init__(self, folder, example):
        script, inputs = EXAMPLES[example]
        self.sibyl = Sibyl(folder, PYTHONPATH=str(PACKAGE))
        self.command = [sys.executable, str(ROOT / "docs" / "examples" / script)]
        self.inputs = sorted(inputs.split(","))  # as in a saved model

    def learn(self, out, *options):
        """Sibyl's result, and its own processor time, without the adapter's or the server's."""
        for name in "answers", "live.jsonl":
            (self.sibyl.folder / name).unlink(missing_ok=True)
        with self.sibyl.spawn("learn", "--system", shlex.join(self.command), "--reset", "RESET",
                              "--alphabet", ",".join(self.inputs), "--answers", "answers",
                              "--log", "live.jsonl", "--out", out, "--json", *options,
                              stderr=None) as run:
            result = json.loads(run.stdout.read())
            os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
            return result, int(Path(f"/proc/{run.pid}/schedstat").read_text().split()[0]) / 1e9

    def is_right(self, model):
        return self.sibyl.run("equal", model, "reference.json", status=None).returncode == 0

    def sibyl_cost(self, seed):
        """Nobody tells a live run that it is right. A run on the saved model says where that is,
        and the live one goes so far. The two must ask and hear the very same."""
        local = self.sibyl.folder / "local.jsonl"
        local.unlink(missing_ok=True)
        cost = self.sibyl.json("learn", "--local", "reference.json", "--until-correct",
                               "--seed", seed, "--log", local)["cost"]
        result, _ = self.learn("model.json", "--seed", seed, "--cost-budget", cost)
        assert read_log(self.sibyl.folder / "live.jsonl") == read_log(local)
        assert self.is_right("model.json")
        return result["cost"]

    def aalpy_cost(self, learner, tester, seed):
        from aalpy.base import SUL
        from sibyl.aalpy import model_of
        task = argparse.Namespace(kind="mealy", alphabet=self.inputs)
        random.seed(seed)

        class Lines(SUL):
            cost = 0

            def pre(self):
                self.step("RESET")

            def post(self):
                pass

            def step(self, line):
                self.cost += 1
                print(line, file=adapter.stdin, flush=True)
                return adapter.stdout.readline().rstrip("\n")

        def find_cex(hypothesis):
            (self.sibyl.folder / "model.json").write_text(json.dumps(model_of(hypothesis, task)))
            return None if self.is_right("model.json") else search(hypothesis)

        with subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True, env=self.sibyl.env) as adapter:
            system = Lines()
            oracle = tester(self.inputs, system)
            search, oracle.find_cex = oracle.find_cex, find_cex
            learner(self.inputs, system, oracle, "mealy", print_level=0)
        assert self.is_right("model.json")
        return system.cost


def rivals(names):
    import aalpy
    from aalpy.learning_algs import run_Lsharp
    from aalpy.oracles.WpMethodEqOracle import RandomWpMethodEqOracle
    testers = {
        "random walks": lambda *given: aalpy.RandomWalkEqOracle(*given, num_steps=LONG_TESTS),
        "random Wp": lambda *given: RandomWpMethodEqOracle(*given, num_tests=LONG_TESTS)}
    learners = {"L*": aalpy.run_Lstar, "KV": aalpy.run_KV, "L#": run_Lsharp}
    return {f"AALpy {name}, {tests}": (learners[name], tester)
            for name in names for tests, tester in testers.items()}


def row(name, costs, ours):
    median, mean = statistics.median(costs), statistics.mean(costs)
    return (name, f"{median:,.0f}", f"{statistics.median(ours) / median:.2f}", f"{mean:,.0f}",
            f"{statistics.mean(ours) / mean:.2f}",
            f"{statistics.stdev(costs) / len(costs) ** 0.5:,.0f}")


def rows(race, options):
    seeds = range(1, options.seeds + 1)
    ours = [race.sibyl_cost(seed) for seed in seeds]
    yield row("Sibyl", ours, ours)
    for name, rival in rivals(options.learners).items():
        yield row(name, [race.aalpy_cost(*rival, seed) for seed in seeds], ours)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--example", choices=EXAMPLES, default="redis")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--learners", nargs="*", choices=LEARNERS, default=LEARNERS,
                        help="AALpy's")
    options = parser.parse_args()
    if "AALPY_PATH" not in os.environ:
        return print("skipped: set AALPY_PATH")
    sys.path.append(os.environ["AALPY_PATH"])
    with tempfile.TemporaryDirectory() as folder:
        race = Race(folder, options.example)
        whole, seconds = race.learn("reference.json", "--seed", 0)
        print(f"{options.example}: {whole['size']} states. A whole run costs {whole['cost']:,}, "
              f"at {seconds / whole['cost'] * 1e6:.1f} µs of Sibyl's processor time a step.")
        print_table(HEADING, rows(race, options))


if __name__ == "__main__":
    main()
