"""What a student does on a lab's page."""
from selenium.webdriver import Keys


def join(page, lab, name="Ada"):
    page.go(lab.server, "/")
    page.type("#code", lab.code.lower(), Keys.ENTER)
    page.type("#name", name, Keys.ENTER)
    page.expect("#me", name)


def ask(page, word):
    asked = len(page.all("#answers tbody tr"))
    page.type("#word", word, Keys.ENTER)
    page.until(lambda: len(page.all("#answers tbody tr")) > asked)
    return page.text("#answers tbody td:last-child")


def set_row(page, row, *successors):
    for column, name in enumerate(successors):
        page.choose(f"#next-{row}-{column}", name)
