"""The manual's recipes for sweeps past one machine, with the real ssh and Slurm."""
import json

import pytest

from support.manual import example
from support.sweeps import results, untimed

SUITE = {"targets": ["dfa:n={20,40},k=3", "obdd:n=20,m=30"], "algorithms": ["auto"], "seeds": 8}

SLURM = """
ClusterName=one
SlurmctldHost=box
SlurmUser=slurm
StateSaveLocation=/var/lib/slurm/slurmctld
SlurmdSpoolDir=/var/lib/slurm/slurmd
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MailProg=/bin/true
NodeName=box CPUs=16
PartitionName=all Nodes=box Default=YES
"""


@pytest.fixture
def clean(installed):
    installed.give("suite.json", json.dumps(SUITE))
    installed.run("sibyl bench suite.json --out clean")
    return untimed(results(installed.home / "clean"))


def parts(folder):
    return {path.stem for path in folder.glob("results/runs/*")}


def test_gnu_parallel_with_no_shared_folder(installed, clean):
    installed.install("parallel", "rsync", "openssh-server")
    installed.give(".ssh/config", "Host one two\nHostName localhost\nStrictHostKeyChecking no\n")
    installed.run("""sudo chown -R "$USER" .ssh; ssh-keygen -t ed25519 -N '' -f .ssh/id_ed25519
                     cp .ssh/id_ed25519.pub .ssh/authorized_keys""")
    installed.run(example("benchmark.md", "--sshlogin"))
    assert len(parts(installed.home / "sweep")) == 16
    assert parts(installed.home / "sweep") <= parts(installed.home)
    assert untimed(results(installed.home / "results")) == clean


def test_a_slurm_job_array_of_which_one_task_dies(installed, clean):
    installed.install("iproute2")
    installed.run("sudo ip address add 127.0.1.1/8 dev lo")  # or Slurm sees no IPv4
    installed.give("/etc/slurm/slurm.conf", SLURM)
    installed.install("slurmctld", "slurmd", "slurm-client")
    installed.give("/usr/local/bin/sibyl", '#!/bin/sh\n[ "$SLURM_ARRAY_TASK_ID" != 2 ] || '
                                           'kill -KILL $$\nexec /usr/bin/sibyl "$@"')
    installed.wait_for("sinfo | grep idle")
    installed.run("sudo chmod +x /usr/local/bin/sibyl\n" + example("benchmark.md", "sbatch"))
    installed.wait_for("[ -f results/report.html ]")
    assert parts(installed.home) == {"1-of-1", *(f"{k}-of-16" for k in range(1, 17) if k != 2)}
    assert untimed(results(installed.home / "results")) == clean
