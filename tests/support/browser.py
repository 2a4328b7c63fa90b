"""A headless Chromium that can reach only this machine."""
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from support.programs import PATIENCE


def chromium():
    options = webdriver.ChromeOptions()
    options.accept_insecure_certs = True  # the servers of tests make their own
    options.timeouts = {"script": 1000 * PATIENCE}
    for flag in ("--headless=new", "--no-sandbox", "--hide-scrollbars", "--window-size=1200,1000",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
