"""The Zulu example's grid, one target a cell: its budgets, and what the organiser waits for.

Each team spends every budget on random words and submits a guess."""
import json
import random
import statistics
import tempfile
import time
from collections import defaultdict

from support.contests import connect, load, submit_labels
from support.measure import measured, print_table
from support.programs import ROOT, Server
from support.raw import pb, words


def zulu_grid():
    file = json.loads((ROOT / "docs" / "examples" / "zulu.json").read_text())
    category = {**file["categories"][1], "targets": 1}
    return {"name": "zulu", "phases": [{"name": "final"}], "categories": [category]}


def timed(action, *arguments, **options):
    started = time.perf_counter()
    return action(*arguments, **options), time.perf_counter() - started


def play(raw, batches, budgets, openings):
    for task in raw.call("tasks"):
        opened, seconds = timed(raw.open, task["name"])
        openings.append(seconds)
        budgets[task["size_bound"], task["inputs"]].append(opened.status.task.rules.budget.most)
        while raw.membership(batches[task["inputs"]]).count:
            pass
        submit_labels(raw, [1] * len(raw.request(test=pb.Empty()).lengths))


def run(teams, batches, budgets):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        load(server, zulu_grid())
        openings = []
        for team in range(teams):
            with connect(server, server.team(f"team{team}")) as raw:
                play(raw, batches, budgets, openings)
        with connect(server, server.organiser) as raw:
            views = [timed(raw.call, view)[1] for view in ("standings", "progress")]
        server.organiser.run("contest", "close")
        archive = measured(server.organiser, "contest", "archive", "archive")
        audit = measured(server.organiser, "audit", "archive")
        size = (server.folder / "archive" / "record").stat().st_size
    return [teams, f"{audit['membership']:,}", f"{1000 * statistics.median(openings):.0f} ms",
            *(f"{1000 * seconds:.1f} ms" for seconds in views), f"{size / 1e6:.0f} MB",
            f"{archive['wall']:.1f} s", f"{audit['wall']:.1f} s"]


if __name__ == "__main__":
    chance = random.Random(1)
    grid = zulu_grid()["categories"][0]["grid"]
    asked = {k: words([chance.choices(range(k), k=12) for _ in range(5000)]) for k in grid["k"]}
    found = defaultdict(list)
    print_table(["teams", "queries", "median opening", "standings", "progress", "record",
                 "archive", "audit"], (run(teams, asked, found) for teams in (6, 60)))
    print_table(["states", *(f"k={k}" for k in grid["k"])],
                ([n, *(f"{statistics.median_low(found[n, k]):,}" for k in grid["k"])]
                 for n in grid["n"]))
