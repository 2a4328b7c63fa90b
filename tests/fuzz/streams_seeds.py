"""One or more inputs for each reader, in the order of streams.c."""
import json
import re
import sqlite3
import struct

from seeds import TESTS, unframed, write
from support.hosting import counter
from support.raw import assignments, pb, words

SAMPLE = TESTS / "samples" / "server-1"
LAB = {"name": "l", "title": "t", "marked": True,
       "exercises": [{"name": "e", "title": "t", "shape": "dfa:n=3,k=2"}]}
CONTEST = unframed(TESTS / "fixtures" / "archive-1" / "record")


def casebook(task, batch, hypothesis):
    answer = pb.Answers(count=1, values=b"\1")
    entries = [pb.Request(open=pb.Open(attempt=1, session=2)),
               pb.Request(membership=pb.Membership(words=batch)), pb.Reply(answers=answer),
               pb.Request(equivalence=pb.Equivalence(hypothesis=hypothesis)),
               pb.Reply(verdict=pb.Verdict(counterexample=batch, answer=answer))]
    return bytes([task]) + b"".join(
        (b">" if isinstance(entry, pb.Request) else b"<") + bytes([entry.ByteSize()])
        + entry.SerializeToString() for entry in entries)


def note(number, kind, value):
    """As a change to a checkpoint. A length is seven bits a byte, lowest first."""
    texts = (kind.encode(), b"l", json.dumps(value).encode())
    return bytes([ord("5"), 4, 0, number, 0]) + b"".join(
        bytes([len(text)] if len(text) < 128 else [len(text) % 128 + 128, len(text) // 128]) + text
        for text in texts)


def stored_rows():
    database = sqlite3.connect(f"file:{SAMPLE}/sibyl.db?immutable=1", uri=True)
    places = ["record FROM teams WHERE id", "record FROM targets", "record FROM listings",
              "record FROM attempts", "progress FROM attempts"]
    return [b"%d" % digit + database.execute("SELECT " + place).fetchone()[0]
            for digit, place in enumerate(places)]


write(['{"membership": [["a","b"], []]}\r\n \n{"membership":["0110"]}\n{"final"'], "a")
write([*(casebook(task, words([[0]]), counter(2)) for task in (0, 2, 4)),
       casebook(3, assignments([[0, 1, 1, 0]]),
                pb.Machine(size=3, start=2, next=[0, 0, 1, 1, 0, 1], labels=[4, 4, 0]))], "b")
HANDSHAKE = bytes([0, 9, 0, 255, 1, 5, 1, 255, 0, 255])
write([HANDSHAKE + bytes([2, 9, 3, 200, 0, 3, 1, 99]), HANDSHAKE + b"?",
       HANDSHAKE + bytes([2, 3, 4, 7]), bytes([6, 255, 6, 255, 8, 6, 0x15, 3, 3, 0, 2, 1])], "c")
write([*stored_rows(), b"611656",
       note(1, "lab state", {"ends": 0, "joining": True, "revealed": {}}) + b"|||"
       + note(2, "lab", {"version": 1, "definition": LAB, "code": "234", "secret": "ab" * 32})],
      "d")
write(unframed(SAMPLE / "journal")[:9] + [part for part in CONTEST if len(part) < 3000][-1:], "e")
write([struct.pack("<HB", name.start() - before, 1) for before in (0, 6)
       for name in re.finditer(rb"journal|sibyl\.db", (SAMPLE / "backup").read_bytes())], "f")
ANSWERS = b"a\4a\0b\0o\1xq\10\1\0\0\0\1\0\0\0m\10\1\0\0\0\0\0\0\0"
write([bytes([task]) + ANSWERS for task in range(4)], "g")
