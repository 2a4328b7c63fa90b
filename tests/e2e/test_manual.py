"""What the manual's prose points to exists: pages, headings, files, commands and options."""
import re
import subprocess

import pytest

from support import calls, limits
from support.manual import PAGES, parsed
from support.programs import BUILD, ROOT, SIBYLD

each_page = pytest.mark.parametrize("page", PAGES)


def spans(page):
    return [child for token in parsed(page) for child in [token, *(token.children or [])]]


def anchors(page):
    """As GitHub makes them."""
    tokens = parsed(page)
    titles = ["".join(span.content for span in title.children)
              for opening, title in zip(tokens, tokens[1:]) if opening.type == "heading_open"]
    names = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
    return {f"{name}-{earlier}" if (earlier := names[:place].count(name)) else name
            for place, name in enumerate(names)}


def links(page):
    for span in spans(page):
        yield from (span.attrs[name] for name in ("href", "src") if name in span.attrs)
        if span.type.startswith("html"):
            yield from re.findall(r'(?:href|src)="(.*?)"', span.content)


def resolves(page, link):
    name, _, anchor = link.partition("#")
    path = PAGES[page].parent / (name or page)
    return path.exists() and (not anchor or anchor in anchors(path.name))


def code(page):
    return [span.content for span in spans(page) if span.type == "code_inline"]


@each_page
def test_links_resolve(page):
    assert [link for link in links(page) if "://" not in link and not resolves(page, link)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links("README.md")}
    assert set(ROOT.glob("docs/**/*.md")) <= linked


@each_page
def test_named_files_exist(page):
    tree = r"(client|common|docker|docs|proto|server|tests|\.ci)/[\w./*-]*"
    assert [name for name in code(page)
            if re.fullmatch(tree, name) and not any(ROOT.glob(name.replace("NAME", "*")))] == []


def test_named_commands_and_options_exist(sibyl):
    commands = re.findall(r"^  ([a-z-]+(?: [a-z]+)?)  ", sibyl.run("help", "all").stdout, re.M)
    helps = {f"sibyl {name}": sibyl.run(*name.split(), "--help").stdout for name in commands}
    helps["sibyld"] = subprocess.check_output([SIBYLD, "--help"], text=True)

    def exists(line):
        words = re.match(r"sibyld|sibyl( [a-z][a-z-]*){0,2}", line)[0]
        told = "".join(text for name, text in helps.items()
                       if f"{words} ".startswith(f"{name} ") or name.startswith(f"{words} "))
        return told and all(option in f"{told} --help --version"
                            for option in re.findall(r" (--[a-z-]+)", line))

    assert [(page, line) for page in PAGES for line in code(page)
            if re.match("sibyld? ", line) and not exists(line)] == []


def test_the_reference_of_commands_is_current():
    made = (BUILD / "packaging" / "commands.md").read_text()
    assert PAGES["commands.md"].read_text() == made, "`./run generate` renews it"


def test_the_reference_of_calls_is_current():
    assert calls.PAGE.read_text() == calls.page(limits.source()), "`./run generate` renews it"
