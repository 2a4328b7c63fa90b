"""Fixtures that run the real programs. SIBYL_BUILD names the build folder (default: build)."""
import pytest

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
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("the corpus of third-party files is absent")
    return CORPUS
