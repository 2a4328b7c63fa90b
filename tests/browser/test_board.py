"""The scoreboard and its static export, in Chromium."""
import shutil
import time

import pytest
from selenium.webdriver import ActionChains, Keys

from support.contests import amend, contest_file, guess, load, moment, table
from support.proxy import Proxy

HOSTILE = ["<script>alert(1)</script>", '"];', "=1+1", "</script><img src=x>"]


@pytest.fixture
def owls(server):
    load(server, contest_file(source="dfa:n=5,k=2"))
    return server.team("owls")


def column(page, selector):
    return page.run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                    f"#results tbody {selector}")


def lines(page):
    return page.run("return Object.fromEntries(Chart.getChart('lines').data.datasets"
                    ".map(line => [line.label, line.data.at(-1).y]))")


def win(team):
    team.run("compete", "--no-log")


def test_the_board_changes_without_a_reload(page, server):
    page.go(server, "/board")
    page.expect("#main", "No contest")
    page.run("window.stayed = true")
    load(server, contest_file(source="dfa:n=5,k=2"))
    guess(server, server.team("foxes"))
    page.until(lambda: column(page, ".rank") == ["1"])
    win(server.team("owls"))
    page.until(lambda: column(page, "bdi") == ["owls", "foxes"] and column(page, ".move") == ["▼1"])
    assert lines(page) == {name: row["score"] for name, row in table(server.organiser).items()}
    server.organiser.run("contest", "announce", "Lunch is served.")
    page.expect("#news", "Lunch is served.")
    server.stop()
    page.expect("#source", "Not updating")
    server.start().organiser.run("contest", "pause")
    page.expect("#notices", "Paused")
    assert page.run("return window.stayed")


def test_a_frozen_result_shows_only_to_its_team(page, server, owls):
    server.organiser.run("contest", "freeze")
    win(owls)
    page.go(server, "/board")
    page.expect("#notices", "Frozen since")
    page.type("#token", "wrong", Keys.ENTER)
    page.expect("#team", "does not know that token")
    invitation = f"sibyl://{owls.settings['SIBYL_TOKEN']}@{server.address}/plaintext"
    page.type("#token", invitation, Keys.ENTER)
    page.expect("#team", "100.00%")
    assert column(page, ".score") == ["0.00"] and column(page, ".badge") == ["you", "+1?"]
    owls.run("standings", "--html", "frozen.html")
    assert '"score": 100' not in (server.folder / "frozen.html").read_text()
    assert "only the organiser" in owls.refusal("standings", "--html", "live.html", "--live")
    server.organiser.run("standings", "--html", "live.html", "--live")
    assert '"score": 100' in (server.folder / "live.html").read_text()
    server.organiser.run("contest", "unfreeze")
    page.until(lambda: column(page, ".score") == ["100.00"])
    page.click("#sign-out")
    assert owls.settings["SIBYL_TOKEN"] not in page.run("return JSON.stringify(localStorage)")


def test_a_link_shows_its_own_team_or_none(page, server, owls):
    page.go(server, "/board")
    page.expect("#team", "Paste your invitation")
    for team, name in (server.team("foxes"), "foxes"), (owls, "owls"):
        page.go(server, f"/board#token={team.settings['SIBYL_TOKEN']}")
        page.expect("#team", f"Attempts of {name}")
        assert "token" not in page.driver.current_url
    for in_open_tab in True, False:
        if not in_open_tab:
            page.driver.get("about:blank")
        page.go(server, "/board#token=stale")
        page.expect("#team", "does not know that token")
        assert "owls" not in page.text("#team") and column(page, ".badge") == []
        page.click("#go-back")
        page.expect("#team", "Attempts of owls")


