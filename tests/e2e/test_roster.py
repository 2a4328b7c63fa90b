"""Rosters as spreadsheets save them."""
import csv
import resource
import signal

import pytest

from support.contests import amend, contest_file, load, moment
from support.hosting import call, enrol, refused

CLEAN = 'team,mail,ranked\n"Owls, Ltd",o@example.org,yes\n007,,no\nRenée,r@example.org,\n'
TEAMS = [{"name": "Owls, Ltd", "details": {"mail": "o@example.org"}, "ranked": True},
         {"name": "007", "details": {}, "ranked": False},
         {"name": "Renée", "details": {"mail": "r@example.org"}}]


def delimited(delimiter):
    return CLEAN.replace(",", delimiter).replace(f'"Owls{delimiter} Ltd"', "Owls, Ltd")


@pytest.mark.parametrize("text", [
    CLEAN, "\ufeff" + CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), CLEAN.rstrip(),
    delimited(";"), delimited("\t"), "sep=;\n" + delimited(";"),
    "Spring contest,,\n,,\n" + CLEAN + ",,\n\n", CLEAN.replace("\n", ",,\n"),
    CLEAN.replace("team", " Team Name ").replace("yes", "TRUE").replace("007", "007\u00a0"),
    *(CLEAN.replace("team", heading) for heading in [
        "team_name", "Name of your team", "What’s your team’s name? *", "Team name:"]),
])
def test_every_way_of_saving_reads_alike(sibyl, text):
    (sibyl.folder / "roster.csv").write_bytes(text.encode())
    assert sibyl.json("team", "import", "roster.csv", "--dry-run") == TEAMS


@pytest.mark.parametrize("data, cause", [
    (b"owls\nfoxes\n", "no column is headed"),
    (b"Time,Name,Which team are you?\n1,Ann,Otters\n", "`Name` or under `Which team"),
    (b"Name of your team's leader\nAnn\n", "change the heading of the teams' names to `team`"),
    (b"Full name,Email,Team name (short)\nAnn,a@example.org,Otters\n", "under `Team name (short)`"),
    (b"Group name;NAME\nOtters;Ann\n", "`NAME` or under `Group name`"),
    (b"team\n", "lists no teams"),
    (b"team\nowls\n\nowls\n", "line 4: `owls` is also on line 2"),
    (b"team,mail\r\nowls,a\r\n,b\r\n", "line 3: the team has no name"),
    (b"team\nOwls, Ltd\n", "line 2: `Ltd` is under no heading"),
    (b'team,note\nowls,"open\nfoxes,x\n', "quotation mark"),
    (b"team,ranked\nowls,maybe\n", "line 2: `ranked` is yes or no"),
    (b"team\nowls\nteam\n", "line 3: this looks like a second header"),
    (b"team\n\x1b[2Jowls\n", "line 2: the name `?[2Jowls` holds a control character"),
    ("team\nRenée\n".encode("cp1252"), "CSV UTF-8"),
    ("team\nowls\n".encode("utf-16"), "CSV UTF-8"),
])
def test_a_doubtful_roster_is_refused_with_its_cause(sibyl, data, cause):
    (sibyl.folder / "roster.csv").write_bytes(data)
    assert cause in sibyl.refusal("team", "import", "roster.csv", "--dry-run")


@pytest.mark.parametrize("person", ["Name", "Full name"])
def test_a_forms_question_outranks_the_name_of_whoever_answered(sibyl, person):
    (sibyl.folder / "roster.csv").write_text(
        f"{person},Email,Name of your team\nAnn,a@example.org,Otters\n")
    assert sibyl.json("team", "import", "roster.csv", "--dry-run") == [
        {"name": "Otters", "details": {person: "Ann", "Email": "a@example.org"}}]


def test_invitations_work_and_a_second_import_keeps_them(server, sibyl):
    roster, invitations = server.folder / "roster.csv", server.folder / "invitations.csv"
    roster.write_text(CLEAN)
    server.organiser.run("team", "import", roster, "--out", invitations)
    assert invitations.stat().st_mode & 0o077 == 0
    rows = list(csv.DictReader(invitations.open()))
    assert [row["mail"] for row in rows] == ["o@example.org", "", "r@example.org"]
    roster.write_text(CLEAN + "late,,\n")
    assert "already there" in server.organiser.refusal("team", "import", roster, "--out",
                                                       invitations)
    assert [row["team"] for row in server.organiser.json("team", "import", roster)] == ["late"]
    sibyl.run("join", rows[0]["invitation"])
    assert sibyl.json("record") == []
    assert [team["ranked"] for team in server.organiser.json("team", "list")] == [
        True, False, True, True]


def test_nobody_is_added_if_the_invitations_cannot_be_written(server):
    (server.folder / "roster.csv").write_text(CLEAN)
    assert "no/f" in server.organiser.refusal("team", "import", "roster.csv", "--out", "no/f")
    assert server.organiser.json("team", "list") == []


def test_one_bad_name_adds_nobody(server):
    (server.folder / "roster.csv").write_text("team\nowls\n" + "x" * 300)
    server.organiser.refusal("team", "import", "roster.csv")
    assert server.organiser.json("team", "list") == []


def test_invitations_are_printed_if_their_file_runs_out_of_room(server):
    def leave_no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    (server.folder / "roster.csv").write_text(CLEAN)
    done = server.organiser.run("team", "import", "roster.csv", "--out", "full", status=1,
                                preexec_fn=leave_no_room)
    assert done.stdout.count("sibyl://") == 3


def test_a_second_import_does_not_undo_a_disqualification(server):
    (server.folder / "roster.csv").write_text(CLEAN)
    server.organiser.run("team", "import", "roster.csv")
    server.organiser.run("team", "unrank", "Owls, Ltd", "--reason", "pooled queries")
    assert "stays unranked" in server.organiser.run("team", "import", "roster.csv").stderr
    assert not server.organiser.json("team", "list")[0]["ranked"]


def test_too_long_a_roster_is_refused(server):
    (server.folder / "roster.csv").write_text("team\n" + "\n".join(map(str, range(10001))))
    assert "10000 teams" in server.organiser.refusal("team", "import", "roster.csv")


def test_the_rosters_own_headings_stay_text_beside_the_invitations(server):
    (server.folder / "roster.csv").write_text(
        'team;Name, first;"Size ""XL""";"two\nlines";=1+1;mail\nowls;Ann;1;2;3;o@example.org\n')
    printed = server.organiser.run("team", "import", "roster.csv").stdout
    (row,) = csv.DictReader(printed.splitlines(keepends=True))
    assert list(row.items())[3:] == [("Name, first", "Ann"), ('Size "XL"', "1"),
                                     ("two\nlines", "2"), ("'=1+1", "3"), ("mail", "o@example.org")]


def test_a_contest_past_the_limit_on_standings_can_be_run_but_not_enlarged(server):
    def sized(cells, **phase):
        return contest_file(phase, source="dfa:n={n},k=2", grid={"n": list(range(2, cells + 2))})

    teams = [{"name": f"team {number}"} for number in range(500)]
    load(server, sized(500))
    call(server, "team.import", teams=teams)
    enrol(server, "latecomer")
    amend(server, sized(500, end=moment(hours=1)))
    assert len(call(server, "team.import", teams=teams)["teams"]) == 500
    assert "over the limit" in amend(server, sized(501), status=1).stderr
    with refused("LIMIT", "502 teams"):
        call(server, "team.import", teams=[{"name": "another"}])
