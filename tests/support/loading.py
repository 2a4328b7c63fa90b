"""Putting a server under load, for the benchmarks."""
import contextlib
import json
import os
import subprocess
import tempfile

from support.hosting import enrol
from support.programs import BUILD, Server

TOOLS = BUILD / "tests" / "bench"
ENDLESS = 10 ** 15


@contextlib.contextmanager
def loaded_server(*arguments, teams=1):
    """A server with the 1,000-state targets `free` and `rationed`, and tokens in `tokens`."""
    with tempfile.TemporaryDirectory(dir=BUILD) as folder, \
            Server(folder, "data", *arguments) as server:
        if "fingerprint" in server.info:
            server.organiser = server.organiser.using(SIBYL_FINGERPRINT=server.info["fingerprint"])
        server.organiser.run("target", "add", "free", "dfa:n=1000,k=2")
        server.organiser.run("target", "add", "rationed", "dfa:n=1000,k=2", "--budget", ENDLESS)
        server.tokens = [enrol(server, f"team {number}") for number in range(teams)]
        yield server


def start_load(port, tokens=(), target="free", connections=1, words=1, requests=ENDLESS, seconds=2,
               fingerprint="-"):
    arguments = [port, target, connections, words, requests, seconds, fingerprint, *tokens]
    return subprocess.Popen([TOOLS / "load", *map(str, arguments)], stdout=subprocess.PIPE)


def finish_load(process):
    printed, _ = process.communicate()
    assert process.returncode == 0
    return json.loads(printed)


def port_of(server):
    return server.address.rsplit(":", 1)[1]


def cpu_seconds(process):
    with open(f"/proc/{process.pid}/stat") as stat:
        return sum(map(int, stat.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def load(server, tokens=None, **options):
    """What tests/bench/load.c prints, and the server's `cpu` seconds for each request."""
    before = cpu_seconds(server.process)
    result = finish_load(start_load(port_of(server), tokens or server.tokens,
                                    fingerprint=server.info.get("fingerprint", "-"), **options))
    return {**result, "cpu": (cpu_seconds(server.process) - before) / result["requests"]}
