"""The growth benchmark keeps up with the product."""
import os
import subprocess
import sys

from support.programs import PATIENCE, ROOT


def test_every_command_call_format_generator_and_learner_has_a_row():
    done = subprocess.run([sys.executable, "-m", "bench", "growth", "--", "sibyl algorithms"],
                          env={**os.environ, "PYTHONPATH": str(ROOT / "tests")},
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert "`sibyl algorithms`" in done.stdout
