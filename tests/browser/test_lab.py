"""The student's page and the lecturer's, in Chromium."""
import base64
import csv
import http.server
import io
import json
import re
import threading

import pytest
from selenium.webdriver import ActionChains, Keys

from support.lab_page import ask, join, set_row
from support.labs import Lab
from support.limits import LIMITS

HOSTILE = ["<script>alert(1)</script>", '"];', "=1+1", "<img src=x onerror=alert(1)>"]
BY_HAND = {"name": "hand", "minutes": 30, "exercises": [
    {"name": "odd", "source": "catalogue:parity"},
    {"name": "majority", "source": "catalogue:majority", "points": 2}]}


def learn_parity(page):
    assert ["accepted" in ask(page, word) for word in ("", "0", "1")] == [False, False, True]
    page.click("#add-row")
    page.click("#label-1")
    set_row(page, 0, "q0", "q1")
    set_row(page, 1, "q1", "q1")
    page.click("#check")
    page.expect("#counterexample", "11")
    assert re.findall(r"q\d", page.text(".path")) == ["q0", "q1", "q1"]
    assert len(page.all("#picture .edge.lit")) == 2
    set_row(page, 1, "q1", "q0")
    page.expect("#trace", "You now get the last counterexample right")
    page.click("#check")
    page.expect("#outcome", "Solved")


def learn_majority(page):
    page.expect(".brief", "OBDD")
    page.until(lambda: page.all(".bit"))
    assert [ask(page, word).strip() for word in ("011", "100")] == ["1", "0"]
    for _ in range(3):
        page.click("#add-row")
    page.choose("#label-4", "x2")
    for node, successors in enumerate([("n2", "n3"), ("0", "n4"), ("n4", "1"), ("0", "0")], 2):
        set_row(page, node, *successors)
    page.click("#check")
    page.expect("#counterexample", "011")
    assert re.findall(r"x\d=\d", page.text(".path")) == ["x1=0", "x2=1", "x3=1"]
    page.choose("#next-5-1", "1")
    page.click("#check")
    page.expect("#outcome", "Solved")


def test_a_student_learns_a_dfa_and_an_obdd_by_hand_and_appears_in_the_marks(page, server):
    lab = Lab(server, BY_HAND)
    join(page, lab)
    learn_parity(page)
    page.click("#next")
    learn_majority(page)
    [row] = csv.DictReader(io.StringIO(server.organiser.run("lab", "marks").stdout))
    assert [row[key] for key in ("name", "points", "odd queries", "odd hypotheses")] == [
        "Ada", "3", "3", "2"]


def follow_the_table(page):
    """Takes each piece of advice, by keyboard, and gives their headings."""
    headings = []
    while "Solved" not in page.text("#outcome"):
        before = page.until(lambda: page.text("#advice"))
        headings.append(page.text("#advice strong"))
        page.act("#advised-0", lambda button: button.send_keys(Keys.ENTER))
        if headings[-1] == "Closed and consistent.":
            page.click("#check")
        page.until(lambda: page.text("#advice") != before or page.text("#outcome"))
    return headings


@pytest.mark.parametrize("source, flaw", [("catalogue:tomita-4", "Not consistent."),
                                          ("catalogue:vending", "Not closed."),
                                          ("moore.json", "Not closed.")])
def test_the_observation_table_leads_to_the_target(page, server, source, flaw):
    server.organiser.run("convert", "moore:n=5,k=2,outputs=3,seed=1", "moore.json")
    join(page, Lab(server, {"name": "table", "exercises": [{"name": "t", "source": source}]}))
    page.click("#observations summary")
    assert flaw in follow_the_table(page)


