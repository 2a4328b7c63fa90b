"""The recipes in docs/benchmarks.md for sweeps past one machine, against the real tools.

SIBYL_TEST_SSHLOGIN is a login, as GNU parallel's --sshlogin takes it, that shares this build.
SIBYL_TEST_SLURM=1 allows jobs to be sent to the Slurm cluster that `sbatch` finds.
"""
import os
import shutil
import subprocess

import pytest

from support.programs import PATIENCE, SIBYL, wait_until
from support.sweeps import results, sweep, untimed

SUITE = {"targets": ["dfa:n={20,40},k=3", "obdd:n=20,m=30"], "algorithms": ["auto"], "seeds": 8}
PART = f"{SIBYL} bench suite.json --out out --jobs 1 --part"
SSHLOGIN = os.environ.get("SIBYL_TEST_SSHLOGIN")


@pytest.fixture
def clean(sibyl):
    return untimed(sweep(sibyl, out="clean", **SUITE))


def run(sibyl, *command):
    return subprocess.run(command, cwd=sibyl.folder, stdout=subprocess.PIPE, text=True, check=True,
                          timeout=PATIENCE).stdout.strip()


@pytest.mark.skipif(not shutil.which("parallel"), reason="there is no GNU parallel")
def test_gnu_parallel_here(sibyl, clean):
    run(sibyl, "parallel", PART + " {}/4", ":::", *"1234")
    assert untimed(sweep(sibyl, "--merge")) == clean


@pytest.mark.skipif(not SSHLOGIN, reason="SIBYL_TEST_SSHLOGIN is not set")
def test_gnu_parallel_with_no_shared_folder(sibyl, clean):
    run(sibyl, "parallel", "--sshlogin", SSHLOGIN, "--workdir", sibyl.folder / "far", "--basefile",
        "suite.json", "--return", "out/runs/{}-of-4.tsv", PART + " {}/4", ":::", *"1234")
    assert len(list((sibyl.folder / "far/out/runs").iterdir())) == 4
    assert untimed(sweep(sibyl, "--merge")) == clean


@pytest.mark.skipif(not os.environ.get("SIBYL_TEST_SLURM"), reason="SIBYL_TEST_SLURM is not set")
def test_a_slurm_job_array_of_which_one_task_dies(sibyl, clean):
    dying = '[ "$SLURM_ARRAY_TASK_ID" = 2 ] && kill -9 $$; '
    job = run(sibyl, "sbatch", "--parsable", "--array=1-4", "--wrap",
              f"{dying}{PART} $SLURM_ARRAY_TASK_ID/4")
    run(sibyl, "sbatch", f"--dependency=afterany:{job}", "--wrap",
        f"{SIBYL} bench suite.json --out out")
    wait_until((sibyl.folder / "out/report.html").exists, "the report")
    assert sorted(path.stem for path in (sibyl.folder / "out/runs").iterdir()) == [
        "1-of-1", "1-of-4", "3-of-4", "4-of-4"]
    assert untimed(results(sibyl.folder / "out")) == clean
