"""The data folder: crashes, damage, a full disk, backups, pruning and versions."""
import base64
import contextlib
import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from support.contests import contest_file, load
from support.hosting import (call, counter, counts, enrol, failure_to_start, host, player, record,
                             refused, rejoin)
from support.programs import Server, wait_until
from support.raw import Raw, Refused, assignments, pb, words

SAMPLES = Path(__file__).parents[1] / "samples"


def ask_singly(server, queries):
    """Gives the size of the journal after each."""
    host(server)
    sizes = []
    with player(server) as raw:
        for _ in range(queries):
            raw.ask([[0, 1]])
            sizes.append((server.data / "journal").stat().st_size)
    return sizes


def membership(server):
    with Raw(server.address, server.token) as raw:
        return counts(raw)[0]


def flip(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.write_bytes(data)


def fetch_backup(server, path):
    made = call(server, "backup")
    data = b""
    while len(data) < made["size"]:
        data += base64.b64decode(call(server, "export.read", file=made["file"],
                                      offset=len(data))["data"])
    call(server, "export.remove", file=made["file"])
    assert not list((server.data / "exports").iterdir())
    path.write_bytes(data)
    return path


def test_secrets_are_the_owners_alone_and_the_address_file_goes_with_the_server(server):
    for name in ("organiser.token", "journal", "sibyl.db"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) == 0o600
    assert sorted(server.info) == ["http", "listen"]
    server.stop(signal.SIGINT)
    assert server.address in server.output.read_text()
    assert not (server.data / "server.json").exists()


def test_the_organisers_token_lasts_until_its_file_is_deleted(server):
    old = server.token
    assert server.restart().token == old
    (server.data / "organiser.token").unlink()
    assert server.restart().token != old and call(server, "team.list") == []
    with refused("DENIED"):
        Raw(server.address, old)


@pytest.mark.parametrize("tear, kept", [
    (lambda data: data[:-1], 4), (lambda data: data[:-40], 4),
    (lambda data: data[:-8] + bytes(8), 4), (lambda data: data + bytes(5000), 5),
    (lambda data: data + b"scraps of something else", 5)],
    ids=["contents cut", "header cut", "contents zeroed", "zeros after", "scraps after"])
def test_a_torn_tail_is_dropped_and_reported(server, tear, kept):
    ask_singly(server, 5)
    server.kill()
    journal = server.data / "journal"
    journal.write_bytes(tear(journal.read_bytes()))
    server.start()
    assert "torn" in server.output.read_text() and membership(server) == kept
    with player(server) as raw:
        raw.ask([[0]])
    server.kill()
    assert membership(server.start()) == kept + 1


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_any_changed_byte_in_the_middle_is_reported_and_nothing_is_dropped(server, number):
    sizes = ask_singly(server, 5)
    server.stop(number)
    journal = server.data / "journal"
    for offset in range(sizes[1], sizes[2], 3):
        flip(journal, offset)
        assert f"damaged at byte {sizes[1]}" in failure_to_start(server.data)
        flip(journal, offset)
    assert membership(server.start()) == 5
    server.stop()
    os.truncate(journal, sizes[1])  # the last resort that the manual gives
    (server.data / "sibyl.db").unlink()
    assert membership(server.start()) == 2


def test_a_missing_record_or_a_shortened_journal_is_reported(server):
    sizes = ask_singly(server, 5)
    server.stop()
    journal = server.data / "journal"
    whole = journal.read_bytes()
    journal.write_bytes(whole[:sizes[3]])
    assert "once reached" in failure_to_start(server.data)
    (server.data / "sibyl.db").unlink()
    journal.write_bytes(whole[:sizes[1]] + whole[sizes[2]:])
    assert f"damaged at byte {sizes[1]}" in failure_to_start(server.data)
    journal.write_bytes(whole)
    assert membership(server.start()) == 5


def test_damage_deep_in_the_journal_is_found_in_the_background(start_server):
    server = start_server("--limit", "checkpoint=500")
    sizes = ask_singly(server, 100)
    server.stop()
    flip(server.data / "journal", sizes[90] + 20)
    damage = f"damaged at byte {sizes[90]}"
    server.start()
    wait_until(lambda: damage in server.output.read_text(), "the check")
    for name in ("server.health", "backup"):
        with pytest.raises(Refused, match=damage):
            call(server, name)
    assert damage in call(server, "server.status")["trouble"] and membership(server) == 100


def change(path, sql):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(sql)


@pytest.mark.parametrize("sql", [
    "UPDATE attempts SET progress = (SELECT progress FROM attempts WHERE id = 2) WHERE id = 1",
    "UPDATE teams SET record = CAST(replace(record, 'owls', 'owlz') AS BLOB)",
    "DELETE FROM attempts WHERE id = 2", "UPDATE checkpoint SET position = position - 1",
    "DELETE FROM checkpoint"], ids=["count", "name", "row", "position", "no position"])
def test_a_damaged_database_is_refused_and_can_be_rebuilt(server, sql):
    ask_singly(server, 3)
    player(server, enrol(server, "owls")).close()
    server.stop()
    change(server.data / "sibyl.db", sql)
    assert "sibyl.db is damaged" in failure_to_start(server.data)
    (server.data / "sibyl.db").unlink()
    assert membership(server.start()) == 3


@pytest.mark.parametrize("sql", [
    "UPDATE pieces SET file = 'journam' WHERE rowid = (SELECT max(rowid) FROM pieces)",
    "DELETE FROM pieces WHERE file = 'organiser.token'"], ids=["name", "row"])
def test_a_backup_that_has_lost_a_piece_is_refused(server, tmp_path, sql):
    change(fetch_backup(server, tmp_path / "backup"), sql)
    assert "damaged" in failure_to_start(tmp_path / "new", "--restore", tmp_path / "backup")


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])  # as a tool may have left the database
def test_a_backup_made_just_after_pruning_restores(server, tmp_path, mode):
    server.stop()
    change(server.data / "sibyl.db", f"PRAGMA journal_mode = {mode}")
    ask_singly(server.start(), 3)
    call(server, "journal.prune")
    backup = fetch_backup(server, tmp_path / "backup")
    with Server(tmp_path, "restored", "--restore", backup) as restored:
        assert membership(restored) == 3


