"""Replays, in Chromium."""
import shlex

import pytest
from selenium.webdriver import ActionChains, Keys

# What each step shows, from the first until the button is spent.
WALK = """
const seen = [], all = (selector) => document.querySelectorAll(selector).length;
for (let more = true; more; document.getElementById("next").click()) {
  seen.push([document.querySelector("#why p").textContent, all(".asked li"),
             all(".observations tbody tr"), all(".forest .twin-test"), all(".forest .mu"),
             all(".forest .leaf"), all("#hypothesis .state"),
             all("#hypothesis .pending")]);
  more = document.getElementById("next").ariaDisabled !== "true";
}
return seen;
"""


def shown_of(step):
    kinds = [node["kind"] for tree in step.get("trees", []) for node in tree["nodes"]]
    return [step["why"], min(step["asked"], 65), len(step.get("rows", [])),
            *map(kinds.count, ["twin-test", "mu", "leaf"]), step["size"], "pending" in step]


def press(page, *keys):
    ActionChains(page.driver).send_keys(*keys).perform()


def watch(page, server, query):
    page.go(server, f"/watch?{query}")
    page.expect("#count", "Step")


@pytest.mark.parametrize("learner, target, size", [
    ("lstar", "catalogue:tomita-3", 5), ("kv", "catalogue:vending", 3),
    ("balle2", "dfa:n=4,k=2,seed=7", 4), ("qlearn", "catalogue:multiplexer", 9)])
def test_a_replay_steps_to_the_end_as_the_terminal_does(page, server, sibyl, learner, target, size):
    watch(page, server, f"learner={learner}&target={target}")
    run = sibyl.json(*shlex.split(page.text("#command"))[1:])
    expected = [shown_of(step) for step in run["steps"]]
    if learner == "lstar":
        expected[0][-2] = 0  # its table has yet to give a hypothesis
    assert page.run(WALK) == expected
    assert "No counterexample" in page.text("#why")
    assert page.text("#total-size") == str(size)
    assert page.text("#total-membership").split()[0] == f"{run['membership']:,}"


def test_the_keyboard_steps_and_plays_and_the_address_is_a_link(page, server):
    watch(page, server, "learner=kv")
    press(page, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    page.expect("#count", "Step 2 of")
    press(page, "n")
    page.expect("#why", "gives the counterexample")
    assert page.all("#hypothesis .state.lit")
    step, why = page.text("#count strong"), page.text("#why")
    page.until(lambda: page.driver.current_url.endswith(f"step={step}"))
    page.driver.refresh()
    page.expect("#why", why)
    press(page, Keys.HOME, Keys.SPACE)
    page.until(lambda: page.text("#count strong") != "1")
    press(page, Keys.END)
    page.expect("#why", "No counterexample")
    assert page.text("#play") == "Play"


def test_a_visitor_chooses_the_target_and_is_told_of_an_impossible_one(page, server):
    watch(page, server, "")
    page.choose("#learner", "QLearn-π-OBDD")
    page.choose("#target", "A random OBDD")
    page.expect("#command", "obdd:n=8,m=6,seed=1")
    page.type("#size", "40", Keys.TAB)
    page.expect("#trouble", "at most 31 nodes")
    page.go(server, "/watch?target=<img src=x onerror=alert(1)>")
    page.expect("#trouble", "<img src=x")


def test_a_large_run_falls_back_to_tables_that_fit_a_phone(page, server):
    page.emulate(360, 740, "dark")
    watch(page, server, "learner=kv&target=dfa:n=30,k=2,seed=1&step=9999")
    assert len(page.all("#hypothesis tbody tr")) == len(page.all("#structure tbody tr")) == 30
    assert not page.overflows()


def test_a_replay_that_ends_on_a_wrong_hypothesis_says_so(page, server):
    watch(page, server, "learner=balle2&target=dfa:n=8,k=1,seed=40")
    press(page, Keys.END)
    page.expect("#why", "Wrong hypothesis")
    assert "it has 3 states, the target has 8, and they differ on aaaaaaaaa" in page.text("#why")


def test_a_sifting_step_lights_the_edges_that_it_names(page, server, sibyl):
    watch(page, server, "learner=kv&target=catalogue:tomita-3")
    for step in sibyl.json(*shlex.split(page.text("#command"))[1:])["steps"]:
        lit = page.run("return [...document.querySelectorAll('#hypothesis .edge.lit')]"
                       ".map((edge) => edge.textContent)")
        machine, pending = step["hypothesis"], step.get("pending", [])

        def arrow(row, column):
            return row, machine["transitions"][row][column], [row, column] in pending

        if "sifted" in step:
            assert sorted(lit) == sorted(
                ",".join(str(column) for column in (0, 1) if arrow(each[0], column) == each)
                for each in {arrow(*edge) for edge in step["sifted"]})
        assert len(page.all("#hypothesis .edge.low")) == len({arrow(*edge) for edge in pending})
        press(page, Keys.RIGHT)


def test_free_queries_are_told_from_those_counted(page, server):
    watch(page, server, "learner=lstar&target=catalogue:turnstile")
    assert "4 membership queries, and 2 free" in page.text("#queries").lower()
    assert len(page.all(".asked li:not(.again)")) == int(page.text("#total-membership")) == 4


def test_a_run_chosen_while_the_server_is_down_loads_when_it_is_back(page, server):
    watch(page, server, "")
    server.stop()
    page.choose("#learner", "Kearns–Vazirani")
    page.expect("#trouble", "cannot be reached")
    server.start()
    page.expect("#command", "--algorithm kv")
    assert not page.text("#trouble")


def test_an_unknown_learner_is_named_and_arrows_step_once_one_is_picked(page, server):
    page.go(server, "/watch?learner=ttt&target=catalogue:parity")
    page.expect("#trouble", "no replay of “ttt”")
    assert not page.all("#why p")
    page.choose("#learner", "Kearns–Vazirani")
    page.expect("#command", "catalogue:parity --algorithm kv")
    page.act("#learner", lambda menu: menu.send_keys(Keys.RIGHT))
    page.expect("#count", "Step 2 of")
    assert page.run("return document.getElementById('learner').value") == "kv"


def test_qlearn_s_drawing_starts_in_sight_and_can_be_read(page, server):
    page.emulate(1024, 768)
    watch(page, server, "learner=qlearn&target=catalogue:multiplexer&step=9999")
    top, letters = page.run("""
        const drawing = document.querySelector("#hypothesis svg");
        const caption = drawing.querySelector(".caption");
        return [drawing.querySelector(".state").getBoundingClientRect().bottom,
                parseFloat(getComputedStyle(caption).fontSize) * caption.getScreenCTM().a];""")
    assert top < 768 and letters >= 11
