"""SIBYL_TEST_TREE names a tree that support.debian.bootstrap has made, to spare making another."""
import os
import shutil
import subprocess

import pytest

from support.debian import Debian, bootstrap
from support.manual import example
from support.programs import ROOT


@pytest.fixture(scope="session")
def boot(tmp_path_factory):
    """Gives fresh systems, to be entered one at a time."""
    folder = tmp_path_factory.mktemp("debian")
    base = os.environ.get("SIBYL_TEST_TREE") or folder / "base"
    if not os.path.exists(base):
        bootstrap(base)
    yield lambda: Debian(base, folder / "running")
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """The checkout's files as they stand, committed or not."""
    folder = tmp_path_factory.mktemp("source")
    listed = subprocess.check_output(["git", "-c", f"safe.directory={ROOT}", "ls-files", "-z",
                                      "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    subprocess.run(["xargs", "-0", "cp", "--parents", "--target-directory", folder], input=listed,
                   cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def packages(boot, source, tmp_path_factory):
    """The folder build-deb, as `./run package` leaves it on a bare system."""
    folder = tmp_path_factory.mktemp("packages")
    with boot() as debian:
        debian.receive(source, "sibyl")
        debian.run("cd sibyl\n" + example("install.md", "./run package"), online=True)
        for made in debian.home.glob("sibyl/build-deb/*.deb"):
            shutil.copy(made, folder)
    return folder


@pytest.fixture
def debian(boot):
    with boot() as booted:
        yield booted


@pytest.fixture
def installed(packages, debian):
    """A system that has the packages and what they depend on, and never had a compiler."""
    debian.receive(packages, "debs")
    debian.install("./debs/sibyl_*.deb", "./debs/python3-sibyl_*.deb")
    return debian
