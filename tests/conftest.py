import pytest
from harness import Server, Site
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site")


@pytest.fixture
async def start(site):
    """Starts the site's server, for tests that must set something up first."""
    servers = []

    def start_server(**options):
        servers.append(Server(site, **options))
        return servers[-1]

    yield start_server
    for server in servers:
        for connection in server.connections:
            connection.abort()
        server.stop()
        assert "Traceback" not in server.errors, server.errors


@pytest.fixture
def server(start):
    return start()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """For tests that change nothing."""
    server = Server(Site(tmp_path_factory.mktemp("shared") / "site"))
    yield server
    server.stop()
