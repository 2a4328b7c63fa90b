"""A course's roster: who may join a lab, and how marks go back to Moodle and Canvas."""
import csv
import json
import shutil

import pytest

from support.labs import Lab, Refused, Student, Visitor
from support.programs import ROOT
from support.rosters import CANVAS, MOODLE, MOODLE_GRADES, MOODLE_WORKSHEET, enrol

ADDRESSES = [f"{name}@example.org" for name in ["ada", "sean", "wei1", "wei2"]]
HOMEWORK = "student,id,site,points,out of\n"


def join(lab, own_code):
    return Student(lab, own_code=own_code)


def refusal(lab, **who):
    with pytest.raises(Refused) as refused:
        Student(lab, **who)
    return str(refused.value)


def gradebook(sibyl, roster, marks):
    (sibyl.folder / "class.csv").write_text(roster)
    (sibyl.folder / "hw").mkdir()
    (sibyl.folder / "hw/marks.csv").write_text(HOMEWORK + marks)
    return "gradebook", "class.csv", "hw/"


@pytest.mark.parametrize("text", [
    MOODLE, MOODLE_GRADES, MOODLE_WORKSHEET, CANVAS, MOODLE_GRADES.replace(",", ";"),
    CANVAS.replace("Student,ID", "LastName,FirstName,ID").replace('"', "").replace(",,,,,", "," * 6)
], ids=["participants", "grades", "worksheet", "canvas", "semicolons", "canvas, two names"])
def test_each_export_gives_the_same_teams_and_none_of_its_marks(sibyl, text):
    (sibyl.folder / "class.csv").write_text(text)
    teams = sibyl.json("team", "import", "class.csv", "--dry-run")
    assert [team["details"]["mail"] for team in teams] == ADDRESSES
    apart = ["003", "004"] if "003" in text else ADDRESSES[2:]
    assert [team["name"] for team in teams] == [
        "Ada Lovelace", "Seán O'Brien", *(f"Wei Li ({each})" for each in apart)]
    assert all(set(team["details"]) <= {"id", "mail"} for team in teams)


@pytest.mark.parametrize("text, cause", [
    (MOODLE + "Ann,Other,ADA@example.org,\n", "line 6: `ADA@example.org` is also on line 2"),
    (MOODLE + "Ann,Other,,\n", "line 6: `Ann Other` has neither"),
    (MOODLE + MOODLE, "line 6: "),
    ("name\nAda\n", "one headed `id` or `email`"),
    ("name,id\nA\x1bda,1\n", "line 2: the name `A?da` holds a control character"),
    (f"name,id\nAda,{'1' * 200}\n", "student 1: a name, ID or address takes 1 to 120 bytes"),
])
def test_a_doubtful_class_list_changes_nothing(server, text, cause):
    (server.folder / "class.csv").write_text(text)
    assert cause in server.organiser.refusal("lab", "roster", "class.csv")
    assert "no roster" in server.organiser.refusal("lab", "roster")


@pytest.mark.parametrize("twin", [{"id": "A1", "address": ""}, {"id": "", "address": "ADA@x.org"}])
def test_the_server_enrols_no_newcomer_twice(server, twin):
    organiser = Visitor(server, server.token)
    ada = {"name": "Ada", "id": "a1", "address": "ada@x.org"}
    with pytest.raises(Refused, match="student 2: .* of one student"):
        organiser.call("lab.enrol", students=[ada, {**ada, **twin}])
    assert "no roster" in server.organiser.refusal("lab", "roster")


def test_only_the_roster_joins_and_a_code_holds_for_the_course(server):
    codes = enrol(server)
    first = Lab(server)
    assert "in place of your name" in refusal(first, name="Ada Lovelace")
    for wrong in ["", first.code, codes["ada"] + "2"]:
        assert "404 nobody in this course" in refusal(first, own_code=wrong)
    join(first, codes["ada"].lower().replace("-", " ")).open("first").ask("0")
    server.restart()
    assert join(first, codes["ada"]).exercise("first")["attempt"]["membership"] == 1
    second = Lab(server)
    for name in ["ada", "wei2"]:
        join(second, codes[name])
    assert list(second.students()) == ["Ada Lovelace", "Wei Li (wei2@example.org)"]
    with pytest.raises(Refused):
        second.call("lab.roster")
    assert codes["ada"] not in second.heard
    assert Lab(server, "dfa", "--open").join("Guest").call("lab.me")["name"] == "Guest"


def test_a_newer_roster_keeps_codes_and_shuts_out_those_who_left(server):
    codes, lab = enrol(server), Lab(server)
    join(lab, codes["ada"]).open("first").ask("0")
    assert enrol(server, CANVAS) == codes
    newer = enrol(server, CANVAS.replace("001,ada@", "009,other@").replace("sean@", "shaun@"))
    assert newer["shaun"] == codes["sean"] and newer["other"] not in codes.values()
    assert "nobody" in refusal(lab, own_code=codes["ada"])
    assert join(lab, newer["other"]).exercise("first")["attempt"] is None
    assert enrol(server, CANVAS) == codes
    assert join(lab, codes["ada"]).exercise("first")["attempt"]["membership"] == 1


