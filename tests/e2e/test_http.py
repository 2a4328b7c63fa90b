"""The JSON API, live events and Zulu's calls."""
import hashlib
import http.client
import json
import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.contests import contest_file


def connect(server):
    return closing(http.client.HTTPConnection(server.http, timeout=30))


def send(connection, path, token=None, body=None, method=None, **headers):
    if token:
        headers["Authorization"] = f"Bearer {token}"
    connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
    return connection.getresponse()


def fetch(server, *arguments, **options):
    with connect(server) as connection:
        response = send(connection, *arguments, **options)
        return response.status, response.read().decode()


def api(server, name, token, /, **arguments):
    status, text = fetch(server, f"/api/{name}", token, json.dumps(arguments))
    assert status == 200, text
    return json.loads(text)


def zulu(server, key, query):
    return fetch(server, f"/zulu/oracle.php?{query}&problem={key}")


def next_event(stream):
    lines = list(iter(lambda: stream.readline().decode().rstrip("\n"), ""))
    return dict(line.split(": ", 1) for line in lines) if lines != [":"] else next_event(stream)


def load_contest(server, **settings):
    (server.folder / "cup.json").write_text(json.dumps({
        "name": "cup", "phases": [{"name": "now"}],
        "categories": [{"name": "dfa", "source": "dfa:n=10,k=3", "budget": 50}], **settings}))
    server.organiser.run("contest", "load", "cup.json")


@pytest.fixture
def team(server):
    server.organiser.run("target", "add", "t", "regex:(a|b)*b", "--budget", 3, "--attempts", 2)
    return server.team("owls")


def test_the_api_is_the_table_of_calls(server, team):
    token = team.settings["SIBYL_TOKEN"]
    assert json.loads(fetch(server, "/api/target.list", token)[1]) == team.json("target", "list")
    server.client(api(server, "team.add", server.token, name="<é>")["token"]).run("tasks")
    team.run("ask", "t", "a")
    assert len(json.loads(fetch(server, "/api/attempt.list?team=owls", server.token)[1])) == 1
    load_contest(server)
    assert "owls" in fetch(server, "/api/standings")[1]


def test_refusals_have_a_code_and_a_cause(server, team):
    token = team.settings["SIBYL_TOKEN"]
    for code, cause, arguments, options in [
            (401, "needs a token", ["/api/tasks"], {}),
            (401, "wrong", ["/api/server.health", "0" * 64], {}),
            (401, "Bearer", ["/api/tasks"], {"Authorization": "Basic eA=="}),
            (403, "organiser", ["/api/team.add", token, '{"name": "x"}'], {}),
            (403, "other sites", ["/api/tasks", token, "{}"], {"Origin": "http://example.org"}),
            (405, "POST", ["/api/team.add?name=x", server.token], {}),
            (405, "followed", ["/events/team.add?name=x", server.token], {}),
            (404, "no call `dance`", ["/api/dance"], {}),
            (404, "nothing at", ["/%2e%2e/organiser.token"], {}),
            (400, "line 1", ["/api/tasks", token, "{"], {}),
            (400, "object", ["/api/tasks", token, "[]"], {}),
            (400, "twice", ["/api/attempt.list?task=a&task=b", token], {}),
            (400, "not text", ["/api/attempt.list?task=%ff", token], {}),
            (400, "not text", ["/api/attempt.list?task=a%00b", token], {}),
            (413, "65536", ["/api/standings", None, ""], {"Content-Length": "65537"}),
            (413, "1048576", ["/api/tasks", token, iter([b" " * (1 << 20), b"{}"])], {})]:
        status, text = fetch(server, *arguments, **options)
        assert status == code and cause in json.loads(text)["message"], (arguments, text)
    assert fetch(server, "/api/tasks", token, "{}", Origin=f"http://{server.http}")[0] == 200


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/server.health", "/zulu/oracle.php"])
def test_every_answer_carries_the_security_headers(server, path):
    with connect(server) as connection:
        headers = send(connection, path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


def test_https_has_the_same_certificate(start_server):
    server = start_server("--tls")
    host, port = server.http.split(":")
    certificate = ssl.get_server_certificate((host, int(port)))
    digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).hexdigest()
    assert digest == server.info["fingerprint"]
    context = ssl.create_default_context(cadata=certificate)
    with closing(http.client.HTTPSConnection(server.http, context=context)) as connection:
        assert send(connection, "/api/tasks", server.token).read() == b"[]\n"


def test_events_follow_a_call_until_its_token_is_revoked(server, team):
    token = team.settings["SIBYL_TOKEN"]
    assert fetch(server, "/events/tasks")[0] == 401
    with connect(server) as first, connect(server) as second, connect(server) as third:
        streams = [send(each, "/events/tasks", token) for each in (first, second)]
        organisers = send(third, "/events/tasks", server.token)
        assert streams[0].headers["Content-Type"] == "text/event-stream"
        for asked in range(2):
            for stream in streams:
                assert json.loads(next_event(stream)["data"])[0]["membership"] == asked
            if not asked:
                team.run("ask", "t", "a")
        api(server, "team.revoke", server.token, name="owls")
        assert next_event(streams[0])["event"] == "refused" and streams[0].read() == b""
        assert json.loads(next_event(organisers)["data"])[0]["membership"] == 0
        server.stop()


