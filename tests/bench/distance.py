"""The final of the Zulu example, a sweep and single runs, over loopback and over a slow link.

The link is a loopback proxy that holds each reply for 40 ms. Each time is of one whole command,
with the default learner and jobs unless the row says otherwise. Both links meet the same targets.
"""
import json
import statistics
import tempfile
import time

from support.contests import load
from support.measure import print_table
from support.programs import ROOT, Server
from support.proxy import Proxy

DELAY = 0.04


def zulu_final():
    """The targets are shared, so that each link meets the same ones."""
    file = json.loads((ROOT / "docs" / "examples" / "zulu.json").read_text())
    return {"name": "zulu", "phases": [{"name": "final"}],
            "categories": [{**file["categories"][1], "shared": True}]}


def timed(server, name, delay, *arguments):
    team = server.team(name)
    with Proxy(server.address, delay=delay) as proxy:
        player = team.using(SIBYL_SERVER=proxy.address) if delay else team
        started = time.perf_counter()
        return player.json(*arguments), f"{time.perf_counter() - started:.1f}"


def finals(server):
    load(server, zulu_final())
    for name, delay in ("near", 0), ("far", DELAY):
        rows, seconds = timed(server, name, delay, "compete")
        yield [f"{1000 * delay:.0f} ms", len(rows), f"{sum(row['membership'] for row in rows):,}",
               f"{statistics.mean(row['score'] for row in rows):.1f}", seconds]


def sweeps(server):
    server.organiser.run("target", "add", "t", "dfa:n=30,k=3,seed=1")
    suite = {"targets": "server:t", "algorithms": "auto", "seeds": 16}
    (server.folder / "suite.json").write_text(json.dumps(suite))
    for name, options in ("default", []), ("one", ["--jobs", 1]):
        yield [name, timed(server, name, DELAY, "bench", "suite.json", "--out", name, *options)[1]]


def single_runs(server):
    for name, source, options in [
            ("obdd", "obdd:n=100,m=1000,seed=2001", []),
            ("probed", "obdd:n=100,m=1000,seed=2001", ["--no-equivalence"]),
            ("mealy", "mealy:n=100,k=5,outputs=3,seed=2001", [])]:
        server.organiser.run("target", "add", name, source, *options)
        run, seconds = timed(server, name, DELAY, "learn", name)
        yield [" ".join([source, *options]), run["algorithm"],
               *(f"{run[key]:,}" for key in ["membership", "equivalence", "round_trips"]), seconds]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running:
        print_table(["delay", "tasks", "queries", "mean score", "seconds"], finals(running))
        print_table(["jobs in a sweep of 16 runs at 40 ms", "seconds"], sweeps(running))
        print_table(["target", "learner", "membership", "equivalence", "round trips",
                     "seconds at 40 ms"], single_runs(running))
