"""A contest that 0.2.0 was running, and the archive that it went on to make. It has random DFAs, a
Mealy category scored by queries, an OBDD and a sparse fixed model. If a test here fails, keep the
old behaviour for the old edition; do not replace the files."""
import json
import shutil
from pathlib import Path

import pytest

from support.contests import close_and_archive, connect, guess, submit_labels, within
from support.programs import Server

TESTS = Path(__file__).parents[1]
RUNNING = TESTS / "samples" / "contest-2"
ARCHIVE = TESTS / "fixtures" / "archive-1-mixed"
COMMITMENT = "853b8553149ad8765edff29c3fa06dc5545f179114fd3287b8edcca009bab0af"


def reissued(server, team):
    return server.client(server.organiser.json("team", "reissue", team)["token"])


@pytest.fixture(params=[["journal"], ["journal", "sibyl.db"]], ids=["journal", "checkpoint"])
def upgraded(request, tmp_path):
    (tmp_path / "data").mkdir()
    for name in request.param:
        shutil.copy(RUNNING / name, tmp_path / "data")
    with Server(tmp_path) as server:
        yield server


def test_the_archive_passes_its_audit(sibyl):
    audit = sibyl.json("audit", ARCHIVE, "--commitment", COMMITMENT)
    stated = json.loads((ARCHIVE / "results.json").read_text())["standings"]
    assert audit["agrees"] and within(stated, audit["standings"]) == stated


def test_the_running_contest_keeps_its_scores(upgraded):
    stated = json.loads((RUNNING / "standings.json").read_text())
    for _ in range(2):
        assert within(stated, upgraded.organiser.json("standings")) == stated
        assert upgraded.organiser.json("contest", "show")["commitment"] == COMMITMENT
        upgraded.restart()
    assert within(stated, upgraded.organiser.json("contest", "rescore")) == stated


def test_its_mealy_cell_still_counts_membership_queries(upgraded):
    contest = upgraded.organiser.json("contest", "show")
    mealy, = (cell for cell in contest["cells"] if cell["kind"] == "mealy")
    assert (mealy["cost_budget"], mealy["equivalence_cost"]) == (None, 1)
    assert contest["tie_breaks"] == ["membership", "symbols", "time"]


def test_the_running_contest_is_played_to_its_end(upgraded):
    hares = reissued(upgraded, "hares")
    with connect(upgraded, hares) as raw:
        raw.open("main/obdd/1", "CURRENT")
        assert submit_labels(raw, [1] * 1800).score.correct == 900
    assert guess(upgraded, hares, "main/sparse/1", 0).score.correct == 1800
    hares.run("compete")
    upgraded.restart()
    archive = close_and_archive(upgraded)
    audit = upgraded.organiser.json("audit", archive, "--commitment", COMMITMENT)
    assert [row["finished"] for row in audit["standings"][0]["teams"]] == [4, 4, 4]
