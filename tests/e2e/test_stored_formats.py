"""What 0.3.0 stores. The server's sample has a contest of edition 2 with every kind of target and
an amendment, a lab with a roster, a cost budget and a live target; the archive is that contest's.
If a test here fails, keep reading the old format; do not replace the files."""
import json
import shutil

import pytest

from support.contests import close_and_archive, within
from support.hosting import call
from support.programs import ROOT, Server
from support.systems import adapter, is_right

RUNNING, ANSWERS = ROOT / "tests/samples/server-3", ROOT / "tests/samples/answers-1"
ARCHIVE = ROOT / "tests/fixtures/archive-2"
PUBLISHED = ["--commitment", "d0ab55e1bdf8fb163d242f1c17811825c102b57ad2a288b3ed6a09fa40b4b60d",
             "--chain", "3db44408f77408f5e0dfe236a9d1baaaac1f4c04fe50a2ee89bbbffc026c44dc"]
RECEIPTS = RUNNING / "receipts.jsonl"


def test_the_archive_passes_its_audit_with_the_receipts_that_were_kept(sibyl):
    (kept := sibyl.folder / ".state/sibyl/receipts").mkdir(parents=True)
    shutil.copy(RECEIPTS, kept / f"{PUBLISHED[1]}.jsonl")
    audit = sibyl.json("audit", ARCHIVE, *PUBLISHED)
    stated = json.loads((ARCHIVE / "results.json").read_text())["standings"]
    assert audit["agrees"] and audit["receipts"] == 8
    assert within(stated, audit["standings"]) == stated


@pytest.mark.parametrize("files", [["journal"], ["journal", "sibyl.db"], []],
                         ids=["journal", "database", "backup"])
def test_the_server_goes_on_from_its_files(tmp_path, files):
    (tmp_path / "data").mkdir()
    for name in files:
        shutil.copy(RUNNING / name, tmp_path / "data")
    stated = json.loads((RUNNING / "stated.json").read_text())
    with Server(tmp_path, "data", *([] if files else ["--restore", RUNNING / "backup"])) as server:
        organiser = server.organiser
        assert within(stated, {
            "standings": organiser.json("standings"), "roster": organiser.json("lab", "roster"),
            "attempts": call(server, "attempt.list"), "targets": call(server, "target.list"),
        }) == stated
        live, = (row["id"] for row in stated["attempts"] if row["task"] == "box")
        assert call(server, "attempt.record", attempt=live)["queries"][-1]["answer"] == ["b", "a"]
        audit = organiser.json("audit", close_and_archive(server), *PUBLISHED,
                               "--receipts", RECEIPTS)
        assert audit["agrees"] and audit["receipts"] == 8


def test_a_live_systems_answers_are_reused_and_the_garbled_one_stays_outvoted(sibyl):
    shutil.copytree(ANSWERS, sibyl.folder, dirs_exist_ok=True)
    result = sibyl.json("learn", "--system", adapter(), "--alphabet", "a,b", "--reset", "RESET",
                        "--answers", "answers", "--effort", 0.01, "--out", "learned.json")
    assert result["reused"] and result["outvoted"] == 1 and "changed" not in result
    assert is_right(sibyl)