def test_the_plot_holds_a_score_through_a_pause(page, server):
    load(server, contest_file(source="dfa:n=5,k=2", targets=100))
    owls, foxes, hares = map(server.team, ["owls", "foxes", "hares"])
    for number in range(1, 6):
        guess(server, owls, f"main/dfa/{number}")
    time.sleep(2)
    guess(server, foxes)
    first_after = table(server.organiser)["foxes"]["last"]
    for number in range(2, 101):
        for team in foxes, hares:
            guess(server, team, f"main/dfa/{number}")
    page.go(server, "/board")
    page.until(lambda: page.all("#lines"))
    assert page.run(
        "return Chart.getChart('lines').data.datasets.find(line => line.label === 'owls')"
        ".data.findLast(({x}) => x < Date.parse(arguments[0])).y", first_after
    ) == table(server.organiser)["owls"]["score"]


@pytest.mark.parametrize("button", ["#tab-cells", "#sign-out"])
def test_an_update_during_a_press_does_not_lose_the_click(page, server, owls, button):
    page.go(server, f"/board#token={owls.settings['SIBYL_TOKEN']}")
    page.expect("#team", "owls")
    page.until(lambda: column(page, ".badge") == ["you"])
    ActionChains(page.driver, 0).click_and_hold(page.all(button)[0]).perform()
    guess(server, owls)
    time.sleep(1.2)  # two of the server's ticks, so the update has come
    ActionChains(page.driver, 0).release().perform()
    page.until(lambda: page.all(".grid" if button == "#tab-cells" else "#token"))
    page.until(lambda: column(page, ".score") != ["0.00"])


def test_a_silent_connection_is_not_called_live(page, server, owls):
    with Proxy(server.http) as proxy:
        page.driver.get(f"http://{proxy.address}/board")
        page.expect("#source", "Updates live")
        proxy.flowing.clear()
        server.organiser.run("contest", "announce", "Missed.")
        page.expect("#source", "Not updating")
        proxy.flowing.set()
        page.expect("#news", "Missed.")
        page.expect("#source", "Updates live")


def test_the_board_finds_the_contest_of_a_new_data_folder(page, server, owls):
    page.go(server, f"/board?phase=main#token={owls.settings['SIBYL_TOKEN']}")
    page.expect("#team", "owls")
    server.stop()
    shutil.rmtree(server.data)
    server.start()
    page.expect("#main", "No contest")
    load(server, {**contest_file({"name": "other"}), "title": "The next one"})
    page.expect("#title", "The next one")
    page.expect("#team", "does not know that token")


def two_phases(**sprint):
    file = contest_file(source="dfa:n=5,k=2")
    file["phases"].append({"name": "sprint", "start": moment(hours=-1), **sprint})
    return file


def expect_phase(page, name):
    page.until(lambda: page.text("#title [aria-pressed=true]") == name, f"phase {name}")


def test_the_board_leaves_a_phase_that_ends_while_another_is_open(page, server):
    load(server, two_phases())
    page.go(server, "/board")
    expect_phase(page, "sprint")
    amend(server, two_phases(end=moment(seconds=-1)))
    expect_phase(page, "main")


def test_every_team_has_its_place_and_its_whole_name(page, server, owls):
    names = [f"University of Somewhere Far Away, group {each}" for each in
             ("A", "B", "1 of the evening class", "2 of the evening class")]
    for name in names:
        guess(server, server.team(name))
    server.team("Zürich Łódź")
    page.emulate(360, 740)
    page.go(server, "/board")
    page.until(lambda: page.all("#lines"))
    assert column(page, ".rank") == [str(row["rank"]) for row in table(server.organiser).values()]
    assert page.run("return [...document.querySelectorAll('#results bdi')]"
                    ".every(name => name.scrollWidth <= name.clientWidth)")
    assert not page.overflows()
    labels = page.run("return Chart.getChart('lines').data.datasets.filter(line => !line.order)"
                      ".map(line => line.shortName)")
    assert len(set(labels)) == 5 and "Univer…group A" in labels
    for sought in "zurich", "LODZ":
        page.type("#search", sought)
        assert column(page, "bdi") == ["Zürich Łódź"]


