"""`auto` beside LearnLib 0.18.0, for docs/results.md. Arguments pick tables: dfa, mealy, moore,
zulu, delay. LearnLib's rows need LEARNLIB_CLASSPATH. SEED (101) is the first of the targets' seeds.

Both sides meet the same targets, and LearnLib's learners have their default settings.
Counterexamples are `shortest`, except in `zulu`, which has none. A word that is asked again is
free.

dfa: counts are means over five targets at the first two sizes, and of one at the others. Time and
peak memory are on the first target. Times leave out equivalence checks. Ours is the best of seven
runs. LearnLib's is the best of a warm JVM's, with its target in process and its counterexamples
replayed (peers/Race.java).

mealy: the corpus's 13 protocols, of which six were used in tuning (support/mealy_peers.py).
LearnLib's TTT, L# and ADT run as a `--program`, so Sibyl counts for both, and a prefix of an
earlier word is free. The best peer is, on each model, the one with the fewest membership queries.

moore: likewise, with one random machine of each kind and size. A protocol becomes a Moore machine
by splitting each state by the output that enters it. LearnLib's Moore learners are TTT, the
observation pack and Rivest-Schapire. Its Mealy learners also get the machine with its outputs moved
onto the transitions.

zulu: the median accuracy on Zulu's test words, over 21 DFAs of 100 states. LearnLib runs TTT with
random Wp, whose middle part has 4 symbols and on average 12 more. At a budget it scores as its last
hypothesis within that budget does. Each budget is the least at which its median reaches 90% or 99%.

delay: one run through a proxy that holds each reply for 20 ms, against an estimate of the same
queries asked singly.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from support.corpus import corpus_rows
from support.learnlib import CLASSPATH, LearnLib
from support.measure import measured, print_table
from support.models import as_mealy, as_moore, converted, saved
from support.programs import BUILD, Server, Sibyl
from support.proxy import Proxy

SEED = int(os.environ.get("SEED", 101))
# states, symbols, targets
SIZES = [(100, 5, 5), (1000, 2, 5), (1000, 10, 1), (10000, 2, 1), (10000, 10, 1), (100000, 2, 1)]
DFA_PEERS = ["kv", "ttt", "observation-pack", "rivest-schapire"]
LARGEST_FOR_TTT = 1000  # LearnLib's rechecks every state after each split, so its time is quadratic
MEALY_PEERS = ["ttt", "lsharp", "adt"]
MOORE_PEERS = ["ttt", "observation-pack", "rivest-schapire"]
# states, symbols, outputs; LearnLib's L# takes minutes on larger ones
RANDOM_TRANSDUCERS = [(50, 5, 3), (50, 5, 20), (100, 3, 2)]
PROTOCOLS = ("dot/bank_", "dot/ble_", "dot/mqtt_", "dot/ssh_", "dot/tcp_", "dot/tls_")
SHORTEST = ["--counterexamples", "shortest"]
TRIES, ZULU_TARGETS = 7, 21
DELAY, SAMPLE = 0.02, 100


def drawn(states, symbols, count):
    return [f"dfa:n={states},k={symbols},seed={seed}" for seed in range(SEED, SEED + count)]


def race(sibyl, learnlib, mode, name, sources):
    command = [*learnlib.java, "Race", mode, name, BUILD / "tests/bench/referee", sibyl.folder]
    return list(map(json.loads, subprocess.check_output([*command, *sources]).splitlines()))


def means(runs):
    return {key: statistics.mean(run[key] for run in runs) for key, value in runs[0].items()
            if type(value) in (int, float)}


def learn(sibyl, source, *options):
    result = measured(sibyl, "learn", "--local", source, *SHORTEST, *options)
    assert result["exact"], (source, options)
    return result


def our_dfa_figures(sibyl, sources):
    """Mean counts, and the time and memory on the first target."""
    best = min((learn(sibyl, sources[0]) for _ in range(TRIES)),
               key=lambda run: run["learner_seconds"])
    counts = means([best, *(learn(sibyl, source) for source in sources[1:])])
    return {**counts, "learner_seconds": best["learner_seconds"], "megabytes": best["megabytes"]}


def peer_dfa_figures(sibyl, learnlib, name, sources):
    counts = race(sibyl, learnlib, "count", name, sources)
    return {**means(counts), **race(sibyl, learnlib, "time", name, sources[:1])[0]}


def dfa_cell(run):
    if not run:
        return ""
    return (f"{run['membership']:,.0f} / {run['equivalence']:,.0f}<br>"
            f"{run['learner_seconds'] * 1000:,.1f} ms, {run['megabytes']:.0f} MB")


def dfa_ratios(auto, peers):
    kv, fastest = peers["kv"], min(peers.values(), key=lambda run: run["learner_seconds"])
    return [f"{auto['membership'] / kv['membership']:.3f}×",
            f"1/{kv['equivalence'] / auto['equivalence']:.1f}",
            f"{auto['membership'] / auto['round_trips']:,.0f}",
            f"{fastest['learner_seconds'] / auto['learner_seconds']:.1f}×",
            f"{auto['megabytes'] / fastest['megabytes']:.2f}×"]


def ttt_gap(sibyl, sources, peer):
    if not peer:
        return ""
    ours = means([learn(sibyl, source, "--algorithm", "ttt") for source in sources])
    return f"{ours['membership'] / peer['membership'] - 1:+.1%}"


def dfa_tables(sibyl, learnlib):
    names, ratios = DFA_PEERS if learnlib else [], []

    def rows():
        for size in SIZES:
            label, sources = f"{size[0]:,}, {size[1]}", drawn(*size)
            peers = {name: peer_dfa_figures(sibyl, learnlib, name, sources)
                     for name in names if name != "ttt" or size[0] <= LARGEST_FOR_TTT}
            auto = our_dfa_figures(sibyl, sources)
            yield [label, *map(dfa_cell, [auto, *map(peers.get, names)])]
            if peers:
                ratios.append([label, *dfa_ratios(auto, peers),
                               ttt_gap(sibyl, sources, peers.get("ttt"))])

    print_table(["n, k", "`auto`", *(f"LearnLib {name}" for name in names)], rows())
    if ratios:
        print_table(["n, k", "membership, against KV", "equivalence, against KV",
                     "queries a round trip", "faster than the fastest", "memory, against it",
                     "our `ttt` against TTT"], ratios)


def mealy_table(sibyl, learnlib):
    learners = {f"`{name}`": ["--algorithm", name] for name in ("auto", "ttt", "lsharp")}
    peers = {f"LearnLib {name}": ["--program", learnlib.program("sibyl.Stock", name)]
             for name in (MEALY_PEERS if learnlib else [])}
    models = [row for row in corpus_rows() if row["file"].startswith(PROTOCOLS)]
    if not models:
        return print("\nskipped the Mealy machines: the corpus is absent")

    def rows():
        table = []
        for model in models:
            runs = [learn(sibyl, *model["source"], *options)
                    for options in (*learners.values(), *peers.values())]
            cells = [(run["membership"], run["symbols"], run["equivalence"]) for run in runs]
            table.append(cells + ([min(cells[len(learners):])] if peers else []))
            yield model["source"][0].stem, table[-1]
        yield "total", [tuple(map(sum, zip(*column))) for column in zip(*table)]

    print_table(["model", *learners, *peers, *(["best peer"] if peers else [])],
                ([name, *(" / ".join(f"{count:,}" for count in cell) for cell in cells)]
                 for name, cells in rows()))


def best_peer(sibyl, learnlib, names, source):
    runs = (learn(sibyl, source, "--program", learnlib.program("sibyl.Stock", name))
            for name in names)
    return min(runs, key=lambda run: run["membership"])


def moore_and_mealy_runs(sibyl, learnlib, mealy, moore):
    """LearnLib's Mealy learners can learn a Moore machine too, with its outputs moved onto the
    transitions. They are charged nothing for the initial output."""
    mealy, moore, moved = (saved(sibyl, f"{name}.json", json.dumps(model)) for name, model in
                           (("mealy", mealy), ("moore", moore), ("moved", as_mealy(moore))))
    return [learn(sibyl, mealy), best_peer(sibyl, learnlib, MEALY_PEERS, mealy),
            learn(sibyl, moore), best_peer(sibyl, learnlib, MOORE_PEERS, moore),
            best_peer(sibyl, learnlib, MEALY_PEERS, moved)]


def lead_row(label, table):
    """Totals over the models, and for each peer how many times `auto`'s queries it asks."""
    totals = [[sum(run[key] for run in runs) for key in ("membership", "symbols", "equivalence")]
              for runs in zip(*table)]
    cells = [" / ".join(f"{count:,}" for count in total) for total in totals]
    for peer, auto in (1, 0), (3, 2), (4, 2):
        cells[peer] += f" ({totals[peer][0] / totals[auto][0]:.1f}×)"
    return [label, *cells]


