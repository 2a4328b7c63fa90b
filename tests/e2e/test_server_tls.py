"""When the server speaks TLS, and with which certificate."""
import hashlib
import json
import socket
import ssl
import stat
import struct
import urllib.error
import urllib.request

import pytest

from support.hosting import echo, failure_to_start, host, player, refused
from support.programs import Server
from support.raw import Raw, words


def shown(address):
    """The fingerprint of the certificate on one of a server's ports."""
    pem = ssl.get_server_certificate(("127.0.0.1", int(address.rsplit(":", 1)[1])))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest()


def on_every_address(folder, *arguments):
    server = Server(folder, "data", *arguments)
    server.address = server.http = "0.0.0.0:0"
    return server


def loopback(address):
    return address.replace("0.0.0.0", "127.0.0.1")


def test_beyond_loopback_both_ports_speak_tls_with_a_lasting_certificate(tmp_path):
    with on_every_address(tmp_path) as server:
        fingerprint = server.info["fingerprint"]
        assert shown(server.address) == shown(server.http) == fingerprint
        assert stat.S_IMODE((server.data / "key.pem").stat().st_mode) == 0o600
        with refused("DENIED", "speaks TLS"):
            Raw(loopback(server.address), server.token)
        assert server.restart().info["fingerprint"] == fingerprint


def test_plaintext_is_the_way_out(tmp_path):
    with on_every_address(tmp_path, "--plaintext") as server:
        assert "fingerprint" not in server.info
        Raw(loopback(server.address), server.token).close()
        with pytest.raises(OSError):
            shown(server.address)
        with urllib.request.urlopen(f"http://{loopback(server.http)}/api/server.health") as reply:
            assert json.load(reply) == {}


def test_the_wrong_scheme_on_the_http_port_is_explained(start_server):
    secure, plain = start_server("--tls"), start_server()
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.urlopen(f"http://{secure.http}/")
    with refusal.value as answer:
        assert b"https://" in answer.read()
    for client in (secure.organiser.using(SIBYL_SERVER=secure.http),
                   plain.organiser.using(SIBYL_SERVER=plain.http, SIBYL_FINGERPRINT="0" * 64)):
        assert "for browsers" in client.refusal("tasks")


def test_large_requests_and_replies_cross_tls(start_server):
    server = start_server("--tls")
    host(server, machine=echo(), kind="MEALY", tls=True)
    with player(server) as raw:
        batch = words([[0, 1, 1] * 300000] * 4)
        assert raw.membership(batch).values == batch.symbols


def test_a_given_certificate_is_used_and_a_wrong_key_refused(start_server, tmp_path):
    first, second = start_server("--tls"), start_server("--tls")
    certificate = ["--certificate", first.data / "certificate.pem"]
    third = start_server(*certificate, "--key", first.data / "key.pem")
    assert shown(third.http) == first.info["fingerprint"] != second.info["fingerprint"]
    assert shown(third.address) == third.info["fingerprint"] != first.info["fingerprint"]
    assert "key.pem" in failure_to_start(tmp_path / "x", *certificate, "--key",
                                         second.data / "key.pem")


@pytest.mark.parametrize("arguments", [[], ["--plaintext"]])
def test_an_invitation_that_teams_could_not_use_is_pointed_out(tmp_path, sibyl, arguments):
    with on_every_address(tmp_path, *arguments) as server:
        done = sibyl.run("team", "add", "owls", "--token-file", server.data / "organiser.token")
        assert "--address" in done.stderr


@pytest.mark.parametrize("public, scheme", [("address", "http://"), ("http", "https://")])
def test_a_zulu_key_names_the_scheme_of_its_own_port(tmp_path, sibyl, public, scheme):
    server = Server(tmp_path)
    setattr(server, public, "0.0.0.0:0")
    with server:
        token = ["--token-file", server.data / "organiser.token"]
        sibyl.run("target", "add", "t", "dfa:n=3,k=2", *token)
        assert sibyl.json("zulu-key", "t", *token)["url"].startswith(scheme)


def test_a_machine_that_forbids_our_tls_says_so(start_server, tmp_path):
    server, settings = start_server("--tls"), tmp_path / "gnutls.config"
    settings.write_text("[overrides]\ndisabled-version = tls1.2\ndisabled-version = tls1.3\n")
    strict = {"GNUTLS_SYSTEM_PRIORITY_FILE": str(settings)}
    client = server.organiser.using(SIBYL_FINGERPRINT=server.info["fingerprint"], **strict)
    for said in client.refusal("tasks"), failure_to_start(tmp_path / "x", "--tls", env=strict):
        assert "settings for GnuTLS" in said and "certificate" not in said


def test_a_stream_whose_client_has_gone_does_not_spoil_the_stop(start_server):
    server = start_server("--tls")
    trusting = ssl.create_default_context(cafile=server.data / "certificate.pem")
    trusting.check_hostname = False
    with trusting.wrap_socket(socket.socket()) as stream:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # a reset
        stream.connect(("127.0.0.1", int(server.http.split(":")[1])))
        stream.sendall(b"GET /events/server.health HTTP/1.1\r\nHost: here\r\n\r\n")
        with stream.makefile() as lines:
            assert "data: {}\n" in lines
    urllib.request.urlopen(f"https://{server.http}/", context=trusting).close()
    server.stop()
