"""Sibyl beside AALpy, each learning a real server through the same adapter in docs/examples.

Cost is resets plus inputs, up to the first hypothesis that equals a model learned beforehand with
long tests. Neither tool is charged for the tests that follow it. AALPY_PATH finds AALpy.

Each figure is a mean over seeds 1 to 10. Single runs vary widely, so ten say little. Sibyl's is an
upper bound: its cost at the first budget tried with which its model was right. AALpy runs L*, KV
and L#, each with random walks and with random Wp, at their defaults but never giving up.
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

from support.package import PACKAGE
from support.programs import ROOT, Sibyl

EXAMPLES = {
    "redis": ("redis_transactions.py", "MULTI,EXEC,DISCARD,WATCH,UNWATCH,SET,TYPO,OTHER_SET"),
    "mqtt": ("mqtt_sessions.py", "connect,resume,disconnect,subscribe,unsubscribe,publish,retain"),
}
LONG_TESTS = 1_000_000  # more than AALpy ever needs, so that it never gives up first


class Race:
    def __init__(self, folder, example):
        script, inputs = EXAMPLES[example]
        self.sibyl = Sibyl(folder, PYTHONPATH=str(PACKAGE))
        self.command = [sys.executable, str(ROOT / "docs" / "examples" / script)]
        self.inputs = sorted(inputs.split(","))  # as in a saved model

    def learn(self, out, *options):
        """Sibyl's result, and its own processor time, without the adapter's or the server's."""
        (self.sibyl.folder / "answers").unlink(missing_ok=True)
        with self.sibyl.spawn("learn", "--system", shlex.join(self.command), "--reset", "RESET",
                              "--alphabet", ",".join(self.inputs), "--answers", "answers",
                              "--out", out, "--json", *options, stderr=None) as run:
            result = json.loads(run.stdout.read())
            os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
            return result, int(Path(f"/proc/{run.pid}/schedstat").read_text().split()[0]) / 1e9

    def is_right(self, model):
        return self.sibyl.run("equal", model, "reference.json", status=None).returncode == 0

    def sibyl_cost(self, seed):
        """A local twin of the system tells where the run gets right, and the real one runs so far.
        The two runs may differ a little, so the budget grows until the real model is right."""
        budget = self.sibyl.json("learn", "--local", "reference.json", "--until-correct",
                                 "--no-equivalence", "--seed", seed)["cost"]
        for _ in range(100):
            result, _ = self.learn("model.json", "--seed", seed, "--cost-budget", budget)
            if self.is_right("model.json"):
                return result["cost"]
            budget += budget // 20
        sys.exit("Sibyl did not reach the reference model")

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


def rivals():
    import aalpy
    from aalpy.learning_algs import run_Lsharp
    from aalpy.oracles.WpMethodEqOracle import RandomWpMethodEqOracle
    testers = {
        "random walks": lambda *given: aalpy.RandomWalkEqOracle(*given, num_steps=LONG_TESTS),
        "random Wp": lambda *given: RandomWpMethodEqOracle(*given, num_tests=LONG_TESTS)}
    learners = {"L*": aalpy.run_Lstar, "KV": aalpy.run_KV, "L#": run_Lsharp}
    return {f"AALpy {name}, {tests}": (learner, tester)
            for name, learner in learners.items() for tests, tester in testers.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--example", choices=EXAMPLES, default="redis")
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    if "AALPY_PATH" not in os.environ:
        return print("skipped: set AALPY_PATH")
    sys.path.append(os.environ["AALPY_PATH"])
    seeds = range(1, options.seeds + 1)
    with tempfile.TemporaryDirectory() as folder:
        race = Race(folder, options.example)
        whole, seconds = race.learn("reference.json", "--seed", 0)
        print(f"{options.example}: {whole['size']} states. A whole run costs {whole['cost']:,}, "
              f"at {seconds / whole['cost'] * 1e6:.1f} µs of Sibyl's processor time a step.")
        print(f"{'':28}{'mean cost':>10}{'Sibyl / it':>12}   each seed")
        ours = [race.sibyl_cost(seed) for seed in seeds]
        print(f"{'Sibyl':28}{statistics.mean(ours):10,.0f}{'':12}   {ours}", flush=True)
        for name, rival in rivals().items():
            costs = [race.aalpy_cost(*rival, seed) for seed in seeds]
            ratio = sum(ours) / sum(costs)
            print(f"{name:28}{statistics.mean(costs):10,.0f}{ratio:12.2f}   {costs}", flush=True)


if __name__ == "__main__":
    main()