def moore_tables(sibyl, learnlib):
    def rows():
        for n, k, outputs in RANDOM_TRANSDUCERS:
            pair = (converted(sibyl, f"{kind}:n={n},k={k},outputs={outputs},seed={SEED}")[0]
                    for kind in ("mealy", "moore"))
            yield lead_row(f"random {n}, {k}, {outputs}",
                           [moore_and_mealy_runs(sibyl, learnlib, *pair)])
        protocols = [converted(sibyl, *row["source"])[0] for row in corpus_rows()
                     if row["file"].startswith(PROTOCOLS)]
        if protocols:
            yield lead_row(f"{len(protocols)} protocols",
                           [moore_and_mealy_runs(sibyl, learnlib, mealy, as_moore(mealy))
                            for mealy in protocols])

    if learnlib:
        print_table(["models", "Mealy: `auto`", "best of LearnLib", "Moore: `auto`",
                     "best Moore learner of LearnLib", "best Mealy learner of LearnLib"], rows())


def median_accuracy(curves, budget):
    return statistics.median([0, *(accuracy for asked, accuracy in curve if asked <= budget)][-1]
                             for curve in curves)


def zulu_rows(sibyl, learnlib, symbols):
    sources = drawn(100, symbols, ZULU_TARGETS)
    curves = race(sibyl, learnlib, "zulu", "ttt", sources)
    budgets = sorted({asked for curve in curves for asked, _ in curve})
    for level in 0.9, 0.99:
        budget = next(each for each in budgets if median_accuracy(curves, each) >= level)
        theirs = median_accuracy(curves, budget)
        ours = statistics.median(
            sibyl.json("learn", "--local", source, "--no-equivalence", "--budget", budget)
            ["accuracy"] for source in sources)
        yield symbols, f"{budget:,}", f"{theirs:.2%}", f"{ours:.2%}"


