"""A tab of a headless Firefox that looks up no names. Debian has no geckodriver, so it is driven
through WebDriver BiDi, as far as a Page's visit, run, click and type."""
import contextlib
import json
import shutil
import subprocess

import websocket

from support.page import Page
from support.programs import PATIENCE, wait_until

FIREFOX = shutil.which("firefox-esr")
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5,
               "network.captive-portal-service.enabled": False,
               "network.connectivity-service.enabled": False}
AIM = """
const found = document.querySelector(arguments[0]);
found?.scrollIntoView({block: "center"});
const box = found?.getBoundingClientRect();
return box?.width && !found.disabled && [box.x + box.width / 2, box.y + box.height / 2];
"""


class FirefoxPage(Page):
    def __init__(self, link):
        super().__init__(None)
        self.link, self.sent, self.errors = link, 0, []
        self.send("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.context])

    def send(self, method, **parameters):
        """Gives the result, or None if the page went away under the command."""
        self.sent += 1
        self.link.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        while (message := json.loads(self.link.recv())).get("id") != self.sent:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success" or method == "script.evaluate", message
        return message.get("result")

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, script, *arguments):
        call = f"JSON.stringify((function () {{ {script} }})(...{json.dumps(arguments)}) ?? null)"
        done = self.until(lambda: self.send("script.evaluate", expression=call, awaitPromise=False,
                                            target={"context": self.context}))
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def perform(self, device, actions):
        self.send("input.performActions", context=self.context,
                  actions=[{"type": device, "id": device, "actions": actions}])

    def click(self, selector):
        x, y = self.until(lambda: self.run(AIM, selector), selector)
        self.perform("pointer", [{"type": "pointerMove", "x": int(x), "y": int(y)},
                                 {"type": "pointerDown", "button": 0},
                                 {"type": "pointerUp", "button": 0}])

    def type(self, selector, *keys):
        self.click(selector)
        self.run("document.activeElement.select()")
        self.perform("key", [{"type": way, "value": key}
                             for key in "".join(keys) for way in ("keyDown", "keyUp")])

    def faults(self):
        errors, self.errors = self.errors, []
        return errors


@contextlib.contextmanager
def firefox(profile):
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {json.dumps(value)});\n'
                                             for name, value in PREFERENCES.items()))
    output, ready = profile / "output", profile / "WebDriverBiDiServer.json"
    with output.open("w") as log:
        process = subprocess.Popen([FIREFOX, "--headless", "--no-remote", "--profile", profile,
                                    "--remote-debugging-port", "0"], stdout=log, stderr=log,
                                   env={"HOME": str(profile), "PATH": "/usr/bin:/bin"})
    try:
        wait_until(lambda: process.poll() is not None or ready.exists() and ready.read_text(),
                   "Firefox")
        assert process.poll() is None, output.read_text()
        url = f"ws://127.0.0.1:{json.loads(ready.read_text())['ws_port']}/session"
        with contextlib.closing(websocket.create_connection(
                url, PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"])) as link:
            yield FirefoxPage(link)
    finally:
        process.terminate()
        process.wait(PATIENCE)