def test_a_backup_is_whole_though_a_tool_changed_the_mode_meanwhile(server, tmp_path):
    change(server.data / "sibyl.db", "PRAGMA journal_mode = WAL")
    ask_singly(server, 3)
    call(server, "journal.prune")
    backup = fetch_backup(server, tmp_path / "backup")
    with Server(tmp_path, "restored", "--restore", backup) as restored:
        assert membership(restored) == 3


def leave_half_written(database):
    """As a failed checkpoint can: only SQLite's own journal, beside the file, undoes the change."""
    subprocess.run([sys.executable, "-c", """import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript('PRAGMA cache_size = 1; BEGIN; UPDATE checkpoint SET position = 1;'
                       'UPDATE teams SET record = zeroblob(100000);')
os._exit(0)""", database], check=True)
    assert Path(f"{database}-journal").stat().st_size


def test_a_half_written_database_spoils_neither_a_backup_nor_a_restore(start_server, tmp_path):
    server, other = start_server(), start_server()
    ask_singly(server, 3)
    leave_half_written(server.restart().data / "sibyl.db")
    backup = fetch_backup(server, tmp_path / "backup")
    with Server(tmp_path, "restored", "--restore", backup) as restored:
        assert membership(restored) == 3
    other.stop()
    leave_half_written(other.data / "sibyl.db")
    for name in "journal", "sibyl.db":
        (other.data / name).unlink()
    with Server(tmp_path, other.data.name, "--restore", backup) as restored:
        assert membership(restored) == 3


def test_a_folder_may_have_any_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(".", "file:a?b") as server:
        ask_singly(server, 1)
    assert (server.data / "sibyl.db").stat().st_size and membership(server.start()) == 1
    server.stop()


