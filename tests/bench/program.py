"""Queries a second through `--program`, from a Python program that does nothing but ask.

The target is local, and the words are distinct, so the cache answers none. The program times
itself, from its first query to its last answer.
"""
import itertools
import json
import resource
import sys
import tempfile
import time

from support.programs import Sibyl

CASES = [  # source, symbols a word, words a batch, words
    ("dfa:n=100,k=5", 12, 1000, 500000),
    ("dfa:n=100,k=5", 12, 1, 50000),
    ("mealy:n=100,k=5,outputs=3", 12, 1000, 300000),
    ("obdd:n=100,m=100", 100, 1000, 500000),
]


def ask(length, batch, total):
    """The program. Its words are distinct, so that the cache answers none."""
    task = json.loads(input())
    words = ((f"{number:0{length}b}" for number in itertools.count()) if task["kind"] == "obdd"
             else itertools.product(task["alphabet"], repeat=length))
    started = time.perf_counter()
    for _ in range(total // batch):
        print(json.dumps({"membership": list(itertools.islice(words, batch))}), flush=True)
        assert len(json.loads(input())["answers"]) == batch
    print(time.perf_counter() - started, time.process_time(), file=sys.stderr)
    print(json.dumps({"membership": [next(words)]}), flush=True)  # past the budget, so the run ends
    input()


def measure(sibyl, source, length, batch, total):
    command = f"{sys.executable} {__file__} {length} {batch} {total}"
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = sibyl.run("learn", "--local", source, "--budget", total, "--program", command, "--json")
    both = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    assert json.loads(done.stdout)["membership"] == total
    clock, own = map(float, done.stderr.splitlines()[-1].split())
    print(f"{source:27} batches of {batch:<5} {total / clock:9,.0f} a second; processor a query: "
          f"Sibyl {(both - own) / total * 1e6:.2f} us, Python {own / total * 1e6:.2f} us")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            measure(Sibyl(folder), *case)
    print("mark: 200,000 a second, with batches")


if __name__ == "__main__":
    ask(*map(int, sys.argv[1:])) if sys.argv[1:] else main()
