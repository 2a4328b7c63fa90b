"""A contest's home page, a team's page and the organiser's, in Chromium."""
import pytest
from selenium.webdriver import ActionChains, Keys

from support.contests import (amend, close_and_archive, contest_file, guess, load, moment, post,
                              sign_up, table)
from support.programs import wait_until

HOSTILE = "</p><img src=x>"
PUBLIC = {**contest_file(source="dfa:n=5,k=2", attempts=2), "signup": True}


@pytest.fixture
def contest(server):
    return load(server, PUBLIC)


def fill_in(page, name):
    page.type("#name", name)
    page.type("#contact", "ann@example.org", Keys.ENTER)


def answer(page, button, text):
    page.click(button)
    prompt = page.driver.switch_to.alert
    prompt.send_keys(text)
    prompt.accept()


def test_the_home_page_shows_the_contest_as_its_file_defines_it(page, server):
    file = contest_file({"end": "2099-03-15T12:00:00Z", "freeze": moment(days=1)},
                        source="dfa:n={n},k=2", grid={"n": [20, 40]}, budget={"baseline": 1.5})
    loaded = load(server, {**file, "title": HOSTILE, "tie_breaks": ["finished", "time"],
                           "about": f"{HOSTILE}\n\nSee https://example.org/rules."})
    page.emulate(360, 740)
    page.go(server, "/")
    page.expect("#about", f"{HOSTILE}\n\nSee https://example.org/rules.")
    assert page.text("h1") == HOSTILE and not page.all("main img")
    assert page.all("#about a")[0].get_attribute("href") == "https://example.org/rules"
    assert "Mar 2099" in page.text("#dates") and "freeze" in page.text("#dates")
    assert "20, 40" in page.text("#categories") and "1.5 × baseline" in page.text("#categories")
    assert "more finished tasks, then the earlier last result" in page.text("#scoring")
    assert loaded["commitment"] in page.text("#proof") and "sibyl join" in page.text("#start")
    assert not page.all("#signup") and not page.overflows()


def test_a_team_signs_up_and_plays_with_no_mail(page, server, sibyl, contest):
    server.team("Owls")
    page.emulate(360, 740)
    page.go(server, "/")
    fill_in(page, "owls")
    page.expect("#refusal", "looks like `Owls`")
    fill_in(page, HOSTILE)
    page.expect("#outside", "Waiting for the organiser")
    link = page.text("#link")
    page.go(server, "/board")
    page.expect("#team", "Waiting for the organiser")
    page.go(server, "/")
    page.expect("#entrance", "keeps your team’s token")
    page.run("localStorage.clear()")
    page.driver.get(link)
    page.expect("#outside", "Waiting for the organiser")
    server.organiser.run("team", "approve", HOSTILE)
    page.expect("#invitation", "sibyl join")
    assert page.text("h1").strip() == HOSTILE and "500" in page.text("#tasks")
    sibyl.run("join", page.text("#invitation").split("'")[1])
    page.type("#learner", HOSTILE)
    sibyl.run("compete", "--no-log")
    page.expect("#attempts", "100.00%")
    assert "1/2" in page.text("#tasks") and not page.overflows()
    page.click("#name-learner")
    page.expect("#named", "Saved")
    assert table(sibyl)[HOSTILE]["learner"] == HOSTILE
    page.go(server, "/board")
    page.expect(".learner", HOSTILE)


def test_a_form_left_open_in_another_tab_loses_no_token(page, server, contest):
    page.go(server, "/")
    page.expect("#signup", "Sign up")
    first = page.new_tab()
    page.go(server, "/")
    fill_in(page, "Owls")
    page.expect("#outside", "Waiting for the organiser")
    page.driver.switch_to.window(first)
    fill_in(page, "Foxes")
    page.expect("#refusal", "first sign out")
    assert [row["name"] for row in server.organiser.json("team", "queue")] == ["Owls"]


def test_a_rejected_team_reads_why_and_can_try_again(page, server, contest):
    page.go(server, f"/team#token={sign_up(server, 'Owls')['token']}")
    server.organiser.run("team", "reject", "Owls", "--reason", "Name your members.")
    page.expect("#outside", "Name your members.")
    page.click("#sign-out")
    page.go(server, "/")
    fill_in(page, "Owls")
    page.expect("#outside", "Waiting for the organiser")


def test_a_receipt_from_the_page_passes_an_audit(page, server, contest):
    owls = server.team("Owls")
    guess(server, owls)
    amend(server, {**PUBLIC, "address": "contest.example.org:7000"})
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                {"behavior": "allow", "downloadPath": str(server.folder)})
    page.go(server, f"/team#token={owls.settings['SIBYL_TOKEN']}")
    page.click("summary")
    page.expect("#invitation", "@contest.example.org:7000/plaintext")
    page.click("#attempts button")
    receipt = server.folder / "receipt.main.dfa.1.1.json"
    wait_until(lambda: receipt.exists() and receipt.read_text().endswith("\n"), "the download")
    assert owls.json("audit", close_and_archive(server), "--receipts", receipt)["receipts"] == 1


def test_the_organiser_does_her_day_on_one_page(page, server, contest):
    tokens = [sign_up(server, name, members=HOSTILE)["token"] for name in "ABCD"]
    page.emulate(360, 740)
    page.go(server, "/organise")
    page.type("#token", server.team("Owls").settings["SIBYL_TOKEN"], Keys.ENTER)
    page.expect("#outside", "not the organiser’s token")
    page.type("#token", server.token, Keys.ENTER)
    page.expect("#queue", "same address as B")
    assert HOSTILE in page.text("#queue") and not page.overflows()
    page.type("#announcement", "Typed before the updates.")
    page.act(".approve", lambda button: ActionChains(page.driver).double_click(button).perform())
    page.expect("#queue", "3 teams")
    assert page.until(lambda: page.text("#settled")) == "Approved A."
    answer(page, ".reject", "Twice.")
    page.expect("#queue", "2 teams")
    answer(page, "#reject-all", "")
    page.expect("#queue", "Nobody is waiting")
    states = [post(server, "/api/signup.state", token=token) for token in tokens]
    assert [(each["state"], each["reason"]) for each in states] == [
        ("approved", None), ("rejected", "Twice."), ("rejected", None), ("rejected", None)]
    page.click("#announce")
    page.expect("#news", "Typed before the updates.")
    answer(page, "#pause", "Lunch.")
    page.expect("#notices", "Paused")
    page.click("#freeze-main")
    page.expect("#freeze-main", "Unfreeze")
    page.confirm("#freeze-main")
    page.expect("#news", "freeze was lifted")
    page.click("#pause")
    page.expect("#pause", "Pause play")
    assert [ruling["event"] for ruling in server.organiser.json("contest", "show")["rulings"]] == [
        "load", "pause", "freeze", "unfreeze", "resume"]
    assert "sound" in page.text("#health") and page.text("#health dd") == "2"
    page.click("#sign-out")
    assert server.token not in page.run("return JSON.stringify([localStorage, sessionStorage])")
