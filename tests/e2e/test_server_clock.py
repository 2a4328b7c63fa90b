"""A wall clock that jumps, for the server alone, by libfaketime."""
import glob
import http.client
import os
import ssl
from contextlib import closing

import pytest

from support import labs
from support.contests import (TASK, close_and_archive, connect, contest_file, guess, load, moment,
                              table)
from support.hosting import call, counts, host, player, record, refused, rejoin
from support.peers import dial, read_to_end, request, status
from support.programs import wait_until
from support.raw import Raw

HOUR, YEAR = 3600, 365 * 86400


class Clock:
    def __init__(self, path, library):
        self.path = path
        self.env = {**os.environ, "LD_PRELOAD": library, "FAKETIME_TIMESTAMP_FILE": str(path),
                    "FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1",
                    "NO_FAKE_STAT": "1", "FAKETIME_FORCE_MONOTONIC_FIX": "0",
                    "ASAN_OPTIONS": "verify_asan_link_order=0"}
        self.shift(0)

    def shift(self, seconds):
        """To that far from the true time."""
        self.set(f"{seconds:+}")

    def set(self, text):
        draft = self.path.with_suffix(".new")
        draft.write_text(text)
        draft.replace(self.path)


@pytest.fixture
def clock(tmp_path):
    found = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
    if not found:
        pytest.skip("libfaketime is not installed")
    return Clock(tmp_path / "clock", found[0])


@pytest.fixture
def server(start_server, clock):
    return start_server(env=clock.env)


@pytest.mark.parametrize("jump, said", [(YEAR, "forward"), (-YEAR, "back")])
def test_a_jump_is_reported_and_moves_no_timer(start_server, clock, jump, said):
    server = start_server("--tls", "--limit", "hello-ms=2000", "--limit", "team-rate=5",
                          "--limit", "http-idle-seconds=4", env=clock.env)
    with dial(server.address) as silent, dial(server.http, tls=True) as browser, \
            Raw(server.address, server.token, tls=True) as team:
        clock.shift(jump)
        browser.sendall(request("/api/server.health"))
        assert status(browser) == 200
        assert [team.call("target.list") for _ in range(10)] == [[]] * 10
        assert b"hello-ms" in read_to_end(silent) and read_to_end(browser) == b""
    wait_until(lambda: "clock" in server.output.read_text(), "the warning")
    assert f"the clock jumped {said} by {YEAR} seconds" in server.output.read_text()


def test_recovery_goes_by_the_order_of_records_and_not_by_their_times(server, clock):
    host(server, budget=10)
    with player(server) as raw:
        for jump in (YEAR, -YEAR, 0):
            clock.shift(jump)
            raw.ask([[0]])
        times = [line["time"] for line in record(raw)]
    assert times[2] < times[0] <= times[3] < times[1]
    for jump, stop in [(-2 * YEAR, server.kill), (2 * YEAR, server.stop)]:
        stop()
        clock.shift(jump)
        with rejoin(server.start(), raw) as raw:
            assert counts(raw) == (3, 3, 0) and [line["time"] for line in record(raw)] == times


def test_a_contest_follows_the_clock_and_still_passes_its_audit(server, clock, sibyl):
    team = server.team("owls")
    load(server, contest_file({"start": moment(hours=-2), "end": moment(hours=2)}, attempts=3))
    with connect(server, team) as raw:
        raw.open(TASK)
        for jump, refusal in [(YEAR, "ended at"), (-YEAR, "starts at")]:
            clock.shift(jump)
            with refused("DENIED", refusal):
                raw.ask([[0]])
        clock.shift(HOUR)  # put right, it takes queries again
        raw.ask([[0]])
        call(server, "contest.pause")
        clock.shift(-HOUR)
        with refused("UNAVAILABLE", "paused"):
            raw.ask([[0]])
        call(server, "contest.resume")
        raw.ask([[1]])
    guess(server, team)
    clock.shift(HOUR)
    archive = close_and_archive(server)
    server.kill()
    clock.shift(-HOUR)
    with connect(server.start(), team) as raw, refused("DENIED", "closed"):
        raw.open(TASK, "NEW")
    sibyl.run("audit", archive)


def test_a_certificate_made_under_a_wrong_clock_is_valid(start_server, clock):
    clock.shift(YEAR)
    server = start_server("--tls", env=clock.env)
    context = ssl.create_default_context(cafile=server.data / "certificate.pem")
    with closing(http.client.HTTPSConnection(server.http, context=context)) as connection:
        connection.request("GET", "/api/server.health")
        assert connection.getresponse().status == 200


def test_two_backups_of_one_moment_are_both_kept(server, clock):
    clock.set("2030-01-01 00:00:00")
    with Raw(server.address, server.token) as raw:
        made = {raw.call("backup")["file"] for _ in range(2)}
    assert len(made) == 2 and made == set(os.listdir(server.data / "exports"))


def test_a_lab_that_was_closed_stays_closed_when_the_clock_goes_back(server, clock):
    lab = labs.Lab(server)
    student = lab.join("Ada")
    student.open(student.call("lab.me")["exercises"][0]["name"]).ask("")
    lab.call("lab.close")
    clock.shift(-60)
    with pytest.raises(labs.Refused, match="over"):
        student.ask("")


def test_leave_to_rejoin_runs_out_and_a_quiet_student_stays_stuck(server, clock):
    lab = labs.Lab(server)
    ada = lab.join("Ada").open("first")
    ada.ask("")
    lab.call("lab.readmit", student="Ada")
    clock.shift(11 * 60)
    ada.open(ada.call("lab.me")["exercises"][1]["name"])
    lab.call("lab.extend", queries=20)
    assert lab.students()["Ada"]["why"] == "quiet for 11 min"
    with pytest.raises(labs.Refused, match="someone has joined"):
        lab.join("Ada")


def test_a_clock_that_is_set_back_shows_no_frozen_result(server, clock):
    load(server, contest_file({"freeze": moment(hours=-1)}))
    owls = server.team("owls")
    guess(server, owls)
    clock.shift(-YEAR)
    assert owls.json("standings")["frozen"] is None
    assert [table(owls)["owls"][key] for key in ("finished", "pending")] == [0, 1]