@pytest.mark.parametrize("saved", [False, True])
def test_links_to_phases_and_tabs_lead_somewhere(page, server, saved):
    load(server, two_phases())
    server.team("owls")
    server.organiser.run("standings", "--html", "board.html")
    board = (server.folder / "board.html").as_uri() if saved else f"http://{server.http}/board"
    page.driver.get(f"{board}?phase=main")
    expect_phase(page, "main")
    page.driver.get(f"{board}?phase=gone")
    page.expect("#notices", "does not have")
    page.click("#phase-main")
    expect_phase(page, "main")
    assert page.text("#notices") == ""
    page.click("#tab-cells")
    page.until(lambda: page.all(".grid"))
    page.click("#phase-sprint")
    expect_phase(page, "sprint")
    page.driver.back()
    page.until(lambda: not page.all(".grid"))
    expect_phase(page, "main")


def test_a_saved_file_says_that_it_holds_frozen_results(page, server):
    load(server, two_phases())
    server.organiser.run("contest", "freeze", "--phase", "main")
    for name, options in ("public.html", []), ("live.html", ["--live"]):
        server.organiser.run("standings", "--html", name, *options)
        page.driver.get((server.folder / name).as_uri())
        expect_phase(page, "sprint")
        assert ("frozen or withheld results of: main" in page.text("#notices")) == bool(options)


@pytest.mark.parametrize("exported", [False, True])
def test_names_stay_text(page, server, exported):
    load(server, {**contest_file(), "title": HOSTILE[3]})
    for name in HOSTILE:
        guess(server, server.team(name))
    server.organiser.run("contest", "announce", " ".join(HOSTILE))
    if exported:
        server.organiser.run("standings", "--html", "board.html")
        server.stop()
        page.driver.get((server.folder / "board.html").as_uri())
    else:
        page.go(server, "/board")
    page.expect("#news", " ".join(HOSTILE))
    assert page.text("#title h1") == HOSTILE[3]
    assert set(column(page, "bdi")) == set(lines(page)) == set(HOSTILE)
    page.click("#tab-cells")
    page.until(lambda: page.all(".grid"))
    assert set(column(page, "bdi")) == set(HOSTILE)
    assert not page.all("main img, main script")


def test_a_wide_grid_works_by_keyboard_on_a_phone(page, server):
    load(server, contest_file(source="dfa:n={n},k={k}",
                              grid={"n": [5, 6, 7, 8, 9, 10], "k": [2, 3, 4, 5]}))
    guess(server, server.team("owls"), "main/dfa-n5-k3/1")
    server.team("a team whose name is very long indeed")
    page.emulate(360, 740, "dark")
    page.go(server, "/board")
    page.act("#tab-ranking", lambda tab: tab.send_keys(Keys.TAB))
    assert not page.overflows()
    ActionChains(page.driver).send_keys(Keys.ENTER).perform()
    page.until(lambda: page.all(".grid"))
    ActionChains(page.driver).send_keys(Keys.TAB, "OWL", Keys.TAB).perform()
    score = table(server.organiser)["owls"]["cells"][1]["score"]
    assert column(page, "td[title]") == ["·", str(int(score)), *["·"] * 22]
    server.organiser.run("contest", "void", "main/dfa-n5-k2", "--reason", "unfair")
    page.until(lambda: column(page, "td[title]")[0] == "×")
    assert page.run("return document.activeElement.ariaLabel") == "Scores by cell"
    assert not page.overflows()


def test_a_phone_cuts_off_neither_a_badged_name_nor_a_result(page, server):
    load(server, contest_file(source="dfa:n={n},k=2", grid={"n": [*range(5, 15)]}, budget=20000))
    token = server.organiser.json("team", "add", "baseline", "--unranked")["token"]
    server.client(token).run("ask", "main/dfa-n10/1", *["a"] * 1000)
    page.emulate(360, 740)
    page.go(server, f"/board#token={token}")
    page.click("#tab-cells")
    page.until(lambda: page.all(".grid bdi") and page.all("#team table"))
    for part in ".grid bdi", "#team .scroll":
        assert page.run("const part = document.querySelector(arguments[0]);"
                        "return part.scrollWidth <= part.clientWidth", part), part
