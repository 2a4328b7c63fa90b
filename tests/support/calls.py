"""The server's calls as the source declares them. Run as a script, it writes their page.

The comment above a row of a table of calls reads `Call (ARGUMENTS): what it gives or does.`
"""
import re

from support.limits import source
from support.programs import ROOT

PAGE = ROOT / "docs" / "reference" / "calls.md"

TOKENS = {"ANYONE": "Anyone", "TEAM": "Any token", "ENTRANT": "A team, or the organiser",
          "LECTURER": "A lab's lecturer, or the organiser", "ORGANISER": "The organiser"}
ROW = re.compile(r"""
    (?:/\*\ Call\ \((?P<arguments>[^)]*)\):(?P<meaning>(?:(?!\*/).)*)\*/\s+)?
    \{"(?P<name>[a-z.]+)",\ SB_(?P<access>%s),(?P<rest>[^}]*)\}""" % "|".join(TOKENS), re.S | re.X)

HEADING = """\
# Calls

<!-- `./run generate` writes this page from the source. Change the text there. -->

These are the calls of [the HTTP API](http.md#calls), by who may make them. An argument in brackets
is optional, and times are in Unix milliseconds. The organiser may add `lab` to a lab's call.
Without `student`, such a call is about the whole class.
"""


def table_row(call: re.Match[str]) -> str:
    arguments, meaning = (re.sub(r"\n +\*", "", call[part]).strip(" .\n")
                          for part in ("arguments", "meaning"))
    named = re.sub(r"\w+", r"`\g<0>`", arguments)
    return f"| `{call['name']}` | {named} | {'yes' * ('read_only' in call['rest'])} | {meaning} |\n"


def page(text: str) -> str:
    calls = sorted(ROW.finditer(text), key=lambda call: call["name"])
    if bare := [call["name"] for call in calls if not call["meaning"]]:
        raise ValueError(f"write /* Call (ARGUMENTS): what it does. */ above {', '.join(bare)}")
    return HEADING + "".join(
        f"\n## {title}\n\n| call | arguments | GET | gives or does |\n|---|---|---|---|\n"
        + "".join(table_row(call) for call in calls if call["access"] == access)
        for access, title in TOKENS.items())


if __name__ == "__main__":
    PAGE.write_text(page(source()))
