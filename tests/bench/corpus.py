"""Reads every corpus target, hosts it, and learns it over loopback with `auto`.

Arguments, if any, keep only the targets whose FILE:OUTPUT holds one of them."""
import sys
import tempfile

from support.corpus import corpus_rows, learn_hosted
from support.measure import measured, print_table
from support.programs import Server

HEADING = ("file", "output", "inputs", "size", "read s", "algorithm", "membership", "equivalence",
           "round trips", "learn s")


def figures(server, rows):
    team = server.team("learners")
    for number, row in enumerate(rows):
        read = measured(team, "inspect", *row["source"])["wall"]
        run = learn_hosted(server, team, row, f"target-{number}", measured)
        counts = (f"{run[key]:,}" for key in ("membership", "equivalence", "round_trips"))
        yield (row["file"], row["output"], row["inputs"], f"{run['size']:,}", f"{read:.2f}",
               run["algorithm"], *counts, f"{run['seconds']:.2f}")


def main():
    parts = sys.argv[1:] or [""]
    rows = [row for row in corpus_rows()
            if any(part in f"{row['file']}:{row['output']}" for part in parts)]
    if not rows:
        print("skipped: no corpus files")
        return
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        print_table(HEADING, figures(server, rows))
    print(f"\nall {len(rows)} targets were learned exactly")


if __name__ == "__main__":
    main()
