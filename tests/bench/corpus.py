"""Reads every corpus target, hosts it, and learns it over loopback with `auto`.

Arguments, if any, keep only the files whose names hold one of them."""
import sys
import tempfile
import time

from support.corpus import corpus_rows, learn_hosted
from support.programs import Server


def main():
    parts = sys.argv[1:] or [""]
    rows = [row for row in corpus_rows() if any(part in row["file"] for part in parts)]
    if not rows:
        print("skipped: no corpus files")
        return
    print("| file | output | inputs | size | read s | algorithm | membership | equivalence | "
          "round trips | learn s |\n|---|---|--:|--:|--:|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        team = server.team("learners")
        for number, row in enumerate(rows):
            start = time.monotonic()
            team.run("inspect", *row["source"])
            read = time.monotonic() - start
            run = learn_hosted(server, team, row, f"target-{number}")
            print(f"| {row['file']} | {row['output']} | {row['inputs']} | {run['size']:,} | "
                  f"{read:.2f} | {run['algorithm']} | {run['membership']:,} | "
                  f"{run['equivalence']:,} | {run['round_trips']:,} | {run['seconds']:.2f} |",
                  flush=True)
    print(f"all {len(rows)} targets were learned exactly")


if __name__ == "__main__":
    main()
