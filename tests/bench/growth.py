"""What costs more as its input grows, at its usual size and at ten times that (docs/results.md).

Arguments are regular expressions that pick rows by "SCENE: ROW"; --short picks the main ones. Each
file of growth_rows lists its SCENES.

Some costs are known to grow. A call that lists every team or student holds up the server's loop.
Counting an OBDD's satisfying assignments takes its nodes times its longest path. Test words are
about as long as the target is deep. An attempt's counts stay in the server's memory for good.
"""
import importlib
import re
import sys
from pathlib import Path

from growth_rows.frame import FACTOR, measure
from support.measure import print_table

SPARE = 2  # times what the job needs: room for logarithms, caches and noise
NOISE_SECONDS = 0.005
LEAST_MEGABYTES = 3
LOOP_SECONDS = 0.01
SHORT = [r"^states: .*dfa:n=N,k=10$", r"^nodes: .*m=1000$", r"^nodes, ten",
         r"^a DFA's states: read", r"^a circuit's file: .*(blif chain|implications)",
         r"^a DFA's log lines: sibyl log run.jsonl$", r"^a sweep's (seeds|targets): sibyl bench$",
         r"^recorded queries: sibyl", r"^stored queries: (sibyl backup|sibyld \(a)",
         r"^a learned DFA's states: sibyl learn",
         r"^teams: (GET /api/(standings|board)$|sibyl (contest archive|audit))",
         r"^students: (GET /api/lab.view|POST /play/ask)"]


def all_scenes():
    paths = sorted((Path(__file__).parent / "growth_rows").glob("*.py"))
    modules = [importlib.import_module(f"growth_rows.{path.stem}") for path in paths]
    return [scene for module in modules for scene in getattr(module, "SCENES", [])]


def marks(row, usual, large, needed):
    most = SPARE * needed
    found = {"TIME": large.seconds > most * usual.seconds + NOISE_SECONDS,
             "MEMORY": large.megabytes > most * max(usual.megabytes, LEAST_MEGABYTES),
             "LOOP": row.is_one_request and large.loop > LOOP_SECONDS}
    return " ".join(mark for mark, earned in found.items() if earned)


def cells(scene, row, usual, large):
    def pair(field, scale=1000):
        values = [scale * getattr(cost, field) for cost in (usual, large)]
        return " → ".join(f"{each:,.{int(each < 10)}f}" for each in values) if any(values) else ""
    needed = large.work / usual.work
    return [scene.name, f"{scene.usual:,} → {FACTOR * scene.usual:,}", f"`{row.name}`",
            pair("client"), pair("server"), pair("loop"), pair("megabytes", 1),
            f"{large.seconds / usual.seconds:.1f}", f"{needed:.0f}",
            marks(row, usual, large, needed)]


def lines(scenes, wanted):
    for scene in scenes:
        if rows := [row for row in scene.rows if wanted.search(f"{scene.name}: {row.name}")]:
            usual, large = (measure(scene, rows, times * scene.usual) for times in (1, FACTOR))
            yield from (cells(scene, *each) for each in zip(rows, usual, large))


if __name__ == "__main__":
    scenes = all_scenes()
    patterns = SHORT if sys.argv[1:] == ["--short"] else sys.argv[1:]
    print_table(["what grows", "sizes", "row", "client ms", "server ms", "of it, loop", "MB",
                 "time ×", "job ×", "too much"], lines(scenes, re.compile("|".join(patterns))))
