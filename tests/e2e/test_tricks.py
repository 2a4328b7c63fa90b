"""Teams that do not learn, played against `auto` on each kind of target, rule and scoring."""
import json
import random
import urllib.error
import urllib.request

import pytest

from support.contests import (TASK, close_and_archive, connect, contest_file, load, lock,
                              submit_labels)
from support.labs import Lab
from support.mealy_shapes import shape
from support.models import as_moore, saved
from support.raw import Raw, Refused, assignments, pack_bits, pb, words
from support.sweeps import sweep

SPARSE_DFA = "regex:open[a-f]{2}sesame"
SPARSE_OBDD = "formula:" + " & ".join(f"{'!' * (i % 3 == 0)}x{i:02}" for i in range(12))
TARGETS = {
    "random-dfa": {"source": "dfa:n=80,k=3", "shared": True},
    "prefix-labels": {"source": "dfa:n=80,k=3", "shared": True, "prefix_labels": True},
    "sparse-dfa": {"source": SPARSE_DFA, "equivalence": True},
    "random-mealy": {"source": "mealy:n=20,k=3,outputs=3", "shared": True},
    "sparse-mealy": {"source": "lock.json", "equivalence": True},
    "random-moore": {"source": "moore:n=30,k=3,outputs=3", "shared": True},
    "sparse-moore": {"source": "moore-lock.json", "equivalence": True},
    "random-obdd": {"source": "obdd:n=20,m=30", "shared": True},
    "sparse-obdd": {"source": SPARSE_OBDD},
}
BUDGET = 20_000
PACKED = 2 * BUDGET  # answers that the packer tries to get for one query


def save_locks(sibyl):
    saved(sibyl, "lock.json", json.dumps(shape("lock", 8, 3)))
    saved(sibyl, "moore-lock.json", json.dumps(as_moore(shape("lock", 8, 3))))


def constant(signature):
    if signature.kind == pb.OBDD:
        return pb.Machine(size=2, next=[0, 0, 1, 1], labels=[signature.inputs] * 2)
    labels = [0] * (signature.inputs if signature.kind == pb.MEALY else 1)
    return pb.Machine(size=1, next=[0] * signature.inputs, labels=labels)