@pytest.mark.parametrize("source", ["dfa:n=5000,k=2", "mealy:n=5000,k=2,outputs=2",
                                    "obdd:n=5000,m=50"])
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_removed_target_leaves_the_database_and_its_attempts_stay(server, source, number):
    server.organiser.run("target", "add", "t", source)
    batch = assignments([[1] * 50]) if "obdd" in source else words([[0, 1] * 20])
    with player(server) as raw:
        answers = raw.membership(batch)
    call(server, "target.remove", name="t")
    server.stop(number)
    with rejoin(server.start().restart(), raw) as raw:
        assert raw.membership(batch, position=0) == answers and len(record(raw)) == 2
        with refused("NOT_FOUND", "withdrawn"):
            raw.membership(batch)
    with contextlib.closing(sqlite3.connect(server.data / "sibyl.db")) as database:
        assert database.execute("SELECT length(record) FROM targets").fetchone()[0] < 1000


def test_a_submission_can_be_sent_again_after_its_target_is_removed(server):
    host(server)
    with player(server) as raw:
        entry = pb.Submit(hypothesis=counter(3))
        scored = raw.request(submit=entry)
        call(server, "target.remove", name="t")
        assert raw.request(submit=entry) == scored


def test_a_full_disk_refuses_queries_and_loses_nothing(server):
    host(server, budget=100)
    with player(server) as raw:
        raw.ask([[0]] * 3)
        size = (server.data / "journal").stat().st_size
        _, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 10, hard))
        for action in (lambda: raw.ask([[0]]), lambda: raw.equivalence(counter(3)),
                       lambda: raw.request(test=pb.Empty()), lambda: enrol(server),
                       lambda: raw.call("server.health")):
            with refused("IO", "cannot write its journal"):
                action()
        assert counts(raw) == (3, 3, 0) and (server.data / "journal").stat().st_size == size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
        assert raw.ask([[1]]) == [1] and raw.call("server.health") == {}
    server.kill()
    assert membership(server.start()) == 4 and call(server, "team.list") == []


def test_checkpoints_spare_the_replay_and_keep_every_count(start_server):
    server = start_server("--limit", "checkpoint=2000")
    sizes = ask_singly(server, 300)
    wait_until(lambda: call(server, "server.status")["replay_bytes"] < 2000, "a checkpoint")
    server.kill()
    with contextlib.closing(sqlite3.connect(server.data / "sibyl.db")) as database:
        (position,), = database.execute("SELECT position FROM checkpoint")
        (results,), = database.execute("SELECT results FROM attempts")
    assert json.loads(results)["membership"] == sizes.index(position) + 1
    assert membership(server.start()) == 300


def test_pruning_frees_the_disk_and_keeps_every_count(server, tmp_path):
    host(server)
    raw = player(server)
    raw.ask([[0] * 500000] * 4)
    assert server.organiser.json("server", "prune")["freed_bytes"] > 2000000 / 8
    assert server.organiser.json("server", "status")["membership"] == 4
    assert (server.data / "journal").stat().st_blocks * 512 < 50000
    raw.ask([[1]])
    backup = fetch_backup(server, tmp_path / "backup")
    server.kill()
    with rejoin(server.start(), raw) as raw:
        assert counts(raw) == (5, 2000001, 0)
        assert [line["word"] for line in record(raw)] == [["b"]]
        with refused("CONFLICT", "pruned"):
            raw.membership(words([[0] * 500000] * 4), position=0)
    with Server(tmp_path, "restored", "--restore", backup) as restored:
        assert membership(restored) == 5
    server.stop()
    (server.data / "sibyl.db").unlink()
    assert "sibyl.db is missing" in failure_to_start(server.data)


def test_submissions_pass_a_full_journal_but_not_without_end(start_server):
    server = start_server("--limit", "team-journal=10000", "--limit", "frame=50000")
    host(server)
    token, submitted = enrol(server), 0
    with contextlib.ExitStack() as held:
        players = [held.enter_context(player(server, token, mode="NEW")) for _ in range(10)]
        with refused("LIMIT", "team-journal"):
            for raw in players:
                raw.request(submit=pb.Submit(hypothesis=counter(5000)))
                submitted += 1
        assert submitted >= 2
        call(server, "journal.prune")
        assert raw.request(submit=pb.Submit(hypothesis=counter(5000))).score.total


