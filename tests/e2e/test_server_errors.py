"""Wrong command lines and wrong requests: each gets a clear error and costs nothing."""
import socket
import struct
import subprocess

import pytest

from support.hosting import (call, counts, enrol, failure_to_start, host, player, refused)
from support.programs import SIBYLD
from support.raw import Raw, frame, pb


def last_words(raw):
    """The error with which the server hangs up."""
    reply = raw.receive()
    assert reply.id == 0 and raw.receive() is None
    return pb.Error.Code.Name(reply.error.code), reply.error.message


def test_help_and_version():
    assert "team-rate" in subprocess.check_output([SIBYLD, "--help"], text=True)
    assert subprocess.check_output([SIBYLD, "--version"], text=True).startswith("sibyld ")


@pytest.mark.parametrize("arguments, said", [
    (["--lisen", "x"], "--lisen"), (["--listen"], "needs a value"), (["stray"], "`stray`"),
    (["--listen", "7411"], "HOST:PORT"), (["--http", "127.0.0.1:70000"], "HOST:PORT"),
    (["--limit", "speed=3"], "`speed=3`"), (["--limit", "frame=0"], "1 or more"),
    (["--key", "k"], "go together"), (["--tls", "--plaintext"], "rules out")])
def test_a_wrong_command_line_is_explained(tmp_path, arguments, said):
    assert said in failure_to_start(tmp_path / "data", *arguments, status=2)


def test_a_busy_port_or_folder_is_refused_and_the_first_server_goes_on(server, tmp_path):
    for option, address in (("--listen", server.address), ("--http", server.http)):
        said = failure_to_start(tmp_path / "other", option, address)
        assert address in said and "in use" in said
    assert "another sibyld" in failure_to_start(server.data)
    assert "data folder" in failure_to_start(server.data / "journal")
    assert (server.data / "server.json").exists() and call(server, "target.list") == []


def test_a_connection_must_start_with_a_good_hello(server):
    with refused("DENIED", "token"):
        Raw(server.address, "0" * 64)
    for body, code, piece in [({"hello": pb.Hello(version=9, token=server.token)}, "INVALID", "9"),
                              ({"status": pb.GetStatus(target="t")}, "DENIED", "hello")]:
        with Raw(server.address) as raw:
            with refused(code, piece):
                raw.request(**body)
            assert raw.receive() is None


@pytest.mark.parametrize("sent, code, piece", [
    (struct.pack(">I", 1 << 30) + bytes(1 << 20), "LIMIT", "limit"),
    (struct.pack(">I", 3) + b"\xff\xff\xff", "INVALID", ""),
    (struct.pack(">I", 100000) + b"\xff" * 100000, "INVALID", ""),
    (frame(pb.Request(id=1, finish=pb.Empty()))[:-1], "INVALID", "truncated")],
    ids=["oversize", "garbage", "long garbage", "truncated"])
def test_a_bad_frame_ends_only_its_own_connection(server, sent, code, piece):
    host(server)
    with player(server) as bystander, player(server) as raw:
        raw.socket.sendall(sent)
        raw.socket.shutdown(socket.SHUT_WR)
        found, message = last_words(raw)
        assert found == code and piece in message
        assert counts(bystander) == (0, 0, 0) and bystander.ask([[]]) == [1]


def test_frames_are_tiny_before_the_hello(server):
    with Raw(server.address) as raw:
        raw.socket.sendall(struct.pack(">I", 2000))
        assert last_words(raw)[0] == "LIMIT"


def test_requests_are_answered_byte_by_byte_and_after_the_client_has_finished(server):
    with Raw(server.address) as raw:
        for byte in frame(pb.Request(id=1, hello=pb.Hello(version=1, token=server.token))):
            raw.socket.sendall(bytes([byte]))
        raw.send(call=pb.Call(name="team.add", arguments='{"name": "late"}'))
        raw.socket.shutdown(socket.SHUT_WR)
        assert raw.receive().welcome.organiser and "token" in raw.receive().result.json
        assert raw.receive() is None


def test_malformed_requests_cost_nothing_and_leave_the_connection_open(server):
    host(server)
    with Raw(server.address, enrol(server)) as raw:
        with refused("CONFLICT", "no attempt"):
            raw.ask([[0]])
        raw.open("t")
        for body, code, piece in [
                ({}, "INVALID", "empty"),
                ({"hello": pb.Hello(version=1)}, "CONFLICT", "hello"),
                ({"open": pb.Open(target="t", mode=7)}, "INVALID", "mode"),
                ({"equivalence": pb.Equivalence()}, "INVALID", "no hypothesis"),
                ({"submit": pb.Submit()}, "INVALID", "no hypothesis"),
                ({"submit": pb.Submit(labels=pb.Answers())}, "CONFLICT", "test words"),
                ({"call": pb.Call(name="nothing")}, "NOT_FOUND", "`nothing`"),
                ({"call": pb.Call(name="tasks", arguments="{")}, "INVALID", "line 1"),
                ({"call": pb.Call(name="tasks", arguments="[]")}, "INVALID", "object"),
                ({"call": pb.Call(name="tasks", arguments='{"x": 1}')}, "INVALID", "x"),
                ({"call": pb.Call(name="tasks", arguments=" " * 300000)}, "LIMIT", "arguments")]:
            with refused(code, piece):
                raw.request(**body)
        with refused("INVALID", "word 2"):
            raw.ask([[0], [0, 2]])
        with refused("INVALID", "state 1 has no transition on `b`"):
            raw.equivalence(pb.Machine(size=2, next=[0, 0, 0], labels=[0, 0]))
        with refused("LIMIT"):
            raw.equivalence(pb.Machine(size=1000001))
        assert counts(raw) == (0, 0, 0) and raw.ask([[0]]) == [0]


def test_only_the_organiser_organises(server):
    with Raw(server.address, enrol(server)) as raw:
        for name in ("team.add", "team.list", "team.revoke", "team.reissue", "target.remove",
                     "backup", "export.read", "export.remove", "journal.prune", "server.status"):
            with refused("DENIED", "organiser"):
                raw.call(name)
        with refused("DENIED", "organiser"):
            raw.request(add_target=pb.AddTarget(name="mine"))


def test_names_are_checked(server):
    for name in ("", "x" * 201, "a\nb", "\x1b[2J", " padded"):
        with refused("INVALID", "name"):
            enrol(server, name)
    with refused("CONFLICT", "already"):
        enrol(server, "organiser")
    with refused("INVALID", "`/`"):
        host(server, "a/b")
    for name in ("../journal", ".", ""):
        with refused("INVALID", "export"):
            call(server, "export.read", file=name)
    names = ["'); DROP TABLE teams; --", "Équipe 数", "x" * 200]
    for name in names:
        enrol(server, name)
    server.restart()
    assert [team["name"] for team in call(server, "team.list")] == names
