import pytest

from harness.browser import Browser, start_driver
from preview_rig import SERVICES, serve, url_of


@pytest.fixture(scope="session")
def site(engine):
    """A box with a server at 127.0.0.1, one at ::1, and a service where nothing listens."""
    with engine.box(services=SERVICES) as box:
        serve(box)
        serve(box, "::1", 8006)
        yield box


@pytest.fixture
def url(site):
    return url_of(site)


@pytest.fixture
def domain(engine):
    engine.call("PATCH", "/v1/settings", {"previewDomain": "preview.test"}, role="person")
    yield "preview.test"
    engine.call("PATCH", "/v1/settings", {"previewDomain": None}, role="person")


@pytest.fixture(scope="session")
def driver():
    with start_driver() as process:
        yield process


@pytest.fixture
def browser(driver):
    fresh = Browser(driver)
    fresh.run("""scope.context = await browser.newContext();
                 context.setDefaultTimeout(90000);
                 scope.page = await context.newPage()""")
    yield fresh
    fresh.run("await context.close()")
