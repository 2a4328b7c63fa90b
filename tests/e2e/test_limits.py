"""Limits hold, at their value and just past it (tests/trials), and their page is up to date."""
import pytest

from support.limits import DECLARED, PAGE, declared, with_tables
from trials import TRIALS
from trials.rig import Rig, Unfit


def test_the_page_is_up_to_date():
    assert PAGE.read_text() == with_tables(PAGE.read_text(), DECLARED), "run ./run generate"


def test_a_declaration_becomes_a_row():
    source = "/* Limit (files): bytes in\n * a tape. */\n#define SB_MAX_TAPE (3U << 20) /* why */\n"
    page = with_tables("<!-- limits: files -->\n", declared(source))
    assert page.endswith("| 3 MiB | bytes in a tape |\n")
    with pytest.raises(ValueError, match="above SB_MAX_TAPE"):
        declared("enum {\n    SB_MAX_TAPE = 3\n};")
    with pytest.raises(ValueError, match="must be one of labs"):
        with_tables("<!-- limits: labs -->\n", declared(source))


@pytest.mark.parametrize("trial", [trial for trial in TRIALS if not trial.heavy], ids=str)
def test_at_and_past(trial, tmp_path):
    try:
        Rig(trial, tmp_path).run()
    except Unfit as reason:
        pytest.skip(str(reason))