def test_a_zulu_round_shares_the_ledger(server, team):
    told = team.json("zulu-key", "t")
    key = told["key"]
    assert told["url"] == f"http://{server.http}/zulu/oracle.php" and len(key) == 32
    assert team.json("status", "t")["attempt"] is None
    assert [zulu(server, key, query)[1] for query in ("alphabet=1", "word=bab", "word=")] == [
        "ab", "Yes", "No"]
    assert zulu(server, key, "word=abc")[0] == zulu(server, key, "limit=1&word=a")[0] == 400
    team.run("ask", "t", "a")
    server.restart()
    assert team.json("zulu-key", "t") == told
    assert [zulu(server, key, query)[1] for query in ("word=a", "limit=1")] == ["Limit", "3"]
    assert "test words" in zulu(server, key, "submit=Y")[1]

    words = zulu(server, key, "iThinkIFound=1")[1].split("\n")[:-1]
    assert "locked" in zulu(server, key, "word=a")[1] and "locked" in team.refusal("ask", "t", "a")
    labels = "".join("NY"[word.endswith("b")] for word in words)
    assert "1799 labels" in zulu(server, key, "submit=" + labels[1:])[1]
    assert "label 1 " in zulu(server, key, "submit=1" + labels[1:])[1]
    assert zulu(server, key, "submit=" + labels) == (200, "Score: 100.00% (1800 of 1800)")
    assert zulu(server, key, "submit=" + "N" * 1800)[0] == 409
    assert zulu(server, key, "word=a")[0] != 200
    assert team.json("status", "t")["attempt"] == 1

    assert zulu(server, team.json("zulu-key", "t")["key"], "word=ab")[1] == "Yes"
    assert "gone on to attempt 2" in zulu(server, key, "word=ab")[1]


def test_clients_racing_over_http_never_pass_the_budget(server):
    load_contest(server)
    team = server.team("owls")
    key = team.json("zulu-key", "now/dfa/1")["key"]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda n: zulu(server, key, "word=" + "a" * n)[1], range(80)))
    assert replies.count("Yes") + replies.count("No") == 50 and replies.count("Limit") == 30


def test_a_key_dies_with_its_token_and_needs_a_dfa(server, team):
    key = team.json("zulu-key", "t")["key"]
    renewed = server.client(server.organiser.json("team", "reissue", "owls")["token"])
    assert zulu(server, key, "word=a")[0] == 403
    assert zulu(server, renewed.json("zulu-key", "t")["key"], "word=a")[0] == 200
    server.organiser.run("target", "add", "f", "formula:x & y")
    assert "for DFAs" in renewed.refusal("zulu-key", "f")


def test_guessing_short_keys_is_throttled(server):
    load_contest(server, zulu_keys="short")
    told = server.team("owls").json("zulu-key", "now/dfa/1")
    assert re.fullmatch("[1-9][0-9]+", told["key"]) and int(told["key"]) < 2 ** 31
    path = f"/zulu/oracle.php?problem={told['key']}&alphabet=1"
    with connect(server) as player:
        assert send(player, path).read() == b"abc"
        said = [zulu(server, guess, "limit=1")[1][:14] for guess in range(15)]
        assert said[:10] == ["Error: unknown"] * 10 and said[10:].count("Error: too man") >= 4
        assert "too many wrong keys" in fetch(server, path)[1]
        assert send(player, path).read() == b"abc"
    assert zulu(server, told["long_key"], "limit=1") == (200, "50")


def test_the_server_stops_cleanly_while_requests_wait_for_a_target(server):
    load_contest(server, categories=[{"name": "dfa", "source": "dfa:n=900,k=20",
                                      "budget": "baseline"}])
    key = server.team("owls").json("zulu-key", "now/dfa/1")["key"]
    with connect(server) as waiting, connect(server) as gone:
        for each in waiting, gone:
            each.request("GET", f"/oracle.php?problem={key}&limit=1")
        gone.close()
        assert fetch(server, "/api/server.health")[0] == 200
        server.stop()


def test_only_the_organiser_gets_live_standings_by_a_get(server):
    api(server, "contest.load", server.token, file=contest_file({"scores": "withheld"}))
    for live in (False, True):
        code, body = fetch(server, f"/api/standings?live={json.dumps(live)}", server.token)
        assert (code, json.loads(body)["withheld"]) == (200, not live)
    assert fetch(server, "/api/standings?live=true")[0] == 401
    assert fetch(server, "/api/standings?live=perhaps", server.token)[0] == 400


@pytest.mark.parametrize("source, told", [
    ("regex:ab", {"kind": "dfa", "alphabet": ["a", "b"]}),
    ("formula:x & y & z", {"kind": "obdd", "variables": 3})])
def test_an_open_attempt_tells_its_inputs(server, source, told):
    server.organiser.run("target", "add", "t", source)
    opened = json.loads(fetch(server, "/play/open", server.token, '{"task": "t"}')[1])
    assert told.items() <= opened.items()
