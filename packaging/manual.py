"""manual.py SIBYL SIBYLD FOLDER: writes the man pages, completion and commands.md, from --help."""
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

# An indented term, then a gap and its meaning, which a long term pushes to the next line.
ENTRY = re.compile(r"^  (\S.*?)(?:(?:  +|\n   +| (?=[A-Z][a-z]))(\S.*))?$", re.M)

Entry = tuple[str, str]

COMMON_NOTE = "Those that find a server go with the commands that use one."

MARKDOWN = f"""\
# Commands

<!-- `./run generate` writes this page from --help. Change the text in the source. -->

`sibyl COMMAND --help` has all of a command's options, with details and examples. Here an option
stands once, with the commands that take it. Most commands share the first ones.
{COMMON_NOTE}
"""

COMPLETION = """\
_sibyl() {
    local typed="${COMP_WORDS[0]##*/} ${COMP_WORDS[*]:1:COMP_CWORD-1} " words options
    case $typed in
%s
    esac
    [[ $2 == -* ]] && words=$options
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _sibyl sibyl sibyld
"""


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def escape(text: str) -> str:
    for character, roff in [("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("^", r"\(ha"),
                            ("~", r"\(ti")]:
        text = text.replace(character, roff)
    text = re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)
    text = re.sub(r"[^\0-\x7f]", lambda wide: rf"\[u{ord(wide[0]):04X}]", text)
    return re.sub(r"^\.", r"\\&.", text, flags=re.M)


def entries(lines: str) -> str:
    return "".join(f".TP\n\\fB{escape(term)}\\fR\n{escape(re.sub('  +', ': ', meaning))}\n"
                   for term, meaning in ENTRY.findall(lines))


def paragraph(text: str) -> str:
    heading, _, lines = text.partition("\n")
    if text.lower().startswith("usage: "):
        return f".PP\n\\fB{escape(text.split(' ', 1)[1])}\\fR\n"
    if text.startswith("  --"):
        return entries(text)
    if heading == "Examples:":
        return f".PP\n{heading}\n.EX\n{escape(lines)}\n.EE\n"
    if heading.endswith(":") and all(line.startswith("  ") for line in lines.split("\n")):
        return f".PP\n{escape(heading)}\n.RS 2\n{entries(lines)}.RE\n"
    return f".PP\n{escape(text)}\n"


def body(help_text: str) -> str:
    return "".join(map(paragraph, help_text.strip("\n").split("\n\n"))).removeprefix(".PP\n")


def page(program: str, section: int, help_text: str, more: str, see_also: str) -> str:
    name = Path(program).name
    usage, summary, rest = help_text.split("\n\n", 2)
    return (f'.TH {name.upper()} {section} "" "{output_of(program, "--version").strip()}"\n'
            f".SH NAME\n{name} \\- {escape(summary[0].lower() + summary[1:].rstrip('.'))}\n"
            f".SH SYNOPSIS\n{body(usage)}.SH DESCRIPTION\n{body(rest)}{more}"
            f".SH SEE ALSO\n.BR {see_also}\n")


def common_options(helps: dict[str, str]) -> list[Entry]:
    """What most commands share is told once."""
    counts = Counter(entry for text in helps.values() for entry in ENTRY.findall(text))
    return [entry for entry, count in counts.items() if count > len(helps) / 2]


def command_sections(helps: dict[str, str]) -> str:
    shared = common_options(helps)

    def own(text: str) -> str:
        lines = [line for line in text.split("\n") if not set(ENTRY.findall(line)) & set(shared)]
        return "\n".join(lines).replace("\nOptions:\n\n", "\n").removesuffix("\nOptions:\n")

    return (f".SH COMMON OPTIONS\n{COMMON_NOTE}\n"
            + entries("".join(f"  {term}  {meaning}\n" for term, meaning in shared))
            + ".SH COMMANDS\n"
            + "".join(f".SS {escape(name)}\n{body(own(text))}" for name, text in helps.items()))


def table(heading: str, rows: list[Entry]) -> str:
    return (f"\n| {heading} |\n|---|---|\n"
            + "".join("| `" + term.replace("|", r"\|") + f"` | {meaning} |\n"
                      for term, meaning in rows))


def options_of(help_text: str) -> list[Entry]:
    return [entry for entry in ENTRY.findall(help_text.split("\nExamples:")[0])
            if entry[0].startswith("--") and entry[1]]


def command_row(help_text: str) -> Entry:
    usage, summary = help_text.split("\n\n")[:2]
    return usage.split("sibyl ", 1)[1].removesuffix(" [OPTIONS]"), summary


def option_sets(helps: dict[str, str], shared: list[Entry]) -> dict[tuple[str, ...], list[Entry]]:
    """The options, grouped by the commands that take them."""
    takers: dict[Entry, list[str]] = defaultdict(list)
    for name, text in helps.items():
        for entry in options_of(text):
            takers[entry].append(name.removeprefix("sibyl "))
    sets = defaultdict(list)
    for entry, names in takers.items():
        if entry not in shared:
            sets[tuple(names)].append(entry)
    return sets


def markdown(listing: str, helps: dict[str, str], server_help: str) -> str:
    shared = common_options(helps)
    sets = option_sets(helps, shared)
    text = MARKDOWN + table("option | meaning", shared)
    for group in listing.strip().split("\n\n"):
        names = [name for name, _ in ENTRY.findall(group)]
        text += f"\n## {group.split(':')[0]}\n"
        text += table("command | does", [command_row(helps[f"sibyl {name}"]) for name in names])
        for takers, options in sets.items():
            if takers[0] in names:
                text += "\nFor " + ", ".join(f"`{name}`" for name in takers) + ":\n\n"
                text += "".join(f"- `{term}`: {meaning}\n" for term, meaning in options)
    return text + "\n## The server\n" + table("option of `sibyld` | meaning",
                                              options_of(server_help))


def completion(helps: dict[str, str]) -> str:
    """One branch for each command line's start, the longest first."""
    starts = {" ".join(name.split()[:length]) for name in helps for length in (1, 2, 3)}
    branches = []
    for start in sorted(starts, reverse=True):
        words = {name.removeprefix(start).split()[0] for name in helps
                 if name.startswith(start + " ")}
        options = re.findall(r"^  (--[\w-]+)", helps.get(start, ""), re.M)
        options += ["--help"] + ["--version"] * (" " not in start)
        branches.append(f"    '{start} '*) words={shlex.quote(' '.join(sorted(words)))} "
                        f"options={shlex.quote(' '.join(sorted(set(options))))} ;;")
    return COMPLETION % "\n".join(branches)


def main(client: str, server: str, folder: str) -> None:
    overview, server_help = output_of(client, "--help"), output_of(server, "--help")
    listing = output_of(client, "help", "all")
    names = [name for name, _ in ENTRY.findall(listing)]
    helps = {f"sibyl {name}": output_of(client, *name.split(), "--help") for name in names}
    files = {"sibyl.1": page(client, 1, overview, command_sections(helps), "sibyld (8)"),
             "sibyld.8": page(server, 8, server_help, "", "sibyl (1)"),
             "sibyl": completion({**helps, "sibyld": server_help}),
             "commands.md": markdown(listing, helps, server_help)}
    for name, text in files.items():
        Path(folder, name).write_text(text)


main(*sys.argv[1:])
