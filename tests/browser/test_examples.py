"""The manual's examples that need a browser."""
import json

from support.manual import example
from support.models import saved

CONTEST = {"name": "c", "phases": [{"name": "final"}],
           "categories": [{"name": "small", "source": "dfa:n=5,k=2"}]}


def test_the_links_open_their_steps(page, server):
    for link in example("teach.md", "/watch?").split():
        page.go(server, link)
        page.expect("#count", f"Step {link.partition('step=')[2] or 1} ")


def test_the_standings_come_as_events(page, server):
    server.organiser.run("contest", "load", saved(server.organiser, "c.json", json.dumps(CONTEST)))
    page.go(server, "/watch")
    page.run("const show = (standings) => { window.shown = standings; };"
             + example("http.md", "EventSource"))
    assert page.until(lambda: page.run("return window.shown")).keys() == server.organiser.json(
        "standings").keys()
