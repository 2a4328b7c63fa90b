"""The student's page in careless hands, on shared devices and over a poor network."""
import json

from selenium.webdriver import ActionChains, Keys

from support.lab_page import ask, join, set_row
from support.labs import Lab, Visitor


def one(source="catalogue:parity", **settings):
    return {"name": "lab", "minutes": 30,
            "exercises": [{"name": "e", "source": source, **settings}]}


def as_her(page, server):
    """A second client, with the page's token and its first attempt."""
    page.until(lambda: page.all("#word"))
    her = Visitor(server, json.loads(page.run("return localStorage['sibyl.student']")))
    her.attempt = her.call("lab.me")["exercises"][0]["attempt"]["id"]
    return her


def used(lab):
    attempt = lab.students()["Ada"]["attempts"][0]
    return attempt["membership"], attempt["equivalence"]


def intercept(page, path, then):
    """The next request to `path` is sent, and `then` is a script that gives its outcome."""
    page.run("const real = fetch; window.fetch = async (to, options) => {"
             "  if (to !== arguments[0]) return real(to, options);"
             "  window.fetch = real; const reply = await real(to, options); " + then + "}", path)


def lose_reply(page, path):
    intercept(page, path, "throw new TypeError('lost');")


def click_twice(page, selector, between):
    """A double click, slow enough for the page to change under it."""
    x, y = page.run("const it = document.querySelector(arguments[0]); it.scrollIntoView();"
                    "const box = it.getBoundingClientRect(); return [box.x + 9, box.y + 9]",
                    selector)
    for count in 1, 2:
        for kind in "mousePressed", "mouseReleased":
            page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": kind, "x": x, "y": y, "button": "left", "clickCount": count})
        page.until(between)


def test_leaving_ends_her_sign_in_in_every_tab_and_nobody_else_s(page, server):
    lab = Lab(server)
    join(page, lab)
    ada = as_her(page, server)
    tab = page.new_tab()
    page.go(server, "/lab")
    page.confirm("#leave")
    page.type("#code", lab.code)
    page.type("#name", "Bob", Keys.ENTER)
    page.expect("#me", "Bob")
    assert page.until(lambda: ada.refusal("lab.me")).status == 401
    page.driver.switch_to.window(tab)
    page.expect("main", "no longer in that lab")
    page.go(server, "/lab")
    page.expect("#me", "Bob")


def test_her_work_follows_her_to_a_new_device(page, server):
    lab = Lab(server)
    join(page, lab)
    ada = as_her(page, server)
    page.click("#observations summary")
    page.type("#table-word", "0110")
    page.click("#add-suffix")
    lose_reply(page, "/api/lab.save")
    page.click("#add-row")
    set_row(page, 1, "q1", "q0")
    page.until(lambda: "[1,0]" in (ada.call("lab.work", attempt=ada.attempt)["work"] or ""))
    page.run("localStorage.clear()")
    lab.call("lab.readmit", student="Ada")
    join(page, lab)
    page.expect("#next-1-1 :checked", "q0")
    page.expect("#observations thead", "0110")


def test_what_an_earlier_release_left_in_the_browser_still_opens(page, server):
    ada = Lab(server).join("Ada").open("first")
    draft = {"start": 0, "rows": [{"next": [0, 0], "label": True, "note": "kept"}]}
    page.go(server, "/lab")
    for key, value in [("student", ada.token),
                       (f"work.{ada.call('lab.me')['joined']}.{ada.attempt}", {"draft": draft})]:
        page.run("localStorage[arguments[0]] = arguments[1]", f"sibyl.{key}", json.dumps(value))
    page.driver.refresh()
    page.expect(".editor", "kept")
    page.until(lambda: ada.call("lab.work", attempt=ada.attempt)["revision"])


def test_a_double_click_does_one_thing_and_undo_takes_it_back(page, server):
    lab = Lab(server, one())
    join(page, lab)
    page.type("#word", "1", Keys.ENTER, Keys.ENTER)
    page.type("#word", "11")
    click_twice(page, "#ask", lambda: "11" in page.text("#answers"))
    set_row(page, 0, "q0", "q0")
    page.click("#check")
    page.expect("#counterexample", "1")
    assert used(lab) == (2, 1)
    page.click("#observations summary")
    for advice in "to fill", "Not closed":
        page.expect("#advice", advice)
        page.click("#advised-0")
    page.expect("#advice", "to fill")
    click_twice(page, "#advised-0", lambda: "Closed and consistent" in page.text("#advice"))
    assert len(page.all(".editor tbody tr")) == 1
    page.click("#advised-0")
    page.expect("#next-0-1 :checked", "q1")
    page.click("#undo")
    page.expect("#next-0-1 :checked", "q0")


def test_an_update_during_a_press_does_not_lose_the_click(page, server):
    join(page, Lab(server, one()))
    ada = as_her(page, server)
    page.click("#observations summary")
    page.expect("#advice", "to fill")
    intercept(page, "/api/attempt.record", "const result = await reply.json();"
              "await new Promise((go) => (window.go = go));"
              "return {ok: true, json: async () => result};")
    ada.post("/play/ask", {"attempt": ada.attempt, "words": ["0110"]})
    page.until(lambda: page.run("return Boolean(window.go)"))
    ActionChains(page.driver, 0).click_and_hold(page.all("#advised-0")[0]).perform()
    page.run("go()")
    ActionChains(page.driver, 0).release().perform()
    page.expect("#advice", "Not closed")
    page.expect("#answers", "0110")


