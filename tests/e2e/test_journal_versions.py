"""Journals that earlier releases wrote. Backups and databases are in test_server_data.py."""
import shutil
from pathlib import Path

from support.hosting import counts, player, record
from support.programs import Server
from support.raw import Raw

SAMPLES = Path(__file__).parents[1] / "samples"
# The second sample has an attempt for each number of bits that a stored symbol can take.
ALPHABETS = [2, 4, 16, 256, 300]


def sample_words(symbols):
    return [[(symbols - 1 - at * at) % symbols for at in range(length)] for length in (13, 0, 6)]


def copy_journal(sample, folder):
    (folder / "data").mkdir()
    return Path(shutil.copy(SAMPLES / sample / "journal", folder / "data"))


def test_version_1_is_upgraded_in_place_and_goes_on(tmp_path):
    journal = copy_journal("server-1", tmp_path)
    before = journal.read_bytes()
    with Server(tmp_path, "data") as server:
        with player(server, mode="NEW") as raw:
            earlier = record(raw)
            raw.ask([[0, 1] * 50])
        server.kill()
        server.start()
        with Raw(server.address, server.token) as raw:
            assert record(raw) == earlier and counts(raw) == (1, 100, 0)
            assert record(raw, 3)[-1]["word"] == ["a", "b"] * 50
    after = journal.read_bytes()
    assert (before[8], after[8]) == (1, 3) and after[32:].startswith(before[32:])


def test_version_2_gives_back_every_word(tmp_path):
    copy_journal("server-2", tmp_path)
    with Server(tmp_path, "data") as server, Raw(server.address, server.token) as raw:
        for attempt, symbols in enumerate(ALPHABETS, 1):
            expected = [([f"s{symbol}" for symbol in word], len(word) % 2 == 0)
                        for word in sample_words(symbols)]
            assert [(line["word"], line["answer"]) for line in record(raw, attempt)[1:]] == expected
