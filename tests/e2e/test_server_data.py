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
from pathlib import Path

import pytest

from support.contests import contest_file, load
from support.hosting import (call, counter, counts, enrol, failure_to_start, host, player, record,
                             refused, rejoin)
from support.programs import Server, wait_until
from support.raw import Raw, pb, words

SAMPLE = Path(__file__).parents[1] / "samples" / "server-1"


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
    assert sorted(server.info) == ["http", "listen"] and server.address in server.output.read_text()
    server.stop(signal.SIGINT)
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


def test_pruning_spares_what_a_test_will_need(server):
    host(server, equivalence_budget=0)
    with player(server) as raw:
        raw.ask([[0] * 9000])
        call(server, "journal.prune")
        assert len(record(raw)) == 2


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
    assert "already holds data" in failure_to_start(restored.data, "--restore", backup)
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
    assert "version 258, newer" in failure_to_start(server.data)


@pytest.mark.parametrize("files", [["journal"], ["journal", "sibyl.db"], []],
                         ids=["journal", "database", "backup"])
def test_the_first_stored_formats_still_open(tmp_path, files):
    (tmp_path / "data").mkdir()
    for name in files:
        shutil.copy(SAMPLE / name, tmp_path / "data")
    with Server(tmp_path, "data", *([] if files else ["--restore", SAMPLE / "backup"])) as server:
        assert [(row["name"], row["size"]) for row in call(server, "target.list")] == [("t", 3)]
        rows = call(server, "attempt.list")
        assert [(row["state"], row["membership"], row["equivalence"], row["correct"])
                for row in rows] == [("submitted", 3, 1, 1800), ("closed", 0, 0, None)]
        with Raw(server.address, server.token) as raw:
            assert [line["type"] for line in record(raw)] == [
                "open", "membership", "membership", "session", "membership", "equivalence", "lock",
                "submission"]