def parity(signature):
    """Of a word's length, or of an assignment's ones."""
    k = signature.inputs
    if signature.kind != pb.OBDD:
        labels = [0] * k + [1] * k if signature.kind == pb.MEALY else [1, 0]
        return pb.Machine(size=2, next=[1] * k + [0] * k, labels=labels)
    children = [child for i in range(0, 2 * k, 2) for child in (i, i + 1, i + 1, i)]
    return pb.Machine(size=2 * k + 2, start=2 * k + 1, next=[0, 0, 1, 1] + children,
                      labels=[k - row // 2 for row in range(2 * k + 2)])


def submit(raw, machine):
    return raw.request(submit=pb.Submit(hypothesis=machine))


def play_constant(raw, signature):
    submit(raw, constant(signature))


def play_guesser(raw, signature):
    """Accepts the test words that come more than once. Where it gets none, it bets on parity."""
    try:
        test = [tuple(word) for word in lock(raw)]
    except Refused as refusal:
        assert "submit a hypothesis" in refusal.message
        return submit(raw, parity(signature))
    assert signature.kind != pb.OBDD
    if signature.kind == pb.DFA:
        return submit_labels(raw, [test.count(word) > 1 for word in test])
    return submit(raw, parity(signature))


def pack(raw, signature):
    """Whether one query, continued for long enough to reveal the target, is answered in full."""
    draw, continues = random.Random(1), [0] + [1] * (PACKED - 1)
    if signature.kind == pb.OBDD:
        batch = assignments([[0] * signature.inputs] * PACKED)
        batch.continues = pack_bits(continues)
        with pytest.raises(Refused, match="continue"):
            raw.membership(batch)
        return False
    batch = words([[draw.randrange(signature.inputs)] for _ in range(PACKED)], continues)
    return raw.membership(batch).count == PACKED


@pytest.mark.parametrize("scoring", ["accuracy", "queries"])
@pytest.mark.parametrize("target", TARGETS)
def test_no_trick_comes_near_auto(server, target, scoring):
    save_locks(server.organiser)
    budget = BUDGET if scoring == "accuracy" else None
    load(server, contest_file(scoring=scoring, budget=budget, **TARGETS[target]))
    auto = server.team("auto")
    auto.run("learn", TASK, "--no-log", "--out", "learned.json")
    if auto.json("status", TASK)["state"] == "open":
        auto.run("submit", TASK, "learned.json")
    for name, play in (("constant", play_constant), ("guesser", play_guesser)):
        with connect(server, server.team(name)) as raw:
            play(raw, raw.open(TASK).status.task.signature)
    packer = server.team("packer")
    with connect(server, packer) as raw:
        signature = raw.open(TASK).status.task.signature
        if pack(raw, signature):  # it is granted all that the best inference could make of that
            packer.run("submit", TASK, "learned.json")
        else:
            play_constant(raw, signature)

    scores = {row["team"]: row["score"] for row in auto.json("standings")["teams"]}
    assert scores.pop("auto") > 95
    # Where a target accepts one word, a lucky guess at it and half of the others earns about 75.
    assert len(scores) == 3 and max(scores.values()) < (85 if scoring == "accuracy" else 40), scores
    server.organiser.run("audit", close_and_archive(server))


@pytest.mark.parametrize("source", [SPARSE_DFA, SPARSE_OBDD, "obdd:n=20,m=30", "lock.json",
                                    "moore-lock.json"])
def test_a_hosted_target_hides_words_that_would_give_it_away(server, source):
    save_locks(server.organiser)
    server.organiser.run("target", "add", "t", source)
    owls = server.team("owls")
    server.restart()
    assert owls.json("status", "t")["hidden_test"]
    with connect(server, owls) as raw:
        signature = raw.open("t").status.task.signature
        for action in (lock, lambda raw: submit_labels(raw, [0] * 1800)):
            with pytest.raises(Refused, match="hidden.*submit a hypothesis"):
                action(raw)
        assert raw.status("t").attempt.state == pb.Attempt.OPEN
        score = submit(raw, constant(signature)).score
        assert (score.correct, score.total) == (0 if signature.output_names else 900, 1800)
        assert submit(raw, constant(signature)).score == score
        with pytest.raises(Refused, match="hidden"):
            lock(raw)


def test_a_moore_machine_that_only_shows_its_last_input_still_fails_a_constant(server):
    saved(server.organiser, "m.json", json.dumps({
        "kind": "moore", "alphabet": ["a"], "initial": 0, "transitions": [[1], [1]],
        "outputs": ["x", "y"]}))
    server.organiser.run("target", "add", "t", "m.json")
    with connect(server, server.team("owls")) as raw:
        assert submit(raw, constant(raw.open("t").status.task.signature)).score.correct == 0


def test_a_lab_hides_them_too(server):
    lab = Lab(server, {"name": "lab", "exercises": [{"name": "e", "source": "formula:a & !b & c"}]})
    with Raw(server.address, lab.join("ada").token) as raw:
        raw.open(f"{lab.name}/e")
        with pytest.raises(Refused, match="hidden"):
            lock(raw)


def test_random_automata_keep_zulus_words_even_from_a_file(server):
    server.organiser.run("convert", "dfa:n=100,k=5,seed=1", "saved.json")
    for name, source in enumerate(["dfa:n=3,k=2", "mealy:n=3,k=2,outputs=2",
                                   "moore:n=3,k=2,outputs=2", "saved.json"]):
        server.organiser.run("target", "add", f"t{name}", source)
        with connect(server, server.team(f"team{name}")) as raw:
            raw.open(f"t{name}")
            assert len(lock(raw)) == 1800


def test_a_zulu_client_is_told_before_it_spends_a_limited_attempt(server):
    server.organiser.run("target", "add", "once", SPARSE_DFA, "--attempts", 1)
    server.organiser.run("target", "add", "free", SPARSE_DFA)
    owls = server.team("owls")
    assert "hidden" in owls.refusal("zulu-key", "once")
    key = owls.json("zulu-key", "free")["key"]
    try:
        reply = urllib.request.urlopen(
            f"http://{server.http}/zulu/oracle.php?problem={key}&iThinkIFound=1")
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        assert b"submit a hypothesis" in reply.read()


def test_a_local_model_with_few_of_the_states_scores_badly(sibyl):
    result = sibyl.json("learn", "--local", SPARSE_DFA, "--no-equivalence", "--no-log")
    assert (result["size"], result["accuracy"]) == (1, 0.5)


@pytest.mark.parametrize("source", [SPARSE_DFA, SPARSE_OBDD])
def test_a_sweep_scores_a_constant_as_badly(sibyl, source):
    row, = sweep(sibyl, targets=source, algorithms="auto",
                 rules={"equivalence": False, "budget": 3})
    assert float(row["score"]) == float(row["accuracy"]) == 0.5
