from urllib.parse import urlsplit

import pytest

from support.browser import chromium
from support.page import Page


@pytest.fixture(scope="session")
def driver():
    with chromium() as started:
        yield started


def close_and_forget(driver):
    """A later server may get the same port, and must find nothing kept for its origin."""
    visits = driver.execute_cdp_cmd("Page.getNavigationHistory", {})["entries"]
    driver.get("about:blank")
    for address in {urlsplit(visit["url"])[:2] for visit in visits}:
        driver.execute_cdp_cmd("Storage.clearDataForOrigin", {"origin": "://".join(address),
                                                              "storageTypes": "local_storage"})
    driver.close()


@pytest.fixture
def page(driver):
    """A new tab on a laptop's screen. No script may fail, nor breach the content policy."""
    tab = Page(driver)
    idle = tab.new_tab()
    tab.emulate(1280, 900)
    yield tab
    faults = tab.faults()
    for used in set(driver.window_handles) - {idle}:
        driver.switch_to.window(used)
        close_and_forget(driver)
    driver.switch_to.window(idle)
    assert faults + tab.faults() == []
