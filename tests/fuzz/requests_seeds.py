"""Plays of every kind of request, as moves for requests.c."""
import json

from seeds import write
from support.hosting import counter
from support.raw import assignments, pb, words

PADDED = 128


def move(connection, **body):
    message = pb.Request(id=1, **body).SerializeToString()
    return bytes([connection, len(message)]) + message


def call(call, /, **arguments):
    return move(0, call=pb.Call(name=call, arguments=json.dumps(arguments)))


def play(target, batch, hypothesis):
    opening = pb.Open(target=target, session=1)
    change = pb.Machine(changes=True, size=hypothesis.size, start=1)
    return b"".join([
        move(1, open=opening), move(2, open=opening), move(1, status=pb.GetStatus(target=target)),
        *(move(each, membership=pb.Membership(words=batch)) for each in (1, 2)),
        *(move(each, equivalence=pb.Equivalence(position=2, hypothesis=hypothesis))
          for each in (1, 2)),
        move(1, equivalence=pb.Equivalence(position=3, hypothesis=change))])


def loan(target, stamp, answers, failed):
    """Two words go to the organiser's lender, which answers them and then goes away."""
    def lend(**fields):
        return move(0, lend=pb.Lend(target=target, stamp=stamp, lender=1, room=9, **fields))

    return b"".join([
        lend(first=True, instances=1), move(1, open=pb.Open(target=target, session=1)),
        move(1, membership=pb.Membership(words=words([[0], [1]]))), lend(instances=1),
        lend(instances=1, answers=answers, failed=failed),
        move(1, membership=pb.Membership(position=2, words=words([[0]], [1]))), lend()])


LOANS = [loan(*lent, failed) for failed in ([], [1]) for lent in [
    ("l", 4, pb.Answers(count=2, values=b"\0\1", new_outputs=["0", "z"])),
    ("u", 5, pb.Answers(count=2, values=b"\1"))]]
ENDINGS = [
    move(1, finish=pb.Empty()) + move(2, open=pb.Open(target="m", mode="NEW")),
    move(1, test=pb.Empty())
    + move(2, submit=pb.Submit(labels=pb.Answers(count=1800, values=bytes(225)))),
    move(1, submit=pb.Submit(hypothesis=counter(2))) + move(1 + PADDED, test=pb.Empty()),
    call("attempt.record", attempt=1) + call("attempt.list", team="t") + call("tasks"),
    call("journal.prune") + call("backup") + call("export.read", file="x", offset=1)
    + call("export.remove", file="x"),
    call("team.reissue", name="t") + call("team.add", name="u") + call("target.remove", name="d"),
    move(0, add_target=pb.AddTarget(name="x", machine=counter(2), task=pb.Task(
        signature=pb.Signature(inputs=2, input_names="ab")))) + call("target.list")]
PLAYS = [
    play("d", words([[0], [1, 0]], [0, 1]), counter(2)),
    play("m", words([[0], [1]]), pb.Machine(size=2, next=[1, 0, 0, 1], labels=[0, 1, 1, 1])),
    play("o", assignments([[0, 1, 1, 0], [1] * 4]),
         pb.Machine(size=3, start=2, next=[0, 0, 1, 1, 0, 1], labels=[4, 4, 0]))]

write([*(start + ending for start in PLAYS for ending in ENDINGS),
       *LOANS, *(start + ENDINGS[3] for start in LOANS)])
