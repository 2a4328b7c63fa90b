"""The scoreboard and its static export, in Chromium."""
import pytest
from selenium.webdriver import ActionChains, Keys

from support.contests import contest_file, guess, load, table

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


def test_a_wrong_link_does_not_sign_a_team_out(page, server, owls):
    for token in (owls.settings["SIBYL_TOKEN"], "wrong"):
        page.driver.get("about:blank")
        page.go(server, f"/board#token={token}")
        page.expect("#team", "owls")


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
    assert page.text("h1") == HOSTILE[3]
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