def test_the_tables_stop_at_their_limits(page, server):
    """The largest table also has more symbols in its first 400 words than one request takes."""
    rows, columns = LIMITS["SB_MAX_PAGE_ROWS"], LIMITS["SB_MAX_PAGE_COLUMNS"]
    lab = Lab(server, {"name": "lab", "exercises": [{"name": "e", "source": "regex:(a|b)*"}]})
    join(page, lab, "Ada")
    page.click("#observations summary")

    def add(button, word):
        page.run("document.querySelector('#table-word').value = arguments[0];"
                 "document.querySelector(arguments[1]).click()", word, button)

    add("#add-prefix", "a" * (rows - 1))
    for length in range(1, columns):
        add("#add-suffix", "b" * (100 + length))
    for button in "#add-prefix", "#add-suffix":
        add(button, "b")
        page.expect("#observations", f"at most {rows} upper rows and {columns} columns")
    assert (len(page.all(".upper tr")), len(page.all("#observations thead th"))) == (rows, columns)
    page.click("#advised-0")
    page.until(lambda: lab.students()["Ada"]["attempts"][0]["membership"] > 100)
    page.click("#restart")
    page.run("for (let i = 0; i < arguments[0]; i++) document.querySelector('#add-row').click()",
             rows)
    assert len(page.all(".editor tbody tr")) == rows


def test_a_reload_and_a_restart_lose_nothing(page, server):
    join(page, Lab(server))
    ask(page, "101")
    page.click("#add-row")
    set_row(page, 1, "q1", "q0")
    page.click("#observations summary")
    page.click("#advised-0")
    page.expect("#advice", "Not closed")
    page.expect(".asking", "4 of 1000")
    parts = "#answers", "#hypothesis", "#observations"
    before = list(map(page.text, parts))
    server.restart()
    page.driver.refresh()
    page.until(lambda: list(map(page.text, parts)) == before)
    assert page.text("#next-1-1 :checked") == "q0"


def test_an_older_tab_does_not_undo_a_newer_one(page, server):
    join(page, Lab(server))
    page.click("#add-row")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.go(server, "/lab")
    set_row(page, 1, "q1", "q0")
    page.driver.close()
    page.driver.switch_to.window(first)
    ask(page, "1")
    set_row(page, 0, "q0", "q1")
    page.driver.refresh()
    page.until(lambda: [page.text(f"#next-{row}-1 :checked") for row in (0, 1)] == ["q1", "q0"])


def test_a_file_is_handed_in_by_the_commands_on_the_page(page, server, sibyl):
    join(page, Lab(server))
    page.click("#from-file summary")
    page.expect("#commands", "answer.jff")
    sign_in, answer = (line.split()[1:] for line in page.text("#commands").splitlines())
    sibyl.run(*sign_in)
    sibyl.run("convert", "regex:0*10*", "answer.jff")
    assert "on 111 the target answers 1" in sibyl.run(*answer).stdout
    page.expect("#counterexample", "111")
    sibyl.run("convert", "catalogue:parity", "answer.dot")
    assert "Correct" in sibyl.run(*answer[:-1], "answer.dot").stdout
    page.expect("#outcome", "Solved")


def test_a_student_can_join_and_ask_by_keyboard_alone(page, server):
    lab = Lab(server)
    page.go(server, "/lab")
    page.until(lambda: page.all("#code:focus"))
    ActionChains(page.driver).send_keys(lab.code, Keys.TAB, "Ada", Keys.ENTER).perform()
    page.until(lambda: page.all("#word"))
    for _ in range(20):
        if not page.all("#word:focus"):
            ActionChains(page.driver).send_keys(Keys.TAB).perform()
    ActionChains(page.driver).send_keys("1", Keys.ENTER, "12", Keys.ENTER).perform()
    page.expect("#answers", "accepted")
    assert page.all("#word:focus") and page.run("return word.value") == "12"


def test_the_lecturer_follows_the_class_live(page, server):
    lab = Lab(server)
    page.driver.get(lab.link)
    page.expect("#code", lab.code)
    assert "token" not in page.driver.current_url
    ada = lab.join("Ada").open("first")
    ada.ask("1101")
    page.expect("#roster", "Working")
    page.click("#roster .name")
    page.expect("#queries", "1101")
    page.confirm("#reset")
    page.until(lambda: ada.exercise("first")["attempt"] is None)
    page.expect("#queries", "No queries yet")  # the dialog has shrunk, and its buttons moved
    page.click("#dismiss")
    page.confirm("#reveal-first")
    page.until(lambda: "target" in ada.exercise("first"))
    page.click("#project")
    page.expect("#wall", ada.call("lab.me")["pseudonym"])
    assert "Ada" not in page.driver.page_source
    page.until(lambda: page.all(".qr"))
    page.driver.get(lab.call("lab.qr")["link"])
    page.type("#name", "Bob", Keys.ENTER)
    page.expect("#me", "Bob")


