"""Fixtures that run the real programs. SIBYL_BUILD names the build folder (default: build)."""
import pytest

from support.homework import why_no_sandbox
from support.programs import CORPUS, Server, Sibyl


@pytest.fixture
def sibyl(tmp_path):
    """The client, with no server, working in a folder of its own."""
    return Sibyl(tmp_path)


@pytest.fixture
def start_server(tmp_path):
    """Starts servers, with any further arguments. Each must stop cleanly at the end."""
    servers = []

    def start(*arguments, **options):
        servers.append(Server(tmp_path, f"data{len(servers) or ''}", *arguments, **options))
        return servers[-1].start()

    yield start
    for each in servers:
        each.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def sandbox():
    """For a test in which `sibyl grade` gets as far as its sandbox."""
    if why_no_sandbox():
        pytest.skip(f"this machine allows no sandbox: {why_no_sandbox()}")


@pytest.fixture
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("the corpus of third-party files is absent")
    return CORPUS