def zulu_table(sibyl, learnlib):
    if learnlib:
        print_table(["k", "budget", "LearnLib TTT with random Wp", "`auto`"],
                    (row for k in (2, 5, 15) for row in zulu_rows(sibyl, learnlib, k)))


def seconds_a_request(client):
    """The slope between two short runs, so that connecting is not counted."""
    def run(target):
        started = time.perf_counter()
        result = client.json("learn", target, "--algorithm", "kv-classic", "--no-log")
        return time.perf_counter() - started, result["round_trips"]

    (short, few), (long, many) = run("none"), run("sample")
    return (long - short) / (many - few)


def delay_table(sibyl, _):
    with Server(sibyl.folder) as server, Proxy(server.address, delay=DELAY) as proxy:
        for name, budget in ("whole", 1 << 40), ("none", 1), ("sample", SAMPLE):
            server.organiser.run("target", "add", name, *drawn(1000, 10, 1), *SHORTEST,
                                 "--budget", budget)
        client = server.organiser.using(SIBYL_SERVER=proxy.address)
        run = measured(client, "learn", "whole", "--no-log")
        assert run["exact"]
        each = seconds_a_request(client)
    singly = each * (run["membership"] + run["equivalence"])
    print_table(["queries", "round trips", "whole run", "a request", "one word a request",
                 "faster"],
                [[f"{run['membership'] + run['equivalence']:,}", run["round_trips"],
                  f"{run['wall']:.1f} s", f"{each * 1000:.1f} ms", f"{singly:,.0f} s",
                  f"{singly / run['wall']:.0f}×"]])


if __name__ == "__main__":
    tables = {"dfa": dfa_tables, "mealy": mealy_table, "moore": moore_tables,
              "zulu": zulu_table, "delay": delay_table}
    if not CLASSPATH:
        print("LearnLib is left out: LEARNLIB_CLASSPATH is not set")
    with tempfile.TemporaryDirectory() as scratch:
        peer = LearnLib(scratch) if CLASSPATH else None
        for table in sys.argv[1:] or tables:
            tables[table](Sibyl(scratch), peer)
