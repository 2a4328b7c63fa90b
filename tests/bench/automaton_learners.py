"""The query counts in docs/automaton-learners.md. Arguments pick tables: dfa, mealy, shapes.

LearnLib 0.18.0's counts were measured on the same targets, with shortest counterexamples.
"""
import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.support.programs import CORPUS, Sibyl  # noqa: E402

MAKE_DFA = CORPUS.parent / "make-dfa"
DFA_LEARNERS = ["kv", "ttt", "kv-classic", "rivest-schapire", "lstar"]
# (states drawn, symbols): LearnLib's mean membership queries with KV, Rivest-Schapire and L*
LEARNLIB_DFA = {
    (100, 2): (600, 1112, 1282),
    (100, 5): (2864, 5533, 5437),
    (100, 15): (9781, 16071, 21864),
    (1000, 2): (8655, 15789, None),
    (1000, 10): (93172, 164784, None),
}


def learn(sibyl, source, algorithm, policy="shortest"):
    result = sibyl.json("learn", "--local", source, "--algorithm", algorithm,
                        "--counterexamples", policy)
    assert result["exact"], (source, algorithm, policy)
    return result


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def against(count, peer):
    return f" ({count / peer - 1:+.1%})" if peer else ""


def dfa_table(sibyl):
    if not MAKE_DFA.exists():
        return print(f"skipped: there is no {MAKE_DFA}")
    print_header("N, K", *DFA_LEARNERS)
    for (n, k), (kv, rivest_schapire, lstar) in LEARNLIB_DFA.items():
        files = [sibyl.folder / f"{seed}.json" for seed in range(1, 6)]
        for file in files:
            file.write_bytes(subprocess.check_output([MAKE_DFA, str(n), str(k), file.stem]))
        cells = []
        for name, peer in zip(DFA_LEARNERS, [kv, kv, None, rivest_schapire, lstar]):
            if name == "kv-classic" and n > 100:
                cells.append("")
                continue
            runs = [learn(sibyl, file, name) for file in files]
            asked, compared = (statistics.mean(run[key] for run in runs)
                               for key in ("membership", "equivalence"))
            cells.append(f"{asked:,.0f}{against(asked, peer)} / {compared:.0f}")
        print_row(f"{n}, {k}", *cells)


if __name__ == "__main__":
    tables = {"dfa": dfa_table}
    with tempfile.TemporaryDirectory() as scratch:
        for table in sys.argv[1:] or tables:
            tables[table](Sibyl(scratch))
