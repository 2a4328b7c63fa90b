"""docs/limits.md agrees with the code, and each limit on it holds. See tests/trials."""
import re
import subprocess

import pytest

from support.programs import ROOT, SIBYLD
from trials import TRIALS
from trials.elsewhere import TESTED_ELSEWHERE
from trials.rig import Rig, Unfit
from trials.table import ROWS, STATED

SOURCE = "".join(path.read_text() for folder in ("client", "common", "server")
                 for path in ROOT.glob(f"{folder}/**/*.*") if path.suffix in (".c", ".h", ".js"))
CONSTANTS = dict(re.findall(
    r"^(?:#define|   |(?:export )?const) (SB_\w+) (?:= )?([\w(][^,\n]*?)[,;]?(?: +/\*.*)?$",
    SOURCE, re.M))
NOT_ON_INPUT = {"SB_MAX_OPTION_LISTS"}


def value_of(name):
    expression = re.sub(r"SB_\w+", lambda other: str(value_of(other[0])), CONSTANTS[name])
    return eval(re.sub(r"(?<=\d)U?L*", "", expression).replace("/", "//"), {})


def test_the_page_gives_each_constant_s_value():
    names = {name for name in CONSTANTS if name.startswith("SB_MAX_")} - NOT_ON_INPUT
    stated = {name: value for name, value in STATED.items() if name.isupper()}
    assert stated == {name: value_of(name) for name in names | set(stated)}
    assert len(ROWS) == len(STATED), "a limit is listed twice"


def test_the_page_gives_each_setting_s_default():
    told = subprocess.run([SIBYLD, "--help"], capture_output=True, text=True, check=True).stdout
    defaults = {name: int(value) for name, value in re.findall(r"^  ([a-z-]+) +(\d+) ", told, re.M)}
    assert defaults == {name: value for name, value in STATED.items() if name.islower()}


def test_every_limit_has_a_trial():
    assert {trial.limit for trial in TRIALS} | set(TESTED_ELSEWHERE) == set(STATED)
    for file, test in TESTED_ELSEWHERE.values():
        assert f"def {test}(" in next(ROOT.glob(f"tests/*/{file}")).read_text()


@pytest.mark.parametrize("trial", [trial for trial in TRIALS if not trial.heavy], ids=str)
def test_at_and_past(trial, tmp_path):
    try:
        Rig(trial, tmp_path).run()
    except Unfit as reason:
        pytest.skip(str(reason))
