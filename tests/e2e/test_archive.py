"""The closing archive and its audit. Forged records are in tests/unit/contest/audit_test.c."""
import base64
import hashlib
import json
import random
import shutil
import subprocess

import pytest

from support.contests import close_and_archive, contest_file, load
from support.hosting import call
from support.labs import Lab, Refused, Visitor
from support.programs import Server
from support.raw import Raw, pb


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """An archive of every kind of task, with what its server said."""
    with Server(tmp_path_factory.mktemp("played")) as server:
        server.organiser.run("target", "add", "elsewhere", "regex:(private)*")
        (server.folder / "roster.csv").write_text("team,mail\nowls,owl@example.org\nfoxes,\n")
        invited = server.organiser.json("team", "import", "roster.csv")
        file = contest_file(budget={"baseline": 1.5}, source="dfa:n=12,k=2")
        file["categories"] += [
            {"name": "mealy", "source": "mealy:n=6,k=2,outputs=3", "budget": 40},
            {"name": "obdd", "source": "obdd:n=12,m=20", "scoring": "queries"},
            {"name": "fixed", "source": "regex:(a|b)*abb", "scoring": "queries",
             "counterexamples": "shortest"}]
        commitment = load(server, file)["commitment"]
        for team in invited:
            server.client(team["token"]).run("compete")
        server.client(invited[0]["token"]).run("learn", "elsewhere")
        assert "close" in server.organiser.refusal("contest", "archive", "early")
        folder = close_and_archive(server)
        return {"folder": folder, "commitment": commitment, "invited": invited,
                "standings": server.organiser.json("standings")}


@pytest.fixture
def archive(played, tmp_path):
    return shutil.copytree(played["folder"], tmp_path / "archive")


def edit_results(archive, change):
    """As a forger would, with the checksums made good."""
    results = json.loads((archive / "results.json").read_text())
    change(results)
    (archive / "results.json").write_text(json.dumps(results))
    names = [line.split()[1] for line in (archive / "SHA256SUMS").read_text().splitlines()]
    (archive / "SHA256SUMS").write_text("".join(
        f"{hashlib.sha256((archive / name).read_bytes()).hexdigest()}  {name}\n" for name in names))


def test_the_audit_agrees_with_the_standings(sibyl, played, archive):
    seal = hashlib.sha256((archive / "SHA256SUMS").read_bytes()).hexdigest()
    audit = sibyl.json("audit", archive, "--commitment", played["commitment"], "--seal", seal)
    assert audit["agrees"] and audit["attempts"] == 8
    assert audit["standings"] == [played["standings"]]
    assert [row["finished"] for row in played["standings"]["teams"]] == [4, 4]
    subprocess.run(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=archive, check=True)


def test_the_audit_names_the_teams_that_no_ruling_unranked(server):
    load(server, contest_file())
    for name in "owls", "staff", "guests":
        call(server, "team.add", name=name, ranked=name == "owls")
    for ruling, name in [("unrank", "owls"), ("unrank", "guests"), ("rank", "guests")]:
        call(server, f"team.{ruling}", name=name, reason="test")
    Lab(server).join("Ada")
    audit = server.organiser.json("audit", close_and_archive(server))
    assert (audit["agrees"], audit["teams"], audit["entered_unranked"]) == (True, 3, ["staff"])


def test_a_download_of_many_pieces_is_the_same_raw_and_as_base64(server):
    server.organiser.run("target", "add", "large", "dfa:n=100000,k=4")
    name = call(server, "backup")["file"]
    whole = (server.data / "exports" / name).read_bytes()
    with Raw(server.address, server.token) as raw:
        def piece(**arguments):
            arguments = json.dumps({"file": name, "offset": 1000, **arguments})
            return raw.request(call=pb.Call(name="export.read", arguments=arguments))

        data = piece(raw=True).data
        assert 0 < 2 * len(data) < len(whole) and whole[1000:].startswith(data)
        assert base64.b64decode(json.loads(piece().json)["data"]) == data and not piece().data
    with pytest.raises(Refused, match="`raw` is for TCP"):
        Visitor(server, server.token).call("export.read", file=name, raw=True)
    server.organiser.run("backup", "saved")
    with Server(server.folder, "restored", "--restore", server.folder / "saved") as restored:
        assert call(restored, "target.list")[0]["size"] == 100000


def test_the_archive_holds_nothing_private(played):
    held = b"".join(path.read_bytes() for path in played["folder"].iterdir())
    assert b"example.org" not in held and b"elsewhere" not in held
    for token in (team["token"].encode() for team in played["invited"]):
        hashes = (hashlib.sha256(token).digest(), hashlib.blake2b(token, digest_size=32).digest())
        assert not any(trace in held for trace in (token, *hashes))


def test_a_changed_byte_is_found_in_any_file(sibyl, archive):
    chance = random.Random(1)
    for path in sorted(archive.iterdir()):
        good = path.read_bytes()
        for place in [0, len(good) - 1, *chance.sample(range(len(good)), 8)]:
            bad = bytearray(good)
            bad[place] ^= 1 << chance.randrange(8)
            path.write_bytes(bad)
            assert path.name in sibyl.refusal("audit", archive), (path.name, place)
        for bad in (good[:-1], good + b"\n", b""):
            path.write_bytes(bad)
            assert path.name in sibyl.refusal("audit", archive)
        path.unlink()
        assert path.name in sibyl.refusal("audit", archive)
        path.write_bytes(good)
    sibyl.run("audit", archive)


def test_a_forged_count_or_score_is_named(sibyl, archive):
    def forge(results):
        next(attempt for attempt in results["attempts"]
             if (attempt["team"], attempt["task"]) == ("owls", "main/dfa/1"))["membership"] -= 1
        next(row for row in results["standings"][0]["teams"] if row["team"] == "foxes")["score"] = 1

    edit_results(archive, forge)
    said = sibyl.refusal("audit", archive)
    assert "attempts `owls` `main/dfa/1`, membership" in said
    assert "teams `foxes`, score: 1 is stated" in said
    assert "standings-main.csv does not agree" in said


@pytest.mark.parametrize("option", ["--commitment", "--secret", "--seal"])
def test_another_published_value_is_a_mismatch(sibyl, archive, option):
    assert f"not the published {'0' * 64}" in sibyl.refusal("audit", archive, option, "0" * 64)


def test_a_newer_format_is_refused(sibyl, archive):
    edit_results(archive, lambda results: results.update(format=3))
    assert "format 3" in sibyl.refusal("audit", archive)
