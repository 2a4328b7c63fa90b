"""Invitations outlast the certificate that an authority gives for browsers."""
import hashlib
import ssl
import stat
import subprocess
import sys

import pytest

from support.package import PACKAGE
from support.programs import Server


@pytest.fixture
def issued(start_server):
    """Two certificates with different keys: the options that give each, and its fingerprint."""
    servers = [start_server("--tls"), start_server("--tls")]
    return [(["--certificate", str(each.data / "certificate.pem"), "--key",
              str(each.data / "key.pem")], each.info["fingerprint"]) for each in servers]


def shown(address):
    """To a client that does not ask for a certificate by name."""
    pem = ssl.get_server_certificate(("127.0.0.1", int(address.rsplit(":", 1)[1])))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest()


def restart(server, arguments):
    server.arguments = arguments
    return server.restart()


def add_team(server, sibyl, name):
    return sibyl.json("team", "add", name, "--token-file", server.data / "organiser.token")


def accepted(sibyl, invitation):
    """By `sibyl` and the Python package alike."""
    ours = sibyl.run("tasks", "--server", invitation, status=None)
    python = subprocess.run(
        [sys.executable, "-c", "import sibyl, sys; sibyl.connect(sys.argv[1]).close()", invitation],
        env={**sibyl.env, "PYTHONPATH": str(PACKAGE)}, capture_output=True, text=True)
    assert ours.returncode == python.returncode, (ours.stderr, python.stderr)
    if ours.returncode:
        assert "The token was not sent" in ours.stderr and "The token was not sent" in python.stderr
    return not ours.returncode


def test_an_invitation_outlasts_every_change_of_certificate(tmp_path, sibyl, issued):
    (first, first_print), (second, second_print) = issued
    with Server(tmp_path, "contest", *first) as server:
        invitation, pin = add_team(server, sibyl, "owls")["invitation"], server.info["fingerprint"]
        assert shown(server.http) == first_print
        assert accepted(sibyl, invitation.replace(pin, first_print))
        assert shown(restart(server, second).http) == second_print
        assert accepted(sibyl, invitation) and shown(server.address) == pin
        assert not (server.data / "pinned.pem").exists()
        for other in first_print, pin[:32] + "0" * 32:
            assert not accepted(sibyl, invitation.replace(pin, other))
        restart(server, ["--tls"])
        assert accepted(sibyl, invitation)


def test_another_server_with_the_browsers_certificate_is_not_trusted(tmp_path, sibyl, issued):
    options = issued[0][0]
    with Server(tmp_path, "a", *options) as ours, Server(tmp_path, "b", *options) as other:
        invitation = add_team(ours, sibyl, "owls")["invitation"]
        assert not accepted(sibyl, invitation.replace(ours.address, other.address))


def test_an_invitation_that_pins_the_given_certificate_outlasts_it(tmp_path, sibyl, issued):
    """As in 0.2.0, the folder has teams and has not settled which certificate they pin."""
    (first, first_print), (second, second_print) = issued
    with Server(tmp_path, "contest") as server:
        invitation = add_team(server, sibyl, "owls")["invitation"].replace("plaintext", first_print)
        restart(server, first)
        assert stat.S_IMODE((server.data / "pinned.pem").stat().st_mode) == 0o600
        assert shown(restart(server, second).http) == second_print
        assert accepted(sibyl, invitation) and shown(server.address) == first_print
        sibyl.run("backup", "b", "--token-file", server.data / "organiser.token")
        (server.data / "pinned.pem").unlink()
        restart(server, second)
        assert not accepted(sibyl, invitation)
    with Server(tmp_path, "restored", "--restore", tmp_path / "b", *second) as restored:
        assert accepted(sibyl, invitation.replace(server.address, restored.address))
