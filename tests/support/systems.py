"""Learning from adapter.py, for tests and benchmarks."""
import json
import shlex
import sys
from pathlib import Path

ADAPTER = Path(__file__).with_name("adapter.py")


def adapter(*options, model="target.json"):
    return shlex.join([sys.executable, "-S", str(ADAPTER), model, *map(str, options)])


def set_up(sibyl, source):
    """Writes target.json, and gives the options that describe it to `learn --system`."""
    sibyl.run("convert", source, "target.json")
    model = json.loads((sibyl.folder / "target.json").read_text())
    if model["kind"] == "obdd":
        return ["--kind", "obdd", "--variables", model["variables"]]
    (sibyl.folder / "inputs").write_text("\n".join(model["alphabet"]))
    reset = [] if model["kind"] == "dfa" else ["--reset", "RESET"]
    return ["--kind", model["kind"], "--alphabet", "@inputs", *reset]


def is_right(sibyl, learned="learned.json"):
    return sibyl.run("equal", learned, "target.json", status=None).returncode == 0
