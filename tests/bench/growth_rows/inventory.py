"""What the product offers, from its help and its tables, so that nothing goes without a row."""
import re

from support.programs import ROOT, Sibyl


def listed(pattern, text):
    found = re.findall(pattern, text, re.M)
    assert found, f"nothing matches {pattern}"
    return found


def sources(folder):
    return "".join(path.read_text() for path in (ROOT / folder).rglob("*.c"))


def offered():
    """Each as the text that the name of its row holds."""
    usage = Sibyl(ROOT).run("--help").stdout.split("Examples:")[0]
    server, formats = sources("server"), sources("client/import")
    yield from (f"sibyl {name} " for name in listed(r"^  (\S+(?: [a-z]+)?) +[A-Z]", usage))
    yield from (f" /api/{name} " for name in listed(r'\{"([a-z.]+)", SB_[A-Z]+,', server))
    yield from (f" {path}" for path in listed(r'\{"(/[a-z./]+)", (?:true|false),', server))
    yield from (f"read {name} " for name in listed(r'\{"(\.\w+)",.*read_', formats))
    yield from (f"write {name} " for name in listed(r'\{"(\.\w+)",.*write_', formats))
    yield from (f"--algorithm {each['name']} " for each in Sibyl(ROOT).json("algorithms"))
    yield from (f" {name}:" for name in listed(r'\{"(\w+)", SB_', sources("common/generate")))


def without_a_row(scenes):
    names = [f"{row.name} " for scene in scenes for row in scene.rows]
    return [each.strip() for each in offered() if not any(each in name for name in names)]