def test_a_code_does_not_undo_removal_and_a_renewed_one_signs_out(server):
    codes, lab = enrol(server), Lab(server)
    thief, _ = join(lab, codes["ada"]), join(lab, codes["sean"])
    lab.call("lab.remove", student="Seán O'Brien")
    assert "you were removed" in refusal(lab, own_code=codes["sean"])
    [renewed] = server.organiser.json("lab", "roster", "--renew", "ADA@example.org")
    with pytest.raises(Refused):
        thief.call("lab.me")
    assert "nobody" in refusal(lab, own_code=codes["ada"])
    assert join(lab, renewed["code"]).call("lab.me")["name"] == "Ada Lovelace"
    assert Visitor(server).post("/join", {"code": lab.code}) == {"roster": True}


def test_a_lab_and_homework_go_back_to_canvas_in_one_file(server):
    codes, lab, sibyl = enrol(server, CANVAS), Lab(server), server.organiser
    assert join(lab, codes["wei2"]).open("first").check(lab.target("first")) is None
    join(lab, codes["ada"])
    marks = sibyl.run("lab", "marks").stdout
    row = next(csv.DictReader(marks.splitlines()))
    assert (row["id"], row["address"]) == ("004", "wei2@example.org")
    (sibyl.folder / "lab-1.csv").write_text(marks)
    done = sibyl.run(*gradebook(sibyl, CANVAS, "liwei,53,canvas,7.3,10\nlovelaceada,8,canvas,1,10"),
                     "lab-1.csv")
    assert list(csv.reader(done.stdout.splitlines())) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw", "lab-1"],
        ["Points Possible", "", "", "", "", "10", row["out of"]],
        ["Lovelace, Ada", "51", "001", "ada@example.org", "Monday", "", "0"],
        ["O'Brien, Seán", "52", "002", "sean@example.org", "Monday", "", ""],
        ["Li, Wei", "53", "003", "wei1@example.org", "Monday", "7.3", ""],
        ["Li, Wei", "54", "004", "wei2@example.org", "Monday", "", "1"]]
    assert "`lovelaceada` is not on the roster" in done.stderr


@pytest.mark.parametrize("roster, marks, points", [
    (MOODLE, 'Lovelace Ada,71,moodle,3,9\nSean OBrien,72,moodle,"2,5",9', [3, 2.5, None, None]),
    (MOODLE_WORKSHEET, "Wei Li,74,moodle,5,9\nAda Lovelace,8,moodle,1,9", [1, None, None, 5]),
    (MOODLE_GRADES, "003,,,4,9\nsean@example.org,,,0,9\nAda Lovelace,002,moodle,1,9",
     [1, 0, 4, None]),
    (MOODLE_GRADES, "Wei Li,3,,4,9\nWei Li,4.0,,2,9\nWei Li,2.5,,1,9", [None, None, 4, 2]),
], ids=["names", "participants", "folders", "IDs saved as numbers"])
def test_homework_finds_its_owners_in_moodle(sibyl, roster, marks, points):
    rows = sibyl.json(*gradebook(sibyl, roster, marks))
    assert [(row["Email address"], row["hw"]) for row in rows] == list(zip(ADDRESSES, points))


def test_a_column_that_is_left_empty_is_noted(sibyl):
    assert "no mark for anyone" in sibyl.run(*gradebook(sibyl, MOODLE, "")).stderr


@pytest.mark.parametrize("marks, cause", [
    ("Wei Li,74,moodle,5,9", "line 2: `Wei Li` fits several students"),
    ("Ada Lovelace,1,moodle,5,9\nAda Lovelace,2,moodle,5,9", "also has the mark on line 2"),
    ('Ada Lovelace,1,moodle,"1,000",9', "a number such as 7.5"),
    ("Ada Lovelace,1,moodle,5,9\nSean OBrien,2,moodle,5,8", "line 3: `out of` differs"),
])
def test_a_doubtful_mark_is_never_guessed(sibyl, marks, cause):
    assert cause in sibyl.refusal(*gradebook(sibyl, MOODLE, marks))


def test_what_grade_writes_goes_into_the_gradebook(sibyl, sandbox):
    folder = sibyl.folder / "in/Seán OBrien_72_assignsubmission_file"
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "client/program/starters/learner.py", folder)
    (sibyl.folder / "class.csv").write_text(MOODLE)
    (sibyl.folder / "a.json").write_text(json.dumps({"run": "python3 learner.py", "checks": [
        {"name": "small", "target": "dfa:n=3,k=2", "points": 2, "runs": 1, "time_limit": 200}]}))
    sibyl.run("grade", "a.json", "in", "--out", "hw")
    rows = sibyl.json("gradebook", "class.csv", "hw")
    assert [row["hw"] for row in rows] == [None, 2, None, None]


def test_a_group_s_number_is_not_taken_for_a_participant_s(sibyl):
    marks = "Team Red,71,moodle,9,10\nWei Li,74,moodle,5,10\n"
    rows = sibyl.json(*gradebook(sibyl, MOODLE_WORKSHEET, marks))
    assert [row["hw"] for row in rows] == [None, None, None, 5]
