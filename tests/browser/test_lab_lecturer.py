"""The lecturer's view in a real hall: several tabs, a shared PC and a small projector."""
import pytest
from selenium.webdriver import ActionChains, Keys

from support.labs import Lab

LONG_SITE = "https://sibyl.teaching.computer-science.university.example:7412"


def open_view(page, lab):
    page.driver.get(lab.link)
    page.expect("#lab", lab.name)


def test_each_tab_stays_with_its_own_lab(page, server):
    first, second = Lab(server), Lab(server, "mealy")
    open_view(page, first)
    tab = page.new_tab()
    open_view(page, second)
    page.driver.switch_to.window(tab)
    page.driver.refresh()
    page.click("a[href^='/handout']")
    page.expect("h1", first.call("lab.view")["title"])
    page.driver.back()
    page.confirm("#close")
    page.expect("#clock", "Over")
    assert [lab.call("lab.view")["running"] for lab in (first, second)] == [False, True]


def test_no_name_reaches_the_wall(page, server):
    lab = Lab(server)
    pseudonym = lab.join("Ada").call("lab.me")["pseudonym"]
    open_view(page, lab)
    page.click("#project")
    page.expect("#wall", pseudonym)
    for _ in range(3):
        ActionChains(page.driver).send_keys(Keys.TAB, Keys.ENTER).perform()
    assert page.driver.current_url.endswith("#projector")
    page.click("#back")
    page.expect("#roster", pseudonym)
    page.click("#pseudonyms")
    page.click("#roster .name")
    page.expect("dialog", "Ada")
    page.driver.back()
    page.until(lambda: page.all("#wall") and "Ada" not in page.driver.page_source)


def test_signing_out_leaves_nothing_for_the_next_user(page, server):
    labs = Lab(server), Lab(server)
    labs[0].join("Ada")
    open_view(page, labs[0])
    tab = page.new_tab()
    open_view(page, labs[1])
    page.confirm("#sign-out")
    page.expect("main", "Open your link")
    page.driver.switch_to.window(tab)
    page.expect("main", "Open your link")
    for lab in labs:
        assert lab.token not in page.run("return JSON.stringify(localStorage)")
        page.until(lambda: lab.refusal("lab.view"))


def test_the_dialog_opens_where_she_is_stuck_and_shows_what_was_done(page, server):
    lab = Lab(server, {"name": "lab", "minutes": 30, "exercises": [
        {"name": name, "title": name.title(), "source": "catalogue:parity", "budget": 1}
        for name in ("one", "two", "three")]})
    ada = lab.join("Ada").open("one").open("two")
    ada.ask("1101")
    ada.open("three")
    open_view(page, lab)
    page.expect("#roster", "out of queries")
    page.click("#roster .name")
    page.expect("#queries", "1101")
    assert page.text("#reset") == "Reset “Two”"
    page.confirm("#readmit")
    page.expect("dialog", "May rejoin until")
    lab.join("Ada")
    page.until(lambda: "May rejoin" not in page.text("body"))


def test_choosing_the_chosen_exercise_keeps_her_queries(page, server):
    lab = Lab(server)
    lab.join("Ada").open("first").ask("1101")
    open_view(page, lab)
    page.click("#roster .name")
    page.expect("#queries", "1101")
    page.click("#exercise-0")
    page.expect("#queries", "1101")
    page.click("#exercise-1")
    page.expect("#queries", "No queries yet.")
    page.click("#exercise-0")
    page.expect("#queries", "1101")


def test_nobody_is_working_or_trying_once_the_lab_is_over(page, server):
    lab = Lab(server)
    lab.join("Ada").open("first").ask("1101")
    open_view(page, lab)
    page.expect("#roster", "Working")
    page.expect(".exercises", "1 trying")
    page.confirm("#close")
    page.expect("#roster", "Unfinished")
    assert "Working 0" in page.text("#filter-working")
    assert "Unfinished 1" in page.text("#filter-unfinished")
    assert "1 tried" in page.text(".exercises") and "trying" not in page.text("main")
    page.click("#project")
    page.expect(".poster", "The lab is over")
    assert "1 tried" in page.text(".exercises")


def test_an_ended_lab_invites_nobody_and_extra_time_can_be_ended(page, server):
    lab = Lab(server)
    lab.join("Ada")
    lab.call("lab.close")
    lab.call("lab.extend", student="Ada", minutes=5)
    open_view(page, lab)
    page.confirm("#close")
    page.until(lambda: not page.all("#close"))
    page.click("#reset-first")
    assert "cannot be earned again" in page.driver.switch_to.alert.text
    page.driver.switch_to.alert.dismiss()
    page.click("#project")
    page.expect(".poster", "The lab is over")
    assert not page.all("#code, .qr")


@pytest.mark.parametrize("exercises", [4, 12])
def test_a_small_projector_shows_a_class_of_30(page, server, exercises):
    lab = Lab(server, {"name": "lab", "title": "A long title " * 9, "minutes": 90, "exercises": [
        {"name": f"e{i}", "title": "A long title " * 3, "source": "catalogue:parity"}
        for i in range(exercises)]}, "--site", LONG_SITE)
    for number in range(30):
        lab.join(f"S{number}")
    open_view(page, lab)
    page.click("#project")
    page.until(lambda: page.all(".qr") and len(page.all("#wall li")) == 30)
    for width, height in (1024, 768), (1280, 720):
        page.emulate(width, height)
        assert page.run("return wall.getBoundingClientRect().bottom + scrollY") <= height
        assert not page.overflows()


def test_buttons_work_with_seven_tabs_open(page, server):
    lab = Lab(server)
    for _ in range(7):
        page.new_tab()
        open_view(page, lab)
    page.click("#door")
    page.expect("#door", "Allow joining")
