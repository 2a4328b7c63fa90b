"""A browser tab, as tests and screenshots drive it. Elements are named by CSS selectors."""
import time

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from support.programs import PATIENCE

# Each comes before the driver has done anything to the element.
NOT_READY = (exceptions.NoSuchElementException, exceptions.StaleElementReferenceException,
             exceptions.ElementNotInteractableException)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what="a condition"):
        """Tries again while the page is still changing, and gives the first true result."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                if result := condition():
                    return result
            except NOT_READY:
                pass
            assert time.monotonic() < deadline, f"no {what} in:\n{self.text('body')}"
            time.sleep(0.03)

    def visit(self, url):
        self.driver.get(url)

    def go(self, server, path):
        self.visit(f"http://{server.http}{path}")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def act(self, selector, action):
        def attempt():
            found = self.driver.find_element(By.CSS_SELECTOR, selector)
            return found.is_enabled() and [action(found)]
        self.until(attempt, selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def expect(self, selector, text):
        self.until(lambda: text in self.text(selector), f"`{text}` at {selector}")

    def click(self, selector):
        self.act(selector, lambda found: found.click())

    def confirm(self, selector):
        self.click(selector)
        self.driver.switch_to.alert.accept()

    def type(self, selector, *keys):
        self.act(selector, lambda found: (found.clear(), found.send_keys(*keys)))

    def choose(self, selector, text):
        self.act(selector, lambda found: Select(found).select_by_visible_text(text))

    def new_tab(self):
        """Goes to a new tab, and gives the handle of the one that it leaves."""
        left = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.driver.execute_cdp_cmd("Page.bringToFront", {})  # or the address bar has the focus
        return left

    def emulate(self, width, height, scheme="light"):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def overflows(self):
        return self.run("const root = document.documentElement;"
                        "return root.scrollWidth > root.clientWidth")

    def faults(self):
        """Script errors and breaches of the content policy, since this was last asked."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] == "SEVERE" and entry["source"] != "network"]
