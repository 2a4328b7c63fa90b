"""`auto` on the DFAs that people bring."""
import csv

import pytest


@pytest.mark.parametrize("policy", ["random", "shortest", "long"])
def test_auto_stays_close_to_kv_on_real_dfas(sibyl, corpus, policy):
    with open(corpus / "expected.tsv") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["kind"] == "dfa"]
    assert rows
    for row in rows:
        own, kv = (sibyl.json("learn", "--local", corpus / row["file"], "--algorithm", algorithm,
                              "--counterexamples", policy, "--seed", 1)
                   for algorithm in ("auto", "kv"))
        assert own["exact"] and own["size"] == int(row["size"]), row["file"]
        assert (own["membership"] + own["equivalence"]
                <= 1.5 * (kv["membership"] + kv["equivalence"])), row["file"]


@pytest.mark.parametrize("rules, algorithm", [
    ([], "wide"),
    (["--budget", 500], "wide"),
    (["--no-equivalence"], "frugal"),
    (["--no-equivalence", "--budget", 500], "frugal"),
])
def test_auto_goes_by_the_rules(sibyl, rules, algorithm):
    assert sibyl.json("learn", "--local", "dfa:n=20,k=3,seed=1", *rules)["algorithm"] == algorithm
