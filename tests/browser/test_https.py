"""The pages over the server's own TLS and behind nginx, in Chromium and in Firefox."""
import pytest
from selenium.webdriver import Keys

from support.contests import contest_file, load
from support.firefox import FIREFOX, firefox
from support.nginx import NGINX, https_proxy


@pytest.fixture(scope="module")
def firefox_page(tmp_path_factory):
    if not FIREFOX:
        pytest.skip("firefox-esr is not installed")
    with firefox(tmp_path_factory.mktemp("firefox")) as started:
        yield started


@pytest.fixture(params=["page", "firefox_page"], ids=["chromium", "firefox"])
def tab(request):
    chosen = request.getfixturevalue(request.param)
    yield chosen
    assert chosen.faults() == []


@pytest.fixture(params=["tls", "nginx"])
def site(request, start_server):
    """A server, and where browsers find it."""
    secure = start_server("--tls")
    if request.param == "tls":
        secure.organiser = secure.organiser.using(SIBYL_FINGERPRINT=secure.info["fingerprint"])
        yield secure, f"https://{secure.http}"
        return
    if not NGINX:
        pytest.skip("nginx is not installed")
    server = start_server()
    with https_proxy(server, secure.data) as address:
        yield server, f"https://{address}"


def test_a_contest_runs_from_sign_up_to_scoreboard(tab, site, sibyl):
    server, root = site
    load(server, {**contest_file(source="dfa:n=5,k=2"), "signup": True})
    tab.visit(root)
    tab.type("#name", "Zürich")
    tab.type("#contact", "ann@example.org", Keys.ENTER)
    tab.expect("#link", f"{root}/team#token=")
    tab.visit(f"{root}/organise#token={server.token}")
    tab.click(".approve")
    tab.expect("#queue", "Nobody is waiting")
    tab.visit(f"{root}/team")
    tab.expect("#invitation", server.info.get("fingerprint", "plaintext"))
    sibyl.run("join", tab.text("#invitation").split("'")[1])
    tab.visit(f"{root}/board")
    tab.expect("#source", "Updates live")
    sibyl.run("compete", "--no-log")
    tab.expect("#results .score", "100.00")
    tab.expect("#team", "100.00%")
    assert tab.run("return Chart.getChart('lines').data.datasets[0].label") == "Zürich"
    tab.type("#search", "zurich")
    tab.click("#tab-cells")
    tab.expect(".grid", "Zürich")


def test_a_lab_and_a_replay_work_too(tab, site):
    server, root = site
    lab = server.organiser.json("lab", "start", "dfa")
    tab.visit(f"{root}/lab?code={lab['code']}")
    tab.type("#name", "Ann", Keys.ENTER)
    tab.type("#word", "01", Keys.ENTER)
    tab.expect("#answers", "01")
    tab.visit(f"{root}/teach#token={lab['token']}")
    tab.expect("#main", "Ann")
    tab.visit(f"{root}/watch")
    tab.expect("#count", "Step 1 ")
