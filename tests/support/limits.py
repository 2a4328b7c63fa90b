"""The limits as the source declares them. Run as a script, it writes the tables of their page.

A constant is a limit if the comment above it reads `Limit (TOPIC): what it bounds.` TOPIC picks the
table that follows `<!-- limits: TOPIC -->` on the page. The server's settings are the rows of
SB_SERVER_LIMITS.
"""
import re
from typing import NamedTuple

from support.programs import ROOT

PAGE = ROOT / "docs" / "reference" / "limits.md"

CONSTANT = re.compile(r"""
    (?:/\*\ Limit\ \((?P<topic>\w+)\):\ (?P<meaning>(?:(?!\*/).)*)\*/\n)?
    ^(?:\#define\ |\ {4}(?=\w+\ =)|(?:export\ )?const\ )
    (?P<name>SB_\w+)\ (?:=\ )?(?P<value>[^,;\n]+?)\ *(?:[,;]|/\*|$)""", re.M | re.S | re.X)
SETTINGS = re.compile(r"#define SB_SERVER_LIMITS\(X\)(?:.*\\\n)*.*")
SETTING = re.compile(r'X\(\w+,[\s\\]+"(.+?)",[\s\\]+(.+?),[\s\\]+"(.+?)"\)')
TABLE = re.compile(r"^(<!-- limits: (\w+) -->\n)(?:\n(?:\|.*\n)+)?", re.M)
UNITS = {"GiB": 1 << 30, "MiB": 1 << 20, "KiB": 1 << 10}


class Limit(NamedTuple):
    topic: str
    name: str
    value: int
    meaning: str


def source() -> str:
    paths = (path for folder in ("common", "server", "client")
             for path in sorted((ROOT / folder).rglob("*")) if path.suffix in (".c", ".h", ".js"))
    return "".join(path.read_text() for path in paths)


def evaluate(expression: str, constants: dict[str, str]) -> int:
    """C's integer arithmetic is Python's, but for suffixes and division."""
    numbers = re.sub(r"SB_\w+", lambda name: str(evaluate(constants[name[0]], constants)),
                     expression)
    return int(eval(re.sub(r"(?<=\d)U?L*", "", numbers).replace("/", "//"), {}))


def declared(text: str) -> list[Limit]:
    found = list(CONSTANT.finditer(text))
    constants = {each["name"]: each["value"] for each in found}
    if bare := [each["name"] for each in found
                if each["name"].startswith("SB_MAX_") and not each["topic"]]:
        raise ValueError(f"write /* Limit (TOPIC): what it bounds. */ above {', '.join(bare)}")
    settings = [Limit("settings", name, evaluate(value, constants), f"{meaning} (`{name}`)")
                for name, value, meaning in SETTING.findall("".join(SETTINGS.findall(text)))]
    return settings + [Limit(each["topic"], each["name"], evaluate(each["value"], constants),
                             re.sub(r"\n +\*", "", each["meaning"]).rstrip(". \n"))
                       for each in found if each["topic"]]


def shown(limit: Limit) -> str:
    for unit, size in UNITS.items():
        if limit.meaning.startswith("bytes") and limit.value % size == 0:
            return f"{limit.value // size} {unit}"
    return f"{limit.value:,}"


def with_tables(page: str, limits: list[Limit]) -> str:
    topics = [topic for _, topic in TABLE.findall(page)]
    if lost := [limit.name for limit in limits if limit.topic not in topics]:
        raise ValueError(f"the topic of {', '.join(lost)} must be one of {', '.join(topics)}")

    def table(place: re.Match[str]) -> str:
        rows = (f"| {shown(limit)} | {limit.meaning} |\n"
                for limit in sorted(limits) if limit.topic == place[2])
        return f"{place[1]}\n| limit | on |\n|--:|---|\n{''.join(rows)}"

    return TABLE.sub(table, page)


DECLARED = declared(source())
LIMITS = {limit.name: limit.value for limit in DECLARED}

if __name__ == "__main__":
    PAGE.write_text(with_tables(PAGE.read_text(), DECLARED))
