import pytest

from support.browser import chromium
from support.page import Page


@pytest.fixture(scope="session")
def driver():
    with chromium() as started:
        yield started


@pytest.fixture
def page(driver):
    """A laptop's screen. No script may fail, and nothing may breach the content policy."""
    tab = Page(driver)
    tab.emulate(1280, 900)
    first = driver.current_window_handle
    yield tab
    for other in set(driver.window_handles) - {first}:
        driver.switch_to.window(other)
        driver.close()
    driver.switch_to.window(first)
    driver.execute_script("try { localStorage.clear(); } catch { /* a page with no origin */ }")
    driver.get("about:blank")
    assert tab.faults() == []