def test_a_check_waits_its_turn_and_a_refuted_one_is_free(page, server):
    lab = Lab(server, one())
    join(page, lab)
    set_row(page, 0, "q0", "q0")
    intercept(page, "/play/ask", "await new Promise((go) => (window.go = go)); return reply;")
    page.type("#word", "0", Keys.ENTER)
    page.click("#check")
    page.expect("#waiting", "Waiting")
    page.until(lambda: page.run("return Boolean(window.go)"))
    lose_reply(page, "/play/check")
    page.run("go()")
    page.expect("#hypothesis", "cannot be reached")
    page.click("#check")
    page.expect("#hypothesis", "no query was spent")
    assert used(lab) == (1, 1) and not page.text("#waiting")
    page.click("#label-0")
    assert "no query was spent" not in page.text("#hypothesis")


def test_notices_follow_the_state(page, server):
    lab = Lab(server, one(budget=1))
    join(page, lab)
    ask(page, "1")
    page.expect("#spent", "You can still solve")
    page.type("#word", "0", Keys.ENTER)
    page.expect("#heard", "more than you have left")
    lab.call("lab.extend", queries=1)
    page.until(lambda: not page.all(".asking .notice"))
    lab.call("lab.reset", exercise="e")
    page.expect("#outcome", "has reset")
    for word in "0", "1":
        ask(page, word)
    page.expect("#spent", "are spent")
    assert not page.text("#outcome")
    lab.call("lab.close")
    page.expect("#outcome", "is over")
    assert not page.all(".asking .notice")


def test_a_state_can_be_typed_into_its_menu(page, server):
    join(page, Lab(server, one("catalogue:vending")))
    for _ in range(3):
        page.click("#add-row")
    page.run("document.querySelector('#next-0-0').focus()")
    ActionChains(page.driver).send_keys("q2").perform()
    assert page.text("#next-0-0 :checked") == "q2"
    assert [each.text.split("\n")[0] for each in page.all(".cell label")[:2]] == ["go to", "output"]


def test_removing_the_root_asks_for_another(page, server):
    join(page, Lab(server, one("catalogue:majority")))
    page.click("[aria-label='Remove n1']")
    page.expect("#start :checked", "?")
    page.click("#check")
    page.expect("#hypothesis", "First fill in the choice")


def test_the_table_does_not_offer_a_refuted_machine(page, server):
    join(page, Lab(server, one("regex:(a|b)*abba(a|b)*")))
    page.click("#observations summary")
    for advice in "to fill", "Closed and consistent.":
        page.expect("#advice", advice)
        page.click("#advised-0")
    page.click("#check")
    page.expect("#counterexample", "abba")
    page.type("#table-word", "abba")
    page.click("#add-suffix")
    page.expect("#advice", "to fill")
    page.click("#advised-0")
    page.expect("#advice", "gets the counterexample abba wrong")
    page.click("#advised-1")
    page.expect("#observations thead", "\tba\t")


def test_a_wrong_file_is_not_called_right(page, server):
    join(page, Lab(server, one()))
    ada = as_her(page, server)
    set_row(page, 0, "q0", "q0")
    ada.post("/play/check", {"attempt": ada.attempt, "model": {
        "kind": "dfa", "alphabet": ["0", "1"], "initial": 0, "accepting": [0],
        "transitions": [[0, 0]]}})
    page.expect("#trace", "Not yet. Counterexample to the model that you handed in")


def test_neither_a_lost_reply_nor_a_second_lab_locks_her_out(page, server):
    first, second = Lab(server), Lab(server, "mealy")
    page.go(server, f"/lab?code={first.code}")
    lose_reply(page, "/join")
    page.type("#name", "Ada", Keys.ENTER)
    page.expect("#said", "cannot be reached")
    page.driver.refresh()
    page.type("#name", "Ada", Keys.ENTER)
    page.expect("#me", "Ada")
    join(page, second, "Ada L")
    page.go(server, f"/lab?code={first.code}")
    page.click(f"a[href='/lab?lab={first.name}']")
    page.expect(".brief", "DFA")


def test_the_page_works_with_storage_blocked(page, server):
    page.new_tab()
    page.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {
        "source": "Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})"})
    page.go(server, f"/lab?code={Lab(server).code}")
    page.type("#name", "Ada", Keys.ENTER)
    page.click(".tab:nth-child(2)")
    page.until(lambda: page.all(".tab:nth-child(2)[aria-current]"))
    page.click("#add-row")
    page.driver.refresh()
    page.until(lambda: len(page.all(".editor tbody tr")) == 2)


def test_a_phone_shows_the_counterexample_and_every_query(page, server):
    page.emulate(360, 640)
    join(page, Lab(server, one("regex:a{40}")))
    ada = as_her(page, server)
    set_row(page, 0, "q0")
    page.run("check.scrollIntoView(); check.click()")
    page.expect("#counterexample", "aaa")
    assert 0 <= page.run("return counterexample.getBoundingClientRect().top") < 600
    ada.post("/play/ask", {"attempt": ada.attempt, "words": ["a" * n for n in range(5)] * 70})
    page.click("#earlier")
    assert len(page.all("#answers tbody tr")) == 351
