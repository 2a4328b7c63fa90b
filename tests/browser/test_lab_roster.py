"""Joining a lab that has a roster, in Chromium."""
from selenium.webdriver import Keys

from support.lab_page import ask
from support.labs import Lab
from support.rosters import enrol


def test_her_own_code_lets_her_in_and_back_in(page, server):
    codes, lab = enrol(server), Lab(server)
    page.go(server, "/lab")
    page.type("#code", lab.code)
    page.type("#own-code", "CCC-CCC-CCC-CCC", Keys.ENTER)
    page.expect("#said", "Nobody in this course")
    page.type("#own-code", codes["ada"].lower(), Keys.ENTER)
    page.expect("#me", "Ada Lovelace")
    ask(page, "0110")
    page.confirm("#leave")
    page.expect("#said", "no longer in that lab")
    page.go(server, f"/lab?code={lab.code}")
    page.type("#own-code", codes["ada"], Keys.ENTER)
    page.expect("#answers", "0110")