def test_a_server_with_no_standard_streams_keeps_its_data(start_server):
    server = start_server(preexec_fn=lambda: os.closerange(0, 3))
    ask_singly(server, 2)
    assert membership(server.restart()) == 2


def test_pruning_spares_what_a_test_will_need(server):
    host(server, equivalence_budget=0)
    with player(server) as raw:
        raw.ask([[0] * 9000])
        call(server, "journal.prune")
        assert len(record(raw)) == 2


def test_a_pruned_record_says_so(server):
    server.organiser.run("target", "add", "t", "dfa:n=5,k=2")
    server.organiser.run("ask", "t", "a")
    assert server.organiser.run("record").stderr == ""
    call(server, "journal.prune")
    assert "pruned" in server.organiser.run("record").stderr
    server.organiser.run("ask", "t", "b")
    assert "pruned" in server.organiser.run("record").stderr


def test_a_contests_record_is_pruned_only_on_demand(server):
    load(server, contest_file())
    assert "--all" in server.organiser.refusal("server", "prune")
    assert "Freed" in server.organiser.run("server", "prune", "--all").stderr
    server.kill()
    assert server.start().organiser.json("contest", "show")["name"] == "trial"


def test_a_live_backup_restores_to_the_moment_it_was_taken(start_server, tmp_path):
    server = start_server("--tls", "--limit", "checkpoint=100000")
    host(server, tls=True)
    token = enrol(server)
    with player(server, token) as raw:
        for _ in range(5):
            raw.ask([[0] * 300000])
        backup = fetch_backup(server, tmp_path / "backup")
        raw.ask([[0]])
    with Server(tmp_path, "restored", "--tls", "--restore", backup) as restored:
        assert (restored.token, restored.info["fingerprint"]) == (
            server.token, server.info["fingerprint"])
        with rejoin(restored, raw, token) as raw:
            assert counts(raw) == (5, 1500000, 0) and raw.position == 5
    assert "leave out --restore" in failure_to_start(restored.data, "--restore", backup)
    flip(backup, backup.stat().st_size // 2 + 99)
    assert "damaged" in failure_to_start(tmp_path / "third", "--restore", backup)
    assert not (tmp_path / "third" / "journal").exists()
    assert "not a backup" in failure_to_start(tmp_path / "third", "--restore", server.output)


def test_newer_formats_are_refused(server, tmp_path):
    backup = fetch_backup(server, tmp_path / "backup")
    server.stop()
    for path in (backup, server.data / "sibyl.db"):
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    assert "version 99, newer" in failure_to_start(tmp_path / "new", "--restore", backup)
    assert "version 99, newer" in failure_to_start(server.data)
    flip(server.data / "journal", 9)
    assert "version 259, newer" in failure_to_start(server.data)


@pytest.mark.parametrize("sample, files", [
    ("server-1", ["journal"]), ("server-1", ["journal", "sibyl.db"]), ("server-1", []),
    ("server-2", [])], ids=["journal", "database", "backup", "backup with database 2"])
def test_stored_formats_still_open(tmp_path, sample, files):
    (tmp_path / "data").mkdir()
    for name in files:
        shutil.copy(SAMPLES / sample / name, tmp_path / "data")
    restoring = [] if files else ["--restore", SAMPLES / sample / "backup"]
    with Server(tmp_path, "data", *restoring) as server:
        assert [(row["name"], row["size"]) for row in call(server, "target.list")] == [("t", 3)]
        rows = call(server, "attempt.list")
        assert [(row["state"], row["membership"], row["equivalence"], row["correct"])
                for row in rows] == [("submitted", 3, 1, 1800), ("closed", 0, 0, None)]
        with Raw(server.address, server.token) as raw:
            assert [line["type"] for line in record(raw)] == [
                "open", "membership", "membership", "session", "membership", "equivalence", "lock",
                "submission"]
