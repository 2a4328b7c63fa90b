"""The automaton learners' counts, beside LearnLib's and each other's."""
import json

import pytest

from support import mealy_shapes
from support.mealy_peers import PROTOCOLS


def learn(sibyl, source, algorithm, policy="shortest"):
    result = sibyl.json("learn", "--local", source, "--algorithm", algorithm,
                        "--counterexamples", policy)
    assert result["exact"]
    return result


@pytest.mark.parametrize("name", PROTOCOLS)
def test_auto_beats_the_best_peer_on_a_protocol(sibyl, corpus, name):
    result = learn(sibyl, corpus / "dot" / f"{name}.dot", "auto")
    assert result["algorithm"] == "hunch"
    assert result["resets"] == result["membership"] < PROTOCOLS[name].best
    assert result["symbols"] <= PROTOCOLS[name].symbols


def test_the_baselines_ask_what_learnlib_does(sibyl, corpus):
    lsharp = 0
    for name, peers in PROTOCOLS.items():
        file = corpus / "dot" / f"{name}.dot"
        lsharp += learn(sibyl, file, "lsharp")["membership"]
        if peers.ttt:
            assert learn(sibyl, file, "ttt")["membership"] == pytest.approx(peers.ttt, rel=0.05)
    assert lsharp == pytest.approx(sum(peers.lsharp for peers in PROTOCOLS.values()), rel=0.05)


@pytest.mark.parametrize("name", mealy_shapes.MAKERS)
def test_auto_stays_near_kv_on_an_odd_shape(sibyl, name):
    file = sibyl.folder / "shape.json"
    size = 16 if name in ("lock", "trap", "slippery", "counter") else 81
    file.write_text(json.dumps(mealy_shapes.shape(name, size, 3)))
    for policy in ("shortest", "random", "long"):
        ours, kv = (learn(sibyl, file, algorithm, policy) for algorithm in ("auto", "kv"))
        assert ours["membership"] <= 1.5 * kv["membership"]


def as_moore(mealy):
    """Each state shows the output of its first transition."""
    return {**mealy, "kind": "moore", "outputs": [row[0] for row in mealy["outputs"]]}


@pytest.mark.parametrize("name, convert", [("lock", dict), ("trap", dict), ("keypad", dict),
                                           ("ladder", dict), ("ladder", as_moore)])
def test_auto_guesses_a_long_lock_in_few_queries(sibyl, name, convert):
    file = sibyl.folder / "shape.json"
    file.write_text(json.dumps(convert(mealy_shapes.shape(name, 400, 3, seed=2))))
    result = learn(sibyl, file, "auto")
    assert result["size"] == 400 and result["equivalence"] == 2
    assert result["membership"] < 2 * 400 * 3


@pytest.mark.parametrize("flaw", ["everywhere", "once"])
def test_auto_ends_exact_on_a_lock_that_it_guesses_wrong(sibyl, flaw):
    model = mealy_shapes.shape("slippery" if flaw == "everywhere" else "trap", 120, 3)
    row = model["transitions"][90]
    row[row.index(91) - 1] = 40
    file = sibyl.folder / "shape.json"
    file.write_text(json.dumps(model))
    ours, kv = (learn(sibyl, file, algorithm) for algorithm in ("auto", "kv"))
    assert ours["membership"] < 2 * kv["membership"]


def test_a_signature_keeps_a_large_machine_cheap(sibyl):
    result = learn(sibyl, "mealy:n=600,k=5,outputs=3,seed=2", "auto", "random")
    assert result["membership"] < 2 * 600 * 5


def test_auto_learns_a_large_machine_by_testing(sibyl):
    source = "mealy:n=2000,k=2,outputs=3,seed=2"
    result = sibyl.json("learn", "--local", source, "--no-equivalence")
    assert (result["ending"], result["size"]) == ("tested", 2000)
    assert result["membership"] < 14 * 2000 * 2  # ten a transition are the last hypothesis's tests


def test_a_large_alphabet_takes_few_equivalence_queries_and_round_trips(sibyl):
    result = learn(sibyl, "mealy:n=50,k=300,outputs=3,seed=2", "auto", "random")
    assert result["equivalence"] < 50
    assert result["round_trips"] < result["membership"] < 1.7 * 50 * 300


def test_ttt_keeps_its_queries_short_under_long_counterexamples(sibyl):
    ttt, kv = (learn(sibyl, "dfa:n=100,k=5,seed=1", name, "long") for name in ("ttt", "kv"))
    assert ttt["symbols"] / ttt["membership"] < 0.7 * kv["symbols"] / kv["membership"]


@pytest.mark.parametrize("algorithm", ["kv", "ttt", "kv-classic", "balle1"])
def test_a_budget_that_ends_in_a_sift_keeps_what_was_learned(sibyl, algorithm):
    arguments = ["learn", "--local", "dfa:n=40,k=4,seed=1", "--algorithm", algorithm]
    sizes = [sibyl.json(*arguments, "--budget", budget)["size"] for budget in range(500, 508)]
    assert sizes == sorted(sizes) and sizes[0] >= 15


@pytest.mark.parametrize("algorithm", ["lsharp", "hunch"])
def test_continued_queries_cost_the_same_on_a_server(server, sibyl, algorithm):
    source = "mealy:n=30,k=4,outputs=3,seed=1"
    server.organiser.run("target", "add", "t", source, "--counterexamples", "shortest")
    remote = server.team("owls").json("learn", "t", "--algorithm", algorithm)
    local = learn(sibyl, source, algorithm)
    assert remote["exact"]
    assert all(remote[key] == local[key]
               for key in ("membership", "symbols", "equivalence", "round_trips"))
    if algorithm == "lsharp":  # hunch continues fewer queries than it batches
        assert remote["round_trips"] > remote["membership"] + remote["equivalence"]


def test_hunch_asks_several_queries_a_round_trip_where_most_symbols_do_nothing(sibyl):
    file = sibyl.folder / "shape.json"
    file.write_text(json.dumps(mealy_shapes.shape("idle", 60, 20)))
    result = learn(sibyl, file, "hunch")
    assert result["round_trips"] < result["membership"] * 3 / 4
