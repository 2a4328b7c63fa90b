"""`sibyl.serve`, and the examples that put it before real servers."""
import json
import shlex
import shutil
import sys

import pytest

from support.manual import example
from support.models import answer, saved
from support.package import PACKAGE
from support.programs import ROOT, wait_until
from support.sweeps import working_in

COUNTER = """
import os, sibyl
class Counter:
    def reset(self):
        self.count = 0
        return True
    def step(self, amount):
        print("chatter", flush=True)
        os.write(1, b"more chatter")
        self.count = (self.count + amount) % 3
        return self.count == 0
class Sul:
    counter = None
    def pre(self):
        assert not self.counter
        self.counter = Counter()
        self.counter.reset()
    def step(self, amount):
        return self.counter.step(amount or 0)
    def post(self):
        self.counter = None
"""


@pytest.fixture
def user(sibyl):
    return sibyl.using(PYTHONPATH=str(PACKAGE), PYTHONDONTWRITEBYTECODE="1")


def learn(user, script, *options):
    user.run("learn", "--system", shlex.join([sys.executable, str(script)]), "--reset", "RESET",
             *options, "--out", "model.json")
    return json.loads((user.folder / "model.json").read_text())


@pytest.mark.parametrize("system", ["Counter", "Sul"])
@pytest.mark.parametrize("kind, expected", [
    ("mealy", ["False", "True"]), ("moore", ["True", "False", "True"]), ("dfa", True)])
def test_an_object_is_served(user, system, kind, expected):
    script = saved(user, "c.py", f"{COUNTER}sibyl.serve({system}(), [1, 2], kind={kind!r})")
    model = learn(user, script, "--kind", kind, "--alphabet", "1,2", "--effort", 0.02)
    assert len(model["transitions"]) == 3 and answer(model, "12") == expected


def test_the_manual_s_object_is_served(user):
    script = saved(user, "door.py", example("real-servers.md", "class Door"))
    model = learn(user, script, "--alphabet", "lock,unlock,push", "--effort", 0.02)
    assert answer(model, ["push", "lock", "push"]) == ["opens", "click", "stuck"]


@pytest.mark.parametrize("script, server, states, facts", [
    ("redis_transactions.py", "redis-server", 7, {
        "WATCH MULTI SET EXEC": "results",
        "WATCH MULTI OTHER_SET EXEC": "nil",
        "WATCH OTHER_SET UNWATCH MULTI EXEC": "results",
        "MULTI TYPO EXEC": "EXECABORT",
        "MULTI DISCARD EXEC": "ERR"}),
    ("mqtt_sessions.py", "mosquitto", 16, {
        "resume subscribe disconnect publish resume": "CONNACK(session)+PUBLISH",
        "connect subscribe disconnect publish resume": "CONNACK",
        "connect subscribe unsubscribe publish": "nothing",
        "retain connect subscribe": "SUBACK+RETAINED"})], ids=["redis", "mosquitto"])
def test_a_real_server_is_learned_and_stopped(user, script, server, states, facts):
    assert shutil.which(server) or shutil.which(server, path="/usr/sbin"), f"install {server}"
    scratch = user.folder / "scratch"
    scratch.mkdir()
    inputs = sorted({name for word in facts for name in word.split()})
    model = learn(user.using(TMPDIR=str(scratch)), ROOT / "docs" / "examples" / script,
                  "--alphabet", ",".join(inputs), "--cost-budget", 15000, "--jobs", 2)
    assert {word: answer(model, word.split())[-1] for word in facts} == facts
    assert len(model["transitions"]) == states
    wait_until(lambda: not working_in(scratch), "the servers to end")
    assert not list(scratch.iterdir())
