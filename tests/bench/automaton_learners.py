"""The published automaton learners and `hunch`, beside LearnLib 0.18.0's recorded counts or `kv`.

Arguments pick tables: dfa, baselines, protocols, shapes, locks.

Runs are local, with `shortest` counterexamples unless a table names the policy. `dfa` gives means
over the five DFAs on which LearnLib ran. The protocols, and which of them were held out of tuning,
are in support/mealy_peers.py. The shapes and locks are one machine each, from
support/mealy_shapes.py.
"""
import json
import statistics
import subprocess
import sys
import tempfile

from support import mealy_shapes
from support.mealy_peers import HELD_OUT, PROTOCOLS
from support.measure import measured, print_table
from support.programs import CORPUS, Sibyl

MAKE_DFA = CORPUS.parent / "make-dfa"
POLICIES = ["shortest", "random", "long"]
# (states drawn, symbols): LearnLib 0.18.0's mean membership queries with KV, Rivest-Schapire, L*
LEARNLIB_DFA = {
    (100, 2): (600, 1112, 1282),
    (100, 5): (2864, 5533, 5437),
    (100, 15): (9781, 16071, 21864),
    (1000, 2): (8655, 15789, None),
    (1000, 10): (93172, 164784, None),
}
SHAPES = [("lock", 50, 3), ("trap", 50, 4), ("counter", 100, 3), ("queue", 256, 2),
          ("tree", 200, 3), ("quiet", 200, 4), ("brittle", 200, 8), ("idle", 200, 10),
          ("telling", 1400, 2)]
RANDOM = ["n=50,k=5,outputs=3", "n=300,k=2,outputs=2", "n=200,k=30,outputs=20",
          "n=1000,k=10,outputs=2"]


def learn(sibyl, source, algorithm, policy="shortest"):
    result = sibyl.json("learn", "--local", source, "--algorithm", algorithm,
                        "--counterexamples", policy)
    assert result["exact"], (source, algorithm, policy)
    return result


def against(count, peer):
    return f"{count:,.0f}" + (f" ({count / peer - 1:+.1%})" if peer else "")


def dfa_row(sibyl, n, k):
    files = [sibyl.folder / f"{seed}.json" for seed in range(1, 6)]
    for file in files:
        file.write_bytes(subprocess.check_output([MAKE_DFA, str(n), str(k), file.stem]))
    kv, rivest_schapire, lstar = LEARNLIB_DFA[n, k]
    yield f"{n}, {k}"
    for name, peer in [("kv", kv), ("ttt", kv), ("rivest-schapire", rivest_schapire),
                       ("lstar", lstar)]:
        runs = [learn(sibyl, file, name) for file in files]
        asked, compared = (statistics.mean(run[key] for run in runs)
                           for key in ("membership", "equivalence"))
        yield f"{against(asked, peer)} / {compared:.0f}"


def dfa(sibyl):
    print_table(["N, K", "`kv`", "`ttt`", "`rivest-schapire`", "`lstar`"],
                (list(dfa_row(sibyl, n, k)) for n, k in LEARNLIB_DFA))


def protocol(name):
    return CORPUS / "dot" / f"{name}.dot"


def baselines(sibyl):
    rows, total = [], 0
    for name, peers in sorted(PROTOCOLS.items()):
        kv, ttt, lsharp = (learn(sibyl, protocol(name), algorithm)["membership"]
                           for algorithm in ("kv", "ttt", "lsharp"))
        rows.append([name, f"{kv:,}", against(ttt, peers.ttt), against(lsharp, peers.lsharp)])
        total += lsharp
    rows.append(["all", "", "", against(total, sum(p.lsharp for p in PROTOCOLS.values()))])
    print_table(["model", "`kv`", "`ttt`", "`lsharp`"], rows)


def protocol_row(label, names, runs):
    size, queries, symbols, compared = (sum(runs[name][key] for name in names) for key in
                                        ("size", "membership", "symbols", "equivalence"))
    trips = sum(runs[name]["round_trips"] for name in names)
    best = sum(PROTOCOLS[name].best for name in names)
    its_symbols = sum(PROTOCOLS[name].symbols for name in names)
    return [label, size, f"{best:,}", f"{queries:,} ({queries / best:.2f}×)", f"{its_symbols:,}",
            f"{symbols:,} ({symbols / its_symbols:.2f}×)", compared, f"{trips:,}"]


def protocols(sibyl):
    runs = {name: learn(sibyl, protocol(name), "hunch") for name in PROTOCOLS}
    groups = [(name + " *" * (name in HELD_OUT), [name]) for name in PROTOCOLS]
    groups += [("those marked *", HELD_OUT), ("all", PROTOCOLS)]
    print_table(["model", "states", "best peer's queries", "`hunch`", "peer's symbols", "`hunch`",
                 "equivalence queries", "round trips"],
                (protocol_row(*group, runs) for group in groups))


def shape_row(sibyl, label, source):
    pairs = [[learn(sibyl, source, name, policy) for name in ("hunch", "kv")]
             for policy in POLICIES]
    ratios = [f"{ours['membership'] / kv['membership']:.2f}× "
              f"({ours['equivalence']} : {kv['equivalence']})" for ours, kv in pairs]
    return [label, pairs[0][0]["size"], *ratios]


def shape_rows(sibyl):
    for name, n, k in SHAPES:
        file = sibyl.folder / "shape.json"
        file.write_text(json.dumps(mealy_shapes.shape(name, n, k)))
        yield shape_row(sibyl, f"{name}, k={k}", file)
    for settings in RANDOM:
        yield shape_row(sibyl, settings, f"mealy:{settings},seed=1")


def lock_row(sibyl, name, n):
    (sibyl.folder / "shape.json").write_text(json.dumps(mealy_shapes.shape(name, n, 3, seed=77)))
    ours, kv = (measured(sibyl, "learn", "--local", "shape.json", "--algorithm", algorithm)
                for algorithm in ("auto", "kv"))
    assert ours["exact"] and kv["exact"]
    return [name, n, f"{ours['membership']:,}", f"{kv['membership']:,}",
            *(f"{ours[key] / kv[key]:.2f}×" for key in ("processor", "megabytes"))]


def locks(sibyl):
    print_table(["machine", "states", "`auto`: membership", "`kv`", "time, against `kv`", "memory"],
                (lock_row(sibyl, name, n) for n in (100, 400)
                 for name in ("lock", "trap", "keypad", "slippery", "ladder", "counter")))


def shapes(sibyl):
    print_table(["machine", "states", *POLICIES], shape_rows(sibyl))


if __name__ == "__main__":
    tables = {"dfa": dfa, "baselines": baselines, "protocols": protocols, "shapes": shapes,
              "locks": locks}
    with tempfile.TemporaryDirectory() as scratch:
        for table in sys.argv[1:] or tables:
            if table in ("shapes", "locks") or CORPUS.exists():
                tables[table](Sibyl(scratch))
            else:
                print(f"\n{table}: skipped, since there is no {CORPUS}")