def test_a_sweep_takes_idle_students_off_the_table(page, server):
    lab = Lab(server)
    lab.join("Ada").open("first").ask("")
    lab.join("Idle")
    page.driver.get(lab.link)
    page.expect("#roster", "Idle")
    page.confirm("#sweep")
    page.until(lambda: "Idle" not in page.text("#roster"))
    page.expect("#roster", "Ada")


def test_a_wrong_link_does_not_sign_the_lecturer_out(page, server):
    first, second = Lab(server), Lab(server)
    for lab in (first, second):
        page.driver.get(lab.link)
        page.expect("#code", lab.code)
    page.go(server, "/teach#token=wrong")
    page.expect("main", "wrong or revoked")
    page.driver.refresh()
    page.expect("#code", second.code)


def test_a_reset_and_a_reveal_reach_the_student(page, server):
    lab = Lab(server)
    join(page, lab)
    ask(page, "1")
    lab.call("lab.reset", exercise="first")
    page.expect("#answers", "will collect here")
    lab.call("lab.reveal", exercise="first")
    page.expect("#outcome", "odd number of 1s")
    assert page.all("#outcome svg") and page.all("#ask:disabled")


def test_hostile_names_stay_text(page, server):
    model = {"kind": "dfa", "alphabet": ["<b>", '"];'], "initial": 0, "accepting": [0],
             "transitions": [[0, 1], [1, 0]]}
    (server.folder / "model.json").write_text(json.dumps(model))
    lab = Lab(server, {"name": "x", "title": HOSTILE[0], "handout": HOSTILE, "exercises": [
        {"name": "e", "title": HOSTILE[3], "hint": HOSTILE[0], "source": "model.json"}]})
    join(page, lab, HOSTILE[0])
    ask(page, '<b> "];')
    set_row(page, 0, "q0", "q0")
    assert page.run("return picture.querySelector('.edge').textContent") == '"];,<b>'
    for name in HOSTILE[1:]:
        lab.join(name)
    for address, shown in [(None, HOSTILE[::3]), (f"http://{server.http}/handout", HOSTILE),
                           (lab.link, HOSTILE)]:
        if address:
            page.driver.get(address)
        for name in shown:
            page.expect("main", name)
        assert not page.all("main script, main img")


def test_a_page_of_another_site_cannot_act(page, server):
    lab = Lab(server)
    join(page, lab)

    class Elsewhere(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<iframe src='http://{server.http}/lab'></iframe>".encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Elsewhere) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            page.driver.get(f"http://127.0.0.1:{site.server_port}/")
            page.run("return fetch(arguments[0], {method: 'POST', mode: 'no-cors', "
                     "body: arguments[1]}).catch(() => null)", f"http://{server.http}/join",
                     json.dumps({"code": lab.code, "name": "Eve"}))
        finally:
            site.shutdown()
    assert list(lab.students()) == ["Ada"]
    assert "frame-ancestors" in " ".join(page.faults())


@pytest.mark.parametrize("name", ["dfa", "mealy", "moore", "obdd"])
def test_a_ready_lab_fits_a_phone_and_its_handout_one_page(page, server, name):
    lab = Lab(server, name)
    page.emulate(360, 740, "dark")
    join(page, lab)
    page.click(".tab:nth-child(2)")
    page.until(lambda: page.all("#picture svg"))
    assert not page.overflows()
    page.driver.get(lab.link)
    page.expect("#roster", "Ada")
    assert not page.overflows()
    page.go(server, "/handout?lecturer")
    page.expect("main", "The exercises")
    assert re.findall(rb"/Count (\d+)", base64.b64decode(page.driver.print_page()))[0] == b"1"


@pytest.mark.parametrize("source", ["dfa:n=1000,k=32", "mealy:n=300,k=5,outputs=4",
                                    "obdd:n=1000,m=32"])
def test_a_large_model_is_drawn_in_part(page, server, source):
    lab = Lab(server, {"name": "big", "exercises": [{"name": "e", "source": source}]})
    page.driver.get(lab.link)
    page.click("#target-e")
    page.expect("dialog figcaption", "Showing")
    assert 5 < len(page.all("dialog .state")) < 50
