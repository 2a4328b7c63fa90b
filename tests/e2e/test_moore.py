"""What is particular to Moore machines. Their other tests are beside those of the other kinds."""
import json

import pytest

from support.labs import Lab, Visitor
from support.mealy_shapes import shape
from support.models import as_mealy, as_moore, converted, saved
from support.raw import Raw, Refused, pb

MODEL = {"kind": "moore", "alphabet": ["a", "b"], "initial": 0, "transitions": [[1, 0], [1, 1]],
         "outputs": ["x", "y"]}
SOURCE = "moore:n=20,k=3,outputs=3,seed=1"
TESTERS = ["guided", "hybrid-ads", "random-wp", "random-words", "w:bound=9", "wp:bound=9", "balle1",
           "balle2"]


def test_json_reads_back(sibyl):
    assert converted(sibyl, saved(sibyl, "m.json", json.dumps(MODEL)))[0] == MODEL


@pytest.mark.parametrize("outputs, message", [
    (["x"], "`outputs` has 1 entries"), ([["x", "y"], ["x", "y"]], "outputs[0] must be a string"),
    (["x", 1], "outputs[1] must be a string")])
def test_wrong_outputs_are_named(sibyl, outputs, message):
    file = saved(sibyl, "m.json", json.dumps({**MODEL, "outputs": outputs}))
    assert message in sibyl.refusal("convert", file, "out.json")


def test_a_wrong_initial_output_is_refuted_by_the_empty_word(server):
    saved(server.organiser, "m.json", json.dumps(MODEL))
    source = str(server.organiser.folder / "m.json")
    ada = Lab(server, {"name": "lab", "exercises": [{"name": "e", "source": source}]}).join("Ada")
    assert ada.open("e").ask([], ["b", "a"]) == [["x"], ["x", "x", "y"]]
    assert ada.check({**MODEL, "outputs": ["y", "y"]}) == []
    assert ada.check(MODEL) is None


def test_an_older_client_is_refused_before_it_spends_an_attempt(server):
    server.organiser.run("target", "add", "t", SOURCE, "--attempts", 1)
    server.organiser.run("target", "add", "old", "dfa:n=3,k=2")
    with Raw(server.address) as raw:
        raw.request(hello=pb.Hello(version=1, token=server.token))
        for request in raw.status, raw.open:
            with pytest.raises(Refused, match="`t` is a Moore machine.*upgrade"):
                request("t")
        raw.open("old")
    assert server.organiser.json("learn", "t", "--no-log")["exact"]


def test_states_that_differ_only_in_their_output_cost_auto_nothing(sibyl):
    moore = as_moore(shape("counter", 8, 3))
    runs = [sibyl.json("learn", "--local", saved(sibyl, "m.json", json.dumps(model)),
                       "--counterexamples", "shortest") for model in (moore, as_mealy(moore))]
    assert runs[0]["exact"] and runs[0]["size"] > runs[1]["size"]
    assert runs[0]["cost"] == runs[1]["cost"]


@pytest.mark.parametrize("algorithm", ["auto", "lsharp", "ttt"])
@pytest.mark.parametrize("tester", TESTERS)
def test_each_tester_finds_the_counterexamples(sibyl, algorithm, tester):
    result = sibyl.json("learn", "--local", "moore:n=8,k=2,outputs=3,seed=1",
                        "--algorithm", algorithm, "--tester", tester)
    assert result["correct"] and result["equivalence"] == 0


@pytest.mark.parametrize("algorithm", ["kv", "lstar"])
def test_the_server_replays_a_learner(server, algorithm):
    replay = Visitor(server).call("replay", algorithm=algorithm, source="moore:n=5,k=2,outputs=3")
    assert len(replay["steps"][-1]["hypothesis"]["outputs"]) == 5
